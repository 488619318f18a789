"""A wiring diagram for each part, on the default pins."""

from collections.abc import Iterator
from typing import Final

from header import GROUND, SUPPLY_COLOURS, V3, V5, name_of, place_of
from svg import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, TEAL, WHITE, Sheet

from referee.config import Config
from referee.messages.keys import KEYPAD_ROWS

_WIRING: Final = Config()
_PI_TX, _PI_RX = 14, 15
_PI: Final = 204  # where wires leave the Pi
_MODULE: Final = 560  # where they reach a reader


def diagrams() -> Iterator[tuple[str, Sheet]]:
    yield "seat", _seat()
    yield "keypad", _keypad(4)
    yield "keypad-3x4", _keypad(3)
    yield "buzzer-and-power", _buzzer_and_power()
    yield "reader-rdm6300", _rdm6300()
    yield "reader-id12", _id12()
    yield "reader-pn532", _pn532()
    yield "reader-line", _line()


def _pi(sheet: Sheet, colour: str, signals: dict[int, int | str]) -> None:
    """The Pi down the left side, with a header pin at each height."""
    sheet.box(24, 62, _PI - 24, max(signals) - 34)
    sheet.text(36, 82, "Raspberry Pi", bold=True)
    for y, signal in signals.items():
        ink = SUPPLY_COLOURS[signal] if isinstance(signal, str) else colour
        sheet.text(_PI - 14, y, f"{name_of(signal)}, pin {place_of(signal)}", "end", ink)
        sheet.joint(_PI, y, ink)


def _seat() -> Sheet:
    sheet = Sheet("One seat: its button, filter and lamp", 900, 720)
    button, lamp = _WIRING.buttons.pins[0], _WIRING.lamps.pins[0]
    _pi(sheet, BLUE, {120: V3, 220: button, 330: GROUND, 400: V5, 490: lamp, 570: GROUND})
    sheet.box(690, 62, 186, 536, WHITE, GREY)
    sheet.text(783, 82, "At the seat", "middle", bold=True)
    sheet.text(410, 82, "In the box, close to the Pi", "middle", bold=True)

    sheet.wire(ORANGE, (_PI, 120), (470, 120), (470, 170))
    sheet.wire(BLUE, (470, 170), (470, 220))
    sheet.wire(BLUE, (_PI, 220), (760, 220), (760, 275))
    sheet.wire(INK, (_PI, 330), (760, 330), (760, 275))
    sheet.wire(BLUE, (280, 220), (280, 275))
    sheet.wire(INK, (280, 275), (280, 330))
    for x, y, colour in (280, 220, BLUE), (470, 220, BLUE), (280, 330, INK):
        sheet.joint(x, y, colour)
    sheet.resistor(470, 168, "2.2 kΩ", upright=True)
    sheet.resistor(375, 220, "1 kΩ")
    sheet.capacitor(280, 275, "10 nF")
    sheet.switch(760, 275, "NO", "COM")
    sheet.text(800, 275, "button")
    sheet.text(590, 275, "one twisted pair", "middle", GREY)

    sheet.wire(RED, (_PI, 400), (760, 400), (760, 445))
    sheet.wire(GREEN, (510, 490), (760, 490), (760, 445))
    sheet.wire(BLUE, (_PI, 490), (330, 490))
    sheet.wire(INK, (_PI, 570), (330, 570))
    sheet.box(330, 434, 190, 164)
    sheet.text(425, 456, "ULN2803A", "middle", bold=True)
    sheet.text(340, 490, "leg 1")
    sheet.text(510, 490, "leg 18", "end")
    sheet.text(340, 570, "leg 9")
    sheet.circle(760, 445, 20, "#ffe27a")
    sheet.text(744, 416, "+", "end", RED, 20, bold=True)
    sheet.text(744, 474, "–", "end", GREEN, 20, bold=True)
    sheet.text(790, 445, "5 V lamp")
    sheet.text(604, 445, "another pair", "middle", GREY)
    sheet.notes(
        "A dot joins wires. Every seat has the same three filter parts; a flip button is "
        "wired like a slap button.",
        "One ULN2803A serves all lamps: lamp 2 goes in at leg 2 and out at leg 17, lamp "
        "3 at legs 3 and 16, and so on.",
        "With its notch up, legs 1 to 9 run down the left and legs 10 to 18 up the "
        "right. Leave leg 10 unconnected.",
        "A bare LED needs 220 Ω in series. Never let the lamp's 5 V touch the button's wires.",
    )
    return sheet


def _keypad(width: int) -> Sheet:
    sheet = Sheet(f"The {width}×4 keypad", 900, 560 if width == 4 else 584)
    rows, columns = [keys[:width] for keys in KEYPAD_ROWS], _WIRING.keypad.columns[:width]
    pins = *_WIRING.keypad.rows, *columns
    heights = range(120, 120 + 40 * len(pins), 40)
    _pi(sheet, PURPLE, dict(zip(heights, pins, strict=True)))
    sheet.box(620, 62, 256, 250, INK)
    for row, keys in enumerate(rows):
        for column, key in enumerate(keys):
            x, y = 636 + 29 * (4 - width) + 58 * column, 76 + 58 * row
            sheet.box(x, y, 50, 48, BLUE if key.isdigit() else RED, WHITE)
            sheet.text(x + 25, y + 24, key, "middle", WHITE, 22, bold=True)
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    for wire, (y, keys) in enumerate(zip(heights, lines, strict=True)):
        # Nested, so that no two wires cross.
        x, turn, low = 671 + 22 * wire, 590 - 16 * wire, 372 + 13 * wire
        colour = PURPLE if wire < 4 else TEAL
        sheet.wire(colour, (_PI, y), (turn, y), (turn, low), (x, low), (x, 312))
        kind = "row" if wire < 4 else "column"
        label = f"wire {wire + 1}: {kind} {wire % 4 + 1} ({' '.join(keys)})"
        sheet.text(224, y - 13, label, colour=colour)
    sheet.box(658, 326, 180, 28, WHITE)
    for wire in range(len(pins)):
        sheet.text(671 + 22 * wire, 340, str(wire + 1), "middle", bold=True)
    small = f"Put columns = {list(columns)} under [keypad]. For A to D, hold * and press 1 to 4."
    sheet.notes(
        "Keys up and ribbon towards you, wire 1 is on the left. The keypad needs no "
        "power, ground or resistors.",
        "Some keypads order their wires differently. If keys come out wrong, reorder "
        "rows and columns in the configuration.",
        *[small] * (width == 3),
    )
    return sheet


