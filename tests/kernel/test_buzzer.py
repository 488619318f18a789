"""The buzzer through real lgpio, heard by the kernel's own trace of writes to its line."""

import itertools
import math
import random
import re
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from referee.devices.buzzer import Buzzer
from referee.devices.pins import open_pin_factory
from referee.devices.sound import Sound
from referee.messages.outputs import Cue, SettingsChanged, Signal
from referee.messages.settings import LOUDEST, Settings

PIN = 18
TRACING = Path("/sys/kernel/tracing")


@pytest.fixture
def hear(board):
    """Plays a cue, and gives the length of each pulse in microseconds."""
    subprocess.run(["mount", "-t", "tracefs", "tracing", TRACING], check=True)
    (TRACING / "events/gpio/gpio_value/enable").write_text("1")

    def pulses(cue, volume, seconds):
        (TRACING / "trace").write_text("")
        sound.take(SettingsChanged(Settings(volume=volume)))
        sound.take(cue)
        time.sleep(seconds)
        trace = (TRACING / "trace").read_text()
        writes = re.findall(r"([\d.]+): gpio_value: \d+ set (\d)", trace)
        edges = [next(same) for _, same in itertools.groupby(writes, lambda write: write[1])]
        assert not board.high(PIN)
        return [
            1e6 * (float(end) - float(start))
            for (start, level), (end, _) in itertools.pairwise(edges)
            if level == "1"
        ]

    with (
        closing(open_pin_factory("lgpio", board.chip)) as factory,
        closing(Sound([Buzzer(factory, PIN)], LOUDEST, muted=False)) as sound,
    ):
        yield pulses
    (TRACING / "events/gpio/gpio_value/enable").write_text("0")
    subprocess.run(["umount", TRACING], check=True)


def test_every_tick_sounds(hear):
    rng = random.Random(1)
    counts = [len(hear(Cue(Signal.CARD), 3, rng.uniform(0.08, 0.12))) for _ in range(100)]
    print(f"{sum(map(bool, counts))} of 100 ticks, of {min(counts)} to {max(counts)} pulses")
    assert 3 <= min(counts) <= max(counts) <= 7


@pytest.mark.parametrize(("signal", "hz"), [(Signal.CARD, 1046), (Signal.FIRST, 2093)])
def test_each_volume_is_plainly_louder_than_the_last(hear, signal, hz):
    widths = [statistics.median(hear(Cue(signal), v, 0.3)) for v in range(1, LOUDEST + 1)]
    decibels = [20 * math.log10(math.sin(math.pi * hz * us / 1e6)) for us in widths]
    print([round(us) for us in widths], "µs,", [round(db, 1) for db in decibels], "dB")
    assert all(louder - quieter > 2.5 for quieter, louder in itertools.pairwise(decibels))
