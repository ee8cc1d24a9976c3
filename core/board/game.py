"""The board game, put together."""

from collections.abc import Iterator

from adrenatray.core import dial
from adrenatray.core.bands import COLOURS, bands_reached, track_share
from adrenatray.core.board import actions, attacks, survivors, vitals, zombies
from adrenatray.core.board.screens import BoardScreens
from adrenatray.core.board.state import DEADLY_WOUNDS, Board, Scene, Survivor
from adrenatray.core.commands import Commands, order
from adrenatray.core.dice import Kind
from adrenatray.core.game import Game, Gauge, Meter, Option, Prompt
from adrenatray.core.model import plural
from adrenatray.core.tray_commands import set_gauge


def _gauges(state: Board) -> dict[str, Gauge]:
    return {
        who: Gauge(
            name=each.name,
            label="XP",
            value=each.xp,
            colour=COLOURS[each.level],
            band=each.level.title(),
            ring=track_share(each.xp),
            meters={"Actions": Meter(each.actions_left, each.actions), "Wounds": Meter(each.wounds, DEADLY_WOUNDS)},
            boons=("Actions",),
        )
        for who, each in state.survivors.items()
    }


def _tidy(play: Scene) -> None:
    survivors.recognise_cards(play.state)
    zombies.land_wounds(play)


def _prompts(state: Board) -> list[Prompt]:
    found = []
    for key, zone in state.zones.items():
        if zone.wounds and (victims := state.standing_in(key)):
            options = [Option(state.survivors[who].name, order(zombies.take_wound, who=who)) for who in victims]
            found.append(Prompt(f"{plural(zone.wounds, 'wound')} in {zone.name}. Who takes one?", options))
    for who, survivor in state.survivors.items():
        found += _own_prompts(who, survivor)
    return found


def _own_prompts(who: str, survivor: Survivor) -> Iterator[Prompt]:
    if survivor.discards and survivor.cards:
        options = [
            Option(card.name, order(survivors.move_card, who=who, index=at, to=survivors.GONE))
            for at, card in enumerate(survivor.cards)
        ]
        yield Prompt("Wounded: discard", options, who)
    for band in bands_reached(survivor.xp):
        held = survivor.skills.get(band, [])
        if survivor.alive and band != "blue" and len(held) > 1 and survivor.picked.get(band) not in held:
            options = [Option(name, order(survivors.pick_skill, who=who, band=band, skill=name)) for name in held]
            yield Prompt(f"{band.title()} skill", options, who)


GAME = Game(
    key="board",
    title="Zombicide board game",
    state=Board,
    kinds={"plain": Kind("Plain", "white")},
    purposes=[attacks.Attack, attacks.MolotovThrow],
    commands=Commands(dial.commands, survivors.commands, actions.commands, zombies.commands),
    gauges=_gauges,
    set_gauge=vitals.set_xp,
    sheet=survivors.sheet,
    claims=attacks.claims,
    prompts=_prompts,
    tidy=_tidy,
    moment=lambda state: (state.turn, state.phase),
    life=lambda numbers: DEADLY_WOUNDS - numbers.get("Wounds", 0),
    screens=BoardScreens(),
    keeper="Shared screen",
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
