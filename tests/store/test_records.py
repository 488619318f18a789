import csv
import io
import json

import pytest

from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed
from referee.store.database.export import as_csv
from referee.table.ratscrew.game import RatScrewGame
from referee.table.ratscrew.summary import summary_of
from tests.rules.ratscrew.game import cards
from tests.store.night import Night, sql

STACKS = cards("7H 8H 2C 3C"), cards("7S 8S 4D 5D")


def two_races(night):
    night.stage.open(RatScrewGame(night.stage, RatScrewSetup(("Ann", "Bob"), stacks=STACKS), print))
    for ann_ms, bob_ms in (300, 323.4), (250, 400):
        night.keys("11", gap_ms=0)
        night.press(1, ann_ms)
        night.press(2, bob_ms)
        night.wait(2000)
    night.keys("1")
    night.slap(2)


def test_rat_screw_records_on_the_screen_and_the_command_line(data, referee):
    with Night(data) as night:
        two_races(night)
        night.keys("#")
        night.choose("End the game", "Say who", "Ann")
        night.look("Records")
        assert night.cells == [
            ("Ann", "1 of 1", "2", "2", "0", "250.0 ms", "250.0 ms", "23.4 ms"),
            ("Bob", "0 of 1", "0", "0", "1", "323.4 ms", "323.4 ms", "–"),
        ]
    assert "Closest race: Ann, 23.4 ms before Bob" in referee("records", "--data", data)[1]
    assert "Ann: double 7 7" in referee("history", 1, "--data", data)[1]


def test_a_game_whose_cards_were_not_seen_shows_its_races_and_no_empty_column(data, referee, ask):
    with Night(data) as night:
        setup = RatScrewSetup(("Ann", "Bob"), CardSource.ASK)
        night.stage.open(RatScrewGame(night.stage, setup, print))
        night.slap(2, 1)
        night.wait(6000)
        night.keys("#")
        night.choose("End the game", "Say who", "Ann")
        night.look("Records")
        assert night.scene.columns == ("", "wins", "races won", "wrong slaps", "closest race")
    table = referee("history", 1, "--data", data)[1].splitlines()[3:6]
    assert [" ".join(line.split()) for line in table] == [
        "races won wrong slaps",
        "Ann 0 0",
        "Bob 1 0",
    ]
    assert [(r["piles"], r["races_won"]) for r in ask("records")] == [(None, 0), (None, 1)]


def race(source="box", ann_us=300_000, bob_us=320_000, resolution_us=1, computers=()):
    """Ann's tally, after one double."""
    dealt = source == "box"
    setup = RatScrewSetup(
        ("Ann", "Bob"),
        CardSource(source),
        STACKS if dealt else (),
        () if dealt else (4, 4),
        computers=computers,
    )
    told = [
        events.Flip(us) if dealt else events.Landed(us, card)
        for us, card in zip((-1000, 0), cards("7H 7S"), strict=True)
    ]
    told += [events.Down(ann_us, 1, resolution_us), events.Down(bob_us, 2, resolution_us)]
    timeline = replayed(setup, [*told, events.Confirm(900_000)])
    tallies = summary_of(timeline.game, ()).tallies
    assert sum(tally.piles for tally in tallies) == 1
    return tallies[0].reactions_us, tallies[0].reaction_resolution_us, tallies[0].closest


@pytest.mark.parametrize(
    ("how", "kept"),
    [
        ({}, ((300_000,), 1, (20_000, 1))),
        ({"source": "camera"}, ((300_000,), 33_333, (20_000, 1))),
        ({"source": "reader"}, ((), None, (20_000, 1))),
        ({"source": "caller"}, ((), None, (20_000, 1))),
        ({"resolution_us": 10_000}, ((300_000,), 10_000, (20_000, 10_000))),
        ({"resolution_us": 80_000}, ((), None, None)),
        ({"bob_us": 300_050}, ((300_000,), 1, None)),
        ({"ann_us": 40_000}, ((), None, (280_000, 1))),
        ({"computers": (None, "hard")}, ((300_000,), 1, None)),
    ],
)
def test_only_times_that_were_really_measured_count(how, kept):
    assert race(**how) == kept


def test_computers_hold_no_records(data, ask):
    setup = RatScrewSetup(("Ann", "Computer 2"), stacks=STACKS, computers=(None, "hard"))
    with Night(data) as night:
        night.stage.open(RatScrewGame(night.stage, setup, print))
    assert [record["player"] for record in ask("records")] == ["Ann"]


