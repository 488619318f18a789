"""Lights every lamp, to say that it is safe to unplug.

The box itself cannot: it ends before the SD card is finished with. systemd/referee-notice runs this
afterwards, when nothing can be written any more: `python -m referee.app.all_clear CONFIG SECONDS`.
"""

import sys
import time
from contextlib import ExitStack
from pathlib import Path

import gpiod
from gpiod.line import Direction, Value

from referee.config import load_config
from referee.devices.chip import find_chip


def light_every_lamp(path: Path, seconds: float) -> None:
    config = load_config(path)
    chip = config.gpio.chip or find_chip()
    with ExitStack() as cleanup:
        if chip and config.lamps.pins and config.buttons.backend != "keyboard":
            lit = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value.ACTIVE)
            cleanup.enter_context(gpiod.request_lines(str(chip), {config.lamps.pins: lit}))
        time.sleep(seconds)


if __name__ == "__main__":
    light_every_lamp(Path(sys.argv[1]), float(sys.argv[2]))
