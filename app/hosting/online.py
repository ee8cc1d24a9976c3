"""The Online page's work: Discord, and the address that is sent each event."""

from collections.abc import Iterator

from adrenatray.app.hosting.evenings import Evenings
from adrenatray.app.hosting.jobs import Job
from adrenatray.app.online.discord import Discord
from adrenatray.app.online.event_posts import EventPosts
from adrenatray.app.online.words import Say
from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.core.errors import NotAllowed
from adrenatray.core.text.message import worded


class Online:
    def __init__(self, current: OpenCampaign, evenings: Evenings, is_demo: bool) -> None:
        self.discord = Discord(current, evenings)
        self.event_posts = EventPosts(current)
        self._is_demo = is_demo

    def controls(self) -> dict[str, Control]:
        controls: dict[str, Control] = {
            "discord.connect": self.discord.connect,
            "discord.disconnect": self.discord.disconnect,
            "discord.test": self.discord.test,
            "discord.switch_rolls": self.discord.switch_rolls,
            "discord.discard": self.discord.discard,
            "discord.post_recap": self.discord.post_recap,
            "events.post_to": self.event_posts.set_address,
            "events.stop": self.event_posts.stop,
            "events.test": self.event_posts.test,
        }
        return dict.fromkeys(controls, _refuse_in_the_demo) if self._is_demo else controls

    def jobs(self) -> Iterator[Job]:
        yield Job(worded("Posting to Discord"), self.discord.keep_sending)
        yield Job(worded("Saving what waits for Discord"), self.discord.keep_saving)
        yield Job(worded("Sending events"), self.event_posts.keep_sending)


def _refuse_in_the_demo(**_: object) -> None:
    raise NotAllowed(Say.not_in_the_demo())
