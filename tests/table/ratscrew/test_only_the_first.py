"""In `ask` the box knows who was first, and nothing more. Nobody is named in an open race."""

from dataclasses import replace

import pytest

from referee.config import load_config
from referee.messages.inputs import CardSeen, TagRead
from referee.messages.views import MenuView
from referee.rules.cards import parse_card
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules
from referee.store.tape.results import ratscrew_results
from tests.table.evening import WIRED, Evening, seated
from tests.table.ratscrew.games import game_of, hints, order, replay_agrees, ruling, spoken

MUM, DAD, ZOE, MAX = 1, 2, 3, 4


def family(source="ask", **settings):
    names = seated("Mum", "Dad", "Zoe", "Max")
    capabilities = replace(WIRED, camera=True, reader=True)
    evening = Evening(capabilities, seating=names, source=CardSource(source), **settings)
    evening.choose("Rat Screw")
    evening.keys("#", 2000)
    evening.outputs = [each for each in evening.outputs if not hasattr(each, "wording")]
    return evening


def names(evening):
    return [name for name, _ in order(evening)]


def paid(evening):
    assert replay_agrees(evening)
    players = game_of(evening).position.players
    return [player.name for player in players for _ in range(player.wrong_slaps)]


def kept(evening, field):
    evening.wait(6000)
    return [getattr(tally, field) for tally in evening.stage.summary.tallies]


def test_an_early_slapper_pays_alone_and_the_next_press_is_named():
    evening = family()
    evening.slap(MAX)
    evening.wait(1200)
    evening.slap(DAD, MUM)
    assert hints(evening)["*"] == "Max's slap was bad"
    evening.keys("*")
    assert (paid(evening), names(evening)) == (["Max"], ["Dad", "Mum"])
    assert (evening.scene.question.prompt, DAD in evening.table.lit) == ("Max pays 1 card", True)
    assert spoken(evening) == ["Max first.", "Max: wrong slap, pays 1 card", "Dad first."]
    assert kept(evening, "races_won") == [0, 1, 0, 0]


def test_his_own_second_press_is_listed_too():
    evening = family()
    evening.slap(MAX)
    evening.wait(1300)
    evening.slap(MAX, DAD)
    assert names(evening) == ["Max", "Max", "Dad"]
    evening.keys("*")
    assert (paid(evening), names(evening)) == (["Max"], ["Max", "Dad"])


@pytest.mark.parametrize("argument_ms", [0, 2500, 40_000])
def test_nobody_pays_without_a_star_of_their_own(argument_ms):
    evening = family()
    evening.slap(DAD, ZOE)
    evening.wait(argument_ms)
    evening.keys("*", 1000)
    evening.slap(MUM)
    assert (paid(evening), names(evening)) == (["Dad"], ["Zoe", "Mum"])
    evening.keys("*")
    assert (paid(evening), names(evening)) == (["Dad", "Zoe"], ["Mum"])
    evening.wait(60_000)
    assert paid(evening) == ["Dad", "Zoe"]


def test_the_menu_opens_just_after_a_slap():
    evening = family()
    evening.slap(DAD)
    evening.wait(1500)
    evening.keys("#")
    assert isinstance(evening.scene, MenuView)
    evening.keys("732")
    assert evening.scene.headline == "Dad wins"


def test_a_dead_heat_is_announced_with_its_tie_break_and_blocks_nothing():
    evening = family()
    evening.slap(MUM, DAD, gap_ms=0.04)
    assert order(evening) == [("Mum", "dead heat"), ("Dad", "dead heat")]
    assert evening.scene.question.prompt.startswith("Fewest cards takes it")
    assert evening.table.lit == {MUM, DAD}
    evening.wait(8000)
    assert ruling(evening) == "Dead heat: Mum and Dad, fewest cards takes it"
    evening.slap(ZOE, MAX, gap_ms=200)
    assert kept(evening, "races_won") == [0, 0, 1, 0]
    assert spoken(evening) == ["Mum and Dad Dead heat! Fewest cards takes it.", "Zoe first."]


def test_drumming_is_one_press():
    evening = family()
    evening.slap(*[ZOE] * 20, gap_ms=300)
    evening.keys("*")
    evening.slap(ZOE)
    assert (paid(evening), ruling(evening)) == (["Zoe"], "Zoe: wrong slap, pays 1 card")


def test_digits_do_nothing_until_the_cards_are_checked():
    evening = family()
    evening.slap(DAD, MUM)
    before = evening.view
    evening.keys("7892BCD")
    assert evening.view == before
    evening.keys("A7892")
    assert (paid(evening), names(evening)) == (["Dad"], ["Mum"])


@pytest.mark.parametrize(("gap_ms", "races"), [(990, 1), (1010, 0)])
def test_a_race_is_two_players_within_a_second(gap_ms, races):
    evening = family()
    evening.slap(DAD, MUM, gap_ms=gap_ms)
    assert kept(evening, "races_won") == [0, races, 0, 0]
    assert [(seat.piles, seat.races) for seat in evening.scene.seats][1] == (None, races)
    assert bool(kept(evening, "closest")[1]) is bool(races)


