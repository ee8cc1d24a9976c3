"""Outbreak: Undead.., put together."""

from adrenatray.core import dial
from adrenatray.core.game import Commands, Game, Gauge, Option, Prompt
from adrenatray.core.outbreak import cast, checks, harm, rounds, spending, tallies, world
from adrenatray.core.outbreak.checks import Scene
from adrenatray.core.outbreak.state import Outbreak


def _gauges(state: Outbreak) -> dict[str, Gauge]:
    return {
        who: Gauge(
            each.name,
            "SP",
            each.sp,
            "b0b7c0" if each.opponent else "7ed957",
            "Opponent" if each.opponent else "Survivor",
            min(each.sp / 250, 1),
            {"HP": (each.hp, each.max_hp), "Damage": (each.damage, state.threshold(each))},
            played=not each.opponent,
        )
        for who, each in state.cast.items()
    }


def _set_sp(play: Scene, who: str, value: int) -> None:
    play.state.character(who).sp = min(value, 9999)


def _prompts(state: Outbreak) -> list[Prompt]:
    found = [*harm.injury_prompts(state), *(spending.prompt(state, who) for who in rounds.acting(state))]
    foes = [who for who, each in state.cast.items() if each.opponent and each.hp]
    for who, character in world.survivors(state).items():
        if state.round and state.phase == "intent" and who not in state.plans and not character.carried.lost_round:
            gear = state.library.gear
            usable = (item for item in character.gear if not item.exhausted and item.durability != 0)
            attacks = [item.name for item in usable if item.name in gear and gear[item.name].skill] + ["Brawl"]
            options = [
                Option(attack, "declare", {"who": who, "action": attack, "target": foe}, f"at {state.cast[foe].name}")
                for attack in attacks[:2]
                for foe in foes[:4]
            ]
            plain = ["Walk", "Hold", *["Reload"] * any(item.dp for item in character.gear)]
            options += [Option(action, "declare", {"who": who, "action": action}) for action in plain]
            found.append(Prompt("Your intent", options, who, on_screens=False))
    return found


GAME = Game(
    key="outbreak",
    title="Outbreak: Undead",
    state=Outbreak,
    kinds=checks.KINDS,
    purposes={
        "check": rounds.ActionCheck(),
        "save": harm.Save(),
        "damage": harm.Damage(),
        "tally": tallies.Tally(),
        "encounter": world.EncounterCheck(),
    },
    commands=Commands(*(part.commands for part in (dial, cast, rounds, spending, harm, world))),
    gauges=_gauges,
    set_gauge=_set_sp,
    claims=lambda state, who: ([], False),  # every roll follows from a declared intent; a press takes the one due
    prompts=_prompts,
    sheet=cast.sheet,
    reads="mixed",
    demo=[
        ("create_survivor", {"name": "Medic", "perception": 42, "willpower": 35}),
        ("create_survivor", {"name": "Brawler", "strength": 45}),
        ("add_item", {"who": "c1", "name": "9mm"}),
        ("add_item", {"who": "c2", "name": "Machete"}),
        ("set_skill", {"who": "c1", "skill": "Pistol", "advances": 10}),
        ("set_gauge", {"who": "c1", "value": 60}),
        ("set_gauge", {"who": "c2", "value": 30}),
        ("deploy", {"opponent": "Infected"}),
        ("next_phase", {}),
        ("declare", {"who": "c3", "action": "Brawl", "target": "c2"}),
    ],
)
