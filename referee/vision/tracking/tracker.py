"""Reports each card that lands on the pile, and when. It reads no clock: frames bring their time.

The `Observer` turns each frame into observations, the table in `states.py` says what each one does,
and the `Tracker` does it to its `Account` of the pile. Every threshold is in `limits.py`.
"""

from referee.messages.inputs import (
    CardMaybeMissed,
    CardNamed,
    CardSeen,
    CardTucked,
    PenaltyLaid,
    PileGone,
)
from referee.rules.cards import Card
from referee.vision.capture.frames import Frame
from referee.vision.messages import Told
from referee.vision.recognition.model import Model
from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.landing_time import Window
from referee.vision.tracking.mat import Mat
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.observer import Observer
from referee.vision.tracking.pile import Face, LandedCard, TopCard
from referee.vision.tracking.recent import RecentFrames
from referee.vision.tracking.states import (
    NO_PILE,
    TRANSITIONS,
    Action,
    Observation,
    State,
)


class Tracker:
    """Follows the pile from frame to frame. It owns the account of the pile."""

    def __init__(self, model: Model, through_us: int | None = None) -> None:

        self.account = Account()
        self.observer = Observer(model, self.account)
        self.mat = Mat(model)
        self.past = RecentFrames(self.account, self.observer.hands, through_us)
        self._led_us: int | None = None  # when this pile's first card landed
        self._won_us: int | None = None  # when the box says that this pile was won
        self._doubted = False  # whether CardMaybeMissed has been reported since the last rest
        self._pile_reported = False  # whether the box has heard of a card since the last PileGone

    @property
    def through_us(self) -> int | None:
        """The watermark: nothing will be dated at or before it."""
        return self.past.through_us

    @property
    def frame(self) -> SmallFrame:
        """The latest frame."""
        assert self.past.latest is not None
        return self.past.latest

    def pile_won(self, us: int) -> None:
        """Note the box's ruling, unless it comes so late that the next pile has been begun."""
        top = self.account.last_top
        if top and (self._led_us or 0) < us - limits.TURN_US and top.us <= us + limits.LATE_CARD_US:
            self._won_us = us

    def penalty_owed(self, us: int) -> None:
        self.observer.penalty.expect(us)
        self.account.pile.has_unread = True

    def expect_slap(self, us: int | None) -> None:
        """The card that landed at this time calls for a slap, and not for another card."""
        self.observer.hands.slap_expected_us = us

    def see(self, taken: Frame) -> list[Told]:
        """What this frame has settled, in the order in which it happened."""
        before = self.past.latest
        if before is None:
            self.mat.search(*taken)
        elif taken.us <= before.us:
            return []
        self.past.add(SmallFrame(taken, before, self.mat.place))
        told = self.act_on(Observation.WON) if self._after_the_win(taken.us) else []
        for observation, card in self.observer.observe(taken.picture, self.frame):
            told += self.act_on(observation, card)
        if paid := self.mat.new_card(taken.picture, self.frame):
            self.observer.penalty.paid()
            self.observer.hands.note_penalty()
            self.account.pile.add_penalty(paid)
            told.append(PenaltyLaid(self._now_us, paid))
        self.past.advance_watermark()
        return told

    def act_on(self, observation: Observation, card: LandedCard | None = None) -> list[Told]:
        """Make the transition for this observation, if the state has one."""
        account = self.account
        state, action = TRANSITIONS[account.state].get(observation, (account.state, Action.NOTHING))
        told: list[Told] = []
        match action:
            case Action.REST | Action.REST_IN_DOUBT:
                told += self._same_top(doubtful=action is Action.REST_IN_DOUBT)
            case Action.CLEAR:
                told += self._clear()
            case Action.DOUBT:
                told += self._doubt()
            case Action.GIVE_UP:
                told += self._give_up()
            case Action.NAME if card:
                told += self._name(card)
            case Action.LEAD | Action.LAND if card:
                told += self._land(card, leads=action is Action.LEAD)
        account.state = state
        return told

    def finish(self) -> list[Told]:
        """The frames have ended, so settle what is open as if the last had stayed."""
        if self.past.latest is None:
            return []
        us, picture, step_us = self.frame.us, self.observer.picture, limits.SECOND_LOOK_US
        later = range(us + step_us, us + limits.HELD_US + 2 * step_us, step_us)
        return [card for at in later for card in self.see(Frame(at, picture))]

    @property
    def _now_us(self) -> int:
        """The time at which to report what the latest frame shows."""
        return self.past.no_earlier(self.frame.us - limits.LOOK_BACK_US)

    def _after_the_win(self, us: int) -> bool:
        return self._won_us is not None and us > self._won_us + limits.LATE_CARD_US

    # Actions

    def _land(self, card: LandedCard, *, leads: bool) -> list[Told]:
        account, top, unread = self.account, self.account.last_top, self.observer.unread
        if top and not leads and not unread.covered and self._is_the_top(card, top):
            return self._name(card)
        if top and not leads and card.seen is top.seen:  # it may be the top card after all
            card = card._replace(sure=False)
        told: list[Told] = []
        past, new_cards = self.past, self.observer.new_cards
        window, lost = past.window(card), unread.lost_one or new_cards.glimpsed_under(card)
        if under := unread.covered or past.unread_before(unread.latest, card, window):
            told.append(self._report(past.with_the_hand(past.window(under.card)), under.card))
            window = past.window(card, under.frame)
        else:
            lost = lost or past.may_hide_another(card, window, leads=leads)
            window = past.with_the_hand(window)
        report = self._report(window, card)
        told += self._penalty_card(report.us, report.card)
        if leads and account.state in NO_PILE:
            told[:0] = self._pile_gone(min(one.us for one in (*told, report)))
        if leads or self._after_the_win(report.us):
            account.start_pile()
            self._led_us, self._won_us = report.us, None
        if under and under.card.seen:
            account.pile.add(under.card.seen)
        account.lay(report.us, self.frame, card)
        if lost or (not leads and new_cards.has_buried_stranger()):
            told.append(CardMaybeMissed(report.us))
        self._pile_reported = True
        self._rest()
        return [*told, report]

    def _is_the_top(self, card: LandedCard, top: TopCard) -> bool:
        """Whether it is the top card, read better: it has stayed in view, and looks the same."""
        rest = self.account.rests.last
        if card.seen is None or (top.named and top.measured) or rest is None:
            return False
        if top.named and top.card and card.sure and card.seen.chance_of(top.card) < limits.POSSIBLE:
            return False
        if (top.seen and top.seen is not card.seen) or not top.shares_a_corner(card.seen):
            return False
        if self.account.state not in (State.SHOWING, State.STIRRED) and not top.unchanged:
            return False
        hands, other_rank = self.observer.hands, top.card and top.card.rank is not card.seen.rank
        crossed = hands.movement.swept_us is not None and top.remembered_plainly
        if hands.brought_a_card(top) or (other_rank and crossed):
            return False
        if card.seen is top.seen and hands.movement.pinned_us is None:
            return True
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
        return [CardNamed(self._now_us, card.seen.card)]

    def _give_up(self) -> list[Told]:
        """Report the card under the hand as unread."""
        movement, top = self.observer.hands.movement, self.account.last_top
        assert top is not None
        assert movement.thrown_us is not None
        assert movement.pinned_us is not None
        window = Window(movement.thrown_us, movement.pinned_us + limits.DESCENT_US)
        report = self._report(window, LandedCard(movement.thrown_us, top.outline, None, sure=False))
        hands, unread = self.observer.hands, self.observer.unread
        two_came = unread.covered or hands.thrown_long_before(window.latest_us)
        top.cover_unread(report.us)
        self.observer.forget_throw()
        return [CardMaybeMissed(report.us), report] if two_came else [report]

    def _penalty_card(self, us: int, landed: Card | None) -> list[Told]:
        card = self.observer.penalty.settle(us, landed)
        if card is None:
            return []
        self.account.pile.add_penalty(card)
        return [CardTucked(self.past.no_earlier(us), card)]

    def _doubt(self) -> list[Told]:
        """Say that a card may have landed since the last rest, unless that has been said."""
        said, self._doubted, hands = self._doubted, True, self.observer.hands
        cards = 0 if said else 1 + hands.had_time_for_two(self.frame.us)
        return [CardMaybeMissed(self.past.no_earlier(hands.clear_us))] * cards

    def _same_top(self, *, doubtful: bool) -> list[Told]:
        if top := self.account.last_top:
            top.refresh(self.frame)
        told = self._penalty_card(self.frame.us - limits.LOOK_BACK_US, None)
        observer = self.observer
        if doubtful or observer.unread.one_was_sure or observer.new_cards.has_buried_stranger():
            told += self._doubt()
        self._rest()
        return told

    def _clear(self) -> list[Told]:
        """The table looks bare. A card that was on its way has gone with the pile."""
        account, observer, top = self.account, self.observer, self.account.last_top
        told = self._penalty_card(self.frame.us - limits.LOOK_BACK_US, None)
        unread = observer.unread.latest
        one_came = observer.hands.movement.saw_paper or (unread and unread.card.seen)
        if account.state is State.PINNED:
            told += self._give_up()
        elif one_came and account.top and account.state is not State.TAKEN:
            told += self._doubt()
        # Otherwise the pile may only be hidden, or the lights out.
        if top and (
            account.state is State.TAKEN or account.rests.proves_bare(self.frame, top.outline)
        ):
            told += self._pile_gone(self._now_us)
            account.start_pile()
            top.forget_name()
        if not self._pile_reported:
            account.rests.vouch_for_bare(self.frame)
        self._rest(bare=True)
        self.mat.search(self.frame.us, observer.picture)
        return told

    def _pile_gone(self, us: int) -> list[Told]:
        reported, self._pile_reported = self._pile_reported, False
        return [PileGone(us)] if reported else []

    def _rest(self, *, bare: bool = False) -> None:
        """Take the table as understood, so that later frames are compared with this one."""
        self.account.rests.add(self.frame, bare=bare)
        self.observer.rest(self.frame.us)
        self._doubted = False

    def _report(self, window: Window, card: LandedCard) -> CardSeen:
        us, seen = self.past.no_earlier(window.soonest_us), card.seen
        within_us = max(window.latest_us - us, 0)
        name, suspect = (seen.card, seen.suspect) if seen else (None, False)
        return CardSeen(us, name, card.sure, within_us, suspect=suspect)
