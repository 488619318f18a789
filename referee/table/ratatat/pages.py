"""The scenes that look back: the whole sheet, and correcting a hand on it."""

from dataclasses import replace

from referee.messages.keys import AGAIN_AMONG_DIGITS, NO, YES
from referee.messages.views import SHEET_ROWS, Hint, RatATatView, SheetView, View
from referee.table.ratatat import keying_view, picture
from referee.table.ratatat.keying import RoundKeying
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
    """The scene in which a closed round's hands are keyed again. It returns to `home`."""

    def __init__(self, live: LiveRatATat, number: int, seat: int, home: Scene) -> None:
        super().__init__(live.stage)
        self._game, self._number, self._home = live.game, number, home
        self._keying = RoundKeying(live, number)
        self._keying.mark_hand(seat)

    @property
    def again_keys(self) -> str:
        return AGAIN_AMONG_DIGITS

    def view(self) -> View:
        game, number, keying = self._game, self._number, self._keying
        through = min(picture.last_row(game), max(SHEET_ROWS, number + SHEET_ROWS // 2))
        rows = picture.rows(game, through, (number, keying.mark) if keying.mark else None)
        title = Text("Round {number}", number=number)
        sheet = SheetView(title, picture.columns(game), rows, game.rules.limit)
        banner, hands = keying_view.banner(keying), keying_view.hands(keying)
        hints = keying_view.hints(keying, Text("done"), (Hint(NO, Text("back")),))
        return View(RatATatView(sheet, Text("Correcting a score"), banner, hands), hints)

    def key(self, key: str) -> None:
        keying = self._keying
        if key == NO and not keying.erase():
            self.stage.back_to(self._home)
        elif key == YES:
            keying.end_hand()
            if keying.ready:
                self.stage.back_to(self._home)
        else:
            keying.key(key)
