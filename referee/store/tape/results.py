"""A game's results as JSON holds them. The names here are fixed for good."""

from referee.rules.ratatat.game import RatATat
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.store.tape.values import plain


def ratscrew_results(game: RatScrew) -> dict[str, object]:
    position = game.position
    return {
        "rulings": [_ruling(ruling) for ruling in game.rulings],
        "cards_played": position.cards_played,
        "counts": [player.cards for player in position.players],
        "pile": plain(position.pile.cards()),
        "winners": list(position.winners),
    }


def ratatat_results(game: RatATat) -> dict[str, object]:
    sheet, seats = game.sheet, range(1, len(game.players) + 1)
    counted = [(number, row) for number, row in enumerate(sheet.rows, 1) if not row.void]
    results: dict[str, object] = {
        "rounds": [
            {
                "dealer": row.dealer,
                "scores": [row.scores.get(seat) for seat in seats],
                "winners": list(row.winners),
            }
            for _, row in counted
        ],
        "totals": [sheet.total(seat) if seat in sheet.lineup.order else None for seat in seats],
        "winners": list(sheet.winners),
    }
    marks = {
        "missed": [{"round": n, "seat": seat} for n, row in counted for seat in row.missed],
        "voided": [number for number, row in enumerate(sheet.rows, 1) if row.void],
        "left": list(sheet.lineup.left),
        "starts": list(sheet.lineup.starts) if any(sheet.lineup.starts) else [],
    }
    return results | {name: mark for name, mark in marks.items() if mark}


def _ruling(ruling: Ruling) -> dict[str, object]:
    values: dict[str, object] = {"us": ruling.us, "ruling": ruling.kind.value, "seat": ruling.seat}
    if ruling.kind is RulingKind.SLAP_WON:
        values["patterns"] = list(ruling.patterns)
        values["cards"] = ruling.cards
        values["dead_heat"] = ruling.tied > 0
        values["behind"] = [{"seat": loser.seat, "by_us": loser.by_us} for loser in ruling.behind]
    elif ruling.cards is not None:
        values["cards"] = ruling.cards
    if ruling.doubtful:
        values["doubtful"] = True
    if ruling.resolution_us > 1:
        values["resolution_us"] = ruling.resolution_us
    if ruling.undisputed:
        values["undisputed"] = True
    if ruling.guessed:
        values["guessed"] = True
    if ruling.undid:
        values["undid" if ruling.kind is RulingKind.UNDONE else "redid"] = _ruling(ruling.undid)
    return values
