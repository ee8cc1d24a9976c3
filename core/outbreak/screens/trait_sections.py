"""A character's Abilities, Paradigms and Disadvantages: on their sheet, and beside a roll."""

from collections.abc import Iterator

from adrenatray.core.contract.answers import Option
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Heading,
    Label,
    Part,
    Picker,
    Row,
    Submit,
    Switch,
    Text,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.outbreak import describing, intents, learning, tactics
from adrenatray.core.outbreak.character import ATTRIBUTES, Character
from adrenatray.core.outbreak.checks import Check
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.outbreak.traits import RARITY_PERCENT, TRAIT_KINDS, Had, Occasion, TraitKind
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message, joined, term

TITLES: dict[TraitKind, Message] = {
    "abilities": Say.abilities(),
    "paradigms": Say.paradigms(),
    "disadvantages": Say.disadvantages(),
}


def section(state: Outbreak, who: str) -> Section:
    character = state.character(who)
    parts: list[Part] = []
    for kind in TRAIT_KINDS:
        theirs = [had for had in state.traits(character) if had.kind == kind]
        parts.append(Heading(TITLES[kind]))
        if kind == "abilities":
            parts.append(Text(_slots(character), "faded"))
        elif not theirs:
            parts.append(Text(Say.none_yet(), "faded"))
        for had in theirs:
            parts += _entry(state, who, had)
        parts.append(Row([_taking(state, who, kind)], f"add-{kind}"))
    return Section("traits", "", parts)


def offers(state: Outbreak, roll: Roll) -> list[Part]:
    """The kits and Tactics that can help it, and the circumstances that would change it."""
    occasion = roll.detail.occasion(state, roll) if isinstance(roll.detail, Check) else None
    if occasion is None or roll.dice:
        return []
    who = roll.roller
    switches = [_switch(who, had) for had in state.traits(state.cast[who]) if _hangs_on_a_switch(had, occasion)]
    kits = [
        Button(Say.with_kit(kit=term(kit)), order(intents.use_kit, who=who, roll=roll.id, kit=kit))
        for kit in intents.kits_for(state, roll)
    ]
    return [*kits, *switches, *(button(offer.option(who)) for offer in tactics.for_a_roll(state, roll))]


def button(option: Option) -> Button:
    return Button(option.label, option.order, note=option.note)


def _hangs_on_a_switch(had: Had, occasion: Occasion) -> bool:
    stats = describing.stats_that_matter(occasion)
    modifiers = [each for each in had.trait.modifiers if each.when == "switched on" and each.to in stats]
    return any(modifier.fits(had.learned, occasion) for modifier in modifiers)


def _switch(who: str, had: Had) -> Switch:
    change = partial_order(learning.edit_trait, who=who, kind=had.kind, name=had.learned.name, field="is_switched_on")
    return Switch(term(had.trait.switch or had.learned.name), had.learned.is_switched_on, change)


def _slots(character: Character) -> Message:
    left = [
        Say.label_and_value(label=term(attribute.title()), value=learning.slots_left(character, letter))
        for letter, attribute in ATTRIBUTES.items()
        if learning.slots_left(character, letter) > 0
    ]
    return Say.slots_left(slots=joined(left)) if left else Say.no_slots_left()


def _entry(state: Outbreak, who: str, had: Had) -> Iterator[Part]:
    kind, learned, trait = had
    yield Row([Label(describing.title(had)), *_tiers(state.character(who), who, had)])
    yield Text(joined(describing.effects(had), " · "), "faded")
    controls: list[Part] = []
    for at in range(trait.choices(learned.tier)):
        choose = partial_order(learning.choose_for_trait, who=who, kind=kind, name=learned.name, at=at)
        choices = {"": Say.not_chosen_yet(), **options(state.library.members(trait.choose))}
        chosen = learned.chosen[at] if at < len(learned.chosen) and learned.chosen[at] in choices else ""
        controls.append(Picker(Say.choice_for(trait=term(learned.name)), choices, chosen, choose))
    if trait.has_rarity and (trait.injury or trait.death):
        change = partial_order(learning.edit_trait, who=who, kind=kind, name=learned.name, field="rarity")
        controls.append(Picker(Say.rarity(), options(RARITY_PERCENT), learned.rarity, change))
    yield Row(controls, is_play=not all(learned.chosen) or len(learned.chosen) < trait.choices(learned.tier))
    if trait.switch:
        yield Row([_switch(who, had)], is_play=True)


def _tiers(character: Character, who: str, had: Had) -> Iterator[Button]:
    kind, learned, trait = had
    if not learning.why_not_raise(character, had):
        raise_it = order(learning.take_trait, who=who, kind=kind, name=learned.name)
        yield Button("+", raise_it, "tiny", title=Say.raise_a_tier(trait=term(learned.name)))
        price = learning.gestalt_price(character, trait, learned.tier)
        if kind == "abilities" and character.gestalt >= price:
            yield Button(Say.raise_for_gestalt(price=price), raise_it.plus(pay=True), "tiny")
    lower = order(learning.drop_trait, who=who, kind=kind, name=learned.name)
    if learned.tier > 1:
        yield Button("−", lower, "tiny", title=Say.lower_a_tier(trait=term(learned.name)))
    else:
        yield Button("×", lower, "tiny", title=Say.remove_trait(trait=term(learned.name)))


def _taking(state: Outbreak, who: str, kind: TraitKind) -> Form:
    known = state.library.traits(kind)
    names = {
        name: Say.trait_and_slots(trait=term(name), slots="/".join(known[name].slot))
        if known[name].slot
        else term(name)
        for name in sorted(known, key=str.casefold)
    }
    parts: list[Part] = [ChoiceEntry("name", "", names), Submit(Say.add(), look="main")]
    if kind == "abilities" and state.character(who).gestalt:
        parts.append(Submit(Say.buy_with_gestalt(), {"pay": True}))
    return Form(partial_order(learning.take_trait, who=who, kind=kind), "", parts)
