"""Turns each frame into observations. The networks run only when motion is not enough."""

from collections.abc import Iterator

import cv2

from referee.vision.recognition.model import Model
from referee.vision.recognition.pixels import Image
from referee.vision.tracking import limits, patches
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.findings import Findings, Observed
from referee.vision.tracking.hands import HandWatch
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.new_cards import NewCards
from referee.vision.tracking.penalty import PenaltyWatch
from referee.vision.tracking.pile import TopCard
from referee.vision.tracking.states import Observation, State
from referee.vision.tracking.unread import UnreadCards


class Observer:
    """Says what each frame shows, and decides when the networks should look at one.

    A *look* is one run of the networks. It costs as much as some twenty frames of following motion.
    """

    def __init__(self, model: Model, account: Account) -> None:
        self._account = account
        self._detector = CardDetector(model)
        self.hands = HandWatch(account)
        self.penalty = PenaltyWatch(account, self._detector)
        self.new_cards = NewCards(account, self._detector, self.penalty)
        self.unread = UnreadCards(account, self._detector, self.hands)
        self.findings = Findings(
            account, self._detector, self.hands, self.penalty, self.new_cards, self.unread
        )
        self._observed_us = 0
        self._print_since_us: int | None = None  # since when there has been print to read
        self._looks = 0  # since the picture last moved
        self._late = False  # whether LATE has been observed since the last rest

    @property
    def picture(self) -> Image:
        """The latest picture, at full size."""
        return self._detector.picture

    def observe(self, picture: Image, frame: SmallFrame) -> Iterator[Observed]:
        """The tracker must act on each observation before it asks for the next."""
        account, hands = self._account, self.hands
        hands.note(frame)
        self._detector.note(picture)
        if frame.moves:
            self._looks = 0
        at_rest = account.state in (State.BARE, State.SHOWING) and account.rests.last is not None
        if at_rest and not (frame.changed or self.new_cards.waiting):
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

    def rest(self, us: int) -> None:
        """Start afresh, because the table is understood as it lies in the latest picture."""
        self.new_cards.rest()
        self.unread.forget()
        self.hands.rest(us)
        self._print_since_us, self._looks, self._late = None, 0, False

    def forget_throw(self) -> None:
        """Start afresh, because the card under the hand has been reported unread."""
        self.hands.forget_throw()
        self.unread.forget()
        self._print_since_us, self._looks = None, 0

    def _from_model(self, frame: SmallFrame, *, still: bool) -> Observed | None:
        """What the networks add, if this frame is worth their cost."""
        detector, waiting = self._detector, self.new_cards.waiting
        state, top = self._account.state, self._account.top
        may_look = frame.us - (detector.looked_us or 0) >= limits.SECOND_LOOK_US
        lone = waiting[0] if len(waiting) == 1 and not waiting[0].seen.outline else None
        if lone and lone.seen.sure and frame.us - lone.since_us < limits.LONE_CORNER_US:
            if not may_look:
                return None
            seen = detector.probe(self.picture, frame, lone.seen.corners[0])
            return self.findings.of_look(frame, seen, self._looks, still=False)
        new_print = self._new_print(frame)
        since_us = self._print_since_us or frame.before_us
        self._print_since_us = since_us if some(new_print) else None
        due = self._reading_is_due(frame, new_print, still=still)
        rest = self._account.rests.last
        in_doubt = not (due or still) and (self._just_swept(frame) or self._just_calmed(frame))
        if rest and may_look and in_doubt:
            return self._look(frame, frame.differs(rest), still=False)
        just_stilled = still and state is State.STIRRED and not self._looks
        if top and (due or just_stilled) and self._only_uncovered(frame, top, new_print):
            self._print_since_us = None
            detector.skip(frame)
            return (Observation.SAME, None) if still else None
        if due:
            return self._look(frame, new_print, still=still)
        unexplained = still and state is not State.SHOWING
        if unexplained and not waiting and self.findings.is_bare(frame, self._looks):
            return Observation.EMPTY, None
        if (unexplained or waiting) and self._worth_another_look(frame):
            return self._look(frame, None, still=still) if may_look else None
        if unexplained:
            return self.findings.without_new_card(frame, self._looks)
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

    def _just_calmed(self, frame: SmallFrame) -> bool:
        """Whether a card may have come to rest, unread, while hands still move beside the pile.

        An ace on a tidy pile brings hardly any print, and hardly moves any.
        """
        top, movement = self._account.top, self.hands.movement
        if top is None or self._account.state is State.TAKEN:
            return False
        if not self._touched_since_look or movement.touched_us == frame.us:
            return False
        top.look_in(frame)
        came = movement.thrown_us is not None or not top.same_beside_hands
        return came and top.now.obscured < limits.WHOLE_HAND

    @property
    def _touched_since_look(self) -> bool:
        us = self.hands.movement.touched_us
        return us is not None and us >= (self._detector.looked_us or 0)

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

    def _worth_another_look(self, frame: SmallFrame) -> bool:
        """A still picture is worth a few looks, and fewer under a hand or at a pile that is won."""
        top, most = self._account.top, limits.RETRIES
        if top and not self.new_cards.waiting:
            top.look_in(frame)
            untaken = top.now.obscured < limits.FINGERTIP and top.alike
            if self._account.state is State.TAKEN and not (untaken and not top.unchanged):
                most = 0 if top.alike and not (self._swept_us or self._touched_since_look) else 1
            elif top.now.obscured > limits.WHOLE_HAND:
                most = 1
        return self._looks < most or (most == limits.RETRIES and self.unread.worth_a_look)

    def _only_uncovered(self, frame: SmallFrame, top: TopCard, new_print: Image) -> bool:
        """Whether the top card is plainly on top, so that the finder need not be run."""
        if self._account.state not in (State.SHOWING, State.STIRRED, State.TAKEN):
            return False
        if not top.named or self.new_cards.waiting or self.unread.latest:
            return False
        if self.penalty.due_under_the_pile(frame):
            return False
        if some(without(new_print, frame.mask(top.outline, limits.OFF_THE_PILE))):
            return False
        top.follow(frame, None)
        under_fingers = not self.hands.movement.swept_us and top.lies_under(top.outline) is False
        if top.covered or top.touched or not (top.unchanged or under_fingers):
            return False
        read = (self._detector.confirms(self.picture, at, top.card) for at in top.corners[:2])
        if self.hands.movement.disturbed:  # one corner may show from under a card much like it
            return len(top.corners) > 1 and all(read)
        return any(read)

    def _look(self, frame: SmallFrame, cells: Image | None, *, still: bool) -> Observed | None:
        """Run the networks around those cells. With none, look where the picture has changed."""
        top, rest, new_cards = self._account.top, self._account.rests.last, self.new_cards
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
        return self.findings.of_look(frame, seen, self._looks, still=still)
