"""What can be wrong with the box: each kind of problem, who owns it, and how long it lasts."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Final

from referee.text.wording import Term, Wording


class Device(StrEnum):
    """A part of the box that can have a problem."""

    BUTTONS = auto()
    KEYPAD = auto()
    LAMPS = auto()
    SOUND = auto()
    VOICE = auto()
    SCREEN = auto()
    READER = auto()
    CAMERA = auto()
    STORE = auto()
    STICK = auto()
    POWER = auto()
    PROGRAM = auto()


class Lifetime(Enum):
    """What ends a problem, besides its owner saying that it is over."""

    UNTIL_CLEARED = auto()
    WHILE_NEEDED = auto()  # it ends with the last scene that needs its owner
    ONE_MINUTE = auto()


@dataclass(frozen=True, slots=True)
class ProblemKind:
    """One way in which a device can go wrong. The box has at most one problem of each kind."""

    owner: Device
    name: str
    lifetime: Lifetime = Lifetime.UNTIL_CLEARED
    on_notice_bar: bool = True
    needs_restart: bool = False  # the box then lets the watchdog restart it


BUTTONS_OUT: Final = ProblemKind(Device.BUTTONS, "out", needs_restart=True)
KEYPAD_OUT: Final = ProblemKind(Device.KEYPAD, "out", needs_restart=True)
LAMPS_OUT: Final = ProblemKind(Device.LAMPS, "out")
# Many screens have no speaker, so silence is explained only in the Sound menu.
SOUND_OUT: Final = ProblemKind(Device.SOUND, "out", on_notice_bar=False)
# A box without a voice says so once, when it first has something to say.
VOICE_OUT: Final = ProblemKind(Device.VOICE, "out", on_notice_bar=False)
NAMES_UNSAID: Final = ProblemKind(Device.VOICE, "names", Lifetime.ONE_MINUTE)
SCREEN_OUT: Final = ProblemKind(Device.SCREEN, "out")
SCREEN_RESTARTED: Final = ProblemKind(Device.SCREEN, "restarted", Lifetime.ONE_MINUTE)
READER_OUT: Final = ProblemKind(Device.READER, "out", Lifetime.WHILE_NEEDED)
CAMERA_OUT: Final = ProblemKind(Device.CAMERA, "out", Lifetime.WHILE_NEEDED)
# A game gives up its card counts when the camera is out, but keeps them while the camera starts.
CAMERA_STARTING: Final = ProblemKind(Device.CAMERA, "starting", Lifetime.WHILE_NEEDED)
NOT_RECORDING: Final = ProblemKind(Device.CAMERA, "not recording", Lifetime.WHILE_NEEDED)
NOT_SAVING: Final = ProblemKind(Device.STORE, "not saving")
HISTORY_DAMAGED: Final = ProblemKind(Device.STORE, "history damaged", Lifetime.ONE_MINUTE)
STICK_IN_USE: Final = ProblemKind(Device.STICK, "in use")
STICK_FAILED: Final = ProblemKind(Device.STICK, "failed", Lifetime.ONE_MINUTE)
LANGUAGE_FAULTY: Final = ProblemKind(Device.PROGRAM, "language")
POWER_OFF_REFUSED: Final = ProblemKind(Device.POWER, "refused", Lifetime.WHILE_NEEDED)

_PARTS: Final = {
    "button reader": Term("a part of the box", "button reader"),
    "buzzer": Term("a part of the box", "buzzer"),
    "camera": Term("a part of the box", "camera"),
    "card reader": Term("a part of the box", "card reader"),
    "game": Term("a part of the box", "game"),
    "input": Term("a part of the box", "input"),
    "keypad": Term("a part of the box", "keypad"),
    "lamps": Term("a part of the box", "lamps"),
    "language": Term("a part of the box", "language"),
    "log": Term("a part of the box", "log"),
    "reader": Term("a part of the box", "reader"),
    "recording": Term("a part of the box", "recording"),
    "screen": Term("a part of the box", "screen"),
    "sound": Term("a part of the box", "sound"),
    "speaker": Term("a part of the box", "speaker"),
    "speech engine": Term("a part of the box", "speech engine"),
    "stick watcher": Term("a part of the box", "stick watcher"),
    "store": Term("a part of the box", "store"),
    "tape file": Term("a part of the box", "tape file"),
    "USB watcher": Term("a part of the box", "USB watcher"),
    "voice": Term("a part of the box", "voice"),
}


def part_name(name: str) -> Wording:
    """What the screen calls the thread or the listener that has this name."""
    return _PARTS.get(name, name)
