"""What a catalogue should hold, how far one is from that, and bringing it up to date."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from adrenatray.core.text.catalogue import TERM
from adrenatray.core.text.languages import FOLDER, TRANSLATED, read_catalogue
from translation import sources, terms

_TAG = re.compile(r"<[^>]+>")
_NO_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # so that updating a catalogue which needs nothing changes nothing


@cache
def template() -> Catalog:
    """All the English. Terms that differ only in their letter case are one term."""
    catalogue = Catalog(creation_date=_NO_DATE)
    seen_terms = set()
    for wording, context, place, _ in (*sources.marked(), *terms.marked()):
        if context == TERM and wording.one.casefold() in seen_terms:
            continue
        if context == TERM:
            seen_terms.add(wording.one.casefold())
        message = catalogue.add(
            tuple(wording) if wording.many else wording.one, locations=[(place, None)], context=context
        )
        message.flags = (
            {"python-brace-format"} if context != TERM and placeholders(wording.one + wording.many) else set()
        )
    return catalogue


def updated(locale: str) -> Catalog:
    """A phrase that was reworded keeps its old translation, marked as fuzzy. What is no longer said is dropped."""
    catalogue = read_catalogue(locale) if locale in TRANSLATED else _new(locale)
    earlier = [message for message in catalogue if message.id]
    by_id = {(message.context, message.id): message for message in earlier}
    by_key = {message.context: message for message in earlier if "." in (message.context or "")}
    for message in earlier:
        catalogue.delete(message.id, message.context)
    for message in template():
        if message.id:
            catalogue[message.id] = _carried_over(
                message, by_id.get((message.context, message.id)) or by_key.get(message.context), catalogue
            )
    return catalogue


def save(catalogue: Catalog) -> None:
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def faults(catalogue: Catalog) -> Iterator[str]:
    wanted = {(message.context, message.id) for message in template() if message.id}
    held = {(message.context, message.id): message for message in catalogue if message.id}
    for context, english in wanted - held.keys():
        yield f"missing: {context} {english!r}"
    for (context, english), message in held.items():
        if fault := "stale" if (context, english) not in wanted else _fault_of(message, catalogue.num_plurals):
            yield f"{fault}: {context} {english!r}"


def placeholders(text: str) -> set[tuple[str, str]]:
    """Each with its format."""
    return {(name, spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None}


def _fault_of(message: Message, plurals: int) -> str:
    forms = _forms(message.string)
    if not all(forms) or (message.pluralizable and len(forms) != plurals):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    if message.context == TERM:
        return ""
    english = _forms(message.id)
    taken = placeholders("".join(english))
    counted = {("count", "")} if message.pluralizable else set()  # "one die" need not say 1
    for form in forms:
        try:
            if not taken - counted <= placeholders(form) <= taken | counted:
                return "wrong placeholders"
        except ValueError:
            return "wrong placeholders"
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english[-1])):
            return "wrong tags"
    if not placeholders(english[-1]) <= placeholders(forms[-1]):  # the form for many must still say how many
        return "wrong placeholders"
    return ""


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _carried_over(wanted: Message, earlier: Message | None, catalogue: Catalog) -> Message:
    message = wanted.clone()
    message.flags = set(wanted.flags)
    message.string = ("",) * catalogue.num_plurals if wanted.pluralizable else ""
    if earlier and earlier.pluralizable == wanted.pluralizable:
        message.string = earlier.string
        message.user_comments = earlier.user_comments
        if earlier.fuzzy or earlier.id != wanted.id:
            message.flags.add("fuzzy")
    return message


def _new(locale: str) -> Catalog:
    return Catalog(
        locale,
        header_comment="# Adrenatray. See docs/languages.md.",
        project="Adrenatray",
        version="",
        creation_date=_NO_DATE,
        revision_date=datetime.now(UTC),
        msgid_bugs_address=" ",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
