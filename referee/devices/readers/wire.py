"""What every wire protocol looks like to the port: bytes and time in, reads and bytes out."""

import enum
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from referee.messages.inputs import TagRead

GARBAGE_BYTES = 24
_GARBAGE_LASTS_US = 1_000_000
_NOISE_FORGOTTEN_US = 10_000_000


class WireFault(enum.Enum):
    """What is wrong with the bytes from a reader."""

    GARBAGE = enum.auto()
    SILENT = enum.auto()


class WireStep(NamedTuple):
    """What one step of a protocol produced."""

    reads: Sequence[TagRead]  # dated on the wire: the reader's own delay is not yet taken off
    send: bytes = b""


class Wire(Protocol):
    """A reader's protocol, without its port."""

    def step(self, data: bytes, now_us: int) -> WireStep:
        """Take what has just arrived, which is nothing when only time has passed."""

    @property
    def wake_us(self) -> int | None:
        """When to step again even if nothing arrives."""

    @property
    def pending_us(self) -> int | None:
        """The earliest date that a later read could carry, if that is already in the past."""

    @property
    def trouble(self) -> WireFault | None: ...


def tag_named(number: bytes) -> str | None:
    """None if its bits are all alike. A reader may send that, well checksummed, for no tag."""
    return None if set(number) in ({0x00}, {0xFF}) else number.hex().upper()


class NoiseMeter:
    """A meter that tells a reader sending only garbage from a good one on a noisy line."""

    def __init__(self) -> None:
        self.trouble: WireFault | None = None
        self._count = self._first_us = self._last_us = 0

    def noise(self, count: int, now_us: int) -> None:
        if not count:
            return
        if not self._count or now_us - self._last_us > _NOISE_FORGOTTEN_US:
            self._count, self._first_us = 0, now_us
        self._count += count
        self._last_us = now_us
        if self._count >= GARBAGE_BYTES and now_us - self._first_us >= _GARBAGE_LASTS_US:
            self.trouble = WireFault.GARBAGE

    def good_frame(self) -> None:
        self._count, self.trouble = 0, None
