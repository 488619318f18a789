"""Each observation in each state: where it leads, what is reported, and what is remembered."""

import pytest

from referee.messages.inputs import CardMaybeMissed, CardNamed, PileGone
from referee.vision.capture.frames import Frame
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.hands import Movement
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import LandedCard
from referee.vision.tracking.states import LONGEST_WAIT_US, Observation, State
from referee.vision.tracking.tracker import Tracker
from tests.vision.pictures import laid_out

# State, observation, next state, and the effects: a card that "leads" or "lands", a "name", a card
# reported "unread", a "doubt" that one is missing, a pile that is "gone", or a frame that is kept
# as the table at "rest". Any other pair does nothing.
EXPECTED = """
    BARE      MOTION        LEADING   -
    BARE      CARD          SHOWING   gone leads
    BARE      EMPTY         BARE      rest
    LEADING   CARD          SHOWING   gone leads
    LEADING   UNREADABLE    SHOWING   gone leads
    LEADING   SAME          SHOWING   rest
    LEADING   EMPTY         BARE      rest
    SHOWING   MOTION        STIRRED   -
    SHOWING   THROW         ARRIVING  -
    SHOWING   CARD          SHOWING   lands
    SHOWING   WON           TAKEN     -
    STIRRED   THROW         ARRIVING  -
    STIRRED   HAND          HIDDEN    -
    STIRRED   SUSPECT_HAND  SCREENED  -
    STIRRED   CARD          SHOWING   lands
    STIRRED   UNREADABLE    SHOWING   lands
    STIRRED   SAME          SHOWING   rest
    STIRRED   ALIKE         SHOWING   doubt
    STIRRED   EMPTY         BARE      doubt
    STIRRED   LATE          STIRRED   doubt
    STIRRED   WON           TAKEN     -
    ARRIVING  HAND          PINNED    -
    ARRIVING  CARD          SHOWING   lands
    ARRIVING  UNREADABLE    SHOWING   lands
    ARRIVING  SAME          SHOWING   rest
    ARRIVING  ALIKE         SHOWING   doubt
    ARRIVING  EMPTY         BARE      doubt
    ARRIVING  LATE          ARRIVING  doubt
    HIDDEN    MOTION        STIRRED   -
    HIDDEN    CARD          SHOWING   lands
    HIDDEN    SAME          SHOWING   rest
    HIDDEN    ALIKE         SHOWING   doubt
    HIDDEN    EMPTY         BARE      doubt
    HIDDEN    LATE          HIDDEN    doubt
    HIDDEN    WON           TAKEN     -
    SCREENED  UNREADABLE    SHOWING   lands
    SCREENED  CARD          SHOWING   lands
    SCREENED  SAME          SHOWING   rest
    SCREENED  ALIKE         SHOWING   doubt
    SCREENED  EMPTY         BARE      doubt
    SCREENED  LATE          SCREENED  doubt
    SCREENED  WON           TAKEN     -
    PINNED    CARD          SHOWING   lands
    PINNED    UNREADABLE    SHOWING   lands
    PINNED    SAME          SHOWING   rest
    PINNED    ALIKE         SHOWING   doubt
    PINNED    EMPTY         BARE      unread
    PINNED    LATE          BURIED    unread
    BURIED    CARD          SHOWING   name
    BURIED    UNREADABLE    SHOWING   name
    BURIED    SAME          SHOWING   rest
    BURIED    EMPTY         BARE      doubt
    BURIED    WON           TAKEN     -
    TAKEN     CARD          SHOWING   leads
    TAKEN     EMPTY         BARE      gone
"""
STEPS = {(state, seen): rest for state, seen, *rest in map(str.split, EXPECTED.strip().split("\n"))}


@pytest.fixture(scope="module")
def scenes(model):
    """The pictures of a seven and of a king across it, with what is read in each."""
    pictures = laid_out("7D", 0), laid_out("KS", 80)
    frames = [Frame(us, picture) for us, picture in zip((0, 400_000), pictures, strict=True)]
    looks = (CardDetector(model).look(frame.picture, SmallFrame(frame, None)) for frame in frames)
    return [(frame, seen[0]) for frame, seen in zip(frames, looks, strict=True)]


def step(model, scenes, state, observation):
    (first, seven), (second, king) = scenes
    tracker = Tracker(model)
    account, observer = tracker.account, tracker.observer
    observer._detector.note(first.picture)
    tracker.past.add(SmallFrame(first, None))
    tracker.act_on(Observation.CARD, LandedCard(first.us, seven.outline, seven, sure=True))
    tracker.past.add(SmallFrame(second, tracker.frame))
    account.state, account.last_top.named = state, state is not State.BURIED
    observer.hands.movement = Movement(thrown_us=300_000, pinned_us=350_000)
    told = tracker.act_on(observation, LandedCard(second.us, king.outline, king, sure=True))

    def effect(one):
        if isinstance(one, PileGone | CardMaybeMissed):
            return "gone" if isinstance(one, PileGone) else "doubt"
        if isinstance(one, CardNamed) or one.card is None:
            return "name" if one.card == king.card else "unread"
        assert (one.card, one.sure, account.top.card) == (king.card, True, king.card)
        return "lands" if account.pile.holds(seven) else "leads"

    nothing_told = ["rest" if account.rests.last is tracker.frame else "-"]
    return [account.state.name, *([effect(one) for one in told] or nothing_told)]


@pytest.mark.parametrize("state", State)
def test_each_observation_does_what_it_should(model, scenes, state):
    steps = {
        observation.name: step(model, scenes, state, observation) for observation in Observation
    }
    assert steps == {name: STEPS.get((state.name, name), [state.name, "-"]) for name in steps}
    assert LONGEST_WAIT_US[state] < 1_500_000
