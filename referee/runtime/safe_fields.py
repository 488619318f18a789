"""Turns wording and exceptions into text that cannot hold a name, for the fault log and reports.

Nothing is searched for names. A template is written in the source, and a value is kept only if its
type, or the whole of its text, shows that no user chose it. Anything else becomes `HIDDEN`.
"""

import builtins
import errno
import os
import re
import traceback
from collections.abc import Hashable, Iterator
from enum import Enum
from pathlib import PurePath
from typing import Final

from referee.errors import RefereeError
from referee.text.language import ENGLISH
from referee.text.wording import Joined, Text, Wording

HIDDEN: Final = "…"

_SYSTEM_NAMES: Final = re.compile(
    r"/dev/((serial|ttyAMA|ttyS|ttyUSB|ttyACM|video|gpiochip|input/event|dri/card|dri/renderD)\d+"
    r"|snd/pcmC\d+D\d+p)|/etc/referee/referee\.toml|/var/lib/referee(/referee\.db)?"
    r"|/boot(/firmware)?/config\.txt|(HDMI-A|DSI|DPI|Composite)-\d|vc4hdmi\d?|Headphones"
    r"|pinctrl-(bcm\d+|rp1)"
)
_EXCEPTIONS: Final = frozenset(
    name
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, BaseException)
)
_SYSTEM_WORDS: Final = frozenset(("", *_EXCEPTIONS, *map(os.strerror, errno.errorcode)))


class Safe(str):
    """Text that the program made from its own words and numbers, and which a report may show."""

    __slots__ = ()


def safe_text(value: object) -> str:
    """The value in English, with `HIDDEN` for each part that is not known to be safe."""
    return "".join(map(str, ENGLISH.pieces(_kept(value))))


def safe_traceback(error: BaseException) -> Iterator[str]:
    """Where an exception and its causes were raised. It has no path, and no free message."""
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in chain:
        chain.insert(0, cause)
        cause = cause.__cause__ or cause.__context__
    for each in chain:
        for frame, line in traceback.walk_tb(each.__traceback__):
            yield f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
        yield f"{type(each).__qualname__}: {_safe_message(each)}"


def _safe_message(error: BaseException) -> str:
    if isinstance(error, RefereeError):
        return safe_text(error.wording)
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return os.strerror(error.errno)
    return str(getattr(error, "sqlite_errorname", HIDDEN))


def _kept(value: object) -> Hashable:
    if isinstance(value, Text):
        return value.given(**{name: _kept(each) for name, each in value.values})
    if isinstance(value, Joined):
        parts: tuple[Wording, ...] = tuple(map(safe_text, value.parts))
        return Joined(value.separator, parts)
    if isinstance(value, Safe | int | float | Enum):
        return value
    if isinstance(value, str | PurePath):
        text = str(value)
        if text in _SYSTEM_WORDS or _SYSTEM_NAMES.fullmatch(text):
            return text
    return HIDDEN
