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
from adrenatray.web import drawing
from adrenatray.web.access import Access
from adrenatray.web.host import Host
from adrenatray.web.pages import PAGES, Address, Visit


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
        self._templates.globals |= {
            "plural": plural,
            "Order": Order,
            "Button": parts.Button,
            "Member": parts.Member,
            "portrait_version": lambda who: host.portrait_versions().get(who),
            "token": drawing.token,
            "strokes": drawing.strokes,
        }
        self._templates.filters |= {"sends": _sends, "qr": _qr, "clock": _clock, "date": _date}

    def may_see(self, viewer: Viewer, address: Address) -> bool:
        if address.page not in PAGES or viewer.role not in PAGES[address.page].roles:
            return False
        return address.page != "sheet" or viewer.plays(address.who)

    def shell(self, viewer: Viewer, address: Address) -> str:
        live = Markup(self.live(viewer, address))
        return self._templates.get_template("shell.html").render(live=live, **address._asdict())

    def refusal(self, message: str) -> str:
        return self._templates.get_template("shell.html").render(live=message, **Address("")._asdict())

    def live(self, viewer: Viewer, address: Address) -> str:
        view = PAGES[address.page].view(Visit(self._host, self._access, viewer, *address))
        html = self._templates.get_template(f"{address.page}.html").render(view=view)
        if address.page == "table":  # which sends no commands
            return html
        number = self._host.drawing(for_gm=viewer.is_gm and address.page not in ("phone", "sheet"))
        return f'{html}<i id="drawing" hidden data-number="{number}"></i>'


def _sends(order: Order) -> Markup:
    """The attributes from which static/controls.js makes a command."""
    return Markup("data-do=\"{}\" data-args='{}'").format(order.name, htmlsafe_json_dumps(order.args))


def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))


def _clock(seconds: float) -> str:
    return time.strftime("%H:%M", time.localtime(seconds))


def _date(seconds: float) -> str:
    return time.strftime("%a %d %b %Y", time.localtime(seconds))
