"""What the camera made of the trial's cards, and what that says about playing here."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from referee.messages.inputs import CardMaybeMissed, CardNamed, CardSeen, Input, Previewed, Status
from referee.messages.problems import CAMERA_OUT
from referee.rules.cards import Card, Rank
from referee.text.wording import Plural, Text, Wording

TRIAL_CARDS: Final = 8

_MOST_DOUBTS: Final = 1  # with more, the box would ask about most slaps
_LETTERED: Final = frozenset((Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING))  # decks differ in these
_ADVICE: Final = Text("Try a plain, dark cloth, more light from the side, or another deck.")


@dataclass
class Findings:
    """All that is known of one trial."""

    outage: Wording | None = None  # why the camera could not see, if at any time it could not
    cards: list[tuple[Card | None, bool]] = field(default_factory=list)  # and whether each is sure
    misread: bool = False  # by the word of whoever laid them
    _maybe_missed: int = 0
    _mat: bool = False
    _pictures: int = 0  # with a card in them
    _warnings: Counter[Wording] = field(default_factory=Counter)  # of those pictures
    _last_warnings: tuple[Wording, ...] = ()

    def hear(self, heard: Input) -> None:
        match heard:
            case CardSeen(card=card, sure=sure):
                self.cards.append((card, sure))
            case CardNamed(card=card) if self.cards:
                self.cards[-1] = card, True
            case CardMaybeMissed():
                self._maybe_missed += 1
            case Previewed():
                self._mat |= heard.mat
                self._last_warnings = heard.warnings
                if heard.marks:
                    self._pictures += 1
                    self._warnings.update(heard.warnings)
            case Status(kind, problem) if kind == CAMERA_OUT:
                self.outage = self.outage or problem

    def faults(self) -> list[Wording]:
        """What would spoil a game."""
        if self.outage:
            return [Text("The camera was out during the trial: {why}", why=self.outage)]
        if len(self.cards) != TRIAL_CARDS:
            counted = Plural(
                "The camera saw {count} card, and not {laid}.",
                "The camera saw {count} cards, and not {laid}.",
                len(self.cards),
                laid=TRIAL_CARDS,
            )
            return [counted]
        if self.misread:
            return [Text("The camera misread a card. If it was a picture card, teach it that one.")]
        return [self._doubted()] if self._doubts > _MOST_DOUBTS else []

    def verdict(self) -> tuple[Text, tuple[Wording, ...]]:
        """Whether this table, light and deck will do, and the reasons."""
        warnings, mat = self._lasting_warnings(), self._about_the_mat()
        if faults := self.faults():
            advice = [] if self.outage else [*(warnings or [_ADVICE]), mat]
            return Text("This will not do yet"), (*faults, *advice)
        right = Plural(
            "The camera read {count} card rightly.",
            "The camera read all {count} cards rightly.",
            TRIAL_CARDS,
        )
        doubts = [self._doubted()] if self._doubts else []
        if warnings or doubts:
            return Text("This could be better"), (right, *doubts, *(warnings or [_ADVICE]), mat)
        if not {card.rank for card, _ in self.cards if card} >= _LETTERED:
            untried = Text("To try the deck too, include an ace, a jack, a queen and a king.")
            return Text("This table and light will do"), (right, untried, mat)
        return Text("This table, light and deck will do"), (right, mat)

    @property
    def _doubts(self) -> int:
        return self._maybe_missed + sum(not sure for _, sure in self.cards)

    def _doubted(self) -> Text:
        return Plural(
            "The camera was in doubt {count} time. In play, doubts make the box ask you.",
            "The camera was in doubt {count} times. In play, doubts make the box ask you.",
            self._doubts,
        )

    def _lasting_warnings(self) -> list[Wording]:
        """A passing hand blurs and darkens the picture, so only what lasts counts."""
        if not self._pictures:
            return list(self._last_warnings)
        return [warning for warning, count in self._warnings.items() if 2 * count > self._pictures]

    def _about_the_mat(self) -> Text:
        if self._mat:
            return Text("The mat is in view.")
        return Text("No mat is in view. Without it, the box asks about more slaps.")
