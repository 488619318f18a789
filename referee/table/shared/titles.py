"""The names of the two games."""

from typing import Final

RAT_SCREW: Final = "Rat Screw"
RAT_A_TAT: Final = "Rat-a-Tat Cat"
TITLES: Final = {"ratscrew": RAT_SCREW, "ratatat": RAT_A_TAT}  # by their names in the store