def test_a_demo_is_stored_only_where_asked_and_leaves_no_other_mark(
    data, ask, referee, monkeypatch
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    with Night(data) as night:
        night.score("7#")
    shown = ask("demo", "--seed", 1, "--speed", 1e9)
    assert ask("history", 2)["counts"] == shown["counts"]
    assert ({r["game"] for r in ask("records")}, referee("history", "--json")[1]) == (
        {"ratatat"},
        "[]\n",
    )
    with Night(data) as night:
        assert (night.store.unfinished.listing.id, len(night.stage.settings.seating)) == (1, 2)


def test_the_best_hand_leaves_out_penalties_and_void_rounds(data):
    with Night(data) as night:
        night.stage.remember(ratatat=RatATatRules(rounds=2, caller_penalty=10))
        night.score("0# 0# #")
        night.choose("Put something right", "Round 1", "Void")
        night.keys("#")
        night.wait(10_000)
        night.slap(1)
        night.keys("6# 4# 9# 9#")
        night.look("Records")
        assert night.cells == [("Bob", "1 of 1", "2", "4"), ("Ann", "0 of 1", "1", "6")]
        assert night.scene.text == ("In all: 1 game",)


def test_a_past_game_shows_what_was_shown_and_not_what_its_tape_gives(data):
    with Night(data) as night:
        night.score("7# 3# 5# 5# B")
        sheet = night.scene
    sql(data, "DELETE FROM events")
    with Night(data) as night:
        night.look("Past games", "Rat-a-Tat Cat: Bob wins")
        assert [(s.badge.name, s.figures[0]) for s in night.scene.standings] == [
            ("Bob", "8"),
            ("Ann", "12"),
        ]
        night.keys("B")
        assert (night.scene.rows, night.scene.columns) == (sheet.rows, sheet.columns)


def test_past_games_come_a_page_at_a_time_the_latest_first(data):
    with Night(data) as night:
        night.look("Past games")
        assert night.scene.text == ("No game has been played yet.",)
        for number in range(7):
            night.score("1# 2# 1# 2#", f"P{number}", "Bob")
        night.look("Past games")
        night.keys("##")
        assert [item.label[-7:] for item in night.scene.items] == ["P1 wins", "P0 wins"]


def test_records_follow_a_rename_and_go_with_a_removal_even_in_a_game_carried_on(data, ask):
    with Night(data) as night:
        night.score("1# 2# 1# 2# A 5#")
        night.look("Players", "Ann", "Rename")
        night.keys("2 555#")
        night.choose("Bob", "Remove")
        night.keys("#")
        assert [(item.label, item.value) for item in night.scene.items] == [
            ("Al", "2 games"),
            ("Bob", "removed"),
        ]
        settings = night.stage.settings
        assert (settings.players, [sitter.name for sitter in settings.seating]) == (("Al",), ["Al"])
        night.look("Past games", "Rat-a-Tat Cat: Not")
        night.keys("A 5# 5# 5#")
        assert [sitter.name for sitter in night.stage.settings.seating] == ["Al", "Player 2"]
    assert [(r["player"], r["wins"]) for r in ask("records")] == [("Al", 2)]
    assert ask("history", 1)["players"] == ["Ann", "Bob"]


def test_the_commands_work_while_the_box_runs(data, referee, tmp_path):
    names = "=1+1", "李'); --", 'Zoë, "Z"'
    with Night(data) as night:
        night.score("7# 3# 12#", *names)
        night.saved()
        (tmp_path / "tape").write_text(referee("history", 1, "--tape", "--data", data)[1], "utf-8")
        listed = referee("history", "--data", data)[1]
        seats, rounds = (referee("export", *how, "--data", data)[1] for how in ([], ["--rounds"]))
    assert json.loads(referee("replay", tmp_path / "tape", "--json")[1])["totals"] == [7, 3, 12]
    assert ", ".join(names) in listed
    for export, column in (seats, "total"), (rounds, "score"):
        assert export.startswith("\ufeffid,")
        assert [(row["name"], row[column]) for row in csv.DictReader(io.StringIO(export))] == [
            ("'=1+1", "7"),
            (names[1], "3"),
            (names[2], "12"),
        ]


@pytest.mark.parametrize(
    "name",
    [
        "=A1",
        "+x",
        "-x",
        "@x",
        "\uff1dx",
        "007",
        "1/2",
        "1e5",
        "True",
        "Jan 1",
        "MAR-3",
        "1 PM",
        "#N/A",
        "3 März",
        "$5",
        "Sept1",
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert as_csv([[name, "R2D2", -1]]).decode("utf-8-sig") == f"'{name},R2D2,-1\r\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("history 7", "no game 7"),
        ("history 99999999999999999999 --tape", "no game 9"),
        ("history --tape", "which game"),
        ("history x", "invalid int"),
        ("export --data pyproject.toml", "not a folder"),
        ("--data pyproject.toml", "not a folder"),
    ],
)
def test_bad_arguments_are_refused(refusal, arguments, cause):
    assert cause in refusal(*arguments.split())
