"""A view as it is read aloud. It is made from the view alone, so every scene has one."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from referee.messages.keys import CHORDS, ENTER, NO, YES, KeyDevice
from referee.messages.views import (
    AwardsView,
    Banner,
    CameraView,
    Column,
    EntryView,
    Epilogue,
    Figure,
    GameOverView,
    GuideView,
    HandsView,
    HelpView,
    Hint,
    ListView,
    MenuView,
    PhotoFinishView,
    RatATatView,
    RatScrewView,
    SceneView,
    SeatingView,
    SeatView,
    SheetView,
    View,
    WinnerView,
)
from referee.rules.card_words import card_name
from referee.text.wording import Plural, Term, Text, Wording, joined

_HASH: Final = Term("the # key, as it is said", "hash")
_STAR: Final = Term("the * key, as it is said", "star")
_SIGNS: Final = {
    YES: _HASH,
    NO: _STAR,
    "/": Term("the / key, as it is said", "slash"),
    "-": Term("the - key, as it is said", "minus"),
    "+": Term("the + key, as it is said", "plus"),
    ".": Term("the . key, as it is said", "dot"),
}
_ON_A_KEYBOARD: Final = {YES: ENTER, NO: Term("a key, as it is said", "backspace")}
_DIGIT_FOR: Final = {letter: digit for digit, letter in CHORDS.items()}


class Reading(NamedTuple):
    """The lines that are said of one view. Any of them may be empty."""

    main: tuple[Wording, ...]  # each is said when it appears
    details: tuple[Wording, ...] = ()  # these are long, or always changing, and wait to be asked
    keyed: str = ""  # what has been keyed so far
    keys: tuple[Wording, ...] = ()  # what each does


def reading_of(view: View) -> Reading:
    keys = tuple(key_line(hint, view.device) for hint in _hints(view))
    return _of_the_scene(view.scene)._replace(keys=keys)


def keys_of(view: View) -> set[str]:
    """The keys that the view gives a job."""
    return {key for hint in _hints(view) for key in _keys_in(hint)}


def _hints(view: View) -> tuple[Hint, ...]:
    """A hint for each job. One that only points to a menu's items is left out."""
    scene = view.scene
    items = scene.items if isinstance(scene, MenuView) else ()
    legend = scene.legend if isinstance(scene, EntryView) else ()
    listed_keys = {item.key for item in items}
    return (
        *(Hint(i.key, joined(". ", (_commas(i.label, i.value), i.note))) for i in items),
        *legend,
        *(hint for hint in view.hints if not listed_keys.issuperset(_keys_in(hint))),
    )


def key_line(hint: Hint, device: KeyDevice) -> Wording:
    def name(word: str) -> Wording:
        if len(word) == 1:
            return _key_name(word, device)
        if any(map(device.has_own_label, span := _span(word))):
            return _commas(*(_key_name(key, device) for key in span))
        return Term("a range of keys", "{first} to {last}", first=word[0], last=word[-1])

    if not hint.keys:  # a menu's item that is only there to be looked at
        return hint.does
    return Text("Press {keys}: {what}", keys=_commas(*map(name, hint.keys.split())), what=hint.does)


def _keys_in(hint: Hint) -> set[str]:
    return {key for word in hint.keys.split() for key in _span(word)}


def _span(word: str) -> list[str]:
    return [chr(code) for code in range(ord(word[0]), ord(word[-1]) + 1)]


def _key_name(key: str, device: KeyDevice) -> Wording:
    if device is KeyDevice.SMALL_KEYPAD and key in _DIGIT_FOR:
        return Term("two keys together", "star with {digit}", digit=_DIGIT_FOR[key])
    if device is KeyDevice.KEYBOARD:
        return _ON_A_KEYBOARD.get(key, key)
    label = device.label(key)
    return _SIGNS.get(label, label) if isinstance(label, str) else label


