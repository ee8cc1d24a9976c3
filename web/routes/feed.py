"""The feed of rolls (docs/feed.md)."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from adrenatray.web.access import ProgramLink
from adrenatray.web.routes.context import Here, by_link_or
from adrenatray.web.routes.pictures import jpeg

router = APIRouter()
_MAY_LISTEN = [by_link_or((ProgramLink.LISTENING, ProgramLink.ASKING), ("gm", "display", "player", "feed"))]


@router.get("/api/events", dependencies=_MAY_LISTEN)
async def follow_rolls(
    here: Here, request: Request, last_event_id: Annotated[str, Header()] = "", after: str = ""
) -> Response:
    """A browser that reconnects keeps its first `after`, and says in the header how far it has got since."""
    token = here.token_of(request)
    came_by_link = here.link_of(request) is not None

    def may_listen() -> bool:
        if came_by_link:
            return here.link_of(request) is not None
        return here.access.viewer(token).role is not None

    place = here.events.place(last_event_id.strip() or after.strip())
    return StreamingResponse(here.events.stream(place, may_listen), media_type="text/event-stream")


@router.get("/api/events/pictures/{roll}", dependencies=_MAY_LISTEN)
async def picture_of_a_roll(here: Here, roll: Annotated[int, Field(ge=0, lt=2**63)]) -> Response:
    found = here.host.feed.standing(roll)
    return jpeg(await here.host.picture(found.pictures[-1]) if found and found.pictures else None)
