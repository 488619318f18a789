"""The one camera that the box may open for a game."""

from dataclasses import replace

from referee.rules.ratscrew.card_source import CardSource
from referee.table.ui.stage import Stage


def choose_camera(stage: Stage, camera: str | None) -> None:
    """Play with this camera from now on, or with none. Those passed over are not offered again."""
    settings = stage.settings
    met = dict.fromkeys((*settings.cameras_met, *(found.source for found in stage.cameras)))
    source = settings.source
    if camera != settings.camera and (camera or source is CardSource.CAMERA):
        source = None  # the usual one, which is the camera if there is one
    stage.capabilities = replace(stage.capabilities, camera=camera is not None)
    stage.remember(camera=camera, cameras_met=tuple(met), source=source)
