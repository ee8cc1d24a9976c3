"""Zombicide: Chronicles, put together."""

from adrenatray.core import dial
from adrenatray.core.bands import COLOURS, track_share
from adrenatray.core.chronicles import (
    combat_rolls,
    fight_commands,
    gear_commands,
    gm_rolls,
    hazards,
    levels,
    offers,
    opposed,
    own_data,
    party,
    recovery,
    rolls,
    sheets,
    shelter,
    tasks,
    vitals,
)
from adrenatray.core.chronicles.state import Chronicles
from adrenatray.core.game import Commands, Game, Gauge


def _gauges(state: Chronicles) -> dict[str, Gauge]:
    return {
        who: Gauge(
            survivor.name,
            "Adrenaline",
            survivor.adrenaline,
            COLOURS[state.band(survivor)],
            state.band(survivor).title(),
            track_share(survivor.adrenaline, state.rulings.starts),
            {
                "Stress": (survivor.stress, state.max_stress(survivor)),
                "HP": (survivor.hp, vitals.limits(state, who).max_hp),
            },
        )
        for who, survivor in state.survivors.items()
    }


GAME = Game(
    key="chronicles",
    title="Zombicide: Chronicles",
    state=Chronicles,
    kinds=rolls.KINDS,
    purposes={
        "action": rolls.ActionRoll(),
        "attack": combat_rolls.AttackRoll(),
        "molotov": combat_rolls.MolotovRoll(),
        "dodge": combat_rolls.DodgeRoll(),
        "grab": combat_rolls.GrabRoll(),
        "nerve": combat_rolls.NerveRoll(),
        "task": tasks.TaskRoll(),
        "opposed": opposed.FirstThrow(),
        "opposing pool": opposed.OpposingPool(),
        "opposed forcing": opposed.ForcingTurn(),
        "heal": recovery.HealRoll(),
        "hearten": recovery.HeartenRoll(),
        "repair": recovery.RepairRoll(),
        "travel": hazards.TravelRoll(),
        "events": hazards.EventsRoll(),
        "event": hazards.EventRoll(),
        "camp": hazards.CampRoll(),
        "accident": hazards.AccidentRoll(),
        "breath": hazards.BreathRoll(),
        "supply": shelter.SupplyRoll(),
        "forage": shelter.ForageRoll(),
        "pastime": shelter.PastimeRoll(),
        "shelter size": shelter.SizeRoll(),
        "openings": shelter.OpeningsRoll(),
        "asset": shelter.AssetRoll(),
        "wreckage": shelter.WreckageRoll(),
        "dice": gm_rolls.PlainDice(),
        "table": gm_rolls.TableRoll(),
        "horde": gm_rolls.HordeRoll(),
        "noise": gm_rolls.NoiseRoll(),
        "injury": gm_rolls.InjuryRoll(),
    },
    commands=Commands(
        *(part.commands for part in (dial, party, sheets, gear_commands, levels, own_data)),
        *(part.commands for part in (fight_commands, tasks, opposed, recovery, hazards, shelter)),
    ),
    gauges=_gauges,
    set_gauge=vitals.set_adrenaline,
    claims=offers.claims,
    prompts=offers.prompts,
    sheet=party.sheet,
    demo=[
        ("create_survivor", {"name": "Yuka", "archetype": "Kendoka", "weapon": "Katana"}),
        ("create_survivor", {"name": "Reno", "archetype": "Veteran", "weapon": "Shotgun"}),
        ("create_survivor", {"name": "Hellen", "archetype": "Butcher", "weapon": "Fire Axe"}),
        ("create_survivor", {"name": "Amado", "archetype": "BMX rider", "weapon": "Pistol"}),
        ("set_gauge", {"who": "s1", "value": 5}),
        ("add_enemies", {"enemy": "Walker", "count": 8}),
        ("add_enemies", {"enemy": "Brute", "count": 1}),
        ("next_phase", {}),
    ],
    demo_throws=[{"ordinary": [1, 1, 1, 4, 2, 3], "mastery": [1, 6]}, {"mastery": [1]}],
)
