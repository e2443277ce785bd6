"""The networks, in layers that every supported OpenCV can run."""

from torch import Tensor, nn

from vision.reader.outputs import FINDER_CHANNELS, VERDICT_LENGTH


def conv(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int = 2) -> None:
        super().__init__()
        self.body = nn.Sequential(*(conv(width, width) for _ in range(depth)))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


def _rare(layer: nn.Conv2d) -> nn.Conv2d:
    """Start a map of rare things near "nothing here"."""
    assert layer.bias is not None
    nn.init.constant_(layer.bias, -3)
    return layer


class Finder(nn.Module):
    """For each 8-pixel cell: top face?, x and y to its centre, log size, die?, hand?"""

    outputs = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), conv(32, 32), conv(32, 48, 2),
            Residual(48), Residual(48), conv(48, 48), nn.Conv2d(48, FINDER_CHANNELS, 1),
        )  # fmt: skip

    def forward(self, x: Tensor) -> tuple[Tensor]:
        return (self.layers(x),)


class Face(nn.Module):
    """One cut-out to a verdict on the whole face."""

    outputs: tuple[str, ...] = ("verdict",)

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(3, 16, 2), conv(16, 48, 2), Residual(48, 1), conv(48, 80, 2), Residual(80)
        )
        self.whole = nn.Sequential(
            conv(80, 112, 2), Residual(112), nn.Flatten(),
            nn.Linear(112 * 16, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(),
            nn.Linear(128, VERDICT_LENGTH),
        )  # fmt: skip

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        return (self.whole(self.trunk(x)),)


class YoungFace(Face):
    """It also maps the pips, which helps it to learn from nothing and is of no use later."""

    outputs = ("verdict", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.pips = nn.Sequential(conv(80, 64), conv(64, 64), _rare(nn.Conv2d(64, 16, 1)))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(x)
        return self.whole(features), self.pips(features)


class Stack(nn.Module):
    """A wide cut-out to the odds that its die is stacked. Its map of other dice only helps it to learn."""

    outputs = ("stacked", "others")

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), Residual(32, 1), conv(32, 64, 2), Residual(64)
        )
        self.whole = nn.Sequential(
            conv(64, 64, 2), Residual(64), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 1)
        )
        self.others = _rare(nn.Conv2d(64, 1, 1))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(x)
        return self.whole(features), self.others(features)


class Domino(nn.Module):
    """The view of a line beside a face to the odds that it is a domino's bar."""

    outputs = ("domino",)

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(3, 20, 2), conv(20, 32, 2), conv(32, 48, 2), conv(48, 48, 2),
            nn.Flatten(), nn.Linear(48 * 9, 1),
        )  # fmt: skip

    def forward(self, x: Tensor) -> tuple[Tensor]:
        return (self.layers(x),)


class Pips(nn.Module):
    """A tight cut-out to a map of the top face's pips, at half its size. It knows no values."""

    outputs = ("pips",)

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(3, 32, 2), conv(32, 48, 2), Residual(48, 1))
        self.far = nn.Sequential(
            conv(48, 64, 2), Residual(64), Residual(64), conv(64, 48), nn.Upsample(scale_factor=2)
        )
        self.join = nn.Sequential(conv(48, 48), _rare(nn.Conv2d(48, 4, 1)))

    def forward(self, x: Tensor) -> tuple[Tensor]:
        near = self.near(x)
        return (self.join(near + self.far(near)),)


class Basket(nn.Module):
    """A small view of the whole scene to a mask of the basket, at a quarter of its size."""

    outputs = ("mask",)

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32, 2))
        self.far = nn.Sequential(
            conv(32, 48, 2), Residual(48), Residual(48), Residual(48), conv(48, 32),
            nn.Upsample(scale_factor=2),
        )  # fmt: skip
        self.join = nn.Sequential(conv(32, 32), conv(32, 32), nn.Conv2d(32, 4, 1))

    def forward(self, x: Tensor) -> tuple[Tensor]:
        near = self.near(x)
        return (self.join(near + self.far(near)),)
