"""The GM's menus."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.chronicles.actions import opposed, recovery, tables, tasks
from adrenatray.core.chronicles.combat import calls, running
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, HIGHEST_THREAT
from adrenatray.core.chronicles.screens import city, people, shelter
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import assault, missions
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles
from adrenatray.core.chronicles.state.fight import AddOn, Fight, Mutation
from adrenatray.core.chronicles.state.prepared import BOOST, MISSION_XP, OBJECTIVE_XP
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
from adrenatray.core.contract.remembering import remembered
from adrenatray.core.missions import script
from adrenatray.core.text.message import term

_UP_TO_2 = options(range(3))
_THREATS = options(range(HIGHEST_THREAT + 1))


def tools(state: Chronicles) -> Iterator[Part]:
    if state.fight:
        yield from _in_a_fight(state, state.fight)
    if not state.party:
        return
    yield _call(state)
    yield _tables(state)
    if not state.fight:
        yield _start_fight(state)
    if not state.fight and state.on_mission:
        yield _travel(state)
        yield _search()
    yield people.menu(state)
    if not (state.fight or state.on_mission):
        yield shelter.menu(state)
        yield Button(Say.start_a_mission(), order(missions.start_mission))


def rare(state: Chronicles) -> Iterator[Part]:
    if not state.party:
        return
    yield _more(state)
    if state.fight:
        yield _search()
        if state.shelter and not state.shelter.assault:
            yield Button(Say.assault_round(), order(assault.assault_round))
    elif state.on_mission:
        yield Button(Say.rest(), order(recovery.rest), refusal=recovery.why_no_rest(state))
        yield Button(Say.new_day(), order(recovery.new_day))
        yield shelter.menu(state)
        yield from _ending(state)
    else:
        yield _travel(state)
        yield _search()
        week = order(recovery.new_day, days=DAYS_A_WEEK)
        yield Button(Say.a_week_passes(), week, title=Say.major_injuries_heal_with_time())


def _party(state: Chronicles) -> Options:
    return {who: survivor.name for who, survivor in state.party.items()}


def only_the_library(state: Chronicles) -> tuple[object, ...]:
    return (state.library,)


def _only_the_party(state: Chronicles) -> tuple[object, ...]:
    return (tuple(_party(state).items()),)


def _party_or_everyone(state: Chronicles) -> Options:
    return {**_party(state), EVERYONE: Say.everyone()}


def _in_a_fight(state: Chronicles, fight: Fight) -> Iterator[Part]:
    blast = [NumberEntry("damage", Say.an_explosion_deals(), 3), Text(Say.to_every_enemy())]
    yield Menu(
        "enemies",
        Say.plus_enemies(),
        [_enemies(state), Form(partial_order(running.explosion), Say.explode(), blast)],
        Say.more_enemies(),
    )
    if fight.won:  # the main button ends it
        return
    if state.shelter and state.shelter.assault:
        yield Button(Say.assault_round(), order(assault.assault_round))
        yield Button(Say.end_assault(), order(assault.end_assault))
    yield Button(Say.end_the_fight(), order(running.end_fight))


@remembered(only_the_library)
def _enemies(state: Chronicles) -> Form:
    entries = [
        NumberEntry("count", Say.how_many(), 1),
        ChoiceEntry("enemy", "", options(state.library.enemies)),
        ChoiceEntry("mutation", Say.mutation(), {**options(get_args(Mutation)), "": Say.none()}),
        NumberEntry("extra_hp", Say.extra_hp(), 0),
        *(TickEntry("add_ons[]", term(add_on.title()), value=add_on) for add_on in get_args(AddOn)),
    ]
    return Form(partial_order(running.add_enemies), Say.add(), entries)


@remembered(_only_the_party)
def _call(state: Chronicles) -> Menu:
    header = [[], *([Text(term(attribute.title()))] for attribute in ATTRIBUTES)]
    rows: list[list[list[Part]]] = []
    for proficiency, actions in GRID.items():
        rows.append([[Text(term(proficiency.title()))]])
        rows[-1] += ([Submit(term(action.title()), {"action": action})] for action in actions)
    entries = [
        ChoiceEntry("who", Say.who(), _party_or_everyone(state)),
        ChoiceEntry("dl", Say.dl(), _UP_TO_2),
        ChoiceEntry("tool", Say.tool(), _UP_TO_2),
        TickEntry("helped", Say.helped()),
        TickEntry("secret", Say.secret()),
        Grid(header, rows),
    ]
    return Menu("call", Say.call_a_roll(), [Form(partial_order(calls.call_roll), "", entries)], key="c")


@remembered(only_the_library)
def _tables(state: Chronicles) -> Menu:
    buttons = [Submit(term(name), {"table": name}) for name in (*tables.PLAIN_ROLLS, *state.library.tables)]
    form = Form(partial_order(tables.roll_table), "", [TickEntry("secret", Say.secret()), *buttons])
    return Menu("tables", Say.tables(), [form], Say.roll_on_table())


def _start_fight(state: Chronicles) -> Menu:
    foes = {
        "horde": Say.horde_one_die_decides_extras(),
        "counted": Say.enemies_i_will_count_in(),
        "living": Say.the_living(),
    }
    entries = [
        ChoiceEntry("against", Say.against(), foes),
        ChoiceEntry("threat", Say.threat_level(), _THREATS, state.threat),
        NumberEntry("size", Say.walkers_each_if_not_tl_1()),
        ChoiceEntry("ambush", Say.ambush_shots(), _UP_TO_2),
        TickEntry("surprised", Say.survivors_are_surprised()),
        TickEntry("dark", Say.darkness()),
    ]
    parts = [
        Form(partial_order(running.start_fight), Say.start(), entries),
        Heading(Say.or_straight_in_with()),
        _enemies(state),
    ]
    return Menu("start", Say.fight(), parts, Say.start_a_fight(), key="f")


def _travel(state: Chronicles) -> Menu:
    scout = ChoiceEntry("who", Say.scout(), _party(state))
    districts = [
        TickEntry("districts[]", Say.name_and_threat(name=term(name), threat=threat), value=name)
        for name, threat in state.library.districts.items()
    ]
    parts = [
        Form(
            partial_order(travel.travel),
            Say.set_out(),
            [
                scout,
                ChoiceEntry("to", Say.to(), _destinations(state)),
                Row([Text(Say.through()), *districts]),
            ],
        ),
        Heading(Say.camp()),
        Form(
            partial_order(travel.camp),
            Say.make_camp(),
            [scout, ChoiceEntry("threat", Say.threat_level(), _THREATS, state.threat)],
        ),
    ]
    return Menu("road", Say.travel(), parts, Say.travel_and_camp())


def _destinations(state: Chronicles) -> Options:
    found = {"": Say.last_one_ticked(), **city.whereabouts(state)}
    if state.shelter and state.shelter.district in state.library.threats:
        home = state.shelter.district
        found[home] = Say.home_in(district=found[home], shelter=shelter.name_of(state.shelter))
    return found


def _search() -> Menu:
    buttons = [Button(Say.finds(count=finds), order(tasks.start_search, finds=finds)) for finds in (1, 2, 3)]
    successes = tasks.SUCCESSES_A_FIND
    how = Say.players_then_press_their_dials(successes=successes)
    return Menu("search", Say.search(), [Row(buttons), Text(how, "faded")], Say.search_an_area())


@remembered(_only_the_party)
def _more(state: Chronicles) -> Menu:
    who = ChoiceEntry("who", "", _party(state))
    action = ChoiceEntry("action", "", options(ACTIONS))
    task = [
        TextEntry("title", Say.what()),
        action,
        ChoiceEntry("target", Say.to_inline(), options([3, 6, 9])),
        ChoiceEntry("dl", Say.dl(), _UP_TO_2),
    ]
    contest = [
        who,
        action,
        ChoiceEntry("other", Say.against_inline(), {"": Say.against_gms_dice(), **_party(state)}),
        ChoiceEntry("other_action", "", {"": Say.the_same_action(), **options(ACTIONS)}),
        NumberEntry("dice", Say.gms_dice(), 4),
    ]
    accident = [
        who,
        ChoiceEntry("kind", "", options(get_args(accidents.Kind))),
        NumberEntry("amount", Say.yards_or_size_1_3(), 1),
        ChoiceEntry("distance", Say.range(), _UP_TO_2),
        TickEntry("soft", Say.soft_ground()),
        TickEntry("protected", Say.shielded_from_radiation(), on=True),
    ]
    reward = [
        ChoiceEntry("who", "", _party_or_everyone(state), EVERYONE),
        TickEntry("objective", Say.objective_xp_too(objective_xp=OBJECTIVE_XP), on=True),
    ]
    parts = [
        Heading(Say.prolonged_action()),
        Form(partial_order(tasks.start_task), Say.start(), task),
        Heading(Say.opposed_action()),
        Form(partial_order(opposed.oppose), Say.roll(), contest),
        Heading(Say.accident()),
        Form(partial_order(accidents.accident), Say.suffer(), accident),
        Heading(Say.reward()),
        Form(partial_order(missions.boost), Say.plus_adrenaline(boost=BOOST), reward),
    ]
    return Menu("other", Say.more_rolls(), parts)


def _ending(state: Chronicles) -> Iterator[Part]:
    """In a prepared Mission's last scene, its ending is the next step instead."""
    if state.progress is None:
        yield _end_mission(state)
    elif script.later_scenes(state):
        yield Button(Say.end_the_mission(), order(missions.end_mission), asks=Say.end_before_last_scene())


def _end_mission(state: Chronicles) -> Menu:
    entries = [
        ChoiceEntry("xp", Say.xp_each(), options([3, 4, 5]), MISSION_XP),
        TickEntry("supply_run", Say.it_was_supply_run()),
    ]
    parts: list[Part] = [Form(partial_order(missions.end_mission), Say.to_the_shelter(), entries)]
    if not state.shelter:
        parts.append(Text(Say.with_no_shelter(), "notice"))
    return Menu("home", Say.end_mission(), parts)
