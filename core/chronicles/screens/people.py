"""Non-player Survivors: their records, the GM's menu of them, and their rows in a fight."""

from collections.abc import Iterator

from adrenatray.core import pictures
from adrenatray.core.chronicles.combat import allies, horde, sides
from adrenatray.core.chronicles.screens import glance, living_groups
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Ally, Group
from adrenatray.core.chronicles.state.people import USUAL_LEVEL, Person, Profile
from adrenatray.core.chronicles.world import people
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Figures,
    Form,
    Heading,
    Label,
    LinesEntry,
    Link,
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
)
from adrenatray.core.contract.remembering import remembered
from adrenatray.core.contract.screens import Keepsake
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.contract.words import Say as Shared
from adrenatray.core.model import LONGEST_LINE, look_up, spelled
from adrenatray.core.text.message import NOTHING, Message, Words, joined, term


def keepsakes(state: Chronicles, viewer: Viewer) -> Iterator[Keepsake]:
    for key in reversed(state.people):
        person = state.people[key]
        lines: list[Words] = [person.description, Say.goes_with_the_survivors() if person.is_ally else NOTHING]
        controls: list[Part] = []
        if viewer.is_gm:
            lines += [*_for_the_gm(person), _numbers(state, person)]
            controls = _record_controls(state, key, person)
        text = joined(lines, "\n")
        yield Keepsake(
            key, Shared.people_met(), person.name, text, person.secret, controls, people.picture_of(person.name)
        )


def forms(state: Chronicles) -> list[Part]:
    blank = Person.model_construct(name="")
    return [Heading(Say.a_non_player_survivor()), _form(state, None, blank)]


def menu(state: Chronicles) -> Menu:
    parts: list[Part] = list(_rows(state))
    if state.people:
        parts.append(Text(Say.dl_to_deal_with_people(), "faded"))
    newcomer = [
        TextEntry("name", Say.someone_new()),
        ChoiceEntry("level", Say.enemy_level(), levels(state), USUAL_LEVEL),
        Submit(Say.add(), {"side": "neither"}),
        Submit(Say.ally(), {"side": "ally"}),
        Submit(Say.enemy(), {"side": "enemy"}),
    ]
    parts.append(Form(partial_order(people.meet_person), "", newcomer))
    parts += living_groups.efforts(state)
    parts.append(Row([Link(Say.whole_records(), "/notes", "")]))
    return Menu("people", Say.people(), parts, Say.people_and_groups())


def _what_rows_show(state: Chronicles) -> tuple[object, ...]:
    return state.people.stored(), state.album, tuple(state.enemies), state.fight is None


@remembered(_what_rows_show)
def _rows(state: Chronicles) -> list[Row]:
    rows = []
    for key, person in state.people.items():
        label = Label(person.name, in_brief(person))
        rows.append(Row([label, *face(state, person.name, key), *side_buttons(state, key)], f"person-{key}"))
    return rows


def in_brief(profile: Profile) -> Message:
    return joined([term(profile.level), profile.motivation], ". ")


def face(state: Chronicles, name: str, key: str | None) -> list[Part]:
    """Their picture, to show. It bears their name once the players know that. `key` is as `key_of` gives it."""
    is_known = key is not None and (not state.people[key].secret or sides.side_of(state, key) != "neither")
    return pictures.shower(state, people.picture_of(name), name if is_known else "")


def key_of(state: Chronicles, profile: Profile) -> str | None:
    """None for one of a Mission's people who is not among the campaign's yet."""
    known = state.people_keys
    return known.get(spelled(profile.name, known))


