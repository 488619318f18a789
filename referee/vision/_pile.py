"""What the tracker believes to be on the table: the pile's cards, and how its top card looks."""

from referee.rules._cards import Card, Rank
from referee.vision import _patches
from referee.vision._frames import Frame
from referee.vision._pixels import Image, Place
from referee.vision._sightings import Outline, Sighting, same_place

_COVERED = 0.13  # the share of its ink that a card loses to even a glancing landing
_HAND = 0.2
_PLAIN = 0.7  # the symmetry of any card with nothing on it
_SETTLING_US = 220_000  # a card slides for a while, and no other lands so soon
SMOTHERED = 0.45  # the share of a card under a whole hand, and not only its fingers


class Top:
    """The top card, followed as it is shoved about. `seen` is None for one that was not read."""

    def __init__(
        self, us: int, picture: Image, outline: Outline, seen: Sighting | None, paper: Image | None
    ) -> None:
        self.us = us
        self.card = seen.card if seen else None
        self.outline = outline
        self.picture = picture
        self.under_a_hand = False  # it has not yet been seen at rest
        self.gone = False
        self.untouched = bool(seen and seen.outline)  # it is whole, and looks as it did
        self.in_the_clear = False  # its place is at rest, with cards there and no hand
        self.clear_us = us  # when it last was
        self._obscured = 0.0
        self._seen = seen
        self._corners = seen.corners if seen else ()
        self._face = self._now = _patches.patch(picture, outline)
        self.paper = _patches.paper_colour(self._face) if paper is None else paper
        self._measured = self.whole  # or else the outline is a guess
        self._ink = self._ink_in(self._face)

    def follow(self, frame: Frame, seen: Sighting | None) -> None:
        picture, self._seen = frame.picture, seen
        if seen and seen.outline:
            # Either end may come first, and the face must stay the same way up.
            flipped = (seen.outline.half / self.outline.half).real < 0
            self.outline = seen.outline._replace(half=seen.outline.half * (-1 if flipped else 1))
            self._corners = seen.corners
        elif seen:
            self._follow_corner(seen.corners[0])
        before, self._now = self._now, _patches.patch(picture, self.outline)
        self.untouched = self.whole and _patches.likeness(self._face, self._now) > 0.85
        self.gone = _patches.cardless(self._now, self.paper)
        # Tinted light can make part of a card look like a hand.
        self._obscured = 0 if self.untouched else _patches.obscured(self._now, self.paper)
        bare = self._obscured < _HAND and not self.gone
        self.in_the_clear = bare and _patches.likeness(before, self._now) > 0.9
        if self.in_the_clear:
            self.clear_us = frame.us
        if self.whole and self._clearer(frame.us):
            self._measured, self.paper = True, _patches.paper_colour(self._now)
            self.under_a_hand = False
        elif self.under_a_hand and self.in_the_clear:
            self.under_a_hand, self.picture = False, picture
        else:
            return
        self._face, self._ink = self._now, self._ink_in(self._now)
        self.untouched = self.whole

    def _follow_corner(self, place: Place) -> None:
        centre = self.outline.centre
        corners = [*self._corners, *(Place(2 * centre - at, -down) for at, down in self._corners)]
        nearest = min(corners, key=lambda corner: abs(corner.centre - place.centre))
        if same_place(nearest, place, 1.5) and not same_place(nearest, place, 0.07):
            self.outline, self._corners = self.outline.carried(nearest, place), (place,)

    def _clearer(self, us: int) -> bool:
        """Whether the card shows better than it did: the hand that laid it has gone."""
        if not self._measured:
            return True
        was, now = _patches.symmetry(self._face), _patches.symmetry(self._now)
        if us < self.us + _SETTLING_US:
            return now > was - 0.05
        # Once it has shown plainly, what covers it is a card that has left its corners showing.
        return now > was + 0.01 and (was < _PLAIN or not self.covered)

    def _ink_in(self, face: Image) -> Image:
        return (_patches.printed_ink if self._measured else _patches.ink)(face, self.paper)

    @property
    def whole(self) -> bool:
        return bool(self._seen and self._seen.outline)

    @property
    def changed(self) -> bool:
        return _patches.likeness(self._face, self._now) < 0.6

    @property
    def smothered(self) -> bool:
        return self._obscured > SMOTHERED

    @property
    def covered(self) -> bool:
        return _patches.erased(self._ink, self._now, self.paper) > _COVERED

    @property
    def surely_there(self) -> bool:
        """Whether it is known to be within its outline, or no hand is near that could move it."""
        return self._measured and self._obscured < _HAND

    def lies_over(self, picture: Image, outline: Outline) -> bool:
        """Whether what they share looks more like this card than like a whole other one."""
        if self._seen is None:
            return False
        shared = _patches.overlap(self.outline, outline)
        other = _patches.symmetry(_patches.patch(picture, outline))
        return _patches.likeness(self._face, self._now, shared) > max(other, 0.6)


class SeenPile:
    """The cards that have landed, each with where its corners were last seen."""

    def __init__(self) -> None:
        self._cards: dict[Card, tuple[Place, ...]] = {}

    def add(self, card: Card, seen: Sighting) -> None:
        self._cards[card] = seen.corners

    def keep_only(self, cards: set[Card]) -> None:
        self._cards = {card: at for card, at in self._cards.items() if card in cards}

    def holds_rank(self, rank: Rank) -> bool:
        return any(card.rank is rank for card in self._cards)

    def unmoved(self, card: Card, seen: Sighting) -> bool:
        return any(same_place(was, now, 0.25) for was in self._cards[card] for now in seen.corners)

    def which(self, seen: Sighting) -> Card | None:
        """The card in the pile that this may well be."""
        for card in sorted(self._cards, key=seen.chance_of, reverse=True):
            if card.rank is not seen.rank:
                continue
            # A suit that is half covered is misread, but its corner has not moved.
            if self.unmoved(card, seen) and not (seen.outline and seen.card.suit and card.suit):
                return card
            if seen.chance_of(card) > 0.1 and (card.suit or not seen.outline):
                return card
        return None
