"""A data folder that is played on by a script, with no table and no thread."""

from contextlib import contextmanager

from referee.messages.outputs import GameBegan, GameLeft, GameResumed, Summarised, Taped
from referee.messages.queries import CorrectGame, FetchTape, Found
from referee.messages.settings import Settings
from referee.messages.summary import GameEnd, Summary, Tally
from referee.rules.ratatat.entries import Hand
from referee.rules.ratatat.setup import RatATatSetup
from referee.runtime.wall_clock import WallClock
from referee.store.data_folder import DataFolder
from referee.store.database.files import reading
from referee.store.database.game_writer import Entry
from referee.store.database.history import past_games, tape_lines
from referee.text.language import english

PAGE = 4096
CLOCK = WallClock()


class ScriptedBox:
    """A game is a few totals for its first seat, whose score is their sum."""

    def __init__(self, folder):
        self.said = []
        self.data = DataFolder(
            folder, Settings(), lambda s: self.said.append(english(s)), people=True
        )
        self.data.open()
        self.data.start_from(self.data.found)

    def tell(self, *outputs):
        for output in outputs:
            self.data.add(Entry(output, CLOCK.now()))
        while self.data.unsaved:
            self.data.save()
            assert self.data.problem is None

    def ask(self, query):
        reply = self.data.look_up(query)
        assert isinstance(reply, Found), english(reply.why)
        return reply.answer

    def play(self, *totals, names=("Ann", "Bob"), finish=True):
        hands = [hand(total) for total in totals]
        summed = Summarised(summary(names, hands, finish))
        self.tell(GameBegan(RatATatSetup(names)), *map(Taped, hands), summed, GameLeft())

    def carry_on(self, game, total, *, finish=True):
        tape = self.ask(FetchTape(game))
        summed = Summarised(summary(tape.setup.players, [*tape.events, hand(total)], finish))
        self.tell(GameResumed(tape), Taped(hand(total)), summed, GameLeft())

    def correct(self, game, total):
        tape = self.ask(FetchTape(game))
        summed = summary(tape.setup.players, [*tape.events, hand(total)], True)
        self.ask(CorrectGame(game, len(tape.events), hand(total), summed))

    def do_chores(self):
        while self.data.has_chores or self.data.unsaved:
            self.tell()
            self.data.do_a_chore()


@contextmanager
def running(folder, *, chores=True):
    box = ScriptedBox(folder)
    try:
        yield box
        if chores:
            box.do_chores()
    finally:
        box.data.close()


def hand(total):
    return Hand(0, 1, total=total)


def summary(names, hands, finished):
    scores = sum(each.total for each in hands), 99
    tallies = tuple(
        Tally(seat, name, seat, finished and seat == 1, score, rounds_won=0)
        for seat, (name, score) in enumerate(zip(names, scores, strict=True), 1)
    )
    return Summary(GameEnd.AGREED if finished else None, tallies)


def stored(folder, *, deleted=False):
    """The games in the order of play, each with its tape."""
    with reading(folder) as database:
        games = past_games(database, deleted=deleted)
        return [(past, tape_lines(database, past.listing.id)) for past in games]


def zero_a_page(path, number):
    with path.open("r+b") as file:
        file.seek(number % (path.stat().st_size // PAGE) * PAGE)
        file.write(bytes(PAGE))
