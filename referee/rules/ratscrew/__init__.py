"""The rules of Rat Screw. Start at `_game.py`."""
