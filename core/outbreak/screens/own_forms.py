"""The campaign's own data, on the Rulings page."""

from typing import get_args

from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Heading,
    Label,
    LinesEntry,
    Menu,
    NumberEntry,
    Options,
    Part,
    Row,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.model import LONGEST_LINE
from adrenatray.core.outbreak import describing, hazards, learning
from adrenatray.core.outbreak.character import ATTRIBUTES
from adrenatray.core.outbreak.library import (
    FIGHTING_SKILLS,
    HARMS,
    STANDARD_OPPONENT,
    VEHICLE_CLASSES,
    Library,
    Opponent,
    standard,
)
from adrenatray.core.outbreak.own_data import (
    add_attack,
    define,
    define_location,
    define_opponent,
    define_trait,
    edit_opponent,
    remove_attack,
    undefine,
)
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.outbreak.traits import TRAIT_KINDS, Had, Learned, Stat
from adrenatray.core.text.message import NOTHING, Message, joined, listed, term

_MOMENTS: Options = {
    "check": Say.at_such_a_check(),
    "morale": Say.when_morale_is_at_stake(),
    "encounter": Say.when_an_encounter_begins(),
    "time": Say.when_time_passes(),
    "sleep": Say.when_they_sleep(),
    "shopping": Say.when_they_shop(),
    "sheet": Say.only_on_the_sheet(),
}


def forms(state: Outbreak) -> list[Part]:
    name = TextEntry("name", Say.name())
    kinds: Options = {str(kind): noun for kind, noun in learning.NOUNS.items()}
    slots = {"": Say.any_slot(), **{letter: term(attribute.title()) for letter, attribute in ATTRIBUTES.items()}}
    usual = standard().opponents[STANDARD_OPPONENT]
    trait = [ChoiceEntry("kind", "", kinds), name, ChoiceEntry("slot", Say.slot(), slots), *_effects(state)]
    return [
        Heading(Say.a_trait()),
        Form(partial_order(define_trait), Say.save_it(), trait),
        Heading(Say.a_weapon()),
        Form(partial_order(define, part="gear"), Say.save_it(), [name, *_weapon(state)]),
        Heading(Say.an_opponent()),
        Form(partial_order(define_opponent), Say.save_it(), [name, *_opponent(usual), Row(_attack())]),
        Heading(Say.a_vehicle()),
        Form(partial_order(define, part="gear"), Say.save_it(), [name, *_vehicle()]),
        Heading(Say.a_location()),
        Form(partial_order(define_location), Say.save_it(), [name, *_location(state)]),
        Heading(Say.a_hazard()),
        Form(partial_order(define, part="hazards"), Say.save_it(), [name, *_hazard(state)]),
    ]


def entry(state: Outbreak, part: str, name: str) -> list[Part]:
    removal = Button(Say.remove(), order(undefine, part=part, name=name), "tiny")
    if part == "opponents":
        menus = _opponent_menus(name, state.custom.opponents[name])
        return [Label(name, _in_brief(state.custom, part, name)), *menus, removal]
    kind = next((kind for kind in TRAIT_KINDS if kind == part), None)
    if kind is None:
        return [Label(name, _in_brief(state.custom, part, name)), removal]
    note = joined(describing.effects(Had(kind, Learned(name=name), state.custom.traits(kind)[name])), " · ")
    more = Form(partial_order(define_trait, kind=kind, name=name, extend=True), Say.add(), _effects(state))
    return [Label(name, note), Menu(f"own-{part}-{name}", Say.add_an_effect(), [more], name, "tiny"), removal]


def _opponent_menus(name: str, breed: Opponent) -> list[Part]:
    numbers = Form(partial_order(edit_opponent, name=name), Say.save_it(), _opponent(breed))
    removals: list[Part] = [
        Button(
            editing.Say.remove_name(name=term(each.label)), order(remove_attack, name=name, label=each.label), "tiny"
        )
        for each in breed.attacks
    ]
    more = Form(partial_order(add_attack, name=name, replace=False), Say.add(), _attack())
    return [
        Menu(f"edit-opponents-{name}", Say.edit(), [numbers, Row(removals)], name, "tiny"),
        Menu(f"own-opponents-{name}", Say.add_an_attack(), [more], name, "tiny"),
    ]


def _in_brief(own: Library, part: str, name: str) -> Message:
    if part == "hazards":
        return hazards.effects(own.hazards[name])
    if part == "opponents":
        breed = own.opponents[name]
        attacks = listed(term(each.label) for each in breed.attacks)
        return joined([Say.opponent_numbers(hp=breed.hp, threshold=breed.threshold), attacks], " · ")
    if part == "locations":
        location = own.locations[name]
        goods = listed(term(each.name) for each in location.resources)
        return joined([Say.size(size=location.size), goods, listed(map(term, location.hazards))], " · ")
    gear = own.gear[name] if part == "gear" else None
    if gear and gear.range:
        return Say.vehicle_numbers(miles=gear.range, capacity=gear.capacity)
    if gear and gear.skill:
        return Say.weapon_numbers(
            skill=term(gear.skill), lethality=gear.multipliers[0], deadly=gear.deadly, capacity=gear.capacity
        )
    return NOTHING


