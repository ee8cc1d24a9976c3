"""Taking, moving and using gear."""

from typing import Any, Literal

from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Stashed
from adrenatray.core.chronicles.state.decisions import LostItem
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.state.survivor import SLOTS, Item, Slot, Survivor
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Lock, credited
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import Count, Name, Small, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
GONE = "gone"
STASH = "stash"


@commands("own")
def add_item(play: ChroniclesPlay, who: str, name: Name, slot: Slot | None = None, protection: Small = 0) -> None:
    survivor = play.state.survivor(who)
    item = gear.new_item(play.state, who, name, slot, protection)
    survivor.gear = [*survivor.gear, item]
    play.step(
        Say.item_of(name=survivor.name, item=term(item.name)), Say.takes(name=survivor.name, item=term(item.name))
    )


@commands("own")
def move_item(
    play: ChroniclesPlay, who: str, to: str, item: str | None = None, index: Count | None = None, decision: str = ""
) -> None:
    """`to` is a slot, another Survivor's id, "stash" or "gone"."""
    state = play.state
    survivor = state.survivor(who)
    moved = _item(play, survivor, item, index)
    moving_on.finish_thrown(play, of=who)
    if moved not in survivor.gear:
        raise NotAllowed(Say.roll_on_tray_uses_up(name=survivor.name, item=term(moved.name)))
    if state.fighter(who) and not moved.in_reach and to != GONE:
        play.log(Say.backpack_is_out_of_reach())
    where = state.survivors[to].name if to in state.survivors else term(to)
    play.step(
        Say.moving(name=survivor.name, item=term(moved.name)),
        Say.item_moved(name=survivor.name, item=term(moved.name), where=where),
    )
    if to == GONE:
        survivor.gear.remove(moved)
    elif to == STASH or to in state.survivors:
        survivor.gear.remove(moved)
        _pass_on(play, moved, to)
    else:
        _stow(state, who, moved, named(to, SLOTS, Say.place_for_gear()))
    if decision:
        state.take_decision(decision, LostItem, who)
    elif to != GONE:
        turns.spend(play, who, Act.DRAW, "either")


def find(play: ChroniclesPlay, name: str, to: str) -> None:
    """`to` is a Survivor's id, or the stash."""
    item = gear.make_item(play.state, name)
    _pass_on(play, item, to)
    if to == STASH:
        play.log(Say.for_the_stash(item=term(item.name)))
    else:
        play.log(Say.takes(name=play.state.survivor(to).name, item=term(item.name)))
        play.tell(Say.finds(name=play.state.survivor(to).name, item=term(item.name)))


@commands("gm")
def add_to_stash(play: ChroniclesPlay, name: Name, secret: bool = False) -> None:
    item = gear.make_item(play.state, name)
    play.state.stash = play.state.stash | {play.new_id("i"): Stashed(item=item, secret=secret)}
    play.secret = secret
    play.step(Say.stashing_the(item=term(item.name)))


@commands("own")
def take_from_stash(play: ChroniclesPlay, who: str, item: str) -> None:
    state = play.state
    if item not in state.stash or state.stash[item].secret:
        raise NotAllowed(Say.that_is_not_in_stash())
    taken = state.stash.pop(item).item
    play.step(
        Say.item_of(name=state.survivor(who).name, item=term(taken.name)), Say.from_the_stash(item=term(taken.name))
    )
    if state.on_mission:
        play.log(Say.stash_is_at_shelter())
    _pass_on(play, taken, who)


@commands("gm")
def edit_stash(play: ChroniclesPlay, item: str, how: Literal["share", "hide", "remove"]) -> None:
    stash = play.state.stash
    if item not in stash:
        raise NotAllowed(Say.that_is_not_in_stash())
    play.step(Say.change_to_in_stash(item=term(stash[item].item.name)))
    if how == "remove":
        play.secret = stash.pop(item).secret
    else:
        stash[item].secret = how == "hide"


@commands("own", repeat=Repeat.COUNTS)
def edit_item(
    play: ChroniclesPlay,
    who: str,
    field: Literal["hp", "useless"],
    value: Any,
    item: str | None = None,
    index: Count | None = None,
) -> None:
    survivor = play.state.survivor(who)
    found = _item(play, survivor, item, index)
    was = found.hp
    play.edit(found, field, value, None, [field])
    if found.hp > max(was, found.max_hp) > 0 and not play.replaying:  # an earlier release accepted it
        raise NotAllowed(Say.protection_stops_at(item=term(found.name), most=found.max_hp))
    play.step(Say.change_to_item(name=survivor.name, item=term(found.name)))


def why_door_stays_shut(state: Chronicles, who: str) -> Message:
    if skills.apply(state, who, Lock()).opens or gear.wielded(state, who).weapon.doors:
        return NOTHING
    return Say.has_nothing_ready_that_opens_doors(name=state.survivor(who).name)


@commands("own", activity=Activity.PLAY)
def open_door(play: ChroniclesPlay, who: str) -> None:
    """By Skill or by weapon. Any other way is a Security roll."""
    state = play.state
    refuse(why_door_stays_shut(state, who))
    name = state.survivor(who).name
    lock = skills.apply(state, who, Lock())
    tool = gear.wielded(state, who)
    noisy = not lock.opens and tool.weapon.doors == "noisy"
    line = Say.opens_door_noisily(name=name) if noisy else Say.opens_door_silently(name=name)
    play.step(Say.door_of(name=name), credited(line, lock.applied or [tool.name]))
    turns.spend(play, who, Act.SECURITY, "either")
    if noisy and (fighter := state.fighter(who)):
        fighter.turn.noisy = True


def _item(play: ChroniclesPlay, survivor: Survivor, item: str | None, index: int | None) -> Item:
    found = play.pick(survivor.gear, "item", item, index)
    if found is None:
        raise BadInput(Say.has_no_such_item(name=survivor.name))
    return found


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
    is_drawn = slot == "ready" and item.slot != "ready" and item.name in state.library.weapons
    if is_drawn:
        for held in gear.ready(state, state.survivor(who)):
            if held.name != item.name:
                held.slot = item.slot
    item.slot = slot
    if is_drawn and (fighter := state.fighter(who)):
        fighter.dropped = False
        fighter.unloaded = False
