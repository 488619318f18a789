"""Real cards over a reader, and enrolling them."""

from dataclasses import replace

from referee.messages.inputs import TagRead
from referee.messages.problems import READER_OUT
from referee.rules.cards import DECK, card_named
from referee.rules.ratscrew.events import Count
from referee.rules.ratscrew.house import RatScrewRules
from tests.table.evening import WIRED, Evening
from tests.table.ratscrew.games import counts, replay_agrees, ruling, started, top

KIT = replace(WIRED, reader=True)


def reading(capabilities=KIT, **settings):
    return started("reader", capabilities=capabilities, **settings)


def show(evening, tags, gap_ms=700):
    for tag in tags.split():
        evening.hear(TagRead(evening.us, tag))
        evening.wait(gap_ms)


def test_a_card_that_reaches_the_box_after_the_slap_still_counts():
    evening = reading()
    show(evening, "7H")
    evening.press(2, after_ms=20)
    evening.table.add(TagRead(evening.us, "7s"))
    evening.wait(200)
    assert ruling(evening).startswith("Bob: double 7 7")


def test_a_card_in_this_pile_is_never_a_new_card():
    evening = reading()
    show(evening, "7H 7H 2C 3C 4C 7H")
    assert top(evening) == "7H 2C 3C 4C"


def test_nor_is_a_pile_being_picked_up_until_the_reader_is_quiet():
    evening = reading()
    evening.status(READER_OUT, "unplugged")  # the box then knows nobody's count
    evening.status(READER_OUT, None)
    show(evening, "2C 7H 7S")
    evening.slap(2)
    show(evening, "7S 7H 2C 7H", gap_ms=600)
    assert top(evening) == ""
    evening.wait(400)
    show(evening, "2C 7H")
    assert top(evening) == "2C 7H"


def test_a_won_card_is_not_played_while_the_box_knows_that_it_is_under_others():
    evening = reading()
    show(evening, "5D 7H 7S")
    evening.slap(1)
    evening.wait(1500)
    show(evening, "5D 5C")
    assert (top(evening), evening.view.notices) == ("5C", ())
    evening.wait(1500)
    show(evening, "7H")
    assert top(evening) == "5C"
    assert evening.view.notices == ("A card from Ann's stack was read, and not counted",)
    show(evening, "2C")
    assert (top(evening), evening.view.notices) == ("5C 2C", ())


def test_a_winner_with_no_other_cards_plays_the_won_ones():
    evening = reading()
    show(evening, "5D 7H 7S")
    evening.stage.scenes[-1].live.tell(Count(evening.stage.scenes[-1].live.us, 1, 0))
    evening.slap(1)
    evening.wait(1500)
    show(evening, "5D")
    assert top(evening) == "5D"


def test_with_the_whole_deck_enrolled_a_phone_is_a_notice_and_no_card():
    evening = reading(deck={f"T{n}": card for n, card in enumerate(DECK)})
    show(evening, "T1 08A1B2C3 08D4E5F6")
    assert (top(evening), counts(evening)) == ("2S", [25, 26])
    assert evening.view.notices == ("A tag that is not on this deck was read, and not counted",)


def test_ignoring_a_tag_takes_back_the_pile_that_it_lost():
    evening = reading()
    show(evening, "JH 000000078F")
    evening.wait(2000)
    assert counts(evening) == [27, 25]
    evening.keys("*")
    assert (top(evening), counts(evening), evening.scene.flips_left) == ("JH", [25, 26], 1)
    assert replay_agrees(evening)


def test_a_card_on_its_way_is_picked_up_with_the_pile():
    evening = reading()
    show(evening, "7H 7S")
    evening.slap(2)
    show(evening, "9D 7S 7H 9D")
    assert (top(evening), counts(evening)) == ("", [24, 28])


