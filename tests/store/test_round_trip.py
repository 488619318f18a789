"""What the box writes, it can read: every event and set-up, with any value its types allow."""

import dataclasses
import json
from enum import Enum
from pathlib import Path
from types import NoneType
from typing import get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.fields import Fields
from referee.rules.cards import DECK, JOKER, RANKS, Card
from referee.rules.events import Event
from referee.rules.ratatat.setup import RatATatRules, RatATatSetup
from referee.rules.ratscrew import events as ratscrew
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.store.tape.lines import FORMATS, event_line, parse_tape, setup_line
from referee.store.tape.values import ANY_SIZE, LIMITS, described, read

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
QUICK = settings(max_examples=6, derandomize=True, database=None, deadline=None)
NAMES = st.sampled_from(["Ann", "Zoë", "none", '"O\\Hara"', "美咲", "🐀"])
EVENTS = [(name, kind) for each in FORMATS.values() for name, kind in each.events.items()]
NEVER_TAPED = {ratscrew.Slap}


def values(name, declared):
    if get_origin(declared) is tuple:
        return st.lists(values(name, get_args(declared)[0]), max_size=4).map(tuple)
    if get_args(declared):
        return st.one_of([values(name, part) for part in get_args(declared)])
    if issubclass(declared, Enum):
        return st.sampled_from(declared)
    least, most = LIMITS.get(name, ANY_SIZE)
    return {
        NoneType: st.none(),
        bool: st.booleans(),
        int: st.just(most) | st.integers(least, most),
        float: st.floats(0, 1e9),
        str: NAMES if name == "name" else NAMES | st.text(max_size=8),
        Card: st.sampled_from([*DECK, JOKER, *map(Card, RANKS)]),
        RatScrewRules: st.sampled_from(list(PRESETS.values())),
    }[declared]


def records(kind, **fixed):
    fields = {name: values(name, of) for name, of, _ in described(kind) if name not in fixed}
    return st.builds(kind, **fields, **fixed)


@pytest.mark.parametrize(("name", "kind"), EVENTS, ids=[name for name, _ in EVENTS])
@QUICK
@given(data=st.data())
def test_an_event_is_read_as_it_was_written(name, kind, data):
    event = data.draw(records(kind))
    line = json.loads(event_line(event).encode())
    assert (line["event"], read(kind, Fields(line))) == (name, event)


def test_every_event_of_the_rules_has_a_name_on_the_tape():
    def leaves(kind):
        # A dataclass with slots is made twice, and its first class lingers without them.
        children = [child for child in kind.__subclasses__() if "__slots__" in vars(child)]
        return {leaf for child in children for leaf in leaves(child)} or {kind}

    ours = {kind for kind in leaves(Event) if kind.__module__.startswith("referee.rules")}
    assert ours - NEVER_TAPED <= {kind for _, kind in EVENTS}


PAIR = {"players": st.tuples(NAMES, NAMES), "buttons": st.sampled_from([(), (8, 3)])}
RATSCREW = {
    **PAIR,
    "first": st.integers(1, 2),
    "rules": st.sampled_from(list(PRESETS.values())),
    "computers": st.sampled_from([(), (None, None)]),
}
SETUPS = [
    records(
        RatScrewSetup,
        **RATSCREW,
        source=st.just(CardSource.BOX),
        stacks=st.just((DECK[:3], (JOKER,))),
        counts=st.just(()),
    ),
    records(
        RatScrewSetup,
        **RATSCREW,
        source=st.sampled_from([source for source in CardSource if not source.deals]),
        stacks=st.just(()),
        counts=st.just((26, 26)),
    ),
    records(
        RatATatSetup,
        **PAIR,
        dealer=st.integers(1, 2),
        rules=st.sampled_from([RatATatRules(), RatATatRules(rounds=3, minutes=0.5, limit=99)]),
    ),
]


@pytest.mark.parametrize("setups", SETUPS, ids=["dealt", "real cards", "ratatat"])
@QUICK
@given(data=st.data())
def test_a_set_up_is_read_as_it_was_written(setups, data):
    setup = data.draw(setups)
    assert parse_tape([setup_line(setup)], "tape").setup == setup


@pytest.mark.parametrize(
    "plain", [RatScrewSetup(("A", "B"), CardSource.ASK), RatATatSetup(("A", "B"))]
)
def test_each_house_rule_that_is_on_or_off_survives_being_switched(plain):
    for name, declared, default in described(type(plain.rules)):
        if declared is bool:
            rules = dataclasses.replace(plain.rules, **{name: not default})
            setup = dataclasses.replace(plain, rules=rules)
            assert parse_tape([setup_line(setup)], "tape").setup == setup
    assert parse_tape([setup_line(plain)], "tape").setup == plain


def test_no_measured_time_has_a_limit():
    assert {most for name, (_, most) in LIMITS.items() if name.endswith("us")} == {ANY_SIZE[1]}


def test_a_stored_tape_with_a_landing_of_over_a_second_replays(referee):
    status, out, err = referee("replay", CASES / "long-landing.jsonl", "--json")
    assert (status, err, json.loads(out)["cards_played"]) == (0, "", 2)
