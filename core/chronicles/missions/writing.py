"""Writing a Mission on its page, and keeping it as a file."""

from typing import Annotated, Any, Literal

from pydantic import Field, FiniteFloat

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.missions.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Mutation
from adrenatray.core.chronicles.state.prepared import Foes, Mission, MissionFile, MissionScene, SavedFight, ScenePart
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, built_in, parse
from adrenatray.core.model import Count, Name, Shift, assign, named, spelled, within
from adrenatray.core.state.deeds import Activity

commands = Commands()
_FIRST_SCENE = "First scene"
_SCENE_FIELDS = ("name", "notes", "display", "district", "threat")
_LISTS_OF_NAMES = {"objectives": "name", "fights": "name", "rolls": "action"}  # a plain text there is this key's


@commands("gm", activity=Activity.PREPARING)
def new_mission(play: ChroniclesPlay, name: Name) -> None:
    _add(play, MissionFile(name=name, scenes=[MissionScene(name=_FIRST_SCENE)]))


@commands("gm", activity=Activity.PREPARING)
def add_sample_mission(play: ChroniclesPlay) -> None:
    _add(play, _read(built_in(__package__, "sample")))


@commands("gm", activity=Activity.PREPARING)
def import_mission(play: ChroniclesPlay, text: FileText) -> None:
    _add(play, _read(parse(text)))


def as_file(state: Chronicles, key: str) -> dict[str, Any]:
    mission = state.mission(key)
    written = MissionFile(**mission.model_dump(exclude={"scenes", "played"}), scenes=list(mission.scenes.values()))
    return {"format": written.format} | written.model_dump(mode="json", exclude_defaults=True)


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def edit_mission(
    play: ChroniclesPlay, mission: str, field: Literal["name", "notes", "xp", "supply_run"], value: Any
) -> None:
    found = play.state.mission(mission)
    was = assign(found, field, value, [field])
    if field == "name" and found.name != was:
        others = [name for key, name in play.state.missions.peek("name").items() if key != mission]
        _check_name(found.name, others)
    _step(play, found)


@commands("gm", activity=Activity.PREPARING)
def remove_mission(play: ChroniclesPlay, mission: str) -> None:
    state = play.state
    play.step(Say.removing(mission=state.mission(mission).name))
    del state.missions[mission]
    if state.progress and state.progress.mission == mission:
        state.progress = None


@commands("gm", activity=Activity.PREPARING)
def add_scene(play: ChroniclesPlay, mission: str, name: Name) -> None:
    found = play.state.mission(mission)
    found.scenes = found.scenes | {play.new_id("p"): MissionScene(name=name)}
    _step(play, found)


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def edit_scene(play: ChroniclesPlay, scene: str, field: str, value: Any) -> None:
    mission, found = play.state.find_scene(scene)
    assign(found, field, None if (field, value) == ("threat", "") else value, _SCENE_FIELDS)
    _recognise(play.state, found)
    _step(play, mission)


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def move_scene(play: ChroniclesPlay, scene: str, by: Shift) -> None:
    mission, _ = play.state.find_scene(scene)
    keys = list(mission.scenes)
    place = within(keys.index(scene) + by, 0, len(keys) - 1)
    keys.remove(scene)
    keys.insert(place, scene)
    mission.scenes = {key: mission.scenes[key] for key in keys}
    _step(play, mission)


@commands("gm", activity=Activity.PREPARING)
def remove_scene(play: ChroniclesPlay, scene: str) -> None:
    state = play.state
    mission, found = state.find_scene(scene)
    if len(mission.scenes) == 1:
        raise NotAllowed(Say.mission_keeps_at_least_one_scene())
    if state.progress and state.progress.scene == scene:
        raise NotAllowed(Say.party_is_there(name=found.name))
    del mission.scenes[scene]
    play.step(Say.removing_the_scene(name=found.name))


