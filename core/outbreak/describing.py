"""What a trait does, in words: for its sheet, and as a reminder when it matters."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import (
    CHOSEN,
    MASTERY,
    WAIVED,
    Had,
    Learned,
    Moment,
    Occasion,
    Scoped,
    Stat,
    Tactic,
    Trait,
    When,
)
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import Message, Phrase, joined, listed, term

_STATS: dict[Stat, Phrase] = {
    "training": Say.more_training,
    "multiplier": Say.more_multiplier,
    "least multiplier": Say.least_multiplier,
    "advances": Say.more_target,
    "empathy bonus": Say.more_empathy_bonus,
    "dos": Say.more_dos,
    "difficulty": Say.more_difficulty,
    "speed": Say.more_speed,
    "save speed": Say.more_save_speed,
    "damage": Say.more_damage,
    "rerolls": Say.more_rerolls,
    "depletion total": Say.more_depletion,
    "leftovers": Say.more_leftovers,
    "labor": Say.more_labor,
    "labor dice": Say.more_labor_dice,
    "labor dice per dos": Say.more_labor_per_dos,
    "labor training": Say.more_labor_training,
    "rate": Say.more_rate,
    "threshold": Say.more_threshold,
    "defense": Say.more_defense,
    "carry": Say.more_carry,
    "rest": Say.more_rest,
    "healing": Say.more_healing,
    "sleep": Say.more_sleep,
}
_CONDITIONS: dict[When, Message] = {
    "success": Say.on_a_success(),
    "stationed": Say.at_a_stronghold(),
    "injury save": Say.on_injury_saves(),
    "its stressor": Say.against_its_stressor(),
    "coping": Say.while_coping(),
}
_ON_ANY_CHECK: set[Stat] = {"least multiplier", "advances", "dos", "difficulty", "speed", "damage"}
_WITH_GEAR: set[Stat] = {"training", "multiplier", "rerolls", "depletion total"}
_ON_LABOR: set[Stat] = {"labor", "labor dice", "labor dice per dos", "labor training"}


def title(had: Had) -> Message:
    name = term(had.learned.name)
    return name if had.kind == "paradigms" else Say.trait_and_tier(trait=name, tier=had.learned.tier)


def change(stat: Stat, by: int) -> Message:
    return Say.no_save_speed() if stat == "save speed" and by <= WAIVED else _STATS[stat](by=by)


def stats_that_matter(occasion: Occasion) -> set[Stat]:
    """To a check."""
    stats = set(_ON_ANY_CHECK)
    if occasion.gear:
        stats |= _WITH_GEAR
    if occasion.is_labor:
        stats |= _ON_LABOR
    return stats


def at_a_check(state: Outbreak, character: Character, occasion: Occasion) -> list[Message]:
    """What has been applied, and what the table must apply."""
    stats = stats_that_matter(occasion)
    applied = [
        Say.trait_and_text(trait=term(boon.source), text=change(boon.stat, boon.amount))
        for boon in state.boons(character, replace(occasion, is_a_success=True))
        if boon.stat in stats
    ]
    return applied + state.reminders(character, "check", occasion)


def remind(play: OutbreakPlay, moment: Moment, characters: Iterable[str]) -> None:
    """With a banner, since nobody watches the log."""
    state = play.state
    reminders = [
        Say.whose_reminder(name=state.cast[who].name, reminder=reminder)
        for who in characters
        for reminder in state.reminders(state.cast[who], moment)
    ]
    if reminders:
        play.log(*reminders)
        play.banner("note", Say.remember(), joined(reminders, ". "))


def gift(tactic: Tactic) -> Message:
    if tactic.gives == "note":
        return term(tactic.note)
    effect = Say.one_dos() if tactic.gives == "dos" else Say.one_die_fewer(kind=term(tactic.gives.title()))
    return Say.only_when(effect=effect, condition=term(tactic.note)) if tactic.note else effect


def coping(trait: Trait, tier: int) -> Message:
    costs = [term(trait.coping.text)]
    if trait.coping.sp_dice:
        costs.append(Say.coping_sp(dice=trait.coping.sp_dice * tier))
    if trait.coping.dof:
        costs.append(Say.coping_dof(dof=trait.coping.dof * tier))
    if trait.coping.time:
        costs.append(Say.coping_time(time=trait.coping.time * tier))
    return joined(costs) or Say.coping_is_free()


def effects(had: Had) -> Iterator[Message]:
    """All that it does, at its present tier."""
    kind, learned, trait = had
    if trait.supports:
        yield Say.supports(skills=_names(learned, trait.supports))
    if trait.studies:
        yield Say.studies(skills=_names(learned, trait.studies), tier=learned.tier)
    if trait.threshold_d3:
        yield Say.threshold_thrown(thrown=sum(learned.thrown))
    for modifier in trait.modifiers:
        effect = _scoped(change(modifier.to, modifier.amount(learned.tier)), modifier, learned)
        condition = term(trait.switch) if modifier.when == "switched on" else _CONDITIONS.get(modifier.when)
        yield Say.only_when(effect=effect, condition=condition) if condition else effect
    for tactic in trait.tactics:
        yield Say.priced(sp=tactic.sp, effect=_scoped(gift(tactic), tactic, learned))
    for reminder in trait.reminders:
        yield _marked_if_mastery(term(reminder.text), reminder, learned)
    if trait.injury or trait.death:
        yield Say.party_loses(injury=had.loss("injury"), death=had.loss("death"))
    if kind == "disadvantages":
        yield Say.to_cope(cost=coping(trait, learned.tier))


def _scoped(effect: Message, scope: Scoped, learned: Learned) -> Message:
    if names := scope.skills + scope.gear:
        effect = Say.for_scope(effect=effect, scope=_names(learned, names))
    if scope.but:
        effect = Say.except_for(effect=effect, skills=_names(learned, scope.but))
    return _marked_if_mastery(effect, scope, learned)


def _marked_if_mastery(effect: Message, scope: Scoped, learned: Learned) -> Message:
    return Say.at_tier_5(effect=effect) if scope.mastery and learned.tier < MASTERY else effect


def _names(learned: Learned, names: list[str]) -> Message:
    spelled = [term(name) for name in learned.spell_out(names)]
    if CHOSEN in names and not any(learned.chosen):
        spelled.append(Say.their_choice())
    return listed(spelled)
