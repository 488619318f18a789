"""A key's movement, and the names that keys have."""

from typing import Final, NamedTuple


class Stroke(NamedTuple):
    """A key going down or up. Names are pygame's, in lower case, as in the configuration."""

    us: int
    down: bool
    name: str  # in the user's layout
    place: str  # the name of the key that an American keyboard has there
    text: str  # what it types, if anything
    resolution_us: int
    unseen_us: int = 0  # how much earlier it may have arrived, if nobody was looking


def _run(first: int, names: str) -> dict[int, str]:
    return {code: name.replace("_", " ") for code, name in enumerate(names.split(), first)}


# By the codes of linux/input-event-codes.h.
PLACES: Final = {
    **_run(1, "escape 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] return"),
    **_run(29, "left_ctrl a s d f g h j k l ; ' ` left_shift \\ z x c v b n m , . / right_shift"),
    **_run(55, "[*] left_alt space caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scroll_lock"),
    **_run(71, "[7] [8] [9] [-] [4] [5] [6] [+] [1] [2] [3] [0] [.]"),
    **_run(86, "< f11 f12"),
    **_run(96, "enter right_ctrl [/] print_screen right_alt"),
    **_run(102, "home up page_up left right end down page_down insert delete"),
    **_run(116, "power equals"),
    **_run(119, "break"),
    **_run(125, "left_meta right_meta menu"),
    **_run(138, "help"),
    **_run(158, "ac_back"),
    **_run(183, "f13 f14 f15"),
    **_run(355, "clear"),
}
# A window's keyboard may have some keys that Linux gives no place.
_NAMES: Final = frozenset({*PLACES.values(), "alt gr", "currencysubunit", "euro", "sys req"})


def is_key_name(name: str) -> bool:
    return name in _NAMES or (len(name) == 1 and name.isprintable())
