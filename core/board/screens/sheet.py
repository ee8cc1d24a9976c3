"""A Survivor's sheet."""

from collections.abc import Iterator

from adrenatray.core.board import survivors
from adrenatray.core.board.screens.card import wounds
from adrenatray.core.board.state import CARD_SLOTS, SKILLS, Board
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import COLOURS, Band
from adrenatray.core.contract.commands import partial_order
from adrenatray.core.contract.parts import (
    Chip,
    Form,
    Heading,
    Label,
    Part,
    Picker,
    Row,
    Text,
    TextEntry,
    WordList,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.text.message import joined, term

_SKILL_BANDS: tuple[Band, ...] = ("blue", "orange", "red")  # Yellow is always the fourth action


def sections(state: Board, who: str) -> list[Section]:
    survivor = state.survivor(who)
    slots = Say.cards_of(number=len(survivor.cards) + survivor.wounds, card_slots=CARD_SLOTS)
    return [Section("vitals", "", list(_skills(state, who))), Section("cards", slots, list(_cards(state, who)))]


def _skills(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Row([wounds(state, who)])
    yield Heading(Say.skills())
    skills = joined(map(term, SKILLS))
    how = Say.type_them_from_card(skills=skills)
    yield Row([Text(how, "faded")], is_editing=True)
    for band in _SKILL_BANDS:
        change = partial_order(survivors.set_skills, who=who, band=band)
        label = Say.skills_band(band=term(band.title()))
        typed = WordList(f"skills-{band}", label, survivor.skills.get(band, []), change, "names", SKILLS)
        yield Row([Chip(term(band.title()), colour=COLOURS[band]), typed], one_line=True)
    skills = joined(map(term, state.active_skills(survivor)))
    yield Text(Say.active(skills=skills) if skills else Say.active_none())


def _cards(state: Board, who: str) -> Iterator[Part]:
    places = {survivors.HAND: Say.in_hand(), survivors.RESERVE: Say.in_reserve(), survivors.GONE: Say.discard()}
    places |= {
        other: Say.give_to(name=each.name)
        for other, each in state.survivors.items()
        if other != who and state.is_alive(each)
    }
    for card in state.survivor(who).cards:
        place = survivors.HAND if card.in_hand else survivors.RESERVE
        move = partial_order(survivors.move_card, who=who, card=card.id)
        yield Row(
            [Label(term(card.name)), Picker(Say.where_is(card=term(card.name)), places, place, move, sent_as="to")]
        )
    entry = TextEntry("name", Say.card(), survivors.known_cards(state))
    yield Row([Form(partial_order(survivors.add_card, who=who), Say.add(), [entry])], "add-card")
