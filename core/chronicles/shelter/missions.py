"""The start and end of a Mission, its rewards, and the Shelter Actions in between."""

from typing import Literal, NamedTuple

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import recovery
from adrenatray.core.chronicles.actions.recovery import Days
from adrenatray.core.chronicles.actions.rolls import ActionRoll, Pool
from adrenatray.core.chronicles.combat.running import leave_the_fight
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.shelter.assets import Asset, count_assets
from adrenatray.core.chronicles.shelter.building import take_the_threat_at_home
from adrenatray.core.chronicles.shelter.supplies import SUPPLIES, SupplyRoll
from adrenatray.core.chronicles.shelter.words import Say
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import DamageOrStress, Find, FriendlyFire, LostItem
from adrenatray.core.chronicles.state.prepared import BOOST, MISSION_XP, OBJECTIVE_XP
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.missions import running
from adrenatray.core.model import Small
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
Pastime = Literal["Gather Rumors", "Make", "Study"]


class ShelterAction(NamedTuple):
    action: Action
    helped_by: Asset


PASTIMES: dict[Pastime, ShelterAction] = {
    "Gather Rumors": ShelterAction("contacts", Asset.RUMOR_SOURCE),
    "Make": ShelterAction("tinker", Asset.WORKSHOP),
    "Study": ShelterAction("education", Asset.LIBRARY),
}


@commands("gm", activity=Activity.PLAY)
def end_mission(
    play: ChroniclesPlay, xp: Small | None = None, supply_run: bool | None = None, drop: bool = False
) -> None:
    """`xp` and `supply_run` are those of the prepared Mission, unless they are given."""
    state = play.state
    prepared = state.mission(state.progress.mission) if state.progress else None
    if xp is None:
        xp = prepared.xp if prepared else MISSION_XP
    if supply_run is None:
        supply_run = prepared is not None and prepared.supply_run
    if not state.on_mission:
        raise NotAllowed(Say.survivors_are_already_in_shelter_phase())
    moving_on.clear_the_tray(play, drop, unresolved=lambda: _undecided_harm(state))
    play.step(Say.end_of_mission(), Say.mission_ends_xp_each(xp=xp))
    state.decisions = {key: each for key, each in state.decisions.items() if isinstance(each, Find | LostItem)}
    play.tell(Say.mission_is_over())
    state.phase = "shelter"
    take_the_threat_at_home(state)
    leave_the_fight(play)
    state.tasks = {}
    state.heartened = False
    state.opposed = []
    for kept in state.stash.values():
        kept.item.useless = False
    state.troubles = {key: trouble for key, trouble in state.troubles.items() if trouble.kept}
    running.close(state)
    for survivor in state.party.values():
        survivor.xp += xp
    for who in state.living:
        _recover(state, who)
    if supply_run:
        return
    if state.shelter:
        play.call(SupplyRoll().roll(Say.supply_check_roll()))
    else:
        play.log(Say.with_no_shelter())
        for survivor in state.party.values():
            survivor.short_of = list(SUPPLIES)


@commands("gm", activity=Activity.PLAY)
def start_mission(play: ChroniclesPlay, days: Days = 1, drop: bool = False) -> None:
    """`days` have passed in the Shelter."""
    state = play.state
    if state.on_mission:
        raise NotAllowed(Say.mission_is_already_under_way())
    moving_on.clear_the_tray(play, drop)
    recovery.pass_days(play, days)
    state.phase = "mission"
    state.supply_check = None
    play.step(Say.start_of_mission(), Say.a_mission_begins())
    play.tell(Say.day_mission_begins(day=state.day))
    for who, survivor in state.living.items():
        survivor.used = []
        vitals.settle(play, who)
        survivor.feel_shortages()


@commands("gm", activity=Activity.PLAY)
def boost(play: ChroniclesPlay, who: str = EVERYONE, objective: bool = True) -> None:
    state = play.state
    moving_on.finish_thrown(play)
    names = Say.everyone() if who == EVERYONE else state.survivor(who).name
    if objective:
        play.step(
            Say.the_objective(), Say.plus_adrenaline_and_xp_for(boost=BOOST, objective_xp=OBJECTIVE_XP, names=names)
        )
        play.tell(Say.objective_is_taken())
    else:
        play.step(Say.the_boost(), Say.plus_adrenaline_for(boost=BOOST, names=names))
    for each, survivor in state.one_or_all(who).items():
        if objective:
            survivor.xp += OBJECTIVE_XP
        if state.on_mission:
            vitals.gain(play, each, adrenaline=BOOST)


class PastimeRoll(ActionRoll):
    key = "pastime"

    pastime: Pastime

    def pool(self, state: Chronicles, who: str) -> Pool:
        pool = super().pool(state, who)
        asset = PASTIMES[self.pastime].helped_by
        if count_assets(state, asset):
            pool.add(term(asset), 1)
        return pool

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.plus_xp(successes=result.successes)] if self.pastime == "Study" else []

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        survivor = play.state.survivor(who)
        survivor.used.append(self.pastime)
        if self.pastime == "Study":
            survivor.xp += result.successes


def _undecided_harm(state: Chronicles) -> list[Message]:
    names = []
    for decision in state.decisions.values():
        if isinstance(decision, FriendlyFire):
            names.append(Say.friendly_fire_of(name=state.survivor(decision.who).name))
        elif isinstance(decision, DamageOrStress):
            names.append(Say.damage_of(name=state.survivor(decision.who).name))
    return names


def _recover(state: Chronicles, who: str) -> None:
    """All that lasts one Mission ends."""
    survivor = state.survivor(who)
    survivor.adrenaline = 0
    survivor.stress = 0
    survivor.conditions = []
    survivor.short_of = []
    survivor.used = []
    survivor.unlocked = []
    survivor.picked = {band: skill for band, skill in survivor.picked.items() if band == "blue"}
    survivor.shared = ""
    survivor.hp_set_aside = 0
    survivor.hp = vitals.max_hp(state, who)
    for item in survivor.gear:
        item.useless = False
