"""What Chronicles has on the Missions page."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from adrenatray.core import pictures
from adrenatray.core.chronicles.library import ACTIONS, HIGHEST_THREAT
from adrenatray.core.chronicles.missions import writing
from adrenatray.core.chronicles.screens import city, people
from adrenatray.core.chronicles.screens.script import describe_task
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Mutation
from adrenatray.core.chronicles.state.people import USUAL_LEVEL
from adrenatray.core.chronicles.state.prepared import BOOST, OBJECTIVE_XP, Foes, MissionScene, SavedFight
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.chronicles.world.people import picture_of
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Menu,
    Number,
    NumberEntry,
    Part,
    Picker,
    Row,
    Switch,
    Text,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.missions import binder
from adrenatray.core.model import LONGEST_LINE
from adrenatray.core.text.message import Message, joined, term, verbatim

_NUMBERS = {"0.5": "½", **options([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20])}


def sections(state: Chronicles, shown: str) -> list[Section]:
    return binder.sections(state, shown, _terms, _scene)


def _terms(state: Chronicles, key: str) -> Iterator[Part]:
    mission = state.mission(key)
    xp = Number(f"xp-{key}", Say.xp_at_end(), mission.xp, binder.mission_change(key, "xp"))
    yield Row([xp, Switch(Say.a_supply_run(), mission.supply_run, binder.mission_change(key, "supply_run"))])


def _scene(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Part]:
    change = partial(binder.scene_change, key)
    entry = partial(binder.entry, key)
    districts = {"": Say.none_inline(), **city.whereabouts(state, scene.district)}
    threat = "" if scene.threat is None else str(scene.threat)
    yield Row(
        [
            Picker(Say.district(), districts, scene.district, change("district"), caption=Say.district()),
            Picker(
                Say.threat_level(),
                {"": Say.the_districts(), **options(range(HIGHEST_THREAT + 1))},
                threat,
                change("threat"),
                caption=Say.threat_level(),
            ),
        ]
    )
    if scene.district and scene.district not in state.library.threats:
        yield Text(Say.unknown_district(name=scene.district), "notice")
    for at, roll in enumerate(scene.rolls):
        action = term(roll.action.title())
        label = Say.one_rolls(action=action) if roll.alone else Say.everyone_rolls(action=action)
        yield entry("rolls", at, label, Say.dl_dl(dl=roll.dl) if roll.dl else "")
    for at, task in enumerate(scene.tasks):
        yield entry("tasks", at, Say.task_named(name=task.name), describe_task(task))
    for at in range(len(scene.people)):
        yield from _person(state, key, scene, at)
    for at, fight in enumerate(scene.fights):
        yield entry("fights", at, Say.fight_fight(fight=fight.name), _describe(fight))
    for at, objective in enumerate(scene.objectives):
        yield entry(
            "objectives",
            at,
            Say.objective_objective(objective=objective.name),
            Say.plus_xp_adrenaline(xp=objective.xp, boost=objective.boost),
        )
    for at, item in enumerate(scene.loot):
        yield entry("loot", at, Say.loot_item(item=term(item)), "")
    yield Row(list(_additions(state, key, scene)), f"additions-{key}")


def _person(state: Chronicles, key: str, scene: MissionScene, at: int) -> Iterator[Row]:
    """One whom a fight names stays in the scene for as long as that fight does."""
    profile = scene.people[at]
    known = people.key_of(state, profile)
    note = people.in_brief(state.people[known] if known else profile)
    label, *removal = binder.entry(key, "people", at, Say.person_named(name=profile.name), note).parts
    is_needed = any(profile.name in fight.people for fight in scene.fights)
    yield Row([label] if is_needed else [label, *removal], one_line=True)
    parts = pictures.chooser(state, picture_of(profile.name))
    if known is None:
        parts.append(Button(Say.keep_on_notes(), order(writing.keep_person, scene=key, person=profile.name), "tiny"))
    yield Row(parts)


def _additions(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Menu]:
    menu = partial(binder.addition, key)
    cast = {name: name for name in (*(each.name for each in scene.people), *state.people_keys)}
    fight = [
        TextEntry("name", Say.fight(), [each.name for each in scene.fights], list_id=f"fights-{key}"),
        ChoiceEntry("number", "", _NUMBERS, "1"),
        ChoiceEntry("enemy", "", {**options(state.library.enemies), **cast, "": Say.horde_by_threat_level()}),
        TickEntry("each", Say.for_each_survivor(), on=True),
        ChoiceEntry("mutation", Say.mutation(), {**options(get_args(Mutation)), "": Say.none()}),
        TickEntry("surprised", Say.survivors_are_surprised()),
        TickEntry("dark", Say.darkness()),
    ]
    how = Text(Say.for_more_kinds_of_enemy(), "faded")
    yield Menu(
        f"add-fight-{key}",
        Say.plus_fight(),
        [Form(partial_order(writing.save_fight, scene=key), Say.add(), fight), how],
        Say.fight(),
    )
    yield menu(
        "objectives",
        Say.objective(),
        [
            TextEntry("entry.name", Say.what()),
            NumberEntry("entry.xp", Say.xp(), OBJECTIVE_XP),
            NumberEntry("entry.boost", Say.adrenaline(), BOOST),
        ],
    )
    yield menu("loot", Say.loot(), [TextEntry("entry", Say.item(), gear.known_items(state), list_id=f"items-{key}")])
    roll = [
        ChoiceEntry("entry.action", Say.action(), options(ACTIONS)),
        ChoiceEntry("entry.dl", Say.dl(), options(range(3))),
    ]
    yield menu("rolls", Say.roll(), [*roll, TickEntry("entry.alone", Say.for_one_survivor())])
    target = ChoiceEntry("entry.target", Say.to_inline(), options([3, 6, 9]))
    yield menu("tasks", Say.prolonged_action(), [TextEntry("entry.name", Say.what()), *roll, target])
    person = [
        TextEntry("name", Say.name(), list(state.people_keys), list_id=f"people-{key}"),
        ChoiceEntry("level", Say.enemy_level(), people.levels(state), USUAL_LEVEL),
        TextEntry("motivation", Say.motivation(), most=LONGEST_LINE, is_required=False),
    ]
    form = Form(partial_order(writing.cast_person, scene=key), Say.add(), person)
    yield Menu(
        f"add-people-{key}", Say.plus_person(), [form, Text(Say.known_person_keeps_record(), "faded")], Say.person()
    )


def _describe(fight: SavedFight) -> Message:
    words = [*map(verbatim, fight.people), *map(_describe_foes, fight.enemies)]
    if fight.has_horde:
        words.insert(0, Say.a_horde())
    if fight.surprised:
        words.append(Say.by_surprise())
    if fight.dark:
        words.append(Say.in_the_dark())
    return joined(words)


def _describe_foes(foes: Foes) -> Message:
    numbers = []
    if foes.each:
        numbers.append(Say.each(each=foes.each))
    if foes.count:
        numbers.append(verbatim(str(foes.count)))
    enemy = foes.against(1).name
    number = joined(numbers, " + ")
    return Say.enemy_and_number(enemy=enemy, number=number)
