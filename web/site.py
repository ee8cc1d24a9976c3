"""The table's site. All its routes but `health`, joining, the manual and the static files ask who is calling."""

from fastapi import FastAPI

from adrenatray.web.access import Access
from adrenatray.web.basics import bare_site
from adrenatray.web.events import Events
from adrenatray.web.host import Host, TableServer
from adrenatray.web.live import Live
from adrenatray.web.opened_rolls import OpenedRolls
from adrenatray.web.routes import (
    asking,
    diaries,
    errors,
    feed,
    files,
    foundry,
    joining,
    language,
    manual,
    pages,
    pictures,
    play,
    program,
)
from adrenatray.web.routes.context import Context
from adrenatray.web.views import Views


def make_site(host: Host, access: Access, server: TableServer, real_port: int | None = None) -> FastAPI:
    """`real_port` is for a demo, and is that of the table which started it."""
    views = Views(host, access)
    context = Context(host, access, server, views, Live(host, views), Events(host), OpenedRolls(host), real_port)
    site = bare_site(lambda connection: context.link_of(connection) is not None)
    site.state.context = context
    manual.mount_files(site)
    for subject in (program, joining, language, play, pictures, diaries, feed, asking, foundry, files, manual, pages):
        site.include_router(subject.router)
    errors.explain_them(site)
    return site


def hang_up(site: FastAPI) -> None:
    """Ends the streams of events, which a stopping server would wait for."""
    site.state.context.events.close()
