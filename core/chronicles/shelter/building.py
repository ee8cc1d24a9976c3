"""A Shelter's name, site, openings and Assets."""

from typing import Literal

from adrenatray.core.chronicles import library
from adrenatray.core.chronicles.library import SHELTER_ASSET_TABLE, SHELTER_SITE_TABLE, SHELTER_SIZE_TABLE, Rows
from adrenatray.core.chronicles.lookups import D66, Lookup, d6_row, d66
from adrenatray.core.chronicles.shelter.assets import Asset, count_assets
from adrenatray.core.chronicles.shelter.supplies import SUPPLIES, SupplyRoll
from adrenatray.core.chronicles.shelter.words import Say
from adrenatray.core.chronicles.state.campaign import (
    Address,
    Chronicles,
    ChroniclesPlay,
    Opening,
    OpeningKind,
    Shelter,
    ShelterSize,
)
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.dice import ANY
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Name, OptionalLine, OptionalName, Small, assign, named, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import joined, term

commands = Commands()
OPENING_HP: dict[OpeningKind, int] = {"door": 15, "window": 5}
SIZES = range(1, 7)
_LAST_DOOR_FACE = 3


def current_shelter(state: Chronicles) -> Shelter:
    if state.shelter is None:
        raise NotAllowed(Say.survivors_have_no_shelter())
    return state.shelter


@commands("gm", activity=Activity.PLAY)
def found_shelter(
    play: ChroniclesPlay,
    size: ShelterSize | None = None,
    name: OptionalName = "",
    site: OptionalName = "",
    district: OptionalName = "",
) -> None:
    """With no size, and no site that gives one, it is rolled. Either way its openings and Assets are."""
    sizes = sites(play.state)
    address = Address(name=name, site=spelled(site, sizes), district=_known_district(play.state, district))
    play.step(Say.the_new_shelter())
    if size := size or sizes.get(address.site):
        _lay_out(play, size, address)
    else:
        play.call(SizeRoll(address=address).roll(Say.shelter_size()))


def take_the_threat_at_home(state: Chronicles) -> None:
    """Between Missions, the Threat Level is that of the Shelter's district."""
    if state.shelter and not state.on_mission:
        state.threat = state.library.threats.get(state.shelter.district, state.threat)


def sites(state: Chronicles) -> dict[str, int]:
    """Each with the size that its roll gives."""
    table = state.library.tables[SHELTER_SITE_TABLE]
    if not library.is_d66(table):
        table = {d6_row(state, start) * 10 + 1: site for start, site in table.items()}
    size_table = state.library.tables[SHELTER_SIZE_TABLE]
    known_sizes = {str(size): size for size in SIZES}
    rows = {site: _row(state, size_table, start) for start, site in table.items()}
    return {site: known_sizes[row] for site, row in rows.items() if row in known_sizes}


@commands("gm", repeat=Repeat.COUNTS)
def describe_shelter(
    play: ChroniclesPlay, field: Literal["name", "site", "district", "location"], value: OptionalLine
) -> None:
    shelter = current_shelter(play.state)
    assign(shelter, field, _known_district(play.state, value) if field == "district" else value, [field])
    if field == "district":
        take_the_threat_at_home(play.state)
    play.step(Say.change_to_shelter())


class SizeRoll(Lookup):
    key = "shelter size"

    address: Address = Address()

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        size = _entry(state, roll, SHELTER_SIZE_TABLE)
        return Outcome(headline=Say.size(size=size), lines=[term(self._site(state, roll))])

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        size = named(_entry(play.state, roll, SHELTER_SIZE_TABLE), map(str, SIZES), Say.shelter_size())
        _lay_out(play, int(size), self.address.model_copy(update={"site": self._site(play.state, roll)}))

    def _site(self, state: Chronicles, roll: Roll) -> str:
        return self.address.site or _entry(state, roll, SHELTER_SITE_TABLE)


class OpeningsRoll(Lookup):
    key = "openings"

    dice: int

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=joined(map(term, _kinds(roll))))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if play.state.shelter:
            play.state.shelter.openings += [_opening(kind) for kind in _kinds(roll)]


