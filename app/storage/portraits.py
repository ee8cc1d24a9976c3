"""Characters' portraits. They are kept in the journal, so that backups and exports have them."""

import base64
import io
import zlib
from collections.abc import Callable

import cv2

from adrenatray.app.storage.journal import Journal
from adrenatray.core.text.message import worded
from adrenatray.vision import markup
from adrenatray.vision.photo import decode_photo

_FACT = "portraits"
_SIDE_PX = 256
_QUALITY = 85


class Portraits:
    def __init__(self, journal: Callable[[], Journal]) -> None:
        self._journal = journal
        self._kept: dict[str, str] = journal().fact(_FACT, {})  # base64, by character
        self.versions = self._versions()

    def get(self, who: str) -> bytes | None:
        return base64.b64decode(self._kept[who]) if who in self._kept else None

    def set(self, who: str, jpeg: bytes | None) -> None:
        kept = {other: each for other, each in self._kept.items() if other != who}
        if jpeg:
            kept[who] = base64.b64encode(jpeg).decode()
        self._journal().set_facts(**{_FACT: kept})
        self._kept = kept
        self.versions = self._versions()

    def _versions(self) -> dict[str, int]:
        return {who: zlib.crc32(each.encode()) for who, each in self._kept.items()}


def cropped(photo: bytes) -> bytes:
    """A square from the middle, or from near the top of a tall picture, where a face usually is."""
    picture, _ = decode_photo(io.BytesIO(photo), worded("That picture"))
    height, width = picture.shape[:2]
    side = min(height, width)
    top = (height - side) // 4
    left = (width - side) // 2
    square = picture[top : top + side, left : left + side]
    return markup.jpeg(cv2.resize(square, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA), _QUALITY)
