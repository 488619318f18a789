"""A game of Rat-a-Tat Cat at a table, and what its tape says."""

from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatRules
from referee.store.tape.results import ratatat_results
from tests.table.evening import Evening, seated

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
