"""A question about a slap, as the table sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.messages.views import Badge, QuestionView
from referee.rules.cards import Card
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.patterns import BOTTOM
from referee.rules.ratscrew.question import Phase, Question, Silence, slaps_of
from referee.rules.ratscrew.race import behind
from referee.rules.ratscrew.rulings import Ruling
from referee.table.ratscrew.doubt_view import why_it_asks
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.shared.times import brief_margin
from referee.text.wording import Term, Text, Wording, joined, listed

_PLACES: Final = (
    Term("a card's place in the pile", "top"),
    Term("a card's place in the pile", "2nd"),
    Term("a card's place in the pile", "3rd"),
    Term("a card's place in the pile", "4th"),
    Term("a card's place in the pile", "5th"),
)
_WANTED: Final = (
    Text("Key the top card"),
    Text("Key the 2nd card"),
    Text("Key the 3rd card"),
    Text("Key the 4th card"),
    Text("Key the 5th card"),
)
_OR_WANTED: Final = (
    Text("Good slap? Or key the top card"),
    Text("Good slap? Or key the 2nd card"),
    Text("Good slap? Or key the 3rd card"),
    Text("Good slap? Or key the 4th card"),
    Text("Good slap? Or key the 5th card"),
)
_PRESUMED: Final = Text("Good, unless someone objects")

_Cards = tuple[tuple[Wording, Card | None], ...]


def question_view(live: LiveRatScrew, question: Question) -> QuestionView:
    position = live.position
    view = _order(live, question.slaps, question.waiting)
    first = position[question.first.seat].name
    if question.disputed and question.silence is Silence.GOOD:
        return replace(view, prompt=Text("All pay, unless only {name} was early", name=first))
    if question.disputed:
        return replace(view, prompt=Text("Do all pay, or was only {name} early?", name=first))
    if question.dead_heat:
        tied = listed(position[seat].name for seat in question.dead_heat.tied)
        return replace(view, prompt=Text("Dead heat: {names}. Fewest cards takes it", names=tied))
    if not (position.source.follows_play or question.answers):
        prompt: Wording = (
            _PRESUMED
            if question.silence is Silence.GOOD
            else Text("Was {name}'s slap good?", name=first)
        )
        return replace(view, prompt=prompt, fills=True)
    prompt, cards = _about_the_cards(live, question)
    filmed = position.source.has_pictures and cards
    frame_us = live.clock.box_us(question.first.us) if filmed else None
    return replace(view, prompt=prompt, cards=cards, frame_us=frame_us)


def counted_view(live: LiveRatScrew, win: Ruling) -> QuestionView:
    """A slap that has just been counted as good, for those who look up late."""
    return replace(_order(live, slaps_of(win), ()), prompt=_PRESUMED, fills=True)


def _about_the_cards(live: LiveRatScrew, question: Question) -> tuple[Wording, _Cards]:
    position = live.position
    known = _captioned(position.pile.top[-4:])
    if question.phase is Phase.CATCHING_UP:
        prompt = Text("Is this the top card? If not, key what is missing")
        return prompt if known else Text("Key the cards so far"), known
    if question.phase is Phase.VERDICT:
        prompt = Text("Was {name}'s slap good?", name=position[question.first.seat].name)
        why = why_it_asks(position, question.first.us)
        if why or position.source.has_pictures:
            return joined(" ", (why, prompt)), known
        blank = position.source.is_keyed and not position.showing.patterns
        return (joined(" ", (Text("No pattern here."), prompt)), known) if blank else (prompt, ())
    top, wanted = question.sight(position).top[-4:], question.finding(position).wants or 0
    if wanted != BOTTOM:
        cards = _captioned((None,) * (wanted + 1 - len(top)) + top)
        return (_WANTED if question.answers else _OR_WANTED)[wanted], cards
    if position.pile.turned and not position.pile.partial:
        begun = Text("Key the penalty card at the bottom")
        prompt = Text("Good slap? Or key the penalty card at the bottom")
    else:
        begun, prompt = Text("Key the bottom card"), Text("Good slap? Or key the bottom card")
    bottom = Term("a card's place in the pile", "bottom"), None
    return begun if question.answers else prompt, (bottom, *_captioned(top))


def _order(live: LiveRatScrew, slaps: Sequence[Slap], waiting: Sequence[Slap]) -> QuestionView:
    """Who slapped, one place each. Late presses come last."""
    position = live.position
    level, rest = live.order(slaps)
    resolution_us = max(live.game.setup.resolution_us, *(slap.resolution_us for slap in slaps))
    places = {
        slap.seat: Term("place in a race", "first") if len(level) == 1 else Text("dead heat")
        for slap in level
    }
    for slap in (*rest, *waiting):
        by_us = behind(position, slap, level[0]).by_us
        rounded = brief_margin(by_us, resolution_us)  # there is little room
        places.setdefault(
            slap.seat,
            Text("{time} later", time=rounded) if by_us > 0 else Term("place in a race", "late"),
        )
    order = tuple((Badge(position[s].button, position[s].name), at) for s, at in places.items())
    return QuestionView(order, "", level=len(level))


def _captioned(top: tuple[Card | None, ...]) -> _Cards:
    return tuple(zip(reversed(_PLACES[: len(top)]), top, strict=True))
