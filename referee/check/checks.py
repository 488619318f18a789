"""All the checks, in the order in which a builder meets their parts."""

from collections.abc import Iterator
from pathlib import Path

from referee.check.boot import check_boot_files
from referee.check.card_sources import check_camera, check_reader
from referee.check.finding import fault, ok
from referee.check.gpio import check_gpio
from referee.check.machine import Machine
from referee.check.screen import check_screen
from referee.check.system import (
    check_data,
    check_power,
    check_sound,
    check_usb_inputs,
)
from referee.check.voice import check_voice
from referee.config import Config
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.text.wording import Text, joined


def findings(machine: Machine, config: Config, data: Path) -> Iterator[tuple[str, Finding]]:
    """Every finding, each with its topic."""
    checks = {
        "machine": iter([ok(Safe(machine.pi))] if machine.pi else []),
        "pins": check_gpio(machine, config),
        "boot": check_boot_files(machine, config),
        "screen": check_screen(machine),
        "keys": check_usb_inputs(machine),
        "sound": check_sound(machine, config.sound.device),
        "voice": check_voice(data),
        "reader": check_reader(machine, config),
        "camera": check_camera(machine, config, data),
        "data": check_data(machine, data),
        "power": check_power(machine),
    }
    for topic, check in checks.items():
        try:
            yield from ((topic, finding) for finding in check)
        except OSError as error:
            cause = joined(": ", (str(error.filename or ""), str(error.strerror)))
            yield topic, fault(cause, Text("check that it is there and readable"))
