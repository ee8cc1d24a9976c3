"""The Missions page. A game fills in what its Missions and scenes hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from adrenatray.core import pictures
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    Form,
    Label,
    Link,
    Menu,
    Part,
    Row,
    Switch,
    Text,
    TextEntry,
    TextField,
    Upload,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.missions import running, writing
from adrenatray.core.missions.words import Say
from adrenatray.core.model import LONGEST_LINE, LONGEST_PROSE
from adrenatray.core.state.prepared import Prepared, Scene
from adrenatray.core.text.message import Words

P = TypeVar("P", bound=Prepared)
_NEWEST = "/missions"  # which is shown unless another is asked for


def sections(
    state: P,
    shown: str,
    terms: Callable[[P, str], Iterable[Part]],
    contents: Callable[[P, str, Any], Iterable[Part]],
) -> list[Section]:
    """`terms` is given a Mission's id, and `contents` a scene's id and the scene."""
    key = shown if shown in state.missions else next(reversed(state.missions), "")
    found = [Section("shelf", Say.missions(), list(_shelf(state, key)))]
    if not key:
        return found
    mission = state.mission(key)
    found.append(Section(f"mission-{key}", mission.name, list(_briefing(state, key, terms(state, key)))))
    for number, (scene, each) in enumerate(mission.scenes.items(), 1):
        title = Say.number_and_name(number=number, name=each.name)
        found.append(Section(f"scene-{scene}", title, list(_scene(state, scene, each, contents(state, scene, each)))))
    new_scene = Form(partial_order(writing.add_scene, mission=key), Say.add(), [TextEntry("name", Say.name())])
    found.append(Section("new-scene", Say.another_scene(), [new_scene]))
    return found


def mission_change(mission: str, field: str) -> Order:
    return partial_order(writing.edit_mission, mission=mission, field=field)


def scene_change(scene: str, field: str) -> Order:
    return partial_order(writing.edit_scene, scene=scene, field=field)


def entry(scene: str, part: str, index: int, name: Words, note: Words = "") -> Row:
    """One entry of a scene's part, with the button that removes it."""
    removal = order(writing.remove_from_scene, scene=scene, part=part, index=index)
    return Row([Label(name, note), Button("×", removal, "tiny", title=Say.remove_name(name=name))], one_line=True)


def addition(scene: str, part: str, label: Words, entries: Sequence[Part]) -> Menu:
    """Adds to a scene's part. The entries are called "entry", or "entry.name" and so on for a table."""
    form = Form(partial_order(writing.add_to_scene, scene=scene, part=part), Say.add(), entries)
    return Menu(f"add-{part}-{scene}", Say.plus_label(label=label), [form], label)


def _shelf(state: Prepared, shown: str) -> Iterator[Part]:
    for key, mission in state.missions.items():
        parts: list[Part] = [Link(mission.name, f"/missions?show={key}", "button main" if key == shown else "button")]
        if state.progress and state.progress.mission == key:
            parts.append(Chip(Say.under_way(), "main"))
        elif mission.played:
            parts.append(Chip(Say.played()))
        yield Row(parts)
    if not state.missions:
        yield Text(Say.write_scenes_ahead(), "faded")
    new = Form(partial_order(writing.new_mission), Say.write_it(), [TextEntry("name", Say.a_new_mission())])
    yield Row([new], leads_to=_NEWEST)
    yield Row(
        [
            Upload(Say.import_toml_file(), "/api/missions"),
            Button(Say.add_the_sample(), order(writing.add_sample_mission)),
        ],
        leads_to=_NEWEST,
    )


def _briefing(state: Prepared, key: str, terms: Iterable[Part]) -> Iterator[Part]:
    mission = state.mission(key)
    yield TextField(f"name-{key}", Say.name(), mission.name, mission_change(key, "name"))
    yield TextField(f"notes-{key}", Say.your_notes(), mission.notes, mission_change(key, "notes"), LONGEST_PROSE)
    yield Text(Say.markdown(), "faded")
    yield from terms
    begin = [] if state.progress else [Button(Say.begin_it(), order(running.begin_mission, mission=key), "main")]
    is_under_way = state.progress is not None and state.progress.mission == key
    warning = Say.remove_under_way(name=mission.name) if is_under_way else ""
    remove = Button(
        Say.remove(), order(writing.remove_mission, mission=key), title=Say.undo_brings_it_back(), asks=warning
    )
    yield Row([*begin, Link(Say.export(), f"/api/missions/{key}"), remove])


def _scene(state: Prepared, key: str, scene: Scene, contents: Iterable[Part]) -> Iterator[Part]:
    yield TextField(f"name-{key}", Say.name(), scene.name, scene_change(key, "name"))
    yield Switch(Say.show_name(), scene.show_name, scene_change(key, "show_name"))
    yield TextField(f"display-{key}", Say.on_the_display(), scene.display, scene_change(key, "display"), LONGEST_LINE)
    yield TextField(f"notes-{key}", Say.your_notes(), scene.notes, scene_change(key, "notes"), LONGEST_PROSE)
    yield Row(pictures.chooser(state, pictures.subject("scene", key), scene.public_name), f"picture-{key}")
    yield Row(pictures.backdrop_chooser(state, key), f"backdrop-{key}")
    yield from contents
    yield Row(
        [
            Button(Say.earlier(), order(writing.move_scene, scene=key, by=-1), "tiny"),
            Button(Say.later(), order(writing.move_scene, scene=key, by=1), "tiny"),
            Button(Say.remove_the_scene(), order(writing.remove_scene, scene=key), "tiny"),
        ]
    )
