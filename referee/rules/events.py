"""The events that both games' tapes share."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """Something that a game is told. `us` is game time."""

    us: int
    _: KW_ONLY
    late_us: int = 0  # it happened this long before `us`, but came after a later event was used


@dataclass(frozen=True, slots=True)
class Tick(Event):
    """Time reached `us`. It lets a tape say that a clock ran out with nothing else happening."""


@dataclass(frozen=True, slots=True)
class Undo(Event):
    """Take back the last ruling or entry."""


@dataclass(frozen=True, slots=True)
class Redo(Event):
    """Put back what the last `Undo` took, unless something new has been entered since."""
