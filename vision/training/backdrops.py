"""Tables without dice, and the things on them that get taken for dice."""

import cmath
import math
import random
import string
from random import randint, uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform, noise

_THREAD = np.outer(*[np.sin(np.arange(16, dtype=np.float32) * np.pi / 8)] * 2)
_TOO_SMALL_PX = 9  # for the finder to be asked to find


class Backdrops:
    def __init__(self, photos: list[Array], prints: list[Array], symbols: list[Array], things: list[Array]) -> None:
        self._photos = photos
        self._prints = prints
        self._symbols = symbols
        self._things = things

    def table(self, side: int, size: float) -> Array:
        """A float picture for dice of about `size` pixels."""
        if chance(0.22):
            picture = _patch(random.choice(self._prints), side, size / 40 * log_uniform(0.6, 1.8))
        elif chance(0.42):
            picture = _patch(random.choice(self._photos), side, log_uniform(0.4, 3.5))
        else:
            picture = _surface(side, size)
        if chance(0.25):  # a tray's wall or a table's edge
            mask = noise(side, side * 1.5) > uniform(0, 1)
            picture[mask] = _surface(side, size)[mask]
        if chance(0.12):
            _lattice(picture, size)
        for _ in range(random.choice([0, 0, 1, 2, 3]) * max(1, round(side / size / 3))):
            self.clutter(picture, uniform(0, side), uniform(0, side), size * log_uniform(0.3, 2))
        return picture.astype(np.float32) / 255

    def bare(self, side: int, size: float) -> Array:
        """With nothing on it that could be a pip, a numeral or a symbol."""
        picture = _surface(side, size)
        if chance(0.4):
            picture = _patch(random.choice(self._photos), side, log_uniform(0.8, 4))
        if chance(0.4):
            mask = noise(side, side * uniform(0.5, 1.5)) > uniform(0, 1)
            picture[mask] = _surface(side, size)[mask]
        if chance(0.15):
            _lattice(picture, size, spotted=0)
        return picture.astype(np.float32) / 255

    def floor(self, side: int, size: float) -> Array:
        """The bottom of a cup or a dice machine: plain, or a grid."""
        if chance(0.3):
            return self.table(side, size)
        picture = _surface(side, size)
        if chance(0.35):
            _lattice(picture, size * 0.5)
        return picture.astype(np.float32) / 255

    def clutter(self, picture: Array, x: float, y: float, size: float) -> None:
        """Draw one thing that is no die on a uint8 picture."""
        objects = [_coin, _coin, _rivet, _specks, _cable, _block, _keys, _fingers, _bowl, _bowl, _pawn]
        thing = random.choice([*objects, _writing, self._print, self._badge, self._badge, *[self._thing] * 7])
        thing(picture, int(x), int(y), max(int(size), 4))

    def _thing(self, picture: Array, x: int, y: int, size: int) -> None:
        """A photo or a drawing of anything, with a shadow."""
        thing = random.choice(self._things)
        height, width = thing.shape[:2]
        scale = size * uniform(1, 1.5) / math.sqrt(height * width)
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), uniform(0, 360), scale)
        matrix[:, 2] += np.array([x - width / 2, y - height / 2])
        laid = cv2.warpAffine(cv2.blur(thing, (2, 2)), matrix, picture.shape[1::-1])
        cover = laid[..., 3] / np.float32(255)
        shadow = np.roll(cv2.blur(cover, (5, 5)), (randint(-3, 3), randint(-3, 3)), (0, 1)) * uniform(0, 0.6)
        picture[:] = cv2.blendLinear(np.zeros_like(picture), picture, shadow, 1 - shadow)
        picture[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), picture, cover, 1 - cover)

    def _badge(self, picture: Array, x: int, y: int, size: int) -> None:
        """A logo or a space on a board: as square as a die, but flat."""
        sides = random.choice([3, 4, 4, 4, 6, 24])
        angles = uniform(0, math.tau) + np.arange(sides) * math.tau / sides
        outline = (np.column_stack([np.cos(angles), np.sin(angles)]) * size * 0.7 + [x, y]).astype(np.int32)
        if chance(0.7):
            cv2.fillConvexPoly(picture, outline, _ink(), cv2.LINE_AA)
        if chance(0.6):
            cv2.polylines(picture, [outline], True, _ink(), randint(1, size // 10 + 1), cv2.LINE_AA)
        self._print(picture, x, y, int(size * uniform(0.5, 1)))

    def _print(self, picture: Array, x: int, y: int, size: int) -> None:
        matrix = cv2.getRotationMatrix2D((32, 32), uniform(0, 360), size / 64)
        matrix[:, 2] += np.array([x - 32, y - 32])
        picture[cv2.warpAffine(random.choice(self._symbols), matrix, picture.shape[1::-1]) > 127] = _ink()


def _patch(photo: Array, side: int, scale: float) -> Array:
    centre = uniform(0, photo.shape[1]), uniform(0, photo.shape[0])
    matrix = cv2.getRotationMatrix2D(centre, uniform(0, 360), scale)
    matrix[:, 2] += side / 2 - np.array(centre)
    patch = cv2.warpAffine(photo, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(patch[..., np.random.permutation(3)]) if chance(0.4) else patch


def _ink(colour: Bgr | None = None, gain: float = 1) -> tuple[int, ...]:
    return tuple(min(int(channel * gain * 255), 255) for channel in colour or any_colour())


def _surface(side: int, size: float) -> Array:
    wood = hsv(uniform(0.04, 0.12), uniform(0.2, 0.8), uniform(0.3, 0.9))
    felt = hsv(random.random(), 0.75, 0.4)
    pale = hsv(random.random(), uniform(0, 0.12), uniform(0.6, 1))
    dark = hsv(random.random(), 0.2, uniform(0.02, 0.3))
    colour = random.choice([wood, felt, pale, dark, any_colour()])
    texture = 1 + noise(side, side) * uniform(0, 0.12)
    for _ in range(randint(0, 3)):
        stretch = log_uniform(3, 30) if colour is wood or chance(0.15) else 1
        texture += noise(side, log_uniform(1, size), stretch) * log_uniform(0.015, 0.25)
    if chance(0.3):  # woven cloth, whose threads catch the light
        matrix = cv2.getRotationMatrix2D((0, 0), uniform(0, 90), size * log_uniform(0.1, 1.1) / 8)
        weave = cv2.warpAffine(_THREAD, matrix, (side, side), borderMode=cv2.BORDER_WRAP)
        texture *= 1 + weave * (uniform(0.1, 0.7) + noise(side, log_uniform(1.5, size / 2)) * uniform(0, 0.6))
    if chance(0.2):  # dust and glitter
        texture += np.maximum(noise(side, log_uniform(1.5, size / 3)) - uniform(0.8, 2.2), 0) * uniform(-1, 4)
        texture = np.maximum(texture, 0)
    return cv2.merge([cv2.convertScaleAbs(texture, alpha=channel * 255) for channel in colour])


def _lattice(picture: Array, size: float, spotted: float = 0.65) -> None:
    """Spotted cloth, pegboard, tiles or a grid."""
    step = max(round(size * log_uniform(0.12, 1.3)), 4)
    tile = np.zeros((step * 2, step * 2), np.uint8)
    if chance(spotted):
        cv2.circle(tile, (step, step), max(int(step * uniform(0.2, 0.7)), 1), 255, -1, cv2.LINE_AA)
    else:
        width = max(int(step * uniform(0.05, 0.4)), 1)
        tile[:width] = tile[:, :width] = 255
    matrix = cv2.getRotationMatrix2D((0, 0), uniform(0, 90), 0.5)
    mask = cv2.warpAffine(tile, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_WRAP) / np.float32(255)
    mask *= uniform(0.2, 1)
    picture[:] = cv2.blendLinear(np.full_like(picture, _ink()), picture, mask, 1 - mask)


def _coin(picture: Array, x: int, y: int, size: int) -> None:
    metal = random.choice([hsv(uniform(0.03, 0.14), uniform(0, 0.7), uniform(0.35, 0.95))] * 2 + [any_colour()])
    radius = size * 0.56
    squash = uniform(0.6, 1) if chance(0.4) else 1
    angle = uniform(0, 180)

    def disc(share: float, colour: tuple[int, ...], shift: int = 0, line: int = -1) -> None:
        axes = int(radius * share), int(radius * share * squash)
        cv2.ellipse(picture, (x + shift, y + shift), axes, angle, 0, 360, colour, line, cv2.LINE_AA)

    disc(1, _ink(metal, 0.3), randint(-2, 2))
    disc(1, _ink(metal))
    if chance(0.4):
        disc(uniform(0.55, 0.75), _ink(hsv(0.12, uniform(0, 0.5), uniform(0.4, 0.9))))
    disc(0.9, _ink(metal, uniform(0.6, 1.3)), line=1)
    for _ in range(randint(0, 7)):
        at = int(x + uniform(-0.65, 0.3) * radius), int(y + uniform(-0.2, 0.6) * radius * squash)
        shade = _ink(metal, uniform(0.55, 1.4))
        cv2.putText(picture, random.choice("125O&@%S"), at, randint(0, 7), radius / uniform(25, 70), shade, 1, 16)


def _rivet(picture: Array, x: int, y: int, size: int) -> None:
    radius = size * 0.55
    for _ in range(randint(1, 3)):
        cv2.circle(picture, (x + randint(-1, 1), y + randint(-1, 1)), int(radius), _ink(), -1, cv2.LINE_AA)
        radius *= uniform(0.15, 0.85)


def _pawn(picture: Array, x: int, y: int, size: int) -> None:
    """A stack of shaded discs: a base, a waist and a head that catches the lamp."""
    colour = hsv(random.random(), uniform(0, 1), uniform(0.15, 1))
    rise = cmath.rect(size * uniform(0, 0.9), uniform(0, math.tau))
    base, waist, head = uniform(0.42, 0.6), uniform(0.12, 0.3), uniform(0.2, 0.36)
    for height in np.linspace(0, 1, 12):
        at = complex(x, y) + rise * (height - 0.4)
        radius = size * np.interp(height, [0, 0.15, 0.7, 0.85, 1], [base, base, waist, head, head * 0.85])
        cv2.circle(picture, (int(at.real), int(at.imag)), int(radius), _ink(colour, 0.6 + height / 2), -1, cv2.LINE_AA)
    glint = int(at.real + uniform(-0.1, 0.1) * size), int(at.imag + uniform(-0.1, 0.1) * size)
    cv2.circle(picture, glint, int(size * uniform(0, 0.09)), (240, 240, 240), -1, cv2.LINE_AA)


def _bowl(picture: Array, x: int, y: int, size: int) -> None:
    """From far enough, a round tray is a die, and the dice in it are its pips."""
    radius = size * uniform(0.55, 0.75)
    for _ in range(randint(1, 3)):
        radius *= uniform(0.8, 0.97)
        cv2.circle(picture, (x, y), int(radius), _ink(), -1, cv2.LINE_AA)
    edge = min(radius * uniform(0.14, 0.36), _TOO_SMALL_PX)
    body = _ink(hsv(0, 0, 0.95) if chance(0.6) else None)
    for _ in range(randint(1, 7)):
        at = complex(x, y) + cmath.rect((radius - edge * 0.6) * random.random() ** 0.35, uniform(0, math.tau))
        corners = cv2.boxPoints(((at.real, at.imag), (edge, edge), uniform(0, 90)))
        cv2.fillConvexPoly(picture, (corners * 16).astype(np.int32), body, cv2.LINE_AA, 4)
        if edge > 4:
            cv2.circle(picture, (int(at.real), int(at.imag)), randint(0, 1), _ink(), -1)


def _specks(picture: Array, x: int, y: int, size: int) -> None:
    colour = _ink()
    radius = max(int(size * uniform(0.03, 0.13)), 1)
    for _ in range(randint(1, 9)):
        at = x + randint(-size, size), y + randint(-size, size)
        cv2.circle(picture, at, radius + randint(0, 1), colour, -1, cv2.LINE_AA)


def _cable(picture: Array, x: int, y: int, size: int) -> None:
    heading = uniform(0, math.tau) + np.cumsum(np.random.randn(14) * uniform(0, 0.7))
    path = np.cumsum(np.column_stack([np.cos(heading), np.sin(heading)]) * size / 2, axis=0)
    path += np.array([x, y]) - path[7]
    cv2.polylines(picture, [path.astype(np.int32)], False, _ink(), randint(1, size // 3 + 1), cv2.LINE_AA)


def _writing(picture: Array, x: int, y: int, size: int) -> None:
    colour = _ink()
    font = randint(0, 7)
    scale = size / uniform(18, 90)
    for row in range(randint(1, 3)):
        text = "".join(random.choices(string.ascii_letters + string.digits + ":.. ", k=randint(1, 9)))
        cv2.putText(picture, text, (x - size, y + int(row * scale * 30)), font, scale, colour, randint(1, 3), 16)


def _slab(picture: Array, x: float, y: float, size: tuple[float, float], angle: float, colour: tuple[int, ...]) -> None:
    corner = max(int(min(size) * 0.2), 1)
    outline = cv2.boxPoints(((x, y), (size[0] - corner, size[1] - corner), angle)).astype(np.int32)
    cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA)
    cv2.polylines(picture, [outline], True, colour, corner, cv2.LINE_AA)


def _block(picture: Array, x: int, y: int, size: int) -> None:
    """A blank token, a card or a box."""
    colour = any_colour()
    angle = uniform(0, 90)
    shape = (size, size * random.choice([1, uniform(1.3, 4)]))
    _slab(picture, x + uniform(-0.15, 0.15) * size, y + uniform(0, 0.2) * size, shape, angle, _ink(colour, 0.4))
    _slab(picture, x, y, shape, angle, _ink(colour))


def _keys(picture: Array, x: int, y: int, size: int) -> None:
    pale = chance(0.4)
    cap = hsv(0.1, 0.05, uniform(0.7, 1) if pale else uniform(0.05, 0.3))
    legend = (30,) * 3 if pale else (220,) * 3
    angle = uniform(-0.7, 0.7)
    pitch = size * uniform(1.1, 1.3)
    stagger = random.choice([0, 0.3, 0.5])
    _slab(picture, x, y, (pitch * 5.5, pitch * 3.3), math.degrees(angle), _ink(hsv(0, 0, uniform(0, 0.7))))
    for row in (-1, 0, 1):
        for column in range(-2, 3):
            at = complex(x, y) + complex(column + row * stagger, row) * pitch * np.exp(1j * angle)
            _slab(picture, at.real, at.imag, (size, size), math.degrees(angle), _ink(cap))
            corner = int(at.real - size * 0.25), int(at.imag + size * 0.05)
            cv2.putText(picture, random.choice(string.printable[:94]), corner, 0, size / 70, legend, 1, cv2.LINE_AA)


def _fingers(picture: Array, x: int, y: int, size: int) -> None:
    skin = _skin()
    heading = np.exp(1j * uniform(0, math.tau))
    for finger in range(randint(1, 4)):
        tip = complex(x, y) + heading * complex(uniform(0, 1) * finger, finger) * size
        ends = [(int(end.real), int(end.imag)) for end in (tip, tip + heading * size * 5)]
        cv2.line(picture, ends[0], ends[1], _ink(skin, 0.7), size, cv2.LINE_AA)
        cv2.line(picture, ends[0], ends[1], _ink(skin), int(size * 0.75), cv2.LINE_AA)
        cv2.circle(picture, ends[0], int(size * 0.3), _ink(skin, 1.2), -1, cv2.LINE_AA)


def draw_finger_over(picture: Array, at: complex, size: float, short_by: float) -> None:
    """On a float picture. Its tip stops `short_by` die sizes from `at`."""
    skin = _skin()
    heading = cmath.rect(1, uniform(0, math.tau))
    width = size * uniform(0.7, 1.1)
    tip = at + heading * (size * short_by + width / 2)
    start, end = ((int(point.real), int(point.imag)) for point in (tip, tip + heading * size * 3))
    cv2.line(picture, start, end, [channel * 0.75 for channel in skin], int(width))
    cv2.line(picture, start, end, skin, int(width * 0.8))


def _skin() -> Bgr:
    return hsv(uniform(0.01, 0.08), uniform(0.2, 0.6), uniform(0.35, 0.95))
