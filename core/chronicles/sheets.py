"""Making, changing, levelling and exchanging Survivors."""

from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core import catalogue
from adrenatray.core.bands import BANDS, Band
from adrenatray.core.chronicles import gear, hazards, skills, turns, vitals
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, Action, Attribute, Library, Proficiency
from adrenatray.core.chronicles.moments import Harm
from adrenatray.core.chronicles.state import MOST_SURVIVORS, Chronicles, Condition, Fighter, Severity, Slot, Survivor
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, Name, Small, assign, check_unique, look_up, named

commands = Commands()
STARTING_WEAPONS = ("Baseball Bat", "Crowbar", "Fire Axe", "Pistol")
# By level: the band that gains a Skill, and how many tiers are open.
LEVEL_SKILLS: dict[int, tuple[Band, int]] = {1: ("yellow", 2), 3: ("orange", 3), 5: ("red", 4), 7: ("red", 4)}
_EDITABLE = [
    "name",
    "hp",
    "stress",
    "xp",
    "level",
    "dead",
    "attributes",
    "proficiencies",
    "favored",
    "short_of",
    "used",
]


@commands("gm")
def create_survivor(play: Play, name: Name, archetype: Name, weapon: Name = "Baseball Bat") -> None:
    """A legal sheet that leans the archetype's way. Everything on it can then be changed."""
    archetype = named(archetype, play.state.library.archetypes, "archetype")
    model = play.state.library.archetypes[archetype]
    columns = sorted(ATTRIBUTES, key=lambda column: column != model.column)
    rows = sorted(GRID, key=lambda row: (row != model.row, row != "combat"))
    suited = [action for action, (row, column) in ACTIONS.items() if row == model.row or column == model.column]
    suited.sort(key=lambda action: (rows.index(ACTIONS[action][0]), columns.index(ACTIONS[action][1])))
    sheet = {
        "name": name,
        "archetype": archetype,
        "attributes": dict(zip(columns, (3, 2, 1), strict=True)),
        "proficiencies": dict(zip(rows, (3, 3, 2, 2, 2, 1), strict=True)),
        "favored": suited[:4],
        "skills": {band: [skill] for band, skill in zip(BANDS, model.skills, strict=False)},
        "gear": [weapon],
    }
    _admit(play, sheet)


@commands("gm")
def import_character(play: Play, text: FileText) -> None:
    _admit(play, parse(text))


def sheet(state: Chronicles, who: str) -> dict[str, Any]:
    survivor = state.survivor(who)
    return survivor.model_dump(mode="json", exclude_defaults=True, exclude_none=True) | {"hp": survivor.hp}


@commands("gm")
def remove_survivor(play: Play, who: str) -> None:
    state: Chronicles = play.state
    play.step(f"removing {state.survivor(who).name}", f"{state.survivors.pop(who).name} leaves the table")
    state.decisions = {key: each for key, each in state.decisions.items() if each.who != who}
    state.opposed = []
    if state.fight:
        state.fight.fighters.pop(who, None)


@commands("own")
def edit(play: Play, who: str, field: str, value: Any) -> None:
    state: Chronicles = play.state
    survivor = state.survivor(who)
    name, was_up, unhurt = survivor.name, survivor.standing, survivor.hp == vitals.limits(state, who).max_hp
    was = assign(survivor, field, value, _EDITABLE)
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    if field.lower() == "stress" and survivor.stress > state.max_stress(survivor):
        raise NotAllowed(f"{name}'s Stress stops at {state.max_stress(survivor)}")
    if field.lower() == "hp" and survivor.hp > (most := vitals.limits(state, who).max_hp):
        raise NotAllowed(f"{name}'s HP stops at {most}")
    label = field.rpartition(".")[2].replace("_", " ").title().replace("Hp", "HP").replace("Xp", "XP")
    play.step(f"a change to {name}'s {label}", f"{name}'s {label}: {was} to {value}" * isinstance(was, int))
    vitals.gain(play, who, hp=99 * (unhurt and field.startswith("attributes")))
    if was_up and not survivor.hp and field.lower() == "hp":
        vitals.knock_out(play, who)


@commands("own")
def set_skills(play: Play, who: str, band: Band, names: list[Name]) -> None:
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [named(name, skills.SKILLS, "Skill") for name in names]}
    play.step(f"a change to {survivor.name}'s Skills")
    vitals.settle(play, who)


