"""Whatever the players do, on games that Hypothesis makes up."""

from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.declarations import (
    former_values,
)
from referee.rules.cards import DECK
from referee.rules.events import Redo, Tick, Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup, deal
from referee.rules.ratscrew.timeline import Timeline, replayed
from referee.store.tape.results import ratscrew_results
from tests.rules.ratscrew.game import NAMES

QUICK = settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
SOURCES = list(CardSource)
GAPS_US = (900_000, 300_000, 30_000, 700, 40, 1_600_000, 3_500_000)
HOLDS_US = (60_000, 1500, 400, 30)
SEEDS = st.integers(1, 25).flatmap(lambda runs: st.tuples(*[st.integers(0, 2**32)] * runs))
RULES = st.builds(
    RatScrewRules,
    patterns=st.sets(st.sampled_from(list(PATTERNS))).map(
        lambda off: tuple(name for name in PATTERNS if name not in off)
    ),
    short_challenge=st.sampled_from(("fails", "passes")),
    lone_player=st.sampled_from(("flips", "collects")),
    penalty_cards=st.sampled_from((1, 0, 3)),
    penalty_face_up=st.booleans(),
    covered_grace_ms=st.sampled_from((0, 250)),
    strikes=st.sampled_from((9, 3, 1)),
    minutes=st.sampled_from((None, 0.7)),
    undisputed=st.sampled_from(("good", "lapses")),
    one_penalty_a_card=st.booleans(),
)


@st.composite
def setups(draw, sources):
    source, seats = draw(st.sampled_from(sources)), draw(st.integers(2, 8))
    handicaps = draw(st.tuples(*[st.sampled_from((0, 0, 150, 1200))] * seats))
    rules, first = replace(draw(RULES), handicap_ms=handicaps), draw(st.integers(1, seats))
    dealt = deal(rules, seats, first, Random(draw(st.integers(0, 999))))
    stacks = tuple(stack[: draw(st.sampled_from((26, 3)))] for stack in dealt)
    if source.deals:
        return RatScrewSetup(NAMES[:seats], source, stacks, (), first, rules)
    counts = tuple(map(len, stacks)) if source.follows_play else ()
    setup = RatScrewSetup(NAMES[:seats], source, (), counts, first, rules, draw(st.booleans()))
    return setup if draw(st.booleans()) else replace(setup, **former_values(RatScrewSetup))


@st.composite
def games(draw, sources, meddling=None):
    """A set-up, and events in time order, no two at the same microsecond.

    Each run of eight steps is drawn as one seed, which is many times quicker than drawing each
    field. A failure still shrinks, to the few runs that matter.
    """
    setup, us, played = draw(setups(sources)), 0, []
    for chance in map(Random, draw(SEEDS)):
        for _ in range(8):
            us += chance.choice(GAPS_US) + chance.randrange(99)
            played += step(us, setup, chance, meddling)
            us = played[-1].us
    return setup, played


def step(us, setup, chance, meddling):
    # With meddling, one seat too many stands for a latecomer who may or may not have joined.
    seat = chance.randint(1, min(8, len(setup.players) + bool(meddling)))
    card, roll = chance.choice(DECK), chance.random()
    if roll < 0.45:
        return [events.Flip(us) if setup.source.deals else events.Landed(us, card, roll > 0.03)]
    if roll > 0.7 and meddling:
        return [chance.choice(meddling(us, seat, card, chance))]
    edges = []
    for kind in (events.Down, events.Up) * chance.randint(1, 3):
        edges.append(kind(us, seat))
        us += chance.choice(HOLDS_US)
    return edges


def harmless(us, seat, card, chance):
    """What the table may do without making or losing a card, or losing count of them."""
    return [
        *[Undo(us)] * 3,
        *[Redo(us)] * 2,
        events.Overturn(us),
        events.Give(us, seat),
        events.Join(us, "Late", seat),
        events.Leave(us, seat) if chance.random() < 0.3 else Tick(us),
        events.Rename(us, seat, "Other", chance.choice((None, 300))),
        events.Reseat(us, seat, chance.randint(1, 8)),
        events.Handicap(us, seat, chance.choice((0, 400, 4000))),
        events.NewRules(us, chance.choice(list(PRESETS.values()))),
        events.StartClock(us),
        events.Good(us, seat),
        events.Bad(us, chance.random() < 0.5),
        events.Dispute(us),
        events.Erase(us),
        events.Keyed(us, card),
        events.Confirm(us),
        events.Penalty(us, card),
        events.Paid(us, card, chance.random() < 0.5),
        events.MaybeMissed(us),
        events.Bare(us),
        events.TakeBack(us, chance.randrange(3)),
        events.Change(us, card, chance.randrange(3)),
        events.Missed(us, card, chance.randrange(3)),
    ]


def with_turns(us, seat, card, chance):
    """Giving the turn to an empty hand makes its count unknown, unless the box deals."""
    return [*harmless(us, seat, card, chance), events.Turn(us, seat)]


