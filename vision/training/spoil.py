"""What rooms, lenses and cheap sensors do to a picture."""

import random
from random import uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.training.chance import chance, log_uniform, noise


def expose(picture: Array, size: float) -> tuple[Array, bool]:
    """Light a float picture and take it to uint8. Also says whether its colours survived."""
    side = picture.shape[0]
    if chance(0.3):  # someone's shadow across the table
        shade = 1 - np.clip(noise(side, size * uniform(1.5, 6)) * uniform(0.5, 6), 0, 1) * uniform(0.1, 0.55)
        picture = picture * cv2.merge([shade] * 3)
    gain = log_uniform(0.2, 0.7) if chance(0.18) else log_uniform(0.7, 1.45)
    cast = np.exp(np.random.randn(3) * 0.03 + np.array([-1, 0, 1]) * random.gauss(0, 0.09))
    saturation = 0 if chance(0.06) else uniform(0.7, 1.25)
    mix = np.eye(3) * saturation + (1 - saturation) * np.array([0.114, 0.587, 0.299])
    haze = uniform(0, 0.25) if chance(0.25) else uniform(-0.05, 0.03)
    matrix = np.column_stack([mix * cast[:, None] * gain * (1 - haze), np.full(3, haze * gain)])
    exposed = cv2.convertScaleAbs(cv2.max(cv2.transform(picture, matrix * 255), (0, 0, 0, 0)))  # type: ignore[call-overload]
    curve = (np.linspace(0, 1, 256) ** log_uniform(0.7, 1.4) * 255).astype(np.uint8)
    return cv2.LUT(exposed, curve), saturation > 0


def degrade(picture: Array, size: float) -> Array:
    """Blur, noise and compression, never so much that dice of `size` pixels lose their pips."""
    side = picture.shape[0]
    scale = min(log_uniform(17, 50) / size, 1) if chance(0.5) else 1
    if scale < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        size *= scale
    if chance(0.45):
        picture = cv2.GaussianBlur(picture, (0, 0), size * uniform(0.008, 0.052))
    elif chance(0.25):
        streak = np.zeros((9, 9), np.float32)
        streak[4] = np.clip(size * uniform(0.03, 0.1) + 0.5 - np.abs(np.arange(-4, 5)), 0, 1)
        turned = cv2.warpAffine(streak, cv2.getRotationMatrix2D((4, 4), uniform(0, 180), 1), (9, 9))
        picture = cv2.filter2D(picture, -1, turned / turned.sum())
    if chance(0.25):
        amount = uniform(0.3, 1.6)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), uniform(0.8, 2)), -amount, 0)
    if chance(0.7):
        spread = min(log_uniform(1, 10), float(picture[::4, ::4].std()) / 4 + 0.5)
        grain = cv2.randn(np.empty(picture.shape, np.int16), (0,) * 3, (spread,) * 3)  # type: ignore[call-overload]
        picture = cv2.add(picture, grain, dtype=cv2.CV_8U)
    if chance(0.5):
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, random.randint(35, 92)])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return cv2.resize(picture, (side, side))


def vary(picture: Array, size: float) -> Array:
    """A real photo in other colours, light and focus."""
    if chance(0.5):
        picture = picture[..., np.random.permutation(3)]
    picture = np.ascontiguousarray(picture)
    if chance(0.75):
        picture = expose(picture.astype(np.float32) / 255, size)[0]
    return degrade(picture, size * 0.8) if chance(0.5) else picture


def cropped_close(picture: Array, at: complex, size: float) -> Array:
    """A photo that the die all but fills, as the reader pads it."""
    side = picture.shape[0]
    left, top = (int(np.clip(middle - size * uniform(0.58, 0.8), 0, side - 2)) for middle in (at.real, at.imag))
    right, bottom = (int(np.clip(middle + size * uniform(0.58, 0.8), 2, side)) for middle in (at.real, at.imag))
    kept = picture[top:bottom, left:right]
    return cv2.copyMakeBorder(kept, top, side - bottom, left, side - right, cv2.BORDER_REPLICATE)


def stretched(picture: Array, odds: float) -> tuple[Array, tuple[float, float]]:
    """Some cameras' pixels are not square."""
    if not chance(odds):
        return picture, (1, 1)
    wide, tall = random.sample([1, uniform(1.05, 1.4)], 2)
    middle = picture.shape[0] / 2
    matrix = np.array([[wide, 0, middle * (1 - wide)], [0, tall, middle * (1 - tall)]])
    return cv2.warpAffine(picture, matrix, picture.shape[:2]), (wide, tall)
