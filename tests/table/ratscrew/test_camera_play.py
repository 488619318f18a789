"""The table's side of the camera."""

from dataclasses import replace

from referee.messages.inputs import CardNamed, CardSeen, Previewed
from referee.messages.outputs import AimCamera, Film, KeepFrame, PileTaken
from referee.rules.cards import card_named
from tests.table.evening import WIRED, Evening, seated
from tests.table.ratscrew.games import replay_agrees, ruling, started

KIT = replace(WIRED, camera=True)


def land(evening, names):
    """A question mark after a card means that the camera is not sure of it."""
    for name in names.split():
        evening.hear(CardSeen(evening.us, card_named(name.strip("?")), "?" not in name))
        evening.wait(600)


def asked_for(evening, kind):
    return [output for output in evening.outputs if isinstance(output, kind)]


def test_an_unsure_card_that_decides_a_slap_is_shown_and_takes_one_key():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C 7H 9S?")
    slapped_us = evening.us
    evening.slap(2)
    assert evening.scene.question.frame_us == slapped_us
    assert asked_for(evening, KeepFrame) == [KeepFrame(slapped_us)]
    assert evening.scene.question.prompt == "A card was hard to read. Was Bob's slap good?"
    evening.keys("#")
    assert (ruling(evening)[:14], replay_agrees(evening)) == ("Bob: good slap", True)
    assert asked_for(evening, PileTaken) == [PileTaken(slapped_us)]


def test_one_that_decides_nothing_is_not_asked_about():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C 9S? 7H 7S")
    evening.slap(1)
    assert ruling(evening).startswith("Ann: double")


def test_a_slap_as_a_card_lands_is_shown_and_takes_one_key():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C 7H 7S")
    evening.hear(CardSeen(evening.us, card_named("9D"), True, within_us=40_000))
    evening.wait(20)
    slapped_us = evening.us
    evening.slap(2)
    assert evening.scene.question.frame_us == slapped_us
    evening.keys("#")
    assert (ruling(evening)[:3], replay_agrees(evening)) == ("Bob", True)


def test_a_card_that_is_read_late_decides_the_next_slap():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C 9S?")
    evening.hear(CardNamed(evening.us, card_named("7H")))
    land(evening, "7S")
    evening.slap(1)
    assert (ruling(evening)[:11], replay_agrees(evening)) == ("Ann: double", True)


def test_a_ruling_is_reviewed_beside_its_frame_after_any_pause():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C 7H")
    slapped_us = evening.us
    evening.slap(1)
    evening.keys("#*#4", gap_ms=5000)
    assert evening.scene.frame_us == slapped_us


def test_the_area_is_set_on_the_live_picture_and_used_in_play():
    evening = Evening(KIT, seating=seated("Ann", "Bob"), camera="pi")
    evening.choose("Set-up", "Camera", "Your camera")
    marks = ((0.5, 0.5, card_named("7H"), True),)
    evening.hear(Previewed(evening.us, marks, ("Too dark",), source="pi"))
    assert (evening.table.needs, evening.scene.warnings) == ({"camera"}, ("Too dark",))
    evening.keys("1111 666666 2 ***")
    evening.choose("Rat Screw")
    evening.keys("#")
    assert asked_for(evening, AimCamera)[-1] == AimCamera((0.4, 0.15, 1.0, 0.75))


def test_nothing_is_recorded_unless_asked_for():
    evening = started("camera", capabilities=KIT)
    land(evening, "2C")
    assert asked_for(evening, Film) == []
    evening.stage.home()
    evening.stage.remember(camera="pi")
    evening.choose("Set-up", "Camera", "Your camera")
    evening.keys("A***")
    evening.choose("Rat Screw")
    began_us = evening.us
    evening.keys("#")
    evening.keys("#*", gap_ms=1050)
    evening.stage.home()
    evening.wait(0)
    assert asked_for(evening, Film) == [Film(began_us), Film(began_us + 1_000_000), Film(None)]
