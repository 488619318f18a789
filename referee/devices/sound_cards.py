"""Which sound card to play on. ALSA's own default, on a Pi 3 or 4, is the headphone jack."""

import contextlib
import re
from pathlib import Path
from typing import Final, NamedTuple

from referee.runtime.video_sockets import screen_sockets

_CARDS_OF_SOCKETS: Final = {"HDMI-A-1": ("vc4hdmi0", "vc4hdmi"), "HDMI-A-2": ("vc4hdmi1",)}
_EDID_BLOCK: Final = 128
_CTA_TAG, _BASIC_AUDIO = 2, 0x40


class Outlet(NamedTuple):
    """Where sound should go."""

    name: str | None = None  # a card or any other ALSA device; None leaves it to the system
    is_card: bool = False
    socket: str | None = None  # the video socket that carries it

    @property
    def alsa_device(self) -> str | None:
        # `hw:` cannot convert to HDMI's format, and a desktop's `default:` takes no card.
        return f"sysdefault:CARD={self.name}" if self.is_card else self.name


def sound_cards(root: Path) -> list[str]:
    """The names of the cards that can play. A webcam's microphone is a card, too."""
    try:
        listing = (root / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return []
    cards = re.findall(r"(?m)^ *(\d+) \[(\S+) *\]", listing)
    return [name for number, name in cards if any(root.glob(f"dev/snd/pcmC{number}D*p"))]


def find_outlet(device: str | None, root: Path) -> Outlet:
    """The configured device, or else a Pi's TV, or else its first other card."""
    cards = sound_cards(root)
    if device:
        card = next((card for card in cards if card.lower() == device.lower()), None)
        return Outlet(card or device, is_card=card is not None)
    others = [card for card in cards if not card.startswith("vc4hdmi")]
    if others == cards:
        return Outlet()
    folder = root / "sys/class/drm"
    for name, found in screen_sockets(folder).items():
        socket = name.partition("-")[2]
        for card in _CARDS_OF_SOCKETS.get(socket, ()):
            if found and card in cards and _takes_sound(folder / name):
                return Outlet(card, True, socket)
    return Outlet(others[0], True) if others else Outlet()


def _takes_sound(socket: Path) -> bool:
    """Whether the screen says that it has a speaker, or says nothing at all."""
    edid = b""
    with contextlib.suppress(OSError):
        edid = (socket / "edid").read_bytes()
    blocks = range(_EDID_BLOCK, len(edid) - 3, _EDID_BLOCK)
    return not edid or any(edid[at] == _CTA_TAG and edid[at + 3] & _BASIC_AUDIO for at in blocks)
