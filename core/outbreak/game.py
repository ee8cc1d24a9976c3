"""Outbreak: Undead.., put together. Every roll follows from a declared intent, so there is nothing to claim."""

from adrenatray.core import dial
from adrenatray.core.contract.answers import Gauge, Meter
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Award, Game, Roster
from adrenatray.core.dice import Throw
from adrenatray.core.missions import running, writing
from adrenatray.core.model import countable
from adrenatray.core.outbreak import (
    actions,
    cast,
    checks,
    group_check,
    growth,
    harm,
    hazards,
    horde,
    intents,
    labor,
    learning,
    locations,
    missions,
    morale,
    opponents,
    own_data,
    party_checks,
    prompts,
    resources,
    rounds,
    saves,
    sheets,
    spending,
    tactics,
    tallies,
    trade,
    turns,
    world,
)
from adrenatray.core.outbreak.screens.screens import OutbreakScreens
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.tray.table_commands import set_gauge

_OPPONENT_COLOUR = "b0b7c0"
_SURVIVOR_COLOUR = "7ed957"
_WITH_COMMANDS = (
    *(dial, cast, sheets, learning, growth, own_data),
    *(intents, rounds, horde, spending, tactics, harm, saves, morale),
    *(world, locations, resources, labor, hazards, opponents, trade, party_checks),
    *(writing, running, missions),
)


def _gauges(state: Outbreak) -> dict[str, Gauge]:
    return {
        who: Gauge(
            name=each.name,
            label=Say.sp(),
            value=each.sp,
            colour=_OPPONENT_COLOUR if each.opponent else _SURVIVOR_COLOUR,
            band=Say.opponent() if each.opponent else Say.survivor(),
            ring=min(each.sp / growth.GESTALT_SP, 1),
            meters={
                "hp": Meter(Say.hp(), each.hp, each.max_hp, is_boon=True),
                "damage": Meter(Say.damage(), each.damage, state.threshold(each)),
            },
            played=not each.opponent,
        )
        for who, each in state.cast.items()
    }


def _set_sp(play: OutbreakPlay, who: str, value: int) -> None:
    play.state.character(who).sp = countable(value)


def _tidy(play: OutbreakPlay) -> None:
    cast.recognise_gear(play.state)
    rounds.tidy(play)
    turns.move_along(play)
    labor.tidy(play)


def _is_second_handful(throw: Throw) -> bool:
    """A check starts with its d%."""
    return all(die.kind != checks.TENS for die in throw.dice)


GAME = Game(
    key="outbreak",
    title="Outbreak: Undead",
    state=Outbreak,
    kinds=checks.KINDS,
    purposes=[
        actions.ActionCheck,
        actions.OpposedSave,
        group_check.GroupCheck,
        saves.Reaction,
        saves.InjurySave,
        saves.BiteSave,
        morale.MoraleSave,
        morale.CopingCost,
        learning.Toughening,
        saves.FatigueSave,
        harm.Damage,
        harm.PoisonSave,
        harm.Festering,
        world.Sleep,
        world.EncounterCheck,
        opponents.Crowd,
        hazards.Spoiling,
        resources.Rummage,
        resources.Scrap,
        trade.Markup,
        trade.TraderCheck,
        trade.Haggle,
        *tallies.TALLIES,
    ],
    commands=Commands(*(part.commands for part in _WITH_COMMANDS)),
    gauges=_gauges,
    set_gauge=_set_sp,
    sheet=cast.sheet,
    roster=Roster(cast.import_character, sheets.edit, cast.remove_survivor),
    awards=[
        Award(Say.most_kills(), lambda outcome: outcome.feats.get(harm.KILLS, 0), Say.kills),
        Award(Say.most_catastrophes(), lambda outcome: 1 if outcome.alarm else 0, Say.times),
    ],
    prompts=prompts.prompts,
    tidy=_tidy,
    moment=lambda state: (state.time, state.round, state.phase),
    names=lambda state: state.library.parts,
    screens=OutbreakScreens(),
    is_follow_up=_is_second_handful,
    reads="mixed",
    missions=missions.RULES,
    mission_file=writing.as_file,
    demo=[
        order(cast.create_survivor, name="Medic", perception=42, willpower=35),
        order(cast.create_survivor, name="Brawler", strength=45),
        order(sheets.add_item, who="c1", name="9mm"),
        order(sheets.add_item, who="c2", name="Machete"),
        order(sheets.set_skill, who="c1", skill="Pistol", advances=10),
        order(sheets.add_item, who="c1", name="Reconnaissance gear"),
        order(learning.take_trait, who="c1", kind="abilities", name="Search and Rescue"),
        order(learning.take_trait, who="c1", kind="paradigms", name="Nurse"),
        order(learning.take_trait, who="c2", kind="abilities", name="Acumen"),
        order(learning.take_trait, who="c2", kind="disadvantages", name="Irascible"),
        order(set_gauge, who="c1", value=60),
        order(set_gauge, who="c2", value=30),
        order(opponents.deploy, opponent="Infected"),
        order(writing.add_sample_mission),
        order(running.begin_mission, mission="The Night Bell"),
        order(rounds.next_phase),
        order(intents.declare, who="c3", action="Brawl", target="c2", automatic=True),
    ],
)
