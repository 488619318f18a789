"""What the tracker believes about the pile."""

from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import LandedCard, SeenPile, TopCard
from referee.vision.tracking.rests import RestFrames
from referee.vision.tracking.states import NO_PILE, State


class Account:
    """The tracker's beliefs. Only the `Tracker` changes the state, the cards and the rests.

    The `Observer` moves the top card's outline as it is shoved, and `NewCards` marks old print.
    """

    def __init__(self) -> None:
        self.state = State.BARE
        self.pile = SeenPile()
        self.last_top: TopCard | None = None  # it is remembered after its pile has gone
        self.rests = RestFrames()

    @property
    def top(self) -> TopCard | None:
        """The top card, if there is a pile."""
        return None if self.state in NO_PILE else self.last_top

    def start_pile(self) -> None:
        self.pile = SeenPile()

    def lay(self, us: int, frame: SmallFrame, card: LandedCard) -> None:
        """Make this the top card, which landed at that time."""
        paper = self.last_top.paper if self.last_top else None
        self.last_top = TopCard(us, frame, card, paper)
        if card.seen:
            self.pile.add(card.seen)
        self.pile.has_unread |= not (card.sure and card.seen and card.seen.card.suit)
