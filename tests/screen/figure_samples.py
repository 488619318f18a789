"""Sample views of lists, photo finishes and the camera's picture."""

from referee.messages.views import (
    Badge,
    Banner,
    CameraView,
    Hint,
    Lane,
    ListView,
    PhotoFinishView,
    Row,
    Tone,
    TrialView,
    View,
)
from referee.rules.cards import parse_card

NAMES = ("Ann", "Bob", "Maximiliana-Augustin", "Σοφία", "Даша", "نور الدين", "שרה כהן", "Zoë")
EIGHT = tuple(Badge(number, name) for number, name in enumerate(NAMES, 1))
ANN, BOB = EIGHT[:2]
PAGING = (Hint("#", "next"), Hint("*", "back"))
STEPPING = (Hint("4", "earlier"), Hint("6", "later"), Hint("*", "back"))
AIMING = (Hint("2 8", "up, down"), Hint("4 6", "left, right"), Hint("#", "done"))
PILE = tuple(map(parse_card, ("2D", "7H", "KS", "7C")))
TICKS = tuple((n / 5, f"{n}00 ms" if n else "0") for n in range(6))
SANDWICH = Banner("Bob: sandwich 7 K 7", "23.4 ms before Ann", Tone.GOOD, BOB, PILE[1:])
DUEL = (
    Lane(BOB, 0.8248, 0.8248, "412.4 ms", "first", Tone.GOOD),
    Lane(ANN, 0.5716, 0.8716, "285.8 ms", "23.4 ms behind, with +150 ms"),
)
CROWD = (
    *DUEL,
    *(
        Lane(b, 0.88 + i / 50, 0.88 + i / 50, f"{440 + 10 * i}.0 ms", f"{27 + 10 * i}.6 ms behind")
        for i, b in enumerate(EIGHT[2:7])
    ),
    Lane(EIGHT[7], 1, 1, "500.0 ms", "wrong slap", Tone.BAD),
)
MARKS = ((0.39, 0.28, PILE[1], True), (0.42, 0.29, PILE[2], False), (0.61, 0.7, PILE[1], True))

FIGURES = {
    "photo-2": View(PhotoFinishView("7 of 9", SANDWICH, PILE, DUEL, TICKS, True), STEPPING),
    "photo-8": View(
        PhotoFinishView("9 of 9", SANDWICH, PILE, CROWD, TICKS, True),
        STEPPING,
        ("Not saving: the disk is full",),
    ),
    "photo-camera": View(
        PhotoFinishView("2 of 9", SANDWICH, PILE, CROWD[:4], TICKS, True, 1_000), STEPPING
    ),
    "photo-1": View(
        PhotoFinishView(
            "1 of 1",
            Banner("Ann: wrong slap", "pays 1 card", Tone.BAD, ANN),
            (),
            (Lane(ANN, 0, 0, "", "wrong slap", Tone.BAD),),
            TICKS,
            False,
        ),
        STEPPING,
    ),
    "camera": View(
        CameraView(
            1_000,
            (0.2, 0.1, 0.8, 0.9),
            MARKS,
            (),
            True,
            ("30 frames a second", "Play needs 72% of a core"),
        ),
        AIMING,
    ),
    "camera-warnings": View(
        CameraView(
            1_000,
            (0, 0, 1, 1),
            ((0.01, 0.01, parse_card("10D"), False),),
            (
                "Too dark: add a lamp",
                "Cards too small: lower the camera",
                "Too slow for brisk play: cool the Pi, or use a Pi 5",
            ),
            pace=("15 frames a second", "Play needs 140% of a core"),
        ),
        AIMING,
    ),
    "camera-teaching": View(
        CameraView(
            1_000,
            (0.2, 0.1, 0.8, 0.9),
            MARKS,
            ("No card found: lay it alone, on a darker cloth",),
            teaching=(
                "Lay one card alone inside the frame, and key what it is.",
                "Taught: JOKER ×2 and J",
            ),
        ),
        (Hint("1", "joker"), Hint("B C D", "J Q K"), Hint("*", "forget all"), Hint("#", "done")),
    ),
    "camera-trial": View(
        CameraView(
            1_000,
            (0.2, 0.1, 0.8, 0.9),
            (),
            (),
            trial=TrialView(
                ("Lay them face up, one on another, as fast as you play.",),
                ((parse_card("10D"), True), (parse_card("QS"), False), (None, False)),
                8,
            ),
        ),
        (Hint("#", "I have laid them all"), Hint("*", "back")),
    ),
    "camera-none": View(CameraView(None, (0, 0, 1, 1), (), ("No picture yet",)), AIMING),
    "list-2": View(
        ListView(
            "Reaction test",
            ("", "typical", "head start"),
            (
                Row(("Ann", "281 ms", "+150 ms"), ANN, Tone.GOOD),
                Row(("Bob", "431 ms", "–"), BOB),
            ),
            ("A head start is taken off each slap, only to decide who was first.",),
        ),
        (Hint("#", "use these"), Hint("*", "back")),
    ),
    "list-8": View(
        ListView(
            "Records: Rat Screw",
            (
                "",
                "games rated",
                "wins",
                "piles",
                "races won",
                "wrong slaps",
                "median",
                "best reaction",
            ),
            tuple(
                Row(
                    (b.name, "112", str(40 - i), "1,204", "803", "9%", f"{381 + i} ms", "203.4 ms"),
                    b if i else None,
                    Tone.BAD if i == 5 else Tone.PLAIN,
                )
                for i, b in enumerate(EIGHT)
            ),
            ("In all: 112 games", "Ratings are worked out again.", "3 not finished"),
            "1/2",
        ),
        PAGING,
        ("Not saving: the disk is full",),
    ),
    "list-words": View(
        ListView(
            "Past games",
            ("Date", "", ""),
            (
                Row(("2026-12-25 19:40", "Rat Screw", "Ann and Zoë share the win")),
                Row(("2026-12-24 18:02", "Rat-a-Tat Cat", "Bob wins")),
            ),
            word_columns=(1, 2),
        ),
        PAGING,
    ),
}
