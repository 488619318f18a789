"""The last second or so of frames, which say when a card landed and what came before it."""

import bisect
from operator import attrgetter

from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.hands import HandWatch
from referee.vision.tracking.landing_time import Window, landing_window, margin_between
from referee.vision.tracking.masks import both, some
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import Face, LandedCard
from referee.vision.tracking.states import LONGEST_WAIT_US, NO_PILE, UNDER_A_HAND, State
from referee.vision.tracking.unread import Unread, same_card

_KEPT_US = limits.HELD_US + limits.LOOK_BACK_US


class RecentFrames:
    """The frames as far back as a landing can be dated. It owns the watermark."""

    def __init__(self, account: Account, hands: HandWatch, through_us: int | None) -> None:
        self.through_us = through_us
        self._account, self._hands = account, hands
        self._frames: list[SmallFrame] = []

    @property
    def latest(self) -> SmallFrame | None:
        return self._frames[-1] if self._frames else None

    def add(self, frame: SmallFrame) -> None:
        frames = self._frames
        while len(frames) > 2 and frames[1].us < frames[-1].us - _KEPT_US:
            del frames[0]
        frames.append(frame)

    def advance_watermark(self) -> None:
        """The watermark moves from frame to frame, so it never passes into a gap between them."""
        us, wait_us = self._frames[-1].us, LONGEST_WAIT_US[self._account.state]
        if us - self._hands.moved_us > wait_us:
            wait_us = limits.LOOK_BACK_US
        until_us = us - wait_us
        if self._account.top and self._account.state is not State.TAKEN:
            until_us = max(until_us, min(self._hands.clear_us, us - limits.LOOK_BACK_US))
        through_us = self._soonest_after(until_us) - 1
        self.through_us = (
            through_us if self.through_us is None else max(through_us, self.through_us)
        )

    def no_earlier(self, us: int) -> int:
        """The time, or else the first that is after both the watermark and the top card."""
        top = self._account.last_top
        past = self.through_us, top.us if top else None
        return max([us, *(at + 1 for at in past if at is not None)])

    def _soonest_after(self, us: int) -> int:
        """The soonest that a card can have landed, if the frames up to this time show none."""
        frames = self._frames
        after = bisect.bisect(frames, us, key=attrgetter("us"))
        if not 0 < after < len(frames):
            return frames[0].us - limits.LOOK_BACK_US - limits.LONGEST_MARGIN_US
        frame = frames[after - 1]
        return frame.us - margin_between(frames[after].us - frame.us)

    def window(self, card: LandedCard, without_it: SmallFrame | None = None) -> Window:
        """When the card landed. `without_it` is a frame from before it came."""
        top, rests, read_us = self._account.last_top, self._account.rests, card.since_us
        frames = [one for one in self._frames if one.us <= read_us] or self._frames[:1]
        if without_it is None and self._hands.movement.swept_us:
            without_it = rests.last
        window = landing_window(frames, card.outline, top.paper if top else None, rests, without_it)
        before_rest = rests.last is not None and window.latest_us <= rests.last.us < read_us
        if before_rest or window.latest_us < self.no_earlier(window.soonest_us):
            # The card only seemed to be there so soon, because its outline was a poor guess.
            return Window(window.soonest_us, read_us)
        return window

    def with_the_hand(self, window: Window) -> Window:
        """A card may have come with the hand on the pile, which moved or blurred it as it left."""
        movement = self._hands.movement
        pinned_us, thrown_us = movement.pinned_us, movement.thrown_us
        if self._account.state in UNDER_A_HAND and pinned_us and window.soonest_us > pinned_us:
            return Window(thrown_us or pinned_us - limits.DESCENT_US, window.latest_us)
        return window

    def unread_before(
        self, unread: Unread | None, card: LandedCard, window: Window
    ) -> Unread | None:
        """The unread card, if its time shows that it was not this card in flight."""
        if unread is None or same_card(unread.card, card):
            return None
        sooner = self._frames[0].us < unread.card.since_us < window.soonest_us
        turn_us = window.soonest_us - limits.TURN_US
        return unread if sooner and self.window(unread.card).soonest_us < turn_us else None

    def may_hide_another(self, card: LandedCard, window: Window, *, leads: bool) -> bool:
        """Whether another card may have landed, unseen, just before this one."""
        return self._was_led_before(card, window) if leads else self._had_time_for_another(window)

    def _had_time_for_another(self, window: Window) -> bool:
        """Whether two cards may have come: one was thrown long before, or nothing showed."""
        top, hands = self._account.top, self._hands
        since_us = window.latest_us - limits.UNSEEN_US
        if top is None or hands.clear_us > since_us:
            return False
        if hands.thrown_long_before(window.latest_us):
            return True
        if window.soonest_us < (hands.movement.last_hidden_us or 0):
            return False  # it came under the hand, which left no room for another
        lately = (one for one in self._frames if since_us <= one.us <= window.latest_us)
        return not any(top.likeness_in(one) > limits.SAME_PRINT for one in lately)

    def _was_led_before(self, card: LandedCard, window: Window) -> bool:
        """Whether other print lay still in this lead's place, since the table was last bare."""
        rests, top = self._account.rests, self._account.last_top
        if rests.last is None or top is None or self._account.state not in NO_PILE:
            return False
        for frame in (one for one in self._frames if rests.last.us < one.us < window.soonest_us):
            place = frame.mask(card.outline)
            if not some(both(frame.moving, place)):
                new_print = some(rests.unfamiliar(frame, both(frame.printed, place)))
                if new_print and Face(frame, card.outline, top.paper).obscured < limits.WHOLE_HAND:
                    return True
        return False
