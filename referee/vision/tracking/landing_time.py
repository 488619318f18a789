"""When a card landed, found by going back through the frames before it was read."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Outline
from referee.vision.tracking import limits, patches
from referee.vision.tracking.masks import both, some, without
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import Face
from referee.vision.tracking.rests import RestFrames


class Window(NamedTuple):
    """The soonest and the latest that a card can have landed."""

    soonest_us: int
    latest_us: int


def landing_window(
    frames: Sequence[SmallFrame],
    outline: Outline,
    paper: Image | None,
    rests: RestFrames,
    without_it: SmallFrame | None = None,
) -> Window:
    """When the card that lies within the outline in the last frame can have landed.

    The window opens at the last frame that shows the card not to be there, and closes at the first
    that shows it in its place. So a hand, a blur or a gap in the frames widens it. A card that is
    still sliding is matched by its pips. Given a frame `without_it`, a card is told from one much
    like it, on which it has been laid squarely.
    """
    there = later = frames[-1]
    face, place, sliding = Face(there, outline, paper), there.mask(outline), False
    paper = face.colour / there.light
    held_us = there.us  # a card had landed by the time that a hand lay still on it
    under = Face(without_it, outline, paper) if without_it else None
    for frame in reversed(frames[:-1]):
        match, found = 1.0, outline
        if later is not there or some(both(later.moving, place)):
            around = frame.patch(outline, patches.SLIDE)
            match, found = patches.found_near(face.detail, around, outline)
        hidden = False
        if match <= limits.IN_PLACE:
            then = Face(frame, outline, paper)
            if max(then.obscured, face.obscured) > limits.FINGERTIP:
                match, found = max(match, face.likeness_beside_hands(then) or 0), outline
            hidden = then.obscured > limits.FINGERS and _hidden(frame, place, paper, rests)
        if under and match >= limits.SAME_FACE:
            then = Face(frame, outline, paper)
            if _likeness(under, then) > max(_likeness(face, then), limits.SAME_FACE):
                match, hidden = 0, False
        if match > limits.IN_PLACE:
            there = frame
            sliding = abs(found.centre - outline.centre) > limits.SLIDING * abs(outline.half)
        elif match < limits.SAME_FACE and not hidden:
            margin_us = margin_between(later.us - frame.us)
            return Window(
                frame.taken_us - margin_us,
                min(there.us + margin_us * (1 + sliding), held_us + margin_us),
            )
        elif hidden and not some(both(frame.moving, place)):
            held_us = frame.us
        later = frame
    return Window(later.us, min(there.us, held_us))


def _likeness(first: Face, second: Face) -> float:
    return first.likeness_beside_hands(second) or 0


def margin_between(between_us: int) -> int:
    """How far a landing may be on the wrong side of a frame, whose exposure takes time."""
    return min(round(limits.EXPOSURE * between_us), limits.LONGEST_MARGIN_US)


def _hidden(frame: SmallFrame, place: Image, paper: Image, rests: RestFrames) -> bool:
    """Whether a hand is over the place. Bare table looks like one, but was there at rest."""
    least = limits.FINGERS * patches.share(place)
    not_paper = without(place, frame.paper(paper))
    if patches.share(rests.covered(frame, not_paper)) > least:
        return True
    return patches.share(rests.unfamiliar(frame, not_paper)) > least and rests.arm_in(frame)
