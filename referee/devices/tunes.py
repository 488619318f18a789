"""The tune for each cue. The speaker and the buzzer play the same ones."""

from enum import Enum, auto
from typing import Final, NamedTuple

from referee.messages.outputs import Cue, Signal

_C5_HZ: Final = 523.25


class Timbre(Enum):
    """The kind of sound that a tune is played with."""

    BELL = auto()
    WOOD = auto()
    REED = auto()
    PAPER = auto()  # no pitch, except on the buzzer


class Note(NamedTuple):
    """One note of a tune."""

    hz: float  # 0 is a rest
    ms: int


class Tune(NamedTuple):
    """The notes for one cue, and how they are played."""

    notes: tuple[Note, ...]
    timbre: Timbre
    level: float = 1
    urgent: bool = True  # on the buzzer, which has one voice, it cuts in and does not wait


def _notes(*notes: tuple[int | None, int]) -> tuple[Note, ...]:
    """From semitones above C5, or None for a rest, and milliseconds."""
    return tuple(Note(0 if n is None else _C5_HZ * 2 ** (n / 12), ms) for n, ms in notes)


# Each seat's tune has its own first note and shape. All end higher than they begin.
_WINS: Final = (
    Tune(_notes((0, 80), (4, 80), (7, 220)), Timbre.BELL),
    Tune(_notes((11, 70), (16, 300)), Timbre.BELL),
    Tune(_notes((4, 90), (4, 90), (9, 200)), Timbre.WOOD),
    Tune(_notes((16, 70), (12, 70), (7, 70), (19, 190)), Timbre.BELL),
    Tune(_notes((2, 70), (14, 70), (2, 70), (14, 190)), Timbre.WOOD),
    Tune(_notes((7, 45), (9, 45), (11, 45), (12, 45), (14, 220)), Timbre.BELL),
    Tune(_notes((9, 170), (5, 60), (17, 170)), Timbre.WOOD),
    Tune(_notes((19, 50), (21, 50), (19, 50), (21, 50), (24, 200)), Timbre.BELL),
)
_OTHERS: Final = {
    Signal.SEATED: Tune(_notes((-5, 60), (0, 140)), Timbre.WOOD, 0.8),
    Signal.CARD: Tune(_notes((0, 30)), Timbre.PAPER, 0.4, urgent=False),
    Signal.CHALLENGE: Tune(_notes((-3, 70), (-3, 110)), Timbre.WOOD, 0.8, urgent=False),
    Signal.STOP: Tune(_notes((0, 90)), Timbre.WOOD),
    Signal.FIRST: Tune(_notes((12, 250)), Timbre.BELL),
    Signal.WRONG: Tune(_notes((-13, 150), (-18, 260)), Timbre.REED, 0.7),
    Signal.IGNORED: Tune(_notes((-8, 60), (None, 50), (-8, 60)), Timbre.REED, 0.5),
    Signal.CLAIMED: Tune(_notes((7, 70), (4, 70), (0, 70), (-5, 200)), Timbre.WOOD),
    Signal.TIME_UP: Tune(_notes(*((19, 110), (12, 110)) * 2), Timbre.REED, 0.7),
    # The rest lets the winning slap's own tune be heard first.
    Signal.GAME_WON: Tune(
        _notes((None, 400), (0, 130), (4, 130), (7, 130), (12, 260), (7, 130), (12, 600)),
        Timbre.BELL,
        urgent=False,
    ),
}
TUNES: Final = (*_OTHERS.values(), *_WINS)


def tune_for(cue: Cue) -> Tune:
    if cue.signal is not Signal.WON:
        return _OTHERS[cue.signal]
    return _WINS[(min(cue.buttons, default=1) - 1) % len(_WINS)]
