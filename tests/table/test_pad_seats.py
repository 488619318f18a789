from dataclasses import replace

import pytest

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import PadButton, PadEdge, PadPlugged, SlapEdge
from referee.rules.ratscrew.card_source import CardSource
from tests.table.evening import Evening, seated

KIT = Capabilities(wired_buttons=6, slap_keys=tuple("qpzmtvul"))


def at_the_seats(**settings):
    evening = Evening(KIT, source=CardSource.BOX, **settings)
    evening.hear(PadPlugged(evening.us, 1, True), PadPlugged(evening.us, 2, True))
    evening.choose("Rat Screw")
    return evening


def tap(evening, *buttons):
    """Each is (pad, number). All go down in the same pump."""
    for button in buttons:
        for after_us, closed in (0, True), (2_000, False):
            evening.table.add(PadEdge(evening.us + after_us, PadButton(*button), closed, 10_000))
    evening.wait(500)


def places(evening):
    return {p.number: (p.name, p.slap_key) for p in evening.scene.places if p.name}


def slapper(evening, button):
    said = len(evening.said)
    tap(evening, button)
    return [line.partition(":")[0] for line in evening.said[said:] if ": wrong slap" in line]


def test_any_button_of_any_pad_takes_the_next_free_seat():
    evening = at_the_seats()
    evening.slap(2)
    tap(evening, (2, 9), (1, 4))
    tap(evening, (1, 5))
    tap(evening, (2, 9))
    assert places(evening) == {
        1: ("Player 1", "pad"),
        2: ("Player 2", ""),
        3: ("Player 3", "pad"),
        4: ("Player 4", "pad"),
    }
    assert "within 10 ms are level" in evening.scene.text[0]
    evening.keys("#5")
    assert slapper(evening, (1, 4)) == ["Player 3"]
    assert slapper(evening, (1, 6)) == []


def test_a_ninth_button_finds_no_seat_and_a_menu_gives_none():
    evening = at_the_seats()
    evening.keys("*")
    tap(evening, (2, 1))
    evening.choose("Rat Screw")
    assert places(evening) == {}
    for number in range(1, 10):
        tap(evening, (1, number))
    assert len(places(evening)) == 8


@pytest.mark.parametrize(("by", "resolution_us"), [("wire", 1), ("pad", 10_000), ("key", 10_000)])
def test_the_dead_heat_follows_what_took_the_seat_and_not_its_number(by, resolution_us):
    evening = at_the_seats()
    evening.slap(1)
    if by == "pad":
        tap(evening, (1, 1))
    else:
        evening.hear(SlapEdge(evening.us, 2, True, resolution_us))
        evening.wait(100)
    evening.keys("#")
    assert evening.tape.setup.resolution_us == resolution_us
    assert bool(evening.scene.caption) == (by != "wire")


@pytest.mark.parametrize(("by_kernel", "resolution_us"), [(True, 2_000), (False, 10_000)])
def test_the_dead_heat_is_the_coarsest_devices_if_the_kernel_times_it(by_kernel, resolution_us):
    evening = at_the_seats()
    evening.stage.capabilities = replace(KIT, usb_timed_by_kernel=by_kernel)
    evening.hear(PadEdge(evening.us, PadButton(1, 1), True, 1_000))
    evening.hear(SlapEdge(evening.us, 2, True, 2_000))
    evening.wait(100)
    evening.keys("#")
    assert evening.tape.setup.resolution_us == resolution_us


def test_players_who_are_already_in_a_game_are_asked_in_turn_and_pay_no_penalty():
    evening = at_the_seats(seating=seated("Ann", "Bob", "Cy"))
    evening.keys("#5")
    tap(evening, (2, 3))
    assert evening.view.notices == ("Bob: press your button",)
    evening.slap(2)
    assert evening.view.notices == ("Cy: press your button",)
    tap(evening, (1, 1))
    assert evening.view.notices == ()
    assert not any("wrong slap" in line for line in evening.said)
    assert slapper(evening, (1, 1)) == ["Cy"]


def test_an_idle_pad_costs_wired_players_nothing():
    evening = at_the_seats(seating=seated("Ann", "Bob"))
    evening.keys("#5")
    assert evening.view.notices == ()
    evening.slap(1)
    assert evening.said[-1].startswith("Ann: wrong slap")


def test_a_latecomer_presses_to_get_a_button():
    evening = at_the_seats(players=("Cy",))
    evening.slap(1, 2)
    evening.keys("#5#")
    evening.choose("Players", "Someone joins", "Button 7", "Cy")
    tap(evening, (1, 1))
    assert slapper(evening, (1, 1)) == ["Cy"]


def test_an_unplugged_pad_is_named_and_keeps_its_seat_unless_another_takes_it():
    evening = at_the_seats(seating=seated("Ann", "Bob"))
    tap(evening, (1, 1), (2, 1))
    evening.keys("#5")
    evening.hear(PadPlugged(evening.us, 1, False))
    assert evening.view.notices[0] == "Ann's pad is unplugged"
    evening.hear(PadPlugged(evening.us, 1, True))
    assert slapper(evening, (1, 1)) == ["Ann"]
    evening.hear(PadPlugged(evening.us, 1, False))
    tap(evening, (2, 2))
    assert (slapper(evening, (2, 2)), evening.view.notices) == (["Ann"], ())


def test_a_wired_button_takes_its_seat_back_and_clearing_frees_the_pads():
    evening = at_the_seats(seating=seated("Ann"))
    tap(evening, (1, 1))
    evening.slap(1)
    tap(evening, (1, 1))
    assert places(evening) == {1: ("Ann", ""), 2: ("Player 2", "pad")}
    evening.keys("D#")
    tap(evening, (1, 1))
    assert places(evening) == {1: ("Player 1", "pad")}
