"""Starts the scenes afresh after one of them has raised."""

from referee.messages._queries import Unfinished
from referee.table._home import open_home
from referee.table._stage import Stage
from referee.table.ratatat._game import RatATatGame
from referee.table.ratscrew._game import RatScrewGame
from referee.table.records._carrying_on import carry_on


def recover(stage: Stage, *, keep_playing: bool) -> None:
    """Drop every scene, since none can be trusted, and rebuild the game in play from its tape."""
    games = [scene.live for scene in stage.scenes if isinstance(scene, RatScrewGame | RatATatGame)]
    stage.scenes.clear()
    open_home(stage)
    if games and keep_playing:
        carry_on(stage, Unfinished.in_play(games[-1].setup, tuple(games[-1].events)))
