"""The photo finish, house rules and the reaction test."""

from dataclasses import fields, replace

import pytest

from referee.fields import Fields
from referee.messages.capabilities import Capabilities
from referee.messages.settings import Sitter
from referee.rules.ratscrew.house import PRESETS, RatScrewRules, rules_from
from referee.rules.ratscrew.patterns import PATTERNS
from tests.table.evening import Evening, seated
from tests.table.ratscrew.games import game_of, stacked, started


def lanes(evening):
    return [(lane.badge.name, lane.time, lane.remark) for lane in evening.scene.lanes]


def test_a_wrong_slap_on_a_keyboard_is_timed_no_finer_than_it_was_measured():
    evening = started("box", capabilities=Capabilities(slap_keys=("q", "p")))
    evening.keys("1", 725.8)
    evening.slap(1)
    evening.keys("#4")
    assert lanes(evening) == [("Ann", "about 730 ms", "wrong slap")]


def test_the_photo_finish_shows_the_last_slap_and_steps_back():
    evening = stacked("2 9 7 4", "7 5")
    evening.keys("1")
    evening.slap(1)
    evening.keys("11")
    evening.wait(212.4)
    evening.slap(2, 1, gap_ms=23.4)
    evening.keys("#4")
    assert lanes(evening) == [("Bob", "312.4 ms", "wins"), ("Ann", "335.8 ms", "23.4 ms behind")]
    assert evening.scene.ticks[-1] == (1.0, "400 ms")
    assert evening.scene.lanes[0].pressed == pytest.approx(312.4 / 400)
    evening.keys("44")
    assert (evening.scene.page, lanes(evening)) == ("1 of 2", [("Ann", "100.0 ms", "wrong slap")])


def test_a_handicap_shows_and_no_reaction_is_made_up_for_an_untimed_card():
    evening = Evening(seating=(Sitter(1, "Ann"), Sitter(2, "Bob")), handicaps={"Ann": 150})
    evening.choose("Rat Screw")
    evening.keys("##4")
    assert evening.scene.text == ("Nobody has slapped yet.",)
    evening.keys("**")
    evening.slap(1, 2, gap_ms=100)
    evening.keys("#4")
    assert lanes(evening) == [("Bob", "", "first"), ("Ann", "", "50.0 ms behind, with +150 ms")]
    bob, ann = evening.scene.lanes
    assert ann.pressed < bob.pressed == bob.counted < ann.counted


def house_rules(**settings):
    evening = Evening(seating=seated("Ann", "Bob"), **settings)
    evening.choose("Rat Screw")
    evening.keys("A")
    evening.choose("House rules")
    return evening


def test_every_setting_can_be_changed_on_screen_and_is_played_by():
    evening = house_rules()
    evening.choose("Patterns", "Marriage", "Double")
    evening.keys("*")
    numbers = {"Time": 5, "Penalty cards": 2, "Strikes": 3, "Grace": 99, "Decks": 2, "Dead": 50}
    for label, number in numbers.items():
        evening.choose(label)
        evening.keys(f"{number}#")
    evening.choose("A penalty card", "Running out", "A lone", "Wrong slaps")
    evening.keys("**#")
    rules, standard = game_of(evening).position.rules, RatScrewRules()
    same = [f.name for f in fields(rules) if getattr(rules, f.name) == getattr(standard, f.name)]
    assert same == ["undisputed", "handicap_ms"]  # for old tapes, and set at each seat
    assert rules.patterns == ("sandwich", "top-bottom", "marriage")
    assert evening.tape.setup.rules == rules


@pytest.mark.parametrize("menu", [(), ("Presets",), ("Patterns",)])
def test_every_entry_explains_itself(menu):
    evening = house_rules()
    evening.choose(*menu)
    for _ in range(2 if evening.scene.page else 1):
        assert all(item.note for item in evening.scene.items)
        evening.keys("#")


def test_an_explanation_follows_the_value():
    evening = house_rules(ratscrew=RatScrewRules(lone_player="collects"))
    evening.choose("A lone player")
    notes = {item.label: item.note for item in evening.scene.items}
    assert notes["A lone player"] == "The only one with cards keeps flipping"


def test_each_pattern_that_the_source_supports_is_drawn_as_cards():
    evening = house_rules()
    evening.choose("Patterns")
    items = evening.scene.items
    evening.keys("#")
    drawn = [item.label.lower() for item in (*items, *evening.scene.items) if item.cards]
    assert drawn == [name for name in PATTERNS if name != "flush"]


def test_a_preset_leaves_the_boxs_own_dead_heat():
    evening = house_rules(ratscrew=rules_from(Fields({"dead_heat_us": 40})))
    evening.choose("Presets", "Kids")
    assert evening.stage.settings.ratscrew == replace(PRESETS["kids"], dead_heat_us=40)
    assert evening.scene.items[0].value == "Kids"


@pytest.mark.parametrize(("source", "lacking"), [("box", set()), ("caller", {"flush"})])
def test_party_has_every_pattern_that_the_source_can_support(source, lacking):
    rules = game_of(started(source, ratscrew=PRESETS["party"])).position.rules
    assert set(PATTERNS) - set(rules.patterns) == lacking
