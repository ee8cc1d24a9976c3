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
from adrenatray.core.free.words import Say
from adrenatray.core.state.table import Roll
from adrenatray.core.tray.tray_commands import adjust

_USUAL = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")
_EXAMPLES = Say.examples()


class FreeScreens(Screens[Free]):
    def card(self, state: Free, who: str, viewer: Viewer, key: str) -> Card:
        parts = [
            Form(partial_order(rolls.roll, who=who), Say.roll(), [_notation()]),
            Text(_EXAMPLES, "faded"),
            Row([Button(usual, order(rolls.roll, who=who, notation=usual)) for usual in _USUAL]),
            Row([SheetLink(Say.saved_rolls(), who)]),
        ]
        return Card(
            menu=Menu(f"more-{who}", Say.type(), parts, Say.rolls_title(name=state.character(who).name), "tiny")
        )

    def sheet(self, state: Free, who: str, viewer: Viewer) -> Sequence[Section]:
        return [Section("rolls", Say.saved_rolls(), list(_saved(state, who)))]

    def offers(self, state: Free, roll: Roll) -> Sequence[Part]:
        assert isinstance(roll.detail, rolls.FreeRoll)
        if roll.detail.notation or roll.dice:
            return ()
        return [Button(usual, order(adjust, roll=roll.id, field="notation", value=usual), "tiny") for usual in _USUAL]

    def adjustments(self, state: Free, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        assert isinstance(roll.detail, rolls.FreeRoll)
        change = partial_order(adjust, roll=roll.id, field="notation")
        return [TextField(f"notation-{roll.id}", Say.count_it_as(), roll.detail.notation, change)]

    def situation(self, state: Free) -> Situation:
        throwers = {
            NOBODY: Say.wait_for_press(),
            THE_TABLE: Say.are_the_gms(),
            **{who: Say.are_name(name=character.name) for who, character in state.characters.items()},
        }
        change = partial_order(characters.set_thrower)
        thrower = Picker(Say.unclaimed_throws(), throwers, state.thrower, change, caption=Say.unclaimed_throws())
        ways = [Submit(Say.roll()), Submit(Say.in_secret(), {"secret": True})]
        own = [Form(partial_order(rolls.roll_for_the_gm), "", [_notation(), Row(ways)]), Text(_EXAMPLES, "faded")]
        everyone = [Form(partial_order(rolls.roll_for_everyone), Say.call_for_it(), [_notation()])]
        tools = [Menu("own-roll", Say.my_roll(), own, Say.the_gm_rolls())]
        if not state.characters:
            return Situation(Say.any_game(), parts=[Text(Say.throw_any_dice(), "faded")], tools=tools)
        tools.append(Menu("all-roll", Say.everyone(), everyone, Say.everyone_rolls_title()))
        return Situation(
            Say.any_game(), parts=[Row([thrower])], tools=tools, advice=Say.press_dial_and_throw_any_dice()
        )

    def recruiting(self, state: Free) -> Sequence[Part]:
        return [Form(partial_order(characters.create_character), Say.add(), [TextEntry("name", Say.name())])]


def _notation() -> TextEntry:
    return TextEntry("notation", Say.dice())


def _saved(state: Free, who: str) -> Iterator[Part]:
    for name, notation in state.character(who).rolls.items():
        forget = Button(Say.forget(), order(characters.forget_roll, who=who, name=name), "tiny")
        yield Row([Label(name, notation), forget])
    yield Heading(Say.save_another())
    saving = Form(
        partial_order(characters.save_roll, who=who), Say.save(), [TextEntry("name", Say.name()), _notation()]
    )
    yield Row([saving], "save-roll", is_play=True)
    yield Text(Say.examples_for_saving(examples=_EXAMPLES), "faded")
