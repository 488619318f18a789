import pytest

from referee.devices.cameras import plugged_in
from tests.devices.video_nodes import PI_4, PI_5, VideoNodes
from tests.words import in_words


@pytest.fixture
def nodes(tmp_path):
    return VideoNodes(tmp_path)


def found(nodes):
    cameras = plugged_in(nodes.root)
    return [(in_words(one.name), one.source.removeprefix(str(nodes.root))) for one in cameras]


@pytest.mark.parametrize("codecs", [(), PI_4, PI_5])
def test_codecs_are_no_cameras(nodes, codecs):
    nodes.built_in(*codecs)
    assert found(nodes) == []


@pytest.mark.parametrize(
    "names",
    [
        (*PI_4, "unicam-image", "unicam-embedded"),
        (*PI_5, "rp1-cfe-csi2_ch0", "rp1-cfe-embedded", "rp1-cfe-fe_image0"),
    ],
)
def test_the_pis_own_camera_is_listed_once(nodes, names):
    nodes.built_in(*names)
    assert found(nodes) == [("The Pi's camera", "pi")]


def test_a_webcam_is_listed_once_and_keeps_its_name_in_any_socket_and_order(nodes):
    nodes.plug("HD Webcam C525")
    nodes.plug("", "1.2")
    nodes.built_in(*PI_4)
    before = found(nodes)
    assert before == [
        ("HD Webcam C525", "/dev/v4l/by-id/usb-046d_HD_Webcam_C525-video-index0"),
        ("UVC Camera (046d:0825)", "/dev/v4l/by-id/usb-046d_0825-video-index0"),
    ]
    nodes.unplug_all()
    nodes.built_in(*PI_4)
    nodes.plug("", "1.4")
    nodes.plug("HD Webcam C525", "1.3")
    assert found(nodes) == before


@pytest.mark.parametrize("sockets", [("1.1", "1.2"), ("1.2", "1.1")])
def test_twins_with_no_serial_number_go_by_their_sockets(nodes, sockets):
    for socket in sockets:
        nodes.plug("USB Camera", socket)
    assert found(nodes) == [
        ("USB Camera (1)", "/dev/v4l/by-path/platform-xhci-usb-0:1.1:1.0-video-index0"),
        ("USB Camera (2)", "/dev/v4l/by-path/platform-xhci-usb-0:1.2:1.0-video-index0"),
    ]


def test_a_camera_that_is_coming_or_going_is_left_out(nodes):
    nodes.plug("Going")
    nodes.plug("Coming", "1.2")
    (nodes.root / "sys/class/video4linux/video0/name").unlink()
    for link in nodes.root.glob("dev/v4l/by-id/*Coming*"):
        link.unlink()
    assert found(nodes) == []
