"""Runs the networks on the part of a frame that has changed."""

import statistics
from collections import deque
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from referee.rules.cards import Card
from referee.vision.recognition.model import Index, Model, distinct
from referee.vision.recognition.pixels import Image, Place
from referee.vision.recognition.sightings import Outline, Sighting, sightings
from referee.vision.tracking import limits
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame

_MOST_PLACES, _FIRST_PLACES = 12, 4  # indices read at a look, and in its first batch
_USUAL_SPAN = 3.9 - 3.0j  # of an English deck


class CardDetector:
    """Finds the cards in a frame, and knows what has changed since it last did."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._sizes: deque[float] = deque(maxlen=15)  # of indices, in pixels
        self._pictures: deque[Image] = deque(maxlen=2)
        self._looked: SmallFrame | None = None
        self._unread_cells: Image | None = None  # the cells that were moving then
        self._misses = 0  # looks since a whole card was read
        self.span = _USUAL_SPAN  # from an index to the opposite one, in lengths of the index
        self.four_indices = False
        self.indices: list[Index] = []
        self.sightings: list[Sighting] = []

    def note(self, picture: Image) -> None:
        """Call this with every frame's picture, at full size."""
        self._pictures.append(picture)

    @property
    def picture(self) -> Image:
        return self._pictures[-1]

    @property
    def earlier_picture(self) -> Image:
        return self._pictures[0]

    @property
    def looked_us(self) -> int | None:
        return self._looked.us if self._looked else None

    def unread_print(self, frame: SmallFrame) -> Image:
        """The cells with print that lies still, and has not been looked at."""
        if self._looked is None or self._unread_cells is None:
            return frame.printed
        fresh = cv2.max(frame.differs(self._looked), self._unread_cells)
        return without(both(fresh, frame.printed), frame.unsettled)

    def skip(self, frame: SmallFrame) -> None:
        """Take the frame as looked at, because what changed in it is understood."""
        self._looked, self._unread_cells = frame, frame.moving

    def look(
        self,
        picture: Image,
        frame: SmallFrame,
        cells: Image | None = None,
        cards: Sequence[Outline] = (),
        *,
        moving: bool = False,
        enough: Callable[[Sighting], bool] = lambda _: False,
    ) -> list[Sighting]:
        """Find the cards around those cells and outlines, or with no cells, anywhere.

        Indices that move are left for later, unless `moving` is set.
        The plainest indices are read first, and the others only if no card is `enough`.
        """
        self.skip(frame)
        left, top, right, bottom = self._region(picture, frame, cells, cards)
        part = picture[top:bottom, left:right]
        side = self._zoom(picture, retry=cells is None) * max(part.shape[:2])
        places = []
        for centre, down in self._model.find(part, side, _MOST_PLACES):
            place = Place(centre + complex(left, top), down)
            if frame.aside and frame.aside.holds(place.centre):
                continue
            if moving or not frame.any_near(frame.moving, place.centre, 0.3 * place.size):
                places.append(place)
            else:
                self._read_later(frame, place)
        indices = self._model.read(picture, places[:_FIRST_PLACES])
        if places[_FIRST_PLACES:] and not any(map(enough, sightings(distinct(indices)))):
            indices += self._model.read(picture, places[_FIRST_PLACES:])
        self._gather(picture, indices)
        self._misses = 0 if any(seen.sure for seen in self.sightings) else self._misses + 1
        return self.sightings

    def probe(self, picture: Image, frame: SmallFrame, corner: Place) -> list[Sighting]:
        """Read that corner again, and its opposite. The finder, which costs most, is not run."""
        self.skip(frame)
        self._gather(picture, self._legible(picture, [corner, *self._opposites(corner)]))
        return self.sightings

    def complete(self, picture: Image, corner: Place) -> list[Sighting]:
        """Add that corner's opposite, which the finder missed or a hand has only now left."""
        self._gather(picture, [*self.indices, *self._legible(picture, self._opposites(corner))])
        return self.sightings

    def shows_in(self, picture: Image, seen: Sighting) -> bool:
        """Whether its first corner is in another picture too, however poorly."""
        (index,) = self._model.read(picture, seen.corners[:1])
        return bool(index.ranks[seen.rank] > limits.LEGIBLE and index.suits @ seen.suits > 0.5)

    def confirms(self, picture: Image, corner: Place, card: Card | None) -> bool:
        """Whether that corner reads as that card, for sure."""
        again = sightings(self._model.read(picture, [corner]))
        return any(one.sure and one.card == card for one in again)

    def _legible(self, picture: Image, places: list[Place]) -> list[Index]:
        read = self._model.read(picture, places)
        return [index for index in read if index.ranks.max() > limits.PROBED]

    def _opposites(self, corner: Place) -> list[Place]:
        spans = (self.span, self.span.conjugate()) if self.four_indices else (self.span,)
        return [Place(corner.centre + corner.down * span, -corner.down) for span in spans]

    def _gather(self, picture: Image, indices: list[Index]) -> None:
        """Group the indices into cards, and learn the deck's size and shape from the whole ones."""
        indices = distinct([index for index in indices if index.ranks.sum() > limits.POSSIBLE])
        self.indices = self._model.with_taught(picture, indices)
        self.sightings = sightings(self.indices)
        for seen in self.sightings:
            if seen.outline and seen.sure:
                first, second = seen.corners[:2]
                self._sizes.append(first.size)
                self.four_indices |= len(seen.corners) == 4
                self.span = (second.centre - first.centre) / ((first.down - second.down) / 2)

    def _read_later(self, frame: SmallFrame, place: Place) -> None:
        around = frame.mask(Outline(place.centre, place.down, 1))
        self._unread_cells = (
            around if self._unread_cells is None else cv2.max(self._unread_cells, around)
        )

    def _zoom(self, picture: Image, *, retry: bool) -> float:
        """The scale at which to search. Retries go through them all, in case the deck changed."""
        if self._sizes and not (retry and self._misses):
            return min(limits.INDEX_PIXELS / statistics.median(self._sizes), 1)
        sides = limits.SEARCH_SIDES
        return sides[self._misses % len(sides)] / int(max(picture.shape[:2]))

    def _region(
        self, picture: Image, frame: SmallFrame, cells: Image | None, cards: Sequence[Outline]
    ) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the part of the picture that is worth searching."""
        height, width = picture.shape[:2]
        if cells is None or not (self._sizes and some(cells)):
            return 0, 0, width, height
        x, y, across, down = (n * frame.cell for n in cv2.boundingRect(cells))
        reach = limits.SURROUND * (self.span.real + 1) * statistics.median(self._sizes) * (1 + 1j)
        ends = complex(x, y) - reach, complex(x + across, y + down) + reach
        points = np.array(
            [*ends, *(at for card in cards for at in card.corners(limits.PAPER_MARGIN))]
        )
        xs, ys = points.real.clip(0, width), points.imag.clip(0, height)
        return int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max())
