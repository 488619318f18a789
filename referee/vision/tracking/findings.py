"""What a look has found: a new card, one that cannot be read, the same top card, or no pile."""

from referee.vision.recognition.sightings import Outline, Sighting
from referee.vision.tracking import limits, patches
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.hands import HandWatch
from referee.vision.tracking.masks import both, some
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.new_cards import NewCards
from referee.vision.tracking.penalty import PenaltyWatch
from referee.vision.tracking.pile import Face, LandedCard, TopCard
from referee.vision.tracking.states import NO_PILE, Observation, State
from referee.vision.tracking.unread import UnreadCards

Observed = tuple[Observation, LandedCard | None]  # CARD and UNREADABLE come with their card


class Findings:
    """Turns a look's sightings into an observation.

    `looks` is always the number of looks since the picture last moved.
    """

    def __init__(
        self,
        account: Account,
        detector: CardDetector,
        hands: HandWatch,
        penalty: PenaltyWatch,
        new_cards: NewCards,
        unread: UnreadCards,
    ) -> None:
        self._account, self._detector, self._hands = account, detector, hands
        self._penalty, self._new_cards, self._unread = penalty, new_cards, unread

    def of_look(
        self, frame: SmallFrame, seen: list[Sighting], looks: int, *, still: bool
    ) -> Observed | None:
        top, new_cards, unread = self._account.last_top, self._new_cards, self._unread
        unread.worth_a_look = False
        if top:
            top.follow(frame, self._top_among(frame, seen, top))
        if card := new_cards.landed(frame, seen, self._hands.clear_us):
            return Observation.CARD, self._checked(frame, card)
        if top and top.seen and self._has_found_its_name(top, top.seen):
            return Observation.CARD, LandedCard(frame.us, top.outline, top.seen, sure=True)
        card = new_cards.waiting[0].card if new_cards.waiting else self._unreadable_card(frame)
        held = self._account.top is not None and self._account.top.touched
        if card is None:
            if not still or held:
                return None
            unread.not_in_view()
            return self.without_new_card(frame, looks)
        known = unread.follow(frame, card)
        if card.seen and self._account.top and self._account.pile.is_stranger(card.seen):
            self._hands.note_stranger()
        if held or (not card.seen and self._awaits_a_hand(frame)):
            return None
        if still and frame.us - known.since_us >= limits.UNREAD_US:
            new_cards.stop_waiting()
            return Observation.UNREADABLE, known
        unread.worth_a_look = True
        return None

    def without_new_card(self, frame: SmallFrame, looks: int) -> Observed | None:
        """What a still picture shows, when no new card has been found in it."""
        top, movement = self._account.last_top, self._hands.movement
        if self._account.state in NO_PILE and top and top.seen and top.alike:
            return Observation.SAME, None
        if self._account.state in NO_PILE or top is None or not (top.seen or top.alike):
            return (Observation.EMPTY, None) if self.is_bare(frame, looks) else None
        # A card may be under a hand on the pile, or under the hand that was seen to bring it.
        if top.now.obscured > limits.WHOLE_HAND and not top.unchanged:
            return None
        other_face, stray = self._has_another_face(top), self._hands.left_paper(frame, top)
        paying = top.unchanged and self._penalty.due_under_the_pile(frame)
        came = other_face or (movement.thrown_us is not None and not paying)
        waits = frame.us - self._hands.moved_us < limits.HELD_US
        if waits and (top.touched or (came and self._hands.near_the_pile(frame))):
            return None
        plain = top.seen and (top.unchanged or top.in_the_clear or not top.covered)
        explained = self._penalty_may_explain(frame)
        if (not plain or (stray and not explained)) and looks < limits.RETRIES:
            return None
        changed = self._hands.brought_a_card(top) and not top.read_again
        if (stray or changed or self._hands.threw_onto(top)) and not explained:
            return Observation.ALIKE, None
        if (other_face or (top.named and not top.confirmed)) and movement.disturbed:
            return Observation.ALIKE, None
        return Observation.SAME, None

    def is_bare(self, frame: SmallFrame, looks: int) -> bool:
        """Whether a still picture shows neither a pile nor a hand."""
        top, last_top, rests = self._account.top, self._account.last_top, self._account.rests
        found_nothing = looks > 0 and not self._detector.sightings and self._unread.latest is None
        if top:
            top.look_in(frame)
            taken = self._account.state is State.TAKEN  # a poor outline may hold only table
            gone = (found_nothing and not top.alike) or (
                (taken or not top.alike) and rests.is_as_bare(frame, top.outline)
            )
            if not (
                top.now.cardless or (gone and rests.may_be_bare(frame, top.outline, top.paper))
            ):
                return False
        elif looks < limits.RETRIES and not (found_nothing and last_top):
            return False
        if frame.us - self._hands.moved_us > limits.EMPTY_US:
            return True
        bare = rests.shows_bare(frame, last_top.outline) if last_top else None
        pinned_us = self._hands.movement.pinned_us
        if bare and top and pinned_us and self._hands.moved_us - pinned_us < limits.TURN_US:
            return rests.is_as_bare(frame, top.outline)  # a hand may have the table's colour
        return not rests.arm_in(frame) if bare is None else bare

    def _has_another_face(self, top: TopCard) -> bool:
        """Whether what lies in the top card's place is too unlike it."""
        if top.in_the_clear or (top.read_again and top.face.obscured > limits.FINGERS):
            return False
        well_known = top.measured and top.remembered_plainly
        return not top.alike or (well_known and top.lies_under(top.outline) is True)

    def _top_among(self, frame: SmallFrame, seen: list[Sighting], top: TopCard) -> Sighting | None:
        """The sighting that is the top card, if there is one."""
        state, movement, card = self._account.state, self._hands.movement, top.card
        if card is None:
            return None
        thrown = state in (State.ARRIVING, State.PINNED) and movement.disturbed
        if top.named and top.lacks_suit and thrown and not self._penalty.owed(frame.us):
            faces = (Face(frame, one.outline) for one in seen if one.outline)
            if all(face.symmetry > limits.CLEAR_FACE for face in faces):
                return None  # the card that was thrown may be any other of its rank
        for one in seen:
            if one.chance_of(card) > limits.POSSIBLE:
                # With two decks, a card can be thrown on its twin.
                twin = state is State.ARRIVING and top.named and one.outline and top.measured
                if (card.suit and one.card.suit and not twin) or top.could_be(one):
                    return one
        if state in NO_PILE:
            return None
        # If nothing can have come, a suit that now reads otherwise was misread.
        too_soon = frame.us - top.us < limits.TURN_US
        untouched = movement.thrown_us is None and movement.swept_us is None
        top.look_in(frame)
        misread = (one for one in seen if one.rank is card.rank and top.shares_a_corner(one))
        return next((one for one in misread if too_soon or (untouched and top.identical)), None)

    def _has_found_its_name(self, top: TopCard, seen: Sighting) -> bool:
        """Whether an unsure top card is now read for sure, and not as a card that is under it."""
        if top.named or not seen.sure or self._account.state is State.TAKEN:
            return False
        old = seen.card != top.card and top.whole and self._account.pile.holds(seen)
        return top.alike and not old

    def _awaits_a_hand(self, frame: SmallFrame) -> bool:
        """Whether a hand may be hiding the indices of a card, and there is time for it to lift."""
        patient = frame.us - self._hands.clear_us < limits.HELD_US
        return bool(self._account.top and patient and self._hands.near_the_pile(frame))

    def _checked(self, frame: SmallFrame, card: LandedCard) -> LandedCard:
        """The card that has landed, with no more certainty than the way that it came allows."""
        card = self._unread.settle(frame, card)
        top, seen = self._account.top, card.seen
        if top is None or top.card is None or seen is None:
            return card
        movement, same_rank = self._hands.movement, seen.rank is top.card.rank
        left_it = top.face.obscured > limits.FINGERTIP and self._hands.only_left
        read_otherwise = not same_rank and top.shares_a_corner(seen) and top.same_beside_hands
        misread = left_it and (top.read_again or read_otherwise)
        still_on_top = top.read_again or (same_rank and top.alike and not top.covered)
        tucked = self._penalty.due_under_the_pile(frame) and still_on_top
        none_came = movement.thrown_us is None and movement.pinned_us is None
        may_be_the_top = same_rank and (top.lacks_suit or seen.card == top.card)
        read_twice = may_be_the_top and (none_came or self._penalty_may_explain(frame))
        return card._replace(sure=card.sure and not (misread or tucked or read_twice))

    def _penalty_may_explain(self, frame: SmallFrame) -> bool:
        return self._hands.movement.paid or self._penalty.owed(frame.us)

    def _unreadable_card(self, frame: SmallFrame) -> LandedCard | None:
        """A card that lies in plain view, is not the top card, and is not read as a new one."""
        top, state = self._account.last_top, self._account.state
        if top is None or state is State.TAKEN:
            return None
        if state in NO_PILE:
            outline = self._unread_lead(frame, top)
            if outline is None or top.seen or not Face(frame, outline, top.paper).face_up:
                return None
            return LandedCard(frame.us, outline, None, sure=False)
        if top.unchanged or top.now.obscured > limits.FINGERS or top.now.cardless:
            return None
        place = frame.mask(top.outline)
        if some(both(frame.moving, place)) or not some(
            self._account.rests.unfamiliar(frame, place)
        ):
            return None  # it is still sliding, or it is the pattern of the bare table
        if not self._lies_under_another(frame, top):
            return None
        same_rank = top.seen if top.seen and top.whole and top.seen.card != top.card else None
        guess = self._new_cards.undecided_whole(frame) or same_rank
        return LandedCard(frame.us, (guess and guess.outline) or top.outline, guess, sure=False)

    def _unread_lead(self, frame: SmallFrame, last_top: TopCard) -> Outline | None:
        """Where a card lies alone on the table. On a pale one, only its print shows."""
        rests, like = self._account.rests, last_top.outline
        if not rests.table_is_pale(last_top.paper):
            return patches.lone_card(frame.paper(last_top.paper), frame.cell, like)
        if some(frame.moving) or rests.arm_in(frame):
            return None
        return patches.lone_print(rests.unfamiliar(frame, frame.printed), frame.cell, like)

    def _lies_under_another(self, frame: SmallFrame, top: TopCard) -> bool:
        """Whether the change in the top card's looks is too much for a shove or a hand."""
        movement = self._hands.movement
        if self._hands.brought_a_card(top) and not (
            top.read_again or self._penalty.due_under_the_pile(frame)
        ):
            return top.measured or movement.thrown_us is not None
        if top.in_the_clear:
            return False
        if top.whole and top.remembered_plainly and top.erased > limits.CROSSED:
            return True  # a card lies across it, between its corners
        if movement.thrown_us is not None:  # one court card on another erases little ink
            return top.covered or not (top.alike or top.whole)
        # A hand may have moved the top card, or it is not known just where that lay.
        located = top.measured and (movement.pinned_us is None or movement.glimpsed)
        gone = top.seen is None and not top.alike  # as under a court, which erases little ink
        on_top = top.whole and (top.alike or not movement.glimpsed)
        return located and (gone or top.covered) and not on_top
