"""From Set-up's Log in to the exit status on which the unit starts a login prompt."""

from pathlib import Path

from referee.app import assembly
from referee.messages.inputs import Typed
from referee.table.shell.set_up.logging_in import LoggingIn

SYSTEMD = Path(__file__).parents[2] / "systemd"


def test_the_program_ends_with_the_status_that_its_unit_expects(referee, tmp_path, monkeypatch):
    set_the_table = assembly._set_the_table

    def with_the_word_typed(*arguments):
        table = set_the_table(*arguments)
        table.stage.open(LoggingIn(table.stage))
        for letter in "login":
            table.add(Typed(table.stage.now_us + 1, letter))
        return table

    monkeypatch.setattr(assembly, "_set_the_table", with_the_word_typed)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    (tmp_path / "box.toml").write_text('[buttons]\nbackend = "keyboard"\n')
    status, _, _ = referee("--config", tmp_path / "box.toml", "--data", tmp_path / "data")
    unit = (SYSTEMD / "referee.service").read_text()
    assert f"\nRestartPreventExitStatus={status}\nSuccessExitStatus={status}\n" in unit
    assert (
        f'"$EXIT_STATUS" = {status} ]; then systemctl' in (SYSTEMD / "referee-notice").read_text()
    )
