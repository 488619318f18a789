"""Ways to sit down to Rat Screw."""

from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed
from referee.store.tape.results import ratscrew_results
from referee.table.ratscrew.game import RatScrewGame
from tests.rules.ratscrew.game import NAMES, cards
from tests.table.evening import WIRED, Evening, seated


def started(source, players=2, capabilities=WIRED, **settings):
    """Through the menus, as a family would."""
    evening = Evening(
        capabilities, seating=seated(*NAMES[:players]), source=CardSource(source), **settings
    )
    evening.choose("Rat Screw")
    evening.keys("#")
    return evening


def stacked(*stacks, **settings):
    """The box deals these stacks."""
    evening = Evening(**settings)
    setup = RatScrewSetup(NAMES[: len(stacks)], stacks=tuple(map(cards, stacks)))
    evening.stage.open(RatScrewGame(evening.stage, setup, rematch=evening.stage.home))
    return evening


def game_of(evening):
    return next(s for s in evening.stage.scenes if isinstance(s, RatScrewGame)).live.game


def ruling(evening):
    banner = evening.scene.banner
    return f"{banner.headline}, {banner.detail}" if banner.detail else banner.headline


def top(evening):
    return " ".join(str(card or "?") for card in evening.scene.top)


def counts(evening):
    return [seat.count for seat in evening.scene.seats]


def tallies(evening):
    """Each player's piles and wrong slaps."""
    return [(player.piles, player.wrong_slaps) for player in game_of(evening).position.players]


def replay_agrees(evening):
    setup, events, _ = evening.tape
    return ratscrew_results(replayed(setup, events).game) == ratscrew_results(game_of(evening))
