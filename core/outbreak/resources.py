"""The Resource Catalog: buying from it, hauling it home, and scrapping kits."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.contract.purpose import Choice
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import Small, countable, small
from adrenatray.core.outbreak import describing, locations
from adrenatray.core.outbreak.cast import new_item
from adrenatray.core.outbreak.character import Character, Item
from adrenatray.core.outbreak.library import KITS_BY_SIZE
from adrenatray.core.outbreak.sites import HAULED, Site, Stock
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Tally
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, listed, term

commands = Commands()
PARTIAL_CU = 0
_PARTIAL_CU_SP = 15
_CU_SP = 50
_SCRAP_DICE_A_CU = 2


def price(cu: int) -> int:
    return _CU_SP * cu if cu else _PARTIAL_CU_SP


def sizes(state: Outbreak, stock: Stock) -> list[int]:
    """In CU. A kit comes in three, a weapon in one, and other goods can be less than one."""
    gear = state.library.gear.get(stock.name)
    if gear and gear.is_a_kit and gear.capacity and stock.name not in KITS_BY_SIZE:
        return [1, 2, 3]
    return [1] if gear and (gear.skill or gear.is_a_kit) else [PARTIAL_CU, 1]


def why_not_buy(character: Character, stock: Stock, cu: int) -> Message:
    if stock.is_exhausted:
        return Say.none_left(goods=term(stock.name))
    if character.sp < price(cu):
        return Say.that_costs_sp_has(price=price(cu), name=character.name, sp=character.sp)
    return NOTHING


@commands("own", activity=Activity.PLAY)
def buy_resource(play: OutbreakPlay, who: str, stock: str, cu: Annotated[int, Field(ge=0, le=3)] = 1) -> None:
    """`stock` is the entry's id, such as "sustenance 1". A `cu` of 0 is a partial one."""
    state = play.state
    character = state.check_alive(who)
    found = _in_the_catalog(state, stock)
    if cu not in sizes(state, found):
        raise BadInput(Say.not_in_that_size(goods=term(found.name)))
    if any(isinstance(roll.detail, Rummage) and roll.detail.stock == found.id for roll in play.table.unfinished):
        raise NotAllowed(Say.throw_depletion_first(goods=term(found.name)))
    refuse(why_not_buy(character, found, cu))
    character.sp -= price(cu)
    item = new_item(state, found.name)
    if cu > 1:
        item.counts_as = KITS_BY_SIZE[cu - 1]
        item.capacity = new_item(state, item.counts_as).capacity
    item.cu = cu
    character.gear = [*character.gear, item]
    character.cargo = small(character.cargo + cu)
    found.dp = small(found.dp + 1)
    found.was_bought_from = True
    goods = term(found.name)
    play.step(Say.item_of(name=character.name, item=goods), Say.buys(name=character.name, goods=goods, sp=price(cu)))
    describing.remind(play, "shopping", [who])
    thrift = state.boost(character, "depletion total", state.occasion(character, "", item.name))
    rummage = Rummage(dice=found.dp, plus=thrift, site=state.place, stock=found.id, capacity=found.capacity)
    if rummage.highest(state) >= found.capacity:  # or else no throw could exhaust it
        play.call(rummage.roll(Say.depletion_of(goods=goods), who))


class Rummage(Tally):
    """Whether a purchase took the last of it."""

    key = "rummage"

    site: str
    stock: str
    capacity: int

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        is_left = self.amount(roll) < self.capacity
        working = Say.depletion_against(total=self.amount(roll), capacity=self.capacity)
        return Outcome(
            headline=Say.more_is_left() if is_left else Say.that_was_the_last(), lines=[working], good=is_left
        )

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        site = play.state.sites.get(self.site)
        for stock in site.stock if site else []:
            if stock.id == self.stock and amount >= self.capacity:
                stock.is_exhausted = True


@commands("gm", repeat=Repeat.COUNTS)
def edit_stock(play: OutbreakPlay, stock: str, value: Small) -> None:
    """Its DP. With fewer, it is no longer exhausted."""
    found = _in_the_catalog(play.state, stock)
    if value < found.dp:
        found.is_exhausted = False
    play.edit(found, "dp", value, None, ["dp"])
    play.step(Say.a_change_to_field(field=term(found.name)))


def levels_to_haul(site: Site) -> list[int]:
    """A level is bought from on the spot, or hauled, but not both."""
    bought_from = {each.level for each in site.stock if each.was_bought_from}
    return sorted({each.level for each in site.catalog} - {HAULED, *bought_from})


@commands("gm", activity=Activity.PLAY)
def haul(play: OutbreakPlay, level: Small) -> None:
    state = play.state
    site = locations.here(state)
    if level not in levels_to_haul(site):
        raise NotAllowed(Say.cannot_haul(level=level))
    taken = [each for each in site.stock if each.level == level]
    site.stock = [each for each in site.stock if each.level != level]
    state.hauled = [*state.hauled, *taken]
    goods = listed(term(each.name) for each in taken)
    play.step(Say.hauling(goods=goods), Say.party_hauls(goods=goods, cu=level))


def can_be_scrapped(state: Outbreak, item: Item) -> bool:
    gear = state.gear_of(item)
    return bool(gear and gear.is_a_kit and gear.capacity)


@commands("own", activity=Activity.PLAY)
def scrap(play: OutbreakPlay, who: str, item: str) -> None:
    """For half as much away from a Resource Catalog."""
    state = play.state
    character = state.check_alive(who)
    found = play.pick(character.gear, "item", item, None)
    gear = state.gear_of(found) if found else None
    if not (found and gear and can_be_scrapped(state, found)):
        raise BadInput(Say.has_no_such_kit(name=character.name))
    character.drop(found)
    play.step(Say.scrapping(item=term(found.name)))
    is_halved = not (state.site and state.site.catalog)
    dice = _SCRAP_DICE_A_CU * (found.cu or gear.multipliers[0])
    play.call(Scrap(dice=dice, is_halved=is_halved).roll(Say.sp_for_scrap(), who))


class Scrap(Tally):
    key = "scrap"
    can_wait = True

    is_halved: bool = False

    def amount(self, roll: Roll) -> int:
        return super().amount(roll) // 2 if self.is_halved else super().amount(roll)

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        character = play.state.character(roll.who)
        character.sp = countable(character.sp + amount)
        play.log(Say.gains_sp(name=character.name, earned=amount))


def _in_the_catalog(state: Outbreak, stock: str) -> Stock:
    found = next((each for each in locations.here(state).catalog if each.id == stock), None)
    if found is None:
        raise NotAllowed(Say.not_in_the_catalog())
    return found
