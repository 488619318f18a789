"""The date and the evening, on boards whose clock is set, is not, or is keyed."""

import csv
import io
import time
from contextlib import closing

import pytest

from referee.app.calendar import Calendar
from referee.messages.dates import Moment
from referee.messages.outputs import SetDate
from referee.runtime.wall_clock import WallClock
from referee.text.language import ENGLISH, Language
from referee.text.wording import When
from tests.store.night import Night, sql
from tests.table.evening import Evening
from tests.waiting import until

GAME = "1# 2# 1# 2#"
HOUR_S = 3600
NETWORK = {"run/systemd/timesync/synchronized": ""}


@pytest.fixture
def board(tmp_path):
    """Boots a Pi with these system files, and gives its clock."""

    def boot(boot_id, files=()):
        always = {"sys/firmware/devicetree/base": "", "proc/sys/kernel/random/boot_id": boot_id}
        for name, content in (always | dict(files)).items():
            (path := tmp_path / boot_id / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
        return WallClock(tmp_path / boot_id)

    return boot


def test_a_board_knows_the_date_only_from_the_network_or_a_running_chip(board, tmp_path):
    chip = "sys/class/rtc/rtc0/since_epoch"
    assert not board("bare").now().known
    assert not board("no battery", {chip: "42"}).now().known
    assert board("battery", {chip: str(round(time.time()))}).now().known
    assert board("network", NETWORK).now().known
    assert WallClock(tmp_path / "a PC").now().known


def test_a_keyed_date_outlasts_the_program_but_not_the_boot(board, tmp_path):
    def told(calendar):
        heard = []
        until(lambda: heard.extend(calendar.collect(0).inputs) or heard)
        return heard[0].today[:2]

    with closing(Calendar(board("first"), tmp_path)) as calendar:
        assert told(calendar) == ("", "")
        calendar.take(SetDate("2031-03-05 19:30"))
        assert told(calendar) == ("2031-03-05", "2031-03-03")
    for boot, day in ("first", "2031-03-05"), ("second", ""):
        with closing(Calendar(board(boot), tmp_path)) as calendar:
            assert told(calendar)[0] == day


def test_only_a_real_date_can_be_keyed():
    evening = Evening()
    evening.choose("Set-up", "Date")
    evening.keys("27 02 29")
    assert (evening.scene.entry, evening.scene.error) == ("2027-02-", "Key a number from 01 to 28")
    evening.keys("# ***8 02 29 19 30")
    assert evening.scene.prompt == "29 Feb 2028, 19:30"
    evening.keys("#")
    assert [o for o in evening.outputs if isinstance(o, SetDate)] == [SetDate("2028-02-29 19:30")]


def test_no_date_is_shown_until_it_is_keyed_and_keying_it_splits_no_evening(
    data, board, referee, ask
):
    with Night(data, clock=(clock := board("first"))) as night:
        night.score(GAME)
        night.saved()
        clock.set_to(time.mktime((2031, 3, 5, 19, 30, 0, 0, 0, -1)), data / "keyed")
        night.score(GAME)
        night.look("Past games")
        assert [item.value[:14] for item in night.scene.items] == ["5 Mar 2031, 19", "Game 1"]
    assert [(game["dated"], game["evening"]) for game in ask("history")] == [(False, 1), (True, 1)]
    assert referee("history", "--data", data)[1].splitlines()[1].startswith("1   unknown ")
    rows = csv.DictReader(io.StringIO(referee("export", "--data", data)[1]))
    assert [row["began"][:10] for row in rows] == ["", "", "2031-03-05", "2031-03-05"]


@pytest.mark.parametrize(("answer", "evenings"), [("#", [1, 2, 2]), ("2", [1, 1, 1])])
def test_after_a_boot_with_no_date_the_table_says_which_evening_it_is(
    data, board, ask, answer, evenings
):
    with Night(data, clock=board("first")) as night:
        night.score(GAME)
    with Night(data, clock=board("second")) as night:
        night.choose("Rat-a-Tat")
        assert night.scene.title == "Is this a new evening?"
        night.keys(f"{answer} # {GAME}")
        night.score(GAME)
    assert [game["evening"] for game in ask("history")] == evenings


def test_with_a_date_a_restart_splits_no_evening_and_a_long_gap_does(data, board, ask):
    for boot in "first", "second", "third":
        with Night(data, clock=board(boot, NETWORK)) as night:
            night.score(GAME)
        if boot == "second":
            sql(data, "UPDATE box SET played_s = played_s - 5 * 3600")
    assert [game["evening"] for game in ask("history")] == [1, 1, 2]


def test_a_box_that_stays_on_needs_no_date_to_end_an_evening():
    def at(hours):
        return Moment(1e9 + hours * HOUR_S, False, "one boot", hours * HOUR_S)

    assert [at(hours).is_same_evening(at(1)) for hours in (4.9, 5.1)] == [True, False]


def test_a_date_is_in_the_languages_own_form():
    said = [language.words(When("2026-03-02 19:30")) for language in (ENGLISH, Language("de"))]
    assert said == ["2 Mar 2026, 19:30", "2. März 2026, 19:30"]
