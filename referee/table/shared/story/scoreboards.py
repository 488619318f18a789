"""The evening's scoreboard, ratings and head-to-head records, as rows."""

from collections.abc import Sequence
from typing import Final

from referee.messages.queries import PlayerRecord, Records
from referee.messages.story import Rating, Rivalry
from referee.messages.views import ListView, Row, Tone
from referee.rules.players import each_once, is_among
from referee.table.shared.story.lists import WINS, wins_of
from referee.table.shared.titles import TITLES
from referee.text.wording import Plural, Text, Wording, listed

_NONE: Final = "–"


def scoreboard(records: Records) -> list[ListView]:
    """Wins at both games together, if any game was finished. Most wins makes the champion."""
    finished = [record for record in records.records if record.games]
    own = {
        player: [record for record in finished if is_among(record.player, [player])]
        for player in each_once(record.player for record in finished)
    }
    wins = {player: sum(record.wins for record in own[player]) for player in own}
    champions = [player for player in own if wins[player] == max(wins.values()) > 0]

    def row(player: str) -> Row:
        at_each = (_wins([r for r in own[player] if r.game == game]) for game in TITLES)
        tone = Tone.GOOD if player in champions else Tone.PLAIN
        return Row((player, _wins(own[player]), *at_each), tone=tone)

    title = Text("The evening")
    if champions:
        title = Plural(
            "The evening's champion: {names}",
            "The evening's champions: {names}",
            len(champions),
            names=listed(champions),
        )
    rows = tuple(map(row, sorted(own, key=lambda player: -wins[player])))
    return [ListView(title, ("", WINS, *TITLES.values()), rows)] if rows else []


def _wins(records: Sequence[PlayerRecord]) -> Wording:
    wins, games = sum(r.wins for r in records), sum(r.games for r in records)
    return wins_of(wins, games) if games else _NONE


def rating_lists(ratings: Sequence[Rating]) -> list[ListView]:
    lists = []
    for game, title in TITLES.items():
        rows = [Row((r.player, str(r.points), str(r.games))) for r in ratings if r.game == game]
        if rows:
            note = Text("Everyone starts at 1000. Beating a stronger player earns more.")
            columns = "", Text("rating"), Text("games rated")
            lists.append(
                ListView(Text("Ratings: {game}", game=title), columns, tuple(rows), (note,))
            )
    return lists


def rivalry_lists(rivalries: Sequence[Rivalry]) -> list[ListView]:
    lists = []
    for game, title in TITLES.items():
        if rows := tuple(_rivalry_row(each) for each in rivalries if each.game == game):
            columns = "", WINS, "", Text("both played")
            lists.append(
                ListView(Text("Head to head: {game}", game=title), columns, rows, word_columns=(2,))
            )
    return lists


def _rivalry_row(rivalry: Rivalry) -> Row:
    """Whoever has won more comes first."""
    sides = (rivalry.player, rivalry.wins), (rivalry.rival, rivalry.rival_wins)
    (ahead, more), (behind, fewer) = sorted(sides, key=lambda side: -side[1])
    games = Plural("{count} game", "{count} games", rivalry.games)
    return Row((ahead, f"{more}–{fewer}", behind, games))
