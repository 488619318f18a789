"""Tunes as samples. The loops are Python's own, so other threads can always break in."""

import random
from array import array
from math import exp, sin, tau
from typing import Final

from referee.devices.tunes import Note, Timbre, Tune

RATE: Final = 48_000  # HDMI's own, so nothing has to be resampled
_PEAK: Final = 15_000  # two tunes at once do not clip
_ATTACK: Final = RATE * 3 // 1000  # these two ramps keep a note from clicking
_RELEASE: Final = RATE * 12 // 1000
_TABLE: Final = 1024

# The strengths of the harmonics, and how far a note has died away at its end, in nepers.
_TIMBRES: Final = {
    Timbre.BELL: ((1, 0.35, 0.12, 0.05), 2.2),
    Timbre.WOOD: ((1, 0, 0.08, 0.2), 3.2),
    Timbre.REED: ((1, 0.5, 0.6, 0.3, 0.3, 0.15), 0.7),
}


def samples(tune: Tune) -> bytes:
    """Signed 16-bit stereo, in this machine's byte order."""
    mono = array("h")
    for note in tune.notes:
        wave = _rustle(note) if tune.timbre is Timbre.PAPER else _tone(note, tune.timbre)
        for i in range(_ATTACK):
            wave[i] *= i / _ATTACK
        for i in range(_RELEASE):
            wave[-1 - i] *= i / _RELEASE
        peak = _PEAK * tune.level
        mono.extend(int(value * peak) for value in wave)
    stereo = mono * 2
    stereo[::2] = stereo[1::2] = mono
    return stereo.tobytes()


def _tone(note: Note, timbre: Timbre) -> list[float]:
    harmonics, decay = _TIMBRES[timbre]
    cycle = [
        sum(strength * sin(tau * n * i / _TABLE) for n, strength in enumerate(harmonics, 1))
        for i in range(_TABLE)
    ]
    count, step, scale = RATE * note.ms // 1000, _TABLE * note.hz / RATE, 1 / max(cycle)
    return [cycle[int(i * step) % _TABLE] * scale * exp(-decay * i / count) for i in range(count)]


def _rustle(note: Note) -> list[float]:
    """Noise with its hiss taken off."""
    noise, count = random.Random(0), RATE * note.ms // 1000
    wave, value = [], 0.0
    for i in range(count):
        value += 0.3 * (noise.uniform(-1, 1) - value)
        wave.append(value * exp(-2 * i / count))
    return wave
