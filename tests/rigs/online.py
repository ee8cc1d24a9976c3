"""A table that other programs use, on loopback alone."""

import json

from tests.rigs.in_process import InProcess
from tests.rigs.server import until


class OnlineTable(InProcess):
    def __init__(self, data, game="free"):
        super().__init__(data, phones=False, game=game)

    def let_programs_ask(self):
        """The key of the asking link."""
        self.gm.post("/api/asking", json={"on": True}).raise_for_status()
        return json.loads((self.data / "access.json").read_text())["asking"]

    def throw(self, **faces):
        """Returns the id of the roll that it is for. With none open, it is the GM's own."""
        roll = self.table["roll"]
        dice = [{"kind": kind, "face": face} for kind, each in faces.items() for face in each]
        answer = self.post("throw", thrown={"dice": dice})
        assert answer.is_success, answer.text
        return roll["id"] if roll else answer.json()["roll"]

    def until_all_is_sent(self):
        until(lambda: "Nothing is waiting to be sent" in self.page("/online"))
