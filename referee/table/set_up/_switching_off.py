"""The last thing that the program shows. The system says when it is safe to unplug."""

from referee.table._keys import NO, YES
from referee.table._outputs import Quit
from referee.table._stage import Scene
from referee.table._views import Hint, MenuView, View


class SwitchingOff(Scene):
    def uncovered(self) -> None:
        self.stage.emit(Quit(power_off=True))

    def view(self) -> View:
        if self._refused:
            text = "Do not unplug. Hold the power button for two seconds instead."
            return View(MenuView("The box is still on", text=(text,)), (Hint(NO, "back"),))
        wait = "Wait for the word SAFE, or for all the lamps to light together."
        return View(MenuView("Switching off", text=("Do not unplug yet.", wait)))

    def key(self, key: str) -> None:
        if self._refused and key in (YES, NO):
            del self.stage.problems["power"]
            self.stage.back()

    @property
    def _refused(self) -> bool:
        return "power" in self.stage.problems
