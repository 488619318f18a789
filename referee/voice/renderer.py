"""The thread that has clips rendered. It runs the engine only while it is needed."""

import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Final

from referee.errors import RefereeError
from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text, Wording
from referee.voice.engine import BrokenVoiceError, Engine
from referee.voice.folder import VoiceFolder

_CLOSING_S: Final = 2
_LOG: Final = logging.getLogger(__name__)


class Renderer:
    """Works through the texts that are wanted, the latest first, and calls `done` after each."""

    def __init__(self, folder: VoiceFolder, statuses: Mailbox, done: Callable[[], None]) -> None:
        self._folder, self._done = folder, done
        self.unsayable: set[str] = set()
        self.problem: Wording | None = None
        self._lock, self._bell = threading.Lock(), threading.Event()
        self._due: list[str] = []
        self._failed_on: set[str] = set()  # a broken engine is tried again only for something new
        self._prepared: Sequence[str] = ()
        self._warm = False
        self._engine: Engine | None = None
        self._thread = WatchedThread("speech engine", self._work, statuses)
        self._thread.start()

    def prepare(self, texts: Sequence[str]) -> None:
        """Have these rendered, and keep them however many other clips there come to be."""
        self._prepared = texts
        self.want(texts)

    def keep_warm(self, warm: bool) -> None:
        """Whether the engine runs on with nothing to do. A Pi takes many seconds to start it."""
        self._warm = warm
        self._bell.set()

    def want(self, texts: Iterable[str]) -> None:
        missing = self._folder.unrendered(text for text in texts if text not in self.unsayable)
        with self._lock:
            if not self._failed_on.issuperset(missing):
                self._due = list(dict.fromkeys((*missing, *self._due)))
                self._bell.set()

    def is_due(self, text: str) -> bool:
        return text in self._due

    def close(self) -> None:
        self._thread.stopping.set()
        self._bell.set()
        if engine := self._engine:
            engine.interrupt()
        self._thread.stop(_CLOSING_S)

    def _work(self) -> None:
        while not self._thread.stopping.is_set():
            if self._due or (self._warm and not self.problem):
                self._render_all()
            else:
                self._wait()

    def _wait(self) -> None:
        self._bell.wait()
        self._bell.clear()

    def _render_all(self) -> None:
        try:
            with closing(Engine(self._folder)) as self._engine:
                while (self._due or self._warm) and not self._thread.stopping.is_set():
                    if self._due:
                        self._render(self._engine, self._due[0])
                    else:
                        self._wait()
        except RefereeError as error:
            if isinstance(error, BrokenVoiceError):
                _LOG.warning("Piper failed: %s", error.last_words)
            with self._lock:
                # What is only lacking costs nothing to look for, and may yet be fetched.
                self._failed_on.update(() if self._folder.lack else self._due)
                self._due = []
            self.problem = Text("No speech: {why}", why=error.wording)
            self._done()
        finally:
            self._engine = None

    def _render(self, engine: Engine, text: str) -> None:
        if not self._folder.has_clip(text) and not engine.render(text):
            self.unsayable.add(text)
        with self._lock:
            self._due.remove(text)
            self._failed_on.clear()
        self.problem = None
        self._done()
        if not self._due:
            self._folder.prune(self._prepared)
