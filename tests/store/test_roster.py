"""Players are renamed, merged and removed without touching a game, and the changes travel."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee.messages.outputs import SettingsChanged
from referee.messages.queries import (
    AddUp,
    BringBack,
    FetchRatings,
    ListPeople,
    MergePlayer,
    Person,
    Reload,
    RemovePlayer,
    RenamePlayer,
)
from referee.messages.settings import Settings, Sitter
from referee.store.recovery.restoring import restore_file
from tests.store.night import sql
from tests.store.scripted import running, stored

SEATED = Sitter(1, "Katie"), Sitter(2, "Bob")


@pytest.fixture
def other(data, tmp_path):
    """A second box with the same history: Katie has beaten Bob twice, and Kate has once."""
    with running(data) as box:
        settings = Settings(players=("Katie", "Kate", "Bob"), handicaps={"Katie": 50})
        box.tell(SettingsChanged(replace(settings, seating=SEATED)))
        for name in "Katie", "Katie", "Kate":
            box.play(1, names=(name, "Bob"))
    return shutil.copytree(data, tmp_path / "other")


def wins(box):
    return {record.player: record.wins for record in box.ask(AddUp()).records}


@pytest.mark.parametrize(
    ("change", "then", "listed"),
    [
        (
            MergePlayer("Katie", "kate"),
            {"Kate": 3},
            [Person("Kate", 3), Person("Katie", 2, merged_into="Kate")],
        ),
        (RemovePlayer("Katie"), {"Kate": 1}, [Person("Kate", 1), Person("Katie", 2, removed=True)]),
    ],
    ids=["a merge", "a removal"],
)
def test_a_change_travels_and_so_does_taking_it_back(data, other, change, then, listed):
    with running(data) as box:
        before = box.ask(AddUp()), box.ask(FetchRatings())
        box.ask(change)
        assert (wins(box), box.ask(ListPeople())) == (
            then | {"Bob": 0},
            (Person("Bob", 3), *listed),
        )
    for ours, theirs in (data, other), (other, data):
        restore_file(ours, theirs / "referee.db")
        with running(ours) as box:
            assert (wins(box), box.ask(Reload()).players) == (then | {"Bob": 0}, ("Kate", "Bob"))
    with running(other) as box:
        box.ask(BringBack("katie"))
    restore_file(data, other / "referee.db")
    with running(data) as box:
        assert (box.ask(AddUp()), box.ask(FetchRatings())) == before
        assert "Katie" in box.ask(Reload()).players


def test_a_rename_reaches_the_seating_and_the_games_that_it_never_saw(data, other):
    with running(data) as box:
        box.ask(RenamePlayer("Katie", "Kat"))
    with running(other) as box:
        box.play(1, names=("Katie", "Bob"))
    assert restore_file(other, data / "referee.db").outcome.rivals == []
    with running(other) as box:
        settings = box.ask(Reload())
        assert (settings.seating[0].name, settings.handicaps) == ("Kat", {"Kat": 50})
        assert wins(box) == {"Kat": 3, "Kate": 1, "Bob": 0}


def test_a_name_that_was_given_up_is_a_new_person(data, other):
    with running(data) as box:
        box.ask(RenamePlayer("Katie", "Kat"))
        for name in "Katie", "Kat", "Katie":
            box.play(1, names=(name, "Bob"))
        assert wins(box) == {"Kat": 3, "Katie": 2, "Kate": 1, "Bob": 0}


def test_two_boxes_that_merged_opposite_ways_agree(data, other):
    for folder, names in (data, ("Katie", "Kate")), (other, ("Kate", "Katie")):
        with running(folder) as box:
            box.ask(MergePlayer(*names))
    restore_file(data, other / "referee.db")
    restore_file(other, data / "referee.db")
    assert stored(data) == stored(other)
    assert len({past.players_now[1] for past, _ in stored(data)}) == 1


def test_a_player_whom_the_release_removed_can_be_brought_back(data, tmp_path):
    evening = Path(__file__).parents[1] / "fixtures" / "backups" / "evening.db"
    restore_file(tmp_path / "before", evening)
    data.mkdir()
    shutil.copy(evening, data / "referee.db")
    sql(data, "UPDATE seats SET player = NULL, player_key = NULL WHERE name = 'Grandma'")
    with running(data) as box:
        assert [person.name for person in box.ask(ListPeople()) if person.removed] == ["Grandma"]
        box.ask(BringBack("Grandma"))
    assert stored(data) == stored(tmp_path / "before")
