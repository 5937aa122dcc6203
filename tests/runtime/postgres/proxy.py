"""Stands between a node and its server, to hold up or cut the connection at the end of a round."""

import asyncio
from contextlib import suppress

_ENDS_OF_ROUNDS = (b"SELECT commit_", b"SELECT obstacle_")
_IDLE = b"Z\0\0\0\5I"  # the server's message that it is ready, and outside any transaction


class Proxy:
    def __init__(self, host, port):
        self._upstream = (host, port)
        self._trap = None
        self._links = {}
        self.rounds = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for link in self._links:
            link.cut()
        await asyncio.gather(*self._links.values())

    async def hold(self, call):
        """Runs the call until its round is about to be sent. Gives the connection, and the call's task."""
        trap = self._trap = asyncio.get_running_loop().create_future()
        task = asyncio.ensure_future(call)
        return await trap, task

    def fall_silent(self):
        """The present connections stay open, and pass nothing more on."""
        for link in self._links:
            link.held = b""

    def refuse_connections(self):
        self._server.close()

    async def accept_connections(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)

    async def _serve(self, from_node, to_node):
        host, port = self._upstream
        is_socket = host.startswith("/")
        opening = asyncio.open_unix_connection(f"{host}/.s.PGSQL.{port}") if is_socket else None
        from_server, to_server = await (opening or asyncio.open_connection(host, port))
        link = Link(to_node, to_server)
        self._links[link] = asyncio.current_task()
        await asyncio.gather(self._pass_requests(from_node, link), link.pass_answers(from_server))

    async def _pass_requests(self, from_node, link):
        with suppress(ConnectionError):
            while data := await from_node.read(1 << 20):
                if any(end in data for end in _ENDS_OF_ROUNDS):
                    self.rounds += 1
                    if trap := self._trap:
                        self._trap, link.held = None, b""
                        trap.set_result(link)
                link.send(data)
        if link.held is None:
            link.cut()


class Link:
    def __init__(self, to_node, to_server):
        self._to_node = to_node
        self._to_server = to_server
        self._answered = asyncio.Event()
        self.held = None

    def send(self, data):
        if self.held is None:
            self._to_server.write(data)
        else:
            self.held += data

    def release(self):
        self._to_server.write(self.held)
        self.held = None

    def send_all_but_commit(self):
        self._to_server.write(self.held[: self.held.rindex(b"\0/* flowlane") - len(b"P....")])

    async def release_and_wait(self):
        self._answered.clear()
        self._to_server.write(self.held)
        await self._answered.wait()

    async def commit_unheard(self):
        """The server commits, and only then the node finds that it has lost the connection."""
        to_node, self._to_node = self._to_node, None
        await self.release_and_wait()
        to_node.close()

    def cut_node_off(self):
        if self._to_node:
            self._to_node.close()
        self._to_node = None

    def cut(self):
        self.cut_node_off()
        self._to_server.close()

    async def pass_answers(self, from_server):
        with suppress(ConnectionError):
            while data := await from_server.read(1 << 20):
                if self._to_node:
                    self._to_node.write(data)
                if data.endswith(_IDLE):
                    self._answered.set()
        self.cut()
