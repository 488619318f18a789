"""Writes the tape of the game in play to a file."""

from pathlib import Path

from referee.errors import RefereeError
from referee.messages.outputs import GameBegan, GameResumed, Output, Taped
from referee.store.tape.lines import event_line, setup_line


class TapeFile:
    """The listener that writes tapes: one to the path itself, then `name-2.jsonl` and so on."""

    name = "tape file"
    hears = GameBegan | GameResumed | Taped
    may_block = True

    def __init__(self, path: Path) -> None:
        self._path, self._games = path, 0
        try:
            self._file = path.open("x", encoding="utf-8", buffering=1)
        except OSError as error:
            raise RefereeError(
                f"{path}: cannot be made ({error.strerror}); give the tape a new name"
            ) from None

    def take(self, output: Output) -> None:
        if isinstance(output, GameResumed):
            self.take(GameBegan(output.game.setup))
            self._file.writelines(f"{event_line(event)}\n" for event in output.game.events)
        elif isinstance(output, GameBegan):
            self._games += 1
            if self._games > 1:
                self._file.close()
                self._file = self._next_path().open("x", encoding="utf-8", buffering=1)
            print(setup_line(output.setup), file=self._file)
        elif isinstance(output, Taped):
            print(event_line(output.event), file=self._file)

    def close(self) -> None:
        self._file.close()

    def _next_path(self) -> Path:
        while (path := self._path.with_stem(f"{self._path.stem}-{self._games}")).exists():
            self._games += 1
        return path
