"""Turns each frame into observations. The networks run only when motion is not enough."""

from collections import deque
from collections.abc import Iterator

import cv2

from referee.vision.recognition.model import Model
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Sighting
from referee.vision.tracking import limits, patches
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.hands import HandWatch
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.new_cards import NewCards
from referee.vision.tracking.penalty import PenaltyWatch
from referee.vision.tracking.pile import Face, LandedCard, TopCard
from referee.vision.tracking.states import NO_PILE, Observation, State

Observed = tuple[Observation, LandedCard | None]  # CARD and UNREADABLE come with their card


class Observer:
    """Says what each frame shows, and decides when the networks should look at one.

    A *look* is one run of the networks. It costs as much as some twenty frames of following motion.
    """

    def __init__(self, model: Model, account: Account) -> None:
        self._account = account
        self._detector = CardDetector(model)
        self.hands = HandWatch(account)
        self.penalty = PenaltyWatch(account, self._detector)
        self._new_cards = NewCards(account, self._detector, self.penalty)
        self._pictures: deque[Image] = deque(maxlen=2)
        self._observed_us = 0
        self._print_since_us: int | None = None  # since when there has been print to read
        self._looks = 0  # since the picture last moved
        self._late = False  # whether LATE has been observed since the last rest
        self.unread: LandedCard | None = None  # it has lain on the pile, and is not read for sure
        self._unread_in: SmallFrame | None = None  # the frame that last showed that card
        self.lost_a_card = False  # another such card lay there before it

    @property
    def picture(self) -> Image:
        """The latest picture, at full size."""
        return self._pictures[-1]

    def observe(self, picture: Image, frame: SmallFrame) -> Iterator[Observed]:
        """The tracker must act on each observation before it asks for the next."""
        account, hands = self._account, self.hands
        hands.note(frame)
        self._pictures.append(picture)
        if frame.moves:
            self._looks = 0
        at_rest = account.state in (State.BARE, State.SHOWING) and account.rests.last is not None
        if at_rest and not (frame.changed or self._new_cards.waiting):
            return
        if not frame.changed and frame.us - self._observed_us < limits.SECOND_LOOK_US:
            return
        self._observed_us = frame.us
        if frame.began_changing:  # however slightly: a card may lie squarely on one like it
            yield Observation.MOTION, None
        still = hands.pile_is_still(frame)
        for observation in hands.observe(frame, still=still):
            yield observation, None
        if observed := self._from_model(frame, still=still):
            yield observed
        if not self._late and frame.us - hands.clear_us >= limits.HELD_US:
            self._late = True
            yield Observation.LATE, None

    def buried_stranger(self) -> Sighting | None:
        """A card under the top one that the latest look found, and that the account lacks."""
        return self._new_cards.buried_stranger(self._pictures[0])

    def covered_a_stranger(self, card: LandedCard) -> bool:
        """Whether this card lies on another that was glimpsed, and never reported."""
        return self._new_cards.glimpsed_under(card)

    def rest(self, us: int) -> None:
        """Start afresh, because the table is understood as it lies in the latest picture."""
        self._new_cards.rest(self.picture)
        self.hands.rest(us)
        self._late = self.lost_a_card = False
        self._print_since_us, self._looks, self.unread = None, 0, None

    def forget_throw(self) -> None:
        """Start afresh, because the card under the hand has been reported unread."""
        self.hands.forget_throw()
        self._print_since_us, self._looks, self.unread = None, 0, None

    # When the networks look

    def _from_model(self, frame: SmallFrame, *, still: bool) -> Observed | None:
        """What the networks add, if this frame is worth their cost."""
        detector, waiting = self._detector, self._new_cards.waiting
        state, top = self._account.state, self._account.top
        may_look = frame.us - (detector.looked_us or 0) >= limits.SECOND_LOOK_US
        lone = waiting[0] if len(waiting) == 1 and not waiting[0].seen.outline else None
        if lone and lone.seen.sure and frame.us - lone.since_us < limits.LONE_CORNER_US:
            if not may_look:
                return None
            seen = detector.probe(self.picture, frame, lone.seen.corners[0])
            return self._judge(frame, seen, still=False)
        new_print = self._new_print(frame)
        since_us = self._print_since_us or frame.before_us
        self._print_since_us = since_us if some(new_print) else None
        due = self._reading_is_due(frame, new_print, still=still)
        rest = self._account.rests.last
        if rest and may_look and not (due or still) and self._just_swept(frame):
            return self._look(frame, frame.differs(rest), still=False)
        just_calmed = still and state is State.STIRRED and not self._looks
        if top and (due or just_calmed) and self._only_uncovered(frame, top, new_print):
            self._print_since_us = None
            detector.skip(frame)
            return (Observation.SAME, None) if still else None
        if due:
            return self._look(frame, new_print, still=still)
        unexplained = still and state is not State.SHOWING
        if unexplained and not waiting and self._is_bare(frame):
            return Observation.EMPTY, None
        if (unexplained or waiting) and self._looks < self._most_looks(frame):
            return self._look(frame, None, still=still) if may_look else None
        if unexplained:
            return self._without_new_card(frame)
        if not still and self.penalty.due_under_the_pile(frame):
            self.penalty.look(self.picture, frame)
        return None

    def _new_print(self, frame: SmallFrame) -> Image:
        """The cells with print that lies still, is on paper, and has not been read."""
        cells = self._detector.unread_print(frame)
        if (top := self._account.top) and some(cells):
            cells = both(cells, patches.beside(frame.paper(top.paper)))
        return self._account.rests.unfamiliar(frame, cells)

    def _reading_is_due(self, frame: SmallFrame, new_print: Image, *, still: bool) -> bool:
        """Reading is delayed until the hands leave, for at most `READ_DELAY_US`."""
        if self._print_since_us is None:
            return False
        top, moving = self._account.top, frame.moving
        if top:
            moving = both(moving, frame.mask(top.outline, limits.OFF_THE_PILE))
        if still or not some(moving):
            return True
        nearby = both(moving, patches.widened(new_print))
        settled = cv2.countNonZero(new_print) > limits.SETTLED * cv2.countNonZero(nearby)
        return settled and frame.us - self._print_since_us >= limits.READ_DELAY_US

    def _just_swept(self, frame: SmallFrame) -> bool:
        """Whether something crossed the top card, and left its place in view and unread.

        A card that is laid squarely on one like it brings too little new print to call for a look,
        and in brisk play the pile may not lie still before the next.
        """
        top, swept_us = self._account.top, self._swept_us
        if top is None or swept_us is None or frame.us - swept_us < limits.SECOND_LOOK_US:
            return False
        top.look_in(frame)
        if self._account.state is State.TAKEN:
            return top.alike
        return top.now.obscured < limits.WHOLE_HAND

    @property
    def _swept_us(self) -> int | None:
        """When something last crossed the top card, if the networks have not looked since.

        A look that found nothing may have come while the card was settling, so it gets a second.
        """
        us, looked_us = self.hands.movement.swept_us, self._detector.looked_us or 0
        if us is None:
            return None
        too_soon = not self._detector.sightings and looked_us - us < limits.READ_DELAY_US
        return us if us >= looked_us or too_soon else None

    def _most_looks(self, frame: SmallFrame) -> int:
        """How many looks a still picture is worth: few under a hand, or at a pile that is won."""
        top = self._account.top
        if top is None or self._new_cards.waiting:
            return limits.RETRIES
        top.look_in(frame)
        if self._account.state is State.TAKEN:
            return 0 if top.alike and self._swept_us is None else 1
        return 1 if top.now.obscured > limits.WHOLE_HAND else limits.RETRIES

    def _only_uncovered(self, frame: SmallFrame, top: TopCard, new_print: Image) -> bool:
        """Whether the top card is plainly on top, so that the finder need not be run."""
        if self._account.state not in (State.SHOWING, State.STIRRED, State.TAKEN):
            return False
        if not top.named or self._new_cards.waiting or self.unread:
            return False
        if self.penalty.due_under_the_pile(frame):
            return False
        if some(without(new_print, frame.mask(top.outline, limits.OFF_THE_PILE))):
            return False
        top.follow(frame, None)
        if (
            top.covered
            or top.touched
            or not (top.unchanged or top.lies_under(top.outline) is False)
        ):
            return False
        read = (self._detector.confirms(self.picture, at, top.card) for at in top.corners[:2])
        if self.hands.movement.disturbed:  # one corner may show from under a card much like it
            return len(top.corners) > 1 and all(read)
        return any(read)

    def _look(self, frame: SmallFrame, cells: Image | None, *, still: bool) -> Observed | None:
        """Run the networks around those cells. With none, look where the picture has changed."""
        top, rest, new_cards = self._account.top, self._account.rests.last, self._new_cards
        if cells is None and not self._looks and rest:
            cells = both(frame.differs(rest), frame.printed)
        self._print_since_us = None
        self._looks += still
        outlines = [one.outline for one in (*new_cards.waiting, top) if one]
        seen = self._detector.look(
            self.picture, frame, cells, outlines, enough=new_cards.is_plainly_new
        )
        if lone := new_cards.lone_new_corner(seen):
            seen = self._detector.complete(self.picture, lone.corners[0])
        return self._judge(frame, seen, still=still)

    # What their sightings mean

    def _judge(self, frame: SmallFrame, seen: list[Sighting], *, still: bool) -> Observed | None:
        top, new_cards = self._account.last_top, self._new_cards
        if top:
            top.follow(frame, new_cards.top_among(seen, top))
        if card := new_cards.landed(frame, seen, self._pictures[0]):
            return Observation.CARD, card
        if top and top.seen and top.seen.sure and not top.named and top.alike:
            return Observation.CARD, LandedCard(frame.us, top.outline, top.seen, sure=True)
        unread = new_cards.waiting[0].card if new_cards.waiting else self._unreadable_card(frame)
        held = self._account.top is not None and self._account.top.touched
        if unread is None:
            if not still or held:
                return None
            self.unread = None
            return self._without_new_card(frame)
        if self._covers_the_unread(frame, unread):
            self.lost_a_card, self.unread = True, None
        before, self._unread_in = self.unread or unread, frame
        self.unread = unread._replace(since_us=before.since_us, seen=unread.seen or before.seen)
        if held:
            return None
        if still and frame.us - before.since_us >= limits.UNREAD_US:
            new_cards.stop_waiting()
            return Observation.UNREADABLE, self.unread
        self._looks = min(self._looks, limits.RETRIES - 1)
        return None

    def _covers_the_unread(self, frame: SmallFrame, card: LandedCard) -> bool:
        """Whether this card, which is not yet read either, is another than the one before."""
        if (
            not (self.unread and self._unread_in)
            or frame.us - self.unread.since_us < limits.TURN_US
        ):
            return False
        paper = top.paper if (top := self._account.last_top) else None
        then, now = (Face(one, card.outline, paper) for one in (self._unread_in, frame))
        likeness = then.likeness_beside_hands(now)
        return likeness is not None and likeness < limits.OTHER_FACE

    def _unreadable_card(self, frame: SmallFrame) -> LandedCard | None:
        """A card that lies in plain view with no index found, and is not the top card."""
        top, state, movement = self._account.last_top, self._account.state, self.hands.movement
        if top is None or state is State.TAKEN:
            return None
        if state in NO_PILE:
            outline = patches.lone_card(frame.paper(top.paper), frame.cell, top.outline)
            if outline is None or top.seen or not Face(frame, outline, top.paper).face_up:
                return None
            return LandedCard(frame.us, outline, None, sure=False)
        if top.unchanged or top.now.obscured > limits.FINGERS or top.now.cardless:
            return None
        if top.in_the_clear:
            return None
        place = frame.mask(top.outline)
        if some(both(frame.moving, place)) or not some(
            self._account.rests.unfamiliar(frame, place)
        ):
            return None  # it is still sliding, or it is the pattern of the bare table
        if movement.thrown_us is not None:  # one court card on another erases little ink
            covered = top.covered or not (top.alike or top.whole)
        else:  # a hand may have moved the top card, or it is not known just where that lay
            located = top.measured and movement.pinned_us is None
            gone = top.seen is None and not top.alike  # as under a court, which erases little ink
            on_top = top.whole and (top.alike or not movement.glimpsed)
            covered = located and (gone or top.covered) and not on_top
        return LandedCard(frame.us, top.outline, None, sure=False) if covered else None

    def _without_new_card(self, frame: SmallFrame) -> Observed | None:
        """What a still picture shows, when no new card has been found in it."""
        top = self._account.last_top
        if self._account.state in NO_PILE and top and top.seen and top.alike:
            return Observation.SAME, None
        if self._account.state in NO_PILE or top is None or not (top.seen or top.alike):
            return (Observation.EMPTY, None) if self._is_bare(frame) else None
        # A card may be under a hand on the pile, or under the hand that was seen to bring it.
        if top.now.obscured > limits.WHOLE_HAND and not top.unchanged:
            return None
        other_face = not (top.alike or top.in_the_clear)
        paying = top.unchanged and self.penalty.due_under_the_pile(frame)
        came = other_face or (self.hands.movement.thrown_us is not None and not paying)
        waits = frame.us - self.hands.moved_us < limits.HELD_US
        if waits and (top.touched or (came and self._account.rests.arm_in(frame))):
            return None
        plain = top.seen and (top.unchanged or top.in_the_clear or not top.covered)
        if not plain and self._looks < limits.RETRIES:
            return None
        if top.named and (other_face or not top.confirmed) and self.hands.movement.disturbed:
            return Observation.ALIKE, None
        return Observation.SAME, None

    def _is_bare(self, frame: SmallFrame) -> bool:
        """Whether a still picture shows neither a pile nor a hand."""
        top, last_top, rests = self._account.top, self._account.last_top, self._account.rests
        found_nothing = self._looks > 0 and not self._detector.sightings and self.unread is None
        if top:
            top.look_in(frame)
            gone = found_nothing and not top.alike
            if not (
                top.now.cardless or (gone and rests.may_be_bare(frame, top.outline, top.paper))
            ):
                return False
        elif self._looks < limits.RETRIES and not (found_nothing and last_top):
            return False
        if frame.us - self.hands.moved_us > limits.EMPTY_US:
            return True
        bare = rests.shows_bare(frame, last_top.outline) if last_top else None
        return not rests.arm_in(frame) if bare is None else bare
