"""The kinds of reader, by the names that the configuration uses. Needs no pyserial."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from referee.devices.readers.em4100 import ID12, RDM6300, Em4100
from referee.devices.readers.line import Line
from referee.devices.readers.pn532 import POLL_EVERY_US, Pn532
from referee.devices.readers.wire import Wire
from referee.errors import RefereeError


class ReaderKind(NamedTuple):
    """One kind of reader: how to talk to it, and how late its reads are."""

    wire: Callable[[], Wire]
    baud: int
    delay_ms: int  # from the card's arrival to the date that the wire gives its read


KINDS: Mapping[str, ReaderKind] = {
    # A 125 kHz tag takes 33 ms to say its number, and each byte of the frame takes another 1.04 ms.
    "rdm6300": ReaderKind(lambda: Em4100(RDM6300), baud=9600, delay_ms=48),
    "id12": ReaderKind(lambda: Em4100(ID12), baud=9600, delay_ms=50),
    # The card may have come just after the poll, or the scan, before the one that found it.
    "pn532": ReaderKind(Pn532, baud=115200, delay_ms=POLL_EVERY_US // 1000),
    "line": ReaderKind(Line, baud=9600, delay_ms=100),
}


def kind_named(name: str) -> ReaderKind:
    if name not in KINDS:
        raise RefereeError(f"reader: there is no serial kind {name!r}; use {', '.join(KINDS)}")
    return KINDS[name]
