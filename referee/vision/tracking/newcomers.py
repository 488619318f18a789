"""Which of the cards in view is new: one that has landed on the pile, or has gone under it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.rules.cards import Card
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Outline, Sighting, same_place
from referee.vision.tracking import limits, patches
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.motion import Glance, both, some
from referee.vision.tracking.pile import Face, SeenPile, Top
from referee.vision.tracking.states import NO_PILE, State

_UNDER_A_HAND = State.HIDDEN, State.SCREENED


class LandedCard(NamedTuple):
    """A card that lies on top. `seen` is None if nothing of it could be read."""

    since_us: int  # when it was first seen there
    outline: Outline
    seen: Sighting | None
    sure: bool


@dataclass
class _Newcomer:
    """A card that is not in the pile, followed from look to look."""

    since_us: int
    seen: Sighting
    outline: Outline
    sure_looks: int = 0

    @property
    def landing(self) -> LandedCard:
        """A lone corner is sure only if it has been read so twice."""
        sure = self.seen.sure if self.seen.outline else self.sure_looks > 1
        return LandedCard(self.since_us, self.outline, self.seen, sure)


class Newcomers:
    """The judge of each look's sightings. It owns the memory of the pile's cards."""

    def __init__(self, detector: CardDetector) -> None:
        self._detector = detector
        self.pile = SeenPile()
        self.penalty_owed = False
        self._undecided: deque[tuple[int, Sighting]] = deque(maxlen=30)  # new, but not on top
        self._at_rest: Image | None = None  # the picture when the table last was
        self.waiting: list[_Newcomer] = []  # may be on top, and need another look
        self._passed: dict[Card, int] = {}  # sure looks at each card that was not on top

    def plain_stranger(self, seen: Sighting) -> bool:
        return bool(seen.outline and seen.sure and seen.card.suit) and not self._known(seen)

    def _known(self, seen: Sighting) -> bool:
        return self.pile.holds(seen) or self.pile.has_lain_there(seen)

    def lone_stranger(self, seen: Sequence[Sighting]) -> Sighting | None:
        """A corner that is worth completing: it is no old card's, and no new card is whole."""
        new = [one for one in seen if not self._known(one)]
        if any(one.outline for one in new):
            return None
        legible = (one for one in new if one.ranks.max() > limits.LEGIBLE and one.card.suit)
        return max(legible, key=lambda one: one.ranks.max(), default=None)

    def top_among(self, seen: Sequence[Sighting], top: Top, state: State) -> Sighting | None:
        for one in seen:
            if (
                top.card
                and one.chance_of(top.card) > limits.POSSIBLE
                and (top.card.suit or top.could_be(one))
            ):
                # With two decks, a card can be thrown on its twin.
                twin = state is State.ARRIVING and top.named and one.outline and top.measured
                if not twin or top.could_be(one):
                    return one
        return None

    def landing(
        self,
        glance: Glance,
        seen: Sequence[Sighting],
        top: Top | None,
        state: State,
        changed: Image | None,
        earlier_picture: Image,
    ) -> LandedCard | None:
        """The new top card, if it is beyond waiting for. `changed`: cells, since the last rest."""
        before, self.waiting = self.waiting, []
        others = [one for one in seen if not (top and one is top.seen)]
        for one in sorted(others, key=lambda one: (not one.outline, not one.sure)):
            if one.ranks.max() < limits.LEGIBLE:
                continue
            outline = one.outline or self._guess_outline(glance, one, top, changed)
            judge = self._whole_on_top if one.outline else self._corner_on_top
            fresh = _fresh(glance, one, changed) or bool(
                one.outline and top and (top.covered or _in_place_of(one, top))
            )
            earlier = next((it for it in before if _same(it.seen, one)), None)
            on_top = fresh and judge(glance, one, outline, top, state, seen)
            if on_top and not (one.outline or earlier) and self._lay_there(one):
                self.pile.mark(one)
            elif on_top:
                newcomer = earlier or _Newcomer(self._first_seen_us(glance.us, one), one, outline)
                newcomer.seen, newcomer.outline = one, outline
                newcomer.sure_looks += one.sure
                self.waiting.append(newcomer)
                if len(self.waiting) == 1 and self._ready(newcomer, glance, earlier_picture):
                    return newcomer.landing
            else:
                self.note_passing([one])
                if fresh and not self._known(one):
                    self._undecided.append((glance.us, one))
        return None

    def rest(self, picture: Image, seen: Sequence[Sighting]) -> None:
        """Whatever is in view is now old."""
        for one in seen:
            self.pile.mark(one)
        self.waiting, self._at_rest = [], picture
        self._undecided.clear()

    def _first_seen_us(self, us: int, seen: Sighting) -> int:
        same = (at for at, one in self._undecided if one.card == seen.card and _same(one, seen))
        return next(same, us)

    def _lay_there(self, seen: Sighting) -> bool:
        return self._at_rest is not None and self._detector.shows_in(self._at_rest, seen)

    def _ready(self, newcomer: _Newcomer, glance: Glance, earlier_picture: Image) -> bool:
        seen, waited_us = newcomer.seen, glance.us - newcomer.since_us
        if seen.outline or not seen.sure:
            return bool(seen.outline) and (seen.sure or waited_us >= limits.UNREAD_US)
        if newcomer.sure_looks == 1:
            newcomer.sure_looks += self._detector.confirms(
                earlier_picture, seen.corners[0], seen.card
            )
        # An old corner that is half covered can be misread, time after time.
        doubtful = self.pile.had_index_at(seen.corners[0]) and waited_us < limits.LONE_CORNER_US
        return newcomer.sure_looks > 1 and not doubtful

    def _whole_on_top(
        self,
        glance: Glance,
        one: Sighting,
        outline: Outline,
        top: Top | None,
        state: State,
        seen: Sequence[Sighting],
    ) -> bool:
        if top is None:
            return True
        face, old = Face(glance, outline), self.pile.holds(one)
        alone = not any(other.sure for other in seen if other is not one)
        if state in NO_PILE:  # a player who had no cards leads from the pile that they have won
            return alone or not old
        if not old and _in_place_of(one, top):
            return True
        if old or self.pile.has_lain_there(one) or state is State.TAKEN:
            # It is a second deck's, a lead after an unseen pick-up, or only uncovered.
            plain = face.symmetry > limits.PLAIN and face.obscured < limits.FINGERS
            if not plain or top.unchanged or (old and self.pile.has_lain_there(one)):
                return False
            if old and not (state is State.ARRIVING or (alone and not top.alike)):
                return False
        if not patches.overlap(top.outline, outline).any():
            # A penalty card may be held beside the pile, while the other hand lifts that.
            return face.obscured < (limits.FINGERTIP if self.penalty_owed else limits.SMOTHERED)
        if face.symmetry > limits.BARE_FACE and not (top.unchanged and top.could_be(one)):
            return True
        if top.seen is None and top.lies_under(outline) is None:
            return one.sure and face.obscured < limits.SMOTHERED
        return _on_top(one, outline, top, state)

    def _corner_on_top(
        self,
        glance: Glance,
        one: Sighting,
        outline: Outline,
        top: Top | None,
        state: State,
        seen: Sequence[Sighting],
    ) -> bool:
        if self.pile.has_lain_there(one) or not one.card.suit:
            return False
        if top is None:  # print that was there from the start is the table's
            return state is not State.BARE
        if self.pile.holds(one):
            return False
        if state in NO_PILE:
            return True
        if state is State.TAKEN:
            clear = Face(glance, outline, top.paper).obscured < limits.SMOTHERED
            return clear and not (
                top.alike or any(other.sure for other in seen if other is not one)
            )
        if state in _UNDER_A_HAND and self.pile.holds_rank(one.rank):
            return False  # a slap may have moved an old corner, and half covered its suit
        if top.unchanged or (self.penalty_owed and not top.covered):
            return False
        if (
            state is not State.PINNED
            and Face(glance, outline, top.paper).obscured > limits.SMOTHERED
        ):
            return False  # any old corner may peep out from under a hand
        return _on_top(one, outline, top, state)

    def note_passing(self, seen: Sequence[Sighting]) -> None:
        for one in seen:
            if one.sure and one.card.suit and not self._known(one):
                self._passed[one.card] = self._passed.get(one.card, 0) + len(one.corners)

    def gone_under(self, landed: Card | None = None) -> Card | None:
        """The one new card that has been read twice since this was last asked, and never on top."""
        passed, self._passed = self._passed, {}
        cards = [card for card, looks in passed.items() if looks > 1 and card != landed]
        return cards[0] if len(cards) == 1 else None

    def _guess_outline(
        self, glance: Glance, seen: Sighting, top: Top | None, changed: Image | None
    ) -> Outline:
        """As the last whole card lay. With four indices, it is on the side that has changed."""
        corner = seen.corners[0]
        span = self._detector.span
        length, width = span.real + 1.1, abs(span.imag) + 0.6
        usual, other = (
            Outline(corner.centre + corner.down * one / 2, corner.down * length / 2, width / length)
            for one in (span, span.conjugate())
        )
        if len(seen.corners) > 1:
            return min(usual, other, key=lambda one: abs(one.centre - seen.corners[1].centre))
        if top is None or changed is None or not self._detector.four_indices:
            return usual

        def doubt(outline: Outline) -> float:
            place = glance.mask(outline)
            fresh = patches.share(both(changed, place)) / (patches.share(place) + 1e-6)
            return Face(glance, outline, top.paper).obscured - fresh

        return min(usual, other, key=doubt)


