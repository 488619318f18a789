"""Start-up, records and undo as the history and the game grow, each beside a small one."""

import shutil
import statistics
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from referee.messages.dates import Moment
from referee.messages.inputs import KeyPress
from referee.messages.outputs import GameBegan, Summarised, Taped
from referee.messages.settings import Settings
from referee.messages.summary import GameEnd
from referee.rules.ratatat.entries import CloseRound, Hand
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules
from referee.runtime.wall_clock import WallClock
from referee.store.database.across_games import bests
from referee.store.database.files import open_to_write, reading
from referee.store.database.game_writer import Entry, GameWriter
from referee.store.recovery.backup import back_up, back_up_if_it_can
from referee.store.recovery.copies import update_copy
from referee.store.store import Store
from tests.store.night import Night, sql
from tests.store.scripted import running
from tests.table.evening import Evening, seated
from tests.table.ratscrew.games import game_of, started

FAMILY = "Ann", "Bob", "Cy", "Di", "Ed", "Flo"


def ms(act):
    """By the clock, and by the processor, which other work on the machine does not swell."""
    began, used = time.perf_counter(), time.process_time()
    act()
    return (time.perf_counter() - began) * 1000, (time.process_time() - used) * 1000


def median(times):
    clock, processor = map(statistics.median, zip(*times, strict=True))
    return f"{clock:.1f} ms ({processor:.1f} of processor)"


def ratscrew(events):
    """Two cards and a race, again and again, until the tape is this long."""
    evening = started(CardSource.BOX, 4, ratscrew=RatScrewRules(decks=4, penalty_cards=0))
    chance, taped, seen = Random(1), 0, 0
    while taped < events:
        evening.keys("1", chance.uniform(250, 600))
        position = game_of(evening).position
        if position.showing.patterns or position.claim_us is not None:
            evening.slap(*sorted(range(1, 5), key=lambda seat: position[seat].cards))
        taped += sum(isinstance(output, Taped) for output in evening.outputs[seen:])
        seen = len(evening.outputs)
        assert not position.winners
    return evening


def ratatat(events):
    evening = Evening(seating=seated(*FAMILY[:4]), by_totals=True, ratatat=RatATatRules(10**6))
    evening.choose("Rat-a-Tat")
    evening.keys("#")
    live = evening.stage.scenes[-1].live
    for hand in range(events - 16):  # straight into the rules: only the last need be keyed
        live.game.feed(Hand(live.us, hand % 4 + 1, total=hand % 37))
        live.game.feed(CloseRound(live.us))  # it is refused until the round is whole
    evening.keys("7# 7# 7# 7# #" * 4)
    return evening


