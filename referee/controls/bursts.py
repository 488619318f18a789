"""Tells a card reader or a scanner that acts as a keyboard from a person typing."""

import re
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from referee.controls.codes import CARD_CODES, without_markers
from referee.controls.strokes import Stroke

PAUSE_US: Final = 30_000  # a reader moves some key at least this often until it has finished
SHIFTS: Final = ("left shift", "right shift")
_FEWEST_KEYS: Final = 4  # fingers can land together on fewer
_SLOWEST_READER_US: Final = 40_000  # a key
_ENDINGS: Final = ("return", "enter", "tab")
_TAG_NUMBER: Final = re.compile(r"[0-9A-F]{10,}\n*|[0-9A-F]{8,}\n+")


class TooFast(NamedTuple):
    """What marks a run of keys as a reader's by its speed alone."""

    key_us: int
    fewest_unended: int  # keys, if no Enter or Tab ends them


ON_THE_BOX: Final = TooFast(25_000, _FEWEST_KEYS)
IN_A_WINDOW: Final = TooFast(10_000, 20)  # programs that type for people are nearly as quick


def codes_in(
    strokes: Sequence[Stroke], too_fast: TooFast, is_button: Callable[[Stroke], bool]
) -> list[str] | None:
    """What a reader sent in this unbroken run of strokes, or None if a hand could have made it.

    A run that is not `too_fast` must look like a code.
    Slap keys are no evidence, since a whole table may hit those at once.
    """
    keys = [stroke for stroke in strokes if stroke.down and _character(stroke)]
    if len(keys) < 2:
        return None
    key_us = (keys[-1].us - keys[0].us + keys[0].unseen_us) / (len(keys) - 1)
    text = "".join(map(_character, keys))
    codes = [without_markers(line.strip()) for line in text.split("\n") if line.strip()]
    ended, quick = text.endswith("\n"), key_us < _SLOWEST_READER_US
    fewest = _FEWEST_KEYS if ended else too_fast.fewest_unended
    if key_us < too_fast.key_us and sum(not is_button(key) for key in keys) >= fewest:
        return codes
    if codes and CARD_CODES.issuperset(codes):
        # With nothing after it, a card's name must be in capitals: "ad" is how "Adam" begins.
        return codes if ended or (quick and not any(k.text.islower() for k in keys)) else None
    return codes if quick and _TAG_NUMBER.fullmatch(text) else None


def _character(stroke: Stroke) -> str:
    """Readers type as if on an American keyboard, whatever the layout."""
    if stroke.place in _ENDINGS:
        return "\n"
    place = {"space": " "}.get(stroke.place, stroke.place)
    if numpad := re.fullmatch(r"\[(.)\]", place):
        return numpad[1]
    return place.upper() if len(place) == 1 else ""
