"""The cards that have lain on the pile since the last rest, and have not been read for sure."""

from typing import NamedTuple

from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Sighting
from referee.vision.tracking import limits
from referee.vision.tracking.account import Account
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.hands import HandWatch
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import Face, LandedCard


class Unread(NamedTuple):
    """A card that is not read for sure, with the frame that showed it best."""

    card: LandedCard
    frame: SmallFrame
    picture: Image
    read_us: int  # since when it has been read as this card


class UnreadCards:
    """Follows an unread card from look to look, and notices when another lands on it."""

    def __init__(self, account: Account, detector: CardDetector, hands: HandWatch) -> None:
        self._account, self._detector, self._hands = account, detector, hands
        self.latest: Unread | None = None
        self.covered: Unread | None = None  # the one before it
        self.lost_one = False  # yet another lay there before those
        self.worth_a_look = False  # the last look showed it plainly, so another may read it

    def forget(self) -> None:
        self.latest = self.covered = None
        self.lost_one = self.worth_a_look = False

    @property
    def one_was_sure(self) -> bool:
        """Whether a card has been read for sure at some look, or has surely been covered."""
        seen = self.latest.card.seen if self.latest else None
        return self.covered is not None or bool(seen and seen.sure)

    def not_in_view(self) -> None:
        """A still picture does not show it, so unless it was plainly read, it was no card."""
        if not self.one_was_sure:
            self.latest = None

    def follow(self, frame: SmallFrame, card: LandedCard) -> LandedCard:
        """Take another sight of a card that is not read for sure. Returns all that is known."""
        self._note_any_covering(frame, card)
        before = self.latest
        if before and _outweighs(before.card, card):
            return before.card
        card = card._replace(since_us=before.card.since_us) if before else card
        read_us = before.read_us if before and same_card(before.card, card) else frame.us
        self.latest = Unread(card, frame, self._detector.picture, read_us)
        return card

    def settle(self, frame: SmallFrame, card: LandedCard) -> LandedCard:
        """The new top card, given one that seems to have landed."""
        seen, under = card.seen, self._note_any_covering(frame, card)
        if under and seen and not seen.outline and self._detector.shows_in(under.picture, seen):
            # The corner is the covered card's, and peeps out from under the new one.
            self.covered = under._replace(card=card._replace(since_us=under.card.since_us))
            return card._replace(seen=None, sure=False)
        if self.latest is None:
            return card
        earlier = self.latest.card
        if same_card(earlier, card):
            return card._replace(since_us=min(card.since_us, self.latest.read_us))
        return earlier if _outweighs(earlier, card) else card

    def _note_any_covering(self, frame: SmallFrame, card: LandedCard) -> Unread | None:
        """If this is another card than the unread one, that one is now covered, and is returned."""
        unread, top = self.latest, self._account.last_top
        if unread is None or frame.us - unread.card.since_us < limits.TURN_US:
            return None
        if self._account.rests.last is None:
            return None  # the first frame cannot show that a card was in flight
        first, second = unread.card.seen, card.seen
        if first and second and _agree(first, second):
            return None
        paper = top.paper if top else None
        then, now = (Face(one, card.outline, paper) for one in (unread.frame, frame))
        likeness = then.likeness_beside_hands(now)
        read_otherwise = first and first.outline and second
        touched_since = (self._hands.movement.touched_us or 0) > unread.frame.us
        crossed = touched_since and then.obscured < limits.FINGERTIP
        most = limits.UNCHANGED if read_otherwise else limits.OTHER_FACE
        unlike = bool(read_otherwise and crossed) if likeness is None else likeness < most
        if not (unlike or (read_otherwise and crossed and second and second.outline)):
            return None
        self.lost_one |= self.covered is not None
        self.covered, self.latest = unread, None
        return unread


def same_card(first: LandedCard, second: LandedCard) -> bool:
    return bool(first.seen and second.seen and first.seen.card == second.seen.card)


def _outweighs(earlier: LandedCard, later: LandedCard) -> bool:
    """Whether the earlier reading of a card is the better: the later may be any card's corner."""
    first, second = earlier.seen, later.seen
    if first is None or second is None:
        return first is not None
    return bool(first.outline and not second.outline and first.rank is not second.rank)


def _agree(first: Sighting, second: Sighting) -> bool:
    return first.chance_of(second.card) > limits.POSSIBLE
