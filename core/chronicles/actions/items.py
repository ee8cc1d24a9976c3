"""Taking, moving and using gear."""

from typing import Any, Literal

from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Stashed
from adrenatray.core.chronicles.state.decisions import LostItem
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.state.survivor import SLOTS, Item, Slot, Survivor
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Lock
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import Count, Name, Small, assign, named
from adrenatray.core.tray import moving_on

commands = Commands()
GONE = "gone"
STASH = "stash"


@commands("own")
def add_item(play: ChroniclesPlay, who: str, name: Name, slot: Slot | None = None, protection: Small = 0) -> None:
    survivor = play.state.survivor(who)
    item = gear.new_item(play.state, who, name, slot, protection)
    survivor.gear = [*survivor.gear, item]
    play.step(f"{survivor.name}'s {item.name}", f"{survivor.name} takes: {item.name}")


@commands("own")
def move_item(play: ChroniclesPlay, who: str, index: Count, to: str, decision: str = "") -> None:
    """`to` is a slot, another Survivor's id, "stash" or "gone"."""
    state = play.state
    survivor = state.survivor(who)
    moving_on.finish_thrown(play, of=who)
    item = _item(survivor, index)
    if state.fighter(who) and not item.in_reach and to != GONE:
        play.log("The backpack is out of reach in a fight")
    where = state.survivors[to].name if to in state.survivors else to
    play.step(f"moving {survivor.name}'s {item.name}", f"{survivor.name}'s {item.name}: {where}")
    if to == GONE:
        del survivor.gear[index]
    elif to == STASH or to in state.survivors:
        del survivor.gear[index]
        _pass_on(play, item, to)
    else:
        _stow(state, who, item, named(to, SLOTS, "place for gear"))
    if decision:
        state.take_decision(decision, LostItem, who)
    elif to != GONE:
        turns.spend(play, who, Act.DRAW, "either")


def find(play: ChroniclesPlay, name: str, to: str) -> None:
    """`to` is a Survivor's id, or the stash."""
    item = gear.make_item(play.state, name)
    _pass_on(play, item, to)
    if to == STASH:
        play.log(f"For the stash: {item.name}")
    else:
        play.log(f"{play.state.survivor(to).name} takes: {item.name}")
        play.tell(f"{play.state.survivor(to).name} finds: {item.name}.")


@commands("gm")
def add_to_stash(play: ChroniclesPlay, name: Name, secret: bool = False) -> None:
    item = gear.make_item(play.state, name)
    play.state.stash = play.state.stash | {play.new_id("i"): Stashed(item=item, secret=secret)}
    play.secret = secret
    play.step(f"stashing the {item.name}")


@commands("own")
def take_from_stash(play: ChroniclesPlay, who: str, item: str) -> None:
    state = play.state
    if item not in state.stash or state.stash[item].secret:
        raise NotAllowed("That is not in the stash")
    taken = state.stash.pop(item).item
    play.step(f"{state.survivor(who).name}'s {taken.name}", f"From the stash: {taken.name}")
    if state.on_mission:
        play.log("The stash is at the Shelter")
    _pass_on(play, taken, who)


@commands("gm")
def edit_stash(play: ChroniclesPlay, item: str, how: Literal["share", "hide", "remove"]) -> None:
    stash = play.state.stash
    if item not in stash:
        raise NotAllowed("That is not in the stash")
    play.step(f"a change to the {stash[item].item.name} in the stash")
    if how == "remove":
        play.secret = stash.pop(item).secret
    else:
        stash[item].secret = how == "hide"


@commands("own")
def edit_item(play: ChroniclesPlay, who: str, index: Count, field: Literal["hp", "useless"], value: Any) -> None:
    survivor = play.state.survivor(who)
    item = _item(survivor, index)
    assign(item, field, value, [field])
    play.step(f"a change to {survivor.name}'s {item.name}")


def why_door_stays_shut(state: Chronicles, who: str) -> str:
    if skills.apply(state, who, Lock()).opens or gear.wielded(state, who).weapon.doors:
        return ""
    return f"{state.survivor(who).name} has nothing ready that opens doors: call for Security"


@commands("own")
def open_door(play: ChroniclesPlay, who: str) -> None:
    """By Skill or by weapon. Any other way is a Security roll."""
    state = play.state
    refuse(why_door_stays_shut(state, who))
    name = state.survivor(who).name
    lock = skills.apply(state, who, Lock())
    tool = gear.wielded(state, who)
    noisy = not lock.opens and tool.weapon.doors == "noisy"
    means = lock.credit or f" ({tool.name})"
    play.step(f"{name}'s door", f"{name} opens the door {'noisily' if noisy else 'silently'}{means}")
    turns.spend(play, who, Act.SECURITY, "either")
    if noisy and (fighter := state.fighter(who)):
        fighter.turn.noisy = True


def _item(survivor: Survivor, index: int) -> Item:
    if index >= len(survivor.gear):
        raise BadInput(f"{survivor.name} has no such item")
    return survivor.gear[index]


def _pass_on(play: ChroniclesPlay, item: Item, to: str) -> None:
    state = play.state
    if to == STASH:
        state.stash = state.stash | {play.new_id("i"): Stashed(item=item)}
        return
    taker = state.survivor(to)
    item.slot = gear.best_slot(state, to, item)
    taker.gear = [*taker.gear, item]


def _stow(state: Chronicles, who: str, item: Item, slot: Slot) -> None:
    """A weapon made ready swaps with the one that was."""
    if slot == "ready" and item.name in state.library.weapons:
        for held in gear.ready(state, state.survivor(who)):
            if held.name != item.name:
                held.slot = item.slot
    item.slot = slot
    if slot == "ready" and (fighter := state.fighter(who)):
        fighter.dropped = False
        fighter.unloaded = False
