"""Opponents, and what Risk buys for them."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import ANY
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name, free_name, named, small, within
from adrenatray.core.outbreak import cast, morale, world
from adrenatray.core.outbreak.arithmetic import SWARM_GRAPPLE
from adrenatray.core.outbreak.character import ATTRIBUTES, Character
from adrenatray.core.outbreak.library import GRAPPLE, LIVING, MOST_AT_ONCE, Opponent, Upgrade
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import Message, term

commands = Commands()
_CROWD_DICE = 2
_EMPATHY_LOST_A_PERSON = 5
_HIGHEST_ATTRIBUTE = 999
_MORE_THRESHOLD = (-99, 999)  # its least and most


def price(state: Outbreak, opponent: str) -> int:
    """In Risk, for one."""
    own = state.library.opponents[opponent].risk
    return max((state.rulings.opponent_risk if own is None else own) - state.crowd, 0)


@commands("gm", activity=Activity.PLAY)
def deploy(
    play: OutbreakPlay, opponent: Name, number: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1, for_risk: bool = False
) -> None:
    """For a Swarm, `number` is its size. They use up the encounter's DoS, unless they are bought `for_risk`."""
    state = play.state
    opponent = named(opponent, state.library.opponents, Say.opponent_noun())
    if for_risk:
        world.pay_risk(state, number * price(state, opponent))
        play.log(Say.gm_spends_risk(risk=number * price(state, opponent)))
    else:
        state.encounter = max(state.encounter - number * state.rulings.opponent_price, 0)
    bring(play, opponent, number)


def bring(play: OutbreakPlay, opponent: str, number: int) -> None:
    state = play.state
    coming = Say.opponent_and_number(opponent=term(opponent), number=number)
    if state.round:
        play.banner("alarm", Say.more_are_coming() if state.foes else Say.here_they_come(), coming, cue="wave")
    if number == 1 or state.library.opponents[opponent].swarm:
        cast.admit(play, make(state, opponent, size=number))
        return
    for _ in range(number):
        cast.add(play, make(state, opponent))
    play.step(Say.bringing(opponents=coming), Say.come(opponents=coming))


def make(state: Outbreak, kind: str, size: int = 1) -> Character:
    breed = state.library.opponents[kind]
    strength, perception, empathy, willpower = (score * size for score in breed.attributes)
    return Character(
        name=free_name(kind, (each.name for each in state.cast.values())),
        opponent=kind,
        strength=strength,
        perception=perception,
        empathy=empathy,
        willpower=willpower,
        size=breed.size * size,
        hp=breed.hp * size,
        max_hp=breed.hp * size,
        defense=breed.defense,
        more_threshold=breed.threshold * (size - 1),
        advances={GRAPPLE: small(SWARM_GRAPPLE * size)} if breed.swarm else {},
    )


