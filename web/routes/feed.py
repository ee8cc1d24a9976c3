"""The feed of rolls (docs/feed.md)."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from adrenatray.web.routes.context import ANYONE_INVITED, Here
from adrenatray.web.routes.pictures import jpeg

router = APIRouter()


@router.get("/api/events", dependencies=[ANYONE_INVITED])
async def follow_rolls(here: Here, request: Request, last_event_id: Annotated[str, Header()] = "") -> Response:
    token = here.token_of(request)
    place = here.events.place(last_event_id.strip())
    stream = here.events.stream(place, lambda: here.access.viewer(token).role is not None)
    return StreamingResponse(stream, media_type="text/event-stream")


@router.get("/api/events/pictures/{roll}", dependencies=[ANYONE_INVITED])
async def picture_of_a_roll(here: Here, roll: Annotated[int, Field(ge=0, lt=2**63)]) -> Response:
    found = here.host.feed.standing(roll)
    return jpeg(await here.host.picture(found.pictures[-1]) if found and found.pictures else None)