def test_two_decks_have_twins_with_their_own_tags():
    seven = card_named("7H")
    evening = reading(deck={"A1": seven, "B2": seven}, ratscrew=RatScrewRules(decks=2))
    show(evening, "A1 B2")
    assert (top(evening), counts(evening)) == ("7H 7H", [51, 51])


def test_both_printed_jokers_can_be_in_one_pile():
    evening = reading()
    show(evening, "JOKER JOKER 2C 3C JOKER 4C 5C JOKER")
    assert top(evening) == "2C 3C JOKER 4C 5C"


def test_an_unknown_tag_is_announced_and_named_on_the_spot():
    evening = reading()
    show(evening, "2C 0C000621A5 3C")
    assert (top(evening), "does not know" in ruling(evening)) == ("2C ? 3C", True)
    evening.keys("D2")
    assert (top(evening), evening.scene.flips_left) == ("2C KH 3C", 2)
    assert evening.stage.settings.deck == {"0C000621A5": card_named("KH")}
    assert replay_agrees(evening)


def test_a_slap_on_an_unknown_tag_is_asked_about():
    evening = reading()
    show(evening, "7C 0C000621A5")
    evening.slap(1)
    evening.keys("7")
    assert evening.cues[-1] == ("WON", 1)


def test_noise_on_a_line_is_no_card_unless_it_is_named():
    evening = reading(replace(KIT, tags_checked=False))
    show(evening, "2C x~ 12345 3C")
    assert top(evening) == "2C 3C"
    evening.keys("*91")
    show(evening, "12345")
    assert top(evening) == "2C 9S 3C"


def test_play_goes_on_by_ask_while_the_reader_is_away():
    evening = reading()
    show(evening, "2C")
    evening.status(READER_OUT, "The reader is unplugged")
    assert ("The reader is unplugged" in evening.view.notices, evening.scene.top) == (True, None)
    evening.slap(1)
    evening.wait(3000)
    evening.status(READER_OUT, None)
    show(evening, "7H 7S")
    evening.slap(2)
    assert (ruling(evening), evening.view.notices) == ("Bob: double 7 7", ())
    assert replay_agrees(evening)


def enrolling(**settings):
    evening = Evening(KIT, **settings)
    evening.choose("Set-up", "Tagged deck")
    return evening


def test_a_deck_is_enrolled_card_by_card_with_undo_and_warnings():
    evening = enrolling()
    evening.choose("Enrol")
    assert evening.table.needs == {"reader"}
    show(evening, "T0 T0 T1 oops")
    evening.keys("*")
    assert evening.scene.text == ("The tag for the three of spades.",)
    evening.keys("# *A")
    assert "oops" in evening.stage.settings.deck
    evening.keys("*#")
    show(evening, "T0")
    assert evening.scene.error == "That tag is already on the ace of spades"
    assert (evening.scene.prompt, evening.scene.progress) == (
        "Show the three of spades to the reader",
        (2, 52),
    )
    show(evening, " ".join(f"T{n}" for n in range(2, 53)))
    assert evening.stage.settings.deck == {f"T{n}": card for n, card in enumerate(DECK)}


def test_enrolling_picks_up_where_it_stopped_and_one_tag_can_be_replaced():
    evening = enrolling(deck={f"T{n}": card for n, card in enumerate(DECK[:51])})
    evening.choose("Enrol")
    assert evening.scene.cards == (DECK[51],)
    evening.keys("#")
    evening.choose("Replace")
    evening.keys("21")
    show(evening, "NEW")
    deck = evening.stage.settings.deck
    assert (deck["NEW"], "T1" in deck, len(deck)) == (DECK[1], False, 51)


def test_undo_says_how_many_real_cards_must_go_back():
    evening = reading()
    show(evening, "2H 5S")
    evening.slap(1)
    show(evening, "9S 7H")
    evening.keys("*")
    assert evening.scene.text[0].endswith("You would take back the last 2 cards.")
    evening.keys("#")
    assert (evening.scene.banner.headline, top(evening)) == (
        "Undone; take back the last 2 cards",
        "2H 5S",
    )
