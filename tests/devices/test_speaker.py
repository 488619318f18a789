"""The speaker through real SDL and real ALSA, whose cards here are files with a Pi's names."""

import ctypes.util
import os
import signal
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from referee.devices.sound_cards import find_outlet
from referee.devices.speaker import Speaker
from referee.devices.tunes import tune_for
from referee.messages.outputs import Cue, Signal
from tests.waiting import until
from tests.words import in_words

PI_3, PI_5 = ["Headphones", "vc4hdmi"], ["vc4hdmi0", "vc4hdmi1"]
PI_4 = ["Headphones", *PI_5]
TV, MONITOR = bytes(128) + b"\x02\x03\x20\xf0" + bytes(124), bytes(128)
TUNE = tune_for(Cue(Signal.FIRST))
ALSA = """
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD.type string
    type file
    slave.pcm { type null }
    file { @func concat strings [ { @func getenv vars [ CARDS ] default "" } "/" $CARD ] }
}
"""


def fit(root, cards, screens):
    """Give the machine these cards, and screens with these EDIDs on its HDMI sockets."""
    files = {f"dev/snd/pcmC{n}D0{'c' if c == 'Webcam' else 'p'}": b"" for n, c in enumerate(cards)}
    listing = "".join(f"{n:2} [{card:15}]: driver - name\n" for n, card in enumerate(cards))
    files["proc/asound/cards"] = listing.encode()
    for socket in 1, 2:
        folder = f"sys/class/drm/card1-HDMI-A-{socket}"
        files[f"{folder}/status"] = b"connected\n" if socket in screens else b"disconnected\n"
        files[f"{folder}/edid"] = screens.get(socket, b"")
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


@pytest.mark.parametrize(
    ("cards", "screens", "device", "expected"),
    [
        (PI_3, {1: TV}, None, "vc4hdmi"),
        (PI_4, {1: TV}, None, "vc4hdmi0"),
        (PI_4, {1: b""}, None, "vc4hdmi0"),
        (PI_4, {1: MONITOR, 2: TV}, None, "vc4hdmi1"),
        (PI_4, {1: MONITOR}, None, "Headphones"),
        (PI_4, {1: TV}, "HEADPHONES", "Headphones"),
        (PI_5, {2: TV}, None, "vc4hdmi1"),
        (PI_5, {}, None, None),
        ([*PI_5, "Webcam", "USB"], {1: MONITOR}, None, "USB"),
        (["PCH", "HDMI"], {1: TV}, None, None),
    ],
)
def test_sound_goes_to_the_screen_if_it_has_a_speaker(tmp_path, cards, screens, device, expected):
    fit(tmp_path, cards, screens)
    assert find_outlet(device, tmp_path).alsa_device == (expected and f"sysdefault:CARD={expected}")


@pytest.fixture
def cards(tmp_path, tmp_path_factory, monkeypatch):
    """The folder in which each card is a file. ALSA reads its configuration only once."""
    if not ctypes.util.find_library("asound"):
        pytest.skip("needs libasound2")
    configuration = tmp_path_factory.getbasetemp() / "alsa.conf"
    configuration.write_text(ALSA)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(configuration))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("CARDS", str(tmp_path))
    return tmp_path


class Card:
    """A pipe that ALSA plays into. It holds SDL back as a real card would, until it is closed."""

    def __init__(self, path):
        os.mkfifo(path)
        self._pipe = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.heard, self._on = False, True
        self._thread = threading.Thread(target=until, args=(self._listen,))
        self._thread.start()
        self._path = path

    def _listen(self):
        with suppress(BlockingIOError):
            self.heard |= any(os.read(self._pipe, 4096))
        return not self._on

    def close(self):
        if self._on:
            self._on = False
            self._thread.join()
            os.close(self._pipe)
            self._path.unlink()


def test_the_speaker_follows_the_tv_to_another_socket_and_when_it_goes_and_comes(cards):
    assert signal.getsignal(signal.SIGPIPE) == signal.SIG_IGN
    fit(cards, PI_5, {})
    with closing(Card(cards / "vc4hdmi1")) as tv, closing(Speaker(None, cards)) as speaker:
        speaker.tend(0)
        speaker.tend(1)
        speaker.play(TUNE, 3)
        assert in_words(speaker.problem).startswith("No sound")

        fit(cards, PI_5, {2: TV})
        speaker.tend(2)
        speaker.play(TUNE, 3)
        until(lambda: tv.heard)
        assert speaker.problem is None

        tv.close()  # on standby, a TV can refuse sound and still answer on its socket
        until(lambda: speaker._mixer.lost)
        with closing(Card(cards / "vc4hdmi1")) as tv:
            speaker.tend(3)
            speaker.play(TUNE, 3)
            until(lambda: tv.heard)


def test_a_device_that_keeps_failing_is_named_and_tried_ever_less_often(cards, capfd):
    fit(cards, PI_4, {1: TV})
    with closing(Speaker("nonesuch", cards)) as speaker:
        for second in range(600):
            speaker.tend(second)
        assert in_words(speaker.problem).startswith("No sound from nonesuch (")
    assert capfd.readouterr().err.count("Unknown PCM nonesuch") == 10


def test_other_threads_run_while_a_device_is_opening(cards, monkeypatch):
    """SDL's disk driver waits, inside the open, for a reader of its pipe: this thread."""
    os.mkfifo(cards / "slow")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(cards / "slow"))
    speaker = Speaker(None, cards)
    opening = threading.Thread(target=speaker.play, args=(TUNE, 3))
    opening.start()
    blocked_in = Path(f"/proc/self/task/{opening.native_id}/wchan")
    until(lambda: blocked_in.read_text() in ("wait_for_partner", "fifo_open"))
    with (cards / "slow").open("rb") as pipe:
        until(lambda: any(pipe.read(4096)))
    opening.join()
    speaker.close()
