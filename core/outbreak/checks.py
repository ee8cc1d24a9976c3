"""Checks: building the pool, and reading it in one go."""

from dataclasses import dataclass, replace
from typing import Annotated, Final, NamedTuple

from pydantic import Field

from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import Kind
from adrenatray.core.model import MOST_SMALL, Model, Small, small, within
from adrenatray.core.outbreak import arithmetic, describing
from adrenatray.core.outbreak.arithmetic import HEADSHOT, STAR, Burdens, say, total
from adrenatray.core.outbreak.character import Character, Item
from adrenatray.core.outbreak.library import FIRST_AID, IMPROVISED, PILOT, Dice, Gear
from adrenatray.core.outbreak.plans import Intent
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import Occasion
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term

TENS = "tens"
ONES = "ones"
DIFFICULTY: Final = "difficulty"
SPEED: Final = "speed"
DAMAGE = "damage"
DEPLETION: Final = "depletion"
_STAR = {STAR: "star"}
KINDS = {
    TENS: Kind("Tens", "green", "d100", label="tens"),
    ONES: Kind("Ones", "yellow", "d10", label="ones"),
    DIFFICULTY: Kind("Difficulty", "black", icons=_STAR),
    SPEED: Kind("Speed", "blue", icons=_STAR),
    DAMAGE: Kind("Damage", "red", icons=_STAR),
    DEPLETION: Kind("Depletion", "white", icons=_STAR),
}
_NAVIGATION = "Navigation"
_MOST_OF_A_KIND = 14  # so that four kinds and the d% fit in one throw
_HIGHEST_TARGET = 999
_MOST = {"target": _HIGHEST_TARGET, DIFFICULTY: MOST_SMALL, SPEED: MOST_SMALL, DAMAGE: 12, DEPLETION: MOST_SMALL}
_ON_ONESELF = 2  # these three are First Aid's dice
_WITHOUT_GEAR = 2
_SPEED_AN_HP = 2
_STRONG_ENOUGH = 3  # the Strength bonus that heavy gear needs


class Pool(Model):
    target: Annotated[int, Field(ge=0, le=_HIGHEST_TARGET)] = 0
    difficulty: Small = 0
    speed: Small = 0
    damage: Dice = 0
    depletion: Small = 0
    percentile: bool = True  # False for a move, which throws only Speed

    @property
    def d5s(self) -> dict[str, int]:
        return {DIFFICULTY: self.difficulty, SPEED: self.speed, DAMAGE: self.damage, DEPLETION: self.depletion}


class Held(NamedTuple):
    item: Item
    gear: Gear
    entry: str  # that gear's name in the library


@dataclass(frozen=True)
class Thrown:
    degrees: int  # as rolled
    working: Message
    net: int  # with those that traits and Tactics add


def held_item(state: Outbreak, character: Character, intent: Intent) -> Held | None:
    """In melee, something that the library does not know is an improvised weapon."""
    item = character.item(intent.item)
    if item is None:
        return None
    if gear := state.gear_of(item):
        return Held(item, _as_used(gear, intent.skill), item.entry)
    skill = state.library.skills.get(intent.skill)
    return Held(item, state.library.gear[IMPROVISED], IMPROVISED) if skill and skill.melee else None


def _as_used(gear: Gear, skill: str) -> Gear:
    """A vehicle's multiplier is for Navigation alone."""
    return gear.model_copy(update={"multipliers": [0]}) if gear.range and skill != _NAVIGATION else gear


def uses_up(held: Held, intent: Intent) -> bool:
    """Only driving burns fuel."""
    return not held.gear.range or intent.skill == PILOT


def weapons(state: Outbreak, character: Character) -> list[Item]:
    return [item for item in character.gear if (gear := state.gear_of(item)) and gear.skill]


def improvised(state: Outbreak, character: Character) -> list[Item]:
    """What else they could swing. A name that is a skill's would mean the skill."""
    return [item for item in character.gear if not (state.gear_of(item) or item.name in state.library.skills)]


