"""Views of Rat-a-Tat Cat and of help, got by playing."""

from dataclasses import replace
from random import Random

from referee.rules.ratatat.setup import RatATatRules
from tests.table.evening import Evening, seated

SIX = ("Ann", "Bob", "Maximiliana-Augustin", "Σοφία", "Даша", "Grandpa")


def _samples():
    evening = Evening(seating=seated("Ann", "Bob", "Cy"), ratatat=RatATatRules(limit=40))
    yield "home", evening.table.view()
    evening.choose("Rat-a-Tat")
    evening.keys("#")
    yield "ratatat-play", evening.table.view()
    evening.keys("30772 1120 9998")
    evening.wait(2000)
    yield "ratatat-mending", evening.table.view()
    evening.keys("#")
    yield "ratatat-checking", evening.table.view()
    evening.keys("*")
    yield "ratatat-undo", evening.table.view()
    evening.keys("*")
    evening.wait(20_000)
    evening.slap(2)
    yield "ratatat-call", evening.table.view()
    evening.keys("4425 44B")
    yield "ratatat-power", evening.table.view()
    evening.keys("41")
    yield "ratatat-warning", replace(evening.table.view(), notices=("Button 2 (Bob) is stuck",))
    evening.keys("# D 6# 9#3# #122 3")
    yield "ratatat-correcting", evening.table.view()
    evening.keys("5# #5 3")
    yield "help-powers", evening.table.view()

    evening = Evening(seating=seated(*SIX), ratatat=RatATatRules(rounds=40), by_totals=True)
    evening.choose("Rat-a-Tat")
    evening.keys("#")
    rng = Random(4)
    for number in range(40):
        evening.wait(10_000)
        evening.slap(rng.randint(1, 6))
        if number == 39:
            yield "ratatat-call-6", evening.table.view()
            evening.keys("D 3072 15 8")
            yield "ratatat-40", evening.table.view()
            evening.keys("*** *#")
            evening.keys("3072 1158 9990 4466 9981 2357")
        else:
            evening.keys("".join(f"{rng.randint(0, 36)}#" for _ in SIX), gap_ms=0)
    yield "ratatat-winner", evening.table.view()
    evening.wait(2000)
    evening.keys("BA")
    yield "ratatat-sheet", evening.table.view()
    evening.keys("* #8 #1 2 1 3072")
    yield "ratatat-checking-6", evening.table.view()

    evening = Evening(players=(*SIX, "Cy", "Di", "Ed", "Flo"), seating=seated(*SIX[:3]))
    evening.keys("1 2")
    yield "names", evening.table.view()


RATATAT = dict(_samples())