@commands("own")
def pick_skill(play: Play, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(skill, survivor.skills.get(band, []), f"{band.title()} Skill on that sheet")
    play.step(f"{survivor.name}'s pick of {skill}")
    vitals.settle(play, who)


@commands("own")
def share_skill(play: Play, who: str, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.shared = named(skill, lendable(play.state, survivor), "Skill to lend")
    play.step(f"{survivor.name} lending {skill}", f"{survivor.name} lends {skill} to all at Range 0 (Brother in Arms)")
    for each in play.state.party:
        vitals.settle(play, each)


def lendable(state: Chronicles, survivor: Survivor) -> list[str]:
    names = skills.own(state, survivor)
    return [name for name in names if skills.SKILLS[name].tier != "ultimate"] * ("Brother in Arms" in names)


@commands("own")
def add_condition(play: Play, who: str, name: Name, severity: Severity = "hindering", lasting: bool = False) -> None:
    survivor = play.state.survivor(who)
    vitals.afflict(survivor, Condition(name=name, severity=severity, lasting=lasting))
    play.step(f"{survivor.name}'s {name}", f"{survivor.name} is {name} ({severity})")


@commands("own")
def remove_condition(play: Play, who: str, name: Name) -> None:
    survivor = play.state.survivor(who)
    name = named(name, [condition.name for condition in survivor.conditions], "Condition on that sheet")
    survivor.conditions = [condition for condition in survivor.conditions if condition.name != name]
    play.step(f"ending {survivor.name}'s {name}", f"{survivor.name} is no longer {name}")


@commands("own")
def place_injury(play: Play, who: str, attribute: Attribute | None = None) -> None:
    """With no Attribute, the oldest Major Injury has healed."""
    survivor = play.state.survivor(who)
    injury = next((injury for injury in survivor.injuries if injury.attribute is None or attribute is None), None)
    if injury is None:
        raise NotAllowed(f"{survivor.name} has no such Major Injury")
    play.step(
        f"{survivor.name}'s Major Injury", f"{survivor.name}: {f'−1 {attribute.title()}' if attribute else 'healed'}"
    )
    if attribute:
        injury.attribute = attribute
    else:
        survivor.injuries.remove(injury)
    vitals.settle(play, who)


@commands("own")
def take_damage(play: Play, who: str, decision: str, as_stress: Small) -> None:
    """The answer to Is That All You've Got?"""
    found = play.state.decided(decision, "cancel damage", who)
    play.step(f"{play.state.survivor(who).name}'s damage")
    hazards.scar(play, who, found.what, vitals.hurt(play, who, Harm(found.amount), found.what, cancel=as_stress))


@commands("own")
def add_item(play: Play, who: str, name: Name, slot: Slot | None = None, protection: Small = 0) -> None:
    survivor, item = play.state.survivor(who), gear.new_item(play.state, who, name, slot)
    if protection:
        item.hp = item.max_hp = protection
    survivor.gear = [*survivor.gear, item]
    play.step(f"{survivor.name}'s {item.name}", f"{survivor.name} takes: {item.name}")


@commands("own")
def move_item(play: Play, who: str, index: Count, to: str, decision: str = "") -> None:
    """`to` is a slot, another Survivor's id, or "gone". A weapon made ready swaps with the one that was."""
    state: Chronicles = play.state
    survivor = state.survivor(who)
    if index >= len(survivor.gear):
        raise BadInput(f"{survivor.name} has no such item")
    item = survivor.gear[index]
    if state.fighter(who) and item.slot == "backpack" and to != "gone":
        play.log("The backpack is out of reach in a fight")
    where = state.survivors[to].name if to in state.survivors else to
    play.step(f"moving {survivor.name}'s {item.name}", f"{survivor.name}'s {item.name}: {where}")
    if to in state.survivors or to == "gone":
        del survivor.gear[index]
    if to in state.survivors:
        item.slot = gear.new_item(state, to, item.name).slot
        state.survivors[to].gear = [*state.survivors[to].gear, item]
    elif to != "gone":
        for held in gear.ready(state, survivor) * (to == "ready" and item.name in state.library.weapons):
            held.slot = item.slot if held.name != item.name else held.slot
        item.slot = to  # type: ignore[assignment]
    if decision:
        state.decided(decision, "lose item", who)
    elif to != "gone":
        turns.spend(play, who, "draw", "either")
    if to == "ready" and (fighter := state.fighter(who)):
        fighter.dropped = fighter.unloaded = False


@commands("own")
def edit_item(play: Play, who: str, index: Count, field: Literal["hp", "useless"], value: Any) -> None:
    survivor = play.state.survivor(who)
    if index >= len(survivor.gear):
        raise BadInput(f"{survivor.name} has no such item")
    assign(survivor.gear[index], field, value, [field])
    play.step(f"a change to {survivor.name}'s {survivor.gear[index].name}")


def level_due(survivor: Survivor) -> int:
    """The level they have the XP for, or 0."""
    return survivor.level + 1 if survivor.level < 8 and survivor.xp >= 20 * (survivor.level + 1) else 0


@commands("own")
def level_up(
    play: Play,
    who: str,
    proficiency: Proficiency | None = None,
    skill: Name | None = None,
    favored: Action | None = None,
    attribute: Attribute | None = None,
) -> None:
    survivor = play.state.survivor(who)
    if not (level := level_due(survivor)):
        raise NotAllowed(f"{survivor.name} has no level due: level n needs 20 × n XP, up to 8")
    if level % 4 == 0 and attribute:
        survivor.attributes[attribute] += 1
        gains = f"+1 {attribute.title()}"
    elif level % 4 == 0 or not proficiency or not (skill if level % 2 else favored):
        needs = (
            "an Attribute" if level % 4 == 0 else f"a Proficiency and a {'Skill' if level % 2 else 'Favored Action'}"
        )
        raise BadInput(f"Level {level} needs {needs}")
    elif survivor.proficiencies[proficiency] >= 6 or (not level % 2 and favored in survivor.favored):
        raise NotAllowed("A Proficiency stops at 6, and an Action is Favored only once")
    else:
        survivor.proficiencies[proficiency] += 1
        gains = f"+1 {proficiency.title()}, {_learn(survivor, level, skill or '', favored or '')}"
    survivor.level = level
    play.step(f"{survivor.name}'s level {level}", f"{survivor.name} reaches level {level}: {gains}")
    vitals.gain(play, who, hp=99 * (play.state.phase == "shelter"))


@commands("gm")
def import_library(play: Play, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm")
def define(play: Play, part: Literal["weapons", "enemies"], name: Name, entry: dict[str, Any]) -> None:
    _extend(play, Library.model_validate({part: {name: entry}}))


@commands("gm")
def set_threat(play: Play, value: Annotated[int, Field(ge=0, le=4)]) -> None:
    play.state.threat = value
    play.step(f"Threat Level {value}")


def warnings(state: Chronicles, who: str) -> list[str]:
    """Where a sheet breaks the book's limits. A paper sheet may, so these never refuse it."""
    survivor, notes = state.survivor(who), gear.overloads(state, who)
    if not survivor.level:
        if sorted(survivor.attributes.values()) != [1, 2, 3]:
            notes.append("A new Survivor's Attributes are 1, 2 and 3")
        if sorted(survivor.proficiencies.values()) != [1, 2, 2, 2, 3, 3]:
            notes.append("A new Survivor's Proficiencies are 3, 3, 2, 2, 2 and 1")
        model = state.library.archetypes.get(survivor.archetype)
        foreign = model and any(
            model.row != ACTIONS[each][0] and model.column != ACTIONS[each][1] for each in survivor.favored
        )
        if len(survivor.favored) != 4 or foreign:
            notes.append("A new Survivor has 4 Favored Actions, from the archetype's row and column")
    if empty := [band.title() for band in BANDS if not survivor.skills.get(band)]:
        notes.append(f"No Skill yet for {', '.join(empty)}")
    return notes


def _learn(survivor: Survivor, level: int, skill: str, favored: str) -> str:
    if not level % 2:
        survivor.favored.append(favored)
        return f"{favored.title()} Favored"
    (band, tiers), learned = LEVEL_SKILLS[level], look_up(skill, skills.SKILLS, "Skill")
    if learned.tier not in skills.TIERS[:tiers]:
        raise NotAllowed(f"Level {level} allows Skills up to {skills.TIERS[tiers - 1].title()}")
    survivor.skills = survivor.skills | {band: [*survivor.skills.get(band, []), learned.name]}
    return f"{learned.name} in {band.title()}"


def _admit(play: Play, written: dict[str, Any]) -> None:
    """Gear may be plain names, and a band's one Skill need not be in a list."""
    state: Chronicles = play.state
    if len(state.survivors) >= MOST_SURVIVORS:
        raise NotAllowed(f"A table holds at most {MOST_SURVIVORS} Survivors")
    if isinstance(by_band := written.get("skills"), dict):
        written["skills"] = {band: [held] if isinstance(held, str) else held for band, held in by_band.items()}
    listed = written.get("gear", [])
    plain = [item for item in listed if isinstance(item, str)] if isinstance(listed, list) else []
    survivor = Survivor.model_validate(
        written | ({"gear": [item for item in listed if item not in plain]} if plain else {})
    )
    survivor.skills = {
        band: [named(name, skills.SKILLS, "Skill") for name in held] for band, held in survivor.skills.items()
    }
    survivor.unlocked = [named(name, skills.SKILLS, "Skill") for name in survivor.unlocked]
    survivor.picked = {band: named(name, skills.SKILLS, "Skill") for band, name in survivor.picked.items()}
    who = f"s{play.table.next_id()}"
    state.survivors[who] = survivor
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    for item in survivor.gear:
        item.name = gear.new_item(state, who, item.name).name
    for name in plain:
        survivor.gear = [*survivor.gear, gear.new_item(state, who, name)]
    if state.fight:
        state.fight.fighters[who] = Fighter()
    play.step(f"adding {survivor.name}", f"{survivor.name} joins the party")
    vitals.gain(play, who, hp=0 if "hp" in written else 99)


def _extend(play: Play, library: Library) -> None:
    for archetype in library.archetypes.values():
        archetype.skills = [named(name, skills.SKILLS, "Skill") for name in archetype.skills]
    catalogue.extend(play, library)
