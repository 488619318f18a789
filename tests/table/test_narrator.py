"""Playing by ear: every screen is read aloud with its keys, but only for those who ask."""

import pytest

from referee.messages.inputs import KeyPress
from referee.messages.keys import KeyDevice
from referee.messages.speech import Phrase, ReadOut, Say, Verbosity
from referee.messages.views import MenuView
from referee.rules.ratscrew.house import RatScrewRules
from referee.screen.scenes.painter import SCENES
from referee.table.reading import keys_of, reading_of
from referee.text.language import english
from tests.store.night import Night
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import playing
from tests.table.ratscrew.games import stacked, started
from tests.table.tour import BOX, NAMES, Tour


def heard(evening):
    """The lines since the last call. One that cuts off what is being said begins with a dash."""
    said = [output for output in evening.outputs if isinstance(output, Say | ReadOut)]
    evening.outputs = [output for output in evening.outputs if output not in said]
    return [
        "-" * (not (each.waits or place)) + english(line)
        for each in said
        for place, line in enumerate(each.lines if isinstance(each, ReadOut) else [each.wording])
    ]


def by_ear(evening):
    evening.stage.remember(verbosity=Verbosity.SCREENS)
    evening.wait(2000)
    heard(evening)
    return evening


def test_a_tour_of_the_table_meets_no_silent_screen_or_key(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.store.store._GATHER_S", 0)
    kinds, said, top, since = set(), set(), None, 0
    with Night(tmp_path, BOX, players=NAMES, seating=seated(*NAMES)) as night:
        for _ in Tour(night, seed=1).views():
            if not night.stage.settings.reads_screens:  # the Sound menu can turn it off
                night.stage.remember(verbosity=Verbosity.SCREENS, muted=False)
            night.wait(0)
            view = night.table.view()
            before, top = top, night.stage.scenes[-1]
            said = said if top is before else said & set(view.notices)  # these outlast a scene
            new, since = night.outputs[since:], len(night.outputs)
            said.update(line for each in new if isinstance(each, ReadOut) for line in each.lines)
            reading = reading_of(view)
            assert any(reading.main) or top.commentated, view
            assert said - set(view.notices), view
            if not top.commentated:
                assert said >= {*reading.main, *reading.keys, *view.notices} - {""}, view
            if isinstance(view.scene, MenuView):
                assert night.table.narrator.again_key == "0", view
            elif night.table.narrator.again_key is None and top.again_keys:
                assert keys_of(view) >= {*"0BCD"}, view  # every key is a card
            kinds.add(type(view.scene))
    assert kinds == set(SCENES)


@pytest.mark.parametrize("settings", [{}, {"muted": True}, {"verbosity": Verbosity.OFF}])
def test_three_noughts_in_any_menu_turn_it_on(settings):
    evening = Evening(**settings)
    evening.keys("00 4 00")
    assert heard(evening) == []
    evening.keys("0")
    assert evening.stage.settings.reads_screens
    assert heard(evening)[:3] == [
        "-Every screen will be read aloud. Press 0 to hear it again.",
        "Set-up",
        "Press 1: Sound, 3 of 5",
    ]


def test_noughts_in_a_game_do_not_turn_it_on():
    evening = playing(3)
    evening.keys("0000 0000")
    assert not any(isinstance(output, ReadOut) for output in evening.outputs)


def test_in_a_menu_only_a_change_is_said_until_it_is_all_asked_for():
    evening = by_ear(Evening())
    evening.choose("Set-up", "Sound")
    heard(evening)
    evening.choose("Call each card")
    assert heard(evening) == ["-Press 5: Call each card aloud, on"]
    evening.wait(60_000)
    assert heard(evening) == []
    evening.keys("0")
    again = heard(evening)
    assert (again[0], again[-1], len(again)) == ("-Sound", "Press star: back", 7)


@pytest.mark.parametrize(
    ("device", "lines"),
    [
        (KeyDevice.KEYPAD, {"Press hash: start", "Press A: options"}),
        (KeyDevice.SMALL_KEYPAD, {"Press star: back", "Press star with 1: options"}),
        (KeyDevice.NUMPAD, {"Press Enter: start", "Press slash: options"}),
        (KeyDevice.KEYBOARD, {"Press backspace: back", "Press 1 to 6: who sits there"}),
    ],
)
def test_keys_are_named_as_they_are_on_the_device_in_use(device, lines):
    evening = by_ear(Evening())
    evening.hear(KeyPress(evening.us, "1", device))
    assert lines <= set(heard(evening))


def test_a_seat_is_taken_and_a_name_spelt_by_ear():
    evening = by_ear(Evening())
    evening.keys("1")
    heard(evening)
    evening.slap(2)
    assert heard(evening) == ["-Seat 2: Player 2"]
    evening.keys("2A")
    assert heard(evening)[-1] == "Press D: say it again"
    evening.keys("5")
    heard(evening)
    evening.keys("66")
    assert heard(evening) == ["-m", "Jm", "-n", "Jn"]
    evening.keys("D")
    assert "Jn" in heard(evening)


def test_play_is_called_as_ever_and_a_ruling_can_be_heard_again():
    evenings = [stacked("7H 2C 3C", "7S 4D 5D") for _ in range(2)]
    evenings[0].wait(2000)
    heard(evenings[0])
    evening = by_ear(evenings[1])
    for each in evenings:
        each.keys("55", gap_ms=1200)
        each.slap(2)
        each.wait(2000)
    assert heard(evening) == heard(evenings[0]) == ["-Bob A double!", "Bob has 4 cards"]
    for _ in range(2):
        evening.keys("0")
        again = heard(evening)
        assert again[:3] == ["-I repeat.", "Bob A double!", "Bob has 4 cards"]
        assert {"Bob leads", "Ann, 2 cards", "Press 1 to 9: flip"} <= set(again)
    assert evening.scene.top == ()


def test_a_question_and_its_keys_follow_the_name_and_a_callers_ten_is_still_a_card():
    evening = by_ear(started("caller"))
    evening.keys("20")
    assert len(evening.scene.top) == 2
    evening.slap(2)
    evening.keys("#", 2000)
    said = heard(evening)
    assert said[0] == "-Bob Was that a good slap?"
    assert said[-2:] == ["Press hash: good slap", "Press star: bad slap"]


def test_a_prompt_that_only_the_screen_showed_is_said_with_its_key():
    evening = started("ask", ratscrew=RatScrewRules(minutes=5))
    evening.keys("#000*")
    assert {"Deal, then start the clock", "Press B: start the clock"} <= {
        line.lstrip("-") for line in heard(evening)
    }


def test_a_round_is_scored_by_ear_with_noughts_as_cards():
    evening = by_ear(playing(2))
    evening.keys("0012 3456")
    said = heard(evening)
    assert "-Ann scores 3" in said
    assert "Press hash: end the round" in said
    evening.keys("D")
    again = heard(evening)
    assert (again[0], "Ann, 0, 0, 1, 2" in again) == (f"-{english(Phrase.AGAIN())}", True)


def test_a_refusal_is_said():
    evening = by_ear(playing(2))
    evening.slap(5)
    assert heard(evening) == ["Nobody is playing at button 5"]
