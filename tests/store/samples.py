"""Writes the sample history of today's format: `python -m tests.store.samples`.

Run it whenever the format changes, until that format is released. Its folder is then fixed.
"""

import io
import shutil
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.cli import main
from referee.store.database.schema import STEPS
from tests.store.damage import rat_screw
from tests.store.night import Night

FIXTURES = Path(__file__).parents[1] / "fixtures"


def run(*words):
    with redirect_stdout(output := io.TextIOWrapper(io.BytesIO(), "utf-8")):
        assert main([str(word) for word in words]) == 0
        return output.buffer.getvalue()


def write(folder, scratch):
    """An older history, played on, edited, and merged with a box that went another way."""
    ours, theirs = scratch / "ours", scratch / "theirs"
    run("restore", FIXTURES / f"format-{len(STEPS) - 1}", "--data", ours)
    with Night(ours) as night:
        rat_screw(night)
        night.score("7# 3# 5# 15#", "Katie", "Kate")
        night.stage.home()
        night.score("1# 2# 3#", "Kat", "Zoë")
        night.stage.home()
        night.saved()
    run("players", "--merge", "Kat", "Katie", "--data", ours)
    run("players", "--remove", "Zoë", "--data", ours)
    last = int(run("export", "--data", ours).splitlines()[-1].split(b",")[0])
    run("restore", ours, "--data", theirs)
    run("edit", last - 1, "--score", 2, "Kate", 0, "--data", ours)
    run("edit", last - 1, "--give", "Kate", "Cy", "--data", theirs)
    run("restore", theirs, "--data", ours)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(ours / "referee.db", folder)
    (folder / "export.csv").write_bytes(run("export", "--data", ours))
    (folder / "rounds.csv").write_bytes(run("export", "--rounds", "--data", ours))
    for name, game in ("ratscrew", last - 2), ("ratatat", last - 1):
        tape = folder / f"{name}.jsonl"
        tape.write_bytes(run("history", game, "--tape", "--data", ours))
        tape.with_suffix(".json").write_bytes(run("replay", tape, "--json"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write(FIXTURES / f"format-{len(STEPS)}", Path(scratch))
