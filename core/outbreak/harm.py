"""Damage, Injuries, infection, and the saves against them."""

from adrenatray.core.dice import Die
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Choice, Commands, Option, Play, Prompt, Purpose
from adrenatray.core.model import Name, named, plural
from adrenatray.core.outbreak import arithmetic, checks, rounds
from adrenatray.core.outbreak.arithmetic import STAR, say, total
from adrenatray.core.outbreak.checks import Check, Pool, Scene, faces
from adrenatray.core.outbreak.library import Dice, Harm
from adrenatray.core.outbreak.state import Blow, Character, Injury, InjuryKind, Outbreak, Plan, Wound
from adrenatray.core.outbreak.tallies import slow
from adrenatray.core.table import Outcome, Roll

commands = Commands()
_MORE_PER_STAR = {"slashing": 1, "piercing": 2, "gunshot": 2, "radiation": 2}
_CUTS = ["flesh wound", "open wound"]
_INJURIES = {
    "bludgeoning": ["bone"],
    "thermal": ["burn", "frostbite", *_CUTS],
    "radiation": ["burn", *_CUTS],
    "electrical": ["flesh wound"],
    "poison": ["poisoned"],
    "infection": ["infection"],
}
_SAVES = {
    "bone": ["Dodge", "Toughness", "Martial Arts"],
    "flesh wound": ["Dodge", "Toughness", "Martial Arts"],
    "open wound": ["Dodge", "Martial Arts"],
    "burn": ["Toughness"],
    "frostbite": ["Toughness", "Survival"],
    "infection": ["Endurance", "Toughness", "Advanced Medicine"],
    "poisoned": ["Endurance", "Survival", "Toughness", "Science"],
}


def strike(play: Scene, attacker: str | None, blow: Blow) -> None:
    state, victim = play.state, play.state.cast.get(blow.target)
    if victim is None:
        return
    breed = state.breed(victim)
    if (breed and blow.type in breed.immune) or (state.undead(victim) and blow.type in ("poison", "radiation")):
        play.log(f"{victim.name} is immune to {blow.type}")
        return
    plan = state.plans.setdefault(blow.target, Plan(speed=[], done=True)) if state.round else Plan()
    defense = max(_defense(state, victim, blow) + plan.guard - plan.defense_used, 0) * (not blow.no_defense)
    bought, deadly = arithmetic.defended(blow.dice, blow.deadly, defense)
    removed = blow.dice + len(blow.deadly) - bought - len(deadly)
    plan.defense_used = min(plan.defense_used + removed, 99)
    play.log(f"{victim.name}'s Defense removes {plural(removed, 'die', 'dice')}" * bool(removed))
    if bought or deadly:
        detail = blow.model_dump() | {"dice": min(bought + len(deadly), 24), "deadly": []}
        dice = [Die(kind="damage", face=face) for face in deadly]
        play.call(Roll(purpose="damage", who=attacker, title=f"damage to {victim.name}", detail=detail, dice=dice))
    biter = state.breed(state.cast[attacker]) if attacker else None
    if blow.viral and attacker and biter and not victim.opponent:
        needs = biter.viral + state.level * biter.viral_grows + state.cast[attacker].viral
        about = {"about": "bite", "against": state.cast[attacker].opponent, "amount": blow.viral, "what": str(needs)}
        skill = _best_save(state, victim, "infection")
        play.call(checks.save_request(state, blow.target, skill, f"{skill} against infection ({needs} DoS)", **about))


class Damage(Purpose[Outbreak]):
    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        per_star = _MORE_PER_STAR.get(roll.detail["type"], 0) + (state.rulings.special_face == "explode")
        return {"damage": min(roll.detail["dice"] + per_star * faces(roll, "damage").count(STAR), 50)}

    def hints(self, state: Outbreak, roll: Roll) -> list[str]:
        more = _MORE_PER_STAR.get(roll.detail["type"])
        return [roll.detail["type"].title() + f": each ★ adds {plural(more or 0, 'die', 'dice')}" * bool(more)]

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=f"{self._damage(state, roll)} damage")

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        state, blow, stars = play.state, Blow(**roll.detail), faces(roll, "damage").count(STAR)
        if blow.target not in state.cast:
            return
        hurt(play, blow.target, self._damage(state, roll), blow.type)
        if blow.type == "bludgeoning" and state.cast[blow.target].hp:
            slow(play, blow.target, stars)
        if stars and roll.who and blow.skill and state.library.skills[blow.skill].hurts_self:
            hurt(play, roll.who, stars, "bludgeoning")

    def _damage(self, state: Outbreak, roll: Roll) -> int:
        gear = state.library.gear.get(roll.detail["item"])
        return total(faces(roll, "damage"), 0 if gear and gear.improvised else 5)


def hurt(play: Scene, who: str, damage: int, kind: Harm) -> None:
    state, victim = play.state, play.state.character(who)
    lost = arithmetic.suffer(state, victim, damage)
    play.log(f"{victim.name} takes {damage}: {victim.hp} HP, {victim.damage} of {state.threshold(victim)} damage held")
    for injury in victim.injuries:
        if injury.kind in _INJURIES.get(kind, _CUTS):
            injury.treated, injury.treating = False, 0
    state.bloodied += [who] * bool(lost and state.round)
    if lost and not victim.hp:
        play.banner(
            "note" if victim.opponent else "alarm", f"{victim.name} is {'destroyed' if victim.opponent else 'dead'}"
        )
        _maybe_turn(play, victim)
    elif lost and not victim.opponent:
        state.wounds.append(Wound(who=who, type=kind, hp=lost))


