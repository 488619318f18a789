"""The game as the screen shows it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.messages.summary import STATUS_WORDS
from referee.messages.views import (
    SHEET_ROWS,
    Banner,
    Column,
    HandsView,
    Score,
    SheetRow,
    ShownHand,
    Tone,
    WinnerView,
)
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.round import ScoredRound
from referee.table.ratatat import words
from referee.table.shared.story.course import running_totals
from referee.text.wording import Plural, Term, Text, Wording, joined


def columns(game: RatATat) -> tuple[Column, ...]:
    return tuple(_column(game, seat) for seat in game.sheet.lineup.order)


def _column(game: RatATat, seat: int) -> Column:
    sheet = game.sheet
    start = sheet.lineup.starts[seat - 1]
    totals = running_totals(sheet.rows, seat, start)
    status = words.status(game, seat)
    role = STATUS_WORDS[status]
    if not status and not game.over:
        role = _role(game, seat)
    leads = seat in sheet.leaders and (game.over or sheet.lineup.counted > 0)
    badge = words.badge(game, seat)
    return Column(badge, totals, sheet.total(seat), leads, role, bool(status), start)


def _role(game: RatATat, seat: int) -> Wording:
    sheet, entered = game.sheet, game.rounds[-1]
    if entered.caller == seat:
        return Term("a player", "called")
    if entered.caller in sheet.lineup.playing and not entered.hands:
        return Text("last turn")
    return Term("a player", "deals") if seat == sheet.dealer else ""


def last_row(game: RatATat) -> int:
    return len(game.sheet.rows) + (not game.over)


def rows(
    game: RatATat, through: int, cursor: tuple[int, int] | None = None, most: int = SHEET_ROWS
) -> tuple[SheetRow, ...]:
    """The page that ends at round `through`. The cursor is a round and a seat."""
    order = game.sheet.lineup.order
    return tuple(
        _row(game, number, order.index(cursor[1]) if cursor and cursor[0] == number else None)
        for number in range(max(0, through - most) + 1, through + 1)
    )


def _row(game: RatATat, number: int, cursor: int | None) -> SheetRow:
    lineup = game.sheet.lineup
    if number > len(game.sheet.rows):
        hands = {h.seat: Score(h.points) for h in game.rounds[-1].hands if h.seat in lineup.playing}
        return SheetRow(number, tuple(map(hands.get, lineup.order)), open=True, cursor=cursor)
    return closed_row(game.sheet.rows[number - 1], number, lineup.order, cursor)


def closed_row(
    row: ScoredRound, number: int, order: Sequence[int], cursor: int | None = None
) -> SheetRow:
    scores = {
        seat: Score(
            points,
            won=seat in row.winners and not row.void,
            dealt=seat == row.dealer,
            called=seat == row.caller,
            missed=seat in row.missed,
        )
        for seat, points in row.scores.items()
    }
    return SheetRow(number, tuple(map(scores.get, order)), row.void, cursor=cursor)


def title(game: RatATat) -> Text:
    """The sheet's title. A voided round keeps its number, so it makes the game one longer."""
    sheet = game.sheet
    number = last_row(game)
    if sheet.lineup.rounds_agreed is None:
        return Text("Round {number}", number=number)
    rounds = sheet.lineup.rounds_agreed + len(sheet.rows) - sheet.lineup.counted
    return Text("Round {number} of {rounds}", number=number, rounds=rounds)


def deal(game: RatATat) -> Text:
    if game.over:
        return Text("That was the last round")
    dealer = game.sheet.dealer
    first = game.sheet.lineup.after(dealer)[0]
    return Text(
        "{dealer} deals, {first} goes first",
        dealer=words.name(game, dealer),
        first=words.name(game, first),
    )


def banner(game: RatATat) -> Banner:
    """The latest news while a round is played: its call, or how the last one came out."""
    sheet, caller = game.sheet, game.rounds[-1].caller
    if caller and caller in sheet.lineup.playing:
        headline = Text("{name}: rat-a-tat-cat!", name=words.name(game, caller))
        others = words.names(game, sheet.lineup.after(caller)[:-1])
        detail = Text("One more turn: {names}", names=others)
        return Banner(headline, detail, Tone.GOOD, words.badge(game, caller))
    how_to_call = Text("To call rat-a-tat-cat, slap your button")
    if not sheet.rows:
        return Banner(Text("Deal four cards each"), how_to_call)
    row, result = sheet.rows[-1], words.round_result(game, len(sheet.rows))
    if row.void:
        return Banner(result)
    news = []
    if row.caller and row.penalty:
        name = words.name(game, row.caller)
        news.append(Text("{name} called and pays {points}", name=name, points=row.penalty))
    if out := [seat for seat in row.scores if sheet.is_out(seat)]:
        names = words.names(game, out)
        news.append(Plural("{names} is out", "{names} are out", len(out), names=names))
    return Banner(result, joined(" · ", news) or how_to_call)


def winner_view(game: RatATat) -> WinnerView:
    sheet = game.sheet
    ranked = sorted(sheet.lineup.order, key=sheet.places.__getitem__)
    view = WinnerView(
        *words.outcome(game), tuple(_column(game, s) for s in ranked), game.rules.limit
    )
    if not (number := len(sheet.rows)):
        return view
    hands = tuple(
        ShownHand(words.badge(game, hand.seat), hand.cards or None, hand.points)
        for hand in game.rounds[number - 1].hands
        if hand.seat in sheet.rows[-1].scores
    )
    return replace(view, last_round=HandsView(words.round_result(game, number), hands))
