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
    cards: list[Sighting] = []
    for seen in sightings(distinct([index for index in indices if index.ranks.sum() > 0.1])):
        if seen.outline or _stands_alone(seen, cards):
            cards.append(seen)
    return sorted(cards, key=lambda seen: min(corner.centre.real for corner in seen.corners))


def _stands_alone(seen: Sighting, cards: list[Sighting]) -> bool:
    """Whether a corner is a card of its own, as in a fan, and not part of a whole one."""
    if seen.ranks.max() < 0.8 or seen.suits.max() < 0.5:
        return False
    for other in cards:
        on_it = other.outline and other.outline.holds(seen.corners[0].centre, 0.1)
        if seen.chance_of(other.card) > 0.5 or (
            on_it and (other.rank is seen.rank or not seen.sure)
        ):
            return False
    return True
