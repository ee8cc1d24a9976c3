"""A campaign's history as pages read it: the timeline, its evenings, and the recap of each."""

import time
from itertools import islice

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.timeline import Timeline
from adrenatray.core.history.past import BETWEEN_EVENINGS_S, Entry, Evening
from adrenatray.core.text.message import Message
from adrenatray.core.views.recap import Previously, Recap, recap

_MOST_ENTRIES = 8000  # of one evening
_MOST_LOOKED_BACK = 30  # evenings


class Evenings:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current
        self._previous: tuple[object, Recap | None] = (None, None)
        self._earlier: tuple[object, list[Evening]] = (None, [])

    @property
    def _timeline(self) -> Timeline:
        return self._current.campaign.journal.timeline

    def recent(self, most: int) -> list[Entry]:
        """Newest first."""
        return self._timeline.recent(most)

    def story(self, most: int) -> list[Message]:
        return self._timeline.story(most)

    def of_roll(self, roll_id: int) -> Entry | None:
        return self._timeline.of_roll(roll_id)

    def all(self) -> list[Evening]:
        """Newest first."""
        evenings = self._timeline.evenings()
        latest = next(evenings, None)
        if latest is None:
            return []
        # The timeline changes only at its end, so whatever lies before an entry that stands is as it was.
        key = self._timeline, latest.first
        if self._earlier[0] != key:
            self._earlier = key, list(evenings)
        return [latest, *self._earlier[1]]

    def latest(self) -> Evening | None:
        return next(self._timeline.evenings(), None)

    def entries(self, evening: Evening) -> list[Entry]:
        """Newest first."""
        return self._timeline.within(evening, _MOST_ENTRIES)

    def recap(self, evening: Evening) -> Recap:
        campaign = self._current.campaign
        names = {who: gauge.name for who, gauge in campaign.gauges.items()}
        return recap(campaign.game, campaign.table.state, self.entries(evening)[::-1], names)

    def previously(self) -> Previously | None:
        """The last evening of play, from when it is over until play begins again or the GM dismisses it."""
        campaign = self._current.campaign
        last = self._timeline.last_play()
        if last is None or time.time() - last.time <= BETWEEN_EVENINGS_S or campaign.table.recap_dismissed == last.step:
            return None
        # The timeline changes only at its end, so with the same last entry it is the same.
        key = self._timeline, self._timeline.last_shown()
        if self._previous[0] != key:
            self._previous = key, self._last_played()
        told = self._previous[1]
        return Previously(told, last.step) if told else None

    def _last_played(self) -> Recap | None:
        evenings = list(islice(self._timeline.evenings(), _MOST_LOOKED_BACK))
        recaps = (self.recap(evening) for evening in evenings if evening.has_play)
        return next((each for each in recaps if each.rolls or each.story), None)
