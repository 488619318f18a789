"""The date, and whether it is the true one. A Pi has no clock that runs while it is off."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

from referee.messages.dates import Moment

# Unlike the monotonic clock, Linux's boot clock runs on while a laptop sleeps.
_SINCE_BOOT: Final = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
_AGREES_S: Final = 60
_EARLIEST_S: Final = 1_700_000_000  # a clock chip with no battery starts long before this


class WallClock:
    """The system's date or, since only root may set that, the one that was keyed in this boot."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._boot = self._read("proc/sys/kernel/random/boot_id")
        self._booted_s: float | None = None  # the date of the boot, by what was keyed
        self.look()

    def now(self) -> Moment:
        """Never blocks."""
        uptime_s, booted_s = time.clock_gettime(_SINCE_BOOT), self._booted_s
        if booted_s is None:
            return Moment(time.time(), self._is_set, self._boot, uptime_s)
        return Moment(booted_s + uptime_s, True, self._boot, uptime_s)

    def look(self) -> None:
        """Find out whether the system's clock is set: as a PC's, by the network, or by a chip."""
        is_a_board = (self._root / "sys/firmware/devicetree").exists()
        synchronised = (self._root / "run/systemd/timesync/synchronized").exists()
        self._is_set = not is_a_board or synchronised or self._a_chip_agrees()

    def set_to(self, date_s: float, file: Path) -> None:
        """Take a keyed date. The file lets it outlast a restart of the program, but not a boot."""
        self._booted_s = date_s - time.clock_gettime(_SINCE_BOOT)
        with suppress(OSError):  # the store reports a disk that cannot be written
            file.write_text(json.dumps({self._boot: self._booted_s}))

    def recall(self, file: Path) -> None:
        with suppress(OSError, ValueError, TypeError, LookupError):
            if self._boot:
                self._booted_s = float(json.loads(file.read_text())[self._boot])

    def _a_chip_agrees(self) -> bool:
        chip_s = self._read("sys/class/rtc/rtc0/since_epoch")
        is_running = chip_s.isdecimal() and int(chip_s) > _EARLIEST_S
        return is_running and abs(int(chip_s) - time.time()) < _AGREES_S

    def _read(self, path: str) -> str:
        try:
            return (self._root / path).read_text().strip()
        except OSError:
            return ""
