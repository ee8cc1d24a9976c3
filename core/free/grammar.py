"""The one grammar: of dice notation, and of the conditions and sums in a system's file. They share their arithmetic."""

from functools import cache
from typing import Literal, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

# A word after a space is a label, unless it might be meant to change the roll. No modifier is ever taken for one.
_NO_LABEL = (
    "adv|dis|min|max|against|without|not|plus|minus|times|twice|double|doubled|half|halved|crit|critical|bonus|penalty"
    r"|keep|drop|highest|lowest|best|worst|even|odd|sort|(?:dis)?advantage|disadv|re-?roll\w*|explod\w*"
    "|ohne|halb|halbiert|doppelt|kritisch|sans|moitié|critique|sin|mitad|doble|crítico"
)
_DISADVANTAGE = "dis(?:adv(?:antage)?)?|nachteil|d[ée]savantage|desventaja"
ADVANTAGE = "adv(?:antage)?|vorteil|avantage|ventaja"
EDGE = f"{ADVANTAGE}|{_DISADVANTAGE}"
_AGAINST = r"vs\.?|against|(gegen|contre|contra)(?=\s*([0-9]|(sg|rk|dd|cd|ca)\b))"
_DIFFICULTY = "dc|ac|sg|rk|dd|cd|ca"
_LETTER = r"[^\W\d_]"
_NO_WORD = rf"(?!(?!cs|k[hl0-9]|d[hlf0-9]){_LETTER})"  # so that "red" is not r, e and d
_GRAMMAR = rf"""
notation: _COMMAND? sum{{part}} [target] [COMMENT]
rule: either

?sum{{atom}}: product{{atom}}
    | sum{{atom}} "+" product{{atom}} -> add
    | sum{{atom}} "-" product{{atom}} -> subtract
?product{{atom}}: signed{{atom}}
    | product{{atom}} ("*" | _X) signed{{atom}} -> multiply
    | product{{atom}} _DIVIDE signed{{atom}} -> divide
?signed{{atom}}: atom
    | "+" signed{{atom}}
    | "-" signed{{atom}} -> negate

?part: INT LABEL* _word* -> number
    | [INT] DIE SIDES (modifier | LABEL)* _word* -> dice
    | "(" sum{{part}} ")" LABEL* _word* -> brackets
    | "(" sum{{part}} ("," sum{{part}})+ ")" keeping _word* -> best
    | "{{" sum{{part}} ("," sum{{part}})+ "}}" keeping _word* -> best
    | ROUNDING "(" sum{{part}} ")" LABEL* _word* -> rounded
keeping: COUNTED [INT]
modifier: COUNTED [INT] -> counted
    | CONDITIONAL [condition] -> conditional
    | _X [condition] -> x
condition: [COMPARISON] INT
target: (COMPARISON | VERSUS) [MINUS] INT [failures] LABEL* _word*
failures: FAILURE condition
_word: WORD | EDGE

?either: both | either _OR both -> or
?both: negation | both _AND negation -> and
?negation: comparison | _NOT negation -> not
?comparison: sum{{value}} | sum{{value}} (COMPARISON | UNEQUAL) sum{{value}} -> compare
?value: INT -> whole
    | NAME -> name
    | NAME "(" either ("," either)* ")" -> call
    | "(" either ")"

_COMMAND.5: /[\/!](roll|r)\s/i
COMMENT.5: /#.*|\/\/\s*[^\s0-9(].*/
EDGE.4: /({EDGE})\b/i
VERSUS.4: /(({_AGAINST})\s*)?({_DIFFICULTY})(?!{_LETTER})|{_AGAINST}/i
WORD.3: /(?<=\s)(?!({_NO_LABEL})\b)({_LETTER}{{3,}}(['’-]{_LETTER}+)*|to|of|on|in|hp|a)(?!\w)/i
ROUNDING.2: /floor|ceil|round/i
CONDITIONAL.2: /!!|(r[ro]?|!p|xo|e|cs|df|f){_NO_WORD}/i
COUNTED: /!|(k[hl]?|[dp][hl]?|b|min?|max?){_NO_WORD}/i
FAILURE: /d?f/i
DIE: /[dw]/i
SIDES: /[0-9]+|%|f/i
LABEL: /\[[^\[\]]*\]/
COMPARISON: /[<>]=?|==?/
UNEQUAL: "!="
MINUS: "-"
INT: /[0-9]+/
NAME: /{_LETTER}\w*(\.\w+)?/
_X: /x{_NO_WORD}/i
_DIVIDE: /\/\/?/
_OR.2: /or\b/i
_AND.2: /and\b/i
_NOT.2: /not\b/i

%ignore /\s+/
"""


class Parsed(NamedTuple):
    tree: Tree[Token]
    tokens: list[Token]
    text: str  # in which the tokens have their places


class Unreadable(ValueError):
    def __init__(self, rest: str) -> None:
        super().__init__(rest)
        self.rest = rest  # the text from where it stops making sense


def parse(text: str, start: Literal["notation", "rule"]) -> Parsed:
    parser = _parser().parse_interactive(text, start)
    tokens: list[Token] = []
    try:
        for token in parser.iter_parse():
            tokens.append(token)
        tree = parser.feed_eof(tokens[-1] if tokens else None)  # type: ignore[no-untyped-call]
        return Parsed(tree, tokens, text)
    except UnexpectedInput as error:
        at = error.token.start_pos if isinstance(error, UnexpectedToken) else error.pos_in_stream
        raise Unreadable(text[at:].strip()) from error


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["notation", "rule"])
