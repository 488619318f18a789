"""Records and standings as rows of text, for the screen and the command line alike."""

from typing import Final

from referee.messages.queries import PastGame, PlayerRecord, Records
from referee.messages.summary import Tally, Timed, finishing_order
from referee.messages.views import Badge, GameOverView, ListView, Row, Standing
from referee.rules.players import is_among
from referee.table.shared.times import margin
from referee.table.shared.titles import RAT_A_TAT, TITLES
from referee.text.language import english
from referee.text.plain_english import counted, listed

_NONE: Final = "–"


def record_lists(records: Records, heading: str) -> list[ListView]:
    """One list for each game that anyone has played, however long."""
    lists = []
    if held := [record for record in records.records if record.game == "ratscrew"]:
        columns = "", "wins", "piles", "wrong slaps", "best reaction", "median", "closest race"
        rows = tuple(map(_ratscrew_row, held))
        lists.append(
            ListView(f"{heading}: {english(TITLES['ratscrew'])}", columns, rows, _feats(held))
        )
    if held := [record for record in records.records if record.game == "ratatat"]:
        rows = tuple(Row(_cells(r.player, _wins(r), r.rounds_won, r.best_hand)) for r in held)
        lists.append(
            ListView(
                f"{heading}: {english(RAT_A_TAT)}", ("", "wins", "rounds won", "best hand"), rows
            )
        )
    return lists


def how_many(records: Records) -> str:
    unfinished = records.games - records.finished
    return counted(records.games, "game") + (f", {unfinished} not finished" if unfinished else "")


def name_now(past: PastGame, tally: Tally) -> str:
    """The name that was shown, after that of whoever the seat counts for now."""
    player = past.players_now.get(tally.seat) or tally.name
    return tally.name if is_among(player, [tally.name]) else f"{player} (as {tally.name})"


def standings(past: PastGame) -> GameOverView:
    summary, lowest_wins = past.summary, past.listing.game == "ratatat"

    def rank(tally: Tally) -> tuple[bool, bool, int]:
        return finishing_order(past.listing.game, tally.won, tally.status, tally.score)

    def figures(tally: Tally) -> tuple[str, ...]:
        if lowest_wins:
            total = f"{tally.score} {tally.status}".strip()
            return _cells(total, tally.rounds_won, tally.best_hand)
        return _cells(tally.status or tally.score, tally.piles, tally.wrong_slaps)

    winners = [tally for tally in summary.tallies if tally.won]
    names = [name_now(past, tally) for tally in winners]
    return GameOverView(
        summary.headline if names == [t.name for t in winners] else f"Won by {listed(names)}",
        summary.reason,
        ("total", "rounds won", "best hand") if lowest_wins else ("cards", "piles", "wrong slaps"),
        tuple(
            Standing(Badge(tally.button, name_now(past, tally)), figures(tally), tally.won)
            for tally in sorted(summary.tallies, key=rank)
        ),
    )


def _ratscrew_row(record: PlayerRecord) -> Row:
    times = record.best_reaction, record.median_reaction, record.closest
    words = (time and _time(time) for time in times)
    return Row(_cells(record.player, _wins(record), record.piles, record.wrong_slaps, *words))


def _feats(records: list[PlayerRecord]) -> tuple[str, ...]:
    feats = []
    if reactions := [(r.best_reaction, r.player) for r in records if r.best_reaction]:
        time, player = min(reactions)
        feats.append(f"Quickest reaction: {player}, {_time(time)}")
    if races := [(r.closest, r.player, r.closest_to) for r in records if r.closest]:
        time, player, loser = min(races)
        feats.append(f"Closest race: {player}, {_time(time)} before {loser}")
    return tuple(feats)


def _wins(record: PlayerRecord) -> str:
    return f"{record.wins} of {record.games}"


def _time(time: Timed) -> str:
    return english(margin(time.us, time.resolution_us))


def _cells(*values: object) -> tuple[str, ...]:
    return tuple(_NONE if value is None else str(value) for value in values)
