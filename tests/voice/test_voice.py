"""The voice, with its real threads and process, and a stand-in for Piper."""

import os
from contextlib import closing

import numpy as np
import pytest

from referee.messages.outputs import SettingsChanged
from referee.messages.settings import Settings
from referee.messages.speech import Phrase, ReadOut, Verbosity
from referee.messages.views import Badge
from referee.rules.ratscrew.patterns import PATTERNS
from referee.text.wording import Text
from referee.voice.folder import BYTES_A_SECOND, RATE
from tests.table.evening import seated
from tests.voice.listening import Listening, is_running, read_by_piper, saying
from tests.waiting import until

ANN = Badge(1, "Ann")
DOUBLE = PATTERNS["double"].call
BY_SEAT = "Some names are said as seat numbers: spell them under Sound"
PAYS_2 = Phrase.PAYS(name="", points=2)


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
    assert set(until(lambda: box.problems)) == {BY_SEAT}


def test_one_notice_covers_all_such_names_and_is_not_given_at_the_next_start(listen):
    for notices in [BY_SEAT], []:
        box = listen(seating=seated("李", "Даша", "🐱"))
        assert box.say(Badge(2, "Даша")) == b"Seat 2. "
        assert box.problems == notices
    box.voice.take(SettingsChanged(Settings(seating=seated("李", "ნინო"))))
    assert until(lambda: box.problems) == [BY_SEAT]


def test_a_clip_that_is_cut_short_during_play_is_never_played_and_is_rendered_again(folder, listen):
    box = listen()
    assert box.say(PAYS_2) == b"pays 2. "
    os.truncate(folder.clip("2."), folder.clip("2.").stat().st_size - 1)
    box.voice.take(saying(PAYS_2))
    until(lambda: folder.has_clip("2."))
    assert read_by_piper(folder)[-1][2] == "2."
    box.say(PAYS_2)
    assert box.played == [b"pays 2. ", b"pays " + folder.samples("2.")]


def test_a_failed_engine_is_named_once_and_seat_numbers_carry_on(folder, listen, caplog):
    folder.model.write_text("damaged")
    box = listen(seating=seated("Ann"))
    for _ in range(3):
        assert box.say(ANN, DOUBLE, waits=True) == b"Seat 1. A double! "
    (problem,) = until(lambda: box.problems)
    assert problem == "No speech: the voice does not load; run `referee voice`"
    assert "InvalidProtobuf" in caplog.text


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
    ("part", "name"), [("texts.Texts.of_piece", "voice"), ("renderer.Engine", "speech engine")]
)
def test_a_bug_in_either_thread_is_named_and_holds_no_ruling(listen, monkeypatch, part, name):
    monkeypatch.setattr(f"referee.voice.{part}", lambda *_: 1 / 0)
    box = listen(seating=seated("Ann") if name != "voice" else ())
    box.voice.take(saying(1))
    assert until(lambda: box.problems)[0].startswith(f"The {name} failed (ZeroDivisionError)")
    assert box.voice.statuses.collect(0).through_us is None
    monkeypatch.undo()
    box.voice.take(saying(DOUBLE))
    until(lambda: b"A double! " in box.played)


def test_a_large_number_is_rendered_whole_when_it_is_needed(folder, listen):
    clip = listen().say(Phrase.PAYS(name="", points=1203), waits=True)
    assert clip == b"pays " + folder.samples("1203.")


def test_a_screen_is_read_in_order_by_an_engine_that_stays_and_then_from_its_clips(folder, listen):
    box = listen(verbosity=Verbosity.SCREENS)
    lines = "Paused", "–", Text("Press {key}: help", key="5")
    for count in 2, 4:
        box.voice.take(ReadOut(lines))
        until(lambda count=count: len(box.played) == count)
    box.voice.take(ReadOut(("Later",)))
    until(lambda: len(box.played) == 5)
    pids, _, texts = zip(*read_by_piper(folder), strict=True)
    assert (len(set(pids)), texts[1:]) == (1, ("Paused.", "Press 5: help.", "Later."))
    box.voice.take(SettingsChanged(Settings()))
    until(lambda: not is_running(pids[0]))


def test_a_ruling_does_not_wait_for_a_line_that_is_being_rendered(folder, listen):
    box = listen(verbosity=Verbosity.SCREENS)
    box.voice.take(ReadOut(("Hang",)))
    until(lambda: read_by_piper(folder)[1:])
    assert box.say(DOUBLE) == b"A double! "


def test_old_lines_make_room_but_the_phrasebook_stays(folder, listen, monkeypatch):
    monkeypatch.setattr("referee.voice.folder._MOST_BYTES", 50_000)  # one hum, but not two
    box = listen(verbosity=Verbosity.SCREENS)
    box.voice.take(ReadOut(("Older", "Newer")))
    until(lambda: folder.has_clip("Newer.") and not folder.has_clip("Older."))
    assert box.say(DOUBLE) == b"A double! "
