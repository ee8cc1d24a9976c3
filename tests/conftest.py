import gc
import os
import re
import shutil
import signal
import sys
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from tests.rigs.forked import quickest_launch, share_compiled_templates
from tests.rigs.server import Server

# Firefox counts a server that has stopped as the page's error.
_SERVER_IS_GONE = re.compile(
    r"Firefox can’t establish a connection to the server at ws://\S+/api/live\S*\.$"
    r"|The connection to ws://\S+/api/live\S* was interrupted while the page was loading\.$"
)
_BARE_CHROMIUM = "chromium-headless-shell"  # the same engine with no window of its own, so a page opens far sooner
_AS_WIDE_AS_CHROMIUMS = "--font-render-hinting=slight"  # or it rounds each letter's width to whole pixels
ROOT = Path(__file__).parent.parent
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # as a running table does. With Python's own, collecting is a twelfth of random play


def missing(what):
    """A skip on a developer's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def tool(name):
    return shutil.which(name) or shutil.which(name, path=ROOT / ".tools" / "bin") or missing(f"{name} is not installed")


def browser_tool(path):
    modules = ROOT / ".tools" / "browsers" / "node_modules"
    return (
        (modules / path).resolve()
        if modules.is_dir()
        else missing("the npm packages of .ci/browsers are not installed")
    )


@pytest.fixture(autouse=True)
def own_data(tmp_path, monkeypatch):
    """No test may see a real campaign, or the machine's real Bluetooth or language."""
    monkeypatch.setenv("ADRENATRAY_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en_GB")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def real_dice():
    folder = ROOT.parent / "shared" / "dice"
    return folder if folder.is_dir() else missing("needs the real photos and clips in ../shared/dice")


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    share_compiled_templates(folder)
    return folder


@pytest.fixture
def start(compiled_templates):
    """Starts servers, and checks at the end that none logged an error."""
    servers = []
    quickest = quickest_launch(compiled_templates)

    def start(*args, port=0, launch=quickest):
        servers.append(Server(*args, port=port, launch=launch))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
    assert [server.errors for server in servers if "Traceback" in server.errors] == []


@pytest.fixture
def hangups():
    """Under nohup, whatever a test starts would ignore SIGHUP too."""
    earlier = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, earlier)


@pytest.fixture
def bluez(monkeypatch):
    if sys.platform != "linux":
        missing("the fake BlueZ needs Linux")
    from tests.rigs.bluez import BlueZ

    with closing(BlueZ()) as fake:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", fake.address)
        yield fake


@pytest.fixture
def boards():
    if sys.platform == "win32":
        missing("ptys and MicroPython's unix port need Linux or macOS")
    from tests.rigs.board import Board

    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(closing(Board(*args, **more)))


def chromium(playwright, *flags, program="chromium"):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=tool(program), args=[*quiet, *flags])


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def launch(driver):
    """Each browser is started once, when a test first needs it."""

    @cache
    def launch(name):
        if name == "firefox":
            return driver.firefox.launch(channel="moz-firefox", executable_path=tool("firefox-esr"))
        if shutil.which(_BARE_CHROMIUM):
            return chromium(driver, _AS_WIDE_AS_CHROMIUMS, program=_BARE_CHROMIUM)
        return chromium(driver)

    return launch


@pytest.fixture
def browser():
    return "chromium"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("browser", ["chromium", "firefox"])


@pytest.fixture
def browse(launch, browser, request):
    """Opens pages, and checks at the end that no script failed."""
    contexts, errors = [], []

    def browse(url, width=1366, height=768, **settings):
        contexts.append(launch(browser).new_context(viewport={"width": width, "height": height}, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        page.wait_for_selector("body[data-link=up]")
        return page

    expect.set_options(timeout=20_000)
    yield browse
    for context in contexts:
        context.close()
    if request.node.get_closest_marker("stops_its_server"):
        errors = [error for error in errors if not _SERVER_IS_GONE.match(str(error))]
    assert errors == []
