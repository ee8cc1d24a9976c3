"""The board game, put together."""

from collections.abc import Iterable, Iterator

from adrenatray.core import dial
from adrenatray.core.board import actions, attacks, own_data, survivors, tabletop, vitals, zombies
from adrenatray.core.board.screens.screens import BoardScreens
from adrenatray.core.board.shots import KILLS, PLAIN
from adrenatray.core.board.state import ITEMS, SKILLS, Board, BoardPlay, Survivor
from adrenatray.core.board.words import Say
from adrenatray.core.contract.answers import Claims, Gauge, Meter, Option, Prompt
from adrenatray.core.contract.bands import COLOURS, bands_reached, track_share
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Award, Game, Roster
from adrenatray.core.dice import Kind
from adrenatray.core.text.message import term, verbatim
from adrenatray.core.tray.table_commands import set_gauge, set_ruling


def _names(state: Board) -> dict[str, Iterable[str]]:
    zombies = map(state.breed_name, state.library.zombies)
    return {"weapons": state.library.weapons, "zombies": zombies, "items": ITEMS, "skills": SKILLS}


def _gauges(state: Board) -> dict[str, Gauge]:
    return {who: _gauge(state, survivor) for who, survivor in state.survivors.items()}


def _gauge(state: Board, survivor: Survivor) -> Gauge:
    meters = {"wounds": Meter(Say.wounds(), survivor.wounds, state.rulings.deadly_wounds)}
    if state.rulings.zones:
        meters = {
            "actions": Meter(Say.actions(), state.actions_left(survivor), state.actions(survivor), is_boon=True)
        } | meters
    level = state.level_at(survivor.xp)
    return Gauge(
        name=survivor.name,
        label=Say.xp(),
        value=survivor.xp,
        colour=COLOURS[level],
        band=term(level.title()),
        ring=track_share(survivor.xp, state.rulings.starts),
        meters=meters,
    )


def _claims(state: Board, who: str) -> Claims:
    return attacks.claims(state, who) if state.rulings.zones else tabletop.claims(state, who)


def _tidy(play: BoardPlay) -> None:
    state = play.state
    survivors.recognise_cards(state)
    zombies.list_every_breed(state)
    for survivor in state.survivors.values():
        survivor.wounds = min(survivor.wounds, state.rulings.deadly_wounds)
    zombies.land_wounds(play)
    attacks.follow_the_hands(play)


def _prompts(state: Board) -> list[Prompt]:
    found = []
    for key, zone in state.zones.items():
        if zone.wounds and (victims := state.standing_in(key)):
            options = [
                Option(verbatim(state.survivors[who].name), order(zombies.take_wound, who=who)) for who in victims
            ]
            found.append(Prompt(Say.wounds_in_who_takes_one(count=zone.wounds, zone=zone.name), options))
    for who, survivor in state.survivors.items():
        found += _own_prompts(state, who, survivor)
    return found


def _own_prompts(state: Board, who: str, survivor: Survivor) -> Iterator[Prompt]:
    if survivor.discards and survivor.cards:
        options = [
            Option(term(card.name), order(survivors.move_card, who=who, card=card.id, to=survivors.GONE))
            for card in survivor.cards
        ]
        yield Prompt(Say.wounded_discard(), options, who)
    for band in bands_reached(survivor.xp, state.rulings.starts):
        held = survivor.skills.get(band, [])
        if state.is_alive(survivor) and band != "blue" and len(held) > 1 and survivor.picked.get(band) not in held:
            options = [Option(term(name), order(survivors.pick_skill, who=who, band=band, skill=name)) for name in held]
            yield Prompt(Say.skill(band=term(band.title())), options, who)


GAME = Game(
    key="board",
    title="Zombicide board game",
    state=Board,
    kinds={PLAIN: Kind("Plain", "white")},
    purposes=[attacks.Attack, attacks.MolotovThrow, tabletop.FreeAttack],
    commands=Commands(*(part.commands for part in (dial, survivors, actions, zombies, tabletop, own_data))),
    gauges=_gauges,
    set_gauge=vitals.set_xp,
    sheet=survivors.sheet,
    roster=Roster(survivors.import_character, survivors.edit, survivors.remove_survivor),
    awards=[Award(Say.most_kills(), lambda outcome: outcome.feats.get(KILLS, 0), Say.kills)],
    claims=_claims,
    prompts=_prompts,
    tidy=_tidy,
    moment=lambda state: (state.turn, state.phase),
    life=lambda state, numbers: state.rulings.deadly_wounds - numbers.get("wounds", 0),
    names=_names,
    screens=BoardScreens(),
    keeper="Shared screen",
    simple_start=[order(set_ruling, field="zones", value=False)],
    demo=[
        order(survivors.create_survivor, name="Axe", weapon="Fire Axe"),
        order(survivors.create_survivor, name="Gunner", weapon="Sub MG"),
        order(survivors.create_survivor, name="Blades", weapon="Katana"),
        order(zombies.add_zone, name="Street"),
        order(survivors.add_card, who="s2", name="Sub MG"),
        order(survivors.edit, who="s2", field="aim", value="z4"),
        order(survivors.set_skills, who="s2", band="orange", names=["+1 die: Ranged", "+1 to dice roll: Ranged"]),
        order(set_gauge, who="s2", value=5),
        order(zombies.spawn, zone="z0", kind="fatty"),
        order(zombies.spawn, zone="z4", kind="walker", number=4),
        order(zombies.spawn, zone="z4", kind="runner"),
    ],
)
