"""Decides which of the cards in view, if any, has just landed on the pile."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from referee.vision.recognition.pixels import Image, index_likeness
from referee.vision.recognition.sightings import Outline, Sighting, same_place
from referee.vision.tracking import limits, patches
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.masks import both, some
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.penalty import PenaltyWatch
from referee.vision.tracking.pile import Face, LandedCard, TopCard
from referee.vision.tracking.states import NO_PILE, State

_HAND_WITHOUT_CARD = State.HIDDEN, State.SCREENED


@dataclass
class _Candidate:
    """A card that is not in the pile, followed from look to look."""

    since_us: int
    seen: Sighting
    outline: Outline
    sure_looks: int = 0

    @property
    def card(self) -> LandedCard:
        """A lone corner is sure only if it has been read so twice."""
        sure = self.sure_looks > 1 or bool(self.seen.sure and self.seen.outline)
        return LandedCard(self.since_us, self.outline, self.seen, sure)


class NewCards:
    """Sorts each look's sightings into old and new, and follows the new until one has landed."""

    def __init__(self, account: Account, detector: CardDetector, penalty: PenaltyWatch) -> None:
        self._account, self._detector, self._penalty = account, detector, penalty
        self._undecided: deque[tuple[int, Sighting]] = deque(maxlen=30)  # new, but not on top
        self._at_rest: Image | None = None  # the picture when the table was last at rest
        self.waiting: list[_Candidate] = []  # may be on top, and need another look

    def is_plainly_new(self, seen: Sighting) -> bool:
        return bool(seen.outline) and self._account.pile.is_stranger(seen)

    def lone_new_corner(self, seen: Sequence[Sighting]) -> Sighting | None:
        """A corner that is worth completing: it is no old card's, and no new card is whole."""
        pile = self._account.pile
        new = [one for one in seen if pile.is_stranger(one) or not pile.knows(one)]
        if any(one.outline for one in new):
            return None
        legible = (one for one in new if one.ranks.max() > limits.LEGIBLE and one.card.suit)
        return max(legible, key=lambda one: one.ranks.max(), default=None)

    def landed(
        self, frame: SmallFrame, seen: Sequence[Sighting], clear_us: int
    ) -> LandedCard | None:
        """The new top card, once no further look is needed. Until then it is in `waiting`.

        Up to `clear_us`, nothing had come to the pile.
        """
        top, rest, pile = self._account.last_top, self._account.rests.last, self._account.pile
        changed = frame.differs(rest) if rest else None
        before, self.waiting = self.waiting, []
        others = [one for one in seen if not (top and one is top.seen)]
        for one in sorted(
            others,
            key=lambda one: (not one.outline, not one.sure, pile.had_index_at(one.corners[0])),
        ):
            if one.ranks.max() < limits.LEGIBLE:
                continue
            outline = one.outline or self._guess_outline(frame, one, top, changed)
            judge = self._whole_on_top if one.outline else self._corner_on_top
            fresh = _fresh(frame, one, changed) or bool(
                one.outline and top and (top.covered or _in_place_of(one, top))
            )
            earlier = next((it for it in before if _same(it.seen, one)), None)
            on_top = self._stranger_on_top(frame, one, outline) or (
                fresh and judge(frame, one, outline, seen)
            )
            on_top = on_top and not self._print_stayed(frame, one, clear_us)
            if on_top and not (one.outline or earlier) and self._lay_there(one, clear_us):
                pile.mark(one)
            elif on_top:
                candidate = earlier or _Candidate(self._first_seen_us(frame.us, one), one, outline)
                if candidate.seen.card != one.card:
                    candidate.sure_looks = 0
                candidate.seen, candidate.outline = one, outline
                candidate.sure_looks += one.sure
                self.waiting.append(candidate)
                if len(self.waiting) == 1 and one.outline and self._ready(candidate, frame):
                    return candidate.card
            else:
                self._penalty.note([one])
                if fresh and not pile.knows(one):
                    self._undecided.append((frame.us, one))
        return self._lone_corner(frame)

    def _lone_corner(self, frame: SmallFrame) -> LandedCard | None:
        """The card that one corner names, unless another new corner says otherwise."""
        if not self.waiting or self.waiting[0].seen.outline:
            return None
        first, *others = self.waiting
        rivals = [other.seen for other in others if other.seen.rank is not first.seen.rank]
        may_be_old = rivals and self._account.pile.had_rank_near(first.seen)
        if may_be_old or any(rival.sure for rival in rivals):
            first.sure_looks = 0  # under a finger, an 8 reads as a 3
            return None
        return first.card if self._ready(first, frame) else None

    def undecided_whole(self, frame: SmallFrame) -> Sighting | None:
        """A new card that was read whole in this frame, though it did not seem to be on top."""
        return next((one for us, one in self._undecided if us == frame.us and one.outline), None)

    def has_buried_stranger(self) -> bool:
        """Whether a card is in view that the account lacks, and misreading does not explain."""
        pile = self._account.pile
        for one in self._detector.sightings:
            suspect = pile.has_unread or (not one.outline and pile.had_rank_near(one))
            new = pile.is_stranger(one) and not suspect and not pile.had_index_at(one.corners[0])
            if new and self._detector.confirms(
                self._detector.earlier_picture, one.corners[0], one.card
            ):
                return True
        return False

    def glimpsed_under(self, card: LandedCard) -> bool:
        """Whether another rank was read in this card's place, well before it came."""
        if card.seen is None:
            return False
        glimpses = [
            one
            for us, one in self._undecided
            if us < card.since_us - limits.READ_DELAY_US
            and one.rank is not card.seen.rank
            and not self._account.pile.had_rank_near(one)
            and card.outline.holds(one.corners[0].centre, limits.PAPER_MARGIN)
        ]
        # The gaps between fingers can pass for one faint index.
        return len(glimpses) > 1 or any(one.ranks.max() > limits.PLAIN for one in glimpses)

    def rest(self) -> None:
        """Whatever is in view is old from now on."""
        for one in self._detector.sightings:
            self._account.pile.mark(one)
        self.waiting, self._at_rest = [], self._detector.picture
        self._undecided.clear()

    def stop_waiting(self) -> None:
        self.waiting.clear()

    def _first_seen_us(self, us: int, seen: Sighting) -> int:
        same = (at for at, one in self._undecided if one.card == seen.card and _same(one, seen))
        return next(same, us)

    def _lay_there(self, seen: Sighting, clear_us: int) -> bool:
        """Whether that corner was there before anything came, though it was not taken for old."""
        if self._account.top and self._first_seen_us(clear_us + 1, seen) <= clear_us:
            return True
        return self._at_rest is not None and self._detector.shows_in(self._at_rest, seen)

    def _print_stayed(self, frame: SmallFrame, seen: Sighting, clear_us: int) -> bool:
        """Whether it is a card that was never read, and lay there before something came."""
        top, before = self._account.top, self._at_rest
        if top is None or not top.named or before is None or clear_us >= frame.before_us:
            return False
        if not self._account.pile.has_unread or (top.card and top.card.rank is seen.rank):
            return False  # the corner of a double looks like the one under it
        now = self._detector.picture
        return all(index_likeness(before, now, at) > limits.IDENTICAL for at in seen.corners)

    def _ready(self, candidate: _Candidate, frame: SmallFrame) -> bool:
        """Whether another look would add nothing."""
        seen, waited_us = candidate.seen, frame.us - candidate.since_us
        if seen.outline or not seen.sure:
            return bool(seen.outline) and (candidate.card.sure or waited_us >= limits.UNREAD_US)
        if candidate.sure_looks == 1:
            candidate.sure_looks += self._detector.confirms(
                self._detector.earlier_picture, seen.corners[0], seen.card
            )
        if candidate.sure_looks < 2:
            return False
        top = self._account.top
        pile = self._account.pile
        if top is None or not (pile.had_index_at(seen.corners[0]) or pile.had_rank_near(seen)):
            return True
        # An old corner that is half covered can be misread, time after time.
        replaced = self._account.state is State.ARRIVING and not (top.seen or top.same_beside_hands)
        if replaced or top.covered or top.lies_under(candidate.outline):
            return not pile.had_rank_near(seen) or waited_us >= limits.SECOND_LOOK_US
        return waited_us >= limits.LONE_CORNER_US and top.now.obscured < limits.FINGERTIP

    def _stranger_on_top(self, frame: SmallFrame, one: Sighting, outline: Outline) -> bool:
        """A sure card that is not in this pile has landed, unless the top card lies on it."""
        top = self._account.top
        if top is None or not self._account.pile.is_stranger(one):
            return False
        if self._account.state is State.TAKEN:  # gathering may uncover a card that was never read
            return bool(one.outline) and top.seen is None and top.could_be(one)
        located = top.measured and (top.seen is not None or top.alike)
        if located and any(top.outline.holds(at) for at, _ in one.corners):
            return True
        under = top.lies_under(outline)
        if self._penalty.owed(frame.us):
            return bool(under and top.covered)
        if one.outline and not (top.whole or top.unchanged):
            return True
        return not (top.seen and (under is False or top.unchanged))

    def _whole_on_top(
        self, frame: SmallFrame, one: Sighting, outline: Outline, seen: Sequence[Sighting]
    ) -> bool:
        """Whether a card whose opposite corners were read is new, and on top."""
        top, state = self._account.last_top, self._account.state
        if top is None:
            return True
        face, old = Face(frame, outline), self._account.pile.holds(one)
        alone = not any(other.sure for other in seen if other is not one)
        if state in NO_PILE:  # a player who had no cards leads from the pile that they have won
            return alone or not old
        if not old and _in_place_of(one, top):
            return True
        if old or self._account.pile.stays_in_place(one) or state is State.TAKEN:
            # It is a second deck's, a lead after an unseen pick-up, or only uncovered.
            plain = face.symmetry > limits.CLEAR_FACE and face.obscured < limits.FINGERS
            if not plain or top.unchanged or (old and self._account.pile.stays_in_place(one)):
                return False
            if old and not (state is State.ARRIVING or (alone and not top.alike)):
                return False
        if not patches.overlap(top.outline, outline).any():
            # A penalty card may be held beside the pile, while the other hand lifts that.
            owed = self._penalty.owed(frame.us)
            return face.obscured < (limits.FINGERTIP if owed else limits.WHOLE_HAND)
        if face.symmetry > limits.BARE_FACE and not (top.unchanged and top.could_be(one)):
            return True
        if top.seen is None and top.lies_under(outline) is None:
            return one.sure and face.obscured < limits.WHOLE_HAND
        return _on_top(one, outline, top, state)

    def _corner_on_top(
        self, frame: SmallFrame, one: Sighting, outline: Outline, seen: Sequence[Sighting]
    ) -> bool:
        """Whether a card of which only one end was read is new, and on top."""
        top, state = self._account.last_top, self._account.state
        if self._account.pile.stays_in_place(one) or not one.card.suit:
            return False
        if top is None:  # print that was there from the start is the table's
            return state is not State.BARE
        if self._account.pile.holds(one):
            return False
        if state in NO_PILE:
            return True
        if state is State.TAKEN:
            clear = Face(frame, outline, top.paper).obscured < limits.WHOLE_HAND
            return clear and not (
                top.alike or any(other.sure for other in seen if other is not one)
            )
        if state in _HAND_WITHOUT_CARD and self._account.pile.holds_rank(one.rank):
            return False  # a slap may have moved an old corner, and half covered its suit
        if top.unchanged or (self._penalty.owed(frame.us) and not top.covered):
            return False
        if (
            state is not State.PINNED
            and Face(frame, outline, top.paper).obscured > limits.WHOLE_HAND
        ):
            return False  # any old corner may peep out from under a hand
        return _on_top(one, outline, top, state)

    def _guess_outline(
        self, frame: SmallFrame, seen: Sighting, top: TopCard | None, changed: Image | None
    ) -> Outline:
        """The outline of a card with one end read, taking it to be the size of the last whole one.

        With four indices a corner may be on either side, so the side that has changed is chosen.
        """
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
            place = frame.mask(outline)
            fresh = patches.share(both(changed, place)) / (patches.share(place) + 1e-6)
            return Face(frame, outline, top.paper).obscured - fresh

        return min(usual, other, key=doubt)


