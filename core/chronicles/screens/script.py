"""The prepared Mission's present scene, as the GM runs it."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.combat import calls
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles
from adrenatray.core.chronicles.state.prepared import Progress, SavedFight, SceneRoll
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, Chip, Label, Link, Menu, Part, Picker, Row, Text
from adrenatray.core.text.message import NOTHING, Message, joined, term, verbatim


def script(state: Chronicles, progress: Progress) -> Iterator[Part]:
    key = progress.scene
    scenes = state.mission(progress.mission).scenes
    scene = scenes[key]
    if scene.notes:
        yield Text(scene.notes, "prose")
    fought = progress.count(key, "fights")
    buttons = [
        Button(_call(roll), order(calls.call_roll, who=EVERYONE, action=roll.action, dl=roll.dl))
        for roll in scene.rolls
    ]
    for fight in scene.fights:
        start = order(running.start_saved_fight, scene=key, fight=fight.name)
        label = Say.fight_again(fight=fight.name) if fought[fight.name] else Say.fight_fight(fight=fight.name)
        buttons.append(Button(label, start, note=_scaled(state, fight)))
    yield Row(buttons, "scene-events")
    done = progress.count(key, "objectives")
    yield Row(
        [
            Chip(Say.done_objective(name=each.name))
            if done[each.name]
            else Button(
                Say.objective_name(name=each.name), order(running.complete_objective, scene=key, objective=each.name)
            )
            for each in scene.objectives
        ],
        "objectives",
    )
    yield from _loot(state, key)
    names = {
        other: Say.number_and_name(number=number, name=each.name)
        for number, (other, each) in enumerate(scenes.items(), 1)
    }
    yield Row([Picker(Say.scene(), names, key, partial_order(running.enter_scene), "scene")], "scenes")


def in_a_menu(state: Chronicles, progress: Progress) -> Menu:
    name = state.mission(progress.mission).scenes[progress.scene].name
    return Menu("script", Say.scene_menu(), list(script(state, progress)), name)


def later_scenes(state: Chronicles, progress: Progress) -> list[str]:
    keys = list(state.mission(progress.mission).scenes)
    return keys[keys.index(progress.scene) + 1 :]


def next_step(state: Chronicles, progress: Progress) -> Button:
    mission = state.mission(progress.mission)
    if later := later_scenes(state, progress):
        return Button(Say.next_scene(), order(running.enter_scene, scene=later[0]), title=mission.scenes[later[0]].name)
    return Button(Say.end_the_mission(), order(missions.end_mission))


def beginnings(state: Chronicles) -> Row:
    played = state.missions.peek("played")
    fresh = {key: name for key, name in state.missions.peek("name").items() if not played[key]}
    buttons: list[Part] = [
        Button(Say.begin(name=name), order(running.begin_mission, mission=key)) for key, name in fresh.items()
    ]
    return Row(buttons or [Link(Say.prepare_a_mission(), "/missions", "")], "beginnings")


def _call(roll: SceneRoll) -> Message:
    return (
        Say.everyone_dl(action=term(roll.action.title()), dl=roll.dl)
        if roll.dl
        else Say.everyone_action(action=term(roll.action.title()))
    )


def _scaled(state: Chronicles, fight: SavedFight) -> Message:
    groups = [foes.against(len(state.party)) for foes in fight.enemies]
    horde = Say.a_horde() if fight.has_horde else NOTHING
    return joined([horde, *(group.counted for group in groups)])


def _loot(state: Chronicles, scene: str) -> Iterator[Row]:
    takers = {who: verbatim(survivor.name) for who, survivor in state.party.items()} | {items.STASH: Say.stash()}
    for number, item in enumerate(dict.fromkeys(running.loot_left(state, scene))):
        buttons = [
            Button(
                name,
                order(running.hand_out, scene=scene, item=item, to=to),
                "tiny",
                title=Say.item_to_name(item=term(item), name=name),
            )
            for to, name in takers.items()
        ]
        yield Row([Label(term(item)), *buttons], f"loot-{number}")
