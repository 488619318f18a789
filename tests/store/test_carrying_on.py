from dataclasses import fields, replace

import pytest

from referee.messages.settings import DrillTime, Settings, Sitter
from referee.messages.speech import Verbosity
from referee.rules.cards import DECK
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.store.tape.results import ratscrew_results
from referee.table.ratscrew.game import RatScrewGame
from tests.rules.ratscrew.game import cards
from tests.store.night import Night, sql
from tests.table.ratscrew.games import counts, game_of


def test_a_score_is_shown_as_saved_only_once_it_is(data):
    with Night(data) as night:
        night.score("7#")
        assert night.scene.sheet.aside == "not saved yet"
        night.until(lambda: night.scene.sheet.aside == "saved")
        assert '"total": 7' in sql(data, "SELECT line FROM events")[-1][0]


def test_rat_a_tat_is_one_key_away_and_goes_on_as_the_same_game(data, ask):
    with Night(data) as night:
        night.score("7# 3# 5#")
        night.saved()
        before = night.scene
    with Night(data) as night:
        assert night.scene.text[0] == "Rat-a-Tat Cat: Ann and Bob."
        night.keys("#")
        assert night.scene == before
        night.keys("9# A")
        assert night.scene.deal.startswith("Bob deals")
    assert [(g["finished"], g["totals"]) for g in ask("history")] == [
        (True, [12, 12]),
        (False, [0, 0]),
    ]


def all_about(night):
    game = game_of(night)
    stacks = [list(player.stack) for player in game.position.players]
    return ratscrew_results(game), stacks, game.position.turn, game.setup


@pytest.mark.parametrize("source", ["box", "caller", "ask"])
def test_rat_screw_comes_back_with_its_stacks_and_pile(data, source):
    with Night(data) as night:
        night.begin("Rat Screw", "Ann", "Bob", "Cy", source=CardSource(source))
        night.keys("234")
        night.slap(2)
        night.keys("*" if source == "ask" else "#*" if source == "caller" else "5")
        before = all_about(night)
        assert game_of(night).rulings
    with Night(data) as night:
        night.keys("#", gap_ms=0)
        assert all_about(night) == before


def test_a_rat_screw_clock_survives_to_the_second(data):
    with Night(data) as night:
        night.begin("Rat Screw", "Ann", "Bob", ratscrew=RatScrewRules(minutes=2))
        night.keys("B")
        night.wait(47_400)
        assert night.scene.clock == "1:13"
    with Night(data) as night:
        night.wait(600_000)
        night.keys("#")
        assert night.scene.clock == "1:13"


def test_a_claim_window_is_given_again_in_full(data):
    stacks = cards("JH 2C"), cards("5S 6S")
    setup = RatScrewSetup(("Ann", "Bob"), stacks=stacks, rules=RatScrewRules(minutes=2))
    with Night(data) as night:
        night.stage.open(RatScrewGame(night.stage, setup, print))
        night.keys("11")
        night.wait(1300)
    with Night(data) as night:
        night.keys("#", gap_ms=1400)
        assert counts(night) == [1, 1]
        night.wait(200)
        assert counts(night) == [3, 1]


@pytest.mark.parametrize("how", ["left from the menu", "declined"])
def test_a_game_that_is_turned_down_does_not_nag_but_can_be_carried_on(data, ask, how):
    with Night(data) as night:
        night.score("7# 3#")
        if how == "left from the menu":
            night.keys("#")
            night.choose("End the game", "Leave it")
    if how == "declined":
        with Night(data) as night:
            night.choose("Not now")
    with Night(data) as night:
        assert night.scene.title == "referee"
        night.score("1# 2# 3# 4#", "Cy", "Di")
        night.look("Past games", "Rat-a-Tat Cat: Not finished")
        night.keys("A 1# 1#")
        assert night.scene.headline == "Bob wins"
        assert [sitter.name for sitter in night.stage.settings.seating] == ["Ann", "Bob"]
    assert [game["finished"] for game in ask("history")] == [True, True]


