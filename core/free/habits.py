"""Ways in which people write a roll in chat or on a sheet, rewritten as notation."""

import re

from adrenatray.core.free import grammar

_INLINE = re.compile(r"\[\[(.+)\]\]")
_EDGE_IN_BRACKETS = re.compile(rf" ?\(({grammar.EDGE})\)", re.IGNORECASE)
_OR_MORE = re.compile(r"(?<=[0-9]) ([0-9]+)\+$")
_WORDS_IN_FRONT = re.compile(r"(?:roll )?(?P<words>[^0-9:]*?):? ?\b(?P<dice>[0-9]*[dw][0-9%][^#]*)", re.IGNORECASE)


def as_notation(text: str) -> str:
    """Text that is notation already stays as it is."""
    if inline := _INLINE.fullmatch(text):
        text = inline[1].strip()
    if "#" in text or "//" in text:
        return text
    text = _EDGE_IN_BRACKETS.sub(r" \1", text)
    text = _OR_MORE.sub(r">=\1", text)
    return _with_the_dice_first(text)


def _with_the_dice_first(text: str) -> str:
    """Words in front become its name, unless one of them might be meant to change the roll."""
    found = _WORDS_IN_FRONT.fullmatch(text)
    if found is None:
        return text
    try:
        _, _, *words = grammar.parse(f"d20 {found['words']}", "notation").tokens
    except grammar.Unreadable:
        return text
    if any(word.type not in ("WORD", "EDGE") for word in words):
        return text
    written = " ".join([found["dice"], *(word for word in words if word.type == "EDGE")])
    if any(word.type == "WORD" for word in words):
        return f"{written} # {found['words']}"
    return written
