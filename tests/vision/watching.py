"""Short films of drawn cards, and what the camera makes of them. Times are seconds."""

from random import Random

from referee.messages.inputs import CardSeen
from referee.vision.capture.frames import Frame
from referee.vision.messages import Area, CameraRequest
from referee.vision.watcher import Watcher
from tests.vision.decks import drawn_deck
from tests.vision.film import Film

FRAME_US = 33_334
LONGEST_WAIT_US = 1_500_000
BLOTTED = "blotted"


def table(seed=1, four_indices=False, **options):
    faces = {str(card): face for card, face in drawn_deck(four_indices).items()}
    faces[BLOTTED] = faces["9C"].copy()
    for view in faces[BLOTTED], faces[BLOTTED][::-1, ::-1]:
        view[:95, :45] = view[0, 0]
    return Film(Random(seed), faces, **options)


def watch(model, film, seconds, won=None, area=None, every=1):
    """What was reported. Each card must also keep the promise of the frames before it."""
    watcher, seen, through_us = Watcher(model), [], -1e9
    for count, (us, picture) in enumerate(film.frames(seconds)):
        if count % every == 0:
            won_us = round(won * 1e6) if won and won * 1e6 <= through_us else None
            watcher.follow(CameraRequest(area or Area(), won_us=won_us))
            news = watcher.see(Frame(us, picture))
            assert all(card.us > through_us for card in news.cards)
            assert us - LONGEST_WAIT_US < news.through_us <= us
            assert news.through_us >= through_us
            seen, through_us = [*seen, *news.cards], news.through_us
    return seen + watcher.finish()


def names(seen):
    return " ".join(str(one.card) if one.sure else "?" for one in cards(seen))


def cards(told):
    return [one for one in told if isinstance(one, CardSeen)]


def kinds(told):
    return [type(one) for one in told]


def holds(seen, time):
    """Whether the time is within the camera's bounds."""
    return seen.us <= time * 1e6 <= seen.us + seen.within_us


def dated(seen, time):
    """And within a frame of its best guess."""
    return holds(seen, time) and abs(seen.likeliest_us - time * 1e6) <= FRAME_US
