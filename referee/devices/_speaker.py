"""The TV's speaker, through SDL's mixer."""

import os
import sys
from pathlib import Path
from typing import Final

from referee._sdl import pygame
from referee.devices._pins import reason
from referee.devices._synth import RATE, samples
from referee.devices._tunes import TUNES, Tune, tune_for
from referee.messages._outputs import Cue, Signal

_BUFFER: Final = 512  # samples: 11 ms
_HEAD_START_S: Final = 1.0  # left to the first screen, unless a tune is wanted sooner
_BREATH_S: Final = 0.02  # between making one tune and the next
_SEATED: Final = tune_for(Cue(Signal.SEATED))


class Speaker:
    """The mixer stays open, because a TV that has heard nothing clips the start of a sound."""

    def __init__(self) -> None:
        self.problem: str | None = None
        self._open_s: float | None = None
        self._sounds: dict[Tune, pygame.mixer.Sound] = {}
        self._opened = False

    def play(self, tune: Tune, loudness: float) -> None:
        # The TV may have been off. Opening can hold the interpreter, so never retry during play.
        if not self._opened and (not self.problem or tune == _SEATED):
            self._open()
        if self._opened:
            sound = self._sound(tune)
            sound.set_volume(loudness)
            sound.play()

    def silence(self) -> None:
        if self._opened:
            pygame.mixer.stop()

    def tend(self, now_s: float) -> float | None:
        if self._open_s is None:
            self._open_s = now_s + _HEAD_START_S
        if now_s < self._open_s:
            return self._open_s - now_s
        if not self._opened and not self.problem:
            self._open()
        unmade = next((tune for tune in TUNES if tune not in self._sounds), None)
        if not self._opened or unmade is None:
            return None
        self._sound(unmade)
        return _BREATH_S

    def close(self) -> None:
        if self._opened:
            self._opened = False
            self._sounds.clear()
            pygame.mixer.quit()

    def _open(self) -> None:
        try:
            if _deaf():  # ALSA would take eight lines of standard error to say so
                raise pygame.error("there is no sound card")
            pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:  # pygame may lack its mixer
            self.problem = f"No sound ({reason(error)}); check the TV or speaker"
        else:
            self._opened, self.problem = True, None

    def _sound(self, tune: Tune) -> pygame.mixer.Sound:
        if tune not in self._sounds:
            self._sounds[tune] = pygame.mixer.Sound(buffer=samples(tune))
        return self._sounds[tune]


def _deaf() -> bool:
    elsewhere = os.environ.keys() & {"SDL_AUDIODRIVER", "PULSE_SERVER", "XDG_RUNTIME_DIR"}
    return sys.platform == "linux" and not elsewhere and not any(Path("/dev/snd").glob("pcm*p"))
