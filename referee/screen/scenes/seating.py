"""Taking seats: one place for each button."""

from math import ceil

from referee.messages.views import Chair, SeatingView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import FAINT, GOLD, MUTED, PANEL, seat_colours
from referee.screen.drawing.widgets import ROUND, disc, heading, key_cap, key_name, paragraphs
from referee.text.wording import Term


def draw_seating(canvas: Canvas, region: Region, view: SeatingView) -> None:
    region = heading(canvas, region.inset(4, 1), view.title)
    if view.text:
        _, region = region.cut_top(paragraphs(canvas, region.cut_top(17)[0], view.text, 4.6).h, 2)
    count = len(view.places)
    across = count if count <= 4 else ceil(count / 2)
    width = min(52, region.columns(max(1, across), 2)[0].w)
    for index, row in enumerate(region.rows(1 if count <= 4 else 2, 2, 38)):
        places = view.places[index * across : (index + 1) * across]
        for spot, place in zip(row.columns(len(places), 2, width), places, strict=True):
            canvas.part(_place, spot, place)


def _place(canvas: Canvas, region: Region, place: Chair) -> None:
    colour = seat_colours(place.number)[0]
    inside = region.inset(1.6, 1.4)
    top, rest = inside.cut_top(inside.h * (0.42 if place.note else 0.5))
    name, note = rest.cut_top(rest.h * (0.62 if place.note else 1))
    button = top.place(top.w, inside.h * 0.42).fit(1)
    if place.name is None:
        canvas.panel(region, FAINT, outline=0.3)
        canvas.panel(button, colour, ROUND, outline=0.5)
        canvas.text(button, str(place.number), button.h * 0.6, MUTED, CENTRE)
        canvas.text(name, Term("an empty seat", "free"), 4.4, MUTED, CENTRE)
    else:
        canvas.panel(region, PANEL)
        canvas.panel(region, colour, outline=0.5)
        disc(canvas, button, place.number)
        canvas.text(name, place.name, min(7, region.h * 0.27), align=CENTRE)
    canvas.text(note, place.note, 3.8, GOLD, CENTRE)
    if place.slap_key:
        corner, _ = top.cut_right((top.w - button.w) / 2 - 0.6)
        key_cap(
            canvas,
            corner.place(corner.w, min(7, region.h * 0.24), down=0),
            key_name(place.slap_key),
            RIGHT,
        )
