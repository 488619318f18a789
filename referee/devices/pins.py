"""gpiozero's pin factories, chosen by name: its global one falls back silently."""

import contextlib
import ctypes
import os
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final, TypeAlias

from referee.devices.chip import check_free
from referee.errors import RefereeError
from referee.text.wording import Text

# gpiozero has no type annotations.
PinFactory: TypeAlias = Any
Pin: TypeAlias = Any

_PR_SET_TIMERSLACK: Final = 29


def open_pin_factory(name: str, chip: Path | None) -> PinFactory:
    """The factory of that name. Close it after the devices that use it."""
    from importlib.metadata import entry_points

    name = name.lower()
    known = entry_points(group="gpiozero_pin_factories")
    if name not in known.names:
        raise RefereeError(
            Text(
                "pin factory {name}: gpiozero has none of that name; choose from {names}",
                name=repr(name),
                names=", ".join(sorted(known.names)),
            )
        )
    arguments = {}
    if name == "lgpio":
        if chip is None:
            raise RefereeError(
                Text(
                    "pin factory 'lgpio': this machine has no Raspberry Pi GPIO chip; run on a "
                    "Pi, or choose 'mock'"
                )
            )
        check_free(chip, ())
        _import_lgpio()
        arguments["chip"] = int(chip.resolve().name.removeprefix("gpiochip"))
    try:
        with _punctual_threads():
            factory = known[name].load()(**arguments)
        _ = factory.board_info  # off a Pi, some factories fail only here
    except Exception as error:  # each factory's library has errors of its own
        raise RefereeError(
            Text(
                "pin factory {name}: cannot start ({cause}); install and start what it needs,"
                " or choose 'lgpio'",
                name=repr(name),
                cause=reason(error),
            )
        ) from error
    return factory


@contextlib.contextmanager
def claiming(factory: PinFactory, numbers: Sequence[int]) -> Iterator[list[Pin]]:
    """Pins to set up in the block. If any fails, all are let go and the error is one line."""
    from gpiozero import PinInvalidPin

    pins: list[Pin] = []
    try:
        for number in numbers:
            pins.append(factory.pin(number))
        yield pins
    except Exception as error:  # each factory's library has errors of its own
        release(pins)
        failed = numbers[len(pins) : len(pins) + 1] or numbers
        place = f"GPIO {', '.join(map(str, failed))}"
        if isinstance(error, PinInvalidPin):
            raise RefereeError(
                Text(
                    "{place}: not on this board's header; give the pin's BCM number in the "
                    "configuration",
                    place=place,
                )
            ) from None
        if len(pins) < len(numbers) and hasattr(factory, "chip"):
            check_free(Path(f"/dev/gpiochip{factory.chip}"), failed)  # the kernel names the holder
        raise RefereeError(
            Text(
                "{place}: cannot be set up ({cause}); choose another pin or pin factory",
                place=place,
                cause=reason(error),
            )
        ) from error


def release(pins: Sequence[Pin]) -> None:
    """Leave the pins as inputs, as far as the chip still answers."""
    for pin in pins:
        with contextlib.suppress(Exception):
            pin.when_changed = None
            pin.close()


def revive_lgpio_callbacks() -> bool:
    """Start lgpio's one callback thread again if an exception has ended it, and say if so.

    The edges that came meanwhile are still in its pipe, with their times.
    """
    thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
    if thread is None or thread.is_alive():
        return False
    # lgpio has no call for this, and a new object would have a new pipe and no callbacks.
    threading.Thread.__init__(thread, daemon=True)
    thread.start()
    return True


def reason(error: Exception) -> str:
    """A library's error, on one line."""
    return " ".join(str(error).split()).strip("'") or type(error).__name__


@contextlib.contextmanager
def _punctual_threads() -> Iterator[None]:
    """Threads started in the block wake on time. The usual 50 µs of slack swallows a PWM pulse."""
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0
    prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(1))
    try:
        yield
    finally:
        prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(0))  # back to the default


def _import_lgpio() -> None:
    # On import lgpio makes a pipe in LG_WD, or else the working directory, and moves the process
    # there. Once open, the pipe needs no name.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["LG_WD"] = scratch
        try:
            from lgpio import gpiochip_open  # noqa: F401 (one release on PyPI is empty)
        except ImportError:
            raise RefereeError(
                Text(
                    "pin factory 'lgpio': lgpio is not installed; run `pip install '.[lgpio]'`, "
                    "or on Python 3.13 `sudo apt install python3-lgpio` and make the environment "
                    "with --system-site-packages"
                )
            ) from None
        finally:
            del os.environ["LG_WD"]
