"""Checks: building the pool, and reading it in one go."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import Kind
from adrenatray.core.model import MOST_SMALL, Model, Small, small, within
from adrenatray.core.outbreak import arithmetic
from adrenatray.core.outbreak.arithmetic import HEADSHOT, STAR, Burdens, say, total
from adrenatray.core.outbreak.library import FIRST_AID, Dice, Gear
from adrenatray.core.outbreak.state import Character, Intent, Item, Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term

TENS = "tens"
ONES = "ones"
DIFFICULTY = "difficulty"
SPEED = "speed"
DAMAGE = "damage"
DEPLETION = "depletion"
_STAR = {STAR: "star"}
KINDS = {
    TENS: Kind("Tens", "green", "d100", label="tens"),
    ONES: Kind("Ones", "yellow", "d10", label="ones"),
    DIFFICULTY: Kind("Difficulty", "black", icons=_STAR),
    SPEED: Kind("Speed", "blue", icons=_STAR),
    DAMAGE: Kind("Damage", "red", icons=_STAR),
    DEPLETION: Kind("Depletion", "white", icons=_STAR),
}
_MOST_OF_A_KIND = 14  # so that four kinds and the d% fit in one throw
_MOST_OVERLOAD_DICE = 20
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


@dataclass(frozen=True)
class Thrown:
    degrees: int
    working: Message


def held_item(state: Outbreak, character: Character, name: str) -> Held | None:
    item = next((item for item in character.gear if item.name == name), None)
    gear = state.library.gear.get(name)
    return Held(item, gear) if item and gear else None


def weapons(state: Outbreak, character: Character) -> list[Item]:
    gear = state.library.gear
    return [item for item in character.gear if item.name in gear and gear[item.name].skill]


def pool_for(state: Outbreak, character: Character, intent: Intent) -> Pool:
    """For one action alone. The round adds what several actions cost."""
    if not intent.skill:
        return Pool(percentile=False, speed=intent.speed + min(arithmetic.overload(character), _MOST_OVERLOAD_DICE))
    breed = state.breed(character)
    difficulty, slowness = arithmetic.burdens(state, character, intent.skill)
    pace = breed.speed if breed else state.library.skills[intent.skill].speed
    multiplier = 0
    pool = Pool()
    if held := held_item(state, character, intent.item):
        item, gear = held
        multiplier = gear.multipliers[min(intent.range, len(gear.multipliers) - 1)]
        if gear.speed is not None:
            pace = gear.speed
        if character.bonus("S") < _STRONG_ENOUGH:
            slowness += gear.heavy_speed
            difficulty += gear.heavy_difficulty
        pool.damage = gear.deadly
        if item.capacity and gear.action != "manual":
            pool.depletion = small(item.dp + 1 + intent.volley)
    if intent.skill == FIRST_AID:
        more = _first_aid(state, character, intent)
        difficulty += more.difficulty
        slowness += more.speed
    if state.library.skills[intent.skill].is_a_treatment:
        patient = state.cast.get(intent.target, character)
        difficulty += sum(injury.sepsis for injury in patient.injuries if not injury.treated)
    pool.target = min(arithmetic.target(state, character, intent.skill, multiplier), _HIGHEST_TARGET)
    pool.difficulty = small(difficulty + intent.difficulty)
    pool.speed = small(pace + slowness + intent.speed + character.more_speed)
    return pool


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

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        hints = [Say.target(target=self.target)] if self.percentile else []
        wanted = self.wanted(state, roll)
        if counts := [
            Say.wanted_and_kind(wanted=wanted[kind], kind=term(KINDS[kind].name)) for kind in self.d5s if wanted[kind]
        ]:
            hints.append(joined(counts))
        return hints

    def thrown(self, state: Outbreak, roll: Roll) -> Thrown:
        rolled = arithmetic.percentile(sum(roll.faces(TENS)), sum(roll.faces(ONES)), state.rulings)
        difficulty = total(roll.faces(DIFFICULTY))
        result = rolled + difficulty
        working = Say.rolled_against_target(rolled=rolled, target=self.target)
        if difficulty:
            working = Say.difficulty_against(rolled=rolled, difficulty=difficulty, result=result, target=self.target)
        return Thrown(arithmetic.degrees(self.target, result), working)

    def total_of(self, state: Outbreak, roll: Roll, kind: str) -> int:
        return total(roll.faces(kind))

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        kinds = [kind for kind in (SPEED, DAMAGE, DEPLETION) if roll.faces(kind)]
        sums = joined(
            Say.kind_and_total(kind=term(KINDS[kind].name), total=self.total_of(state, roll, kind)) for kind in kinds
        )
        if not self.percentile:
            return Outcome(headline=sums or Say.at_once())
        thrown = self.thrown(state, roll)
        return Outcome(
            headline=Say.headshot(degrees=say(thrown.degrees)) if thrown.degrees >= HEADSHOT else say(thrown.degrees),
            lines=[thrown.working, sums] if sums else [thrown.working],
            alarm=Say.catastrophe() if thrown.degrees <= -HEADSHOT else NOTHING,
            good=thrown.degrees > 0,
            score=thrown.degrees,
        )


class Save(Check):
    """A check out of turn. It throws no Speed now: in an encounter it slows the next round."""

    made_with: str = ""  # a skill
    slowed: int = 0  # the Speed dice that it added to the next round

    def from_the_sheet(self, state: Outbreak, roll: Roll) -> Pool | None:
        if self.made_with not in state.library.skills:
            return None
        pool = pool_for(state, state.character(roll.who), Intent(skill=self.made_with))
        return Pool(target=pool.target, difficulty=pool.difficulty)

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        pass

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        degrees = self.thrown(play.state, roll).degrees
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
        pool = pool_for(state, character, Intent(skill=skill))
        self.target = pool.target
        self.difficulty = pool.difficulty
        self.made_with = skill
        self.on_the_sheet = Pool(target=pool.target, difficulty=pool.difficulty)
        if state.round:
            own_speed = state.library.skills[skill].save_speed
            self.slowed = pool.speed if own_speed is None else own_speed
            character.carried.speed += self.slowed
            character.carried.actions += 1
        return self.roll(title, who)
