"""A position as the table sees it. It shows nothing that the box does not know."""

from collections.abc import Iterable
from typing import Final

from referee.messages.capabilities import Capabilities
from referee.messages.views import Badge, Banner, GameOverView, RatScrewView, SeatView, Standing
from referee.rules.cards import Card, Rank
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.rulings import Ruling, races_won
from referee.table.ratscrew.doubt_view import pile_doubt
from referee.table.ratscrew.words import outcome
from referee.table.shared.clock import minutes_and_seconds
from referee.table.shared.head_start import handicap_note
from referee.text.wording import Term, Text, Wording, joined, listed

_ANSWERS: Final = {
    Rank.JACK: Text("{name} answers {owner}'s jack"),
    Rank.QUEEN: Text("{name} answers {owner}'s queen"),
    Rank.KING: Text("{name} answers {owner}'s king"),
    Rank.ACE: Text("{name} answers {owner}'s ace"),
}


def table_view(
    position: Position,
    rulings: Iterable[Ruling],
    capabilities: Capabilities,
    game_us: int,
    *,
    teaching: bool,
) -> RatScrewView:
    pile, challenge = position.pile, position.challenge
    races = races_won(rulings if position.played_unseen else ())
    face_up = len(pile.penalties) if position.rules.penalty_face_up else 0
    teaches = teaching and not (pile.partial or position.in_doubt(game_us))
    lesson = position.showing.patterns if teaches else ()
    return RatScrewView(
        seats=tuple(_seat(position, seat, races[seat], capabilities) for seat in position.present),
        top=pile.top if position.source.follows_play else None,
        pile_size=pile.size,
        bottom=pile.bottom,
        face_down=0 if pile.partial else len(pile.under) - face_up,
        penalties=0 if pile.partial else face_up - min(face_up, pile.turned),
        patterns=() if position.source.follows_play or position.stopped else _patterns(position),
        time_up=time_is_up(position, game_us),
        turn=_turn_or_guess(position),
        flips_left=challenge.flips_left if challenge and position.turn else None,
        clock=_clock(position, game_us),
        lesson=_lesson(lesson) if lesson else "",
        doubt=pile_doubt(position),
    )


def game_over_view(
    position: Position, rulings: Iterable[Ruling], last: Banner | None
) -> GameOverView:
    seats = position.present
    seats.sort(
        key=lambda s: (s not in position.winners, position[s].out, -(position[s].cards or 0))
    )
    with_cards = all(position[seat].cards is not None for seat in seats)
    standings, races = [], races_won(rulings)
    for seat in seats:
        player = position[seat]
        cards = (
            (Term("of a player", "out") if player.out else str(player.cards),) if with_cards else ()
        )
        won = races[seat] if position.played_unseen else player.piles
        figures = (*cards, str(won), str(player.wrong_slaps))
        standings.append(
            Standing(Badge(player.button, player.name), figures, seat in position.winners)
        )
    headline, how = outcome(position)
    reason = joined(". ", (how, joined(", ", (last.headline, last.detail)))) if last else how
    what = Text("races won") if position.played_unseen else Text("piles")
    columns = (*((Text("cards"),) if with_cards else ()), what, Text("wrong slaps"))
    return GameOverView(headline, reason, columns, tuple(standings))


def time_is_up(position: Position, game_us: int) -> bool:
    """Whether the clock has run out, and the last pile is still being played."""
    return position.ends_us is not None and game_us >= position.ends_us and not position.stopped


def _lesson(patterns: tuple[str, ...]) -> Text:
    first, *others = (PATTERNS[name] for name in patterns)
    return Text("{patterns}! Slap now", patterns=listed([first.title, *(p.name for p in others)]))


def _patterns(position: Position) -> tuple[tuple[Wording, tuple[Card | None, ...]], ...]:
    names = position.rules.for_source(position.source).patterns
    return tuple((PATTERNS[name].title, picture(name)) for name in names)


def _seat(position: Position, seat: int, races: int, capabilities: Capabilities) -> SeatView:
    player, strikes = position[seat], position.rules.strikes
    strike = Text("strike {number} of {total}", number=player.strikes, total=strikes)
    notes = [
        Text("no cards") if player.cards == 0 and seat not in position.counts_guessed else "",
        strike if 0 < player.strikes < strikes else "",
        handicap_note(player.handicap_us // 1000),
    ]
    return SeatView(
        Badge(player.button, player.name),
        player.cards,
        None if position.played_unseen else player.piles,
        player.wrong_slaps,
        due=seat == position.turn and not position.stopped,
        out=player.out,
        note=Term("of a player", "out") if player.out else joined(", ", notes),
        slap_key="" if player.computer else capabilities.slap_key(player.button),
        guessed=seat in position.counts_guessed and not player.out,
        races=races,
    )


def _turn_or_guess(position: Position) -> Wording:
    turn = _turn(position)
    return Text("{turn} (a guess)", turn=turn) if turn and position.turn_guessed else turn


def _turn(position: Position) -> Wording:
    if position.stopped:
        return ""
    if position.claim_us is not None:
        return Text("{name} is taking the pile", name=position[position.claimant].name)
    if position.turn is None:
        return ""
    name = position[position.turn].name
    if challenge := position.challenge:
        return _ANSWERS[challenge.rank].given(name=name, owner=position[challenge.owner].name)
    return (Text("{name} to play") if position.pile.in_play else Text("{name} leads")).given(
        name=name
    )


def _clock(position: Position, game_us: int) -> Wording:
    if position.last_pile:
        return Text("last pile")
    if position.ends_us is not None:
        return minutes_and_seconds(position.ends_us - game_us)
    minutes = position.rules.minutes
    return minutes_and_seconds(round(minutes * 60_000_000)) if minutes else ""
