"""A Hypothesis state machine that plays a game in any order, in every role, and what must hold however it is played."""

import random
import tempfile
import uuid
from collections import Counter
from inspect import signature
from itertools import zip_longest
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from adrenatray.app.storage.shelf import Shelf
from adrenatray.core import dial
from adrenatray.core.chronicles.combat import positions
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.free.systems.shelf import BUILT_IN
from adrenatray.core.history import engine
from adrenatray.core.history.past import Source
from adrenatray.core.outbreak import intents
from adrenatray.core.state.album import NAME_LENGTH
from adrenatray.core.state.changes import diff
from adrenatray.core.tray import stages
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views import pages
from adrenatray.core.views.public_log import public_log
from adrenatray.core.views.recap import recap
from tests.rigs import moves
from tests.rigs.monkey import random_command
from tests.rigs.playing import Playing, english

PROPERTIES = (
    "a_hasty_table_ends_as_a_careful_one",
    "a_mended_roll_ends_as_a_right_one",
    "undo_then_redo_is_the_identity",
    "attacks_dealt_equal_attacks_made",
    "no_secret_leaks",
    "the_offered_moves_reach_the_next_round",
)
_MOST_MOVES_A_ROUND = 400
_ENTRIES_COMPARED = 30
_MENDS = ("correct", "remove_die", "choose", "adjust", "hide", "set_option")
_MAP = "a" * NAME_LENGTH
# Parts of a game that random play would seldom come to by itself. By name: the game, and the moves that lead there.
CORNERS = {
    "named people": (
        "chronicles",
        [("meet_person", {"name": "Ida", "side": "ally"}), ("meet_person", {"name": "Boss", "side": "enemy"})],
    ),
    "a picture": (
        "chronicles",
        [("set_picture", {"subject": "enemy:Walker", "picture": _MAP}), ("show_picture", {"picture": _MAP})],
    ),
    "opponents as a group": ("outbreak", [("deploy", {"opponent": "Infected", "number": 3}), ("declare_for_all", {})]),
    "a turn order": ("free", [("set_system", {"value": "dnd5e"}), ("roll_for_everyone", {"in_order": True})]),
    **{key: ("free", [("set_system", {"value": key})]) for key in BUILT_IN},
}
_OPENINGS = {  # besides the demo's own
    "chronicles": [
        [],
        [("end_fight", {})],
        [("call_roll", {"who": "all", "action": "spot"})],
        [("end_mission", {}), ("found_shelter", {"size": 1})],
    ],
    "outbreak": [[("end_encounter", {})], [("declare", {"who": "c2", "action": "Grapple", "target": "c3"})]],
    "board": [[], [("set_ruling", {"field": "zones", "value": False})]],
    "free": [[("set_thrower", {"value": "c1"})], [("roll_for_everyone", {"notation": "2d6!"})]],
}
_GUN = '[gear.9mm]\nskill = "Pistol"\nmultipliers = [9]\ndeadly = 1\ncapacity = 60\nfire_control = 1'
_WITH_CHOICES = {  # so that a thrown roll can be left waiting
    "outbreak": [("import_library", {"text": _GUN})],
    "board": [("add_card", {"who": "s2", "name": "Plenty of Ammo"})],
}


def new_campaign(folder, key="chronicles"):
    shelf = Shelf(folder)
    shelf.create("Test", key)
    campaign = shelf.open("test")
    campaign.journal._db.execute("PRAGMA synchronous = OFF")
    for number, (name, args) in enumerate(campaign.game.demo):
        campaign.submit(f"demo{number}", name, args)
    return campaign


class Twin(Playing):
    """A copy of the table, to try what would happen."""

    def __init__(self, game, stored):
        super().__init__(game)
        self.stored = stored
        self._loaded = (None, None)

    @property
    def table(self):
        """Loaded once a step, since it is only looked at."""
        if self._loaded[0] is not self.stored:
            self._loaded = self.stored, super().table
        return self._loaded[1]

    def copy(self):
        twin = Twin(self.game, self.stored)
        twin.timeline = list(self.timeline)
        twin._loaded = self._loaded
        return twin

    def attempt(self, move):
        """The event, or None if it was refused."""
        try:
            return self.do(move.name, **move.args)
        except BadInput:
            return None

    @property
    def result(self):
        """Without the ids of decisions, which depend on what else was numbered."""
        state = dict(self.stored["state"])
        return state | {part: list(state.get(part, {}).values()) for part in ("decisions", "troubles", "stash")}

    @property
    def told(self):
        """All that the log, the story, the recap, the feed and the banners are drawn from, but for ids."""
        deeds = [entry for entry in self.entries if entry.source is Source.DEED]
        rolls = [roll.model_copy(update={"id": 0}) for roll in self.rolls]
        names = {who: gauge.name for who, gauge in self.game.gauges(self.state).items()}
        return {
            "log": [(entry.name, entry.lines, entry.secret) for entry in deeds],
            "rolls": rolls,
            "story": self.story,
            "recap": list(vars(recap(self.game, self.state, self.entries, names)).values()),
            "banners": [(banner.title, banner.text) for banner in self.table.banners],
        }

    @property
    def tray(self):
        return [(roll.id, roll.purpose, roll.who, roll.wanted) for roll in self.table.unfinished[:1]], self.stage

    def open_a_roll(self, chance):
        """Plays on until one waits for all its dice."""
        for _ in range(30):
            roll = self.table.roll
            if roll and not roll.dice and roll.wanted and not roll.secret:
                return roll
            self.attempt(moves.any_move(chance, self.game, self.table)[1])
        return None

    def finish(self, roll, choice=None):
        if self.table.roll and self.table.roll.id == roll.id and self.stage.has_its_dice:
            self.do("finish", roll=roll.id, choice=choice)


