import pytest

from referee.config import Config, load_config
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS

CONFIG = """\
players = ["Zoë"]

[buttons]
backend = "gpiozero"
flip = false

[ratscrew]
cards = "caller"
preset = "kids"
penalty_face_up = false
patterns = ["run-3", "double"]
"""


@pytest.mark.parametrize(
    "content",
    [
        CONFIG.encode(),
        CONFIG.encode("utf-8-sig"),
        CONFIG.encode("utf-16"),
        CONFIG.replace("\n", "\r\n\r\n").encode(),
        CONFIG.upper().replace("ZOË", "Zoë").encode(),
    ],
    ids=["clean", "BOM", "UTF-16", "CRLF and blank lines", "capitals"],
)
def test_a_configuration_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "referee.toml").write_bytes(content)
    config = load_config(path)
    rules = config.ratscrew.rules
    assert (config.players, config.buttons.backend, config.buttons.flip) == (
        ("Zoë",),
        "gpiozero",
        None,
    )
    assert (config.ratscrew.cards, rules.patterns) == (CardSource.CALLER, ("double", "run-3"))
    assert (rules.strikes, rules.penalty_face_up) == (PRESETS["kids"].strikes, False)


def test_no_file_means_the_default_wiring():
    assert load_config(None) == Config()
    assert Config().buttons.pins == (4, 5, 6, 7, 8, 9)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[butons]", "did you mean buttons?"),
        ("[buttons]\nquiet = 5", "buttons: 'quiet' is not a setting here; did you mean quiet_ms?"),
        (
            "[ratscrew]\nstrikes = 0",
            "ratscrew: strikes: 0 will not do; write a whole number from 1",
        ),
        ("[ratscrew]\ncard = 'box'", "did you mean cards?"),
        ("[buttons]\npins = [4, 4]", "GPIO 4 is used twice, for slap button 1"),
        ("[lamps]\npins = [21]", "for the flip button (buttons.flip) and for lamp 1 (lamps.pins)"),
        ("[reader]\nkind = 'id12'\n[lamps]\npins = [15]", "for the reader's TX"),
        ("[buttons]\npins = [4, 40]", "from 2 to 27"),
        ("[keypad]\nrows = [10]", "give 4"),
        ("[keypad]\nrows = []", "both rows and columns"),
        ("[reader]\nkind = 'rdm630'", "did you mean rdm6300?"),
        ("[ratscrew]\ncards = 'reader'", "needs a reader"),
        ("[ratscrew]\ncards = box", "line 2"),
        ("buttons = 3", "a table of named values"),
        ("players = ['\udce9']", "not UTF-8"),
        ("[keyboard]\nslaps = ['q', 'q']", "'q'"),
        ("[gpio]\nchip = '/dev/null'", "/dev/null: not a usable GPIO chip"),
    ],
)
def test_a_bad_setting_is_one_line_with_its_place_and_remedy(refusal, tmp_path, content, cause):
    (path := tmp_path / "referee.toml").write_bytes(content.encode(errors="surrogateescape"))
    assert cause in refusal("--config", path, "play", "ratscrew")
