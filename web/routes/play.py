"""Commands and photos of throws, and the table that they lead to."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.text.message import term, worded
from adrenatray.web import exports
from adrenatray.web.host import Host
from adrenatray.web.routes.context import GM, GM_OR_PLAYER, OK, Here, require

router = APIRouter()


class Command(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")]
    name: Annotated[str, Field(max_length=64)]
    args: dict[str, Any] = {}
    seen: Annotated[str, Field(pattern=r"^[0-9]{1,12}\.[0-9]{1,12}$")] | None = None  # the drawing that was tapped


@router.post("/api/commands")
async def command(here: Here, command: Command, viewer: Viewer = GM_OR_PLAYER) -> dict[str, Any]:
    host = here.host
    require(_may(host, viewer, command.name, command.args))
    try:
        opened = await here.opened.by_giving(command.id, command.name, command.args, command.seen)
    except AskFirst as error:
        if viewer.is_gm:
            raise
        raise NotAllowed(
            worded("Other play depends on that: ask the {keeper}", keeper=term(host.game.keeper))
        ) from error
    ids = [roll.id for roll in opened if viewer.is_gm or not roll.secret]
    return {**OK, "roll": ids[0], "rolls": ids} if ids else {**OK}


@router.post("/api/photo")
async def photo(
    here: Here, request: Request, roll: int | None = None, viewer: Viewer = GM_OR_PLAYER
) -> dict[str, bool]:
    require(_may(here.host, viewer, "throw", {"roll": roll}))
    await here.host.read_photo(await request.body(), roll, by_player=not viewer.is_gm)
    return OK


@router.get("/api/state", dependencies=[GM])
async def state(here: Here) -> dict[str, Any]:
    host = here.host
    return {"campaign": host.campaign_name, "game": host.game.key, "table": exports.table_json(host.table)}


def _may(host: Host, viewer: Viewer, name: str, args: dict[str, Any]) -> bool:
    return viewer.is_gm or engine.may(host.game, host.table, set(viewer.own), name, args)
