"""What a player writes on their own sheet."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.model import Prose
from adrenatray.web.routes.context import GM_OR_PLAYER, OK, Here, require

router = APIRouter()


class Writing(BaseModel):
    who: str
    field: Literal["background", "notes"]
    value: Prose


@router.post("/api/diary")
async def write(here: Here, writing: Writing, viewer: Viewer = GM_OR_PLAYER) -> dict[str, bool]:
    require(viewer.plays(writing.who))
    keeping = here.host.keeping
    keeping.write_diary(writing.who, keeping.diary(writing.who).model_copy(update={writing.field: writing.value}))
    return OK
