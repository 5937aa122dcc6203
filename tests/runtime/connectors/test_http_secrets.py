import json
import logging
from base64 import b64encode
from urllib.parse import parse_qs, quote

import pytest

pytestmark = pytest.mark.anyio

SECRET = 'Zq9wX "k/+&=é'
SECRETS = {"KEY": SECRET}
BASIC = b64encode(f"ann:{SECRET}".encode()).decode()
KEY = "{{secrets.KEY}}"
AUTHENTICATIONS = {
    "basic": {"type": "basic", "username": "ann", "password": KEY},
    "bearer": {"type": "bearer", "token": KEY},
    "header": {"type": "apiKey", "apiKeyLocation": "headers", "name": "X-Key", "value": KEY},
    "query": {"type": "apiKey", "apiKeyLocation": "query", "name": "key", "value": KEY},
}


async def everything_kept(shop, instance, caplog):
    kept = [await instance.history(), await instance.incidents(), await instance.jobs(), await instance.variables()]
    return repr(kept) + caplog.text


@pytest.mark.parametrize(
    ("kind", "target", "headers"),
    [
        ("basic", "/", {"authorization": f"Basic {BASIC}"}),
        ("bearer", "/", {"authorization": f"Bearer {SECRET}"}),
        ("header", "/", {"x-key": SECRET}),
        ("query", f"/?key={quote(SECRET, safe='')}", {}),
    ],
)
@pytest.mark.parametrize("status", [200, 401])
async def test_a_credential_is_sent_and_its_echo_is_not_kept(call, server, shop, caplog, kind, target, headers, status):
    def echo(seen):
        text = json.dumps([seen.target, seen.headers])
        return status, {"X-Echo": text}, {"headers": seen.headers, seen.target: text}

    caplog.set_level(logging.DEBUG, "httpx")
    caplog.set_level(logging.DEBUG, "httpcore")
    caplog.set_level(logging.DEBUG, "flowlane")
    server.replies["/"] = echo
    instance = await call({"authentication": AUTHENTICATIONS[kind]}, secrets=SECRETS)
    [seen] = server.seen
    assert seen.target == target
    assert headers.items() <= seen.headers.items()
    kept = await everything_kept(shop, instance, caplog)
    assert "***" in kept
    assert "zq9wx" not in kept.lower()
    assert BASIC not in kept


async def test_an_exception_that_quotes_a_secret_is_not_kept(call, server, shop, caplog):
    server.replies["/"] = lambda seen: f"{seen.headers['x-key']}\r\n\r\n".encode()
    instance = await call({"authentication": AUTHENTICATIONS["header"]}, secrets=SECRETS)
    [incident] = await instance.incidents()
    assert "RemoteProtocolError" in incident.message
    assert "Zq9wX" not in await everything_kept(shop, instance, caplog)


@pytest.mark.parametrize("inputs", [{"headers": {"X-Key": KEY}}, {"url": "http://127.0.0.1:" + KEY}])
async def test_a_secret_that_does_not_fit_its_place_is_refused_and_not_quoted(call, server, shop, caplog, inputs):
    instance = await call(inputs, secrets={"KEY": "Zq9wX\nmore"})
    assert await instance.incidents()
    assert not server.seen
    assert "Zq9wX" not in await everything_kept(shop, instance, caplog)


async def from_vault(name):
    return {"KEY": "one {{secrets.KEY}}"}[name]


@pytest.mark.parametrize("source", [from_vault, {"KEY": "one {{secrets.KEY}}"}.get])
async def test_a_function_can_give_the_secrets(call, server, source):
    body = {"a": ["x {{ secrets.KEY }}", "secrets.txt"]}
    await call({"method": "POST", "body": body, "headers": {"X-Old": "secrets.KEY"}}, secrets=source)
    assert json.loads(server.seen[0].body) == {"a": ["x one {{secrets.KEY}}", "secrets.txt"]}
    assert server.seen[0].headers["x-old"] == "one {{secrets.KEY}}"


