"""Which card is new, and when it landed. Reads no clock: frames bring their own time.

A deck has one of each card, so a card that is already in the pile is never new, however it is
shoved, hidden or uncovered. Any other is an *arrival*, and has landed once it lies still and
either shows opposite corners without being under the top card, or shows one corner while the top
card has been covered. It is then dated back to the first frame that has it in that place.

If paper flies in, or covers the top card, there is *doubt*. It ends when a card is read or the top
card shows again; otherwise an unsure card has landed, which is named if it is read later.

When the pile's place is empty the pile is *away*: picked up, or only under a hand. It is back if
its cards show again, and forgotten if another card lands first.
"""

from collections import deque
from collections.abc import Sequence

from referee.messages._inputs import CardNamed, CardSeen
from referee.rules._cards import Card
from referee.vision import _patches
from referee.vision._arrivals import Arrival
from referee.vision._doubt import PATIENCE_US, Doubt
from referee.vision._frames import Frame
from referee.vision._messages import Told
from referee.vision._pile import SMOTHERED, SeenPile, Top
from referee.vision._pixels import Image, Place
from referee.vision._sightings import Outline, Sighting
from referee.vision._throws import Throws

_LOOK_BACK_US = 110_000  # a card may have lain this long before there is any sign of it
_SECOND_LOOK_US = 160_000  # how long a second corner, or a plainer reading, is waited for
_LAPSE_US = 150_000  # an arrival that is out of sight for this long was only passing
_MEMORY_US = 5_000_000  # but one that has lain there may be only hidden
_LAST_CARD_US = 500_000  # after a win, a card may still be on its way
_PICK_UP_US = 800_000  # nobody slaps, takes the pile and leads in less
_SLIDE_US = 20_000  # a card is matched in its place up to this long before it touches
_THROW_US = 200_000  # a card that takes longer to reach the pile is being pushed under it
_USUAL_SPAN = 3.9 - 3.0j  # from an index to the opposite one, in lengths of the index


