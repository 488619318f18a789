"""What to show, as plain frozen values: an unchanged view is not drawn again."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

from referee.messages.keys import KeyDevice
from referee.rules.cards import Card
from referee.rules.ratatat.deck import CatCard
from referee.text.wording import Wording

Face = Card | CatCard | None  # a card of either deck, or a back


class SceneView:
    """The middle of the screen. Each subclass has its own file in `referee.screen.scenes`."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Hint:
    """Keys that work now. `keys` is keypad characters or ranges, spaced: "#", "A B", "0-9"."""

    keys: str
    does: Wording


@dataclass(frozen=True, slots=True)
class View:
    """Everything on the screen: a scene, with the key hints and notices around it."""

    scene: SceneView
    hints: tuple[Hint, ...] = ()
    notices: tuple[Wording, ...] = ()  # what the box lacks: "Bob's button is stuck", "Not saving"
    device: KeyDevice = KeyDevice.KEYPAD  # the one in use, whose labels the keys are shown with
    language: str = "en"
    receipt: int | None = None  # if set, the table wants a `Shown` when this reaches the screen

    @property
    def frame_us(self) -> int | None:
        """The instant from which it shows the camera's picture, if it shows one."""
        match self.scene:
            case RatScrewView(question=QuestionView(frame_us=us)):
                return us
            case PhotoFinishView(frame_us=us) | CameraView(frame_us=us):
                return us
        return None


class Tone(Enum):
    """Whether something is shown as good news, bad news or neither."""

    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Badge:
    """A player. The number, 1 to 8, is that of their button, and gives them its colour."""

    number: int
    name: str


@dataclass(frozen=True, slots=True)
class Item:
    """One line of a menu."""

    key: str
    label: Wording
    value: Wording = ""  # a setting's present value
    cards: tuple[Face, ...] = ()  # a picture, top card last; None is any card
    badge: Badge | None = None
    note: Wording = ""  # a second line, which explains the choice as it is now set


@dataclass(frozen=True, slots=True)
class MenuView(SceneView):
    """Up to nine numbered choices, and four lettered ones. With no items, a message."""

    title: Wording
    items: tuple[Item, ...] = ()
    text: tuple[Wording, ...] = ()  # short paragraphs under the title
    page: Wording = ""  # "2/3", when there is more than one


@dataclass(frozen=True, slots=True)
class EntryView(SceneView):
    """A number, a name or a card being keyed."""

    title: Wording
    prompt: Wording
    entry: str = ""
    error: Wording = ""
    legend: tuple[Hint, ...] = ()  # what each key enters, when that is not printed on it
    cards: tuple[Card | None, ...] = ()  # a picture, top card last; None is a card's back
    progress: tuple[int, int] | None = None  # done, of


@dataclass(frozen=True, slots=True)
class Chair:
    """One button while seats are being taken."""

    number: int
    name: str | None  # None while it is free
    slap_key: str = ""  # the keyboard key that stands in for the button, if one does
    note: Wording = ""  # "+150 ms", "computer"


@dataclass(frozen=True, slots=True)
class SeatingView(SceneView):
    """The seats, while players are taking them."""

    title: Wording
    places: tuple[Chair, ...]  # 2 to 8
    text: tuple[Wording, ...] = ()  # what to do, and the set-up: "Slap your button to take a seat"


@dataclass(frozen=True, slots=True)
class SeatView:
    """One player's seat in a game of Rat Screw."""

    badge: Badge
    count: int | None  # None when the box does not know
    piles: int | None = 0  # None when the box does not know, and then it shows `races`
    wrong_slaps: int = 0
    due: bool = False  # it is their turn
    out: bool = False  # eliminated or gone
    note: Wording = ""  # "no cards", "out", "+150 ms", "strike 1 of 3"
    slap_key: str = ""
    guessed: bool = False  # the count rests on a guess
    races: int = 0


@dataclass(frozen=True, slots=True)
class Banner:
    """The last ruling: "Bob: sandwich 7 K 7", then "23.4 ms before Ann"."""

    headline: Wording
    detail: Wording = ""
    tone: Tone = Tone.PLAIN
    badge: Badge | None = None
    cards: tuple[Card, ...] = ()  # the cards that made the pattern
    faded: bool = False  # play has moved on since


@dataclass(frozen=True, slots=True)
class QuestionView:
    """A slap that waits for the table. It takes the place of the pile and the banner."""

    order: tuple[tuple[Badge, Wording], ...]  # who slapped, with "first" or "23.4 ms later"
    prompt: Wording  # "Good slap? Or key the top card"
    cards: tuple[tuple[Wording, Card | None], ...] = ()  # up to five, captioned; None is wanted
    frame_us: int | None = None  # show the camera's frame from this instant
    level: int = 1  # how many of `order`, from the first, are in a dead heat
    fills: bool = False  # no hand covers the pile, so the first name fills the screen


