"""What Chronicles adds to the writing of a Mission."""

from typing import Annotated, Any

from pydantic import Field, FiniteFloat

from adrenatray.core import pictures
from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.missions.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Mutation
from adrenatray.core.chronicles.state.people import USUAL_LEVEL, Profile
from adrenatray.core.chronicles.state.prepared import Foes, Mission, MissionScene, SavedFight
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.chronicles.world import people
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.missions import MissionRules
from adrenatray.core.missions import writing
from adrenatray.core.model import Name, OptionalLine, named, spelled
from adrenatray.core.state.deeds import Activity

commands = Commands()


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
    """The name of a fight that the scene has adds to that one. `enemy` may be a person; with none, it is a Horde."""
    mission, found = play.state.find_scene(scene)
    cast = [*(each.name for each in found.people), *play.state.people_keys]
    name = spelled(name, [fight.name for fight in found.fights])
    is_new = all(fight.name != name for fight in found.fights)
    if is_new:
        found.fights = [*found.fights, SavedFight(name=name)]
    fight = next(fight for fight in found.fights if fight.name == name)
    fight.surprised = fight.surprised or surprised
    fight.dark = fight.dark or dark
    if enemy and (person := spelled(enemy, cast)) in cast:
        fight.horde = fight.has_horde and not is_new
        fight.people = list(dict.fromkeys([*fight.people, person]))
    elif enemy:
        foes = Foes.model_validate({"enemy": enemy, "each" if each else "count": number, "mutation": mutation})
        foes.enemy = named(foes.enemy, play.state.library.enemies, Say.enemy())
        horde.check_mutation(foes.against(1))
        fight.horde = fight.has_horde and not is_new
        fight.enemies = [*fight.enemies, foes]
    elif fight.enemies or fight.people:
        fight.horde = True
    writing.changed(play, mission, found)


@commands("gm", activity=Activity.PREPARING)
def cast_person(
    play: ChroniclesPlay, scene: str, name: Name, level: Name = USUAL_LEVEL, motivation: OptionalLine = ""
) -> None:
    """Puts one of the campaign's people in a scene, or someone new in both."""
    mission, found = play.state.find_scene(scene)
    key = people.key_for(play, Profile(name=name, level=level, motivation=motivation))
    found.people = [*found.people, play.state.people[key].profile]
    writing.changed(play, mission, found)


@commands("gm", activity=Activity.PREPARING)
def keep_person(play: ChroniclesPlay, scene: str, person: Name) -> None:
    """One who came in a Mission's file joins the campaign's people, ahead of their scene."""
    _, found = play.state.find_scene(scene)
    profile = running.profile_in(found, person)
    people.key_for(play, profile)
    play.secret = True
    play.step(Say.keeping(name=profile.name))


def as_file(state: Chronicles, key: str) -> dict[str, Any]:
    """With the pictures of each scene's people and enemies."""
    file = writing.as_file(state, key)
    for written, scene in zip(file["scenes"], state.mission(key).scenes.values(), strict=True):
        enemies = dict.fromkeys(foes.enemy for fight in scene.fights for foes in fight.enemies)
        faces = [*_faces(state, "person", [each.name for each in scene.people]), *_faces(state, "enemy", list(enemies))]
        if faces:
            written[writing.FACES] = faces
    return file


def _faces(state: Chronicles, kind: pictures.Kind, names: list[str]) -> list[dict[str, str]]:
    found = {name: state.album.pictures.get(pictures.subject(kind, name)) for name in names}
    return [{"kind": kind, "name": name, "picture": picture} for name, picture in found.items() if picture]


def _recognise(state: Chronicles, scene: MissionScene) -> None:
    library = state.library
    scene.district = spelled(scene.district, library.threats)
    scene.loot = [spelled(item, gear.known_items(state)) for item in scene.loot]
    for fight in scene.fights:
        for foes in fight.enemies:
            foes.enemy = named(foes.enemy, library.enemies, Say.enemy())
    _recognise_people(state, scene)


def _recognise_people(state: Chronicles, scene: MissionScene) -> None:
    """Whoever a fight names is among the scene's people, so that the Mission's file holds them too."""
    for profile in scene.people:
        profile.name = spelled(profile.name, state.people_keys)
        profile.level = named(profile.level, state.library.enemies, Say.enemy_level())
    for fight in scene.fights:
        for name in fight.people:
            cast = [each.name for each in scene.people]
            if spelled(name, cast) not in cast:
                scene.people = [*scene.people, state.people[state.person_key(name)].profile]
        cast = [each.name for each in scene.people]
        fight.people = list(dict.fromkeys(named(name, cast, Say.person()) for name in fight.people))


RULES = MissionRules(
    mission=Mission,
    scene=MissionScene,
    sample=__package__,
    shorthands={"objectives": "name", "fights": "name", "rolls": "action", "people": "name"},
    recognise=_recognise,
    set_out=running.set_out,
    arrive=running.arrive,
)
