"""Where the party is and what it is working on: the GM's controls, and each survivor's shopping."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Heading,
    Label,
    Menu,
    Number,
    NumberEntry,
    Part,
    Row,
    Text,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.outbreak import hazards, labor, locations, party_checks, resources, trade, world
from adrenatray.core.outbreak.library import SEARCH
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.sites import HAULED, Site, Stock, Work
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import Message, listed, term

_PLACES_OFFERED = 8  # the latest, besides strongholds


def chips(state: Outbreak) -> Iterator[Chip]:
    """What everyone knows."""
    if state.site:
        place = term(state.place)
        yield Chip(Say.stronghold(place=place) if state.site.is_a_stronghold else place, id="place")
    yield from _finds(state)
    if state.work:
        yield Chip(Say.task_and_labor(task=term(state.work.name), labor=state.labor, needed=state.labor_needed))
    yield from (Chip(term(name), "bad") for name in dict.fromkeys(each.name for each in state.lingering))


def _finds(state: Outbreak) -> list[Chip]:
    """What searches have turned up: on sale here, or on its way home."""
    on_sale = [each for each in state.site.catalog if not each.is_exhausted] if state.site else []
    found = [Chip(Say.on_sale(goods=_names(on_sale)))] if on_sale and not state.round else []
    hauled = [Chip(Say.being_hauled(goods=_names(state.hauled)))] if state.hauled else []
    return [*found, *hauled]


def _names(goods: list[Stock]) -> Message:
    return listed(map(term, dict.fromkeys(each.name for each in goods)))


def rows(state: Outbreak) -> Iterator[Part]:
    """What the GM is likely to want here and now."""
    if state.site:
        yield from _at_the_site(state, state.site)
    yield Row(_finds(state), "finds")
    if state.work:
        yield from _at_work(state, state.work)
    lifts = [
        Button(
            Say.action_chip(action=term(each.name)),
            order(hazards.lift_hazard, hazard=each.name),
            "chip bad",
            title=Say.lift_it(effect=hazards.hampering(each)),
        )
        for each in state.lingering
    ]
    yield Row(lifts, "lingering")


def hazard_button(state: Outbreak, name: str) -> Button:
    hazard = state.library.hazards[name]
    risk = hazards.price(state, hazard)
    return Button(
        term(name),
        order(hazards.spring_hazard, hazard=name),
        note=Say.risk_price(risk=risk),
        title=hazards.effects(hazard),
        refusal=world.why_too_little_risk(state, risk),
    )


def check_button(state: Outbreak, skill: str, difficulty: int = 0) -> Button:
    return Button(
        Say.everyone_rolls(skill=term(skill)),
        order(party_checks.everyone_checks, skill=skill, difficulty=difficulty),
        note=Say.label_and_value(label=Say.difficulty(), value=difficulty) if difficulty else "",
        refusal=party_checks.why_not(state),
    )


def location_menu(state: Outbreak) -> Menu:
    def enter(name: str, another: bool) -> Button:
        return Button(term(name), order(locations.enter_location, location=name, another=another))

    parts: list[Part] = [Heading(Say.somewhere_new()), Row([enter(name, True) for name in state.library.locations])]
    elsewhere = [name for name in state.sites if name != state.place]
    known = [name for name in elsewhere if state.sites[name].is_a_stronghold or name in elsewhere[-_PLACES_OFFERED:]]
    if known:
        parts += [Heading(Say.back_to()), Row([enter(name, False) for name in known])]
    if len(known) < len(elsewhere):
        earlier = ChoiceEntry("location", "", options(elsewhere))
        parts.append(Form(partial_order(locations.enter_location), Say.go(), [earlier]))
    if state.site:
        parts.append(Row([Button(Say.leave(place=term(state.place)), order(locations.leave_location))]))
    return Menu("location", Say.location_menu(), parts)


def task_menu(state: Outbreak) -> Menu:
    usual = [
        Button(
            term(name),
            order(labor.begin_task, task=name),
            note=Say.labor_price(labor=task.labor),
            title=term(task.text),
        )
        for name, task in state.library.tasks.items()
    ]
    entries: list[Part] = [
        TextEntry("task", Say.name(), list(state.library.tasks)),
        NumberEntry("labor", Say.labor(), 20),
        NumberEntry("sp", Say.reward_in_sp(), 0),
        ChoiceEntry("skills[]", Say.skill(), {"": Say.any_skill(), **options(sorted(state.library.skills))}),
    ]
    if state.labor:
        entries.append(TickEntry("carry", Say.carry_labor(labor=state.labor)))
    own = Form(partial_order(labor.begin_task), Say.begin(), entries)
    return Menu("task", Say.task_menu(), [Row(usual), Heading(Say.any_other()), own])


def barter_menu(state: Outbreak) -> Menu:
    entries = [
        ChoiceEntry("who", Say.buyer(), {who: each.name for who, each in state.survivors.items()}),
        NumberEntry("value", Say.value(), 1),
        ChoiceEntry("goods", Say.goods(), options(get_args(trade.Goods))),
        NumberEntry("rarity", Say.rarity(), 0),
        TickEntry("poor_relations", Say.poor_relations()),
        NumberEntry("trader", Say.traders_target(), trade.USUAL_TRADER),
    ]
    return Menu("barter", Say.barter(), [Form(partial_order(trade.barter), Say.roll(), entries)])


def shop(state: Outbreak, who: str) -> Iterator[Menu]:
    """For a survivor's card."""
    character = state.character(who)
    if state.round or who not in state.survivors or not (state.site and state.site.catalog):
        return

    def offer(stock: Stock, cu: int) -> Button:
        return Button(
            Say.cu(cu=cu) if cu else Say.partial_cu(),
            order(resources.buy_resource, who=who, stock=stock.id, cu=cu),
            note=Say.sp_price(sp=resources.price(cu)),
            refusal=resources.why_not_buy(character, stock, cu),
        )

    parts: list[Part] = [Text(reminder, "notice") for reminder in state.reminders(character, "shopping")]
    for stock in state.site.catalog:
        label = Label(term(stock.name), Say.none_left() if stock.is_exhausted else "")
        parts.append(Row([label, *(offer(stock, cu) for cu in resources.sizes(state, stock))]))
    yield Menu(f"shop-{who}", Say.buy_menu(), parts, Say.has_sp(name=character.name, sp=character.sp), "tiny")


