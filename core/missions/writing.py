"""Writing a Mission on its page, and keeping it as a file."""

from typing import Annotated, Any, Generic, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from adrenatray.core import pictures as album
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.contract.missions import MissionRules
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, built_in, parse
from adrenatray.core.missions.words import Say
from adrenatray.core.model import Count, Model, Name, Shift, assign, named, quoted, spelled, within
from adrenatray.core.state.album import PictureName
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.prepared import MOST_SCENES, Mission, Prepared, Sc, Scene

commands = Commands()
PICTURES = "pictures"  # the table of a file that holds them, by label
PICTURE_KEYS: dict[str, album.Kind] = {"picture": "scene", "backdrop": "backdrop"}  # with which a scene names a label
FACES = "faces"  # a scene's list of `Face`s
_FORMAT = 1
FIRST_SCENE = "First scene"
_NOT_TERMS = {"scenes", "played"}


class Face(Model):
    """The picture of someone in a scene, who is known by name."""

    kind: Literal["person", "enemy"]
    name: Name
    picture: str  # its label


class _File(Model, Generic[Sc]):
    """Its other keys are the Mission's own."""

    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1
    scenes: Annotated[list[Sc], Field(min_length=1, max_length=MOST_SCENES)]


@commands("gm", activity=Activity.PREPARING)
def new_mission(play: Play[Any], name: Name, first_scene: Name = FIRST_SCENE) -> None:
    _add(play, {"name": name, "scenes": [{"name": first_scene}]})


@commands("gm", activity=Activity.PREPARING)
def add_sample_mission(play: Play[Any]) -> None:
    _add(play, built_in(rules_of(play).sample, "sample"))


@commands("gm", activity=Activity.PREPARING)
def import_mission(play: Play[Any], text: FileText, pictures: dict[str, PictureName] | None = None) -> None:
    """`pictures` are those that came in its file and have been kept, by their labels there."""
    written = parse(text)
    if PICTURES in written:
        raise BadInput(Say.holds_pictures())
    scenes = written.get("scenes")
    labels = [_take_labels(scene) for scene in scenes] if isinstance(scenes, list) else []
    faces = [_take_faces(scene) for scene in scenes] if isinstance(scenes, list) else []
    mission = _add(play, written)
    for scene, its_faces in zip(mission.scenes.values(), faces, strict=True):
        for face in its_faces:
            _attach_face(play.state, scene, face, pictures or {})
    for scene, its_labels in zip(mission.scenes, labels, strict=True):
        for kind, label in its_labels.items():
            if not pictures or label not in pictures:
                raise BadInput(Say.picture_is_missing(scene=mission.scenes[scene].name, label=quoted(label)))
            album.attach(play.state, album.subject(kind, scene), pictures[label])


def as_file(state: Prepared, key: str) -> dict[str, Any]:
    mission = state.mission(key)
    terms = mission.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_TERMS)
    scenes = [
        scene.model_dump(mode="json", exclude_defaults=True) | _pictures_of(state, scene_key)
        for scene_key, scene in mission.scenes.items()
    ]
    return {"format": _FORMAT, **terms, "scenes": scenes}


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def edit_mission(play: Play[Any], mission: str, field: str, value: Any) -> None:
    state: Prepared = play.state
    found = state.mission(mission)
    name = found.name
    assign(found, field, value, type(found).model_fields.keys() - _NOT_TERMS)
    if found.name != name:
        _check_name(found.name, [other for key, other in state.missions.peek("name").items() if key != mission])
    changed(play, found)


@commands("gm", activity=Activity.PREPARING)
def remove_mission(play: Play[Any], mission: str) -> None:
    state: Prepared = play.state
    play.step(Say.removing(mission=state.mission(mission).name))
    for scene in state.mission(mission).scenes:
        _forget_pictures(state, scene)
    del state.missions[mission]
    if state.progress and state.progress.mission == mission:
        state.progress = None


@commands("gm", activity=Activity.PREPARING)
def add_scene(play: Play[Any], mission: str, name: Name) -> None:
    found = play.state.mission(mission)
    found.scenes = found.scenes | {play.new_id("p"): rules_of(play).scene(name=name)}
    changed(play, found)


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def edit_scene(play: Play[Any], scene: str, field: str, value: Any) -> None:
    """An empty value clears a field that may be left out."""
    mission, found = play.state.find_scene(scene)
    fields = type(found).model_fields
    if value == "" and field in fields and fields[field].default is None:
        value = None
    assign(found, field, value, fields.keys() - set(found.parts))
    changed(play, mission, found)


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def move_scene(play: Play[Any], scene: str, by: Shift) -> None:
    mission, _ = play.state.find_scene(scene)
    keys = list(mission.scenes)
    place = within(keys.index(scene) + by, 0, len(keys) - 1)
    keys.remove(scene)
    keys.insert(place, scene)
    mission.scenes = {key: mission.scenes[key] for key in keys}
    changed(play, mission)