class AssetRoll(Lookup):
    key = "asset"

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        asset = _entry(state, roll, SHELTER_ASSET_TABLE)
        return Outcome(headline=term(asset), lines=[Say.one_alarm_is_enough()] if _is_second_alarm(state, roll) else [])

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if _is_second_alarm(play.state, roll):
            play.call(AssetRoll().roll(Say.shelter_asset()))
        elif play.state.shelter:
            add_asset(play, _entry(play.state, roll, SHELTER_ASSET_TABLE))


@commands("gm")
def add_asset(play: ChroniclesPlay, asset: Name) -> None:
    shelter = current_shelter(play.state)
    shelter.assets = [*shelter.assets, asset]
    play.step(Say.the(asset=term(asset)))
    if asset == Asset.REINFORCED_OPENING:
        _reinforce(shelter)


@commands("gm")
def edit_shelter(
    play: ChroniclesPlay,
    part: Literal["opening", "asset", "all"],
    index: Count = 0,
    hp: Small | None = None,
    asset: Name | None = None,
) -> None:
    """Set an opening's HP, lose an Asset, or abandon it all."""
    shelter = current_shelter(play.state)
    play.step(Say.change_to_shelter())
    if asset is not None:
        index = shelter.assets.index(named(asset, shelter.assets, Say.asset_in_shelter()))
    if part == "all":
        play.state.shelter = None
    elif index >= len(shelter.assets if part == "asset" else shelter.openings):
        raise BadInput(Say.shelter_has_no_such(part=term(part)))
    elif part == "asset":
        asset = shelter.assets.pop(index)
        play.step(Say.losing_the(asset=term(asset)))
    elif hp is not None:
        opening = shelter.openings[index]
        opening.hp = play.new_number(opening.hp, hp, None)
        opening.max_hp = max(hp, opening.max_hp)


def _lay_out(play: ChroniclesPlay, size: int, address: Address) -> None:
    play.state.shelter = Shelter(size=size, openings=[_opening("door")], **address.model_dump())
    take_the_threat_at_home(play.state)
    if address.name:
        play.tell(Say.shelter_is_founded(name=address.name))
    if size > 1:
        play.call(OpeningsRoll(dice=size - 1).roll(Say.openings()))
    for _ in range(size):
        play.call(AssetRoll().roll(Say.shelter_asset()))
    _take_in_the_homeless(play)


def _known_district(state: Chronicles, name: str) -> str:
    return named(name, state.library.threats, Say.district()) if name else ""


def _is_second_alarm(state: Chronicles, roll: Roll) -> bool:
    return _entry(state, roll, SHELTER_ASSET_TABLE) == Asset.ALARM and count_assets(state, Asset.ALARM) > 0


def _take_in_the_homeless(play: ChroniclesPlay) -> None:
    """Only having no Shelter leaves anyone short of everything."""
    party = play.state.party.values()
    if play.state.on_mission or not any(set(survivor.short_of) == set(SUPPLIES) for survivor in party):
        return
    for survivor in party:
        survivor.short_of = []
    play.log(Say.with_shelter())
    play.call(SupplyRoll().roll(Say.supply_check_roll()))


def _reinforce(shelter: Shelter) -> None:
    """It doubles two windows, or else one opening."""
    plain = [opening for opening in shelter.openings if opening.max_hp == OPENING_HP[opening.kind]]
    windows = [opening for opening in plain if opening.kind == "window"]
    for opening in windows[:2] if len(windows) > 1 else plain[:1]:
        opening.max_hp *= 2
        opening.hp = opening.max_hp


def _entry(state: Chronicles, roll: Roll, table: str) -> str:
    return _row(state, state.library.tables[table], d66(state, roll))


def _row(state: Chronicles, rows: Rows, rolled: int) -> str:
    """For a D66. A campaign may have put a D6 table in its place, which is read by the tens die."""
    return library.row(rows, rolled if library.is_d66(rows) else d6_row(state, rolled // 10))


def _kinds(roll: Roll) -> list[OpeningKind]:
    return ["door" if face <= _LAST_DOOR_FACE else "window" for face in roll.faces()]


def _opening(kind: OpeningKind) -> Opening:
    return Opening(kind=kind, hp=OPENING_HP[kind], max_hp=OPENING_HP[kind])
