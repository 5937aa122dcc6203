"""Who gets in."""

import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest

from flowlane import Engine
from flowlane.server import Credentials, Settings, SetupError
from tests.server.mounted import client_for, problem

pytestmark = pytest.mark.anyio
FORBIDDEN, UNAUTHORIZED = (403, "FORBIDDEN"), (401, "UNAUTHORIZED")
CREDENTIALS = Credentials(users={"ada": "pässword:1"}, clients={"shop": "a+b c", "other": "x"})
GRANT = {"grant_type": "client_credentials"}


@pytest.fixture
async def engine():
    async with Engine(":memory:") as engine:
        yield engine


@pytest.fixture
def http(engine):
    return client_for(engine, credentials=CREDENTIALS)


async def token_from(http):
    reply = await http.post("/oauth/token", data=GRANT | {"client_id": "shop", "client_secret": "a+b c"})
    return reply.json()["access_token"]


async def with_token(http, token):
    return await http.get("/v2/authentication/me", headers={"authorization": f"Bearer {token}"})


async def test_an_open_server_answers_only_to_names_that_a_stranger_cannot_own(engine):
    http = client_for(engine, allowed_hosts=["Engine.test"])
    for host in ("localhost", "app.localhost:1", "127.0.0.1:8080", "[::1]:8080", "engine.test:8080"):
        assert (await http.get("/v2/topology", headers={"host": host})).status_code == 200
    for host in ("elsewhere.test", "localhost.elsewhere.test", "127.0.0.1.elsewhere.test:8080", ""):
        for path in ("/v2/topology", "/", "/metrics"):
            assert problem(await http.get(path, headers={"host": host})) == FORBIDDEN


async def test_a_server_with_credentials_answers_to_any_name_unless_some_are_listed(engine, http):
    request = {"url": "/health", "headers": {"host": "engine.test"}}
    assert (await http.get(**request)).status_code == 200
    assert (
        problem(await client_for(engine, credentials=CREDENTIALS, allowed_hosts=["a.test"]).get(**request)) == FORBIDDEN
    )


async def test_pages_of_other_origins_are_refused_unless_allowed(engine):
    http = client_for(engine, credentials=CREDENTIALS, allowed_origins=["https://tasks.test"])

    async def signal(origin):
        body = {"signalName": "a"}
        return await http.post("/v2/signals/broadcast", json=body, headers={"origin": origin}, auth=("other", "x"))

    for origin in ("https://elsewhere.test", "null", "http://localhost:3000", "http://tasks.test"):
        assert problem(await signal(origin)) == FORBIDDEN
    assert (await signal("http://localhost:8080")).status_code == 200
    assert (await signal("https://tasks.test")).headers["access-control-allow-origin"] == "https://tasks.test"
    asking = {"origin": "https://tasks.test", "access-control-request-method": "POST"}
    assert (await http.options("/v2/signals/broadcast", headers=asking)).status_code == 200


async def test_an_open_server_ignores_authorization(engine):
    for value in ("", "Basic ZGVtbzpkZW1v", "Bearer x"):
        assert (await client_for(engine).get("/v2/topology", headers={"authorization": value})).status_code == 200


async def test_all_but_the_probes_need_credentials(http):
    for path in ("/v2/topology", "/v2/nothing", "/metrics", "/", "/console/api/anything", "/health/x"):
        response = await http.get(path)
        assert problem(response) == UNAUTHORIZED
        assert response.headers["www-authenticate"].startswith("Basic ")
    assert [(await http.get(path)).status_code for path in ("/health", "/ready", "/v2/status")] == [200, 200, 204]


async def test_basic_takes_users_and_clients(http):
    for name, secret in (("ada", "pässword:1"), ("shop", "a+b c")):
        assert (await http.get("/v2/authentication/me", auth=(name, secret))).json()["username"] == name
        assert (await http.get("/", auth=(name, secret))).status_code == 200
    for wrong in (("ada", "x"), ("ada", ""), ("nobody", ""), ("", "")):
        assert problem(await http.get("/v2/topology", auth=wrong)) == UNAUTHORIZED
    for value in (b"Basic", b"Basic !", b"Basic /w==", b"Basic \xe9", b"Bearer", b"Bearer \xe9.\xe9.\xe9", b"Digest a"):
        assert problem(await http.get("/v2/topology", headers={b"authorization": value})) == UNAUTHORIZED


