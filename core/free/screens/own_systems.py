"""Where a table writes a system of its own."""

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.editing import removal_button
from adrenatray.core.contract.parts import Form, Label, LinesEntry, Link, Menu, Part, Picker, Row, Text
from adrenatray.core.free import library
from adrenatray.core.free.screens.words import Say
from adrenatray.core.free.state import NO_SYSTEM, Free
from adrenatray.core.free.systems import shelf
from adrenatray.core.text.message import term

_SHORTEST = "apocalypse"


def system_picker(state: Free) -> Picker:
    systems = {NO_SYSTEM: Say.no_system(), **{key: term(name) for key, name in state.systems.items()}}
    return Picker(Say.system(), systems, state.system, partial_order(library.set_system), caption=Say.system())


def forms(state: Free) -> list[Part]:
    start = shelf.built_in_text(state.system if state.system in shelf.BUILT_IN else _SHORTEST)
    writing = [
        Text(Say.how_to_write(), "faded"),
        Form(partial_order(library.import_library), Say.play_it(), [LinesEntry("text", Say.its_file(), start)]),
    ]
    manual = Link(Say.about_systems(), "/manual/systems.md")
    return [Row([system_picker(state)]), Row([Menu("write-system", Say.write_a_system(), writing), manual])]


def entry(state: Free, name: str) -> list[Part]:
    number = list(state.custom.systems).index(name)
    file = LinesEntry("text", Say.its_file(), state.custom.systems[name])
    editing = Form(partial_order(library.import_library, replace=True), Say.play_it(), [file])
    users = [Say.this_campaign()] if state.system == name else []
    return [
        Label(name),
        Menu(f"edit-system-{number}", Say.edit(), [editing], name, "tiny"),
        removal_button(name, order(library.remove_system, name=name), users),
    ]
