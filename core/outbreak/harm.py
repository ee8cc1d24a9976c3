"""A blow: the Defense against it, its damage, and the Injury it threatens."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import Die
from adrenatray.core.model import small
from adrenatray.core.outbreak import arithmetic, checks, party, saves
from adrenatray.core.outbreak.arithmetic import ENDURANCE, STAR, total
from adrenatray.core.outbreak.character import Character, InjuryKind
from adrenatray.core.outbreak.checks import DAMAGE, Save
from adrenatray.core.outbreak.library import UNARMED, Dice, Harm
from adrenatray.core.outbreak.plans import Blow, Plan
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay, Wound
from adrenatray.core.outbreak.tallies import Tally, slow
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import Message, term

commands = Commands()
KILLS = "kills"  # a feat
_MORE_PER_STAR: dict[Harm, int] = {"slashing": 1, "piercing": 2, "gunshot": 2, "radiation": 2}
_CUTS: list[InjuryKind] = ["flesh wound", "open wound"]
_INJURIES: dict[Harm, list[InjuryKind]] = {
    "bludgeoning": ["bone"],
    "thermal": ["burn", "frostbite", *_CUTS],
    "radiation": ["burn", *_CUTS],
    "electrical": ["flesh wound"],
    "poison": ["poisoned"],
    "infection": ["infection"],
}
_HAND_TO_HAND = (*UNARMED, "Martial Arts")
_MOST_DICE_AT_FIRST = 24
_MOST_DICE = 50  # with those that ★ adds


def injuries_from(harm: Harm) -> list[InjuryKind]:
    return _INJURIES.get(harm, _CUTS)


@commands("gm", activity=Activity.PLAY)
def inflict(play: OutbreakPlay, who: str, dice: Dice, type: Harm) -> None:
    """Damage from a hazard."""
    play.step(Say.the_hazard_to(name=play.state.character(who).name))
    strike(play, None, Blow(target=who, type=type, dice=dice))


def strike(play: OutbreakPlay, attacker: str | None, blow: Blow) -> None:
    state = play.state
    victim = state.cast.get(blow.target)
    if victim is None or not victim.hp:
        return
    if _is_immune(state, victim, blow.type):
        play.log(Say.is_immune_to(name=victim.name, type=term(blow.type)))
        return
    unthrown, deadly = _defend(play, victim, blow)
    if unthrown or deadly:
        due = unthrown + len(deadly)
        dice = min(due, _MOST_DICE_AT_FIRST)
        if due > dice:
            play.log(Say.more_dice_are_due(count=due - dice))
        damage = Damage(target=blow.target, type=blow.type, dice=dice, item=blow.item, skill=blow.skill)
        roll = damage.roll_with(deadly, victim, attacker)
        if attacker and _victim_throws(state, attacker, victim):
            damage.dealt_by = attacker
            roll.who = blow.target
            roll.title = Say.damage_from(name=state.cast[attacker].name)
        if blow.type == "poison":
            resist = PoisonSave(dice=dice, deadly=deadly)
            roll = resist.asked_of(state, blow.target, ENDURANCE, Say.endurance_against_poison())
        play.call(roll)
    if blow.viral and attacker and not victim.opponent:
        _infect(play, state.cast[attacker], blow)


def _victim_throws(state: Outbreak, attacker: str, victim: Character) -> bool:
    """So that a horde's blows cost the GM nothing."""
    return bool(state.cast[attacker].opponent) and state.plans[attacker].is_automatic and not victim.opponent


