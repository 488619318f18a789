"""Seeded damage to a family's history, and what the box and its commands make of it."""

import io
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from unittest.mock import patch

from referee.cli import main
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.store.database.files import reading
from referee.store.database.history import past_games, tape_lines
from referee.table.ratscrew.game import RatScrewGame
from tests.rules.ratscrew.game import cards
from tests.store.night import PATIENT, Night

SECTOR, PAGE = 512, 4096
HURRIED = {"_GATHER_S": 0, "_RETRY_S": 0.01, "_QUIET_S": 0, "_QUIET_IN_A_GAME_S": 0} | PATIENT


def hurried(**changes):
    return patch.multiple("referee.store.store", **HURRIED | changes)


def _overwrite(size, fill):
    def damage(content, chance):
        at = chance.randrange(len(content)) // size * size
        content[at : at + size] = fill(chance, len(content[at : at + size]))

    return damage


def _flip(content, chance, within=None):
    """Outside the header, most zeros are only unused room."""
    places = iter(lambda: chance.randrange(within or len(content)), None)
    content[next(at for at in places if within or content[at])] ^= 1 << chance.randrange(8)


def _misplace(content, chance):
    at, to = (chance.randrange(len(content) // PAGE) * PAGE for _ in range(2))
    content[to : to + PAGE] = content[at : at + PAGE]


def _cut(content, chance):
    del content[chance.randrange(len(content)) :]


KINDS = {
    "a zeroed sector": _overwrite(SECTOR, lambda _, size: bytes(size)),
    "a sector of noise": _overwrite(SECTOR, Random.randbytes),
    "an erased page": _overwrite(PAGE, lambda _, size: b"\xff" * size),
    "a misplaced page": _misplace,
    "a flipped bit": _flip,
    "a flipped bit in the header": lambda content, chance: _flip(
        content, chance, 100 if content.startswith(b"SQLite") else 32
    ),
    "cut short": _cut,
    "emptied": lambda content, _: content.clear(),
}
TARGETS = ("stopped", "referee.db"), ("cut off", "referee.db"), ("cut off", "referee.db-wal")


def history(folder):
    """Each game as it is shown, with its tape."""
    with reading(folder) as database:
        return {p.listing.id: (p, tape_lines(database, p.listing.id)) for p in past_games(database)}


@dataclass
class Family:
    """One history in two folders: as a power cut left it, and as a clean stop did."""

    root: Path
    backed_up: int  # games, at the time of the power cut

    @classmethod
    def made_in(cls, root, evenings):
        with hurried(), Night(root / "stopped") as night:
            night.stage.remember(volume=5)
            for _ in range(evenings):
                night.score("7# 3# 5# 15#", "Ann", "Zoë")
                rat_screw(night)
            night.backed_up()
        never = hurried(_QUIET_S=1e6, _QUIET_IN_A_GAME_S=1e6)
        with never, Night(root / "stopped") as night:
            night.stage.remember(ratatat=RatATatRules(rounds=14))
            night.score("", "Ann", "Bob", "Cy", "Di", "Ed")
            for hand in range(65):
                night.keys(f"{hand % 9 + 1}#")
                night.saved()
            shutil.copytree(root / "stopped", root / "cut off")
        return cls(root, 2 * evenings)

    @cached_property
    def games(self):
        return history(self.root / "stopped")

    @cached_property
    def dumps(self):
        return {state: _dump(self.copy(state, self.root / "dumped")) for state, _ in TARGETS}

    def copy(self, state, folder):
        shutil.rmtree(folder, ignore_errors=True)
        return shutil.copytree(self.root / state, folder)


def rat_screw(night):
    night.stage.home()
    stacks = cards("7H 8H 2C 3C"), cards("7S 8S 4D 5D")
    night.stage.open(RatScrewGame(night.stage, RatScrewSetup(("Ann", "Bob"), stacks=stacks), print))
    night.keys("11", gap_ms=300)
    night.slap(1, 2)
    night.wait(2000)
    night.keys("#")
    night.choose("End the game", "Say who", "Ann")
    night.wait(200)


@dataclass
class Outcome:
    """What came of one damage."""

    what: str
    sqlite_alone: str  # "unharmed", "an error" or "silently wrong"
    noticed: bool = False
    changed: tuple[int, ...] = ()  # games that are no longer as they were
    faults: tuple[str, ...] = ()


def trial(family, seed, folder):
    """Damage a copy, run the commands on it, and then start the box and score a game."""
    chance = Random(seed)
    (state, file), kind = TARGETS[seed % len(TARGETS)], list(KINDS)[seed % len(KINDS)]
    before, dump = family.games, family.dumps[state]
    content = bytearray((family.root / state / file).read_bytes())
    KINDS[kind](content, chance)
    (family.copy(state, folder) / file).write_bytes(content)
    alone = {dump: "unharmed", None: "an error"}.get(_dump(folder), "silently wrong")
    (family.copy(state, folder) / file).write_bytes(content)

    faults = [fault for command in COMMANDS if (fault := _run(command, folder))]
    errors = io.StringIO()
    with hurried(), redirect_stderr(errors), Night(folder) as night:
        for page in "Past games", "Records":
            night.look(page)
        night.stage.remember(ratatat=RatATatRules())
        night.score("1# 2# 3# 4#", "New", "Game")
        night.backed_up()
        said = " ".join(night.said)
    after = history(folder)
    changed = tuple(game for game in before if after.get(game) != before[game])
    safe = family.backed_up if state == "cut off" else len(before)
    checks = {
        "a traceback": errors.getvalue(),
        "saving stopped": [t.score for t in after[max(after)][0].summary.tallies] != [4, 6],
        "a backed-up game was lost": any(game <= safe for game in changed),
        "a loss went unsaid": changed and "Lost:" not in said,
        "a setting was lost": night.stage.settings.volume != 5,
    }
    faults += [fault for fault, found in checks.items() if found]
    return Outcome(
        f"{state}, {file}, {kind}", alone, "The history was" in said, changed, (*faults,)
    )


COMMANDS = ["history"], ["history", "2"], ["records"], ["export", "--rounds"]


def _run(command, folder):
    errors = io.StringIO()
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(errors):
        status = main([*command, "--data", str(folder)])
    return None if (status, errors.getvalue().count("\n")) in ((0, 0), (2, 1)) else command[0]


def _dump(folder):
    """All that SQLite gives by itself, or None if it raises."""
    try:
        with closing(sqlite3.connect(folder / "referee.db")) as database:
            tables = "games", "events", "seats", "sheets", "settings"
            return repr([database.execute(f"SELECT * FROM {t}").fetchall() for t in tables])
    except (sqlite3.Error, ValueError):
        return None
