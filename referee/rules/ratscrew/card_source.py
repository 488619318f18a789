"""The ways in which the box can learn which cards are played."""

from enum import StrEnum


class CardSource(StrEnum):
    """The way in which the box learns which cards are played.

    Ask a source what it can do, by these properties, and never which member it is:

                       ask   caller  reader  camera  box
        follows_play          yes     yes     yes    yes
        sees_real_cards       yes     yes     yes
        timed                         yes     yes    yes
        is_keyed              yes
        reads_tags                    yes
        has_pictures                          yes
        deals                                        yes
    """

    ASK = "ask"
    CALLER = "caller"
    READER = "reader"
    CAMERA = "camera"
    BOX = "box"

    @property
    def follows_play(self) -> bool:
        """Whether the box learns of every card, and so knows the turn and keeps the counts."""
        return self is not CardSource.ASK

    @property
    def sees_real_cards(self) -> bool:
        """Whether the box is told of each real card as it is played."""
        return self.follows_play and not self.deals

    @property
    def timed(self) -> bool:
        """Whether the box knows when each card landed."""
        return self.follows_play and not self.is_keyed

    @property
    def is_keyed(self) -> bool:
        """Whether a person keys each card, a little behind the play."""
        return self is CardSource.CALLER

    @property
    def reads_tags(self) -> bool:
        """Whether each card is known by its tag."""
        return self is CardSource.READER

    @property
    def has_pictures(self) -> bool:
        """Whether the cards come from the camera, which can also show the pile."""
        return self is CardSource.CAMERA

    @property
    def deals(self) -> bool:
        """Whether the box holds the cards itself, and turns them on the screen."""
        return self is CardSource.BOX

    @property
    def resolution_us(self) -> int:
        """How well a timed source knows when a card showed. A reader sees it on its way."""
        return {CardSource.BOX: 1, CardSource.CAMERA: 33_333}.get(self, 100_000)

    @property
    def blind_to(self) -> tuple[str, ...]:
        """The patterns that it cannot support: keys have no suits, and the camera no jokers."""
        if self.has_pictures:
            return "flush", "joker"
        return () if self.timed else ("flush",)
