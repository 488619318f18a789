"""What the table tells its listeners."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.messages.inputs import Status
from referee.messages.queries import Query, Unfinished
from referee.messages.settings import WHOLE_PICTURE, Bounds, Settings
from referee.messages.speech import ReadOut, Say
from referee.messages.stick import AskStick
from referee.messages.summary import Summary
from referee.messages.views import View
from referee.rules.cards import Rank
from referee.rules.events import Event
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.setup import RatScrewSetup


class Signal(Enum):
    """The kind of moment that a cue marks."""

    SEATED = auto()
    CARD = auto()
    CHALLENGE = auto()
    STOP = auto()  # somebody has slapped, and a handicap keeps the race open
    FIRST = auto()  # slapped first; whether rightly is not known yet
    WON = auto()
    WRONG = auto()
    CLAIMED = auto()
    TIME_UP = auto()
    GAME_WON = auto()
    IGNORED = auto()  # a press or a key did nothing, and the screen says why


@dataclass(frozen=True, slots=True)
class Cue:
    """Something to see on the lamps and to hear, so that eyes can stay on the cards."""

    signal: Signal
    buttons: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Lit:
    """The buttons whose lamps are to be lit. All other lamps are dark."""

    buttons: frozenset[int]


@dataclass(frozen=True, slots=True)
class GameBegan:
    """The start of a new game, and so of a new tape."""

    setup: RatScrewSetup | RatATatSetup


@dataclass(frozen=True, slots=True)
class GameResumed:
    """Word that a stored game is being carried on, and its tape with it."""

    game: Unfinished


@dataclass(frozen=True, slots=True)
class Taped:
    """One more event for the tape of the game in play."""

    event: Event


@dataclass(frozen=True, slots=True)
class Summarised:
    """How the game in play stands now. Even a finished one may yet be corrected."""

    summary: Summary


@dataclass(frozen=True, slots=True)
class GameLeft:
    """Word that the table has left the last game, so the box need not offer it again."""


@dataclass(frozen=True, slots=True)
class EveningSettled:
    """The table's word on whether the last evening goes on, when the box cannot tell."""

    goes_on: bool


@dataclass(frozen=True, slots=True)
class SetDate:
    """The date and time that have been keyed, such as "2026-03-02 19:30"."""

    local: str


@dataclass(frozen=True, slots=True)
class StoreQuery:
    """A question for the store. The answer comes back as an input, `FromStore`."""

    query: Query[object]


@dataclass(frozen=True, slots=True)
class LogLine:
    """A line for the log: one for each ruling."""

    line: str


@dataclass(frozen=True, slots=True)
class ProblemChanged:
    """A problem that has begun, changed or ended, for the fault log."""

    status: Status


@dataclass(frozen=True, slots=True)
class RunCheck:
    """A request to run `referee check`. The result comes back as an input, `Checked`."""


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    """The settings, after a change that is to be saved."""

    settings: Settings


@dataclass(frozen=True, slots=True)
class UseLanguage:
    """The language from now on. Until the first of these, it is English."""

    code: str


@dataclass(frozen=True, slots=True)
class Quit:
    """A request to stop the program, and perhaps to switch the box off."""

    power_off: bool = False


@dataclass(frozen=True, slots=True)
class QuitToLogin(Quit):
    """A request to stop the program, and leave a login prompt in its place."""


@dataclass(frozen=True, slots=True)
class AimCamera:
    """Where the camera should look, and whether someone is watching its picture."""

    area: Bounds = WHOLE_PICTURE
    previewing: bool = False
    source: str | None = None  # a camera to look through in place of the chosen one


@dataclass(frozen=True, slots=True)
class TeachCard:
    """A request to learn the card under the camera as this rank. None forgets all such cards."""

    rank: Rank | None


@dataclass(frozen=True, slots=True)
class PileTaken:
    """A warning to the camera that the pile is about to be picked up, which is not play."""

    us: int


@dataclass(frozen=True, slots=True)
class SlapExpected:
    """Word to the camera that the card which landed at this time made a pattern."""

    us: int


@dataclass(frozen=True, slots=True)
class PenaltyOwed:
    """A warning to the camera that a card is about to go under the pile, and is worth reading."""

    us: int


@dataclass(frozen=True, slots=True)
class KeepFrame:
    """A request to keep the camera's picture from this instant for the rest of the game."""

    us: int


@dataclass(frozen=True, slots=True)
class Film:
    """A request to film this game, whose clock was at zero at `origin_us`. None stops it."""

    origin_us: int | None


ToKeep = GameBegan | GameResumed | Taped | Summarised | GameLeft | EveningSettled | SettingsChanged
Output = (
    ToKeep
    | StoreQuery
    | AskStick
    | View
    | Lit
    | Cue
    | Say
    | ReadOut
    | LogLine
    | ProblemChanged
    | RunCheck
    | SetDate
    | UseLanguage
    | Quit
    | AimCamera
    | TeachCard
    | PileTaken
    | SlapExpected
    | PenaltyOwed
    | KeepFrame
    | Film
)
