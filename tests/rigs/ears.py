"""Someone who has only a keyboard and a screen reader: the live regions, and the accessibility tree at the focus."""

from tests.rigs.server import until

_LISTEN = """() => {
  window.heard = [];
  window.spoken = [];
  speechSynthesis.speak = ({ text, lang }) => text && spoken.push({ text, lang });
  const regions = "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log], output:not([aria-live])";
  function hear(node) {
    const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
    if (element?.closest(regions) && element.checkVisibility()) heard.push(node.textContent.trim());
    else node.querySelectorAll?.(regions).forEach(hear);
  }
  new MutationObserver((changes) => {
    for (const each of changes) (each.type === "childList" ? [...each.addedNodes] : [each.target]).forEach(hear);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
_MOST_TABS = 80


def land(server, *dice, kind="ordinary"):
    """As the camera reports a throw. Each die is its face, or else its fields."""
    fields = [die if isinstance(die, dict) else {"face": die} for die in dice]
    server.do("throw", thrown={"source": "camera", "dice": [{"kind": kind, **die} for die in fields]})


class Ears:
    def __init__(self, page):
        self.page = page
        page.evaluate(_LISTEN)

    def hears(self, *lines):
        """These, in this order, and nothing else since the last time."""
        self._gets("heard", len(lines))
        heard = self.page.evaluate("heard.splice(0)")
        assert heard == list(lines), heard

    def is_told_aloud(self, *lines, lang="en"):
        self._gets("spoken", len(lines))
        spoken = self.page.evaluate("spoken.splice(0)")
        assert [each["text"] for each in spoken] == list(lines), spoken
        assert all(each["lang"].startswith(lang) for each in spoken)

    def _gets(self, kept_in, count):
        try:
            until(lambda: self.page.evaluate(f"{kept_in}.length") >= count)
        except AssertionError as error:
            error.add_note(f"So far: {self.page.evaluate(kept_in)}")
            raise

    @property
    def focus(self):
        """Its role and its name, as in `button "Roll…"`. Empty if it has been lost."""
        focused = self.page.locator(":focus")
        return focused.aria_snapshot().splitlines()[0].removeprefix("- ").lstrip("'") if focused.count() else ""

    def is_on(self, control):
        assert self.focus.startswith(control), self.focus

    def tabs_to(self, control):
        passed = []
        while not self.focus.startswith(control):
            assert len(passed) < _MOST_TABS, passed
            passed.append(self.focus)
            self.page.keyboard.press("Tab")

    def presses(self, control, key="Space"):
        self.tabs_to(control)
        self.page.keyboard.press(key)
