"""The USB stick on the screen: its menu, its tasks, and its line on the home menu."""

from dataclasses import replace
from functools import partial
from typing import Final

from referee.batches import batched
from referee.messages.inputs import Input
from referee.messages.keys import NO, YES
from referee.messages.outputs import LogLine, StoreQuery
from referee.messages.queries import Reload
from referee.messages.stick import AskStick, Stick, StickNews, StickState, StickTask
from referee.messages.views import Hint, MenuView, View
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.language import english
from referee.text.wording import Plural, Text, Wording, joined

USB_STICK: Final = Text("USB stick")
REMIND_FROM: Final = 20  # games without a copy
_LINES: Final = 3  # of an answer, on one page
_SOON: Final = Text("The USB stick is about to be brought up to date. Leave it in.")
_TITLES: Final = {
    StickTask.BACK_UP: Text("Back up"),
    StickTask.RESTORE: Text("Restore"),
    StickTask.SAVE_REPORT: Text("Save a fault report"),
    StickTask.STOP_BACKING_UP: Text("Stop backing up to it"),
}


def hear_about_sticks(stage: Stage, news: StickNews) -> None:
    """Keep the stage's picture of the sticks. What no scene is showing gets a notice."""
    before, stage.sticks = stage.sticks, news.state
    top, now, answer = stage.scenes[-1], news.state, news.answer
    if answer:
        stage.emit(LogLine(f"USB stick: {english(joined(' ', answer.lines))}"))
    if answer and answer.asked and answer.asked.task is StickTask.RESTORE:
        stage.emit(StoreQuery(Reload()))
    if answer and answer.asked and not (isinstance(top, _Task) and top.asked == answer.asked):
        stage.notify(answer.lines[0])
    elif before.in_use and now.chosen and now.up_to_date and not (now.in_use or now.waiting):
        says_so = top is stage.scenes[0] or isinstance(top, StickMenu | _Task)
        if not (says_so or any(scene.in_play for scene in stage.scenes)):
            stage.notify(_backed_up(now.chosen))


def home_lines(state: StickState) -> tuple[Wording, ...]:
    """At most one quiet line for the home menu."""
    if state.in_use:
        return ()
    if state.waiting:
        return (_SOON,)
    if state.chosen and state.up_to_date:
        return (_backed_up(state.chosen),)
    if state.chosen:
        return (Text("The USB stick is not up to date. See Set-up."),)
    if state.uncopied >= REMIND_FROM:
        return (joined(" ", [_uncopied(state), Text("Set-up can back them up.")]),)
    if any(not stick.is_folder for stick in state.sticks):
        return (Text("A USB stick is plugged in. Set-up can back up to it."),)
    return ()


