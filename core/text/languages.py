"""The languages that there are: English, and one for each catalogue in locales/."""

import io
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from adrenatray.core.text.catalogue import GIVEN, SCRIPT, TERM
from adrenatray.core.text.language import ENGLISH, Language

FOLDER = Path(__file__).parent / "locales"
TRANSLATED = tuple(sorted(path.stem for path in FOLDER.glob("*.po")))
LOCALES = (ENGLISH.locale, *TRANSLATED)


@cache
def language_called(locale: str) -> Language:
    """English, for one that there is not."""
    if locale not in TRANSLATED:
        return ENGLISH
    return language_from(read_catalogue(locale))


def read_catalogue(locale: str) -> Catalog:
    with (FOLDER / f"{locale}.po").open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def language_from(catalogue: Catalog) -> Language:
    """A message that is untranslated or marked as fuzzy stays English."""
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    translations = GNUTranslations(compiled)
    terms = {english.casefold(): word for english, word in _in_context(catalogue, TERM).items()}
    script_words, given_names = _in_context(catalogue, SCRIPT), _in_context(catalogue, GIVEN)
    return Language(str(catalogue.locale), translations, script_words, terms, given_names)


def _in_context(catalogue: Catalog, context: str) -> dict[str, str]:
    translated = [message for message in catalogue if message.string and not message.fuzzy]
    return {str(message.id): str(message.string) for message in translated if message.context == context}


@cache
def names() -> dict[str, str]:
    """Each in its own language, by locale."""
    own = {locale: str(Locale.parse(locale).display_name) for locale in TRANSLATED}
    return {ENGLISH.locale: "English"} | {locale: name[:1].upper() + name[1:] for locale, name in own.items()}
