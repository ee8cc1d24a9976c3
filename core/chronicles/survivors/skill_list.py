"""Every Skill: its data, and a hook for each moment it changes. Hooks run in the order they stand here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self, get_type_hints

from adrenatray.core.chronicles.library import Tier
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
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.text.message import Message

Hook = Callable[[Any], None]
BEST_ACCURACY = 2


@dataclass
class Skill:
    name: str
    tier: Tier
    effect: Message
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


def _skill(name: str, tier: Tier, effect: Message) -> Skill:
    SKILLS[name] = Skill(name, tier, effect)
    return SKILLS[name]


# Weapons. Those that replace a number come before those that add to it.


@_skill("Ambidextrous", "master", Say.ambidextrous_effect())
def _ambidextrous(attack: Attack) -> None:
    if attack.paired:
        attack.dual = True


@_skill("Slugger", "advanced", Say.slugger_effect())
def _slugger(attack: Attack) -> None:
    if attack.melee:
        attack.damage = max(attack.damage, 2)


@_skill("Super Strength", "ultimate", Say.super_strength_effect())
def _super_strength(attack: Attack) -> None:
    if attack.melee:
        attack.damage += 1


@_skill("Bullseye", "ultimate", Say.bullseye_effect())
def _bullseye(attack: Attack) -> None:
    if attack.ranged:
        attack.damage += 1


@_skill("Barbarian", "ultimate", Say.barbarian_effect()).offer(Offer.MELEE_SWARM)
def _barbarian(attack: Attack) -> None:
    if attack.melee and attack.style == "swarm":
        attack.swarming = True


@_skill("Full Auto", "ultimate", Say.full_auto_effect()).offer(Offer.RANGED_SWARM)
def _full_auto(attack: Attack) -> None:
    if attack.ranged and attack.style == "swarm":
        attack.swarming = True


@_skill("Charge", "master", Say.charge_effect()).offer(Offer.CHARGE)
def _charge(attack: Attack) -> None:
    if attack.style == "charge":
        attack.bonus_dice += attack.damage


@_skill("Swordmaster", "advanced", Say.swordmaster_effect())
def _swordmaster(attack: Attack) -> None:
    if attack.melee:
        attack.bonus_dice += attack.weapons


@_skill("Gunslinger", "advanced", Say.gunslinger_effect())
def _gunslinger(attack: Attack) -> None:
    if attack.ranged:
        attack.bonus_dice += attack.weapons


@_skill("Precision", "master", Say.precision_effect())
def _precision(attack: Attack) -> None:
    attack.accuracy = max(attack.accuracy - 1, BEST_ACCURACY)


@_skill("Reaper", "master", Say.reaper_effect())
def _reaper(attack: Attack) -> None:
    attack.extra_hits += 1


@_skill("Longshot", "basic", Say.longshot_effect())
def _longshot(attack: Attack) -> None:
    if attack.ranged:
        attack.max_range += 1


@_skill("Point-Blank", "basic", Say.point_blank_effect())
def _point_blank(attack: Attack) -> None:
    if attack.ranged and attack.at_range == 0:
        attack.min_range = 0
        attack.free_target = True


_low_profile = _skill("Low Profile", "basic", Say.low_profile_effect())


@_low_profile
def _quiet(attack: Attack) -> None:
    attack.noisy = False


@_low_profile
def _out_of_the_way(harm: Harm) -> None:
    if harm.friendly_fire:
        harm.amount = 0


# Extra Actions.

_skill("Blitz", "master", Say.blitz_effect()).extra(Act.RANGED)
_skill("Bloodlust", "master", Say.bloodlust_effect()).extra(Act.MELEE)
_skill("Fast", "master", Say.fast_effect()).extra(Act.DISENGAGE, Act.EVADE)
_skill("Field Medic", "basic", Say.field_medic_effect()).extra(Act.FIRST_AID)
_skill("Sniper", "basic", Say.sniper_effect()).extra(Act.AIM)
_skill("Steady Hand", "basic", Say.steady_hand_effect()).extra(Act.DRAW, Act.PICK_UP, Act.RELOAD)
BORN_LEADER = _skill("Born Leader", "basic", Say.born_leader_effect()).offer(Offer.LEAD)
LIFESAVER = _skill("Lifesaver", "basic", Say.lifesaver_effect()).offer(Offer.SAVE)
BROTHER_IN_ARMS = _skill("Brother in Arms", "ultimate", Say.brother_in_arms_effect())


@_skill("Improvised Weapon", "advanced", Say.improvised_weapon_effect())
def _improvised(allowance: Allowance) -> None:
    allowance.offer(Offer.IMPROVISED)
    allowance.grant_extra(Act.IMPROVISED)


@_skill("Combat Reflexes", "advanced", Say.combat_reflexes_effect())
def _combat_reflexes(allowance: Allowance) -> None:
    if allowance.first_round:
        allowance.grant_extra(Act.CLOSE_ATTACK)


DUAL_EXPERT = _skill("Dual Expert", "advanced", Say.dual_expert_effect())


@DUAL_EXPERT
def _dual_expert(allowance: Allowance) -> None:
    if allowance.both_hands:
        allowance.as_support += (Act.MELEE, Act.RANGED)


@_skill("Sidestep", "advanced", Say.sidestep_effect())
def _sidestep(allowance: Allowance) -> None:
    if allowance.first_round:
        allowance.offer(Offer.SIDESTEP)


@_skill("Taunt", "basic", Say.taunt_effect()).extra(Act.MAKE_NOISE)
def _taunt(shout: Shout) -> None:
    shout.noisy = False


@_skill("Break-In", "basic", Say.break_in_effect()).extra(Act.SECURITY)
def _break_in(lock: Lock) -> None:
    lock.opens = True


@_skill("Scavenger", "basic", Say.scavenger_effect()).extra(Act.SCAVENGE)
def _scavenger(search: Search) -> None:
    search.extra += 1


# Getting away.

HIT_AND_RUN = _skill("Hit & Run", "advanced", Say.hit_and_run_effect())


@HIT_AND_RUN
def _run(allowance: Allowance) -> None:
    if allowance.scored:
        allowance.as_support += (Act.DISENGAGE,)


@HIT_AND_RUN
def _momentum(dodge: Dodge) -> None:
    if dodge.disengage and dodge.as_support:
        dodge.dice += dodge.hits


@_skill("Slippery", "basic", Say.slippery_effect())
def _slippery(dodge: Dodge) -> None:
    dodge.dice += 1


@_skill("Shove", "advanced", Say.shove_effect())
def _shove(dodge: Dodge) -> None:
    if dodge.disengage:
        dodge.needed = min(dodge.needed, dodge.strongest)
        dodge.for_others = True


@_skill("Sprint", "advanced", Say.sprint_effect())
def _sprint(dodge: Dodge) -> None:
    if dodge.disengage:
        dodge.needed = max(dodge.needed - 1, 1)


@_skill("Jump", "advanced", Say.jump_effect())
def _jump(dodge: Dodge) -> None:
    if dodge.disengage and not dodge.as_support:
        dodge.rounds += 1


# Staying alive.

_tough = _skill("Tough", "basic", Say.tough_effect())


@_tough
def _bigger(limits: Limits) -> None:
    limits.max_hp += 2


@_tough
def _second_wind(unlock: Unlock) -> None:
    unlock.hp += 2


@_skill("Dreadnought", "master", Say.dreadnought_effect())
def _dreadnought(harm: Harm) -> None:
    if harm.from_zombies and harm.amount > 0 and not harm.has_ignored:
        harm.amount -= 1
        harm.has_ignored = True


IS_THAT_ALL = _skill("Is That All You've Got?", "advanced", Say.is_that_all_youve_got_effect())


@IS_THAT_ALL
def _is_that_all(harm: Harm) -> None:
    harm.may_cancel = True


@_skill("Mindfulness", "ultimate", Say.mindfulness_effect())
def _mindfulness(end: RoundEnd) -> None:
    end.stress = max(end.stress - 1, 0)


@_skill("Regeneration", "advanced", Say.regeneration_effect())
def _regeneration(rest: Rest) -> None:
    rest.hours = 3
    rest.hp = rest.max_hp


@_skill("Tactician", "basic", Say.tactician_effect())
def _tactician(surprise: Surprise) -> None:
    surprise.surprised = False


# Luck and loot.


@_skill("Adrenaline Junkie", "basic", Say.adrenaline_junkie_effect())
def _adrenaline_junkie(unlock: Unlock) -> None:
    unlock.adrenaline += 4


@_skill("Lucky", "advanced", Say.lucky_effect())
def _lucky(chance: SecondChance) -> None:
    chance.offered = True


@_skill("Destiny", "basic", Say.destiny_effect())
def _destiny(search: Search) -> None:
    search.reroll = True


@_skill("Hoard", "basic", Say.hoard_effect())
def _hoard(limits: Limits) -> None:
    limits.backpack = 4


@_skill("Hold Your Nose", "basic", Say.hold_your_nose_effect())
def _hold_your_nose(victory: Victory) -> None:
    victory.find = True
