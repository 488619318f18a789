"""The offer to mend a round after one key too many."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from referee._wording import listed
from referee.messages._keys import NO, YES
from referee.messages._views import Banner, HandsView, Hint, Tone
from referee.rules.ratatat._entries import Hand, Hands
from referee.table.ratatat import _picture as picture
from referee.table.ratatat._live import LiveRatATat
from referee.table.ratatat._spare_keys import Stroke, guesses, strokes_of

_NEXT_GUESS: Final = "A"
_KEY_AGAIN: Final = "B"


class Mending:
    """The offer to mend the last round. It changes nothing until the table says yes."""

    def __init__(
        self,
        live: LiveRatATat,
        keyed: Mapping[Hand, Sequence[Stroke]],
        spare: Sequence[Stroke],
        key_again: Callable[[int], object],
    ) -> None:
        self._live, self._spare, self._key_again = live, spare, key_again
        self._number = len(live.game.sheet.rows)
        self._hands = [hand for hand in live.game.rounds[self._number - 1].hands if hand.cards]
        self._guesses = guesses([*strokes_of(self._hands, keyed), *spare], len(spare))
        self._at = 0

    def key(self, key: str) -> bool:
        """Take a key that is not a digit, and return whether the matter is settled."""
        if key == _NEXT_GUESS and self._guesses:
            self._at = (self._at + 1) % len(self._guesses)
        elif key == _KEY_AGAIN:
            self._key_again(self._number)
        elif key == YES and self._changed():
            self._live.tell(self._mended())
        return key in (YES, NO, _KEY_AGAIN)

    def _mended(self) -> Hands:
        seats = tuple(hand.seat for hand in self._hands)
        as_keyed = tuple(card for hand in self._hands for card in hand.cards)
        cards = self._guesses[self._at].cards if self._guesses else as_keyed
        return Hands(self._live.us, self._number, seats, cards)

    def _changed(self) -> list[int]:
        """The seats whose cards the present guess changes."""
        pairs = zip(self._hands, self._mended().each(), strict=True)
        return [was.seat for was, now in pairs if was.cards != now.cards]

    def banner(self) -> Banner:
        count = ("One key", "Two keys", "Three keys")[len(self._spare) - 1]
        headline = f"{count} too many: {' '.join(str(stroke.digit) for stroke in self._spare)}"
        if not self._guesses:
            return Banner(headline, "Check the hands against the cards", Tone.BAD)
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
