"""The recaps that are posted to Discord. Like a roll's post, each follows a mend, an undo or a new secret."""

from collections.abc import Callable
from typing import Protocol

from adrenatray.app.online import discord_text
from adrenatray.app.online.outbox import Outbox, Post
from adrenatray.app.online.words import Say
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history.past import Evening
from adrenatray.core.views.recap import Recap


class Evenings(Protocol):
    def all(self) -> list[Evening]: ...
    def recap(self, evening: Evening) -> Recap: ...


class Recaps:
    def __init__(self, current: OpenCampaign, evenings: Evenings) -> None:
        self._current = current
        self._evenings = evenings

    def is_posted(self, outbox: Outbox, evening_id: int) -> bool:
        return outbox.knows(self._subject(evening_id, 0))

    def post(self, outbox: Outbox, evening_id: int) -> None:
        """Posting it again brings the same messages up to date."""
        evening = self._find(evening_id)
        if evening is None:
            raise NotAllowed(Say.no_such_evening())
        self._tell(outbox, evening, outbox.announce)

    def correct(self, outbox: Outbox) -> bool:
        """Returns whether any needed it. The timeline changes only at its end, so a recap's last entry tells."""
        campaign = self._current.campaign
        told_to = outbox.recaps.get(campaign.key, {})
        outdated = [each for each, last in told_to.items() if not campaign.journal.timeline.stands(last)]
        for evening_id in outdated:
            del told_to[evening_id]
            evening = self._find(evening_id)
            if evening:
                self._tell(outbox, evening, outbox.correct)
            else:
                self._take_back(outbox, evening_id, from_part=0)
        return bool(outdated)

    def _tell(self, outbox: Outbox, evening: Evening, queue: Callable[[str, Post], None]) -> None:
        campaign = self._current.campaign
        texts = discord_text.recap_texts(self._current.language, campaign.name, self._evenings.recap(evening))
        for part, text in enumerate(texts):
            queue(self._subject(evening.id, part), Post(text=text))
        self._take_back(outbox, evening.id, from_part=len(texts))
        outbox.recaps.setdefault(campaign.key, {})[evening.id] = evening.last

    def _take_back(self, outbox: Outbox, evening_id: int, from_part: int) -> None:
        for part in range(from_part, discord_text.MOST_RECAP_MESSAGES):
            outbox.take_back(self._subject(evening_id, part))

    def _find(self, evening_id: int) -> Evening | None:
        return next((each for each in self._evenings.all() if each.id == evening_id), None)

    def _subject(self, evening_id: int, part: int) -> str:
        return f"{self._current.campaign.key} recap {evening_id} {part}"
