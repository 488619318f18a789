"""The voice, with its real threads and process, and a stand-in for Piper."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

from referee.messages.outputs import SettingsChanged
from referee.messages.settings import Settings
from referee.messages.speech import Phrase, Say, Verbosity, in_a_breath, named
from referee.messages.views import Badge
from referee.rules.ratscrew.patterns import PATTERNS
from referee.text.wording import Text
from referee.voice.folder import BYTES_A_SECOND, RATE
from referee.voice.texts import PHRASEBOOK, name_text, number_texts
from referee.voice.voice import Voice
from tests.table.evening import seated
from tests.waiting import until
from tests.words import in_words

ANN = Badge(1, "Ann")
DOUBLE = PATTERNS["double"].call
PAYS_2 = Phrase.PAYS(name="", points=2)


def saying(*parts, **how):
    wordings = (named(p) if isinstance(p, Badge) else Text("{n}", n=p) for p in parts)
    return Say(in_a_breath(*wordings), **how)


class Listening:
    def __init__(self, folder, **settings):
        self.played, self._problems = [], []
        self.voice = Voice(folder, lambda samples: samples and self.played.append(samples))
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


@pytest.fixture
def listen(folder):
    with ExitStack() as cleanup:

        def start(**settings):
            listening = Listening(folder, **settings)
            cleanup.enter_context(closing(listening.voice))
            return listening

        yield start


def read_by_piper(folder):
    """Its process, niceness and text, for each line."""
    notes = folder.path / "read.txt"
    return [line.split(" ", 2) for line in notes.read_text().splitlines()] if notes.exists() else []


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_a_name_is_rendered_ahead_and_once_by_an_engine_that_then_exits(folder, listen):
    settings = {"seating": seated("Sian"), "pronunciations": {"sian": "Sharn"}}
    first = listen(**settings)
    clip = first.say(Badge(1, "Sian"), waits=True)
    (pid, niceness, text) = read_by_piper(folder)[-1]
    assert (niceness, text) == ("19", "Sharn.")
    until(lambda: not is_running(pid))

    left, right = np.frombuffer(clip, np.int16).reshape(-1, 2).T
    assert (left == right).all()
    assert np.flatnonzero(abs(left) > 5000)[0] < 0.02 * RATE
    assert abs(np.fft.rfft(left, RATE)).argmax() == pytest.approx(22050 / 8 / 2 / np.pi, abs=2)

    before = read_by_piper(folder)
    assert listen(**settings).say(Badge(1, "Sian"), PAYS_2) == clip + b"pays 2. "
    assert read_by_piper(folder) == before


def test_a_name_that_cannot_be_said_is_a_seat_number_and_is_excused_once(folder, listen):
    names = "Crash", "Hush", "李", "Ann"
    box = listen(seating=seated(*names))
    assert box.say(Badge(4, "Ann"), waits=True) == folder.samples("Ann.")
    for number, name in 2 * list(enumerate(names[:3], 1)):
        assert box.say(Badge(number, name), waits=True) == f"Seat {number}. ".encode()
    until(lambda: len(box.problems) >= 3)
    assert sorted(box.problems) == [
        f"{name} is called seat {number} until the name is spelt under Sound"
        for number, name in enumerate(names[:3], 1)
    ]
    box.voice.take(SettingsChanged(Settings(seating=seated("李"), pronunciations={"李": "Ann"})))
    assert until(lambda: box.problems[3:]) == [None]


def test_a_clip_that_is_cut_short_during_play_is_never_played_and_is_rendered_again(folder, listen):
    box = listen()
    assert box.say(PAYS_2) == b"pays 2. "
    os.truncate(folder.clip("2."), folder.clip("2.").stat().st_size - 1)
    box.voice.take(saying(PAYS_2))
    until(lambda: folder.has_clip("2."))
    assert read_by_piper(folder)[-1][2] == "2."
    box.say(PAYS_2)
    assert box.played == [b"pays 2. ", b"pays " + folder.samples("2.")]


def test_a_failed_engine_is_named_once_and_seat_numbers_carry_on(folder, listen):
    folder.model.write_text("damaged")
    box = listen(seating=seated("Ann"))
    for _ in range(3):
        assert box.say(ANN, DOUBLE, waits=True) == b"Seat 1. A double! "
    (problem,) = until(lambda: box.problems)
    assert problem.startswith("No speech: Piper failed (InvalidProtobuf")


def test_with_no_voice_it_says_so_once_and_plays_nothing(folder, listen):
    for path in folder.path.iterdir():
        path.unlink()
    box = listen(seating=seated("Ann", "李"))
    for _ in range(3):
        box.voice.take(saying(ANN, DOUBLE))
    until(lambda: box.problems)
    assert box.problems == ["No speech: the voice has not been fetched; run `referee voice`"]
    assert box.played == []


def test_an_engine_that_hangs_holds_no_ruling_and_dies_with_the_box(folder):
    box = Listening(folder, seating=seated("Hang"))
    with closing(box.voice):
        (pid, *_), _ = until(lambda: len(read := read_by_piper(folder)) == 2 and read)
        assert box.say(Badge(1, "Hang")) == b"Seat 1. "
    until(lambda: not is_running(pid))


def test_newer_news_cuts_off_older_and_whatever_waits_behind_it(folder, listen):
    folder.keep_clip("A double!", bytes(30 * BYTES_A_SECOND))
    box = listen()
    box.say(DOUBLE)
    box.voice.take(saying(1, waits=True))
    box.say(2)
    box.say(3, waits=True)
    assert box.played[1:] == [b"2. ", b"3. "]


@pytest.mark.parametrize("settings", [{"verbosity": Verbosity.OFF}, {"muted": True}])
def test_a_silent_box_renders_and_says_nothing(folder, listen, settings):
    box = listen(seating=seated("Ann"), **settings)
    box.voice.take(saying(ANN, headline=True))
    box.voice.take(SettingsChanged(Settings(verbosity=Verbosity.NAMES)))
    assert box.say(Badge(2, "李"), DOUBLE, headline=True) == b"Seat 2. "
    assert (len(box.played), read_by_piper(folder)) == (1, [])


@pytest.mark.parametrize(
    ("part", "name"), [("voice.number_texts", "voice"), ("renderer.Engine", "speech engine")]
)
def test_a_bug_in_either_thread_is_named_and_holds_no_ruling(listen, monkeypatch, part, name):
    monkeypatch.setattr(f"referee.voice.{part}", lambda _: 1 / 0)
    box = listen(seating=seated("Ann") if name != "voice" else ())
    box.voice.take(saying(1))
    assert until(lambda: box.problems)[0].startswith(f"The {name} failed (ZeroDivisionError)")
    assert box.voice.statuses.collect(0).through_us is None
    box.voice.take(saying(DOUBLE))
    until(lambda: b"A double! " in box.played)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Zoë", "Zoë."),
        ("O’Neil-Jones", "O'Neil Jones."),
        ("Ann 🐱", "Ann."),
        ("[[ h@'loU ]]", "h loU."),
        ("--model ../x", "model x."),
        ("<break/>", "break."),
        ("🐱", None),
        ("Даша", None),
    ],
)
def test_a_name_is_only_ever_text(name, text):
    assert name_text(name) == text


def test_any_number_is_made_of_rendered_clips():
    assert " ".join(number_texts(1203)) == "1. thousand 2. hundred and 3."
    assert {text for number in range(0, 20_000, 7) for text in number_texts(number)} <= {
        *PHRASEBOOK
    }
