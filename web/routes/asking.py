"""Requests for dice, by which another program has the table throw for it (docs/feed.md)."""

import uuid

from fastapi import APIRouter, HTTPException

from adrenatray.core.history.past import FeedEntry, News
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Roll
from adrenatray.core.tray import tray_commands
from adrenatray.core.views.feed import message
from adrenatray.web.access import ProgramLink
from adrenatray.web.dice_requests import DiceRequest, Reference
from adrenatray.web.host import Host
from adrenatray.web.routes.context import GM, OK, Here, Switch, by_link_or

router = APIRouter()
_MAY_ASK = [by_link_or((ProgramLink.ASKING,), ("gm",))]


@router.post("/api/asking", dependencies=[GM])
async def switch_asking(here: Here, switch: Switch) -> dict[str, bool]:
    here.access.switch_asking(switch.on)
    return OK


@router.post("/api/requests", dependencies=_MAY_ASK)
async def ask(here: Here, request: DiceRequest) -> Json:
    """A reference that is waiting or answered asks for nothing more, so a retry acts once."""
    host = here.host
    if _standing_of(host, request.ref) is None:
        await host.command(uuid.uuid4().hex, "ask_for_dice", {"request": request.model_dump()})
    return await look_up(here, request.ref)


@router.get("/api/requests", dependencies=_MAY_ASK)
async def waiting(here: Here) -> Json:
    refs = [roll.ref for roll in here.host.table.unfinished if roll.ref]
    return {"waiting": refs, "place": str(here.events.place(""))}


@router.get("/api/requests/{ref}", dependencies=_MAY_ASK)
async def look_up(here: Here, ref: Reference) -> Json:
    standing = _standing_of(here.host, ref)
    if standing is None:
        raise HTTPException(404, "That request is neither waiting nor answered")
    return standing


@router.delete("/api/requests/{ref}", dependencies=_MAY_ASK)
async def withdraw(here: Here, ref: Reference) -> Json:
    roll = _open_roll(here.host, ref)
    if roll:
        await here.host.command(uuid.uuid4().hex, tray_commands.cancel.__name__, {"roll": roll.id})
    return {**OK, "withdrawn": roll is not None}


def _open_roll(host: Host, ref: str) -> Roll | None:
    return next((roll for roll in host.table.unfinished if roll.ref == ref), None)


def _standing_of(host: Host, ref: str) -> Json | None:
    if roll := _open_roll(host, ref):
        return {**OK, "roll": roll.id, "event": None}
    entry = host.feed.answer_to(ref)
    if entry is None or entry.roll is None:
        return None
    told = FeedEntry(0, entry.time, News.ROLL, entry.roll.id, entry.roll)
    return {**OK, "roll": entry.roll.id, "event": message(host.game, host.campaign_name, told)}
