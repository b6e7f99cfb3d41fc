"""A person at the web app, and the server that they talk to."""

import threading
from contextlib import contextmanager
from functools import cache

from playwright.sync_api import expect

from platewise_infra.cloud import CHECKOUT
from platewise_infra.local.server import listen, server_for
from tests.support.people import ok, sign_up

PATIENCE_MS = 45_000
# Drawings, and the later rows of long lists, cost axe seconds and add nothing.
_REPEATS = [
    ".plate",
    ".tile:nth-child(n+4)",
    ".item:nth-child(n+3)",
    "section > details:nth-of-type(n+2):not([open])",
]
_AUDIT = """async (exclude) => {
    const options = { resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ exclude }, options);
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""

_NO_WRITES = """{
  const send = window.fetch;
  window.fetch = (url, options) =>
    (options?.method ?? "GET") === "GET" || sessionStorage.signal
      ? send(url, options)
      : Promise.reject(new TypeError("No signal"));
}"""


@contextmanager
def serving(stack):
    with listen(0) as listener:
        server = server_for(stack.gateway)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        yield address
        server.should_exit = server.force_exit = True
        thread.join()


@cache
def _axe():
    return (CHECKOUT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


class Visitor:
    def __init__(self, context, url, name, api):
        self.url, self.name, self.api = url, name, api
        self.problems = []
        # Chromium logs every refused request; a test names the refusals that it means to meet.
        self.expected = []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._on_console)
        context.on("request", self._on_request)
        self.dialog = self.page.get_by_role("dialog").last

    def _on_console(self, message):
        if message.type == "error" and not any(text in message.text for text in self.expected):
            self.problems.append(f"{message.text} {message.location['url']}")

    def _on_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:")):
            self.problems.append(f"An outside request: {request.url}")

    def read(self, path):
        return ok(self.api.get(f"/api/v1{path}"))

    def with_week(self, **profile):
        sign_up(self.api, **profile)
        self.plan = ok(self.api.post("/api/v1/plans", json={"seed": 1}), 201)["plan"]
        return self

    def sign_in(self, path=""):
        self.page.goto(f"{self.url}/#/{path}")
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Continue")
        expect(self.page.locator("main[data-page], main.onboarding")).to_be_visible()
        return self

    def open(self, path):
        self.page.goto(f"{self.url}/#/{path}")
        name = path.split("/")[0]
        expect(self.page.locator(f"main[data-page={name}]:not([aria-busy]) h1")).to_be_visible()
        expect(self.page.get_by_text("That didn't work")).to_have_count(0)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True).last
        box.fill(text)
        box.press("Enter")

    def say(self, text):
        """Sends a chat message, and gives the coach's reply."""
        replies = self.page.locator("div.message.assistant")
        expect(replies.first).to_be_attached()
        before = replies.count()
        self.type("Message", text)
        expect(replies).to_have_count(before + 1)
        return replies.last

    def lose_the_signal(self):
        """The browser's pretence can lapse for a moment in a reload, so writes are held too."""
        self.page.context.set_offline(True)
        self.page.add_init_script(_NO_WRITES)
        self.expected.append("ERR_INTERNET_DISCONNECTED")

    def regain_the_signal(self):
        self.page.evaluate("sessionStorage.signal = 'back'")
        self.page.context.set_offline(False)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def audit(self):
        """No serious finding from axe, and nothing wider than the screen."""
        if not self.page.evaluate("'axe' in window"):
            # Through the debugger, which the page's policy does not bind.
            self.page.evaluate(f"{_axe()};null")
        assert self.page.evaluate(_AUDIT, _REPEATS) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
