"""Input that is past its limits, for the tests of its refusal and for the benchmark of what that costs."""

import io
import socket
import struct
import zipfile
import zlib


def huge_png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", 40000, 40000, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"x")


def huge_campaign():
    """Small, until it is unpacked."""
    with (
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("journal.sqlite", "w") as file,
    ):
        for _ in range(101):
            file.write(bytes(10**7))
    return packed.getvalue()


def check_refusals(server, campaign):
    assert "1000 MB" in server.gm.post("/api/campaign", content=campaign).json()["error"]
    assert "60 characters" in server.post("create_survivor", name="x" * 61, archetype="Clerk").json()["error"]
    assert server.post("import_character", text="a = " + "[" * 90_000).status_code == 400
    as_json = {"content-type": "application/json"}
    assert server.gm.post("/api/commands", content=b"[" * 400_000, headers=as_json).status_code == 400
    for path, size in (("/api/commands", 10**6), ("/api/photo", 10**8), ("/api/campaign", 10**10)):
        with socket.create_connection(("127.0.0.1", server.port)) as raw:  # no body is ever sent
            raw.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode())
            assert raw.recv(12) == b"HTTP/1.1 413"
