"""Whatever the players do, on seeded random games."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from referee.rules._cards import DECK
from referee.rules._events import Tick, Undo
from referee.rules.ratscrew import _events as events
from referee.rules.ratscrew._house import CardSource, RatScrewRules
from referee.rules.ratscrew._patterns import PATTERNS
from referee.rules.ratscrew._setup import RatScrewSetup, deal
from referee.rules.ratscrew._timeline import Timeline, replayed
from referee.store._results import ratscrew_results
from tests.rules.ratscrew.game import NAMES

SEEDS = range(60)


def random_setup(chance, source=CardSource.BOX):
    seats = chance.randint(2, 8)
    rules = RatScrewRules(
        patterns=tuple(name for name in PATTERNS if chance.random() < 0.5),
        short_challenge=chance.choice(("fails", "passes")),
        lone_player=chance.choice(("flips", "collects")),
        penalty_cards=chance.randint(0, 3),
        penalty_face_up=chance.random() < 0.5,
        covered_grace_ms=chance.choice((0, 250)),
        strikes=chance.choice((1, 3, 9)),
        minutes=chance.choice((None, None, 0.7)),
        handicap_ms=tuple(chance.choice((0, 0, 150, 1200)) for _ in range(seats)),
    )
    first = chance.randint(1, seats)
    stacks = tuple(stack[: chance.choice((3, 26))] for stack in deal(rules, seats, first, chance))
    if source is CardSource.BOX:
        return RatScrewSetup(NAMES[:seats], source, stacks, (), first, rules)
    counts = () if source is CardSource.ASK else tuple(map(len, stacks))
    return RatScrewSetup(NAMES[:seats], source, (), counts, first, rules, chance.random() < 0.5)


def random_play(chance, setup, *, meddling, steps=200):
    """Events in time order, no two at the same microsecond."""
    us, played, times = 0, [], set()
    for _ in range(steps):
        us += chance.choice((40, 700, 30_000, 300_000, 900_000, 1_600_000)) + chance.randrange(99)
        seat, card, roll = (
            chance.randint(1, len(setup.players)),
            chance.choice(DECK),
            chance.random(),
        )
        if roll < 0.55:
            dealing = setup.source is CardSource.BOX
            played.append(events.Flip(us) if dealing else events.Landed(us, card, roll > 0.03))
        elif roll < 0.8 or not meddling:
            for kind in (events.Down, events.Up) * chance.randint(1, 3):
                played.append(kind(us, seat))
                us += chance.choice((30, 400, 1500, 60_000))
        else:
            played.append(chance.choice(meddling(us, seat, card, chance)))
    assert all(event.us not in times and not times.add(event.us) for event in played)
    return played


def harmless(us, seat, card, chance):
    """What the table may do without making or losing a card."""
    return [
        Undo(us),
        events.Overturn(us),
        events.Give(us, seat),
        events.Turn(us, seat),
        events.Join(us, "Late", seat),
        events.Leave(us, seat) if chance.random() < 0.3 else Tick(us),
        events.Good(us, seat),
        events.Bad(us, chance.random() < 0.5),
        events.Keyed(us, card),
        events.Confirm(us),
        events.Penalty(us, card),
        events.TakeBack(us, chance.randrange(3)),
        events.Change(us, card, chance.randrange(3)),
        events.Missed(us, card, chance.randrange(3)),
    ]


def anything(us, seat, card, chance):
    return [
        *harmless(us, seat, card, chance),
        events.Count(us, seat, chance.choice((None, 0, 5))),
        events.Ok(us, chance.random() < 0.5),
        events.SourceChanged(us, chance.choice(list(CardSource))),
        events.End(us) if chance.random() < 0.2 else Tick(us),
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


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_is_made_or_lost_and_play_is_never_stuck(seed):
    chance = Random(seed)
    setup = random_setup(chance)
    deck = Counter(card for stack in setup.stacks for card in stack)
    for game in each_step(setup, random_play(chance, setup, meddling=harmless)):
        position = game.position
        held = [card for player in position.players for card in player.stack]
        assert Counter(held + position.pile.cards()) == deck
        assert all(player.cards == len(player.stack) for player in position.players)
        assert position.winners or position.next_card or game.deadline_us is not None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("source", [CardSource.READER, CardSource.CALLER])
def test_inferred_counts_add_up(seed, source):
    chance = Random(seed)
    setup = random_setup(chance, source)

    def without_turn(*arguments):  # giving the turn to an empty hand makes its count unknown
        return [event for event in harmless(*arguments) if not isinstance(event, events.Turn)]

    for game in each_step(setup, random_play(chance, setup, meddling=without_turn)):
        position = game.position
        counts = [player.cards for player in position.players]
        assert min(counts) >= 0
        assert sum(counts) + position.pile.size == sum(setup.counts)
        assert position.winners or position.turn or game.deadline_us or position.counting


@pytest.mark.parametrize("seed", SEEDS)
def test_arrival_order_and_the_steps_of_time_never_change_a_ruling(seed):
    chance = Random(seed)
    setup = random_setup(chance, chance.choice(list(CardSource)))
    played = random_play(chance, setup, meddling=anything)
    live = Timeline(setup)
    for arrival_us, _, event in sorted(
        (event.us + chance.randrange(200_000), at, event) for at, event in enumerate(played)
    ):
        assert live.add(event) == event
        live.run_until(min(arrival_us - 200_000, played[-1].us))
    live.run_out()
    assert ratscrew_results(live.game) == results(setup, played)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_live_game_and_its_replay_agree_even_when_events_come_too_late(seed):
    chance = Random(seed)
    setup = random_setup(chance, chance.choice(list(CardSource)))
    played = random_play(chance, setup, meddling=anything)
    live, taped = Timeline(setup), []
    for arrival_us, _, event in sorted(
        (event.us + chance.choice((0, 0, 0, 900, 400_000)), at, event)
        for at, event in enumerate(played)
    ):
        live.run_until(arrival_us - 1)
        taped.append(live.add(event))
    taped.append(live.add(Tick(arrival_us)))
    live.run_out()
    assert any(event.late_us for event in taped)
    assert ratscrew_results(live.game) == results(setup, taped)


@pytest.mark.parametrize("seed", SEEDS)
def test_rotating_the_seats_rotates_the_result(seed):
    chance = Random(seed)
    setup = random_setup(chance)
    played = random_play(chance, setup, meddling=None)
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
