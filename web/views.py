"""Renders each page's live part for whoever is looking."""

import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from adrenatray.core import dial, tray
from adrenatray.core.dice import PART_OF_THROW
from adrenatray.core.game import Choice, Game
from adrenatray.core.model import plural
from adrenatray.core.table import Outcome, Roll, Table
from adrenatray.web import recap
from adrenatray.web.access import Access, Role, Viewer
from adrenatray.web.host import Host
from adrenatray.web.panels import RULES

PAGES: dict[str, tuple[Role, ...]] = {
    "gm": ("gm",),
    "table": ("gm", "display", "player"),
    "phone": ("gm", "player"),
    "sheet": ("gm", "player"),
    "camera": ("gm",),
    "devices": ("gm",),
    "phones": ("gm",),
    "rules": ("gm",),
    "campaigns": ("gm",),
    "recap": ("gm",),
}


@dataclass
class RollView:
    roll: Roll
    name: str
    stage: str  # a tray stage, or "finished"
    asks: str
    due: list[str]
    due_text: str
    extra_text: str
    hints: list[str]
    warnings: list[str]
    rerolls: list[int]
    choices: list[Choice]
    outcome: Outcome | None


class Views:
    def __init__(self, host: Host, access: Access) -> None:
        self._host, self._access = host, access
        loader = PackageLoader("adrenatray.web")
        self._pages = Environment(
            loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self._pages.auto_reload = False
        self._pages.globals |= {
            "plural": plural,
            "answers": tray.answers,
            "PART_OF_THROW": PART_OF_THROW,
            "qr": _qr,
            "clock": lambda at: time.strftime("%H:%M", time.localtime(at)),
        }

    def may_see(self, viewer: Viewer, page: str, who: str) -> bool:
        return viewer.role in PAGES.get(page, ()) and (page != "sheet" or viewer.plays(who))

    def shell(self, viewer: Viewer, page: str, who: str) -> str:
        return self._pages.get_template("shell.html").render(
            page=page, who=who, live=Markup(self.live(viewer, page, who))
        )

    def refusal(self, message: str) -> str:
        return self._pages.get_template("shell.html").render(page="", who="", live=message)

    def live(self, viewer: Viewer, page: str, who: str) -> str:
        host, game, table = self._host, self._host.game, self._host.table
        shown = table.roll or table.last
        return self._pages.get_template(f"{page}.html").render(
            page=page,
            focus=who,
            viewer=viewer,
            gm=viewer.role == "gm" and page not in ("table", "phone"),
            access=self._access,
            campaign=host.campaign_name,
            game=game,
            rules=RULES[game.key],
            table=table,
            state=table.state,
            gauges=game.gauges(table.state),
            status=host.status,
            shown=shown and _roll_view(game, table, shown),
            last=table.roll and table.last and _roll_view(game, table, table.last),
            name_of=partial(tray.name_of, game, table.state),
            screen=partial(dial.screen, game, table),
            log=lambda most: list(islice(host.history(newest_first=True), most)),
            evening=lambda: recap.evening(game, host.history(newest_first=True)),
        )


def _roll_view(game: Game[Any], table: Table[Any], roll: Roll) -> RollView:
    state, purpose = table.state, game.purposes[roll.purpose]
    name, asks = tray.name_of(game, state, roll), tray.describe(game, roll.wanted)
    if roll.outcome:
        return RollView(roll, name, "finished", asks, [], "", "", [], [], [], [], roll.outcome)
    stage, due = tray.stage(game, state, roll), tray.due(game, state, roll)
    missing, extra = tray.difference(game, roll)
    settled = stage in ("rerolling", "choosing")
    return RollView(
        roll,
        name,
        stage,
        asks,
        due,
        tray.describe(game, Counter(due) if settled else missing),
        tray.describe(game, extra) if extra and not roll.accepted else "",
        purpose.hints(state, roll),
        purpose.warnings(state, roll),
        purpose.rerolls(state, roll) if stage == "rerolling" else [],
        purpose.choices(state, roll) if settled else [],
        purpose.outcome(state, roll, tray.chosen(game, state, roll)) if settled else None,
    )


def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))
