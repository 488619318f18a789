"""When a slapper's name is heard: `make bench-voice`.

The real loop plays with the real Piper. SDL's disk driver hands over what the mixer plays, and
each name is found in that by its waveform. It runs in real time, so the machine must be otherwise
idle. A missed target exits with 1.
"""

import argparse
import os
import statistics
import sys
import tempfile
import threading
import time
from bisect import bisect_right
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from referee.app.box import Box
from referee.app.devices import Devices
from referee.cli import main as referee
from referee.config import SoundSection
from referee.devices.sound import open_sound
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import FlipEdge, Shown, SlapEdge
from referee.messages.outputs import Lit
from referee.messages.settings import Settings
from referee.messages.speech import Verbosity
from referee.messages.views import View
from referee.rules.cards import parse_card
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.runtime.source import Mailbox, clock_us
from referee.table.ratscrew.game import RatScrewGame
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from referee.text.language import ENGLISH
from referee.voice.engine import Engine
from referee.voice.folder import RATE, VoiceFolder
from referee.voice.texts import Texts
from referee.voice.voice import Voice
from tests.app.listeners import Hearing
from tests.benchmarks.program import family, heading, percentile, row, verdict
from tests.table.evening import seated

NAMES = "Ann", "Bob", "Emma", "Oliver", "Grandma", "Sam"
TARGET_US = 100_000
LISTENING_S = 1.7  # long enough for the name and the pattern


class Race(NamedTuple):
    name: str
    pressed_us: int
    lit_us: int  # the ruling lights the lamp in the same turn of the loop
    engines: int  # processes that were rendering just after it


class Microphone:
    """Takes what SDL's disk driver writes, and notes when each block of it came."""

    def __init__(self, pipe):
        os.mkfifo(pipe)
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(pipe))
        self._bytes, self._ends, self._times_us = bytearray(), [], []
        threading.Thread(target=self._record, args=[pipe], daemon=True).start()

    def _record(self, pipe):
        with pipe.open("rb", buffering=0) as wire:
            while block := wire.read(65536):
                self._times_us.append(clock_us())
                self._bytes += block
                self._ends.append(len(self._bytes) // 4)

    def after(self, us):
        """The first sample to come after this time, and the sound from there on."""
        start = self._ends[bisect_right(self._times_us, us) - 1]
        return start, mono(self._bytes[start * 4 : (start + round(LISTENING_S * RATE)) * 4])

    def came_us(self, sample):
        """When a sample came, counting the time that its block takes to play up to it."""
        block = bisect_right(self._ends, sample)
        return self._times_us[block] + (sample - self._ends[block - 1]) * 10**6 // RATE


def mono(stereo):
    return np.frombuffer(bytes(stereo), np.int16)[::2] / 32768


def play(folder, verbosity, races):
    """Every card is a 7, and two players race for each double."""
    with ExitStack() as cleanup:
        sound = cleanup.enter_context(closing(open_sound(SoundSection(), None, 5, muted=False)))
        voice = cleanup.enter_context(closing(Voice(folder.path.parent, sound.speak)))
        wires, lit_us, rng = cleanup.enter_context(closing(Mailbox())), [], Random(1)
        capabilities = Capabilities(wired_buttons=len(NAMES))
        stage = Stage(capabilities, Settings(seating=seated(*NAMES)), rng, clock_us())
        open_home(stage)
        stage.remember(verbosity=verbosity, volume=5)
        setup = RatScrewSetup(NAMES, stacks=((parse_card("7H"),) * 90,) * len(NAMES))
        stage.open(RatScrewGame(stage, setup, stage.home))

        def shown(view):
            if view.receipt is not None:
                wires.put(Shown(clock_us(), view.receipt))

        def press(kind, button, after_us=0):
            us = clock_us() + after_us
            wires.put(kind(us, button, True), kind(us + 60_000, button, False))
            return us

        lamps = Hearing(lambda lit: lit_us.append((clock_us(), lit.buttons)), Lit)
        devices = Devices(capabilities, [wires, voice.statuses], [lamps, sound, voice])
        box = cleanup.enter_context(closing(Box(Table(stage), devices, [Hearing(shown, View)])))
        (loop := threading.Thread(target=box.run)).start()
        cleanup.callback(loop.join)
        cleanup.callback(box.stop)
        time.sleep(5)  # the speaker makes its tunes, and the engine renders the names
        while family(os.getpid())[1:]:
            time.sleep(0.5)
        seats = range(1, len(NAMES) + 1)
        winners = [seat for _ in range(races) for seat in rng.sample(seats, len(seats))]
        for winner in winners[:races]:
            for _ in range(2):
                press(FlipEdge, 0)
                time.sleep(0.15 + rng.random() / 50)
            rival = winner % len(NAMES) + 1
            pressed_us = press(SlapEdge, winner)
            press(SlapEdge, rival, rng.randint(3_000, 40_000))
            # By then the margin is being said, and the next name must cut it off.
            time.sleep(LISTENING_S + 0.4)
            lit = next(us for us, buttons in lit_us if us > pressed_us and winner in buttons)
            yield Race(NAMES[winner - 1], pressed_us, lit, len(family(os.getpid())[1:]))


def name_began_us(microphone, folder, race):
    clip = mono(folder.samples(Texts(ENGLISH, Settings()).of_name(race.name)))
    start, sound = microphone.after(race.pressed_us)
    size = len(sound) + len(clip)
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(clip, size).conj(), size)
    found = int(likeness[: len(sound)].argmax())
    assert likeness[found] > 0.8 * clip @ clip, f"{race.name} was not said"
    return microphone.came_us(start + found)


def synthesis_us(folder):
    """The baseline: what a ruling would wait if a running engine said each name there and then."""
    with closing(Engine(folder)) as engine:
        engine.render("Ready.")
        for name in NAMES:
            began_us = clock_us()
            engine.render(f"{name}!")
            yield clock_us() - began_us


def figures(what, delays_us):
    marks_us = statistics.median(delays_us), percentile(delays_us, 99)
    row(what, *(f"{us / 1000:.1f} ms" for us in marks_us))
    return marks_us


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=102)
    parser.add_argument("--data", type=Path, default="build/voice", help="where the voice is kept")
    asked = parser.parse_args()
    assert referee(["voice", "--data", str(asked.data)]) == 0
    folder = VoiceFolder.standard(asked.data)
    with tempfile.TemporaryDirectory() as scratch:
        Microphone(Path(scratch, "unheard"))
        silent = list(play(folder, Verbosity.OFF, asked.races // 4))
        microphone = Microphone(Path(scratch, "heard"))
        races = list(play(folder, Verbosity.FULL, asked.races))
        heading("from the press to", "median", "99th percentile")
        silent_us, _ = figures("the lamp, speech off", [r.lit_us - r.pressed_us for r in silent])
        lamp_us, _ = figures("the lamp", [race.lit_us - race.pressed_us for race in races])
        named = [(race, name_began_us(microphone, folder, race)) for race in races]
        figures("the name", [us - race.pressed_us for race, us in named])
        heading("from the ruling to", "median", "99th percentile")
        _, name_us = figures("the name", [us - race.lit_us for race, us in named])
        figures("a name synthesised on demand, the baseline", list(synthesis_us(folder)))
    print()
    met = [
        verdict("the name within 100 ms of the ruling, 99 times in 100", name_us <= TARGET_US),
        verdict("the lamp no later, to half a millisecond", lamp_us <= silent_us + 500),
        verdict("no engine running during play", not any(race.engines for race in races)),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
