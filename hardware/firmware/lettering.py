"""Capitals drawn as strokes, sharp at any size. MicroPython's own font is 8 px only."""

from array import array

import framebuf

# Each word is one stroke: its points as digit pairs, x 0-4 and y 0-8.
_GLYPHS = {
    "0": "103041473818070110", "1": "112028 1838", "2": "0110304143060848", "3": "01103041433424 344547381807",
    "4": "200646 3338", "5": "4000033344473808", "6": "3010010718384744330304", "7": "00404128",
    "8": "10304143341403011014050718384745 3445", "9": "1838474130100104154544",
    "A": "080110304148 0545", "B": "00304143344547380800 0434", "C": "4130100107183847", "D": "00304147380800",
    "E": "40000848 0434", "F": "400008 0434", "G": "41301001071838474424", "H": "0008 4048 0444",
    "I": "1030 2028 1838", "J": "4047381807", "K": "0008 401404 1448", "L": "000848", "M": "0800244048",
    "N": "08004840", "O": "103041473818070110", "P": "08003041443505", "Q": "103041473818070110 2648",
    "R": "08003041433404 2448", "S": "413010010314344547381807", "T": "0040 2028", "U": "000718384740",
    "V": "002840", "W": "0008244840", "X": "0048 4008", "Y": "002440 2428", "Z": "00400848",
    "+": "0444 2226", "-": "1434", "/": "3018", "!": "2025 2828", "?": "01103041422425 2828", ".": "2828",
    ",": "2718", ":": "2323 2727", "'": "2022", "(": "30222638", ")": "10222618", "%": "4008 0101 4747",
    "&": "4802011021220507182845", "=": "0343 0545",
}  # fmt: skip
_CEDILLA = "\u0327"
_ACCENTS = {  # likewise, with y 0-4
    "\u0300": "1034", "\u0301": "3014", "\u0302": "042044", "\u0303": "03103340",
    "\u0308": "1111 3131", _CEDILLA: "203214",
}  # fmt: skip


def centred(canvas: framebuf.FrameBuffer, text: str, top: int, width: int, height: int, colour: int) -> None:
    """As large as fits. Long text is first made narrow, then small."""
    letters = _with_accents(text)
    if not letters:
        return
    across = min((height - 2) / 9.4, (width - 2) / (6.2 * len(letters) - 0.8))
    down = min((height - 2) / 9.4, across * 1.5)
    radius = across * 0.62
    left, top = (width - across * (6.2 * len(letters) - 2.2)) / 2, top + round((height - 1 - down * 8) / 2)
    for place, (letter, accent) in enumerate(letters):
        for stroke in _strokes(letter, accent):
            points = [(round(left + across * (6.2 * place + x)), round(top + down * y)) for x, y in stroke]
            for at in range(1, len(points)):
                _line(canvas, points[at - 1], points[at], radius, colour)


def _with_accents(text: str) -> list:
    letters = []
    for letter in text:
        if letters and letter in _ACCENTS:
            letters[-1] = (letters[-1][0], letter)
        else:
            letters.append((letter.upper(), ""))
    return letters


def _strokes(letter: str, accent: str) -> list:
    """A letter is made shorter to leave room for its accent."""
    glyph = _GLYPHS.get(letter, "" if letter == " " else _GLYPHS["?"])
    if not accent:
        return _scaled(glyph, 0, 1)
    if accent == _CEDILLA:
        return _scaled(glyph, 0, 0.75) + _scaled(_ACCENTS[accent], 6, 0.5)
    return _scaled(glyph, 2.8, 0.65) + _scaled(_ACCENTS[accent], 0, 0.25)


def _scaled(glyph: str, top: float, scale: float) -> list:
    return [
        [(int(stroke[at]), top + scale * int(stroke[at + 1])) for at in range(0, len(stroke), 2)]
        for stroke in glyph.split()
    ]


def _line(canvas: framebuf.FrameBuffer, start: tuple, end: tuple, radius: float, colour: int) -> None:
    (x0, y0), (x1, y1) = start, end
    if radius < 1.5:
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1))[: 4 if radius > 0.85 else 1]:
            canvas.line(x0 + dx, y0 + dy, x1 + dx, y1 + dy, colour)
        return
    whole = int(radius)
    share = whole / (((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5 or 1)
    dx, dy = round((y0 - y1) * share), round((x1 - x0) * share)
    canvas.poly(
        0, 0, array("h", (x0 + dx, y0 + dy, x1 + dx, y1 + dy, x1 - dx, y1 - dy, x0 - dx, y0 - dy)), colour, True
    )
    canvas.ellipse(x0, y0, whole, whole, colour, True)
    canvas.ellipse(x1, y1, whole, whole, colour, True)
