"""A game's results as rows, and back. The names here are fixed for good."""

import json
import sqlite3
from typing import Any, Final

from referee.messages.summary import GameEnd, Summary, Tally, Timed
from referee.rules.ratatat.round import ScoredRound
from referee.store.database.game_rows import Results, Row, insert
from referee.store.database.players import key_for
from referee.text.language import english

# Formats 1 and 2 stored only these words for how a game ended.
_OLDER_ENDINGS: Final = {
    "with every card": GameEnd.EVERY_CARD,
    "as the last one in": GameEnd.LAST_ONE_IN,
    "with the most cards": GameEnd.MOST_CARDS,
    "by the table's word": GameEnd.DECLARED,
    "with the lowest total": GameEnd.ROUNDS,
    "with the lowest total when time ran out": GameEnd.TIME,
    "with the lowest total of those who went out last": GameEnd.ALL_OUT,
    "with the lowest total when the table stopped": GameEnd.AGREED,
}


def write_summary(database: sqlite3.Connection, game: int, summary: Summary, people: bool) -> None:
    """Write a game's results. Only `people` hold records.

    A seat stays with its player through a rename or a removal.
    """
    database.execute(
        "UPDATE games SET finished = ?, headline = ?, reason = ? WHERE id = ?",
        (summary.finished, english(summary.headline), english(summary.reason), game),
    )
    facts = sheet_of(summary) | {"ending": summary.ending}
    sheet = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    database.execute("REPLACE INTO sheets (game, sheet) VALUES (?, ?)", (game, sheet))
    before = "SELECT seat, name, player, player_key FROM seats WHERE game = ?"
    players = {(seat, name): who for seat, name, *who in database.execute(before, (game,))}
    (uid,) = database.execute("SELECT uid FROM games WHERE id = ?", (game,)).fetchone()
    database.execute("DELETE FROM seats WHERE game = ?", (game,))
    for place, tally in enumerate(summary.tallies, 1):
        computer = tally.computer or not people
        if (tally.seat, tally.name) in players:
            player, key = players[tally.seat, tally.name]
        elif computer or tally.guest:
            player, key = None, None
        else:
            player, key = tally.name, key_for(database, tally.name)
        row = _seat_row(tally) | {"game": game, "uid": uid, "place": place, "computer": computer}
        insert(database, "seats", [row | {"player": player, "player_key": key}])


def read_summary(results: Results) -> Summary:
    game, seats, sheets = results
    sheet = json.loads(sheets[0]["sheet"]) if sheets else {}
    ending = sheet.get("ending") or _OLDER_ENDINGS.get(game["reason"], GameEnd.UNKNOWN)
    return Summary(
        GameEnd(ending) if game["finished"] else None,
        tuple(map(_tally, sorted(seats, key=lambda seat: seat["place"]))),
        tuple(map(_round, sheet.get("rounds", ()))),
        sheet.get("limit"),
        tuple((ruling["us"], ruling["said"]) for ruling in sheet.get("rulings", ())),
    )


def sheet_of(summary: Summary) -> dict[str, object]:
    seats = range(1, len(summary.tallies) + 1)
    rounds = [
        {
            "dealer": row.dealer,
            "scores": [row.scores.get(seat) for seat in seats],
            "winners": row.winners,
            "caller": row.caller,
            "penalty": row.penalty,
            "missed": row.missed,
            "void": row.void,
        }
        for row in summary.rounds
    ]
    rulings = [{"us": us, "said": said} for us, said in summary.rulings]
    sheet = {"rounds": rounds, "limit": summary.limit, "rulings": rulings}
    return {name: part for name, part in sheet.items() if part}


def _round(row: dict[str, Any]) -> ScoredRound:
    return ScoredRound(
        dealer=row["dealer"],
        scores={seat: score for seat, score in enumerate(row["scores"], 1) if score is not None},
        winners=tuple(row["winners"]),
        caller=row["caller"],
        penalty=row["penalty"],
        missed=tuple(row["missed"]),
        void=row["void"],
    )


_PLAIN = (
    *("seat", "name", "button", "score", "status", "piles", "wrong_slaps"),
    *("reaction_resolution_us", "closest_to", "start", "rounds_won", "best_hand"),
    "races_won",
)


def _seat_row(tally: Tally) -> dict[str, object]:
    closest_us, closest_resolution_us = tally.closest or (None, None)
    return {name: getattr(tally, name) for name in _PLAIN} | {
        "won": tally.won,
        "finish": tally.place,
        "guest": tally.guest or None,
        "reactions_us": json.dumps(tally.reactions_us) if tally.reactions_us else None,
        "best_reaction_us": min(tally.reactions_us, default=None),
        "closest_us": closest_us,
        "closest_resolution_us": closest_resolution_us,
    }


def _tally(row: Row) -> Tally:
    return Tally(
        **{name: row[name] for name in _PLAIN},
        won=bool(row["won"]),
        place=row["finish"],
        guest=bool(row["guest"]),
        computer=bool(row["computer"]),
        reactions_us=tuple(json.loads(row["reactions_us"] or "[]")),
        closest=row["closest_us"] and Timed(row["closest_us"], row["closest_resolution_us"]),
    )
