"""What the screen says of USB sticks."""

from dataclasses import replace

import pytest

from referee.messages.stick import AskStick, Stick, StickAnswer, StickNews, StickState, StickTask
from referee.table.shell.set_up.stick import REMIND_FROM
from tests.table.evening import WIRED, Evening, seated

OURS, OMAS = Stick("/a", "KINGSTON"), Stick("/b", "Oma")
BACKED_UP = StickState((OURS,), OURS, up_to_date=True)
PULL = "The USB stick is up to date, and may be pulled out."


@pytest.fixture
def evening():
    return Evening(replace(WIRED, can_power_off=True), seating=seated("Ann", "Bob"))


def tell(evening, state, *lines):
    answer = StickAnswer(asked(evening)[-1], lines) if lines else None
    evening.hear(StickNews(evening.us, state, answer))


def asked(evening):
    return [output for output in evening.outputs if isinstance(output, AskStick)]


def labels(evening):
    return [item.label for item in evening.scene.items]


def test_the_menu_follows_the_sticks(evening):
    evening.choose("Set-up", "USB stick")
    assert (evening.scene.text[0], labels(evening)) == ("Plug in a USB stick.", [])
    tell(evening, StickState((OURS,)))
    assert labels(evening) == ["Back up", "Restore", "Save a fault report"]
    tell(evening, replace(BACKED_UP, sticks=(OURS, OMAS)))
    assert labels(evening) == ["KINGSTON", "Oma"]
    evening.choose("Oma", "Save")
    assert [(each.task, each.stick) for each in asked(evening)] == [(StickTask.SAVE_REPORT, OMAS)]


def test_a_restore_waits_for_a_yes(evening):
    tell(evening, StickState((OURS,)))
    evening.choose("Set-up", "USB stick", "Restore")
    evening.keys("2*")
    assert asked(evening) == []
    evening.keys("2#")
    assert [each.task for each in asked(evening)] == [StickTask.RESTORE]


def test_it_may_be_pulled_only_once_it_is_unmounted(evening):
    tell(evening, StickState((OURS,)))
    evening.choose("Set-up", "USB stick", "Back up")
    assert not any("pull" in line for line in evening.scene.text)
    tell(evening, StickState((OURS,), in_use=True, percent=40))
    assert evening.scene.text[0] == "Working: 40% done"
    tell(evening, replace(BACKED_UP, in_use=True), "Done.")
    assert evening.scene.text == ("Done.",)
    tell(evening, BACKED_UP)
    assert evening.scene.text == ("Done.", "You may pull the stick out.")


def test_a_long_answer_has_pages_and_a_late_one_is_a_notice(evening):
    tell(evening, StickState((OURS,)))
    evening.choose("Set-up", "USB stick", "Back up")
    tell(evening, StickState(), *"abcd")
    evening.keys("#")
    assert evening.scene.text == ("d",)
    evening.keys("*1*")
    tell(evening, StickState(), "Done.")
    assert evening.view.notices == ("Done.",)


@pytest.mark.parametrize("playing", [False, True])
def test_the_end_of_a_backup_is_announced_except_in_play(evening, playing):
    evening.choose("Rat Screw")
    evening.keys("#" if playing else "")
    tell(evening, replace(BACKED_UP, in_use=True))
    tell(evening, BACKED_UP)
    assert (PULL in evening.view.notices) != playing


@pytest.mark.parametrize(
    ("state", "text"),
    [
        (StickState(uncopied=REMIND_FROM - 1), None),
        (StickState(uncopied=20), "20 games are not on a USB stick yet. Set-up can back them up."),
        (StickState((OURS,)), "A USB stick is plugged in. Set-up can back up to it."),
        (StickState((OURS,), OURS), "The USB stick is not up to date. See Set-up."),
        (BACKED_UP, PULL),
        (
            replace(BACKED_UP, waiting=True),
            "The USB stick is about to be brought up to date. Leave it in.",
        ),
        (replace(BACKED_UP, in_use=True), None),
    ],
)
def test_the_home_menu_has_one_quiet_line(evening, state, text):
    tell(evening, state)
    assert (evening.scene.text, evening.view.notices) == ((text,) if text else (), ())
