"""Each slap of the game as a timeline: the card landing, and every press."""

from collections.abc import Mapping
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Badge, Hint, Lane, MenuView, PhotoFinishView, Tone, View
from referee.rules.ratscrew.rulings import Behind, Ruling, RulingKind
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.words import badge, banner
from referee.table.shared.times import in_ms, margin
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Term, Text, joined

_REMARKS: Final = {
    RulingKind.SLAP_WON: (Term("of a slap", "wins"), Tone.GOOD),
    RulingKind.SLAP_WRONG: (Text("wrong slap"), Tone.BAD),
    RulingKind.SLAP_FORGIVEN: (Text("forgiven"), Tone.PLAIN),
    RulingKind.SLAP_LAPSED: (Text("not ruled on"), Tone.PLAIN),
    RulingKind.PILE_CLAIMED: (Text("claims the pile"), Tone.GOOD),
}
_STEPS_US: Final = tuple(digit * 10**power for power in range(1, 11) for digit in (1, 2, 5))
_MOST_TICKS: Final = 5
_LONE_PRESS_US: Final = 100_000  # the scale, when there is nothing to measure


class PhotoFinish(Scene):
    """The scene that pages through a game's slaps, each drawn as a race."""

    def __init__(self, stage: Stage, live: LiveRatScrew, frames_us: Mapping[int, int]) -> None:
        super().__init__(stage)
        self._live, self._frames_us = live, frames_us
        self._slaps = [  # a claim has no race to show, but it may have a picture
            ruling
            for ruling in live.game.rulings
            if ruling.kind in _REMARKS and (ruling.kind is not RulingKind.PILE_CLAIMED or frames_us)
        ]
        self._at = len(self._slaps) - 1

    def view(self) -> View:
        if not self._slaps:
            scene = MenuView(Text("Photo finish"), text=(Text("Nobody has slapped yet."),))
            return View(scene, (Hint(NO, Text("back")),))
        hints = []
        if self._at > 0:
            hints.append(Hint("4", Text("earlier")))
        if self._at < len(self._slaps) - 1:
            hints.append(Hint("6", Text("later")))
        return View(self._timeline(), (*hints, Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key in (YES, NO):
            self.stage.back()
        elif key in "46":
            self._at = max(0, min(len(self._slaps) - 1, self._at + (1 if key == "6" else -1)))

    def _timeline(self) -> PhotoFinishView:
        ruling, position = self._slaps[self._at], self._live.position
        presses = [Behind(ruling.seat or 1, 0, ruling.us), *ruling.losers]
        start_us = min(p.us for p in presses) if ruling.card_us is None else ruling.card_us
        # A head start is drawn as it counts: as a handicap on everyone else.
        least_handicap_us = min(0, *(_handicap_us(ruling, press) for press in presses))
        counted_us = {
            p: p.us - start_us + _handicap_us(ruling, p) - least_handicap_us for p in presses
        }
        last_us = max(counted_us.values())
        # The scale is never finer than the inputs could measure.
        setup = self._live.game.setup
        card_resolution_us = 1 if ruling.card_us is None else setup.source.resolution_us
        resolution_us = max(ruling.resolution_us, setup.resolution_us, card_resolution_us)
        least_us = max(last_us / _MOST_TICKS or _LONE_PRESS_US, resolution_us)
        step_us = next((us for us in _STEPS_US if us >= least_us), _STEPS_US[-1])
        length_us = (last_us // step_us + 1) * step_us

        def lane(place: int, press: Behind) -> Lane:
            after_us, handicap_us = press.us - start_us, _handicap_us(ruling, press)
            remark, tone = _remark(ruling, place, press)
            with_handicap = Text("with +{number} ms", number=handicap_us // 1000)
            if handicap_us < 0:
                with_handicap = Text(
                    "with a head start of {number} ms", number=-handicap_us // 1000
                )
            return Lane(
                badge(position, press.seat) or Badge(press.seat, "?"),
                after_us / length_us,
                counted_us[press] / length_us,
                "" if ruling.card_us is None else margin(after_us, resolution_us),
                joined(", ", (remark, with_handicap if handicap_us else "")),
                tone,
            )

        return PhotoFinishView(
            page=Text("{number} of {total}", number=self._at + 1, total=len(self._slaps)),
            banner=banner(ruling, position),
            cards=ruling.sight.top[-4:],
            lanes=tuple(lane(place, press) for place, press in enumerate(presses)),
            ticks=tuple((us / length_us, _tick(us)) for us in range(0, length_us + 1, step_us)),
            card_landed=ruling.card_us is not None,
            frame_us=self._frames_us.get(ruling.us),
        )


def _handicap_us(ruling: Ruling, press: Behind) -> int:
    """The handicap with which a press was judged, whatever its player has now."""
    return ruling.handicap_us + press.by_us - (press.us - ruling.us)


def _remark(ruling: Ruling, place: int, press: Behind) -> tuple[Text, Tone]:
    if ruling.unsettled and place <= ruling.tied:
        return Text("dead heat"), Tone.PLAIN
    if place == 0 and ruling.only_first:
        return Term("place in a race", "first"), Tone.PLAIN
    if place == 0:
        return (Text("wins the dead heat"), Tone.GOOD) if ruling.tied else _REMARKS[ruling.kind]
    if place <= ruling.tied or press.by_us <= 0:
        return Term("in a race", "level"), Tone.PLAIN
    return Text("{time} behind", time=margin(press.by_us, ruling.resolution_us)), Tone.PLAIN


def _tick(us: int) -> Text:
    return Text("{number} s", number=us / 1e6) if us >= 1_000_000 else in_ms(us / 1000)