def _fresh(frame: SmallFrame, seen: Sighting, changed: Image | None) -> bool:
    """Whether the picture has changed where the card lies."""
    if changed is None:
        return True
    if seen.outline:
        return some(both(changed, frame.mask(seen.outline)))
    return any(frame.any_near(changed, at, abs(down)) for at, down in seen.corners)


def _same(before: Sighting, now: Sighting) -> bool:
    near = (same_place(a, b, limits.SAME_CORNER) for a in before.corners for b in now.corners)
    return before.rank is now.rank and any(near)


def _in_place_of(seen: Sighting, top: TopCard) -> bool:
    """Whether it lies squarely where the top card was. A six and a seven then look alike."""
    return seen.sure and top.measured and top.seen is None and top.could_be(seen)


def _on_top(seen: Sighting, outline: Outline, top: TopCard, state: State) -> bool:
    """Whether it hides the top card, or has an index where only a card on top could have one."""
    located = top.measured and (top.seen is not None or top.alike)
    if located and any(top.outline.holds(at, -0.05) for at, _ in seen.corners):
        return not top.unchanged
    under = top.lies_under(outline)
    if under is None:
        return top.covered
    # Under a hand, the top card may have been shoved, and so only seem to be covered.
    return under and (located or top.covered or state not in _HAND_WITHOUT_CARD)
