"""Checks: building the pool, and reading it in one go."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.dice import Kind
from adrenatray.core.game import Choice, Play, Purpose
from adrenatray.core.model import Model, Small
from adrenatray.core.outbreak import arithmetic
from adrenatray.core.outbreak.arithmetic import HEADSHOT, STAR, say, total
from adrenatray.core.outbreak.library import Dice, Gear
from adrenatray.core.outbreak.state import Character, Intent, Item, Outbreak
from adrenatray.core.table import Outcome, Roll

Scene = Play[Outbreak]
_STAR = {STAR: "star"}
KINDS = {
    "tens": Kind("Tens", "green", "d100", label="tens"),
    "ones": Kind("Ones", "yellow", "d10", label="ones"),
    "difficulty": Kind("Difficulty", "black", icons=_STAR),
    "speed": Kind("Speed", "blue", icons=_STAR),
    "damage": Kind("Damage", "red", icons=_STAR),
    "depletion": Kind("Depletion", "white", icons=_STAR),
}
_MOST_OF_A_KIND = 14


class Pool(Model):
    """Worked out when the roll is called for; the table may then change any number."""

    target: Annotated[int, Field(ge=0, le=999)] = 0
    difficulty: Small = 0
    speed: Small = 0
    damage: Dice = 0
    depletion: Small = 0
    percentile: bool = Field(default=True, frozen=True)
    intent: int = Field(default=-1, frozen=True)  # which of the character's it answers
    skill: str = Field(default="", frozen=True)
    against: str = Field(default="", frozen=True)  # for a save: whose action, or which virus
    about: Literal["", "opposed", "injury", "bite", "morale", "fatigue"] = Field(default="", frozen=True)
    what: str = Field(default="", frozen=True)
    amount: Small = Field(default=0, frozen=True)


@dataclass
class Thrown:
    result: int
    degrees: int
    parts: str


def faces(roll: Roll, kind: str) -> list[int]:
    return [die.face for die in roll.dice if die.kind == kind]


def with_stars(state: Outbreak, roll: Roll, counts: dict[str, int]) -> dict[str, int]:
    """Where ★ explodes, each one thrown calls for one more die of its kind."""
    explode = state.rulings.special_face == "explode"
    return {
        kind: min(count, _MOST_OF_A_KIND) + faces(roll, kind).count(STAR) * explode for kind, count in counts.items()
    }


def used_item(state: Outbreak, character: Character, name: str) -> tuple[Item, Gear] | None:
    item = next((item for item in character.gear if item.name == name), None)
    return (item, state.library.gear[name]) if item and name in state.library.gear else None


def pool_for(state: Outbreak, character: Character, intent: Intent) -> Pool:
    """For one action alone. The round adds what several actions cost."""
    held, breed = used_item(state, character, intent.item), state.breed(character)
    if not intent.skill:
        return Pool(percentile=False, speed=intent.speed + min(max(character.cargo - character.bonus("S"), 0), 20))
    skill, (difficulty, speed) = state.library.skills[intent.skill], arithmetic.burdens(state, character, intent.skill)
    pool, multiplier, pace = Pool(skill=intent.skill), 0, breed.speed if breed else skill.speed
    if held:
        item, gear = held
        weak = character.bonus("S") < 3
        multiplier = gear.multipliers[min(intent.range, len(gear.multipliers) - 1)]
        pace = (pace if gear.speed is None else gear.speed) + gear.heavy_speed * weak
        difficulty += gear.heavy_difficulty * weak
        pool.damage = gear.deadly
        pool.depletion = min(item.dp + 1 + intent.volley, 99) * (bool(item.capacity) and gear.action != "manual")
    pool.target = min(arithmetic.target(state, character, intent.skill, multiplier), 999)
    pool.difficulty = min(difficulty + intent.difficulty, 99)
    pool.speed = min(max(pace + speed + intent.speed + character.more_speed, 0), 99)
    return pool


def save_request(state: Outbreak, who: str, skill: str, title: str, **about: object) -> Roll:
    """A save throws no Speed now: in an encounter it slows the next round."""
    character = state.character(who)
    pool = pool_for(state, character, Intent(skill=skill))
    if state.round:
        own = state.library.skills[skill].save_speed
        character.carried.speed += pool.speed if own is None else own
        character.carried.actions += 1
    return Roll(purpose="save", who=who, title=title, detail=pool.model_dump() | {"speed": 0} | about)


class Check(Purpose[Outbreak]):
    settings = Pool

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        pool = Pool(**roll.detail)
        d5s = {kind: getattr(pool, kind) for kind in ("difficulty", "speed", "damage", "depletion")}
        return dict.fromkeys(("tens", "ones"), int(pool.percentile)) | with_stars(state, roll, d5s)

    def hints(self, state: Outbreak, roll: Roll) -> list[str]:
        pool = Pool(**roll.detail)
        counts = [
            f"{count} {KINDS[kind].name}"
            for kind, count in self.wanted(state, roll).items()
            if count and kind in pool.model_fields_set
        ]
        return [f"Target {pool.target}%"] * pool.percentile + [", ".join(counts)] * bool(counts)

    def thrown(self, state: Outbreak, roll: Roll) -> Thrown:
        rolled = arithmetic.percentile(sum(faces(roll, "tens")), sum(faces(roll, "ones")), state.rulings)
        hard, target = total(faces(roll, "difficulty")), roll.detail["target"]
        parts = f"{rolled} + {hard} Difficulty = {rolled + hard}" if hard else str(rolled)
        return Thrown(rolled + hard, arithmetic.degrees(target, rolled + hard), f"{parts} against {target}")

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        sums = [
            f"{KINDS[kind].name} {total(faces(roll, kind))}"
            for kind in ("speed", "damage", "depletion")
            if faces(roll, kind)
        ]
        if not roll.detail["percentile"]:
            return Outcome(headline=", ".join(sums) or "At once")
        thrown = self.thrown(state, roll)
        return Outcome(
            headline=say(thrown.degrees) + ", Headshot" * (thrown.degrees >= HEADSHOT),
            lines=[thrown.parts, *[", ".join(sums)] * bool(sums)],
            alarm="Catastrophe" * (thrown.degrees <= -HEADSHOT),
            good=thrown.degrees > 0,
        )