def follow_entry(play: OutbreakPlay, character: Character, was: Opponent, now: Opponent) -> None:
    """Each number that `make` copied moves as far as the entry's did, so wounds, upgrades and edits stay."""
    size = max(character.size // was.size, 1) if was.swarm and was.size else 1
    more_hp = (now.hp - was.hp) * size
    if 0 < character.hp <= -more_hp and not play.replaying:
        raise NotAllowed(Say.has_lost_more_hp(name=character.name, lost=character.max_hp - character.hp))
    character.max_hp = max(small(character.max_hp + more_hp), 1)
    if character.hp and more_hp:
        character.hp = within(character.hp + more_hp, 1, character.max_hp)
    if character.was_played:  # one who turned took only the entry's HP
        return
    for attribute, old, new in zip(ATTRIBUTES.values(), was.attributes, now.attributes, strict=True):
        setattr(character, attribute, within(character.score(attribute) + (new - old) * size, 0, _HIGHEST_ATTRIBUTE))
    character.size = small(character.size + (now.size - was.size) * size)
    character.defense = small(character.defense + now.defense - was.defense)
    more_threshold = (now.threshold - was.threshold) * (size - 1)
    character.more_threshold = within(character.more_threshold + more_threshold, *_MORE_THRESHOLD)


@commands("gm", activity=Activity.PLAY)
def deploy_crowd(play: OutbreakPlay) -> None:
    """Panicked people."""
    play.step(Say.the_crowd())
    play.call(Crowd().roll(Say.panicked_people()))


class Crowd(Purpose[Outbreak]):
    key = "crowd"

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        return {ANY: _CROWD_DICE}

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        return [Say.plain_dice_less_level(level=state.level)]

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        people = self._people(state, roll)
        if not people:
            return Outcome(headline=Say.people(count=people))
        empathy = self._empathy(state, people)
        mood = Say.with_empathy(empathy=empathy) if empathy else Say.they_attack()
        return Outcome(headline=Say.people(count=people), lines=[mood, Say.no_fleeing()], good=bool(empathy))

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        people = self._people(state, roll)
        ids = [play.new_id("c") for _ in range(MOST_AT_ONCE)]  # as many whatever the dice, so a mend keeps them
        for who in ids[: min(people, state.room_in_the_cast)]:
            person = make(state, LIVING)
            person.empathy = self._empathy(state, people)
            state.cast = state.cast | {who: person}
        state.crowd = max(state.crowd, people)

    def _people(self, state: Outbreak, roll: Roll) -> int:
        return max(sum(roll.faces()) - state.level, 0)

    def _empathy(self, state: Outbreak, people: int) -> int:
        return max(make(state, LIVING).empathy - _EMPATHY_LOST_A_PERSON * people, 0)


def upgrades_for(state: Outbreak, character: Character) -> dict[str, Upgrade]:
    return {
        name: upgrade
        for name, upgrade in state.library.upgrades.items()
        if character.opponent in upgrade.opponents or not upgrade.opponents
        if upgrade.needs in character.upgrades or not upgrade.needs
    }


def upgrade_price(state: Outbreak, character: Character, upgrade: Upgrade) -> int:
    measures = {
        "": 0,
        "level": state.level,
        "size": character.size,
        "perception": character.bonus("P"),
        "empathy": character.empathy,
        "pack": len([who for who in state.foes if state.cast[who].opponent == character.opponent]),
        "party willpower": sum(each.bonus("W") for each in state.survivors.values()),
    }
    return max(upgrade.risk + upgrade.each * measures[upgrade.by] - state.crowd, 0)


def why_not_upgrade(state: Outbreak, character: Character, name: str) -> Message:
    upgrade = state.library.upgrades[name]
    if 0 < upgrade.most <= character.upgrades.count(name):
        return Say.upgraded_enough(name=character.name, upgrade=term(name), count=upgrade.most)
    return world.why_too_little_risk(state, upgrade_price(state, character, upgrade))


@commands("gm")
def upgrade(play: OutbreakPlay, who: str, upgrade: Name) -> None:
    state = play.state
    character = state.character(who)
    name = named(upgrade, upgrades_for(state, character), Say.purchase_for(name=character.name))
    bought = state.library.upgrades[name]
    refuse(why_not_upgrade(state, character, name))
    world.pay_risk(state, upgrade_price(state, character, bought))
    _change(character, bought)
    character.upgrades = [*character.upgrades, name]
    play.step(Say.upgrading(name=character.name), Say.name_and_upgrade(name=character.name, upgrade=term(name)))
    if bought.text:
        play.log(term(bought.text))
    if bought.stresses:
        morale.shake(play, list(state.survivors))


def _change(character: Character, upgrade: Upgrade) -> None:
    character.strength = within(character.strength + upgrade.strength, 0, _HIGHEST_ATTRIBUTE)
    character.perception = within(character.perception + upgrade.perception, 0, _HIGHEST_ATTRIBUTE)
    character.size = small(character.size + upgrade.size)
    character.defense = small(character.defense + upgrade.defense)
    character.viral = small(character.viral + upgrade.viral)
    character.more_threshold += upgrade.threshold
    character.more_speed += upgrade.speed
    character.more_damage += upgrade.damage
    character.max_hp = max(character.max_hp + upgrade.hp, 1)
    if upgrade.hp:
        character.hp = within(character.hp + upgrade.hp, 1, character.max_hp)
