"""Signs that a card has landed, gathered while none can be read."""

from dataclasses import dataclass

from referee.vision._frames import Frame
from referee.vision._sightings import Outline

PATIENCE_US = 450_000  # how long anything doubtful may hold rulings back
_SLAP_PATIENCE_US = 1_300_000  # but waiting for a hand to lift is quicker than asking
_FLIGHT_US = 80_000  # from the last sight of a card in the air, to its landing
_DESCENT_US = 60_000  # a hand hides the pile for this long before it strikes
_SKID_US = 10_000  # a card may still look to be in the air this long after it has landed


@dataclass
class Doubt:
    since_us: int
    outline: Outline
    flying_us: int | None = None  # when a card was last seen on its way
    glimpses: int = 0  # frames in which it was surely paper that covered the top card
    plain: Frame | None = None  # the first in which that lay still, with no hand on it
    plain_frames: int = 0
    slapped_us: int | None = None  # when a hand came down on it, before it had lain in the clear

    @property
    def paper_seen(self) -> bool:
        return self.flying_us is not None or self.glimpses > 0

    @property
    def slapped(self) -> bool:
        return self.slapped_us is not None

    @property
    def lay_plainly(self) -> bool:
        return self.plain_frames >= 3

    @property
    def patience_us(self) -> int:
        return _SLAP_PATIENCE_US if self.slapped and not self.lay_plainly else PATIENCE_US

    @property
    def between_us(self) -> tuple[int, int]:
        """The soonest and the latest that the card can have landed."""
        us = self.since_us if self.flying_us is None else self.flying_us
        latest_us = us + _FLIGHT_US
        # One that was hardly seen on the pile may have gone under the hand as that came down.
        if self.slapped_us is not None and self.glimpses < 2:
            latest_us = max(latest_us, self.slapped_us + _DESCENT_US)
        return us - _SKID_US, latest_us

    def smother(self, us: int) -> None:
        card_seen = self.flying_us is not None or self.glimpses > 1  # one may be a moving hand
        if card_seen and not (self.lay_plainly or self.slapped):
            self.slapped_us = us

    def in_the_air(self, us: int) -> bool:
        return self.flying_us is not None and us < self.flying_us + _FLIGHT_US
