"""The game as the screen shows it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from referee.messages.summary import STATUS_WORDS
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
from referee.text.wording import Plural, Term, Text, Wording, joined


def columns(game: RatATat) -> tuple[Column, ...]:
    return tuple(_column(game, seat) for seat in game.sheet.lineup.order)


def _column(game: RatATat, seat: int) -> Column:
    sheet = game.sheet
    totals = running_totals(sheet.rows, seat, sheet.lineup.starts[seat - 1])
    status = words.status(game, seat)
    role = STATUS_WORDS[status]
    if not status and not game.over:
        role = _role(game, seat)
    leads = seat in sheet.leaders and (game.over or sheet.lineup.counted > 0)
    return Column(words.badge(game, seat), totals, sheet.total(seat), leads, role, bool(status))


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
    """The latest news: a hand, a call, or how the last round came out."""
    sheet, entered = game.sheet, game.rounds[-1]
    if entered.hands:
        hand = entered.hands[-1]
        waiting = game.waiting
        who = (
            words.names(game, waiting)
            if len(waiting) < 4
            else Plural("{count} player", "{count} players", len(waiting))
        )
        return Banner(
            _shown(game, hand),
            Text("Still to show: {names}", names=who),
            badge=words.badge(game, hand.seat),
        )
    if entered.caller and entered.caller in sheet.lineup.playing:
        others = words.names(game, sheet.lineup.after(entered.caller)[:-1])
        headline = Text("{name}: rat-a-tat-cat!", name=words.name(game, entered.caller))
        return Banner(
            headline,
            Text("One more turn: {names}", names=others),
            Tone.GOOD,
            words.badge(game, entered.caller),
        )
    if not sheet.rows:
        return Banner(Text("Deal four cards each"), Text("To call rat-a-tat-cat, slap your button"))
    row = sheet.rows[-1]
    news = []
    if row.caller and row.penalty:
        news.append(
            Text(
                "{name} called and pays {points}",
                name=words.name(game, row.caller),
                points=row.penalty,
            )
        )
    if out := [seat for seat in row.scores if sheet.is_out(seat)]:
        news.append(
            Plural("{names} is out", "{names} are out", len(out), names=words.names(game, out))
        )
    headline = words.round_result(game, len(sheet.rows))
    if row.void:
        return Banner(headline)
    detail = joined(" · ", news) or Text("To call rat-a-tat-cat, slap your button")
    return Banner(headline, detail, Tone.GOOD)


def _shown(game: RatATat, hand: Hand) -> str:
    score = words.addition(hand.cards) if hand.cards else hand.points
    return f"{words.name(game, hand.seat)}: {score}"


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
        game,
        Text("Round {number}: check the hands", number=number),
        played,
        won=() if row.void else row.winners,
    )


def hands(
    game: RatATat,
    title: Wording,
    keyed: Iterable[Hand],
    changed: Collection[int] = (),
    won: Collection[int] = (),
) -> HandsView:
    def one(hand: Hand) -> ShownHand:
        tone = Tone.BAD if hand.seat in changed else Tone.GOOD if hand.seat in won else Tone.PLAIN
        return ShownHand(words.badge(game, hand.seat), hand.cards, hand.points, tone)

    return HandsView(title, tuple(map(one, keyed)))


def winner_view(game: RatATat) -> WinnerView:
    sheet = game.sheet

    def rank(seat: int) -> tuple[bool, bool, int]:
        return seat not in sheet.winners, seat in sheet.lineup.left, sheet.total(seat)

    ranked = tuple(_column(game, seat) for seat in sorted(sheet.lineup.order, key=rank))
    view = WinnerView(*words.outcome(game), ranked, game.rules.limit)
    if not (number := len(game.sheet.rows)):
        return view
    last = replace(shown(game, number), title=words.round_result(game, number))
    return replace(view, last_round=last)
