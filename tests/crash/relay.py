"""The network between the bot and PostgreSQL, which a test can break without disturbing the server."""

import asyncio
import socket
import time
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import make_url


@dataclass
class Trap:
    """Breaks the connection that next prepares `statement`: there and then, or when it goes on to commit."""

    statement: bytes
    commits: bool = False
    """Whether the server still gets the COMMIT, so that only its answer is lost."""
    at_commit: bool = True
    hangs: bool = False
    sprung: bool = False


@dataclass(eq=False)
class _Link:
    bot: asyncio.StreamWriter
    server: asyncio.StreamWriter
    trap: Trap | None = None
    hung: bool = False

    def cut(self):
        self.bot.transport.abort()
        self.server.close()


class Relay:
    def __init__(self, server_url):
        self._server = make_url(server_url)
        self._links = set()
        self._hanging = False
        self._busy_at = 0
        self.trap = None
        self.transactions = 0
        # Keeps the port ours while nothing listens on it.
        self._holder = socket.socket()
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self._holder.bind(("127.0.0.1", 0))
        self.port = self._holder.getsockname()[1]
        self.url = self._server.set(host="127.0.0.1", port=self.port).render_as_string(hide_password=False)
        self._listener = None

    async def come_back(self):
        """New connections work. Those that hung stay hung, as after a failover."""
        self._hanging = False
        if self._listener is None:
            self._listener = await asyncio.start_server(self._accept, "127.0.0.1", self.port, reuse_port=True)

    def go_away(self):
        if self._listener:
            self._listener.close()
            self._listener = None
        self.cut()

    def cut(self):
        for link in self._links:
            link.cut()

    def hang(self):
        self._hanging = True
        for link in self._links:
            link.hung = True

    async def quiet(self):
        """Moving the clock on in the middle of an exchange would time it out."""
        give_up = time.monotonic() + 1
        await asyncio.sleep(0.04)
        while time.monotonic() < min(self._busy_at + 0.06, give_up):
            await asyncio.sleep(0.01)

    def close(self):
        self.go_away()
        self._holder.close()

    async def _accept(self, from_bot, to_bot):
        self._busy_at = time.monotonic()
        from_server, to_server = await asyncio.open_connection(self._server.host, self._server.port or 5432)
        self._links.add(link := _Link(to_bot, to_server, hung=self._hanging))
        await asyncio.gather(self._carry(link, from_bot, to_server), self._carry(link, from_server, to_bot))
        self._links.discard(link)
        link.cut()

    async def _carry(self, link, source, sink):
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                self._busy_at = time.monotonic()
                self.transactions += b"COMMIT;" in data and sink is link.server
                if not link.hung and not (sink is link.server and self._springs(link, data)):
                    sink.write(data)
        if not link.hung:
            link.cut()

    def _springs(self, link, data):
        trap = self.trap
        if trap and trap.statement in data:
            link.trap = trap
        if not trap or trap.sprung or link.trap is not trap or (trap.at_commit and b"COMMIT;" not in data):
            return False
        trap.sprung = link.hung = True
        if trap.commits:
            link.server.write(data)
        if not trap.hangs:
            link.cut()
        return True
