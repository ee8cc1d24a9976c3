"""A Survivor's attack, by weapon or by Molotov."""

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.rolls import Pool, Share
from adrenatray.core.chronicles.actions.turns import Cost, Payment
from adrenatray.core.chronicles.combat import allies, arrivals, hits, positions
from adrenatray.core.chronicles.combat.dodges import CombatRoll
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Cause, Decision, FriendlyFire
from adrenatray.core.chronicles.state.fight import Act, Fighter
from adrenatray.core.chronicles.survivors import gear, vitals
from adrenatray.core.chronicles.survivors.moments import Attack, Harm, Style
from adrenatray.core.model import Small, small
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term

_FIRE_ON_THE_UNDEAD = 2


def attack_roll(state: Chronicles, who: str, style: Style = "") -> Roll:
    purpose = AttackRoll(action="fight", style=style)
    roll = purpose.roll_for(who)
    purpose.keep_up(state, roll)
    return roll


def _title(weapon: str, style: Style) -> Message:
    if style == "swarm":
        return Say.attack_on_all(weapon=term(weapon))
    return Say.charge(weapon=term(weapon)) if style == "charge" else Say.attack(weapon=term(weapon))


class AttackRoll(CombatRoll):
    key = "attack"
    adjustable = (*CombatRoll.adjustable, "targets")

    style: Style = ""
    targets: dict[str, Small] = {}  # the player's own share of hits, by group

    def keep_up(self, state: Chronicles, roll: Roll) -> None:
        """The attack is with whatever is in hand."""
        name, weapon = gear.wielded(state, roll.roller, self.style)
        if self.style == "charge" and not weapon.is_melee:
            self.style = ""
        self.action = "fight" if weapon.is_melee else "shoot"
        roll.title = _title(name, self.style)

    def pool(self, state: Chronicles, who: str) -> Pool:
        attack = gear.attack(state, who, self.style)
        pool = super().pool(state, who)
        pool.shares.append(Share(term(gear.wielded(state, who, self.style).name), attack.weapon_dice))
        pool.add(Say.skills(), attack.bonus_dice)
        pool.threshold = attack.accuracy
        pool.credit(attack.applied)
        return pool

    def warnings(self, state: Chronicles, roll: Roll) -> list[Message]:
        who = roll.roller
        fighter = state.fighter(who)
        if fighter is None:
            return []
        attack = gear.attack(state, who, self.style)
        notes = []
        if soaker := self._assign(state, who, 1).soaked_by:
            enemy = state.current_fight().name_of(soaker)
            cure = NOTHING if attack.melee or _picks_targets(fighter, attack) else Say.aim_first_to_pick_other_targets()
            notes.append(joined([Say.will_soak_up_every_hit(enemy=enemy, damage=attack.damage), cure], " "))
        if not attack.min_range <= attack.at_range <= attack.max_range:
            notes.append(Say.this_weapon_does_not_reach(at_range=attack.at_range))
        is_opening_shot = state.current_fight().is_opening and attack.ranged
        if is_opening_shot and fighter.turn.shots >= positions.opening_shots(state, who):
            notes.append(Say.no_opening_shots_left())
        if turns.payment(state, who, *_price(attack)) is Payment.NONE_LEFT:
            notes.append(Say.no_action_left_for_attack())
        return notes

    def is_trouble(self, state: Chronicles, who: str, result: Result) -> bool:
        return result.trouble and result.heads > result.successes + self._extra_successes(state, who, result)

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        if not result.successes:
            return []
        effects = [Say.friendly_fire()] if self._strays(state, who, result) else []
        landed = self.landed(state, who, result)
        effects += [hits.effect(state, key, hits.kills(state, key, count)) for key, count in landed.on.items()]
        if landed.soaked_by:
            enemy = state.current_fight().name_of(landed.soaked_by)
            effects.append(Say.wasted_on(wasted=landed.wasted, enemy=enemy))
        scored = Say.hits(count=self._hits(state, who, result))
        return [Say.scored_and_effects(scored=scored, effects=joined(effects)) if effects else scored]

    def gist(self, state: Chronicles, who: str, result: Result) -> Message:
        if kills := self.kills(state, who, result):
            return Say.kills(count=kills)
        wounds = self.landed(state, who, result).on.total()
        return Say.wounds(count=wounds) if wounds else Say.no_kill()

    def kills(self, state: Chronicles, who: str, result: Result) -> int:
        return sum(hits.kills(state, key, count) for key, count in self.landed(state, who, result).on.items())

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        state = play.state
        fighter = state.fighter(who)
        if fighter is None:
            return
        attack = gear.attack(state, who, self.style)
        scored = self._hits(state, who, result)
        if self.style != "improvised":
            _make_ready(play, who, fighter)
        turns.spend(play, who, *_price(attack))
        if self._strays(state, who, result):
            ask_for(play, FriendlyFire(who=who, victims=positions.in_the_line_of_fire(state, who)))
        landed = self.landed(state, who, result).on
        toxic_kills = hits.toxic_kills(state, landed)
        hits.strike(state, landed)
        if attack.noisy:
            fighter.turn.noisy = True
        fighter.turn.hits = small(scored)
        fighter.turn.shots = small(fighter.turn.shots + 1)
        if result.mission and not self.trivial:
            vitals.gain(play, who, adrenaline=self._extra_successes(state, who, result))
        if toxic_kills and attack.melee:
            vitals.hurt(play, who, Harm(toxic_kills), Cause.TOXIC_BLOOD)
        arrivals.check_victory(play)

    def suffer_trouble(self, play: ChroniclesPlay, who: str) -> list[Message]:
        state = play.state
        survivor = state.survivor(who)
        fighter = state.fighter(who)
        held = [] if self.style == "improvised" else gear.ready(state, survivor)
        effects = []
        if self.action == "fight" and held and fighter:
            fighter.dropped = True
            effects.append(Say.is_dropped_or_stuck(weapon=term(held[0].name)))
        if any(isinstance(each, FriendlyFire) and each.who == who for each in _just_asked(play)):
            effects.append(Say.friendly_fire_strikes())
        if held and "parts" in survivor.short_of:
            held[0].useless = True
            effects.append(Say.unreliable_gear(weapon=term(held[0].name)))
        return effects

    def landed(self, state: Chronicles, who: str, result: Result) -> hits.Hits:
        scored = self._hits(state, who, result)
        return self._assign(state, who, scored - 1 if self._strays(state, who, result) else scored)

    def _hits(self, state: Chronicles, who: str, result: Result) -> int:
        if not result.successes:
            return 0
        return result.successes + gear.attack(state, who, self.style).extra_hits

    def _extra_successes(self, state: Chronicles, who: str, result: Result) -> int:
        """Extra hits that the table's ruling counts as successes."""
        if not state.rulings.reaper_is_success:
            return 0
        return self._hits(state, who, result) - result.successes

    def _strays(self, state: Chronicles, who: str, result: Result) -> bool:
        """Whether the first hit is Friendly Fire."""
        fighter = state.fighter(who)
        if fighter is None or self.action != "shoot" or state.current_fight().is_opening:
            return False
        if fighter.turn.aimed or gear.wielded(state, who, self.style).weapon.sniper:
            return False
        if not (result.successes and self.is_trouble(state, who, result)):
            return False
        return bool(positions.in_the_line_of_fire(state, who))

    def _assign(self, state: Chronicles, who: str, count: int) -> hits.Hits:
        attack = gear.attack(state, who, self.style)
        free = _picks_targets(state.fighter(who), attack)
        return hits.assign(state, count, attack.damage, melee=attack.melee, free=free, first=self.targets)


