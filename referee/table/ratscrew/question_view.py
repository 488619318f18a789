"""A question about a slap, as the table sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.messages.views import Badge, QuestionView
from referee.rules.cards import Card
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.patterns import BOTTOM
from referee.rules.ratscrew.question import Question, slaps_of
from referee.rules.ratscrew.race import behind
from referee.rules.ratscrew.rulings import Ruling
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.shared.times import brief_margin
from referee.text.language import english
from referee.text.plain_english import listed

_PLACES: Final = ("top", "2nd", "3rd", "4th", "5th")
_PRESUMED: Final = "Good, unless someone objects"

_Cards = tuple[tuple[str, Card | None], ...]


def question_view(live: LiveRatScrew, question: Question) -> QuestionView:
    position = live.position
    view = _order(live, question.slaps, question.waiting)
    first = position[question.first.seat].name
    if question.disputed and question.presumed_good:
        return replace(view, prompt=f"All pay, unless only {first} was early")
    if question.disputed:
        return replace(view, prompt=f"Do all pay, or was only {first} early?")
    if question.dead_heat:
        tied = listed(position[seat].name for seat in question.dead_heat.tied)
        return replace(view, prompt=f"Dead heat: {tied}. Fewest cards takes it")
    if not (position.source.follows_play or question.answers):
        prompt = _PRESUMED if question.presumed_good else f"Was {first}'s slap good?"
        return replace(view, prompt=prompt, fills=True)
    prompt, cards = _about_the_cards(live, question)
    filmed = position.source.has_pictures and cards
    frame_us = live.clock.box_us(question.first.us) if filmed else None
    return replace(view, prompt=prompt, cards=cards, frame_us=frame_us)


def counted_view(live: LiveRatScrew, win: Ruling) -> QuestionView:
    """A slap that has just been counted as good, for those who look up late."""
    return replace(_order(live, slaps_of(win), ()), prompt=_PRESUMED, fills=True)


def _about_the_cards(live: LiveRatScrew, question: Question) -> tuple[str, _Cards]:
    position = live.position
    known = _captioned(position.pile.top[-4:])
    if question.confirming:
        prompt = "Is this the top card? If not, key what is missing"
        return prompt if known else "Key the cards so far", known
    if question.verdict_only:
        prompt = f"Was {position[question.first.seat].name}'s slap good?"
        if position.too_close(question.first.us):
            return f"A card was landing. {prompt}", known
        blank = position.source.is_keyed and not position.showing.patterns
        return (f"No pattern here. {prompt}", known) if blank else (prompt, ())
    top, wanted = question.sight(position).top[-4:], question.finding(position).wants or 0
    if wanted == BOTTOM:
        penalty = position.pile.turned and not position.pile.partial
        what = "the penalty card at the bottom" if penalty else "the bottom card"
        cards = (("bottom", None), *_captioned(top))
    else:
        what = f"the {_PLACES[wanted]} card"
        cards = _captioned((None,) * (wanted + 1 - len(top)) + top)
    return f"Key {what}" if question.answers else f"Good slap? Or key {what}", cards


def _order(live: LiveRatScrew, slaps: Sequence[Slap], waiting: Sequence[Slap]) -> QuestionView:
    """Who slapped, one place each. Late presses come last."""
    position = live.position
    level, rest = live.order(slaps)
    resolution_us = max(live.game.setup.resolution_us, *(slap.resolution_us for slap in slaps))
    places = {slap.seat: "first" if len(level) == 1 else "dead heat" for slap in level}
    for slap in (*rest, *waiting):
        by_us = behind(position, slap, level[0]).by_us
        rounded = english(brief_margin(by_us, resolution_us))  # there is little room
        places.setdefault(slap.seat, f"{rounded} later" if by_us > 0 else "late")
    order = tuple((Badge(position[s].button, position[s].name), at) for s, at in places.items())
    return QuestionView(order, "", level=len(level))


def _captioned(top: tuple[Card | None, ...]) -> _Cards:
    return tuple(zip(reversed(_PLACES[: len(top)]), top, strict=True))