class AnyOrder(RuleBasedStateMachine):
    key = "chronicles"
    salt = 0  # for other games than the usual ones
    properties = PROPERTIES
    opening = None  # the moves that every game begins with, or else each picks its own
    checked = Counter()  # how often each property got as far as its assertion

    def __init__(self):
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        self.campaign = new_campaign(Path(self._folder.name), self.key)
        for move in _WITH_CHOICES.get(self.key, []):
            assert self.submit(move)

    @property
    def game(self):
        return self.campaign.game

    def teardown(self):
        journal = self.campaign.journal
        replayed, state = journal.replay(), journal.state
        self.campaign.close()
        self._folder.cleanup()
        assert replayed == state

    def twin(self):
        return Twin(self.game, self.campaign.journal.state)

    def submit(self, move):
        before = self.campaign.journal.state
        try:
            return self.campaign.submit(uuid.uuid4().hex, *move)
        except BadInput:
            assert self.campaign.journal.state == before
            return None

    @initialize(seed=st.integers(0, 2**32))
    def shuffle(self, seed):
        """Hypothesis favours small and repeated numbers, which would make for the same few games."""
        self._chance = random.Random(seed + self.salt)
        corners = [moves for key, moves in CORNERS.values() if key == self.key]
        for move in self.opening or self._chance.choice([[], *_OPENINGS.get(self.key, []), *corners]):
            assert self.submit(move)

    @rule(moves_made=st.integers(4, 20))
    def play(self, moves_made):
        chance = self._chance
        for _ in range(moves_made):
            viewer, move = moves.any_move(chance, self.game, self.campaign.table)
            assert viewer.is_gm or engine.may(self.game, self.campaign.table, viewer.own, *move), move
            self._check_the_arguments(move)
            self.submit(move)

    def _check_the_arguments(self, move):
        """A refusal would otherwise hide a + or - button whose command takes no `by`."""
        if command := self.game.commands.all.get(move.name):
            assert {name.partition(".")[0] for name in move.args} <= set(signature(command.run).parameters), move

    @invariant()
    def every_property_holds(self):
        for name in self.properties:
            getattr(self, name)(self._chance)

    @rule()
    def play_wildly(self):
        chance = self._chance
        for _ in range(4):
            self.submit(random_command(chance, self.game, self.campaign.table))

    @rule()
    def mend_anything(self):
        chance = self._chance
        rolls = [entry.roll for entry in self.campaign.journal.timeline.recent(40) if entry.roll and entry.roll.dice]
        if rolls:
            roll = chance.choice(rolls)
            index = chance.randrange(len(roll.dice))
            face = chance.choice(self.game.kinds[roll.dice[index].kind].faces)
            self.submit(("correct", {"roll": roll.id, "index": index, "face": face, "agree": True}))

    def undo_then_redo_is_the_identity(self, chance):
        campaign = self.campaign
        before = campaign.journal.state
        told = campaign.journal.timeline.recent(_ENTRIES_COMPARED)
        steps = len(campaign.journal.steps(chance.randint(1, 4)))
        for _ in range(steps):
            campaign.undo(uuid.uuid4().hex)
        assert campaign.table.serial == before["serial"]
        would_count = campaign.table.roll or self.game.unclaimed(campaign.table.state)
        if stray := not would_count and chance.random() < 0.5:
            kind = next(iter(self.game.kinds))
            self.submit(("throw", {"thrown": {"dice": [{"kind": kind, "face": self.game.kinds[kind].faces[0]}]}}))
            left = {part: campaign.journal.state["tray"][part] for part in ("loose", "last_number")}
        for _ in range(steps):
            assert campaign.journal.redo_name()
            campaign.redo(uuid.uuid4().hex)
        expected = before | {"tray": before["tray"] | left} if stray else before
        assert diff(expected, campaign.journal.state) == []
        assert campaign.journal.timeline.recent(_ENTRIES_COMPARED) == told
        self.checked["undo"] += 1

    def a_hasty_table_ends_as_a_careful_one(self, chance):
        hasty = self.twin()
        for _ in range(40):
            if hasty.stage in (Stage.CHOOSING, Stage.REROLLING) and moves.next_step(self.game, hasty.table):
                break
            hasty.attempt(moves.any_move(chance, self.game, hasty.table)[1])
        else:
            return
        careful = hasty.copy()
        step = moves.next_step(self.game, hasty.table)
        moment = self.game.moment(careful.state)
        while careful.stage in (Stage.CHOOSING, Stage.REROLLING):
            roll = careful.table.roll
            careful.finish(roll, 0 if stages.chosen(self.game, careful.state, roll).again else None)
        if hasty.attempt(step):
            assert self.game.moment(careful.state) != moment or careful.attempt(step)
            assert hasty.result == careful.result
            self.checked["hasty"] += 1

    def a_mended_roll_ends_as_a_right_one(self, chance):
        right = self.twin()
        if not (roll := right.open_a_roll(chance)):
            return
        wrong = right.copy()
        throw = moves.throw_for(chance, self.game, right.table)
        if throw is None:
            return
        misread = [dict(die) for die in throw.args["thrown"]["dice"]]
        misread[0]["face"] = chance.choice(self.game.kinds[misread[0]["kind"]].faces)
        right.attempt(throw)
        wrong.do("throw", roll=roll.id, thrown={"dice": misread})
        right.finish(roll, 0)
        if roll.id not in right.finished:
            return
        key = next(each.offered[each.choice].key for each in right.rolls if each.id == roll.id)
        wrong.attempt(moves.Order("finish", {"roll": roll.id, "key": key}))
        if roll.id not in wrong.finished:
            return
        thrown = next(each for each in wrong.rolls if each.id == roll.id)
        right, wrong, later = self._play_both_on(chance, right, wrong, roll.who)
        index = [die.kind for die in thrown.dice].index(misread[0]["kind"])
        is_asked = thrown.offered[thrown.choice].key != key  # the misread dice left no choice to make
        wrong.do("correct", roll=roll.id, index=index, face=throw.args["thrown"]["dice"][0]["face"], agree=is_asked)
        if not later:
            wrong.finish(roll, 0)
        assert not diff(wrong.result, right.result), diff(wrong.result, right.result)
        for (what, mended), expected in zip(wrong.told.items(), right.told.values(), strict=True):
            differences = [english(pair) for pair in zip_longest(mended, expected) if pair[0] != pair[1]]
            assert not differences, (what, differences[0])
        assert Counter(each.title for each in wrong.table.unfinished) == Counter(
            each.title for each in right.table.unfinished
        )
        self.checked["mend"] += 1

    def _play_both_on(self, chance, right, wrong, roller):
        """With those moves that mean the same at both tables. Often the first is a tap on the roller's card."""
        later = 0
        for number in range(20):
            pair = right.copy(), wrong.copy()
            serial = max(twin.stored["serial"] for twin in pair)
            for twin in pair:
                twin.stored = twin.stored | {"serial": serial}
            taps = moves.taps_on(self.game, wrong.table, roller) if number == 0 and chance.random() < 0.5 else []
            move = chance.choice(taps) if taps else moves.any_move(chance, self.game, wrong.table)[1]
            if move.name in _MENDS or pair[0].tray != pair[1].tray:
                continue
            events = [twin.attempt(move) for twin in pair]
            done = [event and [_gist(link) for link in event.links if link.deed] for event in events]
            if all(events) and done[0] == done[1] and pair[0].tray == pair[1].tray:
                right, wrong = pair
                later += len(done[0])
                self.checked["taps"] += len(
                    [link for link in events[0].links if link.deed and link.deed["is_relative"]]
                )
        return right, wrong, later

    def no_secret_leaks(self, chance):
        one = self.twin()
        if not (roll := one.open_a_roll(chance)):
            return
        if "!" in getattr(roll.detail, "notation", ""):  # the tray's waiting for an exploded die cannot be hidden
            return
        one.do("hide", roll=roll.id, secret=True)
        twins = one, one.copy()
        players = [who for who, gauge in self.game.gauges(one.state).items() if gauge.played]

        def check():
            assert _public(twins[0], players) == _public(twins[1], players)

        for twin in twins:
            if throw := moves.throw_for(chance, self.game, twin.table):
                twin.attempt(throw)
        check()
        for who in players:
            move = moves.dial_move(chance, self.game, one.table, who)
            for twin in twins if who == roll.who else ():
                twin.attempt(move)
            check()
        for twin in twins:
            while twin.table.roll and twin.table.roll.id == roll.id and twin.stage is Stage.WAITING:
                twin.attempt(moves.throw_for(chance, self.game, twin.table) or moves.Order("accept", {"roll": roll.id}))
            twin.finish(roll, 0)
        check()
        self.checked["secret"] += 1

    def the_offered_moves_reach_the_next_round(self, chance):
        twin = self.twin()
        start = _round(twin.state)
        for _ in range(_MOST_MOVES_A_ROUND):
            table = twin.table
            move = _next_chore(chance, self.game, table)
            if move is None:
                if self.key == "outbreak" and not table.state.round:
                    assert [who for who in table.state.survivors if intents.why_not_declare(table.state, who)] == []
                assert self.key != "outbreak" or table.state.phase != "check"  # every check is in
                move = moves.next_step(self.game, table)
            if move is None or _round(table.state) != start:
                assert getattr(table.state, "supply_check", None) is None or table.unfinished
                self.checked["round"] += 1
                return
            try:
                twin.do(move.name, **move.args)
            except AskFirst as asked:
                assert move.name == "hide", asked
                twin.do(move.name, **move.args, agree=True)
            except BadInput as refusal:
                assert move.name == "hide", refusal  # a twin knows nothing of the past, so cannot reveal a roll of it
                twin.do("cancel", roll=move.args["roll"])
        raise AssertionError("the round never ends")

    def attacks_dealt_equal_attacks_made(self, chance):
        twin = self.twin()
        for _ in range(10):
            twin.attempt(moves.any_move(chance, self.game, twin.table)[1])
            self._check_the_attacks(twin.state)

    def _check_the_attacks(self, state):
        if self.key == "chronicles" and state.fight and state.fight.enemies_attack and positions.at_range_0(state):
            shares = [state.fight.fighters[who].turn.attacks for who in positions.at_range_0(state)]
            shares += [ally.attacks for ally in state.allies.values()]
            assert sum(shares) == positions.attacks_now(state)
            self.checked["attacks"] += 1
        if self.key == "board":
            assert all(len(state.standing_in(key)) > 1 for key, zone in state.zones.items() if zone.wounds)

    @invariant()
    def every_number_is_within_its_limits(self):
        for who, gauge in self.game.gauges(self.campaign.table.state).items():
            assert dial.screen(self.game, self.campaign.table, who).title
            assert self.key != "chronicles" or all(0 <= each.value <= each.most for each in gauge.meters.values())


