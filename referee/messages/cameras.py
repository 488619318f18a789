"""The cameras that are plugged in."""

from dataclasses import dataclass

from referee.text.wording import Wording


@dataclass(frozen=True, slots=True)
class FoundCamera:
    """A camera that is plugged in. It has not been opened."""

    source: str  # as `[camera] source` would give it, and the same after a reboot
    name: Wording


@dataclass(frozen=True, slots=True)
class CamerasFound:
    """Every camera that is plugged in, sent at each change."""

    us: int
    cameras: tuple[FoundCamera, ...]
