"""Taking, raising and giving up Abilities, Paradigms and Disadvantages."""

from typing import Annotated, Any

from pydantic import Field

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed, refuse
from adrenatray.core.model import Name, named, spelled
from adrenatray.core.outbreak import describing, growth
from adrenatray.core.outbreak.character import ATTRIBUTES, Character
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Tally
from adrenatray.core.outbreak.traits import MASTERY, TRAIT_KINDS, Had, Learned, Trait, TraitKind
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, term

commands = Commands()
NOUNS: dict[TraitKind, Message] = {
    "abilities": Say.ability(),
    "paradigms": Say.paradigm(),
    "disadvantages": Say.disadvantage(),
}
_NEW_ABILITY_GESTALT = 5  # less its attribute's bonus


def slots_left(character: Character, letter: str) -> int:
    return character.bonus(letter) - sum(learned.slots.count(letter) for learned in character.abilities)


def gestalt_price(character: Character, trait: Trait, tier: int) -> int:
    """Of the next tier, for someone who has reached `tier`."""
    best = max(map(character.bonus, trait.slot or ATTRIBUTES))
    return tier or max(_NEW_ABILITY_GESTALT - best, 1)


def why_not_raise(character: Character, had: Had) -> Message:
    name = term(had.learned.name)
    if had.kind == "paradigms":
        return Say.has_trait_already(name=character.name, trait=name)
    return Say.is_at_its_highest(trait=name) if had.kind == "abilities" and had.learned.tier >= MASTERY else NOTHING


@commands("own")
def take_trait(
    play: OutbreakPlay, who: str, kind: TraitKind, name: Name, pay: bool = False, anyway: bool = False
) -> None:
    """Or its next tier. An Ability's tier fills a slot, or with `pay` costs Gestalt."""
    state = play.state
    character = state.character(who)
    name = named(name, state.library.traits(kind), NOUNS[kind])
    had = _find(state, character, kind, name)
    reached = had.learned.tier if had else 0
    if had:
        refuse(why_not_raise(character, had))
        had.learned.tier += 1
    else:
        had = Had(kind, Learned(name=name), state.library.traits(kind)[name])
        setattr(character, kind, [*character.learned(kind), had.learned])
    play.step(Say.item_of(name=character.name, item=term(name)))
    if kind == "abilities" and pay:
        cost = gestalt_price(character, had.trait, reached)
        growth.pay_gestalt(character, cost)
        play.log(Say.buys_trait(name=character.name, trait=describing.title(had), cost=cost))
    else:
        if kind == "abilities" and not _fill_a_slot(character, had) and not anyway:
            raise AskFirst(Say.no_slot_left(name=character.name, trait=term(name)), Say.take_it_anyway(), "anyway")
        play.log(Say.takes_trait(name=character.name, trait=describing.title(had)))
    if kind == "abilities" and had.trait.threshold_d3:
        play.call(Toughening(d3=True, ability=name).roll(Say.more_threshold_title(), who))


@commands("own")
def drop_trait(play: OutbreakPlay, who: str, kind: TraitKind, name: Name) -> None:
    """Its highest tier, which frees a slot and refunds no Gestalt."""
    character = play.state.character(who)
    had = _get(play.state, character, kind, name)
    learned = had.learned
    play.step(Say.change_to_item(name=character.name, item=term(learned.name)))
    if learned.tier == 1:
        setattr(character, kind, [each for each in character.learned(kind) if each is not learned])
        play.log(Say.gives_up_trait(name=character.name, trait=term(learned.name)))
        return
    learned.tier -= 1
    learned.slots = learned.slots[: learned.tier]
    learned.thrown = learned.thrown[: learned.tier]
    learned.chosen = learned.chosen[: had.trait.choices(learned.tier)]
    play.log(Say.gives_up_tier(name=character.name, trait=describing.title(had)))


@commands("own", repeat=Repeat.COUNTS)
def choose_for_trait(
    play: OutbreakPlay,
    who: str,
    kind: TraitKind,
    name: Name,
    value: str = "",
    at: Annotated[int, Field(ge=0, lt=MASTERY)] = 0,
) -> None:
    """The skill or gear that it applies to. `at` counts from 0, for one that allows several."""
    character = play.state.character(who)
    had = _get(play.state, character, kind, name)
    chosen = had.learned.chosen + [""] * (at + 1 - len(had.learned.chosen))
    chosen[at] = value
    had.learned.chosen = chosen
    _check_choices(play.state, had)
    play.step(Say.change_to_item(name=character.name, item=term(had.learned.name)))


@commands("own", repeat=Repeat.COUNTS)
def edit_trait(play: OutbreakPlay, who: str, kind: TraitKind, name: Name, field: str, value: Any) -> None:
    """A Paradigm's `rarity`, or whether its circumstance `is_switched_on`."""
    character = play.state.character(who)
    learned = _get(play.state, character, kind, name).learned
    play.edit(learned, field, value, None, ["rarity", "is_switched_on"])
    play.step(Say.change_to_item(name=character.name, item=term(learned.name)))


class Toughening(Tally):
    key = "toughening"
    can_wait = True

    ability: str

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        if had := _find(play.state, play.state.character(roll.who), "abilities", self.ability):
            had.learned.thrown = [*had.learned.thrown, amount][: min(had.learned.tier, MASTERY)]


def recognise(state: Outbreak, character: Character) -> None:
    """The traits of a character from a file, where they may be in any letter case and name no slots."""
    for kind in TRAIT_KINDS:
        for learned in character.learned(kind):
            learned.name = named(learned.name, state.library.traits(kind), NOUNS[kind])
        names = [learned.name for learned in character.learned(kind)]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise BadInput(Say.has_trait_already(name=character.name, trait=term(twice)))
    for had in state.traits(character):
        learned = had.learned
        highest = {"abilities": MASTERY, "paradigms": 1}.get(had.kind, learned.tier)
        if learned.tier > highest:
            raise BadInput(Say.has_no_such_tier(trait=term(learned.name), tier=learned.tier))
        _check_choices(state, had)
        if had.kind == "abilities" and not learned.slots:
            for _ in range(learned.tier):
                _fill_a_slot(character, had)


def _check_choices(state: Outbreak, had: Had) -> None:
    _, learned, trait = had
    if len(learned.chosen) > trait.choices(learned.tier):
        raise BadInput(Say.too_many_choices(trait=term(learned.name), count=trait.choices(learned.tier)))
    options = state.library.members(trait.choose)
    what = Say.choice_for(trait=term(learned.name))
    learned.chosen = [named(each, options, what) if each else "" for each in learned.chosen]


def _fill_a_slot(character: Character, had: Had) -> bool:
    """Of the attribute that has most to spare, if any has one."""
    letter = max(had.trait.slot or ATTRIBUTES, key=lambda letter: slots_left(character, letter))
    if slots_left(character, letter) <= 0:
        return False
    had.learned.slots = [*had.learned.slots, letter]
    return True


def _find(state: Outbreak, character: Character, kind: TraitKind, name: str) -> Had | None:
    name = spelled(name, state.library.traits(kind))
    return next((had for had in state.traits(character) if (had.kind, had.learned.name) == (kind, name)), None)


def _get(state: Outbreak, character: Character, kind: TraitKind, name: str) -> Had:
    had = _find(state, character, kind, name)
    if had is None:
        raise NotAllowed(Say.does_not_have(name=character.name, trait=term(name)))
    return had
