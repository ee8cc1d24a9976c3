"""The GM's say over words: the table's language, and the names that its own edition gives things."""

from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Line, OptionalName, named
from adrenatray.core.text.languages import LOCALES
from adrenatray.core.text.message import worded

_MOST_NAMES = 1000


class TableWording:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current

    def controls(self) -> dict[str, Control]:
        return {"table.set_language": self.set_language, "table.rename": self.rename}

    def set_language(self, language: str) -> None:
        self._current.settings.values.language = named(language, LOCALES, worded("language"))
        self._current.settings.save()

    def rename(self, name: Line, to: OptionalName = "") -> None:
        """With no `to`, it has its usual name again."""
        own_names = self._current.campaign.own_names
        names = {usual: own for usual, own in own_names.all.items() if usual != name}
        if to:
            names[name] = to
        if len(names) > _MOST_NAMES:
            raise BadInput(worded("A campaign can rename at most {most} things", most=_MOST_NAMES))
        own_names.set(names)
