"""Cues as sound. The speaker and the buzzer each have a thread, so neither delays anything."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import methodcaller
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Final, Protocol

from referee._source import Mailbox
from referee.devices._buzzer import Buzzer
from referee.devices._pins import PinFactory
from referee.devices._speaker import Speaker
from referee.devices._tunes import Tune, tune_for
from referee.messages._inputs import Status
from referee.messages._outputs import Cue, Output, SettingsChanged
from referee.messages._problems import SOUND_OUT
from referee.messages._settings import LOUDEST

_CLOSING_S: Final = 2  # a sound driver that hangs must not keep the box from stopping


class TunePlayer(Protocol):
    """Something that can sound a tune: the speaker or the buzzer."""

    problem: str | None

    def play(self, tune: Tune, loudness: float) -> None: ...

    def silence(self) -> None: ...

    def tend(self, now_s: float) -> float | None:
        """Do what is due. Returns the seconds until there is more to do, if there will be."""

    def close(self) -> None: ...


_Order = Callable[[TunePlayer], None] | None  # None ends the thread


class Sound:
    """The listener that plays a tune for each cue."""

    name = "sound"
    hears = Cue | SettingsChanged
    may_block = False

    def __init__(self, players: Sequence[TunePlayer], volume: int, muted: bool) -> None:
        self.statuses = Mailbox()  # a source, which tells the table of `problem`
        self._players = players
        self._loudness = _loudness(volume, muted)
        self._queues: list[SimpleQueue[_Order]] = [SimpleQueue() for _ in players]
        self._threads = [
            Thread(target=self._serve, args=pair, name="sound", daemon=True)
            for pair in zip(players, self._queues, strict=True)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def problem(self) -> str | None:
        """Why something is silent. The speaker is first tried a second after opening."""
        return next((player.problem for player in self._players if player.problem), None)

    def take(self, output: Output) -> None:
        """Never blocks."""
        if isinstance(output, Cue) and self._loudness:
            self._order(methodcaller("play", tune_for(output), self._loudness))
        elif isinstance(output, SettingsChanged):
            self._loudness = _loudness(output.settings.volume, output.settings.muted)
            if not self._loudness:
                self._order(methodcaller("silence"))

    def close(self) -> None:
        self._order(None)
        for thread in self._threads:
            thread.join(_CLOSING_S)
        self.statuses.close()

    def _order(self, order: _Order) -> None:
        for queue in self._queues:
            queue.put(order)

    def _serve(self, player: TunePlayer, orders: SimpleQueue[_Order]) -> None:
        told = None
        try:
            while True:
                wait_s = player.tend(time.monotonic())
                if player.problem != told:
                    told = player.problem
                    self.statuses.put_now(lambda _: [Status(SOUND_OUT, self.problem)])
                with suppress(Empty):
                    if (order := orders.get(timeout=wait_s)) is None:
                        return
                    order(player)
        finally:
            player.close()


def open_sound(
    buzzer_pin: int | None, factory: PinFactory | None, volume: int, muted: bool
) -> Sound:
    """Close it before the factory. There is a buzzer only with both a pin and a factory."""
    players: list[TunePlayer] = [Speaker()]
    if buzzer_pin is not None and factory is not None:
        players.append(Buzzer(factory, buzzer_pin))
    return Sound(players, volume, muted)


def _loudness(volume: int, muted: bool) -> float:
    """As a share of the greatest amplitude. Each step is about 4.5 dB."""
    return 0 if muted or volume < 1 else 0.6 ** max(0, LOUDEST - volume)
