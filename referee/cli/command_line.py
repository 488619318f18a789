"""The command line. Each command is imported only when it is run, so that all start quickly."""

import errno
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from referee import __version__
from referee.errors import RefereeError
from referee.rules.ratscrew.card_source import CardSource
from referee.runtime.full_streams import abandon_full_streams
from referee.runtime.loading import loading_for_good
from referee.text.plain_english import escaped

_BAD_INPUT = 2
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `referee` command, and return its exit status."""
    for stream in (
        sys.stdout,
        sys.stderr,
    ):  # a name that the terminal cannot show is no reason to stop
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        try:
            arguments = _parser().parse_args(argv, Namespace(config=None, data=None))
            with loading_for_good():
                command = import_module(f"referee.cli.{arguments.module}")
            status: int = command.run(arguments)
        except KeyboardInterrupt:
            abandon_full_streams()
            raise
        finally:
            sys.stdout.flush()
    except RefereeError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:  # it may have come during that flush
        abandon_full_streams()
        return 130
    except BrokenPipeError:  # whoever was reading has all that they want
        _drop_output()
        return 0
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _drop_output()
        place = error.filename or "the output"
        return _refuse(f"{place}: cannot be written ({error.strerror}); make room, and try again")
    return status


def _refuse(why: str) -> int:
    print(f"referee: {escaped(' '.join(why.splitlines()))}", file=sys.stderr)
    return _BAD_INPUT


def _drop_output() -> None:
    """Python would try again at exit to write what is left, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RefereeError(f"{message}; see `{self.prog} --help`")


def _speed(text: str) -> float:
    try:
        if (speed := float(text)) > 0:
            return speed
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number above 0")


def _parser() -> ArgumentParser:
    common = _Parser(add_help=False, argument_default=SUPPRESS)
    common.add_argument("--config", type=Path, metavar="FILE", help="the TOML configuration")
    common.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
    parser = _Parser(
        "referee",
        parents=[common],
        description="Referees Rat Screw and keeps Rat-a-Tat Cat scores. With no command, the menu.",
    )
    parser.add_argument("--version", action="version", version=f"referee {__version__}")
    parser.set_defaults(module="play", game=None, players=None, cards=None, seed=None, tape=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, does: str) -> ArgumentParser:
        sub = commands.add_parser(name, parents=[common], help=does, description=does)
        sub.set_defaults(module=name)
        return sub

    as_json: dict[str, Any] = {"action": "store_true", "help": "print JSON, for programs"}
    seed: dict[str, Any] = {"type": int, "metavar": "N", "help": "the same N, the same shuffle"}
    tape: dict[str, Any] = {"type": Path, "metavar": "FILE", "help": "write the game's tape here"}

    play = command("play", "go straight into a game")
    play.add_argument("game", type=str.lower, choices=("ratscrew", "ratatat"))
    play.add_argument("--players", metavar="Ann,Bob", help="names, clockwise from button 1")
    sources = [source.value for source in CardSource]
    play.add_argument(
        "--cards", type=str.lower, choices=sources, help="Rat Screw: how the box learns them"
    )
    play.add_argument("--seed", **seed)
    play.add_argument("--tape", **tape)

    demo = command("demo", "watch computer players play one game")
    demo.add_argument("--seed", **seed)
    demo.add_argument("--speed", type=_speed, metavar="X", help="X times as fast as life")
    demo.add_argument("--json", **as_json)
    demo.add_argument("--tape", **tape)

    replay = command("replay", "rule on a tape again")
    replay.add_argument("path", type=Path, metavar="TAPE")
    replay.add_argument("--json", **as_json)

    history = command("history", "list the stored games, or show one")
    history.add_argument("id", type=int, nargs="?", metavar="ID", help="a game's number")
    form = history.add_mutually_exclusive_group()
    form.add_argument("--json", **as_json)
    form.add_argument("--tape", dest="as_tape", action="store_true", help="print the game's tape")
    history.add_argument("--deleted", action="store_true", help="list the deleted games instead")

    edit = command("edit", "put a stored game right. WHO is a player's name, or their seat")
    edit.add_argument("id", type=int, metavar="ID", help="the game's number")
    change = edit.add_mutually_exclusive_group(required=True).add_argument
    change("--delete", action="store_true", help="take it out of the history and the records")
    change("--undelete", action="store_true", help="bring it back")
    change("--undo", action="store_true", help="take back its last edit")
    change("--give", nargs=2, metavar=("WHO", "NAME"), help="count their seat for NAME")
    change("--score", nargs=3, metavar=("ROUND", "WHO", "TOTAL"), help="Rat-a-Tat Cat: a hand")
    change("--winner", metavar="WHO", help="Rat Screw: who really won")

    players = command("players", "list the players, or change one")
    change = players.add_mutually_exclusive_group().add_argument
    change("--json", **as_json)
    change("--rename", nargs=2, metavar=("NAME", "NEW"), help="give a player a new name")
    change("--merge", nargs=2, metavar=("FROM", "INTO"), help="count FROM's games for INTO")
    change("--remove", metavar="NAME", help="take a player out of the lists and the records")
    change("--bring-back", metavar="NAME", help="take back a removal or a merge")

    backup = command("backup", "write the games and settings to one new file")
    backup.add_argument("path", type=Path, metavar="FILE")
    restore = command("restore", "add a backup's games and settings to those that are here")
    restore.add_argument("path", type=Path, metavar="FILE")

    records = command("records", "each player's wins and bests")
    records.add_argument("--evening", action="store_true", help="of the latest evening alone")
    records.add_argument("--json", **as_json)

    export = command("export", "print the stored games as CSV, a row for each player in each")
    export.add_argument("--rounds", action="store_true", help="Rat-a-Tat Cat's sheets instead")

    command("check", "check the configuration and this machine, and give each fault's remedy")

    voice = command("voice", "fetch the voice that the box speaks with (64 MB), and get it ready")
    instead = "install this Piper voice instead, for the language that it speaks"
    voice.add_argument("--model", type=Path, metavar="FILE", help=instead)

    language = command("language", "begin a translation of the screens, or bring one up to date")
    language.add_argument("path", type=Path, metavar="FILE", help="such as it.po, for Italian")

    report = command("report", "write one file to attach to a bug, without the players' names")
    report.add_argument("path", type=Path, nargs="?", default="referee-report.txt", metavar="FILE")

    scan = command("scan", "print what an input sees, until interrupted")
    inputs = scan.add_mutually_exclusive_group(required=True)
    inputs.add_argument("--buttons", action="store_true", help="presses of the slap buttons")
    reads = "a reader's tags; with no KIND, its bytes and what they look like"
    inputs.add_argument("--reader", type=str.lower, nargs="?", const="", metavar="KIND", help=reads)
    inputs.add_argument("--camera", metavar="SOURCE", help="cards: pi, 0, a picture or a video")
    scan.add_argument("--port", help="the reader's serial port")
    scan.add_argument("--raw", action="store_true", help="the reader's bytes, instead of its tags")
    scan.add_argument("--json", **as_json)
    return parser
