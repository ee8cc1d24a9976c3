"""A page whose commands, answers or drawings are on their way for as long as a test likes."""

from tests.rigs.server import until

_HOLDING = """
window.now = 0;
performance.now = () => now;
window.link = { holds: "", held: [] };
const pass = (what, go) => (link.holds === what ? link.held.push(go) : go());
const passing = (what) => new Promise((go) => pass(what, go));
const realFetch = fetch;
window.fetch = async (...args) => {
  await passing("command");
  const answer = await realFetch(...args);
  await passing("answer");
  return answer;
};
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(hear) { set.call(this, hear && ((message) => pass("drawing", () => hear(message)))); },
});
"""
LEGS = ("command", "answer", "drawing")


class SlowLink:
    """The page's clock stands still too, so that no pause between two keys is too long on a busy machine."""

    def __init__(self, page):
        self._page = page
        page.add_init_script(f"{{ {_HOLDING} }}")
        page.reload()
        page.wait_for_selector("body[data-link=up]")

    def hold(self, leg):
        self._page.evaluate("leg => { link.holds = leg }", leg)

    def until_held(self):
        until(lambda: self._page.evaluate("link.held.length"))

    def let_go(self, then_hold=""):
        self.until_held()
        self._page.evaluate("leg => { link.holds = leg; link.held.splice(0).forEach((go) => go()) }", then_hold)

    def pause(self, seconds):
        self._page.evaluate("ms => { now += ms }", seconds * 1000)
