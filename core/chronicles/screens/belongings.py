"""Gear on the move: between Survivors, and in and out of the stash."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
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
from adrenatray.core.model import listed, plural


def where(state: Chronicles, who: str, at: int) -> Picker:
    item = state.survivor(who).gear[at]
    places = {**options(SLOTS), items.GONE: "Drop it", items.STASH: "To the stash"}
    places |= {other: f"Give to {each.name}" for other, each in state.party.items() if other != who}
    return Picker(f"Where {item.name} is", places, item.slot, partial_order(items.move_item, who=who, index=at), "to")


def describe_tool(state: Chronicles, item: Item) -> str:
    tool = state.library.tools.get(item.name)
    if tool is None:
        return ""
    bonus = f"+{tool.dice} to {listed([action.title() for action in tool.actions])}"
    return f"{bonus}, {plural(tool.uses - item.used, 'use')} left" if tool.uses else bonus


def carried(state: Chronicles, who: str) -> Iterator[Part]:
    for at, item in enumerate(state.survivor(who).gear):
        note = "Useless" if item.useless else describe_tool(state, item)
        yield Row([Label(item.name, note), where(state, who, at)])


def stash(state: Chronicles, viewer: Viewer) -> Iterator[Keepsake]:
    for key, kept in state.stash.items():
        controls: list[Part] = [
            Button(f"To {survivor.name}", order(items.take_from_stash, who=who, item=key), "tiny")
            for who, survivor in state.party.items()
            if viewer.plays(who) and not kept.secret
        ]
        if viewer.is_gm:
            sharing = order(items.edit_stash, item=key, how="share" if kept.secret else "hide")
            controls.append(Button("Share" if kept.secret else "Hide", sharing, "tiny"))
            controls.append(Button("Remove", order(items.edit_stash, item=key, how="remove"), "tiny"))
        yield Keepsake(key, "The stash", kept.item.name, describe_tool(state, kept.item), kept.secret, controls)


def stash_forms(state: Chronicles) -> list[Part]:
    entries = [TextEntry("name", "Item", gear.known_items(state)), TickEntry("secret", "Secret")]
    return [Heading("Into the stash"), Form(partial_order(items.add_to_stash), "Add", entries)]
