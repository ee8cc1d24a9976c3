"""Between Missions: the Shelter Phase, Supply Checks, and the Shelter itself."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles import horde, vitals
from adrenatray.core.chronicles.action import HEAD, Result
from adrenatray.core.chronicles.gm_rolls import Lookup, d6_row, d66
from adrenatray.core.chronicles.library import row
from adrenatray.core.chronicles.rolls import ActionRoll, Ask, Pool, request
from adrenatray.core.chronicles.state import Chronicles, Condition, Decision, Opening, Shelter, Supply, SupplyCheck
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, Name, Small, named, plural
from adrenatray.core.table import Roll

commands = Commands()
SUPPLIES: dict[Supply, tuple[str, str]] = {  # the Action that checks it, and what going short is called
    "food": ("scavenge", "Weakened"),
    "parts": ("tinker", "Unreliable Gear"),
    "medicine": ("heal", "Medication Shortage"),
}
PASTIMES = {
    "Gather Rumors": ("contacts", "Rumor source"),
    "Make": ("tinker", "Workshop"),
    "Study": ("education", "Library"),
}
_OPENINGS = {"door": (15, 15), "window": (5, 5)}  # HP, and the Strength it admits each round once broken


@commands("gm")
def end_mission(play: Play, xp: Small = 4, supply_run: bool = False) -> None:
    state: Chronicles = play.state
    if state.phase == "shelter":
        raise NotAllowed("The Survivors are already in the Shelter Phase")
    play.step("the end of the Mission", f"The Mission ends: +{xp} XP each")
    state.phase, state.fight, state.tasks, state.heartened, state.opposed = "shelter", None, {}, False, []
    for who, survivor in state.party.items():
        survivor.xp += xp
        survivor.adrenaline = survivor.stress = 0
        survivor.conditions, survivor.short_of, survivor.used, survivor.unlocked = [], [], [], []
        survivor.picked, survivor.shared = (
            {band: skill for band, skill in survivor.picked.items() if band == "blue"},
            "",
        )
        survivor.hp = vitals.limits(state, who).max_hp
        for item in survivor.gear:
            item.useless = False
    if state.shelter is None and not supply_run:
        play.log("With no Shelter, everyone goes short of food, parts and medicine")
        for survivor in state.party.values():
            survivor.short_of = list(SUPPLIES)
    elif not supply_run:
        play.call(Roll(purpose="supply", title="Supply Check"))


@commands("gm")
def start_mission(play: Play) -> None:
    state: Chronicles = play.state
    if state.phase == "mission":
        raise NotAllowed("A Mission is already under way")
    state.phase, state.day, state.supply_check = "mission", state.day + 1, None
    play.step("the start of the Mission", "A Mission begins")
    for who, survivor in state.party.items():
        survivor.used = []
        if "food" in survivor.short_of:
            vitals.afflict(survivor, Condition(name="Weakened", lasting=True))
        vitals.settle(play, who)


@commands("gm")
def boost(play: Play, who: str = "all", objective: bool = True) -> None:
    """+5 Adrenaline, and for an Objective 5 XP."""
    state: Chronicles = play.state
    chosen = state.party if who == "all" else {who: state.survivor(who)}
    names = "everyone" if who == "all" else chosen[who].name
    play.step("the Objective" if objective else "the boost", f"+5 Adrenaline{' and +5 XP' * objective} for {names}")
    for each, survivor in chosen.items():
        survivor.xp += 5 * objective
        vitals.gain(play, each, adrenaline=5 * (state.phase == "mission"))


class SupplyRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        supply = self._supply(state, roll)
        return [f"{supply.title()} is running low", f"Everyone rolls {SUPPLIES[supply][0].title()}"]

    def follows(self, play: Scene, roll: Roll) -> None:
        state, supply = play.state, self._supply(play.state, roll)
        stocked = state.shelter.assets.count(f"{supply.title()} supplies") if state.shelter else 0
        state.supply_check = SupplyCheck(supply=supply, successes=stocked, waiting=list(state.party))
        play.log(f"The Shelter's supplies give {plural(stocked, 'success', 'successes')}" * bool(stocked))
        play.call(*(request("forage", who, SUPPLIES[supply][0], f"Supply Check ({supply})") for who in state.party))

    def _supply(self, state: Chronicles, roll: Roll) -> Supply:
        return list(SUPPLIES)[(d6_row(state, roll.dice[0].face) - 1) // 2]


class ForageRoll(ActionRoll):
    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        state, check = play.state, play.state.supply_check
        if check is None or who not in check.waiting:
            return
        check.successes += result.successes
        check.waiting = [other for other in check.waiting if other != who and other in state.party]
        if not check.waiting:
            short, state.supply_check = max(len(state.party) - check.successes, 0), None
            play.log(f"Supply Check: {check.successes} of {len(state.party)}, so {short or 'nobody'} goes short")
            if short:
                vitals.decide(play, Decision(kind="shortage", what=check.supply, amount=short))


@commands("gm")
def go_short(play: Play, decision: str, who: str) -> None:
    state: Chronicles = play.state
    found, survivor = state.decided(decision, "shortage"), state.survivor(who)
    if found.what in survivor.short_of:
        raise NotAllowed(f"{survivor.name} cannot take that shortage")
    survivor.short_of = [*survivor.short_of, found.what]  # type: ignore[list-item]
    play.step(f"{survivor.name}'s shortage", f"{survivor.name} will have: {SUPPLIES[survivor.short_of[-1]][1]}")
    found.amount -= 1
    if found.amount:
        state.decisions[decision] = found


class PastimeRoll(ActionRoll):
    """A Shelter Action, named in `about`."""

    def pool(self, state: Chronicles, who: str, ask: Ask) -> Pool:
        pool, asset = super().pool(state, who, ask), PASTIMES[ask.about][1]
        pool.parts += [(asset, 1)] * bool(state.shelter and asset in state.shelter.assets)
        return pool

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [f"+{result.successes} XP"] * (ask.about == "Study")

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        survivor = play.state.survivor(who)
        survivor.used.append("pastime")
        survivor.xp += result.successes * (ask.about == "Study")


@commands("gm")
def found_shelter(play: Play, size: Annotated[int, Field(ge=1, le=6)] | None = None) -> None:
    """With no size, it is rolled. Either way its openings and Assets are."""
    play.step("the new Shelter")
    if size is None:
        play.call(Roll(purpose="shelter size", title="Shelter size", detail={"d66": True}))
    else:
        _lay_out(play, size)


class SizeRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [f"Size {row(state.library.tables['Shelter size'], d66(state, roll))}"]

    def follows(self, play: Scene, roll: Roll) -> None:
        _lay_out(play, int(named(self.says(play.state, roll)[0][5:], list("123456"), "Shelter size")))


class OpeningsRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [", ".join("door" if die.face <= 3 else "window" for die in roll.dice)]

    def follows(self, play: Scene, roll: Roll) -> None:
        if play.state.shelter:
            play.state.shelter.openings += map(_opening, self.says(play.state, roll)[0].split(", "))


class AssetRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [row(state.library.tables["Shelter asset"], d66(state, roll))]

    def follows(self, play: Scene, roll: Roll) -> None:
        if play.state.shelter:
            add_asset(play, self.says(play.state, roll)[0])


@commands("gm")
def add_asset(play: Play, asset: Name) -> None:
    shelter = _shelter(play.state)
    shelter.assets = [*shelter.assets, asset]
    play.name = f"the {asset}"
    if asset == "Reinforced opening":
        plain = [each for each in shelter.openings if each.max_hp == _OPENINGS[each.kind][0]]
        windows = [each for each in plain if each.kind == "window"]
        for opening in windows[:2] if len(windows) > 1 else plain[:1]:
            opening.hp = opening.max_hp = opening.max_hp * 2


@commands("gm")
def edit_shelter(
    play: Play, part: Literal["opening", "asset", "all"], index: Count = 0, hp: Small | None = None
) -> None:
    """Set an opening's HP, lose an Asset, or abandon it all."""
    shelter = _shelter(play.state)
    play.step("a change to the Shelter")
    if part == "all":
        play.state.shelter = None
    elif index >= len(shelter.assets if part == "asset" else shelter.openings):
        raise BadInput(f"The Shelter has no such {part}")
    elif part == "asset":
        del shelter.assets[index]
    elif hp is not None:
        shelter.openings[index].hp, shelter.openings[index].max_hp = hp, max(hp, shelter.openings[index].max_hp)


