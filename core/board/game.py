"""The board game, put together."""

from adrenatray.core import dial
from adrenatray.core.bands import BANDS, COLOURS, band_index, track_share
from adrenatray.core.board import attacks, survivors, vitals, zombies
from adrenatray.core.board.state import Board
from adrenatray.core.dice import Kind
from adrenatray.core.game import Commands, Game, Gauge, Option, Prompt
from adrenatray.core.model import plural


def _gauges(state: Board) -> dict[str, Gauge]:
    return {
        who: Gauge(
            each.name,
            "XP",
            each.xp,
            COLOURS[each.level],
            each.level.title(),
            track_share(each.xp),
            {"Actions": (each.actions_left, 3 + each.active_skills.count("+1 Action")), "Wounds": (each.wounds, 2)},
        )
        for who, each in state.survivors.items()
    }


def _prompts(state: Board) -> list[Prompt]:
    found = []
    for key, zone in state.zones.items():
        options = [Option(state.survivors[who].name, "take_wound", {"who": who}) for who in state.standing_in(key)]
        found += [Prompt(f"{plural(zone.wounds, 'wound')} in {zone.name}. Who takes one?", options)] * bool(
            zone.wounds and options
        )
    for who, survivor in state.survivors.items():
        if survivor.discards and survivor.cards:
            cards = enumerate(survivor.cards)
            options = [Option(card.name, "move_card", {"who": who, "index": at, "to": "gone"}) for at, card in cards]
            found.append(Prompt("Wounded: discard", options, who))
        for band in BANDS[1 : band_index(survivor.xp) + 1]:
            held = survivor.skills.get(band, [])
            if survivor.alive and len(held) > 1 and survivor.picked.get(band) not in held:
                options = [Option(name, "pick_skill", {"who": who, "band": band, "skill": name}) for name in held]
                found.append(Prompt(f"{band.title()} skill", options, who))
    return found


GAME = Game(
    key="board",
    title="Zombicide board game",
    state=Board,
    kinds={"plain": Kind("Plain", "white")},
    purposes={"attack": attacks.ATTACK, "molotov": attacks.MolotovThrow()},
    commands=Commands(dial.commands, survivors.commands, zombies.commands),
    gauges=_gauges,
    set_gauge=vitals.set_xp,
    claims=attacks.claims,
    prompts=_prompts,
    sheet=survivors.sheet,
    keeper="Shared screen",
    demo=[
        ("create_survivor", {"name": "Axe", "weapon": "Fire Axe"}),
        ("create_survivor", {"name": "Gunner", "weapon": "Sub MG"}),
        ("create_survivor", {"name": "Blades", "weapon": "Katana"}),
        ("add_zone", {"name": "Street"}),
        ("add_card", {"who": "s2", "name": "Sub MG"}),
        ("edit", {"who": "s2", "field": "aim", "value": "z4"}),
        ("set_skills", {"who": "s2", "band": "orange", "names": ["+1 die: Ranged", "+1 to dice roll: Ranged"]}),
        ("set_gauge", {"who": "s2", "value": 5}),
        ("spawn", {"zone": "z0", "kind": "fatty"}),
        ("spawn", {"zone": "z4", "kind": "walker", "number": 4}),
        ("spawn", {"zone": "z4", "kind": "runner"}),
    ],
)
