import os
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from referee.cli import main
from referee.runtime.child_process import ChildProcess
from tests.waiting import PATIENCE_S, is_frozen, until

settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


class _UnhurriedChild(ChildProcess):
    """A child whose silence counts as a hang only if it has been frozen, and is not merely slow."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._line._recv = partial(self._line._recv, read=self._read)

    def _read(self, descriptor, size):
        def attempt():
            try:
                return [os.read(descriptor, size)]
            except BlockingIOError:
                if is_frozen(self._process.pid):
                    raise
                return None

        return until(attempt)[0]


@pytest.fixture(autouse=True)
def _slow_is_not_hung(monkeypatch):
    """A busy machine must not pass for a hang. A test of one of these limits shortens it again."""
    monkeypatch.setattr("referee.vision.camera.ChildProcess", _UnhurriedChild)
    for limit in (
        "referee.app.box._LISTENING_S",
        "referee.app.box._LOGGING_S",
        "referee.devices.sound._CLOSING_S",
        "referee.runtime.watched_thread._STOPPING_S",
        "referee.screen.process.link.HANG_S",
    ):
        monkeypatch.setattr(limit, PATIENCE_S)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads the configuration, touches the games, or sounds the speaker, of its runner."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("referee.config.usual_paths", tuple)
    monkeypatch.setattr("referee.devices.cameras.ROOT", home)


@pytest.fixture
def referee(capsys):
    """Runs the command in this process, and gives its status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refusal(referee):
    """The one line with which a command turns down bad input."""

    def run(*arguments):
        status, out, err = referee(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return run
