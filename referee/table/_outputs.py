"""What the table asks of the box, besides showing its view."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.rules._events import Event
from referee.rules._setup import RatScrewSetup
from referee.rules.ratatat._setup import RatATatSetup
from referee.table._memory import WHOLE_PICTURE, Area, Memory
from referee.table.records._replies import Query, Unfinished
from referee.table.records._summary import Summary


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
class Resumed:
    """A stored tape goes on."""

    game: Unfinished


@dataclass(frozen=True, slots=True)
class Taped:
    event: Event


@dataclass(frozen=True, slots=True)
class Summed:
    """How the game in play stands now. Even a finished one may yet be corrected."""

    summary: Summary


@dataclass(frozen=True, slots=True)
class Left:
    """The table has turned away from the last game, so the box need not offer it again."""


@dataclass(frozen=True, slots=True)
class Renamed:
    old: str
    new: str | None  # None removes the player and their records


@dataclass(frozen=True, slots=True)
class Asked:
    """The answer comes back as an input, `FromStore`."""

    query: Query[object]


@dataclass(frozen=True, slots=True)
class Said:
    """A line for the log: one for each ruling."""

    line: str


@dataclass(frozen=True, slots=True)
class Remembered:
    memory: Memory


@dataclass(frozen=True, slots=True)
class Quit:
    power_off: bool = False


@dataclass(frozen=True, slots=True)
class Aim:
    """Where the camera should look, and whether someone is watching its picture."""

    area: Area = WHOLE_PICTURE
    previewing: bool = False


@dataclass(frozen=True, slots=True)
class PileTaken:
    """The pile is about to be picked up, which the camera must not take for play."""

    us: int


@dataclass(frozen=True, slots=True)
class KeepFrame:
    """Keep the camera's picture from this instant for the rest of the game."""

    us: int


@dataclass(frozen=True, slots=True)
class Film:
    """Record this game, whose clock was at nothing at `origin_us`. None stops."""

    origin_us: int | None


ToKeep = Began | Resumed | Taped | Summed | Left | Renamed | Remembered
Output = ToKeep | Asked | Cue | Said | Quit | Aim | PileTaken | KeepFrame | Film
