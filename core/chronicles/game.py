"""Zombicide: Chronicles, put together."""

from adrenatray.core import dial
from adrenatray.core.chronicles import claims, lookups, prompts
from adrenatray.core.chronicles.actions import items, living_groups, opposed, recovery, rolls, tables, tasks
from adrenatray.core.chronicles.actions.marks import MARKS
from adrenatray.core.chronicles.combat import (
    allies,
    arrivals,
    attacks,
    calls,
    dodges,
    hits,
    horde,
    moves,
    positions,
    running,
    sides,
)
from adrenatray.core.chronicles.library import ACTIONS
from adrenatray.core.chronicles.missions import running as script
from adrenatray.core.chronicles.missions import writing
from adrenatray.core.chronicles.screens.screens import ChroniclesScreens
from adrenatray.core.chronicles.shelter import assault, building, missions, supplies
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.survivors import gear, injuries, levels, party, sheets, vitals
from adrenatray.core.chronicles.survivors.skill_list import SKILLS
from adrenatray.core.chronicles.words import Say
from adrenatray.core.chronicles.world import accidents, own_data, people, travel, troubles
from adrenatray.core.contract.answers import Gauge, Meter
from adrenatray.core.contract.bands import COLOURS, track_share
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Award, Game, Roster
from adrenatray.core.dice import Throw
from adrenatray.core.missions import running as scenes
from adrenatray.core.missions import writing as binder
from adrenatray.core.text.message import term
from adrenatray.core.tray.table_commands import set_gauge


def _gauges(state: Chronicles) -> dict[str, Gauge]:
    return {
        who: Gauge(
            name=survivor.name,
            label=Say.adrenaline(),
            value=survivor.adrenaline,
            colour=COLOURS[state.band(survivor)],
            band=term(state.band(survivor).title()),
            ring=track_share(survivor.adrenaline, state.rulings.starts),
            meters={
                "stress": Meter(Say.stress(), survivor.stress, state.max_stress(survivor)),
                "hp": Meter(Say.hp(), survivor.hp, vitals.max_hp(state, who), is_boon=True),
            },
        )
        for who, survivor in state.survivors.items()
    }


def _tidy(play: ChroniclesPlay) -> None:
    gear.recognise(play.state)
    if hits.fell_the_spent(play):
        arrivals.check_victory(play)
    allies.fell_the_spent(play)
    horde.note_the_living(play.state)
    positions.share_out(play.state)
    if any(side.who and side.who not in play.state.survivors for side in play.state.opposed):
        opposed.call_off(play)


def _is_mastery_reroll(throw: Throw) -> bool:
    """No pool is of Mastery dice alone."""
    return all(die.kind == lookups.MASTERY for die in throw.dice)


GAME = Game(
    key="chronicles",
    title="Zombicide: Chronicles",
    state=Chronicles,
    kinds=lookups.KINDS,
    purposes=[
        injuries.InjuryRoll,
        rolls.ActionRoll,
        tasks.TaskRoll,
        opposed.FirstThrow,
        opposed.OpposingPool,
        opposed.ForcingTurn,
        recovery.HealRoll,
        recovery.HeartenRoll,
        recovery.RepairRoll,
        living_groups.EffortRoll,
        tables.TableRoll,
        *tables.PLAIN_ROLLS.values(),
        attacks.AttackRoll,
        attacks.MolotovRoll,
        dodges.EvadeRoll,
        dodges.DisengageRoll,
        dodges.GrabRoll,
        dodges.NerveRoll,
        arrivals.HordeRoll,
        arrivals.NoiseRoll,
        travel.TravelRoll,
        travel.EventsRoll,
        travel.EventRoll,
        travel.CampRoll,
        accidents.AccidentRoll,
        accidents.BreathRoll,
        supplies.SupplyRoll,
        supplies.ForageRoll,
        missions.PastimeRoll,
        building.SizeRoll,
        building.OpeningsRoll,
        building.AssetRoll,
        assault.WreckageRoll,
    ],
    commands=Commands(
        *(part.commands for part in (dial, prompts, party, sheets, levels)),
        *(part.commands for part in (items, tables, tasks, opposed, recovery, calls, moves, running)),
        *(part.commands for part in (people, sides, living_groups)),
        *(part.commands for part in (travel, accidents, own_data, missions, supplies, building, assault)),
        *(part.commands for part in (troubles, writing, script, binder, scenes)),
    ),
    gauges=_gauges,
    set_gauge=vitals.set_adrenaline,
    sheet=party.sheet,
    roster=Roster(party.import_character, sheets.edit, party.remove_survivor),
    awards=[
        Award(Say.most_kills(), lambda outcome: outcome.feats.get(rolls.KILLS, 0), Say.kills),
        Award(Say.most_trouble(), lambda outcome: 1 if outcome.alarm else 0, Say.times),
    ],
    marks=MARKS,
    claims=claims.claims,
    prompts=prompts.prompts,
    tidy=_tidy,
    moment=lambda state: state.moment,
    names=lambda state: {"actions": ACTIONS, **state.library.parts, "skills": [*SKILLS, *state.library.skills]},
    screens=ChroniclesScreens(),
    is_follow_up=_is_mastery_reroll,
    missions=writing.RULES,
    mission_file=writing.as_file,
    demo=[
        order(party.create_survivor, name="Yuka", archetype="Kendoka", weapon="Katana"),
        order(party.create_survivor, name="Reno", archetype="Veteran", weapon="Shotgun"),
        order(party.create_survivor, name="Hellen", archetype="Butcher", weapon="Fire Axe"),
        order(party.create_survivor, name="Amado", archetype="BMX rider", weapon="Pistol"),
        order(set_gauge, who="s1", value=5),
        order(binder.add_sample_mission),
        order(scenes.begin_mission, mission="Cold Chain"),
        order(script.start_saved_fight, fight="Between the cars"),
        order(running.next_phase),
    ],
    demo_throws=[{"ordinary": [1, 1, 1, 4, 2, 3], "mastery": [1, 6]}, {"mastery": [1]}],
)
