"""The lamp beside each slap button."""

import contextlib
from collections.abc import Sequence

from referee.devices.pins import PinFactory, claiming, reason, release
from referee.errors import RefereeError
from referee.messages.outputs import Lit
from referee.text.wording import Text


class Lamps:
    """The listener that switches the lamps. `pins[i]` is high while button i + 1's lamp is lit."""

    name = "lamps"
    hears = Lit
    may_block = False

    def __init__(self, factory: PinFactory, pins: Sequence[int]) -> None:
        with claiming(factory, pins) as claimed:
            for pin in claimed:
                pin.output_with_state(False)
        self._pins = dict(enumerate(claimed, 1))
        self._lit: frozenset[int] = frozenset()

    def take(self, output: Lit) -> None:
        self.show(output.buttons)

    def show(self, lit: frozenset[int]) -> None:
        """Light just these buttons' lamps. A button may have none."""
        changed, self._lit = lit ^ self._lit, lit
        for button in changed & self._pins.keys():
            try:
                self._pins[button].state = button in lit
            except Exception as error:  # each factory's library has errors of its own
                raise RefereeError(
                    Text(
                        "lamp {button}: cannot be switched ({cause}); restart the box",
                        button=button,
                        cause=reason(error),
                    )
                ) from error

    def close(self) -> None:
        with contextlib.suppress(RefereeError):  # the chip has gone, and its outputs with it
            self.show(frozenset())
        release(list(self._pins.values()))
