"""The names of the two games."""

from typing import Final

from referee.text.wording import Text

RAT_SCREW: Final = Text("Rat Screw")
RAT_A_TAT: Final = Text("Rat-a-Tat Cat")
TITLES: Final = {"ratscrew": RAT_SCREW, "ratatat": RAT_A_TAT}  # by their names in the store
