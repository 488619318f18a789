"""Cues as sound. The speaker and the buzzer each have a thread, so neither delays anything."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from operator import methodcaller
from queue import Empty, SimpleQueue
from typing import Final, Protocol

from referee.config import SoundSection
from referee.devices.buzzer import Buzzer
from referee.devices.pins import PinFactory
from referee.devices.speaker import Speaker
from referee.devices.tunes import Tune, tune_for
from referee.messages.inputs import Status
from referee.messages.outputs import Cue, Output, SettingsChanged
from referee.messages.problems import SOUND_OUT
from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Wording

_CLOSING_S: Final = 2  # a sound driver that hangs must not keep the box from stopping


class TunePlayer(Protocol):
    """Something that can sound a tune: the speaker or the buzzer."""

    name: str
    problem: Wording | None

    def play(self, tune: Tune, volume: int) -> None:
        """`volume` is from 1 to `LOUDEST`."""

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
        self._told: Wording | None = None
        self._volume = 0 if muted else volume
        self._queues: list[SimpleQueue[_Order]] = [SimpleQueue() for _ in players]
        self._threads = [
            WatchedThread(player.name, partial(self._serve, player, orders), self.statuses)
            for player, orders in zip(players, self._queues, strict=True)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def problem(self) -> Wording | None:
        """Why something is silent. The speaker is first tried a second after opening."""
        return next((player.problem for player in self._players if player.problem), None)

    def take(self, output: Output) -> None:
        """Never blocks."""
        if isinstance(output, Cue) and self._volume:
            self._order(methodcaller("play", tune_for(output), self._volume))
        elif isinstance(output, SettingsChanged):
            self._volume = 0 if output.settings.muted else output.settings.volume
            if not self._volume:
                self._order(methodcaller("silence"))

    def speak(self, samples: bytes) -> None:
        """Have the speaker cut off any speech, and say this. Never blocks; any thread may call."""
        for player, queue in zip(self._players, self._queues, strict=True):
            if isinstance(player, Speaker) and self._volume:
                queue.put(methodcaller("speak", samples, self._volume))

    def close(self) -> None:
        self._order(None)
        for thread in self._threads:
            thread.stop(_CLOSING_S)
        self.statuses.close()

    def _order(self, order: _Order) -> None:
        for queue in self._queues:
            queue.put(order)

    def _serve(self, player: TunePlayer, orders: SimpleQueue[_Order]) -> None:
        try:
            while True:
                wait_s = player.tend(time.monotonic())
                self.statuses.put_now(lambda _: self._news())
                with suppress(Empty):
                    if (order := orders.get(timeout=wait_s)) is None:
                        return player.close()
                    order(player)
        except Exception:
            player.silence()  # or a note would sound until the thread starts again
            raise

    def _news(self) -> list[Status]:
        told, self._told = self._told, self.problem
        return [] if told == self._told else [Status(SOUND_OUT, self._told)]


def open_sound(wanted: SoundSection, factory: PinFactory | None, volume: int, muted: bool) -> Sound:
    """Close it before the factory. There is a buzzer only with both a pin and a factory."""
    players: list[TunePlayer] = [Speaker(wanted.device)]
    if wanted.buzzer is not None and factory is not None:
        players.append(Buzzer(factory, wanted.buzzer))
    return Sound(players, volume, muted)