def test_a_lone_press_is_on_the_tape_and_changes_nothing_that_is_kept():
    evening = family(ratscrew=RatScrewRules(minutes=1))
    evening.keys("B", 61_000)
    before = evening.stage.summary.tallies, evening.scene.seats
    evening.slap(MAX)
    assert kept(evening, "piles") == [None] * 4
    assert (evening.stage.summary.tallies, evening.scene.seats) == before
    assert evening.scene.time_up
    last = ratscrew_results(game_of(evening))["rulings"][-1]
    assert (last["ruling"], last["seat"], last["undisputed"]) == ("slap-won", MAX, True)


def test_a_press_after_the_menu_is_not_listed_behind_one_from_before_it():
    evening = family()
    evening.slap(DAD, MUM)
    evening.keys("#*", 100)
    evening.slap(MUM)
    assert (names(evening), replay_agrees(evening)) == (["Mum"], True)


def on_a_pile_that_may_be_slapped(source, **settings):
    evening = family(source.removeprefix("unsure "), **settings)
    if source == "caller":
        evening.keys("77")
    elif source == "reader":
        for name in "7H", "7S":
            evening.hear(TagRead(evening.us, name))
            evening.wait(700)
    elif source == "box":
        while not game_of(evening).position.showing.patterns:
            evening.keys("1", 2000 if game_of(evening).position.claim_us else 100)
    elif "camera" in source:
        for name in "7H", "7S":
            evening.hear(CardSeen(evening.us, parse_card(name), source == "camera"))
            evening.wait(700)
    return evening


@pytest.mark.parametrize("handicaps", [{"Max": 500}, {"Dad": -500}])
@pytest.mark.parametrize("source", ["ask", "caller", "reader", "camera", "unsure camera", "box"])
def test_play_stops_at_once_but_nobody_is_named_until_the_race_is_decided(source, handicaps):
    evening = on_a_pile_that_may_be_slapped(source, handicaps=handicaps)
    cues, said = len(evening.cues), len(spoken(evening))
    evening.press(MAX)
    evening.wait(2)
    assert evening.table.lit == {MUM, DAD, ZOE, MAX}
    evening.wait(300)
    assert (evening.scene.question, evening.scene.banner.headline) == (None, "Stop!")
    evening.slap(DAD)
    evening.wait(200)
    (_, *everyone), (_, named) = evening.cues[cues:]
    assert (len(everyone), named) == (4, DAD)
    assert spoken(evening)[said].startswith("Dad")


@pytest.mark.parametrize("source", ["ask", "unsure camera"])
def test_the_star_is_for_the_named_player_and_not_the_earliest(source):
    evening = on_a_pile_that_may_be_slapped(source, handicaps={"Zoe": -500})
    evening.press(DAD)
    evening.wait(100)
    evening.keys("*")  # nobody has been named yet
    evening.slap(ZOE)
    evening.wait(1000)
    evening.keys("*")
    assert (paid(evening), names(evening)) == (["Zoe"], ["Dad"])


@pytest.mark.parametrize("source", ["ask", "caller"])
def test_a_margin_that_a_head_start_made_is_never_told_as_a_real_one(source):
    evening = on_a_pile_that_may_be_slapped(source, handicaps={"Zoe": -100})
    evening.slap(DAD, ZOE, gap_ms=90)
    assert order(evening) == [("Zoe", "first"), ("Dad", "behind")]
    evening.wait(6000)
    evening.keys("#" * (source == "caller"), 2000)
    assert evening.scene.banner.detail == "10.0 ms before Dad, counting head starts"
    assert not [words for words in spoken(evening) if "millisecond" in words]


@pytest.mark.parametrize("undisputed", ["good", "lapses"])
def test_the_old_rule_on_undisputed_slaps_is_accepted_and_changes_nothing(tmp_path, undisputed):
    (path := tmp_path / "referee.toml").write_text(f'[ratscrew]\nundisputed = "{undisputed}"')
    evening = family(ratscrew=load_config(path).ratscrew.rules)
    evening.slap(DAD, MUM, gap_ms=200)
    evening.wait(60_000)
    assert (spoken(evening), kept(evening, "races_won")) == (["Dad first."], [0, 1, 0, 0])
    evening.keys("#3")
    assert evening.scene.items[0].value == "Standard"


@pytest.mark.parametrize(("step", "ms"), [("A little", 100), ("Some", 250), ("A lot", 500)])
def test_a_head_start_helps_the_child_and_its_margins_are_no_records(step, ms):
    evening = family()
    evening.keys("#")
    evening.choose("Players", "Head start", "Zoe", step)
    assert ruling(evening) == f"Zoe has a head start of {ms} ms"
    for late_ms in ms - 10, ms + 10:
        evening.slap(DAD, ZOE, gap_ms=late_ms)
        evening.wait(6000)
    assert (kept(evening, "races_won"), kept(evening, "closest")) == ([0, 1, 1, 0], [None] * 4)
    assert [seat.note for seat in evening.scene.seats] == ["", "", "head start", ""]
    assert (evening.stage.settings.handicaps, replay_agrees(evening)) == ({"Zoe": -ms}, True)
