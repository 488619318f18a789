"""An installed box. Unlike the other kernel tests, these run on the host.

Each module tells one story in order, and has its own `system` and `root` fixtures.
"""

import shutil

import pytest

from tests.kernel.service import card
from tests.kernel.service.family import Family
from tests.kernel.service.machine import Machine


@pytest.fixture(scope="module")
def folder(system, tmp_path_factory):
    """Keeps the screenshots, the sound and the console."""
    folder = tmp_path_factory.mktemp(system, numbered=False)
    yield folder
    shutil.rmtree(folder / "root", ignore_errors=True)
    for image in folder.glob("*.img"):
        image.unlink()


@pytest.fixture(scope="module")
def machine(root, folder):
    card.write_card(root, folder / "card.img")
    machine = Machine(folder / "card.img", folder)
    machine.spoilt = False
    try:
        machine.plug_in()
        yield machine
    finally:
        machine.unplug()


@pytest.fixture
def box(machine, request):
    """The machine, as the test before left it."""
    if machine.spoilt:
        pytest.skip("an earlier part of the story failed")
    failed = request.session.testsfailed
    yield machine
    machine.spoilt = request.session.testsfailed > failed
    if machine.spoilt and machine.running:
        machine.screen("failed")
        print(machine.shell("journalctl --boot --lines=80 --output=short-monotonic"))


@pytest.fixture(scope="module")
def family(machine):
    return Family(machine)
