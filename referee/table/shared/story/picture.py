"""Awards, graphs and matches as the screen shows them."""

from collections.abc import Iterable, Sequence

from referee.messages.story import Match
from referee.messages.summary import Summary
from referee.messages.views import AwardView, Badge, Column, Epilogue, MatchView
from referee.table.shared.story.awards import Award
from referee.table.shared.story.course import Course
from referee.text.wording import Text, listed


def epilogue(summary: Summary, course: Course, given: Iterable[Award]) -> Epilogue:
    badges = {tally.seat: Badge(tally.button, tally.name) for tally in summary.tallies}
    graph = []
    for tally in summary.tallies:
        counts = course.of(tally.seat)
        if known := [count for count in counts if count is not None]:
            graph.append(Column(badges[tally.seat], counts, known[-1], tally.won))
    return Epilogue(
        tuple(AwardView(badges[award.seat], award.feat.label, award.figure) for award in given),
        tuple(graph),
        Text("Totals after each round") if summary.rounds else Text("Cards after each pile"),
    )


def match_view(match: Match, badges: Sequence[Badge]) -> MatchView:
    if match.winner:
        headline = Text("{name} wins the match!", name=match.winner)
    else:
        headline = Text("Best of {games}", games=match.best_of)
    ranked = sorted(badges, key=lambda badge: -match.wins(badge.name))
    wins = tuple((badge, match.wins(badge.name)) for badge in ranked)
    return MatchView(headline, wins, match.wins_needed, bool(match.winner))


def match_line(match: Match) -> Text:
    """The match that is about to be played, or played on, in a sentence."""
    scores = [
        Text("{name} has won {wins}", name=name, wins=wins)
        for name in match.players
        if (wins := match.wins(name))
    ]
    if scores:
        return Text("Best of {games}: {scores}.", games=match.best_of, scores=listed(scores))
    return Text("Best of {games}: first to {wins}.", games=match.best_of, wins=match.wins_needed)
