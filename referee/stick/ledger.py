"""What the box remembers of its backups, in a small file beside the history.

It is not in the database, because a backup must not carry one box's choice of stick to another.
"""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import Final, Self

from referee.store.database.files import move

_NAME: Final = "stick.json"


@dataclass(frozen=True)
class Ledger:
    """The chosen stick, and the games that have a copy off the card."""

    chosen: str | None = None  # the stick's path
    # Sticks can share a serial number, so the chosen one also holds a file of this name.
    mark: str = field(default_factory=lambda: f".box-{token_hex(4)}")
    written: str = ""  # the fingerprint of the history that the chosen stick has
    copied: list[str] = field(default_factory=list)  # each game's identity

    @classmethod
    def read(cls, data: Path) -> Self:
        """A ledger that is missing or damaged only means that a stick has to be chosen again."""
        try:
            return cls(**json.loads((data / _NAME).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return cls()

    def write(self, data: Path) -> None:
        draft = data / f".{_NAME}.{os.getpid()}"
        try:
            with draft.open("w") as file:
                json.dump(asdict(self), file)
                file.flush()
                os.fsync(file.fileno())
            move(draft, data / _NAME)
        finally:
            draft.unlink(missing_ok=True)
