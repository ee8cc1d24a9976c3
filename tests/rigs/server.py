"""`adrenatray serve` or `demo` as a process of its own."""

import signal
import subprocess
import sys
import tempfile
import time
import uuid

import httpx
import psutil

ADRENATRAY = [sys.executable, "-m", "adrenatray.app"]


def adrenatray(*args, **more):
    return subprocess.run([*ADRENATRAY, *map(str, args)], capture_output=True, text=True, timeout=120, **more)


def refusal(*args):
    """The one line with which `serve` refuses to start."""
    done = adrenatray("serve", "--no-browser", *args)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    return done.stderr


def until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out waiting"
        time.sleep(0.02)
    return result


def afresh(args, errors):
    return subprocess.Popen([*ADRENATRAY, *args], stdout=subprocess.PIPE, stderr=errors, text=True)


class Server:
    def __init__(self, *args, port=0, launch=afresh):
        self._errors = tempfile.NamedTemporaryFile("w+")  # noqa: SIM115
        self.process = launch([*map(str, args), "--port", str(port), "--no-browser"], self._errors)
        self.link = next((word for word in self.process.stdout.readline().split() if word.startswith("http://")), None)
        assert self.link, self.errors
        self.url = "/".join(self.link.split("/")[:3])
        self.port = int(self.url.rpartition(":")[2])
        self.gm = self.client(self.link)

    def client(self, link=None):
        client = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        if link:
            client.get(link)
        return client

    def post(self, command, /, client=None, once=None, **args):
        return (client or self.gm).post(
            "/api/commands", json={"id": once or uuid.uuid4().hex, "name": command, "args": args}
        )

    def do(self, command, /, **args):
        response = self.post(command, **args)
        assert response.status_code == 200, response.text

    def survivor(self, name, archetype="Kendoka", weapon="Katana"):
        self.do("create_survivor", name=name, archetype=archetype, weapon=weapon)
        return list(self.state["survivors"])[-1]

    def recover(self, **choice):
        """On the recovery page."""
        self.gm.post("/rescue", params=choice).raise_for_status()
        until(lambda: "ok" in self.page("/api/health"))

    def page(self, path):
        """Empty if the port was just changing hands."""
        try:
            return self.gm.get(path).text
        except httpx.TransportError:
            return ""

    def is_connected_to(self, pid):
        """And has had time to hear what that process asks."""
        ports = [each.raddr.port for each in psutil.Process(pid).net_connections() if each.raddr]
        return self.port in ports and all(self.gm.get("/api/health").is_success for _ in range(10))

    @property
    def table(self):
        return self.gm.get("/api/state").json()["table"]

    @property
    def state(self):
        return self.table["state"]

    @property
    def characters(self):
        state = self.state
        return next(list(state[part]) for part in ("survivors", "cast", "characters") if part in state)

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(10)
        finally:
            self.process.kill()
            self.process.stdout.close()

    close = stop
