"""Two boxes play, correct, back up, are damaged and restore in any order, against a plain model.

`RUNS=300 pytest tests/store/test_two_boxes.py` is the long run.
"""

import json
import os
import shutil
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from hypothesis import assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule

from referee.messages.queries import DeleteGame, GiveSeat, RenamePlayer
from referee.store.database.files import reading
from referee.store.recovery.copies import save_a_copy, update_copy
from referee.store.recovery.restoring import restore_file
from tests.store.scripted import running, stored, zero_a_page

BOXES, PICKS, TOTALS = st.sampled_from("AB"), st.integers(0, 99), st.integers(0, 3)


class Copy(NamedTuple):
    """A copy of a game in the model. It is later than any whose changes begin its own."""

    changes: tuple
    totals: tuple
    finished: bool
    deleted: bool = False
    second_seat: str = "Bob"

    def after(self, change, **new):
        return self._replace(changes=(*self.changes, change), **new)


class Model(NamedTuple):
    games: dict  # each game's copies, by its uid
    name: tuple = (0, "Ann")  # the first seat's player, and when they were given that name

    def merged(self, other):
        games = {}
        for uid in self.games | other.games:
            copies = {*self.games.get(uid, ()), *other.games.get(uid, ())}
            earlier = {c.changes[:end] for c in copies for end in range(len(c.changes))}
            games[uid] = [c for c in copies if c.changes not in earlier]
        return Model(games, max(self.name, other.name))


def facts(past, tape):
    totals = tuple(json.loads(line)["total"] for line in tape[1:])
    assert past.summary.tallies[0].score == sum(totals)
    return totals, past.summary.finished, past.players_now[2]


def facts_of(copy):
    return copy.totals, copy.finished, copy.second_seat


def shown(folder):
    """All that two boxes with the same games agree on. Their numbers are their own."""
    counted, others = (
        [(past.listing.uid, facts(past, tape), past.players_now[1]) for past, tape in games]
        for games in (stored(folder), stored(folder, deleted=True))
    )
    return counted, sorted(others)


