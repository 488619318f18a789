"""The header's chip and its lines, looked at and never claimed."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from referee.check.finding import Finding, fault, fault_in, note, ok
from referee.check.machine import Machine
from referee.config import Config
from referee.devices.chip import check_free
from referee.devices.gpio_header import GpioHeader
from referee.errors import RefereeError

_THE_KERNELS: Final = ("power.button", "reader.port")  # the boot files hand these to its drivers


def check_gpio(machine: Machine, config: Config) -> Iterator[Finding]:
    try:
        with ExitStack() as cleanup:
            yield from _check_header(machine, config, GpioHeader(config, cleanup))
    except RefereeError as error:
        yield fault_in(error)


def _check_header(machine: Machine, config: Config, header: GpioHeader) -> Iterator[Finding]:
    if config.buttons.backend == "keyboard":
        yield note("the configuration turns the header off; slap with the keyboard or pads")
    elif header.chip:
        yield from _check_lines(machine, config, header.chip)
    elif machine.pi or header.backend == "gpiod":
        yield fault(
            "there is no Raspberry Pi GPIO chip",
            "name the one that `gpiodetect` lists with chip under [gpio], "
            'or set backend = "keyboard" under [buttons]',
        )
    elif header.backend == "keyboard":
        yield note("this is not a Raspberry Pi, so there are no wired buttons, lamps or keypad")
    driven = config.lamps.pins or config.keypad.rows or config.sound.buzzer
    if header.backend == "gpiozero" or (header.chip and driven):
        header.factory()
        yield ok(f"gpiozero's {config.gpio.pin_factory} pin factory starts")


def _check_lines(machine: Machine, config: Config, path: Path) -> Iterator[Finding]:
    import gpiod

    check_free(path, ())
    parts = {pin: part for pin, setting, part in config.pins() if setting not in _THE_KERNELS}
    holders: dict[str, list[int]] = defaultdict(list)
    with gpiod.Chip(str(path)) as chip:
        info = chip.get_info()
        yield ok(f"{path} is {info.label}, with {info.num_lines} lines")
        check_free(path, (pin for pin in parts if pin >= info.num_lines))
        for pin in parts:
            if (line := chip.get_line_info(pin)).used:
                holders[line.consumer].append(pin)
    if not holders:
        yield ok(f"all {len(parts)} pins are free")
    # Whatever uses lgpio holds its lines as "lg".
    ours = holders.pop("referee", []) + (holders.pop("lg", []) if machine.box_is_running else [])
    if ours:
        yield ok(f"{len(ours)} pins are held by the running referee")
    for holder, pins in holders.items():
        yield fault(
            f"{repr(holder) if holder else 'the kernel'} holds GPIO "
            + ", ".join(f"{pin} ({parts[pin]})" for pin in pins),
            "stop that program, turn that interface off in config.txt, or choose other pins",
        )
