"""A box with the real store and the real stick's work, at which a folder stands in for a stick."""

import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from referee.messages.stick import AskStick, Stick, StickNews
from referee.runtime.source import clock_us
from referee.stick.jobs import Job
from referee.stick.messages import Request
from referee.stick.watcher import StickWatcher
from referee.store.database import files
from referee.store.database.game_rows import checked_game, game_ids
from referee.text.language import english
from tests.store.night import Night

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "referee.db"
GAMES, FINISHED = 7, 6  # in that file


def with_a_history(data):
    data.mkdir()
    shutil.copy(RELEASED, data)
    files.open_to_write(data).close()
    return data


def games_in(backup):
    """How many games a backup has, each of which is read and checked."""
    with closing(files.open_copy(backup)) as copy:
        return len([checked_game(copy, game) for game in game_ids(copy)])


def contents_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


class Jobs:
    """Does jobs in this process, and remembers between them what the box would."""

    def __init__(self, data, *folders):
        self.data, self.chosen, self.touched = data, None, []
        self.sticks = tuple(Stick(str(folder), folder.name) for folder in folders)

    def do(self, task=None, stick=0):
        """Returns what the screen would say. With no task, it is the box's own upkeep."""
        asked = task and AskStick(0, task, self.sticks[stick])
        request = Request(self.data, None, self.sticks, self.chosen, asked)
        self.touched = []
        self.outcome = Job(request, self.touched.append).do()
        self.chosen, answer = self.outcome.chosen, self.outcome.answer
        return [english(line) for line in answer.lines] if answer else []


class StickNight(Night):
    """With the real watcher, which starts a process for each job."""

    def __init__(self, data, folder, **configured):
        super().__init__(data, **configured)
        self.watcher, self._asked, self.answers = StickWatcher(data, folder, None), 0, []
        self.stage.home()

    def __exit__(self, *raised):
        self.watcher.close()
        super().__exit__(*raised)

    def until(self, done):
        def has_happened():
            asked = [output for output in self.outputs if isinstance(output, self.watcher.hears)]
            for each in asked[self._asked :]:
                self.watcher.take(each)
            self._asked = len(asked)
            for heard in self.watcher.collect(clock_us()).inputs:
                if isinstance(heard, StickNews):
                    self.answers += filter(None, [heard.answer])
                    self.hear(replace(heard, us=self.us))
                else:
                    self.hear(heard)
            return done()

        super().until(has_happened)

    def answered(self):
        before = len(self.answers)
        self.until(lambda: len(self.answers) > before)
