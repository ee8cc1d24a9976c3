"""What the editors of a campaign's own data share: their forms, and what they say before anything is lost."""

from collections.abc import Collection, Sequence

from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.parts import Button, FixedEntry, Form, Part
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.model import spelled
from adrenatray.core.text.message import Phrase, Phrases, Words, listed


class Say(Phrases, subject="editing"):
    taken = Phrase("The name {name} is taken")
    replace = Phrase("Replace {name}")
    backwards = Phrase("{name} cannot have Range {least}-{most}: give the shorter Range first")
    save = Phrase("Save")
    remove = Phrase("Remove")
    remove_name = Phrase("Remove {name}")
    in_use = Phrase("{name} is in use: {users}. Remove it all the same?")


def ask_before_replacing(name: str, taken: Collection[str]) -> None:
    """The command goes through with its `replace` set."""
    name = spelled(name, taken)
    if name in taken:
        raise AskFirst(Say.taken(name=name), Say.replace(name=name), "replace")


def check_range(name: str, least: int, most: int) -> None:
    """Not a rule of the stored weapon, since earlier releases saved such Ranges."""
    if least > most:
        raise BadInput(Say.backwards(name=name, least=least, most=most))


def form(definition: Order, name: Part, entries: Sequence[Part]) -> Form:
    """With a fixed name it edits that entry, and so need not ask before replacing it."""
    return Form(definition.plus(replace=isinstance(name, FixedEntry)), Say.save(), [name, *entries])


def removal_button(name: str, removal: Order, users: Sequence[Words]) -> Button:
    warning = Say.in_use(name=name, users=listed(users)) if users else ""
    return Button(Say.remove(), removal, "tiny", title=Say.remove_name(name=name), asks=warning)
