"""Pins that a Pi's boot files give to something else, and what the box needs from those files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from referee.check.finding import fault, ok
from referee.check.machine import Machine
from referee.config import Config
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.text.wording import Text

_FOLDERS: Final = ("boot/firmware", "boot")
_BOARDS: Final = {"3": "pi3", "4": "pi4", "5": "pi5"}
_OTHER_BOARDS: Final = re.compile(r"pi\d.*|cm\d.*|none")
_ON: Final = r"(=(on|true|yes|1))?"
_SERIAL_CONSOLE: Final = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")
_REINSTALL: Final = Text("run `sudo systemd/install.sh` again, and reboot")


class _Claim(NamedTuple):
    """A boot setting that gives some pins to another interface."""

    interface: str
    setting: str  # a pattern for one setting, as `_settings` gives them
    pins: tuple[int, ...]  # unless the pattern has a group named `pin` that says otherwise


_SERIAL: Final = _Claim(
    "the serial port", rf"enable_uart=1|dtoverlay=uart0(-pi5)?(,.*)?|dtparam=uart0{_ON}", (14, 15)
)
_SHUTDOWN: Final = _Claim(
    "the power button", r"dtoverlay=gpio-shutdown(.*,gpio_pin=(?P<pin>\d+))?(,.*)?", (3,)
)
_CLAIMS: Final = (
    _Claim("SPI", rf"dtparam=spi{_ON}|dtoverlay=spi0-2cs(,.*)?", (7, 8, 9, 10, 11)),
    _Claim("SPI", r"dtoverlay=spi0-1cs(,.*)?", (8, 9, 10, 11)),
    _Claim("SPI", r"dtoverlay=spi1-[123]cs(,.*)?", (18, 19, 20, 21)),
    _Claim("I2C", rf"dtparam=i2c(_arm|1)?{_ON}", (2, 3)),
    _Claim("I2S sound", rf"dtparam=i2s{_ON}", (18, 19, 20, 21)),
    _Claim("1-Wire", r"dtoverlay=w1-gpio(-pi5)?(.*,gpiopin=(?P<pin>\d+))?(,.*)?", (4,)),
    _SERIAL,
    _SHUTDOWN,
)
_OUR_OWN: Final = {_SERIAL: "reader.port", _SHUTDOWN: "power.button"}


def check_boot_files(machine: Machine, config: Config) -> Iterator[Finding]:
    paths = (Path(folder, "config.txt") for folder in _FOLDERS)
    path = next((path for path in paths if machine.read(path)), None)
    if machine.pi is None or path is None or config.buttons.backend == "keyboard":
        return
    board = _BOARDS.get(re.sub(r"\D*(\d?).*", r"\1", machine.pi, count=1))
    claimed = _claimed(_settings(machine, path, board))
    faults = [
        *_clashes(config, claimed, path),
        *_power_button(config, claimed),
        *_serial_port(machine, config, claimed, board),
    ]
    yield from faults or [
        ok(Text("{path} gives no pin of ours to SPI, I2C or the serial console", path=f"/{path}"))
    ]


def _settings(machine: Machine, path: Path, board: str | None, depth: int = 0) -> list[str]:
    """The lines that hold on this board. Each `dtparam` stands alone, at its last value."""
    settings: list[str] = []
    applies = True
    for raw in machine.read(path).splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            section = line.strip("[]").lower()
            applies = section == board or not _OTHER_BOARDS.fullmatch(section)
        elif applies and line.startswith("include ") and depth < 3:
            settings += _settings(machine, path.parent / line.split()[1], board, depth + 1)
        elif applies and line.startswith("dtparam="):
            for setting in (f"dtparam={part}" for part in line[len("dtparam=") :].split(",")):
                name = setting.split("=")[:2]
                settings = [*(old for old in settings if old.split("=")[:2] != name), setting]
        elif applies:
            settings.append(line)
    return settings


_Claimed = list[tuple[_Claim, str, tuple[int, ...]]]  # with the setting, and the pins that it takes


def _claimed(settings: list[str]) -> _Claimed:
    claimed: _Claimed = []
    for setting in settings:
        for claim in _CLAIMS:
            if match := re.fullmatch(claim.setting, setting):
                pin = match.groupdict().get("pin")
                claimed.append((claim, setting, (int(pin),) if pin else claim.pins))
    return claimed


def _clashes(config: Config, claimed: _Claimed, path: Path) -> Iterator[Finding]:
    for claim, setting, pins in claimed:
        parts = [
            f"{pin} ({part})"
            for pin, named_by, part in config.pins()
            if pin in pins and named_by != _OUR_OWN.get(claim)
        ]
        if parts:
            yield fault(
                Text(
                    "{interface} has GPIO {pins}",
                    interface=Safe(claim.interface),
                    pins=Safe(", ".join(parts)),
                ),
                Text(
                    "take `{setting}` out of {path} and reboot, or choose other pins",
                    setting=setting,
                    path=f"/{path}",
                ),
            )


def _power_button(config: Config, claimed: _Claimed) -> Iterator[Finding]:
    pin = config.power.button
    if pin and not any(claim is _SHUTDOWN and pin in pins for claim, _, pins in claimed):
        yield fault(
            Text("nothing watches the power button on GPIO {pin}", pin=pin),
            Text(
                "{reinstall}; or, if there is none, set button = false under [power]",
                reinstall=_REINSTALL,
            ),
        )


def _serial_port(
    machine: Machine, config: Config, claimed: _Claimed, board: str | None
) -> Iterator[Finding]:
    console = any(map(_SERIAL_CONSOLE.fullmatch, machine.kernel_options))
    if console and any(pin in _SERIAL.pins for pin, _, _ in config.pins()):
        yield fault(
            Text("the serial console has GPIO 14 and 15"),
            Text(
                "in `sudo raspi-config`, under Interface Options, Serial Port, say no to a "
                "login shell"
            ),
        )
    if not config.reader.on_header:
        return
    if board == "pi5" and config.reader.port != "/dev/ttyAMA0":
        yield fault(
            Text("on a Pi 5, {port} is not the header's serial port", port=config.reader.port),
            Text('set port = "/dev/ttyAMA0" under [reader]'),
        )
    if not any(claim is _SERIAL for claim, _, _ in claimed):
        yield fault(Text("the header's serial port is off"), _REINSTALL)