@commands("gm", activity=Activity.PREPARING)
def remove_scene(play: Play[Any], scene: str) -> None:
    state: Prepared = play.state
    mission, found = state.find_scene(scene)
    if len(mission.scenes) == 1:
        raise NotAllowed(Say.mission_keeps_at_least_one_scene())
    if state.progress and state.progress.scene == scene:
        raise NotAllowed(Say.party_is_there(name=found.name))
    del mission.scenes[scene]
    _forget_pictures(state, scene)
    play.step(Say.removing_the_scene(name=found.name))


@commands("gm", activity=Activity.PREPARING)
def add_to_scene(play: Play[Any], scene: str, part: Name, entry: Any) -> None:
    mission, found = play.state.find_scene(scene)
    part = named(part, found.parts, Say.part_of_a_scene())
    setattr(found, part, [*getattr(found, part), entry])
    changed(play, mission, found)


@commands("gm", repeat=Repeat.SHIFTS_A_LIST, activity=Activity.PREPARING)
def remove_from_scene(play: Play[Any], scene: str, part: Name, index: Count) -> None:
    mission, found = play.state.find_scene(scene)
    entries = getattr(found, named(part, found.parts, Say.part_of_a_scene()))
    if index >= len(entries):
        raise BadInput(Say.that_is_no_longer_in_scene())
    del entries[index]
    changed(play, mission)


def changed(play: Play[Any], mission: Mission[Any], scene: Scene | None = None) -> None:
    """Ends a command that edits. A name that the game does not know is found now, and not in the middle of play."""
    if scene:
        rules_of(play).recognise(play.state, scene)
    play.step(Say.a_change_to(mission=mission.name))


def rules_of(play: Play[Any]) -> MissionRules:
    assert play.game.missions is not None  # or the game would not have these commands
    return play.game.missions


def _add(play: Play[Any], written: dict[str, Any]) -> Mission[Any]:
    state: Prepared = play.state
    rules = rules_of(play)
    if isinstance(written.get("scenes"), list):
        written = written | {"scenes": [_spelled_out(rules, scene) for scene in written["scenes"]]}
    file = _File[rules.scene].model_validate(written)  # type: ignore[name-defined]
    mission = rules.mission.model_validate(file.model_extra)
    _check_name(mission.name, list(state.mission_keys))
    for scene in file.scenes:
        rules.recognise(state, scene)
    key = play.new_id("m")
    mission.scenes = {play.new_id("p"): scene for scene in file.scenes}
    state.missions[key] = mission
    play.secret = True
    play.step(Say.adding_the_mission(mission=mission.name))
    return mission


def _take_labels(scene: object) -> dict[album.Kind, str]:
    if not isinstance(scene, dict):
        return {}
    return {kind: str(scene.pop(key)) for key, kind in PICTURE_KEYS.items() if key in scene}


def _take_faces(scene: object) -> list[Face]:
    return TypeAdapter(list[Face]).validate_python(scene.pop(FACES, [])) if isinstance(scene, dict) else []


def _attach_face(state: Prepared, scene: Scene, face: Face, pictures: dict[str, str]) -> None:
    """A picture that the campaign has of them already stays."""
    if face.picture not in pictures:
        raise BadInput(Say.picture_is_missing(scene=scene.name, label=quoted(face.picture)))
    subject = album.subject(face.kind, face.name)
    if subject not in state.album.pictures:
        album.attach(state, subject, pictures[face.picture])


def _pictures_of(state: Prepared, scene: str) -> dict[str, str]:
    subjects = {key: album.subject(kind, scene) for key, kind in PICTURE_KEYS.items()}
    return {key: state.album.pictures[subject] for key, subject in subjects.items() if subject in state.album.pictures}


def _forget_pictures(state: Prepared, scene: str) -> None:
    for kind in PICTURE_KEYS.values():
        album.forget(state, album.subject(kind, scene))


def _spelled_out(rules: MissionRules, scene: object) -> object:
    """People write one name where a list is due, and a name where a table is."""
    if not isinstance(scene, dict):
        return scene
    scene = dict(scene)
    for part in rules.scene(name=FIRST_SCENE).parts:
        if isinstance(scene.get(part), str):
            scene[part] = [scene[part]]
    for part, key in rules.shorthands.items():
        if isinstance(scene.get(part), list):
            scene[part] = [{key: entry} if isinstance(entry, str) else entry for entry in scene[part]]
    return scene


def _check_name(name: str, taken: list[str]) -> None:
    if spelled(name, taken) in taken:
        raise BadInput(Say.there_is_already_mission_called(mission=name))
