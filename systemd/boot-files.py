"""Bring a Pi's config.txt and cmdline.txt into line with a configuration, or undo that.

It needs only the standard library, because a dry run has installed nothing.
"""

import difflib
import json
import os
import re
import sys
import time
import tomllib
from argparse import ArgumentParser
from pathlib import Path
from typing import Final, NamedTuple

BEGIN: Final = "# BEGIN referee: its installer rewrites these lines"
END: Final = "# END referee"
TAKEN: Final = "# taken from cmdline.txt: "
BLOCK: Final = re.compile(rf"(?ms)^{BEGIN}\r?\n(.*?)^{END}(?:\r?\n|\Z)")
SERIAL_CONSOLE: Final = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")
HEADER_PORTS: Final = ("/dev/serial0", "/dev/ttyama0", "/dev/ttys0")
OFF: Final = (None, False, "none")


class Wanted(NamedTuple):
    power_pin: int | None = None
    serial_port: bool = False


def wanted_by(config: Path) -> Wanted:
    raw = config.read_bytes()
    settings = tomllib.loads(raw.decode(json.detect_encoding(raw), "replace").lower())
    button, reader = settings.get("power", {}).get("button", 3), settings.get("reader", {})
    return Wanted(
        None if button in OFF else button,
        reader.get("kind") not in OFF and reader.get("port", "/dev/serial0") in HEADER_PORTS,
    )


def edited(config: str, cmdline: str, wanted: Wanted) -> tuple[str, str]:
    """The new text of both files. Only our own block and the serial console are touched."""
    ours = "".join(BLOCK.findall(config))
    taken = re.findall(rf"{TAKEN}(\S+)", ours)
    words = cmdline.split()
    if wanted.serial_port:
        consoles = [word for word in words if SERIAL_CONSOLE.fullmatch(word)]
        taken = consoles or taken
        kept = [word for word in words if word not in consoles]
    else:
        kept = [word for word in taken if word not in words] + words
    if kept != words:
        cmdline = " ".join(kept) + cmdline[len(cmdline.rstrip()) :]

    lines = []
    if wanted.power_pin:
        lines += ["[all]", f"dtoverlay=gpio-shutdown,gpio_pin={wanted.power_pin},debounce=2000"]
    if wanted.serial_port:
        lines += [TAKEN + word for word in taken]
        lines += ["[pi3]", "enable_uart=1", "[pi4]", "enable_uart=1"]
        lines += ["[pi5]", "dtoverlay=uart0-pi5", "[all]"]
    newline = "\r\n" if "\r\n" in config else "\n"
    block = newline.join([BEGIN, *lines, END, ""]) if lines else ""
    if BLOCK.search(config):
        return BLOCK.sub(lambda _: block, config), cmdline
    if block and config and not config.endswith("\n"):
        config += newline
    return config + block, cmdline


def write(path: Path, content: bytes) -> None:
    """All or nothing, as far as FAT allows: half a boot file would not boot."""
    draft = path.with_name(f"{path.name}.new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def back_up(path: Path) -> Path:
    backup = first = path.with_name(f"{path.name}.referee-{time.strftime('%Y%m%d-%H%M%S')}")
    count = 1
    while backup.exists():  # a Pi's clock can repeat itself
        count += 1
        backup = first.with_name(f"{first.name}-{count}")
    write(backup, path.read_bytes())
    return backup


def update(boot: Path, wanted: Wanted, dry_run: bool) -> None:
    paths = boot / "config.txt", boot / "cmdline.txt"
    config, cmdline = (path.read_bytes().decode("latin-1") for path in paths)  # keeps every byte
    for path, old, new in zip(
        paths, (config, cmdline), edited(config, cmdline, wanted), strict=True
    ):
        if new == old:
            continue
        changes = difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm="")
        print(f"{'would change' if dry_run else 'changing'} {path}:")
        print(*(f"  {line}" for line in list(changes)[2:] if line[0] != "@"), sep="\n")
        if not dry_run:
            print(f"  backup: {back_up(path)}")
            write(path, new.encode("latin-1"))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dry-run", action="store_true")
    parser.add_argument("boot", type=Path, help="the folder of boot files")
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--config", type=Path, help="the box's configuration")
    goal.add_argument("--undo", action="store_true")
    arguments = parser.parse_args()
    try:
        wanted = wanted_by(arguments.config) if arguments.config else Wanted()
        update(arguments.boot, wanted, arguments.dry_run)
    except (tomllib.TOMLDecodeError, AttributeError) as error:
        sys.exit(f"{arguments.config}: not a configuration ({error}); mend it and try again")
    except OSError as error:
        sys.exit(
            f"{error.filename or arguments.boot}: {error.strerror}; "
            "check that it is there, and that the boot partition is writable and not full"
        )


if __name__ == "__main__":
    main()