def _effects(state: Outbreak) -> list[Part]:
    library = state.library
    skills = {"": Say.any_skill(), **options([*sorted(library.skills), *library.skill_families])}
    gear = {"": Say.any_gear(), **options([*library.gear, *library.gear_families])}
    stats = {"": Say.nothing(), **{stat: describing.change(stat, 1) for stat in get_args(Stat)}}
    return [
        ChoiceEntry("skill", Say.for_label(), skills),
        ChoiceEntry("gear", Say.with_label(), gear),
        ChoiceEntry("to", Say.each_tier_gives(), stats),
        NumberEntry("by", Say.times(), 1),
        TickEntry("supports", Say.supports_that_skill()),
        NumberEntry("tactic_sp", Say.sp_for_a_dos()),
        TextEntry("reminder", Say.reminder(), most=LONGEST_LINE, is_required=False),
        ChoiceEntry("at", Say.shown(), _MOMENTS),
    ]


def _weapon(state: Outbreak) -> list[Part]:
    skills = [name for name, skill in state.library.skills.items() if skill.is_an_attack]
    actions = {"": Say.not_a_gun(), "semi": Say.semi_automatic(), "manual": Say.revolver_or_bolt()}
    return [
        ChoiceEntry("entry.skill", Say.skill(), options(skills), "Bludgeoning"),
        NumberEntry("entry.multipliers[]", Say.lethality(), 1, is_required=True),
        NumberEntry("entry.multipliers[]", Say.at_medium_range()),
        NumberEntry("entry.speed", Say.speed_dice(), 2),
        NumberEntry("entry.deadly", Say.deadly(), 0),
        NumberEntry("entry.capacity", Say.capacity(), 0),
        NumberEntry("entry.durability", Say.durability(), 0),
        ChoiceEntry("entry.action", "", actions),
    ]


def _opponent(breed: Opponent) -> list[Part]:
    scores = zip(ATTRIBUTES.values(), breed.attributes, strict=True)
    numbers = [
        NumberEntry("entry.hp", Say.hp(), breed.hp, is_required=True),
        NumberEntry("entry.threshold", Say.damage_threshold(), breed.threshold, is_required=True),
        NumberEntry("entry.defense", Say.defense(), breed.defense, is_required=True),
        NumberEntry("entry.size", Say.size_label(), breed.size, is_required=True),
        NumberEntry("entry.speed", Say.speed_dice(), breed.speed, is_required=True),
        NumberEntry("entry.viral", Say.viral(), breed.viral, is_required=True),
        NumberEntry("entry.risk", Say.risk(), breed.risk),
        TickEntry("entry.undead", Say.undead(), breed.undead),
    ]
    return [
        *(NumberEntry("entry.attributes[]", term(name.title()), score, is_required=True) for name, score in scores),
        Row(numbers),
        Row([NumberEntry(f"targets.{skill}", term(skill), breed.targets.get(skill)) for skill in FIGHTING_SKILLS]),
    ]


def _attack() -> list[Part]:
    return [
        TextEntry("attack.label", Say.attack()),
        NumberEntry("attack.cost", Say.cost_in_dos(), 1),
        NumberEntry("attack.dice", Say.damage_dice(), 1, is_required=True),
        ChoiceEntry("attack.type", "", options(HARMS)),
        NumberEntry("attack.viral", Say.viral(), 0),
    ]


def _vehicle() -> list[Part]:
    return [
        ChoiceEntry("entry.family", "", options(VEHICLE_CLASSES)),
        NumberEntry("entry.range", Say.range_in_miles(), 20, is_required=True),
        NumberEntry("entry.capacity", Say.fuel_capacity(), 20, is_required=True),
        NumberEntry("entry.multipliers[]", Say.navigation_multiplier(), 1, is_required=True),
    ]


def _location(state: Outbreak) -> list[Part]:
    hazard = ChoiceEntry("entry.hazards[]", Say.hazard(), {"": Say.none_yet(), **options(state.library.hazards)})
    return [
        NumberEntry("entry.size", Say.size_label(), 1),
        NumberEntry("entry.risk", Say.risk_on_entry(), 0),
        NumberEntry("entry.labor", Say.labor_added(), 0),
        NumberEntry("entry.sp", Say.sp_added(), 0),
        ChoiceEntry("entry.facilities", Say.facilities(), options(["field", "poor", "proper", "dedicated"]), "poor"),
        hazard,
        hazard,
        LinesEntry("resources", Say.how_to_write_resources(), is_required=False),
    ]


def _hazard(state: Outbreak) -> list[Part]:
    library = state.library
    skills = {"": Say.any_skill(), **options([*library.skill_families, *sorted(library.skills)])}
    return [
        NumberEntry("entry.risk", Say.risk(), state.rulings.hazard_risk),
        NumberEntry("entry.difficulty", Say.difficulty(), 0),
        ChoiceEntry("entry.skills[]", Say.on(), skills),
        NumberEntry("entry.dice", Say.damage_to_each(), 0),
        ChoiceEntry("entry.type", "", options(HARMS)),
        ChoiceEntry("entry.deploys", Say.it_brings(), {"": Say.nobody(), **options(library.opponents)}),
        TickEntry("entry.stresses", Say.a_morale_save()),
        TickEntry("entry.encounter_check", Say.encounter_check()),
        TextEntry("entry.text", Say.what_else_it_does(), most=LONGEST_LINE, is_required=False),
    ]
