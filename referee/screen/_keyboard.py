"""The name under which `referee check` tests the keys' names."""

from referee.controls._keyboard import button_keys as keyboard_for

__all__ = ["keyboard_for"]
