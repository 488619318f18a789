"""What the box and the stick's process say to each other."""

from pathlib import Path
from typing import NamedTuple

from referee.messages.stick import AskStick, Stick, StickAnswer


class Request(NamedTuple):
    """One job for the process. With nothing asked, it brings the chosen stick up to date."""

    data: Path
    config: Path | None  # the file that the box was started with, for a fault report
    sticks: tuple[Stick, ...]
    chosen: Stick | None  # as the last outcome had it, if it has stayed in since
    asked: AskStick | None
    language: str = "en"  # of the page


class Working(NamedTuple):
    """Word that the process is about to use a stick, or has got further with it."""

    percent: int | None = None


class Outcome(NamedTuple):
    """The process's last word."""

    awaited: str | None  # the path of the chosen stick, whether or not it is plugged in
    chosen: Stick | None
    up_to_date: bool
    uncopied: int
    answer: StickAnswer | None
