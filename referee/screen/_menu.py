"""A numbered menu, or a message."""

from math import ceil

from referee.screen._canvas import Canvas
from referee.screen._layout import RIGHT, Box
from referee.screen._theme import GOLD, PANEL
from referee.screen._widgets import (
    card_row,
    cards_width,
    disc,
    heading,
    key_cap,
    key_labels,
    paragraphs,
)
from referee.table._views import Item, MenuView


def draw_menu(canvas: Canvas, box: Box, view: MenuView) -> None:
    box = heading(canvas, box.inset(4, 1), view.title, view.page)
    if not view.items:
        paragraphs(canvas, box.inset(0, 1), view.text, 6)
        return
    count = len(view.items)
    if view.text:
        room, _ = box.cut_top(box.h * (0.55 if count <= 2 else 0.35))
        _, box = box.cut_top(paragraphs(canvas, room, view.text, 4.4).h, 2)
    columns = box.columns(1 if count == 1 or box.h / count >= 11 else 2, 2)
    per_column = ceil(count / len(columns))
    rows = [row for column in columns for row in column.rows(per_column, 1.4, 17, down=0)]
    for row, item in zip(rows, view.items, strict=False):
        canvas.part(_item, row, item)


def _item(canvas: Canvas, box: Box, item: Item) -> None:
    canvas.panel(box, PANEL)
    size = min(6.5, box.h * 0.46)
    cap_height = min(9, box.h * 0.7)
    box = box.inset(2, 0.6)
    for label in key_labels(canvas, item.key):
        _, box = box.cut_left(key_cap(canvas, box.place(box.w, cap_height), label).w, 2)
    if item.badge:
        spot, box = box.cut_left(cap_height, 1.5)
        disc(canvas, spot, item.badge.number)
    if item.value:
        wanted = canvas.text_width(item.value, size * 0.9)
        spare = box.w - canvas.text_width(item.label, size) - 2 if not item.cards else 0
        spot, box = box.cut_right(min(wanted, max(box.w * 0.4, spare)), 2)
        canvas.text(spot, item.value, size * 0.9, GOLD, RIGHT)
    if item.cards:
        wanted = cards_width(len(item.cards), box.h - 1)
        spot, box = box.cut_right(min(wanted, box.w * 0.5), 2)
        card_row(canvas, spot, item.cards, RIGHT)
    canvas.text(box, item.label, size)
