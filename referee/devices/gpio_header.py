"""The GPIO header, and the choice of back end for its buttons."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from referee.config import Config
from referee.devices.chip import find_chip
from referee.devices.gpiod_buttons import GpiodButtons
from referee.devices.gpiozero_buttons import GpiozeroButtons
from referee.devices.pins import PinFactory, open_pin_factory
from referee.errors import RefereeError
from referee.text.wording import Text

WiredButtons = GpiodButtons | GpiozeroButtons


class GpioHeader:
    """The GPIO header. Whatever is opened on it is closed with `cleanup`."""

    def __init__(self, config: Config, cleanup: ExitStack) -> None:
        self._config, self._cleanup = config, cleanup
        self.factory: Callable[[], PinFactory] = cache(self._open_factory)
        self.backend, self.chip = config.buttons.backend, None
        if self.backend != "keyboard":
            self.chip = Path(config.gpio.chip) if config.gpio.chip else find_chip()
        if self.backend == "auto":
            self.backend = "gpiod" if self.chip else "keyboard"

    def open_buttons(self) -> WiredButtons | None:
        wiring = self._config.buttons
        buttons: WiredButtons
        if self.backend == "keyboard" or not (wiring.pins or wiring.flip_pins):
            return None
        if self.backend == "gpiozero":
            buttons = GpiozeroButtons(self.factory(), wiring.pins, wiring.flip_pins)
        elif self.chip:
            buttons = GpiodButtons(self.chip, wiring.pins, wiring.flip_pins)
        else:
            raise RefereeError(
                Text(
                    "buttons: the gpiod back end finds no Raspberry Pi GPIO chip; name one with "
                    'chip under [gpio], or set backend = "keyboard"'
                )
            )
        return self._cleanup.enter_context(closing(buttons))

    def _open_factory(self) -> PinFactory:
        factory = open_pin_factory(self._config.gpio.pin_factory, self.chip)
        return self._cleanup.enter_context(closing(factory))
