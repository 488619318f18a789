"""The TV's speaker, or whichever other one the configuration names."""

import os
import sys
from pathlib import Path
from typing import Final

from referee.devices.mixer import Mixer
from referee.devices.sound_cards import Outlet, find_outlet, sound_cards
from referee.devices.synth import samples
from referee.devices.tunes import TUNES, Tune
from referee.errors import RefereeError
from referee.messages.settings import LOUDEST
from referee.text.wording import Text, Wording

_HEAD_START_S: Final = 1.0  # left to the first screen, unless a tune is wanted sooner
_BREATH_S: Final = 0.02  # between making one tune and the next
_LOOK_S: Final = 1.0  # between looks at where sound should go
_LAST_RETRY_S: Final = 300.0  # ALSA logs each failure, so a device that fails is tried ever less
_VOLUME_STEP: Final = 0.6  # about 4.5 dB


class Speaker:
    """Follows the TV. The mixer stays open, because a TV that has heard nothing clips a sound."""

    name = "speaker"

    def __init__(self, device: str | None = None, root: Path = Path("/")) -> None:
        """`root` is where the machine's /proc, /sys and /dev are."""
        self._device, self._root = device, root
        self.problem: Wording | None = None
        self._mixer: Mixer | None = None
        self._outlet: Outlet | None = None  # the last one tried
        self._samples: dict[Tune, bytes] = {}
        self._look_s: float | None = None
        self._retry_s, self._patience_s = 0.0, _LOOK_S
        if device:  # a desktop's sound server would take no notice of the name
            os.environ.setdefault("SDL_AUDIODRIVER", "alsa")

    def play(self, tune: Tune, volume: int) -> None:
        if self._outlet is None:
            self._open(find_outlet(self._device, self._root))
        if self._mixer:
            self._mixer.play(self._made(tune), _loudness(volume))

    def speak(self, samples: bytes, volume: int) -> None:
        if samples and self._outlet is None:
            self._open(find_outlet(self._device, self._root))
        if self._mixer:
            self._mixer.speak(samples, _loudness(volume))

    def silence(self) -> None:
        if self._mixer:
            self._mixer.silence()

    def tend(self, now_s: float) -> float:
        if self._look_s is None:
            self._look_s = now_s + _HEAD_START_S
        if now_s >= self._look_s:
            self._look_s = now_s + _LOOK_S
            self._follow(now_s)
        if self._mixer and (unmade := next((t for t in TUNES if t not in self._samples), None)):
            self._made(unmade)
            return _BREATH_S
        return self._look_s - now_s

    def close(self) -> None:
        if mixer := self._mixer:
            self._mixer = None
            mixer.close()

    def _follow(self, now_s: float) -> None:
        outlet = find_outlet(self._device, self._root)
        if outlet != self._outlet:
            self._retry_s, self._patience_s = now_s, _LOOK_S
        elif self._mixer and not self._mixer.lost:
            self._patience_s = _LOOK_S
            return
        if now_s >= self._retry_s:
            self._retry_s = now_s + self._patience_s
            self._patience_s = min(2 * self._patience_s, _LAST_RETRY_S)
            self._open(outlet)

    def _open(self, outlet: Outlet) -> None:
        self.close()
        self._outlet = outlet
        try:
            if self._deaf():  # ALSA would take eight lines of standard error to say so
                raise RefereeError(Text("there is no sound card"))
            self._mixer, self.problem = Mixer(outlet.alsa_device), None
        except RefereeError as error:
            self.problem = (
                Text(
                    "No sound from {outlet} ({why}); check the TV or speaker",
                    outlet=outlet.name,
                    why=error.wording,
                )
                if outlet.name
                else Text("No sound ({why}); check the TV or speaker", why=error.wording)
            )

    def _deaf(self) -> bool:
        elsewhere = os.environ.keys() & {"SDL_AUDIODRIVER", "PULSE_SERVER", "XDG_RUNTIME_DIR"}
        return sys.platform == "linux" and not elsewhere and not sound_cards(self._root)

    def _made(self, tune: Tune) -> bytes:
        if tune not in self._samples:
            self._samples[tune] = samples(tune)
        return self._samples[tune]


def _loudness(volume: int) -> float:
    return _VOLUME_STEP ** max(0, LOUDEST - volume)