def injury_prompts(state: Outbreak) -> list[Prompt]:
    return [
        Prompt(
            f"{state.cast[wound.who].name} risks which Injury?",
            [Option(kind.title(), "threaten", {"kind": kind}) for kind in _INJURIES.get(wound.type, _CUTS)],
        )
        for wound in state.wounds[:1]
    ]


@commands("gm")
def threaten(play: Play, kind: InjuryKind) -> None:
    """The victim saves with their best skill for it."""
    state: Outbreak = play.state
    if not state.wounds:
        raise NotAllowed("No Injury is due")
    wound = state.wounds.pop(0)
    skill = _best_save(state, state.character(wound.who), kind)
    play.step("picking the Injury")
    play.call(
        checks.save_request(
            state, wound.who, skill, f"{skill} against {kind}", about="injury", what=kind, amount=wound.hp
        )
    )


@commands("gm")
def inflict(play: Play, who: str, dice: Dice, type: Harm) -> None:
    """Damage from a hazard."""
    play.step(f"the hazard to {play.state.character(who).name}")
    strike(play, None, Blow(target=who, type=type, dice=dice))


@commands("own")
def save(play: Play, who: str, skill: Name, against: str = "") -> None:
    """A reaction. Each DoS cancels one of those that `against` has yet to spend."""
    skill = named(skill, play.state.library.skills, "skill")
    play.step(f"{play.state.character(who).name}'s save")
    play.call(checks.save_request(play.state, who, skill, f"{skill} save", against=against))


class Save(Check):
    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        state, pool, score = play.state, Pool(**roll.detail), self.thrown(play.state, roll).degrees
        character, theirs = state.character(roll.who), state.plans.get(pool.against)
        if pool.about == "opposed" and theirs and pool.intent < len(theirs.intents):
            self._compare(play, character, score, pool)
        elif pool.about == "injury" and score < 0:
            character.injuries = [*character.injuries, Injury.model_validate({"kind": pool.what, "hp": pool.amount})][
                -30:
            ]
            play.log(f"{character.name} suffers: {pool.what}")
        elif pool.about == "bite" and score < max(int(pool.what), 1):
            character.injuries = [*character.injuries, Injury(kind="infection", hp=0)][-30:]
            character.viral, character.strain = min(character.viral + pool.amount, 99), pool.against
            character.symptoms = list(
                dict.fromkeys(character.symptoms + state.library.opponents[pool.against].symptoms)
            )
            play.log(f"{character.name} is infected: Viral {character.viral}")
            _maybe_turn(play, character)
        elif pool.about == "morale" and score < 0:
            lose_morale(play, character)
        elif pool.about == "fatigue" and score < 0:
            play.log(f"{character.name} must stop until a point of Fatigue is removed")
        elif not pool.about and theirs and score > 0:
            theirs.bonus -= min(score, theirs.purse)

    def _compare(self, play: Scene, defender: Character, score: int, pool: Pool) -> None:
        state = play.state
        attacker, plan = state.character(pool.against), state.plans[pool.against]
        intent = plan.intents[pool.intent]
        own, plan.waiting = intent.degrees or 0, max(plan.waiting - 1, 0)
        gap = abs(own - score)
        winner = attacker if own > score else defender
        play.log(f"{say(own)} against {say(score)}: " + (f"{winner.name} wins by {gap} DoD" if gap else "a tie"))
        taken_over = min(own, score) < 0 < max(own, score)
        if own > score:
            intent.degrees, intent.difference = arithmetic.opposed(own, score) or min(own, 0), min(gap, 99)
        else:
            intent.degrees, plan.forgiven = min(own, 0), taken_over
            play.log(f"{defender.name} may spend {arithmetic.opposed(score, own)} DoS" * bool(gap))
        if score < 0 and not (taken_over or defender.opponent):
            state.add_risk(-score * (state.level if state.rulings.risk_per_dof == "outbreak_level" else 1))
        rounds.start_resolution(play)


def lose_morale(play: Scene, character: Character) -> None:
    if character.morale:
        character.morale -= 1
        play.log(f"{character.name} loses 1 Morale: choose panic, paranoia, pinned or disunity")
    else:
        character.insanity = min(character.insanity + 1, 99)
        play.log(
            f"{character.name} gains 1 Insanity" + ", and loses control" * (character.insanity > character.bonus("W"))
        )


def _defense(state: Outbreak, victim: Character, blow: Blow) -> int:
    breed, gear, undead = state.breed(victim), state.library.gear.get(blow.item), state.undead(victim)
    pierces = blow.type == "gunshot" and state.rulings.mixed_piercing == "ignores_defense"
    if pierces or blow.type in ("piercing", "radiation", "infection") or (blow.type == "thermal" and not undead):
        return 0
    if breed and breed.swarm and gear and gear.shotgun:
        return 0
    defense = victim.defense + victim.size * (undead and blow.type in ("bludgeoning", "thermal", "electrical"))
    defense += breed.blunt_defense if breed and blow.type == "bludgeoning" else 0
    return max(defense - (gear.penetration if gear else 0), 0)


def _best_save(state: Outbreak, victim: Character, injury: str) -> str:
    return max(_SAVES[injury], key=lambda skill: arithmetic.target(state, victim, skill))


def _maybe_turn(play: Scene, character: Character) -> None:
    if not character.opponent and arithmetic.turns(character, play.state.rulings):
        character.opponent = character.strain if character.strain in play.state.library.opponents else "Infected"
        character.hp = character.max_hp = play.state.library.opponents[character.opponent].hp
        character.damage = 0
        play.log(f"{character.name} turns")
        play.banner("alarm", f"{character.name} turns", "They are an opponent now.")
