"""Survivors joining and leaving the table: from an archetype or a file."""

from typing import Any

from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, Action
from adrenatray.core.chronicles.state.campaign import MOST_SURVIVORS, Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Personal
from adrenatray.core.chronicles.state.fight import Fighter
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors import gear, skills, vitals
from adrenatray.core.chronicles.survivors.injuries import InjuryRoll
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.contract.bands import BANDS
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.missions import absence
from adrenatray.core.model import Name, check_unique, named
from adrenatray.core.state.belongings import WITHOUT_IDS
from adrenatray.core.tray import moving_on

commands = Commands()
STARTING_WEAPONS = ("Baseball Bat", "Crowbar", "Fire Axe", "Pistol")
STARTING_ATTRIBUTES = (3, 2, 1)
STARTING_PROFICIENCIES = (3, 3, 2, 2, 2, 1)
STARTING_FAVORED = 4


@commands("gm")
def create_survivor(play: ChroniclesPlay, name: Name, archetype: Name, weapon: Name = STARTING_WEAPONS[0]) -> None:
    """A legal sheet that leans the archetype's way. Everything on it can then be changed."""
    archetype = named(archetype, play.state.library.archetypes, Say.archetype())
    model = play.state.library.archetypes[archetype]
    columns = sorted(ATTRIBUTES, key=lambda column: column != model.column)
    rows = sorted(GRID, key=lambda row: (row != model.row, row != "combat"))

    def rank(action: Action) -> tuple[int, int]:
        return rows.index(ACTIONS[action].proficiency), columns.index(ACTIONS[action].attribute)

    survivor = Survivor(
        name=name,
        archetype=archetype,
        attributes=dict(zip(columns, STARTING_ATTRIBUTES, strict=True)),
        proficiencies=dict(zip(rows, STARTING_PROFICIENCIES, strict=True)),
        favored=sorted(filter(model.suits, ACTIONS), key=rank)[:STARTING_FAVORED],
        skills={band: [skill] for band, skill in zip(BANDS, model.skills, strict=False)},
    )
    vitals.heal_fully(play, _admit(play, survivor, [weapon]))


@commands("gm")
def import_character(play: ChroniclesPlay, text: FileText) -> None:
    """Gear may be plain names, and a band's one Skill need not be in a list."""
    written = parse(text)
    if isinstance(by_band := written.get("skills"), dict):
        written["skills"] = {band: [held] if isinstance(held, str) else held for band, held in by_band.items()}
    plain_gear = []
    if isinstance(listed := written.get("gear"), list):
        plain_gear = [item for item in listed if isinstance(item, str)]
        written["gear"] = [item for item in listed if not isinstance(item, str)]
    who = _admit(play, Survivor.model_validate(written), plain_gear)
    if "hp" in written:
        vitals.settle(play, who)
    else:
        vitals.heal_fully(play, who)


def sheet(state: Chronicles, who: str) -> dict[str, Any]:
    survivor = state.survivor(who)
    passing: dict[str, Any] = {"absent": True, "gear": WITHOUT_IDS}
    return survivor.model_dump(mode="json", exclude_defaults=True, exclude_none=True, exclude=passing) | {
        "hp": survivor.hp
    }


@commands("gm")
def remove_survivor(play: ChroniclesPlay, who: str, drop: bool = False) -> None:
    state = play.state
    name = state.survivor(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name), Say.leaves_the_table(name=name))
    del state.survivors[who]
    for key, decision in list(state.decisions.items()):
        if isinstance(decision, Personal) and decision.who == who:
            del state.decisions[key]
    state.troubles = {key: trouble for key, trouble in state.troubles.items() if trouble.who != who}
    if state.fight:
        state.fight.fighters.pop(who, None)


@commands("gm")
def set_absent(play: ChroniclesPlay, who: str, absent: bool = True) -> None:
    """An absent Survivor is not counted in Hordes, Supply Checks or XP, and their unthrown rolls go."""
    state = play.state
    survivor = state.survivor(who)
    if survivor.absent == absent:
        return
    absence.change(play, who, survivor, absent, stays=lambda roll: isinstance(roll.detail, InjuryRoll))
    if state.fight and not absent:
        fighter = state.fight.fighters.setdefault(who, Fighter())
        fighter.down_in = None if survivor.hp else state.fight.round


def _admit(play: ChroniclesPlay, survivor: Survivor, more_gear: list[str]) -> str:
    """Returns their id."""
    state = play.state
    if len(state.survivors) >= MOST_SURVIVORS:
        raise NotAllowed(Say.table_holds_at_most_survivors(most_survivors=MOST_SURVIVORS))
    survivor.skills = {band: [skills.known(state, name) for name in held] for band, held in survivor.skills.items()}
    survivor.unlocked = [skills.known(state, name) for name in survivor.unlocked]
    survivor.picked = {band: skills.known(state, name) for band, name in survivor.picked.items()}
    who = play.new_id("s")
    state.survivors[who] = survivor
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    gear.recognise(state)
    for name in more_gear:
        survivor.gear = [*survivor.gear, gear.new_item(state, who, name)]
    if state.fight:
        state.fight.fighters[who] = Fighter()
    play.step(Say.adding(name=survivor.name), Say.joins_the_party(name=survivor.name))
    play.tell(Say.joins_the_party_told(name=survivor.name))
    return who