def _at_the_site(state: Outbreak, site: Site) -> Iterator[Row]:
    name = term(state.place)
    search = [check_button(state, SEARCH)] if locations.is_worth_searching(state) and not state.round else []
    more = Menu("site-menu", Say.here_menu(), list(_site_menu(state, site)), name)
    yield Row([Label(name, Say.size(size=site.size)), *search, more], "site")
    yield Row([hazard_button(state, each) for each in site.hazards if each in state.library.hazards], "site-hazards")


def _site_menu(state: Outbreak, site: Site) -> Iterator[Part]:
    for level in sorted({stock.level for stock in site.stock}):
        goods = [stock for stock in site.stock if stock.level == level]
        parts: list[Part] = [
            Label(
                Say.hauled_here() if level == HAULED else Say.level(level=level),
                _names(goods),
            )
        ]
        if level in site.locked:
            parts.append(Button(Say.open_it(), order(locations.unlock_level, level=level), "tiny"))
        if level in resources.levels_to_haul(site):
            parts.append(Button(Say.haul(cu=level), order(resources.haul, level=level), "tiny"))
        yield Row(parts)
        yield Row([_dp(at, stock) for at, stock in enumerate(site.catalog) if stock.level == level])
    if state.hauled:
        yield Row([Button(Say.unload_here(), order(locations.unload), note=_names(state.hauled))])
    work = order(locations.work_on_stronghold)
    if not site.is_a_stronghold:
        yield Row([Button(Say.make_a_stronghold(), work, note=Say.labor_price(labor=locations.founding_labor(site)))])
        return
    yield Row([Button(Say.upkeep(), work, note=Say.labor_price(labor=locations.upkeep_labor(site)))])
    yield Row([_rating(site, rating) for rating in locations.RATINGS])


def _dp(at: int, stock: Stock) -> Number:
    name = term(stock.name)
    label = Say.exhausted_dp(goods=name) if stock.is_exhausted else Say.goods_dp(goods=name)
    return Number(
        f"stock-{at}", label, stock.dp, partial_order(resources.edit_stock, stock=stock.id), most=stock.capacity
    )


def _rating(site: Site, rating: locations.Rating) -> Number:
    change = partial_order(locations.rate_stronghold, rating=rating)
    return Number(f"rating-{rating}", term(rating.title()), site.counters.get(rating, 0), change, steps=True)


def _at_work(state: Outbreak, work: Work) -> Iterator[Row]:
    give_up = Button(Say.give_up(), order(labor.give_up_task), "tiny")
    yield Row([Label(term(work.name), Say.labor_left(labor=labor.left(state))), give_up], "work")
    if not state.round:
        yield Row([check_button(state, skill) for skill in work.skills if skill in state.library.skills], "work-checks")
