"""What this box is made of, as far as the table needs to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from referee.messages.keys import KeyDevice
from referee.rules.players import MOST_SEATS
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.setup import QUIET_MS

USB_RESOLUTION_US: Final = 10_000  # a keyboard or an arcade encoder may report no more often


@dataclass(frozen=True, slots=True)
class Capabilities:
    """The devices that this box has, and what they can do."""

    wired_buttons: int = 0  # buttons 1 to this are on GPIO
    wired_resolution_us: int = 1
    quiet_ms: int = QUIET_MS
    slap_keys: tuple[str, ...] = ()  # the keyboard's stand-in for each button
    flip_key: str = ""
    keys: KeyDevice = KeyDevice.KEYBOARD  # the device in use, until a key is pressed on another
    reader: bool = False
    tags_checked: bool = True  # the reader's frames have checksums, so a tag is never noise
    camera: bool = False  # one has been chosen
    configured_camera: str | None = None  # its source, which Set-up offers even if it is not found
    can_power_off: bool = False  # it is an appliance, which would only start again if it quit
    languages: tuple[str, ...] = ("en",)
    system_language: str = "en"
    on_pads: frozenset[int] = frozenset()  # the buttons for which a pad stands in just now
    on_keys: frozenset[int] = frozenset()  # the buttons last pressed on the keyboard
    usb_timed_by_kernel: bool = False  # each device then has a resolution of its own
    usb_resolutions_us: Mapping[int, int] = field(default_factory=dict)  # by button, once pressed

    @property
    def buttons(self) -> int:
        return self.wired_buttons or MOST_SEATS

    @property
    def sources(self) -> list[CardSource]:
        lacking = {CardSource.READER: not self.reader, CardSource.CAMERA: not self.camera}
        return [source for source in CardSource if not lacking.get(source)]

    @property
    def usual_source(self) -> CardSource:
        if self.camera:
            return CardSource.CAMERA
        if self.reader:
            return CardSource.READER
        return CardSource.ASK if self.wired_buttons else CardSource.BOX

    def slap_key(self, button: int) -> str:
        """The key to show for a button that is not wired."""
        if button in self.on_pads:
            return "pad"
        keyed = not self.is_wired(button) and button <= len(self.slap_keys)
        return self.slap_keys[button - 1] if keyed else ""

    def is_wired(self, button: int) -> bool:
        return button <= self.wired_buttons and button not in self.on_pads | self.on_keys

    def resolution_us(self, button: int) -> int:
        if self.is_wired(button):
            return self.wired_resolution_us
        return self.usb_resolutions_us.get(button, USB_RESOLUTION_US)
