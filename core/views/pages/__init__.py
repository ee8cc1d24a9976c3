"""The table as the GM, the display and a phone see it. What a viewer may not see never enters their view."""

from adrenatray.core.views.pages.common import PromptView, TrayPanel
from adrenatray.core.views.pages.for_a_phone import Notice, Phone, phone
from adrenatray.core.views.pages.for_the_display import STORY_SHOWN, Display, display, looking_back, may_watch_the_tray
from adrenatray.core.views.pages.for_the_gm import Desk, desk

__all__ = [
    "STORY_SHOWN",
    "Desk",
    "Display",
    "Notice",
    "Phone",
    "PromptView",
    "TrayPanel",
    "desk",
    "display",
    "looking_back",
    "may_watch_the_tray",
    "phone",
]
