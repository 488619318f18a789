"""An evening in which someone tries every key on every screen, to collect what the table shows.

It follows the views' own items and hints, so a new menu is visited without a change here.
"""

from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import partial
from random import Random

from referee.messages.inputs import CardSeen, Previewed, TagRead
from referee.messages.views import CameraView, MenuView
from referee.rules.cards import DECK
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.card_source import CardSource
from referee.text.wording import Joined, Text
from tests.store.night import Night
from tests.table.evening import WIRED, seated

BOX = replace(WIRED, reader=True, camera=True, configured_camera="pi", can_power_off=True)
NAMES = ("Аня", "Борис", "Даша")  # not in Latin letters, so that they cannot pass for English
_CARDS = [card for card in DECK if card.rank in (5, 7, 11)]  # few ranks make many patterns
_TAGS = {card: f"{number:08}" for number, card in enumerate(DECK)}
_DECK = {tag: card for card, tag in _TAGS.items()}
_LONGEST_WALK = 60


def _parts(value):
    """The value, and all that is inside it."""
    yield value
    if isinstance(value, Text):
        inside = [each for _, each in value.values]
    elif isinstance(value, Joined):
        inside = value.parts
    elif is_dataclass(value):
        inside = [getattr(value, field.name) for field in fields(value)]
    else:
        inside = value if isinstance(value, tuple) else ()
    for each in inside:
        yield from _parts(each)


def templates(value):
    return frozenset(part.template for part in _parts(value) if isinstance(part, Text))


class Tour:
    def __init__(self, night, seed):
        self.night, self._chance, self._tried = night, Random(seed), Counter()

    def views(self):
        yield from self._explore(self.night.stage.home, 500)
        yield from self._explore(self._try_the_camera, 60)
        for source in CardSource:
            yield from self._explore(partial(self._play_ratscrew, source), 120)
        yield from self._explore(self._play_ratatat, 250)
        yield from self._explore(self._finish_ratscrew, 120)
        yield from self._explore(self._finish_ratatat, 120)
        yield from self._explore(self.night.look, 300)

    def _explore(self, start, steps):
        """Walk on from a start, and go back to it on leaving it or on wandering for too long."""
        night, first = self.night, None
        for step in range(steps):
            if step % _LONGEST_WALK == 0 or first not in night.stage.scenes:
                start()
                first = night.stage.scenes[-1]
            yield (view := night.table.view())
            self._step(view)

    def _step(self, view):
        """Make the move that has been tried least on such a screen."""
        labels = tuple(item.label for item in getattr(view.scene, "items", ()))
        words = templates((getattr(view.scene, "title", ""), labels, view.hints))
        screen = type(self.night.stage.scenes[-1]), words
        moves = self._moves(view)
        self._chance.shuffle(moves)
        move = min(moves, key=lambda move: self._tried[screen, move])
        self._tried[screen, move] += 1
        if isinstance(move, str):
            self.night.keys(move)
        else:
            move()

    def _try_the_camera(self):
        """It also turns the camera back on, for the games that follow."""
        self.night.stage.home()
        self.night.choose("Set-up", "Camera", "The configured camera")
        self._preview()
        self.night.keys("##")
        for _ in range(4):
            self._play_cards()

    def _play_ratscrew(self, source):
        self.night.begin("Rat Screw", *NAMES, source=source, beat_ms=400, deck=_DECK)
        for _ in range(4):
            self._play_cards()
            self._slap()
        self._wait()

    def _finish_ratscrew(self):
        self._play_ratscrew(CardSource.BOX)
        self.night.keys("#")
        self.night.choose("End the game", "Now")
        self.night.keys("#")
        self._wait()

    def _play_ratatat(self, rounds=5):
        rules = RatATatRules(rounds=rounds)
        self.night.begin("Rat-a-Tat", *NAMES, ratatat=rules, by_totals=False)
        self.night.keys("3072 1120 4568")
        self._wait()

    def _finish_ratatat(self):
        self._play_ratatat(rounds=1)

    def _moves(self, view):
        keys = [item.key for item in getattr(view.scene, "items", ())]
        hinted = (word for hint in view.hints for word in hint.keys.split())
        keys += (key for word in hinted for key in (word[0], word[-1]))
        if isinstance(view.scene, CameraView):
            return [*dict.fromkeys(keys), self._preview]
        if isinstance(view.scene, MenuView):
            return [*dict.fromkeys(keys), "*"]
        return [*dict.fromkeys(keys), self._slap, self._play_cards, self._key_cards, self._wait]

    def _slap(self):
        buttons = self._chance.sample((1, 2, 3), self._chance.randint(1, 2))
        self.night.slap(*buttons, gap_ms=self._chance.choice((0.05, 3, 40)))

    def _play_cards(self):
        for card in self._chance.choices(_CARDS, k=2):
            us, sure = self.night.us, self._chance.random() < 0.9
            self.night.hear(TagRead(us, _TAGS[card]), CardSeen(us, card, sure, 9000))
            self.night.wait(400)

    def _key_cards(self):
        self.night.keys("".join(self._chance.choices("5579", k=4)))

    def _wait(self):
        self.night.wait(5_000)

    def _preview(self):
        self.night.hear(Previewed(self.night.us, (), (), source="pi"))


def tour(folder, seed=1):
    with Night(folder, BOX, players=NAMES, seating=seated(*NAMES)) as night:
        yield from Tour(night, seed).views()
