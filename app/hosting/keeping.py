"""What a campaign keeps beside its steps: the GM's pictures, portraits, and what players write on their sheets."""

import asyncio
from collections.abc import Container, Mapping

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage import album, portraits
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

    def portrait_versions(self) -> Mapping[str, int]:
        return self._current.campaign.portraits.versions

    def portrait(self, who: str) -> bytes | None:
        return self._current.campaign.portraits.get(who)

    async def set_portrait(self, who: str, photo: bytes | None) -> None:
        campaign = self._current.campaign
        _check_present(who, campaign.game.gauges(campaign.table.state))
        jpeg = None if photo is None else await asyncio.to_thread(portraits.cropped, photo)
        with self._current.explaining():
            campaign.portraits.set(who, jpeg)
        self._current.changed()

    def diary(self, who: str) -> Diary:
        return self._current.campaign.diaries.get(who)

    def write_diary(self, who: str, diary: Diary) -> None:
        campaign = self._current.campaign
        _check_present(who, campaign.gauges)
        with self._current.explaining():
            campaign.diaries.set(who, diary)
        self._current.changed()


def _check_present(who: str, characters: Container[str]) -> None:
    if who not in characters:
        raise BadInput(worded("That character is not at the table"))
