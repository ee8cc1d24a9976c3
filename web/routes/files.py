"""Files that people take away, and bring."""

import asyncio
import tempfile
import uuid
from pathlib import Path
from urllib.parse import quote

import tomli_w
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput
from adrenatray.core.missions.writing import import_mission
from adrenatray.core.text.message import term, worded
from adrenatray.web import exports, mission_files
from adrenatray.web.routes.context import GM, GM_OR_PLAYER, OK, Here, require

router = APIRouter()


@router.get("/api/characters/{who}")
async def character(here: Here, who: str, viewer: Viewer = GM_OR_PLAYER) -> Response:
    require(viewer.plays(who))
    sheet = here.host.game.sheet(here.host.table.state, who)
    return Response(tomli_w.dumps(sheet), media_type="application/toml", headers=_download(f"{sheet['name']}.toml"))


@router.get("/api/missions/{key}", dependencies=[GM])
async def mission(here: Here, key: str) -> Response:
    game = here.host.game
    if game.mission_file is None:
        raise BadInput(worded("{game} has no prepared Missions", game=term(game.title)))
    written = game.mission_file(here.host.table.state, key)
    text = mission_files.packed(here.host.keeping, written)
    return Response(text, media_type="application/toml", headers=_download(f"{written['name']}.toml"))


@router.post("/api/missions", dependencies=[GM])
async def add_mission(here: Here, request: Request) -> dict[str, bool]:
    args = await mission_files.unpacked(here.host.keeping, await request.body())
    await here.host.command(uuid.uuid4().hex, import_mission.__name__, args)
    return OK


@router.get("/api/rolls.csv", dependencies=[GM])
async def rolls(here: Here) -> Response:
    text = await asyncio.to_thread(exports.rolls_csv, await here.host.past_rolls())
    name = _download(f"{here.host.campaign_name} rolls.csv")
    return Response(text.encode("utf-8-sig"), media_type="text/csv", headers=name)


@router.get("/api/campaign", dependencies=[GM])
async def export_campaign(here: Here) -> Response:
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, "export")
    name = _download(f"{here.host.campaign_name}.adrenatray")
    await here.host.export_campaign(path)
    return FileResponse(path, media_type="application/zip", headers=name, background=BackgroundTask(folder.cleanup))


@router.post("/api/campaign", dependencies=[GM])
async def import_campaign(here: Here, request: Request) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "import")
        with path.open("wb") as file:
            async for piece in request.stream():
                file.write(piece)
        return {**OK, "notice": here.language_of(request).say(await here.host.import_campaign(path))}


@router.post("/api/micropython", dependencies=[GM])
async def install_micropython(here: Here, request: Request) -> dict[str, bool]:
    here.host.install_micropython(await request.body())
    return OK


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
