"""Spotting patterns among decoys against the clock: the play of the reaction test and the drill."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import Final, NamedTuple

from referee.messages.inputs import Input, Shown
from referee.messages.keys import NO
from referee.messages.outputs import Cue, Signal
from referee.messages.settings import Sitter
from referee.messages.views import Badge, Banner, Hint, RatScrewView, SeatView, Tone, View
from referee.rules.cards import Card
from referee.rules.ratscrew.decoys import pile_ending_in, practisable
from referee.rules.ratscrew.patterns import PATTERNS
from referee.table.shared.times import margin
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording, joined

_DECOY_US: Final = (800_000, 1_400_000)  # uneven, so that nobody can slap to the rhythm
_PATTERN_US: Final = 3_000_000  # long enough for a young child
_RESULT_US: Final = 1_500_000
_QUICKEST_US: Final = 100_000  # nobody reacts faster, so a slap that soon was a guess
_SHOWN_CARDS: Final = 5


class Attempt(NamedTuple):
    """One player's go at one pattern."""

    button: int
    pattern: str
    us: int | None  # from the card to their slap; None if they were too soon or too late
    too_soon: bool = False


def patterns_to_spot(stage: Stage) -> tuple[str, ...]:
    return practisable(stage.settings.ratscrew.patterns) or ("double",)


class Spotting(Scene):
    """The scene that turns the cards of each pile, and times everyone's slap at its pattern.

    A slap on a decoy forfeits that pile, so drumming gains nothing. One player may use any button.
    """

    def __init__(
        self,
        stage: Stage,
        sitters: Sequence[Sitter],
        piles: int,
        done: Callable[[Sequence[Attempt]], None],
    ) -> None:
        super().__init__(stage)
        self._sitters, self._piles, self._done = sitters, piles, done
        self._in_force = patterns_to_spot(stage)
        mixed = stage.chance.sample(self._in_force, len(self._in_force))
        self._to_come = stage.chance.sample(list(islice(cycle(mixed), piles)), piles)
        self._attempts: list[Attempt] = []
        self._receipt: int | None = None
        self._shown_us: int | None = None  # when the pattern reached the screen
        self._pace = self.timers.add(self._move_on)
        self._next_pile()

    def view(self) -> View:
        showing = self._pile[: self._turned]
        scene = RatScrewView(
            tuple(map(self._seat, self._sitters)),
            showing[-_SHOWN_CARDS:],
            len(showing),
            showing[0] if showing else None,
            turn=Text(
                "Pile {number} of {all}", number=self._piles - len(self._to_come), all=self._piles
            ),
            banner=self._banner(),
        )
        return View(scene, (Hint(NO, Text("stop")),), receipt=self._receipt)

    def key(self, key: str) -> None:
        if key == NO:
            self.stage.back()

    def press(self, button: int, us: int) -> None:
        who = self._sitters[0].button if len(self._sitters) == 1 else button
        if who not in (sitter.button for sitter in self._sitters):
            self.stage.refuse(Text("Nobody is seated at button {button}", button=button), button)
        elif who in self._this_pile or not self._turned:
            self.stage.emit(Cue(Signal.IGNORED, (button,)))
        else:
            took_us = None if self._shown_us is None else us - self._shown_us
            too_soon = took_us is None or took_us < _QUICKEST_US
            self._note(Attempt(who, self._pattern, None if too_soon else took_us, too_soon))
            self.stage.emit(Cue(Signal.WRONG if too_soon else Signal.SEATED, (button,)))
            if not too_soon and len(self._this_pile) == len(self._sitters):
                self._end_pile()

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Shown) and heard.receipt == self._receipt:
            self._receipt, self._shown_us = None, heard.us
            self._pace.start_at(heard.us + _PATTERN_US)

    def _move_on(self) -> None:
        if self._turned < len(self._pile):
            self._turn()
        elif not self._over:
            self._end_pile()
        elif self._to_come:
            self._next_pile()
        else:
            self.stage.back()
            self._done(self._attempts)

    def _next_pile(self) -> None:
        self._pattern = self._to_come.pop()
        self._pile: tuple[Card, ...] = pile_ending_in(
            self._pattern, self._in_force, self.stage.chance
        )
        self._turned, self._over = 0, False
        self._this_pile: dict[int, Attempt] = {}
        self._shown_us = None
        self._pace.start(_DECOY_US[0])

    def _turn(self) -> None:
        self._turned += 1
        self.stage.emit(Cue(Signal.CARD))
        if self._turned < len(self._pile):
            self._pace.start(self.stage.chance.randint(*_DECOY_US))
        else:
            self._receipt = self.stage.now_us

    def _end_pile(self) -> None:
        for sitter in self._sitters:
            if sitter.button not in self._this_pile:
                self._note(Attempt(sitter.button, self._pattern, None))
        self._over = True
        self._pace.start(_RESULT_US)

    def _note(self, attempt: Attempt) -> None:
        self._this_pile[attempt.button] = attempt
        self._attempts.append(attempt)

    def _banner(self) -> Banner:
        if self._over:
            return Banner(
                Text("That was a {pattern}", pattern=PATTERNS[self._pattern].name), tone=Tone.GOOD
            )
        return Banner(
            Text("Slap when you see a pattern"),
            joined(", ", (PATTERNS[each].name for each in self._in_force)),
        )

    def _seat(self, sitter: Sitter) -> SeatView:
        own = [attempt for attempt in self._attempts if attempt.button == sitter.button]
        capabilities, attempt = self.stage.capabilities, self._this_pile.get(sitter.button)
        note: Wording = ""
        if attempt and attempt.us is not None:
            note = margin(attempt.us, capabilities.resolution_us(sitter.button))
        elif attempt:
            note = Text("too soon") if attempt.too_soon else Text("missed")
        return SeatView(
            Badge(sitter.button, sitter.name),
            count=None,
            piles=sum(each.us is not None for each in own),
            wrong_slaps=sum(each.too_soon for each in own),
            note=note,
            slap_key=capabilities.slap_key(sitter.button),
        )
