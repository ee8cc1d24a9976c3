"""A small file beside a campaign's journal, which still says whose folder this is when the journal is lost."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from adrenatray.app.storage.folders import write_whole

LABEL = "campaign.json"


class Label(BaseModel):
    format: Literal[1] = 1
    key: str
    name: str
    place: str = ""  # of the folder that it was written in, by which a copy of that folder is told from it
    highest_id: int = 0  # these two as the campaign was last opened or closed
    feed_end: int = 0


def place_of(folder: Path) -> str:
    return f"{folder.parent.name}/{folder.name}"


def read_label(folder: Path) -> Label | None:
    try:
        return Label.model_validate_json((folder / LABEL).read_bytes())
    except (OSError, ValidationError):
        return None


def write_label(folder: Path, label: Label) -> None:
    if label != read_label(folder):
        write_whole(folder / LABEL, label.model_dump_json())
