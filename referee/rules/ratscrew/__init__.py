"""The rules of Rat Screw. Start at `game.py`."""
