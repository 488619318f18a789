"""Turns what the engine said into a clip that starts at once and joins well to the next."""

from typing import Final

import numpy as np

from referee.voice.folder import RATE

_PEAK: Final = 27_000  # leaves room for a tune, which is turned down under speech
_QUIET: Final = 0.02  # as a share of the loudest sample
_BEFORE_S: Final = 0.015  # kept before the first sound, since a soft consonant creeps in
_AFTER_S: Final = 0.07  # kept after the last, as the gap between two clips
_RAMP: Final = RATE * 4 // 1000  # keeps the ends from clicking
# A clip that is longer than both of these is the engine spelling out what it cannot read.
_LONGEST_S: Final = 4
_LONGEST_LETTER_S: Final = 0.5  # a figure, or a Chinese character, is a whole word


def clip_from(mono: bytes, rate: int, letters: int) -> bytes | None:
    """The samples trimmed, levelled and in the mixer's format, or None if they are not speech."""
    said = np.frombuffer(mono, np.int16).astype(float)
    if not said.any():
        return None
    loud = np.flatnonzero(abs(said) > _QUIET * abs(said).max())
    said = said[max(0, loud[0] - round(_BEFORE_S * rate)) : loud[-1] + round(_AFTER_S * rate)]
    count = len(said) * RATE // rate
    if not 2 * _RAMP < count <= max(_LONGEST_S, letters * _LONGEST_LETTER_S) * RATE:
        return None
    clip = np.fft.irfft(np.fft.rfft(said), count)
    clip[:_RAMP] *= np.linspace(0, 1, _RAMP)
    clip[-_RAMP:] *= np.linspace(1, 0, _RAMP)
    return np.repeat(clip * _PEAK / abs(clip).max(), 2).astype(np.int16).tobytes()
