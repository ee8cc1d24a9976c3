"""A person at the demo's screen."""

from collections import Counter
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.rigs.server import until

_COUNT_TOUCHES = """() => {
  window.touches = {"dial press": 0, gm: 0};
  window.counting ??= (addEventListener("click", ({ target }) => {
    if (target.closest(".dial .face")) touches["dial press"]++;
    else if (!target.closest(".dial")) touches.gm++;
  }), true);
}"""


class Seat:
    def __init__(self, server, browse):
        self.server, self.page = server, browse(server.url, 1600, 1000)

    def menu(self, opener, submit, ticks=(), within="main", **fields):
        self.page.locator(within).get_by_role("button", name=opener, exact=True).click()
        button = self.page.locator(":popover-open").get_by_role("button", name=submit, exact=True)
        form = button.locator("xpath=ancestor::form")
        for name, value in fields.items():
            field = form.locator(f"[name={name}]")
            if field.evaluate("it => !!it.options"):
                field.select_option(str(value))
            else:
                field.evaluate("it => { it.value = '' }")  # in Firefox, `fill` adds to a number that is there
                field.fill(str(value))
        for label in ticks:
            form.locator("input").and_(form.get_by_label(label)).check()
        button.click()
        expect(self.page.locator(".menu:popover-open")).to_have_count(0)

    def open_the_menu(self):
        """Of what is seldom needed."""
        self.page.locator("#scene").get_by_role("button", name="Menu", exact=True).click()

    def press(self, who, shows=None):
        self.page.click(f"#dial-{who} .face")
        if shows:
            expect(self.page.locator(f"#dial-{who} .stencil")).to_have_text(shows)

    def take_the_tray(self, who):
        """While several may throw."""
        self.press(who)
        expect(self.page.locator(f"#dial-{who}")).to_contain_text("Throw!")

    def turn(self, who, clicks, shows):
        expect(self.page.locator(f"#dial-{who} .stencil")).not_to_have_text("Reroll")
        for _ in range(clicks):
            self.page.click(f"#dial-{who} .up")
        expect(self.page.locator(f"#dial-{who} .stencil")).to_have_text(shows)

    def answer(self, label):
        self.page.locator(".prompt").get_by_role("button", name=label).first.click()

    def throw(self, asks, **faces):
        expect(self.page.locator("#asks")).to_have_text(asks)
        self.reroll(**faces)

    def reroll(self, **faces):
        before = self.server.table["roll"]
        self.server.do("demo.throw", faces=faces)
        until(lambda: self.server.table["roll"] != before, 40)
        while (roll := self.server.table["roll"]) and any(die["doubt"] for die in roll["dice"]):
            self._answer_the_reader(roll, faces)

    def _answer_the_reader(self, roll, faces):
        """With the face that is really up. This counts as a touch of the GM's."""
        doubted = next(die for die in roll["dice"] if die["doubt"])
        this_throw = {die["seen"] for die in roll["throws"][-1]["dice"]}
        settled = [die for die in roll["dice"] if die["seen"] in this_throw and not die["doubt"]]
        left = Counter((kind, face) for kind, each in faces.items() for face in each)
        left -= Counter((die["kind"], die["face"]) for die in settled)
        kind, face = max(left, key=lambda each: (each[0] == doubted["kind"], each[1] == doubted["face"]))
        self.server.do("correct", roll=roll["id"], index=roll["dice"].index(doubted), kind=kind, face=face)
        self.page.evaluate("window.touches && touches.gm++")

    def numbers(self, who, *fields):
        def are(*values):
            for field, value in zip(fields, values, strict=True):
                expect(self.page.locator(f"#{who}-{field}")).to_have_value(str(value))

        return SimpleNamespace(are=are)

    def count_touches(self):
        """Turning a dial and pressing it are one touch, so presses are what is counted."""
        self.page.evaluate(_COUNT_TOUCHES)

    def touches(self):
        return self.page.evaluate("touches")
