"""What the camera sees besides the cards that are played, and what each sighting changes."""

from referee.rules.ratscrew import events
from referee.rules.ratscrew.pile import Pile
from referee.rules.ratscrew.position import Position


def begins_a_pile(position: Position, sighting: events.Sighting) -> bool:
    """Whether a pile that awaits its claim has gone, and this may be the next one's lead."""
    gone = position.pile.gone and position.claim_us is not None
    return gone and isinstance(sighting, events.MaybeMissed)


def take_in(position: Position, sighting: events.Sighting) -> None:
    match sighting:
        case events.Bare(us):
            _gone_bare(position, us)
        case events.MaybeMissed(us) if position.pile.may_hold_unseen_cards:
            position.play(events.Landed(us, None, sure=False))  # two cards may make a pattern
        case events.MaybeMissed() if not position.pile.partial:
            position.pile = position.pile.with_gap()
            if position.pile.in_play:  # between piles, it may be only the hand that gathers them
                position.guess_from_here()
        case events.Paid(_, card, sure) if position.pile.in_play and position.rules.penalty_face_up:
            position.pile = position.pile.with_penalty_seen(card, sure=sure)


def _gone_bare(position: Position, us: int) -> None:
    """The pile has been picked up. It can still be slapped until its claim window runs out."""
    pile = position.pile
    if not pile.in_play:
        position.pile = pile.without_doubts()
    elif position.claim_us is not None:
        position.pile = pile._replace(gone=True)
        position.claim_us = max(position.claim_us, us)
    elif position.turn is None:  # the box has lost the turn, and cannot guess who took the pile
        position.pile = Pile()
        position.guess_from_here()
        if position.last_pile:
            position.look_for_winners(between_piles=True)
    else:
        # By the box's account nobody has won it, so the camera has missed a card or is wrong now.
        position.pile = pile.with_gap()._replace(gone=True, may_remain=True)
        position.guess_from_here()
        position.open_claim(us)
