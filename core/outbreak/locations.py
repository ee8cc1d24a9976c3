"""Going from place to place: entering a Location, searching it, driving on, and making one a stronghold."""

from typing import Literal, get_args

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Count, Name, Shift, Small, free_name, named, spelled
from adrenatray.core.outbreak import checks, labor, world
from adrenatray.core.outbreak.library import PILOT, SEARCH, Effect, Task
from adrenatray.core.outbreak.plans import Intent
from adrenatray.core.outbreak.sites import HAULED, MOST_SITES, Site, Stock
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import listed, term
from adrenatray.core.tray import moving_on

commands = Commands()
Rating = Literal["population", "unrest", "viability", "structure", "upgrades"]
RATINGS: tuple[Rating, ...] = get_args(Rating)
_FOUNDING_LABOR = 100  # these two are for each point of Size
_UPKEEP_LABOR = 5


@commands("gm", activity=Activity.PLAY)
def enter_location(play: OutbreakPlay, location: Name, another: bool = False, drop: bool = False) -> None:
    """A place of that name that the party knows is as they left it. `another` makes a new one of the same kind."""
    moving_on.clear_the_tray(play, drop)
    name = arrive(play, location, another)
    play.step(Say.entering(place=term(name)))


def arrive(play: OutbreakPlay, location: str, another: bool = False) -> str:
    """Returns the place's own name."""
    state = play.state
    name = spelled(location, state.sites)
    if another or name not in state.sites:
        name = _discover(play, named(location, state.library.locations, Say.location()))
    elif name == state.place:
        return name
    state.leave()
    state.place = name
    play.tell(Say.party_enters(place=term(name)))
    if state.is_at_a_stronghold and state.hauled:
        unload_here(play)
    return name


@commands("gm", activity=Activity.PLAY)
def leave_location(play: OutbreakPlay) -> None:
    here(play.state)
    moving_on.finish_thrown(play)
    play.step(Say.leaving(place=term(play.state.place)))
    play.state.leave()


def here(state: Outbreak) -> Site:
    if state.site is None:
        raise NotAllowed(Say.not_at_a_location())
    return state.site


def take_time(play: OutbreakPlay, who: str, intent: Intent) -> None:
    """For a check outside an encounter that is not over in a moment."""
    state = play.state
    if intent.skill == SEARCH and state.site:
        make_time_to_search(play, [who])
        state.site.searchers.append(who)
    elif _range_of(state, who, intent):
        risk = state.level * len(state.survivors)
        state.add_risk(risk)
        state.leave()
        play.log(Say.on_the_road(risk=risk))
        world.let_pass(play, 1, "wait")


def make_time_to_search(play: OutbreakPlay, searchers: list[str]) -> None:
    """They search side by side, so the Time passes again only when one of them has another go."""
    state = play.state
    site = state.site
    if site is None or (site.searched_until == state.time and not set(searchers) & set(site.searchers)):
        return
    play.log(Say.search_takes(time=site.size))
    world.let_pass(play, site.size, "wait")
    site.searched_until = state.time
    site.searchers = []


def is_worth_buying(state: Outbreak, effect: Effect) -> bool:
    """Away from a Location, a Resource level is the GM's to describe."""
    return not (effect.unlocks and state.site) or effect.unlocks in state.site.locked


def is_worth_searching(state: Outbreak) -> bool:
    """The highest levels are beyond any Search."""
    return any(effect.unlocks in here(state).locked for effect in state.library.skills[SEARCH].effects)


def apply(play: OutbreakPlay, who: str, intent: Intent, effect: Effect) -> None:
    """What an effect that was bought finds, or how far it takes them."""
    if effect.unlocks and play.state.site:
        _unlock(play, effect.unlocks)
    if miles := effect.travels * _range_of(play.state, who, intent):
        play.log(Say.party_drives(miles=miles))
        play.tell(Say.party_drives_told(miles=miles))


@commands("gm", activity=Activity.PLAY)
def unlock_level(play: OutbreakPlay, level: Small) -> None:
    """With no check, as after a Supply Run."""
    if level not in here(play.state).locked:
        raise NotAllowed(Say.nothing_to_find(level=level))
    play.step(Say.opening_level(level=level))
    _unlock(play, level)


@commands("gm", activity=Activity.PLAY)
def unload(play: OutbreakPlay) -> None:
    """At a safehouse. At a stronghold it happens by itself."""
    here(play.state)
    if not play.state.hauled:
        raise NotAllowed(Say.nothing_hauled())
    play.step(Say.unloading())
    unload_here(play)


def unload_here(play: OutbreakPlay) -> None:
    state = play.state
    site = here(state)
    site.stock = [*site.stock, *(each.model_copy(update={"id": "", "level": HAULED}) for each in state.hauled)]
    play.log(Say.unloaded(goods=listed(term(each.name) for each in state.hauled)))
    state.hauled = []


def founding_labor(site: Site) -> int:
    return _FOUNDING_LABOR * site.size


def upkeep_labor(site: Site) -> int:
    return _UPKEEP_LABOR * site.size


@commands("gm", activity=Activity.PLAY)
def work_on_stronghold(play: OutbreakPlay, replace: bool = False) -> None:
    """Establishing one here, or once that is done, its upkeep."""
    site = here(play.state)
    if site.is_a_stronghold:
        labor.begin(play, "Upkeep", Task(labor=upkeep_labor(site)), replace=replace).site = ""  # so it pays no SP
    else:
        task = Task(labor=founding_labor(site))
        labor.begin(play, "Establish a stronghold", task, replace=replace).founds_a_stronghold = True


@commands("gm", repeat=Repeat.COUNTS)
def rate_stronghold(play: OutbreakPlay, rating: Rating, value: Count | None = None, by: Shift | None = None) -> None:
    site = here(play.state)
    was = site.counters.get(rating, 0)
    site.counters[rating] = play.new_number(was, value, by)
    label = term(rating.title())
    play.step(Say.a_change_to_field(field=label), Say.world_changed(field=label, was=was, now=site.counters[rating]))


def _discover(play: OutbreakPlay, kind: str) -> str:
    state = play.state
    location = state.library.locations[kind]
    name = free_name(kind, state.sites, may_be_bare=True)
    if len(state.sites) >= MOST_SITES:
        oldest = min(state.sites, key=lambda known: state.sites[known].is_a_stronghold)
        del state.sites[oldest]
        play.log(Say.forgotten(place=term(oldest), most=MOST_SITES))
    stock = [Stock(name=each.name, level=each.level, capacity=each.capacity) for each in location.resources]
    state.sites[name] = Site(kind=kind, stock=stock, **location.model_dump(exclude={"risk", "resources"}))
    if location.risk:
        state.add_risk(location.risk)
        play.log(Say.gm_gains_risk(risk=location.risk))
    return name


def _unlock(play: OutbreakPlay, level: int) -> None:
    site = here(play.state)
    site.unlocked = [*site.unlocked, level]
    goods = listed(term(each.name) for each in site.stock if each.level == level)
    play.log(Say.found(goods=goods))
    play.tell(Say.found_told(goods=goods))
    play.banner("cheer", Say.found(goods=goods), Say.buy_it_on_a_card())


def _range_of(state: Outbreak, who: str, intent: Intent) -> int:
    """In miles, if this is driving."""
    held = checks.held_item(state, state.character(who), intent)
    return held.gear.range if held and intent.skill == PILOT else 0
