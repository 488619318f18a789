"""Follows hands and thrown cards by their motion alone, which costs little in each frame."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2

from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import TopCard
from referee.vision.tracking.states import TRANSITIONS, Observation, State


@dataclass
class Movement:
    """What has moved since the table last lay at rest."""

    thrown_us: int | None = None  # when a card was first seen on its way
    may_bring_card: bool = False  # a little paper was seen, or a hand came slowly
    hidden_us: int | None = None  # since when the top card has been hidden
    pinned_us: int | None = None  # when a hand first stayed on the top card


class HandWatch:
    """Says when a card is thrown and when a hand covers the pile. It owns the `Movement`."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self.movement = Movement()
        self.moved_us = 0  # when a frame last showed movement
        self._still_us = 0  # when a frame last showed none

    def note(self, frame: SmallFrame) -> None:
        """Call this with every frame."""
        if frame.moves:
            self.moved_us = frame.us
        else:
            self._still_us = frame.us

    def rest(self) -> None:
        self.movement = Movement()

    def forget_throw(self) -> None:
        """The thrown card has been reported, though the hand is still on it."""
        self.movement = Movement(pinned_us=self.movement.pinned_us)

    def pile_is_still(self, frame: SmallFrame) -> bool:
        """Whether no paper moves, and nothing moves over the top card."""
        top = self._account.top
        if top is None or not some(frame.moving):
            return not some(frame.moving)
        return not some(
            both(frame.moving, cv2.max(frame.paper(top.paper), frame.mask(top.outline)))
        )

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
        if not (touched and top.now.obscured > limits.WHOLE_HAND):
            movement.hidden_us = None
            yield Observation.MOTION
        elif movement.hidden_us is None:
            movement.hidden_us = frame.us
            slow = frame.us - self._still_us > limits.SLAP_FALL_US
            movement.may_bring_card |= slow and movement.pinned_us is None
            yield Observation.MOTION
        elif frame.us - movement.hidden_us >= limits.HAND_US:
            movement.pinned_us = movement.pinned_us or movement.hidden_us
            suspect = movement.thrown_us is None and (
                movement.may_bring_card or self._account.rests.table_is_pale(top.paper)
            )
            yield Observation.SUSPECT_HAND if suspect else Observation.HAND

    def _thrown(self, frame: SmallFrame, top: TopCard, *, touched: bool) -> bool:
        """Whether new paper has come into view. Paper that leaves, or only moves, is the pile."""
        movement, rests = self.movement, self._account.rests
        if movement.pinned_us is not None or movement.hidden_us is not None:
            return False
        card_cells = top.outline.area / frame.cell**2
        # The top card is not new paper, though the hand that laid it may only now uncover it.
        top_card = frame.mask(top.outline, limits.PAPER_MARGIN)
        gained = cv2.countNonZero(without(rests.new_paper(frame, top.paper), top_card))
        movement.may_bring_card |= gained > limits.GLIMPSED * card_cells
        if gained < limits.THROWN * card_cells:
            return touched and rests.table_is_pale(top.paper) and top.erased > limits.WIPED
        lost = both(rests.lost_paper(frame, top.paper), frame.mask(top.outline, limits.PILE_MARGIN))
        return bool(cv2.countNonZero(lost) < limits.INTACT * card_cells)
