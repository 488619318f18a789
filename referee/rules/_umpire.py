"""Makes each ruling of Rat Screw, once it is known which is due, and can take any of them back."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import Final, NamedTuple

from referee.rules import _events as events
from referee.rules._corrections import correct
from referee.rules._house import CardSource
from referee.rules._moves import Moves, cards_in, noting, rewrite
from referee.rules._patterns import Sight
from referee.rules._position import CLAIM_WINDOW_US, Position
from referee.rules._question import ONE_QUESTION_US
from referee.rules._race import Race, behind
from referee.rules._record import Record
from referee.rules._rulings import Kind, Ruling

AMNESTY_US: Final = 1_000_000  # after a win, no slap is penalised
SAME_SLAP_US: Final = 300_000
LATE_CARD_US: Final = 500_000
BOUNCE_US: Final = 11_000  # the longest closing bounce: how wrong a lost edge can make a time
_OVERTURN_REACH: Final = 64


class _Win(NamedTuple):
    """The last slap that won, to which late slaps and a late card are added."""

    slap: events.Slap
    ruling: int
    amnesty_ends_us: int
    due: int | None  # who a card on its way is charged to; None once one has come


class _State(NamedTuple):
    position: Position
    win: _Win | None
    moves: Moves


class Umpire:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.record: Record[_State] = Record()
        self.moves: Moves = ()
        self._win: _Win | None = None
        self._lost_edge_us: int | None = None

    # Cards

    def flip(self, flip: events.Flip) -> None:
        card, onto = self.position.next_card, len(self.position.pile.played)
        if card and flip.card in (None, card) and flip.onto in (None, onto):
            self.position.play(events.Landed(flip.us, card))

    def land(self, landed: events.Landed) -> None:
        if self._goes_with_won_pile(landed):
            return
        if self.position.claim_us is not None:  # its owner has collected, and this is their lead
            self.claim(landed.us)
        if self.position.stopped:
            return
        if self.position.source is CardSource.CALLER:
            self._checkpoint()
        self._note(landed)
        self.position.play(landed)

    def name(self, named: events.Named) -> None:
        """Play the top card again as what it is, since a challenge may hang on it."""
        top, last = self.position.pile.top[-1:], cards_in(self.moves)[:1]
        if not (top and last) or last[0].sure or self.position.stopped:
            return
        if top[0] and top[0].rank is not named.card.rank:  # the table has keyed another
            return
        if rewritten := rewrite(self.moves, self.position, events.Change(named.us, named.card)):
            self.moves, self.position = rewritten
            if self.position.claim_us is not None:
                self.position.claim_us = max(self.position.claim_us, named.us)

    def claim(self, us: int) -> None:
        if self.position.stopped:
            return
        self._checkpoint()
        self._note(events.Tick(us))
        seat = self.position.claimant
        self.record.rule(Ruling(us, Kind.PILE_CLAIMED, seat, self.position.collect(seat)))

    def _goes_with_won_pile(self, landed: events.Landed) -> bool:
        win = self._win
        if not (win and win.due and self.position.source.timed):
            return False
        if landed.us > win.slap.us + LATE_CARD_US:
            return False
        self.position.add_late_card(landed, win.slap.seat, win.due)
        self._win = win._replace(due=None)
        if (cards := self.record.log[win.ruling].cards) is not None:
            self.record.amend(win.ruling, cards=cards + 1)
        return True

    # Slaps

    def award(self, race: Race, seat: int) -> None:
        self._checkpoint()
        position, winner = self.position, race.slaps[seat]
        due = position.claimant if position.claim_us is not None else position.turn
        card_us, tied = position.pile.landed_us, len(race.tied) - 1
        won_us = max(winner.us, race.closes_us - race.dead_heat_us - 1)
        losers = tuple(behind(position, slap, winner) for slap in race.order if slap != winner)
        ruling = Ruling(
            winner.us,
            Kind.SLAP_WON,
            seat,
            position.collect(seat),
            race.patterns,
            race.sight,
            card_us,
            losers,
            tied,
            resolution_us=race.resolution_us,
        )
        self._win = _Win(winner, self.record.rule(ruling), won_us + AMNESTY_US, due or seat)
        self.moves = ()
        self._mark_doubt()

    def came_second(self, slap: events.Slap) -> bool:
        """If the pile was won a moment ago, add the slap to its losers, at no cost."""
        win = self._win
        if win is None or slap.us > win.amnesty_ends_us:
            return False
        ruling = self.record.log[win.ruling]
        if slap.seat not in (ruling.seat, *(loser.seat for loser in ruling.behind)):
            losers = (*ruling.behind, behind(self.position, slap, win.slap))
            self.record.amend(
                win.ruling,
                behind=tuple(sorted(losers, key=lambda loser: loser.by_us)),
                resolution_us=max(ruling.resolution_us, slap.resolution_us),
            )
            self._mark_doubt()
        return True

    def lost_edge(self, us: int) -> None:
        self._lost_edge_us = us
        self._mark_doubt()

    def _mark_doubt(self) -> None:
        if self._win is None or self._lost_edge_us is None:
            return
        ruling = self.record.log[self._win.ruling]
        for loser in ruling.behind:
            near = min(abs(self._lost_edge_us - us) for us in (ruling.us, loser.us)) <= BOUNCE_US
            if near and loser.by_us < BOUNCE_US:
                self.record.amend(self._win.ruling, doubtful=True)

    def wrong(self, slaps: Sequence[events.Slap], sight: Sight) -> None:
        """Charge the slaps that have no excuse."""
        self.charge([slap for slap in slaps if not self._excused(slap)], sight)

    def _excused(self, slap: events.Slap) -> bool:
        position = self.position
        penalised_us, covered_us = position[slap.seat].penalised_us, position.pile.covered_us
        if self.came_second(slap):
            return True
        if penalised_us is not None and slap.us - penalised_us <= SAME_SLAP_US:
            return True
        grace_us = position.rules.covered_grace_ms * 1000
        if position.source.timed and covered_us is not None and slap.us - covered_us < grace_us:
            self.record.remark(Ruling(slap.us, Kind.SLAP_FORGIVEN, slap.seat))
            return True
        return False

    def charge(self, slaps: Sequence[events.Slap], sight: Sight) -> None:
        if slaps:
            self._checkpoint()
        position = self.position
        for slap in takewhile(lambda _: not position.stopped, slaps):
            self._note(slap)
            paid, card_us = position.penalise(slap.us, slap.seat), position.pile.landed_us
            self.record.rule(Ruling(slap.us, Kind.SLAP_WRONG, slap.seat, paid, (), sight, card_us))
            if position[slap.seat].out:
                self.record.rule(Ruling(slap.us, Kind.ELIMINATED, slap.seat))

    # The table's corrections

    def correct(self, event: events.Correction) -> None:
        ruling: Ruling | None
        if isinstance(event, events.TakeBack | events.Change | events.Missed):
            sees = self.position.source not in (CardSource.BOX, CardSource.ASK)
            rewritten = rewrite(self.moves, self.position, event) if sees else None
            if rewritten is None:
                return
            (moves, position), ruling = rewritten, Ruling(event.us, Kind.CARDS_CORRECTED)
            _restart_claim(position, event.us)
        else:
            moves, position = (), self.position.copy()
            ruling = correct(position, event)
        if ruling:
            self._checkpoint()
            self.position, self.moves = position, moves
            self._win = self._win._replace(due=None) if self._win else None
            self.record.rule(ruling)

    def change_source(self, source: CardSource) -> None:
        if CardSource.BOX not in (source, self.position.source):
            self.position.take_cards_from(source)
            self.moves = ()

    def undo(self, us: int) -> None:
        source, played = self.position.source, self.position.cards_played
        if state := self.record.undo(us):
            self.position, self._win, self.moves = state
            if source is not CardSource.BOX and played > self.position.cards_played:
                self.record.amend(-1, cards=played - self.position.cards_played)
            _restart_claim(self.position, us)
            if source is not self.position.source:  # an undo plugs nothing back in
                self.change_source(source)

    def to_overturn(self) -> list[Ruling | None]:
        """What must be undone to reach the last slap, which comes last; nothing if out of reach."""
        found: list[Ruling | None] = []
        for ruling in islice(self.record.undoable(), _OVERTURN_REACH):
            last = found[-1] if found else None
            if last and last.kind is Kind.SLAP_WON:
                break
            if last and last.kind is Kind.SLAP_WRONG and not _slapped_together(ruling, last):
                break
            if ruling and ruling.kind in (Kind.JOINED, Kind.LEFT):
                break  # going back must not change who is playing
            found.append(ruling)
        last = found[-1] if found else None
        return found if last and last.kind in (Kind.SLAP_WON, Kind.SLAP_WRONG) else []

    def _checkpoint(self) -> None:
        self.record.checkpoint(_State(self.position.copy(), self._win, self.moves))

    def _note(self, what: events.Landed | events.Slap | events.Tick) -> None:
        if self.position.source not in (CardSource.BOX, CardSource.ASK):
            self.moves = noting(self.moves, self.position, what)


def _restart_claim(position: Position, us: int) -> None:
    if position.claim_us is not None:
        position.claim_us = us + CLAIM_WINDOW_US


def _slapped_together(earlier: Ruling | None, later: Ruling) -> bool:
    if earlier is None or earlier.kind is not Kind.SLAP_WRONG:
        return False
    return earlier.sight == later.sight and later.us - earlier.us <= ONE_QUESTION_US
