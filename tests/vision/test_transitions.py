"""Each sign in each state: where it leads, what is reported, and what is remembered."""

import pytest

from referee.messages.inputs import CardNamed
from referee.vision.capture.frames import Frame
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.motion import Glance
from referee.vision.tracking.newcomers import LandedCard
from referee.vision.tracking.observer import Episode
from referee.vision.tracking.states import PATIENCE_US, Sign, State
from referee.vision.tracking.tracker import Tracker
from tests.vision.pictures import laid_out

# State, sign, next state, and the effect: a card that "leads" or "lands", a "name", a card that is
# reported "unread", or a frame that is kept as the table at "rest". Any other pair does nothing.
EXPECTED = """
    BARE      MOTION  LEADING   -
    BARE      CARD    SHOWING   leads
    BARE      EMPTY   BARE      rest
    LEADING   CARD    SHOWING   leads
    LEADING   BLANK   SHOWING   leads
    LEADING   SAME    SHOWING   rest
    LEADING   EMPTY   BARE      rest
    SHOWING   MOTION  STIRRED   -
    SHOWING   THROW   ARRIVING  -
    SHOWING   CARD    SHOWING   lands
    SHOWING   WON     TAKEN     -
    STIRRED   THROW   ARRIVING  -
    STIRRED   HAND    HIDDEN    -
    STIRRED   SLEIGHT SCREENED  -
    STIRRED   CARD    SHOWING   lands
    STIRRED   BLANK   SHOWING   lands
    STIRRED   SAME    SHOWING   rest
    STIRRED   EMPTY   BARE      rest
    STIRRED   WON     TAKEN     -
    ARRIVING  HAND    PINNED    -
    ARRIVING  CARD    SHOWING   lands
    ARRIVING  BLANK   SHOWING   lands
    ARRIVING  SAME    SHOWING   rest
    ARRIVING  EMPTY   BARE      rest
    HIDDEN    MOTION  STIRRED   -
    HIDDEN    CARD    SHOWING   lands
    HIDDEN    SAME    SHOWING   rest
    HIDDEN    EMPTY   BARE      rest
    HIDDEN    WON     TAKEN     -
    SCREENED  BLANK   SHOWING   lands
    SCREENED  CARD    SHOWING   lands
    SCREENED  SAME    SHOWING   rest
    SCREENED  EMPTY   BARE      rest
    SCREENED  WON     TAKEN     -
    PINNED    CARD    SHOWING   lands
    PINNED    BLANK   SHOWING   lands
    PINNED    SAME    SHOWING   rest
    PINNED    EMPTY   BARE      unread
    PINNED    LATE    BURIED    unread
    BURIED    CARD    SHOWING   name
    BURIED    BLANK   SHOWING   name
    BURIED    SAME    SHOWING   rest
    BURIED    EMPTY   BARE      rest
    BURIED    WON     TAKEN     -
    TAKEN     CARD    SHOWING   leads
    TAKEN     EMPTY   BARE      rest
"""
STEPS = {(state, sign): rest for state, sign, *rest in map(str.split, EXPECTED.strip().split("\n"))}


@pytest.fixture(scope="module")
def scenes(model):
    """The pictures of a seven and of a king across it, with what is read in each."""
    pictures = laid_out("7D", 0), laid_out("KS", 80)
    frames = [Frame(us, picture) for us, picture in zip((0, 400_000), pictures, strict=True)]
    looks = (CardDetector(model).look(frame.picture, Glance(frame, None)) for frame in frames)
    return [(frame, seen[0]) for frame, seen in zip(frames, looks, strict=True)]


def step(model, scenes, state, sign):
    (first, seven), (second, king) = scenes
    tracker, glances = Tracker(model), [Glance(first, None)]
    glances.append(Glance(second, glances[0]))
    tracker._glances, observer = glances, tracker.observer
    observer.pictures.append(first.picture)
    observer.landing = LandedCard(first.us, seven.outline, seven, sure=True)
    tracker.take(Sign.CARD, glances[0])
    observer.landing = LandedCard(second.us, king.outline, king, sure=True)
    observer.state, observer.episode = state, Episode(thrown_us=300_000, pinned_us=350_000)
    observer.top.named = state is not State.BURIED
    told = tracker.take(sign, glances[1])
    if not told:
        return [observer.state.name, "rest" if observer.rests.last is glances[1] else "-"]
    (one,) = told
    if isinstance(one, CardNamed) or one.card is None:
        return [observer.state.name, "name" if one.card == king.card else "unread"]
    assert (one.card, one.sure, observer.top.card) == (king.card, True, king.card)
    return [observer.state.name, "lands" if observer.newcomers.pile.holds(seven) else "leads"]


@pytest.mark.parametrize("state", State)
def test_each_sign_does_what_it_should(model, scenes, state):
    steps = {sign.name: step(model, scenes, state, sign) for sign in Sign}
    assert steps == {name: STEPS.get((state.name, name), [state.name, "-"]) for name in steps}
    assert PATIENCE_US[state] < 1_500_000
