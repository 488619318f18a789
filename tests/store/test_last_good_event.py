"""A game that fails when it is carried on goes on from its last good event."""

import pytest

from referee.messages.queries import Unfinished
from referee.rules.ratatat.game import RatATat
from referee.table.ratatat import summary as ratatat_summary
from referee.table.ratatat.game import RatATatGame
from referee.table.shell.history.carrying_on import carry_on
from tests.store.night import Night, sql


def has_a_nine(game):
    return any(hand.total == 9 for each in game.rounds for hand in each.hands)


def break_after_a_nine(monkeypatch, part):
    owner, name, game_of = {
        "the rules": (RatATat, "feed", lambda game: game),
        "the view": (RatATatGame, "view", lambda scene: scene.live.game),
        "the summary": (ratatat_summary, "_tally", lambda game: game),
    }[part]
    real = getattr(owner, name)

    def broken(first, *others):
        result = real(first, *others)
        return [][0] if has_a_nine(game_of(first)) else result

    monkeypatch.setattr(owner, name, broken)


def totals(night):
    return [event.total for event in night.store.unfinished.events if hasattr(event, "total")]


@pytest.mark.parametrize("part", ["the rules", "the view", "the summary"])
def test_a_bug_strikes_once_and_the_whole_tape_is_kept(data, ask, monkeypatch, part):
    with Night(data) as night:
        night.score("1# 2# 3# 9# 5# 6# 7# 8#", "Ann", "Bob", "Cy")
    break_after_a_nine(monkeypatch, part)
    with Night(data) as night:
        night.keys("#")
        assert night.view.notices == (
            "The game goes on without its last 6 events, which could not be played",
        )
        assert "IndexError" in night.said[0]
        night.wait(1000)
        night.keys("4#")
    with Night(data) as night:
        night.keys("#")
        assert (totals(night), night.view.notices) == ([1, 2, 3, 4], ())
    assert [game["totals"] for game in ask("history", "--deleted")] == [[10, 7, 9]]


def test_a_game_that_fails_from_its_start_is_not_offered_again(data, monkeypatch):
    with Night(data) as night:
        night.score("1#")
    monkeypatch.setattr(RatATatGame, "view", lambda _: 1 / 0)
    with Night(data) as night:
        night.keys("#")
        assert night.view.notices == ("That game cannot be carried on. It stays in the history",)
    with Night(data) as night:
        assert night.store.unfinished is None


def test_the_game_in_play_is_carried_on_as_itself(data, ask):
    with Night(data) as night:
        night.score("1# 2#")
        night.wait(0)
        carry_on(night.stage, Unfinished.in_play(*night.tape[:2]))
        night.wait(1000)
        night.keys("3# 4#")
    assert [game["totals"] for game in ask("history")] == [[4, 6]]
    assert sql(data, "SELECT count(*) FROM events WHERE line LIKE '%hand%'") == [(4,)]
