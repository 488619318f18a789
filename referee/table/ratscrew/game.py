"""The scene in which Rat Screw is played: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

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
from referee.messages.views import Banner, Highlight, Hint, QuestionView, RatScrewView, Tone, View
from referee.rules.cards import Card
from referee.rules.events import Event
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.ratscrew.announcer import Announcer
from referee.table.ratscrew.asking import Asking, has_jokers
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
from referee.table.ratscrew.question_view import counted_view, question_view
from referee.table.ratscrew.summary import summary_of
from referee.table.ratscrew.tags import Tags
from referee.table.ratscrew.undo_key import UndoKey
from referee.table.shared.game_menu import game_over_hints
from referee.table.shared.story.course import ratscrew_course
from referee.table.shared.story.story import Story
from referee.table.ui.entry import card_for, rank_hints
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording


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
        if live.game.question:
            self._asking.key(live.game.question, key)
        elif self._last_ruling.filling and key in (YES, NO):
            self._answer_late(key)
        elif prompt and key in prompt.answers:
            prompt.answers[key].act()
            if key == NO:
                self.stage.answered(NO)
        elif key == YES:
            self._open_menu()
        elif key == NO and self._tags.unknown and not position.winners:
            self._tags.ignore()
        elif key == NO:
            self._undo_key.key()
        elif position.winners:
            self._after_the_game(key)
        elif position.source.has_pictures:
            self._overruling.key(key)
        else:
            self._rank_key(card)

    def _answer_late(self, key: str) -> None:
        """Take an answer to a slap that has been counted, but is still shown as a question."""
        self._last_ruling.dismiss()
        if key == NO:
            self._undo_key.key()

    def _rank_key(self, card: Card | None) -> None:
        live, source = self.live, self.live.position.source
        if source.deals:
            self._dealer.turn()
        elif source.is_keyed:
            self._undo_key.after_a_menu = False
            live.tell(events.Landed(live.us, card))
        elif card and self._tags.unknown:
            self._fixes.name_tag(self._tags.unknown.pop(0), card)
        elif card and live.game.umpire.disputable:
            self._last_ruling.dismiss()
            live.tell(events.Keyed(live.us, card))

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
        if self.live.game.question:
            self._undo_key.after_a_menu = False
        self._follow_the_source()
        self._close_race.follow(news)
        self._last_ruling.follow(news)
        self._players.keep_the_seating()
        self._dealer.follow()
        self._opponents.follow()
        self._tags.follow()
        self._filming.follow(news)

    def _follow_the_source(self) -> None:
        """Fall back to asking about each slap while the reader or the camera is away."""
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

    def name_at(self, button: int) -> str | None:
        seat = self.live.seat_at(button)
        return self.live.position[seat].name if seat else None

    def covered(self) -> None:
        self._dealer.stop()
        self._last_ruling.dismiss()
        self._undo_key.after_a_menu = True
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
            last = self._last_ruling.banner() if slapped else None
            told = self._story.epilogue(
                stage.summary if stage.summary.finished else summary_of(live.game, ())
            )
            over = replace(game_over_view(position, last), epilogue=told)
            return View(over, game_over_hints(Text("photo finish"), told))
        scene = table_view(position, stage.capabilities, live.us, teaching=stage.settings.teaching)
        scene = replace(scene, caption=self._caption(), before=self._last_ruling.before())
        scene, hints = self._with_the_news(scene)
        return View(scene, hints, self._notices(), receipt=self._dealer.receipt)

    def _with_the_news(self, scene: RatScrewView) -> tuple[RatScrewView, tuple[Hint, ...]]:
        """The table with its question or banner, and the keys that go with that."""
        live, position = self.live, self.live.position
        ranks, no = rank_hints(jokers=has_jokers(position)), self._undo_key.hint
        if question := live.game.question:
            return self._asking_about(scene, question_view(live, question)), self._asking.hints(
                question
            )
        if win := self._last_ruling.filling:
            answers = Hint(YES, Text("good slap")), Hint(NO, Text("bad slap")), *ranks
            return self._asking_about(scene, counted_view(live, win)), answers
        if prompt := self._prompts.now():
            hints = tuple(Hint(key, answer.what) for key, answer in prompt.answers.items())
            return replace(scene, banner=prompt.banner), hints if NO in prompt.answers else (
                *hints,
                no,
            )
        if self._tags.unknown:
            banner = Banner(
                Text("A tag that the box does not know"), Text("key its card to name it"), Tone.BAD
            )
            return replace(scene, banner=banner), (*ranks, Hint(NO, Text("ignore it")))
        hints = *self._overruling.hints, Hint(YES, Text("pause, menu")), no
        if position.source.is_keyed:
            hints = (*ranks, *hints)
        elif position.source.deals:
            flip_key = self.stage.capabilities.flip_key
            hints = (
                Hint("0-9", Text("or {key}: flip", key=flip_key) if flip_key else Text("flip")),
                *hints,
            )
        elif live.game.umpire.disputable:
            hints = (*hints, Hint("0-9 A-D", Text("key its cards")))
        last = self._last_ruling.banner() or self._welcome()
        if scene.time_up and position.pile.partial and (last is None or last.faded):
            last = Banner(
                Text("Last pile"), Text("if no slap ends it, say so in the menu"), Tone.BAD
            )
        return replace(scene, banner=last, highlight=self._highlight()), hints

    def _asking_about(self, scene: RatScrewView, question: QuestionView) -> RatScrewView:
        """A question that needs cards keyed leaves no room for a highlight."""
        highlight = self._highlight() if question.fills else None
        return replace(scene, question=question, highlight=highlight)

    def _highlight(self) -> Highlight | None:
        runners = self._close_race.runners()
        record = self._story.news
        if record and not self.live.game.question:
            return Highlight(record.headline, record.detail, runners)
        return Highlight(Text("Photo finish"), runners=runners) if runners else None

    def _notices(self) -> tuple[Wording, ...]:
        if self._source is not self._chosen:
            return (Text("Each slap is put to the table for now"),)
        if self._source.timed and self.live.position.pile.partial:
            return (
                Text("The box missed some of this pile: tell it in the menu if someone claims it"),
            )
        return ()

    def _welcome(self) -> Banner | None:
        position = self.live.position
        if position.source.deals or position.cards_played:
            return None
        if position.source.follows_play:
            return Banner(
                Text("Deal, and play"),
                Text("if the counts are not these, correct them in the menu"),
            )
        if position.presumes_good:
            return Banner(
                Text("Deal, and play"),
                Text("slap your button, not the pile: only a bad slap needs a key"),
            )
        return Banner(Text("Deal, and play"), Text("the box asks about each slap"))

    def _caption(self) -> Wording:
        resolution_us = self.live.game.setup.resolution_us
        if resolution_us == 1:
            return ""
        return Text("Slaps within {ms} ms are a dead heat", ms=resolution_us / 1000)
