"""Measured times in words, no finer than the buttons could measure them."""

from math import ceil, floor, log10
from typing import Final

_FINE_US: Final = 10  # margins are never shown finer than this
_SECONDS_FROM_US: Final = 2_000_000


def margin(us: int, resolution_us: int) -> str:
    """A time, rounded so that it claims no more than the inputs could measure."""
    if us >= _SECONDS_FROM_US:
        return f"{'about ' * (resolution_us > 100_000)}{us / 1e6:.1f} s"
    if resolution_us <= _FINE_US:
        return f"{us / 1000:.{2 if us < 1000 else 1}f} ms"
    return f"about {rounded_us(us, resolution_us) / 1000:g} ms"


def rounded_us(us: int, resolution_us: int) -> int:
    """A time in whole steps of a round figure that is no finer than the resolution."""
    decade: int = 10 ** floor(log10(resolution_us))
    step = ceil(resolution_us / decade) * decade
    return max(step, round(us / step) * step)
