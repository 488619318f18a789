"""Every card in one picture, whatever its size there."""

from referee.rules.cards import Rank
from referee.vision.recognition.deck import DeckEvidence
from referee.vision.recognition.model import Index, Model, distinct, scaled
from referee.vision.recognition.pixels import Image, Place
from referee.vision.recognition.sightings import Sighting, sightings

_LARGEST = 2000
_SIDES = (160, 270, 450, 750, 1250)


def cards_in(model: Model, picture: Image) -> list[Sighting]:
    """The cards from left to right."""
    if max(picture.shape[:2]) > _LARGEST:
        picture = scaled(picture, _LARGEST)
    return cards_among(indices_in(model, picture))


def indices_in(model: Model, picture: Image) -> list[Index]:
    """Every index in the picture, at any scale."""
    model.deck = deck = DeckEvidence(model.deck.language)  # each picture may be of another deck
    places = _likely_places(model, picture)
    indices = model.read(picture, places)
    if deck.mirrored or deck.v_is_queen:  # this may have come to light during that reading
        indices = model.read(picture, places)
    indices = distinct([index for index in indices if index.ranks.sum() > 0.1])
    return model.with_taught(picture, indices)


def cards_among(indices: list[Index]) -> list[Sighting]:
    found = sightings(indices)
    sizes = [_size(seen) for seen in found if seen.outline and seen.sure]
    # One deck lies in the picture, and a slant does not shrink its cards beyond this.
    smallest = min((size for size in sizes if size > max(sizes) / 3), default=0)
    cards: list[Sighting] = []
    found = [seen for seen in found if _plausible(seen, smallest)]
    for seen in sorted(found, key=lambda s: (not s.outline, -s.ranks.max() * s.suits.max())):
        if not any(_part_of(seen, card) for card in cards):
            cards.append(seen)
    return sorted(cards, key=lambda seen: min(corner.centre.real for corner in seen.corners))


def _likely_places(model: Model, picture: Image) -> list[Place]:
    """What may be an index at any scale, centred by a first reading."""
    places = []
    for side in _SIDES:
        if side <= 2 * max(picture.shape[:2]):
            rough = model.read(picture, model.find(picture, side, 110))
            places += [index.place for index in rough if index.ranks.sum() > 0.05]
    return places


def _size(seen: Sighting) -> float:
    return sum(corner.size for corner in seen.corners) / len(seen.corners)


def _plausible(seen: Sighting, smallest: float) -> bool:
    least = 0.5 if seen.suits.max() > 0.98 else 0.6
    if _size(seen) < least * smallest:  # than any index that is beyond doubt
        return False
    if seen.outline:
        return bool(seen.ranks.max() > 0.45)
    return bool((seen.ranks.max() > 0.8 and seen.card.suit) or seen.ranks[Rank.JOKER] > 0.98)


def _part_of(seen: Sighting, card: Sighting) -> bool:
    """Whether it is another corner of that card, or something in its picture."""
    if not seen.outline and seen.chance_of(card.card) > 0.5:
        return True
    if not (card.outline and all(card.outline.holds(at, 0.15) for at, _ in seen.corners)):
        return False
    # What lies on a card is another card only if it is plain, and printed at the same size.
    alike = 0.75 < _size(seen) / _size(card) < 1.33
    return not (alike and seen.sure and seen.card.suit and seen.card != card.card)
