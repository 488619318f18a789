"""The table as it looked when it was last at rest, with a pile and without."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Outline
from referee.vision.tracking import limits, patches
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame


class RestFrames:
    """The last few frames in which the table was understood, to compare later frames with."""

    def __init__(self) -> None:
        self.last: SmallFrame | None = None
        self._arm: tuple[SmallFrame, bool] | None = None  # the latest answer of `arm_in`
        self._new_paper: tuple[SmallFrame, Image, Image] | None = None  # and of `new_paper`
        self._piles: deque[SmallFrame] = deque(maxlen=limits.RESTS)
        self._last_is_bare = False
        self._bare: deque[SmallFrame] = deque(maxlen=limits.RESTS)
        self._surely_bare: deque[SmallFrame] = deque(maxlen=limits.RESTS)  # with no pile to hide

    def add(self, frame: SmallFrame, *, bare: bool = False) -> None:
        self.last, self._arm, self._new_paper = frame, None, None
        self._last_is_bare = bare
        # A still hand can pass for the bare table, and must not push the true sight of it out.
        if bare and self._bare and not some(frame.differs(self._bare[-1])):
            self._bare.pop()
        (self._bare if bare else self._piles).append(frame)

    def vouch_for_bare(self, frame: SmallFrame) -> None:
        """Note that no hand can be hiding a pile in this frame, because there is no pile."""
        self._surely_bare.append(frame)

    def table_is_pale(self, colour: Image) -> bool:
        """Whether the table is so like paper that a card in flight does not show against it."""
        return self.last is not None and patches.share(self.last.paper(colour)) > limits.PALE

    def new_paper(self, frame: SmallFrame, colour: Image) -> Image:
        """The cells that hold paper of this colour, and were darker at every rest.

        The bare table counts too, or a hand that left a pale one would seem to throw a card.
        """
        known = self._new_paper
        if known and known[0] is frame and known[1] is colour:
            return known[2]
        cells = self._whiter(frame, frame.paper(colour))
        self._new_paper = frame, colour, cells
        return cells

    def blurred_paper(self, frame: SmallFrame, colour: Image) -> Image:
        """The same for paper that moves, which is dimmer."""
        dim = patches.paper(frame.tiny, colour * frame.light, limits.BLURRED_PAPER)
        return self._whiter(frame, both(dim, frame.moving))

    def _whiter(self, frame: SmallFrame, cells: Image) -> Image:
        for one in (*reversed(self._piles), *islice(reversed(self._surely_bare), 1)):
            if some(cells):
                cells = both(cells, frame.whiter(one))
        return cells

    def lost_paper(self, frame: SmallFrame, colour: Image) -> Image:
        """The cells that held paper at the last rest, and are now darker."""
        last = self._piles[-1]
        return without(both(last.paper(colour), frame.darker(last)), frame.paper(colour))

    def unfamiliar(self, frame: SmallFrame, cells: Image) -> Image:
        """Those of the cells that differ from every rest, leaving out a pile that has gone."""
        for one in (*(() if self._last_is_bare else reversed(self._piles)), *self._bare):
            if some(cells):
                cells = both(cells, frame.differs(one))
        return cells

    def may_be_bare(self, frame: SmallFrame, outline: Outline, colour: Image) -> bool:
        """Whether a card's place holds little more paper than the bare table did."""
        place = frame.mask(outline)
        paper = both(place, frame.paper(colour), *(frame.whiter(one) for one in self._bare))
        return not self._bare or patches.share(paper) < limits.FACE_UP * patches.share(place)

    def is_as_bare(self, frame: SmallFrame, outline: Outline) -> bool:
        """Whether the pile's place has just the pattern that the bare table had."""
        place = frame.mask(outline, limits.PILE_MARGIN)
        return any(not some(both(place, frame.differs(one))) for one in self._surely_bare)

    def covered(self, frame: SmallFrame, cells: Image) -> Image:
        """Those of the cells that something covers, such as a hand, which no rest had there."""
        for one in (*reversed(self._piles), *self._bare):
            if some(cells):
                cells = both(cells, frame.covering(one))
        return cells

    def covered_at_rest(self) -> Image:
        """Where the pile, or a hand that was on it, covered the table at the last rest."""
        last = self._piles[-1]
        return last.covering(self._bare[-1] if self._bare else self._piles[0])

    def shows_bare(self, frame: SmallFrame, outline: Outline) -> bool | None:
        """Whether the pile's place looks as the bare table did, if that has ever been seen."""
        return _looks_like_any(self._bare, frame, outline) if self._bare else None

    def proves_bare(self, frame: SmallFrame, outline: Outline) -> bool:
        """The same, but never on the word of a frame that may have shown a still hand."""
        return _looks_like_any(self._surely_bare, frame, outline)

    def arm_in(self, frame: SmallFrame) -> bool:
        """Whether something reaches in from outside the picture."""
        rests = *self._piles, *self._bare
        if self._arm is None or self._arm[0] is not frame:
            self._arm = frame, bool(rests) and all(frame.rim_differs(one) for one in rests)
        return self._arm[1]


def _looks_like_any(others: Iterable[SmallFrame], frame: SmallFrame, outline: Outline) -> bool:
    place = frame.mask(outline, limits.PILE_MARGIN)
    area = patches.share(place)

    def looks_like(other: SmallFrame) -> bool:
        # A hand may have the mean colour of a patterned table, but it hides the pattern.
        pattern = both(place, other.printed)
        hidden = patches.share(without(pattern, patches.beside(frame.printed)))
        if hidden > max(patches.share(pattern) / 2, 2 * limits.FINGERTIP * area):
            return False
        return patches.share(both(place, frame.covering(other))) < limits.FINGERTIP * area

    return any(map(looks_like, others))
