"""Sample views of every scene. To see them: `python -m tests.screen.gallery FOLDER [800x480…]`."""

import sys
from dataclasses import replace
from pathlib import Path

from referee.messages.keys import KeyDevice
from referee.messages.views import (
    Badge,
    Banner,
    Chair,
    EntryView,
    GameOverView,
    Hint,
    Item,
    MenuView,
    PileDoubt,
    QuestionView,
    RatScrewView,
    SeatingView,
    SeatView,
    Standing,
    Tone,
    View,
)
from referee.rules.cards import parse_card
from referee.runtime.sdl import pygame
from referee.screen.scenes.painter import Painter
from tests.screen.figure_samples import FIGURES
from tests.screen.ratatat_samples import RATATAT
from tests.screen.stick_samples import STICKS
from tests.screen.story_samples import stories


def cards(names):
    return tuple(None if name == "?" else parse_card(name) for name in names.split())


NAMES = ("Ann", "Bob", "Maximiliana-Augustin", "Σοφία", "Даша", "نور الدين", "שרה כהן", "अर्जुन")
EIGHT = tuple(Badge(number, name) for number, name in enumerate(NAMES, 1))
ANN, BOB = EIGHT[:2]
PLAYING = (Hint("A-D", "flip"), Hint("#", "menu"), Hint("*", "undo"))
ASKING = (Hint("#", "good slap"), Hint("*", "bad slap"), Hint("0-9 A-D", "check the cards"))
CHOOSING = (Hint("1-9", "choose"), Hint("*", "back"))
NOTICES = ("Button 2 is stuck", "Not saving: the disk is full", "No camera is plugged in.")
LETTERS = (".-'", "ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ")

TWO_SEATS = RatScrewView(
    seats=(SeatView(ANN, 17, due=True), SeatView(BOB, 26)),
    top=cards("3C 10D 5S 9H QS"),
    pile_size=9,
    bottom=parse_card("4H"),
    turn="Ann answers Bob's queen",
    flips_left=2,
    banner=Banner("Bob: sandwich 7 K 7", "23.4 ms before Ann", Tone.GOOD, BOB, cards("7H KS 7C")),
)
EIGHT_SEATS = RatScrewView(
    seats=(
        SeatView(EIGHT[0], 12, slap_key="q"),
        SeatView(EIGHT[1], 1, note="strike 1 of 3", slap_key="p"),
        SeatView(EIGHT[2], 104, due=True, slap_key="left shift"),
        SeatView(EIGHT[3], 0, note="no cards"),
        SeatView(EIGHT[4], 7, note="+150 ms"),
        SeatView(EIGHT[5], 9),
        SeatView(EIGHT[6], 0, out=True, note="out"),
        SeatView(EIGHT[7], 3),
    ),
    top=cards("KD JOKER AS 8C 10H"),
    pile_size=23,
    bottom=parse_card("JC"),
    face_down=2,
    turn="Maximiliana-Augustin answers Bob's ace",
    flips_left=1,
    banner=Banner("نور الدين: wrong slap", "pays 1 card", Tone.BAD, EIGHT[5]),
    clock="9:41",
    caption="Slaps within 10 ms are a dead heat",
)
TALLIES = tuple(
    SeatView(badge, None, None, races=badge.number, wrong_slaps=2, note="no cards" * (badge == BOB))
    for badge in EIGHT
)
ORDER = tuple(
    (badge, f"{23.4 * i:.1f} ms later" if i else "first") for i, badge in enumerate(EIGHT)
)
KEYED = tuple(zip(("bottom", "4th", "3rd", "2nd", "top"), cards("? ? ? K 7"), strict=True))


def question(seats, *args):
    return RatScrewView(TALLIES[:seats], None, question=QuestionView(ORDER[:seats], *args))


def standings(count):
    return tuple(
        Standing(badge, (str(52 * (i == 0)), str(9 - i), str(i), f"{281 + 37 * i} ms"), i == 0)
        for i, badge in enumerate(EIGHT[:count])
    )


COLUMNS = ("Cards", "piles", "wrong slaps", "best reaction")
PATTERNS = {
    "Double": "7H 7S",
    "Sandwich": "7H ? 7S",
    "Top-bottom": "4D ? ? 4C",
    "Marriage": "KH QH",
    "Tens": "3C 7D",
    "Run-4": "9C 10D JS QH",
    "Joker": "JOKER",
}

UNSEEN = RatScrewView(
    TALLIES[:3],
    None,
    patterns=tuple((name, cards(picture)) for name, picture in PATTERNS.items()),
    before="Before that, Ann first",
    banner=TWO_SEATS.banner,
)


def first(seats, level=1):
    order = tuple((b, "dead heat" if 1 < level > at else by) for at, (b, by) in enumerate(ORDER))
    asked = QuestionView(
        order[:seats],
        "Fewest cards takes it. If equal, go left from whoever flipped" if level > 1 else "",
        level=level,
        fills=True,
    )
    return replace(UNSEEN, question=asked)


