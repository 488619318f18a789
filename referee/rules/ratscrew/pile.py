"""The pile in the middle of the table, as far as the box knows it."""

from typing import Final, NamedTuple

from referee.rules.cards import Card
from referee.rules.ratscrew.patterns import Sight
from referee.rules.ratscrew.shared_list import SharedList

IN_VIEW: Final = 5


class Landing(NamedTuple):
    """The doubt about a card's time: until `by_us` the pile may have been as it was `before`."""

    by_us: int
    before: Sight


class Pile(NamedTuple):
    """The pile in the middle. None is a card that the box has not seen, or is not sure of."""

    played: SharedList[Card | None] = SharedList()
    top: tuple[Card | None, ...] = ()  # the last few played, with any that the table has named
    tags: SharedList[str] = SharedList()  # of those that came through a reader
    under: SharedList[Card | None] = (
        SharedList()
    )  # penalties and leavers' stacks, as they were put there
    penalties: SharedList[int] = SharedList()  # which of `under` are penalty cards
    names: SharedList[Card] = SharedList()  # the names of the first so many penalty cards
    turned: int = 0  # how many penalty cards are face up; the last of those is the bottom card
    told_bottom: Card | None = None
    player: int | None = None  # who played the top card
    landed_us: int | None = None
    landing: Landing | None = None  # if the top card's time is not exact
    covered_us: int | None = None  # when a pattern, or what may have been one, was last covered
    partial: bool = False  # cards have been played unseen

    @property
    def size(self) -> int | None:
        return None if self.partial else len(self.played) + len(self.under)

    @property
    def in_play(self) -> bool:
        return self.partial or bool(self.played)

    @property
    def bottom(self) -> Card | None:
        """The card that counts for top-bottom."""
        if self.partial or not self.played:
            return None
        if not self.turned:
            return self.played[0] or self.told_bottom
        return self.names[self.turned - 1] if self.turned <= len(self.names) else self.told_bottom

    @property
    def sight(self) -> Sight:
        return Sight(self.top, self.bottom, deeper=self.partial)

    def cards(self) -> list[Card | None]:
        """Every card in the pile, bottom first."""
        under = list(self.under)
        for index, name in zip(self.penalties, self.names, strict=False):
            under[index] = name
        return [*reversed(under), *list(self.played)[: -len(self.top) or None], *self.top]

    def with_card(self, card: Card | None, *, face_up_penalties: bool) -> "Pile":
        turned = len(self.penalties) if face_up_penalties else 0
        return self._replace(
            played=self.played.plus(card),
            top=(*self.top, card)[-IN_VIEW:],
            turned=turned,
            told_bottom=self.told_bottom if turned == self.turned else None,
        )

    def with_penalty(self, card: Card | None) -> "Pile":
        pile = self._replace(
            under=self.under.plus(None), penalties=self.penalties.plus(len(self.under))
        )
        return pile.with_penalty_named(card) if card else pile

    def with_penalty_named(self, card: Card) -> "Pile":
        unnamed = len(self.names) < len(self.penalties)
        return self._replace(names=self.names.plus(card)) if unnamed else self

    def as_told(self, sight: Sight) -> "Pile":
        """This pile, with the cards that the table keyed. In a partial pile they soon go stale."""
        if self.partial:
            return self
        first_in_view = not self.turned and 0 < len(self.played) <= IN_VIEW
        bottom = sight.bottom or (sight.top[0] if first_in_view else None)
        pile = self._replace(top=sight.top, told_bottom=bottom)
        next_to_name = bottom and self.turned == len(self.names) + 1
        return pile.with_penalty_named(bottom) if bottom and next_to_name else pile