class Tracker:
    def __init__(self, through_us: int | None = None) -> None:
        self.through_us = through_us  # no card will be dated at or before this
        self._frames: deque[Frame] = deque()
        self._pile = SeenPile()
        self._top: Top | None = None
        self._arrivals: list[Arrival] = []
        self._doubt: Doubt | None = None
        self._throws = Throws()
        self._thrown_us: int | None = None  # when the latest card in the air first showed
        self._flown_us = -_LAPSE_US  # and when it last did
        self._away = False
        self._begun_us: int | None = None  # when the pile's first card landed
        self._won_us: int | None = None
        self._span = _USUAL_SPAN

    def pile_won(self, us: int) -> None:
        """The pile is being picked up, so what stirs in it is not a card being played."""
        if self._top and self._top.us <= us + _LAST_CARD_US and (self._begun_us or 0) < us:
            self._won_us = us

    def see(self, frame: Frame, seen: Sequence[Sighting], changed: bool) -> Sequence[Told]:
        us = frame.us
        if self._frames and us <= self._frames[-1].us:
            return []
        self._frames.append(frame)
        while len(self._frames) > 2 and self._frames[0].us < us - PATIENCE_US - 2 * _LOOK_BACK_US:
            self._frames.popleft()
        landed: Sequence[Told] = []
        if changed or self._waiting_since() is not None or self._has_news(seen):
            old = self._sort(frame, seen)
            self._watch_for_a_throw(frame)
            landed = self._read_landing(frame, old) or self._unread_landing(frame, seen)
        since = self._waiting_since()
        promise = (us if since is None else max(since, us - self._patience_us)) - _LOOK_BACK_US
        self.through_us = promise if self.through_us is None else max(promise, self.through_us)
        return landed

    def finish(self, seen: Sequence[Sighting]) -> list[Told]:
        """The frames have ended, so settle what is open as if the last had stayed."""
        if not self._frames:
            return []
        us, picture = self._frames[-1]
        later = range(us + 40_000, us + self._patience_us + 80_000, 40_000)
        return [card for at in later for card in self.see(Frame(at, picture), seen, False)]

    @property
    def _patience_us(self) -> int:
        return self._doubt.patience_us if self._doubt else PATIENCE_US

    def _has_news(self, seen: Sequence[Sighting]) -> bool:
        return any(one.outline and not self._pile.which(one) for one in seen)

    def _waiting_since(self) -> int | None:
        times = [arrival.since_us for arrival in self._arrivals if not arrival.overdue]
        return min([*times, self._doubt.since_us] if self._doubt else times, default=None)

    def _picking_up(self, us: int) -> bool:
        return self._won_us is not None and us > self._won_us + _LAST_CARD_US

    # Old cards and arrivals

    def _sort(self, frame: Frame, sightings: Sequence[Sighting]) -> set[Card]:
        """Tell the pile's cards from arrivals, and return the former."""
        us, old = frame.us, dict[Card, Sighting]()
        for seen in sightings:
            if card := self._pile.which(seen):
                old.setdefault(card, seen)
            elif seen.outline or (seen.ranks.max() > 0.7 and seen.suits.max() > 0.6):
                self._arrive(us, seen)
        if top := self._top:
            top.follow(frame, old.get(top.card) if top.card else None)
            plain = {card: seen for card, seen in old.items() if seen.sure}
            stayed = any(self._pile.unmoved(card, seen) for card, seen in plain.items())
            if top.card in plain or len(plain) > 1 or stayed:
                self._away = False
            elif top.gone:
                self._away = True
        for card, seen in old.items():
            if self._away:  # a player who had no cards leads from the pile that they have just won
                self._arrive(us, seen)
            elif seen.sure:
                self._pile.add(card, seen)
        self._arrivals = [
            one
            for one in self._arrivals
            if us - one.last_us < (_MEMORY_US if one.set_aside else _LAPSE_US)
        ]
        for arrival in self._arrivals:
            arrival.overdue |= us - arrival.since_us > PATIENCE_US + _LAPSE_US
            arrival.beneath |= bool(top and top.untouched and arrival.at_rest)
        return set() if self._away else set(old)

    def _arrive(self, us: int, seen: Sighting) -> None:
        if not any(arrival.takes(us, seen) for arrival in self._arrivals):
            self._arrivals.append(Arrival(us, seen))

    # Landings that are read

    def _read_landing(self, frame: Frame, old: set[Card]) -> list[Told]:
        ready = [arrival for arrival in self._arrivals if self._has_landed(frame, arrival)]
        if not ready:
            return []
        arrival = max(ready, key=lambda one: (bool(one.best.outline), -one.since_us))
        seen, doubt, landed = arrival.best, self._doubt, list[Told]()
        outline = seen.outline or self._guess_outline(frame.picture, seen.corners[0])
        if seen.outline:
            first, second = seen.corners[:2]
            span = (second.centre - first.centre) / first.down
            self._span = complex(span.real, -abs(span.imag))
        us = self._first_showed(arrival, frame.picture, outline)
        if doubt and self._came_later(doubt, us, frame.picture, outline):
            landed.append(self._give_up(doubt, None))  # it may prove to be this very card
            doubt = None
        slapped = bool(doubt and doubt.slapped)
        between_us = self._around(us)
        # A hand hid the landing, or what lay there before looks too like the card to date it by.
        if doubt and (slapped or us < doubt.since_us - _LOOK_BACK_US // 2):
            us = arrival.read_us
            (soonest_us, latest_us), (first_us, last_us) = self._around(us), doubt.between_us
            between_us = min(soonest_us, first_us), min(latest_us, last_us)
        reported = self._was_unread(frame, outline)
        if not reported:
            landed.append(self._report(between_us, seen.card, sure=arrival.sure))
        elif arrival.sure:
            landed.append(CardNamed(self._no_earlier(us), seen.card))
        paper = self._top.paper if self._top and not seen.outline else None
        self._arrivals.remove(arrival)
        top = Top(self._no_earlier(us), frame.picture, outline, seen, paper)
        top.under_a_hand = slapped and not seen.outline
        self._lay(top, old, may_lead=not (reported or slapped))
        self._pile.add(seen.card, seen)
        return landed

    def _has_landed(self, frame: Frame, arrival: Arrival) -> bool:
        if arrival.last_us != frame.us or not arrival.at_rest:
            return False
        best, top, waited_us = arrival.best, self._top, frame.us - arrival.since_us
        if not arrival.sure and waited_us < 2 * _SECOND_LOOK_US:
            return False
        if known := self._pile.which(best):
            if not (top and self._away and best.outline and known != top.card):
                return False
            face = _patches.patch(frame.picture, best.outline)
            return _patches.obscured(face, top.paper) < 0.1 or _patches.symmetry(face) > 0.8
        if best.outline:
            # A penalty card seems to lie on top once the real top card is hidden.
            if top and arrival.beneath and not top.untouched:
                return False
            under = top and top.lies_over(frame.picture, best.outline)
            return best.ranks.max() > 0.5 and not under
        doubt = self._doubt
        looked = waited_us >= _SECOND_LOOK_US or (doubt and doubt.plain)
        if arrival.set_aside or not (arrival.sure and looked):
            return False
        if top is None:  # print on the table was there from the start
            return arrival.since_us > self._frames[0].us
        if doubt and arrival.since_us >= doubt.since_us:
            if doubt.slapped:
                return frame.us - doubt.since_us < PATIENCE_US and not self._may_be_old(best)
            if doubt.glimpses:
                return True
        face = _patches.patch(frame.picture, self._guess_outline(frame.picture, best.corners[0]))
        if _patches.obscured(face, top.paper) > SMOTHERED:  # any old corner may peep out
            return False
        return self._away or (top.covered and not self._picking_up(frame.us))

    def _may_be_old(self, seen: Sighting) -> bool:
        """Whether it may be a corner that a slap has moved, and whose suit is misread."""
        aside = any(one.set_aside and one.last.rank is seen.rank for one in self._arrivals)
        return aside or self._pile.holds_rank(seen.rank)

    def _came_later(self, doubt: Doubt, us: int, picture: Image, outline: Outline) -> bool:
        """Whether a card that first showed then came after the one in doubt."""
        assert self._top is not None
        if doubt.slapped:  # a card that lies alone may be the next pile's lead
            alone = not _patches.paper_around(picture, outline, self._top.paper)
            return alone and us > doubt.since_us + _PICK_UP_US
        return doubt.plain_frames >= 2 and us > doubt.since_us + 2 * _LOOK_BACK_US

    def _was_unread(self, frame: Frame, outline: Outline) -> bool:
        """Whether the card there is the one that has been reported as unsure."""
        top = self._top
        if top is None or top.card or self._picking_up(frame.us):
            return False
        if top.under_a_hand or self._away:
            return _patches.paper_around(frame.picture, outline, top.paper)
        then, now = (_patches.patch(picture, outline) for picture in (top.picture, frame.picture))
        return _patches.likeness(then, now) > 0.6

    def _guess_outline(self, picture: Image, corner: Place) -> Outline:
        length, width = self._span.real + 1.1, abs(self._span.imag) + 0.6
        half, slim = corner.down * length / 2, width / length
        left, right = (
            Outline(corner.centre + corner.down * span / 2, half, slim)
            for span in (self._span, self._span.conjugate())
        )
        if self._top is None:
            return left
        paper = self._top.paper
        hidden = [_patches.obscured(_patches.patch(picture, one), paper) for one in (left, right)]
        return right if hidden[1] < hidden[0] - 0.15 else left

    def _first_showed(self, arrival: Arrival, picture: Image, outline: Outline) -> int:
        """A sliding card is too blurred to read, but its pips can be matched."""
        first_us, face = arrival.read_us, _patches.patch(picture, outline)
        for us, earlier in reversed(self._frames):
            if us < first_us:
                if us < self._no_earlier(us) or not _patches.lies_near(face, earlier, outline):
                    break
                first_us = us
        return first_us

    def _around(self, us: int) -> tuple[int, int]:
        """The soonest and the latest that a card can have landed, if it first showed then."""
        return max((at for at, _ in self._frames if at < us), default=us), us + _SLIDE_US

    def _report(self, between_us: tuple[int, int], card: Card | None, *, sure: bool) -> CardSeen:
        us = self._no_earlier(between_us[0])
        return CardSeen(us, card, sure, max(between_us[1] - us, 0))

    def _no_earlier(self, us: int) -> int:
        """The time, or the first that comes after what has been promised and reported."""
        past = self.through_us, self._top.us if self._top else None
        return max([us, *(at + 1 for at in past if at is not None)])

    def _lay(self, top: Top, old: set[Card], may_lead: bool) -> None:
        if may_lead and (self._away or self._picking_up(top.us) or self._top is None):
            self._pile.keep_only(old)
            self._begun_us, self._won_us = top.us, None
            self._arrivals = [one for one in self._arrivals if one.last_us >= top.us]
        self._top, self._away, self._doubt = top, False, None
        for arrival in self._arrivals:
            arrival.overdue |= arrival.since_us <= top.us

    # Landings that are not

    def _watch_for_a_throw(self, frame: Frame) -> None:
        top, us = self._top, frame.us
        if top is None:
            return
        flying = self._throws.in_the_air(frame, top.paper, top.outline)
        if not flying or self._away or top.under_a_hand or self._picking_up(us):
            return
        if us - self._flown_us > _LAPSE_US:
            # Paper that strays from under a hand is the pile itself, being moved.
            self._thrown_us = us if us - top.clear_us < _THROW_US else None
        self._flown_us = us
        if self._thrown_us is None or top.smothered:
            return
        doubt = self._doubt = self._doubt or Doubt(us, top.outline)
        if doubt.plain is None and not doubt.slapped:
            doubt.flying_us = us if us - self._thrown_us < _THROW_US else None

    def _unread_landing(self, frame: Frame, seen: Sequence[Sighting]) -> list[CardSeen]:
        top = self._top
        if top is None or top.under_a_hand:
            return []
        outline, glimpsed, plain = self._signs(frame, top)
        if outline is None and not self._may_hide_a_card(frame.us, top):
            self._doubt = None
            return []
        doubt = self._doubt = self._doubt or Doubt(frame.us, top.outline)
        doubt.outline = outline or doubt.outline
        doubt.glimpses += glimpsed
        if plain:
            doubt.plain, doubt.plain_frames = doubt.plain or frame, doubt.plain_frames + 1
        if top.smothered:
            doubt.smother(frame.us)
        if frame.us - doubt.since_us < doubt.patience_us:
            return []
        if doubt.slapped or doubt.lay_plainly or (doubt.glimpses >= 2 and not top.whole):
            guesses = (one.card for one in seen if one.outline and one.card != top.card)
            return [self._give_up(doubt, next(guesses, None))]
        if outline is None:
            self._doubt = None
        return []

    def _may_hide_a_card(self, us: int, top: Top) -> bool:
        """Whether paper was seen, and the top card has yet to show that nothing lies on it."""
        doubt = self._doubt
        if not (doubt and doubt.paper_seen):
            return False
        shows = top.untouched if doubt.slapped or doubt.flying_us else top.whole or top.in_the_clear
        return doubt.in_the_air(us) or not shows

    def _signs(self, frame: Frame, top: Top) -> tuple[Outline | None, bool, bool]:
        """Where an unread card may be; whether it is surely paper; whether it lies in the clear."""
        doubt = self._doubt
        if self._away and not (doubt and doubt.paper_seen):
            outline = _patches.lone_card(frame.picture, top.paper, top.outline)
            if outline is None:
                return None, False, False
            before, now = (_patches.patch(f.picture, outline) for f in (self._frames[-2], frame))
            return outline, False, _patches.likeness(before, now) > 0.9
        # One court card on another erases little ink.
        replaced = doubt and doubt.flying_us is not None and top.changed and top.in_the_clear
        if not (top.covered or replaced) or self._picking_up(doubt.since_us if doubt else frame.us):
            return None, False, False
        return top.outline, top.surely_there, top.in_the_clear

    def _give_up(self, doubt: Doubt, guess: Card | None) -> CardSeen:
        assert self._top is not None
        card = self._report(doubt.between_us, guess, sure=False)
        picture, away = (doubt.plain or self._frames[-1]).picture, self._away
        top = Top(card.us, picture, doubt.outline, None, self._top.paper)
        top.under_a_hand = doubt.plain is None
        self._lay(top, set(), may_lead=not doubt.paper_seen)
        self._away = away and doubt.slapped
        return card
