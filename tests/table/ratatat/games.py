"""A game of Rat-a-Tat Cat at a table, and what its tape says."""

from referee.messages.speech import Say
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatRules
from referee.store.tape.results import ratatat_results
from tests.table.evening import Evening, seated
from tests.words import in_words

NAMES = "Ann", "Bob", "Cy", "Di", "Ed", "Flo"


def playing(seats=2, by_totals=False, **rules):
    evening = Evening(
        seating=seated(*NAMES[:seats]), ratatat=RatATatRules(**rules), by_totals=by_totals
    )
    evening.choose("Rat-a-Tat Cat")
    evening.keys("#")
    return evening


def taped(evening):
    return ratatat_results(RatATat(evening.tape.setup, evening.tape.events))


def scores(evening):
    return [row["scores"] for row in taped(evening)["rounds"]]


def shown(evening):
    """The cards of each hand on the screen."""
    return " ".join("".join(map(str, hand.cards)) or "-" for hand in evening.scene.task.hands)


def marked(evening):
    return next((hand.badge.name for hand in evening.scene.task.hands if hand.marked), None)


def spoken(evening):
    """The last thing that the box said aloud."""
    return in_words(next(o.wording for o in reversed(evening.outputs) if isinstance(o, Say)))
