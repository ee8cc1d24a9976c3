"""Where data lives, and what may be used as a name there."""

import os
import re
import unicodedata
from pathlib import Path

from platformdirs import user_data_path

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import worded

_LONGEST_NAME = 60
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def data_folder() -> Path:
    return Path(os.environ.get("ADRENATRAY_DATA") or user_data_path("adrenatray", appauthor=False)).expanduser()


def file_name(name: str) -> str:
    """Safe on every system, and the same for names that differ only in case or punctuation."""
    plain = plain_name(name)
    if not plain or len(name) > _LONGEST_NAME:
        raise BadInput(
            worded(
                "{name} cannot be a name: use 1 to {most} characters, with a letter or digit",
                name=repr(name[:60]),
                most=_LONGEST_NAME,
            )
        )
    return f"{plain}-" if _RESERVED_ON_WINDOWS.fullmatch(plain) else plain


def first_file_name(name: str) -> str:
    """As release 0.1 made it, without the vowel signs of scripts such as Hindi and Thai."""
    return re.sub(r"\W+", "-", file_name(name)).strip("-")


def is_file_name_of(name: str, file: str) -> bool:
    return plain_name(name) == file.removesuffix("-")


def same_name(one: str, other: str) -> bool:
    return plain_name(one) == plain_name(other)


def plain_name(name: str) -> str:
    """Without letter case or punctuation."""
    letters = unicodedata.normalize("NFC", name).casefold()
    kept = (letter if unicodedata.category(letter)[0] in "LMN" or letter == "_" else " " for letter in letters)
    return "-".join("".join(kept).split())


def write_whole(path: Path, text: str) -> None:
    """A crash or a full disk leaves the old file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())  # or a power cut can leave the new name on an empty file
    draft.replace(path)
