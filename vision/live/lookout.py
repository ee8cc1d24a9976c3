"""Turns each frame into a glimpse: the dice in it, the hands over it, and whether it is news at all."""

import statistics
from dataclasses import dataclass, replace

import cv2
import numpy as np

from adrenatray.vision.live.floor import Floor, FloorView, discs
from adrenatray.vision.live.freshness import Freshness
from adrenatray.vision.live.sighting import Frame, Glimpse, Nowhere, Sighting, share_of_ring
from adrenatray.vision.live.thumbnail import Thumbnail, disc
from adrenatray.vision.live.track import lies_in
from adrenatray.vision.pixels import Array, cut
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.weighing import distinct

SOLID = 0.9  # the belief at which a thing is a die
_POSSIBLE = 0.3
_WORTH_A_GLANCE = 0.25  # the finder's scores. A blurred die is known to the finder alone
_IN_FLIGHT = 0.5
_ONE_DIE = 0.55  # in die sizes: two sightings any closer are of the same die
_ON_FIXTURE = 0.25
_CRUMB = 0.5
_STRIP = 2
_SIZES_TO_TRY = (28, 12, 5)  # so many dice fit along the picture, as far as is known before the first throw
_USUAL_FIT = 22
_ENOUGH_TO_LOCK = 2

_UNCHANGED = 0.88  # likenesses of two crops
_IDENTICAL = 0.985
_WAKING_PIXELS = 4  # of the thumbnail
_AWAKE_S = 0.3
_SEARCH_EVERY_S = 1


@dataclass(frozen=True)
class _Blob:
    """Something new on the floor that no sighting accounts for."""

    box: tuple[int, int, int, int]  # left, top, right, bottom in the picture
    moving: bool


