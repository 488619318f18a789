"""Line graphs as SVG, for the page of games."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, log10
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element, SubElement

_WIDTH, _HEIGHT = 340, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 10, 8, 20  # margins, for the axes' figures
_MOST_POINTS: Final = 200
_MOST_TICKS: Final = 5


class Line(NamedTuple):
    """One player's values at each step. None leaves a gap."""

    colour: str
    values: Sequence[int | None]


def line_graph(lines: Sequence[Line], caption: str) -> Element:
    steps = max(1, *(len(line.values) - 1 for line in lines))
    values = [value for line in lines for value in line.values if value is not None]
    low, high = min(0, *values), max(1, *values)

    def x(step: int) -> str:
        return f"{_LEFT + (_WIDTH - _LEFT - _RIGHT) * step / steps:.1f}"

    def y(value: int) -> str:
        return f"{_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - value) / (high - low):.1f}"

    svg = Element("svg", {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img"})
    SubElement(svg, "title").text = caption
    for value in _ticks(low, high):
        SubElement(svg, "line", x1=x(0), x2=x(steps), y1=y(value), y2=y(value))
        SubElement(svg, "text", {"class": "y"}, x=str(_LEFT - 4), y=y(value)).text = str(value)
    for step in _ticks(0, steps):
        SubElement(svg, "text", x=x(step), y=str(_HEIGHT - 8)).text = str(step)
    every = ceil(steps / _MOST_POINTS)
    for line in lines:
        kept = [at for at in enumerate(line.values) if at[0] % every == 0 or at[0] == steps]
        for gap, run in groupby(kept, lambda at: at[1] is None):
            if not gap:
                points = [f"{x(step)},{y(value or 0)}" for step, value in run]
                # The first point is given twice, so that a run of one shows as a dot.
                SubElement(
                    svg, "polyline", points=" ".join([points[0], *points]), stroke=line.colour
                )
    return svg


def _ticks(low: int, high: int) -> range:
    """A few round numbers from `low` to `high`."""
    unit = 10 ** max(0, int(log10(high - low)) - 1)
    gap = next(unit * n for n in (1, 2, 5, 10, 20) if (high - low) / (unit * n) <= _MOST_TICKS)
    return range(-(-low // gap) * gap, high + 1, gap)
