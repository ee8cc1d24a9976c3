"""What djLint does not hold the templates to."""

from tests.conftest import ROOT

_LONGEST_LINE = 120


def test_no_line_of_a_template_is_too_long():
    templates = sorted((ROOT / "web" / "templates").glob("*.html"))
    too_long = [
        f"{template.name}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text("utf-8").splitlines(), 1)
        if len(line) > _LONGEST_LINE
    ]
    assert templates
    assert too_long == []
