"""The sixteen keys, and how each kind of device labels them."""

from enum import StrEnum
from typing import Final

# A key is the character printed on the 4×4 keypad.
KEYPAD_ROWS: Final = ("123A", "456B", "789C", "*0#D")
YES: Final = "#"
NO: Final = "*"
# A 3×4 keypad has no letters. Each is a digit that is pressed while * is held.
CHORDS: Final = {"1": "A", "2": "B", "3": "C", "4": "D"}


class KeyDevice(StrEnum):
    """A kind of device on which the sixteen keys are pressed."""

    KEYPAD = "keypad"
    SMALL_KEYPAD = "3×4 keypad"
    NUMPAD = "numpad"
    KEYBOARD = "keyboard"

    def label(self, key: str) -> str:
        """What is printed on this device's key."""
        return _LABELS[self].get(key, key)


_LABELS: Final = {
    KeyDevice.KEYPAD: {},
    KeyDevice.SMALL_KEYPAD: {letter: f"{NO}+{digit}" for digit, letter in CHORDS.items()},
    KeyDevice.NUMPAD: {"A": "/", "B": "-", "C": "+", "D": ".", YES: "Enter"},
    KeyDevice.KEYBOARD: {YES: "Enter", NO: "Bksp"},
}
