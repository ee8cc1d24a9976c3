"""Where data lives, and what may be used as a name there."""

import os
import re
import unicodedata
from pathlib import Path

from platformdirs import user_data_path

from adrenatray.core.errors import BadInput


def data_folder() -> Path:
    return Path(os.environ.get("ADRENATRAY_DATA") or user_data_path("adrenatray", appauthor=False)).expanduser()


def file_name(name: str) -> str:
    """Safe on every system, and the same for names that differ only in case or punctuation."""
    plain = re.sub(r"\W+", "-", unicodedata.normalize("NFC", name).casefold()).strip("-")
    if not plain or len(name) > 60:
        raise BadInput(f"{name[:60]!r} cannot be a name: use 1 to 60 characters, with a letter or digit")
    return f"{plain}-" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", plain) else plain  # Windows reserves these


def write_whole(path: Path, text: str) -> None:
    """A crash or a full disk leaves the old file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.touch(0o600)
    draft.write_text(text, "utf-8")
    draft.replace(path)
