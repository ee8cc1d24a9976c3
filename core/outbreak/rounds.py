"""Intent, Check, Resolution. Outside an encounter, a single check goes through the same steps by itself."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Choice, Commands, Play
from adrenatray.core.model import Count, Name, named
from adrenatray.core.outbreak import arithmetic, checks
from adrenatray.core.outbreak.arithmetic import HEADSHOT, STAR, total
from adrenatray.core.outbreak.checks import Check, Pool, Scene, faces
from adrenatray.core.outbreak.library import Dice
from adrenatray.core.outbreak.state import Carried, Intent, Outbreak, Plan
from adrenatray.core.outbreak.tallies import tally
from adrenatray.core.table import Roll

commands = Commands()
MOVES = {"crawl": 1, "walk": 1, "double time": 2, "sprint": 2, "stand up": 2, "reload": 2}


@commands("own")
def declare(
    play: Play,
    who: str,
    action: Name,
    item: str = "",
    target: str = "",
    range: Annotated[int, Field(ge=0, le=2)] = 0,
    difficulty: Dice = 0,
    volley: Annotated[int, Field(ge=0, le=3)] = 0,
) -> None:
    """`action` is a skill, a move, or a weapon that the character carries."""
    state: Outbreak = play.state
    character, library = state.character(who), state.library
    weapons = [each.name for each in character.gear if each.name in library.gear and library.gear[each.name].skill]
    action = named(action, [*weapons, *library.skills, *MOVES], "skill, move or carried weapon")
    item = action if action in weapons else item and named(item, [each.name for each in character.gear], "carried item")
    held = checks.used_item(state, character, item)
    if not character.hp or (state.round and (state.phase != "intent" or character.carried.lost_round)):
        raise NotAllowed(f"{character.name} cannot declare an action now")
    if not state.round and (who in state.plans or (action in MOVES and action != "reload")):
        raise NotAllowed(
            f"{character.name} is still busy with a check" if who in state.plans else "Moves need an encounter"
        )
    if held and action != "reload" and (held[0].exhausted or held[0].durability == 0):
        raise NotAllowed(f"The {item} is {'exhausted' if held[0].exhausted else 'broken'}")
    skill = (
        ""
        if action in MOVES
        else named(library.gear[item].skill, library.skills, "skill")
        if action in weapons
        else action
    )
    label = action.title() if action in MOVES else action
    label += f" at {state.character(target).name}" if target else ""
    intent = Intent(
        skill=skill, label=label, item=item, target=target, range=range, difficulty=difficulty, volley=volley
    )
    intent.speed = MOVES.get(action, 0)
    play.step(f"{character.name}'s intent", f"{character.name} declares: {label}")
    if action == "reload":
        for each in character.gear:
            if each.name == item or (not item and each.name in weapons):
                each.dp, each.exhausted = 0, False
    if state.round or skill:
        plan = state.plans.setdefault(who, Plan())
        plan.intents = [*plan.intents, intent]
    if skill and not state.round:
        _call_checks(play, who)


@commands("own")
def withdraw(play: Play, who: str, index: Count) -> None:
    plan = play.state.plans.get(who)
    if not plan or index >= len(plan.intents) or play.state.phase != "intent" or not play.state.round:
        raise NotAllowed("That action cannot be withdrawn now")
    play.step(f"withdrawing {plan.intents.pop(index).label}")


@commands("gm")
def oppose(play: Play, who: str, skill: Name, other: str, other_skill: Name) -> None:
    """Outside an encounter. Inside one, Grapple is opposed by itself."""
    state: Outbreak = play.state
    if who == other or state.round:
        raise BadInput("An opposed check needs two characters, outside an encounter")
    declare(play, who, named(skill, state.library.skills, "skill"), target=other)
    state.plans[who].intents[0].versus = named(other_skill, state.library.skills, "skill")


@commands("gm")
def next_phase(play: Play) -> None:
    state: Outbreak = play.state
    if not state.round:
        state.round, state.phase, state.plans = 1, "intent", {}
        play.step("starting the encounter", "Round 1: declare intents")
    elif state.phase == "intent":
        state.plans = {who: plan for who, plan in state.plans.items() if plan.intents}
        state.phase = "check"
        play.step("the Check phase")
        for who, character in state.cast.items():
            character.carried.lost_round = False
            if who in state.plans:
                _call_checks(play, who)
        start_resolution(play)
    elif state.phase == "check":
        play.step("going on without the checks still due")
        state.plans = {who: plan for who, plan in state.plans.items() if plan.rolled}
        start_resolution(play)
    else:
        _end_round(play)


@commands("gm")
def end_encounter(play: Play, how: Literal["over", "flee"] = "over") -> None:
    state: Outbreak = play.state
    foes = [who for who, each in state.cast.items() if each.opponent]
    play.step("ending the encounter", "The survivors flee" if how == "flee" else "The encounter is over")
    if how == "flee" and (standing := sum(state.cast[who].hp > 0 for who in foes)):
        play.call(tally("Risk for fleeing", "risk", standing))
    state.round, state.phase, state.plans, state.fired, state.bloodied = 0, "intent", {}, [], []
    state.cast = {who: each for who, each in state.cast.items() if who not in foes}
    state.wounds = [wound for wound in state.wounds if wound.who in state.cast]
    for character in state.cast.values():
        character.carried = Carried(dos=character.carried.dos)


def order(state: Outbreak) -> list[str]:
    """Those still to resolve: lowest Speed first, then survivors, then higher Perception."""

    def place(who: str) -> tuple[int, bool, int]:
        return sum(state.plans[who].speed or []), bool(state.cast[who].opponent), -state.cast[who].perception

    ready = (who for who, plan in state.plans.items() if plan.rolled and not plan.done and not plan.waiting)
    return sorted((who for who in ready if state.cast[who].hp), key=place)


def acting(state: Outbreak) -> list[str]:
    return order(state) if not state.round else order(state)[: state.phase == "resolution"]


def start_resolution(play: Scene) -> None:
    state = play.state
    if (
        state.round
        and state.phase == "check"
        and all(plan.rolled and not plan.waiting for plan in state.plans.values())
    ):
        state.phase = "resolution"
        play.log(
            "Order: " + ", ".join(f"{state.cast[who].name} {sum(state.plans[who].speed or [])}" for who in order(state))
        )


class ActionCheck(Check):
    def rerolls(self, state: Outbreak, roll: Roll) -> list[int]:
        intent = _intent(state, roll)
        held = checks.used_item(state, state.character(roll.who), intent.item) if intent else None
        left = held[1].fire_control - sum(die.first is not None for die in roll.dice) if held else 0
        dice = [at for at, die in enumerate(roll.dice) if die.kind == "depletion" and die.first is None]
        return sorted(dice, key=lambda at: -(roll.dice[at].face % STAR))[: max(left, 0)]

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        state, who, intent = play.state, roll.who or "", _intent(play.state, roll)
        if intent is None or intent.degrees is not None:
            return
        plan, character = state.plans[who], state.character(who)
        plan.speed = [*(plan.speed or []), *(total([face]) for face in faces(roll, "speed"))]
        if intent.skill:
            skill = state.library.skills[intent.skill]
            intent.degrees, intent.deadly = self.thrown(state, roll).degrees, faces(roll, "damage")
            state.add_risk(skill.catastrophe_risk * (intent.degrees <= -HEADSHOT))
            plan.bonus += intent.volley
            self._wear(play, who, intent, faces(roll, "depletion"))
            versus = intent.versus or intent.skill * skill.opposed
            if versus and intent.target in state.cast:
                plan.waiting += 1
                title = f"{versus} against {character.name}"
                about = {"about": "opposed", "against": who, "intent": roll.detail["intent"]}
                play.call(checks.save_request(state, intent.target, versus, title, **about))
        start_resolution(play)

    def _wear(self, play: Scene, who: str, intent: Intent, depletion: list[int]) -> None:
        state = play.state
        if not (held := checks.used_item(state, state.character(who), intent.item)):
            return
        (item, gear), durability = held, held[0].durability
        arithmetic.deplete(item, gear, depletion, 1 + intent.volley, state.rulings)
        play.log(f"The {item.name} is exhausted" * item.exhausted)
        play.log(f"The {item.name} is down to Durability {item.durability}" * (item.durability != durability))
        if state.library.skills[intent.skill].firearm and f"{who} {item.name}" not in state.fired:
            state.fired += [f"{who} {item.name}"] * bool(state.round)
            if gear.shotgun:
                play.call(tally("Risk for the shotgun", "risk", 1, d3=True))
            else:
                state.add_risk(1)
                play.log("Gunfire: +1 Risk")


def _intent(state: Outbreak, roll: Roll) -> Intent | None:
    intents = state.plans[roll.who].intents if roll.who in state.plans else []
    return intents[roll.detail["intent"]] if 0 <= roll.detail["intent"] < len(intents) else None


def _call_checks(play: Scene, who: str) -> None:
    """Each check throws its own d% and Difficulty. Speed is thrown once, with the first."""
    character, plan = play.state.character(who), play.state.plans[who]
    carried, character.carried = character.carried, Carried()
    pools = [checks.pool_for(play.state, character, intent) for intent in plan.intents]
    speed = min(sum(pool.speed for pool in pools) + carried.speed, 99) * bool(play.state.round)
    rolled = [at for at, intent in enumerate(plan.intents) if intent.skill] or [0]
    plan.bonus += carried.dos
    for at in rolled:
        first, pool = at == rolled[0], pools[at]
        harder = (len(pools) - 1 + carried.actions + carried.difficulty) * pool.percentile
        update = {"intent": at, "speed": speed * first, "difficulty": min(pool.difficulty + harder, 99)}
        update["depletion"] = min(pool.depletion + carried.depletion * first, 99)
        detail = Pool.model_validate(pool.model_dump() | update).model_dump()
        play.call(Roll(purpose="check", who=who, title=plan.intents[at].label, detail=detail))


def _end_round(play: Scene) -> None:
    state = play.state
    play.step(f"the end of round {state.round}")
    for who, character in state.cast.items():
        if who in state.plans and sum(state.plans[who].speed or []) >= state.rulings.lose_round_at:
            character.carried.lost_round = True
            play.log(f"{character.name} is too slow, and loses the next Intent phase")
        if state.undead(character) and who not in state.bloodied and character.damage:
            character.damage = 0
            play.log(f"{character.name} shrugs off its damage")
    state.round, state.phase, state.plans, state.bloodied = state.round + 1, "intent", {}, []
    play.log(f"Round {state.round}: declare intents")
