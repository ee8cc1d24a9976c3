"""The buttons of the prepared Mission's present scene."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat import calls
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.screens import people
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles
from adrenatray.core.chronicles.state.people import Profile
from adrenatray.core.chronicles.state.prepared import SavedFight, SceneRoll, SceneTask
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
        if not roll.alone
    ]
    events += _tasks(state, key)
    for fight in scene.fights:
        start = order(running.start_saved_fight, scene=key, fight=fight.name)
        label = Say.fight_again(fight=fight.name) if fought[fight.name] else Say.fight_fight(fight=fight.name)
        events.append(Button(label, start, note=_scaled(state, fight)))
    yield Row(events, "scene-events")
    for number, roll in enumerate(scene.rolls):
        if roll.alone:
            yield Row(list(_for_one(state, roll)), f"scene-roll-{number}")
    for number, profile in enumerate(scene.people):
        yield Row(list(_person(state, key, profile)), f"scene-person-{number}")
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


def _for_one(state: Chronicles, roll: SceneRoll) -> Iterator[Part]:
    """A button for each Survivor, with the dice that they would have."""
    action = term(roll.action.title())
    yield Label(action, Say.dl_dl(dl=roll.dl) if roll.dl else "")
    for who in state.on_their_feet:
        name = state.survivor(who).name
        dice = max(ActionRoll(action=roll.action, dl=roll.dl).pool(state, who).dice, 0)
        call = order(calls.call_roll, who=who, action=roll.action, dl=roll.dl)
        yield Button(
            Say.name_and_dice(name=name, dice=dice), call, "tiny", title=Say.call_for(name=name, action=action)
        )


def _tasks(state: Chronicles, scene: str) -> Iterator[Button]:
    begun = state.under_way().count(scene, "tasks")
    for task in state.scene(scene).tasks:
        if not running.is_going_on(state, task.name):
            label = Say.task_again(name=task.name) if begun[task.name] else verbatim(task.name)
            yield Button(label, order(running.start_saved_task, scene=scene, task=task.name), note=describe_task(task))


def describe_task(task: SceneTask) -> Message:
    goal = Say.action_to_target(action=term(task.action.title()), target=task.target)
    return joined([goal, Say.dl_dl(dl=task.dl) if task.dl else NOTHING])


def _person(state: Chronicles, scene: str, profile: Profile) -> Iterator[Part]:
    key = people.key_of(state, profile)
    known = state.people[key] if key else profile
    yield Label(known.name, people.in_brief(known))
    yield from people.face(state, known.name, key)
    if key is None or state.people[key].secret:
        meeting = order(running.bring_on, scene=scene, person=profile.name, side="neither")
        yield Button(Say.met(), meeting, "tiny", title=Say.players_may_read(name=known.name))
    if key:
        yield from people.side_buttons(state, key)
        return
    yield Button(Say.ally(), order(running.bring_on, scene=scene, person=profile.name, side="ally"), "tiny")
    yield Button(Say.enemy(), order(running.bring_on, scene=scene, person=profile.name, side="enemy"), "tiny")


def _scaled(state: Chronicles, fight: SavedFight) -> Message:
    groups = [foes.against(len(state.party)) for foes in fight.enemies]
    horde = Say.a_horde() if fight.has_horde else NOTHING
    return joined([horde, *fight.people, *(group.counted for group in groups)])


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
