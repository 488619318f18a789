"""A numbered menu, or a message."""

from math import ceil

from referee.messages.views import Item, MenuView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import RIGHT, Region
from referee.screen.drawing.theme import GOLD, MUTED, PANEL
from referee.screen.drawing.widgets import (
    card_row,
    cards_width,
    disc,
    heading,
    key_cap,
    key_labels,
    paragraphs,
)


def draw_menu(canvas: Canvas, region: Region, view: MenuView) -> None:
    region = heading(canvas, region.inset(4, 1), view.title, view.page)
    if not view.items:
        paragraphs(canvas, region.inset(0, 1), view.text, 6)
        return
    count = len(view.items)
    if view.text:
        room, _ = region.cut_top(region.h * (0.55 if count <= 2 else 0.35))
        _, region = region.cut_top(paragraphs(canvas, room, view.text, 4.4).h, 2)
    explained = any(item.note for item in view.items)
    columns = region.columns(1 if count == 1 or explained or region.h / count >= 11 else 2, 2)
    per_column = ceil(count / len(columns))
    rows = [
        row
        for column in columns
        for row in column.rows(per_column, 0.8 if explained else 1.4, 17, down=0)
    ]
    for row, item in zip(rows, view.items, strict=False):
        canvas.part(_item, row, item)


def _item(canvas: Canvas, region: Region, item: Item) -> None:
    canvas.panel(region, PANEL)
    size = min(6.5, region.h * 0.46)
    cap_height = min(9, region.h * 0.7)
    region = region.inset(2, 0.6)
    for label in key_labels(canvas, item.key):
        _, region = region.cut_left(key_cap(canvas, region.place(region.w, cap_height), label).w, 2)
    if item.badge:
        spot, region = region.cut_left(cap_height, 1.5)
        disc(canvas, spot, item.badge.number)
    if item.value:
        wanted = canvas.text_width(item.value, size * 0.9)
        spare = region.w - canvas.text_width(item.label, size) - 2 if not item.cards else 0
        spot, region = region.cut_right(min(wanted, max(region.w * 0.4, spare)), 2)
        canvas.text(spot, item.value, size * 0.9, GOLD, RIGHT)
    if item.cards:
        wanted = cards_width(len(item.cards), region.h - 1)
        spot, region = region.cut_right(min(wanted, region.w * 0.5), 2)
        card_row(canvas, spot, item.cards, RIGHT)
    if item.note:
        region, note = region.inset(0, -0.4).cut_top(region.h * 0.6)
        canvas.text(note, item.note, min(4.2, size * 0.8), MUTED)
    canvas.text(region, item.label, size)
