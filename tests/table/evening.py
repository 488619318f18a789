"""People at a table, in virtual time: keys and buttons in, views and outputs out."""

from random import Random

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import KeyPress, Shown, SlapEdge, Status
from referee.messages.outputs import Cue, GameBegan, LogLine, Taped
from referee.messages.settings import Settings, Sitter
from referee.store.tape.lines import event_line, parse_tape, setup_line
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from tests.words import in_words

WIRED = Capabilities(wired_buttons=6)


def seated(*names):
    return tuple(Sitter(button, name) for button, name in enumerate(names, 1))


class Evening:
    def __init__(self, capabilities=WIRED, seed=1, **settings):
        self.us = 5_000_000_000
        self.stage = Stage(capabilities, Settings(**settings), Random(seed), self.us)
        self.table = Table(self.stage)
        self.outputs = []
        open_home(self.stage)

    @property
    def view(self):
        return in_words(self.table.view())

    @property
    def scene(self):
        return self.view.scene

    @property
    def said(self):
        return [output.line for output in self.outputs if isinstance(output, LogLine)]

    @property
    def cues(self):
        return [(o.signal.name, *o.buttons) for o in self.outputs if isinstance(o, Cue)]

    @property
    def tape(self):
        """The last game's tape, written out and read back."""
        lines = []
        for output in self.outputs:
            if isinstance(output, GameBegan):
                lines = [setup_line(output.setup)]
            elif isinstance(output, Taped):
                lines.append(event_line(output.event))
        return parse_tape(lines, "tape")

    def wait(self, ms):
        """Let time pass as the box does, stopping at each deadline and showing each frame."""
        until_us = self.us + round(ms * 1000)
        while True:
            self.outputs += self.table.run_until(self.us)
            if (receipt := self.table.view().receipt) is not None:
                self.table.add(Shown(self.us, receipt))
            elif self.us == until_us:
                return
            else:
                self.us = max(self.us + 1, min(until_us, self.table.deadline_us or until_us))

    def hear(self, *inputs):
        for heard in inputs:
            self.table.add(heard)
        self.wait(0)

    def keys(self, keys, gap_ms=100, *, hasty=False):
        """Press keys. Unless hasty, read the screen before answering a second time."""
        for key in keys.replace(" ", ""):
            if not hasty and (wait_us := self.stage.stray_keys.wait_us(key, self.us)):
                self.wait(wait_us / 1000)
            self.hear(KeyPress(self.us, key))
            self.wait(gap_ms)

    def choose(self, *labels):
        """Pick from menus by the start of each label, turning pages to find it."""
        for label in labels:
            for _ in range(9):
                items = [item for item in self.scene.items if item.label.startswith(label)]
                if items or not self.scene.page:
                    break
                self.keys("#")
            assert items, f"no {label!r} in {self.scene}"
            self.keys(items[0].key)

    def press(self, button, after_ms=0.0, hold_ms=80):
        """Schedule a bouncy press, without waiting for it."""
        us = self.us + round(after_ms * 1000)
        for offset_us, closed in (0, True), (150, False), (400, True), (hold_ms * 1000, False):
            self.table.add(SlapEdge(us + offset_us, button, closed))

    def slap(self, *buttons, gap_ms=20.0):
        for place, button in enumerate(buttons):
            self.press(button, place * gap_ms)
        self.wait(len(buttons) * gap_ms + 130)

    def status(self, kind, problem):
        self.hear(Status(kind, problem))
