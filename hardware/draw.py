"""Draw the pin table and header picture of a configuration, as NAME.md and NAME.svg.

With no configuration, draw the examples' pins, the wiring diagrams, the keypad overlay and the
camera's mat again. The last two need the dev and camera extras.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from circuits import diagrams
from header import picture, table

from referee.config import load_config
from referee.errors import RefereeError

HERE = Path(__file__).parent


def write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(content), encoding="utf-8")
    print(path)


def draw_pins(source: Path, folder: Path) -> None:
    config = load_config(source)
    write(folder / f"{source.stem}.svg", picture(config, source.name))
    write(folder / f"{source.stem}.md", table(config, source.name, f"{source.stem}.svg"))


def draw_everything(folder: Path) -> None:
    from mat import draw_mat
    from overlay import draw_overlay

    for example in sorted(HERE.glob("examples/*.toml")):
        draw_pins(example, folder / "pins")
    for name, sheet in diagrams():
        write(folder / "wiring" / f"{name}.svg", sheet)
    draw_overlay(folder / "keypad-overlay.pdf")
    draw_mat(folder / "mat.pdf")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, nargs="?")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="where to write")
    arguments = parser.parse_args()
    try:
        if arguments.config:
            draw_pins(arguments.config, arguments.out or Path())
        else:
            draw_everything(arguments.out or HERE)
    except RefereeError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{error.filename}: {error.strerror}; choose another --out", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
