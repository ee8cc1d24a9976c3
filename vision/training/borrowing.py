"""Examples that only another network can make: the finder's mistakes, and the top faces of real dice."""

import random
from collections import deque
from pathlib import Path

import numpy as np
from scipy.special import softmax

from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, cut
from adrenatray.vision.solids import D6, D20, Solid
from adrenatray.vision.stills import cells, marks, networks
from adrenatray.vision.stills.candidates import CLOSE_LOOK, find_poses, look_at
from adrenatray.vision.stills.finder import Spot, find
from adrenatray.vision.stills.floor_direction import ANY_CAMERA, Lying, top_odds
from adrenatray.vision.stills.pose import Pose
from adrenatray.vision.stills.windows import cut_window
from adrenatray.vision.training.chance import chance
from adrenatray.vision.training.crops import Crop, drawn_no_die
from adrenatray.vision.training.patches import RealSide
from adrenatray.vision.training.photos import Photo
from adrenatray.vision.training.printing import Marking
from adrenatray.vision.training.spoil import vary
from adrenatray.vision.training.supplies import Supplies
from adrenatray.vision.training.tiles import tile

_KEPT = 8000
_RELOAD_ODDS = 0.005  # the other network may still be learning
_MINING_PX = 256
_MINING_ODDS = 0.1  # a search costs as much as a dozen other examples
_ON_A_DIE = 0.5  # in its sizes
_OTHER_SIZE = 1.8
_POSING_ODDS = 0.08
_D20_SHARE = 0.2
_SIDE_PX = 112
_SIDE_SPAN = 2  # in die sizes
_AGREED = 0.5
_PLAIN_TOP = 0.9
_MAY_BE_THE_TOP = 0.75  # the z of a d20's side, in photos from nearly above
_RECOGNISED = 0.1


def _can_borrow(run: Path, *names: str) -> bool:
    return all((run / f"{name}.onnx").exists() for name in names)


def _reload_now_and_then(run: Path) -> None:
    if chance(_RELOAD_ODDS):
        networks.load_from(run)


class Phantoms:
    """What the finder takes for dice. Until there is a finder, drawn things stand in."""

    def __init__(self, run: Path) -> None:
        networks.load_from(run)
        self._run = run
        # One block: small crops kept between the finder's large buffers would fragment gigabytes of heap.
        self._crops = np.empty((_KEPT, CROP_PX, CROP_PX, 3), np.uint8)
        self._found = 0

    def any(self, supplies: Supplies) -> Crop:
        if chance(_MINING_ODDS) and _can_borrow(self._run, "finder"):
            self._mine(supplies)
        if random.randrange(_KEPT // 8) >= self._found:  # a few must not be shown over and over
            return drawn_no_die(supplies)
        phantom = self._crops[random.randrange(min(self._found, _KEPT))]
        return Crop(vary(phantom, cells.DIE_PX)).varied()

    def _mine(self, supplies: Supplies) -> None:
        _reload_now_and_then(self._run)
        searched = tile(supplies, _MINING_PX)
        x, y, size = searched.dice.T
        for spot in find(searched.picture, 1):
            is_on = np.hypot(x - spot.x, y - spot.y) < size * _ON_A_DIE
            is_as_large = (size < spot.size * _OTHER_SIZE) & (spot.size < size * _OTHER_SIZE)
            if not (is_on & is_as_large).any():
                self._crops[self._found % _KEPT] = cut(searched.picture, spot.x, spot.y, spot.size / cells.ZOOM)
                self._found += 1


class RealSides:
    """A real photo's label says what is on top, but not where. The pose network says where."""

    def __init__(self, run: Path) -> None:
        networks.load_from(run)
        self._run = run
        self._sides: deque[RealSide] = deque(maxlen=_KEPT)

    def any(self, supplies: Supplies) -> RealSide | None:
        if chance(_POSING_ODDS) and _can_borrow(self._run, "pose", "face"):
            _reload_now_and_then(self._run)
            side = _d20_side(random.choice(supplies.d20s)) if chance(_D20_SHARE) else _d6_side(*supplies.real_d6())
            if side:
                self._sides.append(side)
        return random.choice(self._sides) if self._sides else None


def _posed(photo: Photo, die: Array, solid: Solid) -> Pose | None:
    x, y, size, _ = die.tolist()
    (candidate,) = look_at(photo.picture, [Spot(x, y, size, 1)], CLOSE_LOOK)
    find_poses([(candidate, solid)])
    pose = candidate.poses[solid]
    return pose if pose.agreement > _AGREED else None


def _d6_side(photo: Photo, die: Array) -> RealSide | None:
    pose = _posed(photo, die, D6)
    if pose is None:
        return None
    lying = Lying.of(pose, photo.picture)
    shares = top_odds(ANY_CAMERA, lying, None).shares
    if shares.max() < _PLAIN_TOP:
        return None
    frame = pose.rotation @ D6.frames[lying.tops[shares.argmax()]]
    return _kept(photo, pose, frame, Marking(marks.pips(int(die[3]))))


def _d20_side(photo: Photo) -> RealSide | None:
    """Nor does the label say which way the numeral is turned: it is where the face network comes nearest to it."""
    pose = _posed(photo, photo.dice[0], D20)
    if pose is None:
        return None
    mark = marks.numeral(str(int(photo.dice[0, 3])))
    frames = [frame for frame in pose.rotation @ D20.frames if frame[2, 2] > _MAY_BE_THE_TOP]
    windows = [
        cut_window(photo.picture, pose.middle(frame), frame, pose.reach, window)
        for frame in frames
        for window in D20.windows
    ]
    odds = softmax(networks.run("face", windows)[0][:, marks.POSSIBLE[D20]], -1)[:, marks.POSSIBLE[D20].index(mark)]
    side, upright = divmod(int(odds.argmax()), len(D20.windows))
    return _kept(photo, pose, frames[side], Marking(mark, upright)) if odds.max() > _RECOGNISED else None


def _kept(photo: Photo, pose: Pose, frame: Array, marking: Marking) -> RealSide:
    span = pose.reach * pose.solid.size(pose.rotation) * _SIDE_SPAN
    scale = _SIDE_PX / span
    picture = cut(photo.picture, pose.at.real, pose.at.imag, span / CROP_SPAN, side=_SIDE_PX)
    middle = (pose.middle(frame) - pose.at) * scale + complex(_SIDE_PX, _SIDE_PX) / 2
    return RealSide(picture, pose.solid, middle, frame, pose.reach * scale, marking)
