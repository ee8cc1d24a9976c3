"""Says why a stream will not open, which FFmpeg does not tell OpenCV."""

import http.client
import socket
import ssl
from base64 import b64encode
from http import HTTPStatus
from urllib.parse import SplitResult, unquote, urlsplit

from adrenatray.core.text.message import Message, worded
from adrenatray.vision.cameras.video import OPEN_S

_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
_SHUT_OUT = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}
_LONGEST_LINE = 200


def why_no_stream(name: str, tried: list[str]) -> Message:
    """The addresses `tried` differ only in their paths."""
    try:
        address = urlsplit(tried[0])
        statuses = [_status(urlsplit(url)) for url in tried]
    except socket.gaierror:
        return worded("{name} is not known on this network: check the address", name=name)
    except ConnectionRefusedError:
        return worded("{name} refuses the connection: check the port, and that the camera's app is sending", name=name)
    except (ssl.SSLError, http.client.BadStatusLine):
        return worded(
            "{name} answers, but not as that kind of stream: check the port, and the start of the address", name=name
        )
    except ValueError:
        return worded("{name} is not an address: it should look like 192.168.1.20:8080", name=name)
    except OSError:
        return worded("{name} does not answer: check the address, and that both are on the same Wi-Fi", name=name)
    if _SHUT_OUT.intersection(statuses):
        return _why_shut_out(name, address)
    if max(statuses) >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return worded("{name} answers, but is busy or not sending", name=name)
    return worded("{name} answers, but has no video at that address: check what follows the port", name=name)


def _why_shut_out(name: str, address: SplitResult) -> Message:
    if not address.username:
        return worded(
            "{name} wants a user name and password: give them as {scheme}://name:password@ before the address",
            name=name,
            scheme=address.scheme,
        )
    if address.scheme.startswith("rtsp"):  # such cameras take only a digest, so they refuse our plain password anyway
        return worded("{name} refuses that user name or password, or has no video at that path", name=name)
    return worded("{name} refuses that user name or password", name=name)


def _status(address: SplitResult) -> int:
    """One request, in the form that HTTP and RTSP share."""
    host = address.hostname
    if not host or address.scheme not in _PORTS:
        raise ValueError(address.scheme)
    with socket.create_connection((host, address.port or _PORTS[address.scheme]), OPEN_S) as plain:
        link = _unchecked_tls().wrap_socket(plain, server_hostname=host) if address.scheme.endswith("s") else plain
        with link, link.makefile("rb") as answer:
            link.sendall("\r\n".join([*_request(address), "", ""]).encode())
            line = answer.readline(_LONGEST_LINE).decode("latin-1")
    _, _, rest = line.partition(" ")
    if not rest[:3].isdecimal():
        raise http.client.BadStatusLine(line)
    return int(rest[:3])


def _request(address: SplitResult) -> list[str]:
    place = address.netloc.rpartition("@")[2]
    target = address._replace(scheme="", netloc="", fragment="").geturl() or "/"
    if address.scheme.startswith("rtsp"):
        lines = [f"DESCRIBE {address.scheme}://{place}{target} RTSP/1.0", "CSeq: 1"]
    else:
        lines = [f"GET {target} HTTP/1.1", f"Host: {place}"]
    if address.username:
        credentials = unquote(f"{address.username}:{address.password or ''}")
        lines.append(f"Authorization: Basic {b64encode(credentials.encode()).decode()}")
    return lines


def _unchecked_tls() -> ssl.SSLContext:
    """Cameras sign their own certificates."""
    context = ssl.create_default_context()
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
