"""The larger values of a journal are zlib-packed JSON."""

import json
import zlib
from typing import Any

_MOST_BYTES = 50_000_000


def packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value).encode())


def unpacked(blob: bytes) -> Any:
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(blob, _MOST_BYTES)
    if not unpacker.eof:
        raise zlib.error("it is cut short, or too large")
    return json.loads(text)
