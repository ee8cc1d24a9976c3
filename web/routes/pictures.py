"""Pictures of the tray, portraits, and the campaign's own pictures."""

import uuid

from fastapi import APIRouter, Request, Response

from adrenatray.core import pictures
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.views.pages import may_watch_the_tray
from adrenatray.web.routes.context import ANYONE_SEATED, GM, GM_OR_PLAYER, OK, Here, require

router = APIRouter()


@router.get("/api/pictures/{name}")
async def picture(here: Here, name: str, viewer: Viewer = GM_OR_PLAYER) -> Response:
    own = [roll for roll in here.host.table.at_hand if roll.who in viewer.own and not roll.secret]
    own_die = any(die.seen == name for roll in own for die in roll.dice)
    require(viewer.is_gm or (own_die and name not in ("whole", "tray") and "." not in name))
    return jpeg(await here.host.picture(name))


@router.get("/api/live-tray", dependencies=[ANYONE_SEATED])
async def live_tray(here: Here) -> Response:
    return jpeg(await here.host.picture("tray") if may_watch_the_tray(here.host.table) else None)


@router.get("/api/portraits/{who}", dependencies=[ANYONE_SEATED])
async def portrait(here: Here, who: str) -> Response:
    return jpeg(here.host.keeping.portrait(who))


@router.post("/api/portrait")
async def set_portrait(
    here: Here, request: Request, who: str, clear: bool = False, viewer: Viewer = GM_OR_PLAYER
) -> dict[str, bool]:
    require(viewer.plays(who))
    await here.host.keeping.set_portrait(who, None if clear else await request.body())
    return OK


@router.get("/api/album/{name}")
async def album_picture(here: Here, name: str, viewer: Viewer = ANYONE_SEATED) -> Response:
    require(viewer.is_gm or pictures.is_public(here.host.table.state, name))
    return jpeg(here.host.keeping.picture(name))


@router.post("/api/album", dependencies=[GM])
async def add_to_album(here: Here, request: Request, subject: str) -> dict[str, object]:
    name = await here.host.keeping.add_picture(await request.body())
    attaching = order(pictures.set_picture, subject=subject, picture=name)
    await here.host.command(uuid.uuid4().hex, attaching.name, dict(attaching.args))
    return {**OK, "picture": name}


def jpeg(picture: bytes | None) -> Response:
    return Response(picture, media_type="image/jpeg") if picture else Response(status_code=204)
