"""The buttons of the prepared Mission's present scene."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.combat import calls
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles
from adrenatray.core.chronicles.state.prepared import SavedFight, SceneRoll
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.parts import Button, Chip, Label, Part, Row
from adrenatray.core.missions import script
from adrenatray.core.text.message import NOTHING, Message, joined, term, verbatim


def buttons(state: Chronicles) -> Iterator[Part]:
    progress = state.under_way()
    key = progress.scene
    scene = state.scene(key)
    fought = progress.count(key, "fights")
    events = [
        Button(_call(roll), order(calls.call_roll, who=EVERYONE, action=roll.action, dl=roll.dl))
        for roll in scene.rolls
    ]
    for fight in scene.fights:
        start = order(running.start_saved_fight, scene=key, fight=fight.name)
        label = Say.fight_again(fight=fight.name) if fought[fight.name] else Say.fight_fight(fight=fight.name)
        events.append(Button(label, start, note=_scaled(state, fight)))
    yield Row(events, "scene-events")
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


def next_step(state: Chronicles) -> Button:
    return script.next_step(state, Button(Say.end_the_mission(), order(missions.end_mission)))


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
        gifts = [
            Button(
                name,
                order(running.hand_out, scene=scene, item=item, to=to),
                "tiny",
                title=Say.item_to_name(item=term(item), name=name),
            )
            for to, name in takers.items()
        ]
        yield Row([Label(term(item)), *gifts], f"loot-{number}")
