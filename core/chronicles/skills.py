"""Every Skill: its data, and a hook for each moment it changes. Hooks run in the order they stand here."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_type_hints

from adrenatray.core.bands import BANDS
from adrenatray.core.chronicles.moments import (
    Allowance,
    Attack,
    Dodge,
    Harm,
    Limits,
    Lock,
    Moment,
    Rest,
    RoundEnd,
    Search,
    SecondChance,
    Shout,
    Surprise,
    Unlock,
    Victory,
)
from adrenatray.core.chronicles.state import Chronicles, Survivor

M = TypeVar("M", bound=Moment)
Hook = Callable[[Any], None]
TIERS = ("basic", "advanced", "master", "ultimate")


@dataclass
class Skill:
    name: str
    tier: str
    effect: str
    hooks: dict[type, Hook] = field(default_factory=dict)

    def __call__(self, hook: Hook) -> Hook:
        self.hooks[next(iter(get_type_hints(hook).values()))] = hook
        return hook

    def extra(self, *moves: str) -> "Skill":
        """Grant an extra Action each round, to be spent on one of `moves`."""
        self.hooks[Allowance] = lambda allowance: setattr(allowance, "extras", (*allowance.extras, moves))
        return self

    def offer(self, move: str) -> "Skill":
        self.hooks[Allowance] = lambda allowance: setattr(allowance, "offers", (*allowance.offers, move))
        return self


SKILLS: dict[str, Skill] = {}


def own(state: Chronicles, survivor: Survivor) -> list[str]:
    """One Skill for each band reached. A band that holds several gives none until the player picks."""
    names = []
    for band in BANDS[: BANDS.index(state.band(survivor)) + 1]:
        held = survivor.skills.get(band, [])
        names += held if len(held) == 1 else [name for name in held if survivor.picked.get(band) == name]
    return names


def active(state: Chronicles, who: str) -> list[Skill]:
    names = own(state, state.survivor(who))
    if not state.away(who):
        for other, lender in state.party.items():
            mine = own(state, lender)
            if lender.shared in mine and "Brother in Arms" in mine and lender.standing and not state.away(other):
                names.append(lender.shared)
    return [each for each in SKILLS.values() if each.name in names]


def apply(state: Chronicles, who: str, moment: M) -> M:
    for each in active(state, who):
        if hook := each.hooks.get(type(moment)):
            before = copy(moment)
            hook(moment)
            if moment != before:
                moment.applied += (each.name,)
    return moment


def _skill(name: str, tier: str, effect: str) -> Skill:
    SKILLS[name] = Skill(name, tier, effect)
    return SKILLS[name]


# Weapons. Those that replace a number come before those that add to it.


@_skill("Ambidextrous", "master", "Any two identical weapons are Dual")
def _ambidextrous(attack: Attack) -> None:
    attack.dual |= attack.paired


@_skill("Slugger", "advanced", "Melee Damage is at least 2")
def _slugger(attack: Attack) -> None:
    attack.damage = max(attack.damage, 2 * attack.melee)


@_skill("Super Strength", "ultimate", "+1 melee Damage")
def _super_strength(attack: Attack) -> None:
    attack.damage += attack.melee


@_skill("Bullseye", "ultimate", "+1 ranged Damage")
def _bullseye(attack: Attack) -> None:
    attack.damage += not attack.melee


@_skill("Barbarian", "ultimate", "In melee, may take one weapon die per enemy").offer("melee swarm")
def _barbarian(attack: Attack) -> None:
    attack.swarming |= attack.melee and attack.style == "swarm"


@_skill("Full Auto", "ultimate", "When shooting, may take one weapon die per enemy").offer("ranged swarm")
def _full_auto(attack: Attack) -> None:
    attack.swarming |= not attack.melee and attack.style == "swarm"


@_skill("Charge", "master", "A melee attack as the Support Action, with its Damage in bonus dice").offer("charge")
def _charge(attack: Attack) -> None:
    attack.bonus_dice += attack.damage * (attack.style == "charge")


@_skill("Swordmaster", "advanced", "+1 melee die, +2 with Dual weapons")
def _swordmaster(attack: Attack) -> None:
    attack.bonus_dice += attack.melee * (1 + attack.both_hands)


@_skill("Gunslinger", "advanced", "+1 ranged die, +2 with Dual weapons")
def _gunslinger(attack: Attack) -> None:
    attack.bonus_dice += (not attack.melee) * (1 + attack.both_hands)


@_skill("Precision", "master", "Weapons force one face lower")
def _precision(attack: Attack) -> None:
    attack.accuracy = max(attack.accuracy - 1, 2)


@_skill("Reaper", "master", "One more hit on any attack that hits")
def _reaper(attack: Attack) -> None:
    attack.extra_hits += 1


@_skill("Longshot", "basic", "+1 maximum Range")
def _longshot(attack: Attack) -> None:
    attack.max_range += not attack.melee


@_skill("Point-Blank", "basic", "Any gun works at Range 0, and picks its targets there")
def _point_blank(attack: Attack) -> None:
    if not attack.melee and attack.at_range == 0:
        attack.min_range, attack.free_target = 0, True


_low_profile = _skill("Low Profile", "basic", "Safe from Friendly Fire, and never Noisy with a weapon")


@_low_profile
def _quiet(attack: Attack) -> None:
    attack.noisy = False


@_low_profile
def _out_of_the_way(harm: Harm) -> None:
    harm.amount *= not harm.friendly_fire


# Extra Actions.

_skill("Blitz", "master", "An extra ranged attack").extra("ranged")
_skill("Bloodlust", "master", "An extra melee attack").extra("melee")
_skill("Fast", "master", "An extra Disengage or Evade").extra("disengage", "evade")
_skill("Field Medic", "basic", "An extra First Aid").extra("first aid")
_skill("Sniper", "basic", "An extra Aim").extra("aim")
_skill("Steady Hand", "basic", "An extra Draw, Pick Up or Reload").extra("draw", "pick up", "reload")
_skill("Born Leader", "basic", "Gives another Survivor a Support Action, though not to Evade").offer("lead")
_skill("Lifesaver", "basic", "Gives another Survivor a Disengage").offer("save")
_skill("Brother in Arms", "ultimate", "Lends one Skill, up to Master, to everyone at Range 0").offer("share")


@_skill("Improvised Weapon", "advanced", "An extra attack with whatever is to hand")
def _improvised(allowance: Allowance) -> None:
    allowance.offers += ("improvised",)
    allowance.extras += (("improvised",),)


@_skill("Combat Reflexes", "advanced", "An extra attack in the first round")
def _combat_reflexes(allowance: Allowance) -> None:
    allowance.extras += (("close attack",),) * allowance.first_round


@_skill("Dual Expert", "advanced", "Dual weapons may attack with the Support Action")
def _dual_expert(allowance: Allowance) -> None:
    allowance.as_support += ("melee", "ranged") * allowance.both_hands


@_skill("Sidestep", "advanced", "May spend the first round at Range 1")
def _sidestep(allowance: Allowance) -> None:
    allowance.offers += ("sidestep",) * allowance.first_round


@_skill("Taunt", "basic", "An extra Make Noise, which draws no wave").extra("make noise")
def _taunt(shout: Shout) -> None:
    shout.noisy = False


@_skill("Break-In", "basic", "Opens ordinary locks silently; doors take no Action in a fight").extra("security")
def _break_in(lock: Lock) -> None:
    lock.opens = True


@_skill("Scavenger", "basic", "One more Search in each area, even in a fight").extra("scavenge")
def _scavenger(search: Search) -> None:
    search.extra += 1


# Getting away.

_hit_and_run = _skill("Hit & Run", "advanced", "After hitting, Disengage as the Support Action with a die per hit")


@_hit_and_run
def _run(allowance: Allowance) -> None:
    allowance.as_support += ("disengage",) * allowance.scored


@_hit_and_run
def _momentum(dodge: Dodge) -> None:
    dodge.dice += dodge.hits * (dodge.disengage and dodge.as_support)


@_skill("Slippery", "basic", "+1 die to Evade and Disengage")
def _slippery(dodge: Dodge) -> None:
    dodge.dice += 1


@_skill("Shove", "advanced", "Disengages against Strength when that is easier, and can do it for another")
def _shove(dodge: Dodge) -> None:
    if dodge.disengage:
        dodge.needed, dodge.for_others = min(dodge.needed, dodge.strongest), True


@_skill("Sprint", "advanced", "Disengage needs one success fewer")
def _sprint(dodge: Dodge) -> None:
    dodge.needed = max(dodge.needed - dodge.disengage, 1)


@_skill("Jump", "advanced", "A Disengage with the Main Action lasts through the next round")
def _jump(dodge: Dodge) -> None:
    dodge.rounds += dodge.disengage and not dodge.as_support


# Staying alive.

_tough = _skill("Tough", "basic", "+2 current and maximum HP")


@_tough
def _bigger(limits: Limits) -> None:
    limits.max_hp += 2


@_tough
def _second_wind(unlock: Unlock) -> None:
    unlock.hp += 2


@_skill("Dreadnought", "master", "Ignores 1 damage in each Zombie Phase")
def _dreadnought(harm: Harm) -> None:
    harm.amount -= harm.from_zombies and harm.amount > 0


@_skill("Is That All You've Got?", "advanced", "May take damage as Stress instead")
def _is_that_all(harm: Harm) -> None:
    harm.may_cancel = True


@_skill("Mindfulness", "ultimate", "Sheds 1 Stress after each round")
def _mindfulness(end: RoundEnd) -> None:
    end.stress = max(end.stress - 1, 0)


@_skill("Regeneration", "advanced", "A rest takes 3 hours and restores every HP")
def _regeneration(rest: Rest) -> None:
    rest.hours, rest.hp = 3, rest.max_hp


@_skill("Tactician", "basic", "Never surprised")
def _tactician(surprise: Surprise) -> None:
    surprise.surprised = False


# Luck and loot.


@_skill("Adrenaline Junkie", "basic", "+4 Adrenaline on unlocking")
def _adrenaline_junkie(unlock: Unlock) -> None:
    unlock.adrenaline += 4


@_skill("Lucky", "advanced", "May throw all the dice again, once an Action")
def _lucky(chance: SecondChance) -> None:
    chance.offered = True


@_skill("Destiny", "basic", "May reroll what a Search finds")
def _destiny(search: Search) -> None:
    search.reroll = True


@_skill("Hoard", "basic", "The backpack holds 4")
def _hoard(limits: Limits) -> None:
    limits.backpack = 4


@_skill("Hold Your Nose", "basic", "Once a Mission, finds something on a beaten Horde")
def _hold_your_nose(victory: Victory) -> None:
    victory.find = True
