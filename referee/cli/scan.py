"""`referee scan`: print what an input sees, a flushed line each."""

import json
import select
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing

from referee.app.running import warn
from referee.app.way_out import WayOut
from referee.cli.data_folder import data_folder
from referee.config import Config, load_config
from referee.devices.gpio_header import GpioHeader
from referee.errors import RefereeError
from referee.messages.inputs import CardSeen, SlapEdge, Status, TagRead
from referee.runtime.source import Report, Source, clock_us
from referee.store.tape.values import plain
from referee.text.language import english
from referee.timing.in_order import InOrder
from referee.timing.switch import Switch, Touch
from referee.vision.messages import DeckSetup

_Sighting = dict[str, object]
_READY: _Sighting = {"event": "ready"}


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    if arguments.raw and arguments.reader is None:
        raise RefereeError("scan --raw: only a serial reader has bytes to show; add --reader")
    with WayOut() as cleanup:
        cleanup.stop_on_signals(sys.exit)  # which interrupts a long video, or a blocked write
        if arguments.camera is not None:
            deck = DeckSetup.of(config.camera.deck, data_folder(arguments))
            sightings = _cards(arguments.camera, deck)
        elif arguments.buttons:
            sightings = _presses(config, cleanup)
        elif arguments.raw or not arguments.reader:
            sightings = _bytes(config, arguments, cleanup)
        else:
            sightings = _tags(config, arguments, cleanup)
        for sighting in sightings:
            print(json.dumps(sighting) if arguments.json else _in_words(sighting), flush=True)
        cleanup.waits_for_reader = True
    return 0


def _in_words(sighting: _Sighting) -> str:
    if not isinstance(us := sighting.get("us"), int):
        return "Ready. Ctrl-C stops."
    if sighting["event"] == "bytes":
        data = bytes.fromhex(str(sighting["hex"]))
        text = "".join(chr(byte) if 0x20 <= byte < 0x7F else "." for byte in data)
        looks = (
            f'looks like kind = "{sighting["kind"]}", baud = {sighting["baud"]}'
            if sighting["kind"]
            else f"no known kind at {sighting['baud']} baud; show the card again"
        )
        return f"{us / 1e6:.6f}  {sighting['hex']}  |{text}|  {looks}"
    what = (f"{name} {value}" for name, value in sighting.items() if name not in ("us", "event"))
    return f"{us / 1e6:.6f}  {', '.join(what)}"


def _reports(source: Source, wait_s: float) -> Iterator[Report]:
    while True:
        select.select([source], [], [], wait_s)
        yield source.collect(clock_us())


def _presses(config: Config, cleanup: ExitStack) -> Iterator[_Sighting]:
    buttons = GpioHeader(config, cleanup).open_buttons()
    if buttons is None:
        raise RefereeError(
            "scan --buttons: there are no GPIO buttons here; run it on the Pi, "
            "or name a chip under [gpio] in the configuration"
        )
    yield _READY
    edges: InOrder[SlapEdge] = InOrder()
    switches: dict[int, Switch] = defaultdict(lambda: Switch(config.buttons.quiet_ms * 1000))
    touches: list[tuple[int, Touch]] = []
    for inputs, through_us in _reports(buttons, 0.01):
        for heard in inputs:
            if isinstance(heard, SlapEdge):
                edges.add(heard.us, heard)
            elif isinstance(heard, Status) and heard.problem:
                raise RefereeError(heard.problem)
        for us, edge in edges.through(through_us or 0):
            if touch := switches[edge.button].edge(us, closed=edge.closed):
                touches.append((edge.button, touch))
        for switch in switches.values():
            switch.run_until(through_us or 0)
        while touches and touches[0][1].pressed is not None:
            seat, touch = touches.pop(0)
            if touch.pressed:
                yield {"us": touch.us, "event": "press", "seat": seat}


def _tags(config: Config, arguments: Namespace, cleanup: ExitStack) -> Iterator[_Sighting]:
    from referee.devices.readers.reader import Reader

    if arguments.reader == "keyboard":
        raise RefereeError("scan --reader: one that types has no port; use Set-up, Wiring test")
    own = config.reader if config.reader.kind in (None, arguments.reader) else Config().reader
    port = arguments.port or config.reader.port
    reader = Reader(arguments.reader, port, baud=own.baud, delay_ms=own.delay_ms)
    cleanup.enter_context(closing(reader))
    ready = False
    for report in _reports(reader, 0.1):
        for heard in report.inputs:
            if isinstance(heard, TagRead):
                yield {"us": heard.us, "event": "tag", "tag": heard.tag}
            elif isinstance(heard, Status) and ready:
                warn(english(heard.problem or "the reader is back"))
            elif isinstance(heard, Status) and heard.problem:
                raise RefereeError(heard.problem)
            elif isinstance(heard, Status):
                ready = True
                yield _READY


def _bytes(config: Config, arguments: Namespace, cleanup: ExitStack) -> Iterator[_Sighting]:
    from referee.devices.readers.kinds import kind_named
    from referee.devices.readers.survey import BAUDS, Survey

    usual_baud = kind_named(arguments.reader).baud if arguments.reader else BAUDS[0]
    survey = Survey(arguments.port or config.reader.port, config.reader.baud or usual_baud)
    cleanup.enter_context(closing(survey))
    yield _READY
    for us, data, baud, kind in survey.bursts():
        yield {"us": us, "event": "bytes", "hex": data.hex(" ").upper(), "baud": baud, "kind": kind}


def _cards(source: str, deck: DeckSetup) -> Iterator[_Sighting]:
    from referee.vision.camera import scan

    sightings = scan(source, deck=deck)
    next(sightings)
    yield _READY
    for heard in sightings:
        if isinstance(heard, CardSeen):
            doubt = {} if heard.sure else {"sure": False}
            yield {"us": heard.likeliest_us, "event": "card", "card": plain(heard.card), **doubt}
        else:
            warn(english(heard.problem or "the camera is back"))
