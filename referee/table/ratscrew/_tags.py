"""The filter between a tag reader and a game."""

from typing import Final

from referee.messages._inputs import TagRead
from referee.rules._cards import JOKER, card_named
from referee.rules.ratscrew._events import Landed
from referee.table._stage import Stage
from referee.table.ratscrew._live import LiveRatScrew

QUIET_US: Final = 1_000_000


class Tags:
    """A filter that decides which of a reader's reads are new cards, and tells the game."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._read_us: dict[str, int] = {}  # the reads of the last second
        self._piles = self._piles_won()
        self._pick_up_ends_us = 0
        self.unknown: list[Landed] = []  # tags for the table to name, oldest first

    def run(self) -> None:
        piles = self._piles_won()
        if piles > self._piles:
            self._pick_up_ends_us = self._stage.now_us + QUIET_US
        self._piles = piles

    def read(self, read: TagRead) -> None:
        self._read_us = {tag: us for tag, us in self._read_us.items() if read.us - us < QUIET_US}
        repeat, self._read_us[read.tag] = read.tag in self._read_us, read.us
        if read.us < self._pick_up_ends_us and read.tag in self._live.position.picked_up:
            self._pick_up_ends_us = max(self._pick_up_ends_us, read.us + QUIET_US)
        elif not repeat and not self._in_pile(read.tag):
            self._land(read)

    def _land(self, read: TagRead) -> None:
        card = self._stage.settings.deck.get(read.tag) or card_named(read.tag)
        landed = Landed(self._live.clock.game_us(read.us), card, tag=read.tag)
        if card is None:
            self.unknown = [*(u for u in self.unknown[-4:] if u.tag != read.tag), landed]
        # An unnamed card still takes its turn, unless it may be nothing but noise on the line.
        if card or self._stage.capabilities.tags_checked:
            self._live.tell(landed)

    def _in_pile(self, tag: str) -> bool:
        game = self._live.game
        held = game.race.held if game.race else game.question.held if game.question else []
        tags = [*game.position.pile.tags, *(e.tag for e in held if isinstance(e, Landed))]
        return tags.count(tag) >= (2 if card_named(tag) == JOKER else 1)  # both read "JOKER"

    def _piles_won(self) -> int:
        return sum(player.piles for player in self._live.position.players)
