"""The sums that are slow by hand."""

from collections.abc import Iterable

from adrenatray.core.model import look_up
from adrenatray.core.outbreak.library import Gear
from adrenatray.core.outbreak.state import SYMPTOM_ATTRIBUTES, Character, Item, Outbreak, Rulings

STAR = 6
HEADSHOT = 5


def percentile(tens: int, ones: int, rulings: Rulings) -> int:
    return tens + ones or int(rulings.double_zero)


def total(faces: Iterable[int], star: int = 5) -> int:
    return sum(star if face == STAR else face for face in faces)


def d3(face: int) -> int:
    return (face + 1) // 2


def degrees(target: int, result: int) -> int:
    """DoS, or DoF as a negative."""
    return max(abs(target - result) // 10, 1) * (1 if result <= target else -1)


def say(score: int) -> str:
    return f"{score} DoS" if score >= 0 else f"{-score} DoF"


def opposed(winner: int, loser: int) -> int:
    """What the higher score may spend: the gap at most, counting the loser's DoF, and nothing if it failed too."""
    return min(winner - loser, winner + max(-loser, 0)) if winner > 0 else 0


def target(state: Outbreak, character: Character, skill_name: str, multiplier: int = 0) -> int:
    skill, breed = look_up(skill_name, state.library.skills, "skill"), state.breed(character)
    primary, secondary = skill.base[0], skill.base[1]
    if state.undead(character) and primary == "W":
        return 100
    if breed and skill_name in breed.targets:
        return breed.targets[skill_name] + character.advances.get(skill_name, 0)
    dulled = {SYMPTOM_ATTRIBUTES.get(symptom) for symptom in character.symptoms if character.viral}

    def bonus(letter: str) -> int:
        return 10 if letter == "W" and state.undead(character) else character.bonus(letter) * (letter not in dulled)

    expert = skill.tier == "expert"
    training = character.training.get(skill_name, 0) + character.bonus(primary) * (not expert)
    base = (bonus(primary) if expert else character.attribute(primary)) + bonus(secondary)
    return base + character.advances.get(skill_name, 0) + training * multiplier


def burdens(state: Outbreak, character: Character, skill_name: str) -> tuple[int, int]:
    """The Difficulty and Speed dice that a character's state adds to one skill."""
    skill = state.library.skills[skill_name]
    primary = skill.base[0]
    both = character.untreated("bone", "burn", "frostbite") + character.fatigue * (skill_name != "Endurance")
    both += max(character.cargo - character.bonus("S"), 0) * (primary in "SP")
    both += (character.max_hp - character.hp) * skill.melee
    sick = character.viral * sum(SYMPTOM_ATTRIBUTES.get(symptom) == primary for symptom in character.symptoms)
    nausea = character.viral * ("nausea" in character.symptoms and primary == "S")
    ill = not character.opponent
    return max(both, 0) + sick * ill + character.fatigue * (skill_name == "Endurance"), max(both, 0) + nausea * ill


def deplete(item: Item, gear: Gear, faces: list[int], used: int, rulings: Rulings) -> None:
    """One use of an item, with the Depletion dice thrown for it."""
    if item.capacity:
        item.dp = min(item.dp + used, 99)
        thrown = total(faces, 0 if gear.action == "semi" else 5)
        item.exhausted = thrown >= item.capacity or bool(gear.action and item.dp >= item.capacity)
    if item.durability and (stars := faces.count(STAR)):
        lost = stars if rulings.durability == "each_face" else stars >= item.durability
        item.durability = max(item.durability - lost, 0)


def defended(bought: int, deadly: list[int], defense: int) -> tuple[int, list[int]]:
    """Defense removes dice: unthrown ones first, then the highest of those thrown."""
    kept = len(deadly) - max(defense - bought, 0)
    return max(bought - defense, 0), sorted(deadly)[: max(kept, 0)]


def suffer(state: Outbreak, character: Character, damage: int) -> int:
    """Returns the HP lost."""
    threshold, held = state.threshold(character), min(character.damage + damage, 9999)
    lost = min(max(held - (state.rulings.threshold == "exceed"), 0) // threshold, character.hp)
    character.damage, character.hp = held - lost * threshold, character.hp - lost
    return lost


def turns(character: Character, rulings: Rulings) -> bool:
    bonuses = [character.bonus(SYMPTOM_ATTRIBUTES[each]) for each in character.symptoms if each in SYMPTOM_ATTRIBUTES]
    if not bonuses:
        return bool(character.viral and not character.hp)
    return character.viral >= max(min(bonuses), 1) + (rulings.succumb == "exceed")


def advancement(tier: str, supported: bool, faces: list[int], rate: int) -> int:
    values = [total([face]) for face in faces]
    best = tier == "basic" and supported
    return max((max(values) if best else min(values)) + rate, 1)
