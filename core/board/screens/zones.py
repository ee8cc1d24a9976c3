"""The zones, and what stands in them."""

from collections.abc import Iterator

from adrenatray.core.board import zombies
from adrenatray.core.board.state import Board, Zone
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import COLOURS
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Counter,
    Form,
    Label,
    Menu,
    Number,
    NumberEntry,
    Options,
    Row,
    Text,
)
from adrenatray.core.text.message import joined, term


def names(state: Board) -> Options:
    return {key: zone.name for key, zone in state.zones.items()}


def breeds(state: Board) -> Options:
    return {kind: state.breed_term(kind) for kind in state.breeds}


def danger(state: Board) -> Chip:
    return Chip(Say.spawn_at(danger=term(state.danger.title())), colour=COLOURS[state.danger], id="danger")


def rows(state: Board, key: str, zone: Zone) -> Iterator[Row]:
    card = [NumberEntry("number", Say.the_card_shows(), 1), ChoiceEntry("kind", "", breeds(state))]
    activation = [
        ChoiceEntry("only", Say.activate(), {"": Say.all(), **breeds(state)}),
        ChoiceEntry("towards", Say.if_nobody_is_here_move_to(), names(state)),
    ]
    tokens = Counter(f"tokens-{key}", Say.noise_tokens(), zone.tokens, partial_order(zombies.count, zone=key))
    removal = Button(
        Say.remove_the_zone(), order(zombies.remove_zone, zone=key), refusal=zombies.why_zone_stays(state, key)
    )
    parts = [
        Form(partial_order(zombies.spawn, zone=key), Say.spawn(), card),
        Form(partial_order(zombies.activate, zone=key), Say.activate(), activation),
        Row([Text(Say.noise_tokens()), tokens, removal]),
    ]
    menu = Menu(f"zone-menu-{key}", Say.spawn_move(), parts, zone.name, "tiny")
    here = joined(state.survivors[who].name for who in state.standing_in(key))
    note = joined([Say.noise_noise(noise=state.noise(key)), here], " · ")
    yield Row([Label(zone.name, note), menu], f"zone-{key}", one_line=True)
    counts = [
        Number(
            f"{kind}-{key}",
            Say.kind_in_zone(kind=state.breed_term(kind), zone=zone.name),
            count,
            partial_order(zombies.count, zone=key, kind=kind),
            steps=True,
            caption=state.breed_term(kind),
        )
        for kind, count in zone.zombies.items()
        if count or state.breeds[kind].figures > 1
    ]
    yield Row(counts, f"zombies-{key}")
