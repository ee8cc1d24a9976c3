"""HP, Stress and Adrenaline: the only code that moves them, so that limits and Skills always apply."""

from adrenatray.core.chronicles import skills
from adrenatray.core.chronicles.moments import Harm, Limits, Unlock
from adrenatray.core.chronicles.state import Chronicles, Condition, Decision, Survivor
from adrenatray.core.game import Play
from adrenatray.core.table import Roll

Scene = Play[Chronicles]


def limits(state: Chronicles, who: str) -> Limits:
    survivor = state.survivor(who)
    return skills.apply(state, who, Limits(survivor.attribute("muscle") + survivor.attribute("grit")))


def settle(play: Scene, who: str) -> None:
    """After any change to a sheet: unlock the Skills now reached, and bring every number within its limit."""
    state, survivor = play.state, play.state.survivor(who)
    survivor.adrenaline = min(survivor.adrenaline, state.rulings.track_end)
    while new := [name for name in skills.own(state, survivor) if name not in survivor.unlocked]:
        if state.phase == "shelter":
            break
        skill, gift = skills.SKILLS[new[0]], Unlock()
        survivor.unlocked.append(skill.name)
        skill.hooks.get(Unlock, lambda _: None)(gift)
        survivor.hp += gift.hp * survivor.standing
        survivor.adrenaline = min(survivor.adrenaline + gift.adrenaline, state.rulings.track_end)
        if skill.name not in survivor.skills.get("blue", []):
            play.log(f"{survivor.name} reaches {state.band(survivor).title()}: {skill.name}")
            play.banner(
                "cheer", skill.name, f"{survivor.name} is in {state.band(survivor).title()}. {skill.effect}.", who
            )
    survivor.hp = min(survivor.hp, limits(state, who).max_hp)
    survivor.stress = min(survivor.stress, state.max_stress(survivor))


def set_adrenaline(play: Scene, who: str, value: int) -> None:
    play.state.survivor(who).adrenaline = max(value, 0)
    settle(play, who)


def gain(play: Scene, who: str, *, adrenaline: int = 0, stress: int = 0, hp: int = 0) -> None:
    survivor = play.state.survivor(who)
    survivor.stress = max(min(survivor.stress + stress, 99), 0)
    survivor.hp = min(survivor.hp + hp, 99)
    if survivor.hp and (fighter := play.state.fighter(who)):
        fighter.down_in = None
    set_adrenaline(play, who, survivor.adrenaline + adrenaline)


def hurt(play: Scene, who: str, harm: Harm, cause: str, cancel: int | None = None) -> int:
    """Returns the HP lost. Unless `cancel` says how much to take as Stress, a Survivor who may do that is asked."""
    state, survivor = play.state, play.state.survivor(who)
    harm = skills.apply(state, who, harm)
    amount, notes = harm.amount, [name for name in harm.applied if cancel or "Is That All" not in name]
    room = min(state.max_stress(survivor) - survivor.stress, amount) * harm.may_cancel
    if room and cancel is None and survivor.standing:
        decide(play, Decision(kind="cancel damage", who=who, what=cause, amount=min(amount, 99)))
        return 0
    if cancelled := min(cancel or 0, room):
        survivor.stress += cancelled
        amount -= cancelled
        notes.append(f"+{cancelled} Stress")
    for item in survivor.gear:
        if item.slot != "backpack" and (soaked := min(item.hp, amount)):
            item.hp -= soaked
            amount -= soaked
            notes.append(f"{item.name} soaks {soaked}")
    lost = min(amount, survivor.hp)
    survivor.hp -= lost
    play.log(f"{survivor.name} loses {lost} HP to {cause}" + (f" ({', '.join(notes)})" if notes else ""))
    if lost and not survivor.hp:
        knock_out(play, who)
    return lost


def knock_out(play: Scene, who: str) -> None:
    name = play.state.survivor(who).name
    if play.state.fight and (fighter := play.state.fighter(who)):
        fighter.down_in = play.state.fight.round
    play.log(f"{name} is unconscious")
    play.banner("alarm", f"{name} is down", "Roll a die for the Major Injury.", who)
    play.call(Roll(purpose="injury", title="Major Injury", who=who))


def afflict(survivor: Survivor, condition: Condition) -> None:
    """The same Condition twice is no worse than its worse form."""
    same = [old for old in survivor.conditions if old.name.casefold() == condition.name.casefold()]
    if not any(old.severity == "impairing" for old in same):
        survivor.conditions = [*(old for old in survivor.conditions if old not in same), condition]


def decide(play: Scene, decision: Decision) -> None:
    play.state.decisions[f"d{play.table.next_id()}"] = decision
