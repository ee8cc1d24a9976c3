"""A campaign's own data, from a file or from the Rulings page."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from adrenatray.core import pictures
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import AnyCase, Count, Name, OptionalLine, Prose, Shift, look_up, named, quoted, spelled
from adrenatray.core.outbreak.cast import by_skill
from adrenatray.core.outbreak.library import FIGHTING_SKILLS, Effect, Library, Opponent
from adrenatray.core.outbreak.opponents import follow_entry
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import (
    CHOSEN,
    TRAIT_KINDS,
    Modifier,
    Moment,
    Reminder,
    Stat,
    Tactic,
    Trait,
    TraitKind,
)
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity

commands = Commands()
_RESOURCE = re.compile(r"(?P<level>\d{1,3})[ .:,]+(?P<name>.{1,80}?)[ :,]+(?P<capacity>\d{1,3})")


@commands("gm", activity=Activity.PREPARING)
def import_library(play: OutbreakPlay, text: FileText) -> None:
    _add(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm", activity=Activity.PREPARING)
def define(play: OutbreakPlay, part: str, name: Name, entry: dict[str, Any], replace: bool = False) -> None:
    """One entry, as a file would give it."""
    known = play.state.library.parts
    part = named(part, known, Say.kind_of_data())
    more = Library.model_validate({part: {name: entry}})
    if not replace:
        editing.ask_before_replacing(name, known[part])
    _add(play, more)


@commands("gm", activity=Activity.PREPARING)
def define_location(
    play: OutbreakPlay, name: Name, entry: dict[str, Any], resources: Prose = "", replace: bool = False
) -> None:
    """Each line of `resources` is a level, a name and a Capacity, as in "2 First aid kit 30"."""
    lines = [line for line in resources.splitlines() if line]
    define(play, "locations", name, entry | {"resources": [_resource(line) for line in lines]}, replace)


def _resource(line: str) -> dict[str, str]:
    found = _RESOURCE.fullmatch(line)
    if found is None:
        raise BadInput(Say.not_a_resource(line=quoted(line)))
    return found.groupdict()


@commands("gm", activity=Activity.PREPARING)
def define_opponent(
    play: OutbreakPlay,
    name: Name,
    entry: dict[str, Any],
    attack: Effect,
    targets: dict[Name, Count] | None = None,
    replace: bool = False,
) -> None:
    """With its first attack. A skill that has no target goes by its attributes."""
    define(play, "opponents", name, entry | {"attacks": [attack], "targets": targets or {}}, replace)


@commands("gm", activity=Activity.PREPARING)
def edit_opponent(
    play: OutbreakPlay, name: Name, entry: dict[str, Any], targets: dict[Name, Count] | None = None
) -> None:
    """It keeps what is not given, except its price and its targets for fighting, which a form may leave empty."""
    kept = {skill: target for skill, target in _own(play, name).targets.items() if skill not in FIGHTING_SKILLS}
    _amend(play, name, {"risk": None, **entry, "targets": kept | (targets or {})})


@commands("gm", activity=Activity.PREPARING)
def add_attack(play: OutbreakPlay, name: Name, attack: Effect, replace: bool = True) -> None:
    """To an opponent of the campaign's own, in place of any that has the same label. Without `replace`, it asks."""
    attacks = _own(play, name).attacks
    if not replace:
        editing.ask_before_replacing(attack.label, [each.label for each in attacks])
    others = [each for each in attacks if each.label.casefold() != attack.label.casefold()]
    _amend(play, name, {"attacks": [*others, attack]})


@commands("gm", activity=Activity.PREPARING)
def remove_attack(play: OutbreakPlay, name: Name, label: Name) -> None:
    attacks = _own(play, name).attacks
    label = named(label, [each.label for each in attacks], Say.attack_noun())
    _amend(play, name, {"attacks": [each for each in attacks if each.label != label]})


