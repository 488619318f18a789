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
    yield "ratatat-too-many", evening.table.view()
    evening.keys("B 3072")
    yield "ratatat-checking", evening.table.view()
    evening.keys("#")
    yield "ratatat-next", evening.table.view()
    evening.keys("*")
    yield "ratatat-undo", evening.table.view()
    evening.keys("*")
    evening.slap(2)
    yield "ratatat-call", evening.table.view()
    evening.keys("4425 44")
    yield "ratatat-keying", evening.table.view()
    evening.keys("41")
    yield "ratatat-warning", replace(evening.table.view(), notices=("Button 2 is stuck",))
    evening.keys("C")
    yield "ratatat-this-round", evening.table.view()
    evening.keys("3* 3")
    yield "ratatat-totals", evening.table.view()
    evening.keys("#*# 0## #")
    evening.choose("Players", "Someone joins", "Button 4", "A new name")
    evening.keys("3#")
    yield "ratatat-latecomer", evening.table.view()
    evening.keys("#122 3")
    yield "ratatat-correcting", evening.table.view()
    evening.keys("5# #5 3")
    yield "help-powers", evening.table.view()

    evening = Evening(seating=seated(*SIX), ratatat=RatATatRules(rounds=40), by_totals=True)
    evening.choose("Rat-a-Tat")
    evening.keys("#")
    yield "ratatat-play-6", evening.table.view()
    rng = Random(4)
    for _ in range(39):
        evening.slap(rng.randint(1, 6))
        evening.keys("".join(f"{rng.randint(0, 36)}#" for _ in SIX) + "#", gap_ms=0)
    evening.slap(3)
    yield "ratatat-call-6", evening.table.view()
    evening.keys("C3* 3072 1158 99")
    yield "ratatat-40", evening.table.view()
    evening.keys("0 4466 9981 2357 #")
    yield "ratatat-too-few-6", evening.table.view()
    evening.slap(3)
    evening.keys("9990")
    yield "ratatat-checking-6", evening.table.view()
    evening.keys("#")
    yield "ratatat-winner", evening.table.view()
    evening.keys("BA")
    yield "ratatat-sheet", evening.table.view()

    evening = Evening(players=(*SIX, "Cy", "Di", "Ed", "Flo"), seating=seated(*SIX[:3]))
    evening.keys("1 2")
    yield "names", evening.table.view()


RATATAT = dict(_samples())
