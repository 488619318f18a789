"""The cards of the pile, and how its top card looks."""

import cmath
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from referee.rules.cards import Card, Rank
from referee.vision.recognition.pixels import Image, Place
from referee.vision.recognition.sightings import Outline, Sighting, same_place
from referee.vision.tracking import limits, patches
from referee.vision.tracking.motion import SmallFrame


class LandedCard(NamedTuple):
    """A card that lies on top of the pile."""

    since_us: int  # when it was first seen there
    outline: Outline
    seen: Sighting | None  # None if nothing of it could be read
    sure: bool


class Face:
    """What lies within an outline in one frame. `paper` is a colour in the first light."""

    def __init__(self, frame: SmallFrame, outline: Outline, paper: Image | None = None) -> None:
        self.of = frame.us, outline
        self.patch = frame.patch(outline)
        self.colour = patches.paper_colour(self.patch) if paper is None else paper * frame.light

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
        """The share of it that is under a hand."""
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
        """The likeness of the parts that no hand hides, or None if those are too small."""
        shared = patches.widened(self.hand | other.hand) == 0
        shared = shared if within is None else shared & within
        if shared.mean() < limits.LEAST_SHARED:
            return None
        return patches.likeness(self.detail, other.detail, shared)


class TopCard:
    """The top card, followed as it is shoved about.

    `face` is how it looked when it was known to be on top, and `now` is what lies in its place.
    """

    def __init__(self, us: int, frame: SmallFrame, landed: LandedCard, paper: Image | None) -> None:
        _, outline, seen, sure = landed
        self.us = us  # when it landed
        self.card = seen.card if seen else None
        self.named = sure  # whether the box has been told its name
        self.seen = seen  # at the latest look; None if it was not read then
        self.corners = seen.corners if seen else ()
        self.outline = outline
        self.measured = self.whole  # False while the outline is only a guess
        self._remember(frame, None if self.whole else paper)

    def _remember(self, frame: SmallFrame, paper: Image | None) -> None:
        self._remembered_in, self._remembered_corners = frame, self.corners
        self.face = self.now = face = Face(frame, self.outline, paper)
        self.paper: Image = face.colour / frame.light
        self._ink = (
            patches.printed_ink(face.patch)
            if self.measured
            else patches.ink(face.patch) & (patches.widened(face.hand) == 0)
        )

    def forget_name(self) -> None:
        """It has left the table, so if it is seen again it has been played again."""
        self.card, self.seen = None, None

    def cover_unread(self, us: int) -> None:
        """Stand in for a card that landed on this one at that time, and is still under a hand."""
        self.us, self.named = us, False

    def look_in(self, frame: SmallFrame) -> None:
        """Bring `now` up to this frame."""
        if self.now.of != (frame.us, self.outline):
            self.now = Face(frame, self.outline, self.paper)

    def follow(self, frame: SmallFrame, seen: Sighting | None) -> None:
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
                self._measure(outline)
        elif seen:
            self._follow_corner(seen.corners[0])
        self.look_in(frame)
        if not self.unchanged:
            around = frame.patch(self.outline, patches.SLIDE)
            match, outline = patches.found_near(self.face.detail, around, self.outline)
            if match > limits.SAME_FACE:
                shift, self.outline = outline.centre - self.outline.centre, outline
                if seen is None:
                    self.corners = tuple(Place(at + shift, down) for at, down in self.corners)
                self.look_in(frame)

    def _measure(self, outline: Outline) -> None:
        """Remember its face by this true outline, allowing for any shake or shove since."""
        shifts = (
            then.centre - now.centre
            for then in self._remembered_corners
            for now in self.corners
            if same_place(then, now, limits.SHOVED)
        )
        self.outline = outline._replace(centre=outline.centre + min(shifts, key=abs, default=0))
        self.measured = True
        self._remember(self._remembered_in, self.paper)
        self.outline = outline

    def _follow_corner(self, place: Place) -> None:
        centre = self.outline.centre
        corners = [*self.corners, *(Place(2 * centre - at, -down) for at, down in self.corners)]
        nearest = min(corners, key=lambda corner: abs(corner.centre - place.centre), default=None)
        if nearest and same_place(nearest, place, limits.SHOVED):
            self.outline, self.corners = self.outline.carried(nearest, place), (place,)

    def refresh(self, frame: SmallFrame) -> None:
        """Remember how it looks now, if that is plainer: the hand that laid it has gone."""
        self.look_in(frame)
        plainer = self.now.symmetry > self.face.symmetry + limits.CLEARER
        if plainer or self.now.obscured < self.face.obscured or self.unchanged:
            self._remember(frame, None if self.now.obscured < limits.FINGERS else self.paper)

    @property
    def whole(self) -> bool:
        """Whether opposite corners were read at the latest look."""
        return bool(self.seen and self.seen.outline)

    @property
    def lacks_suit(self) -> bool:
        return not (self.card and self.card.suit)

    @property
    def confirmed(self) -> bool:
        """Whether the latest look read its name. Two cards of one rank read as one with no suit."""
        return bool(self.seen and (self.seen.card.suit or self.lacks_suit))

    @property
    def read_again(self) -> bool:
        """Whether the latest look read it whole and for sure, suit and all."""
        seen = self.seen
        return bool(seen and self.whole and seen.sure and seen.card.suit and seen.card == self.card)

    @property
    def identical(self) -> bool:
        """Whether it is too like itself to be another card of its rank."""
        return (self.face.likeness_beside_hands(self.now) or 0) > limits.IDENTICAL

    @property
    def unchanged(self) -> bool:
        return self.face.likeness(self.now) > limits.UNCHANGED

    @property
    def alike(self) -> bool:
        return self.face.likeness(self.now) > limits.SAME_FACE

    @property
    def same_beside_hands(self) -> bool:
        """Whether it is unchanged wherever no hand was then, or is now."""
        return self.unchanged or (self.face.likeness_beside_hands(self.now) or 0) > limits.UNCHANGED

    def likeness_in(self, frame: SmallFrame) -> float:
        """How like itself it looks in that frame, allowing for a shake or for fingers."""
        shaken = self._likeness_near(frame)
        if shaken > limits.UNCHANGED:
            return shaken
        then = Face(frame, self.outline, self.paper)
        return max(shaken, self.face.likeness_beside_hands(then) or 0)

    def shows_near(self, frame: SmallFrame) -> bool:
        """Whether it looks the same in that frame, give or take a shake."""
        return self._likeness_near(frame) > limits.UNCHANGED

    def _likeness_near(self, frame: SmallFrame) -> float:
        around = frame.patch(self.outline, patches.SLIDE)
        return patches.found_near(self.face.detail, around, self.outline)[0]

    @property
    def remembered_plainly(self) -> bool:
        """Whether no finger was on it when it was remembered."""
        return self.face.obscured < limits.FINGERTIP

    @property
    def touched(self) -> bool:
        """Whether more of it is under a hand than when it was remembered."""
        return self.now.obscured > self.face.obscured + 2 * limits.FINGERTIP

    @property
    def in_the_clear(self) -> bool:
        """Whether it is on top, though it was remembered under a hand, or by a poor outline."""
        if not self.whole:
            return False
        likeness = self.face.likeness_beside_hands(self.now) or 0
        return likeness > limits.SAME_PRINT or self.now.symmetry > limits.CLEAR_FACE

    @property
    def erased(self) -> float:
        """The share of its ink where paper now lies."""
        return patches.erased(self._ink, self.now.patch, self.now.colour)

    @property
    def covered(self) -> bool:
        return self.erased > limits.COVERED

    def shares_a_corner(self, seen: Sighting) -> bool:
        """Whether the sighting has a corner where this card had one, or this had none."""
        near = (same_place(a, b, limits.SAME_CORNER) for a in self.corners for b in seen.corners)
        return not self.corners or any(near)

    def could_be(self, seen: Sighting) -> bool:
        """Whether the sighting lies as this card did, give or take a shove."""
        if seen.outline is None or not self.measured:
            return any(self.outline.holds(at, limits.PILE_MARGIN) for at, _ in seen.corners)
        turn = abs(cmath.phase((seen.outline.half / self.outline.half) ** 2)) / 2
        away = abs(seen.outline.centre - self.outline.centre) / seen.corners[0].size
        return turn < limits.TURNED and away < limits.SHOVED

    def lies_under(self, outline: Outline) -> bool | None:
        """Whether other print shows where this card meets that outline, if enough shows to say."""
        likeness = self.face.likeness_beside_hands(self.now, patches.overlap(self.outline, outline))
        return None if likeness is None else likeness < limits.SAME_PRINT


