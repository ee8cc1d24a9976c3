"""How release 0.1 behaved, put back one fault at a time, to show that each property of random play can fail."""

from unittest.mock import patch

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat import positions
from adrenatray.core.contract.purpose import Secrecy
from adrenatray.core.history import asides, mending
from adrenatray.core.outbreak.actions import ActionCheck
from adrenatray.core.tray import moving_on

_back_to, _share_out = mending._back_to, positions.share_out


def _against_the_present(game, now, past, roll_id):
    start, deeds, events = _back_to(game, now, past, roll_id)
    return start, sorted(deeds, key=lambda deed: bool(deed.roll and deed.roll.id == roll_id)), events


def _shared_out_once(state):
    if state.fight and not state.fight.shared.among:
        _share_out(state)


# By the property that catches it: the game, and what is put back.
OLD_WAYS = {
    "a_hasty_table_ends_as_a_careful_one": ("chronicles", moving_on, "clear_the_tray", lambda *args, **more: None),
    "a_mended_roll_ends_as_a_right_one": ("chronicles", mending, "_back_to", _against_the_present),
    "undo_then_redo_is_the_identity": ("board", asides, "are_aside", lambda changes: not changes),
    "attacks_dealt_equal_attacks_made": ("chronicles", positions, "share_out", _shared_out_once),
    "no_secret_leaks": ("chronicles", ActionRoll, "secrecy", lambda self: Secrecy.GMS_OWN),
    "the_offered_moves_reach_the_next_round": ("outbreak", ActionCheck, "cancelled", lambda *args: None),
}


def old_way(name):
    return patch.object(*OLD_WAYS[name][1:])
