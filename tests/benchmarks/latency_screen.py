"""The screen's process, for the latency benchmarks.

Each flip ends at the next 60 Hz tick, as it does on a TV, and is noted in the file `$FRAMES`.
"""

import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from referee.runtime.source import clock_us
from referee.screen.process.display import Display
from referee.screen.process.main import main
from referee.screen.scenes.painter import Painter

FRAME_US = 1_000_000 / 60


class Frame(NamedTuple):
    began_us: int
    sent_us: int  # the X server had it
    shown_us: int
    piles: int  # how many it shows to have been won
    moving: bool


def watch_frames():
    draw, flip, drawn, frames = Painter.draw, Display.flip, None, []

    def noting_draw(painter, surface, view, *more):
        nonlocal drawn
        drawn = clock_us(), view, painter
        return draw(painter, surface, view, *more)

    def flip_at_refresh(display, changed):
        flip(display, changed)
        sent_us, (began_us, view, painter) = clock_us(), drawn
        time.sleep(-sent_us % FRAME_US / 1e6)
        piles = sum(seat.piles for seat in view.scene.seats)
        frames.append(Frame(began_us, sent_us, clock_us(), piles, painter.moving))

    Painter.draw, Display.flip = noting_draw, flip_at_refresh
    return frames


if __name__ == "__main__":
    noted = watch_frames()
    main()
    Path(os.environ["FRAMES"]).write_text(json.dumps(noted))
