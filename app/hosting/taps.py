"""A tap says which drawing of its page it was made on, so that one intention acts once."""

from collections import deque
from typing import NamedTuple

from adrenatray.app.open_campaign import REDO, UNDO, Committed, OpenCampaign
from adrenatray.core.contract.commands import Order, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history.words import Say

_REMEMBERED = 200


class Drawing(NamedTuple):
    """Players are not told how many secret commands there have been."""

    public: int
    secret: int = 0  # since the last public one

    @classmethod
    def parse(cls, text: str) -> "Drawing":
        return cls(*map(int, text.split(".")))

    def __str__(self) -> str:
        return f"{self.public}.{self.secret}"


class _Done(NamedTuple):
    drawing: Drawing  # the first that showed it
    order: Order
    moved_on: bool


class Taps:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current
        self._now = Drawing(0)
        self._done: deque[_Done] = deque(maxlen=_REMEMBERED)
        current.subscribe(self._follow)

    def drawing(self, for_gm: bool) -> Drawing:
        return self._now if for_gm else Drawing(self._now.public)

    def check(self, order: Order, seen: Drawing) -> None:
        """Other people's taps in between are no reason to refuse one, unless they change what it means."""
        command = self._current.campaign.game.commands.all.get(order.name)
        for done in self._done:
            if done.drawing <= seen:
                continue
            if _is_repeat(order, done.order, command.repeat if command else Repeat.ACTS_ONCE):
                raise NotAllowed(Say.just_done())
            if done.moved_on and command and command.timely:
                raise NotAllowed(Say.moved_on())

    def _follow(self, news: Committed | None) -> None:
        if news is None:
            return
        campaign = self._current.campaign
        if news.is_secret:
            self._now = Drawing(self._now.public, self._now.secret + 1)
        else:
            self._now = Drawing(self._now.public + 1)
        if news.order.name in (UNDO, REDO):  # whatever was done before may be wanted again
            kept = [done._replace(order=Order("", {})) for done in self._done]
            self._done = deque(kept, maxlen=_REMEMBERED)
        moved_on = campaign.game.moment(news.before.state) != campaign.game.moment(campaign.table.state)
        self._done.append(_Done(self._now, news.order, moved_on))


def _is_repeat(order: Order, earlier: Order, repeat: Repeat) -> bool:
    if order.name != earlier.name or repeat is Repeat.COUNTS:
        return False
    if repeat is Repeat.SHIFTS_A_LIST:
        return order.plus(index=None) == earlier.plus(index=None)
    return order.args == earlier.args
