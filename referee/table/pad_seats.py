"""Which pad's button stands for which seat. Seats are taken by pressing, never by device order."""

from dataclasses import replace

from referee.messages.inputs import PadButton, PadEdge, PadPlugged, SlapEdge
from referee.messages.outputs import Cue, LogLine, Signal
from referee.messages.views import RatScrewView, SeatingView
from referee.rules.players import MOST_SEATS
from referee.table.shared.seating import Seating
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording


class PadSeats:
    """The seats that pads' buttons stand for.

    A spare button goes to the first player who has not been heard from, or else to a free seat. So
    players who were seated from memory, by a resumed game or as latecomers need only press.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._plugged: set[int] = set()
        self._pads: dict[int, PadButton] = {}  # by seat; it stays while its pad is away
        self._others: set[int] = set()  # seats that have been pressed by wire or by key
        self._down: dict[PadButton, int] = {}  # so that a release follows its press

    def plugged(self, news: PadPlugged) -> None:
        (self._plugged.add if news.present else self._plugged.discard)(news.pad)
        self._stage.emit(
            LogLine(f"Pad {news.pad} is {'plugged in' if news.present else 'unplugged'}")
        )

    def slap(self, edge: PadEdge) -> SlapEdge | None:
        """What the edge means to the table, if anything."""
        if not edge.closed:
            seat = self._down.pop(edge.button, None)
        elif seat := self._seat_of(edge.button) or self._take_seat(edge.button):
            self._down[edge.button] = seat
        return SlapEdge(edge.us, seat, edge.closed, edge.resolution_us) if seat else None

    def pressed(self, seat: int, *, by_usb: bool) -> None:
        """Note a press by wire or key. A seat's own wired button takes it back from a pad."""
        if by_usb and seat in self._pads:
            return
        self._others.add(seat)
        self._pads.pop(seat, None)
        on_keys = self._stage.capabilities.on_keys
        self._update_capabilities(on_keys | {seat} if by_usb else on_keys - {seat})

    def note_resolution(self, edge: SlapEdge) -> None:
        """A seat is timed as well as its device is. A window's edges say only how busy SDL was."""
        capabilities = self._stage.capabilities
        if capabilities.usb_timed_by_kernel:
            resolutions_us = {**capabilities.usb_resolutions_us, edge.button: edge.resolution_us}
            self._stage.capabilities = replace(capabilities, usb_resolutions_us=resolutions_us)

    def forget_freed_seats(self) -> None:
        top = self._stage.scenes[-1]
        if isinstance(top, Seating):
            taken = {sitter.button for sitter in top.sitters if not sitter.computer}
            self._others &= taken
            self._pads = {seat: pad for seat, pad in self._pads.items() if seat in taken}
            self._update_capabilities(self._stage.capabilities.on_keys & taken)

    def notices(self) -> list[Wording]:
        name_at = self._stage.scenes[-1].name_at
        lost = [seat for seat in self._waiting() if seat in self._pads]
        notices: list[Wording] = [
            Text("{name}'s pad is unplugged", name=name_at(seat)) for seat in lost
        ]
        if seat := self.asked():
            notices.append(Text("{name}: press your button", name=name_at(seat)))
        return notices

    def asked(self) -> int | None:
        """The player whom the screen asks to press. Their answering press is not a slap."""
        if not (self._plugged and (waiting := self._waiting())):
            return None
        scene = self._stage.scenes[-1].view().scene
        # An unused pad that is plugged in must not disturb a game of wired buttons.
        by_usb = isinstance(scene, RatScrewView) and (scene.caption or self._pads)
        return waiting[0] if by_usb or isinstance(scene, SeatingView) else None

    def _seat_of(self, button: PadButton) -> int | None:
        return next((seat for seat, pad in self._pads.items() if pad == button), None)

    def _take_seat(self, button: PadButton) -> int | None:
        """Give the button a seat, and return it if the press also counts. In play it does not."""
        top = self._stage.scenes[-1]
        seating = isinstance(top, Seating)
        seats = self._waiting()
        if seating:
            seats += [s for s in range(1, MOST_SEATS + 1) if not (top.name_at(s) or self._held(s))]
        if not seats:
            return None
        seat = seats[0]
        self._pads[seat] = button
        self._update_capabilities(self._stage.capabilities.on_keys - {seat})
        self._stage.emit(LogLine(f"Seat {seat} is on pad {button.pad}, button {button.number}"))
        if seating:
            return seat
        self._stage.emit(Cue(Signal.SEATED, (seat,)))
        return None

    def _waiting(self) -> list[int]:
        """The players on the screen who have no button that is known to work."""
        top = self._stage.scenes[-1]
        computers = {sitter.button for sitter in self._stage.settings.seating if sitter.computer}
        seats = (s for s in range(1, MOST_SEATS + 1) if top.name_at(s) and s not in computers)
        return [seat for seat in seats if not self._served(seat)]

    def _served(self, seat: int) -> bool:
        pad = self._pads.get(seat)
        return pad.pad in self._plugged if pad else seat in self._others

    def _held(self, seat: int) -> bool:
        """Whether a pad has just taken the seat, with a press that is still being debounced."""
        return seat in self._down.values()

    def _update_capabilities(self, on_keys: frozenset[int]) -> None:
        capabilities, on_pads = self._stage.capabilities, frozenset(self._pads)
        if (on_pads, on_keys) != (capabilities.on_pads, capabilities.on_keys):
            self._stage.capabilities = replace(capabilities, on_pads=on_pads, on_keys=on_keys)