def fighting(state: Chronicles, group: Group) -> Iterator[Row]:
    """On either side."""
    key = group.person
    person = state.people[key]
    change = partial_order(sides.set_person_hp, person=key)
    most = horde.full_hp(state, group)
    hp = Number(
        f"hp-{key}",
        Say.hp_of(name=person.name),
        horde.hp_left(state, group),
        change,
        most=most,
        steps=True,
        caption=Say.hp(),
    )
    picture = face(state, person.name, key)
    figure = Figures(glance.mob(state, key, group), change.plus(by=-1))
    about = [*(Text(line) for line in _for_the_gm(person) if line), Row(list(side_buttons(state, key)))]
    more = Menu(f"about-{key}", Say.more(), about, person.name, "tiny")
    yield Row([Label(person.name, _role(state, group)), *picture, figure, hp, more], f"group-{key}")
    if person.special_rules and group.count:
        yield Row([Text(person.special_rules, "faded")], f"special-{key}")


def _role(state: Chronicles, group: Group) -> Message:
    if not group.count:
        return Say.out_of_the_fight()
    enemy = horde.profile(state, group)
    if not isinstance(group, Ally):
        return joined([term(group.enemy), Say.speed_strength(speed=enemy.speed, strength=enemy.strength)], ". ")
    hits = allies.hits_a_round(state, group)
    return Say.ally_with_hits(count=hits, damage=enemy.strength) if hits else Say.ally_without_hits()


def side_buttons(state: Chronicles, key: str) -> Iterator[Button]:
    name = state.people[key].name
    labels: dict[sides.Side, Message] = {
        "ally": Say.ally(),
        "enemy": Say.enemy(),
        "neither": Say.leaves_the_fight() if state.fight else Say.parts_ways(),
    }
    for side, label in labels.items():
        if side != sides.side_of(state, key):
            title = Say.name_and_side(name=name, side=label)
            yield Button(label, order(sides.set_side, person=key, side=side), "tiny", title=title)


def _record_controls(state: Chronicles, key: str, person: Person) -> list[Part]:
    sharing = order(people.share_person, person=key, shared=person.secret)
    users = [Say.the_fight()] if key in state.enemies or key in state.allies else []
    return [
        Button(Say.share() if person.secret else Say.hide(), sharing, "tiny"),
        Menu(f"edit-{key}", Say.edit(), [_form(state, key, person)], person.name, "tiny"),
        editing.removal_button(person.name, order(people.remove_person, person=key), users),
    ]


def _for_the_gm(person: Person) -> list[Message]:
    return [
        Say.motivation_is(text=person.motivation) if person.motivation else NOTHING,
        Say.gear_is(text=person.gear) if person.gear else NOTHING,
        Say.special_rules_are(text=person.special_rules) if person.special_rules else NOTHING,
    ]


def _numbers(state: Chronicles, person: Person) -> Message:
    enemy = look_up(person.level, state.library.enemies, Say.enemy_level())
    hp = enemy.strength + person.extra_hp
    return Say.person_numbers(level=term(person.level), dl=enemy.dl, speed=enemy.speed, strength=enemy.strength, hp=hp)


def levels(state: Chronicles) -> Options:
    """The living first. The others are for a Zombie that has a name."""
    enemies = state.library.enemies
    return {name: term(name) for name in sorted(enemies, key=lambda name: not enemies[name].living)}


def _form(state: Chronicles, key: str | None, person: Person) -> Form:
    def line(name: str, label: Message, text: str) -> TextEntry:
        return TextEntry(name, label, text=text, most=LONGEST_LINE, is_required=False)

    entries = [
        TextEntry("name", Say.name(), text=person.name),
        ChoiceEntry("level", Say.enemy_level(), levels(state), person.level),
        NumberEntry("extra_hp", Say.extra_hp(), person.extra_hp),
        LinesEntry("description", Say.description_for_players(), person.description, is_required=False),
        line("motivation", Say.motivation(), person.motivation),
        line("gear", Say.gear(), person.gear),
        line("special_rules", Say.special_rules(), person.special_rules),
        TickEntry("secret", Say.secret(), person.secret),
    ]
    return Form(partial_order(people.write_person, person=key), Say.save(), entries)
