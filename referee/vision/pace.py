"""Whether the camera and this machine are quick enough for play, in words for set-up."""

import time

from referee.text.wording import Plural, Text
from referee.vision.recognition.model import Model
from referee.vision.recognition.pixels import Image

SLOW_CAMERA = Text("Few frames: add light, or try another camera")
SLOW_MACHINE = Text("Too slow for brisk play: cool the Pi, or use a Pi 5")

_LEAST_RATE = 24  # with fewer, more slaps fall within a landing and are asked about
_SEARCH_SIDE = 320
_SEARCHES = 8  # a second of brisk play costs about this many, by `make bench-camera`


def search_seconds(model: Model, picture: Image) -> float:
    """How long the finder takes on a whole picture: the best of three, as the first is slow."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        model.find(picture, _SEARCH_SIDE, 1)
        times.append(time.perf_counter() - began)
    return min(times)


def pace(rate: float | None, search_s: float) -> tuple[tuple[Text, ...], tuple[Text, ...]]:
    """A line for each measure, and a warning for each that falls short."""
    load = search_s * _SEARCHES
    warnings = (SLOW_MACHINE,) if load > 1 else ()
    machine = Text("Play needs {load:.0%} of a core", load=load)
    if rate is None:
        return (machine,), warnings
    slow = (SLOW_CAMERA,) if rate < _LEAST_RATE else ()
    camera = Plural("{count} frame a second", "{count} frames a second", round(rate))
    return (camera, machine), (*slow, *warnings)