class StickMenu(Menu):
    """What can be done with the stick. It follows sticks as they are plugged in and pulled out."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, USB_STICK, self._offered)
        self._picked: Stick | None = None  # from among several

    def view(self) -> View:
        view, state, stick = super().view(), self.stage.sticks, self._stick
        assert isinstance(view.scene, MenuView)
        title: Wording = USB_STICK
        if stick:
            title = Text("USB stick: {label}", label=stick.label)
            text = [_standing(state, stick), _pulling(state, stick)]
        elif state.sticks:
            text = [Text("Which stick?")]
        else:
            text = [_uncopied(state), *_how_to_get_one(self.stage)]
        return replace(view, scene=replace(view.scene, title=title, text=tuple(filter(None, text))))

    @property
    def _stick(self) -> Stick | None:
        sticks = self.stage.sticks.sticks
        if len(sticks) == 1:
            return sticks[0]
        return self._picked if self._picked in sticks else None

    def _offered(self) -> list[Choice]:
        stage, state = self.stage, self.stage.sticks
        if not (stick := self._stick):
            return [Choice(each.label, partial(self._pick, each)) for each in state.sticks]
        back_up, restore, report, stop = (
            Choice(title, partial(_begin, stage, task, stick)) for task, title in _TITLES.items()
        )
        choices = [back_up, replace(restore, act=partial(_ask_first, stage, stick)), report]
        return [*choices, stop] if stick == state.chosen else choices

    def _pick(self, stick: Stick) -> None:
        self._picked = stick


class _Task(Scene):
    """The scene that shows how far a task has got, and then how it ended."""

    def __init__(self, stage: Stage, asked: AskStick) -> None:
        super().__init__(stage)
        self.asked = asked
        self._pages: list[tuple[Wording, ...]] = []  # of the answer, once it has come
        self._at = 0

    def view(self) -> View:
        state, pages = self.stage.sticks, self._pages
        if pages:
            text = [*pages[self._at], _pulling(state, self.asked.stick)]
        else:
            text = _working(self.asked.task, state)
        scene = MenuView(_TITLES[self.asked.task], text=tuple(filter(None, text)))
        back = Hint(NO, Text("back"))
        if len(pages) < 2:
            return View(scene, (back,))
        scene = replace(scene, page=f"{self._at + 1}/{len(pages)}")
        return View(scene, (Hint(YES, Text("more")), back))

    def key(self, key: str) -> None:
        if key == YES and len(self._pages) > 1:
            self._at = (self._at + 1) % len(self._pages)
        elif key == NO or (key == YES and self._pages):
            self.stage.back()

    def hear(self, heard: Input) -> None:
        if isinstance(heard, StickNews) and heard.answer and heard.answer.asked == self.asked:
            self._pages = batched(heard.answer.lines, _LINES)


def _begin(stage: Stage, task: StickTask, stick: Stick) -> None:
    asked = AskStick(stage.now_us, task, stick)
    stage.open(_Task(stage, asked))
    stage.emit(asked)


def _ask_first(stage: Stage, stick: Stick) -> None:
    confirm(
        stage,
        Text("Restore from {label}?", label=stick.label),
        Text("The games on the stick are added to this box's, with any later corrections to them."),
        Text("Games that only this box has are kept."),
        yes=Text("restore"),
        act=partial(_begin, stage, StickTask.RESTORE, stick),
    )


def _working(task: StickTask, state: StickState) -> list[Wording]:
    if task is StickTask.SAVE_REPORT:
        return [Text("Checking and measuring the box, which can take a minute…")]
    meanwhile = Text("You can go back and play meanwhile.")
    if state.percent is None:
        return [Text("Working…"), meanwhile]
    return [Text("Working: {percent}% done", percent=state.percent), meanwhile]


def _standing(state: StickState, stick: Stick) -> Wording:
    if stick != state.chosen:
        return Text("Back up once, and the box keeps this stick up to date after each game.")
    if state.waiting:
        return _SOON
    if state.up_to_date:
        return Text("It is up to date, and is updated after each game.")
    return "" if state.in_use else Text("It is not up to date. Back up to see why.")


def _pulling(state: StickState, stick: Stick) -> Wording:
    """Nothing while it is in use, since the notice bar then says so on every screen."""
    if state.in_use or stick not in state.sticks or (state.waiting and stick == state.chosen):
        return ""
    if stick.is_folder:  # only the desktop knows what else is using its disk
        return Text("The box has finished with the folder.")
    return Text("You may pull the stick out.")


def _backed_up(stick: Stick) -> Text:
    if stick.is_folder:
        return Text("The backup in {folder} is up to date.", folder=stick.label)
    return Text("The USB stick is up to date, and may be pulled out.")


def _uncopied(state: StickState) -> Wording:
    if not state.uncopied:
        return ""
    return Plural(
        "{count} game is not on a USB stick yet.",
        "{count} games are not on a USB stick yet.",
        state.uncopied,
    )


def _how_to_get_one(stage: Stage) -> tuple[Wording, ...]:
    if stage.capabilities.can_power_off:
        return Text("Plug in a USB stick."), Text("It must be formatted as FAT32 or exFAT.")
    return (
        Text("On a desktop, a folder stands in for the stick."),
        Text("Name one that exists, with folder under [stick] in the configuration."),
    )
