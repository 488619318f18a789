"""Sample views of the USB stick, as the table itself makes them."""

from dataclasses import replace

from referee.messages.stick import AskStick, Stick, StickAnswer, StickNews, StickState
from referee.text.wording import Plural, Text
from tests.table.evening import WIRED, Evening

STICK = Stick("/stick", "SANDISK 32G")
BACKED_UP = StickState((STICK,), STICK, up_to_date=True)
ANSWER = (
    Plural("The backup holds {count} game.", "The backup holds {count} games.", 214),
    Text("To see them on a phone or a computer, open {file}.", file="referee/games.html"),
)


def after(state, *labels, answer=()):
    evening = Evening(replace(WIRED, can_power_off=True))
    evening.hear(StickNews(evening.us, state))
    evening.choose(*labels)
    if answer:
        (asked,) = (output for output in evening.outputs if isinstance(output, AskStick))
        evening.hear(StickNews(evening.us, state, StickAnswer(asked, answer)))
    return evening.table.view()


STICKS = {
    "stick-reminder": after(StickState(uncopied=34)),
    "stick-none": after(StickState(uncopied=34), "Set-up", "USB"),
    "stick-menu": after(BACKED_UP, "Set-up", "USB"),
    "stick-restore": after(BACKED_UP, "Set-up", "USB", "Restore"),
    "stick-done": after(BACKED_UP, "Set-up", "USB", "Back up", answer=ANSWER),
}
