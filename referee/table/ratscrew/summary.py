"""What is kept of a game of Rat Screw, and which of its times are fit to be records."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from referee.messages.summary import GameEnd, Summary, Tally, Timed
from referee.rules.players import is_guest
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.position import Ending, Position
from referee.rules.ratscrew.rulings import Ruling, RulingKind, races_won

_COARSEST_US: Final = 50_000
_QUICKEST_US: Final = 100_000  # any quicker, and the hand was moving before the card showed


def summary_of(game: RatScrew, said: Iterable[tuple[int, str]]) -> Summary:
    position = game.position
    wins = [r for r in game.rulings if r.kind is RulingKind.SLAP_WON and not r.doubtful]
    reactions, closest = _reactions(wins, game.setup.source), _closest(wins, position)
    races = races_won(game.rulings)
    # A game from an old tape keeps the piles that it showed.
    knows_piles = not (position.played_unseen and game.setup.names_the_first)
    tallies = []
    for seat in position.order:
        player, own = position[seat], reactions.get(seat, [])
        margin, loser = closest.get(seat, (None, None))
        tallies.append(
            Tally(
                seat,
                player.name,
                player.button,
                won=seat in position.winners,
                score=player.cards,
                status="left" if player.gone else "out" if player.out else "",
                computer=player.computer is not None,
                guest=is_guest(player.name),
                piles=player.piles if knows_piles else None,
                races_won=races[seat],
                wrong_slaps=player.wrong_slaps,
                reactions_us=tuple(each.us for each in own),
                reaction_resolution_us=max((each.resolution_us for each in own), default=None),
                closest=margin,
                closest_to=loser,
            )
        )
    ending = GameEnd[(position.ending or Ending.DECLARED).name] if position.winners else None
    return Summary(ending, tuple(tallies), rulings=tuple(said))


def _reactions(wins: Iterable[Ruling], source: CardSource) -> dict[int, list[Timed]]:
    """The reaction times of all who slapped a pattern, first or not, without handicaps."""
    reactions: dict[int, list[Timed]] = defaultdict(list)
    for win in wins:
        resolution_us = max(win.resolution_us, source.resolution_us)
        if win.seat and win.patterns and win.card_us is not None and resolution_us <= _COARSEST_US:
            for seat, us in (win.seat, win.us), *((loser.seat, loser.us) for loser in win.losers):
                if us - win.card_us >= _QUICKEST_US:
                    reactions[seat].append(Timed(us - win.card_us, resolution_us))
    return reactions


def _closest(wins: Iterable[Ruling], position: Position) -> dict[int, tuple[Timed, int]]:
    """Each seat's narrowest measured win over a person, if no handicap made the margin."""
    closest: dict[int, tuple[Timed, int]] = {}
    for win in wins:
        if win.seat and win.won_a_race and not win.tied:
            second = win.losers[0]
            measured = win.measured(second) and second.by_us > win.resolution_us
            race = Timed(second.by_us, win.resolution_us), second.seat
            if measured and not position[second.seat].computer:
                closest[win.seat] = min(race, closest.get(win.seat, race))
    return closest
