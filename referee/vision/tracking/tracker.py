"""Which card is new, and when it landed. Reads no clock: frames bring their own time.

The `Observer` turns each frame into signs, the table in `states.py` says what each sign does, and
this module does it. Every threshold is in `limits.py`.
"""

from referee.messages.inputs import CardNamed, CardSeen, CardTucked
from referee.rules.cards import Card
from referee.vision.capture.frames import Frame
from referee.vision.messages import Told
from referee.vision.recognition.model import Model
from referee.vision.tracking import limits
from referee.vision.tracking.landing_time import Window, landing_window
from referee.vision.tracking.motion import Glance
from referee.vision.tracking.newcomers import LandedCard
from referee.vision.tracking.observer import Episode, Observer
from referee.vision.tracking.pile import Face, SeenPile, Top
from referee.vision.tracking.states import PATIENCE_US, TRANSITIONS, Act, Sign, State


class Tracker:
    """Follows the pile from frame to frame, and reports each card that lands on it."""

    def __init__(self, model: Model, through_us: int | None = None) -> None:
        self.through_us = through_us  # no card will be dated at or before this
        self.observer = Observer(model)
        self._glances: list[Glance] = []
        self._led_us: int | None = None
        self._won_us: int | None = None

    @property
    def glance(self) -> Glance:
        """At the last frame."""
        return self._glances[-1]

    def pile_won(self, us: int) -> None:
        """The word may come late, when the next pile has been begun."""
        top = self.observer.top
        if top and (self._led_us or 0) < us - limits.TURN_US and top.us <= us + limits.LATE_CARD_US:
            self._won_us = us

    def penalty_owed(self, us: int) -> None:
        self.observer.penalty_us = us

    def see(self, frame: Frame) -> list[Told]:
        glances = self._glances
        if glances and frame.us <= glances[-1].us:
            return []
        glance = Glance(frame, glances[-1] if glances else None)
        glances.append(glance)
        told = self.take(Sign.WON, glance) if self._after_the_win(frame.us) else []
        for sign in self.observer.signs(frame.picture, glance):
            told += self.take(sign, glance)
        self._promise(frame.us)
        return told

    def take(self, sign: Sign, glance: Glance) -> list[Told]:
        """Make the transition for this sign, if the state has one."""
        observer = self.observer
        state, act = TRANSITIONS[observer.state].get(sign, (observer.state, Act.NOTHING))
        told: list[Told] = []
        match act:
            case Act.REST | Act.CLEAR:
                if observer.top and act is Act.REST:
                    observer.top.refresh(glance)
                told += self._tucked(glance.us - limits.LOOK_BACK_US, None)
                observer.rest(glance, empty=act is Act.CLEAR)
            case Act.GIVE_UP:
                told.append(self._give_up())
            case Act.NAME:
                told += self._name(glance)
            case Act.LEAD | Act.LAND:
                told += self._land(glance, leads=act is Act.LEAD)
        observer.state = state
        return told

    def finish(self) -> list[Told]:
        """The frames have ended, so settle what is open as if the last had stayed."""
        if not self._glances:
            return []
        us, picture = self._glances[-1].us, self.observer.pictures[-1]
        step_us = limits.SECOND_LOOK_US
        later = range(us + step_us, us + limits.HELD_US + 2 * step_us, step_us)
        return [card for at in later for card in self.see(Frame(at, picture))]

    def _after_the_win(self, us: int) -> bool:
        return self._won_us is not None and us > self._won_us + limits.LATE_CARD_US

    def _promise(self, us: int) -> None:
        """Vouch for time up to a frame, so that a gap in the frames is never vouched for blind."""
        glances, observer = self._glances, self.observer
        patience_us = PATIENCE_US[observer.state]
        if us - observer.moved_us > patience_us:
            patience_us = limits.LOOK_BACK_US
        while len(glances) > 2 and glances[1].us < us - limits.HELD_US - limits.LOOK_BACK_US:
            del glances[0]
        past = (one.us for one in reversed(glances) if one.us <= us - patience_us)
        promise = next(past, glances[0].us - limits.LOOK_BACK_US) - limits.LONGEST_MARGIN_US - 1
        self.through_us = promise if self.through_us is None else max(promise, self.through_us)

    # Acts

    def _land(self, glance: Glance, *, leads: bool) -> list[Told]:
        observer = self.observer
        landing, top, unread = observer.landing, observer.top, observer.episode.unread
        assert landing is not None
        if top and not leads and self._is_the_top(glance, landing, top):
            return self._name(glance)
        window = self._window(landing)
        told: list[Told] = []
        before = unread and self._glances[0].us < unread.since_us < window.soonest_us
        if unread and before and not _same_card(unread, landing):
            covered = self._window(unread)  # too soon to be read, unless it is this one in flight
            if covered.soonest_us < window.soonest_us - limits.TURN_US:
                told.append(self._report(covered, unread))
        card = self._report(window, landing)
        told += self._tucked(card.us, card.card)
        if leads or self._after_the_win(card.us):
            observer.newcomers.pile = SeenPile()
            self._led_us, self._won_us = card.us, None
        if unread and unread.seen and told:
            observer.newcomers.pile.add(unread.seen)
        self._lay(card.us, glance, landing)
        return [*told, card]

    def _is_the_top(self, glance: Glance, landing: LandedCard, top: Top) -> bool:
        """Whether it is the top card, read better: it has stayed in view, and looks the same."""
        observer = self.observer
        if landing.seen is None or (top.named and top.measured) or observer.rests.last is None:
            return False
        if (top.seen and top.seen is not landing.seen) or not top.shares_a_corner(landing.seen):
            return False
        if observer.state not in (State.SHOWING, State.STIRRED) and not top.unchanged:
            return False
        then, now = (Face(one, landing.outline, top.paper) for one in (observer.rests.last, glance))
        return then.likeness(now) > limits.SAME_FACE and not top.covered

    def _name(self, glance: Glance) -> list[Told]:
        landing, top = self.observer.landing, self.observer.top
        assert landing is not None
        assert top is not None
        self._lay(top.us, glance, landing)
        if top.named or not (landing.sure and landing.seen):
            return []
        return [CardNamed(self._no_earlier(glance.us - limits.LOOK_BACK_US), landing.seen.card)]

    def _give_up(self) -> CardSeen:
        episode, top = self.observer.episode, self.observer.top
        assert top is not None
        assert episode.thrown_us is not None
        assert episode.pinned_us is not None
        window = Window(episode.thrown_us, episode.pinned_us + limits.DESCENT_US)
        card = self._report(window, LandedCard(episode.thrown_us, top.outline, None, sure=False))
        top.us, top.named = card.us, False
        self.observer.episode = Episode(pinned_us=episode.pinned_us)
        return card

    def _tucked(self, us: int, landed: Card | None) -> list[Told]:
        observer = self.observer
        card = observer.newcomers.gone_under(landed)
        if card is None or not observer.owed(us):
            return []
        observer.penalty_us = None
        return [CardTucked(self._no_earlier(us), card)]

    def _lay(self, us: int, glance: Glance, landing: LandedCard) -> None:
        observer = self.observer
        paper = observer.top.paper if observer.top else None
        observer.top = Top(us, glance, landing.outline, landing.seen, paper)
        observer.top.named = landing.sure
        if landing.seen:
            observer.newcomers.pile.add(landing.seen)
        observer.rest(glance)

    def _window(self, landing: LandedCard) -> Window:
        top, read_us = self.observer.top, landing.since_us
        glances = [one for one in self._glances if one.us <= read_us] or self._glances[:1]
        paper = top.paper if top else None
        window = landing_window(glances, landing.outline, paper, self.observer.rests)
        rest = self.observer.rests.last
        before_rest = rest is not None and window.latest_us <= rest.us < read_us
        if before_rest or window.latest_us < self._no_earlier(window.soonest_us):
            # It only seemed to be there: its outline was a poor guess.
            window = Window(window.soonest_us, read_us)
        thrown_us = self.observer.episode.thrown_us
        if self.observer.state is State.PINNED and thrown_us is not None:
            pinned_us = self.observer.episode.pinned_us or thrown_us
            if window.soonest_us > pinned_us:  # the hand may have moved it as it left
                return Window(thrown_us, window.latest_us)
        return window

    def _report(self, window: Window, landing: LandedCard) -> CardSeen:
        us, seen = self._no_earlier(window.soonest_us), landing.seen
        within_us = max(window.latest_us - us, 0)
        card, suspect = (seen.card, seen.suspect) if seen else (None, False)
        return CardSeen(us, card, landing.sure, within_us, suspect=suspect)

    def _no_earlier(self, us: int) -> int:
        """The time, or the first that comes after what has been promised and reported."""
        top = self.observer.top
        past = self.through_us, top.us if top else None
        return max([us, *(at + 1 for at in past if at is not None)])


def _same_card(first: LandedCard, second: LandedCard) -> bool:
    return bool(first.seen and second.seen and first.seen.card == second.seen.card)
