"""Sample views of awards, matches, close races and new records."""

from dataclasses import replace

from referee.messages.views import (
    AwardsView,
    AwardView,
    Column,
    Epilogue,
    GameOverView,
    Highlight,
    MatchView,
    QuestionView,
    Runner,
    View,
    WinnerView,
)
from referee.table.shared.game_menu import game_over_hints
from tests.screen.figure_samples import ANN, BOB, EIGHT, PAGING, SANDWICH

FEATS = (
    ("Fastest hand", "212.4 ms, a record"),
    ("Closest win", "0.84 ms before Maximiliana-Augustin"),
    ("Best comeback", "from 3 cards to 19"),
    ("Steadiest", "varied by about 40 ms"),
    ("Biggest pile", "17 cards"),
    ("Coolest head", "no wrong slap"),
)
RACE = Runner(BOB, 0, "first"), Runner(ANN, 0.1, "+3.2 ms"), Runner(EIGHT[2], 0.8, "+23.4 ms")


def epilogue(badges, match=None):
    def counts(place):
        return tuple(
            abs(52 // len(badges) + (n * (place + 2)) % 7 - n * (place - 1) // 4) for n in range(40)
        )

    wins = tuple((badge, max(0, 2 - place)) for place, badge in enumerate(badges))
    return Epilogue(
        tuple(AwardView(badge, *feat) for badge, feat in zip(badges, FEATS, strict=False)),
        tuple(Column(badge, counts(n), counts(n)[-1]) for n, badge in enumerate(badges)),
        "Cards after each pile",
        match and MatchView(match, wins, 2 if "wins" in match else 3, "wins" in match),
    )


def ended(scene, match=None):
    players = scene.standings if isinstance(scene, GameOverView) else scene.columns
    told = epilogue([player.badge for player in players], match)
    return View(replace(scene, epilogue=told), game_over_hints("photo finish", told))


def stories(gallery):
    """More samples, made from the plain ones."""
    table, crowd, over = (gallery[name].scene for name in ("table-2", "table-8", "game-over-8"))
    winners = [view.scene for view in gallery.values() if isinstance(view.scene, WinnerView)]
    winner = max(winners, key=lambda scene: len(scene.columns))
    over = replace(
        over,
        columns=over.columns[:3],
        standings=tuple(replace(s, figures=s.figures[:3]) for s in over.standings),
    )
    order = tuple(
        (b, f"{n * 12.5} ms later" if n else "first") for n, b in enumerate((BOB, ANN, *EIGHT[2:6]))
    )

    def shown(scene, *highlight, **changes):
        return View(replace(scene, banner=SANDWICH, highlight=Highlight(*highlight), **changes))

    return {
        "close-race-2": shown(table, "Photo finish", "", RACE[:2]),
        "close-race-record": shown(crowd, "A new record!", "Closest win: Bob, 3.2 ms", RACE),
        "close-race-asking-2": shown(
            table,
            "Photo finish",
            "",
            RACE[:2],
            question=QuestionView(order[:2], "", fills=True),
        ),
        "close-race-asking-6": shown(
            crowd,
            "Photo finish",
            "",
            RACE,
            question=QuestionView(order, "", fills=True),
        ),
        "new-record": shown(table, "Bob's best yet!", "Fastest hand: 212.4 ms"),
        "ended-2": ended(replace(over, standings=over.standings[:2]), "Best of 5"),
        "ended-4": ended(replace(over, standings=over.standings[:4]), "Ann wins the match!"),
        "ended-8": ended(over, "Best of 5"),
        "ended-ratatat-few": ended(
            replace(winner, columns=winner.columns[:3]), "Ann wins the match!"
        ),
        "ended-ratatat-many": ended(winner, "Best of 5"),
        "awards": View(AwardsView(epilogue(EIGHT[:5]), "1/2"), PAGING),
        "awards-no-graph": View(AwardsView(replace(epilogue(EIGHT[:3]), graph=())), PAGING[1:]),
    }
