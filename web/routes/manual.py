"""The manual's Markdown files, as pages."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from adrenatray.web.routes.context import Here
from adrenatray.web.templating import plain_page

router = APIRouter()
_PROJECT = Path(__file__).parents[2]
_DOCS = _PROJECT / "docs"
_CORE = _PROJECT / "core"
_HARDWARE = _PROJECT / "hardware"
_CONTENTS = {
    "starting.md": "Getting started",
    "playing.md": "At the table",
    "without-sight.md": "Without sight",
    "chronicles.md": "Chronicles",
    "missions.md": "Missions",
    "outbreak.md": "Outbreak",
    "outbreak-data.md": "Outbreak data",
    "board-game.md": "Board game",
    "any-game.md": "Any game",
    "systems.md": "Systems",
    "notation.md": "Dice notation",
    "camera.md": "Camera",
    "dials.md": "Dials",
    "hardware.md": "Building",
    "online.md": "Online",
    "feed.md": "Streaming",
    "languages.md": "Languages",
    "data.md": "Your data",
    "upgrading.md": "Upgrading",
}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def mount_files(site: FastAPI) -> None:
    """The addresses mirror the project's folders, so that the files' own links work."""
    site.mount("/manual/pictures", StaticFiles(directory=_DOCS / "pictures"))
    site.mount("/hardware", StaticFiles(directory=_HARDWARE))


@router.get("/manual")
async def contents() -> Response:
    return RedirectResponse(f"/manual/{next(iter(_CONTENTS))}", 303)


@router.get("/manual/{name}")
async def page(here: Here, request: Request, name: str) -> Response:
    if name not in [path.name for path in _DOCS.glob("*.md")]:
        raise HTTPException(404)
    demo_strip = here.demo_strip(request)
    language = here.language_of(request)
    return plain_page(
        "manual.html", language, contents=_CONTENTS, name=name, text=_rendered(name), demo_strip=demo_strip
    )


@router.get("/core/{name:path}")
async def game_data(name: str) -> Response:
    path = next((path for path in _CORE.rglob("*.toml") if path.relative_to(_CORE).as_posix() == name), None)
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type="text/plain")


@cache
def _rendered(name: str) -> Markup:
    tokens = _MARKDOWN.parse((_DOCS / name).read_text("utf-8"))
    _name_headings(tokens)
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _name_headings(tokens: Sequence[Token]) -> None:
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