def pool_for(state: Outbreak, character: Character, intent: Intent, occasion: Occasion | None = None) -> Pool:
    """For one action alone. The round adds what several actions cost."""
    if not intent.skill:
        overload = arithmetic.overload(state, character)
        return Pool(percentile=False, speed=small(intent.speed + overload + arithmetic.hindrance(character)))
    occasion = occasion or state.occasion(character, intent.skill, intent.item)
    breed = state.breed(character)
    difficulty, slowness = arithmetic.burdens(state, character, intent.skill)
    pace = breed.speed if breed else state.library.skills[intent.skill].speed
    multiplier = 0
    pool = Pool()
    if held := held_item(state, character, intent):
        item, gear, _ = held
        multiplier = gear.multipliers[min(intent.range, len(gear.multipliers) - 1)]
        if gear.speed is not None:
            pace = gear.speed
        if character.bonus("S") < _STRONG_ENOUGH:
            slowness += gear.heavy_speed
            difficulty += gear.heavy_difficulty
        pool.damage = gear.deadly
        if item.capacity and gear.action != "manual" and uses_up(held, intent):
            pool.depletion = small(item.dp + 1 + intent.volley - intent.eased.count(DEPLETION))
    if intent.skill == FIRST_AID:
        more = _first_aid(state, character, intent)
        difficulty += more.difficulty
        slowness += more.speed
    if state.library.skills[intent.skill].is_a_treatment:
        patient = state.cast.get(intent.target, character)
        difficulty += sum(injury.sepsis for injury in patient.injuries if not injury.treated)
    if not character.opponent:
        difficulty += _hampered(state, occasion, pace)
    if pace:  # no trait makes an action instant
        pace = max(pace + state.boost(character, "speed", occasion), 1)
    difficulty += state.boost(character, "difficulty", occasion)
    pool.target = min(arithmetic.target(state, character, intent.skill, multiplier, intent.item), _HIGHEST_TARGET)
    pool.difficulty = small(difficulty + intent.difficulty - intent.eased.count(DIFFICULTY))
    pool.speed = small(pace + slowness + intent.speed + character.more_speed - intent.eased.count(SPEED))
    return pool


def _hampered(state: Outbreak, occasion: Occasion, pace: int) -> int:
    """By the Hazards that are in force."""
    fitting = [each for each in state.lingering if occasion.skill & set(each.skills) or not each.skills]
    return sum(each.difficulty for each in fitting if pace >= each.least_speed)


def _first_aid(state: Outbreak, medic: Character, intent: Intent) -> Burdens:
    patient = state.cast.get(intent.target, medic)
    difficulty = patient.hp_lost
    if patient is medic:
        difficulty += _ON_ONESELF
    if not intent.item:
        difficulty += _WITHOUT_GEAR
    return Burdens(difficulty, _SPEED_AN_HP * patient.hp_lost)


def explosions(state: Outbreak, faces: list[int]) -> int:
    """Where ★ explodes, each one thrown calls for one more die."""
    return faces.count(STAR) if state.rulings.special_face == "explode" else 0


def give_risk(play: OutbreakPlay, failures: int) -> None:
    """For a survivor's DoF."""
    risk = play.state.risk_for(failures)
    play.state.add_risk(risk)
    play.log(Say.gm_gains_risk(risk=risk))


