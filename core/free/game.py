"""The free game, put together."""

from adrenatray.core import dial
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Game, Roster
from adrenatray.core.contract.play import OwnMark
from adrenatray.core.free import building, calls, characters, counters, library, system_rolls, turns
from adrenatray.core.free.dice_in_play import kinds_at
from adrenatray.core.free.kinds import PLAIN
from adrenatray.core.free.rolls import FreeRoll
from adrenatray.core.free.screens.screens import FreeScreens
from adrenatray.core.free.state import Free
from adrenatray.core.free.systems import texts
from adrenatray.core.free.systems.attempt import BANE, CRITICAL
from adrenatray.core.free.words import Say
from adrenatray.core.state.table import Mark
from adrenatray.core.tray.table_commands import set_gauge, set_ruling

_CHAPTERS = (dial, characters, counters, calls, building, system_rolls, turns, library)

GAME = Game(
    key="free",
    title="Any game",
    state=Free,
    kinds=PLAIN,
    kinds_at=kinds_at,
    marks={CRITICAL: OwnMark(Mark.HIT, Say.criticals()), BANE: OwnMark(Mark.SUCCESS, Say.banes())},
    purposes=[FreeRoll, system_rolls.SystemRoll],
    commands=Commands(*(chapter.commands for chapter in _CHAPTERS)),
    gauges=counters.gauges,
    set_gauge=counters.turn_the_dial,
    sheet=characters.sheet,
    roster=Roster(characters.import_character, characters.edit, characters.remove_character),
    claims=calls.claims,
    unclaimed=calls.unclaimed,
    moment=lambda state: (state.round, state.turn),
    names=lambda state: {"system": set(texts.terms_of(state.rules))} if state.rules else {},
    screens=FreeScreens(),
    reads="polyhedral",
    demo=[
        order(characters.create_character, name="Fighter"),
        order(characters.create_character, name="Wizard"),
        order(characters.create_character, name="Rogue"),
        order(set_ruling, field="counter", value="Hit points"),
        order(characters.save_roll, who="c1", name="Attack", notation="d20+5"),
        order(characters.save_roll, who="c1", name="Damage", notation="d8+3"),
        order(characters.save_roll, who="c2", name="Fireball", notation="8d6"),
        order(characters.save_roll, who="c3", name="Sneak", notation="2d20kh1+7"),
        order(set_gauge, who="c1", value=18),
        order(set_gauge, who="c2", value=9),
        order(set_gauge, who="c3", value=12),
    ],
)
