"""The listener that speaks. It only joins clips, so nothing is synthesised for a ruling."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Final

from referee.messages.inputs import Status
from referee.messages.outputs import SettingsChanged, UseLanguage
from referee.messages.problems import NAMES_UNSAID, VOICE_OUT
from referee.messages.settings import Settings
from referee.messages.speech import ReadOut, Say, SpokenName, Verbosity
from referee.messages.views import Badge
from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from referee.text.language import ENGLISH
from referee.text.wording import Text, Wording
from referee.voice.folder import BYTES_A_SECOND, VoiceFolder
from referee.voice.renderer import Renderer
from referee.voice.texts import Texts, phrasebook

_BREATH_S: Final = 0.15  # between two sentences
_MOST_WAITING: Final = 64
_CLOSING_S: Final = 2
_NOT_FLUENT: Final = Text("No voice for this language, so only names are said")
_BY_SEAT: Final = Text("Some names are said as seat numbers: spell them under Sound")

_News = Say | ReadOut | SettingsChanged | UseLanguage
_Sentence = Sequence[Hashable]  # its pieces, each of which has a clip


class Voice:
    """Hands each sentence to `play`, which must not block, and must cut off the one before."""

    name = "voice"
    hears = _News
    may_block = False

    def __init__(self, data: Path, play: Callable[[bytes], None]) -> None:
        self.statuses = Mailbox()  # a source, which tells the table what cannot be said
        self._data, self._play = data, play
        self._settings = Settings(verbosity=Verbosity.OFF)  # until the table gives the real ones
        self._code = ENGLISH.code  # of the table's language
        self._news: SimpleQueue[_News | None] = SimpleQueue()  # None only wakes
        self._waiting: deque[_Sentence] = deque(maxlen=_MOST_WAITING)
        self._quiet_s = 0.0  # when the sentence that is being said will be over
        self._asked = False  # whether there has been anything to say
        self._told: Wording | None = None
        self._folder = VoiceFolder.standard(data)
        self._texts = Texts(ENGLISH, self._settings)
        self._renderer = self._new_renderer()
        self._thread = WatchedThread(self.name, self._work, self.statuses)
        self._thread.start()

    def take(self, output: _News) -> None:
        self._news.put(output)

    def close(self) -> None:
        self._thread.stopping.set()
        self._news.put(None)
        self._thread.stop(_CLOSING_S)
        self._renderer.close()
        self.statuses.close()

    @property
    def _wanted_verbosity(self) -> Verbosity:
        return Verbosity.OFF if self._settings.muted else self._settings.verbosity

    @property
    def _verbosity(self) -> Verbosity:
        """With no voice for the table's language, it is at most the names."""
        wanted = self._wanted_verbosity
        fluent = self._folder.speaks(self._code)
        return wanted if fluent or wanted is Verbosity.OFF else Verbosity.NAMES

    def _work(self) -> None:
        while not self._thread.stopping.is_set():
            wait_s = self._take_turns()
            with suppress(Empty):
                self._act_on(self._news.get(timeout=wait_s))
            self._excuse_silence()

    def _act_on(self, news: _News | None) -> None:
        match news:
            case Say() | ReadOut():
                self._hear(news)
                if VoiceFolder.for_language(self._data, self._code) != self._folder:
                    self._prepare()  # a voice has been installed meanwhile
                return
            case SettingsChanged(settings):
                self._settings = settings
                self._prepare()
            case UseLanguage(code):
                self._code = code
                self._prepare()
        self._excuse_names()

    # Speaking

    def _hear(self, news: Say | ReadOut) -> None:
        self._asked |= self._wanted_verbosity is not Verbosity.OFF
        if not (sentences := self._sentences(news)):
            return
        if not news.waits:
            self._waiting.clear()
            # A ruling is said now or never. A screen's lines wait until they have been rendered.
            self._speak(sentences.pop() if isinstance(news, Say) else ())
        self._waiting += sentences
        if self._waiting:
            self._renderer.want(text for each in self._waiting for text in self._needed(each))

    def _sentences(self, news: Say | ReadOut) -> list[_Sentence]:
        if isinstance(news, ReadOut):
            lines = news.lines if self._verbosity is Verbosity.SCREENS else ()
            return [[text] for text in map(self._texts.of_line, lines) if text]
        if not (words := news.at(self._verbosity)):
            return []
        if self._folder.speaks(self._code):
            return [list(self._texts.language.pieces(words))]
        return [news.names]

    def _take_turns(self) -> float | None:
        """Start a waiting sentence if it is due. Returns the seconds until the next may be."""
        while self._waiting:
            if (left_s := self._quiet_s - time.monotonic()) > 0:
                return left_s
            if any(map(self._renderer.is_due, self._needed(self._waiting[0]))):
                return None
            self._speak(self._waiting.popleft())
        return None

    def _speak(self, sentence: _Sentence) -> None:
        texts = list(filter(None, map(self._ready_text, sentence)))
        clips = list(map(self._folder.samples, texts))
        samples = b"".join(clips) if all(clips) else b""  # half a sentence could mislead
        self._play(samples)
        self._quiet_s = time.monotonic() + len(samples) / BYTES_A_SECOND + _BREATH_S * bool(samples)
        self._renderer.want((*self._needed(sentence), *texts))

    def _needed(self, sentence: _Sentence) -> list[str]:
        return list(filter(None, map(self._texts.of_piece, sentence)))

    def _ready_text(self, piece: Hashable) -> str | None:
        """The piece's text. A name that has no clip gives way to its seat."""
        text = self._texts.of_piece(piece)
        if isinstance(piece, SpokenName) and not (text and self._folder.has_clip(text)):
            return self._texts.of_seat(piece.number)
        return text

    # Getting ready

    def _new_renderer(self) -> Renderer:
        return Renderer(self._folder, self.statuses, lambda: self._news.put(None))

    def _prepare(self) -> None:
        if (folder := VoiceFolder.for_language(self._data, self._code)) != self._folder:
            self._waiting.clear()
            self._renderer.close()
            self._folder = folder
            self._renderer = self._new_renderer()
        self._texts = texts = Texts(folder.language, self._settings)
        self._renderer.keep_warm(self._verbosity is Verbosity.SCREENS)
        if self._verbosity is Verbosity.OFF:
            self._waiting.clear()
            self._speak(())
            return
        self._renderer.prepare([*texts.of_players(), *phrasebook(texts.language)])
        # A first read from an SD card can take longer than a ruling may wait.
        for sitter in self._settings.seating:
            folder.samples(self._ready_text(SpokenName.of(Badge(sitter.button, sitter.name))) or "")

    # Excuses

    def _excuse_silence(self) -> None:
        """Say once why speech is missing, but not before somebody could miss it."""
        lacks_words = self._verbosity is not self._wanted_verbosity
        problem = self._renderer.problem or (_NOT_FLUENT if lacks_words else None)
        if self._asked and problem != self._told:
            self._told = problem
            self.statuses.put(Status(VOICE_OUT, problem))

    def _excuse_names(self) -> None:
        """Say that seats stand in for some names, when a name first needs that, and never again."""
        texts, folder = self._texts, self._folder
        unsaid = [
            sitter.name
            for sitter in self._settings.seating
            if texts.of_name(sitter.name) in (None, *self._renderer.unsayable)
            and folder.has_clip(texts.of_seat(sitter.button))
        ]
        if self._verbosity is not Verbosity.OFF and folder.note_excused(unsaid):
            self.statuses.put(Status(NAMES_UNSAID, _BY_SEAT))
