"""A stand-in on loopback for one Discord channel and its webhook, as Discord's API reference describes them."""

import itertools
import json
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.rigs.server import until

TOKEN = "stand-in_Token-0123456789"
DROP = "drop"  # in place of a status: the connection is cut


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    payload: dict
    files: dict


class Recorder:
    """Takes any request, and keeps it."""

    def __init__(self):
        self.requests = []
        recorder = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                request = _read(self)
                recorder.requests.append(request)
                status, body, headers = recorder.answer(request)
                if status == DROP:
                    return
                content = b"" if body is None else json.dumps(body).encode()
                self.send_response(status)
                for name, value in (headers | {"content-length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = do_PATCH = do_DELETE = serve

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, request):
        return 200, None, {}

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class Discord(Recorder):
    def __init__(self):
        super().__init__()
        self.token = TOKEN
        self.messages = {}  # the request that last wrote each, by id
        self.next_answers = []
        self.offences = []  # whatever the real one would refuse, or punish
        self.is_down = False
        self.uses_up_the_limit = False
        self._ids = itertools.count(1000)
        self._not_before = 0
        self._may_answer = threading.Event()
        self._may_answer.set()

    @property
    def address(self):
        return f"{self.url}/api/webhooks/42/{self.token}"

    @property
    def texts(self):
        return [message.payload["content"] for message in list(self.messages.values())]

    def limit_the_next(self, seconds):
        self.next_answers.append((429, {"message": "You are being rate limited.", "retry_after": seconds}))

    @contextmanager
    def stalling(self):
        self._may_answer.clear()
        try:
            yield
        finally:
            self._may_answer.set()

    def until_asked(self, times=1):
        """Again, from now on."""
        had = len(self.requests)
        until(lambda: len(self.requests) >= had + times)

    def answer(self, request):
        self._may_answer.wait(60)
        if self.is_down:
            return DROP, None, {}
        if time.monotonic() < self._not_before:
            self.offences.append("it did not wait")
        if not request.headers["user-agent"].startswith("DiscordBot ("):
            self.offences.append("no proper User-Agent")
        status, body = self.next_answers.pop(0) if self.next_answers else self._carry_out(request)
        if status == 429:
            self._not_before = time.monotonic() + body["retry_after"]
        if self.uses_up_the_limit:
            self._not_before = time.monotonic() + 0.3
            return status, body, {"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "0.3"}
        return status, body, {"x-ratelimit-remaining": "4", "x-ratelimit-reset-after": "600"}

    def _carry_out(self, request):
        webhook, _, message = request.path.partition("/messages/")
        if webhook != f"/api/v10/webhooks/42/{self.token}":
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if request.method == "GET":
            return 200, {"id": "42", "name": "Dice <tray>"}
        if message and message not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        if request.method == "DELETE":
            del self.messages[message]
            return 204, None
        self._judge(request)
        message = message or str(next(self._ids))
        self.messages[message] = request
        if request.method == "POST" and request.query.get("wait") != "true":
            return 204, None
        return 200, {"id": message}

    def _judge(self, request):
        payload = request.payload
        if payload.get("allowed_mentions") != {"parse": []}:
            self.offences.append("it could ping")
        if not 0 < len(payload["content"]) <= 2000:
            self.offences.append("its content is empty or too long")
        if [each["filename"] for each in payload["attachments"]] != list(request.files):
            self.offences.append("its attachments are not its files")


def _read(handler):
    body = handler.rfile.read(int(handler.headers.get("content-length", 0)))
    kind = handler.headers.get("content-type", "")
    payload, files = {}, {}
    if kind == "application/json":
        payload = json.loads(body)
    elif kind.startswith("multipart/form-data"):
        for part in BytesParser(policy=HTTP).parsebytes(f"content-type: {kind}\r\n\r\n".encode() + body).iter_parts():
            if part.get_param("name", header="content-disposition") == "payload_json":
                payload = json.loads(part.get_payload(decode=True))
            else:
                files[part.get_filename()] = part.get_payload(decode=True)
    address = urlsplit(handler.path)
    return Request(handler.command, address.path, dict(parse_qsl(address.query)), handler.headers, payload, files)
