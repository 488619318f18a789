"""The examples load, and the committed tables and pictures are what the script draws today."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from gpiozero.pins.mock import MockFactory

from referee.config import Config, load_config
from referee.vision.tracking.mat import find_place

HARDWARE = Path(__file__).parents[2] / "hardware"
STALE = "out of date; run: python hardware/draw.py"
POINTS_PER_MM = 72 / 25.4


def draw(*arguments):
    command = sys.executable, HARDWARE / "draw.py", *arguments
    return subprocess.run(command, capture_output=True, text=True)


def texts(svg):
    return [each.text for each in ElementTree.parse(svg).iterfind("{*}text")]


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hardware")
    draw("--out", folder).check_returncode()
    return folder


@pytest.fixture(scope="module")
def header():
    """gpiozero's own record of the header: each pin's number, and its name as we write it."""
    with MockFactory(revision="c03114") as factory:
        pins = factory.board_info.headers["J8"].pins
    supplies = {"3V3": "3.3 V", "5V": "5 V", "GND": "Ground"}
    return {n: supplies.get(pin.name, pin.name.replace("GPIO", "GPIO ")) for n, pin in pins.items()}


@pytest.mark.parametrize(
    ("name", "seats", "flips", "keypad"),
    [("four", 4, 4, True), ("six", 6, 1, True), ("eight", 8, 1, False)],
)
def test_an_example_has_what_it_says_and_room_for_the_extras(name, seats, flips, keypad):
    config = load_config(HARDWARE / "examples" / f"{name}-seats.toml")
    assert len(config.buttons.pins) == len(config.lamps.pins) == seats
    assert len(config.buttons.flip_pins) == flips
    assert bool(config.keypad.rows) == keypad
    for pin, setting, _ in config.pins():
        if setting.startswith(("buttons", "lamps", "keypad")):
            assert pin not in (2, 3, 14, 15, 18)
    assert min(config.lamps.pins) > 8  # lower pins are pulled up while the Pi starts


def test_the_six_seat_example_is_the_default():
    assert load_config(HARDWARE / "examples" / "six-seats.toml") == Config()


@pytest.mark.parametrize("folder", ["pins", "wiring"])
def test_committed_drawings_have_not_drifted(fresh, folder):
    committed, drawn = (
        {path.name: path.read_bytes() for path in (root / folder).iterdir()}
        for root in (HARDWARE, fresh)
    )
    assert committed.keys() == drawn.keys(), STALE
    assert [name for name in drawn if drawn[name] != committed[name]] == [], STALE


def test_every_pin_is_drawn_where_gpiozero_has_it(fresh, header):
    words = texts(fresh / "pins" / "six-seats.svg")
    assert {int(w): words[i + 1] for i, w in enumerate(words) if w.isdigit()} == header
    labels = [label for svg in fresh.glob("wiring/*") for label in texts(svg) if ", pin " in label]
    assert len(labels) > 30
    for name, place in (label.split(", pin ") for label in labels):
        assert header[int(place)] == name


def test_anyones_configuration_can_be_drawn(tmp_path, header):
    mine = tmp_path / "Ann & Bob.toml"
    mine.write_text('[buttons]\npins = [2, 9]\n[reader]\nkind = "pn532"\n')
    draw(mine, "--out", tmp_path).check_returncode()
    table = mine.with_suffix(".md").read_text()
    rows = re.findall(r"(?m)^\| (.*) \| (\d+) \| (\d+) \|", table)
    assert {("slap button 1", "2", "3"), ("slap button 2", "9", "21")} < set(rows)
    assert {pin for pin, _, _ in load_config(mine).pins()} | {14, 15} == {int(r[1]) for r in rows}
    assert all(header[int(place)] == f"GPIO {pin}" for _, pin, place in rows)
    assert "The header, for Ann & Bob.toml" in texts(mine.with_suffix(".svg"))


def test_a_bad_configuration_is_one_line_and_draws_nothing(tmp_path):
    (tmp_path / "bad.toml").write_text("[buttons]\npins = [22]\n")
    done = draw(tmp_path / "bad.toml", "--out", tmp_path / "out")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "GPIO 22 is used twice" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("page", "labels"), [(0, 32), (1, 0)])
def test_the_overlay_is_true_to_size_and_has_not_drifted(fresh, page, labels):
    committed, drawn = (
        pypdfium2.PdfDocument(root / "keypad-overlay.pdf")[page] for root in (HARDWARE, fresh)
    )
    assert committed.render().to_pil() == drawn.render().to_pil(), STALE
    sizes = []
    for shape in committed.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = (edge / POINTS_PER_MM for edge in shape.get_bounds())
        sizes.append((round(right - left), round(top - bottom)))
    assert {(100, 1), (70, 78)} < set(sizes)
    assert sizes.count((12, 12)) == labels


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_the_camera_finds_the_printed_mats_place_and_the_mat_has_not_drifted(fresh, turns):
    per_mm = 2.5
    committed, drawn = (
        pypdfium2.PdfDocument(root / "mat.pdf")[0].render(per_mm / POINTS_PER_MM).to_numpy()
        for root in (HARDWARE, fresh)
    )
    assert np.array_equal(committed, drawn), STALE
    picture = np.rot90(committed, turns).copy()
    place = find_place(picture)
    middle = (227 + 105j, 105 + 70j, 70 + 105j)[turns]
    assert abs(place.centre / per_mm - middle) < 1.5
    assert abs(place.half) / per_mm == pytest.approx(55, abs=1)
