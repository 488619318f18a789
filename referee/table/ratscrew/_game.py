"""The scene in which Rat Screw is played: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from referee.messages._inputs import CardNamed, CardSeen, Input, Shown, SlapEdge, TagRead
from referee.messages._keys import NO, YES
from referee.messages._problems import Device
from referee.messages._views import Banner, Hint, Tone, View
from referee.rules._events import Event, Undo
from referee.rules.ratscrew import _events as events
from referee.rules.ratscrew._house import CardSource
from referee.rules.ratscrew._rulings import RulingKind
from referee.rules.ratscrew._setup import RatScrewSetup
from referee.table._entry import card_for, rank_hints
from referee.table._stage import Scene, Stage
from referee.table.ratscrew._announcer import Announcer
from referee.table.ratscrew._asking import Asking, has_jokers
from referee.table.ratscrew._card_devices import OUTAGES, device_of
from referee.table.ratscrew._dealer import Dealer
from referee.table.ratscrew._filming import Filming
from referee.table.ratscrew._fixes import Fixes
from referee.table.ratscrew._live import LiveRatScrew
from referee.table.ratscrew._opponents import Opponents
from referee.table.ratscrew._pause import open_pause_menu
from referee.table.ratscrew._picture import game_over_view, table_view
from referee.table.ratscrew._tags import Tags
from referee.table.ratscrew._words import badge, latest_banner, outcome
from referee.timing._in_order import earliest

_STILL_FLIPPING_US: Final = 1_500_000  # a key this soon after the end was meant for a card
_USUAL_KEYS: Final = (Hint(YES, "pause, menu"), Hint(NO, "undo"))


class RatScrewGame(Scene):
    """The scene in which a game of Rat Screw is played."""

    def __init__(
        self,
        stage: Stage,
        setup: RatScrewSetup,
        rematch: Callable[[], None],
        past: Sequence[Event] | None = None,
    ) -> None:
        super().__init__(stage)
        self.live = live = LiveRatScrew(stage, setup, past)
        self._rematch = rematch
        self._announcer = Announcer(stage, live)
        self._asking = Asking(live)
        self._dealer = Dealer(stage, live)
        self._opponents = Opponents(stage, live)
        self._tags = Tags(stage, live)
        self._filming = Filming(stage, live)
        self._fixes = Fixes(self, live)
        self._source = live.position.source
        self._playing_us = stage.now_us  # when the game was last seen not to be over

    # Inputs

    def key(self, key: str) -> None:
        live, position = self.live, self.live.position
        card = card_for(key, jokers=has_jokers(position))
        if live.game.question:
            self._asking.key(live.game.question, key)
        elif key in (YES, NO):
            self._yes_or_no(yes=key == YES)
        elif position.winners:
            self._after_the_game(key)
        elif position.source.deals:
            self._dealer.turn()
        elif position.source.is_keyed:
            live.tell(events.Landed(live.us, card))
        elif card and self._tags.unknown:
            self._fixes.name_tag(self._tags.unknown.pop(0), card)

    def _yes_or_no(self, *, yes: bool) -> None:
        live, position = self.live, self.live.position
        if not position.winners and (position.doomed or position.leaders):
            if yes:
                live.tell(events.Ok(live.us))
            else:
                self._fixes.disagree()
        elif yes and position.counting and not position.winners:
            self._fixes.count(position.still_in)
        elif yes:
            open_pause_menu(self, live, self._fixes, self._filming.frames_us, self._rematch)
        elif self._tags.unknown and not position.winners:
            self._tags.ignore()
        else:
            self._dealer.stop()
            live.tell(Undo(live.us))

    def _after_the_game(self, key: str) -> None:
        if self.stage.now_us - self._playing_us < _STILL_FLIPPING_US:
            return
        if key == "1":
            self._rematch()
        elif key == "2":
            self.stage.back()

    def flip(self, button: int) -> None:
        if button == 0 or self.live.seat_at(button) == self.live.position.turn:
            self._dealer.turn()

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        seat = self.live.seat_at(edge.button)
        if seat and not self.live.position[seat].computer:
            self.live.edge(seat, edge, begins=begins)

    def hear(self, heard: Input) -> None:
        live, source = self.live, self.live.position.source
        match heard:
            case Shown():
                self._dealer.shown(heard)
            case TagRead() if self._source.reads_tags and not live.position.winners:
                self._tags.read(heard)
            case CardSeen(us, card, sure, within_us) if source.has_pictures:
                live.tell(events.Landed(live.clock.game_us(us), card, sure, within_us=within_us))
            case CardNamed(us, card) if source.has_pictures:
                live.tell(events.Named(live.clock.game_us(us), card))

    # Time

    def run(self) -> None:
        live = self.live
        live.tell(*self._opponents.edges())
        if not live.position.winners:
            self._playing_us = self.stage.now_us
            self._follow_the_source()
        self._announcer.run()
        self._dealer.run()
        self._opponents.look()
        self._tags.run()
        self._filming.run()

    def _follow_the_source(self) -> None:
        """Fall back to asking about each slap while the reader or the camera is away."""
        chosen = self.live.game.setup.source
        source = CardSource.ASK if OUTAGES.get(chosen) in self.stage.problems else chosen
        if source is not self._source:
            self._source = source
            self.live.tell(events.SourceChanged(self.live.us, source))

    @property
    def deadline_us(self) -> int | None:
        parts = self.live, self._announcer, self._dealer, self._opponents
        return earliest(*(part.deadline_us for part in parts))

    @property
    def needs(self) -> Device | None:
        return device_of(self.live.game.setup.source)

    def name_at(self, button: int) -> str | None:
        seat = self.live.seat_at(button)
        return self.live.position[seat].name if seat else None

    def covered(self) -> None:
        self._dealer.stop()
        self.live.pause()

    def uncovered(self) -> None:
        self.live.resume()

    def closed(self) -> None:
        self._announcer.finish()
        self._filming.stop()

    # The screen

    def view(self) -> View:
        live, stage, position = self.live, self.stage, self._dealer.showing
        log = live.game.umpire.log.rulings
        last = latest_banner(log, position) if log else None
        if live.position.winners:
            slapped = log and log[-1].kind in (RulingKind.SLAP_WON, RulingKind.ELIMINATED)
            keys = (
                Hint("1", "rematch"),
                Hint("2", "change players"),
                Hint(YES, "menu"),
                _USUAL_KEYS[1],
            )
            return View(game_over_view(position, last if slapped else None), keys)

        scene = table_view(position, stage.capabilities, live.us, teaching=stage.settings.teaching)
        scene = replace(scene, caption=self._caption())
        notices = self._notices()
        if live.game.question:
            question, hints = self._asking.view(live.game.question)
            return View(replace(scene, question=question), hints, notices)
        prompt, hints = self._prompt() or (last or self._welcome(), self._keys())
        return View(replace(scene, banner=prompt), hints, notices, receipt=self._dealer.receipt)

    def _notices(self) -> tuple[str, ...]:
        if self._source is not self.live.game.setup.source:
            return ("Each slap is put to the table for now",)
        if self._source.timed and self.live.position.pile.partial:
            return ("The box missed some of this pile: tell it in the menu if someone claims it",)
        return ()

    def _prompt(self) -> tuple[Banner, tuple[Hint, ...]] | None:
        position = self.live.position
        if position.doomed:
            who = badge(position, position.doomed[0])
            headline = f"Is {position[position.doomed[0]].name} out?"
            prompt = Banner(headline, "a wrong slap with no cards", Tone.BAD, who)
            return prompt, (Hint(YES, "yes, out"), Hint(NO, "no"))
        if position.leaders:
            headline, how = outcome(position)
            who = badge(position, position.leaders[0])
            prompt = Banner(f"{headline}?", f"{how}, by these counts", Tone.GOOD, who)
            return prompt, (Hint(YES, "yes"), Hint(NO, "no"))
        if position.counting:
            prompt = Banner("That was the last pile", "everyone count your cards")
            return prompt, (Hint(YES, "key the counts"), _USUAL_KEYS[1])
        if self._tags.unknown:
            prompt = Banner("A tag that the box does not know", "key its card to name it", Tone.BAD)
            return prompt, (*rank_hints(jokers=has_jokers(position)), Hint(NO, "ignore it"))
        return None

    def _welcome(self) -> Banner | None:
        position = self.live.position
        if position.source.deals or position.cards_played:
            return None
        if not position.source.follows_play:
            return Banner("Deal, and play", "the box asks about each slap")
        return Banner("Deal, and play", "if the counts are not these, correct them in the menu")

    def _keys(self) -> tuple[Hint, ...]:
        position = self.live.position
        if position.source.is_keyed:
            return (*rank_hints(jokers=has_jokers(position)), *_USUAL_KEYS)
        if position.source.deals:
            flip_key = self.stage.capabilities.flip_key
            return (Hint("0-9", f"or {flip_key}: flip" if flip_key else "flip"), *_USUAL_KEYS)
        return _USUAL_KEYS

    def _caption(self) -> str:
        resolution_us = self.live.game.setup.resolution_us
        return f"Coarse timing: {resolution_us / 1000:g} ms" if resolution_us > 1 else ""
