"""Dice that are only looked up: they give no Adrenaline and no Trouble."""

from abc import abstractmethod

from adrenatray.core.chronicles import fight_commands, horde, skills, vitals
from adrenatray.core.chronicles.action import HEAD, MOLOTOV
from adrenatray.core.chronicles.library import row
from adrenatray.core.chronicles.moments import Search
from adrenatray.core.chronicles.state import Chronicles, Decision, Group, Injury
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.dice import ANY
from adrenatray.core.game import Choice, Purpose
from adrenatray.core.model import look_up, plural
from adrenatray.core.table import Outcome, Roll

D66 = {"ordinary": 1, "mastery": 1}


class Lookup(Purpose[Chronicles]):
    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66 if roll.detail.get("d66") else {ANY: roll.detail.get("dice", 1)}

    @abstractmethod
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        """A headline, then any further lines."""

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        headline, *lines = self.says(state, roll) if roll.dice else ["Not rolled"]
        return Outcome(headline=headline, lines=lines)

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        if roll.dice:
            self.follows(play, roll)

    def follows(self, play: Scene, roll: Roll) -> None:
        pass


def d66(state: Chronicles, roll: Roll) -> int:
    dice = sorted(roll.dice, key=lambda die: (die.kind == "ordinary") != state.rulings.ordinary_is_tens)
    return dice[0].face * 10 + dice[-1].face


def d6_row(state: Chronicles, face: int) -> int:
    return face if state.rulings.tables_run_up else 7 - face


def any_head(roll: Roll) -> bool:
    return any(die.face == HEAD for die in roll.dice)


class PlainDice(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        shown, labels = [die.face for die in roll.dice], roll.detail.get("labels", [])
        if roll.detail.get("d66"):
            return [str(d66(state, roll))]
        if labels:
            return [", ".join(f"{label} {face}" for label, face in zip(labels, shown, strict=False))]
        return [" ".join(map(str, shown)), *[f"Total {sum(shown)}"] * (len(shown) > 1)]


class TableRoll(Lookup):
    """With a `finder`, the result is something that Survivor found."""

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66 if 11 in self._rows(state, roll) else {ANY: 1}

    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        rows = self._rows(state, roll)
        return [row(rows, d66(state, roll) if 11 in rows else d6_row(state, roll.dice[0].face))]

    def follows(self, play: Scene, roll: Roll) -> None:
        found, finder = self.says(play.state, roll)[0], roll.detail.get("finder")
        if found in play.state.library.tables and found != roll.detail["table"]:
            play.call(Roll(purpose="table", title=found, detail=roll.detail | {"table": found}, secret=roll.secret))
        elif finder in play.state.party:
            reroll = skills.apply(play.state, finder, Search()).reroll and not roll.detail.get("rerolled")
            if reroll or found != "Broken":
                vitals.decide(play, Decision(kind="find", who=finder, what=found, amount=reroll))

    def _rows(self, state: Chronicles, roll: Roll) -> dict[int, str]:
        return look_up(roll.detail["table"], state.library.tables, "table")


class HordeRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [", ".join(plural(count, enemy) for enemy, count in self._counts(state, roll).items()) or "Nothing"]

    def follows(self, play: Scene, roll: Roll) -> None:
        for enemy, count in self._counts(play.state, roll).items():
            horde.add(play.state, fight_commands.start(play), Group(enemy=enemy, count=count))
        fight_commands.after_arrival(play.state)

    def _counts(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return horde.composition(len(state.party), roll.detail["threat"], roll.dice[0].face, roll.detail["size"])


class NoiseRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        if not any_head(roll):
            return ["Nothing comes"]
        return ["A wave is coming" if roll.detail["wave"] else f"{plural(len(state.party), 'Walker')} heard it"]

    def follows(self, play: Scene, roll: Roll) -> None:
        if any_head(roll) and play.state.fight and roll.detail["wave"]:
            play.call(Roll(purpose="horde", title="Wave", detail={"threat": 0, "size": 1}))
        elif any_head(roll) and play.state.fight:
            horde.add(play.state, play.state.fight, Group(enemy="Walker", count=len(play.state.party)))
            fight_commands.after_arrival(play.state)


class InjuryRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        face = self._face(state, roll)
        return [{MOLOTOV: "Only a scar", HEAD: "Dead"}.get(face, f"−1 to an Attribute for {face} weeks")]

    def follows(self, play: Scene, roll: Roll) -> None:
        face, survivor = self._face(play.state, roll), play.state.survivor(roll.who)
        if face == HEAD:
            survivor.dead = True
            play.banner("alarm", f"{survivor.name} is dead")
        elif face != MOLOTOV:
            survivor.injuries = [*survivor.injuries, Injury(weeks=face)][-12:]

    def _face(self, state: Chronicles, roll: Roll) -> int:
        face = roll.dice[0].face
        return 5 if face == HEAD and not state.rulings.head_kills else face
