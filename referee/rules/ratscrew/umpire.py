"""The umpire, which makes each ruling of Rat Screw and can take any of them back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Final, NamedTuple

from referee.rules.events import Tick
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.corrections import correct
from referee.rules.ratscrew.moves import Happening, Moves, cards_in, noting, rewrite
from referee.rules.ratscrew.patterns import Sight
from referee.rules.ratscrew.position import CLAIM_WINDOW_US, Position
from referee.rules.ratscrew.question import ONE_QUESTION_US, ORDER_US
from referee.rules.ratscrew.race import Race, behind
from referee.rules.ratscrew.ruling_log import RulingLog
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.rules.ratscrew.sightings import begins_a_pile, take_in

AMNESTY_US: Final = 1_000_000  # after a win, no slap is penalised
SAME_SLAP_US: Final = 300_000
LATE_CARD_US: Final = 500_000
BOUNCE_US: Final = 11_000  # the longest closing bounce: how wrong a lost edge can make a time
_OVERTURN_REACH: Final = 64
# Going back to overturn a slap must not change who is playing, or how.
_BEYOND_OVERTURNING: Final = (
    RulingKind.JOINED,
    RulingKind.LEFT,
    RulingKind.RENAMED,
    RulingKind.RESEATED,
    RulingKind.HANDICAP_CHANGED,
    RulingKind.RULES_CHANGED,
    RulingKind.SOURCE_CHOSEN,
    RulingKind.CLOCK_STARTED,
)


class _Win(NamedTuple):
    """The last slap that won, to which late slaps and a late card are added."""

    slap: events.Slap
    ruling: int
    amnesty_ends_us: int
    due: int | None  # who a card on its way is charged to; None once one has come


class _State(NamedTuple):
    """Everything that an undo restores."""

    position: Position
    win: _Win | None
    moves: Moves


class Umpire:
    """The maker of rulings: it changes the position, logs each ruling, and can undo it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.log: RulingLog[_State] = RulingLog()
        self.moves: Moves = ()
        self._win: _Win | None = None
        self._lost_edge_us: int | None = None
        self._restored_on: int | None = None  # the cards played, as of the last undo or redo

    # Cards

    def flip(self, flip: events.Flip) -> None:
        card, onto = self.position.next_card, len(self.position.pile.played)
        if card and flip.card in (None, card) and flip.onto in (None, onto):
            self.position.play(events.Landed(flip.us, card))

    def land(self, landed: events.Landed) -> None:
        if self._goes_with_won_pile(landed):
            return
        if self.position.claim_us is not None and not self.position.claim_waits:
            self.claim(landed.us)  # the pile was claimed; this card leads
        if self.position.stopped:
            return
        if self.position.source.is_keyed:
            self._checkpoint()
        self._note(landed)
        self.position.play(landed)

    def notice(self, sighting: events.Sighting) -> None:
        if begins_a_pile(self.position, sighting):
            self.claim(sighting.us)
        if self.position.source.has_pictures and not self.position.stopped:
            self._note(sighting)
            take_in(self.position, sighting)

    @property
    def can_erase(self) -> bool:
        """Whether the last thing that happened is a card that the caller keyed."""
        last = self.log.to_undo
        return last is not None and last[0] is None and self.position.source.is_keyed

    def name(self, named: events.Named) -> None:
        """Play the top card again under its right name, since a challenge may depend on it."""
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
        just_restored = self.position.cards_played == self._restored_on
        self.log.checkpoint(self._state(), keeps_redo=just_restored)
        self._note(Tick(us))
        seat, guessed = self.position.claimant, self.position.turn_guessed
        size = self.position.claim()
        self.log.rule(Ruling(us, RulingKind.PILE_CLAIMED, seat, size, guessed=guessed))

    def _goes_with_won_pile(self, landed: events.Landed) -> bool:
        win = self._win
        if not (win and win.due and self.position.source.timed):
            return False
        if landed.us > win.slap.us + LATE_CARD_US:
            return False
        self.position.add_late_card(landed, win.slap.seat, win.due)
        self._win = win._replace(due=None)
        if (cards := self.log.rulings[win.ruling].cards) is not None:
            self.log.amend(win.ruling, cards=cards + 1)
        return True

    # Slaps

    def award(self, race: Race, seat: int) -> None:
        self._checkpoint()
        position, winner = self.position, race.slaps[seat]
        due = position.claimant if position.claim_us is not None else position.turn
        card_us, tied = position.pile.landed_us, len(race.tied) - 1
        won_us = max(winner.us, race.closes_us - race.dead_heat_us - 1)
        losers = tuple(behind(position, slap, winner) for slap in race.order if slap != winner)
        if race.unseen:
            position.slap_unseen(seat)
        ruling = Ruling(
            winner.us,
            RulingKind.SLAP_WON,
            seat,
            None if race.unseen else position.collect(seat),
            race.patterns,
            race.sight,
            card_us,
            losers,
            tied,
            resolution_us=race.resolution_us,
            handicap_us=position[seat].handicap_us,
            undisputed=race.undisputed,
            unseen=race.unseen,
        )
        free_us = ORDER_US if race.unseen else AMNESTY_US
        amnesty_ends_us = max(won_us + free_us, race.order_ends_us or won_us)
        self._win = _Win(winner, self.log.rule(ruling), amnesty_ends_us, due or seat)
        self.moves = ()
        self._mark_doubt()

    @property
    def disputable(self) -> tuple[Ruling, Position] | None:
        """The last ruling and the position before it, if it is a win that nobody has proved."""
        ruling, before = next(self.log.standing(), (None, None))
        if not (ruling and before and ruling.kind is RulingKind.SLAP_WON) or ruling.patterns:
            return None
        presumed = self.position.presumes_good and before.position.presumes_good
        named = ruling.unseen and not self.position.source.follows_play
        return (ruling, before.position) if named or presumed else None

    def prove(self, patterns: tuple[str, ...], sight: Sight) -> None:
        """Rule the disputable win again, now that its cards have been keyed."""
        if self._win:
            ruling = self.log.rulings[self._win.ruling]
            self.log.supersede(self._state())
            proved = replace(ruling, patterns=patterns, sight=sight, undisputed=False)
            self._win = self._win._replace(ruling=self.log.rule(proved))

    def withdraw(self) -> None:
        """Go back to before the disputable win. Undoing the next ruling brings it back."""
        _, before = next(self.log.standing())
        self.log.supersede(self._state())
        self.position, self._win, self.moves = before._replace(position=before.position.copy())

    def came_second(self, slap: events.Slap) -> bool:
        """If the pile was won a moment ago, add the slap to its losers, at no cost."""
        win = self._win
        if win is None or slap.us > win.amnesty_ends_us:
            return False
        ruling = self.log.rulings[win.ruling]
        if ruling.unseen or slap.seat not in (ruling.seat, *(each.seat for each in ruling.behind)):
            losers = (*ruling.behind, behind(self.position, slap, win.slap))
            self.log.amend(
                win.ruling,
                behind=tuple(sorted(losers, key=lambda loser: loser.by_us)),
                resolution_us=max(ruling.resolution_us, slap.resolution_us),
            )
            self._mark_doubt()
        return True

    def lists_presses(self, us: int) -> bool:
        """Whether a press at this time would be listed behind the one that `ask` has named."""
        win = self._win
        return win is not None and us <= win.amnesty_ends_us and self.log.rulings[win.ruling].unseen

    def close_the_list(self, us: int) -> None:
        if self._win and self.lists_presses(us):
            self._win = self._win._replace(amnesty_ends_us=us)

    def lost_edge(self, us: int) -> None:
        self._lost_edge_us = us
        self._mark_doubt()

    def _mark_doubt(self) -> None:
        if self._win is None or self._lost_edge_us is None:
            return
        ruling = self.log.rulings[self._win.ruling]
        for loser in ruling.losers:
            near = min(abs(self._lost_edge_us - us) for us in (ruling.us, loser.us)) <= BOUNCE_US
            if near and loser.by_us < BOUNCE_US:
                self.log.amend(self._win.ruling, doubtful=True)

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
        paid_already = position[slap.seat].penalised_on == position.cards_played
        if paid_already and position.rules.one_penalty_a_card and position.source.follows_play:
            return True
        grace_us = position.rules.covered_grace_ms * 1000
        if position.source.timed and covered_us is not None and slap.us - covered_us < grace_us:
            self.log.remark(Ruling(slap.us, RulingKind.SLAP_FORGIVEN, slap.seat))
            return True
        return False

    def charge(self, slaps: Sequence[events.Slap], sight: Sight) -> None:
        if slaps:
            self._checkpoint()
        position = self.position
        for slap in takewhile(lambda _: not position.stopped, slaps):
            self._note(slap)
            paid, card_us = position.penalise(slap.us, slap.seat), position.pile.landed_us
            self.log.rule(
                Ruling(slap.us, RulingKind.SLAP_WRONG, slap.seat, paid, (), sight, card_us)
            )
            if position[slap.seat].out:
                self.log.rule(Ruling(slap.us, RulingKind.ELIMINATED, slap.seat))

    # The table's corrections

    def correct(self, event: events.Correction) -> None:
        ruling: Ruling | None
        if isinstance(event, events.TakeBack | events.Change | events.Missed):
            real = self.position.source.sees_real_cards
            rewritten = rewrite(self.moves, self.position, event) if real else None
            if rewritten is None:
                return
            (moves, position), ruling = rewritten, Ruling(event.us, RulingKind.CARDS_CORRECTED)
            _restart_claim(position, event.us)
        else:
            moves, position = (), self.position.copy()
            ruling = correct(position, event)
        if ruling:
            self._checkpoint()
            self.position, self.moves = position, moves
            self._win = self._win._replace(due=None) if self._win else None
            self.log.rule(ruling)

    def change_source(self, source: CardSource) -> None:
        if not (source.deals or self.position.source.deals):
            self.position.take_cards_from(source)
            self.moves = ()

    def undo(self, us: int) -> None:
        if state := self.log.undo(us, self._state()):
            self._restore(us, state)

    def redo(self, us: int) -> None:
        if state := self.log.redo(us):
            self._restore(us, state)

    def undo_outright(self, us: int) -> None:
        """Undo the last ruling, without bringing back one whose place it took."""
        while self.log.superseding:
            self.undo(us)
        self.undo(us)

    def cards_since(self, earlier: Position) -> int:
        """How many real cards the players would have to take back to reach that position."""
        now = self.position
        return 0 if now.source.deals else max(0, now.cards_played - earlier.cards_played)

    def _restore(self, us: int, state: _State) -> None:
        was = self.position
        if cards := self.cards_since(state.position):
            self.log.amend(-1, cards=cards)
        self.position, self._win, self.moves = state.position.copy(), state.win, state.moves
        position, self._restored_on = self.position, self.position.cards_played
        _restart_claim(position, us)
        if cards:  # the players may not take back just those cards
            self.distrust_the_pile()
        # Going back neither unplugs a device nor brings one back.
        if was.source is not position.source and was.chosen_source is position.chosen_source:
            self.change_source(was.source)
        if self._win:  # a latecomer may have pressed just after it, and now never have joined
            losers = self.log.rulings[self._win.ruling].behind
            seated = tuple(loser for loser in losers if position.has_seat(loser.seat))
            self.log.amend(self._win.ruling, behind=seated)

    def distrust_the_pile(self) -> None:
        """The table has shown that the box's account of this pile may be wrong."""
        if self.position.weighs_doubts and self.position.pile.in_play:
            self.position.pile = self.position.pile.distrusted()
            self.position.guess_from_here()

    def to_overturn(self) -> list[Ruling | None]:
        """The rulings to undo to reach the last slap, that slap last. Empty if out of reach."""
        found: list[Ruling | None] = []
        for ruling, _ in islice(self.log.standing(), _OVERTURN_REACH):
            last = found[-1] if found else None
            if last and last.kind is RulingKind.SLAP_WON:
                break
            if last and last.kind is RulingKind.SLAP_WRONG and not _slapped_together(ruling, last):
                break
            if ruling and ruling.kind in _BEYOND_OVERTURNING:
                break
            found.append(ruling)
        last = found[-1] if found else None
        return found if last and last.kind in (RulingKind.SLAP_WON, RulingKind.SLAP_WRONG) else []

    def _checkpoint(self) -> None:
        self.log.checkpoint(self._state())

    def _state(self) -> _State:
        return _State(self.position.copy(), self._win, self.moves)

    def _note(self, what: Happening) -> None:
        if self.position.source.sees_real_cards:
            self.moves = noting(self.moves, self.position, what)


def _restart_claim(position: Position, us: int) -> None:
    if position.claim_us is not None:
        position.claim_us = us + CLAIM_WINDOW_US


def _slapped_together(earlier: Ruling | None, later: Ruling) -> bool:
    if earlier is None or earlier.kind is not RulingKind.SLAP_WRONG:
        return False
    return earlier.sight == later.sight and later.us - earlier.us <= ONE_QUESTION_US
