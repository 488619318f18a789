"""A question about a slap, as the table sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from referee.messages.views import Badge, QuestionView
from referee.rules.cards import Card
from referee.rules.ratscrew.patterns import BOTTOM
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.question import Phase, Question, Silence
from referee.rules.ratscrew.race import behind
from referee.rules.ratscrew.rulings import Behind, Ruling
from referee.table.ratscrew.doubt_view import why_it_asks
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.words import latest_penalties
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
_TIE_BREAK: Final = Text("Fewest cards takes it. If equal, go left from whoever flipped")
_MOST_LISTED: Final = 10

_Cards = tuple[tuple[Wording, Card | None], ...]


def question_view(live: LiveRatScrew, question: Question) -> QuestionView:
    position = live.position
    if question.silence is Silence.WAITS and (disputable := live.game.umpire.disputable):
        view = _order_of(position, disputable[0], live.game.setup.resolution_us)
    else:
        view = _order_so_far(live, question)
    if question.dead_heat:
        tied = listed(position[seat].name for seat in question.dead_heat.tied)
        return replace(view, prompt=Text("Dead heat: {names}. Fewest cards takes it", names=tied))
    prompt, cards = _about_the_cards(live, question)
    filmed = position.source.has_pictures and cards
    frame_us = live.clock.box_us(question.first.us) if filmed else None
    return replace(view, prompt=prompt, cards=cards, frame_us=frame_us)


def first_press_view(live: LiveRatScrew, win: Ruling) -> QuestionView:
    """Who was first in `ask`, and every press behind them."""
    paid = latest_penalties(live.game.umpire.log, live.position)
    view = _order_of(live.position, win, live.game.setup.resolution_us)
    return replace(view, prompt=_TIE_BREAK if win.tied else paid, fills=True)


def _about_the_cards(live: LiveRatScrew, question: Question) -> tuple[Wording, _Cards]:
    position = live.position
    known = _captioned(position.pile.top[-4:])
    if question.phase is Phase.CATCHING_UP:
        prompt = Text("Is this the top card? If not, key what is missing")
        return prompt if known else Text("Key the cards so far"), known
    if question.phase is Phase.VERDICT:
        prompt = Text("Was {name}'s slap good?", name=position[live.named[0].seat].name)
        why = why_it_asks(position, question.first.us)
        if why or position.source.has_pictures:
            return joined(" ", (why, prompt)), known
        blank = position.source.is_keyed and not position.showing.patterns
        return (joined(" ", (Text("No pattern here."), prompt)), known) if blank else (prompt, ())
    begun_keying = question.answers or question.silence is Silence.WAITS
    top, wanted = question.sight(position).top[-4:], question.finding(position).wants or 0
    if wanted != BOTTOM:
        cards = _captioned((None,) * (wanted + 1 - len(top)) + top)
        return (_WANTED if begun_keying else _OR_WANTED)[wanted], cards
    if position.pile.turned and not position.pile.partial:
        begun = Text("Key the penalty card at the bottom")
        prompt = Text("Good slap? Or key the penalty card at the bottom")
    else:
        begun, prompt = Text("Key the bottom card"), Text("Good slap? Or key the bottom card")
    bottom = Term("a card's place in the pile", "bottom"), None
    return begun if begun_keying else prompt, (bottom, *_captioned(top))


def _order_so_far(live: LiveRatScrew, question: Question) -> QuestionView:
    """The presses that a question is about. Those that wait for its answer come last."""
    position, presses = live.position, question.presses(live.position)
    first, *level = live.named
    others = (behind(position, slap, first) for slap in presses if slap != first)
    listed_seats = {slap.seat for slap in presses}
    waiting = {s.seat: s for s in reversed(question.waiting) if s.seat not in listed_seats}
    late = (behind(position, slap, first) for slap in reversed(waiting.values()))
    rest = *sorted(others, key=lambda press: press.by_us), *late
    resolution_us = max(live.game.setup.resolution_us, *(slap.resolution_us for slap in presses))
    return _order(position, first.seat, rest, len(level), resolution_us)


def _order_of(position: Position, win: Ruling, resolution_us: int) -> QuestionView:
    resolution_us = max(resolution_us, win.resolution_us)
    return _order(position, win.level[0], win.behind, win.tied, resolution_us)


def _order(
    position: Position, first: int, rest: Sequence[Behind], tied: int, resolution_us: int
) -> QuestionView:
    def place(at: int, press: Behind) -> Text:
        if at < tied:
            return Text("dead heat")
        if press.by_us <= 0:
            return Term("place in a race", "late")
        if position[press.seat].handicap_us != position[first].handicap_us:
            return Term("place in a race", "behind")  # they may really have pressed sooner
        return Text("{time} later", time=brief_margin(press.by_us, resolution_us))

    places = [(first, Text("dead heat") if tied else Term("place in a race", "first"))]
    places += ((press.seat, place(at, press)) for at, press in enumerate(rest))
    order = tuple((Badge(position[s].button, position[s].name), at) for s, at in places)
    return QuestionView(order[:_MOST_LISTED], "", level=1 + tied)


def _captioned(top: tuple[Card | None, ...]) -> _Cards:
    return tuple(zip(reversed(_PLACES[: len(top)]), top, strict=True))
