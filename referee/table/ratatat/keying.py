"""Keying a round's hands. A hand is taped as soon as it is whole, and no sooner."""

from typing import Final

from referee.messages.keys import NO
from referee.messages.outputs import Signal
from referee.messages.speech import Phrase, Say, named
from referee.rules.ratatat.deck import HAND_SIZE, HIGHEST_HAND, too_many
from referee.rules.ratatat.entries import Hand, Hands
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.slips import moved_along
from referee.table.ratatat.words import badge
from referee.text.wording import Text, Wording

_STEPS: Final = {"A": -1, "B": 1}
_LONGEST_TOTAL: Final = 3  # one digit too many is kept, so that 112 is never entered as 11
# A last hand with only one digit is as likely to be a digit over from the hand before.
_MOST_MISSING: Final = 2


class RoundKeying:
    """The scorekeeper's place in the open round, or in the closed round `number`.

    Digits go to the marked hand, and start it afresh. When no hand is marked they are spare.
    """

    def __init__(self, live: LiveRatATat, number: int | None = None) -> None:
        self._live, self.game, self.number = live, live.game, number
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.mark = next(iter(self.empty), None)
        self.digits: list[int] = []  # of the marked hand, so far
        self.short: dict[int, list[int]] = {}  # hands that were left with too few, by seat
        self.spare: list[int] = []
        self.complaint: Wording = ""  # about the last key
        self._marked_by_hand = False
        self._seen = self._record

    # How the round stands

    @property
    def by_totals(self) -> bool:
        return self._live.stage.settings.by_totals

    @property
    def _index(self) -> int:
        return (self.number or len(self.game.rounds)) - 1

    @property
    def seats(self) -> tuple[int, ...]:
        sheet = self.game.sheet
        if self.number is None:
            return sheet.lineup.playing
        return tuple(s for s in sheet.lineup.order if s in sheet.rows[self._index].scores)

    @property
    def hands(self) -> dict[int, Hand]:
        """The whole hands by seat, in the order in which they were first keyed."""
        seats = self.seats
        return {h.seat: h for h in self.game.rounds[self._index].hands if h.seat in seats}

    @property
    def empty(self) -> tuple[int, ...]:
        return () if self.number else self.game.waiting

    @property
    def begun(self) -> bool:
        return bool(self.hands or self.digits or self.short or self._marked_by_hand)

    @property
    def ready(self) -> bool:
        """Whether every hand is whole, with no digit over."""
        return not (self.empty or self.digits or self.short or self.spare)

    @property
    def impossible(self) -> dict[int, int]:
        """Each number that these hands hold more often than the deck does, and how often."""
        return too_many(card for hand in self.hands.values() for card in hand.cards)

    @property
    def over(self) -> int:
        """How many digits are too many, or below zero too few, where that is plain."""
        if self.spare:
            return 0 if self.short or self.by_totals else len(self.spare)
        if len(self.short) != 1 or tuple(self.short) != self.empty:
            return 0
        missing = HAND_SIZE - len(self.short[self.empty[0]])
        return -missing if missing <= _MOST_MISSING else 0

    @property
    def _record(self) -> object:
        return self._index, self.seats, self.hands, self.empty, self.by_totals

    def follow(self) -> None:
        """Start afresh if an undo, a menu or the end of the round has changed its hands."""
        if self._record != self._seen:
            self._start_afresh()
            if self.begun:
                self._say_whose(waits=True)

    # Keys and buttons

    def key(self, key: str) -> None:
        """Take a digit, or a key that moves the mark."""
        if key.isdigit():
            self._digit(int(key))
        elif step := _STEPS.get(key):
            seats = self.seats
            at = seats.index(self.mark) + step if self.mark else min(step, 0)
            self.mark_hand(seats[at % len(seats)])

    def mark_hand(self, seat: int) -> None:
        self._leave_hand()
        self.mark, self.complaint, self._marked_by_hand = seat, "", True
        self._live.cue(Signal.SEATED, [seat])
        self._say_whose()

    def erase(self) -> bool:
        """Rub out the last thing that is not on the tape. Returns whether there was any."""
        self.complaint = ""
        if self.short and not self.digits:
            self.mark = self.mark if self.mark in self.short else next(iter(self.short))
            self.digits = self.short.pop(self.mark) if self.mark else []
        if self.digits:
            self.digits.pop()
        elif self.spare:
            self.spare = []
        elif self.begun and not self.hands:
            self._start_afresh()
        else:
            return False
        if not self.digits:
            self._live.stage.answered(NO)
        return True

    def end_hand(self) -> None:
        """Take `#`: enter the total that has been keyed, or else show what the round lacks."""
        if self.mark and self.digits and self.by_totals:
            self._enter_total(self.mark)
        elif not self.ready:
            self._leave_hand()
            self._live.cue(Signal.IGNORED, ())
            self.mark = next(iter((*self.short, *self.empty)), self.mark)
            if self.short or self.spare:
                self._say(Phrase.TOO_MANY_DIGITS() if self.spare else Phrase.TOO_FEW_DIGITS())
            else:
                self.complaint = Text("A missing hand is not zero")
            self._say_whose(waits=bool(self.short or self.spare))

    @property
    def total(self) -> int:
        """The digits so far, read as one number."""
        return int("".join(map(str, self.digits)))

    def _leave_hand(self) -> None:
        if self.mark and self.digits and not self.by_totals:
            self.short[self.mark] = self.digits
        self.digits = []

    def _digit(self, digit: int) -> None:
        if self.complaint:  # a refused total stays to be erased, or keyed over
            self.digits, self.complaint = [], ""
        if not self.begun:
            self._say_whose()
        if self.mark is None:
            self.spare.append(digit)
            self._live.cue(Signal.IGNORED, ())
            self._say(Phrase.TOO_MANY_DIGITS())
        elif self.by_totals:
            self.digits = [*self.digits, digit][:_LONGEST_TOTAL]
        else:
            self.digits.append(digit)
            if len(self.digits) == HAND_SIZE:
                self._enter_cards(self.mark)

    def _enter_total(self, seat: int) -> None:
        self._live.stage.answered()
        if self.total > HIGHEST_HAND:
            too_high = Text("{total} is too many: four 9s make {most}")
            self.complaint = too_high.given(total=self.total, most=HIGHEST_HAND)
            self._live.cue(Signal.WRONG, ())
        else:
            self._enter(seat, Hand(self._live.us, seat, total=self.total, round=self.number))

    def _enter_cards(self, seat: int) -> None:
        hand = Hand(self._live.us, seat, tuple(self.digits), round=self.number)
        self._enter(seat, self._mended(seat) or hand)

    def _mended(self, seat: int) -> Hands | None:
        """This hand and those that were keyed after it, if it has moved their digits along."""
        run = {s: hand.cards for s, hand in self.hands.items()}
        if seat not in run:
            return None
        run |= {s: tuple(digits) for s, digits in self.short.items()}
        seats = list(run)[list(run).index(seat) :]
        old = [*(card for s in seats for card in run[s]), *self.spare]
        if not all(map(run.get, seats)) or not (new := moved_along(old, self.digits, self.over)):
            return None
        whole, end = seats[: len(new) // HAND_SIZE], len(seats) * HAND_SIZE
        self.spare = new[end:]
        self.short = {s: new[len(whole) * HAND_SIZE :] for s in seats[len(whole) :]}
        cards = tuple(new[: len(whole) * HAND_SIZE])
        return Hands(self._live.us, self._index + 1, tuple(whole), cards)

    def _enter(self, seat: int, entry: Hand | Hands) -> None:
        was_impossible = self.impossible
        self._live.tell(entry)
        self.short.pop(seat, None)
        self.digits, self._seen = [], self._record
        at = self.seats.index(seat)
        owed = (s for s in self.seats[at:] + self.seats[:at] if s in self.empty or s in self.short)
        self.mark = next(owed, None)
        if self.impossible.keys() - was_impossible.keys():
            self._live.cue(Signal.IGNORED, ())
        self._say_whose(waits=True)

    def _say_whose(self, *, waits: bool = False) -> None:
        if self.mark:
            whose = Phrase.HAND_OF(name=named(badge(self.game, self.mark)))
            self._live.stage.emit(Say(whose, waits=waits, headline=True))

    def _say(self, sentence: Text) -> None:
        self._live.stage.emit(Say(sentence))
