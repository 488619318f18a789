"""The sticks as the box sees them: a listener of requests and a source of news, never blocking.

One thread looks for sticks and for changes to the history. All work on either is done by a process
of low priority, which lives for one job, so that a slow or dying stick can hold up nothing else.
"""

from collections import deque
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, Final

from referee.messages.inputs import Status
from referee.messages.outputs import Summarised, UseLanguage
from referee.messages.problems import STICK_FAILED, STICK_IN_USE
from referee.messages.stick import AskStick, StickAnswer, StickNews, StickState
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import Mailbox, Report
from referee.runtime.watched_thread import WatchedThread
from referee.stick.messages import Outcome, Request, Working
from referee.stick.mounts import find_sticks
from referee.store.database.files import BACKUP
from referee.text.language import ENGLISH
from referee.text.wording import Text, joined

PROGRAM: Final = "referee.stick.process"
_LOOK_S: Final = 1.0
_IN_USE: Final = Text("The USB stick is in use: do not pull it out")
_BROKE_OFF: Final = Text("The work on the USB stick broke off. Try again from Set-up.")


class StickWatcher:
    """Does what Set-up asks, and keeps the chosen stick up to date."""

    name = "stick watcher"
    hears = AskStick | Summarised | UseLanguage
    may_block = False

    def __init__(self, data: Path, folder: Path | None, config: Path | None) -> None:
        """`folder` stands in for a stick, and `config` is the configuration file, if named."""
        self._data, self._folder, self._config = data, folder, config
        self._asked: deque[AskStick] = deque()
        self._woken = Event()
        self._state = StickState()
        self._child: ChildProcess | None = None
        self._awaited: str | None = None
        self._due = False  # the history has changed, or the chosen stick has been plugged in
        self._played = False  # there has been play since the last backup began
        self._changed_ns = -1
        self._language = ENGLISH.code
        self._mailbox = Mailbox()
        self._thread = WatchedThread(self.name, self._watch, self._mailbox)
        self._thread.start()

    def take(self, output: AskStick | Summarised | UseLanguage) -> None:
        if isinstance(output, AskStick):
            self._asked.append(output)
            self._woken.set()
        elif isinstance(output, UseLanguage):
            self._language = output.code
        else:
            self._played = True

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        return self._mailbox.collect(now_us)

    def close(self) -> None:
        """A job that is cut off leaves the last backup whole, and is done at the next start."""
        self._thread.stopping.set()
        self._woken.set()
        if child := self._child:
            child.hang_up()
        self._thread.stop()
        self._mailbox.close()

    def _watch(self) -> None:
        while not self._thread.stopping.is_set():
            self._woken.clear()
            self._look()
            before_ns, self._changed_ns = self._changed_ns, self._history_changed_ns()
            changing = self._changed_ns != before_ns
            self._due |= changing
            if self._asked:
                self._do(self._asked.popleft())
            elif self._due and not changing:
                self._due = self._played = False
                self._do(None)
            else:
                self._woken.wait(_LOOK_S)

    def _history_changed_ns(self) -> int:
        """The card's own backup is written after each game, and after any other change."""
        with suppress(OSError):
            return (self._data / BACKUP).stat().st_mtime_ns
        return 0

    def _look(self, answer: StickAnswer | None = None, **changes: Any) -> None:
        """Tell the table how things stand between jobs."""
        sticks, mounted = find_sticks(self._folder)
        plugged_in = set(sticks).difference(self._state.sticks)
        self._due |= any(stick.path == self._awaited for stick in plugged_in)
        state = replace(self._state, sticks=sticks, in_use=mounted, percent=None, **changes)
        state = replace(state, waiting=self._played or self._due)
        self._tell(state if state.chosen in sticks else _without_a_chosen_stick(state), answer)

    def _do(self, asked: AskStick | None) -> None:
        sticks, chosen = self._state.sticks, self._state.chosen
        outcome = self._run(
            Request(self._data, self._config, sticks, chosen, asked, self._language)
        )
        if self._thread.stopping.is_set():
            return
        self._awaited, chosen, up_to_date, uncopied, answer = outcome
        self._look(answer, chosen=chosen, up_to_date=up_to_date, uncopied=uncopied)
        if answer:
            failure = joined(" ", answer.lines) if answer.failed and not asked else None
            self._mailbox.put(Status(STICK_FAILED, failure))

    def _run(self, request: Request) -> Outcome:
        try:
            with closing(ChildProcess(PROGRAM)) as child:
                self._child = child
                if not self._thread.stopping.is_set():
                    child.send(request)
                    while isinstance(word := child.receive(), Working):
                        self._tell(replace(self._state, in_use=True, percent=word.percent))
                    assert isinstance(word, Outcome)
                    return word
        except (OSError, EOFError):
            pass  # the process has logged why
        finally:
            self._child = None
        matters = request.asked or self._state.in_use
        answer = StickAnswer(request.asked, (_BROKE_OFF,), failed=True) if matters else None
        return Outcome(self._awaited, request.chosen, False, self._state.uncopied, answer)

    def _tell(self, state: StickState, answer: StickAnswer | None = None) -> None:
        before, self._state = self._state, state
        if state.in_use != before.in_use:
            self._mailbox.put(Status(STICK_IN_USE, _IN_USE if state.in_use else None))
        if state != before or answer:
            self._mailbox.put_now(lambda us: [StickNews(us, state, answer)])


def _without_a_chosen_stick(state: StickState) -> StickState:
    return replace(state, chosen=None, up_to_date=False, waiting=False)
