"""Speech through the real SDL mixer, whose disk driver writes down what is played."""

from array import array
from contextlib import closing

from referee.devices.mixer import Mixer
from referee.devices.synth import RATE
from tests.waiting import until


def steady(level):
    """A minute of one value, so that each sample of the mix tells what is playing."""
    return array("h", [level]).tobytes() * 2 * RATE * 60


def test_speech_cuts_off_speech_and_turns_the_tunes_down_while_it_lasts(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(played := tmp_path / "played"))

    def comes_to(level):
        until(lambda: played.read_bytes().endswith(array("h", [level]).tobytes() * 2))

    with closing(Mixer(None)) as mixer:
        mixer.play(steady(400), 1)
        mixer.speak(steady(1000), 1)
        comes_to(1000 + 100)
        mixer.speak(steady(3000), 1)
        comes_to(3000 + 100)
        mixer.speak(b"", 1)
        mixer.play(steady(20), 1)
        comes_to(400 + 20)
