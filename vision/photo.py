"""Opens a photo as people have it."""

import contextlib
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Message, Words, worded
from adrenatray.vision.pixels import Array

MOST_MEGAPIXELS = 120
MOST_MEGABYTES = 200
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff", ".bmp", ".gif")
_KEPT_PX = 2400  # more detail than this does not help the reader
_FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF"]
_BRAND = slice(4, 12)
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypheim", b"ftypheis", b"ftyphevc", b"ftyphevx", b"ftypmif1", b"ftypmsf1")

with contextlib.suppress(ImportError):  # some systems and Pythons have no wheel of it
    from pi_heif import register_heif_opener

    register_heif_opener()
    _FORMATS.append("HEIF")
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # MOST_MEGAPIXELS is the limit


def open_photo(path: Path) -> tuple[Array, float]:
    try:
        size = path.stat().st_size
        if not 0 < size <= MOST_MEGABYTES * 10**6:
            raise BadInput(f"{path} is larger than {MOST_MEGABYTES} MB" if size else f"{path} is empty")
        with path.open("rb") as file:
            return decode_photo(file, str(path))
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}") from error


def decode_photo(file: BinaryIO, name: Words) -> tuple[Array, float]:
    """The upright picture, and how many of the photo's pixels each of its own spans."""
    too_large = BadInput(worded("{name} has more than {most} megapixels", name=name, most=MOST_MEGAPIXELS))
    try:
        image: Image.Image = Image.open(file, formats=_FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise too_large
        longest = max(image.size)
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        if image.mode.startswith("I;16"):
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        elif image.mode in ("P", "1"):
            image = image.convert("RGBA")
        image.thumbnail((_KEPT_PX, _KEPT_PX), reducing_gap=1)
        image = ImageOps.exif_transpose(image) if turned else image
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise BadInput(_why_unknown(file, name)) from error
    except (OSError, SyntaxError, EOFError, ValueError, RuntimeError) as error:
        if error is too_large:
            raise
        raise BadInput(worded("{name} is damaged: {error}", name=name, error=str(error))) from None
    return cv2.cvtColor(np.asarray(flat), cv2.COLOR_RGBA2BGR), longest / max(flat.size)


def _why_unknown(file: BinaryIO, name: Words) -> Message:
    file.seek(0)
    if "HEIF" not in _FORMATS and file.read(_BRAND.stop)[_BRAND] in _HEIC_BRANDS:
        return worded(
            "{name} is a HEIC photo, which cannot be read here because pi-heif is not installed. "
            "Save it as JPEG; an iPhone does so under Settings, Camera, Formats, Most Compatible",
            name=name,
        )
    return worded("{name} is not a photo: JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP and GIF are read", name=name)
