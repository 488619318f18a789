"""The keyboard layout that the machine is set to, through libxkbcommon."""

import contextlib
import ctypes
import re
import unicodedata
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from pathlib import Path
from typing import Final, Protocol

from referee.controls.bursts import SHIFTS
from referee.controls.strokes import PLACES

SETTINGS: Final = Path("/etc/default/keyboard")  # where raspi-config keeps it
_XKB_OFFSET: Final = 8  # from Linux's code for a key to XKB's
# The dead keys, from grave to ogonek, each as the mark that it puts on the next letter.
_MARKS: Final = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS: Final = dict(enumerate(_MARKS, 0xFE50))
_SIGNATURES: Final = {  # the result's type, then the arguments'
    "xkb_context_new": (c_void_p, c_int),
    "xkb_keymap_new_from_names": (c_void_p, c_void_p, c_void_p, c_int),
    "xkb_state_new": (c_void_p, c_void_p),
    "xkb_state_update_key": (c_int, c_void_p, c_uint32, c_int),
    "xkb_state_key_get_utf32": (c_uint32, c_void_p, c_uint32),
    "xkb_state_key_get_one_sym": (c_uint32, c_void_p, c_uint32),
}


class Layout(Protocol):
    """What the keys of a keyboard are called, and what they type."""

    def move(self, code: int, *, down: bool) -> tuple[str, str]:
        """Take a key's movement. Returns the key's name, and the text that it types."""


def load_layout(settings: Path = SETTINGS) -> Layout:
    """The machine's own layout, or American letters if libxkbcommon cannot give that."""
    chosen: dict[bytes, bytes] = {}
    with contextlib.suppress(OSError):
        chosen = dict(re.findall(rb"""(?m)^XKB(\w+)=["']?([^"'\s]*)""", settings.read_bytes()))
    try:
        return _XkbLayout(*(chosen.get(n) for n in (b"MODEL", b"LAYOUT", b"VARIANT", b"OPTIONS")))
    except OSError:
        return _AmericanLayout()


class _AmericanLayout:
    """Enough to type a plain name."""

    def __init__(self) -> None:
        self._shifted = False

    def move(self, code: int, *, down: bool) -> tuple[str, str]:
        name = PLACES[code]
        if name in SHIFTS:
            self._shifted = down
        text = name if len(name) == 1 else " " * (name == "space")
        return name, text.upper() if self._shifted else text


class _XkbLayout:
    """Any layout that XKB has, with its shifts, locks and accents."""

    def __init__(self, *choice: bytes | None) -> None:
        xkb = self._xkb = ctypes.CDLL("libxkbcommon.so.0")
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(xkb, name)
            function.restype, function.argtypes = result, arguments
        context, names = xkb.xkb_context_new(0), (c_char_p * 5)(None, *choice)
        if not (keymap := context and xkb.xkb_keymap_new_from_names(context, names, 0)):
            raise OSError("XKB has no such layout")
        self._state = xkb.xkb_state_new(keymap)
        self._at_rest = xkb.xkb_state_new(keymap)  # no key ever moves in it
        self._accent = ""

    def move(self, code: int, *, down: bool) -> tuple[str, str]:
        name, key = PLACES[code], code + _XKB_OFFSET
        if len(name) == 1:
            name = self._character(self._at_rest, key).lower() or name
        text = self._character(self._state, key) if down else ""
        if text:
            text, self._accent = unicodedata.normalize("NFC", text + self._accent), ""
        elif down:
            symbol = self._xkb.xkb_state_key_get_one_sym(self._state, key)
            self._accent = _ACCENTS.get(symbol, self._accent)
        self._xkb.xkb_state_update_key(self._state, key, down)
        return name, text

    def _character(self, state: int, key: int) -> str:
        return chr(self._xkb.xkb_state_key_get_utf32(state, key)).strip("\0")
