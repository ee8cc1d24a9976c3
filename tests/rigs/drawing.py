"""A campaign's pages, drawn with no server."""

from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.web.access import Access
from adrenatray.web.views import Views
from tests.rigs.loops import run_apart


def views_of(campaign, data):
    async def idle_host():
        return TableHost(OpenCampaign(data, SettingsFile(data), campaign), None, [], None, demo=False)

    host = run_apart(idle_host())
    return Views(host, Access(host, None))
