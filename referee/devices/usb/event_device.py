"""One of the kernel's /dev/input/event* files.

The `evdev` package has no wheels, and would make the box need a compiler for these few calls.
"""

import array
import contextlib
import fcntl
import os
import re
import struct
import time
from pathlib import Path
from typing import Final, NamedTuple

from referee.messages.capabilities import USB_RESOLUTION_US
from referee.runtime.source import clock_us

_EVENT: Final = struct.Struct("LLHHi")  # seconds, microseconds, type, code, value
_EV_SYN, _EV_KEY, _SYN_DROPPED, _REPEAT = 0, 1, 3, 2
_KEY_BYTES: Final = 96  # a bit for each key that Linux knows
_NAME_BYTES: Final = 256
_FINEST_US: Final = 1_000  # a device may be asked more often than it looks at its own keys


def _request(number: int, size: int, *, reads: bool) -> int:
    return (2 if reads else 1) << 30 | size << 16 | ord("E") << 8 | number


_EVIOCGID: Final = _request(0x02, 8, reads=True)
_EVIOCGNAME: Final = _request(0x06, _NAME_BYTES, reads=True)
_EVIOCGKEY: Final = _request(0x18, _KEY_BYTES, reads=True)
_EVIOCGBIT_KEYS: Final = _request(0x20 + _EV_KEY, _KEY_BYTES, reads=True)
_EVIOCSMASK: Final = _request(0x93, 16, reads=False)
_EVIOCSCLOCKID: Final = _request(0xA0, 4, reads=False)


class KeyEvent(NamedTuple):
    """A key or button moved, at the time that the kernel gave it."""

    us: int
    code: int
    down: bool


class EventDevice:
    """An open input device, which reports only its keys, on the monotonic clock."""

    def __init__(self, path: Path) -> None:
        self._fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            fcntl.ioctl(self._fd, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            # A trembling stick would wake the box at every report, and crowd out the buttons.
            types = array.array("L", [1 << _EV_KEY])
            mask = struct.pack("IIQ", 0, types.itemsize, types.buffer_info()[0])
            fcntl.ioctl(self._fd, _EVIOCSMASK, mask)
            _, vendor, product, _ = struct.unpack("4H", self._ask(_EVIOCGID, 8))
            name = self._ask(_EVIOCGNAME, _NAME_BYTES).partition(b"\0")[0]
            self.model = f"{name.decode(errors='replace')} ({vendor:04x}:{product:04x})"
            self.codes = self._bits(_EVIOCGBIT_KEYS)
            self._down = self._bits(_EVIOCGKEY)
        except OSError:
            self.close()
            raise
        self.opened_us = clock_us()
        self.resolution_us = polling_interval_us(Path("/sys/class/input", path.name))

    def fileno(self) -> int:
        return self._fd

    def close(self) -> None:
        os.close(self._fd)

    def read(self) -> list[KeyEvent]:
        """What has moved since the last call. Raises `OSError` once the device has gone."""
        events, dropped = [], False
        with contextlib.suppress(BlockingIOError):
            data = os.read(self._fd, 4096 * _EVENT.size)  # more than the kernel keeps
            for seconds, us, kind, code, value in _EVENT.iter_unpack(data):
                dropped |= (kind, code) == (_EV_SYN, _SYN_DROPPED)
                if kind == _EV_KEY and value != _REPEAT:
                    events.append(KeyEvent(seconds * 1_000_000 + us, code, bool(value)))
                    (self._down.add if value else self._down.discard)(code)
        # A press that was lost has no time, so it cannot be a slap. A lost release is made good.
        return events + self.release_all_but(self._bits(_EVIOCGKEY)) if dropped else events

    def release_all_but(self, still_down: set[int]) -> list[KeyEvent]:
        released, self._down = self._down - still_down, self._down & still_down
        return [KeyEvent(clock_us(), code, False) for code in sorted(released)]

    def _ask(self, request: int, size: int) -> bytes:
        return fcntl.ioctl(self._fd, request, bytes(size))

    def _bits(self, request: int) -> set[int]:
        bits = int.from_bytes(self._ask(request, _KEY_BYTES), "little")
        return {code for code in range(bits.bit_length()) if bits >> code & 1}


def polling_interval_us(in_sysfs: Path) -> int:
    """How often a device asks the USB host to read it, or a safe guess if it is not on USB."""
    with contextlib.suppress(OSError):  # it has just been unplugged
        for folder in in_sysfs.resolve().parents:
            if (folder / "bInterfaceClass").exists():
                # Endpoints from 0x80 up send to the host, and the driver reads the first.
                for path in sorted(folder.glob("ep_8?/interval")):
                    if said := re.match(r"([1-9]\d*)(ms|us)", path.read_text()):
                        return max(_FINEST_US, int(said[1]) * (1000 if said[2] == "ms" else 1))
            if folder.name == "bluetooth":
                break  # the interval would be the adapter's, and not the device's
    return USB_RESOLUTION_US
