"""The sums that are slow by hand."""

from collections.abc import Iterable
from typing import NamedTuple

from adrenatray.core.model import countable, look_up, small
from adrenatray.core.outbreak.character import SYMPTOM_ATTRIBUTES, Character, Item
from adrenatray.core.outbreak.library import GRAPPLE, Gear, Tier
from adrenatray.core.outbreak.state import Outbreak, Rulings
from adrenatray.core.outbreak.traits import Occasion
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import Message

STAR = 6
STAR_VALUE = 5
HEADSHOT = 5
ENDURANCE = "Endurance"
SWARM_GRAPPLE = 10  # for each point of its size
_POINTS_A_DEGREE = 10
_UNDEAD_WILL = 100  # they pass every Willpower skill
_UNDEAD_WILL_BONUS = 10


class Burdens(NamedTuple):
    """Dice that a character's state adds to a check."""

    difficulty: int
    speed: int


def percentile(tens: int, ones: int, rulings: Rulings) -> int:
    return tens + ones or int(rulings.double_zero)


def total(faces: Iterable[int], star: int = STAR_VALUE) -> int:
    return sum(star if face == STAR else face for face in faces)


def depletion_star(gear: Gear | None) -> int:
    return 0 if gear and gear.action == "semi" else STAR_VALUE


def damage_star(gear: Gear | None) -> int:
    return 0 if gear and gear.improvised else STAR_VALUE


def d3(face: int) -> int:
    return (face + 1) // 2


def degrees(target: int, result: int) -> int:
    """DoS, or DoF as a negative."""
    count = max(abs(target - result) // _POINTS_A_DEGREE, 1)
    return count if result <= target else -count


def say(score: int) -> Message:
    return Say.dos_score(score=score) if score >= 0 else Say.dof(score=-score)


def opposed(winner: int, loser: int) -> int:
    """What the higher score may spend: the gap, counting the loser's DoF, and nothing if it failed too."""
    return winner - loser if winner > 0 else 0


def target(state: Outbreak, character: Character, skill_name: str, multiplier: int = 0, item: str = "") -> int:
    skill = look_up(skill_name, state.library.skills, Say.skill())
    breed = state.breed(character)
    occasion = state.occasion(character, skill_name, item)
    advances = character.advances.get(skill_name, 0) + state.boost(character, "advances", occasion)
    if state.undead(character) and skill.primary == "W":
        return _UNDEAD_WILL
    if breed and skill_name in breed.targets:
        return max(breed.targets[skill_name] + advances + _upgraded(state, character, skill_name), 0)
    base = _bonus(state, character, skill.primary) if skill.tier == "expert" else character.attribute(skill.primary)
    if multiplier:
        multiplier += state.boost(character, "multiplier", occasion)
    multiplier = max(multiplier, state.boost(character, "least multiplier", occasion))
    gear_bonus = training_value(state, character, skill_name, occasion) * multiplier
    return max(base + _bonus(state, character, skill.secondary) + advances + gear_bonus, 0)


def training_value(state: Outbreak, character: Character, skill_name: str, occasion: Occasion) -> int:
    skill = state.library.skills[skill_name]
    training = character.training.get(skill_name, 0) + state.boost(character, "training", occasion)
    if skill.tier != "expert":
        training += _bonus_on_checks(state, character, skill.primary)
    return max(training, 0)


def overload(state: Outbreak, character: Character) -> int:
    return max(character.cargo - character.bonus("S") - state.boost(character, "carry"), 0)


def hindrance(character: Character) -> int:
    """The Injuries that add a die to every action, a move included."""
    return character.untreated("bone", "burn", "frostbite")


def burdens(state: Outbreak, character: Character, skill_name: str) -> Burdens:
    skill = state.library.skills[skill_name]
    both = hindrance(character)
    if skill_name != ENDURANCE:
        both += character.fatigue
    if skill.primary in "SP":
        both += overload(state, character)
    if skill.melee:
        both += character.hp_lost
    difficulty = speed = both
    if skill_name == ENDURANCE:
        difficulty += character.fatigue
    if not character.opponent:
        dulling = [symptom for symptom in character.symptoms if SYMPTOM_ATTRIBUTES.get(symptom) == skill.primary]
        difficulty += character.viral * len(dulling)
        if "nausea" in character.symptoms and skill.primary == "S":
            speed += character.viral
    return Burdens(difficulty, speed)


def deplete(item: Item, gear: Gear, faces: list[int], used: int, rulings: Rulings, plus: int = 0) -> None:
    """One use of an item, with the Depletion dice thrown for it."""
    if item.capacity:
        item.dp = small(item.dp + used)
        thrown = total(faces, star=depletion_star(gear)) + plus
        out_of_rounds = bool(gear.action) and item.dp >= item.capacity
        item.exhausted = thrown >= item.capacity or out_of_rounds
    stars = faces.count(STAR)
    if item.durability and rulings.durability == "each_face":
        item.durability = max(item.durability - stars, 0)
    elif item.durability and stars >= item.durability:
        item.durability -= 1


def defended(bought: int, deadly: list[int], defense: int) -> tuple[int, list[int]]:
    """Defense removes dice: unthrown ones first, then the highest of those thrown."""
    kept = len(deadly) - max(defense - bought, 0)
    return max(bought - defense, 0), sorted(deadly)[: max(kept, 0)]


def suffer(state: Outbreak, character: Character, damage: int) -> int:
    """Returns the HP lost."""
    threshold = state.threshold(character)
    held = countable(character.damage + damage)
    counted = max(held - 1, 0) if state.rulings.threshold == "exceed" else held
    lost = min(counted // threshold, character.hp)
    character.damage = held - lost * threshold
    character.hp -= lost
    return lost


def turns(character: Character, rulings: Rulings) -> bool:
    bonuses = [character.bonus(SYMPTOM_ATTRIBUTES[each]) for each in character.symptoms if each in SYMPTOM_ATTRIBUTES]
    if not bonuses:
        return character.viral > 0 and not character.hp
    resistance = max(min(bonuses), 1)
    return character.viral > resistance if rulings.succumb == "exceed" else character.viral >= resistance


def advancement(tier: Tier, supported: bool, faces: list[int], rate: int) -> int:
    values = [total([face]) for face in faces]
    gain = max(values) if tier == "basic" and supported else min(values)
    return max(gain + rate, 1)


def _upgraded(state: Outbreak, opponent: Character, skill_name: str) -> int:
    """What Risk has added to that skill, which its printed targets know nothing of."""
    bought = [state.library.upgrades[name] for name in opponent.upgrades if name in state.library.upgrades]
    letter = state.library.skills[skill_name].primary
    breed = state.breed(opponent)
    added = 0
    for each in bought:
        if not (breed and breed.swarm and each.size):
            added += {"S": each.strength, "P": each.perception}.get(letter, 0)
        elif skill_name == GRAPPLE:  # a Swarm's other targets are the same at any size
            added += SWARM_GRAPPLE * each.size
    return added


def _bonus(state: Outbreak, character: Character, letter: str) -> int:
    """An attribute that a symptom affects adds nothing."""
    if letter == "W" and state.undead(character):
        return _UNDEAD_WILL_BONUS
    if character.viral and any(SYMPTOM_ATTRIBUTES.get(symptom) == letter for symptom in character.symptoms):
        return 0
    return _bonus_on_checks(state, character, letter)


def _bonus_on_checks(state: Outbreak, character: Character, letter: str) -> int:
    if letter == "E":
        return character.bonus(letter) + state.boost(character, "empathy bonus")
    return character.bonus(letter)