class Damage(Purpose[Outbreak]):
    key = "damage"

    target: str
    type: Harm
    dice: int
    item: str = ""
    skill: str = ""
    dealt_by: str = ""  # where its victim throws it

    def roll_with(self, deadly: list[int], victim: Character, attacker: str | None) -> Roll:
        roll = self.roll(Say.damage_to(name=victim.name), attacker)
        roll.dice = [Die(kind=DAMAGE, face=face) for face in deadly]
        return roll

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        return {DAMAGE: min(self._due(state, roll), _MOST_DICE)}

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        hint = term(self.type.title())
        if more := _MORE_PER_STAR.get(self.type):
            hint = Say.each_adds_dice(type=hint, count=more)
        return [hint, *self._left_out(state, roll)]

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        damage = self._damage(state, roll)
        victim = state.cast.get(self.target)
        is_killed = (
            victim and victim.opponent and 0 < victim.hp == arithmetic.suffer(state, victim.model_copy(), damage)
        )
        return Outcome(
            headline=Say.damage_damage(damage=damage),
            lines=self._left_out(state, roll),
            feats={KILLS: 1} if is_killed else {},
        )

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        if self.target not in state.cast or not state.cast[self.target].hp:
            return
        stars = roll.faces(DAMAGE).count(STAR)
        wounds = len(state.wounds)
        hurt(play, self.target, self._damage(state, roll), self.type)
        kinds = injuries_from(self.type)
        if self.dealt_by and len(state.wounds) > wounds and len(kinds) == 1:  # so the GM has nothing to pick
            saves.save_against(play, state.wounds.pop(), kinds[0])
        if self.type == "bludgeoning" and state.cast[self.target].hp:
            slow(play, self.target, stars)
        attacker = self.dealt_by or roll.who or ""
        if stars and attacker in state.cast and self.skill and state.library.skills[self.skill].hurts_self:
            hurt(play, attacker, stars, "bludgeoning")

    def _due(self, state: Outbreak, roll: Roll) -> int:
        faces = roll.faces(DAMAGE)
        return self.dice + _MORE_PER_STAR.get(self.type, 0) * faces.count(STAR) + checks.explosions(state, faces)

    def _left_out(self, state: Outbreak, roll: Roll) -> list[Message]:
        beyond = self._due(state, roll) - _MOST_DICE
        return [Say.more_dice_are_due(count=beyond)] if beyond > 0 else []

    def _damage(self, state: Outbreak, roll: Roll) -> int:
        gear = state.library.gear.get(self.item)
        return total(roll.faces(DAMAGE), star=arithmetic.damage_star(gear))


class PoisonSave(Save):
    """Each DoS resists one Damage die, or one point of what the Poisoned Injury deals."""

    key = "poison save"

    dice: int = 0
    deadly: list[int] = []
    points: int = 0

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        resisted = max(degrees, 0)
        victim = play.state.character(roll.who)
        if resisted:
            play.log(Say.resists_of_poison(name=victim.name, number=min(resisted, self.dice + self.points)))
        drain(play, roll.roller, self.points - resisted, "poison")
        unthrown, deadly = arithmetic.defended(self.dice - len(self.deadly), self.deadly, resisted)
        if unthrown or deadly:
            damage = Damage(target=roll.roller, type="poison", dice=unthrown + len(deadly))
            play.call(damage.roll_with(deadly, victim, None))


def drain(play: OutbreakPlay, who: str, damage: int, kind: Harm) -> None:
    """What an Injury or a symptom deals. Not being a new wound, it undoes no treatment."""
    if damage > 0 and play.state.character(who).hp:
        _suffer(play, who, damage, kind)


def hurt(play: OutbreakPlay, who: str, damage: int, kind: Harm) -> None:
    for injury in play.state.character(who).injuries:
        if injury.kind in injuries_from(kind):
            injury.treated = False
            injury.treating = 0
    _suffer(play, who, damage, kind)


def _suffer(play: OutbreakPlay, who: str, damage: int, kind: Harm) -> None:
    lost = _take(play, who, damage)
    victim = play.state.character(who)
    if lost and victim.hp and not victim.opponent:
        play.state.wounds.append(Wound(who=who, type=kind, hp=lost))
    elif lost and not victim.hp:
        fall(play, victim)


class Festering(Tally):
    """What untreated Infections deal at a natural healing. An HP lost to them brings Sepsis, and no new Injury."""

    key = "festering"

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=Say.damage_damage(damage=self.amount(roll)), good=False)

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        victim = play.state.character(roll.who)
        lost = _take(play, roll.roller, amount)
        infection = next((each for each in victim.injuries if each.kind == "infection" and not each.treated), None)
        if lost and not victim.hp:
            fall(play, victim)
        elif lost and infection:
            infection.hp = small(infection.hp + lost)
            infection.sepsis = small(infection.sepsis + lost)
            play.log(Say.has_sepsis(name=victim.name))


