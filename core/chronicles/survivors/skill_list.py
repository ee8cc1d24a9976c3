"""Every Skill: its data, and a hook for each moment it changes. Hooks run in the order they stand here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args, get_type_hints

from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.survivors.moments import (
    Allowance,
    Attack,
    Dodge,
    Harm,
    Limits,
    Lock,
    Moment,
    Offer,
    Rest,
    RoundEnd,
    Search,
    SecondChance,
    Shout,
    Surprise,
    Unlock,
    Victory,
)

Hook = Callable[[Any], None]
Tier = Literal["basic", "advanced", "master", "ultimate"]
TIERS: tuple[Tier, ...] = get_args(Tier)
_BEST_ACCURACY = 2


@dataclass
class Skill:
    name: str
    tier: Tier
    effect: str
    hooks: dict[type[Moment], Hook] = field(default_factory=dict)

    def __call__(self, hook: Hook) -> Hook:
        """Hook the moment that the function's argument is annotated with."""
        self.hooks[next(iter(get_type_hints(hook).values()))] = hook
        return hook

    def act_on(self, moment: Moment) -> None:
        if hook := self.hooks.get(type(moment)):
            hook(moment)

    def extra(self, *acts: Act) -> Self:
        """Grant an extra Action each round, to be spent on one of `acts`."""
        self.hooks[Allowance] = lambda allowance: allowance.grant_extra(*acts)
        return self

    def offer(self, offer: Offer) -> Self:
        self.hooks[Allowance] = lambda allowance: allowance.offer(offer)
        return self


SKILLS: dict[str, Skill] = {}


def _skill(name: str, tier: Tier, effect: str) -> Skill:
    SKILLS[name] = Skill(name, tier, effect)
    return SKILLS[name]


# Weapons. Those that replace a number come before those that add to it.


@_skill("Ambidextrous", "master", "Any two identical weapons are Dual")
def _ambidextrous(attack: Attack) -> None:
    if attack.paired:
        attack.dual = True


@_skill("Slugger", "advanced", "Melee Damage is at least 2")
def _slugger(attack: Attack) -> None:
    if attack.melee:
        attack.damage = max(attack.damage, 2)


@_skill("Super Strength", "ultimate", "+1 melee Damage")
def _super_strength(attack: Attack) -> None:
    if attack.melee:
        attack.damage += 1


@_skill("Bullseye", "ultimate", "+1 ranged Damage")
def _bullseye(attack: Attack) -> None:
    if attack.ranged:
        attack.damage += 1


@_skill("Barbarian", "ultimate", "In melee, may take one weapon die per enemy").offer(Offer.MELEE_SWARM)
def _barbarian(attack: Attack) -> None:
    if attack.melee and attack.style == "swarm":
        attack.swarming = True


@_skill("Full Auto", "ultimate", "When shooting, may take one weapon die per enemy").offer(Offer.RANGED_SWARM)
def _full_auto(attack: Attack) -> None:
    if attack.ranged and attack.style == "swarm":
        attack.swarming = True


@_skill("Charge", "master", "A melee attack as the Support Action, with its Damage in bonus dice").offer(Offer.CHARGE)
def _charge(attack: Attack) -> None:
    if attack.style == "charge":
        attack.bonus_dice += attack.damage


@_skill("Swordmaster", "advanced", "+1 melee die, +2 with Dual weapons")
def _swordmaster(attack: Attack) -> None:
    if attack.melee:
        attack.bonus_dice += attack.weapons


@_skill("Gunslinger", "advanced", "+1 ranged die, +2 with Dual weapons")
def _gunslinger(attack: Attack) -> None:
    if attack.ranged:
        attack.bonus_dice += attack.weapons


@_skill("Precision", "master", "Weapons force one face lower")
def _precision(attack: Attack) -> None:
    attack.accuracy = max(attack.accuracy - 1, _BEST_ACCURACY)


@_skill("Reaper", "master", "One more hit on any attack that hits")
def _reaper(attack: Attack) -> None:
    attack.extra_hits += 1


@_skill("Longshot", "basic", "+1 maximum Range")
def _longshot(attack: Attack) -> None:
    if attack.ranged:
        attack.max_range += 1


@_skill("Point-Blank", "basic", "Any gun works at Range 0, and picks its targets there")
def _point_blank(attack: Attack) -> None:
    if attack.ranged and attack.at_range == 0:
        attack.min_range = 0
        attack.free_target = True


_low_profile = _skill("Low Profile", "basic", "Safe from Friendly Fire, and never Noisy with a weapon")


@_low_profile
def _quiet(attack: Attack) -> None:
    attack.noisy = False


