"""What a spot may be: whether it is a die, of which shape, and how it lies."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, softmax

from adrenatray.vision.pixels import Array, Bgr, cut
from adrenatray.vision.solids import SOLIDS, Solid
from adrenatray.vision.stills import cells
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.networks import run
from adrenatray.vision.stills.pose import Pose, Votes, agreed_poses

View = tuple[float, float]  # a turn in degrees, and a zoom
GLANCE: list[View] = [(0, 1)]
CLOSE_LOOK: list[View] = [(0, 1), (110, 0.92), (205, 1.08), (310, 1)]


@dataclass(eq=False)
class Candidate:
    spot: Spot  # centred and sized by the pose network
    odds: list[float]  # of no die, and of each solid
    body: Bgr
    stacked: float  # the odds that it lies on another die
    votes: Votes
    poses: dict[Solid, Pose] = field(default_factory=dict)  # if it is this shape

    @property
    def no_die(self) -> float:
        return self.odds[cells.NO_DIE]

    @property
    def shapes(self) -> dict[Solid, float]:
        """If it is a die."""
        any_die = sum(self.odds[1:])
        return {solid: odds / any_die for solid, odds in zip(SOLIDS, self.odds[1:], strict=True)}


def look_at(picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Candidate]:
    if not spots:
        return []
    crops = [cut(picture, x, y, size / zoom / cells.ZOOM, turn) for x, y, size, _ in spots for turn, zoom in views]
    shapes, facts, sides = (out.reshape(len(spots), len(views), *out.shape[1:]) for out in run("pose", crops))
    turns, zooms = np.array(views).T
    middles = np.array([complex(spot.x, spot.y) for spot in spots])
    units = np.array([spot.size for spot in spots])[:, None] / zooms * np.exp(1j * np.radians(turns))
    moved = middles + (facts[..., cells.SHIFT] @ [1, 1j] * units).mean(1)
    sizes = (np.exp(facts[..., cells.GROWTH]) * np.abs(units)).mean(1)
    odds = softmax(shapes.mean(1, dtype=float), -1).tolist()
    bodies = np.clip(facts[..., cells.BODY].mean(1), 0, 1).tolist()
    stacked = expit(facts[..., cells.STACKED].mean(1)).tolist()
    votes = Votes.of(sides, middles, units)
    return [
        Candidate(
            Spot(float(moved[at].real), float(moved[at].imag), float(sizes[at]), spot.score),
            odds[at],
            tuple(bodies[at]),
            stacked[at],
            votes[at],
        )
        for at, spot in enumerate(spots)
    ]


def ask_the_checker(picture: Array, candidates: Sequence[Candidate]) -> None:
    """A second opinion, from a slower network that has seen more of the world."""
    if not candidates:
        return
    crops = [cut(picture, x, y, size / cells.ZOOM) for x, y, size, _ in (each.spot for each in candidates)]
    (shapes,) = run("checker", crops)
    both = softmax((np.log([each.odds for each in candidates]) + shapes) / 2, -1)
    for candidate, odds in zip(candidates, both.tolist(), strict=True):
        candidate.odds = odds


def find_poses(wanted: Sequence[tuple[Candidate, Solid]]) -> None:
    """All of one shape at once, which is several times quicker."""
    batches: dict[tuple[Solid, int], list[Candidate]] = defaultdict(list)
    for candidate, solid in wanted:
        if solid not in candidate.poses:
            batches[solid, len(candidate.votes.weights)].append(candidate)
    for (solid, _), alike in batches.items():
        poses = agreed_poses(solid, [each.votes for each in alike], [each.spot for each in alike])
        for candidate, pose in zip(alike, poses, strict=True):
            candidate.poses[solid] = pose