def anything(us, seat, card, chance):
    return [
        *with_turns(us, seat, card, chance),
        events.Count(us, seat, chance.choice((None, 0, 5))),
        events.Ok(us, chance.random() < 0.5),
        events.SourceChanged(us, chance.choice(SOURCES)),
        events.ChooseSource(us, chance.choice(SOURCES)),
        events.End(us) if chance.random() < 0.2 else Tick(us),
        events.Winner(us, seat) if chance.random() < 0.2 else Tick(us),
    ]


def each_step(setup, played):
    timeline = Timeline(setup)
    for event in played:
        timeline.add(event)
        timeline.run_until(event.us)
        yield timeline.game


def results(setup, played):
    timeline = replayed(setup, played)
    timeline.run_out()
    return ratscrew_results(timeline.game)


@QUICK
@given(games([CardSource.BOX], with_turns))
def test_no_card_is_made_or_lost_and_play_is_never_stuck(played):
    deck = Counter(card for stack in played[0].stacks for card in stack)
    for game in each_step(*played):
        position = game.position
        held = [card for player in position.players for card in player.stack]
        assert Counter(held + position.pile.cards()) == deck
        assert all(player.cards == len(player.stack) for player in position.players)
        assert position.winners or position.next_card or game.deadline_us is not None


@QUICK
@given(games([CardSource.READER, CardSource.CALLER, CardSource.CAMERA], harmless))
def test_inferred_counts_add_up(played):
    for game in each_step(*played):
        position = game.position
        counts = [player.cards for player in position.players]
        assert min(counts) >= 0
        assert sum(counts) + position.pile.size == sum(played[0].counts)
        waits = game.deadline_us or position.claim_waits
        assert position.winners or position.turn or waits or position.counting


@QUICK
@given(games(SOURCES, anything))
def test_the_record_adds_up_and_names_only_those_who_are_there(played):
    for game in each_step(*played):
        position = game.position
        assert not any(position[seat].gone for seat in position.leaders)
    standing = Counter((ruling.kind, ruling.seat) for ruling in game.rulings)
    for seat in position.order:
        assert standing[RulingKind.SLAP_WRONG, seat] == position[seat].wrong_slaps
    wins = [ruling for ruling in game.rulings if ruling.kind is RulingKind.SLAP_WON]
    assert all(position.has_seat(each.seat) for win in wins for each in (win, *win.behind))


@QUICK
@given(games(SOURCES, with_turns), st.integers(1, 4))
def test_redo_puts_back_all_that_undo_took(played, times):
    timeline = replayed(*played)
    timeline.run_out()
    game = timeline.game

    def record():
        own = RulingKind.UNDONE, RulingKind.REDONE
        rulings = [(r.us, r.kind, r.seat, r.cards) for r in game.rulings if r.kind not in own]
        return rulings, game.position.players, game.position.pile.cards(), game.position.winners

    before, undone = record(), 0
    while undone < times and game.umpire.log.to_undo:
        game.feed(Undo(game.now_us))
        undone += 1
    for _ in range(undone):
        game.feed(Redo(game.now_us))
    assert record() == before


@QUICK
@given(games(SOURCES, anything), st.integers(0, 999))
def test_arrival_order_and_the_steps_of_time_never_change_a_ruling(game, seed):
    (setup, played), chance, live = game, Random(seed), Timeline(game[0])
    for arrival_us, _, event in sorted(
        (event.us + chance.randrange(200_000), at, event) for at, event in enumerate(played)
    ):
        assert live.add(event) == event
        live.run_until(min(arrival_us - 200_000, played[-1].us))
    live.run_out()
    assert ratscrew_results(live.game) == results(setup, played)


@QUICK
@given(games(SOURCES, anything), st.integers(0, 999))
def test_a_live_game_and_its_replay_agree_even_when_events_come_too_late(game, seed):
    (setup, played), chance, live, taped = game, Random(seed), Timeline(game[0]), []
    for arrival_us, _, event in sorted(
        (event.us + chance.choice((0, 0, 0, 900, 400_000)), at, event)
        for at, event in enumerate(played)
    ):
        live.run_until(arrival_us - 1)
        taped.append(live.add(event))
    taped.append(live.add(Tick(arrival_us)))
    taped.append(live.add(events.Down(played[0].us - 1, 1)))  # at least this one comes too late
    live.run_out()
    assert taped[-1].late_us
    assert ratscrew_results(live.game) == results(setup, taped)


@QUICK
@given(games([CardSource.BOX]))
def test_rotating_the_seats_rotates_the_result(game):
    setup, played = game
    setup = replace(setup, rules=replace(setup.rules, dead_heat_us=40_000))  # many dead heats

    def left(seat):
        return seat % len(setup.players) + 1

    def turned(by_seat):
        return type(by_seat)((by_seat[-1], *by_seat[:-1]))

    rules = replace(setup.rules, handicap_ms=turned(setup.rules.handicap_ms))
    moved = replace(setup, stacks=turned(setup.stacks), first=left(setup.first), rules=rules)
    again = [replace(e, seat=left(e.seat)) if hasattr(e, "seat") else e for e in played]
    expected = results(setup, played)
    for ruling in expected["rulings"]:
        for part in ruling, *ruling.get("behind", ()):
            part["seat"] = left(part["seat"])
    expected["counts"] = turned(expected["counts"])
    expected["winners"] = sorted(map(left, expected["winners"]))
    assert results(moved, again) == expected
