"""Opens the devices that a configuration describes."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from referee._errors import RefereeError
from referee.config import Config
from referee.devices._camera_link import CameraLink
from referee.devices._chip import find_chip
from referee.devices._gpiod_buttons import GpiodButtons
from referee.devices._gpiozero_buttons import GpiozeroButtons
from referee.devices._keypad import MatrixKeypad
from referee.devices._lamps import Lamps
from referee.devices._pins import PinFactory, open_pin_factory
from referee.devices._service import Service
from referee.devices._sound import Sound, open_sound
from referee.devices._source import Source
from referee.table._keys import KeyDevice
from referee.table._kit import Kit
from referee.table._memory import Memory

Buttons = GpiodButtons | GpiozeroButtons


@dataclass
class Fittings:
    kit: Kit
    sources: list[Source] = field(default_factory=list)
    lamps: Lamps | None = None
    on_demand: dict[str, Callable[[], Source]] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)  # what the box must go on without
    camera: CameraLink | None = None
    sound: Sound | None = None
    service: Service | None = None


class Header:
    """The GPIO header. Whatever is opened on it is closed with `cleanup`."""

    def __init__(self, config: Config, cleanup: ExitStack) -> None:
        self._config, self._cleanup = config, cleanup
        self.factory: Callable[[], PinFactory] = cache(self._open_factory)
        self.backend, self.chip = config.buttons.backend, None
        if self.backend != "keyboard":
            self.chip = Path(config.gpio.chip) if config.gpio.chip else find_chip()
        if self.backend == "auto":
            self.backend = "gpiod" if self.chip else "keyboard"

    def open_buttons(self) -> Buttons | None:
        wiring = self._config.buttons
        buttons: Buttons
        if self.backend == "keyboard" or not (wiring.pins or wiring.flip_pins):
            return None
        if self.backend == "gpiozero":
            buttons = GpiozeroButtons(self.factory(), wiring.pins, wiring.flip_pins)
        elif self.chip:
            buttons = GpiodButtons(self.chip, wiring.pins, wiring.flip_pins)
        else:
            raise RefereeError(
                "buttons: the gpiod back end finds no Raspberry Pi GPIO chip; "
                'name one with chip under [gpio], or set backend = "keyboard"'
            )
        return self._cleanup.enter_context(closing(buttons))

    def _open_factory(self) -> PinFactory:
        factory = open_pin_factory(self._config.gpio.pin_factory, self.chip)
        return self._cleanup.enter_context(closing(factory))


def open_fittings(config: Config, memory: Memory, clips: Path, cleanup: ExitStack) -> Fittings:
    header = Header(config, cleanup)
    buttons = header.open_buttons()
    sources: list[Source] = [buttons] if buttons else []
    lamps, keypad, problems = None, None, {}
    factory = None
    buzzer = config.sound.buzzer
    wired = config.lamps.pins or config.keypad.rows or buzzer is not None
    if header.backend != "keyboard" and wired:
        try:
            factory = header.factory()
        except RefereeError as error:  # the buttons can do without it
            problems["lamps"] = f"No lamps, keypad or buzzer: {error}"
    if factory and config.lamps.pins:
        lamps = cleanup.enter_context(closing(Lamps(factory, config.lamps.pins)))
    if factory and config.keypad.rows:
        keypad = MatrixKeypad(factory, config.keypad.rows, config.keypad.columns)
        sources.append(cleanup.enter_context(closing(keypad)))
    sound = cleanup.enter_context(closing(open_sound(buzzer, factory, memory.volume, memory.muted)))

    if service := Service.find():
        sources.append(cleanup.enter_context(closing(service)))

    on_demand: dict[str, Callable[[], Source]] = {}
    if config.reader.kind:
        on_demand["reader"] = partial(_open_reader, config)
    camera = CameraLink(config.camera.source, clips) if config.camera.source else None
    if camera:
        on_demand["camera"] = camera.open
    kit = Kit(
        wired_buttons=len(config.buttons.pins) if buttons else 0,
        wired_resolution_us=buttons.resolution_us if buttons else 1,
        quiet_ms=config.buttons.quiet_ms,
        slap_keys=config.keyboard.slaps,
        flip_key="" if buttons else config.keyboard.flip,
        keys=KeyDevice.KEYPAD if keypad else KeyDevice.KEYBOARD,
        reader="reader" in on_demand,
        tags_checked=config.reader.kind != "line",
        camera=camera is not None,
        can_power_off=service is not None and service.can_power_off,
    )
    return Fittings(kit, sources, lamps, on_demand, problems, camera, sound, service)


def _open_reader(config: Config) -> Source:
    from referee.devices.readers._reader import Reader

    reader = config.reader
    return Reader(reader.kind or "", reader.port, baud=reader.baud, delay_ms=reader.delay_ms)
