"""The scene in which Rat Screw is played: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from referee.messages.inputs import (
    CameraNews,
    Input,
    Shown,
    SlapEdge,
    Status,
    TagRead,
)
from referee.messages.keys import NO, YES
from referee.messages.problems import Device
from referee.messages.views import Banner, Highlight, Hint, RatScrewView, Tone, View
from referee.rules.cards import Card
from referee.rules.events import Event
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.ratscrew.announcer import Announcer
from referee.table.ratscrew.asking import CHECK, Asking, has_jokers
from referee.table.ratscrew.card_devices import OUTAGES, device_of
from referee.table.ratscrew.close_race import CloseRace
from referee.table.ratscrew.dealer import Dealer
from referee.table.ratscrew.filming import Filming
from referee.table.ratscrew.fixes import Fixes
from referee.table.ratscrew.last_ruling import LastRuling
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.ratscrew.opponents import Opponents
from referee.table.ratscrew.overruling import Overruling
from referee.table.ratscrew.pause import PauseMenu
from referee.table.ratscrew.photo_finish import PhotoFinish
from referee.table.ratscrew.picture import game_over_view, table_view
from referee.table.ratscrew.players import PlayerChanges
from referee.table.ratscrew.prompts import Prompts
from referee.table.ratscrew.question_view import first_press_view, question_view
from referee.table.ratscrew.summary import summary_of
from referee.table.ratscrew.tags import Tags
from referee.table.ratscrew.undo_key import UndoKey
from referee.table.shared.game_menu import game_over_hints
from referee.table.shared.story.course import ratscrew_course
from referee.table.shared.story.story import Story
from referee.table.ui.entry import card_for, court_key, rank_hints
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

_STOP: Final = Banner(Text("Stop!"), Text("a slap is in, and the race is still open"))
_UNKNOWN_TAG: Final = Banner(
    Text("A tag that the box does not know"), Text("key its card to name it"), Tone.BAD
)
_LAST_PILE: Final = Banner(
    Text("Last pile"), Text("if no slap ends it, say so in the menu"), Tone.BAD
)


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
        self.live = live = LiveRatScrew(self, setup, past, self._follow)
        self._rematch = rematch
        self._announcer = Announcer(stage, live, lambda: self._story.run())
        self._story = Story("ratscrew", live, lambda _: ratscrew_course(live.game))
        self._close_race = CloseRace(live)
        self._asking = Asking(stage, live)
        self._undo_key = UndoKey(self, live, self._asking)
        self._last_ruling = LastRuling(live)
        self._overruling = Overruling(live, self._last_ruling)
        self._dealer = Dealer(stage, live)
        self._opponents = Opponents(stage, live)
        self._tags = Tags(stage, live)
        self._filming = Filming(stage, live)
        self._fixes = Fixes(self, live, self._undo_key)
        self._prompts = Prompts(live, self._fixes)
        self._players = PlayerChanges(stage, live, self._fixes)
        self._chosen, self._source = live.position.chosen_source, live.position.source
        self._over = bool(live.position.winners)

    # Inputs

    def key(self, key: str) -> None:
        live, position = self.live, self.live.position
        card, prompt = card_for(key, jokers=has_jokers(position)), self._prompts.now()
        if key == YES:  # it always answers something, or opens the menu
            self.stage.answered()
        if (question := live.game.question) and self._asking.takes(question, key):
            self._asking.key(question, key)
        elif prompt and key in prompt.answers:
            prompt.answers[key].act()
            if key == NO:
                self.stage.answered(NO)
        elif key == YES:
            self._open_menu()
        elif key == NO and self._tags.unknown and not position.winners:
            self._tags.ignore()
        elif key == NO:
            if not live.open_race:  # until somebody is named, no slap can be called bad
                self._undo_key.key()
        elif position.winners:
            self._after_the_game(key)
        elif position.source.has_pictures:
            self._overruling.key(key)
        elif key == CHECK and self._can_check:
            self._last_ruling.dismiss()
            live.tell_now(events.Check)
        else:
            self._rank_key(card)

    def typed(self, text: str) -> bool:
        position, question = self.live.position, self.live.game.question
        keys_cards = question or self._tags.unknown or position.source.is_keyed
        if keys_cards and not position.winners and (key := court_key(self.stage, text)):
            self.stage.key(key)
        return False

    def _rank_key(self, card: Card | None) -> None:
        live, source = self.live, self.live.position.source
        if source.deals:
            self._dealer.turn()
        elif source.is_keyed:
            self.stage.stray_keys.after_a_menu = False
            live.tell(events.Landed(live.us, card))
        elif card and self._tags.unknown:
            self._fixes.name_tag(self._tags.unknown.pop(0), card)

    @property
    def _can_check(self) -> bool:
        return self.live.game.umpire.disputable is not None and not self._tags.unknown

    def _after_the_game(self, key: str) -> None:
        jobs = self._rematch, self._photo_finish, self._fixes.open, self.stage.back
        if key in "ABCD":
            jobs["ABCD".index(key)]()

    def _open_menu(self) -> None:
        PauseMenu(self.stage, self.live, self._fixes).open(
            players=self._players.open,
            photo_finish=self._photo_finish,
            rematch=self._rematch,
            awards=self._story.open_awards,
        )

    def _photo_finish(self) -> None:
        self.stage.open(PhotoFinish(self.stage, self.live, self._filming.frames_us))

    def flip(self, button: int) -> None:
        if button == 0 or self.live.seat_at(button) == self.live.position.turn:
            self._dealer.turn()

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        seat = self.live.seat_at(edge.button)
        if seat and not self.live.position[seat].computer:
            self.live.edge(seat, edge, begins=begins)

    def hear(self, heard: Input) -> None:
        live, source = self.live, self.live.position.source
        self._story.hear(heard)
        match heard:
            case Status():
                self._follow_the_source()
            case Shown():
                self._dealer.shown(heard)
            case TagRead() if self._source.reads_tags and not live.position.winners:
                self._tags.read(heard)
            case _ if isinstance(heard, CameraNews) and source.has_pictures:
                self._filming.hear(heard)

    # Following the game

    def _follow(self, news: News) -> None:
        self._announcer.follow(news)  # first, since a lamp is waiting
        was_over, self._over = self._over, bool(self.live.position.winners)
        if self._over and not was_over and self.stage.scenes[-1] is self:
            self.stage.interrupted()
        if self.live.named or any(ruling.only_first for ruling in news.rulings):
            self.stage.stray_keys.after_a_menu = False
        self._follow_the_source()
        self._close_race.follow(news)
        self._last_ruling.follow(news)
        self._players.keep_the_seating()
        self._dealer.follow()
        self._opponents.follow()
        self._tags.follow()
        self._filming.follow(news)

    def _follow_the_source(self) -> None:
        """Fall back to `ask` while the reader or the camera is away."""
        if self.live.position.winners:
            return
        chosen = self.live.position.chosen_source
        if chosen is not self._chosen:
            self._chosen, self._source = chosen, self.live.position.source
        source = CardSource.ASK if OUTAGES.get(chosen) in self.stage.problems else chosen
        if source is not self._source:
            self._source = source
            self.live.tell(events.SourceChanged(self.live.us, source))

    @property
    def needs(self) -> Device | None:
        return device_of(self.live.position.chosen_source)

    @property
    def in_play(self) -> bool:
        return not self.live.position.winners

    @property
    def commentated(self) -> bool:
        """It is, except while the box is asking something."""
        live, prompt, last = self.live, self._prompts.now(), self._last_ruling.banner()
        prompting = prompt and (not prompt.can_wait or last is None or last.faded)
        return bool(live.open_race) or not (live.game.question or self._tags.unknown or prompting)

    @property
    def again_keys(self) -> str:
        """A caller may key a card at any time, even while the hints are for a question."""
        return "" if self.in_play and self.live.position.source.is_keyed else super().again_keys

    def name_at(self, button: int) -> str | None:
        seat = self.live.seat_at(button)
        return self.live.position[seat].name if seat else None

    def covered(self) -> None:
        self._dealer.stop()
        self._last_ruling.dismiss()
        self.live.pause()

    def uncovered(self) -> None:
        self.live.resume()

    def closed(self) -> None:
        self._announcer.finish()
        self._filming.stop()

    # The screen

    def view(self) -> View:
        live, stage, position = self.live, self.stage, self._dealer.showing
        if live.position.winners:
            log = live.game.umpire.log.rulings
            slapped = log and log[-1].kind in (RulingKind.SLAP_WON, RulingKind.ELIMINATED)
            last = self._last_ruling.banner() if slapped and not log[-1].only_first else None
            told = self._story.epilogue(
                stage.summary if stage.summary.finished else summary_of(live.game, ())
            )
            over = replace(game_over_view(position, live.game.umpire.log, last), epilogue=told)
            return View(over, game_over_hints(Text("photo finish"), told))
        scene = table_view(
            position,
            live.game.umpire.log,
            stage.capabilities,
            live.us,
            teaching=stage.settings.teaching,
        )
        scene = replace(scene, caption=self._caption(), before=self._last_ruling.before())
        scene, hints = self._with_the_news(scene)
        return View(scene, hints, self._notices(), receipt=self._dealer.receipt)

    def _with_the_news(self, scene: RatScrewView) -> tuple[RatScrewView, tuple[Hint, ...]]:
        """The table with its question or banner, and the keys that go with that."""
        live, position = self.live, self.live.position
        question, race, prompt = live.game.question, live.open_race, self._prompts.now()
        if race and race.held_open:
            return replace(scene, banner=_STOP, before=""), ()
        if question and not race:
            return replace(scene, question=question_view(live, question)), self._asking.hints(
                question
            )
        answers = tuple(Hint(key, a.what) for key, a in prompt.answers.items()) if prompt else ()
        if prompt and not prompt.can_wait:
            undo = () if NO in prompt.answers else (self._undo_key.hint,)
            return replace(scene, banner=prompt.banner), (*answers, *undo)
        if self._tags.unknown:
            ranks = rank_hints(jokers=has_jokers(position))
            return replace(scene, banner=_UNKNOWN_TAG), (*ranks, Hint(NO, Text("ignore it")))
        scene, hints = replace(scene, highlight=self._highlight()), (*self._hints(), *answers)
        if win := self._last_ruling.filling:
            first = first_press_view(live, win)
            return replace(
                scene, question=first, before="" if first.prompt else scene.before
            ), hints
        last = self._last_ruling.banner()
        if last is None or last.faded:
            unseen_end = _LAST_PILE if scene.time_up and position.pile.partial else None
            last = prompt.banner if prompt else unseen_end or last or self._welcome()
        return replace(scene, banner=last), hints

    def _hints(self) -> tuple[Hint, ...]:
        position = self.live.position
        hints = *self._overruling.hints, Hint(YES, Text("pause, menu")), self._undo_key.hint
        if position.source.is_keyed:
            return *rank_hints(jokers=has_jokers(position)), *hints
        if position.source.deals:
            key = self.stage.capabilities.flip_key
            digits = "1-9" if self.stage.settings.reads_screens else "0-9"
            return Hint(digits, Text("or {key}: flip", key=key) if key else Text("flip")), *hints
        return (*hints, Hint(CHECK, Text("check the cards"))) if self._can_check else hints

    def _highlight(self) -> Highlight | None:
        runners = self._close_race.runners()
        record = self._story.news
        if record and not self.live.game.question:
            return Highlight(record.headline, record.detail, runners)
        return Highlight(Text("Photo finish"), runners=runners) if runners else None

    def _notices(self) -> tuple[Wording, ...]:
        if self._source is not self._chosen:
            return (Text("For now, the box only names who was first"),)
        if self._source.timed and self.live.position.pile.partial:
            return (
                Text("The box missed some of this pile: tell it in the menu if someone claims it"),
            )
        return ()

    def _welcome(self) -> Banner | None:
        position = self.live.position
        if position.source.deals or position.cards_played:
            return None
        advice = Text("slap your button, not the pile: only a bad slap needs a key")
        if position.source.follows_play:
            advice = Text("if the counts are not these, correct them in the menu")
        return Banner(Text("Deal, and play"), advice)

    def _caption(self) -> Wording:
        resolution_us = self.live.game.setup.resolution_us
        if resolution_us == 1:
            return ""
        return Text("Slaps within {ms} ms are a dead heat", ms=resolution_us / 1000)
