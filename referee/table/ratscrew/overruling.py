"""The one key with which the table overrules the camera's verdict on the last slap."""

from typing import Final

from referee.messages.views import Hint
from referee.rules.ratscrew import events
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.table.ratscrew.last_ruling import LastRuling
from referee.table.ratscrew.live import LiveRatScrew
from referee.text.wording import Text

OVERRULE: Final = "A"
_OTHER_WAY: Final = {
    RulingKind.SLAP_WON: Text("{name}'s slap was bad"),
    RulingKind.SLAP_WRONG: Text("{name}'s slap was good"),
}


class Overruling:
    """The key that turns a slap's ruling the other way, for as long as the ruling is shown."""

    def __init__(self, live: LiveRatScrew, last_ruling: LastRuling) -> None:
        self._live, self._last_ruling = live, last_ruling

    @property
    def hints(self) -> tuple[Hint, ...]:
        if not ((slap := self._slap()) and slap.seat):
            return ()
        name = self._live.position[slap.seat].name
        return (Hint(OVERRULE, _OTHER_WAY[slap.kind].given(name=name)),)

    def key(self, key: str) -> None:
        if key == OVERRULE and self._slap():
            self._live.tell_now(events.Overturn)
            self._live.stage.interrupted()  # a second person's press would turn it back

    def _slap(self) -> Ruling | None:
        umpire = self._live.game.umpire
        if not (self._live.position.source.has_pictures and self._last_ruling.banner()):
            return None
        rulings = umpire.to_overturn()
        is_shown = rulings and umpire.log.rulings[-1] is rulings[0]
        return rulings[-1] if is_shown and rulings[0] and rulings[0].kind in _OTHER_WAY else None
