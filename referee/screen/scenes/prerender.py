"""Views that are likely to come soon. Painting them unseen leaves their pictures in the caches.

A wrong guess costs only idle time, so the wording here need not match the table's.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, pairwise

from referee.messages.views import (
    Badge,
    Banner,
    GameOverView,
    Highlight,
    QuestionView,
    RatScrewView,
    Runner,
    SceneView,
    SeatingView,
    SeatView,
    Standing,
    Tone,
)
from referee.rules.cards import DECK


def table_of(scene: SceneView) -> RatScrewView | None:
    """The bare table at which these players sit, or soon will. It is alike all through a game."""
    if isinstance(scene, RatScrewView):
        count = None if any(seat.count is None for seat in scene.seats) else 1
        seats = [SeatView(seat.badge, count, slap_key=seat.slap_key) for seat in scene.seats]
        return RatScrewView(tuple(seats), ())
    if isinstance(scene, SeatingView):
        taken = [(Badge(c.number, c.name), c.slap_key) for c in scene.places if c.name]
        seats = [SeatView(badge, 1, slap_key=key) for badge, key in taken]
        return RatScrewView(tuple(seats), ()) if len(seats) > 1 else None
    return None


def whole_game(table: RatScrewView) -> Iterator[SceneView]:
    """Every card in every place, and every seat with its turn and its slap."""
    yield table
    for seat in table.seats:
        question = QuestionView(((seat.badge, "first"),), f"Was {seat.badge.name}'s slap good?")
        yield replace(table, question=question)
    for winner, rival in pairwise((*table.seats, table.seats[0])):
        yield _close_race(table, winner.badge, rival.badge)
    for number, (card, due, tone) in enumerate(zip(DECK, cycle(table.seats), cycle(Tone))):
        seats = (
            replace(seat, due=seat is due, count=seat.count and number + 1) for seat in table.seats
        )
        yield RatScrewView(
            tuple(seats),
            (card,) * min(5, number + 1),
            pile_size=number + 1,
            bottom=card,
            turn=f"{due.badge.name} to play",
            banner=Banner(due.badge.name, "0123456789 ms", tone, due.badge, (card, card)),
        )


def _close_race(table: RatScrewView, winner: Badge, rival: Badge) -> RatScrewView:
    runners = Runner(winner, 0, "first"), Runner(rival, 0.5, "+0123456789 ms")
    headline, detail = f"{winner.name}: double and top-bottom", f"12.3 ms before {rival.name}"
    return replace(
        table,
        turn=f"{winner.name} leads",
        banner=Banner(headline, detail, Tone.GOOD, winner),
        highlight=Highlight("Photo finish", runners=runners),
    )


def next_moment(scene: SceneView) -> Iterator[SceneView]:
    """What the next card or slap may bring. The game's changing words would push these out."""
    if isinstance(scene, RatScrewView) and not scene.question:
        yield _after_a_card(scene)
        yield _ending(scene)


def _after_a_card(scene: RatScrewView) -> RatScrewView:
    playing = next((place for place, seat in enumerate(scene.seats) if seat.due), 0)
    due = scene.seats[(playing + 1) % len(scene.seats)]
    seats = (
        replace(seat, due=seat is due, count=seat.count and seat.count - seat.due)
        for seat in scene.seats
    )
    size = None if scene.pile_size is None else scene.pile_size + 1
    top = None if scene.top is None else (*scene.top, DECK[0])
    turn = f"{due.badge.name} to play"
    return replace(scene, seats=tuple(seats), top=top, pile_size=size, turn=turn, banner=None)


def _ending(scene: RatScrewView) -> GameOverView:
    seats = sorted(scene.seats, key=lambda seat: (-(seat.count or 0), -seat.piles))
    first = any(seat.count is None for seat in seats)  # with no counts, there is no such column
    columns = ("cards", "piles", "wrong slaps")[first:]
    standings = (
        Standing(s.badge, tuple(map(str, (s.count, s.piles, s.wrong_slaps)))[first:], s is seats[0])
        for s in seats
    )
    winner = seats[0].badge.name
    reason = f"{winner} has all the cards. "
    return GameOverView(f"{winner} wins", reason, columns, tuple(standings))
