"""What is in doubt about a pile, as the table sees it."""

from referee.messages.views import PileDoubt
from referee.rules.ratscrew.position import Position
from referee.text.wording import Text, Wording


def pile_doubt(position: Position) -> PileDoubt | None:
    pile = position.pile
    if not position.weighs_doubts or pile.partial or not pile.played:
        return None
    depths = {len(pile.played) - played for played in pile.doubts.gaps}
    bottoms = {account.bottom for account in pile.accounts_as_landed()}
    doubt = PileDoubt(
        gaps=tuple(sorted(depth for depth in depths if depth < len(pile.top))),
        bottom=len(bottoms) > 1 or None in bottoms,
        guessed_bottom=None if pile.bottom else pile.guessed_bottom,
        size=pile.doubts.miscounted,
    )
    return doubt if doubt != PileDoubt() or None in pile.top else None


def why_it_asks(position: Position, us: int) -> Wording:
    """The doubt that keeps the box from ruling on a slap at this time."""
    pile = position.pile
    if pile.doubts.still_possible(us):
        return Text("A card was landing.")
    if not position.in_doubt(us):
        return ""
    if None in pile.top:
        return Text("A card was hard to read.")
    if pile.doubts.gaps:
        return Text("A card may be missing.")
    return Text("The box is not sure of this pile.")
