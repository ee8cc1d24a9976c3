"""Renders each page's live part for whoever is looking."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from adrenatray.core.contract import parts
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text import languages
from adrenatray.core.text.language import ENGLISH, Language, speaking
from adrenatray.core.views.words import Say
from adrenatray.web import drawing
from adrenatray.web.access import Access
from adrenatray.web.fragments import Fragments
from adrenatray.web.host import Host
from adrenatray.web.markdown import typed_markdown
from adrenatray.web.pages import PAGES
from adrenatray.web.pages.visit import Address, Visit
from adrenatray.web.statuses import DemoStrip
from adrenatray.web.templating import templates


class Views:
    def __init__(self, host: Host, access: Access) -> None:
        self._host = host
        self._access = access
        self._fragments = Fragments()
        self._portraits: dict[str, int] = {}
        self._templates = templates()
        self._templates.globals |= {
            "Say": Say,
            "languages": languages.names(),
            "Order": Order,
            "Button": parts.Button,
            "Picture": parts.Picture,
            "Member": parts.Member,
            "portrait_version": lambda who: host.keeping.portrait_versions().get(who),
            "once": self._fragments.once,
            "in_place": self._fragments.in_place,
            "token": drawing.token,
            "strokes": drawing.strokes,
        }
        self._templates.filters |= {"sends": _sends, "markdown": typed_markdown}

    def may_see(self, viewer: Viewer, address: Address) -> bool:
        if address.page not in PAGES or viewer.role not in PAGES[address.page].roles:
            return False
        return address.page != "sheet" or viewer.plays(address.who)

    def language(self, address: Address, locale: str) -> Language:
        """That of a page in a browser which wants `locale`."""
        table = self._host.language
        if PAGES[address.page].is_for_the_room:
            return table
        return replace(languages.language_called(locale), own_names=table.own_names)

    def shell(
        self, viewer: Viewer, address: Address, demo_strip: DemoStrip | None = None, language: Language = ENGLISH
    ) -> str:
        live = Markup(self.live(viewer, address, language))
        title = PAGES[address.page].title
        return self._fill_in("shell", (), language, live=live, demo_strip=demo_strip, title=title, **address._asdict())

    def live(self, viewer: Viewer, address: Address, language: Language = ENGLISH) -> str:
        self._follow_the_portraits()
        view = PAGES[address.page].view(Visit(self._host, self._access, viewer, *address, language))
        html = self._fill_in(
            address.page, (viewer.role, viewer.own, address.who), language, view=view, page=address.page
        )
        if address.page in ("table", "overlay"):  # which send no commands
            return html
        number = self._host.drawing(for_gm=viewer.is_gm and address.page not in ("phone", "sheet"))
        campaign = self._host.campaign_mark
        return f'{html}<i id="drawing" hidden data-number="{number}" data-campaign="{campaign}"></i>'

    def _fill_in(self, template: str, reader: Hashable, language: Language, /, **values: object) -> str:
        render = self._templates.get_template(f"{template}.html").render
        with speaking(language):
            return self._fragments.page((template, reader), language, partial(render, values))

    def _follow_the_portraits(self) -> None:
        """They are all that a macro shows besides its arguments."""
        if (versions := self._host.keeping.portrait_versions()) != self._portraits:
            self._portraits = dict(versions)
            self._fragments.forget()


def _sends(order: Order) -> Markup:
    """The attributes from which static/controls.js makes a command."""
    return Markup(f"data-do=\"{escape(order.name)}\" data-args='{htmlsafe_json_dumps(order.args)}'")
