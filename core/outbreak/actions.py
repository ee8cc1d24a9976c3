"""The check of a declared action, and the one that opposes it."""

from adrenatray.core.contract.purpose import Choice
from adrenatray.core.model import small
from adrenatray.core.outbreak import arithmetic, checks
from adrenatray.core.outbreak.arithmetic import HEADSHOT, say, total
from adrenatray.core.outbreak.checks import DAMAGE, DEPLETION, SPEED, Check, Pool, Save
from adrenatray.core.outbreak.library import GRAPPLE, Gear
from adrenatray.core.outbreak.plans import Intent, Plan
from adrenatray.core.outbreak.state import Firearm, Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import MoreRisk
from adrenatray.core.outbreak.traits import Occasion, Stat
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term


def drop_plan(state: Outbreak, who: str) -> None:
    """What they declared is not carried out."""
    plan = state.plans.pop(who)
    for intent in reversed(plan.intents):
        take_back_reload(state, who, intent)


def take_back_reload(state: Outbreak, who: str, intent: Intent) -> None:
    gear = list(state.character(who).gear)
    for before in intent.reloaded:
        item = next((item for item in gear if item.name == before.name), None)
        if item:
            gear = [other for other in gear if other is not item]
            item.dp = before.dp
            item.exhausted = before.exhausted


def call_checks(play: OutbreakPlay, who: str) -> None:
    for check in make_checks(play.state, who):
        play.call(check.roll(play.state.plans[who].intents[check.intent].label, who))


def make_checks(state: Outbreak, who: str) -> list["ActionCheck"]:
    """Each check throws its own d% and Difficulty. Speed is thrown once, with the first. What was carried is spent."""
    character = state.character(who)
    plan = state.plans[who]
    carried = character.carried
    character.carried = carried.beyond_a_pool()
    plan.bonus += carried.dos
    pools = [checks.pool_for(state, character, intent) for intent in plan.intents]
    speed = small(sum(pool.speed for pool in pools) + carried.speed) if state.round else 0
    harder = len(pools) - 1 + carried.actions + carried.difficulty
    rolled = [at for at, intent in enumerate(plan.intents) if intent.skill] or [0]
    made = []
    for at in rolled:
        check = ActionCheck(intent=at, **pools[at].model_dump())
        check.on_the_sheet = _share_of(pools, at, rolled[0])
        check.speed = 0
        if at == rolled[0]:
            check.speed = speed
            check.depletion = small(check.depletion + carried.depletion)
        if check.percentile:
            check.difficulty = small(check.difficulty + harder)
        made.append(check)
    return made


def _share_of(pools: list[Pool], at: int, first: int) -> Pool:
    return pools[at].model_copy(update={"speed": small(sum(pool.speed for pool in pools)) if at == first else 0})


class ActionCheck(Check):
    key = "check"

    intent: int  # which of the character's it answers

    def from_the_sheet(self, state: Outbreak, roll: Roll) -> Pool | None:
        intent = self.intent_of(state, roll)
        if intent is None or self.on_the_sheet is None:
            return None
        intents = state.plans[roll.roller].intents
        character = state.character(roll.who)
        pools = [Pool() if each.is_a_defence else checks.pool_for(state, character, each) for each in intents]
        pool = _share_of(pools, self.intent, self.intent)
        if not (state.round and self.on_the_sheet.speed):
            pool.speed = self.on_the_sheet.speed
        if any(each.item == intent.item for each in intents if each is not intent):  # they are made at once
            pool.depletion = self.on_the_sheet.depletion
        return pool

    def occasion(self, state: Outbreak, roll: Roll) -> Occasion | None:
        intent = self.intent_of(state, roll)
        if intent is None or not intent.skill:
            return None
        return state.occasion(state.character(roll.who), intent.skill, intent.item)

    def rerolls(self, state: Outbreak, roll: Roll) -> list[int]:
        """Each point of Fire Control rerolls one Depletion die, the worst first. So do some Abilities."""
        gear = self._gear(state, roll)
        if gear is None:
            return []
        star = arithmetic.depletion_star(gear)
        allowed = gear.fire_control + self._boost(state, roll, "rerolls")
        left = allowed - len([die for die in roll.dice if die.first is not None])
        dice = [at for at, die in enumerate(roll.dice) if die.kind == DEPLETION and die.first is None]
        return sorted(dice, key=lambda at: -total([roll.dice[at].face], star))[: max(left, 0)]

    def total_of(self, state: Outbreak, roll: Roll, kind: str) -> int:
        gear = self._gear(state, roll)
        stars = {DEPLETION: arithmetic.depletion_star(gear), DAMAGE: arithmetic.damage_star(gear)}
        thrown = total(roll.faces(kind), stars.get(kind, arithmetic.STAR_VALUE))
        return max(thrown + self._boost(state, roll, "depletion total"), 0) if kind == DEPLETION else thrown

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        intent = self.intent_of(play.state, roll)
        if intent is None or intent.degrees is not None:
            return
        plan = play.state.plans[roll.roller]
        plan.speed = [*(plan.speed or []), *(total([face]) for face in roll.faces(SPEED))]
        if intent.skill:
            self._score(play, roll, intent)

    def cancelled(self, play: OutbreakPlay, roll: Roll) -> None:
        """The action is not taken. With no other, the character is free."""
        state = play.state
        plan = state.plans.get(roll.roller)
        intent = self.intent_of(state, roll)
        if plan is None or intent is None:
            return
        others = [each.detail for each in play.table.unfinished if each.who == roll.who]
        later = [check for check in others if isinstance(check, ActionCheck)]
        if later and plan.speed is None:  # Speed is thrown with the first check that is
            later[0].speed = small(later[0].speed + self.speed)
        intent.skill = ""
        intent.label = Say.cancelled(action=intent.label)
        if not later and plan.speed is None:
            drop_plan(state, roll.roller)

    def intent_of(self, state: Outbreak, roll: Roll) -> Intent | None:
        intents = state.plans[roll.who].intents if roll.who in state.plans else []
        return intents[self.intent] if self.intent < len(intents) else None

    def _gear(self, state: Outbreak, roll: Roll) -> Gear | None:
        intent = self.intent_of(state, roll)
        held = checks.held_item(state, state.character(roll.who), intent) if intent else None
        return held.gear if held else None

    def _boost(self, state: Outbreak, roll: Roll, stat: Stat) -> int:
        occasion = self.occasion(state, roll)
        return state.boost(state.character(roll.who), stat, occasion) if occasion else 0

    def _score(self, play: OutbreakPlay, roll: Roll, intent: Intent) -> None:
        state = play.state
        who = roll.roller
        plan = state.plans[who]
        skill = state.library.skills[intent.skill]
        thrown = self.thrown(state, roll)
        intent.degrees = thrown.net
        intent.deadly = roll.faces(DAMAGE)
        state.character(who).carried.dof = 0
        if thrown.degrees <= -HEADSHOT:
            state.add_risk(skill.catastrophe_risk)
        if thrown.degrees <= -HEADSHOT and not state.character(who).opponent:
            play.banner("alarm", Say.catastrophe_for(name=state.character(who).name), who=who, cue="trouble")
        plan.bonus += intent.volley + state.character(who).carried.aim.pop(intent.skill, 0)
        _wear(play, who, intent, roll.faces(DEPLETION), self._boost(state, roll, "depletion total"))
        versus = intent.versus or (intent.skill if skill.opposed else "")
        if versus and intent.target in state.cast and state.cast[intent.target].hp:
            plan.waiting += 1
            title = Say.versus_against_name(versus=term(versus), name=state.character(who).name)
            save = OpposedSave(against=who, intent=self.intent, skill=versus)
            play.call(save.asked_of(state, intent.target, versus, title))


