"""The device behind each card source that has one."""

from collections.abc import Mapping
from typing import Final

from referee.messages.problems import CAMERA_OUT, READER_OUT, Device, ProblemKind
from referee.rules.ratscrew.card_source import CardSource

# The problem that puts each such source out of use.
OUTAGES: Final[Mapping[CardSource, ProblemKind]] = {
    CardSource.READER: READER_OUT,
    CardSource.CAMERA: CAMERA_OUT,
}


def device_of(source: CardSource) -> Device | None:
    return OUTAGES[source].owner if source in OUTAGES else None
