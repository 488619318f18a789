"""The menu that pauses a game of Rat Screw."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules
from referee.table.ratscrew.fixes import Fixes
from referee.table.ratscrew.help import ratscrew_help
from referee.table.ratscrew.house_rules import open_house_rules
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.options import IN_USE, SOURCES, beat_choice
from referee.table.shared.game_menu import open_game_menu
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import option_choice
from referee.table.ui.stage import Stage
from referee.text.wording import Text

_Act = Callable[[], None]


class PauseMenu:
    """The game's menu: its house rules, its card source, and the ways to end it."""

    def __init__(self, stage: Stage, live: LiveRatScrew, fixes: Fixes) -> None:
        self._stage, self._live, self._fixes = stage, live, fixes

    def open(self, *, players: _Act, photo_finish: _Act, rematch: _Act, awards: _Act) -> None:
        position = self._live.position
        open_game_menu(
            self._stage,
            over=bool(position.winners),
            put_right=self._fixes.open,
            players=players,
            house_rules=self._house_rules,
            look_back=Choice(Text("Photo finish"), photo_finish),
            how_to_play=ratscrew_help(position.rules.for_source(position.chosen_source)),
            end=self._end,
            rematch=rematch,
            awards=awards,
            more=self._for_the_source,
        )

    def _for_the_source(self) -> list[Choice]:
        stage, position = self._stage, self._live.position
        if position.winners:
            return []
        if position.source.deals:
            return [option_choice(stage, "teaching"), beat_choice(stage)]
        out_of_cards = Choice(Text("A player is out of cards"), self._out_of_cards)
        first = option_choice(stage, "teaching") if position.source.follows_play else out_of_cards
        if position.last_pile and position.pile.partial:  # it may have been claimed unseen
            return [first, Choice(Text("The last pile is finished"), self._fixes.end_now)]
        return [first, Choice(Text("Where the cards come from"), self._sources)]

    def _house_rules(self) -> None:
        def adopt(rules: RatScrewRules) -> None:
            self._live.tell_now(events.NewRules, replace(rules, handicap_ms=()))

        blind_to = self._live.position.chosen_source.blind_to
        open_house_rules(self._stage, blind_to, lambda: self._live.position.rules, adopt)

    def _sources(self) -> None:
        """A game can go to the keypad and back, but not to a device that it began without."""
        now = self._live.position.chosen_source

        def choose(source: CardSource) -> None:
            if source is now:
                self._stage.back()
            else:
                self._stage.remember(source=source)
                self._fixes.tell(events.ChooseSource, source)

        sources = dict.fromkeys((CardSource.ASK, CardSource.CALLER, self._live.game.setup.source))
        choices = [
            Choice(SOURCES[s], partial(choose, s), IN_USE if s is now else "") for s in sources
        ]
        self._stage.open(Menu(self._stage, Text("Where the cards come from"), lambda: choices))

    def _end(self) -> None:
        why = Text("Most cards wins. The pile in the middle counts for nobody.")
        now = partial(
            confirm,
            self._stage,
            Text("End the game?"),
            why,
            yes=Text("end it"),
            act=self._fixes.end_now,
        )
        choices = [
            Choice(Text("After this pile: most cards wins"), partial(self._fixes.tell, events.End)),
            Choice(Text("Now: most cards wins"), now),
            self._fixes.player_choice(Text("Say who has won"), events.Winner),
            Choice(Text("Leave it unfinished"), self._stage.home),
        ]
        self._stage.open(Menu(self._stage, Text("End the game"), lambda: choices))

    def _out_of_cards(self) -> None:
        position = self._live.position

        def toggle(seat: int) -> None:
            self._fixes.tell(events.Count, seat, 0 if position.has_cards(seat) else None)

        self._fixes.choose_player(
            Text("Who has run out, or has cards again?"), position.still_in, toggle
        )
