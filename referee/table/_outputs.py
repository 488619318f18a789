"""What the table asks of the box, besides showing its view."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.rules._events import Event
from referee.rules._setup import RatScrewSetup
from referee.rules.ratatat._setup import RatATatSetup
from referee.table._memory import Memory


class Signal(Enum):
    SEATED = auto()
    CARD = auto()
    CHALLENGE = auto()
    FIRST = auto()  # slapped first; whether rightly is not known yet
    WON = auto()
    WRONG = auto()
    CLAIMED = auto()
    GAME_WON = auto()


@dataclass(frozen=True, slots=True)
class Cue:
    """Something to see on the lamps and to hear, so that eyes can stay on the cards."""

    signal: Signal
    buttons: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Began:
    """A new tape starts."""

    setup: RatScrewSetup | RatATatSetup


@dataclass(frozen=True, slots=True)
class Taped:
    event: Event


@dataclass(frozen=True, slots=True)
class Said:
    """A line for the log: one for each ruling."""

    line: str


@dataclass(frozen=True, slots=True)
class Remembered:
    memory: Memory


@dataclass(frozen=True, slots=True)
class Quit:
    pass


Output = Cue | Began | Taped | Said | Remembered | Quit
