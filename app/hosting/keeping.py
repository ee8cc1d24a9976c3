"""What a campaign keeps beside its steps: the GM's pictures, and what players write on their sheets."""

import asyncio

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage import album
from adrenatray.core.errors import BadInput
from adrenatray.core.notebook import Diary
from adrenatray.core.text.message import worded


class Keeping:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current

    def picture(self, name: str) -> bytes | None:
        return self._current.campaign.album.get(name)

    async def add_picture(self, photo: bytes) -> str:
        jpeg = await asyncio.to_thread(album.fitted, photo)
        with self._current.explaining():
            return self._current.campaign.album.keep(jpeg)

    def diary(self, who: str) -> Diary:
        return self._current.campaign.diaries.get(who)

    def write_diary(self, who: str, diary: Diary) -> None:
        campaign = self._current.campaign
        if who not in campaign.gauges:
            raise BadInput(worded("That character is not at the table"))
        with self._current.explaining():
            campaign.diaries.set(who, diary)
        self._current.changed()
