"""Measured times in words, no finer than the buttons could measure them."""

from math import ceil, floor, log10
from typing import Final

from referee.text.wording import Text

_FINE_US: Final = 10  # margins are never shown finer than this
_SECONDS_FROM_US: Final = 2_000_000
_TENTH_US: Final = 100_000


def margin(us: int, resolution_us: int) -> Text:
    """A time, rounded so that it claims no more than the inputs could measure."""
    time = brief_margin(us, resolution_us)
    is_rough = resolution_us > (_TENTH_US if us >= _SECONDS_FROM_US else _FINE_US)
    return Text("about {time}", time=time) if is_rough else time


def brief_margin(us: int, resolution_us: int) -> Text:
    """The same time as `margin` gives, without "about", for where there is little room."""
    if us >= _SECONDS_FROM_US:
        return Text("{number:.1f} s", number=us / 1e6)
    if resolution_us > _FINE_US:
        return in_ms(rounded_us(us, resolution_us) / 1000)
    if us < 1000:
        return Text("{number:.2f} ms", number=us / 1000)
    return Text("{number:.1f} ms", number=us / 1000)


def in_ms(ms: float) -> Text:
    return Text("{number} ms", number=ms)


def added_ms(ms: int) -> Text:
    return Text("+{number} ms", number=ms)


def rounded_us(us: int, resolution_us: int) -> int:
    """A time in whole steps of a round figure that is no finer than the resolution."""
    decade: int = 10 ** floor(log10(resolution_us))
    step = ceil(resolution_us / decade) * decade
    return max(step, round(us / step) * step)
