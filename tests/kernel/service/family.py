"""The people at the emulated box. All that the evening knows of keys and menus is here."""

from referee.messages.capabilities import Capabilities
from referee.messages.stick import Stick, StickState
from referee.messages.views import MenuView
from tests.kernel.service import senses
from tests.table.evening import Evening, seated

ANN, AKIKO = "Ann", "明子"
BUTTONS = {ANN: 1, AKIKO: 2}
PINS = {ANN: 4, AKIKO: 5}
ANNS_LAMP, FLIP_BUTTON = 22, 21
NUMPAD = {
    "#": "kp_enter",
    "*": "kp_multiply",
    "A": "kp_divide",
    "B": "kp_subtract",
    "C": "kp_add",
    "D": "kp_decimal",
}


class Family:
    """To find a menu's keys, they do everything on a table in this process too."""

    def __init__(self, box):
        self._box = box
        self.flips = 0
        self.at_the_first_menu()

    def at_the_first_menu(self, *remembered):
        """Call this when the box has started afresh, with the players whose seats it remembers."""
        wired = Capabilities(wired_buttons=6, can_power_off=True)
        self._rehearsal = Evening(wired, players=(ANN, AKIKO), seating=seated(*remembered))
        self._offset_us = None

    # What they do

    def wait(self, seconds):
        """Let the box's time pass, and bring the rehearsal up to it."""
        now_us = round(self._box.wait(seconds) * 1e6)
        self._offset_us = self._offset_us or self._rehearsal.us - now_us
        self._rehearsal.wait(max(0, now_us + self._offset_us - self._rehearsal.us) / 1000)

    def keys(self, keys):
        for key in keys:
            self.wait(0)
            if wait_us := self._rehearsal.stage.stray_keys.wait_us(key, self._rehearsal.us):
                self.wait(wait_us / 1e6 + 0.2)  # the box heard the last key a little later
            self._box.press(NUMPAD.get(key, f"kp_{key}"))
            self._rehearsal.keys(key, gap_ms=0)
            self.wait(0.15)

    def choose(self, *labels):
        """Pick from menus by the start of each label."""
        for label in labels:
            for _ in range(9):
                menu = self._rehearsal.scene
                items = [item for item in menu.items if item.label.startswith(label)]
                if items or not menu.page:
                    break
                self.keys("#")
            assert items, f"no {label!r} in {menu}"
            self.keys(items[0].key)

    def slap(self, *players):
        self.wait(0)
        self._box.ask("slap", *(PINS[player] for player in players))
        self._rehearsal.slap(*(BUTTONS[player] for player in players))

    def flip(self):
        self._box.ask("slap", FLIP_BUTTON)
        self.flips += 1

    def sit_down(self):
        for player, button in BUTTONS.items():
            self.slap(player)
            self.keys(str(button))
            self.choose(player)

    def let_the_box_deal(self):
        self.keys("A")
        self.choose("Cards", "The box deals")
        self.keys("*")

    def start_the_game(self):
        self.keys("#")
        self.wait(1)

    def open_the_menu(self):
        self.wait(0)
        for _ in range(3):
            if not isinstance(self._rehearsal.scene, MenuView):
                self.keys("#")

    def name_the_winner(self, player):
        self.open_the_menu()
        self.choose("End", "Say who has won", player)

    def end_the_scoring(self):
        self.open_the_menu()
        self.choose("End", "Now")
        self.keys("#")

    def note_the_winner(self, player):
        """The rehearsal has other cards than the box dealt, so it must be told."""
        self.wait(0)
        self._rehearsal.keys("#")
        self._rehearsal.choose("End", "Say who has won", player)
        self._rehearsal.wait(3000)
        self._offset_us = None  # the two clocks start level again

    def leave_the_results(self):
        self.open_the_menu()
        self.choose("Main menu")

    def switch_off(self):
        self.choose("Switch off")
        self._box.press(f"kp_{self._rehearsal.scene.items[0].key}")  # it will not answer again

    def carry_on(self):
        """Take up the game that the box offers after a restart."""
        self._box.keys("kp_1")

    def open_the_sticks_menu(self, label):
        self._rehearsal.stage.sticks = StickState((Stick("", label),))
        self.choose("Set-up", "USB stick")
        self.see(f"USB stick: {label}", picture="stick")

    def go_home(self):
        while len(self._rehearsal.stage.scenes) > 1:
            self.keys("*")

    def ask_for_a_prompt(self):
        self.choose("Set-up", "Log in")
        self.type("login")

    def type(self, text):
        self._box.keys(*({" ": "spc", "\n": "ret"}.get(letter, letter) for letter in text))

    def score_a_round(self, *hands):
        self.slap(ANN)  # to call
        self.keys("".join(hands) + "#")

    # What they see and hear

    def see(self, *phrases, picture, font=senses.LETTERING):
        """Wait until the TV shows these. The picture is kept under its name, to be looked at."""
        self._box.watch(picture, lambda tv: all(senses.reads(tv, each, font) for each in phrases))

    def hear(self, clip, since):
        """Wait until the speaker has played this clip, after the first `since` bytes of sound."""
        self._box.wait_for(lambda: senses.hears(self._box.sound()[since:], clip), 2, "never heard")
