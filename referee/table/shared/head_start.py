"""A player's head start. It is kept as a handicap below zero."""

from collections.abc import Callable
from functools import partial
from typing import Final

from referee.rules.ratscrew.house import MOST_HANDICAP_MS
from referee.table.shared.people import remember_handicap
from referee.table.shared.times import added_ms, in_ms
from referee.table.ui.entry import NumberEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Term, Text, Wording

# By milliseconds: the entry in the menu, and the same as a value.
_STEPS: Final = {
    0: (Term("head start", "None"), Term("head start", "none")),
    100: (Term("head start", "A little"), Term("head start", "a little")),
    250: (Term("head start", "Some"), Term("head start", "some")),
    500: (Term("head start", "A lot"), Term("head start", "a lot")),
}


def handicap_note(handicap_ms: int) -> Wording:
    """The note beside a player's name."""
    if handicap_ms < 0:
        return Text("head start")
    return added_ms(handicap_ms) if handicap_ms else ""


def head_start_words(handicap_ms: int) -> Text:
    if handicap_ms > 0:
        return Text("held back {number} ms", number=handicap_ms)
    return _STEPS[-handicap_ms][1] if -handicap_ms in _STEPS else in_ms(-handicap_ms)


def ask_head_start(stage: Stage, name: str, now_ms: int, done: Callable[[int], object]) -> None:
    """Offer the steps. The handicap that is chosen is remembered, and given to `done`."""

    def choose(handicap_ms: int) -> None:
        remember_handicap(stage, name, handicap_ms)
        done(handicap_ms)

    def keyed(title: Text, prompt: Text, sign: int) -> Choice:
        allowed = range(MOST_HANDICAP_MS + 1)
        entry = NumberEntry(stage, title, prompt, allowed, lambda ms: choose(sign * ms))
        return Choice(title, partial(stage.open, entry))

    def choices() -> list[Choice]:
        return [
            *(
                Choice(label, partial(choose, -ms), in_ms(ms) if ms else "")
                for ms, (label, _) in _STEPS.items()
            ),
            keyed(Text("Another head start"), Text("Milliseconds taken off each slap"), -1),
            keyed(Text("A handicap instead"), Text("Milliseconds added to each slap"), 1),
        ]

    what = Text("Their slap can come this much later, and still be first.")
    now = Text("Now: {head_start}.", head_start=head_start_words(now_ms))
    stage.open(Menu(stage, Text("Head start for {name}", name=name), choices, what, now))
