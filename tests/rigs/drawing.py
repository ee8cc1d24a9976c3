"""A campaign's pages, drawn with no server."""

import asyncio

from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.web.access import Access
from adrenatray.web.views import Views


def views_of(campaign, data):
    async def idle_host():
        return TableHost(OpenCampaign(data, SettingsFile(data), campaign), None, [], None, demo=False)

    host = asyncio.run(idle_host())
    return Views(host, Access(host, None))
