"""The listener that speaks. It only joins clips, so nothing is synthesised for a ruling."""

import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Final

from referee.messages.inputs import Status
from referee.messages.outputs import SettingsChanged
from referee.messages.problems import VOICE_OUT, Device, Lifetime, ProblemKind
from referee.messages.settings import Settings
from referee.messages.speech import Say, SpokenName, Verbosity, named
from referee.messages.views import Badge
from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from referee.text.language import ENGLISH
from referee.text.wording import Text, Wording
from referee.voice.folder import BYTES_A_SECOND, VoiceFolder
from referee.voice.renderer import Renderer
from referee.voice.texts import PHRASEBOOK, name_text, number_texts, run_texts, seat_text

_BREATH_S: Final = 0.15  # between two sentences
_MOST_WAITING: Final = 32
_CLOSING_S: Final = 2


class Voice:
    """Hands each sentence to `play`, which must not block, and must cut off the one before."""

    name = "voice"
    hears = Say | SettingsChanged
    may_block = False

    def __init__(self, folder: VoiceFolder, play: Callable[[bytes], None]) -> None:
        self.statuses = Mailbox()  # a source, which tells the table what cannot be said
        self._folder, self._play = folder, play
        self._settings = Settings(verbosity=Verbosity.OFF)  # until the table gives the real ones
        self._news: SimpleQueue[Say | SettingsChanged | None] = SimpleQueue()  # None only wakes
        self._waiting: deque[Wording] = deque(maxlen=_MOST_WAITING)
        self._quiet_s = 0.0  # when the sentence that is being said will be over
        self._asked = False  # whether there has been anything to say
        self._told: Wording | None = None
        self._excused: set[str] = set()
        self._renderer = Renderer(folder, self.statuses, lambda: self._news.put(None))
        self._thread = WatchedThread(self.name, self._work, self.statuses)
        self._thread.start()

    def take(self, output: Say | SettingsChanged) -> None:
        self._news.put(output)

    def close(self) -> None:
        self._thread.stopping.set()
        self._news.put(None)
        self._thread.stop(_CLOSING_S)
        self._renderer.close()
        self.statuses.close()

    @property
    def _verbosity(self) -> Verbosity:
        return Verbosity.OFF if self._settings.muted else self._settings.verbosity

    def _work(self) -> None:
        while not self._thread.stopping.is_set():
            wait_s = self._take_turns()
            with suppress(Empty):
                match self._news.get(timeout=wait_s):
                    case Say() as sentence:
                        self._hear(sentence)
                    case SettingsChanged(settings):
                        self._prepare(settings)
                        self._excuse_names()
                    case None:
                        self._excuse_names()
            self._excuse_silence()

    def _hear(self, sentence: Say) -> None:
        if not (words := sentence.at(self._verbosity)):
            return
        self._asked = True
        if sentence.waits:
            self._waiting.append(words)
        else:
            self._waiting.clear()
            self._speak(words)
        self._renderer.want(self._name_texts(words))

    def _take_turns(self) -> float | None:
        """Start a waiting sentence if it is due. Returns the seconds until the next may be."""
        while self._waiting:
            if (left_s := self._quiet_s - time.monotonic()) > 0:
                return left_s
            if any(map(self._renderer.is_due, self._name_texts(self._waiting[0]))):
                return None
            self._speak(self._waiting.popleft())
        return None

    def _speak(self, words: Wording) -> None:
        texts = [text for piece in ENGLISH.pieces(words) for text in self._texts(piece)]
        clips = list(map(self._folder.samples, texts))
        if not all(clips):  # half a sentence could mislead, and the tunes still play
            self._renderer.want(texts)
            clips = []
        samples = b"".join(clips)
        self._play(samples)
        self._quiet_s = time.monotonic() + len(samples) / BYTES_A_SECOND + _BREATH_S * bool(samples)

    def _texts(self, piece: Hashable) -> list[str]:
        match piece:
            case SpokenName(number=number):
                text = self._name_text(piece)
                return [text if text and self._folder.has_clip(text) else seat_text(number)]
            case int():
                return number_texts(piece)
            case _:
                return run_texts(str(piece))

    def _name_text(self, name: str) -> str | None:
        return name_text(self._settings.pronunciation(name))

    def _name_texts(self, words: Wording) -> list[str]:
        names = (piece for piece in ENGLISH.pieces(words) if isinstance(piece, SpokenName))
        return list(filter(None, map(self._name_text, names)))

    def _prepare(self, settings: Settings) -> None:
        self._settings = settings
        if self._verbosity is Verbosity.OFF:
            self._waiting.clear()
            self._speak("")
            return
        names = *(sitter.name for sitter in settings.seating), *settings.players
        self._renderer.want([*filter(None, map(self._name_text, names)), *PHRASEBOOK])
        # A first read from an SD card can take longer than a ruling may wait.
        for sitter in settings.seating:
            self._folder.samples(*self._texts(named(Badge(sitter.button, sitter.name))))

    def _excuse_silence(self) -> None:
        """Give the engine's problem once, but not before somebody could miss the voice."""
        if self._asked and (problem := self._renderer.problem) != self._told:
            self._told = problem
            self.statuses.put(Status(VOICE_OUT, problem))

    def _excuse_names(self) -> None:
        """Say once, of each seated player whose name cannot be said, what they are called."""
        for sitter in self._settings.seating if self._verbosity is not Verbosity.OFF else ():
            name, seat, text = sitter.name, sitter.button, self._name_text(sitter.name)
            kind = ProblemKind(Device.VOICE, f"name {name}", Lifetime.ONE_MINUTE)
            if text and text not in self._renderer.unsayable:
                if name in self._excused:
                    self._excused.remove(name)
                    self.statuses.put(Status(kind, None))
            elif name not in self._excused and self._folder.has_clip(seat_text(seat)):
                self._excused.add(name)
                words = Text(
                    "{name} is called seat {seat} until the name is spelt under Sound",
                    name=name,
                    seat=seat,
                )
                self.statuses.put(Status(kind, words))
