"""The game's screens, put together."""

from collections.abc import Iterator, Sequence

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat.attacks import AttackRoll
from adrenatray.core.chronicles.screens import (
    belongings,
    binder,
    card,
    glance,
    living_groups,
    own_forms,
    people,
    roll_menu,
    sheet,
    shelter,
    situation,
    tools,
)
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.survivors import gear, party
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.glance import Standing
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Menu,
    Number,
    Part,
    Share,
    Switch,
    Text,
    TextEntry,
    Tile,
    TilesEntry,
    options,
)
from adrenatray.core.contract.remembering import remembered
from adrenatray.core.contract.screens import Billboard, Card, Keepsake, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import joined, term
from adrenatray.core.tray.corrections import adjust


class ChroniclesScreens(Screens[Chronicles]):
    def card(self, state: Chronicles, who: str, viewer: Viewer, key: str) -> Card:
        return card.card(state, who, viewer)

    def standing(self, state: Chronicles, who: str) -> Standing:
        return glance.standing(state, who)

    def roll_menu(self, offers: Sequence[tuple[Roll, Button]]) -> Sequence[Part]:
        return roll_menu.roll_menu(offers)

    def sheet(self, state: Chronicles, who: str, viewer: Viewer) -> Sequence[Section]:
        return sheet.sections(state, who)

    def situation(self, state: Chronicles) -> Situation:
        return situation.situation(state)

    def billboard(self, state: Chronicles) -> Billboard:
        return situation.billboard(state)

    def offers(self, state: Chronicles, roll: Roll) -> Sequence[Part]:
        return list(_tool_offers(state, roll))

    def adjustments(self, state: Chronicles, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        purpose = roll.detail
        if not (isinstance(purpose, ActionRoll) and purpose.adjustable):
            return ()

        def change(field: str) -> Order:
            return partial_order(adjust, roll=roll.id, field=field)

        parts: list[Part] = [
            Number(f"dl-{roll.id}", Say.dl(), purpose.dl, change("dl")),
            Number(f"tool-{roll.id}", Say.tool(), purpose.tool, change("tool")),
            Number(f"more_dice-{roll.id}", Say.more_dice(), purpose.more_dice, change("more_dice"), least=-12),
            Switch(Say.helped(), purpose.helped, change("helped")),
        ]
        if roll.who in state.party and state.survivor(roll.who).conditions:
            parts.append(Switch(Say.conditions_apply(), purpose.conditions, change("conditions")))
        if viewer.is_gm:
            parts.append(Switch(Say.no_adrenaline(), purpose.trivial, change("trivial")))
        if isinstance(purpose, AttackRoll) and state.fight and len(state.fight.horde) > 1:
            menu_id = f"targets-{roll.id}"
            advice = Text(Say.about_targets(), "faded")
            fight = state.fight
            shares = [
                Share(menu_id, key, fight.name_of(key), purpose.targets.get(key, 0), change("targets"))
                for key in fight.horde
            ]
            parts.append(
                Menu(menu_id, Say.targets(), [advice, *shares], Say.hits_to_place_first(), "tiny", stays_open=True)
            )
        return parts

    def recruiting(self, state: Chronicles) -> Sequence[Part]:
        entries = [
            TextEntry("name", Say.name()),
            ChoiceEntry("archetype", Say.archetype(), options(state.library.archetypes)),
            ChoiceEntry("weapon", Say.weapon(), options(party.STARTING_WEAPONS)),
        ]
        return [
            Form(partial_order(party.create_survivor), Say.add(), entries),
            Text(Say.click_name_on_their_card(), "faded"),
        ]

    def joining(self, state: Chronicles) -> Form:
        return _joining(state)

    def missions(self, state: Chronicles, shown: str) -> Sequence[Section]:
        return binder.sections(state, shown)

    def keepsakes(self, state: Chronicles, viewer: Viewer) -> Sequence[Keepsake]:
        return [
            *people.keepsakes(state, viewer),
            *living_groups.keepsakes(state, viewer),
            *shelter.keepsakes(state),
            *belongings.stash(state, viewer),
        ]

    def keepsake_forms(self, state: Chronicles) -> Sequence[Part]:
        return [*people.forms(state), *living_groups.forms(), *belongings.stash_forms(state)]

    def own_data(self, state: Chronicles) -> Sequence[Part]:
        return own_forms.forms(state)

    def own_entry(self, state: Chronicles, part: str, name: str) -> Sequence[Part]:
        return own_forms.entry(state, part, name)


@remembered(tools.only_the_library)
def _joining(state: Chronicles) -> Form:
    tiles = [
        Tile(
            name,
            term(name),
            [
                Say.row_and_column(row=term(each.row.title()), column=term(each.column.title())),
                joined(map(term, each.skills)) or Say.pick_any_skills(),
            ],
        )
        for name, each in state.library.archetypes.items()
    ]
    weapons = [
        Tile(name, term(name), [sheet.describe_weapon(state.library.weapons[name])]) for name in party.STARTING_WEAPONS
    ]
    entries = [
        TextEntry("name", Say.name()),
        TilesEntry("archetype", Say.who_were_you_before(), tiles),
        TilesEntry("weapon", Say.what_did_you_grab(), weapons),
    ]
    return Form(partial_order(party.create_survivor), Say.join_the_party(), entries)


def _tool_offers(state: Chronicles, roll: Roll) -> Iterator[Button]:
    """Whether a tool helps here is the table's call, so none is used unasked."""
    purpose = roll.detail
    if not (isinstance(purpose, ActionRoll) and purpose.adjustable):
        return
    for name in gear.tools_for(state, roll.roller, purpose.action):
        is_used = name == purpose.item
        tool = term(name)
        dice = state.library.tools[name].dice
        label = Say.tool_in_use(tool=tool, dice=dice) if is_used else Say.use(tool=tool, dice=dice)
        change = order(adjust, roll=roll.id, field="item", value="" if is_used else name)
        yield Button(label, change, "main" if is_used else "")
