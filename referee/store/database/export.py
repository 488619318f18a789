"""Stored games as CSV for a spreadsheet. Columns may be added at the end, and are never renamed."""

import csv
import io
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low
from typing import Final

from referee.messages.queries import Listing
from referee.store.database.history import past_games

_GAME: Final = ("id", "game", "began", "evening", "finished")
_SEAT: Final = ("seat", "name", "player")
_MONTH: Final = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|(nov|dec)(ember)?"
)
_NOT_TEXT: Final = re.compile(
    r"[=+\-@#\t\r]"  # a formula, or an error such as #N/A
    r"|\W*\d"  # a number, a time or a date, in any language
    rf"|\W*({_MONTH})\W*\d"
    r"|(true|false)$",
    re.I,
)


def seat_rows(database: sqlite3.Connection) -> Iterator[Sequence[object]]:
    yield (
        *(*_GAME, *_SEAT, "computer", "won", "status", "cards", "piles", "wrong_slaps"),
        *("reactions", "best_reaction_us", "median_reaction_us", "reaction_resolution_us"),
        *("closest_race_us", "closest_race_resolution_us", "total", "rounds_won", "best_hand"),
        *("start", "place"),
    )
    for listing, summary, players in past_games(database):
        for tally in summary.tallies:
            times = tally.reactions_us
            reactions = (len(times), min(times), median_low(times)) if times else (None,) * 3
            cards, total = (None, tally.score) if listing.game == "ratatat" else (tally.score, None)
            yield (
                *(*_game(listing), tally.seat, tally.name, players[tally.seat]),
                *(tally.computer, tally.won, tally.status, cards, tally.piles, tally.wrong_slaps),
                *(*reactions, tally.reaction_resolution_us, *(tally.closest or (None, None))),
                *(total, tally.rounds_won, tally.best_hand, tally.start, tally.place),
            )


def round_rows(database: sqlite3.Connection) -> Iterator[Sequence[object]]:
    yield (
        *(*_GAME, "round", *_SEAT, "score", "won", "dealt", "called", "penalty", "missed", "void"),
        "start",
    )
    for listing, summary, players in past_games(database):
        names = {tally.seat: tally.name for tally in summary.tallies}
        starts = {tally.seat: tally.start for tally in summary.tallies}
        for number, row in enumerate(summary.rounds, 1):
            for seat, score in row.scores.items():
                won, called = seat in row.winners and not row.void, seat == row.caller
                start = 0 if row.void else starts.pop(seat, 0)  # once, with the first that counts
                yield (
                    *(*_game(listing), number, seat, names[seat], players[seat], score, won),
                    *(seat == row.dealer, called, row.penalty if called else 0),
                    *(seat in row.missed, row.void, start),
                )


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The rows as CSV, with the byte-order mark that Excel needs to read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


class _Date(str):
    """Text that a spreadsheet is meant to recognise."""


def _game(listing: Listing) -> tuple[object, ...]:
    began = _Date(listing.began[:19].replace("T", " ") if listing.minute else "")
    return listing.id, listing.game, began, listing.evening, listing.finished


def _cell(value: object) -> object:
    if type(value) is str and _NOT_TEXT.match(unicodedata.normalize("NFKC", value)):
        return f"'{value}"
    return int(value) if isinstance(value, bool) else value
