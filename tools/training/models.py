"""The networks, in layers that every supported OpenCV can run."""

from torch import Tensor, nn

from vision.reader import heads


def conv(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int = 2) -> None:
        super().__init__()
        self.body = nn.Sequential(*(conv(width, width) for _ in range(depth)))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


def stem(outputs: int, stride: int, padding: int = 0) -> nn.Sequential:
    layer = nn.Conv2d(3, outputs, 4, stride, padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(), nn.Linear(inputs, hidden, bias=False), nn.BatchNorm1d(hidden), nn.ReLU(),
        nn.Linear(hidden, outputs),
    )  # fmt: skip


def detector() -> nn.Module:
    """A small picture to the dice and hands in each of its cells."""
    last = nn.Conv2d(48, heads.DETECTOR_CHANNELS, 1)
    assert last.bias is not None
    last.bias.data[[heads.DIE, heads.HAND]] = -4  # so that it starts by seeing nothing
    return nn.Sequential(stem(32, 4), conv(32, 32), conv(32, 48, 2), Residual(48), Residual(48), last)


def cube() -> nn.Module:
    """A crop round one detection to the pose of its cube, and how that lies."""
    return nn.Sequential(
        stem(32, 4), conv(32, 32), conv(32, 64, 2), Residual(64), conv(64, 128, 2), Residual(128),
        dense(128 * 16, 256, heads.CUBE_OUTPUTS),
    )  # fmt: skip


def face() -> nn.Module:
    """One face, warped square, to its value."""
    return nn.Sequential(
        stem(32, 2, 1), conv(32, 48, 2), Residual(48), conv(48, 96, 2), Residual(96, 1),
        dense(96 * 16, 128, heads.FACE_OUTPUTS),
    )  # fmt: skip


class Basket(nn.Module):
    """A small view of the whole scene to a mask of the basket, at a quarter of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32, 2))
        self.far = nn.Sequential(
            conv(32, 48, 2), Residual(48), Residual(48), Residual(48), conv(48, 32),
            nn.Upsample(scale_factor=2),
        )  # fmt: skip
        self.join = nn.Sequential(conv(32, 32), conv(32, 32), nn.Conv2d(32, 4, 1))

    def forward(self, x: Tensor) -> Tensor:
        near = self.near(x)
        return self.join(near + self.far(near))