class Check(Purpose[Outbreak], Pool):
    """Its numbers follow the sheet while it is open, except for those that the table has changed."""

    adjustable = ("target", "difficulty", "speed", "damage", "depletion")

    on_the_sheet: Pool | None = None  # the part of its pool that came from there

    def from_the_sheet(self, state: Outbreak, roll: Roll) -> Pool | None:
        """That part, as it would be now."""
        return None

    def occasion(self, state: Outbreak, roll: Roll) -> Occasion | None:
        """What its character's traits go by."""
        return None

    def banked(self, character: Character) -> int:
        """DoS that were waiting for it, or DoF as a negative."""
        return -character.carried.dof

    def keep_up(self, state: Outbreak, roll: Roll) -> None:
        was = self.on_the_sheet
        now = self.from_the_sheet(state, roll)
        if was is None or now is None or now == was:
            return
        for field, most in _MOST.items():
            if field not in roll.adjusted:
                setattr(self, field, within(getattr(self, field) + getattr(now, field) - getattr(was, field), 0, most))
        self.on_the_sheet = now

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        wanted = {TENS: 1, ONES: 1} if self.percentile else {}
        for kind, count in self.d5s.items():
            wanted[kind] = min(count, _MOST_OF_A_KIND) + explosions(state, roll.faces(kind))
        return wanted

    def left_out(self) -> list[Message]:
        return [
            Say.left_out_of_check(count=count - _MOST_OF_A_KIND, kind=term(KINDS[kind].name), most=_MOST_OF_A_KIND)
            for kind, count in self.d5s.items()
            if count > _MOST_OF_A_KIND
        ]

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        hints = [Say.target(target=self.target)] if self.percentile else []
        wanted = self.wanted(state, roll)
        if counts := [
            Say.wanted_and_kind(wanted=wanted[kind], kind=term(KINDS[kind].name)) for kind in self.d5s if wanted[kind]
        ]:
            hints.append(joined(counts))
        hints += self.left_out()
        if occasion := self.occasion(state, roll):
            hints += describing.at_a_check(state, state.character(roll.who), occasion)
        return hints

    def thrown(self, state: Outbreak, roll: Roll) -> Thrown:
        rolled = arithmetic.percentile(sum(roll.faces(TENS)), sum(roll.faces(ONES)), state.rulings)
        difficulty = total(roll.faces(DIFFICULTY))
        result = rolled + difficulty
        working = Say.rolled_against_target(rolled=rolled, target=self.target)
        if difficulty:
            working = Say.difficulty_against(rolled=rolled, difficulty=difficulty, result=result, target=self.target)
        degrees = net = arithmetic.degrees(self.target, result)
        if occasion := self.occasion(state, roll):
            character = state.character(roll.who)
            net += state.boost(character, "dos", replace(occasion, is_a_success=degrees > 0)) + self.banked(character)
        return Thrown(degrees, working, net)

    def total_of(self, state: Outbreak, roll: Roll, kind: str) -> int:
        return total(roll.faces(kind))

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        kinds = [kind for kind in (SPEED, DAMAGE, DEPLETION) if roll.faces(kind)]
        sums = joined(
            Say.kind_and_total(kind=term(KINDS[kind].name), total=self.total_of(state, roll, kind)) for kind in kinds
        )
        if not self.percentile:
            return Outcome(headline=sums or Say.at_once(), lines=self.left_out())
        thrown = self.thrown(state, roll)
        lines = [thrown.working]
        if thrown.net != thrown.degrees:
            lines.append(Say.rolled_and_bonus(rolled=say(thrown.degrees), bonus=say(thrown.net - thrown.degrees)))
        if sums:
            lines.append(sums)
        return Outcome(
            headline=Say.headshot(degrees=say(thrown.net)) if thrown.degrees >= HEADSHOT else say(thrown.net),
            lines=[*lines, *self.left_out()],
            alarm=Say.catastrophe() if thrown.degrees <= -HEADSHOT else NOTHING,
            good=thrown.net >= 0,
            score=thrown.net,
        )


class Save(Check):
    """A check out of turn. It throws no Speed now: in an encounter it slows the next round."""

    made_with: str = ""  # a skill
    item: str = ""
    slowed: int = 0  # the Speed dice that it added to the next round

    def circumstances(self, occasion: Occasion) -> Occasion:
        """With what is particular to this kind of save."""
        return occasion

    def occasion(self, state: Outbreak, roll: Roll) -> Occasion | None:
        if roll.who not in state.cast or self.made_with not in state.library.skills:
            return None
        return self.circumstances(state.occasion(state.character(roll.who), self.made_with, self.item))

    def banked(self, character: Character) -> int:
        return super().banked(character) + character.carried.save_dos

    def from_the_sheet(self, state: Outbreak, roll: Roll) -> Pool | None:
        if self.made_with not in state.library.skills:
            return None
        intent = Intent(skill=self.made_with, item=self.item)
        pool = pool_for(state, state.character(roll.who), intent, self.occasion(state, roll))
        return Pool(target=pool.target, difficulty=pool.difficulty)

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        pass

    def settle(self, state: Outbreak, roll: Roll) -> int:
        """Its net degrees. Whatever was banked for it is used up."""
        net = self.thrown(state, roll).net
        carried = state.character(roll.who).carried
        carried.save_dos = 0
        carried.dof = 0
        return net

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        degrees = self.settle(play.state, roll)
        if degrees < 0 and not play.state.character(roll.who).opponent:
            give_risk(play, -degrees)
        self.follow(play, roll, degrees)

    def cancelled(self, play: OutbreakPlay, roll: Roll) -> None:
        character = play.state.cast.get(roll.roller)
        if character and play.state.round and character.carried.actions:
            character.carried.actions -= 1
            character.carried.speed = max(character.carried.speed - self.slowed, 0)

    def asked_of(self, state: Outbreak, who: str, skill: str, title: Message) -> Roll:
        character = state.character(who)
        occasion = self.circumstances(state.occasion(character, skill, self.item))
        pool = pool_for(state, character, Intent(skill=skill, item=self.item), occasion)
        self.target = pool.target
        self.difficulty = pool.difficulty
        self.made_with = skill
        self.on_the_sheet = Pool(target=pool.target, difficulty=pool.difficulty)
        if state.round:
            own_speed = state.library.skills[skill].save_speed
            speed = pool.speed if own_speed is None else own_speed
            self.slowed = max(speed + state.boost(character, "save speed", occasion), 0)
            character.carried.speed += self.slowed
            character.carried.actions += 1
        return self.roll(title, who)
