"""The pile in the middle of the table, as far as the box knows it."""

from typing import NamedTuple

from referee.rules.cards import Card
from referee.rules.ratscrew.doubts import ANYTHING, BARE, IN_VIEW, Doubts, Earlier, covered
from referee.rules.ratscrew.patterns import Sight
from referee.rules.ratscrew.shared_list import SharedList


class Penalties(NamedTuple):
    """What the camera has seen of a pile's face-up penalty cards."""

    newest: Card | None = None
    unread: int = 0  # of those paid on one card; `newest` is only a guess until all are read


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
    guessed_bottom: Card | None = None  # it can prove a slap good, but never wrong
    seen: Penalties = Penalties()
    player: int | None = None  # who played the top card
    landed_us: int | None = None
    covered_us: int | None = None  # when a pattern, or what may have been one, was last covered
    partial: bool = False  # cards have been played unseen
    doubts: Doubts = Doubts()
    gone: bool = False  # the camera has seen the table go bare
    may_remain: bool = False  # nothing else suggests that it has gone

    @property
    def size(self) -> int | None:
        return None if self.partial else len(self.played) + len(self.under)

    @property
    def in_play(self) -> bool:
        return self.partial or bool(self.played)

    @property
    def may_hold_unseen_cards(self) -> bool:
        """Whether it is empty only by the box's account: a lead is missed, or no pile was taken."""
        return not self.in_play and (bool(self.doubts.gaps) or self.may_remain)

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
        """The box's own account of the pile."""
        return self._with_guess(Sight(self.top, self.bottom, deeper=self.partial))

    def accounts(self, us: int) -> list[Sight]:
        """Every way in which the pile may lie at this time, the box's own first."""
        earlier = (each.sight for each in self.doubts.still_possible(us))
        return [*map(self._with_guess, self.accounts_as_landed()), *earlier]

    def accounts_as_landed(self) -> list[Sight]:
        """Every way in which the pile may lie, once its top card has surely landed."""
        own = Sight(self.top, self.bottom, deeper=self.partial)
        others = set(self.doubts.others)
        if self.turned:  # a penalty card lies under them all
            others = {sight._replace(bottom=own.bottom) for sight in others}
        if self.doubts.bottom_unsure:
            others |= {sight._replace(bottom=None) for sight in (own, *others)}
        return [own, *(others - {own})]

    def cards(self) -> list[Card | None]:
        """Every card in the pile, bottom first."""
        under = list(self.under)
        for index, name in zip(self.penalties, self.names, strict=False):
            under[index] = name
        return [*reversed(under), *list(self.played)[: -len(self.top) or None], *self.top]

    def with_card(self, card: Card | None, *, face_up_penalties: bool) -> "Pile":
        turned = len(self.penalties) if face_up_penalties else 0
        pile = self._replace(
            played=self.played.plus(card),
            top=(*self.top, card)[-IN_VIEW:],
            doubts=self.doubts.with_card(card),
            gone=False,
            may_remain=False,
        )
        if turned == self.turned:
            return pile
        return pile._replace(turned=turned, told_bottom=None)._with_newest_turned()

    def with_penalty(self, card: Card | None) -> "Pile":
        on_the_same_card = self.turned < len(self.penalties)
        pile = self._replace(
            under=self.under.plus(None),
            penalties=self.penalties.plus(len(self.under)),
            seen=Penalties(unread=self.seen.unread + 1 if on_the_same_card else 1),
            doubts=self.doubts._replace(bottom_unsure=False),
        )
        return pile.with_penalty_named(card) if card else pile

    def with_penalty_named(self, card: Card) -> "Pile":
        unnamed = len(self.names) < len(self.penalties)
        return self._replace(names=self.names.plus(card)) if unnamed else self

    def as_told(self, sight: Sight) -> "Pile":
        """This pile, with the cards that the table keyed. In a partial pile they soon go stale."""
        if self.partial or (self.guessed_bottom and sight == self.sight):
            return self
        first_in_view = not self.turned and 0 < len(self.played) <= IN_VIEW
        bottom = sight.bottom or (sight.top[0] if first_in_view else None)
        pile = self._replace(top=sight.top, told_bottom=bottom)
        next_to_name = bottom and self.turned == len(self.names) + 1
        return pile.with_penalty_named(bottom) if bottom and next_to_name else pile

    # What the camera adds

    def with_penalty_seen(self, card: Card, *, sure: bool) -> "Pile":
        """This pile, given the name of its newest penalty card, or a guess at it."""
        if not self.seen.unread:
            uncharged = sure and card != self.seen.newest
            return self.with_bottom_in_doubt() if uncharged else self
        unread = self.seen.unread - 1 if sure else self.seen.unread
        pile = self._replace(seen=Penalties(card, unread))
        return pile._with_newest_turned() if self.turned == len(self.penalties) else pile

    def with_bottom_in_doubt(self) -> "Pile":
        return self._replace(doubts=self.doubts._replace(bottom_unsure=True))

    def with_gap(self) -> "Pile":
        """This pile, on which one more card may have landed unseen."""
        doubts = self.doubts.allowing(covered(sight, None) for sight in self.accounts_as_landed())
        gaps = (*doubts.gaps, len(self.played))
        return self._replace(doubts=doubts._replace(gaps=gaps, miscounted=True))

    def with_top_in_doubt(self, before: "Pile") -> "Pile":
        """This pile, whose top card may be a phantom, so that it may still be as it was."""
        doubts = self.doubts.allowing(before.accounts_as_landed())
        return self._replace(doubts=doubts._replace(miscounted=True))

    def with_top_landing(self, before: "Pile", us: int, by_us: int) -> "Pile":
        """This pile, whose top card landed between these times."""
        if by_us == us and not self.doubts.earlier:
            return self
        just_before = (Earlier(by_us, before._with_guess(s)) for s in before.accounts_as_landed())
        earlier = (*before.doubts.still_possible(us), *just_before) if by_us > us else ()
        return self._replace(doubts=self.doubts.landing(by_us, earlier))

    def perhaps_gone(self) -> "Pile":
        """This pile, which may have been picked up unseen."""
        pile = self._replace(doubts=self.doubts.allowing([BARE]))
        return pile.with_bottom_in_doubt() if self.penalties else pile

    def perhaps_over(self, last: "Pile") -> "Pile":
        """This empty pile, in whose place the last one may still lie."""
        accounts = last.accounts_as_landed()
        if last.turned < len(last.penalties):  # the next card would turn a new bottom card
            accounts = [sight._replace(bottom=None) for sight in accounts]
        return self._replace(doubts=self.doubts.allowing(accounts), may_remain=last.may_remain)

    def distrusted(self) -> "Pile":
        """This pile, which may hold anything."""
        return self._replace(doubts=self.doubts.allowing([ANYTHING]))

    def without_doubts(self) -> "Pile":
        return self._replace(doubts=Doubts(), may_remain=False)

    def _with_guess(self, sight: Sight) -> Sight:
        guess, top = self.guessed_bottom, sight.top[-1] if sight.top else None
        matches = guess and top and not sight.bottom and guess.rank is top.rank
        return sight._replace(bottom=guess) if matches else sight

    def _with_newest_turned(self) -> "Pile":
        newest, unread = self.seen
        if unread:
            return self._replace(guessed_bottom=newest)
        pile = self._replace(guessed_bottom=None, told_bottom=newest)
        next_to_name = self.turned == len(self.names) + 1
        return pile.with_penalty_named(newest) if newest and next_to_name else pile