def _fresh(glance: Glance, seen: Sighting, changed: Image | None) -> bool:
    """Whether the picture has changed where the card lies."""
    if changed is None:
        return True
    if seen.outline:
        return some(both(changed, glance.mask(seen.outline)))
    return any(glance.any_near(changed, at, abs(down)) for at, down in seen.corners)


def _same(before: Sighting, now: Sighting) -> bool:
    near = (same_place(a, b, limits.SAME_CORNER) for a in before.corners for b in now.corners)
    return before.rank is now.rank and any(near)


def _in_place_of(seen: Sighting, top: Top) -> bool:
    """Whether it lies squarely where the top card was. A six and a seven then look alike."""
    return seen.sure and top.measured and top.seen is None and top.could_be(seen)


def _on_top(seen: Sighting, outline: Outline, top: Top, state: State) -> bool:
    """Whether it hides the top card, or has an index where only a card on top could have one."""
    located = top.measured and (top.seen is not None or top.alike)
    if located and any(top.outline.holds(at, -0.05) for at, _ in seen.corners):
        return not top.unchanged
    under = top.lies_under(outline)
    if under is None:
        return top.covered
    # Under a hand, the top card may have been shoved, and so only seem to be covered.
    return under and (located or top.covered or state not in _UNDER_A_HAND)
