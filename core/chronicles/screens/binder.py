"""The Missions page."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.chronicles.library import ACTIONS
from adrenatray.core.chronicles.missions import running, writing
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

_NUMBERS = {"0.5": "½", **options([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20])}


def sections(state: Chronicles, shown: str) -> list[Section]:
    key = shown if shown in state.missions else next(reversed(state.missions), "")
    found = [Section("shelf", "Missions", list(_shelf(state, key)))]
    if key:
        mission = state.mission(key)
        found.append(Section(f"mission-{key}", mission.name, list(_briefing(state, key))))
        for number, (scene, each) in enumerate(mission.scenes.items(), 1):
            found.append(Section(f"scene-{scene}", f"{number}. {each.name}", list(_scene(state, scene, each))))
        new_scene = Form(partial_order(writing.add_scene, mission=key), "Add", [TextEntry("name", "Name")])
        found.append(Section("new-scene", "Another scene", [new_scene]))
    return found


def _shelf(state: Chronicles, shown: str) -> Iterator[Part]:
    for key, mission in state.missions.items():
        parts: list[Part] = [Link(mission.name, f"/missions?show={key}", "button main" if key == shown else "button")]
        if state.progress and state.progress.mission == key:
            parts.append(Chip("Under way", "main"))
        elif mission.played:
            parts.append(Chip("Played"))
        yield Row(parts)
    if not state.missions:
        yield Text("Write the scenes ahead. At the table, each fight, Objective and find is then one tap.", "faded")
    yield Form(partial_order(writing.new_mission), "Write it", [TextEntry("name", "A new Mission")])
    yield Row(
        [
            Upload("Import a TOML file", writing.import_mission.__name__),
            Button("Add the sample", order(writing.add_sample_mission)),
        ]
    )


def _briefing(state: Chronicles, key: str) -> Iterator[Part]:
    mission = state.mission(key)

    def change(field: str) -> Order:
        return partial_order(writing.edit_mission, mission=key, field=field)

    yield TextField(f"name-{key}", "Name", mission.name, change("name"))
    yield TextField(f"notes-{key}", "Your notes", mission.notes, change("notes"), LONGEST_PROSE)
    yield Row(
        [
            Number(f"xp-{key}", "XP at the end", mission.xp, change("xp")),
            Switch("A Supply Run", mission.supply_run, change("supply_run")),
        ]
    )
    begin = [] if state.progress else [Button("Begin it", order(running.begin_mission, mission=key), "main")]
    remove = Button("Remove", order(writing.remove_mission, mission=key), title="Undo brings it back")
    yield Row([*begin, Link("Export", f"/api/missions/{key}"), remove])


def _scene(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Part]:
    def change(field: str) -> Order:
        return partial_order(writing.edit_scene, scene=key, field=field)

    def entry(part: ScenePart, index: int, name: str, note: str) -> Row:
        removal = order(writing.remove_from_scene, scene=key, part=part, index=index)
        return Row([Label(name, note), Button("×", removal, "tiny", title=f"Remove {name}")])

    yield TextField(f"name-{key}", "Name", scene.name, change("name"))
    yield TextField(f"display-{key}", "On the display", scene.display, change("display"), LONGEST_LINE)
    yield TextField(f"notes-{key}", "Your notes", scene.notes, change("notes"), LONGEST_PROSE)
    districts = {"": "none", **{name: name for name in (*state.library.districts, scene.district) if name}}
    threat = "" if scene.threat is None else str(scene.threat)
    yield Row(
        [
            Picker("District", districts, scene.district, change("district"), caption="District"),
            Picker(
                "Threat Level",
                {"": "the district's", **options(range(5))},
                threat,
                change("threat"),
                caption="Threat Level",
            ),
        ]
    )
    for at, roll in enumerate(scene.rolls):
        yield entry("rolls", at, f"Everyone rolls {roll.action.title()}", f"DL{roll.dl}" if roll.dl else "")
    for at, fight in enumerate(scene.fights):
        yield entry("fights", at, f"Fight: {fight.name}", _describe(fight))
    for at, objective in enumerate(scene.objectives):
        yield entry(
            "objectives", at, f"Objective: {objective.name}", f"+{objective.xp} XP, +{objective.boost} Adrenaline"
        )
    for at, item in enumerate(scene.loot):
        yield entry("loot", at, f"Loot: {item}", "")
    yield Row(list(_additions(state, key, scene)))
    yield Row(
        [
            Button("Earlier", order(writing.move_scene, scene=key, by=-1), "tiny"),
            Button("Later", order(writing.move_scene, scene=key, by=1), "tiny"),
            Button("Remove the scene", order(writing.remove_scene, scene=key), "tiny"),
        ]
    )


def _additions(state: Chronicles, key: str, scene: MissionScene) -> Iterator[Menu]:
    def menu(part: str, label: str, entries: list[Part]) -> Menu:
        form = Form(partial_order(writing.add_to_scene, scene=key, part=part), "Add", entries)
        return Menu(f"add-{part}-{key}", f"+ {label}", [form], label)

    fight = [
        TextEntry("name", "Fight", [each.name for each in scene.fights], list_id=f"fights-{key}"),
        ChoiceEntry("number", "", _NUMBERS, "1"),
        ChoiceEntry("enemy", "", {**options(state.library.enemies), "": "A Horde, by the Threat Level"}),
        TickEntry("each", "for each Survivor", on=True),
        ChoiceEntry("mutation", "Mutation", {**options(get_args(Mutation)), "": "None"}),
        TickEntry("surprised", "Survivors are surprised"),
        TickEntry("dark", "Darkness"),
    ]
    how = Text("For more kinds of enemy, add again under the same name.", "faded")
    yield Menu(
        f"add-fight-{key}", "+ Fight", [Form(partial_order(writing.save_fight, scene=key), "Add", fight), how], "Fight"
    )
    yield menu(
        "objectives",
        "Objective",
        [
            TextEntry("entry.name", "What"),
            NumberEntry("entry.xp", "XP", OBJECTIVE_XP),
            NumberEntry("entry.boost", "Adrenaline", BOOST),
        ],
    )
    yield menu("loot", "Loot", [TextEntry("entry", "Item", gear.known_items(state), list_id=f"items-{key}")])
    yield menu(
        "rolls",
        "Roll for all",
        [ChoiceEntry("entry.action", "Action", options(ACTIONS)), ChoiceEntry("entry.dl", "DL", options(range(3)))],
    )


def _describe(fight: SavedFight) -> str:
    words = [_describe_foes(foes) for foes in fight.enemies] or ["a Horde"]
    if fight.surprised:
        words.append("by surprise")
    if fight.dark:
        words.append("in the dark")
    return ", ".join(words)


def _describe_foes(foes: Foes) -> str:
    numbers = []
    if foes.each:
        numbers.append(f"{foes.each:g} each")
    if foes.count:
        numbers.append(str(foes.count))
    return f"{foes.against(1).label} ×{' + '.join(numbers)}"
