"""Seats that the box plays. Their slaps go on the tape like anyone's."""

from referee.rules.ratscrew.events import Down, Up
from referee.table.ratscrew.computer import Computers
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.stage import Stage


class Opponents:
    """The computer players in one game."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._live = live
        self._computers = Computers(stage.chance)
        self._seen = (0, 0)
        self._next_edge = live.timer(self._press)

    def follow(self) -> None:
        position = self._live.position
        seen = position.cards_played, len(position.pile.played)
        if seen != self._seen and self._live.game.setup.computers:
            self._seen = seen
            levels = {s: level for s in position.still_in if (level := position[s].computer)}
            self._computers.see(self._live.us, position.pile.sight, position.rules.patterns, levels)
            self._next_edge.start_at(self._computers.next_us)

    def _press(self) -> None:
        presses = self._computers.through(self._live.us)
        self._live.tell(*((Down if each.closed else Up)(each.us, each.who) for each in presses))
        self._next_edge.start_at(self._computers.next_us)
