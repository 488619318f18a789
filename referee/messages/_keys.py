"""The sixteen keys, and how each kind of device labels them."""

from enum import StrEnum
from typing import Final

# A key is the character printed on the 4×4 keypad.
KEYPAD_ROWS: Final = ("123A", "456B", "789C", "*0#D")
YES: Final = "#"
NO: Final = "*"


class KeyDevice(StrEnum):
    """A kind of device on which the sixteen keys are pressed."""

    KEYPAD = "keypad"
    NUMPAD = "numpad"
    KEYBOARD = "keyboard"

    def label(self, key: str) -> str:
        """What is printed on this device's key."""
        return _LABELS[self].get(key, key)


_LABELS: Final = {
    KeyDevice.KEYPAD: {},
    KeyDevice.NUMPAD: {"A": "/", "B": "-", "C": "+", "D": ".", YES: "Enter"},
    KeyDevice.KEYBOARD: {YES: "Enter", NO: "Bksp"},
}