async def test_a_failing_source_of_secrets_is_named_and_not_quoted(call):
    def broken(name):
        raise OSError("Zq9wX")

    [incident] = await (await call({"headers": {"X-Key": KEY}}, secrets=broken)).incidents()
    assert incident.message.endswith("Reading the secret 'KEY' failed with OSError.")


async def test_the_body_can_be_kept_free_of_secrets(call, server):
    await call({"method": "POST", "body": {"comment": KEY}}, secrets=SECRETS, secrets_in_body=False)
    assert json.loads(server.seen[0].body) == {"comment": KEY}


async def test_oauth_fetches_a_token_and_treats_it_as_a_secret(call, server, other_server):
    other_server.replies["/token"] = (200, {}, {"access_token": "t0k3n"})
    server.replies["/"] = lambda seen: (200, {}, [seen.headers["authorization"]])
    authentication = {
        "type": "oauth-client-credentials-flow",
        "oauthTokenEndpoint": f"{other_server.url}/token",
        "clientId": "app",
        "clientSecret": KEY,
        "scopes": "read",
        "clientAuthentication": "credentialsBody",
    }
    instance = await call({"authentication": authentication}, secrets=SECRETS)
    form = {"grant_type": ["client_credentials"], "scope": ["read"], "client_id": ["app"], "client_secret": [SECRET]}
    assert parse_qs(other_server.seen[0].body.decode()) == form
    assert server.seen[0].headers["authorization"] == "Bearer t0k3n"
    assert (await instance.variables())["result"]["body"] == ["Bearer ***"]


@pytest.mark.parametrize("kind", ["bearer", "header"])
async def test_credentials_follow_a_redirect_only_within_their_origin(call, server, other_server, kind):
    server.replies["/"] = (302, {"Location": "/next"}, b"")
    server.replies["/next"] = (307, {"Location": other_server.url}, b"")
    instance = await call({"authentication": AUTHENTICATIONS[kind], "headers": {"Cookie": "a=b"}}, secrets=SECRETS)
    assert await instance.state() == "COMPLETED"
    assert server.seen[1].headers == server.seen[0].headers
    assert other_server.seen[0].headers.keys() == {"host", "accept", "user-agent"}


@pytest.mark.parametrize(
    "inputs",
    [
        {"method": "POST", "body": {"password": "plain"}},
        {"queryParameters": {"token": KEY}},
        {"authentication": {**AUTHENTICATIONS["query"], "value": "plain"}},
    ],
)
async def test_a_redirect_that_would_carry_a_credential_elsewhere_is_refused(call, server, other_server, inputs):
    server.replies["/"] = lambda seen: (307, {"Location": other_server.url + seen.target}, b"")
    [incident] = await (await call(inputs, secrets=SECRETS)).incidents()
    assert "another origin" in incident.message
    assert not other_server.seen


async def test_redirects_end(call, server):
    server.replies["/"] = (302, {"Location": "/"}, b"")
    [incident] = await (await call()).incidents()
    assert "redirected more than 10 times" in incident.message


@pytest.mark.parametrize(
    ("allowed", "is_sent"),
    [("127.0.0.1", True), (["*.0.0.1"], True), ([], False), (["27.0.0.1", "*.127.0.0.1"], False)],
)
async def test_only_allowed_hosts_are_called(call, server, allowed, is_sent):
    instance = await call(allowed_hosts=allowed)
    assert bool(server.seen) == is_sent
    assert ["allowed_hosts" in each.message for each in await instance.incidents()] == ([] if is_sent else [True])


async def test_a_redirect_cannot_leave_the_allowed_hosts(call, server, other_server):
    server.replies["/"] = (302, {"Location": other_server.url}, b"")
    [incident] = await (await call(allowed_hosts=[f"127.0.0.1:{server.port}"])).incidents()
    assert "It redirects to" in incident.message
    assert not other_server.seen
