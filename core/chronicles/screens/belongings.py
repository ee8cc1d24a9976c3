"""Gear on the move: between Survivors, and in and out of the stash."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import SLOTS, Item
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Form,
    Heading,
    Label,
    Part,
    Picker,
    Row,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Keepsake
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text.message import NOTHING, Message, joined, listed, term


def where(state: Chronicles, who: str, item: Item) -> Picker:
    places = {**options(SLOTS), items.GONE: Say.drop_it(), items.STASH: Say.to_the_stash()}
    places |= {other: Say.give_to(name=each.name) for other, each in state.party.items() if other != who}
    return Picker(
        Say.where_is(item=term(item.name)),
        places,
        item.slot,
        partial_order(items.move_item, who=who, item=item.id),
        "to",
    )


def describe_tool(state: Chronicles, item: Item) -> Message:
    tool = state.library.tools.get(item.name)
    if tool is None:
        return NOTHING
    actions = listed(term(action.title()) for action in tool.actions)
    bonus = Say.tool_bonus(dice=tool.dice, actions=actions)
    return joined([bonus, Say.uses_left(count=tool.uses - item.used)]) if tool.uses else bonus


def carried(state: Chronicles, who: str) -> Iterator[Part]:
    for item in state.survivor(who).gear:
        note = Say.useless() if item.useless else describe_tool(state, item)
        yield Row([Label(term(item.name), note), where(state, who, item)])


def stash(state: Chronicles, viewer: Viewer) -> Iterator[Keepsake]:
    for key, kept in state.stash.items():
        controls: list[Part] = [
            Button(Say.to_name(name=survivor.name), order(items.take_from_stash, who=who, item=key), "tiny")
            for who, survivor in state.party.items()
            if viewer.plays(who) and not kept.secret
        ]
        if viewer.is_gm:
            sharing = order(items.edit_stash, item=key, how="share" if kept.secret else "hide")
            controls.append(Button(Say.share() if kept.secret else Say.hide(), sharing, "tiny"))
            controls.append(Button(Say.remove(), order(items.edit_stash, item=key, how="remove"), "tiny"))
        yield Keepsake(
            key, Say.the_stash(), term(kept.item.name), describe_tool(state, kept.item), kept.secret, controls
        )


def stash_forms(state: Chronicles) -> list[Part]:
    entries = [TextEntry("name", Say.item(), gear.known_items(state)), TickEntry("secret", Say.secret())]
    return [Heading(Say.into_the_stash()), Form(partial_order(items.add_to_stash), Say.add(), entries)]
