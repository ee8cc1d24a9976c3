"""The environment that all templates are filled in, and the pages that are not kept live."""

import re
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from functools import cache, lru_cache
from typing import Any

import segno
from fastapi import Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined, Undefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup

from adrenatray.core.contract.parts import Options
from adrenatray.core.text.language import ENGLISH, Language, alphabetical, speaking, spoken
from adrenatray.core.text.message import Message, term, worded
from adrenatray.core.text.problems import label_of

_FEW_OPTIONS = 6  # so few may be in alphabetical order by chance
_INDENTATION = re.compile(r"\s*\n\s*")


class _Unindented(Extension):
    """The templates' indentation would be a fifth of every page."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield token._replace(value=_INDENTATION.sub("\n", token.value)) if token.type == TOKEN_DATA else token


class _Context(Context):
    def call(
        self, function: Callable[..., Any], /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **named: Any
    ) -> Any:
        """Jinja's own asks at each call whether the function wants the context, and none that a template calls does."""
        return function(*args, **named)


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of maps is gone through at each import. Ours are all set before a template is loaded."""
        return {**self.globals, **(d or {})}


def templates() -> Environment:
    environment = _Environment(
        loader=PackageLoader("adrenatray.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_Unindented],
        finalize=_shown,
    )
    environment.filters |= {
        "qr": _qr,
        "clock": _clock,
        "date": _date,
        "terms": _terms,
        "field_label": _field_label,
        "in_order": _in_order,
    }
    environment.globals |= {"demo_strip": None, "_": worded, "term": term, "markup": _markup, "language": spoken}
    environment.globals |= dict.fromkeys(("once", "in_place"), lambda macro: macro)  # only live pages keep their pieces
    return environment


def plain_page(template: str, language: Language, status: int = 200, refresh: str = "", **values: object) -> Response:
    """One that is not kept live. `refresh` is that header: the seconds until the browser asks again, and where."""
    with speaking(language):
        html = _plain_templates().get_template(template).render(values)
    return HTMLResponse(html, status, {"refresh": refresh} if refresh else None)


@cache
def _plain_templates() -> Environment:
    return templates()


@lru_cache(maxsize=16)
def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))


def _shown(value: object) -> object:
    """A field's value is sent back in a command, so it passes through `|e` first and is left alone."""
    if type(value) is str:
        return spoken().typed(value)
    if type(value) is Undefined:  # from an `if` with no `else`, and slow to escape. An unknown name is stricter
        return ""
    return value


def _markup(one: str, many: str = "", /, **args: Any) -> Markup:
    """As `worded`, for a sentence with tags in it. Its arguments are escaped."""
    return Markup(spoken().wording(one, many, args.get("count", 1))).format_map(
        {name: _shown(value) for name, value in args.items()}
    )


def _terms(names: Iterable[str]) -> list[Message]:
    return [term(name) for name in names]


def _in_order(options: Options) -> Options:
    """Terms that are in alphabetical order in English are put in the page's."""
    keys = [key for key in options if key]
    is_alphabetical = len(keys) > _FEW_OPTIONS and keys == sorted(keys)
    if not is_alphabetical or any(ENGLISH.say(options[key]) != key for key in keys):
        return options
    return dict(sorted(options.items(), key=lambda option: alphabetical(str(option[1])) if option[0] else ""))


def _field_label(name: str) -> Message:
    """For a field of a form that has no label, and is named like "entry.hazards[]"."""
    return label_of(name.rpartition(".")[2].removesuffix("[]"))


def _clock(seconds: float) -> str:
    return spoken().clock(seconds)


def _date(seconds: float) -> str:
    return spoken().date(seconds)
