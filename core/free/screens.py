"""What the free game shows of itself."""

from collections.abc import Iterator, Sequence

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Form,
    Heading,
    Label,
    Menu,
    Part,
    Picker,
    Row,
    SheetLink,
    Submit,
    Text,
    TextEntry,
    TextField,
)
from adrenatray.core.contract.screens import Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.free import characters, rolls
from adrenatray.core.free.state import NOBODY, THE_TABLE, Free
from adrenatray.core.state.table import Roll
from adrenatray.core.tray.tray_commands import adjust

_USUAL = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")
_EXAMPLES = "Such as d20+5, 2d20kh1, 4d6dl1, 8d6>=5 or 3d6!"


class FreeScreens(Screens[Free]):
    def card(self, state: Free, who: str, viewer: Viewer, key: str) -> Card:
        parts = [
            Form(partial_order(rolls.roll, who=who), "Roll", [_notation()]),
            Text(_EXAMPLES, "faded"),
            Row([Button(usual, order(rolls.roll, who=who, notation=usual)) for usual in _USUAL]),
            Row([SheetLink("Saved rolls", who)]),
        ]
        return Card(menu=Menu(f"more-{who}", "Type…", parts, f"{state.character(who).name} rolls", "tiny"))

    def sheet(self, state: Free, who: str, viewer: Viewer) -> Sequence[Section]:
        return [Section("rolls", "Saved rolls", list(_saved(state, who)))]

    def offers(self, state: Free, roll: Roll) -> Sequence[Part]:
        assert isinstance(roll.detail, rolls.FreeRoll)
        if roll.detail.notation or roll.dice:
            return ()
        return [Button(usual, order(adjust, roll=roll.id, field="notation", value=usual), "tiny") for usual in _USUAL]

    def adjustments(self, state: Free, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        assert isinstance(roll.detail, rolls.FreeRoll)
        change = partial_order(adjust, roll=roll.id, field="notation")
        return [TextField(f"notation-{roll.id}", "Count it as", roll.detail.notation, change)]

    def situation(self, state: Free) -> Situation:
        throwers = {
            NOBODY: "wait for a press",
            THE_TABLE: "are the GM's",
            **{who: f"are {character.name}'s" for who, character in state.characters.items()},
        }
        change = partial_order(characters.set_thrower)
        thrower = Picker("Unclaimed throws", throwers, state.thrower, change, caption="Unclaimed throws")
        ways = [Submit("Roll"), Submit("In secret", {"secret": True})]
        own = [Form(partial_order(rolls.roll_for_the_gm), "", [_notation(), Row(ways)]), Text(_EXAMPLES, "faded")]
        everyone = [Form(partial_order(rolls.roll_for_everyone), "Call for it", [_notation()])]
        tools = [Menu("own-roll", "My roll…", own, "The GM rolls")]
        if not state.characters:
            return Situation("Any game", parts=[Text("Throw any dice, and they are added up.", "faded")], tools=tools)
        tools.append(Menu("all-roll", "Everyone…", everyone, "Everyone rolls"))
        return Situation("Any game", parts=[Row([thrower])], tools=tools, advice="Press a dial, and throw any dice")

    def recruiting(self, state: Free) -> Sequence[Part]:
        return [Form(partial_order(characters.create_character), "Add", [TextEntry("name", "Name")])]


def _notation() -> TextEntry:
    return TextEntry("notation", "Dice")


def _saved(state: Free, who: str) -> Iterator[Part]:
    for name, notation in state.character(who).rolls.items():
        forget = Button("Forget", order(characters.forget_roll, who=who, name=name), "tiny")
        yield Row([Label(name, notation), forget])
    yield Heading("Save another")
    saving = Form(partial_order(characters.save_roll, who=who), "Save", [TextEntry("name", "Name"), _notation()])
    yield Row([saving], "save-roll", is_play=True)
    yield Text(f"{_EXAMPLES} A name that is in use gets the new dice.", "faded")
