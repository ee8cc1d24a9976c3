"""Which language a caller is answered in."""

from starlette.requests import HTTPConnection

from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.languages import LOCALES, language_called

COOKIE = "adrenatray_language"
_OF_THE_PAGE = "x-page-language"  # static/send.js says so, which tells a page from a program
_FOR_PROGRAMS = ("/api/", "/camera/")


def is_a_person(connection: HTTPConnection) -> bool:
    """Whether the answer will be looked at as a page. Links to downloads lead into the API too."""
    return "text/html" in connection.headers.get("accept", "") or not connection.scope["path"].startswith(_FOR_PROGRAMS)


def is_a_program(connection: HTTPConnection) -> bool:
    return not (is_a_person(connection) or _OF_THE_PAGE in connection.headers)


def language_of(connection: HTTPConnection, otherwise: Language = ENGLISH) -> Language:
    """A program is answered in English, whatever it asks for."""
    if is_a_program(connection):
        return ENGLISH
    locale = wished_locale(connection)
    return language_called(locale) if locale else otherwise


def wished_locale(connection: HTTPConnection) -> str | None:
    """That of the page which calls, the one chosen on this browser, or the best that its settings ask for."""
    wishes = (
        connection.headers.get(_OF_THE_PAGE, ""),
        connection.cookies.get(COOKIE, ""),
        *_by_preference(connection.headers.get("accept-language", "")),
    )
    return next(filter(None, map(_nearest, wishes)), None)


def _by_preference(accepted: str) -> list[str]:
    weights: dict[str, float] = {}
    for entry in accepted.split(","):
        tag, _, weight = entry.replace(" ", "").partition(";q=")
        try:
            weights.setdefault(tag, float(weight or 1))
        except ValueError:
            continue
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])


def _nearest(tag: str) -> str | None:
    """Another country's form of the language will do."""
    wished = tag.replace("-", "_").lower()
    same = [locale for locale in LOCALES if locale.lower() == wished]
    related = [locale for locale in LOCALES if locale.partition("_")[0] == wished.partition("_")[0]]
    return next(iter(same + related), None)
