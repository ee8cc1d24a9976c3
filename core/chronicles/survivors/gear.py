"""What a Survivor carries, and the attack it gives them."""

from typing import NamedTuple

from adrenatray.core.chronicles.library import MOLOTOV, Action, Weapon
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import Item, Slot, Survivor
from adrenatray.core.chronicles.survivors import skills, vitals
from adrenatray.core.chronicles.survivors.moments import Attack, Style
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.model import small, spelled
from adrenatray.core.text.message import Message, term


class Wielded(NamedTuple):
    name: str
    weapon: Weapon


_BARE_HANDS = Wielded("Bare hands", Weapon(dice=0, accuracy=4, damage=1))
_IMPROVISED = Wielded("Improvised Weapon", Weapon(dice=1, accuracy=5, damage=1, max_range=1))
_READY_SLOTS = 2
_HOLSTER_SLOTS = 2


def ready(state: Chronicles, survivor: Survivor) -> list[Item]:
    weapons = state.library.weapons
    return [item for item in survivor.items_in("ready") if item.name in weapons and not item.useless]


def wielded(state: Chronicles, who: str, style: Style = "") -> Wielded:
    if style == "improvised":
        return _IMPROVISED
    held = ready(state, state.survivor(who))
    return Wielded(held[0].name, state.library.weapons[held[0].name]) if held else _BARE_HANDS


def attack(state: Chronicles, who: str, style: Style = "") -> Attack:
    name, weapon = wielded(state, who, style)
    in_hand = [item.name for item in ready(state, state.survivor(who))]
    moment = Attack(
        melee=weapon.is_melee,
        dice=weapon.dice,
        accuracy=weapon.accuracy,
        damage=weapon.damage,
        min_range=weapon.min_range,
        max_range=weapon.max_range,
        noisy=weapon.noisy,
        dual=weapon.dual,
        free_target=weapon.sniper,
        paired=in_hand.count(name) > 1,
        at_range=1 if state.away(who) else 0,
        enemies=sum(group.count for group in state.enemies.values()),
        style=style,
    )
    return skills.apply(state, who, moment)


def molotov(survivor: Survivor) -> Item | None:
    return next((item for item in survivor.gear if item.name == MOLOTOV and item.in_reach and not item.useless), None)


def tools_for(state: Chronicles, who: str, action: Action) -> dict[str, Item]:
    """By name: those that they could use for it now."""
    tools = state.library.tools
    is_fighting = state.fighter(who) is not None
    usable = [item for item in state.survivor(who).gear if not item.useless and (item.in_reach or not is_fighting)]
    return {item.name: item for item in reversed(usable) if item.name in tools and action in tools[item.name].actions}


def wear_out(play: ChroniclesPlay, who: str, item: Item) -> None:
    uses = play.state.library.tools[item.name].uses
    if not uses:
        return
    item.used = small(item.used + 1)
    if item.used >= uses:
        survivor = play.state.survivor(who)
        survivor.gear = [each for each in survivor.gear if each is not item]
        play.log(Say.is_used_up(name=survivor.name, item=term(item.name)))


def known_items(state: Chronicles) -> list[str]:
    return [*state.library.weapons, *state.library.protection, *state.library.tools, MOLOTOV]


def recognise(state: Chronicles) -> None:
    """Gear may have been typed in any letter case, and before the campaign defined it."""
    known = known_items(state)
    protection = state.library.protection
    for survivor in state.survivors.values():
        for item in survivor.gear:
            if item.name not in known:
                item.name = spelled(item.name, known)
            if not item.max_hp and protection.get(item.name):
                item.hp = item.max_hp = protection[item.name]


def make_item(state: Chronicles, name: str, soaks: int = 0) -> Item:
    name = spelled(name, known_items(state))
    soaks = soaks or state.library.protection.get(name, 0)
    return Item(name=name, hp=soaks, max_hp=soaks)


def new_item(state: Chronicles, who: str, name: str, slot: Slot | None = None, soaks: int = 0) -> Item:
    item = make_item(state, name, soaks)
    item.slot = slot or best_slot(state, who, item)
    return item


def best_slot(state: Chronicles, who: str, item: Item) -> Slot:
    """Where an item is of most use and there is room."""
    name = item.name
    if item.max_hp and name not in state.library.weapons:
        return "worn"
    survivor = state.survivor(who)
    weapon = state.library.weapons.get(name)
    held = [item.name for item in survivor.items_in("ready")]
    if weapon and (not held or (held == [name] and weapon.dual)):
        return "ready"
    if (weapon or item.max_hp or name == MOLOTOV) and len(survivor.items_in("holster")) < _HOLSTER_SLOTS:
        return "holster"
    return "backpack"


def overloads(state: Chronicles, who: str) -> list[Message]:
    survivor = state.survivor(who)
    room: dict[Slot, int] = {
        "ready": _READY_SLOTS,
        "holster": _HOLSTER_SLOTS,
        "backpack": vitals.limits(state, who).backpack,
    }
    notes = [
        Say.more_than_items_in(most=most, slot=term(slot))
        for slot, most in room.items()
        if len(survivor.items_in(slot)) > most
    ]
    if len(ready(state, survivor)) > 1 and not attack(state, who).both_hands:
        notes.append(Say.two_ready_weapons_must_be_identical())
    return notes
