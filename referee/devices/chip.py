"""Finding the GPIO chip behind the Pi's header, and saying why a line cannot be had."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from referee.errors import RefereeError
from referee.text.wording import Text

# By label, because the number of the Pi 5's chip has changed between kernels.
HEADER_LABELS: Final = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")


def find_chip() -> Path | None:
    """The header's chip, or None if this machine has none."""
    forbidden = None
    for path in sorted(Path("/dev").glob("gpiochip*")):
        import gpiod

        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label in HEADER_LABELS:
                    return path.resolve()
        except PermissionError:
            forbidden = forbidden or path
        except OSError:
            continue
    # Many laptops have a chip of their own that only root may open. That is no fault.
    if forbidden and _has_header():
        raise _no_permission(forbidden)
    return None


def check_free(path: Path, pins: Iterable[int]) -> None:
    """Raise unless the chip can be opened and has all these lines, with nobody holding them."""
    import gpiod

    try:
        with gpiod.Chip(str(path)) as chip:
            count = chip.get_info().num_lines
            for pin in pins:
                if not 0 <= pin < count:
                    raise RefereeError(
                        Text(
                            "GPIO {pin}: {path} has only lines 0 to {count}; "
                            "give the pin's BCM number in the configuration",
                            pin=pin,
                            path=path,
                            count=count - 1,
                        )
                    )
                line = chip.get_line_info(pin)
                if line.used:
                    holder = repr(line.consumer) if line.consumer else Text("the kernel")
                    raise RefereeError(
                        Text(
                            "GPIO {pin}: busy, held by {holder}; stop that program, "
                            "turn that interface off in config.txt, or choose another pin",
                            pin=pin,
                            holder=holder,
                        )
                    )
    except PermissionError:
        raise _no_permission(path) from None
    except OSError as error:
        raise RefereeError(
            Text(
                "{path}: not a usable GPIO chip ({cause}); `gpiodetect` lists the chips",
                path=path,
                cause=error.strerror,
            )
        ) from None


def _no_permission(path: Path) -> RefereeError:
    return RefereeError(
        Text(
            "{path}: no permission; join the gpio group with `sudo usermod -aG gpio "
            "$USER`, then log in again",
            path=path,
        )
    )


def _has_header() -> bool:
    """What anyone may learn without opening a chip."""
    for path in (Path("/proc/device-tree/model"), *Path("/sys/class/gpio").glob("*/label")):
        with contextlib.suppress(OSError):
            if path.read_text(errors="replace").startswith(("Raspberry Pi", *HEADER_LABELS)):
                return True
    return False
