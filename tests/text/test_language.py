import pickle

import pytest

from referee.text.language import Language, english
from referee.text.wording import Plural, Term, Text, joined, listed

PAYS = Plural("{name} pays {count} card", "{name} pays {count} cards")
FRENCH = Language(
    "fr",
    {
        (None, PAYS.template): ["{count} carte pour {name}", "{count} cartes pour {name}"],
        (None, "{others} and {last}"): ["{others} et {last}"],
        ("a card", "back"): ["dos"],
        (None, "back"): ["retour"],
    },
    lambda count: count > 1,
    ",",
)


@pytest.mark.parametrize(
    ("wording", "in_english", "in_french"),
    [
        (PAYS.given(name="Ann", count=0), "Ann pays 0 cards", "0 carte pour Ann"),
        (PAYS.given(name="Ann", count=1), "Ann pays 1 card", "1 carte pour Ann"),
        (PAYS.given(name="{count}", count=2), "{count} pays 2 cards", "2 cartes pour {count}"),
        (listed(["Ann", "Bob", "Cy"]), "Ann, Bob and Cy", "Ann, Bob et Cy"),
        (joined("; ", [Text("back"), "", Term("a card", "back")]), "back; back", "retour; dos"),
        (Text("{ms:.1f} ms, {s} s", ms=23.44, s=2.0), "23.4 ms, 2 s", "23,4 ms, 2 s"),
        (Text("{name}!", name="J. R."), "J. R.!", "J. R.!"),
        ("back", "back", "back"),
    ],
)
def test_wording_becomes_words_only_in_a_language(wording, in_english, in_french):
    assert english(wording) == in_english
    assert FRENCH.words(wording) == in_french
    assert {pickle.loads(pickle.dumps(wording))} == {wording}


@pytest.mark.parametrize("wording", [Text("back"), joined(" ", ["Ann", "Bob"])])
def test_wording_cannot_be_flattened_by_accident(wording):
    with pytest.raises(TypeError, match="no language"):
        _ = f"{wording}"