@_low_profile
def _out_of_the_way(harm: Harm) -> None:
    if harm.friendly_fire:
        harm.amount = 0


# Extra Actions.

_skill("Blitz", "master", "An extra ranged attack").extra(Act.RANGED)
_skill("Bloodlust", "master", "An extra melee attack").extra(Act.MELEE)
_skill("Fast", "master", "An extra Disengage or Evade").extra(Act.DISENGAGE, Act.EVADE)
_skill("Field Medic", "basic", "An extra First Aid").extra(Act.FIRST_AID)
_skill("Sniper", "basic", "An extra Aim").extra(Act.AIM)
_skill("Steady Hand", "basic", "An extra Draw, Pick Up or Reload").extra(Act.DRAW, Act.PICK_UP, Act.RELOAD)
BORN_LEADER = _skill("Born Leader", "basic", "Gives another Survivor a Support Action, though not to Evade")
BORN_LEADER.offer(Offer.LEAD)
LIFESAVER = _skill("Lifesaver", "basic", "Gives another Survivor a Disengage").offer(Offer.SAVE)
BROTHER_IN_ARMS = _skill("Brother in Arms", "ultimate", "Lends one Skill, up to Master, to everyone at Range 0")


@_skill("Improvised Weapon", "advanced", "An extra attack with whatever is to hand")
def _improvised(allowance: Allowance) -> None:
    allowance.offer(Offer.IMPROVISED)
    allowance.grant_extra(Act.IMPROVISED)


@_skill("Combat Reflexes", "advanced", "An extra attack in the first round")
def _combat_reflexes(allowance: Allowance) -> None:
    if allowance.first_round:
        allowance.grant_extra(Act.CLOSE_ATTACK)


@_skill("Dual Expert", "advanced", "Dual weapons may attack with the Support Action")
def _dual_expert(allowance: Allowance) -> None:
    if allowance.both_hands:
        allowance.as_support += (Act.MELEE, Act.RANGED)


@_skill("Sidestep", "advanced", "May spend the first round at Range 1")
def _sidestep(allowance: Allowance) -> None:
    if allowance.first_round:
        allowance.offer(Offer.SIDESTEP)


@_skill("Taunt", "basic", "An extra Make Noise, which draws no wave").extra(Act.MAKE_NOISE)
def _taunt(shout: Shout) -> None:
    shout.noisy = False


@_skill("Break-In", "basic", "Opens ordinary locks silently; doors take no Action in a fight").extra(Act.SECURITY)
def _break_in(lock: Lock) -> None:
    lock.opens = True


@_skill("Scavenger", "basic", "One more Search in each area, even in a fight").extra(Act.SCAVENGE)
def _scavenger(search: Search) -> None:
    search.extra += 1


# Getting away.

_hit_and_run = _skill("Hit & Run", "advanced", "After hitting, Disengage as the Support Action with a die per hit")


@_hit_and_run
def _run(allowance: Allowance) -> None:
    if allowance.scored:
        allowance.as_support += (Act.DISENGAGE,)


@_hit_and_run
def _momentum(dodge: Dodge) -> None:
    if dodge.disengage and dodge.as_support:
        dodge.dice += dodge.hits


@_skill("Slippery", "basic", "+1 die to Evade and Disengage")
def _slippery(dodge: Dodge) -> None:
    dodge.dice += 1


@_skill("Shove", "advanced", "Disengages against Strength when that is easier, and can do it for another")
def _shove(dodge: Dodge) -> None:
    if dodge.disengage:
        dodge.needed = min(dodge.needed, dodge.strongest)
        dodge.for_others = True


@_skill("Sprint", "advanced", "Disengage needs one success fewer")
def _sprint(dodge: Dodge) -> None:
    if dodge.disengage:
        dodge.needed = max(dodge.needed - 1, 1)


@_skill("Jump", "advanced", "A Disengage with the Main Action lasts through the next round")
def _jump(dodge: Dodge) -> None:
    if dodge.disengage and not dodge.as_support:
        dodge.rounds += 1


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
    if harm.from_zombies and harm.amount > 0:
        harm.amount -= 1


IS_THAT_ALL = _skill("Is That All You've Got?", "advanced", "May take damage as Stress instead")


@IS_THAT_ALL
def _is_that_all(harm: Harm) -> None:
    harm.may_cancel = True


@_skill("Mindfulness", "ultimate", "Sheds 1 Stress after each round")
def _mindfulness(end: RoundEnd) -> None:
    end.stress = max(end.stress - 1, 0)


@_skill("Regeneration", "advanced", "A rest takes 3 hours and restores every HP")
def _regeneration(rest: Rest) -> None:
    rest.hours = 3
    rest.hp = rest.max_hp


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
