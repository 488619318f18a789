"""What devices tell the table. Every `us` is microseconds on the monotonic clock, at the source."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.messages.cameras import CamerasFound
from referee.messages.check import Finding
from referee.messages.dates import Today
from referee.messages.keys import KeyDevice
from referee.messages.problems import ProblemKind
from referee.messages.stick import StickNews
from referee.rules.cards import Card, Rank
from referee.text.wording import Wording

if TYPE_CHECKING:  # it brings in both games, which the screen's process does without
    from referee.messages.queries import Reply


@dataclass(frozen=True, slots=True)
class SlapEdge:
    """One raw edge of a slap button, bounce and all. Buttons are numbered from 1."""

    us: int
    button: int
    closed: bool
    resolution_us: int = 1  # how far `us` may be from the truth
    doubtful: bool = False  # the kernel lost an edge here, so `us` may be that of a later bounce


@dataclass(frozen=True, slots=True)
class FlipEdge:
    """One raw edge of the flip button beside slap button `button`, or of the shared one (0)."""

    us: int
    button: int
    closed: bool


@dataclass(frozen=True, slots=True)
class PadButton:
    """A button of a USB encoder or game pad. Both are numbered from 1."""

    pad: int
    number: int


@dataclass(frozen=True, slots=True)
class PadEdge:
    """One raw edge of a pad's button. It belongs to no seat until the table gives it one."""

    us: int
    button: PadButton
    closed: bool
    resolution_us: int


@dataclass(frozen=True, slots=True)
class PadPlugged:
    """Word that a pad has been plugged in or unplugged."""

    us: int
    pad: int
    present: bool


@dataclass(frozen=True, slots=True)
class KeyPress:
    """One of the sixteen keys, already debounced."""

    us: int
    key: str
    device: KeyDevice = KeyDevice.KEYPAD


@dataclass(frozen=True, slots=True)
class Typed:
    """Text from a full keyboard, sent as well as whatever else the same key means."""

    us: int
    text: str


@dataclass(frozen=True, slots=True)
class TagRead:
    """One read by a serial reader, repeats and all, dated back by the reader's delay."""

    us: int
    tag: str


@dataclass(frozen=True, slots=True)
class CardSeen:
    """A new card that the camera saw on the pile. An unsure `card` is only a guess."""

    us: int
    card: Card | None
    sure: bool
    within_us: int = 0  # it may have landed up to this long after `us`
    suspect: bool = False  # the guess is at a strange sign, a mirror image or a grey picture

    @property
    def likeliest_us(self) -> int:
        return self.us + self.within_us // 2


@dataclass(frozen=True, slots=True)
class CardNamed:
    """The name of the last card that the camera saw, and at first was unsure of."""

    us: int
    card: Card


@dataclass(frozen=True, slots=True)
class CardTucked:
    """A card that the camera read as it went under the pile."""

    us: int
    card: Card


@dataclass(frozen=True, slots=True)
class PenaltyLaid:
    """A card, read for sure, that now lies on top in the mat's place for penalty cards."""

    us: int
    card: Card


@dataclass(frozen=True, slots=True)
class CardMaybeMissed:
    """A warning that one card may have landed on the pile unseen."""

    us: int


@dataclass(frozen=True, slots=True)
class PileGone:
    """The table going bare."""

    us: int


CameraNews = CardSeen | CardNamed | CardTucked | PenaltyLaid | CardMaybeMissed | PileGone


@dataclass(frozen=True, slots=True)
class Previewed:
    """A new picture while the camera is being set up: the indices read in it, and its faults."""

    us: int
    marks: tuple[tuple[float, float, Card, bool], ...]
    warnings: tuple[Wording, ...]
    pace: tuple[Wording, ...] = ()  # the frame rate, and how busy play would keep this machine
    taught: tuple[Rank, ...] = ()  # the rank of each card that the camera has been taught
    refusals: tuple[Wording, ...] = ()  # why it could not learn the last one
    mat: bool = False  # whether the printed mat is in view
    source: str | None = None  # the camera that took it


@dataclass(frozen=True, slots=True)
class Shown:
    """Word that the view with this `View.receipt` has reached the screen."""

    us: int
    receipt: int


@dataclass(frozen=True, slots=True)
class FromStore:
    """The store's word that it has saved something, or its answer to a query."""

    us: int
    reply: "Reply"


@dataclass(frozen=True, slots=True)
class KeysSpell:
    """The letters on each key, in the language that has just been chosen."""

    us: int
    letters: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class DateChanged:
    """What the box knows of the date, at the start and whenever the day changes."""

    us: int
    today: Today


@dataclass(frozen=True, slots=True)
class Checked:
    """What `referee check` has found, each with its topic."""

    us: int
    findings: tuple[tuple[str, Finding], ...]


@dataclass(frozen=True, slots=True)
class Status:
    """A device's problem of one kind, in the players' words, or with None the end of it."""

    kind: ProblemKind
    problem: Wording | None


@dataclass(frozen=True, slots=True)
class StopAsked:
    """The user wants the program to end: the window was closed, or the demo was stopped."""


Input = (
    SlapEdge
    | FlipEdge
    | PadEdge
    | PadPlugged
    | KeyPress
    | Typed
    | TagRead
    | CameraNews
    | Previewed
    | CamerasFound
    | Shown
    | FromStore
    | StickNews
    | KeysSpell
    | DateChanged
    | Checked
    | Status
    | StopAsked
)