class TwoBoxes(RuleBasedStateMachine):
    backups = Bundle("backups")

    def __init__(self):
        super().__init__()
        self.root, self.clock = Path(mkdtemp()), count(1)
        self.models = {name: Model({}) for name in ("A", "B", "stick")}
        self.numbers = {"A": {}, "B": {}}  # every number that a box has shown, and of which game
        self.order, self.files = [], []

    def teardown(self):
        shutil.rmtree(self.root)

    @initialize(target=backups)
    def both_start_with_the_same_two_games(self):
        for finish in True, False:
            self.play("A", 1, finish)
        self.restore("B", backup := self.back_up("A"))
        return backup

    @rule(box=BOXES, total=TOTALS, finish=st.booleans())
    def play(self, box, total, finish):
        with running(self.root / box) as played:
            played.play(total, names=(self.models[box].name[1], "Bob"), finish=finish)
        self.order.append(uid := stored(self.root / box)[-1][0].listing.uid)
        self.models[box].games[uid] = [Copy((next(self.clock),), (total,), finish)]

    @rule(box=BOXES, pick=PICKS, total=TOTALS, finish=st.booleans())
    def correct_or_carry_on(self, box, pick, total, finish):
        if not (games := stored(self.root / box)):
            return
        past, tape = games[pick % len(games)]
        totals = (*facts(past, tape)[0], total)
        with running(self.root / box) as played:
            if past.summary.finished:
                played.correct(past.listing.id, total)
                self.change(box, past, tape, f"corrected to {total}", totals=totals)
            else:
                played.carry_on(past.listing.id, total, finish=finish)
                self.change(box, past, tape, next(self.clock), totals=totals, finished=finish)

    @rule(box=BOXES, pick=PICKS, player=st.sampled_from(["Cy", "Di", None]))
    def give_a_seat_or_delete(self, box, pick, player):
        if not (games := stored(self.root / box)):
            return
        past, tape = games[pick % len(games)]
        with running(self.root / box) as played:
            if player is None:
                played.ask(DeleteGame(past.listing.id))
                self.change(box, past, tape, "deleted", deleted=True)
            elif player != past.players_now[2]:
                played.ask(GiveSeat(past.listing.id, 2, player))
                self.change(box, past, tape, player, second_seat=player)

    def change(self, box, past, tape, what, **new):
        """Change the copy that counts, which deletes any other."""
        copies = self.models[box].games[past.listing.uid]
        alike = [c for c in copies if not c.deleted and facts_of(c) == facts(past, tape)]
        assume(len(alike) == 1)
        self.models[box].games[past.listing.uid] = [
            c.after(what, **new)
            if c in alike
            else c
            if c.deleted
            else c.after("deleted", deleted=True)
            for c in copies
        ]

    @rule(box=BOXES)
    def rename(self, box):
        now = next(self.clock)
        with running(self.root / box) as played:
            played.ask(RenamePlayer(self.models[box].name[1], f"Ann {now}"))
        self.models[box] = self.models[box]._replace(name=(now, f"Ann {now}"))

    @rule(target=backups, box=BOXES)
    def back_up(self, box):
        self.files.append(path := self.root / f"{next(self.clock)}.db")
        with reading(self.root / box) as database:
            save_a_copy(database, path)
        return path, self.models[box].merged(Model({}))

    @rule(target=backups, box=BOXES)
    def back_up_to_the_one_stick(self, box):
        update_copy(self.root / box, self.root / "stick.db")
        self.models["stick"] = self.models["stick"].merged(self.models[box])
        self.files.append(path := self.root / f"{next(self.clock)}.db")
        return shutil.copy(self.root / "stick.db", path), self.models["stick"]

    @rule(box=BOXES, backup=backups)
    def restore(self, box, backup):
        path, model = backup
        restore_file(self.root / box, path)
        self.models[box] = self.models[box].merged(model)
        before = stored(self.root / box), stored(self.root / box, deleted=True)
        again = restore_file(self.root / box, path).outcome
        assert (again.changed, again.rivals, again.settings, again.players) == (set(), [], 0, 0)
        assert (stored(self.root / box), stored(self.root / box, deleted=True)) == before

    @rule(box=BOXES, backup=backups, page=PICKS)
    def restore_a_damaged_file_and_then_the_whole_one(self, box, backup, page):
        zero_a_page(damaged := Path(shutil.copy(backup[0], self.root / "damaged")), page)
        restore_file(self.root / box, damaged)
        self.restore(box, backup)

    @rule(box=BOXES, page=PICKS)
    def lose_a_page(self, box, page):
        zero_a_page(self.root / box / "referee.db", page)
        with running(self.root / box):
            pass

    @rule(box=BOXES, page=PICKS)
    def lose_a_page_and_the_backup_beside_it(self, box, page):
        backup = self.back_up(box)
        (self.root / box / "backup.db").unlink()
        self.lose_a_page(box, page)
        self.restore(box, backup)

    @rule(chance=st.randoms(use_true_random=False))
    def restore_the_same_files_in_two_orders(self, chance):
        files, results = chance.sample(self.files, min(3, len(self.files))), []
        for order in files, files[::-1]:
            folder = self.root / f"new {next(self.clock)}"
            for path in order:
                restore_file(folder, path)
            results.append(shown(folder))
        assert results[0] == results[1]

    @invariant()
    def no_game_is_doubled_lost_or_out_of_place(self):
        for box, numbers in self.numbers.items():
            (games, (_, name)), folder = self.models[box], self.root / box
            counted, others = shown(folder)
            standing = {uid for uid, copies in games.items() if not all(c.deleted for c in copies)}
            assert [uid for uid, *_ in counted] == [uid for uid in self.order if uid in standing]
            for uid, seen, _ in counted:
                assert seen in [facts_of(copy) for copy in games[uid] if not copy.deleted]
            expected = [(uid, facts_of(c), name) for uid, copies in games.items() for c in copies]
            assert Counter(counted + others) == Counter(expected)
            everything = stored(folder) + stored(folder, deleted=True)
            now = {past.listing.id: past.listing.uid for past, _ in everything}
            assert numbers.items() <= now.items()
            numbers |= now


RUNS = int(os.environ.get("RUNS", "0"))
TestTwoBoxes = TwoBoxes.TestCase
TestTwoBoxes.settings = settings(
    max_examples=RUNS or 6,
    stateful_step_count=25 if RUNS else 12,
    derandomize=not RUNS,
    database=None,
)
