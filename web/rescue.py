"""The one page that is served while the campaign last played will not open."""

from collections.abc import Sequence
from typing import Protocol

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from adrenatray.core.errors import BadInput
from adrenatray.web.access import COOKIE, Keys, is_key
from adrenatray.web.basics import bare_site, signed_in, templates
from adrenatray.web.statuses import CampaignStatus


class Rescue(Protocol):
    def damaged(self) -> CampaignStatus: ...
    def others(self) -> Sequence[CampaignStatus]: ...
    def restore(self, backup: str | None) -> None: ...
    def open(self, folder: str) -> None: ...
    def start_anew(self) -> None: ...


def make_rescue_site(rescue: Rescue, keys: Keys | None) -> FastAPI:
    """With `keys` it is on the network, and open to the GM's link alone."""
    site = bare_site()
    template = templates().get_template("rescue.html")

    async def is_gm(request: Request) -> None:
        if keys and not is_key(request.cookies.get(COOKIE, ""), keys.gm):
            raise HTTPException(403, "The GM is mending the campaign. Try again in a minute")

    @site.get("/join/{link}")
    async def join(link: str) -> Response:
        home = RedirectResponse("/", 303)
        return signed_in(home, link) if keys and is_key(link, keys.gm) else home

    @site.get("/", dependencies=[Depends(is_gm)])
    async def page() -> Response:
        return draw()

    @site.post("/rescue", dependencies=[Depends(is_gm)])
    async def act(backup: str | None = None, other: str = "", anew: bool = False) -> Response:
        try:
            if other:
                rescue.open(other)
            elif anew:
                rescue.start_anew()
            else:
                rescue.restore(backup)
        except (BadInput, OSError) as error:
            return draw(str(error))
        # The table takes over this port in a moment.
        return HTMLResponse(template.render(campaign=None), headers={"refresh": "1; url=/", "connection": "close"})

    def draw(problem: str = "") -> Response:
        html = template.render(campaign=rescue.damaged(), others=rescue.others(), problem=problem)
        return HTMLResponse(html, 400 if problem else 200)

    return site