def _of_the_scene(scene: SceneView) -> Reading:
    match scene:
        case MenuView():
            return Reading((scene.title, *scene.text))
        case EntryView():
            return Reading((scene.title, scene.prompt, scene.error), keyed=scene.entry)
        case SeatingView():
            seats = (
                Text("Seat {number}: {name}", number=c.number, name=_commas(c.name, c.note))
                for c in scene.places
                if c.name
            )
            slap_keys = (_slap_key(c.number, c.slap_key) for c in scene.places)
            return Reading((scene.title, *scene.text, *seats), tuple(slap_keys))
        case RatScrewView():
            return _ratscrew(scene)
        case RatATatView():
            details = scene.sheet.title, scene.deal, *_totals(scene.sheet.columns), *_task(scene)
            return Reading(_banner(scene.banner), (*details, scene.sheet.aside))
        case GameOverView():
            rows = (_row(s.name or s.badge.name, scene.columns, s.figures) for s in scene.standings)
            return Reading((scene.headline, scene.reason, *rows), tuple(_awards(scene.epilogue)))
        case WinnerView():
            main = scene.headline, scene.reason, *_totals(scene.columns)
            return Reading(main, tuple(_awards(scene.epilogue)))
        case AwardsView():
            return Reading((Text("Awards"), *_awards(scene.epilogue)))
        case SheetView():
            return Reading((scene.title, *_totals(scene.columns), *_rounds(scene)))
        case HelpView():
            return Reading((scene.title, *_figures(scene.figures)))
        case ListView():
            rows = (
                _row(r.badge.name if r.badge else r.cells[0], scene.columns[1:], r.cells[1:])
                for r in scene.rows
            )
            return Reading((scene.title, *rows, *scene.text))
        case PhotoFinishView():
            lanes = (_commas(lane.badge.name, lane.remark, lane.time) for lane in scene.lanes)
            return Reading((scene.page, *_banner(scene.banner), *lanes))
        case CameraView():
            asks = scene.trial.asks if scene.trial else ()
            return Reading((Text("Camera"), *asks, *scene.teaching, *scene.warnings), scene.pace)
        case _:
            return Reading(())


def _ratscrew(scene: RatScrewView) -> Reading:
    details = (*map(_seat, scene.seats), scene.clock)
    if (question := scene.question) and not question.fills:
        cards = (_commas(place, card_name(card)) for place, card in question.cards if card)
        order = (_commas(badge.name, place) for badge, place in question.order)
        return Reading((question.prompt,), (*cards, *order))
    if question:
        order = (_commas(badge.name, place) for badge, place in question.order)
        return Reading((*order, question.prompt), details)
    banner = scene.banner if scene.banner and not scene.banner.faded else None
    return Reading((*_banner(banner), scene.turn), details)


def _seat(seat: SeatView) -> Wording:
    count: Wording = ""
    if seat.count and not seat.guessed:
        count = Plural("{count} card", "{count} cards", seat.count)
    return _commas(seat.badge.name, count, seat.note) if count or seat.note else ""


def _slap_key(number: int, key: str) -> Wording:
    return Text("Seat {number} has the key {key}", number=number, key=key) if key else ""


def _task(scene: RatATatView) -> Iterator[Wording]:
    if isinstance(scene.task, GuideView):
        yield from _figures(scene.task.figures)
    elif isinstance(scene.task, HandsView):
        for hand in scene.task.hands:
            if figures := hand.cards or ([] if hand.points is None else [hand.points]):
                yield _commas(hand.badge.name, *map(str, figures))


def _banner(banner: Banner | None) -> tuple[Wording, ...]:
    return (banner.headline, banner.detail) if banner else ()


def _totals(columns: Iterable[Column]) -> Iterator[Wording]:
    return (_commas(column.badge.name, str(column.total), column.role) for column in columns)


def _rounds(sheet: SheetView) -> Iterator[Wording]:
    names = [column.badge.name for column in sheet.columns]
    for row in sheet.rows:
        points = [str(score.points) if score else "" for score in row.scores]
        if any(points) and not row.void:
            yield _row(Text("Round {number}", number=row.number), names, points)


def _awards(epilogue: Epilogue) -> Iterator[Wording]:
    yield from (_commas(each.title, each.badge.name, each.figure) for each in epilogue.awards)
    if match := epilogue.match:
        yield match.headline
        yield from (_commas(badge.name, str(wins)) for badge, wins in match.wins)


def _figures(figures: Iterable[Figure]) -> Iterator[Wording]:
    return (line for figure in figures for line in (figure.heading, figure.text))


def _row(name: Wording, headings: Iterable[Wording], cells: Iterable[Wording]) -> Wording:
    """A row of a table, with each figure after its column's heading."""
    pairs = zip(headings, cells, strict=False)
    return _commas(name, *(joined(": ", pair) for pair in pairs if pair[1] not in ("", "–")))


def _commas(*parts: Wording) -> Wording:
    return joined(", ", parts)
