"""The pictures that the GM adds. Like portraits they are in the journal, so that backups and exports have them."""

import base64
import hashlib
import io
from collections.abc import Callable

import cv2

from adrenatray.app.storage.journal import Journal
from adrenatray.core.state.album import NAME_LENGTH
from adrenatray.core.text.message import worded
from adrenatray.vision import markup
from adrenatray.vision.photo import decode_photo

_LONGEST_SIDE_PX = 1920
_QUALITY = 85


class AlbumPictures:
    """None is ever removed, since Undo can bring back whatever had it."""

    def __init__(self, journal: Callable[[], Journal]) -> None:
        self._journal = journal

    def get(self, name: str) -> bytes | None:
        kept = self._journal().fact(_fact(name))
        return base64.b64decode(kept) if kept else None

    def keep(self, jpeg: bytes) -> str:
        """Returns its name, which is the same for the same picture."""
        name = hashlib.sha256(jpeg).hexdigest()[:NAME_LENGTH]
        self._journal().set_facts(**{_fact(name): base64.b64encode(jpeg).decode()})
        return name


def fitted(photo: bytes) -> bytes:
    """An upright JPEG that is no larger than a display needs, without anything else that its file told."""
    picture, _ = decode_photo(io.BytesIO(photo), worded("That picture"))
    height, width = picture.shape[:2]
    scale = _LONGEST_SIDE_PX / max(height, width)
    if scale < 1:
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return markup.jpeg(picture, _QUALITY)


def _fact(name: str) -> str:
    return f"picture {name}"
