"""Follows hands and thrown cards by their motion alone, which costs little in each frame."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2

from referee.vision.recognition.pixels import Image
from referee.vision.tracking import limits, patches
from referee.vision.tracking.account import Account
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import TopCard
from referee.vision.tracking.states import TRANSITIONS, Observation, State


@dataclass
class Movement:
    """What has moved since the table last lay at rest."""

    thrown_us: int | None = None  # when a card was first seen on its way
    glimpsed: bool = False  # a little new paper was seen, as round a hand that holds a card
    paid: bool = False  # a penalty card has come to the mat, and may be what was thrown
    slow: bool = False  # a hand came more slowly than a slap does
    disturbed: bool = False  # something has been over the top card, or may be on its way there
    touched_us: int | None = None  # when something last moved over it, once it was disturbed
    swept_us: int | None = None  # when much of the top card's place last changed at once
    crossed_us: int | None = None  # when it first did, since the top card last showed plainly
    hidden_us: int | None = None  # since when the top card has been hidden
    last_hidden_us: int | None = None  # when it last was
    pinned_us: int | None = None  # when a hand first stayed on the top card

    @property
    def saw_paper(self) -> bool:
        """Whether anything like a card has been seen on its way."""
        return self.glimpsed or self.thrown_us is not None


class HandWatch:
    """Says when a card is thrown and when a hand covers the pile. It owns the `Movement`."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self.movement = Movement()
        self.moved_us = 0  # when a frame last showed movement
        self._still_us = 0  # when a frame last showed none
        self.clear_us = 0  # up to this time, motion alone shows that no card has landed
        self.slap_expected_us: int | None = None  # the top card of this time calls for hands

    def note(self, frame: SmallFrame) -> None:
        """Call this with every frame."""
        if frame.moves:
            self.moved_us = frame.us
        else:
            self._still_us = frame.us
        top, movement = self._account.top, self.movement
        if top and frame.moves:
            place = frame.mask(top.outline)
            moving = both(frame.moving, place)
            if some(moving):
                movement.disturbed = movement.disturbed or not top.shows_near(frame)
                movement.touched_us = frame.us if movement.disturbed else None
            if movement.disturbed and patches.share(moving) > limits.SWEPT * patches.share(place):
                movement.swept_us = frame.us
                movement.crossed_us = movement.crossed_us or frame.us
        if movement.saw_paper:
            return
        if not movement.disturbed:
            self.clear_us = frame.before_us
        elif self._account.state is State.HIDDEN and movement.pinned_us is not None:
            # The hand's own slap is let through. Later ones wait for it to lift, in case it hides
            # a card, unless no card is due.
            until_us = frame.us if self._slap_expected else movement.pinned_us + limits.SLAP_US
            self.clear_us = max(self.clear_us, min(frame.before_us, until_us))

    @property
    def _slap_expected(self) -> bool:
        top = self._account.top
        return top is not None and top.us == self.slap_expected_us

    def rest(self, us: int) -> None:
        self.movement, self.clear_us = Movement(), us

    def forget_throw(self) -> None:
        """The thrown card has been reported, though the hand is still on it."""
        self.movement = Movement(disturbed=True, pinned_us=self.movement.pinned_us)

    @property
    def only_left(self) -> bool:
        """Whether all that has moved may be the hand that laid the top card, as it left."""
        return not self.movement.saw_paper and self.movement.pinned_us is None

    def note_stranger(self) -> None:
        """A new card has been read on the pile, so rulings must wait, whatever motion showed."""
        self.movement.glimpsed = True

    def note_penalty(self) -> None:
        self.movement.paid = True

    def threw_onto(self, top: TopCard) -> bool:
        """Whether a card was thrown across the top one, which lay in plain view."""
        crossed = self.movement.thrown_us is not None and self.movement.disturbed
        return crossed and top.remembered_plainly

    def left_paper(self, frame: SmallFrame, top: TopCard) -> bool:
        """Whether a card was thrown, and there is still more paper in view than there was."""
        thrown = self.movement.thrown_us is not None
        return thrown and self._gained(frame, top) > limits.THROWN

    def had_time_for_two(self, us: int) -> bool:
        """Whether the pile has been in doubt for two turns, with no hand to keep cards off it."""
        return self.movement.pinned_us is None and us - self.clear_us > 2 * limits.UNSEEN_US

    def brought_a_card(self, top: TopCard) -> bool:
        """Whether the top card looks otherwise, after something came that was no slap."""
        movement = self.movement
        plain = top.remembered_plainly and top.now.obscured < limits.FINGERTIP
        crossed = plain and movement.swept_us is not None and movement.pinned_us is None
        return (crossed or movement.thrown_us is not None) and not top.same_beside_hands

    def thrown_long_before(self, us: int) -> bool:
        """Whether a card was thrown too soon to be one that landed then, or was pinned sooner."""
        thrown_us, pinned_us = self.movement.thrown_us, self.movement.pinned_us
        return thrown_us is not None and min(us, pinned_us or us) - thrown_us > limits.UNSEEN_US

    def pile_is_still(self, frame: SmallFrame) -> bool:
        """Whether nothing moves over the top card, and no paper moves that could reach it."""
        top = self._account.top
        if top is None or not some(frame.moving):
            return not some(frame.moving)
        paper = frame.paper(top.paper)
        if self.movement.thrown_us is None and not self._card_in_flight(frame, top):
            # The far side of a pale table is not the pile.
            paper = both(paper, frame.mask(top.outline, limits.OFF_THE_PILE))
        return not some(both(frame.moving, cv2.max(paper, frame.mask(top.outline))))

    def near_the_pile(self, frame: SmallFrame) -> bool:
        """Whether a hand is in view. At the picture's edge, a patterned table can hide an arm."""
        top, rests = self._account.top, self._account.rests
        if (arm := rests.arm_in(frame)) or top is None:
            return arm
        cards = patches.with_pips(frame.paper(top.paper))
        around = without(frame.mask(top.outline, 2 * limits.OFF_THE_PILE), cards)
        hand = patches.share(rests.covered(frame, around))
        return hand > limits.WHOLE_HAND * patches.share(frame.mask(top.outline))

    def _card_in_flight(self, frame: SmallFrame, top: TopCard) -> bool:
        """Whether new paper is moving. If this frame were taken as a rest, it would seem old."""
        flying = both(frame.moving, self._account.rests.new_paper(frame, top.paper))
        return bool(cv2.countNonZero(flying) > limits.THROWN * top.outline.area / frame.cell**2)

    def observe(self, frame: SmallFrame, *, still: bool) -> Iterator[Observation]:
        top, movement, state = self._account.top, self.movement, self._account.state
        just_hidden = movement.hidden_us is not None and movement.pinned_us is None
        if still and not just_hidden:
            return
        if top is None or state is State.TAKEN:
            yield Observation.MOTION
            return
        touched = movement.hidden_us is not None or some(
            both(frame.moving, frame.mask(top.outline))
        )
        if touched:
            top.look_in(frame)
        if Observation.THROW in TRANSITIONS[state] and self._thrown(frame, top, touched=touched):
            movement.thrown_us = frame.us
            yield Observation.THROW
        hidden = touched and top.now.obscured > limits.WHOLE_HAND
        movement.last_hidden_us = frame.us if hidden else movement.last_hidden_us
        if not hidden:
            movement.hidden_us = None
            if movement.crossed_us and (not touched or top.same_beside_hands):
                movement.crossed_us = None
            yield Observation.MOTION
        elif movement.hidden_us is None:
            movement.hidden_us = frame.us
            slow = frame.us - self._still_us > limits.SLAP_FALL_US
            movement.slow |= slow and movement.pinned_us is None
            lingered = frame.us - (movement.crossed_us or frame.us) > limits.STRIKE_US
            movement.glimpsed |= lingered and movement.pinned_us is None
            yield Observation.MOTION
        elif frame.us - movement.hidden_us >= limits.HAND_US:
            movement.pinned_us = movement.pinned_us or movement.hidden_us
            suspect = movement.thrown_us is None and self._may_hide_a_card(top)
            yield Observation.SUSPECT_HAND if suspect else Observation.HAND

    def _may_hide_a_card(self, top: TopCard) -> bool:
        """A slow hand may carry one, and a pale table hides a throw.

        A slap that is due excuses either of those, but not both.
        """
        signs = self.movement.slow + self._account.rests.table_is_pale(top.paper)
        return self.movement.glimpsed or signs > self._slap_expected

    def _thrown(self, frame: SmallFrame, top: TopCard, *, touched: bool) -> bool:
        """Whether new paper has come into view. Paper that leaves, or only moves, is the pile."""
        movement, rests = self.movement, self._account.rests
        if movement.pinned_us is not None or movement.hidden_us is not None:
            return False
        card_cells, gained = top.outline.area / frame.cell**2, self._gained(frame, top)
        movement.glimpsed |= gained > limits.GLIMPSED
        if not movement.glimpsed and top.remembered_plainly:
            blurred = without(rests.blurred_paper(frame, top.paper), _paper_of(top, frame))
            movement.glimpsed = cv2.countNonZero(blurred) > limits.THROWN * card_cells
        if touched and movement.disturbed and not movement.glimpsed:
            # A card that comes squarely, and blurred, shows only as paper where there was ink.
            movement.glimpsed = top.erased > limits.CROSSED and not top.shows_near(frame)
        if gained < limits.THROWN:
            return touched and rests.table_is_pale(top.paper) and top.erased > limits.WIPED
        lost = both(rests.lost_paper(frame, top.paper), frame.mask(top.outline, limits.PILE_MARGIN))
        return bool(cv2.countNonZero(lost) < limits.INTACT * card_cells)

    def _gained(self, frame: SmallFrame, top: TopCard) -> float:
        """The new paper in view, in cards. What the top card's own hand uncovers is not new."""
        rests = self._account.rests
        cells = without(rests.new_paper(frame, top.paper), _paper_of(top, frame))
        if top.face.obscured > limits.FINGERTIP and some(cells):
            cells = without(cells, rests.covered_at_rest())
        return float(cv2.countNonZero(cells) * frame.cell**2 / top.outline.area)


def _paper_of(top: TopCard, frame: SmallFrame) -> Image:
    return frame.mask(top.outline, limits.PAPER_MARGIN)
