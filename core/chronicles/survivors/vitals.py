"""HP, Stress and Adrenaline: the only code that moves them, so that limits and Skills always apply."""

from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Cause, DamageOrStress
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.injuries import InjuryRoll
from adrenatray.core.chronicles.survivors.moments import Harm, Limits, Unlock, credited
from adrenatray.core.chronicles.survivors.skill_list import IS_THAT_ALL, Skill
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.model import MOST_SMALL, small
from adrenatray.core.text.message import term
from adrenatray.core.tray import flow


def limits(state: Chronicles, who: str) -> Limits:
    survivor = state.survivor(who)
    return skills.apply(state, who, Limits(survivor.attribute("muscle") + survivor.attribute("grit")))


def max_hp(state: Chronicles, who: str) -> int:
    return limits(state, who).max_hp


def settle(play: ChroniclesPlay, who: str) -> None:
    """After any change to a sheet: unlock the Skills now reached, and bring every number within its limit."""
    state = play.state
    survivor = state.survivor(who)
    if survivor.hp and (fighter := state.fighter(who)):
        fighter.down_in = None
    survivor.adrenaline = min(survivor.adrenaline, state.rulings.track_end)
    while state.on_mission and (new := [name for name in skills.own(state, survivor) if name not in survivor.unlocked]):
        _unlock(play, who, skills.every(state)[new[0]])
    survivor.hp = min(survivor.hp, max_hp(state, who))
    survivor.stress = min(survivor.stress, state.max_stress(survivor))


def set_adrenaline(play: ChroniclesPlay, who: str, value: int) -> None:
    """HP that a fall out of a band takes away comes back with the band."""
    survivor = play.state.survivor(who)
    most_before = max_hp(play.state, who)
    survivor.adrenaline = max(value, 0)
    most = max_hp(play.state, who)
    if most < most_before:
        survivor.hp_set_aside = max(min(survivor.hp, most_before) - most, 0)
    elif most > most_before and survivor.standing:
        survivor.hp = small(survivor.hp + survivor.hp_set_aside)
        survivor.hp_set_aside = 0
    settle(play, who)


def gain(play: ChroniclesPlay, who: str, *, adrenaline: int = 0, stress: int = 0, hp: int = 0) -> None:
    survivor = play.state.survivor(who)
    survivor.stress = small(survivor.stress + stress)
    survivor.hp = small(survivor.hp + hp)
    set_adrenaline(play, who, survivor.adrenaline + adrenaline)


def heal_fully(play: ChroniclesPlay, who: str) -> None:
    gain(play, who, hp=MOST_SMALL)


def hurt(play: ChroniclesPlay, who: str, harm: Harm, cause: Cause, as_stress: int | None = None) -> int:
    """Returns the HP lost. Unless told how much to take `as_stress`, a Survivor who may do that is asked."""
    state = play.state
    survivor = state.survivor(who)
    harm = skills.apply(state, who, harm)
    damage = harm.amount
    bearable = min(state.stress_left(survivor), damage) if harm.may_cancel else 0
    if bearable and as_stress is None and survivor.standing:
        ask_for(play, DamageOrStress(who=who, cause=cause, damage=small(damage)))
        return 0
    notes = [term(name) for name in harm.applied if as_stress or name != IS_THAT_ALL.name]
    if borne := min(as_stress or 0, bearable):
        survivor.stress += borne
        damage -= borne
        notes.append(Say.plus_stress(borne=borne))
    for item in survivor.gear:
        if soaked := min(item.soaks, damage):
            item.hp -= soaked
            damage -= soaked
            notes.append(Say.soaks(item=term(item.name), soaked=soaked))
    lost = min(damage, survivor.hp)
    survivor.hp -= lost
    play.log(credited(Say.loses_hp_to(name=survivor.name, lost=lost, cause=term(cause)), notes))
    if lost and not survivor.hp:
        knock_out(play, who)
    return lost


def knock_out(play: ChroniclesPlay, who: str) -> None:
    name = play.state.survivor(who).name
    if fighter := play.state.fighter(who):
        fighter.down_in = play.state.current_fight().round
    play.log(Say.is_unconscious(name=name))
    play.banner("alarm", Say.is_down(name=name), Say.roll_die_for_major_injury(), who, cue="fall")
    play.tell(Say.goes_down(name=name))
    play.call(InjuryRoll().roll(Say.major_injury(), who))


def take_back_the_fall(play: ChroniclesPlay, who: str) -> None:
    """HP that is put back before the Major Injury is rolled was never lost."""
    table = play.table
    for roll in table.unfinished:
        if roll.who == who and isinstance(roll.detail, InjuryRoll):
            flow.withdraw(play, roll)
            table.banners = [banner for banner in table.banners if (banner.who, banner.cue) != (who, "fall")]
            play.log(Say.no_major_injury_after_all(name=play.state.survivor(who).name))


def _unlock(play: ChroniclesPlay, who: str, skill: Skill) -> None:
    state = play.state
    survivor = state.survivor(who)
    survivor.unlocked.append(skill.name)
    gift = Unlock()
    skill.act_on(gift)
    if survivor.standing:
        survivor.hp = small(survivor.hp + gift.hp)
    survivor.adrenaline = min(survivor.adrenaline + gift.adrenaline, state.rulings.track_end)
    if skill.name not in survivor.skills.get("blue", []):
        band = term(next((band for band, held in survivor.skills.items() if skill.name in held)).title())
        play.log(Say.reaches(name=survivor.name, band=band, skill=term(skill.name)))
        play.banner(
            "cheer", term(skill.name), Say.in_band(name=survivor.name, band=band, effect=skill.effect), who, cue="skill"
        )
        play.tell(Say.reaches_told(name=survivor.name, band=band, skill=term(skill.name)))
