"""The finder, which marks indices in a picture, and the reader, which says what one is."""

from torch import Tensor, nn

from referee.vision.recognition.pixels import NO_SUIT
from referee.vision.recognition.signs import CLASSES


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class IndexFinder(nn.Module):
    """For each cell: a score, the offset to an index, its direction and its size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(1, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 48, 2)
        )
        self.far = nn.Sequential(_layer(48, 48), _layer(48, 48, dilation=2))
        self.head = nn.Sequential(_layer(48, 48), nn.Conv2d(48, 6, 1))

    def forward(self, contrast: Tensor) -> Tensor:
        near = self.near(contrast)
        cells: Tensor = self.head(near + self.far(near))
        return cells


class IndexReader(nn.Module):
    """For each crop: scores for the signs, scores for the suits, and a nudge to centre it."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(3, 32, 5, 2, 2, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(inplace=True),
            _layer(32, 32),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
        )
        self.head = nn.Sequential(
            nn.Linear(96 * 6 * 4, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, CLASSES + NO_SUIT + 1 + 4),
        )

    def forward(self, crops: Tensor) -> Tensor:
        light = crops.permute(0, 3, 1, 2).float() + 8
        ink = light / light.mean((2, 3), keepdim=True) - 1  # takes out the colour of the lamp
        features = self.layers(ink / (ink.abs().mean((1, 2, 3), keepdim=True) + 0.02))
        scores: Tensor = self.head(features.permute(0, 2, 3, 1).flatten(1))
        return scores
