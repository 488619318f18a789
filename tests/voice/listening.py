"""A listener to the real voice, and what the stand-in for Piper was given."""

from pathlib import Path

from referee.messages.outputs import SettingsChanged
from referee.messages.settings import Settings
from referee.messages.speech import Say, in_a_breath, named
from referee.messages.views import Badge
from referee.text.wording import Text
from referee.voice.voice import Voice
from tests.waiting import until
from tests.words import in_words


def saying(*parts, **how):
    wordings = (named(p) if isinstance(p, Badge) else Text("{n}", n=p) for p in parts)
    return Say(in_a_breath(*wordings), **how)


class Listening:
    def __init__(self, folder, **settings):
        self.played, self._problems = [], []
        self.voice = Voice(
            folder.path.parent, lambda samples: samples and self.played.append(samples)
        )
        self.voice.take(SettingsChanged(Settings(**settings)))

    def say(self, *words, **how):
        """Returns what is played next."""
        count = len(self.played)
        self.voice.take(saying(*words, **how))
        return until(lambda: self.played[count:])[0]

    @property
    def problems(self):
        self._problems += [
            in_words(status.problem) for status in self.voice.statuses.collect(0).inputs
        ]
        return self._problems


def read_by_piper(folder):
    """Its process, niceness and text, for each line."""
    notes = folder.path / "read.txt"
    return [line.split(" ", 2) for line in notes.read_text().splitlines()] if notes.exists() else []


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
