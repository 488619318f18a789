"""The SDL mixer that comes with pygame, called through ctypes.

pygame holds the interpreter while a device opens, which would hold up the lamps. ctypes lets go.
It also spares the referee's process the 8 MB that importing pygame takes.
"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from typing import Final

from referee.devices.synth import RATE
from referee.errors import RefereeError

_SYSTEMS_DEVICE: Final = os.environ.get("AUDIODEV", "default")
_BUFFER: Final = 512  # samples: 11 ms
_SIGNED_16: Final = 0x8010 if sys.byteorder == "little" else 0x9010
_INIT_AUDIO: Final = 0x10
_FULL_VOLUME: Final = 128
_PLAYING: Final = 1
_DEVICE_IDS: Final = range(1, 17)  # the mixer does not say which one it was given
_SPEECH: Final = 0  # the channel that is kept for it
_UNDER_SPEECH: Final = _FULL_VOLUME // 4  # how loud a tune is while the box speaks
_ANY_CHANNEL = _ALL_CHANNELS = _TO_THE_END = -1


class Mixer:
    """An open sound device, on which sounds may overlap. SDL allows one at a time."""

    def __init__(self, alsa_device: str | None) -> None:
        """With no device named, SDL and the system choose."""
        self._sdl = sdl = _library()
        self._chunks: dict[bytes, int] = {}  # SDL plays straight from each key's own memory
        self._speech: tuple[int, bytes] | None = None  # the last sentence's chunk, and its memory
        # A device that is named in the call is opened as `hw:`, which a Pi's HDMI cards refuse.
        os.environ["AUDIODEV"] = alsa_device or _SYSTEMS_DEVICE
        if sdl.SDL_InitSubSystem(_INIT_AUDIO) or sdl.Mix_OpenAudioDevice(
            RATE, _SIGNED_16, 2, _BUFFER, None, 0
        ):
            why = sdl.SDL_GetError().decode(errors="replace")
            sdl.SDL_QuitSubSystem(_INIT_AUDIO)
            raise RefereeError(why)
        sdl.Mix_ReserveChannels(_SPEECH + 1)

    @property
    def lost(self) -> bool:
        """SDL gives a device up for good once a write to it has failed."""
        return _PLAYING not in map(self._sdl.SDL_GetAudioDeviceStatus, _DEVICE_IDS)

    def play(self, samples: bytes, loudness: float) -> None:
        """Start signed 16-bit stereo samples at `RATE`. They are kept until the mixer closes."""
        if samples not in self._chunks:
            self._chunks[samples] = self._sdl.Mix_QuickLoad_RAW(samples, len(samples))
        chunk = self._chunks[samples]
        self._sdl.Mix_VolumeChunk(chunk, round(loudness * _FULL_VOLUME))
        if not self._sdl.Mix_Playing(_SPEECH):
            self._sdl.Mix_Volume(_ALL_CHANNELS, _FULL_VOLUME)
        self._sdl.Mix_PlayChannelTimed(_ANY_CHANNEL, chunk, 0, _TO_THE_END)

    def speak(self, samples: bytes, loudness: float) -> None:
        """Cut off the last sentence, and start this one over the tunes. Only it is kept."""
        self._forget_speech()
        if samples:
            chunk = self._sdl.Mix_QuickLoad_RAW(samples, len(samples))
            self._speech = chunk, samples
            self._sdl.Mix_VolumeChunk(chunk, round(loudness * _FULL_VOLUME))
            self._sdl.Mix_Volume(_ALL_CHANNELS, _UNDER_SPEECH)
            self._sdl.Mix_Volume(_SPEECH, _FULL_VOLUME)
            self._sdl.Mix_PlayChannelTimed(_SPEECH, chunk, 0, _TO_THE_END)

    def silence(self) -> None:
        self._sdl.Mix_HaltChannel(_ALL_CHANNELS)

    def close(self) -> None:
        self._forget_speech()
        for chunk in self._chunks.values():
            self._sdl.Mix_FreeChunk(chunk)
        self._sdl.Mix_CloseAudio()
        self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)

    def _forget_speech(self) -> None:
        if self._speech:
            self._sdl.Mix_FreeChunk(self._speech[0])  # which stops it, before its memory goes
            self._speech = None


@cache
def _library() -> ctypes.CDLL:
    pygame = find_spec("pygame")
    module = pygame and PathFinder.find_spec("mixer", pygame.submodule_search_locations)
    if not module:
        raise RefereeError("pygame has no mixer")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    sdl = ctypes.CDLL(module.origin)  # which finds names in the libraries that it uses
    sdl.SDL_GetError.restype = c_char_p
    sdl.Mix_QuickLoad_RAW.argtypes, sdl.Mix_QuickLoad_RAW.restype = (c_char_p, c_uint32), c_void_p
    sdl.Mix_VolumeChunk.argtypes = c_void_p, c_int
    sdl.Mix_PlayChannelTimed.argtypes = c_int, c_void_p, c_int, c_int
    sdl.Mix_FreeChunk.argtypes = (c_void_p,)
    return sdl