class Lookout:
    def __init__(self, reader: Reader, size: float | None, fixtures: list[complex]) -> None:
        self.reader = reader
        self.awake = True
        self.spots: list[Spot] = []  # of the last frame that was looked into
        self.dice: dict[Sighting, SeenDie] = {}  # likewise
        self._sizes = [size] if size else []
        self._fixtures = fixtures
        self._floor: Floor | None = None
        self._glimpse: Glimpse | None = None
        self._looked_at: Thumbnail | None = None
        self._freshness = Freshness()
        self._has_compared = False  # the dice with each other, since the last of them stopped
        self._moved_at = self._searched_at = -np.inf

    @property
    def size(self) -> float | None:
        return self._sizes[0] if self._sizes else None

    @size.setter
    def size(self, size: float | None) -> None:
        self._sizes = [size] if size else []

    def lock_size(self, dice: list[Sighting]) -> None:
        """From now on only one scale is searched, which is several times quicker."""
        sizes = [seen.size for seen in dice if seen.solid]
        if sizes:
            self._sizes = [statistics.median(sizes)]

    def start_over(self) -> None:
        self._floor = self._glimpse = self._looked_at = None
        self.awake = True

    def rescale(self, scale: float) -> None:
        self._sizes = [size * scale for size in self._sizes]
        self._fixtures = [at * scale for at in self._fixtures]
        self._glimpse = None
        self.dice = {}

    def look(self, picture: Array, time: float, known: Known, closely: bool) -> Glimpse:
        """Unless told to look `closely`, it sleeps through frames in which nothing has moved."""
        thumbnail = Thumbnail(picture)
        frame = self._freshness.of(picture, thumbnail, time)
        moved = None
        if self._looked_at and self._looked_at.pixels.shape == thumbnail.pixels.shape:
            moved = thumbnail.moved_since(self._looked_at)
        if moved is None or np.count_nonzero(moved) >= _WAKING_PIXELS:
            self._moved_at = time
        self.awake = time - self._moved_at < _AWAKE_S
        if self._glimpse and (frame is Frame.REPEAT or not (self.awake or closely)):
            return self._same_again(self._glimpse, time, frame)
        self._glimpse = self._look_into(picture, thumbnail, time, frame, moved, known)
        self._looked_at = thumbnail
        return self._glimpse

    def _same_again(self, glimpse: Glimpse, time: float, frame: Frame) -> Glimpse:
        self.dice = {_unchanged(seen): die for seen, die in self.dice.items()}
        return replace(glimpse, time=time, sightings=list(self.dice), frame=frame, stirring=False)

    def _look_into(
        self, picture: Array, thumbnail: Thumbnail, time: float, frame: Frame, moved: Array | None, known: Known
    ) -> Glimpse:
        self.spots = self._search(picture)
        glanced = self._glance(picture, [spot for spot in self.spots if self._is_worth_a_glance(spot)], known)
        likely = [spot for spot, die in glanced.items() if die.belief > _POSSIBLE or spot.score > _IN_FLIGHT]
        die_px = self.size or statistics.median([spot.size for spot in likely] or [max(picture.shape) / _USUAL_FIT])
        if self._floor is None or not self._floor.fits(thumbnail):
            self._floor = Floor(thumbnail, time)
        view = self._floor.look(thumbnail, time, [_as_sighted(spot, glanced[spot]) for spot in likely], die_px)
        self.dice = self._sightings({spot: glanced[spot] for spot in likely}, view)
        if not self._sizes:
            self._lock_on_arrivals(view)
        blobs = [] if moved is None else _unexplained(view, thumbnail, moved, likely, die_px)
        self._try_other_sizes(picture, [blob for blob in blobs if not blob.moving], time)
        stirring = any(blob.moving for blob in blobs)
        return Glimpse(time, list(self.dice), view.hands, view.things, view.newcomers, frame, stirring)

    def _lock_on_arrivals(self, view: FloorView) -> None:
        """While the first throw still rolls, so that it is read as quickly as the rest."""
        arrivals = [seen for seen in self.dice if seen.clear and lies_in(view.newcomers, seen)]
        if len(arrivals) >= _ENOUGH_TO_LOCK:
            self.lock_size(arrivals)

    def _search(self, picture: Array) -> list[Spot]:
        if self._floor is None and not self._sizes:
            return self.reader.spots(picture, None)
        sizes = self._sizes or [max(picture.shape) / fit for fit in _SIZES_TO_TRY]
        return distinct(spot for size in sizes for spot in self.reader.spots(picture, size))

    def _is_worth_a_glance(self, spot: Spot) -> bool:
        """The finder's score for a lone pip can dip for a frame or two, so a faint spot counts where a die just was."""
        near = (die for die in self.dice.values() if abs(die.at - spot.at) < die.size * _ONE_DIE)
        return spot.score > _WORTH_A_GLANCE or any(die.belief > SOLID for die in near)

    def _glance(self, picture: Array, spots: list[Spot], known: Known) -> dict[Spot, SeenDie]:
        """A die that has not changed need not be read again, unless a finger beside it may have misled the reader."""
        hands = self._glimpse.hands if self._glimpse else Nowhere()
        unhindered = [die for die in self.dice.values() if share_of_ring(hands, die.at, die.size) == 0]
        unchanged = {}
        for spot in spots:
            for die in unhindered:
                in_place = abs(die.at - spot.at) < die.size * _ONE_DIE / 2
                if in_place and die.belief > SOLID and _still_shows(picture, die):
                    unchanged[spot] = die
        changed = [spot for spot in spots if spot not in unchanged]
        glanced = dict(zip(changed, self.reader.glance(picture, changed, known), strict=True))
        if any(die.belief > SOLID for die in glanced.values()):
            self._has_compared = False
        elif not self._has_compared and any(die.doubt for die in unchanged.values()):
            self._has_compared = True
            unchanged |= self._cleared_by_the_others(picture, unchanged, known)
        return unchanged | glanced

    def _cleared_by_the_others(self, picture: Array, dice: dict[Spot, SeenDie], known: Known) -> dict[Spot, SeenDie]:
        """Until the camera's tilt is learned, a die that stops last is glanced at alone, and can seem to be cocked."""
        cleared = {}
        for spot, die in zip(dice, self.reader.glance(picture, list(dice), known), strict=True):
            if dice[spot].doubt and not die.doubt and die.belief > SOLID and die.face == dice[spot].face:
                cleared[spot] = die
        return cleared

    def _sightings(self, found: dict[Spot, SeenDie], view: FloorView) -> dict[Sighting, SeenDie]:
        dice: dict[Sighting, SeenDie] = {}
        for die in sorted(found.values(), key=lambda die: -die.belief):
            if any(abs(die.at - other.at) < _ONE_DIE * max(die.size, other.size) for other in dice.values()):
                continue
            solid = die.belief > SOLID
            clear = solid and not die.doubt
            seen = Sighting(die.at, die.size, die.face, die.body, clear, solid, die.lean, self._looks_the_same(die))
            may_be_die = die.belief > _POSSIBLE and not self.is_fixture(die)
            if may_be_die or lies_in(view.things, seen):
                dice[seen] = die
        return dice

    def is_fixture(self, die: SeenDie) -> bool:
        return any(abs(die.at - at) < die.size * _ON_FIXTURE for at in self._fixtures)

    def _looks_the_same(self, die: SeenDie) -> bool:
        """A die that spins on the spot keeps its place, but not its look."""
        near = [old for old in self.dice.values() if abs(old.at - die.at) < die.size * _ONE_DIE / 2]
        return any(old is die or _likeness(old.crop, die.crop) > _UNCHANGED for old in near)

    def _try_other_sizes(self, picture: Array, blobs: list[_Blob], time: float) -> None:
        """Dice of quite another size are not found at the scales being searched."""
        if not blobs or time - self._searched_at < _SEARCH_EVERY_S:
            return
        self._searched_at = time
        left, top, right, bottom = blobs[0].box
        margin = max(right - left, bottom - top) // 2
        around = picture[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]
        reading = self.reader.read_spots(around, self.reader.spots(around, None), quickly=False)
        found = [die.size for die in reading.dice if die.belief > SOLID]
        if found:
            self._sizes = [statistics.median(found), *self._sizes[:1]]
            self._moved_at = time


