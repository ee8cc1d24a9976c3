"""TOML files as people type them."""

import sys

import pytest

from adrenatray.core.errors import BadInput
from adrenatray.core.files import parse


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hp = 4\nname = “Ann”\n", "line 2 has curly quotes"),
        ("name = ‘Ann’", "line 1 has curly quotes"),
        ('name = "Ann”\r\nhp = 4\r\n', "line 1 has curly quotes"),
        ('hp = 4\nname = "Ann”', "line 2 has curly quotes"),
        ('skills = [\n  "Tough",\n  „Lucky“,\n]', "line 3 has curly quotes"),
        ("[“Molotov cocktail”]\n", "line 1 has curly quotes"),
        ("bonus = –1\n", "line 1 has a long dash"),
        ("hp\u00a0= 4\n", "line 1 has a special space"),
        ("{\\rtf1\\ansi name = 3}", "rich text"),
        ('name = "Ann “Ace” Lee" 4\n', "Expected newline"),
        ("hp = " + "9" * 5000, "far too long"),
        ("hp = " + "[" * 5000, "nested too deeply"),
        ("a." * 90_000 + "a = 1", "more than 50 parts"),
        ("x = {" + '"a" . ' * 30_000 + "a = 1}", "more than 50 parts"),
        ("HP = 1\nhp = 2\n", "'hp' twice"),
    ],
    ids=range(15),
)
def test_a_file_that_will_not_parse_says_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse(text)


def test_curly_quotes_and_full_stops_inside_a_text_are_kept():
    said = "“Run”, she said. " * 100
    assert parse(f'text = "{said}"') == {"text": said}


def test_the_work_on_a_file_of_many_keys_grows_no_faster_than_the_file():
    def lines_run(keys):
        count = 0

        def on_each_line(frame, event, argument):
            nonlocal count
            count += 1
            return on_each_line

        def on_each_call(frame, event, function):
            nonlocal count
            if event == "c_call" and isinstance(searched := getattr(function, "__self__", None), list):
                count += len(searched) if function.__name__ in ("count", "index") else 0

        text = "\n".join(f"k{number}=1" for number in range(keys))
        sys.settrace(on_each_line)
        sys.setprofile(on_each_call)
        try:
            assert len(parse(text)) == keys
        finally:
            sys.settrace(None)
            sys.setprofile(None)
        return count

    assert lines_run(2000) < 12 * lines_run(200)
