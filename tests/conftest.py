import pytest

from referee.cli import main


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads the configuration, touches the games, or sounds the speaker, of its runner."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setattr("referee.config.usual_paths", tuple)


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
