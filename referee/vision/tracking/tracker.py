"""Reports each card that lands on the pile, and when. It reads no clock: frames bring their time.

The `Observer` turns each frame into observations, the table in `states.py` says what each one does,
and the `Tracker` does it to its `Account` of the pile. Every threshold is in `limits.py`.
"""

from referee.messages.inputs import CardNamed, CardSeen, CardTucked
from referee.rules.cards import Card
from referee.vision.capture.frames import Frame
from referee.vision.messages import Told
from referee.vision.recognition.model import Model
from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.landing_time import Window, landing_window
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.observer import Observer
from referee.vision.tracking.pile import Face, LandedCard, TopCard
from referee.vision.tracking.states import (
    LONGEST_WAIT_US,
    TRANSITIONS,
    Action,
    Observation,
    State,
)


class Tracker:
    """Follows the pile from frame to frame. It owns the account of the pile, and the watermark."""

    def __init__(self, model: Model, through_us: int | None = None) -> None:
        self.through_us = through_us  # the watermark: nothing will be dated at or before it
        self.account = Account()
        self.observer = Observer(model, self.account)
        self._frames: list[SmallFrame] = []  # as far back as a landing can be dated
        self._led_us: int | None = None  # when this pile's first card landed
        self._won_us: int | None = None  # when the box says that this pile was won

    @property
    def frame(self) -> SmallFrame:
        """The latest frame."""
        return self._frames[-1]

    def pile_won(self, us: int) -> None:
        """Note the box's ruling, unless it comes so late that the next pile has been begun."""
        top = self.account.last_top
        if top and (self._led_us or 0) < us - limits.TURN_US and top.us <= us + limits.LATE_CARD_US:
            self._won_us = us

    def penalty_owed(self, us: int) -> None:
        self.observer.penalty.expect(us)

    def see(self, taken: Frame) -> list[Told]:
        """What this frame has settled, in the order in which it happened."""
        frames = self._frames
        if frames and taken.us <= frames[-1].us:
            return []
        frames.append(SmallFrame(taken, frames[-1] if frames else None))
        told = self.act_on(Observation.WON) if self._after_the_win(taken.us) else []
        for observation, card in self.observer.observe(taken.picture, self.frame):
            told += self.act_on(observation, card)
        self._advance_watermark(taken.us)
        return told

    def act_on(self, observation: Observation, card: LandedCard | None = None) -> list[Told]:
        """Make the transition for this observation, if the state has one."""
        account = self.account
        state, action = TRANSITIONS[account.state].get(observation, (account.state, Action.NOTHING))
        told: list[Told] = []
        match action:
            case Action.REST | Action.CLEAR:
                if account.last_top and action is Action.REST:
                    account.last_top.refresh(self.frame)
                told += self._penalty_card(self.frame.us - limits.LOOK_BACK_US, None)
                self._rest(bare=action is Action.CLEAR)
            case Action.GIVE_UP:
                told.append(self._give_up())
            case Action.NAME if card:
                told += self._name(card)
            case Action.LEAD | Action.LAND if card:
                told += self._land(card, leads=action is Action.LEAD)
        account.state = state
        return told

    def finish(self) -> list[Told]:
        """The frames have ended, so settle what is open as if the last had stayed."""
        if not self._frames:
            return []
        us, picture, step_us = self.frame.us, self.observer.picture, limits.SECOND_LOOK_US
        later = range(us + step_us, us + limits.HELD_US + 2 * step_us, step_us)
        return [card for at in later for card in self.see(Frame(at, picture))]

    def _after_the_win(self, us: int) -> bool:
        return self._won_us is not None and us > self._won_us + limits.LATE_CARD_US

    def _advance_watermark(self, us: int) -> None:
        """The watermark moves from frame to frame, so it never passes into a gap between them."""
        frames, wait_us = self._frames, LONGEST_WAIT_US[self.account.state]
        if us - self.observer.hands.moved_us > wait_us:
            wait_us = limits.LOOK_BACK_US
        while len(frames) > 2 and frames[1].us < us - limits.HELD_US - limits.LOOK_BACK_US:
            del frames[0]
        past = (one.us for one in reversed(frames) if one.us <= us - wait_us)
        through_us = next(past, frames[0].us - limits.LOOK_BACK_US) - limits.LONGEST_MARGIN_US - 1
        self.through_us = (
            through_us if self.through_us is None else max(through_us, self.through_us)
        )

    # Actions

    def _land(self, card: LandedCard, *, leads: bool) -> list[Told]:
        account, top, unread = self.account, self.account.last_top, self.observer.unread
        if top and not leads and self._is_the_top(card, top):
            return self._name(card)
        window = self._window(card)
        told: list[Told] = []
        came_first = unread and self._frames[0].us < unread.since_us < window.soonest_us
        if unread and came_first and not _same_card(unread, card):
            # A card was covered before it could be read, unless that was this card in flight.
            covered = self._window(unread)
            if covered.soonest_us < window.soonest_us - limits.TURN_US:
                told.append(self._report(covered, unread))
        report = self._report(window, card)
        told += self._penalty_card(report.us, report.card)
        if leads or self._after_the_win(report.us):
            account.start_pile()
            self._led_us, self._won_us = report.us, None
        if unread and unread.seen and told:
            account.pile.add(unread.seen)
        account.lay(report.us, self.frame, card)
        self._rest()
        return [*told, report]

    def _is_the_top(self, card: LandedCard, top: TopCard) -> bool:
        """Whether it is the top card, read better: it has stayed in view, and looks the same."""
        rest = self.account.rests.last
        if card.seen is None or (top.named and top.measured) or rest is None:
            return False
        if (top.seen and top.seen is not card.seen) or not top.shares_a_corner(card.seen):
            return False
        if self.account.state not in (State.SHOWING, State.STIRRED) and not top.unchanged:
            return False
        then, now = (Face(one, card.outline, top.paper) for one in (rest, self.frame))
        return then.likeness(now) > limits.SAME_FACE and not top.covered

    def _name(self, card: LandedCard) -> list[Told]:
        """Take this as a better reading of the top card."""
        top = self.account.last_top
        assert top is not None
        self.account.lay(top.us, self.frame, card)
        self._rest()
        if top.named or not (card.sure and card.seen):
            return []
        return [CardNamed(self._no_earlier(self.frame.us - limits.LOOK_BACK_US), card.seen.card)]

    def _give_up(self) -> CardSeen:
        """Report the card under the hand as unread."""
        movement, top = self.observer.hands.movement, self.account.last_top
        assert top is not None
        assert movement.thrown_us is not None
        assert movement.pinned_us is not None
        window = Window(movement.thrown_us, movement.pinned_us + limits.DESCENT_US)
        report = self._report(window, LandedCard(movement.thrown_us, top.outline, None, sure=False))
        top.cover_unread(report.us)
        self.observer.forget_throw()
        return report

    def _penalty_card(self, us: int, landed: Card | None) -> list[Told]:
        card = self.observer.penalty.settle(us, landed)
        return [CardTucked(self._no_earlier(us), card)] if card else []

    def _rest(self, *, bare: bool = False) -> None:
        """Take the table as understood, so that later frames are compared with this one."""
        self.account.rests.add(self.frame, bare=bare)
        self.observer.rest()

    # Times

    def _window(self, card: LandedCard) -> Window:
        top, rests, read_us = self.account.last_top, self.account.rests, card.since_us
        frames = [one for one in self._frames if one.us <= read_us] or self._frames[:1]
        window = landing_window(frames, card.outline, top.paper if top else None, rests)
        before_rest = rests.last is not None and window.latest_us <= rests.last.us < read_us
        if before_rest or window.latest_us < self._no_earlier(window.soonest_us):
            # The card only seemed to be there so soon, because its outline was a poor guess.
            window = Window(window.soonest_us, read_us)
        movement = self.observer.hands.movement
        thrown_us = movement.thrown_us if self.account.state is State.PINNED else None
        if thrown_us is not None and window.soonest_us > (movement.pinned_us or thrown_us):
            return Window(thrown_us, window.latest_us)  # the hand may have moved it as it left
        return window

    def _report(self, window: Window, card: LandedCard) -> CardSeen:
        us, seen = self._no_earlier(window.soonest_us), card.seen
        within_us = max(window.latest_us - us, 0)
        name, suspect = (seen.card, seen.suspect) if seen else (None, False)
        return CardSeen(us, name, card.sure, within_us, suspect=suspect)

    def _no_earlier(self, us: int) -> int:
        """The time, or else the first that is after both the watermark and the top card."""
        top = self.account.last_top
        past = self.through_us, top.us if top else None
        return max([us, *(at + 1 for at in past if at is not None)])


def _same_card(first: LandedCard, second: LandedCard) -> bool:
    return bool(first.seen and second.seen and first.seen.card == second.seen.card)
