"""The speaker plays into SDL's disk driver, and the buzzer into gpiozero's mock PWM pins."""

import cmath
import itertools
import math
import threading
from array import array
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from referee.config import SoundSection
from referee.devices.buzzer import Buzzer
from referee.devices.sound import Sound, open_sound
from referee.devices.speaker import Speaker
from referee.devices.synth import RATE, samples
from referee.devices.tunes import TUNES, Note, Timbre, tune_for
from referee.errors import RefereeError
from referee.messages.outputs import Cue, LogLine, SettingsChanged, Signal
from referee.messages.settings import LOUDEST, Settings
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from tests.waiting import until
from tests.words import in_words

PIN = 18
FIRST, WRONG, CARD = Cue(Signal.FIRST, (1,)), Cue(Signal.WRONG, (1,)), Cue(Signal.CARD)


def left_channel(stereo):
    return array("h", stereo[: len(stereo) // 4 * 4])[::2]


def strength(wave, hz):
    return abs(sum(v * cmath.exp(-1j * math.tau * hz * i / RATE) for i, v in enumerate(wave)))


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """Gives what has been played so far, without the silence on either side."""
    path = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")

    def heard():
        wave = left_channel(path.read_bytes()) if path.exists() else array("h")
        loud = [i for i, value in enumerate(wave) if value]
        return wave[loud[0] : loud[-1] + 1] if loud else wave[:0]

    return heard


def test_every_signal_and_every_winning_button_has_a_tune_of_its_own():
    cues = [Cue(Signal.WON, (button,)) for button in range(1, 9)]
    assert len({tune_for(cue).notes[0].hz for cue in cues}) == 8
    cues += [Cue(signal) for signal in Signal if signal is not Signal.WON]
    assert len({tune_for(cue).notes for cue in cues}) == len(cues) == len(TUNES)
    assert tune_for(Cue(Signal.WON)) in TUNES


@pytest.mark.parametrize("tune", TUNES, ids=range(len(TUNES)))
def test_a_tune_is_short_in_tune_and_neither_clips_nor_clicks(tune):
    wave = left_channel(samples(tune))
    assert len(wave) / RATE <= (2 if tune == tune_for(Cue(Signal.GAME_WON)) else 0.45)
    assert 1000 < max(map(abs, wave)) < 2**14
    for hz, ms in tune.notes:
        note, wave = wave[: RATE * ms // 1000], wave[RATE * ms // 1000 :]
        assert note[0] == note[-1] == 0
        if hz and tune.timbre is not Timbre.PAPER:
            flat, true, sharp = (strength(note[:2000], hz * 2 ** (n / 12)) for n in (-1, 0, 1))
            assert flat < true > sharp


def test_the_speaker_plays_a_cue_at_the_remembered_volume_and_not_when_muted(disk):
    whole = left_channel(samples(tune_for(FIRST)))
    with closing(open_sound(SoundSection(), None, LOUDEST, muted=True)) as sound:
        sound.take(WRONG)
        sound.take(LogLine("Ann: double 7 7"))
        sound.take(SettingsChanged(Settings(volume=LOUDEST - 1)))
        sound.take(FIRST)
        until(lambda: len(disk()) > 0.98 * len(whole))
        assert sound.problem is None
    assert len(disk()) <= len(whole)
    assert max(disk()) / max(whole) == pytest.approx(0.6, abs=0.02)
    assert pygame.mixer.get_init() is None


def test_the_speaker_leaves_start_up_alone_then_gets_ready_and_rests(disk):
    with closing(Speaker()) as speaker:
        now = speaker.tend(0)
        assert now >= 0.5
        assert pygame.mixer.get_init() is None
        waits = [speaker.tend(now) for _ in range(len(TUNES) + 1)]
        assert waits.index(1) == len(TUNES)
        assert pygame.mixer.get_init() == (RATE, -16, 2)
    assert not disk()


def test_a_bug_in_a_voice_is_named_and_silenced_and_the_next_cue_sounds(caplog):
    factory = MockFactory(pin_class=MockPWMPin)

    class Buggy(Buzzer):
        def play(self, tune, volume):
            if tune == tune_for(WRONG):
                raise KeyError("a bug")
            super().play(tune._replace(notes=(Note(440, 60_000),)), volume)

    reports = []
    with closing(Sound([Buggy(factory, PIN)], 3, muted=False)) as sound:
        sound.take(FIRST)
        until(lambda: factory.pin(PIN).state)
        sound.take(WRONG)
        until(lambda: reports.append(sound.statuses.collect(clock_us())) or reports[-1].inputs)
        assert not factory.pin(PIN).state
        sound.take(FIRST)
        until(lambda: factory.pin(PIN).state)
    assert in_words(reports[-1].inputs[0].problem).startswith("The buzzer failed (KeyError)")
    assert {report.through_us for report in reports} == {None}
    assert "a bug" in caplog.text


def test_a_voice_that_hangs_holds_up_neither_the_referee_nor_the_other_voice():
    free, factory = threading.Event(), MockFactory(pin_class=MockPWMPin)

    class Stuck(Buzzer):
        def play(self, tune, volume):
            free.wait()

    with closing(Sound([Stuck(factory, 4), Buzzer(factory, PIN)], 3, muted=False)) as sound:
        sound.take(FIRST)
        until(lambda: len(factory.pin(PIN).states) >= 3)  # low, sounding, low
        free.set()
    sound.take(FIRST)
    assert (factory.pin(PIN).function, factory.pin(PIN).frequency) == ("input", None)


class Piezo:
    def __init__(self):
        factory = MockFactory(pin_class=MockPWMPin)
        self.buzzer, self.pin = Buzzer(factory, PIN), factory.pin(PIN)

    def play(self, *cues, volume=LOUDEST):
        """Each note as its start in milliseconds, its pitch and its duty."""
        for cue in cues:
            self.buzzer.play(tune_for(cue), volume)
        notes, now = [], 0
        while (wait := self.buzzer.tend(now)) is not None:
            if self.pin.state:
                notes.append((round(now * 1000), self.pin.frequency, self.pin.state))
            now += wait
        assert (self.pin.frequency, self.pin.state) == (None, 0)
        return notes


@pytest.mark.parametrize("signal", Signal)
def test_the_buzzer_plays_the_same_tune_an_octave_up(signal):
    notes = tune_for(Cue(signal, (5,))).notes
    starts = itertools.accumulate(
        (note.ms for note in notes), initial=21 if signal is Signal.CARD else 0
    )
    expected = [(at, round(2 * hz)) for at, (hz, _) in zip(starts, notes, strict=False) if hz]
    assert [note[:2] for note in Piezo().play(Cue(signal, (5,)))] == expected


def test_on_the_buzzer_a_ruling_cuts_in_and_a_card_waits():
    assert Piezo().play(FIRST, WRONG) == Piezo().play(WRONG)
    assert Piezo().play(WRONG, CARD)[:-1] == Piezo().play(WRONG)


def test_on_the_buzzer_each_volume_is_louder_and_no_pulse_is_too_short_to_make():
    for cue in [*map(Cue, Signal), *(Cue(Signal.WON, (button,)) for button in range(1, 9))]:
        for note in zip(*(Piezo().play(cue, volume=v) for v in range(1, LOUDEST + 1)), strict=True):
            hz, duties = note[0][1], [int(100 * duty) / 100 for _, _, duty in note]
            decibels = [20 * math.log10(math.sin(math.pi * duty)) for duty in duties]
            assert all(b - a > 2 for a, b in itertools.pairwise(decibels))
            assert duties[0] / hz > 22e-6
            assert duties[-1] == 0.5


def test_muting_stops_a_tune_half_way():
    factory = MockFactory(pin_class=MockPWMPin)
    buzzer, pin = Buzzer(factory, PIN), factory.pin(PIN)
    buzzer.play(tune_for(FIRST)._replace(notes=(Note(440, 60_000),)), 1)
    with closing(Sound([buzzer], 3, muted=False)) as sound:
        until(lambda: pin.state)
        sound.take(SettingsChanged(Settings(muted=True)))
        until(lambda: not pin.state)


def test_a_pin_with_no_pwm_is_a_problem_and_not_the_end():
    with closing(Sound([Buzzer(MockFactory(), PIN)], 3, muted=False)) as sound:
        sound.take(FIRST)
        until(lambda: sound.problem)
        assert in_words(sound.problem).startswith("No buzzer: GPIO 18")


def test_a_busy_pin_is_refused_in_one_line_and_leaves_no_thread():
    class Busy(MockPWMPin):
        def output_with_state(self, state):
            raise OSError("GPIO busy")

    threads = set(threading.enumerate())
    with pytest.raises(RefereeError, match=r"^GPIO 18: .*busy.*another pin"):
        open_sound(SoundSection(buzzer=PIN), MockFactory(pin_class=Busy), 3, muted=False)
    assert set(threading.enumerate()) <= threads
