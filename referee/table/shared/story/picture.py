"""Awards, graphs and matches as the screen shows them."""

from collections.abc import Iterable, Sequence

from referee.messages.story import Match
from referee.messages.summary import Summary
from referee.messages.views import AwardView, Badge, Column, Epilogue, MatchView
from referee.table.shared.story.awards import Award
from referee.table.shared.story.course import Course
from referee.text.plain_english import listed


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
        "Totals after each round" if summary.rounds else "Cards after each pile",
    )


def match_view(match: Match, badges: Sequence[Badge]) -> MatchView:
    headline = f"{match.winner} wins the match!" if match.winner else f"Best of {match.best_of}"
    ranked = sorted(badges, key=lambda badge: -match.wins(badge.name))
    wins = tuple((badge, match.wins(badge.name)) for badge in ranked)
    return MatchView(headline, wins, match.wins_needed, bool(match.winner))


def match_line(match: Match) -> str:
    """The match that is about to be played, or played on, in a sentence."""
    scores = [f"{name} has won {wins}" for name in match.players if (wins := match.wins(name))]
    first = f"Best of {match.best_of}"
    return f"{first}: {listed(scores)}." if scores else f"{first}: first to {match.wins_needed}."
