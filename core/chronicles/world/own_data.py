"""Commands that keep a campaign's own weapons, enemies and tables."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core import pictures
from adrenatray.core.chronicles.actions.tables import PLAIN_ROLLS, TableRoll
from adrenatray.core.chronicles.library import Library, standard
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.prepared import MissionScene
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors import own_skills, skills, vitals
from adrenatray.core.chronicles.survivors.skill_list import SKILLS
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name, named, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Words, listed
from adrenatray.core.tray import moving_on

commands = Commands()
_LONGEST_TABLE = 5000  # letters
_D6_ROWS = 6
_GEAR = ("weapons", "protection", "tools")
_WHEREABOUTS = ("districts", "places")
_NUMBERED_ROW = re.compile(r"(?P<roll>[0-9]{1,2})(\s*[-–]\s*[0-9]{1,2})?[\s.:)=]+(?P<text>.+)")


@commands("gm", activity=Activity.PREPARING)
def import_library(play: ChroniclesPlay, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm", activity=Activity.PREPARING)
def define(
    play: ChroniclesPlay,
    part: Literal["weapons", "enemies", "tools", "skills"],
    name: Name,
    entry: dict[str, Any],
    replace: bool = True,
) -> None:
    if not replace:
        taken = skills.every(play.state) if part == "skills" else play.state.library.parts[part]
        editing.ask_before_replacing(name, taken)
    _extend(play, Library.model_validate({part: {name: entry}}))


@commands("gm", activity=Activity.PREPARING)
def define_table(
    play: ChroniclesPlay, name: Name, rows: Annotated[str, Field(max_length=_LONGEST_TABLE)], replace: bool = True
) -> None:
    """A row a line, each after its lowest roll. Up to six may go without."""
    if not replace:
        editing.ask_before_replacing(name, play.state.library.tables)
    lines = [line.strip() for line in rows.splitlines() if line.strip()]
    numbered = [found for line in lines if (found := _NUMBERED_ROW.fullmatch(line))]
    if lines and len(numbered) == len(lines):
        table = {int(row["roll"]): row["text"] for row in numbered}
    elif len(lines) == _D6_ROWS:
        table = dict(enumerate(lines, 1))
    else:
        raise BadInput(Say.give_six_rows())
    if len(table) < len(lines):
        raise BadInput(Say.two_rows_start_with_same_roll())
    _extend(play, Library.model_validate({"tables": {name: table}}))


@commands("gm", activity=Activity.PREPARING)
def undefine(play: ChroniclesPlay, part: str, name: Name) -> None:
    """A built-in entry that it replaced comes back."""
    state = play.state
    moving_on.finish_thrown(play)
    part = spelled(part, state.custom.parts)
    name = play.remove_own_data(part, name)
    if part == "skills":
        _forget_skill(play, name)
    library = state.library
    if part == "enemies" and name not in library.enemies:
        pictures.forget(state, pictures.subject("enemy", name))
    levels = state.people.peek("level")
    if people := [
        state.people[key].name for key in levels if spelled(levels[key], library.enemies) not in library.enemies
    ]:
        raise NotAllowed(Say.is_the_level_of(name=name, people=listed(people)))
    if state.fight:
        for key, group in list(state.fight.horde.items()):
            if spelled(group.enemy, library.enemies) in library.enemies:
                continue
            if group.count:
                raise NotAllowed(Say.is_in_fight_end_that_first(name=name))
            del state.fight.horde[key]
    for roll in play.table.unfinished:
        if isinstance(roll.detail, TableRoll) and spelled(roll.detail.table, library.tables) not in library.tables:
            raise NotAllowed(Say.is_being_rolled(name=name))


def _forget_skill(play: ChroniclesPlay, name: str) -> None:
    state = play.state
    if name not in SKILLS:
        if archetypes := [each for each, archetype in state.custom.archetypes.items() if name in archetype.skills]:
            raise NotAllowed(Say.is_a_skill_of(name=name, archetypes=listed(archetypes)))
        skills.take_off_every_sheet(state, name)
    _settle_everyone(play)


def _settle_everyone(play: ChroniclesPlay) -> None:
    """A Skill may have changed their limits."""
    for who in play.state.living:
        vitals.settle(play, who)


def users_of(state: Chronicles, part: str, name: str) -> list[Words]:
    """Who or what would be left naming an entry that is gone."""
    built_in = SKILLS if part == "skills" else standard().parts[part]
    if spelled(name, built_in) in built_in:
        return []
    if part == "tables":
        return [table for table, rows in state.library.tables.items() if spelled(name, rows.values()) in rows.values()]
    users: list[Words] = [each.name for each in state.survivors.values() if name in _named_on_sheet(each, part)]
    if part in _GEAR and any(kept.item.name == name for kept in state.stash.values()):
        users.append(Say.the_stash())
    if part == "districts":
        users += [place for place, each in state.library.places.items() if each.district == name]
    if part in _WHEREABOUTS and state.shelter and state.shelter.district == name:
        users.append(Say.the_shelter())
    for mission in state.missions.values():
        if any(name in _named_in_scene(scene, part) for scene in mission.scenes.values()):
            users.append(mission.name)
    return users


def _named_on_sheet(survivor: Survivor, part: str) -> list[str]:
    if part == "archetypes":
        return [survivor.archetype]
    if part == "skills":
        return [name for held in survivor.skills.values() for name in held]
    return [item.name for item in survivor.gear] if part in _GEAR else []


def _named_in_scene(scene: MissionScene, part: str) -> list[str]:
    if part in _WHEREABOUTS:
        return [scene.district]
    if part == "enemies":
        levels = [person.level for person in scene.people]
        return [*levels, *(foes.enemy for fight in scene.fights for foes in fight.enemies)]
    return scene.loot if part in _GEAR else []


def _check_sense(state: Chronicles, library: Library) -> None:
    for name in library.enemies:
        if (taken := spelled(name, state.people_keys)) in state.people_keys:
            raise BadInput(Say.is_a_person(name=taken))
    for name, weapon in library.weapons.items():
        editing.check_range(name, weapon.min_range, weapon.max_range)
    for name in library.tables:
        if (plain := spelled(name, PLAIN_ROLLS)) in PLAIN_ROLLS:
            raise BadInput(Say.is_a_plain_roll(name=plain))


def _extend(play: ChroniclesPlay, library: Library) -> None:
    if not play.replaying:  # what an earlier release accepted must not hold up a mend
        _check_sense(play.state, library)
    _recognise(play.state, library)
    moving_on.finish_thrown(play)
    play.add_own_data(library)
    if library.skills:
        _settle_everyone(play)


def _recognise(state: Chronicles, library: Library) -> None:
    """What one entry says of another, which may be in the same file."""
    known = skills.every(state)
    library.skills = {spelled(name, known): own_skills.checked(name, each) for name, each in library.skills.items()}
    for archetype in library.archetypes.values():
        archetype.skills = [named(name, [*known, *library.skills], Say.skill()) for name in archetype.skills]
    districts = [*state.library.districts, *library.districts]
    for name, place in library.places.items():
        place.district = named(place.district, districts, Say.district())
        if spelled(name, districts) in districts:
            raise BadInput(Say.is_a_district(name=name))
