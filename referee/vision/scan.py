"""The cards in a file, as fast as they can be read."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from referee.messages.inputs import CardNamed, CardSeen
from referee.vision.capture.frames import Frame, picture_in, video
from referee.vision.messages import ANY_DECK, Area, DeckSetup, Told
from referee.vision.recognition.model import Model
from referee.vision.recognition.stills import cards_in
from referee.vision.tracking.tracker import Tracker
from referee.vision.tutor import set_deck
from referee.vision.watcher import bounds_of


def scan_file(path: Path, area: Area, deck: DeckSetup = ANY_DECK) -> Iterator[CardSeen]:
    """The cards in a picture or video. An unreadable file is refused before the first card."""
    picture, model = picture_in(path), Model()
    set_deck(model, deck)
    if picture is not None:
        found = cards_in(model, picture[bounds_of(area, picture)])
        return (CardSeen(0, seen.card, seen.sure) for seen in found)
    frames = video(path)
    return _with_names(_played(model, itertools.chain([next(frames)], frames), area))


def _played(model: Model, frames: Iterator[Frame], area: Area) -> Iterator[Told]:
    tracker = Tracker(model)
    for us, picture in frames:
        yield from tracker.see(Frame(us, picture[bounds_of(area, picture)]))
    yield from tracker.finish()


def _with_names(told: Iterator[Told]) -> Iterator[CardSeen]:
    """The cards with their late names. An unsure one is held back until the next card."""
    unsure: list[CardSeen] = []
    for one in told:
        if isinstance(one, CardNamed):
            yield from (replace(held, card=one.card, sure=True) for held in unsure)
            unsure = []
        elif not isinstance(one, CardSeen):
            continue
        elif one.sure:
            yield from (*unsure, one)
            unsure = []
        else:
            yield from unsure
            unsure = [one]
    yield from unsure
