"""The filter between a tag reader and a game."""

from collections import Counter
from typing import Final

from referee.messages.inputs import Status, TagRead
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.rules.cards import JOKER, card_named
from referee.rules.ratscrew.events import Landed, TakeBack
from referee.rules.ratscrew.moves import cards_in
from referee.rules.ratscrew.setup import deck_for
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording

QUIET_US: Final = 1_000_000
_MISCOUNT: Final = 3  # a few missed reads must not make the box refuse a card that is really played
_NOT_COUNTED: Final = ProblemKind(Device.READER, "not counted", Lifetime.ONE_MINUTE)


class Tags:
    """A filter that decides which of a reader's reads are new cards, and tells the game."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._read_us: dict[str, int] = {}  # the reads of the last second
        self._piles = self._piles_won()
        self._last_winners: dict[tuple[int, ...], int] = {}  # by `_piles`, so undo finds its own
        self._pick_up_ends_us = 0
        self.unknown: list[Landed] = []  # tags for the table to name, oldest first

    def follow(self) -> None:
        before, self._piles = self._piles, self._piles_won()
        if sum(self._piles) > sum(before):
            self._pick_up_ends_us = self._stage.now_us + QUIET_US
        for seat, (had, has) in enumerate(zip(before, self._piles, strict=False), 1):
            if has > had:
                self._last_winners[self._piles] = seat

    def read(self, read: TagRead) -> None:
        self._read_us = {tag: us for tag, us in self._read_us.items() if read.us - us < QUIET_US}
        repeat, self._read_us[read.tag] = read.tag in self._read_us, read.us
        if read.us < self._pick_up_ends_us and read.tag in self._live.position.picked_up:
            self._pick_up_ends_us = max(self._pick_up_ends_us, read.us + QUIET_US)
        elif not (repeat or self._in_pile(read.tag) or self._is_buried(read.tag)):
            self._land(read)

    def ignore(self) -> None:
        """The oldest unknown tag was no card, so take back the turn that it took."""
        tag = self.unknown.pop(0).tag
        cards = cards_in(self._live.game.umpire.moves)
        if (depth := next((at for at, c in enumerate(cards) if c.tag == tag), None)) is not None:
            self._live.tell(TakeBack(self._live.us, depth))

    def _land(self, read: TagRead) -> None:
        card = self._stage.settings.deck.get(read.tag) or card_named(read.tag)
        if card is None and self._deck_is_enrolled():
            self._say(Text("A tag that is not on this deck was read, and not counted"))
            return
        self._say(None)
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

    def _is_buried(self, tag: str) -> bool:
        """Whether the tag was in the last pile, and its winner has other cards to play first."""
        position, seat = self._live.position, self._last_winners.get(self._piles)
        if seat is None or tag not in position.picked_up or card_named(tag) == JOKER:
            return False
        above = (position[seat].cards or 0) - len(position.picked_up)
        if not position.pile.played:
            return above > 0
        if above > _MISCOUNT:
            why = Text("A card from {name}'s stack was read, and not counted")
            self._say(why.given(name=position[seat].name))
        return above > _MISCOUNT

    def _deck_is_enrolled(self) -> bool:
        enrolled = Counter(self._stage.settings.deck.values())
        return Counter(deck_for(self._live.position.rules)) <= enrolled

    def _say(self, notice: Wording | None) -> None:
        self._stage.problems.report(Status(_NOT_COUNTED, notice), self._stage.now_us)

    def _piles_won(self) -> tuple[int, ...]:
        return tuple(player.piles for player in self._live.position.players)
