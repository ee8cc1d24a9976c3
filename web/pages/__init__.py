"""Each page: who may see it, and the view that its template lays out."""

from collections.abc import Callable
from dataclasses import dataclass

from adrenatray.core.contract.viewer import Role, Viewer
from adrenatray.core.text.message import NOTHING, Message, worded
from adrenatray.web.pages import campaign, play, setting_up
from adrenatray.web.pages.visit import Visit


@dataclass(frozen=True)
class Page:
    title: Message
    view: Callable[[Visit], object]
    roles: tuple[Role, ...] = ("gm",)
    is_for_the_room: bool = False  # and so in the table's language, whichever browser shows it
    is_personal: bool = True  # or else all players are shown the same

    def kind_of(self, viewer: Viewer) -> Viewer:
        """As much of the viewer as the page depends on. It is drawn once for all who are alike in that."""
        if self.is_for_the_room:
            return Viewer("display")
        return Viewer(viewer.role, own=viewer.own if self.is_personal else ())


PAGES = {
    "gm": Page(NOTHING, play.gm_page),
    "table": Page(worded("Table display"), play.table_page, ("gm", "display", "player"), is_for_the_room=True),
    "overlay": Page(worded("Overlay"), play.overlay_page, ("gm", "display", "player", "feed"), is_for_the_room=True),
    "phone": Page(worded("Phone"), play.phone_page, ("gm", "player")),
    "sheet": Page(worded("Sheet"), play.sheet_page, ("gm", "player")),
    "missions": Page(worded("Missions"), campaign.missions_page),
    "notes": Page(worded("Notes"), campaign.notes_page, ("gm", "player")),
    "dice": Page(worded("Just the dice"), play.dice_page),
    "camera": Page(worded("Camera"), setting_up.camera_page),
    "devices": Page(worded("Dials"), setting_up.devices_page),
    "phones": Page(worded("Phones"), setting_up.phones_page),
    "online": Page(worded("Online"), setting_up.online_page),
    "rules": Page(worded("Rulings"), setting_up.rules_page),
    "language": Page(worded("Language"), setting_up.language_page),
    "campaigns": Page(worded("Campaigns"), setting_up.campaigns_page),
    "history": Page(worded("Log"), campaign.history_page, ("gm", "player"), is_personal=False),
    "recap": Page(worded("Recap"), campaign.recap_page, ("gm", "player"), is_personal=False),
    "help": Page(worded("Help"), setting_up.help_page),
}
