"""The family's games, records and graphs as one HTML file, which needs no network and no script.

It is built as a tree of elements, so a name can only ever be text.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import accumulate, groupby
from typing import Final
from unicodedata import bidirectional
from xml.etree.ElementTree import Element, SubElement, tostring

from referee.errors import RefereeError
from referee.messages.queries import PastGame, PlayerRecord
from referee.messages.views import Epilogue, ListView, Row, Tone
from referee.screen.drawing.theme import seat_colours
from referee.stick.graphs import Line, line_graph
from referee.store.database.across_games import rivalries
from referee.store.database.history import past_games, with_its_tape
from referee.store.database.ratings import ratings
from referee.store.database.records import add_up
from referee.table.shared.story.awards import awards
from referee.table.shared.story.course import stored_course
from referee.table.shared.story.lists import how_many, record_lists, standings
from referee.table.shared.story.picture import epilogue
from referee.table.shared.story.scoreboards import rating_lists, rivalry_lists
from referee.table.shared.titles import TITLES
from referee.text.language import Language
from referee.text.wording import Plural, Text, Wording, joined

WITH_STORY: Final = 30  # the latest games get awards and a graph, which cost a replay each
WITH_STANDINGS: Final = 500  # older ones get a line each, so that a phone can still open the page
_MOST_LINES: Final = 8
_FEW_COLUMNS: Final = 4
# Overrides, embeddings and isolates. In a name, one would turn the words after it back to front.
_DIRECTION_CONTROLS: Final = dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)))
_NOTHING_BUT_STYLE: Final = "default-src 'none'; style-src 'unsafe-inline'"


def history_page(database: sqlite3.Connection, language: Language) -> bytes:
    games = list(past_games(database))
    records = add_up(database, evening=False)
    page = _Page(language, Text("Our card games"))
    page.add(page.body, "p", how_many(records))
    contents = SubElement(page.body, "nav")

    def chapter(anchor: str, title: Wording) -> None:
        page.add(contents, "a", title, href=f"#{anchor}")
        page.add(page.body, "h2", title, id=anchor)

    if records.records:
        chapter("records", Text("Records"))
        for view in *record_lists(records, Text("Records")), *rating_lists(ratings(database)):
            page.add_list(view)
        for view in rivalry_lists(rivalries(database)):
            page.add_folded(view)  # it has a row for every pair
    if any(record.wins for record in records.records):
        chapter("wins", Text("Wins over time"))
        for kind in TITLES:
            _add_wins(page, kind, games, records.records)
    if games:
        chapter("games", Text("Past games"))
        _add_games(page, database, games)
    return f"<!DOCTYPE html>\n{tostring(page.root, 'unicode', method='html')}".encode()


class _Page:
    """A page that is being built, and the language of its words."""

    def __init__(self, language: Language, title: Wording) -> None:
        self._language = language
        self.root = Element("html", lang=language.code)
        head = SubElement(self.root, "head")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        policy = {"http-equiv": "Content-Security-Policy", "content": _NOTHING_BUT_STYLE}
        SubElement(head, "meta", policy)
        SubElement(head, "title").text = language.words(title)
        SubElement(head, "style").text = (files("referee.stick") / "page.css").read_text("utf-8")
        self.body = SubElement(self.root, "body")
        self.add(self.body, "h1", title)

    def add(self, parent: Element, tag: str, wording: Wording, **attributes: str) -> Element:
        """A name in a script that runs from right to left is kept from moving the words near it."""
        element, last = SubElement(parent, tag, attributes), None
        for whole in self._language.pieces(wording):
            piece = str(whole).translate(_DIRECTION_CONTROLS)
            if _runs_right_to_left(piece):
                last = SubElement(element, "bdi")
                last.text = piece
            elif last is None:
                element.text = (element.text or "") + piece
            else:
                last.tail = (last.tail or "") + piece
        return element

    def add_list(self, view: ListView, parent: Element | None = None) -> Element:
        section = SubElement(self.body if parent is None else parent, "section")
        self.add(section, "h3", view.title)
        self._add_table(section, view)
        return section

    def add_folded(self, view: ListView) -> None:
        fold = SubElement(self.body, "details")
        self.add(fold, "summary", view.title)
        self._add_table(SubElement(fold, "section"), view)

    def _add_table(self, section: Element, view: ListView) -> None:
        table = SubElement(SubElement(section, "div", {"class": "wide"}), "table")
        if many := len(view.columns) > _FEW_COLUMNS:
            table.set("class", "many")
        heads = SubElement(SubElement(table, "thead"), "tr")
        for column in view.columns:
            self.add(heads, "th", column)
        body = SubElement(table, "tbody")
        for row in view.rows:
            line = SubElement(body, "tr", {"class": "won"} if row.tone is Tone.GOOD else {})
            for at, wording in enumerate(row.cells):
                cell = self.add(line, "td" if at else "th", wording)
                if at in view.word_columns:
                    cell.set("class", "words")
                if many:
                    cell.set("data-label", self._language.words(view.columns[at]))
        for note in filter(None, view.text):
            self.add(section, "p", note)

    def add_graph(
        self, parent: Element, caption: Wording, lines: Sequence[tuple[Wording, Line]]
    ) -> None:
        figure = SubElement(parent, "figure")
        self.add(figure, "figcaption", caption)
        figure.append(line_graph([line for _, line in lines], self._language.words(caption)))
        legend = SubElement(figure, "ul")
        for name, line in lines:
            item = SubElement(legend, "li")
            SubElement(item, "i", style=f"background: {line.colour}")
            self.add(item, "span", name)


def _add_wins(
    page: _Page, kind: str, games: Iterable[PastGame], records: Iterable[PlayerRecord]
) -> None:
    finished = [past for past in games if past.listing.game == kind and past.listing.finished]
    leaders = [record.player for record in records if record.game == kind and record.wins]
    lines: list[tuple[Wording, Line]] = []
    for number, player in enumerate(leaders[:_MOST_LINES], 1):
        wins = accumulate((_won(past, player) for past in finished), initial=0)
        lines.append((player, Line(_colour(number), list(wins))))
    if lines:
        section = SubElement(page.body, "section")
        page.add(section, "h3", TITLES[kind])
        page.add_graph(section, Text("Wins after each game"), lines)


def _won(past: PastGame, player: str) -> int:
    seats = past.seats_of(player)
    return int(any(tally.won and tally.seat in seats for tally in past.summary.tallies))


def _add_games(page: _Page, database: sqlite3.Connection, games: Sequence[PastGame]) -> None:
    """The latest first, an evening at a time. Only the latest evening is unfolded."""
    by_age = enumerate(reversed(games))
    for _, found in groupby(by_age, lambda each: each[1].listing.evening):
        played = list(found)
        latest_age, first = played[0][0], played[-1][1]
        evening = SubElement(page.body, "details", {} if latest_age else {"open": ""})
        count = Plural("{count} game", "{count} games", len(played))
        page.add(evening, "summary", joined(" · ", [first.listing.when or Text("no date"), count]))
        for age, past in played:
            view = _results(past)
            if age >= WITH_STANDINGS:
                names = joined(", ", (row.cells[0] for row in view.rows))
                page.add(evening, "p", joined(" · ", [view.title, names]))
                continue
            section = page.add_list(view, evening)
            if age < WITH_STORY:
                _add_story(page, section, _story(database, past))


def _results(past: PastGame) -> ListView:
    scene, listing = standings(past), past.listing
    title = Text("{game}: {result}", game=TITLES[listing.game], result=scene.headline)
    rows = tuple(
        Row((each.name, *each.figures), tone=Tone.GOOD if each.won else Tone.PLAIN)
        for each in scene.standings
    )
    about = joined(" · ", [Text("Game {number}", number=listing.id), listing.when, scene.reason])
    return ListView(title, ("", *scene.columns), rows, (about,))


def _add_story(page: _Page, section: Element, story: Epilogue) -> None:
    if story.graph:
        lines = [(c.badge.name, Line(_colour(c.badge.number), c.totals)) for c in story.graph]
        page.add_graph(section, story.caption, lines)
    if story.awards:
        given = SubElement(section, "dl")
        for award in story.awards:
            page.add(given, "dt", award.title)
            page.add(given, "dd", joined(" · ", [award.badge.name, award.figure]))


def _story(database: sqlite3.Connection, past: PastGame) -> Epilogue:
    if not past.listing.finished:
        return Epilogue()
    try:
        course = stored_course(past, with_its_tape(database, past.listing.id))
    except RefereeError:  # its tape cannot be read, and its results stand without it
        return Epilogue()
    return epilogue(past.summary, course, awards(past.summary, course))


def _colour(number: int) -> str:
    return "#" + bytes(seat_colours(number)[0]).hex()


def _runs_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text)
