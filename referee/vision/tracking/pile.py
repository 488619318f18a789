"""What the tracker believes to be on the table: the pile's cards, and how its top card looks."""

import cmath
from functools import cached_property

from referee.rules.cards import Card, Rank
from referee.vision.recognition.pixels import Image, Place
from referee.vision.recognition.sightings import Outline, Sighting, same_place
from referee.vision.tracking import limits, patches
from referee.vision.tracking.motion import Glance


class Face:
    """What lies within an outline in one frame. `paper` is in the first frame's light."""

    def __init__(self, glance: Glance, outline: Outline, paper: Image | None = None) -> None:
        self.of = glance.us, outline
        self.patch = glance.patch(outline)
        self.colour = patches.paper_colour(self.patch) if paper is None else paper * glance.light

    @cached_property
    def detail(self) -> Image:
        return patches.detail(self.patch)

    @cached_property
    def symmetry(self) -> float:
        return patches.symmetry(self.detail)

    @cached_property
    def hand(self) -> Image:
        return patches.hand(self.patch, self.colour)

    @property
    def obscured(self) -> float:
        return patches.share(self.hand)

    @property
    def cardless(self) -> bool:
        return patches.cardless(self.patch, self.colour)

    @property
    def face_up(self) -> bool:
        paper = patches.share(patches.paper(self.patch, self.colour))
        return paper > limits.FACE_UP and not self.cardless

    def likeness(self, other: "Face") -> float:
        return patches.likeness(self.detail, other.detail)

    def likeness_beside_hands(self, other: "Face", within: Image | None = None) -> float | None:
        """None if too little of both shows."""
        shared = patches.widened(self.hand | other.hand) == 0
        shared = shared if within is None else shared & within
        if shared.mean() < limits.SHARED:
            return None
        return patches.likeness(self.detail, other.detail, shared)


