"""A campaign's evenings, and the recap of each."""

import time

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.core.history.past import BETWEEN_EVENINGS_S, Evening, Step
from adrenatray.core.views.recap import Recap, recap

_MOST_STEPS = 5000
_MOST_LOOKED_BACK = 8  # evenings
_MOST_SETTING_UP = 60  # steps, after which an evening has begun even without a roll


class Evenings:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current
        self._previous: tuple[object, Recap | None] = (None, None)

    def all(self) -> list[Evening]:
        """Newest first."""
        return self._current.campaign.journal.evenings()

    def steps(self, evening: Evening) -> list[Step]:
        """Newest first."""
        return list(self._current.campaign.journal.history("DESC", _MOST_STEPS, within=evening))

    def recap(self, evening: Evening) -> Recap:
        campaign = self._current.campaign
        names = {who: gauge.name for who, gauge in campaign.gauges.items()}
        return recap(campaign.game, campaign.table.state, self.steps(evening)[::-1], names)

    def previously(self) -> Recap | None:
        """The last evening's, until this one has had a roll."""
        campaign = self._current.campaign
        later = time.time()
        for step in campaign.journal.history("DESC", _MOST_SETTING_UP):
            if later - step.time > BETWEEN_EVENINGS_S:
                key = campaign.folder, step.id, [gauge.name for gauge in campaign.gauges.values()]
                if self._previous[0] != key:
                    self._previous = key, self._last_played(step.id)
                return self._previous[1]
            if step.rolls:
                return None
            later = step.time
        return None

    def _last_played(self, up_to: int) -> Recap | None:
        """An afternoon of preparing is no evening to look back on."""
        recaps = (self.recap(each) for each in self.all()[:_MOST_LOOKED_BACK] if each.last <= up_to)
        return next((each for each in recaps if each.rolls or each.story), None)
