"""A taught example is a picture of a whole die. Its top is found anew, so that it suits whatever networks there are."""

import math

import numpy as np

from adrenatray.vision.pixels import CROP_SPAN, Array
from adrenatray.vision.solids import solid_of
from adrenatray.vision.stills import marks
from adrenatray.vision.stills.candidates import CLOSE_LOOK, find_poses, look_at
from adrenatray.vision.stills.faces import THRICE, Side, read_faces
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.floor_direction import ANY_CAMERA, Lying, top_odds
from adrenatray.vision.stills.pose import Pose

_COULD_BE_THE_TOP = 0.55  # the z of its normal
_PLAINLY = 0.9


def embed(crop: Array, shape: str, lean: complex | None) -> Array:
    """At every turn, since the same face will land any way round. `lean` is where its top points, if that is known."""
    pose = _pose(crop, shape)
    if lean is None:
        lying = Lying.of(pose, crop)
        top = lying.tops[top_odds(ANY_CAMERA, lying, None).shares.argmax()]
    else:
        top = int((pose.ups @ [lean.real, lean.imag, math.sqrt(max(1 - abs(lean) ** 2, 0))]).argmax())
    return read_faces(crop, [Side(pose, top)], THRICE)[0].embeddings


def top_showing(crop: Array, shape: str, face: int) -> Array | None:
    """The direction of the top that plainly shows this face, if one in view does."""
    pose = _pose(crop, shape)
    showing = [mark for mark, meaning in marks.MEANINGS[pose.solid].items() if meaning == (shape, face)]
    sides = [Side(pose, top) for top in np.flatnonzero(pose.ups[:, 2] > _COULD_BE_THE_TOP).tolist()]
    for side, read in zip(sides, read_faces(crop, sides, THRICE), strict=True):
        if read.odds[showing].sum() > _PLAINLY:
            return np.asarray(pose.ups[side.top])
    return None


def _pose(crop: Array, shape: str) -> Pose:
    middle = crop.shape[0] / 2
    solid = solid_of(shape)
    (candidate,) = look_at(crop, [Spot(middle, middle, crop.shape[0] / CROP_SPAN, 1)], CLOSE_LOOK)
    find_poses([(candidate, solid)])
    return candidate.poses[solid]