def _own(play: OutbreakPlay, name: str) -> Opponent:
    return look_up(name, play.state.custom.opponents, Say.opponent_noun())


def _amend(play: OutbreakPlay, name: str, changes: dict[str, Any]) -> None:
    name = spelled(name, play.state.custom.opponents)
    define(play, "opponents", name, _own(play, name).model_dump() | changes, replace=True)


@commands("gm", activity=Activity.PREPARING)
def define_trait(
    play: OutbreakPlay,
    kind: TraitKind,
    name: Name,
    skill: OptionalLine = "",
    gear: OptionalLine = "",
    to: Annotated[Stat, AnyCase] | None = None,
    by: Shift = 1,
    supports: bool = False,
    tactic_sp: Count | None = None,
    reminder: OptionalLine = "",
    at: Moment = "check",
    slot: str = "",
    extend: bool = False,
    replace: bool = False,
) -> None:
    """All that it does is for that `skill` and `gear`, or for any. With `extend`, the trait gains it."""
    known = play.state.library.traits(kind)
    if extend:
        trait = known[named(name, known, Say.own_trait())].model_copy(deep=True)
    else:
        if not replace:
            editing.ask_before_replacing(name, known)
        trait = Trait(slot=slot)
    before = trait.model_copy(deep=True)
    skills = [skill] if skill else []
    kits = [gear] if gear else []
    if to:
        trait.modifiers = [*trait.modifiers, Modifier(to=to, by=by, skills=skills, gear=kits)]
    if tactic_sp is not None:
        trait.tactics = [*trait.tactics, Tactic(sp=tactic_sp, skills=skills, gear=kits)]
    if reminder and at == "check":
        trait.reminders = [*trait.reminders, Reminder(text=reminder, skills=skills, gear=kits)]
    elif reminder:
        trait.reminders = [*trait.reminders, Reminder(text=reminder, at=at)]
    if supports:
        trait.supports = [*trait.supports, *skills]
    if trait == before:
        raise BadInput(Say.needs_an_effect(name=name))
    _add(play, Library.model_validate({kind: {name: trait}}))


@commands("gm", activity=Activity.PREPARING)
def undefine(play: OutbreakPlay, part: str, name: Name) -> None:
    """A built-in entry that it replaced comes back. Any other stays while something is made of it."""
    state = play.state
    before = state.library
    name = play.remove_own_data(part, name)
    if state.plans or play.table.unfinished:
        raise NotAllowed(Say.resolve_actions_that_are_under_way())
    if _lacks_something(state):
        raise NotAllowed(Say.is_in_use(name=name))
    _update_the_cast(play, before)
    if spelled(part, state.custom.parts) == "opponents" and name not in state.library.opponents:
        pictures.forget(state, pictures.subject("enemy", name))


def _add(play: OutbreakPlay, more: Library) -> None:
    """Names that it refers to are checked, and spelled as the library spells them."""
    state = play.state
    before = state.library
    library = before.plus(more)
    for gear in more.gear.values():
        if gear.skill:
            gear.skill = named(gear.skill, library.skills, Say.skill())
    for name, breed in more.opponents.items():
        if not breed.hp and not play.replaying:  # the stored entry allows it, since such entries were once saved
            raise BadInput(Say.needs_hp(name=name))
        breed.targets = by_skill(breed.targets, library.skills)
    for kind in TRAIT_KINDS:
        for trait in more.traits(kind).values():
            _spell_trait(trait, library)
    _spell_the_world(more, library)
    play.add_own_data(more)
    if not play.replaying and any(_has_changed(before, state.library, *entry) for entry in _in_play(play)):
        raise NotAllowed(Say.resolve_actions_that_are_under_way())
    _update_the_cast(play, before)


