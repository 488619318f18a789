from referee.messages.inputs import KeyPress, SlapEdge, Typed
from referee.messages.keys import KeyDevice
from tests.table.evening import Evening, seated


def seating(**settings):
    evening = Evening(**settings)
    evening.choose("Rat Screw")
    return evening


def names(evening):
    return [place.name for place in evening.scene.places]


def test_a_slap_takes_a_seat_and_lights_its_lamp():
    evening = seating()
    evening.slap(2, 5, 2)
    assert names(evening) == [None, "Player 2", None, None, "Player 5", None]
    assert evening.table.lit == {2, 5}


def test_a_game_needs_two():
    evening = seating(seating=seated("Ann"))
    evening.keys("#")
    assert evening.view.notices == ("It takes at least two players",)


def test_a_name_is_spelt_as_on_a_telephone_and_then_known():
    evening = seating()
    evening.keys("1")
    evening.choose("A new name")
    evening.keys("2 66A66 0 555 33 9* 33")
    evening.wait(1000)
    evening.keys("33#")
    assert (names(evening)[0], evening.stage.settings.players) == ("Ann Leee", ("Ann Leee",))


def test_a_keyboard_types_any_script_and_its_letters_are_not_keys_or_slaps():
    evening = seating()
    evening.keys("2")
    evening.choose("A new name")
    for text, also in ("ж", None), ("b", "B"), ("q", "slap"), ("2", "2"):
        us = evening.us
        evening.hear(Typed(us, text))
        if also == "slap":
            evening.hear(SlapEdge(us, 1, True), SlapEdge(us + 9000, 1, False))
        elif also:
            evening.hear(KeyPress(us, also, KeyDevice.KEYBOARD))
        evening.wait(50)
    evening.keys("#")
    assert names(evening)[:2] == [None, "жbq2"]


def test_a_keyboard_spells_with_its_sixteen_keys_as_the_screen_says():
    evening = seating()
    evening.keys("1")
    evening.choose("A new name")
    for text in "266a66b#":
        evening.hear(
            Typed(evening.us, text), KeyPress(evening.us, text.upper(), KeyDevice.KEYBOARD)
        )
        evening.wait(50)
    assert names(evening)[0] == "AnN"


def test_known_players_are_picked_from_pages_and_only_once():
    evening = seating(players=tuple(f"Name {n}" for n in range(12)), seating=seated("Name 0"))
    evening.keys("3")
    evening.choose("Name 11")
    assert names(evening)[:3] == ["Name 0", None, "Name 11"]
    evening.keys("2")
    evening.choose("Name 0")
    assert names(evening)[:3] == [None, "Name 0", "Name 11"]


def test_choosing_a_seated_name_swaps_the_two_players_before_play_and_during_it():
    evening = seating(players=("Ann", "Bob", "Cy"), seating=seated("Ann", "Bob", "Cy"))
    evening.keys("1")
    assert [item.value for item in evening.scene.items[:3]] == ["", "swap seats", "swap seats"]
    evening.choose("Cy")
    assert names(evening)[:3] == ["Cy", "Bob", "Ann"]
    evening.keys("##")
    evening.choose("Players", "Change a name", "Bob", "Ann")
    badges = sorted((seat.badge.number, seat.badge.name) for seat in evening.scene.seats)
    assert badges == [(1, "Cy"), (2, "Ann"), (3, "Bob")]


def test_a_nameless_player_who_is_swapped_keeps_their_head_start():
    evening = seating(players=("Ann",), seating=seated("Ann"))
    evening.slap(2)
    evening.keys("2")
    evening.choose("Head start", "A lot")
    evening.keys("21")
    assert (names(evening)[1], notes(evening)) == ("Ann", {"Player 2": "head start", "Ann": ""})


def test_a_name_cannot_be_taken_twice():
    evening = seating(seating=seated("ad"))
    evening.keys("2")
    evening.choose("A new name")
    evening.keys("23#")
    assert evening.scene.error == "The name Ad is taken"


def test_a_handicap_is_shown_in_the_seat_and_in_play():
    evening = seating(seating=seated("Ann", "Bob"))
    evening.keys("2")
    evening.choose("Head start", "A handicap")
    evening.keys("150#")
    assert evening.scene.places[1].note == "+150 ms"
    evening.keys("#")
    assert [seat.note for seat in evening.scene.seats] == ["", "+150 ms"]


def test_a_seat_can_be_freed():
    evening = seating(seating=seated("Ann", "Bob"))
    evening.keys("1")
    evening.choose("Nobody")
    assert names(evening)[:2] == [None, "Bob"]


def test_known_players_keep_their_keys_whoever_is_seated_or_new():
    evening = seating(players=("Ann", "Bob", "Cy"))
    evening.keys("13 2A3# 32 4")
    assert [item.key + item.label for item in evening.scene.items[:4]] == [
        "1Ann",
        "2Bob",
        "3Cy",
        "4D",
    ]
    evening.keys("1")
    assert names(evening)[:4] == ["Cy", "D", "Bob", "Ann"]


def test_clearing_the_seats_waits_for_a_yes():
    evening = seating(seating=seated("Ann", "Bob"))
    evening.keys("DD*")
    assert names(evening)[:2] == ["Ann", "Bob"]
    evening.keys("D#")
    assert not any(names(evening))


def notes(evening):
    return {place.name: place.note for place in evening.scene.places if place.name}


def test_a_handicap_goes_with_its_player_and_comes_back_with_them():
    evening = seating(players=("Ann", "Bob"), seating=seated("Ann"))
    evening.keys("1C6 150# 12")
    assert notes(evening) == {"Bob": ""}
    evening.keys("D# 31")
    assert notes(evening) == {"Ann": "+150 ms"}


def test_a_nameless_players_handicap_follows_their_naming_and_is_left_to_nobody():
    evening = seating(players=("Ann",))
    evening.slap(1, 2)
    evening.keys("1C6 150# 2C6 90# 11 2D")
    evening.slap(2)
    assert notes(evening) == {"Ann": "+150 ms", "Player 2": ""}


def test_a_refused_number_can_be_erased_or_keyed_over():
    evening = seating(seating=seated("Ann"))
    evening.keys("1C6 9000# *")
    assert evening.scene.entry == "900"
    evening.keys("0# 50#")
    assert notes(evening) == {"Ann": "+50 ms"}
