"""What the box needs to be told between slaps: who is out, who has won, and when to start."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final, NamedTuple

from referee.messages.keys import NO, YES
from referee.messages.views import Banner, Tone
from referee.rules.ratscrew import events
from referee.rules.ratscrew.position import Ending
from referee.rules.ratscrew.setup import deck_for
from referee.table.ratscrew.fixes import Fixes
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.words import badge, outcome
from referee.table.ui.confirm import Proposal
from referee.text.wording import Plural, Text, Wording, listed

_GO_ON: Final = "B"  # in `ask`, where `#` is the menu


class Prompt(NamedTuple):
    """A question in the banner's place, and the keys that answer it."""

    banner: Banner
    answers: Mapping[str, Proposal]
    can_wait: bool = False  # play goes on meanwhile, with its own keys and rulings


class Prompts:
    """The source of whichever prompt is due."""

    def __init__(self, live: LiveRatScrew, fixes: Fixes) -> None:
        self._live, self._fixes = live, fixes
        self._accepted: list[int | None] = []  # counts that the table stands by

    def now(self) -> Prompt | None:
        position, fixes = self._live.position, self._fixes
        agree = partial(self._live.tell_now, events.Ok)
        if position.winners:
            return None
        if position.doomed:
            seat = position.doomed[0]
            headline, why = (
                Text("Is {name} out?", name=position[seat].name),
                Text("a wrong slap with no cards"),
            )
            banner = Banner(headline, why, Tone.BAD, badge(position, seat))
            return _yes_or_no(banner, agree, fixes.disagree, Text("yes, out"))
        if position.leaders:
            names = listed(position[seat].name for seat in position.leaders)
            shared = Text("{names} share the win?", names=names)
            asked = shared if position.leaders[1:] else Text("{name} wins?", name=names)
            how = Text("{reason}, by these counts", reason=outcome(position)[1])
            banner = Banner(asked, how, Tone.GOOD, badge(position, position.leaders[0]))
            return self._miscount() or _yes_or_no(banner, agree, fixes.disagree, Text("yes"))
        if position.counting:
            count = Proposal(Text("key the counts"), partial(fixes.count, position.still_in))
            banner = Banner(Text("That was the last pile"), Text("everyone count your cards"))
            return (
                Prompt(banner, {YES: count})
                if position.source.follows_play
                else Prompt(banner, {_GO_ON: count}, can_wait=True)
            )
        return None if position.source.follows_play else self._clock()

    def _miscount(self) -> Prompt | None:
        position = self._live.position
        counts = [player.cards for player in position.players]
        if position.ending is not Ending.MOST_CARDS or counts == self._accepted:
            return None
        total = sum(filter(None, counts)) + (position.pile.size or 0)
        if total == (deck := len(deck_for(position.rules))):
            return None

        def accept() -> None:
            self._accepted = counts

        banner = Banner(
            Plural(
                "That makes {count} card, not {deck}",
                "That makes {count} cards, not {deck}",
                total,
                deck=deck,
            ),
            Text("count again?"),
            Tone.BAD,
        )
        again = Proposal(Text("count again"), partial(self._fixes.count, position.still_in))
        return Prompt(banner, {YES: again, NO: Proposal(Text("no, they are right"), accept)})

    def _clock(self) -> Prompt | None:
        """In `ask`, only the table knows when play begins, and when the last pile is taken."""
        position = self._live.position
        if position.last_pile:
            banner = Banner(Text("Last pile"), Text("say when it has been taken"), Tone.BAD)
            answer = Proposal(Text("the pile is taken"), self._fixes.end_now)
        elif position.rules.minutes and position.ends_us is None:
            banner = Banner(Text("Deal, then start the clock"), Text("it is not running yet"))
            answer = Proposal(
                Text("start the clock"), partial(self._live.tell_now, events.StartClock)
            )
        else:
            return None
        return Prompt(banner, {_GO_ON: answer}, can_wait=True)


def _yes_or_no(
    banner: Banner, yes: Callable[[], None], no: Callable[[], None], meaning: Wording
) -> Prompt:
    return Prompt(banner, {YES: Proposal(meaning, yes), NO: Proposal(Text("no"), no)})
