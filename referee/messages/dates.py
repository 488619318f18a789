"""The date, which the box may not know, and which games belong to one evening."""

from typing import Final, NamedTuple

_EVENING_GAP_S: Final = 4 * 3600
_NO_WEEK: Final = "?"


class Moment(NamedTuple):
    """An instant, by both of the box's clocks."""

    date_s: float  # Unix time. On a Pi whose clock is not set, it counts only powered hours
    known: bool | None = None  # whether that is the true date; older formats do not say
    boot: str = ""  # the kernel's boot ID
    uptime_s: float | None = None

    def is_same_evening(self, last_play: "Moment") -> bool | None:
        """Whether no long gap lies since then. None if the box was off and cannot tell."""
        if not last_play.date_s:  # that evening is over
            return False
        same_boot = self.boot and self.boot == last_play.boot
        if same_boot and self.uptime_s is not None and last_play.uptime_s is not None:
            return self.uptime_s - last_play.uptime_s <= _EVENING_GAP_S
        same_clock = last_play.known in (None, self.known)
        if same_clock and abs(self.date_s - last_play.date_s) > _EVENING_GAP_S:
            return False
        return True if self.known and last_play.known else None


class Today(NamedTuple):
    """The day and its week as ISO dates, which are empty if the box does not know them."""

    day: str = ""
    monday: str = ""
    since: Moment = Moment(0)  # when the box last learnt something of the date

    @property
    def week(self) -> str:
        """What practice times are kept under. With no date, each switching-on stands apart."""
        return self.monday or f"{_NO_WEEK}{self.since.boot[:8]}"


def is_dated(week: str) -> bool:
    return bool(week) and not week.startswith(_NO_WEEK)