class SeenPile:
    """The cards that have been played, and where every index was when the pile last lay still."""

    def __init__(self) -> None:
        self._played: dict[Card, tuple[Place, ...]] = {}
        self._marks: dict[Card, list[Place]] = {}
        self.has_unread = False  # whether it holds a card, played or paid, that has no name

    def add(self, seen: Sighting) -> None:
        self._played[seen.card] = seen.corners

    def add_penalty(self, card: Card) -> None:
        self._played[card] = ()

    def mark(self, seen: Sighting) -> None:
        """Note an index that was not played: a penalty card's, a misreading, or other print."""
        self._marks[seen.card] = [*self._marks.get(seen.card, ())[-6:], *seen.corners]

    def knows(self, seen: Sighting) -> bool:
        """Whether it is a card that has been played, or print that has lain there before."""
        return self.holds(seen) or self.stays_in_place(seen)

    def holds_rank(self, rank: Rank) -> bool:
        return any(card.rank is rank for card in self._played)

    def holds(self, seen: Sighting) -> bool:
        """Whether it may well be a card that has been played."""
        return any(
            seen.chance_of(card) > limits.POSSIBLE and (card.suit or not seen.outline)
            for card in self._played
        )

    def had_index_at(self, place: Place) -> bool:
        return any(same_place(was, place, limits.SAME_CORNER) for _, was in self._indices())

    def had_rank_near(self, seen: Sighting) -> bool:
        """Whether it may be an old corner that has been shoved, with its suit half covered."""
        places = (was for card, was in self._indices() if card.rank is seen.rank)
        return any(same_place(was, seen.corners[0], limits.SHOVED) for was in places)

    def stays_in_place(self, seen: Sighting) -> bool:
        """Whether its corners are where its rank's were. A half-covered suit is misread."""
        return _mostly_at(seen, [was for card, was in self._indices() if card.rank is seen.rank])

    def is_stranger(self, seen: Sighting) -> bool:
        """Whether it is read for sure, suit and all, as a card that this pile has not shown."""
        if not (seen.sure and seen.card.suit) or self.holds(seen):
            return False
        return not _mostly_at(seen, self._marks.get(seen.card, ()))

    def _indices(self) -> Iterator[tuple[Card, Place]]:
        for card, places in (*self._played.items(), *self._marks.items()):
            yield from ((card, place) for place in places)


def _mostly_at(seen: Sighting, places: Sequence[Place]) -> bool:
    stayed = sum(
        any(same_place(was, now, limits.SAME_CORNER) for was in places) for now in seen.corners
    )
    return 2 * stayed > len(seen.corners)
