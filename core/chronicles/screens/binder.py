"""The Missions page."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.chronicles.library import ACTIONS
from adrenatray.core.chronicles.missions import running, writing
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Mutation
from adrenatray.core.chronicles.state.prepared import BOOST, OBJECTIVE_XP, Foes, MissionScene, SavedFight, ScenePart
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Label,
    Link,
    Menu,
    Number,
    NumberEntry,
    Part,
    Picker,
    Row,
    Switch,
    Text,
    TextEntry,
    TextField,
    TickEntry,
    Upload,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.model import LONGEST_LINE, LONGEST_PROSE
from adrenatray.core.text.message import Message, Words, joined, term, verbatim

_NEWEST = "/missions"  # which is shown unless another is asked for
_NUMBERS = {"0.5": "½", **options([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20])}


def sections(state: Chronicles, shown: str) -> list[Section]:
    key = shown if shown in state.missions else next(reversed(state.missions), "")
    found = [Section("shelf", Say.missions(), list(_shelf(state, key)))]
    if key:
        mission = state.mission(key)
        found.append(Section(f"mission-{key}", mission.name, list(_briefing(state, key))))
        for number, (scene, each) in enumerate(mission.scenes.items(), 1):
            found.append(
                Section(
                    f"scene-{scene}",
                    Say.number_and_name(number=number, name=each.name),
                    list(_scene(state, scene, each)),
                )
            )
        new_scene = Form(partial_order(writing.add_scene, mission=key), Say.add(), [TextEntry("name", Say.name())])
        found.append(Section("new-scene", Say.another_scene(), [new_scene]))
    return found


def _shelf(state: Chronicles, shown: str) -> Iterator[Part]:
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
            Upload(Say.import_toml_file(), writing.import_mission.__name__),
            Button(Say.add_the_sample(), order(writing.add_sample_mission)),
        ],
        leads_to=_NEWEST,
    )


def _briefing(state: Chronicles, key: str) -> Iterator[Part]:
    mission = state.mission(key)

    def change(field: str) -> Order:
        return partial_order(writing.edit_mission, mission=key, field=field)

    yield TextField(f"name-{key}", Say.name(), mission.name, change("name"))
    yield TextField(f"notes-{key}", Say.your_notes(), mission.notes, change("notes"), LONGEST_PROSE)
    yield Row(
        [
            Number(f"xp-{key}", Say.xp_at_end(), mission.xp, change("xp")),
            Switch(Say.a_supply_run(), mission.supply_run, change("supply_run")),
        ]
    )
    begin = [] if state.progress else [Button(Say.begin_it(), order(running.begin_mission, mission=key), "main")]
    is_under_way = state.progress is not None and state.progress.mission == key
    warning = Say.remove_under_way(name=mission.name) if is_under_way else ""
    remove = Button(
        Say.remove(), order(writing.remove_mission, mission=key), title=Say.undo_brings_it_back(), asks=warning
    )
    yield Row([*begin, Link(Say.export(), f"/api/missions/{key}"), remove])


def _scene(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Part]:
    def change(field: str) -> Order:
        return partial_order(writing.edit_scene, scene=key, field=field)

    def entry(part: ScenePart, index: int, name: Message, note: Words) -> Row:
        removal = order(writing.remove_from_scene, scene=key, part=part, index=index)
        return Row([Label(name, note), Button("×", removal, "tiny", title=Say.remove_name(name=name))])

    yield TextField(f"name-{key}", Say.name(), scene.name, change("name"))
    yield TextField(f"display-{key}", Say.on_the_display(), scene.display, change("display"), LONGEST_LINE)
    yield TextField(f"notes-{key}", Say.your_notes(), scene.notes, change("notes"), LONGEST_PROSE)
    districts = {
        "": Say.none_inline(),
        **{name: term(name) for name in (*state.library.districts, scene.district) if name},
    }
    threat = "" if scene.threat is None else str(scene.threat)
    yield Row(
        [
            Picker(Say.district(), districts, scene.district, change("district"), caption=Say.district()),
            Picker(
                Say.threat_level(),
                {"": Say.the_districts(), **options(range(5))},
                threat,
                change("threat"),
                caption=Say.threat_level(),
            ),
        ]
    )
    if scene.district and scene.district not in state.library.districts:
        yield Text(Say.unknown_district(name=scene.district), "notice")
    for at, roll in enumerate(scene.rolls):
        yield entry(
            "rolls", at, Say.everyone_rolls(action=term(roll.action.title())), Say.dl_dl(dl=roll.dl) if roll.dl else ""
        )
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
    yield Row(list(_additions(state, key, scene)))
    yield Row(
        [
            Button(Say.earlier(), order(writing.move_scene, scene=key, by=-1), "tiny"),
            Button(Say.later(), order(writing.move_scene, scene=key, by=1), "tiny"),
            Button(Say.remove_the_scene(), order(writing.remove_scene, scene=key), "tiny"),
        ]
    )


def _additions(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Menu]:
    def menu(part: str, label: Message, entries: list[Part]) -> Menu:
        form = Form(partial_order(writing.add_to_scene, scene=key, part=part), Say.add(), entries)
        return Menu(f"add-{part}-{key}", Say.plus_label(label=label), [form], label)

    fight = [
        TextEntry("name", Say.fight(), [each.name for each in scene.fights], list_id=f"fights-{key}"),
        ChoiceEntry("number", "", _NUMBERS, "1"),
        ChoiceEntry("enemy", "", {**options(state.library.enemies), "": Say.horde_by_threat_level()}),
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
    yield menu(
        "rolls",
        Say.roll_for_all(),
        [
            ChoiceEntry("entry.action", Say.action(), options(ACTIONS)),
            ChoiceEntry("entry.dl", Say.dl(), options(range(3))),
        ],
    )


def _describe(fight: SavedFight) -> Message:
    words = [_describe_foes(foes) for foes in fight.enemies]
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