async def test_the_token_endpoint_takes_a_form_or_a_header(http):
    for secret in ("a+b c", "a%2Bb+c"):
        reply = (await http.post("/oauth/token", data=GRANT, auth=("shop", secret))).json()
        assert (reply["token_type"], reply["expires_in"]) == ("Bearer", 3600)
        assert (await with_token(http, reply["access_token"])).json()["username"] == "shop"
    for form, expected in (
        (GRANT, (401, "invalid_client")),
        (GRANT | {"client_id": "shop", "client_secret": "x"}, (401, "invalid_client")),
        (GRANT | {"client_id": "ada", "client_secret": "pässword:1"}, (401, "invalid_client")),
        ({"grant_type": "password"}, (400, "unsupported_grant_type")),
    ):
        response = await http.post("/oauth/token", data=form)
        assert (response.status_code, response.json()["error"]) == expected
    assert (await http.post("/oauth/token", content=b"x" * 100_000)).status_code == 413


async def test_a_token_of_the_first_release_is_still_taken(http, monkeypatch):
    token = (
        "eyJhbGciOiAiSFMyNTYiLCAidHlwIjogIkpXVCJ9."
        "eyJpc3MiOiAiZmxvd2xhbmUiLCAic3ViIjogInNob3AiLCAiaWF0IjogMTgwMDAwMDAwMCwgImV4cCI6IDE4MDAwMDM2MDB9."
        "4p5I8D_v6PU0YQZGRgHAq_V6BdIe3n21pCEu-M8i3Xw"
    )
    monkeypatch.setattr("time.time", lambda: 1_800_000_001)
    assert (await with_token(http, token)).json()["username"] == "shop"


async def test_a_token_holds_wherever_its_secret_does_until_it_expires(engine, http, monkeypatch):
    token = await token_from(http)
    assert (await with_token(client_for(engine, credentials=CREDENTIALS), token)).status_code == 200
    rotated = client_for(engine, credentials=Credentials(clients={"shop": "new"}))
    assert problem(await with_token(rotated, token)) == UNAUTHORIZED

    head, claims, signature = token.split(".")
    claims = json.loads(urlsafe_b64decode(claims + "=="))
    for changed in (claims | {"sub": "other"}, claims | {"exp": 2**40}, claims | {"sub": []}, []):
        encoded = urlsafe_b64encode(json.dumps(changed).encode()).decode().rstrip("=")
        for altered in (f"{head}.{encoded}.{signature}", f"{head}.{encoded}."):
            assert problem(await with_token(http, altered)) == UNAUTHORIZED

    monkeypatch.setattr(time, "time", lambda: claims["exp"])
    assert "expired" in (await with_token(http, token)).json()["detail"]


async def test_a_large_body_is_refused_before_it_has_all_arrived(engine):
    http, sent = client_for(engine, max_body_bytes=1000), []

    async def chunks():
        yield b'--x\r\ncontent-disposition: form-data; name="resources"; filename="a.bpmn"\r\n\r\n'
        for number in range(100):
            sent.append(number)
            yield b" " * 600

    headers = {"content-type": "multipart/form-data; boundary=x"}
    for path, more, read in (
        ("process-instances", {}, 2),
        ("deployments", {}, 2),
        ("deployments", {"content-length": "1001"}, 0),
    ):
        sent.clear()
        response = await http.post(f"/v2/{path}", content=chunks(), headers=headers | more)
        assert (problem(response), len(sent)) == ((413, "INVALID_ARGUMENT"), read)


def test_secrets_come_from_the_environment_and_from_files(tmp_path, monkeypatch):
    (tmp_path / "clients").write_bytes(b"# ours\r\nshop:a:b\r\n\r\nmill:c\r\n")
    monkeypatch.setenv("FLOWLANE_USERS", "ada:x\nbob:y z")
    monkeypatch.setenv("FLOWLANE_CLIENTS_FILE", str(tmp_path / "clients"))
    settings = Settings()
    assert settings.credentials == Credentials(users={"ada": "x", "bob": "y z"}, clients={"shop": "a:b", "mill": "c"})
    assert "y z" not in repr(settings)


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("FLOWLANE_USERS", "", "FLOWLANE_USERS is empty"),
        ("FLOWLANE_USERS", "ada:", "line 1 of FLOWLANE_USERS"),
        ("FLOWLANE_CLIENTS", "a:b\nhunter2", "line 2 of FLOWLANE_CLIENTS"),
        ("FLOWLANE_CLIENTS_FILE", "absent", "cannot be read"),
        ("FLOWLANE_USERS_FILE", "", "cannot be read"),
    ],
)
def test_a_secret_that_went_missing_does_not_leave_the_server_open(monkeypatch, variable, value, words):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=words) as raised:
        Settings()
    assert "hunter2" not in str(raised.value)
