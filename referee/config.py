"""The one optional TOML file, and the default wiring that it changes."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, TypeVar

import platformdirs

from referee.declarations import (
    read_over,
    setting,
)
from referee.errors import RefereeError
from referee.fields import Fields, Read, flag, list_of, one_of, optional, refuse, text, whole
from referee.messages.settings import LONGEST_NAME, LOUDEST, Settings
from referee.rules.players import MOST_SEATS, read_name, shows
from referee.rules.ratatat.setup import RatATatRules, ratatat_rules_from
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules, rules_from
from referee.rules.ratscrew.setup import QUIET_MS
from referee.runtime.text_files import read_text, size_in_bytes
from referee.text.installed import find_language, language_codes

T = TypeVar("T")

READER_KINDS: Final = ("rdm6300", "id12", "pn532", "line", "keyboard")
_LONGEST_FILE: Final = 1 << 20
# The TOML reader's memory grows with the square of a name's parts.
_MOST_PARTS: Final = 8
_PART: Final = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_TOO_MANY_PARTS: Final = re.compile(rf"(?m)(?:^|[\[{{,])(?:{_PART}\.){{{_MOST_PARTS}}}")
_PIN: Final = whole(2, 27)  # 0 and 1 are reserved for a HAT's EEPROM


def _pin(default: int | None) -> int | None:
    return setting(default, optional(_PIN))


def _pins(fewest: int, most: int) -> Read[tuple[int, ...]]:
    """An empty list says that the part is not fitted."""
    return lambda value: () if value == [] else list_of(_PIN, fewest, most)(value)


def _quarter_turn(value: object) -> int:
    if type(value) is not int or value not in (0, 90, 180, 270):
        refuse(value, "0, 90, 180 or 270")
    return value


def _whole_path(value: object) -> Path:
    path = Path(os.path.expanduser(text(value)))  # noqa: PTH111 - Path's raises for an unknown user
    if not path.is_absolute() or "\0" in str(path):
        refuse(value, 'a whole path, such as "~/Backups"')
    return path


def _language(value: object) -> str:
    return find_language(text(value)) or one_of(language_codes())(value)


def player_name(value: object) -> str:
    if not shows(text(value)):
        refuse(value, "a name that can be seen")
    name = read_name(value)
    if len(name) > LONGEST_NAME:
        refuse(name, f"a name of at most {LONGEST_NAME} letters")
    return name


@dataclass(frozen=True)
class GpioSection:
    """`[gpio]`: which chip has the pins, and which library drives them."""

    chip: str | None = setting(None, optional(text))  # found by its label if not given
    pin_factory: str = setting("lgpio", text)


@dataclass(frozen=True)
class ButtonsSection:
    """`[buttons]`: the wired slap and flip buttons."""

    backend: str = setting("auto", one_of(("auto", "gpiod", "gpiozero", "keyboard")))
    pins: tuple[int, ...] = setting((4, 5, 6, 7, 8, 9), _pins(1, MOST_SEATS))
    flip: int | None = _pin(21)
    flips: tuple[int, ...] = setting((), _pins(1, MOST_SEATS))
    quiet_ms: int = setting(QUIET_MS, whole(1, 1000))

    @property
    def flip_pins(self) -> dict[int, int]:
        """By the number of the slap button beside each; the shared one is 0."""
        pins = enumerate((self.flip, *self.flips))
        return {button: pin for button, pin in pins if pin is not None}


@dataclass(frozen=True)
class LampsSection:
    """`[lamps]`: the lamp beside each slap button."""

    pins: tuple[int, ...] = setting((22, 23, 24, 25, 26, 27), _pins(1, MOST_SEATS))


@dataclass(frozen=True)
class KeypadSection:
    """`[keypad]`: the matrix keypad."""

    rows: tuple[int, ...] = setting((10, 11, 12, 13), _pins(4, 4))
    columns: tuple[int, ...] = setting((16, 17, 19, 20), _pins(3, 4))


@dataclass(frozen=True)
class KeyboardSection:
    """`[keyboard]`: the keys that stand in for buttons."""

    slaps: tuple[str, ...] = setting(tuple("qpzmtvul"), list_of(text, 0, MOST_SEATS))
    flip: str = setting("space", text)
    flips: tuple[str, ...] = setting((), list_of(text, 0, MOST_SEATS))
    encoders: tuple[str, ...] = setting(("I-PAC", "Ultimarc"), list_of(text))


@dataclass(frozen=True)
class ScreenSection:
    """`[screen]`: the picture."""

    size: tuple[int, ...] | None = setting(None, optional(list_of(whole(240, 7680), 2, 2)))
    fullscreen: bool | None = setting(None, flag)
    rotate: int = setting(0, _quarter_turn)
    margin: int = setting(0, whole(0, 15))


@dataclass(frozen=True)
class ReaderSection:
    """`[reader]`: the card reader."""

    kind: str | None = setting(None, optional(one_of(READER_KINDS)))
    port: str = setting("/dev/serial0", text)
    baud: int | None = setting(None, whole(300, 1_000_000))
    delay_ms: int | None = setting(None, whole(0, 1000))

    @property
    def on_header(self) -> bool:
        serial = self.kind not in (None, "keyboard")
        return serial and self.port in ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


@dataclass(frozen=True)
class CameraSection:
    """`[camera]`: the camera over the pile."""

    source: str | None = setting(None, optional(lambda v: str(v) if type(v) is int else text(v)))
    deck: str = setting("auto", one_of(("auto", "dutch", "french")))  # it decides what V means


@dataclass(frozen=True)
class SoundSection:
    """`[sound]`: the speaker and the buzzer."""

    buzzer: int | None = _pin(18)
    volume: int = setting(Settings().volume, whole(0, LOUDEST))
    device: str | None = setting(None, optional(text))  # the TV's card if not given


@dataclass(frozen=True)
class PowerSection:
    """`[power]`: the power button."""

    button: int | None = _pin(3)  # the kernel watches it; we only keep it free


@dataclass(frozen=True)
class StickSection:
    """`[stick]`: the folder that stands in for a USB stick on a desktop."""

    folder: Path | None = setting(None, optional(_whole_path))


@dataclass(frozen=True)
class RatScrewSection:
    """`[ratscrew]`: the card source and the house rules."""

    cards: CardSource | None = None
    beat_ms: int | None = None
    rules: RatScrewRules = field(default_factory=RatScrewRules)


def _read_ratscrew(values: object) -> RatScrewSection:
    given = Fields(values)
    cards = given.get("cards", one_of(CardSource), None)
    beat_ms = given.get("beat_ms", optional(whole(200, 10_000)), None)
    return RatScrewSection(cards, beat_ms, rules_from(given))


@dataclass(frozen=True)
class RatATatSection:
    """`[ratatat]`: how hands are keyed, and the house rules."""

    entry: str = "cards"
    rules: RatATatRules = field(default_factory=RatATatRules)


def _read_ratatat(values: object) -> RatATatSection:
    given = Fields(values)
    entry = given.get("entry", one_of(("cards", "totals")), "cards")
    return RatATatSection(entry, ratatat_rules_from(given))


def _section(defaults: T) -> T:
    return setting(defaults, lambda values: read_over(defaults, Fields(values)))


@dataclass(frozen=True)
class Config:
    """The whole configuration. Each section is a table of the file."""

    players: tuple[str, ...] = setting((), list_of(player_name))
    language: str | None = setting(None, optional(_language))  # the system's if not given
    gpio: GpioSection = _section(GpioSection())
    buttons: ButtonsSection = _section(ButtonsSection())
    lamps: LampsSection = _section(LampsSection())
    keypad: KeypadSection = _section(KeypadSection())
    keyboard: KeyboardSection = _section(KeyboardSection())
    screen: ScreenSection = _section(ScreenSection())
    reader: ReaderSection = _section(ReaderSection())
    camera: CameraSection = _section(CameraSection())
    sound: SoundSection = _section(SoundSection())
    power: PowerSection = _section(PowerSection())
    stick: StickSection = _section(StickSection())
    ratscrew: RatScrewSection = setting(RatScrewSection(), _read_ratscrew)
    ratatat: RatATatSection = setting(RatATatSection(), _read_ratatat)

    def pins(self) -> Iterator[tuple[int, str, str]]:
        """Each pin in use, the setting that names it, and what it is wired to."""
        for button, pin in enumerate(self.buttons.pins, 1):
            yield pin, "buttons.pins", f"slap button {button}"
        for button, pin in self.buttons.flip_pins.items():
            if button:
                yield pin, "buttons.flips", f"flip button {button}"
            else:
                yield pin, "buttons.flip", "the flip button"
        for button, pin in enumerate(self.lamps.pins, 1):
            yield pin, "lamps.pins", f"lamp {button}"
        for row, pin in enumerate(self.keypad.rows, 1):
            yield pin, "keypad.rows", f"keypad row {row}"
        for column, pin in enumerate(self.keypad.columns, 1):
            yield pin, "keypad.columns", f"keypad column {column}"
        if self.sound.buzzer is not None:
            yield self.sound.buzzer, "sound.buzzer", "the buzzer"
        if self.power.button is not None:
            yield self.power.button, "power.button", "the power button"
        if self.reader.on_header:
            yield 14, "reader.port", "the reader's RX"
            yield 15, "reader.port", "the reader's TX"


def usual_paths() -> tuple[Path, ...]:
    return platformdirs.user_config_path("referee") / "referee.toml", Path(
        "/etc/referee/referee.toml"
    )


def load_config(path: Path | None) -> Config:
    """The named file, or the first of the usual ones that exists, or the defaults."""
    path = path or next((usual for usual in usual_paths() if usual.is_file()), None)
    if path is None:
        return Config()
    content = read_config(path)
    try:
        return parse_config(content)
    except RefereeError as error:
        raise RefereeError(f"{path}: {error}") from None


def read_config(path: Path) -> str:
    content = read_text(path, "configuration", 2 * _LONGEST_FILE + 2)  # UTF-16 takes twice the room
    return re.sub("\r\n?", "\n", content)


def parse_config(content: str) -> Config:
    config = read_over(Config(), Fields(parse_toml(content)))
    _check(config)
    return config


def parse_toml(content: str) -> dict[str, object]:
    if size_in_bytes(content) > _LONGEST_FILE:
        raise RefereeError("far too big for a configuration; check the file's name")
    if deep := _TOO_MANY_PARTS.search(content):
        line = content.count("\n", 0, deep.start()) + 1
        raise RefereeError(f"line {line}: a name has over {_MOST_PARTS} dotted parts; shorten it")
    # TOML's true and false are lower case, but nobody means anything else by True.
    content = re.sub(r"(?im)^([\w. \t-]+=[ \t]*)(true|false)\b", lambda m: m[0].lower(), content)
    try:
        return tomllib.loads(content)
    except (ValueError, RecursionError) as error:
        raise RefereeError(f"not TOML: {error}; mend that line (text needs quotes)") from None


def _check(config: Config) -> None:
    uses: dict[int, str] = {}
    for pin, name, part in config.pins():
        if pin in uses:
            raise RefereeError(
                f"GPIO {pin} is used twice, for {uses[pin]} and for {part} ({name}); "
                "move one, or turn it off with [] or false"
            )
        uses[pin] = f"{part} ({name})"
    if bool(config.keypad.rows) != bool(config.keypad.columns):
        raise RefereeError("keypad: it needs both rows and columns; give both, or [] for both")
    cards = config.ratscrew.cards
    if cards and cards.reads_tags and config.reader.kind is None:
        raise RefereeError('ratscrew: cards = "reader" needs a reader; set kind under [reader]')
    if cards and cards.has_pictures and config.camera.source is None:
        raise RefereeError('ratscrew: cards = "camera" needs a camera; set source under [camera]')