@dataclass(frozen=True, slots=True)
class Runner:
    """One player in a close race."""

    badge: Badge
    behind: float  # 0 at the finish line, and 1 for the widest margin that is still close
    remark: Wording  # "first", "+3.2 ms"


@dataclass(frozen=True, slots=True)
class Highlight:
    """A close race or a new record, shown for a moment beside the ruling."""

    title: Wording
    detail: Wording = ""
    runners: tuple[Runner, ...] = ()  # none, two or three


@dataclass(frozen=True, slots=True)
class PileDoubt:
    """What the box is not sure of in a pile, besides any card that it could not read."""

    gaps: tuple[int, ...] = ()  # a card may be missing under this many cards
    bottom: bool = False
    guessed_bottom: Card | None = None
    size: bool = False


@dataclass(frozen=True, slots=True)
class RatScrewView(SceneView):
    """A game of Rat Screw: the seats, the pile and the last ruling."""

    seats: tuple[SeatView, ...]  # clockwise, 2 to 8, or 1 in a drill
    top: tuple[Card | None, ...] | None  # up to five, top card last; None: the pile is unknown
    pile_size: int | None = None
    bottom: Card | None = None  # the card that counts for top-bottom; None if unseen or no pile
    face_down: int = 0  # cards under the pile that will never count as its bottom
    penalties: int = 0  # face-up penalty cards, which count as its bottom from the next card
    patterns: tuple[tuple[Wording, tuple[Card | None, ...]], ...] = ()  # if the pile is unknown
    before: Wording = ""  # the slap before the one that is shown
    time_up: bool = False
    turn: Wording = ""  # "Ann to play", "Bob answers Ann's king", "Ann takes the pile unless…"
    flips_left: int | None = None  # in a challenge
    banner: Banner | None = None
    question: QuestionView | None = None
    clock: Wording = ""  # "9:41", "last pile"
    caption: Wording = ""  # small print: "Slaps within 10 ms are a dead heat"
    lesson: Wording = ""  # teaching mode only: "Sandwich! Slap now"
    highlight: Highlight | None = None
    doubt: PileDoubt | None = None


@dataclass(frozen=True, slots=True)
class AwardView:
    """One award: "Fastest hand", "212.4 ms"."""

    badge: Badge
    title: Wording
    figure: Wording


@dataclass(frozen=True, slots=True)
class MatchView:
    """How a match stands."""

    headline: Wording  # "Best of 3", "Ann wins the match!"
    wins: tuple[tuple[Badge, int], ...]  # most first
    needed: int
    decided: bool = False


@dataclass(frozen=True, slots=True)
class Epilogue:
    """What is told of a finished game, besides its standings."""

    awards: tuple[AwardView, ...] = ()  # the greatest first
    graph: "tuple[Column, ...]" = ()  # none where the counts are not known
    caption: Wording = ""  # what the graph shows
    match: MatchView | None = None


@dataclass(frozen=True, slots=True)
class AwardsView(SceneView):
    """Up to five of a game's awards, beside its graph."""

    epilogue: Epilogue
    page: Wording = ""


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's line in the final standings."""

    badge: Badge
    figures: tuple[Wording, ...]  # one for each of the view's columns
    won: bool = False
    name: Wording = ""  # in place of the badge's: "Ann (as Bob)"


@dataclass(frozen=True, slots=True)
class GameOverView(SceneView):
    """The end of a game: who won, and the standings."""

    headline: Wording  # "Bob wins", "Ann and Bob share the win"
    reason: Wording
    columns: tuple[Wording, ...]  # up to four
    standings: tuple[Standing, ...]  # best first
    epilogue: Epilogue = field(default=Epilogue())


@dataclass(frozen=True, slots=True)
class Score:
    """One player's score for one round, with its marks."""

    points: int
    won: bool = False
    dealt: bool = False
    called: bool = False
    missed: bool = False


@dataclass(frozen=True, slots=True)
class SheetRow:
    """One round on the score sheet."""

    number: int
    scores: tuple[Score | None, ...]  # one for each column; None is a blank
    void: bool = False
    open: bool = False  # its scores are not in the totals yet
    cursor: int | None = None  # the column being keyed


@dataclass(frozen=True, slots=True)
class Column:
    """One player's column on the score sheet."""

    badge: Badge
    totals: tuple[int | None, ...]  # at the start and after each round; None while not playing
    total: int
    leads: bool = False
    role: Wording = ""  # "deals", "called", "out", "left"
    gone: bool = False
    start: int = 0  # a latecomer's first total


