"""What is moving, worked out from how each view differs from the last.

A view is always shown whole from its first frame; movement is only added to it. Nothing here looks
at a card's rank, so no movement can give a pattern away.
"""

from typing import Final, NamedTuple

from referee.messages.views import GameOverView, RatATatView, RatScrewView, SceneView, WinnerView

_SETTLING_S: Final = 0.12
_TAKING_S: Final = 0.5
_PAYING_S: Final = 0.4
_CHEERING_S: Final = 4.0


class Moves(NamedTuple):
    """How far each movement has got, from 0 to 1. Seats go by their button's number."""

    settling: float | None = None  # the top card
    taking: tuple[tuple[int, float], ...] = ()  # the pile, to a seat
    paying: tuple[tuple[int, float], ...] = ()  # a penalty card, from a seat
    cheering: float | None = None


class Motion:
    """The tracker of animations. It compares each view with the last, and times what moves."""

    def __init__(self) -> None:
        self._scene: SceneView | None = None
        self._played = False  # a game has been shown since the last celebration
        # When each movement began.
        self._settling: float | None = None
        self._taking: dict[int, float] = {}
        self._paying: dict[int, float] = {}
        self._cheering: float | None = None

    def follow(self, scene: SceneView, now_s: float) -> Moves:
        """The movements to draw, now that this is the scene."""
        before, self._scene = self._scene, scene
        if scene is not before:
            self._follow_the_cards(before, scene, now_s)
            self._follow_the_game(scene, now_s)
        return Moves(
            _progress(self._settling, now_s, _SETTLING_S),
            _under_way(self._taking, now_s, _TAKING_S),
            _under_way(self._paying, now_s, _PAYING_S),
            _progress(self._cheering, now_s, _CHEERING_S),
        )

    def _follow_the_cards(self, old: SceneView | None, new: SceneView, now_s: float) -> None:
        if not (
            isinstance(old, RatScrewView)
            and isinstance(new, RatScrewView)
            and not new.question
            and [seat.badge for seat in old.seats] == [seat.badge for seat in new.seats]
        ):
            self._settling, self._taking, self._paying = None, {}, {}
            return
        if new.top != old.top:
            landed = new.top and new.top[:-1] == (old.top or ())[-4:] and not old.question
            self._settling = now_s if landed else None
        paid = old.pile_size is None or new.pile_size is None or new.pile_size > old.pile_size
        for was, seat in zip(old.seats, new.seats, strict=True):
            if (seat.piles or 0) > (was.piles or 0):
                self._taking, self._paying = {seat.badge.number: now_s}, {}
            if seat.wrong_slaps > was.wrong_slaps and paid and was.count != 0:
                self._paying[seat.badge.number] = now_s
        if new.top:  # the next pile has begun, and nothing may pass over it
            self._taking = {}

    def _follow_the_game(self, scene: SceneView, now_s: float) -> None:
        if not _has_a_winner(scene):
            self._cheering = None
            self._played |= isinstance(scene, RatScrewView | RatATatView)
        elif self._played:
            self._cheering, self._played = now_s, False


def _has_a_winner(scene: SceneView) -> bool:
    if isinstance(scene, GameOverView):
        return any(standing.won for standing in scene.standings)
    return isinstance(scene, WinnerView)


def _progress(began_s: float | None, now_s: float, length_s: float) -> float | None:
    if began_s is None or now_s - began_s >= length_s:
        return None
    return (now_s - began_s) / length_s


def _under_way(
    began_s: dict[int, float], now_s: float, length_s: float
) -> tuple[tuple[int, float], ...]:
    shares = ((button, _progress(at_s, now_s, length_s)) for button, at_s in began_s.items())
    return tuple((button, share) for button, share in shares if share is not None)
