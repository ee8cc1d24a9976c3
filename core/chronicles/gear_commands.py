"""Commands for taking, moving and changing gear."""

from typing import Any, Literal

from adrenatray.core.chronicles import gear, turns
from adrenatray.core.chronicles.state import Chronicles, Slot
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, Name, Small, assign

commands = Commands()


@commands("own")
def add_item(play: Play, who: str, name: Name, slot: Slot | None = None, protection: Small = 0) -> None:
    survivor, item = play.state.survivor(who), gear.new_item(play.state, who, name, slot)
    if protection:
        item.hp = item.max_hp = protection
    survivor.gear = [*survivor.gear, item]
    play.step(f"{survivor.name}'s {item.name}", f"{survivor.name} takes: {item.name}")


@commands("own")
def move_item(play: Play, who: str, index: Count, to: str, decision: str = "") -> None:
    """`to` is a slot, another Survivor's id, or "gone". A weapon made ready swaps with the one that was."""
    state: Chronicles = play.state
    survivor = state.survivor(who)
    if index >= len(survivor.gear):
        raise BadInput(f"{survivor.name} has no such item")
    item = survivor.gear[index]
    if state.fighter(who) and item.slot == "backpack" and to != "gone":
        play.log("The backpack is out of reach in a fight")
    where = state.survivors[to].name if to in state.survivors else to
    play.step(f"moving {survivor.name}'s {item.name}", f"{survivor.name}'s {item.name}: {where}")
    if to in state.survivors or to == "gone":
        del survivor.gear[index]
    if to in state.survivors:
        item.slot = gear.new_item(state, to, item.name).slot
        state.survivors[to].gear = [*state.survivors[to].gear, item]
    elif to != "gone":
        for held in gear.ready(state, survivor) * (to == "ready" and item.name in state.library.weapons):
            held.slot = item.slot if held.name != item.name else held.slot
        item.slot = to  # type: ignore[assignment]
    if decision:
        state.decided(decision, "lose item", who)
    elif to != "gone":
        turns.spend(play, who, "draw", "either")
    if to == "ready" and (fighter := state.fighter(who)):
        fighter.dropped = fighter.unloaded = False


@commands("own")
def edit_item(play: Play, who: str, index: Count, field: Literal["hp", "useless"], value: Any) -> None:
    survivor = play.state.survivor(who)
    if index >= len(survivor.gear):
        raise BadInput(f"{survivor.name} has no such item")
    assign(survivor.gear[index], field, value, [field])
    play.step(f"a change to {survivor.name}'s {survivor.gear[index].name}")
