"""Renders each page's live part for whoever is looking."""

import time

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from adrenatray.core.commands import Order
from adrenatray.core.model import plural
from adrenatray.core.views import parts
from adrenatray.core.views.viewer import Viewer
from adrenatray.web.access import Access
from adrenatray.web.host import Host
from adrenatray.web.pages import PAGES, Visit


class Views:
    def __init__(self, host: Host, access: Access) -> None:
        self._host = host
        self._access = access
        self._templates = Environment(
            loader=PackageLoader("adrenatray.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"plural": plural, "Order": Order, "Button": parts.Button, "Member": parts.Member}
        self._templates.filters |= {"sends": _sends, "qr": _qr, "clock": _clock}

    def may_see(self, viewer: Viewer, page: str, who: str) -> bool:
        if page not in PAGES or viewer.role not in PAGES[page].roles:
            return False
        return page != "sheet" or viewer.plays(who)

    def shell(self, viewer: Viewer, page: str, who: str) -> str:
        live = Markup(self.live(viewer, page, who))
        return self._templates.get_template("shell.html").render(page=page, who=who, live=live)

    def refusal(self, message: str) -> str:
        return self._templates.get_template("shell.html").render(page="", who="", live=message)

    def live(self, viewer: Viewer, page: str, who: str) -> str:
        view = PAGES[page].view(Visit(self._host, self._access, viewer, page, who))
        html = self._templates.get_template(f"{page}.html").render(view=view)
        if viewer.role == "display" or page == "table":  # which sends nothing
            return html
        drawing = self._host.drawing(for_gm=viewer.is_gm and page not in ("phone", "sheet"))
        return f'{html}<i id="drawing" hidden data-number="{drawing}"></i>'


def _sends(order: Order) -> Markup:
    """The attributes from which static/controls.js makes a command."""
    return Markup("data-do=\"{}\" data-args='{}'").format(order.name, htmlsafe_json_dumps(order.args))


def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))


def _clock(seconds: float) -> str:
    return time.strftime("%H:%M", time.localtime(seconds))
