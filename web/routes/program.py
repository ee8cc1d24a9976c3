"""The program itself: whether it runs, its demo, and stopping it."""

from fastapi import APIRouter, Request

from adrenatray.core.text.message import worded
from adrenatray.web.routes.context import GM, OK, Here

router = APIRouter()


@router.get("/api/health")
async def health() -> dict[str, bool]:
    return OK


@router.post("/api/demo", dependencies=[GM])
async def start_demo(here: Here, request: Request) -> dict[str, str]:
    entrance = await here.server.start_demo()
    return {"go": str(request.base_url.replace(port=entrance.port, path=f"/join/{entrance.gm_key}"))}


@router.post("/api/stop", dependencies=[GM])
async def stop(here: Here, request: Request) -> dict[str, str]:
    here.server.stop()
    demo = here.demo_strip(request)
    say = here.language_of(request).say
    if demo is None:
        return {"notice": say(worded("Adrenatray has stopped. You can close this page"))}
    if demo.way_back:
        return {"go": demo.way_back}
    return {"notice": say(worded("The demo has stopped. You can close this page"))}
