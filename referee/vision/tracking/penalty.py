"""Reads a penalty card as it is pushed under the pile."""

import copy
from collections import Counter
from collections.abc import Sequence

from referee.rules.cards import Card
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Sighting
from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.masks import some
from referee.vision.tracking.motion import SmallFrame


class PenaltyWatch:
    """Knows whether a penalty card is owed, and which new cards were read but never lay on top."""

    def __init__(self, account: Account, detector: CardDetector) -> None:
        self._account, self._detector = account, detector
        self._owed_since_us: int | None = None
        self._looked_us = 0
        self._corners_read: Counter[Card] = Counter()

    def expect(self, us: int) -> None:
        """A slap at this time has cost somebody a card."""
        self._owed_since_us = us

    def paid(self) -> None:
        self._owed_since_us = None

    def owed(self, us: int) -> bool:
        return self._owed_since_us is not None and us < self._owed_since_us + limits.PENALTY_US

    def due_under_the_pile(self, frame: SmallFrame) -> bool:
        """Whether a card is owed, and there is no mat on which it will be read."""
        return frame.aside is None and self.owed(frame.us)

    def look(self, picture: Image, frame: SmallFrame) -> None:
        """Read the cards that are moving, since a penalty card may show only on its way in."""
        top, rests = self._account.top, self._account.rests
        if top is None or frame.us - self._looked_us < limits.SECOND_LOOK_US:
            return
        if rests.table_is_pale(top.paper) or some(rests.new_paper(frame, top.paper)):
            # A copy of the detector looks, so that a played card still counts as unread.
            self._looked_us, detector = frame.us, copy.copy(self._detector)
            self.note(detector.look(picture, frame, frame.moving, moving=True))

    def note(self, seen: Sequence[Sighting]) -> None:
        """Note cards that were read, and do not lie on top."""
        for one in seen:
            if one.sure and one.card.suit and not self._account.pile.knows(one):
                self._corners_read[one.card] += len(one.corners)

    def settle(self, us: int, landed: Card | None) -> Card | None:
        """The owed card: the only new one, besides `landed`, read twice since the last call."""
        read, self._corners_read = self._corners_read, Counter()
        cards = [card for card, corners in read.items() if corners > 1 and card != landed]
        if len(cards) != 1 or not self.owed(us):
            return None
        self.paid()
        return cards[0]
