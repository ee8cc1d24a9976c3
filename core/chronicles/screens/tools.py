"""The GM's menus."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.chronicles.actions import opposed, recovery, tables, tasks
from adrenatray.core.chronicles.combat import running
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, SHELTER_ASSET_TABLE
from adrenatray.core.chronicles.shelter import assault, building, missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, Shelter
from adrenatray.core.chronicles.state.fight import AddOn, Fight, Mutation
from adrenatray.core.chronicles.state.prepared import BOOST, OBJECTIVE_XP
from adrenatray.core.chronicles.state.survivor import DAYS_A_WEEK
from adrenatray.core.chronicles.world import accidents, travel
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Grid,
    Heading,
    Menu,
    Number,
    NumberEntry,
    Options,
    Part,
    Row,
    Submit,
    Text,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.model import plural

_UP_TO_2 = options(range(3))
_THREATS = options(range(5))


def tools(state: Chronicles) -> Iterator[Part]:
    if state.fight:
        yield from _in_a_fight(state, state.fight)
    if not state.party:
        return
    yield _call(state)
    yield _tables(state)
    if not state.fight:
        yield _start_fight(state)
        yield _travel(state)
    yield _search()
    yield _more(state)
    if not state.fight:
        yield from _between_fights(state)


def _party(state: Chronicles) -> Options:
    return {who: survivor.name for who, survivor in state.party.items()}


def _party_or_everyone(state: Chronicles) -> Options:
    return {**_party(state), EVERYONE: "Everyone"}


def _in_a_fight(state: Chronicles, fight: Fight) -> Iterator[Part]:
    blast = [NumberEntry("damage", "An explosion deals", 3), Text("to every enemy")]
    yield Menu(
        "enemies",
        "+ Enemies",
        [_enemies(state), Form(partial_order(running.explosion), "Explode", blast)],
        "More enemies",
    )
    if state.shelter:
        yield Button("Assault round", order(assault.assault_round))
    if state.shelter and state.shelter.assault:
        yield Button("End assault", order(assault.end_assault))
    if not fight.won:
        yield Button("End the fight", order(running.end_fight))


def _enemies(state: Chronicles) -> Form:
    entries = [
        NumberEntry("count", "How many", 1),
        ChoiceEntry("enemy", "", options(state.library.enemies)),
        ChoiceEntry("mutation", "Mutation", {**options(get_args(Mutation)), "": "None"}),
        NumberEntry("extra_hp", "Extra HP", 0),
        *(TickEntry("add_ons[]", add_on.title(), value=add_on) for add_on in get_args(AddOn)),
    ]
    return Form(partial_order(running.add_enemies), "Add", entries)


def _call(state: Chronicles) -> Menu:
    header = [[], *([Text(attribute.title())] for attribute in ATTRIBUTES)]
    rows: list[list[list[Part]]] = []
    for proficiency, actions in GRID.items():
        rows.append([[Text(proficiency.title())]])
        rows[-1] += ([Submit(action.title(), {"action": action})] for action in actions)
    entries = [
        ChoiceEntry("who", "Who", _party_or_everyone(state)),
        ChoiceEntry("dl", "DL", _UP_TO_2),
        ChoiceEntry("tool", "Tool", _UP_TO_2),
        TickEntry("helped", "Helped"),
        TickEntry("secret", "Secret"),
        Grid(header, rows),
    ]
    return Menu("call", "Call a roll", [Form(partial_order(tasks.call_roll), "", entries)], key="c")


def _tables(state: Chronicles) -> Menu:
    buttons = [Submit(name, {"table": name}) for name in (*tables.PLAIN_ROLLS, *state.library.tables)]
    form = Form(partial_order(tables.roll_table), "", [TickEntry("secret", "Secret"), *buttons])
    return Menu("tables", "Tables", [form], "Roll on a table")


def _start_fight(state: Chronicles) -> Menu:
    foes = {
        "horde": "A Horde (one die decides the extras)",
        "counted": "Enemies I will count in",
        "living": "The living",
    }
    entries = [
        ChoiceEntry("against", "Against", foes),
        ChoiceEntry("threat", "Threat Level", _THREATS, state.threat),
        NumberEntry("size", "Walkers each (if not TL + 1)"),
        ChoiceEntry("ambush", "Ambush shots", _UP_TO_2),
        TickEntry("surprised", "Survivors are surprised"),
        TickEntry("dark", "Darkness"),
    ]
    parts = [
        Form(partial_order(running.start_fight), "Start", entries),
        Heading("Or straight in with"),
        _enemies(state),
    ]
    return Menu("start", "Fight", parts, "Start a fight", key="f")


def _travel(state: Chronicles) -> Menu:
    scout = ChoiceEntry("who", "Scout", _party(state))
    districts = [
        TickEntry("districts[]", f"{name} ({threat})", value=name) for name, threat in state.library.districts.items()
    ]
    parts = [
        Form(
            partial_order(travel.travel),
            "Set out",
            [
                scout,
                ChoiceEntry("to", "To", {"": "the last one ticked", **options(state.library.districts)}),
                Row([Text("Through"), *districts]),
            ],
        ),
        Heading("Camp"),
        Form(
            partial_order(travel.camp),
            "Make camp",
            [scout, ChoiceEntry("threat", "Threat Level", _THREATS, state.threat)],
        ),
    ]
    return Menu("road", "Travel", parts, "Travel and camp")


def _search() -> Menu:
    buttons = [Button(plural(finds, "find"), order(tasks.start_search, finds=finds)) for finds in (1, 2, 3)]
    how = f"Players then press their dials and roll Scavenge. Every {tasks.SUCCESSES_A_FIND} successes find something."
    return Menu("search", "Search", [Row(buttons), Text(how, "faded")], "Search an area")


def _more(state: Chronicles) -> Menu:
    who = ChoiceEntry("who", "", _party(state))
    action = ChoiceEntry("action", "", options(ACTIONS))
    task = [TextEntry("title", "What"), action, ChoiceEntry("target", "to", options([3, 6, 9]))]
    contest = [
        who,
        action,
        ChoiceEntry("other", "against", {"": "the GM's dice", **_party(state)}),
        ChoiceEntry("other_action", "", options(["", *ACTIONS])),
        NumberEntry("dice", "GM's dice", 4),
    ]
    accident = [
        who,
        ChoiceEntry("kind", "", options(get_args(accidents.Kind))),
        NumberEntry("amount", "Yards, or size 1-3", 1),
        ChoiceEntry("distance", "Range", _UP_TO_2),
        TickEntry("soft", "Soft ground"),
        TickEntry("protected", "Shielded from radiation", on=True),
    ]
    reward = [
        ChoiceEntry("who", "", _party_or_everyone(state), EVERYONE),
        TickEntry("objective", f"An Objective (+{OBJECTIVE_XP} XP too)", on=True),
    ]
    parts = [
        Heading("Prolonged Action"),
        Form(partial_order(tasks.start_task), "Start", task),
        Heading("Opposed Action"),
        Form(partial_order(opposed.oppose), "Roll", contest),
        Heading("Accident"),
        Form(partial_order(accidents.accident), "Suffer", accident),
        Heading("Reward"),
        Form(partial_order(missions.boost), f"+{BOOST} Adrenaline", reward),
    ]
    return Menu("other", "More…", parts, "More rolls")


def _between_fights(state: Chronicles) -> Iterator[Part]:
    if state.on_mission:
        yield Button("Rest", order(recovery.rest), refusal=recovery.why_no_rest(state))
        yield Button("New day", order(recovery.new_day))
        yield _end_mission(state)
    else:
        yield Button("A week passes", order(recovery.new_day, days=DAYS_A_WEEK), title="Major Injuries heal with time")
        yield Button("Start a Mission", order(missions.start_mission), "main")
    if state.shelter:
        yield Menu("shelter", "Shelter", _shelter(state, state.shelter), "The Shelter", stays_open=True)
    else:
        size = ChoiceEntry("size", "Size", {"": "Roll it", **options(building.SIZES)})
        yield Menu(
            "shelter", "Shelter", [Form(partial_order(building.found_shelter), "Found one", [size])], "The Shelter"
        )


def _end_mission(state: Chronicles) -> Menu:
    entries = [ChoiceEntry("xp", "XP each", options([3, 4, 5]), 4), TickEntry("supply_run", "It was a Supply Run")]
    parts: list[Part] = [Form(partial_order(missions.end_mission), "To the Shelter", entries)]
    if not state.shelter:
        parts.append(Text("With no Shelter, everyone goes short of everything.", "notice"))
    return Menu("home", "End Mission", parts)


def _shelter(state: Chronicles, shelter: Shelter) -> list[Part]:
    openings = [
        Number(
            f"opening-{at + 1}",
            opening.kind.title(),
            opening.hp,
            partial_order(building.edit_shelter, part="opening", index=at),
            sent_as="hp",
            most=opening.max_hp,
        )
        for at, opening in enumerate(shelter.openings)
    ]
    assets = [
        Button(f"{asset} ×", order(building.edit_shelter, part="asset", index=at), "chip", title="Lose it")
        for at, asset in enumerate(shelter.assets)
    ]
    new_asset = ChoiceEntry("asset", "Asset", options(state.library.tables[SHELTER_ASSET_TABLE].values()))
    return [
        Text(f"Size {shelter.size}"),
        Row(openings),
        Row(assets),
        Form(partial_order(building.add_asset), "Add", [new_asset]),
        Row([Button("Abandon it", order(building.edit_shelter, part="all"))]),
        Text("For an assault, start a fight, then use Assault round.", "faded"),
    ]
