"""Keying a number or a card. Each entry closes itself, then hands over what was keyed."""

from collections.abc import Callable
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import EntryView, Hint, View
from referee.rules.cards import JOKER, Card, Rank, Suit
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Term, Text, Wording

_RANK_KEYS: Final = dict(zip("A234567890BCD", list(Rank)[1:], strict=True)) | {"1": Rank.ACE}
_COURT_KEYS: Final = {"J": "B", "Q": "C", "K": "D"}
_SUIT_KEYS: Final = dict(zip("1234", Suit, strict=True))
_SUITS: Final = {
    Suit.CLUBS: Term("a suit", "clubs"),
    Suit.DIAMONDS: Term("a suit", "diamonds"),
    Suit.HEARTS: Term("a suit", "hearts"),
    Suit.SPADES: Term("a suit", "spades"),
}


def card_for(key: str, *, jokers: bool) -> Card | None:
    """The card that a key stands for. Ace has two keys, and gives one up to any jokers."""
    if jokers and key == "1":
        return JOKER
    return Card(_RANK_KEYS[key]) if key in _RANK_KEYS else None


def court_key(stage: Stage, text: str) -> str | None:
    """The key for which a keyboard's J, Q or K stands, unless that letter is a button."""
    capabilities = stage.capabilities
    buttons = (name.upper() for name in (*capabilities.slap_keys, capabilities.flip_key))
    return None if text.upper() in buttons else _COURT_KEYS.get(text.upper())


def rank_hints(*, jokers: bool) -> tuple[Hint, ...]:
    ace, joker = Term("a card", "ace"), Term("a card", "joker")
    low = (Hint("1", joker), Hint("A", ace)) if jokers else (Hint("1 A", ace),)
    pips, ten = Term("the number cards", "pips"), Term("a card", "ten")
    return Hint("2-9", pips), Hint("0", ten), *low, Hint("B C D", Term("the court cards", "J Q K"))


class NumberEntry(Scene):
    """The scene in which a number is keyed."""

    def __init__(
        self,
        stage: Stage,
        title: Wording,
        prompt: Wording,
        allowed: range,
        done: Callable[[int], object],
    ) -> None:
        super().__init__(stage)
        self._title, self._prompt, self._allowed, self._done = title, prompt, allowed, done
        self._digits = ""
        self._error: Wording = ""

    def view(self) -> View:
        erase = Hint(NO, Text("erase") if self._digits else Text("back"))
        scene = EntryView(self._title, self._prompt, self._digits, self._error)
        return View(scene, (Hint("0-9", Text("number")), Hint(YES, Text("done")), erase))

    def key(self, key: str) -> None:
        if self._error and key.isdigit():  # a refused number stays to be erased, or keyed over
            self._digits = ""
        self._error = ""
        if key.isdigit() and len(self._digits) < len(str(self._allowed[-1])):
            self._digits += key
        elif key == NO and self._digits:
            self._digits = self._digits[:-1]
        elif key == NO:
            self.stage.back()
        elif key == YES and self._digits and int(self._digits) in self._allowed:
            self.stage.back()
            self._done(int(self._digits))
        elif key == YES:
            least, most = self._allowed[0], self._allowed[-1]
            self._error = Text("Key a number from {least} to {most}", least=least, most=most)


class CardEntry(Scene):
    """The scene in which a card is keyed: its rank, and then its suit if that is wanted."""

    def __init__(
        self,
        stage: Stage,
        title: Wording,
        done: Callable[[Card], object],
        *,
        jokers: bool,
        suit: bool,
    ) -> None:
        super().__init__(stage)
        self._title, self._done, self._jokers, self._suit = title, done, jokers, suit
        self._card: Card | None = None

    def view(self) -> View:
        if self._card:
            prompt, back = Text("Which suit?"), Text("change the rank")
            legend = tuple(Hint(key, _SUITS[suit]) for key, suit in _SUIT_KEYS.items())
        else:
            prompt, back = Text("Which card?"), Text("back")
            legend = rank_hints(jokers=self._jokers)
        scene = EntryView(self._title, prompt, legend=legend, cards=(self._card,))
        return View(scene, (Hint(NO, back),))

    def key(self, key: str) -> None:
        if key == NO and self._card:
            self._card = None
        elif key == NO:
            self.stage.back()
        elif self._card:
            if key in _SUIT_KEYS:
                self._finish(Card(self._card.rank, _SUIT_KEYS[key]))
        elif card := card_for(key, jokers=self._jokers):
            self._card = card
            if card == JOKER or not self._suit:
                self._finish(card)

    def typed(self, text: str) -> bool:
        if key := court_key(self.stage, text):
            self.key(key)
        return False

    def _finish(self, card: Card) -> None:
        self.stage.back()
        self._done(card)
