"""The server as a process: starting, sockets, TLS and stopping."""

import asyncio
import json
import socket
import ssl
import subprocess
import sys
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
import trustme

from flowlane import Engine
from flowlane.server import Credentials, Settings, SetupError, serve
from tests.models import bpmn, process
from tests.server.mounted import ONE_JOB, POLL, problem
from tests.server.running import SERVE, environment, running_server

MODEL = {"resources": ("p.bpmn", bpmn(process(ONE_JOB)))}
START = {"processDefinitionId": "p"}
LONG_POLL = POLL | {"requestTimeout": 600_000}


def client(server, **options):
    return httpx.Client(base_url=server.url, timeout=60, trust_env=False, **options)


def send(server, path, body):
    """Sends a request without waiting for the reply."""
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    connection.request("POST", path, json.dumps(body))
    return closing(connection)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_port_in_use_gives_one_line_and_no_database(taken_port, tmp_path):
    done = subprocess.run(
        [*SERVE, "--port", str(taken_port)], cwd=tmp_path, env=environment(), capture_output=True, text=True
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert f"port {taken_port} is in use" in line


def test_a_missing_extra_gives_one_line(tmp_path):
    program = "import sys; sys.modules['uvicorn'] = None; from flowlane.cli import main; main(['serve', '--port', '0'])"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert ".[server]" in line


@pytest.mark.anyio
async def test_an_open_server_stays_on_loopback_unless_told(taken_port):
    """The port is taken, so that one which gets past the check still never listens."""
    for settings, words in (
        ({}, "--allow-unauthenticated"),
        ({"allow_unauthenticated": True}, "in use"),
        ({"credentials": Credentials(users={"a": "b"})}, "in use"),
    ):
        with pytest.raises(SetupError, match=words):
            await serve(Engine(":memory:"), Settings(host="0.0.0.0", port=taken_port, **settings))


@pytest.mark.anyio
async def test_tls_files_that_cannot_be_used_are_named(tmp_path):
    (tmp_path / "junk.pem").write_text("junk")
    for name, words in (("junk.pem", "must be PEM"), ("absent.pem", "No such file")):
        with pytest.raises(SetupError, match=f"{name}.*{words}"):
            await serve(Engine(":memory:"), Settings(port=0, tls_certificate=tmp_path / name, tls_key=tmp_path / name))


def test_tls_a_file_of_users_and_workers_of_its_own(tmp_path):
    authority, trust = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(trust)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "tls.pem")
    (tmp_path / "users").write_text("ada:x\n")
    (tmp_path / "handlers.py").write_text(
        "from flowlane import Workers\nworkers = Workers()\n"
        "@workers.worker('work')\nasync def work():\n    return {'by': 'the server'}\n"
    )
    options = [
        "--tls-cert",
        "tls.pem",
        "--tls-key",
        "tls.pem",
        "--users-file",
        "users",
        "--workers",
        "handlers:workers",
    ]
    with (
        running_server("test.db", *options, "--max-body-bytes", 10_000, cwd=tmp_path) as server,
        client(server, verify=trust, auth=("ada", "x")) as http,
    ):
        assert server.url.startswith("https://")
        assert problem(http.get("/v2/topology", auth=None))[0] == 401
        assert problem(http.post("/v2/deployments", content=b"x" * 1_000_000))[0] == 413
        http.post("/v2/deployments", files=MODEL).raise_for_status()
        reply = http.post("/v2/process-instances", json=START | {"awaitCompletion": True})
        assert reply.json()["variables"] == {"by": "the server"}


def test_a_worker_that_left_gets_no_job_and_sigterm_ends_the_polls_of_the_rest(sqlite_database):
    with running_server(sqlite_database) as server, client(server) as http:
        with send(server, "/v2/jobs/activation", LONG_POLL | {"worker": "gone"}):
            http.post("/v2/deployments", files=MODEL).raise_for_status()
        while 'outcome="CANCELLED"' not in http.get("/metrics").text:
            pass
        http.post("/v2/process-instances", json=START).raise_for_status()
        assert [job["worker"] for job in http.post("/v2/jobs/search").json()["items"]] == [""]

        with (
            send(server, "/v2/jobs/activation", LONG_POLL | {"type": "idle"}) as polling,
            send(
                server, "/v2/process-instances", START | {"awaitCompletion": True, "requestTimeout": 600_000}
            ) as awaiting,
        ):
            while http.post("/v2/jobs/search").json()["page"]["totalItems"] < 2:
                pass
            assert server.stop() == 0
            assert json.load(polling.getresponse()) == {"jobs": []}
            assert json.load(awaiting.getresponse())["title"] == "DEADLINE_EXCEEDED"
        assert server.log() == ""


@pytest.mark.anyio
async def test_two_servers_share_a_database_and_hand_each_job_out_once(database):
    instances, workers = 40, 20
    handed_out, all_done = Counter(), asyncio.Event()

    async def work(takes, completes):
        while True:
            for job in (
                await http.post(f"{takes.url}/v2/jobs/activation", json=LONG_POLL | {"timeout": 600_000})
            ).json()["jobs"]:
                handed_out[job["processInstanceKey"]] += 1
                (await http.post(f"{completes.url}/v2/jobs/{job['jobKey']}/completion")).raise_for_status()
                completed.append(job)
                if len(completed) == instances:
                    all_done.set()

    completed, secrets = [], {"FLOWLANE_CLIENTS": "shop:x"}
    with running_server(database, **secrets) as one, running_server(database, **secrets) as two:
        async with httpx.AsyncClient(timeout=100, trust_env=False, verify=False) as http, asyncio.TaskGroup() as tasks:
            issued = await http.post(
                f"{one.url}/oauth/token", data={"grant_type": "client_credentials"}, auth=("shop", "x")
            )
            http.headers["authorization"] = f"Bearer {issued.json()['access_token']}"
            (await http.post(f"{two.url}/v2/deployments", files=MODEL)).raise_for_status()
            polling = [tasks.create_task(work(*pair)) for pair in [(one, two), (two, one)] * (workers // 2)]
            replies = [
                await http.post(f"{each.url}/v2/process-instances", json=START)
                for each in (one, two) * (instances // 2)
            ]
            await all_done.wait()
            for task in polling:
                task.cancel()
            ended = await http.post(f"{one.url}/v2/process-instances/search", json={"filter": {"state": "COMPLETED"}})
    assert handed_out == {reply.json()["processInstanceKey"]: 1 for reply in replies}
    assert ended.json()["page"]["totalItems"] == instances


def test_a_header_without_end_is_refused(tmp_path):
    with running_server(tmp_path / "test.db") as server, client(server) as http:
        url = httpx.URL(server.url)
        with socket.create_connection((url.host, url.port)) as connection, pytest.raises(ConnectionError):
            connection.sendall(b"GET /health HTTP/1.1\r\nx-long: ")
            for _ in range(1_000):
                connection.sendall(b"x" * 65_536)
        assert http.post("/v2/jobs/search", content=b"{}" + b" " * 500_000).status_code == 200