def _take(play: OutbreakPlay, who: str, damage: int) -> int:
    """Returns the HP lost."""
    state = play.state
    victim = state.character(who)
    lost = arithmetic.suffer(state, victim, damage)
    play.log(
        Say.damage_taken(
            name=victim.name, damage=damage, hp=victim.hp, other_damage=victim.damage, threshold=state.threshold(victim)
        )
    )
    if lost and state.round:
        state.bloodied.append(who)
    return lost


def fall(play: OutbreakPlay, victim: Character) -> None:
    """Their last HP is gone."""
    if victim.opponent:
        play.banner("note", Say.is_destroyed_banner(name=victim.name), cue="" if play.state.foes else "victory")
        play.tell(Say.is_destroyed_told(name=victim.name))
        return
    play.banner("alarm", Say.is_dead(name=victim.name), cue="fall")
    play.tell(Say.dies(name=victim.name))
    party.mourn(play, victim, "death")
    saves.turn_if_overcome(play, victim)


def _is_immune(state: Outbreak, victim: Character, harm: Harm) -> bool:
    breed = state.breed(victim)
    return (breed is not None and harm in breed.immune) or (state.undead(victim) and harm in ("poison", "radiation"))


def _defend(play: OutbreakPlay, victim: Character, blow: Blow) -> tuple[int, list[int]]:
    """The dice that get through: how many are still to throw, and the Deadly ones. Defense lasts once a round."""
    state = play.state
    plan = state.plans.setdefault(blow.target, Plan(speed=[], done=True)) if state.round else Plan()
    guard = plan.guard if _can_be_parried(state, victim, blow) else 0
    defense = 0 if blow.no_defense else guard + max(_defense(state, victim, blow) - plan.defense_used, 0)
    unthrown, deadly = arithmetic.defended(blow.dice, blow.deadly, defense)
    removed = blow.dice + len(blow.deadly) - unthrown - len(deadly)
    parried = min(guard, removed)  # first, since their other Defense may yet stop a shot
    plan.guard -= parried
    plan.defense_used = small(plan.defense_used + removed - parried)
    if removed:
        play.log(Say.defense_removes_dice(name=victim.name, count=removed))
    return unthrown, deadly


def _can_be_parried(state: Outbreak, victim: Character, blow: Blow) -> bool:
    skill = state.library.skills.get(blow.skill)
    if skill is None or _ignores_defense(state, victim, blow.type):
        return False
    return skill.melee or blow.skill in _HAND_TO_HAND


def _defense(state: Outbreak, victim: Character, blow: Blow) -> int:
    breed = state.breed(victim)
    gear = state.library.gear.get(blow.item)
    if _ignores_defense(state, victim, blow.type) or (breed and breed.swarm and gear and gear.shotgun):
        return 0
    defense = victim.defense + state.boost(victim, "defense", state.occasion(victim, blow.skill))
    if state.undead(victim) and blow.type in ("bludgeoning", "thermal", "electrical"):
        defense += victim.size
    if breed and blow.type == "bludgeoning":
        defense += breed.blunt_defense
    if gear:
        defense -= gear.penetration
    return max(defense, 0)


def _ignores_defense(state: Outbreak, victim: Character, harm: Harm) -> bool:
    if harm == "gunshot":
        return state.rulings.mixed_piercing == "ignores_defense"
    if harm == "thermal":
        return not state.undead(victim)
    return harm in ("piercing", "radiation", "infection")


def _infect(play: OutbreakPlay, biter: Character, blow: Blow) -> None:
    state = play.state
    breed = state.breed(biter)
    if breed is None:
        return
    needs = breed.viral + biter.viral
    if breed.viral_grows:
        needs += state.level
    skill = saves.best_skill(state, state.character(blow.target), "infection")
    save = saves.BiteSave(strain=biter.opponent, viral=blow.viral, needs=needs)
    play.call(save.asked_of(state, blow.target, skill, Say.against_infection_dos(skill=term(skill), needs=needs)))