def _buzzer_and_power() -> Sheet:
    sheet = Sheet("The buzzer and the power button", 800, 480)
    pins = {setting: pin for pin, setting, _ in _WIRING.pins()}
    power = pins["power.button"]
    _pi(sheet, TEAL, {120: pins["sound.buzzer"], 210: GROUND, 280: power, 380: GROUND})
    sheet.wire(TEAL, (_PI, 120), (520, 120), (520, 165))
    sheet.wire(INK, (_PI, 210), (520, 210), (520, 165))
    sheet.resistor(350, 120, "330 Ω")
    sheet.circle(520, 165, 26, INK)
    sheet.circle(520, 165, 6, WHITE)
    sheet.text(536, 130, "+", colour=TEAL, size=20, bold=True)
    sheet.text(562, 165, "passive piezo buzzer")
    sheet.wire(TEAL, (_PI, 280), (520, 280), (520, 330))
    sheet.wire(INK, (_PI, 380), (520, 380), (520, 330))
    sheet.switch(520, 330)
    sheet.text(562, 330, "power button, momentary")
    sheet.notes(
        "The buzzer must be a passive piezo. A magnetic one draws too much, and an "
        "active one has one note.",
        f"The power button takes no filter: GPIO {power} has its own pull-up resistor.",
    )
    return sheet


def _reader(title: str, name: str, wires: dict[int, tuple[int | str, str]], *notes: str) -> Sheet:
    """`wires` has, at each height, a signal of the Pi's and the reader's name for it."""
    sheet = Sheet(title, 800, max(wires) + 60 + 22 * len(notes))
    _pi(sheet, TEAL, {y: signal for y, (signal, _) in wires.items()})
    sheet.box(_MODULE, 62, 216, max(wires) - 34)
    sheet.text(_MODULE + 14, 82, name, bold=True)
    for y, (signal, label) in wires.items():
        colour = SUPPLY_COLOURS[signal] if isinstance(signal, str) else TEAL
        sheet.wire(colour, (_PI, y), (_MODULE, y))
        sheet.joint(_MODULE, y, colour)
        sheet.text(_MODULE + 14, y, label)
    sheet.notes(*notes)
    return sheet


def _rdm6300() -> Sheet:
    sheet = _reader(
        'An RDM6300 reader: kind = "rdm6300"',
        "RDM6300",
        {120: (V5, "+5V"), 190: (_PI_RX, "TX"), 300: (GROUND, "GND")},
        "Its TX is 5 V, which would damage the Pi. The two resistors bring it down to 3.3 V.",
        "Two 1 kΩ resistors in a row make the 2 kΩ. Leave RX unconnected, and plug the "
        "coil into ANT1 and ANT2.",
    )
    sheet.wire(TEAL, (320, 190), (320, 245))
    sheet.wire(INK, (320, 245), (320, 300))
    sheet.joint(320, 190, TEAL)
    sheet.joint(320, 300, INK)
    sheet.resistor(450, 190, "1 kΩ")
    sheet.resistor(320, 245, "2 kΩ", upright=True)
    return sheet


def _id12() -> Sheet:
    sheet = _reader(
        'An ID-12LA or ID-20LA reader: kind = "id12"',
        "ID-12LA, ID-20LA",
        {120: (V3, "11: VCC"), 210: (_PI_RX, "9: D0"), 300: (GROUND, "1: GND")},
        "Run it from 3.3 V, never 5 V: its output is as high as its supply.",
        "Grounding FORM chooses ASCII output. Its legs are 2 mm apart, so use a breakout board.",
    )
    for colour, rail, y, label in (ORANGE, 120, 165, "2: RES"), (INK, 300, 255, "7: FORM"):
        sheet.wire(colour, (500, rail), (500, y), (_MODULE, y))
        sheet.joint(500, rail, colour)
        sheet.joint(_MODULE, y, colour)
        sheet.text(_MODULE + 14, y, label)
    return sheet


def _pn532() -> Sheet:
    return _reader(
        'A PN532 reader: kind = "pn532"',
        "PN532 board",
        {
            120: (V3, "VCC"),
            170: (_PI_RX, "TXD (or SDA)"),
            220: (_PI_TX, "RXD (or SCL)"),
            270: (GROUND, "GND"),
        },
        "Set the board's switches to HSU (serial), by the table printed on it, before "
        "you power it.",
        "Many boards use the same two pins for I2C, and print TXD and RXD on the back.",
    )


def _line() -> Sheet:
    return _reader(
        'A bar-code scanner: kind = "line"',
        "GM65 or similar",
        {120: (V5, "VCC"), 170: (_PI_RX, "TX"), 220: (GROUND, "GND")},
        "Measure TX against ground before you connect it. If it is above 3.3 V, add the "
        "RDM6300's two resistors.",
        "Never connect an RS-232 scanner. One with a USB serial mode needs no wiring at all.",
    )