class OpposedSave(Save):
    key = "opposed save"

    against: str
    intent: int  # of theirs
    skill: str = GRAPPLE

    def cancelled(self, play: OutbreakPlay, roll: Roll) -> None:
        """The action goes unopposed."""
        super().cancelled(play, roll)
        if plan := play.state.plans.get(self.against):
            plan.waiting = max(plan.waiting - 1, 0)

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        plan = state.plans.get(self.against)
        defence = self.settle(state, roll)
        if plan is None or self.intent >= len(plan.intents):
            return
        intent = plan.intents[self.intent]
        defender = state.character(roll.who)
        attack = intent.degrees or 0
        gap = abs(attack - defence)
        winner = state.character(self.against) if attack > defence else defender
        if gap:
            play.log(Say.against_wins_by_dod(attack=say(attack), defence=say(defence), name=winner.name, gap=gap))
        else:
            play.log(Say.against_a_tie(attack=say(attack), defence=say(defence)))
        plan.waiting = max(plan.waiting - 1, 0)
        # A winner who succeeded turns the loser's DoF into DoS, and then they give no Risk.
        taken_over = min(attack, defence) < 0 < max(attack, defence)
        if attack > defence:
            intent.degrees = arithmetic.opposed(attack, defence) or attack
            intent.difference = small(gap)
        else:
            intent.degrees = min(attack, 0)
            plan.forgiven = taken_over
            if won := arithmetic.opposed(defence, attack):
                self._turn_the_tables(play, roll.roller, won)
        if defence < 0 and not (taken_over or defender.opponent):
            checks.give_risk(play, -defence)

    def _turn_the_tables(self, play: OutbreakPlay, who: str, won: int) -> None:
        """They spend them at their own place in the round, or first if they declared nothing."""
        state = play.state
        label = Say.skill_against_name(skill=term(self.skill), name=state.character(self.against).name)
        plan = state.plans.get(who)
        if plan is None or plan.done:
            plan = state.plans[who] = Plan(speed=[], is_automatic=state.plans[self.against].is_automatic)
        plan.intents.append(
            Intent(skill=self.skill, label=label, target=self.against, degrees=won, difference=small(won))
        )
        play.log(Say.may_spend_dos(name=state.character(who).name, won=won))


def _wear(play: OutbreakPlay, who: str, intent: Intent, depletion: list[int], plus: int) -> None:
    state = play.state
    held = checks.held_item(state, state.character(who), intent)
    if held is None or not checks.uses_up(held, intent):
        return
    item, gear, _ = held
    durability = item.durability
    arithmetic.deplete(item, gear, depletion, 1 + intent.volley, state.rulings, plus)
    if item.exhausted:
        play.log(Say.the_is_exhausted(item=term(item.name)))
    if item.durability != durability:
        play.log(Say.is_down_to_durability(item=term(item.name), durability=item.durability or 0))
    firearm = Firearm(who=who, item=item.name)
    if not state.library.skills[intent.skill].firearm or firearm in state.fired:
        return
    if state.round:
        state.fired.append(firearm)
    if gear.shotgun:
        play.call(MoreRisk(d3=True).roll(Say.risk_for_shotgun()))
    else:
        state.add_risk(1)
        play.log(Say.gunfire_1_risk())
