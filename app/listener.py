"""A port on which a site is served. It can be opened to the network, or shut to it, while browsers stay connected."""

import asyncio
import contextlib
import errno
import socket
import ssl
from collections.abc import AsyncIterator, Iterator

import uvicorn
from starlette.types import ASGIApp

_AFTER_A_FAILURE_S = 0.05
_LONGEST_MESSAGE = 4096  # pages send nothing over their WebSocket


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """One process has several of these, and stops them all itself."""
        yield

    def protocol(self) -> asyncio.Protocol:
        config = self.config
        return config.http_protocol_class(config=config, server_state=self.server_state, app_state={})  # type: ignore[call-arg]


class Listener:
    def __init__(self, port: int, on_the_network: bool, or_any_port: bool = False) -> None:
        try:
            self._socket = _listen(port, on_the_network)
        except OSError:
            if not or_any_port:
                raise
            self._socket = _listen(0, on_the_network)
        self.port: int = self._socket.getsockname()[1]
        self.is_on_the_network = on_the_network
        self._tls: ssl.SSLContext | None = None
        self._server: _Server | None = None
        self._accepting: asyncio.Task[None] | None = None
        self._greeting: set[asyncio.Task[None]] = set()

    @property
    def has_visitors(self) -> bool:
        return bool(self._server and self._server.server_state.connections)

    def close(self) -> None:
        self._socket.close()

    @contextlib.asynccontextmanager
    async def serving(self, site: ASGIApp, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        config = uvicorn.Config(
            site,
            log_level="warning",
            access_log=False,  # sign-in links hold secrets
            lifespan="off",
            proxy_headers=False,
            ws_max_size=_LONGEST_MESSAGE,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        config.load()
        self._tls = tls
        self._server = server = _Server(config)
        running = asyncio.create_task(server.serve(sockets=[]))
        self._accepting = asyncio.create_task(self._accept(server))
        try:
            yield
        finally:
            await self._stop_accepting()
            server.should_exit = True
            await running

    async def move(self, on_the_network: bool) -> None:
        """If that fails, it stays as it was."""
        assert self._server
        await self._stop_accepting()
        self._socket.close()
        try:
            self._socket = _listen(self.port, on_the_network)
            self.is_on_the_network = on_the_network
        except OSError:
            self._socket = _listen(self.port, self.is_on_the_network)
            raise
        finally:
            self._accepting = asyncio.create_task(self._accept(self._server))

    async def _stop_accepting(self) -> None:
        if self._accepting:
            self._accepting.cancel()
            await asyncio.wait([self._accepting])

    async def _accept(self, server: _Server) -> None:
        """On Windows, asyncio's own loop for this ends for good when a phone drops in mid-connect (WinError 64)."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(self._socket)
            except OSError as error:
                if error.errno == errno.EBADF:
                    raise
                await asyncio.sleep(_AFTER_A_FAILURE_S)
                continue
            greeting = asyncio.create_task(self._greet(server, connection))
            self._greeting.add(greeting)
            greeting.add_done_callback(self._greeting.discard)

    async def _greet(self, server: _Server, connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.get_running_loop().connect_accepted_socket(server.protocol, connection, ssl=self._tls)
        except OSError:  # also a browser that hangs up to warn of the certificate
            connection.close()


def _listen(port: int, on_the_network: bool) -> socket.socket:
    listening = socket.create_server(("0.0.0.0" if on_the_network else "127.0.0.1", port))
    listening.setblocking(False)
    return listening


def network_address() -> str:
    """Connecting a UDP socket sends nothing; it only asks the system which of its addresses faces outward."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:  # a hotspot with no route out
            return f"{socket.gethostname().partition('.')[0]}.local"
        return str(probe.getsockname()[0])