def _gist(link):
    """What its people meant. A tap on + or - means the same whatever number it leads to."""
    deed = link.deed
    if roll := deed["roll"]:
        return roll["id"], roll["detail"], roll["offered"][roll["choice"]]["key"]
    return deed["command"], deed["args"], deed["premises"], deed["is_relative"] or link.entry.name


def _public(twin, players):
    game, table = twin.game, twin.table
    by_id = {entry.roll.id: entry for entry in twin.entries if entry.roll}
    phones = [pages.phone(game, table, Viewer("player", own=(who,)), by_id.get) for who in players]
    dials = [dial.screen(game, table, who) for who in players]
    previously = recap(game, table.state, twin.entries, {})
    log = public_log(game, twin.entries[::-1], _ENTRIES_COMPARED)
    return pages.display(game, table), pages.may_watch_the_tray(table), phones, dials, twin.story, previously, log


def _round(state):
    fight = getattr(state, "fight", None)
    return fight and fight.round, getattr(state, "round", None), getattr(state, "turn", None)


def _next_chore(chance, game, table):
    """What a careful table does before it moves on."""
    if roll := table.roll:
        stage = stages.stage(game, table.state, roll)
        if stage.has_its_dice:
            return moves.Order("finish", {"roll": roll.id, "choice": 0})
        throw = moves.throw_for(chance, game, table) if stage is Stage.WAITING else None
        return throw or moves.Order("cancel" if any(die.doubt for die in roll.dice) else "accept", {"roll": roll.id})
    if table.sealed:
        return moves.Order("hide", {"roll": table.sealed[0].id, "secret": False})
    prompts = [prompt for prompt in game.prompts(table.state) if prompt.on_screens]
    if prompts:
        labels = {str(option.label): option for option in prompts[0].options}
        return (labels.get("Done") or prompts[0].options[0]).order
    return None


def play_in_any_order(key, games, only=None, salt=0, opening=None, steps=16):
    """Returns how often each property was put to the test."""
    own = {"key": key, "salt": salt, "opening": opening, "checked": Counter()}
    machine = type(f"AnyOrder_{key}", (AnyOrder,), own)
    if only:
        machine.properties = (only,)
    how = settings(
        max_examples=games,
        stateful_step_count=steps,
        phases=[Phase.generate],
        derandomize=True,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=how)
    return machine.checked
