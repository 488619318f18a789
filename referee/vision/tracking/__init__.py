"""Which card is new on the pile, and when it landed. Start at `tracker.py`."""