@commands("gm")
def assault_round(play: Play) -> None:
    """The fight's enemies batter the Shelter. The first call starts the assault, with every enemy outside."""
    state: Chronicles = play.state
    shelter, strength = _shelter(state), horde.attacks(state)
    if not strength:
        raise NotAllowed("Start a fight first: its enemies are the ones who assault the Shelter")
    play.step("the assault's round")
    if not shelter.assault:
        shelter.assault, shelter.inside = True, 0
        if "Alarm" in shelter.assets:
            play.log("The alarm gives the Survivors a free round")
            return
    share, odd = divmod(max(strength - shelter.inside, 0), len(shelter.openings))
    for index, opening in enumerate(shelter.openings):
        force = share + (index < odd)
        if opening.hp:
            opening.hp = max(opening.hp - force, 0)
            play.log(f"{opening.kind.title()} {index + 1} takes {force}: {opening.hp or 'broken, 0'} HP left")
        elif force:
            shelter.inside += min(force, _OPENINGS[opening.kind][1])
            play.log(f"{min(force, _OPENINGS[opening.kind][1])} Strength gets in by {opening.kind} {index + 1}")


@commands("gm")
def end_assault(play: Play) -> None:
    shelter = _shelter(play.state)
    play.step("the end of the assault", "The assault is over")
    for asset in shelter.assets:
        detail = {"dice": 2 if shelter.inside else 1, "asset": asset}
        play.call(Roll(purpose="wreckage", title=f"Damage to the {asset}", detail=detail))
    shelter.assault, shelter.inside, play.state.fight = False, 0, None


class WreckageRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return ["Destroyed" if any(die.face == HEAD for die in roll.dice) else "Intact"]

    def follows(self, play: Scene, roll: Roll) -> None:
        shelter = play.state.shelter
        if shelter and roll.detail["asset"] in shelter.assets and any(die.face == HEAD for die in roll.dice):
            shelter.assets.remove(roll.detail["asset"])


def _lay_out(play: Scene, size: int) -> None:
    play.state.shelter = Shelter(size=size, openings=[_opening("door")])
    if size > 1:
        play.call(Roll(purpose="openings", title="Openings", detail={"dice": size - 1}))
    play.call(*[Roll(purpose="asset", title="Shelter Asset", detail={"d66": True})] * size)


def _opening(kind: str) -> Opening:
    return Opening.model_validate({"kind": kind, "hp": _OPENINGS[kind][0], "max_hp": _OPENINGS[kind][0]})


def _shelter(state: Chronicles) -> Shelter:
    if state.shelter is None:
        raise NotAllowed("The Survivors have no Shelter")
    return state.shelter
