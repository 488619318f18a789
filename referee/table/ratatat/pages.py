"""The scenes that look back: the whole sheet, and correcting a hand on it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.messages.keys import NO, YES
from referee.messages.views import SHEET_ROWS, Banner, Hint, RatATatView, SheetView, View
from referee.rules.ratatat.entries import Hand, Hands
from referee.table.ratatat import picture, words
from referee.table.ratatat.keying import HandEntry
from referee.table.ratatat.live import LiveRatATat
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording


def whole_sheet(live: LiveRatATat) -> Scene:
    game = live.game
    last = picture.last_row(game)
    rows = picture.rows(game, last, most=last)
    sheet = SheetView(Text("Score sheet"), picture.columns(game), rows, game.rules.limit)
    return SheetPages(live.stage, sheet)


class SheetPages(Scene):
    """A sheet of any length, a page at a time."""

    def __init__(self, stage: Stage, sheet: SheetView) -> None:
        super().__init__(stage)
        self._sheet = sheet
        self._through = self._last = len(sheet.rows)

    def view(self) -> View:
        rows = self._sheet.rows[max(0, self._through - SHEET_ROWS) : self._through]
        long = self._last > SHEET_ROWS
        aside: Wording = ""
        if long:
            aside = Text(
                "{first}–{last} of {rounds}",
                first=rows[0].number,
                last=self._through,
                rounds=self._last,
            )
        turning = (Hint("A", Text("earlier")), Hint("B", Text("later"))) if long else ()
        scene = replace(self._sheet, rows=rows, aside=aside)
        return View(scene, (*turning, Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key in (YES, NO):
            self.stage.back()
        elif step := {"A": -SHEET_ROWS, "B": SHEET_ROWS}.get(key):
            self._through = min(self._last, max(SHEET_ROWS, self._through + step))


class Correcting(Scene):
    """The scene in which hands of a round are keyed again, as one entry. It returns to `home`."""

    def __init__(self, live: LiveRatATat, number: int, seats: Sequence[int], home: Scene) -> None:
        super().__init__(live.stage)
        self._live, self._number, self._home = live, number, home
        self._seats, self._done = seats, list[Hand]()
        self._keying = self._next_hand()

    def _next_hand(self) -> HandEntry:
        others = self._done if len(self._seats) > 1 else None
        return HandEntry(self._live, self._seats[len(self._done)], self._number, others)

    def view(self) -> View:
        game, number, seat = self._live.game, self._number, self._keying.seat
        through = min(picture.last_row(game), max(SHEET_ROWS, number + SHEET_ROWS // 2))
        rows = picture.rows(game, through, (number, seat))
        sheet = SheetView(
            Text("Round {number}", number=number), picture.columns(game), rows, game.rules.limit
        )
        hand = game.rounds[number - 1].hand_of(seat)
        was = (
            Text("missed")
            if hand is None
            else words.addition(hand.cards)
            if hand.cards
            else hand.total
        )
        banner = Banner(
            Text("It was {score}", score=was), Text("All that follows from it will be put right")
        )
        scene = RatATatView(sheet, Text("Correcting a score"), banner, self._keying.view())
        return View(scene, self._keying.hints(Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key == NO and self._keying.blank and self._done:
            self._done.pop()
            self._keying = self._next_hand()
        elif key == NO and self._keying.blank:
            self.stage.back()
        elif hand := self._keying.key(key):
            self._done.append(hand)
            if len(self._done) < len(self._seats):
                self._keying = self._next_hand()
                return
            cards = tuple(card for each in self._done for card in each.cards)
            together = Hands(hand.us, self._number, tuple(self._seats), cards)
            self._live.tell(together if len(self._seats) > 1 else hand)
            self.stage.back_to(self._home)
            self.stage.answered()
