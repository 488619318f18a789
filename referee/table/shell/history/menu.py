"""The History menu."""

from functools import partial

from referee.messages.queries import FetchRatings, FetchRivalries
from referee.table.shared.story.pages import open_lists, open_records
from referee.table.shared.story.scoreboards import rating_lists, rivalry_lists
from referee.table.shell.history.games import open_games
from referee.table.shell.history.players import open_players
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.table.ui.store_request import look_up
from referee.text.wording import Text


def open_history(stage: Stage) -> None:
    def ratings() -> None:
        look_up(
            stage, FetchRatings(), lambda r: open_lists(stage, Text("Ratings"), rating_lists(r))
        )

    def head_to_head() -> None:
        title = Text("Head to head")
        look_up(stage, FetchRivalries(), lambda r: open_lists(stage, title, rivalry_lists(r)))

    choices = [
        Choice(Text("Past games"), partial(open_games, stage)),
        Choice(Text("The evening"), partial(open_records, stage, evening=True)),
        Choice(Text("Records"), partial(open_records, stage, evening=False)),
        Choice(Text("Players"), partial(open_players, stage)),
        Choice(Text("Deleted games"), partial(open_games, stage, deleted=True)),
        Choice(Text("Ratings"), ratings),
        Choice(Text("Head to head"), head_to_head),
    ]
    stage.open(Menu(stage, Text("History"), lambda: choices))
