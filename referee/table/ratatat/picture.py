"""The game as the screen shows it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from referee.messages.views import (
    SHEET_ROWS,
    Banner,
    Column,
    GuideView,
    HandsView,
    Score,
    SheetRow,
    ShownHand,
    Tone,
    WinnerView,
)
from referee.rules.ratatat.entries import Hand
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.round import ScoredRound
from referee.table.ratatat import words
from referee.table.ratatat.help import PEEK_AND_POWERS
from referee.table.shared.story.course import running_totals


def columns(game: RatATat) -> tuple[Column, ...]:
    return tuple(_column(game, seat) for seat in game.sheet.lineup.order)


def _column(game: RatATat, seat: int) -> Column:
    sheet = game.sheet
    totals = running_totals(sheet.rows, seat, sheet.lineup.starts[seat - 1])
    role = status = words.status(game, seat)
    if not status and not game.over:
        role = _role(game, seat)
    leads = seat in sheet.leaders and (game.over or sheet.lineup.counted > 0)
    return Column(words.badge(game, seat), totals, sheet.total(seat), leads, role, bool(status))


def _role(game: RatATat, seat: int) -> str:
    sheet, entered = game.sheet, game.rounds[-1]
    if entered.caller == seat:
        return "called"
    if entered.caller in sheet.lineup.playing and not entered.hands:
        return "last turn"
    return "deals" if seat == sheet.dealer else ""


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


def title(game: RatATat) -> str:
    """The sheet's title. A voided round keeps its number, so it makes the game one longer."""
    sheet = game.sheet
    number = last_row(game)
    if sheet.lineup.rounds_agreed is None:
        return f"Round {number}"
    return (
        f"Round {number} of {sheet.lineup.rounds_agreed + len(sheet.rows) - sheet.lineup.counted}"
    )


def deal(game: RatATat) -> str:
    if game.over:
        return "That was the last round"
    dealer = game.sheet.dealer
    first = game.sheet.lineup.after(dealer)[0]
    return f"{words.names(game, [dealer])} deals, {words.names(game, [first])} goes first"


def banner(game: RatATat) -> Banner:
    """The latest news: a hand, a call, or how the last round came out."""
    sheet, entered = game.sheet, game.rounds[-1]
    if entered.hands:
        hand = entered.hands[-1]
        waiting = game.waiting
        who = words.names(game, waiting) if len(waiting) < 4 else f"{len(waiting)} players"
        return Banner(
            _shown(game, hand), f"Still to show: {who}", badge=words.badge(game, hand.seat)
        )
    if entered.caller in sheet.lineup.playing:
        others = words.names(game, sheet.lineup.after(entered.caller)[:-1])
        headline = f"{words.names(game, [entered.caller])}: rat-a-tat-cat!"
        return Banner(
            headline, f"One more turn: {others}", Tone.GOOD, words.badge(game, entered.caller)
        )
    if not sheet.rows:
        return Banner("Deal four cards each", "To call rat-a-tat-cat, slap your button")
    row = sheet.rows[-1]
    news = []
    if row.caller and row.penalty:
        news.append(f"{words.names(game, [row.caller])} called and pays {row.penalty}")
    if out := [seat for seat in row.scores if sheet.is_out(seat)]:
        news.append(f"{words.names(game, out)} {'is' if len(out) == 1 else 'are'} out")
    headline = words.round_result(game, len(sheet.rows))
    if row.void:
        return Banner(headline)
    detail = " · ".join(news) or "To call rat-a-tat-cat, slap your button"
    return Banner(headline, detail, Tone.GOOD)


def _shown(game: RatATat, hand: Hand) -> str:
    score = words.addition(hand.cards) if hand.cards else hand.points
    return f"{words.names(game, [hand.seat])}: {score}"


def guide(game: RatATat) -> GuideView:
    sheet, caller = game.sheet, game.rounds[-1].caller
    called = caller is not None and caller in sheet.lineup.playing
    order = sheet.lineup.after(caller if caller and called else sheet.dealer)
    seats = *order, *(seat for seat in sheet.lineup.order if sheet.is_out(seat))
    return GuideView(tuple(_column(game, seat) for seat in seats), PEEK_AND_POWERS)


def shown(game: RatATat, number: int) -> HandsView:
    """The hands of a closed round, to be checked against the cards on the table."""
    row = game.sheet.rows[number - 1]
    played = [hand for hand in game.rounds[number - 1].hands if hand.seat in row.scores]
    return hands(
        game, f"Round {number}: check the hands", played, won=() if row.void else row.winners
    )


def hands(
    game: RatATat,
    title: str,
    keyed: Iterable[Hand],
    changed: Collection[int] = (),
    won: Collection[int] = (),
) -> HandsView:
    def one(hand: Hand) -> ShownHand:
        tone = Tone.BAD if hand.seat in changed else Tone.GOOD if hand.seat in won else Tone.PLAIN
        return ShownHand(words.badge(game, hand.seat), hand.cards, hand.points, tone)

    return HandsView(title, tuple(map(one, keyed)))


def winner_view(game: RatATat) -> WinnerView:
    ranked = sorted(columns(game), key=lambda c: (not c.leads, c.role == "left", c.total))
    view = WinnerView(*words.outcome(game), tuple(ranked), game.rules.limit)
    if not (number := len(game.sheet.rows)):
        return view
    last = replace(shown(game, number), title=words.round_result(game, number))
    return replace(view, last_round=last)