def _in_play(play: OutbreakPlay) -> Iterator[tuple[str, str]]:
    """The part and name of each entry that an action under way goes by. Any opponent may be its target."""
    state = play.state
    plans = {who: plan for who, plan in state.plans.items() if not plan.done}
    if not (plans or play.table.unfinished):
        return
    acting = {*plans, *(roll.who for roll in play.table.unfinished)}
    yield from (("skills", intent.skill) for plan in plans.values() for intent in plan.intents)
    for who, character in state.cast.items():
        yield "opponents", character.opponent
        if who in acting:
            yield from (("gear", item.entry) for item in character.gear)
            yield from ((kind, each.name) for kind in TRAIT_KINDS for each in character.learned(kind))


def _has_changed(before: Library, now: Library, part: str, name: str) -> bool:
    return name in before.parts[part] and before.parts[part][name] != now.parts[part][name]


def _update_the_cast(play: OutbreakPlay, before: Library) -> None:
    state = play.state
    for character in state.cast.values():
        was = before.opponents.get(character.opponent)
        now = state.library.opponents.get(character.opponent)
        if was and now and was != now:
            follow_entry(play, character, was, now)


def _spell_the_world(more: Library, library: Library) -> None:
    for hazard in more.hazards.values():
        hazard.skills = [
            named(each, [*library.skills, *library.skill_families], Say.skill_or_family()) for each in hazard.skills
        ]
        hazard.spoils = spelled(hazard.spoils, library.gear)
        if hazard.deploys:
            hazard.deploys = named(hazard.deploys, library.opponents, Say.opponent_noun())
    for location in more.locations.values():
        location.hazards = [named(each, library.hazards, Say.hazard()) for each in location.hazards]
        for resource in location.resources:
            resource.name = spelled(resource.name, library.gear)
    for upgrade in more.upgrades.values():
        upgrade.opponents = [named(each, library.opponents, Say.opponent_noun()) for each in upgrade.opponents]
        if upgrade.needs:
            upgrade.needs = named(upgrade.needs, library.upgrades, Say.upgrade())
    for task in more.tasks.values():
        task.skills = [named(each, library.skills, Say.skill()) for each in task.skills]


def _spell_trait(trait: Trait, library: Library) -> None:
    skills = [*library.skills, *library.skill_families, CHOSEN]
    gear = [*library.gear, *library.gear_families, CHOSEN]

    def as_skills(names: list[str]) -> list[str]:
        return [named(name, skills, Say.skill_or_family()) for name in names]

    trait.supports = as_skills(trait.supports)
    trait.studies = as_skills(trait.studies)
    trait.choose = [spelled(name, skills + gear) for name in trait.choose]
    for scope in (*trait.modifiers, *trait.tactics, *trait.reminders):
        scope.skills = as_skills(scope.skills)
        scope.but = as_skills(scope.but)
        scope.gear = [named(name, gear, Say.kind_of_gear()) for name in scope.gear]


def _lacks_something(state: Outbreak) -> bool:
    library = state.library
    needed: dict[str, set[str]] = {part: set() for part in library.parts}
    needed["skills"].update(gear.skill for gear in library.gear.values())
    needed["skills"].update(*(breed.targets for breed in library.opponents.values()))
    needed["opponents"].update(hazard.deploys for hazard in library.hazards.values())
    needed["hazards"].update(*(location.hazards for location in library.locations.values()))
    for scene in (scene for mission in state.missions.values() for scene in mission.scenes.values()):
        needed["locations"].add(scene.location)
        needed["hazards"].update(scene.hazards)
        needed["opponents"].update(foes.opponent for foes in scene.encounters)
        needed["skills"].update(check.skill for check in scene.checks)
    for character in state.cast.values():
        needed["skills"].update(character.advances, character.training)
        needed["opponents"].update({character.opponent, character.strain})
        needed["gear"].update(item.counts_as for item in character.gear)
        for kind in TRAIT_KINDS:
            needed[kind].update(learned.name for learned in character.learned(kind))
    return any(names - {""} - library.parts[part].keys() for part, names in needed.items())