GALLERY = {
    "table-2": View(TWO_SEATS, PLAYING),
    "table-8": View(EIGHT_SEATS, PLAYING, NOTICES, KeyDevice.NUMPAD),
    "table-empty": View(
        RatScrewView(
            tuple(SeatView(b, 13, due=b == ANN, slap_key="qpzm"[b.number - 1]) for b in EIGHT[:4]),
            (),
            0,
            turn="Ann to play",
            banner=Banner("Dead heat", "dead heat with Ann and Bob"),
        ),
        PLAYING,
        device=KeyDevice.KEYBOARD,
    ),
    "table-ranks": View(
        replace(
            TWO_SEATS,
            seats=EIGHT_SEATS.seats[:5],
            top=cards("? 10 Q 7 Q"),
            bottom=None,
            lesson="Sandwich! Slap now",
        ),
        PLAYING,
    ),
    "table-doubt": View(
        replace(
            TWO_SEATS,
            seats=tuple(replace(seat, guessed=True) for seat in TWO_SEATS.seats),
            top=cards("3C ? 5S 9H QS"),
            bottom=None,
            doubt=PileDoubt((0, 2), bottom=True, guessed_bottom=parse_card("4H"), size=True),
        ),
        PLAYING,
    ),
    "table-unknown": View(UNSEEN, PLAYING[1:]),
    "table-time-up": View(
        replace(TWO_SEATS, banner=replace(TWO_SEATS.banner, faded=True), penalties=1, time_up=True),
        PLAYING,
    ),
    "first-2": View(first(2), ASKING),
    "first-8": View(first(8, level=2), ASKING, NOTICES[:1]),
    "question-2": View(question(2, "Good slap? Or key the top card"), ASKING),
    "question-8": View(question(8, "Key the 3rd card", KEYED), ASKING, NOTICES[:1]),
    "question-camera": View(
        question(3, "Was Ann's slap good?", (("top", parse_card("KH")),), 1_000), ASKING
    ),
    "menu": View(
        MenuView(
            "referee",
            (Item("1", "Rat Screw"), Item("2", "Rat-a-Tat Cat"), Item("3", "History")),
        ),
        CHOOSING,
    ),
    "menu-explained": View(
        MenuView(
            "Patterns",
            tuple(
                Item(str(key), name, "on", cards(picture), note="Two of a rank, one card between.")
                for key, (name, picture) in zip(range(1, 7), PATTERNS.items(), strict=False)
            ),
        ),
        CHOOSING,
    ),
    "menu-9": View(
        MenuView(
            "House rules",
            (
                *(
                    Item(str(key), name, "on" if key < 4 else "off", cards(picture))
                    for key, (name, picture) in enumerate(PATTERNS.items(), 1)
                ),
                Item("8", "Penalty cards", "1 card"),
                Item("A", NAMES[2], "+150 ms", badge=EIGHT[2]),
            ),
            ("What may be slapped",),
            "2/3",
        ),
        (*CHOOSING, Hint("#", "next")),
        device=KeyDevice.NUMPAD,
    ),
    "message": View(
        MenuView(
            "A turn",
            text=(
                "Flip your top card onto the pile. Play goes left.",
                "1 for a jack, 2 for a queen, 3 for a king, 4 for an ace.",
            ),
        ),
        CHOOSING[1:],
        NOTICES[:2],
    ),
    "entry-name": View(
        EntryView(
            "A new name",
            "Press a key until its letter shows",
            "Zoë",
            "Zoë is already in this game",
            tuple(Hint(str(key), letters) for key, letters in enumerate(LETTERS, 1)),
        ),
        (Hint("#", "done"), Hint("*", "erase")),
    ),
    "entry-number": View(EntryView("Correct a count", "How many cards has Bob?", "26"), CHOOSING),
    "entry-card": View(
        EntryView(
            "Enrol a deck",
            "Show the jack of diamonds to the reader",
            cards=cards("JD"),
            progress=(36, 52),
        ),
        (Hint("*", "undo"),),
    ),
    "seating-2": View(
        SeatingView(
            "Rat Screw",
            (Chair(1, "Ann", "q"), Chair(2, None, "p")),
            ("Slap your button to take a seat",),
        ),
        (Hint("#", "start"),),
    ),
    "seating-8": View(
        SeatingView(
            "Rat Screw",
            (
                *(Chair(b.number, b.name, "qpzmel"[b.number - 1]) for b in EIGHT[:5]),
                Chair(6, NAMES[5], "right shift", "+150 ms"),
                Chair(7, "Nguyễn Thị Ánh", note="medium"),
                Chair(8, None),
            ),
            ("Slap your button to take a seat", "The box deals · Standard rules."),
        ),
        (Hint("#", "start"), Hint("1-8", "who sits there"), Hint("A", "cards"), Hint("*", "back")),
        NOTICES[:1],
    ),
    "game-over-2": View(
        GameOverView("Ann wins", "with every card", COLUMNS, standings(2)),
        (Hint("#", "rematch"), Hint("*", "undo")),
    ),
    "game-over-8": View(
        GameOverView("Ann wins", "with the most cards", COLUMNS, standings(8)),
        (Hint("#", "rematch"), Hint("*", "undo")),
        NOTICES[1:2],
    ),
    **RATATAT,
    **FIGURES,
    **STICKS,
}
GALLERY |= stories(GALLERY)


def camera_frame(us):
    frame = pygame.Surface((640, 480))
    frame.fill((120, 84, 52))
    pygame.draw.rect(frame, "white", (230, 110, 180, 252), border_radius=12)
    return frame


def picture(view, size, painter=None):
    surface = pygame.Surface(size, depth=32)
    (painter or Painter(camera_frame)).draw(surface, view)
    return surface


def main(folder, *sizes):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for size in sizes or ("800x480", "1920x1080"):
        pixels = tuple(map(int, size.split("x")))
        for name, view in GALLERY.items():
            pygame.image.save(picture(view, pixels), Path(folder, f"{name}-{size}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
