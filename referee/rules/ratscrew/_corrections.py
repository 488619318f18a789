"""Corrections that the table declares, and the box accepts without question."""

from referee.rules._players import MOST_SEATS
from referee.rules.ratscrew import _events as events
from referee.rules.ratscrew._position import Ending, Player, Position
from referee.rules.ratscrew._rulings import Ruling, RulingKind


def correct(position: Position, event: events.Correction) -> Ruling | None:
    """Change the position and say how, or return None if the correction cannot apply."""
    if position.winners:
        return None
    match event:
        case events.Give(us, seat) if not position[seat].out and position.pile.in_play:
            return Ruling(us, RulingKind.PILE_GIVEN, seat, position.collect(seat))
        case events.Turn():
            return _set_turn(position, event)
        case events.Count():
            return _set_count(position, event)
        case events.Join() if len(position.players) < MOST_SEATS:
            return _join(position, event)
        case events.Leave(us, seat) if not position[seat].gone:
            return _leave(position, us, seat)
        case events.End(us, at_once):
            position.call_last_pile(at_once=at_once)
            return Ruling(us, RulingKind.ENDED)
        case events.Winner(us, seat):
            position.finish((seat,), Ending.DECLARED, agreed=True)
            return Ruling(us, RulingKind.ENDED, seat)
        case events.Ok(us, agreed):
            return _take_word(position, us, agreed=agreed)
    return None


def _set_turn(position: Position, event: events.Turn) -> Ruling | None:
    seat = event.seat
    if not position.source.follows_play or position[seat].out:
        return None
    if not position.has_cards(seat):
        if position.source.deals:
            return None
        position.change(seat, cards=None)  # they have a card to play, so the count was wrong
    challenge = position.challenge if position.claim_us is None else None
    if challenge and challenge.owner == seat:  # the cards were right, but not who played them
        others = [other for other in position.clockwise(seat) if not position[other].out]
        challenge = challenge._replace(owner=others[-2])
    position.challenge = challenge._replace(challenged=seat) if challenge else None
    position.turn, position.claim_us, position.leaders = seat, None, ()
    return Ruling(event.us, RulingKind.TURN_CORRECTED, seat)


def _set_count(position: Position, event: events.Count) -> Ruling | None:
    seat, count = event.seat, event.count
    if position.source.deals or position[seat].gone:
        return None  # the box holds those cards, and can neither make nor lose one
    if not position.source.follows_play and count and not position.counting:
        count = None  # it would be out of date with the next card
    position.change(seat, cards=count)
    if count != 0 and (position[seat].out or seat in position.doomed):
        _reprieve(position, seat)
    position.move_on_if_empty(event.us)
    position.look_for_winners(between_piles=not position.pile.in_play)
    return Ruling(event.us, RulingKind.COUNT_CORRECTED, seat, count)


def _join(position: Position, event: events.Join) -> Ruling:
    seat = len(position.players) + 1
    newcomer = Player(event.name, event.button or seat, 0, handicap_us=event.handicap_ms * 1000)
    position.players += (newcomer,)
    at = position.order.index(event.after or position.order[-1]) + 1
    position.order = (*position.order[:at], seat, *position.order[at:])
    return Ruling(event.us, RulingKind.JOINED, seat)


def _leave(position: Position, us: int, seat: int) -> Ruling:
    player, pile = position[seat], position.pile
    stack = player.stack or [None] * (player.cards or 0)
    position.pile = pile._replace(under=pile.under.plus(*stack), player=pile.player or seat)
    position.change(seat, gone=True)
    position.put_out(us, seat)
    if position.counting and not position.winners:
        position.look_for_winners(between_piles=True)
    return Ruling(us, RulingKind.LEFT, seat, player.cards)


def _take_word(position: Position, us: int, *, agreed: bool) -> Ruling | None:
    if position.doomed:
        seat = position.doomed[0]
        if agreed:
            position.put_out(us, seat)
            return Ruling(us, RulingKind.ELIMINATED, seat)
        position.change(seat, cards=None)
        _reprieve(position, seat)
        return Ruling(us, RulingKind.REPRIEVED, seat)
    if not position.leaders:
        return None
    if agreed:
        position.agreed = True
        return Ruling(
            us, RulingKind.ENDED, position.leaders[0] if len(position.leaders) == 1 else None
        )
    position.leaders = ()
    return Ruling(us, RulingKind.REPRIEVED)


def _reprieve(position: Position, seat: int) -> None:
    position.change(seat, out=False, strikes=position.rules.strikes - 1)
    position.doomed = tuple(other for other in position.doomed if other != seat)
