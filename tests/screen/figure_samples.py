"""Sample views of lists, photo finishes and the camera's picture."""

from referee.table._views import Badge, Hint, ListView, Row, Tone, View

NAMES = ("Ann", "Bob", "Maximiliana-Augustin", "Σοφία", "Даша", "نور الدين", "שרה כהן", "Zoë")
EIGHT = tuple(Badge(number, name) for number, name in enumerate(NAMES, 1))
ANN, BOB = EIGHT[:2]
PAGING = (Hint("#", "next page"), Hint("*", "back"))

FIGURES = {
    "list-2": View(
        ListView(
            "Reaction test",
            ("", "Typical", "Handicap"),
            (
                Row(("Ann", "281 ms", "+150 ms"), ANN, Tone.GOOD),
                Row(("Bob", "431 ms", "–"), BOB),
            ),
            ("A handicap is added to the quicker player's slaps.",),
        ),
        (Hint("#", "use these"), Hint("*", "back")),
    ),
    "list-8": View(
        ListView(
            "Rat Screw players",
            ("Player", "Games", "Wins", "Piles", "Wrong slaps", "Typical slap", "Fastest slap"),
            tuple(
                Row(
                    (b.name, "112", str(40 - i), "1,204", "9%", f"{381 + i} ms", "203.4 ms"),
                    b if i else None,
                    Tone.BAD if i == 5 else Tone.PLAIN,
                )
                for i, b in enumerate(EIGHT)
            ),
            ("Times count from the card.", "Practice games are left out.", "Since 3 March."),
            "1/2",
        ),
        PAGING,
        ("Not saving",),
    ),
    "list-words": View(
        ListView(
            "Past games",
            ("When", "Game", "Result"),
            (
                Row(("25 Dec 19:40", "Rat Screw", "Ann beat Bob and Zoë")),
                Row(("24 Dec 18:02", "Rat-a-Tat Cat", "Bob won with 23")),
            ),
        ),
        PAGING,
    ),
}
