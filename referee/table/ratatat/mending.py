"""Noticing one key too many after a round, and offering to mend the round."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.outputs import Signal
from referee.messages.views import Banner, HandsView, Hint, Tone
from referee.rules.ratatat.deck import HAND_SIZE
from referee.rules.ratatat.entries import Hand, Hands
from referee.table.ratatat import picture
from referee.table.ratatat.keying import POWER_KEYS
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.spare_keys import KeyedDigit, guesses, strokes_of
from referee.text.plain_english import listed

_NEXT_GUESS: Final = "A"
_KEY_AGAIN: Final = "B"
# No round is dealt and played this quickly, so a digit that soon belongs to the last one.
_SPARE_WITHIN_US: Final = 15_000_000
# Someone who is copying out old scores goes on keying. A spare digit is followed by silence.
SILENCE_US: Final = 2_000_000
_OFFER_US: Final = 60_000_000  # after this the keys go back to the round in play


class Mending:
    """The offer to mend the last round. It changes nothing until the table says yes."""

    def __init__(
        self,
        live: LiveRatATat,
        keyed: Mapping[Hand, Sequence[KeyedDigit]],
        spare: Sequence[KeyedDigit],
        key_again: Callable[[int], object],
    ) -> None:
        self._live, self._spare, self._key_again = live, spare, key_again
        self.number = len(live.game.sheet.rows)
        self._hands = [hand for hand in live.game.rounds[self.number - 1].hands if hand.cards]
        self._guesses = guesses([*strokes_of(self._hands, keyed), *spare], len(spare))
        self._at = 0
        self._round = live.game.rounds[self.number - 1]

    @property
    def stands(self) -> bool:
        """Whether the round is still the last on the sheet, and as it was."""
        game = self._live.game
        return len(game.sheet.rows) == self.number and game.rounds[self.number - 1] == self._round

    def key(self, key: str) -> bool:
        """Take a key that is not a digit, and return whether the matter is settled."""
        if key == _NEXT_GUESS and self._guesses:
            self._at = (self._at + 1) % len(self._guesses)
        elif key == _KEY_AGAIN:
            self._key_again(self.number)
        elif key == YES and self._changed():
            self._live.tell(self._mended())
        return key in (YES, NO, _KEY_AGAIN)

    def _mended(self) -> Hands:
        seats = tuple(hand.seat for hand in self._hands)
        as_keyed = tuple(card for hand in self._hands for card in hand.cards)
        cards = self._guesses[self._at].cards if self._guesses else as_keyed
        return Hands(self._live.us, self.number, seats, cards)

    def _changed(self) -> list[int]:
        """The seats whose cards the present guess changes."""
        pairs = zip(self._hands, self._mended().each(), strict=True)
        return [was.seat for was, now in pairs if was.cards != now.cards]

    def banner(self) -> Banner:
        count = ("One key", "Two keys", "Three keys")[len(self._spare) - 1]
        headline = f"{count} too many"
        if not self._guesses:
            digits = listed(str(stroke.digit) for stroke in self._spare)
            return Banner(headline, f"The {digits} came after the last hand", Tone.BAD)
        doubled = self._guesses[self._at].doubled
        digits = f"{'Was' if len(doubled) == 1 else 'Were'} the {listed(map(str, doubled))}"
        return Banner(headline, f"{digits} keyed twice?", Tone.BAD)

    def view(self) -> HandsView:
        hands = list(self._mended().each())
        return picture.hands(self._live.game, "Are these the hands?", hands, self._changed())

    def hints(self) -> tuple[Hint, ...]:
        guess = f"another guess ({self._at + 1} of {len(self._guesses)})"
        return (
            Hint(YES, "yes"),
            *([Hint(_NEXT_GUESS, guess)] if len(self._guesses) > 1 else []),
            Hint(_KEY_AGAIN, "key them again"),
            Hint(NO, "leave as keyed"),
        )


class SpareKeyWatch:
    """The watch for digits that come just after a round has closed, and then stop."""

    def __init__(
        self, live: LiveRatATat, key_again: Callable[[int], object], found: Callable[[], object]
    ) -> None:
        self._live, self._key_again, self._found = live, key_again, found
        self._silence, self._offering = live.timers.add(self._fell_silent), live.timers.add()
        self._keyed: dict[
            Hand, Sequence[KeyedDigit]
        ] = {}  # how the latest round's hands were keyed
        self._watch_until_us = 0
        self._spare: list[KeyedDigit] = []
        self._doubt: Mending | None = None

    @property
    def _now_us(self) -> int:
        return self._live.stage.now_us

    @property
    def doubt(self) -> Mending | None:
        """The offer that has not been answered, unless its round has been changed since."""
        return self._doubt if self._doubt and self._doubt.stands else None

    @property
    def offer(self) -> Mending | None:
        """The doubt, while it has the screen and the keys."""
        return self.doubt if self._offering.running else None

    def entered(self, hand: Hand, strokes: Sequence[KeyedDigit]) -> None:
        """Note a hand that the game has just taken."""
        game = self._live.game
        hands = game.rounds[game.steps[-1].at].hands
        self._keyed = {h: self._keyed[h] for h in hands if h in self._keyed} | {hand: strokes}
        watch = hand.cards and game.steps[-1].closed
        self._spare, self._watch_until_us = [], self._now_us + _SPARE_WITHIN_US if watch else 0

    def key(self, key: str) -> None:
        """Note a key that goes to the next hand."""
        self._silence.start(SILENCE_US)
        self.put_aside()
        if key.isdigit() and self._now_us < self._watch_until_us:
            self._spare.append(KeyedDigit(int(key), self._now_us))
            self._live.stage.answered()  # it ends the keyer's last hand, and a yes may follow
        elif key == NO and self._spare:  # erasing a spare digit does not mend the hands
            self._watch_until_us = 0
        elif key not in POWER_KEYS:
            self.stop()

    def stop(self) -> None:
        self._spare, self._watch_until_us = [], 0

    def _fell_silent(self) -> None:
        if not (spare := self._spare):
            return
        self.stop()
        if len(spare) < HAND_SIZE:
            self._doubt = Mending(self._live, self._keyed, spare, self._key_again)
            self.bring_up()
            self._live.cue(Signal.IGNORED, ())
            self._found()

    def bring_up(self) -> None:
        self._offering.start(_OFFER_US)

    def put_aside(self) -> None:
        self._offering.stop()

    def forget(self) -> None:
        self._doubt = None
