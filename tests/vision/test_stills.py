import cv2
import numpy as np
import pytest

from referee.errors import RefereeError
from referee.vision.recognition.model import FOLDER, Model
from referee.vision.recognition.stills import cards_in
from tests.vision.pictures import laid_out


def names(sightings):
    return " ".join(str(seen.card) if seen.sure else "?" for seen in sightings)


@pytest.mark.parametrize("four_indices", [False, True])
def test_cards_of_one_rank_side_by_side_are_each_given_once(model, four_indices):
    picture = laid_out("9H 9D 6H", 0, four_indices, 190, apart_mm=70)
    assert names(cards_in(model, picture)) == "9H 9D 6H"


def test_a_fan_is_read_by_one_corner_of_each_card(model):
    assert names(cards_in(model, laid_out("AS 10H 4C", 0, apart_mm=16))) == "AS 10H 4C"


def test_a_card_far_smaller_than_the_others_is_only_print(model):
    picture = laid_out("2H", 0, card_pixels=420)
    picture[:150, :120] = laid_out("JC", 0, card_pixels=110)[165:315, 260:380]
    assert names(cards_in(model, picture)) == "2H"


@pytest.mark.parametrize("zoom", [0.4, 6])
def test_the_size_of_the_picture_does_not_matter(model, zoom):
    picture = cv2.resize(
        laid_out("QC", card_pixels=380), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA
    )
    assert names(cards_in(model, picture)) == "QC"


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (200, 200)])
def test_noise_of_any_shape_holds_no_cards(model, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert cards_in(model, noise) == []


def test_the_model_is_under_three_megabytes():
    assert 0 < sum(file.stat().st_size for file in FOLDER.iterdir()) < 3_000_000


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "finder.onnx").write_bytes(b"half a file")
    with pytest.raises(RefereeError, match=r"finder\.onnx.*install again"):
        Model(tmp_path)
