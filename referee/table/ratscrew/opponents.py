"""Seats that the box plays. Their slaps go on the tape like anyone's."""

from referee.rules.ratscrew.events import Down, Edge, Up
from referee.table.ratscrew.computer import Computers
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.stage import Stage


class Opponents:
    """The computer players in one game."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._live = live
        self._computers = Computers(stage.chance)
        self._seen = (0, 0)

    @property
    def deadline_us(self) -> int | None:
        return self._live.clock.box_us(self._computers.next_us)

    def edges(self) -> list[Edge]:
        """The edges of the computers' buttons since the last call."""
        presses = self._computers.through(self._live.us)
        return [(Down if press.closed else Up)(press.us, press.who) for press in presses]

    def look(self) -> None:
        position = self._live.position
        seen = position.cards_played, len(position.pile.played)
        if seen != self._seen and self._live.game.setup.computers:
            self._seen = seen
            levels = {s: level for s in position.still_in if (level := position[s].computer)}
            self._computers.see(self._live.us, position.pile.sight, position.rules.patterns, levels)
