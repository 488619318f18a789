"""Corrections that the table declares, and the box accepts without question."""

from dataclasses import replace

from referee.rules.players import MOST_SEATS
from referee.rules.ratscrew import events
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.position import Ending, Player, Position
from referee.rules.ratscrew.rulings import Ruling, RulingKind


def correct(position: Position, event: events.Correction) -> Ruling | None:
    """Change the position and say how, or return None if the correction cannot apply."""
    about = None if isinstance(event, events.Join) else events.seat_in(event)
    overrules = isinstance(event, events.Winner) and event.overrules
    if (position.winners and not overrules) or (about and position[about].gone):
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
        case events.Leave(us, seat):
            return _leave(position, us, seat)
        case events.End(us, at_once):
            position.call_last_pile(at_once=at_once)
            return Ruling(us, RulingKind.ENDED)
        case events.Winner(us, seat):
            position.finish((seat,), Ending.DECLARED, agreed=True)
            return Ruling(us, RulingKind.ENDED, seat)
        case events.Ok(us, agreed):
            return _take_word(position, us, agreed=agreed)
    return _rearrange(position, event)


def _rearrange(position: Position, event: events.Correction) -> Ruling | None:
    """The changes that move no card: to the people, and to how the game is played."""
    match event:
        case events.Rename(us, seat, name, handicap_ms):
            position.change(seat, name=name)
            if handicap_ms is not None:
                position.change(seat, handicap_us=handicap_ms * 1000)
            return Ruling(us, RulingKind.RENAMED, seat)
        case events.Reseat(us, seat, button) if button != position[seat].button:
            _reseat(position, seat, button)
            return Ruling(us, RulingKind.RESEATED, seat)
        case events.Handicap(us, seat, handicap_ms):
            position.change(seat, handicap_us=handicap_ms * 1000)
            return Ruling(us, RulingKind.HANDICAP_CHANGED, seat, handicap_us=handicap_ms * 1000)
        case events.NewRules(us, rules):
            _adopt(position, us, rules)
            return Ruling(us, RulingKind.RULES_CHANGED)
        case events.ChooseSource(us, source) if not (source.deals or position.source.deals):
            position.chosen_source = source
            position.take_cards_from(source)
            return Ruling(us, RulingKind.SOURCE_CHOSEN)
        case events.StartClock(us) if position.rules.minutes and position.ends_us is None:
            position.start_clock(us)
            return Ruling(us, RulingKind.CLOCK_STARTED)
    return None


def _reseat(position: Position, seat: int, button: int) -> None:
    for other in position.present:
        if position[other].button == button:
            position.change(other, button=position[seat].button)
    position.change(seat, button=button)
    position.order = tuple(sorted(position.order, key=lambda each: position[each].button))


def _adopt(position: Position, us: int, rules: RatScrewRules) -> None:
    """Play by new rules. A running clock keeps the time that has been played."""
    was, ends_us = position.rules.minutes, position.ends_us
    position.rules = replace(rules, handicap_ms=position.rules.handicap_ms)
    if rules.minutes == was or position.counting:
        return
    position.ends_us = None
    if was and ends_us is not None:
        position.last_pile &= us < ends_us  # it is for the new limit to say whether time is up
        position.start_clock(ends_us - round(was * 60_000_000))
        if position.ends_us is not None:
            position.ends_us = max(position.ends_us, us)
    elif position.cards_played:
        position.start_clock(us)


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
    position.turn_guessed = False
    return Ruling(event.us, RulingKind.TURN_CORRECTED, seat)


def _set_count(position: Position, event: events.Count) -> Ruling | None:
    seat, count = event.seat, event.count
    if position.source.deals:
        return None  # the box holds those cards, and can neither make nor lose one
    if not position.source.follows_play and count and not position.counting:
        count = None  # it would be out of date with the next card
    position.change(seat, cards=count)
    position.counts_guessed = tuple(other for other in position.counts_guessed if other != seat)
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
