"""Markdown that someone at the table typed."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

# A line break is meant. Nothing may load or lead elsewhere, so HTML, images and links all stay as they were typed.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable(["image", "link", "autolink", "reference"])
)


@lru_cache(maxsize=600)
def typed_markdown(text: str) -> Markup:
    return Markup(_PARSER.render(text))
