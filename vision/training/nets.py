"""The four networks. Each takes a batch of uint8 BGR pictures, so that its exported file needs no more."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from adrenatray.vision.stills import cells, marks

EMBEDDING = 48
BACKBONE = "timm/resnet18.a1_in1k"  # Apache-2.0
_BACKBONE_PX = 96
_IMAGENET_MEAN = [123.7, 116.3, 103.5]
_IMAGENET_SPREAD = [58.4, 57.1, 57.4]


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = (kernel - 1) // 2 * dilation
    conv = nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _dense(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU())


def _standardised(pictures: Tensor) -> tuple[Tensor, Tensor]:
    """Pictures of one brightness and contrast, and what was taken out of each."""
    pixels = pictures.permute(0, 3, 1, 2).float()
    tint = pixels.mean((2, 3), keepdim=True)
    pixels = pixels - tint.mean(1, keepdim=True)
    spread = (pixels * pixels).mean((1, 2, 3), keepdim=True).sqrt() + 4
    return pixels / spread, torch.cat([tint.flatten(1) / 64, spread.flatten(1) / 32], 1)


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = _conv(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)  # type: ignore[no-any-return]


class FinderNet(nn.Module):
    """Per 8x8 cell: a die's centre is here (logit), its offset in cells, and log(size / 28 px).

    It sees about 200 px around each cell, enough to tell a pip of a huge die from a small die.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2), _conv(32, 48, 2), _Residual(48))
        self.coarse = nn.Sequential(
            _conv(48, 80, 2), _Residual(80), _Residual(80, 2), _Residual(80), _conv(80, 48, 1, 1)
        )
        self.mix = _conv(48, 48)
        self.head = nn.Conv2d(48, 4, 1)
        nn.init.constant_(self.head.bias[:1], -4)  # type: ignore[index]

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 1.8)
        return self.head(self.mix(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0)))  # type: ignore[no-any-return]


class PoseNet(nn.Module):
    """For a crop: its shape, facts about the die, and the side that each cell shows. See vision.stills.cells."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 32, 2), _Residual(32), _conv(32, 64, 2), _Residual(64), _Residual(64)
        )
        self.coarse = nn.Sequential(_conv(64, 128, 2), _Residual(128), _Residual(128))
        self.back = _conv(128, 64, 1, 1)
        self.mix = nn.Sequential(_Residual(64), _Residual(64))
        self.whole = _dense(128 * 5 + 64 + 4, 192)
        self.head_of_sides = nn.Conv2d(64, cells.CHANNELS, 1)
        self.head = nn.Linear(192, cells.SHAPES + cells.FACTS)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pixels, light = _standardised(crops)
        fine = self.fine(pixels)
        coarse = self.coarse(fine)
        mixed = self.mix(fine + functional.interpolate(self.back(coarse), scale_factor=2.0))
        pooled = [coarse[:, :, 1:3, 1:3].flatten(1), coarse.mean((2, 3)), mixed[:, :, 1:7, 1:7].mean((2, 3)), light]
        whole = self.head(self.whole(torch.cat(pooled, 1)))
        return whole[:, : cells.SHAPES], whole[:, cells.SHAPES :], self.head_of_sides(mixed)


class FaceNet(nn.Module):
    """For a window on a side: logits of vision.stills.marks, and an embedding by which taught faces are matched."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 32, 2, 4), _Residual(32), _conv(32, 64, 2), _Residual(64), _conv(64, 96, 2), _Residual(96)
        )
        self.whole = _dense(96 * 16, 192)
        self.head = nn.Linear(192, marks.MARKS + EMBEDDING)

    def forward(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        out = self.head(self.whole(self.body(_standardised(windows)[0]).flatten(1)))
        return out[:, : marks.MARKS], functional.normalize(out[:, marks.MARKS :])


class _Block(nn.Module):
    """A ResNet's, with the names that the published weights use."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.conv1 = nn.Conv2d(before, after, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(after)
        self.conv2 = nn.Conv2d(after, after, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(after)
        self.downsample = nn.Sequential()
        if stride > 1:
            self.downsample = nn.Sequential(nn.Conv2d(before, after, 1, stride, bias=False), nn.BatchNorm2d(after))

    def forward(self, features: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu()))
        return (self.downsample(features) + change).relu()  # type: ignore[no-any-return]


class CheckerNet(nn.Module):
    """For a crop: its shape, or that it is no die. A ResNet-18, which has seen what else the world holds.

    Only its third stage learns. The fourth is left out: it would take three quarters of the file.
    """

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False)
        self.bn1 = nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        self.layer3 = nn.Sequential(_Block(128, 256), _Block(256, 256))
        self.whole = _dense(256 * 2, 256)
        self.head = nn.Linear(256, cells.SHAPES)
        self.register_buffer("mean", torch.tensor(_IMAGENET_MEAN).view(3, 1, 1))
        self.register_buffer("spread", torch.tensor(_IMAGENET_SPREAD).view(3, 1, 1))
        self._frozen = [self.conv1, self.bn1, self.layer1, self.layer2]
        for part in self._frozen:
            part.requires_grad_(False)

    def train(self, mode: bool = True) -> "CheckerNet":
        super().train(mode)
        for part in self._frozen:
            part.eval()
        return self

    def forward(self, crops: Tensor) -> Tensor:
        pixels = (crops[..., [2, 1, 0]].permute(0, 3, 1, 2).float() - self.mean) / self.spread
        pixels = functional.interpolate(pixels, (_BACKBONE_PX, _BACKBONE_PX), mode="bilinear")
        features = functional.max_pool2d(self.bn1(self.conv1(pixels)).relu(), 3, 2, 1)
        features = self.layer3(self.layer2(self.layer1(features)))
        pooled = [features.mean((2, 3)), features[:, :, 2:4, 2:4].mean((2, 3))]
        return self.head(self.whole(torch.cat(pooled, 1)))  # type: ignore[no-any-return]