@dataclass(frozen=True, slots=True)
class SheetView(SceneView):
    """The score sheet and its graph. Alone, it fills the screen."""

    title: Wording
    columns: tuple[Column, ...]  # clockwise, 2 to 8
    rows: tuple[SheetRow, ...]  # a page: up to `SHEET_ROWS`
    limit: int | None = None
    aside: Wording = ""  # "9:41 left", "rounds 9 to 16 of 40"


SHEET_ROWS: Final = 8


@dataclass(frozen=True, slots=True)
class ShownHand:
    """One player's hand in a round, as far as it has been keyed."""

    badge: Badge
    cards: tuple[int, ...] | None  # None when it is keyed as a total
    points: int | None  # None while there is nothing to show
    tone: Tone = Tone.PLAIN
    marked: bool = False  # the digits go to this hand


@dataclass(frozen=True, slots=True)
class HandsView:
    """A round's hands, to be keyed and checked against the cards."""

    title: Wording
    hands: tuple[ShownHand, ...]  # in the order of the sheet's columns


@dataclass(frozen=True, slots=True)
class GuideView:
    """The rules that players ask about during a round."""

    figures: "tuple[Figure, ...]"


@dataclass(frozen=True, slots=True)
class RatATatView(SceneView):
    """A game of Rat-a-Tat Cat: the sheet, and what the table is doing now."""

    sheet: SheetView
    deal: Wording  # "Ann deals, Bob goes first"
    banner: Banner
    task: HandsView | GuideView | None  # beside the sheet; with none, the graph is there


@dataclass(frozen=True, slots=True)
class WinnerView(SceneView):
    """The end of a game of Rat-a-Tat Cat."""

    headline: Wording
    reason: Wording
    columns: tuple[Column, ...]  # best first; those who lead have won
    limit: int | None = None
    last_round: HandsView | None = None  # its title says who won that round
    epilogue: Epilogue = field(default=Epilogue())


@dataclass(frozen=True, slots=True)
class Figure:
    """One point on a page of help, with its picture."""

    heading: Wording
    text: Wording
    cards: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class HelpView(SceneView):
    """A page of help."""

    title: Wording
    figures: tuple[Figure, ...]  # up to four
    page: Wording = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a list."""

    cells: tuple[Wording, ...]  # the first names the row
    badge: Badge | None = None  # shown in place of the first cell
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class ListView(SceneView):
    """Figures to read: up to `LIST_ROWS` rows of up to eight columns."""

    title: Wording
    columns: tuple[Wording, ...]
    rows: tuple[Row, ...]
    text: tuple[Wording, ...] = ()  # up to three short lines under the rows
    page: Wording = ""
    word_columns: tuple[int, ...] = ()  # those after the first that hold words, and not figures


LIST_ROWS: Final = 8


@dataclass(frozen=True, slots=True)
class Lane:
    """One player's press. Places are shares of the timeline's length."""

    badge: Badge
    pressed: float
    counted: float  # further on than `pressed` by their handicap
    time: Wording  # "312.4 ms" after the card; empty where the card's time is not known
    remark: Wording  # "first", "23.4 ms behind, with +150 ms", "wrong slap"
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class PhotoFinishView(SceneView):
    """One slap as a race, with a lane for each press."""

    page: Wording  # "slap 7 of 9"
    banner: Banner
    cards: tuple[Card | None, ...]  # up to four, as the pile stood; top card last
    lanes: tuple[Lane, ...]  # 1 to 8, in the order in which they counted
    ticks: tuple[tuple[float, Wording], ...]  # along the timeline: (0.25, "100 ms")
    card_landed: bool  # the timeline starts as the top card lands, and not at the first press
    frame_us: int | None = None  # the camera's picture from that instant, in place of the cards


@dataclass(frozen=True, slots=True)
class TrialView:
    """The camera's trial: what to do next, and the cards that it has seen."""

    asks: tuple[Wording, ...]
    cards: tuple[tuple[Card | None, bool], ...]  # in the order laid, and whether each is sure
    wanted: int


@dataclass(frozen=True, slots=True)
class CameraView(SceneView):
    """The camera's live picture. Places are shares of its width and height."""

    frame_us: int | None  # None until there is one
    area: tuple[float, float, float, float]  # where the pile is: left, top, right, bottom
    marks: tuple[tuple[float, float, Card, bool], ...]  # each index read: x, y, its card, sure
    warnings: tuple[Wording, ...]  # none means that all is well
    recording: bool = False
    pace: tuple[Wording, ...] = ()  # the frame rate, and how busy play would keep this machine
    teaching: tuple[Wording, ...] = ()  # while cards are being taught: how to, and which have been
    mat: bool = False  # whether the printed mat is in view
    trial: TrialView | None = None
