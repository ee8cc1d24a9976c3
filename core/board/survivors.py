"""Survivors, their skills and their cards."""

from typing import Any

from adrenatray.core.board import attacks, vitals
from adrenatray.core.board.state import (
    CARD_SLOTS,
    HANDS,
    ITEMS,
    MOLOTOV,
    MOST_SKILLS,
    SKILLS,
    Board,
    BoardPlay,
    Card,
    Survivor,
)
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import Band
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Count, Name, Shift, check_unique, spelled
from adrenatray.core.state.belongings import WITHOUT_IDS
from adrenatray.core.text.message import term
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
    lasting = {"name", "xp", "wounds", "cards", "skills", "picked"}
    return state.survivor(who).model_dump(mode="json", include=lasting, exclude={"cards": WITHOUT_IDS})


@commands("gm")
def remove_survivor(play: BoardPlay, who: str, drop: bool = False) -> None:
    name = play.state.survivor(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name))
    del play.state.survivors[who]


@commands("own", repeat=Repeat.COUNTS)
def edit(play: BoardPlay, who: str, field: str, value: Any = None, by: Shift | None = None) -> None:
    survivor = play.state.survivor(who)
    placed = survivor.zone, survivor.aim
    wounds = survivor.wounds
    play.edit(survivor, field, value, by, ["name", "wounds", "spent", "zone", "aim", "unloaded", "in_car"])
    play.state.zone(survivor.zone)
    _check_wounds(play.state, survivor)
    if (survivor.zone, survivor.aim) != placed:
        attacks.retarget(play, who)
    check_unique(survivor.name, (each.name for each in play.state.survivors.values()))
    play.step(Say.a_change_to(name=survivor.name))
    vitals.follow_wounds(play, who, wounds)


@commands("own")
def set_skills(play: BoardPlay, who: str, band: Band, names: list[Name]) -> None:
    """Any text will do; the skills that change dice and actions take effect by themselves."""
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [spelled(name, SKILLS) for name in names]}
    play.step(Say.change_to_skills(name=survivor.name))


@commands("own")
def pick_skill(play: BoardPlay, who: str, band: Band, skill: Name) -> None:
    """One that is not listed yet joins the list, or takes the place of the only one there."""
    survivor = play.state.survivor(who)
    held = survivor.skills.get(band, [])
    skill = spelled(skill, [*held, *SKILLS])
    if skill not in held:
        if len(held) >= MOST_SKILLS:
            raise BadInput(Say.skill_list_is_full(band=term(band.title()), most=MOST_SKILLS))
        survivor.skills = survivor.skills | {band: [*held, skill] if len(held) > 1 else [skill]}
    survivor.picked[band] = skill
    play.step(Say.pick_of(name=survivor.name), Say.takes_skill(name=survivor.name, skill=term(skill)))


def known_cards(state: Board) -> list[str]:
    return [*state.weapons, *ITEMS]


@commands("own")
def add_card(play: BoardPlay, who: str, name: Name) -> None:
    state = play.state
    survivor = state.survivor(who)
    name = spelled(name, known_cards(state))
    needs_a_hand = name in state.library.weapons or name == MOLOTOV
    survivor.cards = [*survivor.cards, Card(name=name, in_hand=needs_a_hand and len(survivor.in_hand) < HANDS)]
    card = term(name)
    play.step(Say.card_of(name=survivor.name, card=card), Say.takes_card(name=survivor.name, card=card))
    if len(survivor.cards) + survivor.wounds > CARD_SLOTS:
        play.log(Say.that_is_more_than_five_cards())


@commands("own")
def move_card(play: BoardPlay, who: str, to: str, card: str | None = None, index: Count | None = None) -> None:
    """`to` is "hand", "reserve", "gone" or another Survivor's id. The action, if one is due, is taken separately."""
    survivor = play.state.survivor(who)
    moved = play.pick(survivor.cards, "card", card, index)
    if moved is None:
        raise BadInput(Say.has_no_such_card(name=survivor.name))
    play.step(Say.moving(name=survivor.name, item=term(moved.name)))
    if to == HAND:
        others = [other for other in survivor.cards if other.in_hand and other is not moved]
        for other in others[HANDS - 1 :]:
            other.in_hand = False
        moved.in_hand = True
        return
    if to == RESERVE:
        moved.in_hand = False
        return
    survivor.cards.remove(moved)
    owed = max(survivor.discards - 1, 0) if to == GONE else survivor.discards
    survivor.discards = min(owed, len(survivor.cards))
    if to != GONE:
        add_card(play, to, moved.name)


def recognise_cards(state: Board) -> None:
    """They may have been typed in any letter case, and before the campaign defined them."""
    known = known_cards(state)
    for survivor in state.survivors.values():
        for card in survivor.cards:
            if card.name not in known:
                card.name = spelled(card.name, known)


def _check_wounds(state: Board, survivor: Survivor) -> None:
    if survivor.wounds > state.rulings.deadly_wounds:
        raise BadInput(Say.wounds_must_be_at_most(deadly_wounds=state.rulings.deadly_wounds))


def _admit(play: BoardPlay, survivor: Survivor) -> None:
    state = play.state
    _check_wounds(state, survivor)
    survivor.zone = next(iter(state.zones))
    state.survivors = state.survivors | {play.new_id("s"): survivor}
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    play.step(Say.adding(name=survivor.name), Say.joins(name=survivor.name))
    play.tell(Say.joins_the_party(name=survivor.name))
