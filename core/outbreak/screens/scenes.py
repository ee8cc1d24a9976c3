"""A prepared Mission's scenes: their buttons at the table, and their contents on the Missions page."""

from collections.abc import Iterator
from functools import partial

from adrenatray.core.contract.commands import order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Number,
    NumberEntry,
    Part,
    Picker,
    Row,
    TextEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.missions import binder
from adrenatray.core.outbreak import hazards, missions
from adrenatray.core.outbreak.prepared import Foes, MissionScene
from adrenatray.core.outbreak.screens import places
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import Message, joined, listed, term


def buttons(state: Outbreak) -> Iterator[Part]:
    progress = state.under_way()
    key = progress.scene
    scene = state.scene(key)
    parts: list[Part] = [places.check_button(state, each.skill, each.difficulty) for each in scene.checks]
    sprung = progress.count(key, "hazards")
    for name in dict.fromkeys(scene.hazards):
        is_left = sprung[name] < scene.hazards.count(name) and name in state.library.hazards
        parts.append(places.hazard_button(state, name) if is_left else Chip(term(name), "spent"))
    for task in scene.tasks:
        begin = order(missions.begin_saved_task, scene=key, task=task.name)
        if progress.count(key, "tasks")[task.name]:
            parts.append(Chip(task.name, "spent"))
        elif not (state.work and state.work.name == task.name):
            parts.append(Button(Say.task_named(task=task.name), begin, note=Say.labor_price(labor=task.labor)))
    for at, foes in enumerate(scene.encounters):
        coming = Say.opponent_times(opponent=term(foes.opponent), number=foes.against(len(state.survivors)))
        is_fought = progress.count(key, "encounters")[str(at)]
        label = Say.encounter_again(opponents=coming) if is_fought else Say.encounter_with(opponents=coming)
        parts.append(Button(label, order(missions.start_saved_encounter, scene=key, index=at)))
    yield Row(parts, "scene-events")


def sections(state: Outbreak, shown: str) -> list[Section]:
    return binder.sections(state, shown, _terms, _contents)


def _terms(state: Outbreak, key: str) -> Iterator[Part]:
    mission = state.mission(key)
    risk = Number(f"risk-{key}", Say.risk_at_the_start(), mission.risk, binder.mission_change(key, "risk"))
    yield Row([risk, Number(f"sp-{key}", Say.sp_at_the_end(), mission.sp, binder.mission_change(key, "sp"))])


def _contents(state: Outbreak, key: str, scene: MissionScene) -> Iterator[Part]:
    library = state.library
    entry = partial(binder.entry, key)
    known = {"": Say.none_yet(), **options(name for name in (*library.locations, scene.location) if name)}
    label = Say.location_menu()
    yield Row([Picker(label, known, scene.location, binder.scene_change(key, "location"), caption=label)])
    for at, check in enumerate(scene.checks):
        harder = Say.label_and_value(label=Say.difficulty(), value=check.difficulty) if check.difficulty else ""
        yield entry("checks", at, Say.everyone_rolls(skill=term(check.skill)), harder)
    for at, name in enumerate(scene.hazards):
        effects = hazards.effects(library.hazards[name]) if name in library.hazards else ""
        yield entry("hazards", at, Say.hazard_named(hazard=term(name)), effects)
    for at, task in enumerate(scene.tasks):
        terms = [Say.labor_price(labor=task.labor), Say.sp_price(sp=task.sp), listed(map(term, task.skills))]
        yield entry("tasks", at, Say.task_named(task=task.name), joined(terms))
    for at, foes in enumerate(scene.encounters):
        yield entry("encounters", at, Say.encounter_with(opponents=term(foes.opponent)), _how_many(foes))
    yield Row(list(_additions(state, key)))


def _how_many(foes: Foes) -> Message:
    if not foes.each:
        return Say.just(number=foes.against(0))
    each = Say.for_each_survivor(each=foes.each)
    return Say.and_more_besides(each=each, number=foes.count) if foes.count else each


def _additions(state: Outbreak, key: str) -> Iterator[Part]:
    library = state.library
    menu = partial(binder.addition, key)
    skills = options(sorted(library.skills))
    encounter = [
        ChoiceEntry("entry.opponent", Say.opponent(), options(library.opponents)),
        NumberEntry("entry.count", Say.how_many(), 1),
        NumberEntry("entry.each", Say.more_for_each_survivor(), 0),
    ]
    yield menu("encounters", Say.encounter(), encounter)
    yield menu("hazards", Say.hazard(), [ChoiceEntry("entry", Say.hazard(), options(library.hazards))])
    check = [ChoiceEntry("entry.skill", Say.skill(), skills), NumberEntry("entry.difficulty", Say.difficulty(), 0)]
    yield menu("checks", Say.check_for_all(), check)
    task: list[Part] = [
        TextEntry("entry.name", Say.name()),
        NumberEntry("entry.labor", Say.labor(), 20),
        NumberEntry("entry.sp", Say.reward_in_sp(), 0),
        ChoiceEntry("entry.skills[]", Say.skill(), {"": Say.any_skill(), **skills}),
        ChoiceEntry("entry.skills[]", Say.or_label(), {"": Say.nothing(), **skills}),
    ]
    yield menu("tasks", Say.task_menu(), task)
