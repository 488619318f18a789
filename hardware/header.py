"""The 40-pin header, and what a configuration wires to it: as a table and as a picture."""

from typing import Final, NamedTuple

from svg import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, TEAL, WHITE, Sheet

from referee.config import Config

V3: Final = "3.3 V"
V5: Final = "5 V"
GROUND: Final = "Ground"

# Pins 1 to 40. A number is a GPIO's.
HEADER: Final[tuple[int | str, ...]] = (
    *(V3, V5, 2, V5, 3, GROUND, 4, 14, GROUND, 15),
    *(17, 18, 27, GROUND, 22, 23, V3, 24, 10, GROUND),
    *(9, 25, 11, 8, GROUND, 7, 0, 1, 5, GROUND),
    *(6, 12, 13, GROUND, 19, 16, 26, 20, GROUND, 21),
)
SUPPLY_COLOURS: Final = {V3: ORANGE, V5: RED, GROUND: INK}
_COLOURS: Final = {"buttons": BLUE, "lamps": GREEN, "keypad": PURPLE}


class Use(NamedTuple):
    gpio: int
    setting: str
    part: str


def place_of(signal: int | str) -> int:
    return HEADER.index(signal) + 1


def name_of(signal: int | str) -> str:
    return f"GPIO {signal}" if isinstance(signal, int) else signal


def uses_of(config: Config) -> list[Use]:
    return [Use(*use) for use in config.pins()]


def table(config: Config, name: str, picture_file: str) -> str:
    uses = uses_of(config)
    free = sorted(set(range(2, 28)) - {use.gpio for use in uses})
    lines = [
        f"# Pins for {name}",
        "",
        "Drawn by `hardware/draw.py`. To change it, change the configuration.",
        "",
        f"![The header](<{picture_file}>)",
        "",
        "| Wired to | GPIO | Header pin | Setting |",
        "| --- | --- | --- | --- |",
        *(f"| {use.part} | {use.gpio} | {place_of(use.gpio)} | `{use.setting}` |" for use in uses),
        "",
        f"Free GPIO: {', '.join(map(str, free)) or 'none'}.",
    ]
    return "\n".join(lines) + "\n"


def picture(config: Config, name: str) -> Sheet:
    uses = uses_of(config)
    sheet = Sheet(f"The header, for {name}", 800, 820)
    sheet.text(400, 72, "SD card end. Pin 1 has a square pad under the board.", "middle", GREY)
    sheet.box(360, 90, 80, 648)
    for place, signal in enumerate(HEADER, 1):
        here = [use for use in uses if use.gpio == signal]
        label, colour = "do not use" if signal in (0, 1) else "free", None
        if isinstance(signal, str):
            label, colour = "", SUPPLY_COLOURS[signal]
        elif here:  # two parts on one pin must show, not hide each other
            label = " AND ".join(use.part for use in here)
            colour = _COLOURS.get(here[0].setting.partition(".")[0], TEAL)
        side, anchor = (-1, "end") if place % 2 else (1, "start")
        x, y = 400 + 18 * side, 110 + (place - 1) // 2 * 32
        if place == 1:
            sheet.box(x - 13, y - 13, 26, 26, ORANGE, ORANGE)
        else:
            sheet.circle(x, y, 13, colour or PALE, colour or GREY)
        sheet.text(x, y, str(place), "middle", WHITE if colour else GREY, 13, bold=True)
        sheet.text(400 + 52 * side, y, name_of(signal), anchor, colour or GREY)
        if label:
            sheet.text(400 + 130 * side, y, label, anchor, colour or GREY, bold=bool(colour))
    sheet.text(400, 758, "USB end. The even pins run along the board's edge.", "middle", GREY)
    sheet.notes(
        "Seen from above. Circles hold header pin numbers; the configuration takes GPIO numbers."
    )
    return sheet
