"""What the table can ask for a USB stick, and what it hears about sticks."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from referee.text.wording import Wording


class Stick(NamedTuple):
    """A stick that is plugged in, or the folder that stands in for one."""

    path: str  # the same whenever this stick is plugged in
    label: str = ""
    is_folder: bool = False


class StickTask(Enum):
    """What Set-up can do with a stick."""

    BACK_UP = auto()  # which also chooses the stick for backups after each game
    STOP_BACKING_UP = auto()
    RESTORE = auto()
    SAVE_REPORT = auto()


@dataclass(frozen=True, slots=True)
class AskStick:
    """A request from Set-up. Its time tells it from the same request made earlier."""

    us: int
    task: StickTask
    stick: Stick


class StickAnswer(NamedTuple):
    """How a task ended. `asked` is None for a backup that the box made by itself."""

    asked: AskStick | None
    lines: tuple[Wording, ...]
    failed: bool = False


@dataclass(frozen=True, slots=True)
class StickState:
    """The sticks as they are now."""

    sticks: tuple[Stick, ...] = ()
    chosen: Stick | None = None  # the one of them that is backed up to
    up_to_date: bool = False  # whether that one has the whole history
    waiting: bool = False  # the history has changed, and a backup will follow by itself
    in_use: bool = False  # no stick may be pulled out
    percent: int | None = None  # how far the present task has got
    uncopied: int = 0  # finished games that have no copy off the card


@dataclass(frozen=True, slots=True)
class StickNews:
    """The sticks' state after a change, and the answer to a task if one has just ended."""

    us: int
    state: StickState
    answer: StickAnswer | None = None
