"""How each view is drawn. Start at `painter.py`."""
