"""Teaching the box which tag is on which card."""

from collections.abc import Mapping, Sequence
from typing import Final

from referee.messages.inputs import Input, TagRead
from referee.messages.keys import NO, YES
from referee.messages.outputs import Cue, Signal
from referee.messages.problems import Device
from referee.messages.views import EntryView, Hint, MenuView, View
from referee.rules.card_words import card_name
from referee.rules.cards import Card
from referee.rules.ratscrew.setup import deck_for
from referee.table.ui.confirm import Proposal, ask_to_undo, confirm
from referee.table.ui.entry import CardEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

_Deck = Mapping[str, Card]
_TITLE: Final = Text("Enrol a deck")
_RESTING_US: Final = 1_500_000  # the last card, read again this soon, has just not been lifted


def open_deck_menu(stage: Stage) -> None:
    def enrol(cards: Sequence[Card]) -> None:
        stage.open(Enrolling(stage, cards))

    def replace_one() -> None:
        title = Text("Replace a tag")
        stage.open(CardEntry(stage, title, lambda card: enrol([card]), jokers=True, suit=True))

    def forget() -> None:
        why = Text("Each card would have to be enrolled again.")
        confirm(
            stage,
            Text("Forget every tag?"),
            why,
            yes=Text("forget"),
            act=lambda: stage.remember(deck={}),
        )

    def choices() -> list[Choice]:
        deck, missing = deck_for(stage.settings.ratscrew), deck_for(stage.settings.ratscrew)
        for card in stage.settings.deck.values():
            if card in missing:
                missing.remove(card)
        have = Text("{done} of {all}", done=len(deck) - len(missing), all=len(deck))
        return [
            Choice(Text("Enrol the cards that have no tag"), lambda: enrol(missing), have),
            Choice(Text("Replace one card's tag"), replace_one),
            Choice(Text("Forget every tag"), forget),
        ]

    stage.open(
        Menu(
            stage, Text("Tagged deck"), choices, Text("Printed codes such as 7H need no enrolling.")
        )
    )


class Enrolling(Scene):
    """The scene that asks for each card's tag in turn.

    Every tag is saved at once, so enrolling can be left and carried on later.
    """

    def __init__(self, stage: Stage, cards: Sequence[Card]) -> None:
        super().__init__(stage)
        self._cards = cards
        self._before: list[_Deck] = []  # the deck before each step, for undo
        self._undone: list[_Deck] = []  # and after each undone step, for redo
        self._last: TagRead | None = None
        self._error: Wording = ""

    @property
    def needs(self) -> Device:
        return Device.READER

    def view(self) -> View:
        card, done = self._wanted, len(self._before)
        back = Hint(NO, Text("undo") if done else Text("redo") if self._undone else Text("back"))
        if card is None:
            return View(
                MenuView(_TITLE, text=(Text("All done."),)), (Hint(YES, Text("done")), back)
            )
        prompt, progress = (
            Text("Show the {card} to the reader", card=card_name(card)),
            (done, len(self._cards)),
        )
        scene = EntryView(_TITLE, prompt, error=self._error, cards=(card,), progress=progress)
        return View(
            scene, (Hint(YES, Text("stop for now")), Hint("A", Text("skip this card")), back)
        )

    def key(self, key: str) -> None:
        self._error = ""
        if key == NO and (self._before or self._undone):
            done = len(self._before)
            undo = self._change(done - 1, self._before, self._undone)
            ask_to_undo(self.stage, undo, self._change(done, self._undone, self._before))
        elif key in (YES, NO):
            self.stage.back()
        elif key == "A" and self._wanted:
            self._step()

    def _change(self, index: int, take: list[_Deck], keep: list[_Deck]) -> Proposal | None:
        def act() -> None:
            keep.append(self.stage.settings.deck)
            self.stage.remember(deck=take.pop())

        return (
            Proposal(Text("The tag for the {card}.", card=card_name(self._cards[index])), act)
            if take
            else None
        )

    def _step(self) -> None:
        self._before.append(self.stage.settings.deck)
        self._undone.clear()

    def hear(self, heard: Input) -> None:
        if not isinstance(heard, TagRead) or self.stage.scenes[-1] is not self:
            return
        last, self._last, card = self._last, heard, self._wanted
        if card is None or (last and last.tag == heard.tag and heard.us - last.us < _RESTING_US):
            return
        deck = self.stage.settings.deck
        if heard.tag in deck:
            self._error = Text("That tag is already on the {card}", card=card_name(deck[heard.tag]))
            self.stage.emit(Cue(Signal.WRONG))
            return
        self._step()
        self._error = ""
        # Where a card has a twin, there is no telling which of them lost its tag.
        twins = deck_for(self.stage.settings.ratscrew).count(card) > 1
        kept = {tag: known for tag, known in deck.items() if twins or known != card}
        self.stage.remember(deck={**kept, heard.tag: card})
        self.stage.emit(Cue(Signal.CARD))

    @property
    def _wanted(self) -> Card | None:
        done = len(self._before)
        return self._cards[done] if done < len(self._cards) else None
