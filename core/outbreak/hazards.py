"""Hazards: what the GM springs on the party, for Risk."""

import math

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Count, Name, countable, named, small
from adrenatray.core.outbreak import harm, labor, morale, opponents, world
from adrenatray.core.outbreak.library import Hazard, Task
from adrenatray.core.outbreak.plans import Blow
from adrenatray.core.outbreak.sites import Lingering, Site, Toll
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Tally
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, joined, listed, term
from adrenatray.core.tray import moving_on

commands = Commands()
_TOLL_REPAID = 1.5  # times its price


def price(state: Outbreak, hazard: Hazard) -> int:
    if hazard.risk is not None:
        return hazard.risk
    if hazard.deploys and hazard.priced_by:
        return sum(map(opponents.make(state, hazard.deploys).bonus, hazard.priced_by))
    return opponents.price(state, hazard.deploys) if hazard.deploys else state.rulings.hazard_risk


def effects(hazard: Hazard) -> Message:
    """In a few words."""
    said = [
        Say.brings(opponent=term(hazard.deploys)) if hazard.deploys else NOTHING,
        Say.spoils(goods=term(hazard.spoils), dice=hazard.spoil_dice) if hazard.spoil_dice else NOTHING,
        hampering(hazard) if hazard.difficulty else NOTHING,
        Say.everyone_saves_morale() if hazard.stresses else NOTHING,
        Say.damage_to_all(dice=hazard.dice, type=term(hazard.type.title())) if hazard.dice else NOTHING,
        Say.encounter_check() if hazard.encounter_check else NOTHING,
        Say.more_encounter(by=hazard.encounter) if hazard.encounter else NOTHING,
        Say.gm_gains_risk(risk=hazard.gives_risk) if hazard.gives_risk else NOTHING,
        Say.more_labor(by=hazard.labor) if hazard.labor else NOTHING,
        Say.less_reward(sp=hazard.less_sp) if hazard.less_sp else NOTHING,
        Say.resources_gain_dp(dp=hazard.dp) if hazard.dp else NOTHING,
        Say.toll(time=hazard.toll_time, labor=hazard.toll_labor) if hazard.is_a_toll else NOTHING,
        term(hazard.text),
    ]
    return joined(said, ". ")


def hampering(hazard: Hazard | Lingering) -> Message:
    effect = Say.more_difficulty(by=hazard.difficulty)
    if hazard.skills:
        effect = Say.for_scope(effect=effect, scope=listed(map(term, hazard.skills)))
    return Say.for_slow_weapons(effect=effect, speed=hazard.least_speed) if hazard.least_speed else effect


@commands("gm", activity=Activity.PLAY)
def spring_hazard(play: OutbreakPlay, hazard: Name, risk: Count | None = None) -> None:
    """`risk` is a price other than its usual one."""
    state = play.state
    name = named(hazard, state.library.hazards, Say.hazard())
    found = state.library.hazards[name]
    moving_on.finish_thrown(play)
    if found.is_a_toll and state.toll:
        raise NotAllowed(Say.settle_the_toll(hazard=term(state.toll.name)))
    paid = price(state, found) if risk is None else risk
    world.pay_risk(state, paid)
    play.log(Say.hazard_for_risk(hazard=term(name), risk=paid), effects(found))
    play.tell(Say.hazard_told(hazard=term(name)))
    play.banner("alarm", term(name), effects(found), cue="trouble")
    if state.progress:
        state.progress.mark_done(state.progress.scene, "hazards", name)
    if site := state.site:
        _blight(play, site, name, found)
    _strike(play, name, found)
    if found.is_a_toll:
        state.toll = Toll(
            name=name, time=found.toll_time, labor=found.toll_labor, refund=math.ceil(paid * _TOLL_REPAID)
        )
    play.step(Say.springing(hazard=term(name)))


@commands("gm", activity=Activity.PLAY)
def settle_toll(play: OutbreakPlay, is_paid: bool) -> None:
    state = play.state
    toll = state.toll
    if toll is None:
        raise NotAllowed(Say.no_toll())
    state.toll = None
    if not is_paid:
        state.add_risk(toll.refund)
        play.log(Say.gm_gains_risk(risk=toll.refund))
    elif state.work:
        state.labor_needed = countable(state.labor_needed + toll.labor)
    elif toll.labor:
        labor.begin(play, toll.name, Task(labor=toll.labor)).site = ""  # so the Location adds no SP
        state.labor_needed = toll.labor
    if is_paid:
        world.let_pass(play, toll.time, "wait")
    play.step(Say.settling(hazard=term(toll.name)))


@commands("gm", activity=Activity.PLAY)
def lift_hazard(play: OutbreakPlay, hazard: Name) -> None:
    state = play.state
    name = named(hazard, [each.name for each in state.lingering], Say.hazard_in_force())
    state.lingering.remove(next(each for each in state.lingering if each.name == name))
    play.step(Say.lifting(hazard=term(name)))


class Spoiling(Tally):
    key = "spoiling"
    can_wait = True

    site: str
    goods: str

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        site = play.state.sites.get(self.site)
        for stock in site.stock if site else []:
            if stock.name == self.goods:
                stock.dp = small(stock.dp + amount)


def _blight(play: OutbreakPlay, site: Site, name: str, hazard: Hazard) -> None:
    """What it does to the Location."""
    if name in site.hazards:
        site.hazards.remove(name)
    site.labor = countable(site.labor + hazard.labor)
    site.sp -= hazard.less_sp
    for stock in site.stock:
        stock.dp = small(stock.dp + hazard.dp)
    if hazard.spoil_dice and any(stock.name == hazard.spoils for stock in site.stock):
        spoiling = Spoiling(dice=hazard.spoil_dice, site=play.state.place, goods=hazard.spoils)
        play.call(spoiling.roll(Say.dp_for(goods=term(hazard.spoils))))


def _strike(play: OutbreakPlay, name: str, hazard: Hazard) -> None:
    """What it does to the party."""
    state = play.state
    state.add_risk(hazard.gives_risk)
    state.encounter = countable(state.encounter + hazard.encounter)
    if state.work:
        state.labor_needed = countable(state.labor_needed + hazard.labor)
    if hazard.difficulty:
        lingering = Lingering(name=name, **hazard.model_dump(include={"difficulty", "skills", "least_speed"}))
        state.lingering = [*state.lingering, lingering]
    if hazard.deploys:
        opponents.bring(play, hazard.deploys, 1)
    if hazard.stresses:
        morale.shake(play, list(state.survivors))
    for who in state.survivors if hazard.dice else ():
        harm.strike(play, None, Blow(target=who, type=hazard.type, dice=hazard.dice))
    if hazard.encounter_check:
        world.call_encounter_check(play)
