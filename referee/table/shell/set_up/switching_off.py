"""The last thing that the program shows. The system says when it is safe to unplug."""

from referee.messages.keys import NO, YES
from referee.messages.outputs import Quit
from referee.messages.problems import POWER_OFF_REFUSED, Device
from referee.messages.views import Hint, MenuView, View
from referee.table.ui.stage import Scene
from referee.text.wording import Text


class SwitchingOff(Scene):
    """The scene that is shown while the box switches off."""

    @property
    def needs(self) -> Device:
        return Device.POWER

    def uncovered(self) -> None:
        self.stage.emit(Quit(power_off=True))

    def view(self) -> View:
        if self._refused:
            text = Text("Do not unplug. Hold the power button for two seconds instead.")
            return View(
                MenuView(Text("The box is still on"), text=(text,)), (Hint(NO, Text("back")),)
            )
        wait = Text("Wait for the word SAFE, or for all the lamps to light together.")
        return View(MenuView(Text("Switching off"), text=(Text("Do not unplug yet."), wait)))

    def key(self, key: str) -> None:
        if self._refused and key in (YES, NO):
            self.stage.back()

    @property
    def _refused(self) -> bool:
        return POWER_OFF_REFUSED in self.stage.problems
