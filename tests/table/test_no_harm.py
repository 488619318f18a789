"""One key too many, and two people at the keypad, in both games."""

import pytest

from referee.messages.views import MenuView
from referee.rules.events import Tick
from tests.table.evening import Evening, seated


def in_a_game(title):
    evening = Evening(seating=seated("Ann", "Bob"), by_totals=True)
    evening.choose(title)
    evening.keys("#")
    if title == "Rat Screw":
        evening.slap(1)
        evening.wait(5000)
    else:
        evening.keys("1# 2# #")
    evening.wait(1000)
    return evening


@pytest.fixture(params=["Rat Screw", "Rat-a-Tat Cat"])
def evening(request):
    return in_a_game(request.param)


def record(evening):
    return [event for event in evening.tape.events if not isinstance(event, Tick)]


def test_two_people_who_pause_together_pause_once(evening):
    evening.keys("##", gap_ms=700, hasty=True)
    assert evening.scene.title == "Paused"


@pytest.mark.parametrize("gap_ms", [150, 2000])
@pytest.mark.parametrize("stars", [2, 3, 4])
def test_too_many_stars_on_leaving_the_menu_undo_nothing(evening, stars, gap_ms):
    before = record(evening)
    evening.keys("#" + "*" * stars, gap_ms, hasty=True)
    assert record(evening) == before
    assert isinstance(evening.scene, MenuView) == (gap_ms > 1000 and stars % 2 == 0)


def test_a_slap_on_a_paused_game_is_seen_and_heard_and_the_notice_goes(evening):
    evening.keys("#")
    evening.choose("Help")
    evening.slap(2)
    assert evening.view.notices == ("The game is paused: Bob's slap does not count",)
    assert evening.cues[-1] == ("IGNORED", 2)
    evening.wait(4000)
    assert evening.view.notices == ()


def test_the_same_job_has_the_same_key_in_both_games():
    def keys(title, *labels):
        evening = in_a_game(title)
        evening.keys("#")
        evening.choose(*labels)
        return {item.label.split(":")[0]: item.key for item in evening.scene.items}

    for labels, shared in ((), 6), (("Players",), 4), (("End the game",), 2):
        ratscrew, ratatat = keys("Rat Screw", *labels), keys("Rat-a-Tat Cat", *labels)
        assert len(ratscrew.items() & ratatat.items()) == shared, labels
