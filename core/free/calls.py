"""The ways in which a roll comes to the tray: claimed, typed, or called for."""

from adrenatray.core.contract.answers import Claims
from adrenatray.core.contract.commands import Commands, Reach
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.free import readings, titles, turns
from adrenatray.core.free.notation import Notation, OptionalNotation
from adrenatray.core.free.rolls import FreeRoll, free_roll
from adrenatray.core.free.state import THE_TABLE, Free, FreePlay, Total
from adrenatray.core.free.system_rolls import SystemRoll, system_roll
from adrenatray.core.free.systems.expressions import variable
from adrenatray.core.free.words import Say
from adrenatray.core.model import Name, quoted, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import listed, term
from adrenatray.core.tray import claiming, flow
from adrenatray.core.tray.corrections import adjust

commands = Commands()


def claims(state: Free, who: str) -> Claims:
    """With one roll to make, a press takes the dice that wait. Otherwise the dial may first be turned to theirs."""
    character = state.character(who)
    saved = [roll for name in character.rolls if (roll := _saved(state, who, name))]
    typed = [free_roll(notation=character.last)] if character.last else []
    system = state.rules
    if system is None:
        return Claims([free_roll(), *saved, *typed], obvious=not saved)
    taken = {variable(name) for name in character.rolls}
    rules = [rule for rule in system.rolls if rule.key not in taken]
    followers = {variable(name) for rule in system.rolls for name in rule.followers}
    beginnings = len(saved) + len([rule for rule in rules if rule.key not in followers])
    rolls = [*saved, *(system_roll(state, rule, who) for rule in rules), free_roll(), *typed]
    return Claims(rolls, obvious=beginnings == 1 and not saved)


def unclaimed(state: Free) -> Roll | None:
    if state.thrower in state.characters:
        return _made_by(state.thrower, free_roll())
    if state.thrower == THE_TABLE or not state.characters:
        return free_roll()
    return None


def roll_names(state: Free) -> list[str]:
    """Of the rolls that everyone can be called on for."""
    names = [rule.name for rule in state.rules.rolls] if state.rules else []
    for character in state.characters.values():
        names += [name for name in character.rolls if spelled(name, names) not in names]
    return names


@commands("own", Reach.TRAY)
def roll(play: FreePlay, who: str, notation: OptionalNotation = "", name: Name | None = None) -> None:
    """Take the tray. `name` is of a saved roll or of the system's. With neither, whatever lands is added up."""
    play.state.character(who)
    claiming.claim_another(play, _made_by(who, _asked_for(play.state, who, name, notation)))


@commands("gm", Reach.TRAY)
def roll_for_the_gm(
    play: FreePlay, notation: OptionalNotation = "", secret: bool = False, name: Name | None = None
) -> None:
    claiming.claim_another(play, _made_by(None, _asked_for(play.state, None, name, notation), secret))


@commands("gm", activity=Activity.PLAY)
def roll_for_everyone(
    play: FreePlay,
    notation: Notation | None = None,
    name: Name | None = None,
    target: Total | None = None,
    secret: bool = False,
    in_order: bool = False,
) -> None:
    """With `name`, each makes their own roll of that name, or else the system's, or else `notation`."""
    state = play.state
    if not state.characters:
        raise NotAllowed(Say.add_character_first())
    if in_order and name is None:
        name = turns.INITIATIVE
    name = name and spelled(name, roll_names(state))
    in_order = in_order or variable(name or "") == variable(turns.INITIATIVE)
    title = name or notation
    if title is None:
        raise BadInput(Say.name_or_notation())
    own = {who: _by_name(state, who, name, target) if name else None for who in state.characters}
    if name and not (notation or in_order or any(own.values())):
        raise BadInput(Say.nobody_has(name=quoted(name)))
    if in_order:
        turns.begin(state, title)
    play.secret = secret
    in_words = term(name) if name else titles.in_words(title)
    with play.together(in_words):
        play.call(*(_made_by(who, own[who] or free_roll(name or "", notation or "", target), secret) for who in own))
    play.step(Say.calling_for(notation=term(name) if name else title), Say.everyone_rolls(notation=in_words))
    if lacking := [state.characters[who].name for who in own if name and not (own[who] or notation)]:
        play.log(Say.have_no_such_roll(names=listed(lacking), title=in_words))
    if target is not None and (aimless := [state.characters[who].name for who in own if _lacks_a_target(own[who])]):
        play.log(Say.takes_no_target(title=in_words, target=target, names=listed(aimless)))


@commands("roller", Reach.TRAY)
def take_reading(play: FreePlay, roll: int, notation: Notation) -> None:
    """Another of the meanings that its text could have, for all who were asked for the same and have yet to throw."""
    found = flow.unfinished_roll(play.table, roll)
    purpose = found.detail
    others = readings.other_readings(purpose.notation) if isinstance(purpose, FreeRoll) else []
    if notation not in [reading.notation for reading in others]:
        raise NotAllowed(Say.no_such_reading())
    alike = [each for each in play.table.unfinished if each.group == found.group and each.detail == purpose]
    for each in [each for each in alike if found.group and each is not found and not each.dice]:
        adjust(play, each.id, "notation", notation)
    adjust(play, roll, "notation", notation)


def _asked_for(state: Free, who: str | None, name: str | None, notation: str) -> Roll:
    if name is None:
        return free_roll(notation=notation)
    if found := _by_name(state, who, name):
        return found
    if not notation:
        raise BadInput(Say.no_such_roll(name=quoted(name)))
    return free_roll(name, notation)


def _by_name(state: Free, who: str | None, name: str, target: int | None = None) -> Roll | None:
    if who and (saved := _saved(state, who, spelled(name, state.character(who).rolls), target)):
        return saved
    rule = state.rules and state.rules.rule(name)
    return system_roll(state, rule, who, target=target) if rule else None


def _saved(state: Free, who: str, name: str, target: int | None = None) -> Roll | None:
    """None too for a roll of a system that the campaign no longer plays."""
    saved = state.character(who).rolls.get(name)
    if saved is None:
        return None
    if isinstance(saved, str):
        return free_roll(name, saved, target)
    rule = state.rules and state.rules.rule(saved.roll)
    return system_roll(state, rule, who, name, target) if rule else None


def _lacks_a_target(roll: Roll | None) -> bool:
    return roll is not None and isinstance(roll.detail, SystemRoll) and not roll.detail.called_with


def _made_by(who: str | None, roll: Roll, secret: bool = False) -> Roll:
    return roll.model_copy(update={"who": who, "secret": secret})
