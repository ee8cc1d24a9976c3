"""The players' phase: Survivors, their cards and the actions that need no dice."""

from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core import catalogue
from adrenatray.core.bands import Band
from adrenatray.core.board import attacks, vitals
from adrenatray.core.board.state import ITEMS, MOLOTOV, SKILLS, Board, Card, Library, Survivor
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, Name, assign, check_unique, named

commands = Commands()
Act = Literal["search", "door", "noise", "objective", "trade", "car", "seat", "reload", "pass", "mix"]


@commands("gm")
def create_survivor(play: Play, name: Name, weapon: Name = "Pan") -> None:
    _admit(play, Survivor(name=name, cards=[Card(name=weapon, in_hand=True)]))


@commands("gm")
def import_character(play: Play, text: FileText) -> None:
    _admit(play, Survivor.model_validate(parse(text)))


def sheet(state: Board, who: str) -> dict[str, Any]:
    return state.survivor(who).model_dump(mode="json", include={"name", "xp", "wounds", "cards", "skills", "picked"})


@commands("gm")
def remove_survivor(play: Play, who: str) -> None:
    play.step(f"removing {play.state.survivor(who).name}")
    del play.state.survivors[who]


@commands("own")
def edit(play: Play, who: str, field: str, value: Any) -> None:
    survivor = play.state.survivor(who)
    assign(survivor, field, value, ["name", "wounds", "spent", "zone", "aim", "unloaded", "in_car"])
    play.state.zone(survivor.zone)
    check_unique(survivor.name, (each.name for each in play.state.survivors.values()))
    play.step(f"a change to {survivor.name}")


@commands("own")
def set_skills(play: Play, who: str, band: Band, names: list[Name]) -> None:
    """Any text will do; the skills that change dice and actions take effect by themselves."""
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [_spelled(name, SKILLS) for name in names]}
    play.step(f"a change to {survivor.name}'s skills")


@commands("own")
def pick_skill(play: Play, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(skill, survivor.skills.get(band, []), f"{band.title()} skill on that card")
    play.step(f"{survivor.name}'s pick", f"{survivor.name} takes {skill}")


@commands("own")
def add_card(play: Play, who: str, name: Name) -> None:
    state: Board = play.state
    survivor, name = state.survivor(who), _spelled(name, [*state.library.weapons, *ITEMS])
    usable = (name in state.library.weapons or name == MOLOTOV) and sum(card.in_hand for card in survivor.cards) < 2
    survivor.cards = [*survivor.cards, Card(name=name, in_hand=usable)]
    play.step(f"{survivor.name}'s {name}", f"{survivor.name} takes: {name}")
    play.log("That is more than five cards: discard one" * (len(survivor.cards) + survivor.wounds > 5))


@commands("own")
def move_card(play: Play, who: str, index: Count, to: str) -> None:
    """`to` is "hand", "reserve", "gone" or another Survivor's id. The action, if one is due, is taken separately."""
    survivor = play.state.survivor(who)
    if index >= len(survivor.cards):
        raise BadInput(f"{survivor.name} has no such card")
    card = survivor.cards[index]
    play.step(f"moving {survivor.name}'s {card.name}")
    if to in ("hand", "reserve"):
        for held in [other for other in survivor.cards if other.in_hand and other is not card][1:] * (to == "hand"):
            held.in_hand = False
        card.in_hand = to == "hand"
        return
    del survivor.cards[index]
    survivor.discards = min(max(survivor.discards - (to == "gone"), 0), len(survivor.cards))
    if to != "gone":
        add_card(play, to, card.name)


@commands("own")
def move(play: Play, who: str, to: str) -> None:
    state: Board = play.state
    survivor = state.survivor(who)
    play.step(f"{survivor.name}'s move", f"{survivor.name} moves to {state.zone(to).name}")
    vitals.spend(play, who, 1 + sum(state.zone(survivor.zone).zombies.values()))
    survivor.zone, survivor.aim, survivor.in_car = to, "", False


@commands("own")
def drive(play: Play, who: str, through: Annotated[list[str], Field(min_length=1, max_length=2)]) -> None:
    """One roll for the starting zone and each zone entered, wherever there are figures outside the car."""
    state: Board = play.state
    driver = state.survivor(who)
    play.step(f"{driver.name}'s drive", f"{driver.name} drives to {state.zone(through[-1]).name}")
    vitals.spend(play, who)
    driver.in_car, route = True, [driver.zone, *through]
    riders = [state.survivors[each] for each in state.standing_in(driver.zone) if state.survivors[each].in_car]
    for rider in riders[:4]:
        rider.zone = through[-1]
    rolls = [attacks.request(state, who, attacks.CAR, False, zone) for zone in route]
    play.call(*(roll for roll in rolls if any(attacks.ATTACK.wanted(state, roll).values())))


@commands("own")
def act(play: Play, who: str, act: Act) -> None:
    state: Board = play.state
    survivor, weapons = state.survivor(who), state.library.weapons
    beset = any(state.zone(survivor.zone).zombies.values())
    openers = {weapons[card.name].doors for card in survivor.cards if card.in_hand and card.name in weapons} - {""}
    refusals = {
        "search": "A search needs a zone without zombies, and works once a turn" * (beset or survivor.searched),
        "door": f"{survivor.name} holds nothing that opens doors" * (not openers),
        "car": "A car cannot be entered among zombies" * (beset and not survivor.in_car),
        "mix": "That takes a Glass Bottle and Gasoline"
        * (not (survivor.has("Glass Bottle") and survivor.has("Gasoline"))),
    }
    if refusals.get(act):
        raise NotAllowed(refusals[act])
    play.step(f"{survivor.name}'s {act}", f"{survivor.name}: {act}")
    cost = {"pass": survivor.actions_left, "mix": 0}.get(act, 1)
    vitals.spend(play, who, cost, noisy=act == "noise" or (act == "door" and "silent" not in openers))
    survivor.searched |= act == "search"
    survivor.unloaded &= act != "reload"
    survivor.in_car ^= act == "car"
    vitals.set_xp(play, who, survivor.xp + state.rulings.objective_xp * (act == "objective"))
    if act == "mix":
        for name in ("Glass Bottle", "Gasoline"):
            survivor.cards.remove(next(card for card in survivor.cards if card.name == name))
        add_card(play, who, MOLOTOV)


@commands("gm")
def import_library(play: Play, text: FileText) -> None:
    catalogue.extend(play, Library.model_validate(parse(text, names_at=1)))


def _spelled(name: str, known: Any) -> str:
    return next((each for each in known if each.casefold() == name.casefold()), name)


def _admit(play: Play, survivor: Survivor) -> None:
    state: Board = play.state
    survivor.zone = next(iter(state.zones))
    for card in survivor.cards:
        card.name = _spelled(card.name, [*state.library.weapons, *ITEMS])
    state.survivors = state.survivors | {f"s{play.table.next_id()}": survivor}
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    play.step(f"adding {survivor.name}", f"{survivor.name} joins")