class Top:
    """The top card, followed as it is shoved about. `seen` is None for one that was not read."""

    def __init__(
        self, us: int, glance: Glance, outline: Outline, seen: Sighting | None, paper: Image | None
    ) -> None:
        self.us = us
        self.card = seen.card if seen else None
        self.named = bool(seen and seen.sure)
        self.seen = seen  # at the latest look
        self.corners = seen.corners if seen else ()
        self.outline = outline
        self.measured = self.whole  # or else the outline is a guess
        self._remember(glance, None if self.whole else paper)

    def _remember(self, glance: Glance, paper: Image | None) -> None:
        self._glance = glance
        self.face = self.now = face = Face(glance, self.outline, paper)
        self.paper: Image = face.colour / glance.light
        self._ink = (
            patches.printed_ink(face.patch)
            if self.measured
            else patches.ink(face.patch) & (patches.widened(face.hand) == 0)
        )

    def glance_at(self, glance: Glance) -> None:
        if self.now.of != (glance.us, self.outline):
            self.now = Face(glance, self.outline, self.paper)

    def follow(self, glance: Glance, seen: Sighting | None) -> None:
        """Find it again: by its corners if they were read, or else by its face."""
        self.seen = seen
        if seen and seen.outline:
            # Either end may come first, and the face must stay the same way up.
            flipped = (seen.outline.half / self.outline.half).real < 0
            outline = seen.outline._replace(half=seen.outline.half * (-1 if flipped else 1))
            self.corners = seen.corners
            if self.measured:
                self.outline = outline
            else:
                self.outline, self.measured = outline, True
                self._remember(self._glance, self.paper)
        elif seen:
            self._follow_corner(seen.corners[0])
        self.glance_at(glance)
        if not self.unchanged:
            around = glance.patch(self.outline, patches.SLIDE)
            match, outline = patches.found_near(self.face.detail, around, self.outline)
            if match > limits.SAME_FACE:
                shift, self.outline = outline.centre - self.outline.centre, outline
                if seen is None:
                    self.corners = tuple(Place(at + shift, down) for at, down in self.corners)
                self.glance_at(glance)

    def _follow_corner(self, place: Place) -> None:
        centre = self.outline.centre
        corners = [*self.corners, *(Place(2 * centre - at, -down) for at, down in self.corners)]
        nearest = min(corners, key=lambda corner: abs(corner.centre - place.centre), default=None)
        if nearest and same_place(nearest, place, limits.SHOVED):
            self.outline, self.corners = self.outline.carried(nearest, place), (place,)

    def refresh(self, glance: Glance) -> None:
        """Remember how it looks now, if that is plainer: the hand that laid it has gone."""
        self.glance_at(glance)
        plainer = self.now.symmetry > self.face.symmetry + limits.CLEARER
        if plainer or self.now.obscured < self.face.obscured or self.unchanged:
            self._remember(glance, None if self.now.obscured < limits.FINGERS else self.paper)

    @property
    def whole(self) -> bool:
        return bool(self.seen and self.seen.outline)

    @property
    def unchanged(self) -> bool:
        return self.face.likeness(self.now) > limits.UNCHANGED

    @property
    def alike(self) -> bool:
        return self.face.likeness(self.now) > limits.SAME_FACE

    @property
    def in_the_clear(self) -> bool:
        """Whether it is on top, though it was remembered under a hand, or by a poor outline."""
        if not self.whole:
            return False
        likeness = self.face.likeness_beside_hands(self.now) or 0
        return likeness > limits.SAME_PRINT or self.now.symmetry > limits.PLAIN

    @property
    def erased(self) -> float:
        """The share of its ink where paper now lies."""
        return patches.erased(self._ink, self.now.patch, self.now.colour)

    @property
    def covered(self) -> bool:
        return self.erased > limits.COVERED

    def shares_a_corner(self, seen: Sighting) -> bool:
        """True too if none of this card's was ever read."""
        near = (same_place(a, b, limits.SAME_CORNER) for a in self.corners for b in seen.corners)
        return not self.corners or any(near)

    def could_be(self, seen: Sighting) -> bool:
        """Whether the sighting lies as this card did, give or take a shove."""
        if seen.outline is None or not self.measured:
            return any(self.outline.holds(at, limits.PILE) for at, _ in seen.corners)
        turn = abs(cmath.phase((seen.outline.half / self.outline.half) ** 2)) / 2
        away = abs(seen.outline.centre - self.outline.centre) / seen.corners[0].size
        return turn < limits.TURNED and away < limits.SHOVED

    def lies_under(self, outline: Outline) -> bool | None:
        """Whether something else shows where this card and that outline meet. None: too little."""
        likeness = self.face.likeness_beside_hands(self.now, patches.overlap(self.outline, outline))
        return None if likeness is None else likeness < limits.SAME_PRINT


class SeenPile:
    """The cards that have been played, and where every index was when the pile last lay still."""

    def __init__(self) -> None:
        self._played: dict[Card, tuple[Place, ...]] = {}
        self._marks: dict[Rank, list[Place]] = {}

    def add(self, seen: Sighting) -> None:
        self._played[seen.card] = seen.corners

    def mark(self, seen: Sighting) -> None:
        """Note an index that was not played: a penalty card's, a misreading, or other print."""
        self._marks[seen.rank] = [*self._marks.get(seen.rank, ())[-6:], *seen.corners]

    def holds_rank(self, rank: Rank) -> bool:
        return any(card.rank is rank for card in self._played)

    def holds(self, seen: Sighting) -> bool:
        """Whether it may well be a card that has been played."""
        return any(
            seen.chance_of(card) > limits.POSSIBLE and (card.suit or not seen.outline)
            for card in self._played
        )

    def had_index_at(self, place: Place) -> bool:
        places = (was for marks in self._marks.values() for was in marks)
        return any(same_place(was, place, limits.SAME_CORNER) for was in places)

    def has_lain_there(self, seen: Sighting) -> bool:
        """Whether each corner is where one of its rank was. A half-covered suit is misread."""
        played = (at for card, at in self._played.items() if card.rank is seen.rank)
        places = [*self._marks.get(seen.rank, ()), *(place for at in played for place in at)]
        stayed = sum(
            any(same_place(was, now, limits.SAME_CORNER) for was in places) for now in seen.corners
        )
        return 2 * stayed > len(seen.corners)
