"""The Shelter: founding it, its menu, and what everyone knows of it."""

from collections.abc import Iterator

from adrenatray.core.chronicles.library import SHELTER_ASSET_TABLE
from adrenatray.core.chronicles.screens import city
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import building
from adrenatray.core.chronicles.state.campaign import Chronicles, Shelter
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Menu,
    Number,
    Part,
    Picker,
    Row,
    Text,
    TextEntry,
    TextField,
    options,
)
from adrenatray.core.contract.screens import Keepsake
from adrenatray.core.model import LONGEST_LINE
from adrenatray.core.text.message import Message, joined, term, verbatim


def menu(state: Chronicles) -> Menu:
    if state.shelter is None:
        return Menu("shelter", Say.shelter(), [_founding(state)], Say.the_shelter())
    parts = [*_address(state, state.shelter), *_defences(state, state.shelter)]
    return Menu("shelter", Say.shelter(), parts, name_of(state.shelter), stays_open=True)


def name_of(shelter: Shelter) -> Message:
    return verbatim(shelter.name) or Say.the_shelter()


def whereabouts(shelter: Shelter) -> Message:
    return joined([term(shelter.site), Say.size(size=shelter.size), term(shelter.district), shelter.location], " · ")


def keepsakes(state: Chronicles) -> Iterator[Keepsake]:
    if shelter := state.shelter:
        openings = joined(Say.kind_and_hp(kind=term(each.kind.title()), hp=each.hp) for each in shelter.openings)
        lines = [whereabouts(shelter), joined(map(term, shelter.assets)), openings]
        yield Keepsake("shelter", Say.shelter(), name_of(shelter), joined(lines, "\n"), False, ())


def _founding(state: Chronicles) -> Form:
    sites = {site: Say.site_and_size(site=term(site), size=size) for site, size in building.sites(state).items()}
    entries = [
        TextEntry("name", Say.name(), is_required=False),
        ChoiceEntry("district", Say.district(), {"": Say.none_inline(), **city.whereabouts(state)}),
        ChoiceEntry("site", Say.site(), {"": Say.roll_it(), **sites}),
        ChoiceEntry("size", Say.size_label(), {"": Say.the_sites(), **options(building.SIZES)}),
    ]
    return Form(partial_order(building.found_shelter), Say.found_one(), entries)


def _address(state: Chronicles, shelter: Shelter) -> list[Part]:
    def change(field: str) -> Order:
        return partial_order(building.describe_shelter, field=field)

    districts = {"": Say.none_inline(), **city.whereabouts(state, shelter.district)}
    return [
        Row(
            [
                TextField("shelter-name", Say.name(), shelter.name, change("name")),
                TextField("shelter-site", Say.site(), shelter.site, change("site")),
            ]
        ),
        Row([Picker(Say.district(), districts, shelter.district, change("district"), caption=Say.district())]),
        TextField("shelter-location", Say.where_exactly(), shelter.location, change("location"), LONGEST_LINE),
    ]


def _defences(state: Chronicles, shelter: Shelter) -> list[Part]:
    openings = [
        Number(
            f"opening-{at + 1}",
            term(opening.kind.title()),
            opening.hp,
            partial_order(building.edit_shelter, part="opening", index=at),
            sent_as="hp",
            most=opening.max_hp,
        )
        for at, opening in enumerate(shelter.openings)
    ]
    assets = [
        Button(
            Say.asset_chip(asset=term(asset)),
            order(building.edit_shelter, part="asset", asset=asset),
            "chip",
            title=Say.lose_it(),
        )
        for asset in shelter.assets
    ]
    new_asset = ChoiceEntry("asset", Say.asset(), options(state.library.tables[SHELTER_ASSET_TABLE].values()))
    return [
        Text(Say.size(size=shelter.size)),
        Row(openings),
        Row(assets),
        Form(partial_order(building.add_asset), Say.add(), [new_asset]),
        Row([Button(Say.abandon_it(), order(building.edit_shelter, part="all"), asks=Say.abandon_the_shelter())]),
        Text(Say.for_assault(), "faded"),
    ]
