"""The header's chip and its lines, looked at and never claimed."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from referee.check.finding import fault, fault_in, note, ok
from referee.check.machine import Machine
from referee.config import Config
from referee.devices.chip import check_free
from referee.devices.gpio_header import GpioHeader
from referee.errors import RefereeError
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.text.wording import Text

_THE_KERNELS: Final = ("power.button", "reader.port")  # the boot files hand these to its drivers


def check_gpio(machine: Machine, config: Config) -> Iterator[Finding]:
    try:
        with ExitStack() as cleanup:
            yield from _check_header(machine, config, GpioHeader(config, cleanup))
    except RefereeError as error:
        yield fault_in(error.wording)


def _check_header(machine: Machine, config: Config, header: GpioHeader) -> Iterator[Finding]:
    if config.buttons.backend == "keyboard":
        yield note(Text("the configuration turns the header off; slap with the keyboard or pads"))
    elif header.chip:
        yield from _check_lines(machine, config, header.chip)
    elif machine.pi or header.backend == "gpiod":
        yield fault(
            Text("there is no Raspberry Pi GPIO chip"),
            Text(
                "name the one that `gpiodetect` lists with chip under [gpio], or set backend "
                '= "keyboard" under [buttons]'
            ),
        )
    elif header.backend == "keyboard":
        yield note(
            Text("this is not a Raspberry Pi, so there are no wired buttons, lamps or keypad")
        )
    driven = config.lamps.pins or config.keypad.rows or config.sound.buzzer
    if header.backend == "gpiozero" or (header.chip and driven):
        header.factory()
        yield ok(
            Text("gpiozero's {pin_factory} pin factory starts", pin_factory=config.gpio.pin_factory)
        )


def _check_lines(machine: Machine, config: Config, path: Path) -> Iterator[Finding]:
    import gpiod

    check_free(path, ())
    parts = {pin: part for pin, setting, part in config.pins() if setting not in _THE_KERNELS}
    holders: dict[str, list[int]] = defaultdict(list)
    with gpiod.Chip(str(path)) as chip:
        info = chip.get_info()
        yield ok(
            Text(
                "{path} is {label}, with {count} lines",
                path=path,
                label=info.label,
                count=info.num_lines,
            )
        )
        check_free(path, (pin for pin in parts if pin >= info.num_lines))
        for pin in parts:
            if (line := chip.get_line_info(pin)).used:
                holders[line.consumer].append(pin)
    if not holders:
        yield ok(Text("all {count} pins are free", count=len(parts)))
    # Whatever uses lgpio holds its lines as "lg".
    ours = holders.pop("referee", []) + (holders.pop("lg", []) if machine.box_is_running else [])
    if ours:
        yield ok(Text("{count} pins are held by the running referee", count=len(ours)))
    for holder, pins in holders.items():
        held = Safe(", ".join(f"{pin} ({parts[pin]})" for pin in pins))
        yield fault(
            Text(
                "{holder} holds GPIO {pins}",
                holder=repr(holder) if holder else Text("the kernel"),
                pins=held,
            ),
            Text("stop that program, turn that interface off in config.txt, or choose other pins"),
        )
