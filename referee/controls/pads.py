"""Arcade encoders and game pads: their numbers, and their buttons."""

import itertools
from collections.abc import Mapping
from typing import Final

from referee.controls.held import HeldButtons
from referee.messages.inputs import Input, PadButton, PadEdge, PadPlugged

SETTLE_US: Final = 200_000  # a pad's first reports say how its buttons lie, not that they moved


class Pad:
    """A pad that is plugged in. A button that was down at the time counts once it has been up."""

    def __init__(self, number: int, model: str, arrived_us: int) -> None:
        self.number, self.model = number, model
        self._settled_us = arrived_us + SETTLE_US
        self._held: HeldButtons[int] = HeldButtons()

    def move(
        self, button: int, us: int, resolution_us: int, *, closed: bool, unseen_us: int = 0
    ) -> list[Input]:
        if us - unseen_us < self._settled_us:
            return []
        if (edge_us := self._held.move(button, us, closed=closed)) is None:
            return []
        return [PadEdge(edge_us, PadButton(self.number, button), closed, resolution_us)]

    def let_go(self, us: int, resolution_us: int) -> list[Input]:
        down = sorted(self._held.down)
        return [e for button in down for e in self.move(button, us, resolution_us, closed=False)]


class PadRoll:
    """Numbers each pad as it comes. One that returns has its old number, if that is beyond doubt.

    Cheap encoders have no serial number. So when two of one model are away at once, they return as
    strangers, and their players press again: a guess could swap their seats.
    """

    def __init__(self, known: Mapping[int, str] = {}) -> None:
        """`known` is what an earlier roll knew: each pad's model, by its number."""
        self.known = dict(known)
        self._away: dict[str, list[int]] = {}  # by model
        for number, model in known.items():
            self._away.setdefault(model, []).append(number)
        self._numbers = itertools.count(max(known, default=0) + 1)

    def arrive(self, model: str, us: int) -> tuple[Pad, PadPlugged]:
        away = self._away.pop(model, [])
        number = away[0] if len(away) == 1 else next(self._numbers)
        self.known = {n: m for n, m in self.known.items() if n not in away} | {number: model}
        return Pad(number, model, us), PadPlugged(us, number, present=True)

    def leave(self, pad: Pad, us: int, resolution_us: int) -> list[Input]:
        self._away.setdefault(pad.model, []).append(pad.number)
        return [*pad.let_go(us, resolution_us), PadPlugged(us, pad.number, present=False)]
