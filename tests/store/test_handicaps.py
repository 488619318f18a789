"""A handicap belongs to a player, from one start to the next."""

import json

from tests.store.night import Night, sql
from tests.table.evening import seated


def test_a_handicap_follows_a_rename(data):
    with Night(data) as night:
        night.stage.remember(players=("Ann",), handicaps={"Ann": 150})
        night.look("Players", "Ann", "Rename")
        night.keys("2 555#")
    with Night(data) as night:
        assert night.stage.settings.handicaps == {"Al": 150}


def test_handicaps_that_format_1_kept_in_seats_outlast_those_seats(data):
    seats = [
        {"button": 1, "name": "Ann", "handicap_ms": 150, "computer": None},
        {"button": 2, "name": "Bob", "handicap_ms": None, "computer": None},
        {"button": 3, "name": "李", "handicap_ms": 0, "computer": None},
    ]
    with Night(data) as night:
        night.stage.remember(players=("Ann", "Bob", "李"))
    sql(data, f"REPLACE INTO settings VALUES ('seating', '{json.dumps(seats)}', '[]')")
    with Night(data) as night:
        assert night.stage.settings.seating == seated("Ann", "Bob", "李")
        night.keys("1 D#")
    with Night(data) as night:
        settings = night.stage.settings
        assert (settings.seating, settings.handicaps) == ((), {"Ann": 150, "李": 0})
