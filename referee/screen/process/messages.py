"""What the box and the screen's process tell each other. It needs no pygame."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.config import Config
from referee.messages.views import View
from referee.text.wording import Wording


class ScreenRequest(NamedTuple):
    """The first message to a new screen process."""

    config: Config
    watch_only: bool = False  # a demo: no key counts but the one that stops it
    known_pads: Mapping[int, str] = {}  # each model, by the number that an earlier process gave it


class Showing(NamedTuple):
    """A view to draw, with the camera's picture if it has one."""

    view: View
    jpeg: bytes | None = None


class Heartbeat(NamedTuple):
    """The screen process is alive. It is sent at each change, and every second."""

    problem: Wording | None  # why there is no picture
    known_pads: Mapping[int, str]


class Stamping(NamedTuple):
    """Inputs stamped no earlier than `us` are on their way, so no ruling may pass that time."""

    us: int