def fill(folder, games):
    """Four in five are Rat Screw, with 600 events each. The last is cut off."""
    samples = []
    for evening in ratscrew(600), ratatat(16):
        began, *taped = (o for o in evening.outputs if isinstance(o, GameBegan | Taped))
        summary = [o.summary for o in evening.outputs if isinstance(o, Summarised)][-1]
        samples.append((began, taped, summary))
    chance, ledger = Random(2), GameWriter(Settings(), people=True)
    folder.mkdir()
    with closing(open_to_write(folder)) as database:
        database.execute("PRAGMA synchronous = OFF")
        for game in range(1, games + 1):
            began, taped, summary = samples[game % 5 == 2]
            tallies = tuple(
                replace(
                    tally,
                    name=name,
                    won=tally.seat == 1,
                    reactions_us=tuple(us + chance.randrange(10**5) for us in tally.reactions_us),
                )
                for tally, name in zip(summary.tallies, chance.sample(FAMILY, 4), strict=True)
            )
            summed = Summarised(
                replace(summary, ending=GameEnd.DECLARED if game < games else None, tallies=tallies)
            )
            outputs = [began, *taped * (game <= 2), summed]
            ledger.enter(
                database,
                [Entry(output, Moment(game // 5 * 86_400 + 1, True)) for output in outputs],
            )
            if game > 2:
                copy = "INSERT INTO events SELECT ?, number, line FROM events WHERE game = ?"
                database.execute(copy, (game, 1 + (game % 5 == 2)))


@pytest.mark.parametrize("games", [10, 1_000, 10_000])
def test_start_up_and_records(tmp_path, games, monkeypatch):
    monkeypatch.setattr("referee.store.store._QUIET_S", 1e6)  # no checks behind the timings
    fill(folder := tmp_path / "data", games)

    def start_up():
        with ExitStack() as cleanup:
            return ms(
                lambda: cleanup.enter_context(closing(Store(folder, Settings(), WallClock())))
            )

    def catch_up():
        with closing(open_to_write(folder)) as database:
            for _ in back_up(folder, database):
                pass

    figures = {
        "first backup": median([ms(catch_up)]),
        "start-up": median(start_up() for _ in range(9)),
    }
    sql(folder, "UPDATE games SET reason = 'changed', tape_seal = NULL WHERE id = 1")
    figures["backing up a game"] = median([ms(catch_up)])
    with Night(folder) as night:
        assert len(night.store.unfinished.events) >= 600
        for page in "Past games", "The evening", "Records":
            figures[page] = median(ms(partial(night.look, page)) for _ in range(5))
        assert len(night.cells) == len(FAMILY)
        for page in "Ratings", "Head to head":
            figures[page] = median(ms(partial(night.look, page)) for _ in range(5))
    with reading(folder) as database:
        figures["bests for a new game"] = median(ms(partial(bests, database)) for _ in range(5))
    megabytes = (folder / "referee.db").stat().st_size / 1e6
    shutil.rmtree(folder)
    times = ", ".join(f"{name} {value}" for name, value in figures.items())
    print(f"\n{games} games, {megabytes:.1f} MB: {times} (target: records in 500 ms)")


@pytest.mark.parametrize("events", [200, 20_000])
@pytest.mark.parametrize("game", [ratscrew, ratatat])
def test_undo_from_the_key_to_the_next_view(game, events):
    evening = game(events)
    times = []
    for _ in range(15):
        evening.keys("*", 1100)
        before = evening.view
        assert before.scene.title == "Undo this?"
        times.append(ms(lambda: evening.hear(KeyPress(evening.us, "#"))))
        assert evening.view != before
    worst = f"worst {max(times)[0]:.1f} ms"
    print(f"\n{game.__name__}, {events} events: undo {median(times)}, {worst} (target: 50 ms)")


@pytest.mark.parametrize("games", [1_000, 10_000])
def test_restore_beside_backup(tmp_path, games, referee):
    fill(folder := tmp_path / "data", games)
    with closing(open_to_write(folder)) as database:
        back_up_if_it_can(folder, database)

    def seconds(*words):
        times = ms(lambda: said.append(referee(*words)))
        return tuple(each / 1000 for each in times)

    def one_more_game():
        with running(folder, chores=False) as box:
            box.play(1)
        return tuple(each / 1000 for each in ms(lambda: update_copy(folder, file)))

    said, file, new = [], tmp_path / "backup.db", tmp_path / "new"
    figures = {
        "backup": seconds("backup", file, "--data", folder),
        "restore": seconds("restore", file, "--data", new),
        "restore again": seconds("restore", file, "--data", new),
    }
    assert said[1][1].startswith(f"Restored {games} games")
    assert said[1][2].endswith("Restoring: 100%\n")
    shutil.rmtree(new)
    one_more_game()  # which makes the second of the two files that take turns
    figures["a stick after a game"] = one_more_game()
    shutil.rmtree(tmp_path)
    times = (f"{name} {s:.2f} s ({used:.2f} of processor)" for name, (s, used) in figures.items())
    ratios = (a / b for a, b in zip(figures["restore"], figures["backup"], strict=True))
    print(f"\n{games} games: {', '.join(times)}")
    print("restore over backup: {:.1f} ({:.1f} of processor; target: 3)".format(*ratios))
