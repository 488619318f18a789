"""Starts the scenes afresh after one of them has raised."""

from referee.messages.queries import Unfinished
from referee.table.ratatat.game import RatATatGame
from referee.table.ratscrew.game import RatScrewGame
from referee.table.shell.history.carrying_on import carry_on
from referee.table.shell.home import open_home
from referee.table.ui.stage import Stage


def recover(stage: Stage, *, keep_playing: bool) -> None:
    """Drop every scene, since none can be trusted, and rebuild the game in play from its tape."""
    games = [scene.live for scene in stage.scenes if isinstance(scene, RatScrewGame | RatATatGame)]
    stage.scenes.clear()
    open_home(stage)
    if games and keep_playing:
        carry_on(stage, Unfinished.in_play(games[-1].setup, tuple(games[-1].events)))
