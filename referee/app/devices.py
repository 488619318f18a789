"""Opens the devices that a configuration describes."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from referee.app.filming import ClipRecorder
from referee.app.listeners import Listener
from referee.config import Config
from referee.controls.keyboard import reader_delay_us
from referee.devices.cameras import CameraFinder
from referee.devices.gpio_header import GpioHeader
from referee.devices.keypad import MatrixKeypad
from referee.devices.lamps import Lamps
from referee.devices.pins import PinFactory
from referee.devices.readers.typing import TypingReader
from referee.devices.service import Service
from referee.devices.sound import open_sound
from referee.devices.usb.controls import UsbControls
from referee.errors import RefereeError
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import Status
from referee.messages.keys import KeyDevice
from referee.messages.problems import (
    LAMPS_OUT,
    READER_OUT,
    Device,
)
from referee.messages.settings import Settings
from referee.runtime.desktop import has_no_desktop
from referee.runtime.source import Mailbox, Source
from referee.text.installed import language_codes, system_language
from referee.text.wording import Text
from referee.vision.camera import Camera
from referee.vision.messages import DeckSetup
from referee.voice.voice import Voice


@dataclass
class Devices:
    """The open devices of a box, sorted by what the loop does with them."""

    capabilities: Capabilities
    sources: list[Source] = field(default_factory=list)
    listeners: list[Listener] = field(default_factory=list)
    on_demand: dict[Device, Callable[[], Source]] = field(default_factory=dict)  # how to open each
    service: Service | None = None
    camera: Camera | None = None

    @property
    def can_do_without_a_screen(self) -> bool:
        """Whether there are wired controls, or the box is a service and waits for its TV."""
        keypad = self.capabilities.keys is not KeyDevice.KEYBOARD
        return bool(self.capabilities.wired_buttons or keypad or self.service)


def open_devices(config: Config, settings: Settings, data: Path, cleanup: ExitStack) -> Devices:
    """`data` is the data folder, which holds the voice, the clips and the taught cards."""
    problems = cleanup.enter_context(closing(Mailbox()))
    sources: list[Source] = [problems]
    listeners: list[Listener] = []

    header = GpioHeader(config, cleanup)
    if buttons := header.open_buttons():
        sources.append(buttons)
    factory, keypad = _pin_factory(config, header, problems), None
    if factory and config.lamps.pins:
        listeners.append(cleanup.enter_context(closing(Lamps(factory, config.lamps.pins))))
    if factory and config.keypad.rows:
        keypad = MatrixKeypad(factory, config.keypad.rows, config.keypad.columns)
        sources.append(cleanup.enter_context(closing(keypad)))
    if usb_timed_by_kernel := has_no_desktop():  # or else the screen's process reads the window's
        sources.append(cleanup.enter_context(closing(UsbControls(config))))

    sound = open_sound(config.sound, factory, settings.volume, settings.muted)
    listeners.append(cleanup.enter_context(closing(sound)))
    voice = Voice(data, sound.speak)
    listeners.append(cleanup.enter_context(closing(voice)))
    sources += [sound.statuses, voice.statuses]

    if service := Service.find():
        sources.append(cleanup.enter_context(closing(service)))

    camera = Camera(settings.camera, deck=DeckSetup.of(config.camera.deck, data))
    recorder = ClipRecorder(camera, data / "clips", problems.put)
    listeners += [camera, cleanup.enter_context(closing(recorder))]
    sources.append(cleanup.enter_context(closing(CameraFinder())))
    on_demand: dict[Device, Callable[[], Source]] = {
        Device.READER: partial(_open_reader, config),
        Device.CAMERA: camera.open,
    }

    capabilities = Capabilities(
        wired_buttons=len(config.buttons.pins) if buttons else 0,
        wired_resolution_us=buttons.resolution_us if buttons else 1,
        quiet_ms=config.buttons.quiet_ms,
        slap_keys=config.keyboard.slaps,
        flip_key="" if buttons else config.keyboard.flip,
        keys=keypad.device if keypad else KeyDevice.KEYBOARD,
        reader=config.reader.kind is not None,
        tags_checked=config.reader.kind not in ("line", "keyboard"),
        usb_timed_by_kernel=usb_timed_by_kernel,
        camera=settings.camera is not None,
        configured_camera=config.camera.source,
        can_power_off=service is not None and service.can_power_off,
        languages=language_codes(),
        system_language=system_language(),
    )
    return Devices(capabilities, sources, listeners, on_demand, service, camera)


def _pin_factory(config: Config, header: GpioHeader, problems: Mailbox) -> PinFactory | None:
    """What drives the lamps, the keypad and the buzzer. The buttons can do without it."""
    wired = config.lamps.pins or config.keypad.rows or config.sound.buzzer is not None
    try:
        return header.factory() if wired and header.backend != "keyboard" else None
    except RefereeError as error:
        problems.put(
            Status(LAMPS_OUT, Text("No lamps, keypad or buzzer: {why}", why=error.wording))
        )
        return None


def _open_reader(config: Config) -> Source:
    from referee.devices.readers.reader import Reader

    reader = config.reader
    if reader.kind is None:
        return _absent_reader()
    if (delay_us := reader_delay_us(config)) is not None:
        return TypingReader(delay_us)
    return Reader(reader.kind, reader.port, baud=reader.baud, delay_ms=reader.delay_ms)


def _absent_reader() -> Source:
    """Stands in for the reader that a carried-on game had, and that this box lacks."""
    source = Mailbox()
    source.put(Status(READER_OUT, Text("No reader is set up in the configuration")))
    return source
