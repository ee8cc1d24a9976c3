"""Survivors, their skills and their cards."""

from typing import Any

from adrenatray.core.board import attacks
from adrenatray.core.board.state import CARD_SLOTS, HANDS, ITEMS, MOLOTOV, SKILLS, Board, BoardPlay, Card, Survivor
from adrenatray.core.contract.bands import Band
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Count, Name, assign, check_unique, named, spelled
from adrenatray.core.tray import moving_on

commands = Commands()
HAND = "hand"
RESERVE = "reserve"
GONE = "gone"


@commands("gm")
def create_survivor(play: BoardPlay, name: Name, weapon: Name = "Pan") -> None:
    _admit(play, Survivor(name=name, cards=[Card(name=weapon, in_hand=True)]))


@commands("gm")
def import_character(play: BoardPlay, text: FileText) -> None:
    _admit(play, Survivor.model_validate(parse(text)))


def sheet(state: Board, who: str) -> dict[str, Any]:
    return state.survivor(who).model_dump(mode="json", include={"name", "xp", "wounds", "cards", "skills", "picked"})


@commands("gm")
def remove_survivor(play: BoardPlay, who: str, drop: bool = False) -> None:
    name = play.state.survivor(who).name
    moving_on.see_off(play, who, drop)
    play.step(f"removing {name}")
    del play.state.survivors[who]


@commands("own")
def edit(play: BoardPlay, who: str, field: str, value: Any) -> None:
    survivor = play.state.survivor(who)
    placed = survivor.zone, survivor.aim
    assign(survivor, field, value, ["name", "wounds", "spent", "zone", "aim", "unloaded", "in_car"])
    play.state.zone(survivor.zone)
    _check_wounds(play.state, survivor)
    if (survivor.zone, survivor.aim) != placed:
        attacks.retarget(play, who)
    check_unique(survivor.name, (each.name for each in play.state.survivors.values()))
    play.step(f"a change to {survivor.name}")


@commands("own")
def set_skills(play: BoardPlay, who: str, band: Band, names: list[Name]) -> None:
    """Any text will do; the skills that change dice and actions take effect by themselves."""
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [spelled(name, SKILLS) for name in names]}
    play.step(f"a change to {survivor.name}'s skills")


@commands("own")
def pick_skill(play: BoardPlay, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(skill, survivor.skills.get(band, []), f"{band.title()} skill on that card")
    play.step(f"{survivor.name}'s pick", f"{survivor.name} takes {skill}")


def known_cards(state: Board) -> list[str]:
    return [*state.library.weapons, *ITEMS]


@commands("own")
def add_card(play: BoardPlay, who: str, name: Name) -> None:
    state = play.state
    survivor = state.survivor(who)
    name = spelled(name, known_cards(state))
    needs_a_hand = name in state.library.weapons or name == MOLOTOV
    survivor.cards = [*survivor.cards, Card(name=name, in_hand=needs_a_hand and len(survivor.in_hand) < HANDS)]
    play.step(f"{survivor.name}'s {name}", f"{survivor.name} takes: {name}")
    if len(survivor.cards) + survivor.wounds > CARD_SLOTS:
        play.log("That is more than five cards: discard one")


@commands("own")
def move_card(play: BoardPlay, who: str, index: Count, to: str) -> None:
    """`to` is "hand", "reserve", "gone" or another Survivor's id. The action, if one is due, is taken separately."""
    survivor = play.state.survivor(who)
    if index >= len(survivor.cards):
        raise BadInput(f"{survivor.name} has no such card")
    card = survivor.cards[index]
    play.step(f"moving {survivor.name}'s {card.name}")
    if to == HAND:
        others = [other for other in survivor.cards if other.in_hand and other is not card]
        for other in others[HANDS - 1 :]:
            other.in_hand = False
        card.in_hand = True
        return
    if to == RESERVE:
        card.in_hand = False
        return
    del survivor.cards[index]
    owed = max(survivor.discards - 1, 0) if to == GONE else survivor.discards
    survivor.discards = min(owed, len(survivor.cards))
    if to != GONE:
        add_card(play, to, card.name)


def recognise_cards(state: Board) -> None:
    """They may have been typed in any letter case, and before the campaign defined them."""
    known = known_cards(state)
    for survivor in state.survivors.values():
        for card in survivor.cards:
            if card.name not in known:
                card.name = spelled(card.name, known)


def _check_wounds(state: Board, survivor: Survivor) -> None:
    if survivor.wounds > state.rulings.deadly_wounds:
        raise BadInput(f"wounds: must be at most {state.rulings.deadly_wounds}")


def _admit(play: BoardPlay, survivor: Survivor) -> None:
    state = play.state
    _check_wounds(state, survivor)
    survivor.zone = next(iter(state.zones))
    state.survivors = state.survivors | {play.new_id("s"): survivor}
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    play.step(f"adding {survivor.name}", f"{survivor.name} joins")
    play.tell(f"{survivor.name} joins the party.")
