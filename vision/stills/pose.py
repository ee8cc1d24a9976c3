"""How a die lies. Each cell of its crop votes for the side that it shows, and one solid is fitted to the votes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import Solid, tipped
from adrenatray.vision.stills import cells
from adrenatray.vision.stills.finder import Spot

_VOTES = 16  # from each view: the weightiest cells
_PROPOSALS = 8  # of those, each is tried as the pose that the others gather round
_DISAGREEMENT = math.radians(14)  # at which a vote counts for little
_STEEPEST_LEAN = 0.99
_SAME_SIDE = 0.95  # the cosine between two normals
_OTHER_SIDES_SAY = 0.08


class Votes(NamedTuple):
    """In the picture's own axes and pixels. Each array has a row for a vote."""

    weights: Array
    middles: Array  # of the side that each is for
    leans: Array
    turns: Array  # a column for each order of cells.TURN, as unit numbers to that power
    on_top: Array  # logits

    @staticmethod
    def of(sides: Array, middles: Array, units: Array) -> list["Votes"]:
        """`sides` is by spot and view. `units` turns a view's die sizes into the picture's pixels."""
        spots, views = units.shape
        flat = sides.reshape(spots, views, cells.CHANNELS, -1)
        chosen = np.argpartition(-flat[:, :, cells.WEIGHT], _VOTES)[..., :_VOTES]
        said = np.take_along_axis(flat, chosen[:, :, None], -1).transpose(0, 1, 3, 2)
        units = units[..., None]
        turned = units / np.abs(units)

        def pair(part: slice) -> Array:
            return np.asarray(said[..., part.start] + 1j * said[..., part.start + 1])

        leans = pair(cells.LEAN) * turned
        columns = [
            expit(said[..., cells.WEIGHT]),
            middles[:, None, None] + (cells.PLACES[chosen] + pair(cells.TO_MIDDLE)) * units,
            leans / np.maximum(np.abs(leans) / _STEEPEST_LEAN, 1),
            np.stack([pair(part) * turned**order for order, part in cells.TURN.items()], -1),
            said[..., cells.ON_TOP],
        ]
        rows = [column.reshape(spots, views * _VOTES, *column.shape[3:]) for column in columns]
        return [Votes(*own) for own in zip(*rows, strict=True)]


@dataclass(frozen=True, eq=False)
class Pose:
    solid: Solid
    rotation: Array  # from its axes to the picture's
    at: complex
    reach: float  # in pixels
    agreement: float  # the share of the votes that it satisfies
    ups: Array  # the direction of each of its solid's tops
    hints: Array  # and how much each looks like the top by light and shadow, as a logit
    _normals: Array  # of the side that each vote is for
    _misses: Array  # how far from where the solid has it each vote puts that side's middle
    _weights: Array

    def middle(self, frame: Array) -> complex:
        """Of what is printed on a side. The votes know of the lens and of rounded edges, and the solid does not."""
        weights = self._weights * np.where(self._normals @ frame[:, 2] > _SAME_SIDE, 1, _OTHER_SIDES_SAY)
        x, y, _ = self.solid.middles(frame).tolist()
        return complex(self.at + complex(x, y) * self.reach + weights @ self._misses / weights.sum())


def agreed_poses(solid: Solid, votes: Sequence[Votes], spots: Sequence[Spot]) -> list[Pose]:
    """All of `votes` are from the same number of views."""
    weights, middles, leans, turns, on_top = (np.stack(column) for column in zip(*votes, strict=True))
    turn = turns[..., list(cells.TURN).index(solid.turns)]
    weights = weights * np.minimum(np.abs(turn), 1) + 1e-6  # a short number is an undecided one
    frames = tipped(leans) @ _spins(np.angle(turn) / solid.turns)
    voted = (frames @ solid.frames[0].T).astype(np.float32)  # the die's rotation, if that side is its first

    dice = np.arange(len(votes))
    proposals = voted[dice[:, None], np.argsort(-weights)[:, :_PROPOSALS]]
    support = (_agreement(_fits(solid, proposals, voted).max(-1)) * weights[:, None]).sum(-1)
    rotations = proposals[dice, support.argmax(1)]
    for _ in range(2):
        fits = _fits(solid, rotations[:, None], voted)[:, 0]
        symmetries = solid.symmetries[fits.argmax(-1)]
        agreeing = weights * _agreement(fits.max(-1))
        left, _, right = np.linalg.svd((voted @ symmetries * agreeing[..., None, None]).sum(1))
        rotations = (left @ right).astype(np.float32)

    sides = rotations[:, None] @ symmetries.swapaxes(-1, -2) @ solid.frames[0]
    normals = sides[..., 2]
    printed = solid.middles(sides)[..., :2] @ [1, 1j]
    ups = solid.ups @ rotations.swapaxes(-1, -2)
    is_for = (ups @ normals.swapaxes(-1, -2) > _SAME_SIDE) * agreeing[:, None]
    hints = (is_for @ on_top[..., None])[..., 0] / (is_for.sum(-1) + 0.1)
    agreement = (agreeing.sum(1) / weights.sum(1)).tolist()
    poses = []
    for die, spot in enumerate(spots):
        at = complex(spot.x, spot.y)
        reach = spot.size / solid.size(rotations[die])
        misses = middles[die] - at - printed[die] * reach
        poses.append(
            Pose(
                solid,
                rotations[die],
                at,
                reach,
                agreement[die],
                ups[die],
                hints[die],
                normals[die],
                misses,
                agreeing[die],
            )
        )
    return poses


def _fits(solid: Solid, rotations: Array, voted: Array) -> Array:
    """By die, rotation, vote and symmetry: the trace of what turn is left between them, which is 3 for none."""
    between = voted.swapaxes(-1, -2)[:, None] @ rotations[:, :, None]
    return np.asarray(between.reshape(-1, 9) @ solid.symmetries.reshape(-1, 9).T).reshape(*between.shape[:3], -1)


def _agreement(traces: Array) -> Array:
    return np.asarray(np.exp((traces - 3) / (2 * _DISAGREEMENT**2)))


def _spins(angles: Array) -> Array:
    spins = np.zeros((*angles.shape, 3, 3), np.float32)
    spins[..., 0, 0] = spins[..., 1, 1] = np.cos(angles)
    spins[..., 1, 0] = np.sin(angles)
    spins[..., 0, 1] = -spins[..., 1, 0]
    spins[..., 2, 2] = 1
    return spins
