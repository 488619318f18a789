"""Ten seconds of slapping doubles, from which handicaps are proposed."""

from statistics import median
from typing import Final

from referee.messages._inputs import Input, Shown
from referee.messages._keys import NO, YES
from referee.messages._outputs import Cue, Signal
from referee.messages._settings import Sitter
from referee.messages._views import Badge, EntryView, Hint, ListView, Row, View
from referee.rules._cards import RANKS, Card, Suit
from referee.rules.ratscrew._house import MOST_HANDICAP_MS
from referee.table._people import remember_handicap
from referee.table._stage import Scene, Stage
from referee.table.ratscrew._words import margin

_TITLE: Final = "Reaction test"
_ROUNDS: Final = 4
_WAIT_US: Final = (600_000, 1_600_000)  # uneven, so that nobody can guess
_SHOW_US: Final = 1_400_000
_QUICKEST_US: Final = 100_000  # nobody reacts faster, so a slap that soon was a guess


class ReactionTest(Scene):
    """The scene that measures each player's reactions, and proposes handicaps."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._sitters = [sitter for sitter in stage.settings.seating if not sitter.computer]
        self._times_us: dict[int, list[int]] = {}
        self._round = 0  # 0 until it starts, and past the last once it is over
        self._slapped: set[int] = set()
        self._pair = (Card(RANKS[6], Suit.HEARTS), Card(RANKS[6], Suit.SPADES))
        self._next_us: int | None = None
        self._receipt: int | None = None
        self._shown_us: int | None = None

    @property
    def deadline_us(self) -> int | None:
        return self._next_us

    def view(self) -> View:
        if self._round > _ROUNDS:
            keys = Hint(YES, "use these"), Hint("A", "again"), Hint(NO, "leave as they were")
            return View(self._results(), keys)
        prompt = "Everyone slap as soon as the double shows"
        if self._round == 0:
            scene = EntryView(_TITLE, prompt, cards=self._pair)
            return View(scene, (Hint(YES, "start"), Hint(NO, "back")))
        turned = self._receipt is not None or self._shown_us is not None
        cards = self._pair if turned else (self._pair[0], None)
        scene = EntryView(_TITLE, prompt, cards=cards, progress=(self._round - 1, _ROUNDS))
        return View(scene, (Hint(NO, "stop"),), receipt=self._receipt)

    def key(self, key: str) -> None:
        over = self._round > _ROUNDS
        if key == NO:
            self.stage.back()
        elif key == YES and over:
            self._adopt()
        elif (key == YES and self._round == 0) or (key == "A" and over):
            self._round, self._times_us = 0, {sitter.button: [] for sitter in self._sitters}
            self._next_round()

    def press(self, button: int, us: int) -> None:
        if button not in self._times_us or button in self._slapped or self._round > _ROUNDS:
            return
        self._slapped.add(button)
        in_time = self._shown_us is not None and us - self._shown_us >= _QUICKEST_US
        if in_time:
            self._times_us[button].append(us - (self._shown_us or 0))
        self.stage.emit(Cue(Signal.SEATED if in_time else Signal.WRONG, (button,)))

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Shown) and heard.receipt == self._receipt:
            self._receipt, self._shown_us, self._next_us = None, heard.us, heard.us + _SHOW_US

    def run(self) -> None:
        if self._next_us is None or self.stage.now_us < self._next_us:
            return
        self._next_us = None
        if self._shown_us is None:
            self._receipt = self.stage.now_us
        else:
            self._next_round()

    def _next_round(self) -> None:
        self._round += 1
        self._shown_us, self._slapped = None, set()
        if self._round <= _ROUNDS:
            rank = self.stage.chance.choice(RANKS)
            self._pair = Card(rank, Suit.HEARTS), Card(rank, Suit.SPADES)
            self._next_us = self.stage.now_us + self.stage.chance.randint(*_WAIT_US)

    def _reactions_us(self) -> dict[int, int]:
        return {button: round(median(times)) for button, times in self._times_us.items() if times}

    def _proposals_ms(self) -> dict[int, int]:
        """The handicaps that hold everyone back to the slowest, to the nearest 10 ms."""
        reactions_us = self._reactions_us()
        slowest_us = max(reactions_us.values(), default=0)
        return {
            button: min(MOST_HANDICAP_MS, round((slowest_us - us) / 10_000) * 10)
            for button, us in reactions_us.items()
        }

    def _results(self) -> ListView:
        reactions_us, proposals_ms = self._reactions_us(), self._proposals_ms()

        def row(sitter: Sitter) -> Row:
            button, figures = sitter.button, ("too early or too late", "unchanged")
            if button in reactions_us:
                reaction = margin(
                    reactions_us[button], self.stage.capabilities.resolution_us(button)
                )
                figures = (
                    reaction,
                    f"+{proposals_ms[button]} ms" if proposals_ms[button] else "none",
                )
            return Row((sitter.name, *figures), Badge(button, sitter.name))

        text = ("A handicap is added to each slap, for the order alone.",)
        return ListView(_TITLE, ("", "reaction", "handicap"), tuple(map(row, self._sitters)), text)

    def _adopt(self) -> None:
        proposals_ms = self._proposals_ms()
        for sitter in self._sitters:
            if sitter.button in proposals_ms:
                remember_handicap(self.stage, sitter.name, proposals_ms[sitter.button])
        self.stage.back()
