"""Follows a running table, as a program does by the feed and as a page does by its WebSocket."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect


@contextmanager
def listening(client, last_event_id=None, **params):
    """Yields each event with its id."""

    def events(lines):
        event_id = None
        for line in lines:
            if line.startswith("id: "):
                event_id = line[4:]
            elif line.startswith("data: "):
                yield event_id, json.loads(line[6:])

    headers = {"Last-Event-ID": last_event_id} if last_event_id else {}
    with client.stream("GET", "/api/events", headers=headers, params=params) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield events(response.iter_lines())


def gist(event):
    return event["type"], event["id"], event["roll"] and event["roll"]["total"]


def live(server, page="gm", client=None, **more):
    cookies = "; ".join(f"{name}={value}" for name, value in (client or server.gm).cookies.items())
    headers = {"Cookie": cookies} if cookies else {}
    return connect(f"ws://127.0.0.1:{server.port}/api/live?page={page}", additional_headers=headers, proxy=None, **more)
