"""Every card in one picture, whatever its size there."""

from referee.vision._model import Model, distinct, scaled
from referee.vision._pixels import Image
from referee.vision._sightings import Sighting, sightings

_LARGEST = 2000
_SIDES = (160, 270, 450, 750, 1250)


def cards_in(model: Model, picture: Image) -> list[Sighting]:
    """The cards from left to right."""
    if max(picture.shape[:2]) > _LARGEST:
        picture = scaled(picture, _LARGEST)
    indices = []
    for side in _SIDES:
        if side <= 2 * max(picture.shape[:2]):
            rough = model.read(picture, model.find(picture, side, 110))
            indices += model.read(picture, [i.place for i in rough if i.ranks.sum() > 0.05])
    found = sightings(distinct([index for index in indices if index.ranks.sum() > 0.1]))
    sizes = [_size(seen) for seen in found if seen.outline and seen.sure]
    # One deck lies in the picture, and a slant does not shrink its cards beyond this.
    smallest = min((size for size in sizes if size > max(sizes) / 3), default=0)
    cards: list[Sighting] = []
    found = [seen for seen in found if _plausible(seen, smallest)]
    for seen in sorted(found, key=lambda s: (not s.outline, -s.ranks.max() * s.suits.max())):
        if not any(_part_of(seen, card) for card in cards):
            cards.append(seen)
    return sorted(cards, key=lambda seen: min(corner.centre.real for corner in seen.corners))


def _size(seen: Sighting) -> float:
    return seen.corners[0].size


def _plausible(seen: Sighting, smallest: float) -> bool:
    if _size(seen) < 0.6 * smallest:  # than any index that is beyond doubt
        return False
    if seen.outline:
        return bool(seen.ranks.max() > 0.5)
    return bool(seen.ranks.max() > 0.8 and seen.card.suit)


def _part_of(seen: Sighting, card: Sighting) -> bool:
    """Whether it is another corner of that card, or something in its picture."""
    if not seen.outline and seen.chance_of(card.card) > 0.5:
        return True
    if not (card.outline and all(card.outline.holds(at, 0.15) for at, _ in seen.corners)):
        return False
    # What lies on a card is another card only if it is plain, and printed at the same size.
    alike = 0.75 < _size(seen) / _size(card) < 1.33
    return not (alike and seen.sure and seen.card.suit and seen.card != card.card)
