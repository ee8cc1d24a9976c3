"""The prepared Mission's present scene on the screens. A game adds the buttons of what the scene holds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from adrenatray.core import pictures
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, Link, Markdown, Menu, Part, Picker, Row, Text
from adrenatray.core.contract.screens import Billboard
from adrenatray.core.missions import running
from adrenatray.core.missions.words import Say
from adrenatray.core.state.prepared import Prepared
from adrenatray.core.text.message import Words


def page(state: Prepared, buttons: Iterable[Part]) -> Iterator[Part]:
    """For the GM, while a Mission is under way: the scene's notes, those buttons, and the way to other scenes."""
    progress = state.under_way()
    mission = state.mission(progress.mission)
    scene = state.scene(progress.scene)
    line = [Text(scene.display, "aloud")] if scene.display else []
    picture = pictures.shower(state, pictures.subject("scene", progress.scene), scene.public_name)
    yield Row([*line, *picture], "setting")
    if scene.notes:
        yield Markdown(scene.notes)
    yield from buttons
    numbered = enumerate(mission.scenes.items(), 1)
    names = {key: Say.number_and_name(number=number, name=each.name) for number, (key, each) in numbered}
    ways: list[Part] = [Picker(Say.scene(), names, progress.scene, partial_order(running.enter_scene), "scene")]
    if mission.notes:
        ways.append(Menu("briefing", Say.about_the_mission(), [Markdown(mission.notes)], mission.name, "tiny"))
    yield Row(ways, "scenes")


def in_a_menu(state: Prepared, buttons: Iterable[Part]) -> Menu:
    """The same, while a fight has its place."""
    return Menu("script", Say.scene_menu(), list(page(state, buttons)), state.scene(state.under_way().scene).name)


def later_scenes(state: Prepared) -> list[str]:
    progress = state.under_way()
    keys = list(state.mission(progress.mission).scenes)
    return keys[keys.index(progress.scene) + 1 :]


def next_step(state: Prepared, ending: Button) -> Button:
    if later := later_scenes(state):
        return Button(Say.next_scene(), order(running.enter_scene, scene=later[0]), title=state.scene(later[0]).name)
    return ending if _has_been_played(state) else replace(ending, look="quiet")


def _has_been_played(state: Prepared) -> bool:
    """Some of what the present scene holds, if it holds anything."""
    progress = state.under_way()
    scene = state.scene(progress.scene)
    held = [part for part in scene.parts if getattr(scene, part)]
    return not held or any(progress.count(progress.scene, part) for part in held)


def beginnings(state: Prepared) -> Row:
    """While none is under way."""
    played = state.missions.peek("played")
    fresh = {key: name for key, name in state.missions.peek("name").items() if not played[key]}
    buttons: list[Part] = [
        Button(Say.begin(name=name), order(running.begin_mission, mission=key)) for key, name in fresh.items()
    ]
    return Row(buttons or [Link(Say.prepare_a_mission(), "/missions", "")], "beginnings")


def title(state: Prepared, otherwise: Words) -> Words:
    """The GM's name for the present."""
    scene = state.present_scene
    return scene.name if scene else otherwise


def set_in_scene(state: Prepared, calm: Billboard) -> Billboard:
    """Outside a fight, the players get the scene's line. It goes by the Mission's name unless its own is shown."""
    scene = state.present_scene
    if scene is None:
        return calm
    name = scene.public_name or state.mission(state.under_way().mission).name
    return replace(calm, title=name, line=scene.display)
