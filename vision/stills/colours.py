"""The colour of each die's body, with the room's light taken out. Arrays here have a row for each die."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from adrenatray.vision.pixels import CROP_SPAN, Array, Bgr

_LIGHT_SAMPLES = 64  # along the picture
_STRAY_PIXELS = 500  # one in so many may be a glint or noise
_WARMING = np.array([1, 0.4, 0])  # how much log blue, green and red a lamp loses as it gets warmer
_COOLEST = -0.4  # shade under a blue sky, and a dimmed filament
_WARMEST = 1.2
_OFF_LINE = [0.2, 0.35]  # in log green
_PAINTED = [0.55, 0.75]  # saturations: from what a lamp or a sheen can give a black die, to what only paint can
_LAMPS_SHARE = [0.45, 0.75], [0.4, 0]  # by a die's saturation, how much of it may be the lamp's
_UNMARKED = 0.4  # the share of a die's middle that is surely its body
_AROUND_THE_MARK = 0.36, 0.45  # in die sizes, from its middle
_TOP_OFFSETS = 0, -0.1, 0.1, -0.2, 0.2  # likewise, of its top face
_RIM_RANKS = 0.35, 0.65  # shares of the pixels that are darker
_EVEN_RANKS = 0.1, 0.9
_DARK_RIM = 0.33  # against the ink: the shaded sides of a white die are lighter
_INK_RANK = 0.85
_SHADING = 1.15  # leeway for a rim that is partly in shade, or catches the light
_SHEEN = 0.8
_TINY = 1e-6


def body_colours(picture: Array, crops: Sequence[Array], guesses: Sequence[Bgr]) -> list[Bgr]:
    """The network's guess sees through dim light and a slight tint, but takes on some of a bright table's hue.

    So it gives the lightness, and how much of a pale tint is the lamp's. The hue comes from the die's own pixels, with
    the colour of the scene's light taken out. A strong colour is no darker than it looks, whatever the guess.
    """
    samples = np.stack([crop[1::3, 1::3] for crop in crops])
    rim = samples.shape[1] * 3 // 10
    middles = samples[:, rim:-rim, rim:-rim].reshape(len(crops), -1, 3)
    step = max(picture.shape) // _LIGHT_SAMPLES + 1
    scene_white = _whitest(picture[::step, ::step].reshape(1, -1, 3))
    lamp = _lamp_colours(_whitest(middles), scene_white)
    least_light, most_light = _lightness_limits(samples, scene_white)
    guessed = np.array(guesses) + 0.01
    guessed *= (np.clip(guessed.max(1), least_light, most_light) / guessed.max(1))[:, None]

    lit = _nearest_to(guessed, middles / 255 + 0.01)
    seen = lit / lamp
    tint = 1 - seen / seen.max(1, keepdims=True)
    guessed_tint = 1 - guessed / guessed.max(1, keepdims=True)
    saturation = tint.max(1) + _TINY
    darkest = lit.max(1) * np.interp(saturation, _PAINTED, [0, 1])
    lightness = np.minimum(np.maximum(guessed.max(1), darkest) * seen.max(1) / lit.max(1), most_light)
    least = 1 - np.minimum(np.interp(saturation, *_LAMPS_SHARE) / saturation, 1)
    own = np.clip((tint * guessed_tint).sum(1) / (np.square(tint).sum(1) + _TINY), least, 1)
    return [(blue, green, red) for blue, green, red in (lightness[:, None] * (1 - tint * own[:, None])).tolist()]


def _whitest(pixels: Array) -> Array:
    """The most of each channel that anything reflects."""
    rank = pixels.shape[1] - 1 - pixels.shape[1] // _STRAY_PIXELS
    return np.asarray(np.partition(pixels, rank, axis=1)[:, rank] + 1.0)


def _lamp_colours(own_white: Array, scene_white: Array) -> Array:
    """Nothing reflects more of a colour than white does, so the light is no more tinted than the lesser white."""
    own = _warmth(own_white)
    scene = _warmth(np.maximum(own_white, scene_white))
    lesser = np.where(np.abs(own) < np.abs(scene), own, scene)
    lamp = np.exp(-_WARMING * np.where(own * scene > 0, lesser, 0)[:, None])
    return np.asarray(lamp / lamp.max(1, keepdims=True))


def _warmth(white: Array) -> Array:
    """Lamps differ along one line, from cool to warm. A colour far off that line is paint, and says nothing."""
    lacking = np.log(white[:, 2:] / white)
    by_blue = lacking[:, 0] / _WARMING[0]
    by_green = lacking[:, 1] / _WARMING[1]
    off_line = np.abs(by_blue - by_green) * _WARMING[1]
    return np.asarray(np.clip(by_blue, _COOLEST, _WARMEST) * np.interp(off_line, _OFF_LINE, [1, 0]))


def _nearest_to(guessed: Array, pixels: Array) -> Array:
    """The mean of those pixels that are most like the guess, and so are not ink."""
    ranked = np.square(pixels - guessed[:, None]).sum(2).argsort(1)
    unmarked = ranked[:, : int(pixels.shape[1] * _UNMARKED), None]
    return np.asarray(np.take_along_axis(pixels, unmarked, 1).mean(1))


def _lightness_limits(samples: Array, scene_white: Array) -> tuple[Array, Array]:
    """A bold symbol can mislead the network, so the rim around it is set against the ink and the scene's white."""
    levels = np.maximum(np.maximum(samples[..., 0], samples[..., 1]), samples[..., 2])
    rim, mark = _rim_and_mark(levels)
    dull_rim, bright_rim = (_ranked(rim, rank) for rank in _RIM_RANKS)
    ink = _ranked(mark, _INK_RANK)
    darkest = dull_rim / np.maximum(scene_white.max(), np.maximum(ink, bright_rim)) * _SHEEN
    return darkest, np.minimum(_SHADING * bright_rim / ink, 1)


def _rim_and_mark(levels: Array) -> tuple[Array, Array]:
    """Seen at a slant, the top face is off the die's middle. Its rim is the ring that is most evenly light or dark."""
    around, within = _regions(levels.shape[1])
    pixels = levels.reshape(len(levels), -1)
    rings = pixels[:, around]
    dull, bright = (_ranked(rings, rank) for rank in _EVEN_RANKS)
    evenest = (bright / dull).argmin(1)
    # A ring that strays from a black die onto the floor can be even too, so a dark one in the middle stands.
    is_dark = _ranked(rings[:, 0], _RIM_RANKS[1]) < _DARK_RIM * _ranked(pixels[:, within[0]], _INK_RANK)
    evenest[is_dark] = 0
    return np.take_along_axis(pixels, around[evenest], 1), np.take_along_axis(pixels, within[evenest], 1)


@cache
def _regions(side: int) -> tuple[Array, Array]:
    """The numbers of the pixels in a ring and inside it, with a row for each place where the top face may be."""
    die_px = side / CROP_SPAN
    away = np.hypot(*(np.indices((side, side)) + 0.5 - side / 2)) / die_px
    inner, outer = _AROUND_THE_MARK
    steps = [round(off * die_px) for off in _TOP_OFFSETS]
    moves = np.array([[down * side + across] for down in steps for across in steps])
    return np.flatnonzero((inner < away) & (away < outer)) + moves, np.flatnonzero(away <= inner) + moves


def _ranked(levels: Array, share: float) -> Array:
    rank = int(levels.shape[-1] * share)
    return np.asarray(np.partition(levels, rank)[..., rank] + 1.0)
