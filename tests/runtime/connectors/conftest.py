import asyncio
import json
import ssl
from dataclasses import dataclass
from xml.sax.saxutils import quoteattr

import pytest
import trustme

from flowlane.connectors.http import JOB_TYPE, http_connector


@dataclass
class Seen:
    method: str
    target: str
    headers: dict
    body: bytes


class Server:
    """Answers on loopback with what `replies` holds for a path: (status, headers, body), or a function for that."""

    def __init__(self):
        self.seen = []
        self.replies = {}

    async def start(self, tls=None):
        self.listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls)
        self.port = self.listener.sockets[0].getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        return self

    async def _serve(self, reader, writer):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        request = Seen(*first.split()[:2], headers, await reader.readexactly(int(headers.get("content-length", 0))))
        self.seen.append(request)
        reply = self.replies.get(request.target.partition("?")[0], (200, {}, {"ok": True}))
        reply = reply(request) if callable(reply) else reply
        if reply is None:
            await reader.read()  # until the client gives up
        elif isinstance(reply, bytes):
            writer.write(reply)
        else:
            status, headers, body = reply
            if not isinstance(body, bytes):
                headers, body = {"Content-Type": "application/json", **headers}, json.dumps(body).encode()
            headers = {**headers, "Content-Length": len(body), "Connection": "close"}
            head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            writer.write(f"HTTP/1.1 {status} Said\r\n{head}\r\n".encode() + body)
        writer.close()


@pytest.fixture
async def server():
    started = await Server().start()
    yield started
    started.listener.close()


@pytest.fixture
async def other_server():
    started = await Server().start()
    yield started
    started.listener.close()


@pytest.fixture
async def tls_server():
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    started = await Server().start(context)
    started.trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(started.trust)
    yield started
    started.listener.close()


@pytest.fixture
def call(shop, server):
    """Runs one connector task, with the inputs as the element template maps them, until nothing more happens."""

    async def run(inputs=None, *, headers=None, retries=1, **options):
        shop.engine.include(http_connector(**options))
        inputs = {"url": server.url, **(inputs or {})}
        mappings = "".join(
            f"<zeebe:input source={quoteattr('=' + json.dumps(value, ensure_ascii=False))} target='{name}'/>"
            for name, value in inputs.items()
        )
        headers = {"resultVariable": "result", **(headers or {})}
        entries = "".join(f"<zeebe:header key='{name}' value={quoteattr(value)}/>" for name, value in headers.items())
        await shop.deploy(f"""
            <startEvent id="start"/>
            <job id="call" type="{JOB_TYPE}" retries="{retries}">
              <zeebe:ioMapping>{mappings}</zeebe:ioMapping><zeebe:taskHeaders>{entries}</zeebe:taskHeaders>
            </job>
            <boundaryEvent id="caught" attachedToRef="call">
              <errorEventDefinition/><zeebe:ioMapping><zeebe:output source="=why" target="why"/></zeebe:ioMapping>
            </boundaryEvent>
            start -> call
        """)
        instance = await shop.start()
        await shop.engine.settle()
        return instance

    return run


@pytest.fixture
def database(sqlite_database):
    """The connector does not depend on the store."""
    return sqlite_database
