"""Ways to sit down to Rat Screw."""

from referee.messages.speech import Say
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed
from referee.store.tape.results import ratscrew_results
from referee.table.ratscrew.game import RatScrewGame
from referee.text.language import english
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
    """How often each player has taken a pile, or in `ask` been first, and their wrong slaps."""
    game = game_of(evening)
    firsts = [ruling.seat for ruling in game.rulings if ruling.unseen]
    players = enumerate(game.position.players, 1)
    return [(player.piles + firsts.count(seat), player.wrong_slaps) for seat, player in players]


def order(evening):
    return [(badge.name, place) for badge, place in evening.scene.question.order]


def hints(evening):
    return {hint.keys: hint.does for hint in evening.view.hints}


def spoken(evening):
    return [english(output.wording) for output in evening.outputs if isinstance(output, Say)]


def replay_agrees(evening):
    setup, events, _ = evening.tape
    return ratscrew_results(replayed(setup, events).game) == ratscrew_results(game_of(evening))
