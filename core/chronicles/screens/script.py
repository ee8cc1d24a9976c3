"""The prepared Mission's present scene, as the GM runs it."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items, tasks
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.shelter import missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles
from adrenatray.core.chronicles.state.prepared import GroupRoll, Progress, SavedFight
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, Chip, Label, Link, Menu, Part, Picker, Row, Text
from adrenatray.core.model import plural


def script(state: Chronicles, progress: Progress) -> Iterator[Part]:
    key = progress.scene
    scenes = state.mission(progress.mission).scenes
    scene = scenes[key]
    if scene.notes:
        yield Text(scene.notes, "prose")
    fought = progress.count(key, "fights")
    buttons = [
        Button(_call(roll), order(tasks.call_roll, who=EVERYONE, action=roll.action, dl=roll.dl))
        for roll in scene.rolls
    ]
    for fight in scene.fights:
        start = order(running.start_saved_fight, scene=key, fight=fight.name)
        label = f"{'Fight again' if fought[fight.name] else 'Fight'}: {fight.name}"
        buttons.append(Button(label, start, note=_scaled(state, fight)))
    yield Row(buttons, "scene-events")
    done = progress.count(key, "objectives")
    yield Row(
        [
            Chip(f"✓ {each.name}")
            if done[each.name]
            else Button(f"Objective: {each.name}", order(running.complete_objective, scene=key, objective=each.name))
            for each in scene.objectives
        ],
        "objectives",
    )
    yield from _loot(state, key)
    names = {other: f"{number}. {each.name}" for number, (other, each) in enumerate(scenes.items(), 1)}
    yield Row([Picker("Scene", names, key, partial_order(running.enter_scene), "scene")], "scenes")


def in_a_menu(state: Chronicles, progress: Progress) -> Menu:
    name = state.mission(progress.mission).scenes[progress.scene].name
    return Menu("script", "Scene…", list(script(state, progress)), name)


def next_step(state: Chronicles, progress: Progress) -> Button:
    mission = state.mission(progress.mission)
    keys = list(mission.scenes)
    later = keys[keys.index(progress.scene) + 1 :]
    if later:
        return Button("Next scene", order(running.enter_scene, scene=later[0]), title=mission.scenes[later[0]].name)
    return Button("End the Mission", order(missions.end_mission, xp=mission.xp, supply_run=mission.supply_run))


def beginnings(state: Chronicles) -> Row:
    fresh = {key: mission for key, mission in state.missions.items() if not mission.played}
    buttons: list[Part] = [
        Button(f"Begin {each.name}", order(running.begin_mission, mission=key)) for key, each in fresh.items()
    ]
    return Row(buttons or [Link("Prepare a Mission", "/missions", "")], "beginnings")


def _call(roll: GroupRoll) -> str:
    return f"Everyone: {roll.action.title()}" + (f" DL{roll.dl}" if roll.dl else "")


def _scaled(state: Chronicles, fight: SavedFight) -> str:
    groups = [foes.against(len(state.party)) for foes in fight.enemies]
    return ", ".join(plural(group.count, group.label) for group in groups) or "a Horde"


def _loot(state: Chronicles, scene: str) -> Iterator[Row]:
    takers = {who: survivor.name for who, survivor in state.party.items()} | {items.STASH: "Stash"}
    for number, item in enumerate(dict.fromkeys(running.loot_left(state, scene))):
        buttons = [
            Button(name, order(running.hand_out, scene=scene, item=item, to=to), "tiny", title=f"{item} to {name}")
            for to, name in takers.items()
        ]
        yield Row([Label(item), *buttons], f"loot-{number}")
