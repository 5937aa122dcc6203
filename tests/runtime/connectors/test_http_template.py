"""Each input of Camunda's template is honoured or is an incident."""

import json
import ssl
import zlib
from urllib.parse import parse_qs

import pytest
import trustme

pytestmark = pytest.mark.anyio


async def result_of(instance):
    assert await instance.incidents() == []
    return (await instance.variables())["result"]


@pytest.mark.parametrize(("given", "status"), [(None, 200), (True, 200), (False, 302), ("false", 302)])
async def test_redirects_are_followed_unless_the_task_says_otherwise(call, server, given, status):
    server.replies["/"] = (302, {"Location": "/next"}, b"")
    assert (await result_of(await call({"followRedirects": given})))["status"] == status


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"followRedirects": "never"}, "true or false"),
        ({"documentReturnFormat": {"choice": "TEXT", "encoding": "klingon"}}, "not known"),
        ({"authenticationConfiguration": {"id": "x"}}, "Camunda cluster"),
        ({"clientTls": {"clientCertificate": "x"}}, "needs both"),
        ({"clientTls": {"clientCertificate": "x", "clientPrivateKey": "{{secrets.KEY}}"}}, "must be PEM"),
        ({"clientTls": {"trustedCertificate": "x"}}, "certificates in PEM"),
        ({"headers": {"a": [{"camunda.function.type": "getText", "params": ["{{secrets.KEY}}"]}]}}, "'getText'"),
        ({"method": "POST", "body": {"file": {"camunda.document.type": "camunda"}}}, "named by the reference"),
        ({"method": "POST", "body": "Łódź", "headers": {"Content-Type": "text/plain; charset=latin1"}}, "lacks"),
    ],
    ids=str,
)
async def test_an_input_that_cannot_be_honoured_is_an_incident_and_nothing_is_sent(call, server, inputs, cause):
    [incident] = await (await call(inputs, retries=3, secrets={"KEY": "a-private-key"})).incidents()
    assert (cause in incident.message, "a-private-key" in incident.message, server.seen) == (True, False, [])


async def test_base64_runs_and_what_it_makes_of_a_secret_is_hidden(call, server):
    server.replies["/"] = lambda request: (200, {}, json.loads(request.body))
    body = {"key": {"camunda.function.type": "base64", "params": ["Token secrets.KEY"]}}
    result = await result_of(await call({"method": "PUT", "body": body}, secrets={"KEY": "abc"}))
    assert (json.loads(server.seen[0].body), result["body"]) == ({"key": "VG9rZW4gYWJj"}, {"key": "***"})


async def test_a_task_brings_its_own_certificates(call, server):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.configure_trust(context)
    context.verify_mode = ssl.CERT_REQUIRED
    client, guarded = authority.issue_cert("client.example"), await type(server)().start(context)
    tls = {
        "clientCertificate": client.cert_chain_pems[0].bytes().decode(),
        "clientPrivateKey": "{{secrets.KEY}}",
        "trustedCertificate": authority.cert_pem.bytes().decode(),
    }
    instance = await call(
        {"url": guarded.url, "clientTls": tls}, secrets={"KEY": client.private_key_pem.bytes().decode()}
    )
    guarded.listener.close()
    assert (await result_of(instance))["status"] == 200


async def test_a_refresh_token_is_exchanged(call, server):
    server.replies["/token"] = (200, {}, {"access_token": "fresh"})
    oauth = {"type": "oauth-refresh-token", "oauthTokenEndpoint": f"{server.url}/token", "clientId": "c"}
    await result_of(await call({"authentication": oauth | {"refreshToken": "old"}}))
    form = {"grant_type": ["refresh_token"], "refresh_token": ["old"], "client_id": ["c"]}
    assert (parse_qs(server.seen[0].body.decode()), server.seen[1].headers["authorization"]) == (form, "Bearer fresh")


@pytest.mark.parametrize(
    ("media_type", "body", "sent"),
    [
        ("text/plain", "ö", b"\xf6"),
        ("application/json", ["ö"], b'["\xf6"]'),
        ("application/x-www-form-urlencoded", {"a": "ö"}, b"a=%F6"),
    ],
)
async def test_a_body_is_sent_in_its_declared_charset(call, server, media_type, body, sent):
    await call({"method": "POST", "body": body, "headers": {"Content-Type": f"{media_type}; charset=ISO-8859-1"}})
    assert server.seen[0].body == sent


@pytest.mark.parametrize(
    ("wanted", "headers", "content", "body"),
    [
        ({"choice": "TEXT"}, {}, b'{"a": 1}', '{"a": 1}'),
        ({"choice": "TEXT", "encoding": "cp1250"}, {}, "Łódź".encode("cp1250"), "Łódź"),
        ({"choice": "JSON"}, {}, b"17", 17),
        (None, {"Content-Encoding": "deflate"}, zlib.compress(b"[1]", wbits=-15), [1]),
        (None, {"Content-Encoding": "deflate"}, zlib.compress(b"[1]"), [1]),
        (None, {"Content-Type": "text/plain; charset=cp1250"}, "Łódź".encode("cp1250"), "Łódź"),
    ],
)
async def test_a_response_is_read_as_the_task_and_the_server_say(call, server, wanted, headers, content, body):
    server.replies["/"] = (200, headers, content)
    assert (await result_of(await call({"documentReturnFormat": wanted})))["body"] == body


async def test_a_guessed_code_page_is_named_in_a_warning(call, server, caplog):
    server.replies["/"] = (200, {}, "Größe".encode("cp1252"))
    assert (await result_of(await call()))["body"] == "Größe"
    assert "read as cp1252" in caplog.text


async def test_headers_keep_the_servers_spelling_and_their_repetitions(call, server):
    server.replies["/"] = (201, {"Location": "/7", "Set-Cookie": "a=1, b", "set-cookie": "c=2"}, b"")
    headers = (await result_of(await call()))["headers"]
    assert (headers["Location"], headers["location"], headers["Set-Cookie"]) == ("/7", "/7", ["a=1, b", "c=2"])


@pytest.mark.parametrize(("status", "total"), [(200, 8080), (500, "***")])
async def test_a_short_secret_is_hidden_only_in_a_failure(call, server, status, total):
    server.replies["/"] = (status, {}, {"total": 8080})
    instance = await call(
        {"queryParameters": {"port": "{{secrets.PORT}}"}},
        headers={"errorExpression": "=ignoreError(get or else(response, error.variables.response).body)"},
        secrets={"PORT": "8080"},
    )
    assert await instance.variables() == {"total": total}


async def test_a_dropped_connection_has_the_code_408(call, server):
    server.replies["/"] = b""
    headers = {"errorExpression": '=bpmnError(error.code, "", {why: error.code})'}
    assert await (await call(headers=headers)).variables() == {"why": "408"}


async def test_an_error_without_a_code_is_none(call):
    assert (await result_of(await call(headers={"errorExpression": "=bpmnError(error.code)"})))["status"] == 200
