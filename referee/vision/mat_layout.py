"""The layout of the printed mat, which `hardware/mat.py` draws and the camera looks for.

Points are millimetres from the middle of the pile, as x + yj with y downwards.
"""

from typing import Final

SHEET: Final = -85 - 95j, 180 + 95j  # opposite corners; it fits on A4 and on Letter paper
PILE_RADIUS: Final = 75
PLACE: Final = 135 + 0j  # the middle of the penalty place
PLACE_SIZE: Final = 76 + 100j
MARKERS: Final = PLACE - 75j, PLACE + 75j  # the middles of numbers 0 and 1 of ArUco's 4X4_50
MARKER_SIDE: Final = 18
