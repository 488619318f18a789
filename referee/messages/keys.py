"""The sixteen keys, and how each kind of device labels them."""

from enum import StrEnum
from typing import Final

from referee.text.wording import Term, Wording

# A key is the character printed on the 4×4 keypad.
KEYPAD_ROWS: Final = ("123A", "456B", "789C", "*0#D")
YES: Final = "#"
NO: Final = "*"
AGAIN: Final = "0"  # while screens are read aloud, it says the last thing again; no menu uses it
AGAIN_AMONG_DIGITS: Final = "D"
# A 3×4 keypad has no letters. Each is a digit that is pressed while * is held.
CHORDS: Final = {"1": "A", "2": "B", "3": "C", "4": "D"}


class KeyDevice(StrEnum):
    """A kind of device on which the sixteen keys are pressed."""

    KEYPAD = "keypad"
    SMALL_KEYPAD = "3×4 keypad"  # not shown
    NUMPAD = "numpad"
    KEYBOARD = "keyboard"

    def label(self, key: str) -> Wording:
        """What is printed on this device's key."""
        return _LABELS[self].get(key, key)

    def has_own_label(self, key: str) -> bool:
        """Whether this device labels the key differently from the 4×4 keypad."""
        return key in _LABELS[self]


ENTER: Final = Term("a key on a keyboard", "Enter")
BACKSPACE: Final = Term("a key on a keyboard", "Bksp")
_LABELS: Final[dict[KeyDevice, dict[str, Wording]]] = {
    KeyDevice.KEYPAD: {},
    KeyDevice.SMALL_KEYPAD: {letter: f"{NO}+{digit}" for digit, letter in CHORDS.items()},
    KeyDevice.NUMPAD: {"A": "/", "B": "-", "C": "+", "D": ".", YES: ENTER},
    KeyDevice.KEYBOARD: {YES: ENTER, NO: BACKSPACE},
}
