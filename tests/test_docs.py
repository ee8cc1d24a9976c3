"""The manual against the program."""

import re
import shlex

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.storage.settings import Settings
from adrenatray.core.history import engine
from tests.acceptance.test_access import ALLOWED
from tests.conftest import ROOT
from tests.rigs.server import adrenatray

PAGES = {"chronicles": "chronicles", "outbreak": "outbreak", "board": "board-game", "free": "any-game"}
_SOURCES = ("app", "core", "vision", "web")
_EXTENSIONS = ("py", "js", "toml", "html", "json")


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("key", GAMES)
def test_every_ruling_is_listed_with_its_default(key):
    for field in type(GAMES[key].state().rulings).model_fields.values():
        default = {"True": "yes", "False": "no"}.get(str(field.default), str(field.default).replace("_", " "))
        assert f"| {field.title} | {default}" in page(PAGES[key])


@pytest.mark.parametrize("key", GAMES)
def test_the_example_files_import(key):
    examples = re.findall(r"```toml\n(.*?)```", page(PAGES[key]), re.DOTALL)
    assert examples
    for text in examples:
        command = "import_character" if text.startswith("name") else "import_library"
        assert engine.execute(GAMES[key], engine.new_table(GAMES[key]), command, {"text": text}).changes


def test_every_route_and_setting_is_listed():
    assert [path for method, path in ALLOWED if "/api/" in path and f"{method} {path}" not in page("api")] == []
    assert [name for name in Settings.model_fields if f"`{name}`" not in page("data")] == ["format"]


def test_the_resolve_example_is_real_output():
    command, output = re.search(r"\$ adrenatray (.*)\n(.*\n)", page("api")).groups()
    assert adrenatray(*shlex.split(command)).stdout == output


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\(([^)#]+)", path.read_text("utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == [], path.name


def test_the_example_mission_imports():
    [text] = re.findall(r"```toml\n(.*?)```", page("missions"), re.DOTALL)
    game = GAMES["chronicles"]
    assert engine.execute(game, engine.new_table(game), "import_mission", {"text": text}).changes


def test_every_function_that_the_architecture_follows_exists():
    sources = "\n".join(path.read_text("utf-8") for part in _SOURCES for path in (ROOT / part).rglob("*.py"))
    defined = set(re.findall(r"^\s*(?:async def |def |class )?(\w+)\s*[(:=\[]", sources, re.MULTILINE))
    named = re.findall(r"`(?!adrenatray)(\w+)\.(\w+)`", page("architecture"))
    assert named
    assert [f"{owner}.{name}" for owner, name in named if name not in defined and name not in _EXTENSIONS] == []
