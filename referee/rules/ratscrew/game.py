"""A game of Rat Screw: events in, in the order in which they happened, and rulings out.

A game is always in one of three states.

*Playing.* Cards go on the pile, and a wrong slap is charged at once.

*Racing.* A slap was correct, but another could still beat or tie it. Slaps join the race, the box
turns no card, and real cards are held until the race closes.

*Asking.* A slap cannot be judged on what the box knows. Everything after it is held. Once the
table answers, the slap is ruled at its own time and what was held is played through again, so the
result is what it would have been had the box known all along.

In `ask`, every slap is a race, and its ruling says only who was first. If the table calls that slap
bad, its player pays, and the presses that were listed behind it race again.

Time moves only by `feed` and `run_until`. A deadline comes before any event of the same
microsecond, so it makes no difference in what steps time is run.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from referee.rules.events import Event, Redo, Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.patterns import PatternSearch, Sight
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.presses import Presses
from referee.rules.ratscrew.question import (
    ONE_QUESTION_US,
    ORDER_US,
    PATIENCE_US,
    Phase,
    Question,
    Silence,
    slaps_behind,
    slaps_of,
)
from referee.rules.ratscrew.race import Race, race_among
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.umpire import SAME_SLAP_US, Umpire


class _Deadline(NamedTuple):
    """Something that the game must do at a set time, unless an event comes first."""

    us: int
    act: Callable[[], None]


class RatScrew:
    """A game of Rat Screw. It decides which ruling is due and when; its `Umpire` makes it."""

    def __init__(self, setup: RatScrewSetup) -> None:
        self.setup = setup
        self.umpire = Umpire(Position.dealt(setup))
        self.names_the_first = setup.names_the_first
        self.race: Race | None = None
        self.question: Question | None = None
        self.now_us: int | None = None  # of the latest event or deadline
        self.steps = 0  # how many events and deadlines there have been
        self._presses = Presses()

    @property
    def position(self) -> Position:
        return self.umpire.position

    @property
    def rulings(self) -> list[Ruling]:
        return list(self.umpire.log)

    # Time

    @property
    def deadline_us(self) -> int | None:
        deadline = self._deadline()
        return deadline.us if deadline else None

    def run_until(self, us: int) -> None:
        while (deadline := self._deadline()) and deadline.us <= us:
            self._reach(deadline.us)
            deadline.act()

    def run_out(self) -> None:
        """Let time run on until no race, question or claim window is pending."""
        while self.race or self.question or self.position.claim_us is not None:
            if (us := self.deadline_us) is None:
                return
            self.run_until(us)

    def _deadline(self) -> _Deadline | None:
        if self.race:
            return _Deadline(self.race.closes_us, self._close_race)
        if self.question:
            waits = self.question.silence is Silence.WAITS
            return None if waits else _Deadline(self.question.lapses_us, self._give_up)
        position = self.position
        if position.stopped:
            return None
        claim_us = None if position.claim_waits else position.claim_us
        ends_us = None if position.last_pile else position.ends_us
        if ends_us is not None and (claim_us is None or ends_us <= claim_us):
            return _Deadline(ends_us, position.call_last_pile)
        if claim_us is not None:
            return _Deadline(claim_us, lambda: self.umpire.claim(claim_us))
        return None

    def _reach(self, us: int) -> int:
        self.steps += 1
        self.now_us = us if self.now_us is None else max(self.now_us, us)
        return self.now_us

    # Events

    def feed(self, event: Event) -> None:
        self.run_until(event.us)
        self._reach(event.us)
        if not (self.position.source.follows_play or self.setup.waits_to_start):
            self.position.start_clock(event.us)
        if (seat := events.seat_in(event)) is None or self.position.has_seat(seat):
            if isinstance(event, events.Slap) and self._keeps_order:
                event = self._presses.note(event)
            self._act_on(event)
        self.run_until(event.us)

    @property
    def _keeps_order(self) -> bool:
        """Whether the box must guess, from their times, which presses were for one pile."""
        return (self.setup.keeps_order or self.names_the_first) and not self.position.source.timed

    @property
    def _knows_only_the_first(self) -> bool:
        return self.names_the_first and not self.position.source.follows_play

    def _feed_again(self, held: Iterable[Event]) -> None:
        for event in held:
            self.feed(event)

    def _act_on(self, event: Event) -> None:
        match event:
            case events.Edge(us, doubtful=True):
                self.umpire.lost_edge(us)
            case events.Flip() if not (self.race or self.question):
                self.umpire.flip(event)
            case events.Slap(_, seat) if self.position[seat].out:
                pass
            case events.Landed() if not self.position.source.sees_real_cards:
                pass
            case (
                events.Slap()
                | events.Landed()
                | events.Named()
                | events.Sighting()
                | events.SourceChanged()
            ):
                self._play_or_hold(event)
            case events.Penalty(_, card):
                self.position.pile = self.position.pile.with_penalty_named(card)
                self._rule_if_known()
            case events.Pause(us):
                self.umpire.close_the_list(us)
                self._presses.pause(us)
            case events.NameTheFirst():
                self._adopt_naming_the_first()
            case events.Answer() if self._knows_only_the_first and not self.question:
                self._doubt_the_first(event)
            case events.Answer() if self.question:
                self._answer(self.question, event)
            case events.Bad() | events.Dispute() | events.Keyed() if reopened := self._reopen():
                self._answer(reopened, event)
            case Undo(us):
                self._undo(us)
            case events.Correction() | Redo():
                self._correct(event)

    def _play_or_hold(
        self,
        event: events.Slap | events.Landed | events.Named | events.Sighting | events.SourceChanged,
    ) -> None:
        if isinstance(event, events.Slap) and self._knows_only_the_first and not self.question:
            self._list_or_race(event)
        elif self.race and isinstance(event, events.Slap):
            self.race.join(event)
        elif self.race:
            self.race.held.append(event)
        elif self.question:
            self._hold(self.question, event)
        elif isinstance(event, events.Slap):
            self._judge(event)
        elif isinstance(event, events.Landed):
            self.umpire.land(event)
        elif isinstance(event, events.Named):
            self.umpire.name(event)
        elif isinstance(event, events.Sighting):
            self.umpire.notice(event)
        else:
            self.umpire.change_source(event.source)

    # Slaps

    def _judge(self, slap: events.Slap) -> None:
        position = self.position
        timed, finding = position.source.timed, position.showing
        if position.stopped or (timed and not position.pile.in_play):
            self.umpire.came_second(slap)
        elif position.in_doubt(slap.us):
            self._ask(slap, Phase.VERDICT)
        elif timed and finding.patterns:
            self._open_race(slap, position.pile.sight, finding.patterns)
        elif timed and finding.wants is None and not position.pile.partial:
            self.umpire.wrong([slap], position.pile.sight)
        elif timed and position.pile.played:
            self._ask(slap)
        elif not self.umpire.came_second(slap) and self._presses.is_new(slap):
            question = self._ask(
                slap, Phase.CATCHING_UP if position.source.is_keyed else Phase.CARDS
            )
            if position.presumes_good:
                question.silence = Silence.GOOD
                question.lapses_us = max(self._reach(slap.us), question.order_ends_us)

    def _open_race(self, slap: events.Slap, sight: Sight, patterns: tuple[str, ...]) -> Race:
        self.race = Race(self.position, sight, patterns, self.setup.resolution_us)
        self.race.unseen = self._knows_only_the_first
        self.race.join(slap)
        return self.race

    def _close_race(self, seat: int | None = None) -> None:
        race, self.race = self.race, None
        if race is None:
            return
        if seat := seat or race.winner:
            self.umpire.award(race, seat)
        else:
            first = min(race.slaps.values(), key=lambda slap: slap.us)
            self._ask(first, Phase.DEAD_HEAT).dead_heat = race
        held, race.held = race.held, []
        self._feed_again(held)

    # Slaps in `ask`

    def _list_or_race(self, slap: events.Slap) -> None:
        if slap.drummed:
            return
        if self.race and slap.seat in self.race.slaps:
            self.race.held.append(slap)
        elif self.race:
            self.race.join(slap)
        elif not (self.umpire.came_second(slap) or self.position.stopped):
            race = self._open_race(slap, self.position.pile.sight, ())
            race.undisputed = True
            race.order_ends_us = self._reach(slap.us) + ORDER_US  # from when it is named

    def _doubt_the_first(self, answer: events.Answer) -> None:
        if self.race or not (disputable := self.umpire.disputable):
            return
        win, before = disputable
        if isinstance(answer, events.Bad):
            self._charge_the_first(before.pile.sight)
        elif isinstance(answer, events.Check | events.Keyed) and win.seat:
            question = self._ask(events.Slap(win.us, win.seat))
            question.silence, question.counted_on = Silence.WAITS, before.pile
            self._answer(question, answer)

    def _charge_the_first(self, sight: Sight) -> None:
        self.question = None
        if (disputable := self.umpire.disputable) and (seat := disputable[0].seat):
            win = disputable[0]
            self.umpire.withdraw()
            self.umpire.charge([events.Slap(win.us, seat)], sight)
            self._feed_again(slaps_behind(win))

    def _hold_while_checking(self, question: Question, event: Event) -> None:
        if not isinstance(event, events.Slap):
            self._lapse()
            self.feed(event)
        elif not (event.drummed or self.umpire.came_second(event)):
            question.waiting.append(event)  # it is refused, since play has stopped

    def _adopt_naming_the_first(self) -> None:
        while self.question and (self.question.disputed or not self.position.source.follows_play):
            self._give_up()
            self._close_race()
        self.names_the_first, self._presses.answered_until_us = True, None

    # Questions

    def _ask(self, slap: events.Slap, phase: Phase = Phase.CARDS) -> Question:
        order_us = ORDER_US if self.setup.keeps_order else ONE_QUESTION_US
        head_start_us = -min(0, *(player.handicap_us for player in self.position.players))
        order_ends_us = slap.us + max(
            order_us, self.position[slap.seat].handicap_us + head_start_us
        )
        lapses_us = self._reach(slap.us) + PATIENCE_US
        self.question = Question(slap, order_ends_us, lapses_us, phase)
        return self.question

    def _reopen(self) -> Question | None:
        """On an old tape, ask again about the slap that was last counted as good."""
        if self.race or not (disputable := self.umpire.disputable):
            return None
        win, before = disputable
        first, *others = slaps_of(win)
        question = self._ask(first)
        question.silence, question.counted_on = Silence.GOOD, before.pile
        for slap in others:
            question.queue(slap, before)
        return question

    def _hold(self, question: Question, event: Event) -> None:
        waits = self.setup.keeps_order and question.keyed_us is not None
        waits |= self.names_the_first and self.position.source.is_keyed
        if question.silence is Silence.WAITS:
            self._hold_while_checking(question, event)
        elif isinstance(event, events.Landed) and self.position.source.is_keyed:
            self._catch_up(question, event)
        elif question.takes(event, self.position):
            question.held.append(event)
        elif isinstance(event, events.Slap) and (waits or event.drummed):
            question.queue(event, self.position)
        else:
            self._give_up()
            self.feed(event)

    def _catch_up(self, question: Question, landed: events.Landed) -> None:
        """The caller trails the table, so a card keyed after the slap was played before it."""
        position = self.position
        if question.phase is not Phase.CATCHING_UP:
            self._lapse()
            self.feed(landed)
        elif position.claim_us is not None and position.showing.patterns:
            # Nothing can follow this card but a new lead, so the slap was for this pile.
            self._answer(question, events.Confirm(landed.us))
            self.feed(landed)
        else:
            self.umpire.land(landed)
            question.caught_up += 1
            question.keyed(landed.us)
            if position.stopped:
                self._lapse()

    def _answer(self, question: Question, answer: events.Answer) -> None:
        match answer:
            case events.Good(_, seat) if question.dead_heat:
                if seat in question.dead_heat.tied:
                    self.question, self.race = None, replace(question.dead_heat, undisputed=False)
                    self._close_race(seat)
                    self._feed_again(question.held)
            case events.Good():
                self._rule_good(question)
            case events.Bad(_, alone):
                self._rule_bad(question, alone=alone)
            case events.Dispute():
                question.disputed = True
            case events.Erase(us) if question.phase is Phase.CATCHING_UP and self.umpire.can_erase:
                question.caught_up = max(0, question.caught_up - 1)
                self.umpire.undo(us)
            case events.Confirm() if question.phase is Phase.CATCHING_UP:
                question.confirmed = self.setup.asks_before_charging
                blank = self.position.pile.in_play and self.position.showing == PatternSearch()
                question.phase = Phase.VERDICT if blank and question.confirmed else Phase.CARDS
                self._rule_if_known()
            case events.Confirm() if question.answers and question.pile(self.position).partial:
                question.answers.append(None)
                self._rule_if_known()
            case events.Keyed(_, card) if question.phase is Phase.CARDS:
                question.answers.append(card)
                self._rule_if_known()
        question.keyed(answer.us)

    def _rule_if_known(self) -> None:
        question = self.question
        if question is None or question.phase is not Phase.CARDS:
            return
        finding = question.finding(self.position)
        if finding.patterns:
            self._rule_good(question)
        elif (
            finding.wants is None
        ):  # where cards have no times, the others may have slapped the next
            self._rule_bad(question, alone=self.names_the_first and not self.position.source.timed)

    def _rule_good(self, question: Question, *, undisputed: bool = False) -> None:
        if not question.pile(self.position).in_play:
            self._lapse()
            return
        patterns = question.finding(self.position).patterns
        if question.counted_on is None:
            race = self._open_race(question.first, self._end_question(question), patterns)
            race.undisputed = undisputed
            if self._keeps_order:  # an answer shows that play had stopped for the late presses too
                late = () if undisputed else (slap.us for slap in question.waiting)
                race.order_ends_us = max((question.order_ends_us, *late))
            self._feed_again((*question.held, *question.waiting))
            return
        self.question = None
        if patterns:
            self.umpire.prove(patterns, question.sight(self.position))
        if undisputed:
            self._feed_again(question.waiting)

    def _rule_bad(self, question: Question, *, alone: bool = False) -> None:
        if not question.pile(self.position).in_play:  # a slap on an empty pile does nothing
            self._lapse()
            return
        if question.silence is Silence.WAITS:
            self._charge_the_first(question.sight(self.position))
            return
        if alone and self.names_the_first:
            self._charge_the_named(question)
            return
        if question.counted_on is not None:
            self.umpire.withdraw()
        first, slaps, sight = question.first, question.slaps, self._end_question(question)
        self._presses.answered_until_us = None
        if not alone or question.dead_heat:
            self.umpire.wrong(slaps, sight)
            self._feed_again(question.after_next_card)
        elif self._keeps_order:
            self.umpire.wrong([first], sight)
            others = (replace(slap, drummed=False) for slap in slaps[1:])
            self._feed_again((*others, *question.after_next_card))
        else:
            self.umpire.wrong([first], sight)
            self._feed_again(event for event in question.held if not _same_slap(event, first))
        if self._keeps_order:
            self._presses.answered_until_us = question.order_ends_us

    def _charge_the_named(self, question: Question) -> None:
        presses = question.presses(self.position)
        named = race_among(self.position, question.slaps, self.setup.resolution_us).order[0]
        self.umpire.wrong([named], self._end_question(question))
        others = (replace(slap, drummed=False) for slap in presses if slap != named)
        self._feed_again((*others, *question.after_next_card))

    def _end_question(self, question: Question) -> Sight:
        sight = question.sight(self.position)
        self.position.pile = self.position.pile.as_told(sight)
        self.question = None
        return sight

    def _give_up(self) -> None:
        """No more of an answer is coming, so do what the rules say of silence."""
        question = self.question
        if question is None or question.silence is not Silence.GOOD:
            self._lapse()
        elif question.disputed:
            self._rule_bad(question)
        else:
            self._rule_good(question, undisputed=True)

    def _lapse(self) -> None:
        question, self.question = self.question, None
        if question and question.counted_on is None:
            first = question.first
            self.umpire.log.remark(Ruling(first.us, RulingKind.SLAP_LAPSED, first.seat))
            self.position.doubt_the_bottom()
            self._feed_again((*question.after_next_card, *question.waiting))

    # The table's corrections

    def _undo(self, us: int) -> None:
        self._close_race()
        question = self.question
        if question is None:
            self.umpire.undo(us)
        elif question.disputed or question.answers:
            question.take_back(us)
        elif question.phase is Phase.CATCHING_UP and question.caught_up:
            question.caught_up -= 1
            self.umpire.undo(us)
        else:
            self._lapse()

    def _correct(self, event: events.Correction | Redo) -> None:
        while self.race or self.question:
            self._close_race()
            self._give_up()
        if isinstance(event, Redo):
            self.umpire.redo(event.us)
        elif isinstance(event, events.Overturn):
            self._overturn(event.us)
        else:
            self.umpire.correct(event)

    def _overturn(self, us: int) -> None:
        undone = self.umpire.to_overturn()
        for _ in undone:
            self.umpire.undo_outright(us)
        ruling = undone[-1] if undone else None
        if ruling is None or ruling.seat is None:
            return
        slap = events.Slap(ruling.us, ruling.seat)
        self.umpire.distrust_the_pile()
        if ruling.kind is RulingKind.SLAP_WRONG:
            self._open_race(slap, ruling.sight, ())
            self._close_race()
            return
        self.umpire.charge([slap], ruling.sight)
        slaps = slaps_behind(ruling)
        if self._knows_only_the_first:
            self._feed_again(slaps)
        elif slaps and not self.position.stopped:  # the next slapper may have been in time
            self._ask(slaps[0], Phase.VERDICT).held = list(slaps[1:])


def _same_slap(event: Event, slap: events.Slap) -> bool:
    again = isinstance(event, events.Slap) and event.seat == slap.seat
    return again and event.us - slap.us <= SAME_SLAP_US