def test_a_result_follows_an_undo_and_a_correction(data, ask):
    with Night(data) as night:
        night.score("7# 3# 5# 5#")
        night.saved()
        assert ask("history", 1)["winners"] == [2]
        night.keys("C")
        night.choose("Round 1", "Bob")
        night.keys("30#")
        night.saved()
        assert ask("history", 1)["winners"] == [1]
        night.keys("*# *#")
    assert (ask("history", 1)["finished"], ask("records")[0]["wins"]) == (False, 0)
    with Night(data) as night:
        assert night.scene.title == "A game is not finished"


def test_a_finished_game_is_not_offered(data):
    with Night(data) as night:
        night.score("7# 3# 5# 5#")
    with Night(data) as night:
        assert night.scene.title == "referee"


UNUSUAL = Settings(
    players=("李", "Ann"),
    handicaps={"李": 150, "Ann": 30},
    seating=(Sitter(2, "李"), Sitter(5, "Computer 5", computer="hard")),
    ratscrew=replace(PRESETS["kids"], handicap_ms=(0, 20)),
    source=CardSource.READER,
    beat_ms=650,
    teaching=True,
    deck={"0c-00": DECK[9], "0C_00": DECK[20]},
    ratatat=RatATatRules(limit=100, caller_penalty=5),
    by_totals=True,
    best_of=5,
    volume=5,
    muted=True,
    verbosity=Verbosity.NAMES,
    calls_cards=True,
    language="xx",
    camera="pi",
    cameras_met=("pi", "0"),
    pronunciations={"李": "Lee"},
    drills=(DrillTime("Ann", "2026-01-05", "double", 420),),
    camera_area=(0.1, 0.2, 0.7, 1),
)


def remember_the_unusual(data):
    with Night(data) as night:
        night.stage.remember(
            **{each.name: getattr(UNUSUAL, each.name) for each in fields(Settings)}
        )


def test_every_setting_is_remembered(data):
    assert all(getattr(UNUSUAL, f.name) != getattr(Settings(), f.name) for f in fields(Settings))
    remember_the_unusual(data)
    with Night(data) as night:
        assert night.stage.settings == UNUSUAL


def test_what_the_owner_changes_in_the_configuration_wins_once(data):
    remember_the_unusual(data)
    changed = {"volume": 1, "ratscrew": RatScrewRules(handicap_ms=(0, 40))}
    with Night(data, players=("ann", "Bob"), **changed) as night:
        assert night.stage.settings == replace(
            UNUSUAL,
            players=("李", "Ann", "Bob"),
            handicaps={"Ann": 30},
            muted=False,
            **changed,
        )
        night.stage.remember(volume=4)
    with Night(data, **changed) as night:
        assert night.stage.settings.volume == 4
    with Night(data) as night:
        assert (night.stage.settings.volume, night.stage.settings.ratscrew) == (3, RatScrewRules())


def test_one_bad_setting_spoils_no_other(data):
    remember_the_unusual(data)
    sql(data, "UPDATE settings SET value = '{' WHERE name = 'deck'")
    with Night(data) as night:
        assert night.stage.settings == replace(UNUSUAL, deck={})


def test_a_game_that_is_left_keeps_its_last_counts_and_its_rematch_has_its_cards(data, ask):
    with Night(data) as night:
        night.begin("Rat Screw", "Ann", "Bob", source=CardSource.CALLER)
        night.keys("234#")
        night.choose("End the game", "Leave it")
        night.saved()
        assert ask("history", 1)["counts"] == [24, 25]
        night.stage.remember(source=CardSource.ASK)
        night.look("Past games", "Rat Screw")
        night.keys("A#")
        night.choose("End the game", "Say who", "Ann")
        night.wait(2000)
        night.keys("A")
        assert (night.tape.setup.source, night.tape.setup.first) == (CardSource.CALLER, 2)
