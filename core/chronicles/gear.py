"""What a Survivor carries, and the attack it gives them."""

from adrenatray.core.chronicles import horde, skills, vitals
from adrenatray.core.chronicles.library import MOLOTOV, Weapon
from adrenatray.core.chronicles.moments import Attack
from adrenatray.core.chronicles.state import Chronicles, Item, Survivor

_BARE_HANDS = "Bare hands", Weapon(dice=0, accuracy=4, damage=1)
_IMPROVISED = "Improvised Weapon", Weapon(dice=1, accuracy=5, damage=1, max_range=1)


def ready(state: Chronicles, survivor: Survivor) -> list[Item]:
    weapons = state.library.weapons
    return [item for item in survivor.gear if item.slot == "ready" and item.name in weapons and not item.useless]


def weapon(state: Chronicles, who: str, style: str = "") -> tuple[str, Weapon]:
    if style == "improvised":
        return _IMPROVISED
    held = ready(state, state.survivor(who))
    return (held[0].name, state.library.weapons[held[0].name]) if held else _BARE_HANDS


def attack(state: Chronicles, who: str, style: str = "") -> Attack:
    name, used = weapon(state, who, style)
    moment = Attack(
        melee=used.max_range == 0,
        dice=used.dice,
        accuracy=used.accuracy,
        damage=used.damage,
        min_range=used.min_range,
        max_range=used.max_range,
        noisy=used.noisy,
        dual=used.dual,
        free_target=used.sniper,
        paired=sum(item.name == name for item in ready(state, state.survivor(who))) > 1,
        at_range=int(state.away(who)),
        enemies=sum(group.count for group in horde.standing(state).values()),
        style=style,
    )
    return skills.apply(state, who, moment)


def molotov(survivor: Survivor) -> Item | None:
    return next((item for item in survivor.gear if item.name == MOLOTOV and item.slot != "backpack"), None)


def new_item(state: Chronicles, who: str, name: str, slot: str | None = None) -> Item:
    """Without a slot, it goes where it is of most use and there is room."""
    library, survivor = state.library, state.survivor(who)
    known = {each.casefold(): each for each in (*library.weapons, *library.protection, MOLOTOV)}
    name = known.get(name.casefold(), name)
    if slot is None:
        held = [item.name for item in survivor.gear if item.slot == "ready"]
        fits = name in library.weapons and (not held or (held == [name] and library.weapons[name].dual))
        at_hand = name.casefold() in known and sum(item.slot == "holster" for item in survivor.gear) < 2
        slot = "ready" if fits else "holster" if at_hand else "backpack"
    soaks = library.protection.get(name, 0)
    return Item.model_validate({"name": name, "slot": slot, "hp": soaks, "max_hp": soaks})


def overloads(state: Chronicles, who: str) -> list[str]:
    survivor = state.survivor(who)
    room = {"ready": 2, "holster": 2, "backpack": vitals.limits(state, who).backpack}
    notes = [
        f"More than {most} items in {slot}"
        for slot, most in room.items()
        if sum(item.slot == slot for item in survivor.gear) > most
    ]
    if len(ready(state, survivor)) > 1 and not attack(state, who).both_hands:
        notes.append("Two ready weapons must be identical and Dual; the first is used")
    return notes