def _as_sighted(spot: Spot, die: SeenDie) -> Spot:
    """Hands are not looked for on a die, and are then felt for just around it, so both must agree on where it is."""
    return Spot(die.x, die.y, die.size, spot.score) if die.belief > SOLID else spot


def _unchanged(seen: Sighting) -> Sighting:
    return seen if seen.unchanged else replace(seen, unchanged=True)


def _still_shows(picture: Array, die: SeenDie) -> bool:
    crop = cut(picture, die.x, die.y, die.size, side=die.crop.shape[0])
    return bool(cv2.matchTemplate(_middle(crop, 0), _middle(die.crop, 0), cv2.TM_CCOEFF_NORMED).max() > _IDENTICAL)


def _likeness(one: Array, other: Array) -> float:
    """Of two crops, allowing a shift of a tenth of a die."""
    return float(cv2.matchTemplate(_middle(other, 5), _middle(one, 0), cv2.TM_CCOEFF_NORMED).max())


def _middle(crop: Array, margin: int) -> Array:
    edge = crop.shape[0] // 4 - margin
    return cv2.blur(cv2.cvtColor(crop[edge:-edge, edge:-edge], cv2.COLOR_BGR2GRAY), (3, 3))


def _unexplained(view: FloorView, thumbnail: Thumbnail, moved: Array, dice: list[Spot], die_px: float) -> list[_Blob]:
    """Compact things inside the picture. The edges of shadows are long, or reach its rim."""
    solid = cv2.morphologyEx(view.newcomers.pixels, cv2.MORPH_OPEN, disc(3))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    beside_hands = cv2.dilate(view.hands.pixels, disc(die_px * thumbnail.scale)) > 0
    explained = set(np.unique(labels[discs(dice, thumbnail, 0.6) | beside_hands]).tolist())
    height, width = labels.shape
    blobs = []
    for label in set(range(1, count)) - explained:
        left, top, wide, high, area = stats[label].tolist()
        inside = left > 0 and top > 0 and left + wide < width and top + high < height
        is_compact = area > 0.5 * max(wide, high) ** 2
        if inside and is_compact and not _is_crumb(labels == label, view.things.pixels, die_px * thumbnail.scale):
            x0, y0, x1, y1 = (round(value / thumbnail.scale) for value in (left, top, left + wide, top + high))
            blobs.append(_Blob((x0, y0, x1, y1), moving=np.count_nonzero(moved[labels == label]) > area / 8))
    return blobs


def _is_crumb(blob: Array, things: Array, side: float) -> bool:
    """The edge of a hard shadow is a thin strip, of which only the widest bits are solid."""
    if _span(blob) >= side * _CRUMB:
        return False
    _, wholes = cv2.connectedComponents(cv2.dilate(things, disc(side * _CRUMB)))
    return _span(wholes == wholes[blob].max()) > side * _STRIP


def _span(mask: Array) -> int:
    _, _, wide, high = cv2.boundingRect(mask.astype(np.uint8))
    return max(wide, high)
