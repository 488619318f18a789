"""Frames to signs: cheap ones from what moves, and dearer ones when the networks must look."""

import copy
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import cv2

from referee.vision.recognition.model import Model
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Sighting
from referee.vision.tracking import limits, patches
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.motion import Glance, Rests, both, some, without
from referee.vision.tracking.newcomers import LandedCard, Newcomers
from referee.vision.tracking.pile import Face, Top
from referee.vision.tracking.states import NO_PILE, TRANSITIONS, Sign, State


@dataclass
class Episode:
    """What has been noticed since the table last lay at rest."""

    thrown_us: int | None = None  # when a card was first seen on its way
    suspicious: bool = False  # whether a little paper was, or a hand came slowly
    hidden_us: int | None = None  # since when the top card has been hidden
    pinned_us: int | None = None  # when a hand first stayed on it
    news_us: int | None = None  # since when there has been print to look at
    looks: int = 0  # at the picture, since it was last still
    unread: LandedCard | None = None  # what has lain on the pile, and is not yet read for sure


class Observer:
    """Says what each frame shows. The tracker sets its `state`, and acts on what it says."""

    def __init__(self, model: Model) -> None:
        self.state = State.BARE
        self.detector = CardDetector(model)
        self.newcomers = Newcomers(self.detector)
        self.rests = Rests()
        self.episode = Episode()
        self.top: Top | None = None  # the last, if the pile has gone
        self.landing: LandedCard | None = None  # what the sign CARD or BLANK is about
        self.pictures: deque[Image] = deque(maxlen=2)
        self.moved_us = 0
        self._still_us = 0  # when a frame last showed no movement
        self._judged_us = self._peeked_us = 0
        self.penalty_us: int | None = None  # of a wrong slap whose card has not been read

    def signs(self, picture: Image, glance: Glance) -> Iterator[Sign]:
        """Each must be acted on before the next is asked for."""
        episode = self.episode
        if not self.pictures or some(glance.moving):
            self.moved_us, episode.looks = glance.us, 0
        else:
            self._still_us = glance.us
        self.pictures.append(picture)
        at_rest = self.state in (State.BARE, State.SHOWING) and self.rests.last is not None
        if at_rest and not (glance.changed or self.newcomers.waiting):
            return
        if not glance.changed and glance.us - self._judged_us < limits.SECOND_LOOK_US:
            return
        self._judged_us = glance.us
        if glance.stirred:  # however slightly: a card may have been laid squarely on one like it
            yield Sign.MOTION
        still = not some(self._busy(glance))
        if not still or (episode.hidden_us is not None and episode.pinned_us is None):
            yield from self._cheap_signs(glance)
        if sign := self._dear_sign(glance, still=still):
            yield sign
        thrown_us = self.episode.thrown_us
        if thrown_us is not None and glance.us - thrown_us >= limits.HELD_US:
            yield Sign.LATE

    def rest(self, glance: Glance, *, empty: bool = False) -> None:
        """The table is understood as it lies in this frame."""
        self.newcomers.rest(self.pictures[-1], self.detector.sightings)
        self.rests.add(glance, empty=empty)
        self.episode = Episode()

    def owed(self, us: int) -> bool:
        return self.penalty_us is not None and us < self.penalty_us + limits.PENALTY_US

    @property
    def _pale(self) -> bool:
        """Whether the table is so like paper that a card in flight does not show against it."""
        top, rest = self.top, self.rests.last
        return bool(top and rest and patches.share(rest.paper(top.paper)) > limits.PALE)

    @property
    def _pile_top(self) -> Top | None:
        return None if self.state in NO_PILE else self.top

    # Signs from every frame

    def _busy(self, glance: Glance) -> Image:
        """The moving cells that matter: paper, and whatever is over the top card."""
        top = self._pile_top
        if top is None or not some(glance.moving):
            return glance.moving
        return both(glance.moving, cv2.max(glance.paper(top.paper), glance.mask(top.outline)))

    def _cheap_signs(self, glance: Glance) -> Iterator[Sign]:
        top, episode = self._pile_top, self.episode
        if top is None or self.state is State.TAKEN:
            yield Sign.MOTION
            return
        touched = episode.hidden_us is not None or some(
            both(glance.moving, glance.mask(top.outline))
        )
        if touched:
            top.glance_at(glance)
        if Sign.THROW in TRANSITIONS[self.state] and self._thrown(glance, top, touched=touched):
            episode.thrown_us = glance.us
            yield Sign.THROW
        if not (touched and top.now.obscured > limits.SMOTHERED):
            episode.hidden_us = None
            yield Sign.MOTION
        elif episode.hidden_us is None:
            episode.hidden_us = glance.us
            slow = glance.us - self._still_us > limits.SWIFT_US
            episode.suspicious |= slow and episode.pinned_us is None
            yield Sign.MOTION
        elif glance.us - episode.hidden_us >= limits.HAND_US:
            episode.pinned_us = episode.pinned_us or episode.hidden_us
            unseen = episode.thrown_us is None and (episode.suspicious or self._pale)
            yield Sign.SLEIGHT if unseen else Sign.HAND

    def _thrown(self, glance: Glance, top: Top, *, touched: bool) -> bool:
        """Paper that comes is a card. Paper that leaves, or only moves, is the pile."""
        if self.episode.pinned_us is not None or self.episode.hidden_us is not None:
            return False
        cells = top.outline.area / glance.cell**2
        # The top card is no news, though the hand that laid it may only now uncover it.
        gained = without(
            self.rests.new_paper(glance, top.paper), glance.mask(top.outline, limits.EDGE)
        )
        self.episode.suspicious |= cv2.countNonZero(gained) > limits.GLIMPSED * cells
        if cv2.countNonZero(gained) < limits.THROWN * cells:
            return touched and self._pale and top.erased > limits.WIPED
        lost = both(self.rests.lost_paper(glance, top.paper), glance.mask(top.outline, limits.PILE))
        return bool(cv2.countNonZero(lost) < limits.INTACT * cells)

    # When the networks look

    def _dear_sign(self, glance: Glance, *, still: bool) -> Sign | None:
        episode, waiting, top = self.episode, self.newcomers.waiting, self._pile_top
        rested = glance.us - (self.detector.looked_us or 0) >= limits.SECOND_LOOK_US
        if len(waiting) == 1 and waiting[0].seen.sure and not waiting[0].seen.outline:
            if not rested:
                return None
            seen = self.detector.probe(self.pictures[-1], glance, waiting[0].seen.corners[0])
            return self._judge(glance, seen, still=False)
        news = self._news(glance)
        episode.news_us = (episode.news_us or glance.before_us) if some(news) else None
        due = self._news_is_due(glance, news, still=still)
        calmed = still and self.state is State.STIRRED and not episode.looks
        if top and (due or calmed) and self._only_uncovered(glance, top, news):
            episode.news_us = None
            self.detector.pass_over(glance)
            return Sign.SAME if still else None
        if due:
            return self._look(glance, news, still=still)
        unsettled = still and self.state is not State.SHOWING
        if unsettled and not waiting and self._empty(glance):
            return Sign.EMPTY
        if (unsettled or waiting) and episode.looks < self._most_looks(glance):
            return self._look(glance, None, still=still) if rested else None
        if unsettled:
            return self._calm_sign(glance)
        if top and not still and self.owed(glance.us):
            self._look_for_a_penalty(glance, top)
        return None

    def _news(self, glance: Glance) -> Image:
        news = self.detector.news(glance)
        if (top := self._pile_top) and some(news):
            news = both(news, patches.beside(glance.paper(top.paper)))
        return self.rests.strange(glance, news)

    def _news_is_due(self, glance: Glance, news: Image, *, still: bool) -> bool:
        """It waits for hands to leave, which saves a second look, but not for long."""
        if self.episode.news_us is None:
            return False
        top, moving = self._pile_top, glance.moving
        if top:
            moving = both(moving, glance.mask(top.outline, limits.OFF_THE_PILE))
        if still or not some(moving):
            return True
        nearby = both(moving, patches.widened(news))
        settled = cv2.countNonZero(news) > limits.SETTLED * cv2.countNonZero(nearby)
        return settled and glance.us - self.episode.news_us >= limits.GLANCE_US

    def _most_looks(self, glance: Glance) -> int:
        """At a still picture. Looking is no use under a hand, or at a pile that has been won."""
        top = self._pile_top
        if top is None or self.newcomers.waiting:
            return limits.RETRIES
        top.glance_at(glance)
        if self.state is State.TAKEN:
            return 0 if top.alike else 1
        return 1 if top.now.obscured > limits.SMOTHERED else limits.RETRIES

    def _only_uncovered(self, glance: Glance, top: Top, news: Image) -> bool:
        """Whether the top card is plainly on top, so that the finder need not be run."""
        if self.state not in (State.SHOWING, State.STIRRED, State.TAKEN) or self.owed(glance.us):
            return False
        if not top.named or self.newcomers.waiting or self.episode.unread:
            return False
        if some(without(news, glance.mask(top.outline, limits.OFF_THE_PILE))):
            return False
        top.follow(glance, None)
        if top.covered or not (top.unchanged or top.lies_under(top.outline) is False):
            return False
        if any(self.detector.confirms(self.pictures[-1], at, top.card) for at in top.corners[:2]):
            return True
        self.detector.forget()
        return False

    def _look(self, glance: Glance, news: Image | None, *, still: bool) -> Sign | None:
        episode, top, newcomers = self.episode, self._pile_top, self.newcomers
        if news is None and not episode.looks and self.rests.last:
            news = both(glance.differs(self.rests.last), glance.printed)
        episode.news_us, episode.looks = None, episode.looks + still
        if newcomers.waiting or (top and not top.named):
            self.detector.forget()
        outlines = [one.outline for one in (*newcomers.waiting, top) if one]
        seen = self.detector.look(
            self.pictures[-1], glance, news, outlines, moving=still, enough=newcomers.plain_stranger
        )
        if lone := newcomers.lone_stranger(seen):
            seen = self.detector.complete(self.pictures[-1], lone.corners[0])
        return self._judge(glance, seen, still=still)

    def _look_for_a_penalty(self, glance: Glance, top: Top) -> None:
        """It may show only on its way in. A copy looks, so that a played card is still news."""
        if glance.us - self._peeked_us < limits.SECOND_LOOK_US:
            return
        if self._pale or some(self.rests.new_paper(glance, top.paper)):
            self._peeked_us, detector = glance.us, copy.copy(self.detector)
            seen = detector.look(self.pictures[-1], glance, glance.moving, moving=True)
            self.newcomers.note_passing(seen)

    # Signs from what they see

    def _judge(self, glance: Glance, seen: list[Sighting], *, still: bool) -> Sign | None:
        top, newcomers, episode, rest = self.top, self.newcomers, self.episode, self.rests.last
        if top:
            top.follow(glance, newcomers.top_among(seen, top, self.state))
        changed = glance.differs(rest) if rest else None
        newcomers.penalty_owed = self.owed(glance.us)
        self.landing = newcomers.landing(glance, seen, top, self.state, changed, self.pictures[0])
        if not self.landing and top and top.seen and top.seen.sure and not top.named and top.alike:
            self.landing = LandedCard(glance.us, top.outline, top.seen, sure=True)
        if self.landing:
            return Sign.CARD
        unread = newcomers.waiting[0].landing if newcomers.waiting else self._unread(glance)
        if unread is None:
            episode.unread = None if still else episode.unread
            return self._calm_sign(glance) if still else None
        before = episode.unread or unread
        episode.unread = self.landing = unread._replace(
            since_us=before.since_us, seen=unread.seen or before.seen
        )
        if still and glance.us - before.since_us >= limits.UNREAD_US:
            newcomers.waiting.clear()
            return Sign.BLANK
        episode.looks = min(episode.looks, limits.RETRIES - 1)
        return None

    def _unread(self, glance: Glance) -> LandedCard | None:
        """A card that lies in the clear, and is not the top one."""
        top, episode = self.top, self.episode
        if top is None or self.state is State.TAKEN:
            return None
        if self.state in NO_PILE:
            outline = patches.lone_card(glance.paper(top.paper), glance.cell, top.outline)
            if outline is None or top.seen or not Face(glance, outline, top.paper).face_up:
                return None
            return LandedCard(glance.us, outline, None, sure=False)
        if top.unchanged or top.now.obscured > limits.FINGERS or top.now.cardless:
            return None
        if top.in_the_clear:
            return None
        place = glance.mask(top.outline)
        if some(both(glance.moving, place)) or not some(self.rests.strange(glance, place)):
            return None  # it is still sliding, or it is the pattern of the bare table
        if episode.thrown_us is not None:  # one court card on another erases little ink
            covered = top.covered or not (top.alike or top.whole)
        else:  # a hand may have moved it, or it is not known just where it lay
            located = top.measured and episode.pinned_us is None
            gone = top.seen is None and not top.alike  # as under a court, which erases little ink
            covered = located and (gone or top.covered) and not (top.whole and top.alike)
        return LandedCard(glance.us, top.outline, None, sure=False) if covered else None

    def _calm_sign(self, glance: Glance) -> Sign | None:
        """What a still picture shows, when no new card has been found in it."""
        top, episode = self.top, self.episode
        if top is None or not (top.seen or top.alike):
            return Sign.EMPTY if self._empty(glance) else None
        if self.state in NO_PILE:
            return (
                Sign.SAME if top.seen and top.alike else Sign.EMPTY if self._empty(glance) else None
            )
        # A card may be under the hand that brought it.
        patience_us = limits.STIR_US if episode.thrown_us is None else limits.HELD_US
        if glance.us - self.moved_us < patience_us and self.rests.arm_in(glance):
            return None
        if top.now.obscured > limits.SMOTHERED or (top.covered and episode.looks < limits.RETRIES):
            return None
        return Sign.SAME

    def _empty(self, glance: Glance) -> bool:
        looks, top = self.episode.looks, self._pile_top
        unread = looks > 0 and not self.detector.sightings
        if top:
            top.glance_at(glance)
            unread = unread and not top.alike and self.episode.unread is None
            unread = unread and self.rests.may_be_bare(glance, top.outline, top.paper)
            if not (top.now.cardless or unread):
                return False
        elif looks < limits.RETRIES and not (unread and self.top and not self.episode.unread):
            return False
        return glance.us - self.moved_us > limits.EMPTY_US or not self.rests.arm_in(glance)
