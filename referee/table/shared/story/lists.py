"""Records and standings as rows, for the screen and the command line alike."""

from collections.abc import Iterable
from itertools import compress
from typing import Final

from referee.messages.queries import PastGame, PlayerRecord, Records
from referee.messages.summary import Tally, Timed
from referee.messages.views import Badge, GameOverView, ListView, Row, Standing
from referee.rules.players import is_among
from referee.table.shared.times import margin
from referee.table.shared.titles import RAT_A_TAT, TITLES
from referee.text.wording import Plural, Term, Text, Wording, joined, listed

_NONE: Final = "–"
WINS: Final = Term("a column of figures", "wins")

_Cells = tuple[Wording, ...]


def wins_of(wins: int, games: int) -> Text:
    return Term("games won", "{wins} of {games}", wins=wins, games=games)


def record_lists(records: Records, heading: Wording) -> list[ListView]:
    """One list for each game that anyone has played, however long."""
    lists = []
    if held := [record for record in records.records if record.game == "ratscrew"]:
        times = Text("best reaction"), Text("median"), Text("closest race")
        titles = "", WINS, Text("piles"), Text("races won"), Text("wrong slaps"), *times
        columns, cells = _without_empty_columns(titles, map(_ratscrew_cells, held))
        rows = tuple(map(Row, cells))
        lists.append(
            ListView(
                Text("{heading}: {game}", heading=heading, game=TITLES["ratscrew"]),
                columns,
                rows,
                _feats(held),
            )
        )
    if held := [record for record in records.records if record.game == "ratatat"]:
        rows = tuple(Row(_cells(r.player, _wins(r), r.rounds_won, r.best_hand)) for r in held)
        title = Text("{heading}: {game}", heading=heading, game=RAT_A_TAT)
        lists.append(ListView(title, ("", WINS, Text("rounds won"), Text("best hand")), rows))
    return lists


def how_many(records: Records) -> Wording:
    games = Plural("{count} game", "{count} games", records.games)
    unfinished = records.games - records.finished
    if not unfinished:
        return games
    return joined(", ", [games, Plural("{count} not finished", "{count} not finished", unfinished)])


def name_now(past: PastGame, tally: Tally) -> Wording:
    """The name that was shown, after that of whoever the seat counts for now."""
    player = past.players_now.get(tally.seat) or tally.name
    if is_among(player, [tally.name]):
        return tally.name
    return Text("{player} (as {name})", player=player, name=tally.name)


def standings(past: PastGame) -> GameOverView:
    summary, lowest_wins = past.summary, past.listing.game == "ratatat"
    by_races = any(t.piles is None and t.races_won is not None for t in summary.tallies)

    def figures(tally: Tally) -> tuple[Wording, ...]:
        if lowest_wins:
            total = joined(" ", [str(tally.score), tally.status_words])
            return _cells(total, tally.rounds_won, tally.best_hand)
        won = tally.races_won if by_races else tally.piles
        return _cells(tally.status_words or tally.score, won, tally.wrong_slaps)

    winners = [tally for tally in summary.tallies if tally.won]
    names = [name_now(past, tally) for tally in winners]
    as_shown = names == [tally.name for tally in winners]
    if lowest_wins:
        titles = Text("total"), Text("rounds won"), Text("best hand")
    else:
        won = Text("races won") if by_races else Text("piles")
        titles = Text("cards"), won, Text("wrong slaps")
    ranked = sorted(summary.tallies, key=lambda tally: tally.rank(past.listing.game))
    columns, rows = _without_empty_columns(titles, map(figures, ranked))
    return GameOverView(
        summary.headline if as_shown else Text("Won by {names}", names=listed(names)),
        summary.reason,
        columns,
        tuple(
            Standing(Badge(tally.button, tally.name), row, tally.won, name_now(past, tally))
            for tally, row in zip(ranked, rows, strict=True)
        ),
    )


def _without_empty_columns(titles: _Cells, rows: Iterable[_Cells]) -> tuple[_Cells, list[_Cells]]:
    rows = list(rows)
    kept = [any(row[at] is not _NONE for row in rows) for at in range(len(titles))]
    return tuple(compress(titles, kept)), [tuple(compress(row, kept)) for row in rows]


def _ratscrew_cells(record: PlayerRecord) -> _Cells:
    times = record.best_reaction, record.median_reaction, record.closest
    words = (time and _time(time) for time in times)
    counts = record.piles, record.races_won, record.wrong_slaps
    return _cells(record.player, _wins(record), *counts, *words)


def _feats(records: list[PlayerRecord]) -> tuple[Wording, ...]:
    feats = []
    if reactions := [(r.best_reaction, r.player) for r in records if r.best_reaction]:
        time, player = min(reactions)
        feats.append(Text("Quickest reaction: {name}, {time}", name=player, time=_time(time)))
    if races := [(r.closest, r.player, r.closest_to) for r in records if r.closest]:
        time, player, loser = min(races)
        race = Text("Closest race: {name}, {time} before {loser}", name=player, loser=loser)
        feats.append(race.given(time=_time(time)))
    return tuple(feats)


def _wins(record: PlayerRecord) -> Text:
    return wins_of(record.wins, record.games)


def _time(time: Timed) -> Wording:
    return margin(time.us, time.resolution_us)


def _cells(*values: Wording | int | None) -> tuple[Wording, ...]:
    return tuple(str(value) if isinstance(value, int) else value or _NONE for value in values)
