"""The two designs of network. Each takes a batch of uint8 BGR pictures, so that its exported file needs no more."""

import torch
from torch import Tensor, nn
from torch.nn import functional

FACTS = 9
EMBEDDING = 48


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = (kernel - 1) // 2 * dilation
    conv = nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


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
        last = nn.Conv2d(48, 4, 1)
        nn.init.constant_(last.bias[:1], -4)  # type: ignore[index]
        self.head = nn.Sequential(_conv(48, 48), last)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 1.8)
        return self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0))  # type: ignore[no-any-return]


class FaceNet(nn.Module):
    """For a crop: logits of the kinds in vision.kinds, nine facts, and an embedding of the top face.

    The facts are the die's offset (2) and log size against the crop's, where its top leans (2), its colour (3),
    and a logit for being glared or stacked.
    """

    def __init__(self, kinds: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 2, 4),
            _conv(24, 48, 2),
            _Residual(48),
            _conv(48, 80, 2),
            _Residual(80),
            _Residual(80),
            _conv(80, 128, 2),
            _Residual(128),
            _Residual(128),
        )
        self.mix = nn.Sequential(nn.Linear(128 * 5 + 4, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU())
        self.head = nn.Linear(256, kinds + FACTS + EMBEDDING)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float()
        tint = pixels.mean((2, 3), keepdim=True)
        pixels = pixels - tint.mean(1, keepdim=True)
        spread = (pixels * pixels).mean((1, 2, 3), keepdim=True).sqrt() + 4
        features = self.body(pixels / spread)
        pooled = [
            features[:, :, 1:3, 1:3].flatten(1),
            features.mean((2, 3)),
            tint.flatten(1) / 64,
            spread.flatten(1) / 32,
        ]
        out = self.head(self.mix(torch.cat(pooled, 1)))
        tail = FACTS + EMBEDDING
        return out[:, :-tail], out[:, -tail:-EMBEDDING], functional.normalize(out[:, -EMBEDDING:])
