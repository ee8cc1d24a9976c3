"""Barter: what is asked for goods, and what haggling takes off."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Choice
from adrenatray.core.model import Count, Model, Small
from adrenatray.core.outbreak import arithmetic
from adrenatray.core.outbreak.checks import Check, Save
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Tally
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import Message, term

commands = Commands()
Goods = Literal["ordinary", "essential", "luxury"]
USUAL_TRADER = 27  # a Living survivor's target
VALUABLES = "Valuables"
_BARTER = "Barter/Bribe"


class Deal(Model):
    buyer: str
    asked: int
    trader: int  # their target
    is_luxury: bool  # these two, until their dice are thrown
    has_poor_relations: bool


@commands("gm", activity=Activity.PLAY)
def barter(
    play: OutbreakPlay,
    who: str,
    value: Annotated[Count, Field(ge=1)],
    goods: Goods = "ordinary",
    rarity: Small = 0,
    poor_relations: bool = False,
    trader: Annotated[int, Field(ge=0, le=999)] = USUAL_TRADER,
) -> None:
    """`trader` is the other side's Barter target. The buyer's Valuables give their gear bonus."""
    state = play.state
    play.step(Say.barter_of(name=state.check_alive(who).name))
    asked = value + rarity
    if goods == "essential":
        asked += state.level
    _go_on(
        play,
        Deal(buyer=who, asked=asked, trader=trader, is_luxury=goods == "luxury", has_poor_relations=poor_relations),
    )


def _go_on(play: OutbreakPlay, deal: Deal) -> None:
    """Add, then multiply, then haggle."""
    if deal.is_luxury:
        play.call(Markup(deal=deal).roll(Say.markup_for_luxury()))
    elif deal.has_poor_relations:
        play.call(Markup(deal=deal, d3=True).roll(Say.markup_for_relations()))
    else:
        play.call(TraderCheck(deal=deal, target=deal.trader).roll(Say.traders_barter()))


class Markup(Tally):
    key = "markup"

    deal: Deal

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=Say.they_ask(value=self._raised(self.amount(roll)).asked))

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        _go_on(play, self._raised(amount))

    def _raised(self, amount: int) -> Deal:
        if self.deal.is_luxury:
            return self.deal.model_copy(update={"asked": self.deal.asked + amount, "is_luxury": False})
        return self.deal.model_copy(update={"asked": self.deal.asked * amount, "has_poor_relations": False})


class TraderCheck(Check):
    key = "trader"

    deal: Deal

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        buyer = state.cast.get(self.deal.buyer)
        if buyer and buyer.is_in_play:
            haggle = Haggle(asked=self.deal.asked, against=self.thrown(state, roll).net)
            haggle.item = VALUABLES if buyer.item(VALUABLES) else ""
            play.call(haggle.asked_of(state, self.deal.buyer, _BARTER, term(_BARTER)))


class Haggle(Save):
    key = "haggle"

    asked: int
    against: int  # the trader's degrees

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        return [Say.they_ask_with(value=self.asked, degrees=arithmetic.say(self.against)), *super().hints(state, roll)]

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        checked = super().outcome(state, roll, choice)
        degrees = self.thrown(state, roll).net
        contest = Say.against_the_trader(own=arithmetic.say(degrees), theirs=arithmetic.say(self.against))
        price = self._price(degrees)
        headline = Say.asked_and_pays(asked=self.asked, value=price)
        return checked.model_copy(
            update={"headline": headline, "lines": [*checked.lines, contest], "good": price < self.asked}
        )

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        play.tell(Say.strikes_a_deal(name=play.state.character(roll.who).name, value=self._price(degrees)))

    def _price(self, degrees: int) -> int:
        advantage = max(arithmetic.opposed(degrees, self.against), 0)
        return max(self.asked - advantage, 1)
