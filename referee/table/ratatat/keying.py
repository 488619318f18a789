"""Keying one hand, as four cards or as a total. Nothing is taped until it is whole."""

from collections.abc import Sequence
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.outputs import Signal
from referee.messages.views import HandView, Hint, Tone
from referee.rules.ratatat.deck import (
    HAND_SIZE,
    HIGHEST_HAND,
    CatCard,
    PowerCard,
    copies,
    too_many,
)
from referee.rules.ratatat.entries import Hand
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.spare_keys import KeyedDigit
from referee.table.ratatat.words import addition, badge

POWER_KEYS: Final = dict(zip("ABC", PowerCard, strict=True))
_MODE_KEY: Final = "D"


class HandEntry:
    """One hand being keyed, for the open round or for the closed round `number`."""

    def __init__(
        self,
        live: LiveRatATat,
        seat: int,
        number: int | None = None,
        others: Sequence[Hand] | None = None,
    ) -> None:
        """`others` are the round's other hands, when all are being keyed again, as cards."""
        self._live, self.seat, self._number, self._others = live, seat, number, others
        self.strokes: list[KeyedDigit] = []
        self._refused = False  # the digits stay to be erased, but a new one starts afresh
        self._power: PowerCard | None = None  # turned up, and waiting for its replacement
        self.complaint = ""  # about the last key

    @property
    def blank(self) -> bool:
        return not self._digits and self._power is None

    @property
    def _digits(self) -> list[int]:
        return [stroke.digit for stroke in self.strokes]

    @property
    def _by_totals(self) -> bool:
        return self._others is None and self._live.stage.settings.by_totals

    def key(self, key: str) -> Hand | None:
        """Returns the hand, if this key finishes it."""
        if self._refused and key.isdigit():
            self.strokes = []
        self.complaint, self._refused = "", False
        if key == NO:
            self._erase()
        elif key == YES:
            return self._confirmed()
        elif key == _MODE_KEY:
            self._change_mode()
        elif len(self._digits) == HAND_SIZE:
            self._complain("")  # the warning stands until it is answered
        elif key in POWER_KEYS:
            self._power = POWER_KEYS[key]
        else:
            return self._digit(int(key))
        return None

    def _erase(self) -> None:
        if not self._power:
            del self.strokes[-1:]
        self._power = None
        if self.blank:
            stage = self._live.stage
            stage.answered(NO)

    def _change_mode(self) -> None:
        if self.strokes:
            self._complain("Erase this hand first, to key it the other way")
        elif self._others is None:
            self._power = None
            self._live.stage.remember(by_totals=not self._by_totals)

    def _digit(self, digit: int) -> Hand | None:
        self._power = None
        self.strokes.append(KeyedDigit(digit, self._live.stage.now_us))
        if self._by_totals and len(self.strokes) > 2:
            del self.strokes[3:]  # one digit too many stays, so that a yes cannot enter the rest
            self._complain(f"A hand is {HIGHEST_HAND} at most: two digits")
            return None
        return self._hand() if len(self._digits) == HAND_SIZE and not self._warning() else None

    def _confirmed(self) -> Hand | None:
        if self.blank:
            self._complain("A blank is not zero: key 0 for that")
        elif self._power or (not self._by_totals and len(self._digits) < HAND_SIZE):
            self._complain("A hand is four number cards: key the rest")
        elif (hand := self._hand()).points > HIGHEST_HAND:
            self._refused = True
            self._live.stage.answered()
            self._complain(f"{hand.points} is too many: four 9s make {HIGHEST_HAND}")
        else:
            return hand
        return None

    def _complain(self, complaint: str) -> None:
        self.complaint = complaint
        self._live.cue(Signal.WRONG, ())

    def _hand(self) -> Hand:
        if self._by_totals:
            return Hand(self._live.us, self.seat, total=int(self._total), round=self._number)
        return Hand(self._live.us, self.seat, tuple(self._digits), round=self._number)

    @property
    def _total(self) -> str:
        return "".join(map(str, self._digits))

    def _warning(self) -> str:
        if len(self._digits) < HAND_SIZE:
            return ""
        hands = self._live.game.rounds[self._number - 1 if self._number else -1].hands
        if self._others is not None:
            hands = tuple(self._others)
        others = [card for hand in hands if hand.seat != self.seat for card in hand.cards]
        for number, seen in too_many(others + self._digits).items():
            if number in self._digits:
                return (
                    f"The {number} has shown {seen} times, but the deck has only {copies(number)}"
                )
        return ""

    def view(self) -> HandView:
        message, tone = self.complaint or self._warning(), Tone.BAD
        if not message and self._power:
            message = f"{self._power.value} has no value: replace it from the top of the deck"
            tone = Tone.GOOD
        elif not message:
            message = "Key the total" if self._by_totals else "Key the four cards"
            tone = Tone.PLAIN
        who = badge(self._live.game, self.seat)
        if self._by_totals:
            return HandView(who, None, self._total, message, tone)
        cards: tuple[CatCard, ...] = tuple(self._digits)
        if self._power:
            cards += (self._power,)
        figure = addition(self._digits) if len(self._digits) > 1 else ""
        return HandView(who, cards, figure, message, tone)

    def hints(self, *when_blank: Hint) -> tuple[Hint, ...]:
        erase = Hint(NO, "erase")
        if self._warning():
            return Hint(YES, "it is right"), erase
        if self._power:
            return Hint("0-9", "the new card"), Hint("A-C", "another power card"), erase
        if self._by_totals:
            keys = (self.mode_hint(), *when_blank) if self.blank else (Hint(YES, "done"), erase)
            return (Hint("0-9", "total"), *keys)
        powers = (Hint(key, power.value) for key, power in POWER_KEYS.items())
        mode = (self.mode_hint(),) if self._others is None else ()
        return (Hint("0-9", "card"), *powers, *((*mode, *when_blank) if self.blank else (erase,)))

    def mode_hint(self) -> Hint:
        return Hint(_MODE_KEY, "by cards" if self._by_totals else "by totals")