class MolotovRoll(CombatRoll):
    key = "molotov"

    def warnings(self, state: Chronicles, roll: Roll) -> list[Message]:
        names = [state.survivor(who).name for who in positions.at_range_0(state)]
        names += [ally.called for ally in allies.at_range_0(state)]
        return [Say.it_also_burns(names=joined(names))] if names else []

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        if not result.successes:
            return []
        doubled = result.successes * _FIRE_ON_THE_UNDEAD
        return [Say.damage_at_range_0_to_undead(successes=result.successes, doubled=doubled)]

    def gist(self, state: Chronicles, who: str, result: Result) -> Message:
        return Say.kills(count=self.kills(state, who, result))

    def kills(self, state: Chronicles, who: str, result: Result) -> int:
        return hits.blast_kills(state, result.successes, _FIRE_ON_THE_UNDEAD).total()

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        survivor = play.state.survivor(who)
        if bottle := gear.molotov(survivor):
            survivor.gear.remove(bottle)
        turns.spend(play, who, Act.OTHER, "main")
        if result.successes:
            hits.blast(play, result.successes, _FIRE_ON_THE_UNDEAD)
            for other in positions.at_range_0(play.state):
                vitals.hurt(play, other, Harm(result.successes), Cause.MOLOTOV)
            for ally in allies.at_range_0(play.state):
                allies.hurt(play, ally, result.successes, Cause.MOLOTOV)
        arrivals.check_victory(play)

    def suffer_trouble(self, play: ChroniclesPlay, who: str) -> list[Message]:
        vitals.hurt(play, who, Harm(1), Cause.OWN_THROW)
        return [Say.thrower_is_burned_1_hp()]


def _just_asked(play: ChroniclesPlay) -> list[Decision]:
    return [decision for key, decision in play.state.decisions.items() if play.has_just_made(key)]


def _make_ready(play: ChroniclesPlay, who: str, fighter: Fighter) -> None:
    """A weapon that was dropped or emptied takes an Action first."""
    if fighter.dropped:
        play.log(Say.first_pick_up())
        turns.spend(play, who, Act.PICK_UP, "either")
    if fighter.unloaded:
        play.log(Say.first_reload())
        turns.spend(play, who, Act.RELOAD, "either")
    fighter.dropped = False
    fighter.unloaded = gear.wielded(play.state, who).weapon.reload


def _price(attack: Attack) -> tuple[Act, Cost]:
    if attack.style == "improvised":
        return Act.IMPROVISED, "main"
    if attack.style == "charge":
        return Act.CHARGE, "support"
    return Act.MELEE if attack.melee else Act.RANGED, "main"


def _picks_targets(fighter: Fighter | None, attack: Attack) -> bool:
    return attack.free_target or (fighter is not None and fighter.turn.aimed)