@commands("gm", activity=Activity.PREPARING)
def add_to_scene(play: ChroniclesPlay, scene: str, part: Literal["objectives", "rolls", "loot"], entry: Any) -> None:
    mission, found = play.state.find_scene(scene)
    setattr(found, part, [*getattr(found, part), entry])
    _recognise(play.state, found)
    _step(play, mission)


@commands("gm", activity=Activity.PREPARING)
def save_fight(
    play: ChroniclesPlay,
    scene: str,
    name: Name,
    enemy: Name | None = None,
    number: Annotated[FiniteFloat, Field(gt=0, le=99)] = 1,
    each: bool = True,
    mutation: Mutation = "",
    surprised: bool = False,
    dark: bool = False,
) -> None:
    """With the name of a fight that the scene has, the enemies join that one. With no `enemy`, a Horde does."""
    mission, found = play.state.find_scene(scene)
    name = spelled(name, [fight.name for fight in found.fights])
    is_new = all(fight.name != name for fight in found.fights)
    if is_new:
        found.fights = [*found.fights, SavedFight(name=name)]
    fight = next(fight for fight in found.fights if fight.name == name)
    fight.surprised = fight.surprised or surprised
    fight.dark = fight.dark or dark
    if enemy:
        foes = Foes.model_validate({"enemy": enemy, "each" if each else "count": number, "mutation": mutation})
        foes.enemy = named(foes.enemy, play.state.library.enemies, Say.enemy())
        horde.check_mutation(foes.against(1))
        fight.horde = fight.has_horde and not is_new
        fight.enemies = [*fight.enemies, foes]
    elif fight.enemies:
        fight.horde = True
    _recognise(play.state, found)
    _step(play, mission)


@commands("gm", repeat=Repeat.SHIFTS_A_LIST, activity=Activity.PREPARING)
def remove_from_scene(play: ChroniclesPlay, scene: str, part: ScenePart, index: Count) -> None:
    mission, found = play.state.find_scene(scene)
    entries = getattr(found, part)
    if index >= len(entries):
        raise BadInput(Say.that_is_no_longer_in_scene())
    del entries[index]
    _step(play, mission)


def _read(written: dict[str, Any]) -> MissionFile:
    scenes = written.get("scenes")
    for scene in scenes if isinstance(scenes, list) else []:
        if isinstance(scene, dict):
            _spell_out(scene)
    return MissionFile.model_validate(written)


def _spell_out(scene: dict[str, Any]) -> None:
    """People write one name where a list is due, and a name where a table is."""
    for part in (*_LISTS_OF_NAMES, "loot"):
        if isinstance(scene.get(part), str):
            scene[part] = [scene[part]]
    for part, key in _LISTS_OF_NAMES.items():
        if isinstance(scene.get(part), list):
            scene[part] = [{key: entry} if isinstance(entry, str) else entry for entry in scene[part]]


def _add(play: ChroniclesPlay, written: MissionFile) -> None:
    state = play.state
    _check_name(written.name, list(state.mission_keys))
    for scene in written.scenes:
        _recognise(state, scene)
    key = play.new_id("m")
    scenes = {play.new_id("p"): scene for scene in written.scenes}
    mission = Mission(**written.model_dump(exclude={"format", "scenes"}), scenes=scenes)
    state.missions[key] = mission
    play.secret = True
    play.step(Say.adding_the_mission(mission=mission.name))


def _check_name(name: str, taken: list[str]) -> None:
    if spelled(name, taken) in taken:
        raise BadInput(Say.there_is_already_mission_called(mission=name))


def _recognise(state: Chronicles, scene: MissionScene) -> None:
    """An unknown enemy is found now, and not in the middle of the evening."""
    library = state.library
    scene.district = spelled(scene.district, library.districts)
    scene.loot = [spelled(item, gear.known_items(state)) for item in scene.loot]
    for fight in scene.fights:
        for foes in fight.enemies:
            foes.enemy = named(foes.enemy, library.enemies, Say.enemy())


def _step(play: ChroniclesPlay, mission: Mission) -> None:
    play.step(Say.a_change_to(mission=mission.name))
