"""Survivors joining and leaving the table: from an archetype or a file."""

from typing import Any

from adrenatray.core.bands import BANDS
from adrenatray.core.chronicles import gear, skills, vitals
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID
from adrenatray.core.chronicles.state import MOST_SURVIVORS, Chronicles, Fighter, Survivor
from adrenatray.core.errors import NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, check_unique, named

commands = Commands()
STARTING_WEAPONS = ("Baseball Bat", "Crowbar", "Fire Axe", "Pistol")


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
