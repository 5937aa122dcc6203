import hmac
import json
import time
from base64 import b64encode
from datetime import timedelta

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from starlette.applications import Starlette
from starlette.routing import Mount

from flowlane import Engine, Rejected, Resource, lint
from flowlane.connectors.webhook import webhook_connector
from flowlane.server import Credentials, Settings, create_app
from tests.models import bpmn, process
from tests.runtime.connectors.conftest import server  # noqa: F401
from tests.runtime.connectors.templates import all_that_is_stored, properties

pytestmark = pytest.mark.anyio

SECRET = 'a "secret" of some length'
UUID = "5c1a7e0e-4d3f-4c55-9d5e-0d7f6b1c2a90"
MESSAGE = f'<message id="m" name="{UUID}"><zeebe:subscription correlationKey="=id"/></message>'
EVENT = '<messageEventDefinition messageRef="m"/>'
BY_ID = {"correlationKeyExpression": "=request.body.id"}
SIGNED = {"inbound.shouldValidateHmac": "enabled", "inbound.hmacSecret": "{{secrets.HOOK}}"}
SIGNED |= {"inbound.hmacHeader": "X-Proof", "inbound.hmacAlgorithm": "sha_256"}
ECHO = {"inbound.responseExpression": "={statusCode: 201, body: correlation}"}


def hook(*settings):
    usual = {"inbound.type": "io.camunda:webhook:1", "inbound.context": "paid", "resultVariable": "event"}
    return properties({name: value for each in (usual, *settings) for name, value in each.items()})


def starting(*settings):
    return process(f'<startEvent id="s">{hook(*settings)}</startEvent>')


def catching(*settings, then=""):
    event = f'<intermediateCatchEvent id="w">{hook(BY_ID, *settings)}{EVENT}</intermediateCatchEvent>'
    return MESSAGE + process(f'<startEvent id="s"/>{event}{then}\ns -> w')


def signature(content, algorithm="sha256"):
    return hmac.digest(SECRET.encode(), content, algorithm)


@pytest.fixture
async def http(shop):
    """The app is mounted, and its server has credentials that webhooks do not need."""
    shop.engine.include(webhook_connector(secrets={"HOOK": SECRET}, allowed_hosts="127.0.0.1", max_body_bytes=200_000))
    app = create_app(shop.engine, Settings(credentials=Credentials(users={"admin": "password"})))
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/flows", app)]))
    async with httpx.AsyncClient(transport=transport, base_url="http://shop.test/flows/inbound") as client:
        yield client


async def last_event(shop):
    [instance] = await shop.query.newest_instances(limit=1)
    return (await shop.query.variables(instance.key))["event"]


@pytest.mark.parametrize(
    ("options", "body"),
    [
        ({}, {}),
        ({"json": {"a": ["x" * 100_000]}}, {"a": ["x" * 100_000]}),
        ({"content": '{"é": 1}'.encode("utf-8-sig"), "headers": {"content-type": "text/plain"}}, {"é": 1}),
        ({"data": {"a": ["1 &", "2"], "b": ""}}, {"a": "1 &", "b": ""}),
        ({"content": "<a>é</a>", "headers": {"content-type": "text/xml"}}, "<a>é</a>"),
    ],
)
async def test_a_request_starts_an_instance(shop, http, options, body):
    await shop.deploy(starting(ECHO, {"resultExpression": "={n: response.request.params.n}"}))
    reply = await http.post("/paid?n=1&n=2", **options)
    [instance] = await shop.query.instances()
    assert (reply.status_code, reply.json()) == (201, {"tenantId": "<default>", "processInstanceKey": instance.key})
    variables = await shop.query.variables(instance.key)
    event = variables["event"]
    assert (variables["n"], event["request"]["body"], event["documents"]) == ("1", body, [])
    assert event["request"]["headers"]["host"] == "shop.test"


@pytest.mark.parametrize("kind", ["catch", "boundary", "receive", "event sub-process", "message start"])
async def test_a_request_becomes_its_elements_message(shop, http, kind):
    settings = hook(BY_ID, ECHO, {"messageIdExpression": "=request.body.n"})
    working, start = '<job id="a" type="a"/>\ns -> a\n', f'<startEvent id="w">{settings}{EVENT}</startEvent>'
    after_the_start = {
        "catch": f'<intermediateCatchEvent id="w">{settings}{EVENT}</intermediateCatchEvent>\ns -> w',
        "boundary": f'{working}<boundaryEvent id="w" attachedToRef="a">{settings}{EVENT}</boundaryEvent>',
        "receive": f'<receiveTask id="w" messageRef="m">{settings}</receiveTask>\ns -> w',
        "event sub-process": f'{working}<subProcess id="e" triggeredByEvent="true">{start}</subProcess>',
        "message start": start,
    }
    await shop.deploy(MESSAGE + process(f'<startEvent id="s"/>{after_the_start[kind]}'))
    early = await http.post("/paid", json={"id": 7, "n": 1})
    repeated = await http.post("/paid", json={"id": 7, "n": 1})
    assert (list(early.json()), repeated.status_code, repeated.content) == (["tenantId", "messageKey"], 201, b"")
    if kind != "message start":
        await shop.start({"id": "7"})
    [instance] = await shop.query.instances()
    assert (instance.state, (await last_event(shop))["request"]["body"]["id"]) == ("COMPLETED", 7)
    assert (await http.post("/paid", json={})).status_code == (201 if "start" in kind or "sub" in kind else 422)


async def test_synchronous_responses(shop, http):
    await shop.deploy(catching(ECHO, {"synchronousResponse": "true"}))
    assert (await http.post("/paid", json={"id": 1})).json()["status"] == "NOT_FOUND"
    order = await shop.start({"id": 1})
    assert (await http.post("/paid", json={"id": 1})).json()["processInstanceKey"] == order.key
    await shop.deploy(starting(ECHO, {"synchronousResponse": "true"}))
    assert (await http.post("/paid", json=[1])).json()["variables"]["event"]["request"]["body"] == [1]


@pytest.mark.parametrize(
    ("settings", "request_", "status"),
    [
        ({}, {"url": "/other"}, 404),
        ({}, {"method": "PATCH"}, 405),
        ({"inbound.method": "get"}, {}, 405),
        ({}, {"content": b"{oops"}, 400),
        ({}, {"content": b"\xff\xfe\xfd"}, 400),
        ({}, {"content": b"[" * 50_000}, 400),
        ({}, {"content": b"[" * 300 + b"]" * 300}, 422),
        ({}, {"content": b"x" * 200_001}, 413),
        ({}, {"content": b"x", "headers": {"content-type": "multipart/form-data"}}, 400),
        ({"activationCondition": '=request.body.kind = "a"'}, {}, 422),
        ({"activationCondition": '="true"', "consumeUnmatchedEvents": "true"}, {}, 200),
        ({"activationCondition": "=assert(1, false)"}, {}, 422),
        ({"resultExpression": "=1"}, {}, 422),
        ({"resultExpression": "={oops"}, {}, 422),
        ({"inbound.verificationExpression": "=1"}, {}, 422),
        ({"inbound.verificationExpression": "={headers: {a: request.params.a}}"}, {"params": {"a": "1\r\nb: 2"}}, 422),
        ({"inbound.context": "a/b"}, {"url": "/a/b"}, 404),
        ({"inbound.auth.type": "OAUTH"}, {}, 404),
        (SIGNED, {}, 401),
        (SIGNED, {"headers": {"x-proof": b"\xe9"}}, 401),
        (SIGNED, {"headers": {"x-proof": signature(b"other").hex()}}, 401),
        (SIGNED | {"inbound.hmacSecret": "{{secrets.MISSING}}"}, {}, 404),
        (SIGNED | {"inbound.hmacSecret": '=""'}, {"headers": {"x-proof": hmac.digest(b"", b"", "sha256").hex()}}, 404),
        (SIGNED | {"inbound.hmacScopes": '=["URL"]'}, {}, 404),
    ],
)
async def test_what_is_not_let_in_starts_nothing(shop, http, settings, request_, status):
    await shop.deploy(starting(settings))
    reply = await http.request(**{"method": "POST", "url": "/paid"} | request_)
    assert (reply.status_code, await shop.query.instances()) == (status, []), reply.text


URL = b"http://shop.test/flows/inbound/paid"


@pytest.mark.parametrize(
    ("settings", "request_", "proof"),
    [
        ({}, {"content": b'{"a":  1}'}, signature(b'{"a":  1}').hex()),
        ({"inbound.hmacAlgorithm": "sha_1"}, {}, f"sha1={signature(b'', 'sha1').hex()}"),
        ({"inbound.hmacAlgorithm": "sha_512"}, {}, b64encode(signature(b"", "sha512")).decode()),
        ({"inbound.hmacScopes": '=["url", "body"]'}, {"data": {"b": "2", "a": "1"}}, signature(URL + b"a1b2").hex()),
        ({"inbound.hmacScopes": '=["URL", "BODY"]'}, {"content": b"[1, 2]"}, signature(URL + b"[1,2]").hex()),
        (
            {"inbound.hmacScopes": '=["URL", "PARAMETERS", "BODY"]'},
            {"method": "GET", "params": {"b": "x y", "a": "1"}},
            signature(URL + b"?b=x+y&a=1").hex(),
        ),
    ],
)
async def test_a_signature_is_checked_and_not_stored(shop, http, settings, request_, proof):
    await shop.deploy(starting(SIGNED, settings))
    headers = {"x-proof": proof, "x-hub-signature": proof, "cookie": proof, "authorization": proof}
    assert (await http.request(**{"method": "POST", "url": "/paid"} | request_, headers=headers)).status_code == 200
    assert proof not in await all_that_is_stored(shop)


async def test_a_signed_timestamp_must_be_recent(shop, http):
    await shop.deploy(
        starting(SIGNED, {"inbound.hmacScopes": '=["BODY", "TIMESTAMP"]', "inbound.hmacTimestampHeader": "X-At"})
    )
    now = str(int(shop.engine.now().timestamp()))
    headers = {"x-at": now, "x-proof": signature(f"{now}:".encode()).hex()}
    assert (await http.post("/paid", headers=headers)).status_code == 200
    await shop.advance(301)
    assert (await http.post("/paid", headers=headers)).status_code == 401


@pytest.mark.parametrize(
    ("settings", "giving"),
    [
        (
            {"type": "BASIC", "username": "shop", "password": '="{{secrets.HOOK}}"'},
            lambda secret: {"auth": ("shop", secret)},
        ),
        ({"apiKeyLocator": "=request.headers.`x-key`"}, lambda secret: {"headers": {"x-key": secret}}),
        ({"apiKeyLocator": "=request.params.key"}, lambda secret: {"params": {"key": secret}}),
        ({"apiKeyLocator": "=request.body.keys[1]"}, lambda secret: {"json": {"keys": [secret]}}),
    ],
)
async def test_credentials_are_checked_and_not_stored(shop, http, settings, giving):
    settings = {"type": "APIKEY", "apiKey": "{{secrets.HOOK}}"} | settings
    await shop.deploy(starting({f"inbound.auth.{name}": value for name, value in settings.items()}))
    replies = [await http.post("/paid", **options) for options in ({}, giving("wrong"), giving(SECRET))]
    assert [each.status_code for each in replies] == [401, 401, 200]
    stored = await all_that_is_stored(shop)
    assert "some length" not in stored and "Basic" not in stored


async def test_tokens(shop, http, server):  # noqa: F811
    key, other = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    public = json.loads(jwt.algorithms.ECAlgorithm.to_jwk(key.public_key())) | {"kid": "1"}
    server.replies["/keys"] = (200, {}, {"keys": [public]})
    settings = {"type": "JWT", "jwt.permissionsExpression": "=roles", "jwt.requiredPermissions": '=["pay"]'}

    async def deploy(address):
        await shop.deploy(
            starting({f"inbound.auth.{name}": value for name, value in (settings | {"jwt.jwkUrl": address}).items()})
        )

    async def status(signer=key, algorithm="ES256", kid="1", **claims):
        token = jwt.encode({"roles": ["pay"], "aud": "any"} | claims, signer, algorithm, {"kid": kid})
        return (await http.post("/paid", headers={"authorization": f"Bearer {token}"})).status_code

    await deploy(f"http://localhost:{server.port}/keys")
    assert (await status(), server.seen) == (503, [])
    await deploy(f"{server.url}/keys")
    assert [await status(), await status(roles=["read"]), await status(exp=int(time.time()) - 9)] == [200, 403, 401]
    assert [
        await status(other),
        await status(kid="2"),
        await status(None, "none"),
        await status("k" * 32, "HS256"),
    ] == [401] * 4
    assert [(await http.post("/paid", headers=each)).status_code for each in ({}, {"authorization": "Bearer x"})] == [
        401
    ] * 2
    assert (len(server.seen), len(await shop.query.instances())) == (1, 1)


async def test_a_verification_answers_by_itself_and_its_text_is_escaped(shop, http):
    expression = "=if request.params.say != null then {body: request.params.say} else null"
    await shop.deploy(starting(SIGNED, {"inbound.verificationExpression": expression}))
    reply = await http.get("/paid", params={"say": "<b>"})
    assert (reply.text, reply.headers["content-security-policy"][:7]) == ("&lt;b&gt;", "sandbox")
    assert ((await http.get("/paid")).status_code, await shop.query.instances()) == (401, [])


async def test_routes_follow_deployments_from_any_process(shop, http):
    assert (await http.post("/paid")).status_code == 404
    async with Engine(shop.database, clock=shop.clock) as elsewhere:

        async def deploy(model):
            return (await elsewhere.deploy(Resource("model.bpmn", bpmn(model)))).processes[0].key

        async def answer(path="/paid"):
            reply = await http.post(path, json={"id": 1})
            return reply.json() if reply.is_success else reply.status_code

        await deploy(catching({"inbound.responseBodyExpression": "=1"}))
        await elsewhere.start("p", {"id": 1})
        await deploy(starting({"inbound.responseBodyExpression": "=2"}))
        assert [await answer(), await answer()] == [1, 2]  # the first holds the route while an instance of it waits
        third = await deploy(starting({"inbound.context": "other", "inbound.responseBodyExpression": "=3"}))
        assert [await answer(), await answer("/other")] == [404, 3]
        await elsewhere.delete_definition(third)
        assert [await answer(), await answer("/other")] == [2, 404]


@pytest.mark.parametrize(
    ("sharing", "statuses"),
    [
        ({}, [200, 422, 200]),
        ({"deduplicationMode": "AUTO"}, [200, 200, 422]),
        ({"deduplicationMode": "MANUAL", "deduplicationId": "x"}, [200, 200, 422]),
    ],
)
async def test_elements_can_share_a_route(shop, http, sharing, statuses):
    def element(id):
        settings = hook(BY_ID, sharing, {"activationCondition": f'=list contains(request.body.to, "{id}")'})
        return f'<receiveTask id="{id}" messageRef="{id}m">{settings}</receiveTask>'

    messages = "".join(MESSAGE.replace('"m"', f'"{id}m"').replace(UUID, id) for id in "ab")
    await shop.deploy(messages + process(f'<startEvent id="s"/>{element("a")}{element("b")}\ns -> a -> b'))
    replies = [await http.post("/paid", json={"id": 1, "to": list(to)}) for to in ("a", "b", "ab")]
    assert [each.status_code for each in replies] == statuses


async def test_versions_that_share_a_route_send_one_message(shop, http):
    await shop.deploy(catching({"deduplicationMode": "AUTO"}))
    old = await shop.start({"id": 1})
    await shop.deploy(catching({"deduplicationMode": "AUTO"}, then='<task id="more"/>'))
    assert (await http.post("/paid", json={"id": 1})).status_code == 200
    assert (await old.state(), len(await shop.query.messages())) == ("COMPLETED", 1)


async def test_an_upload_goes_with_the_instance_that_gets_it_or_else_expires(shop, http):
    await shop.deploy(
        catching({"correlationKeyExpression": "=request.params.id", "inbound.responseBodyExpression": "=documents"})
    )
    files = {"scan": ("a.pdf", b"%PDF\xff", "application/pdf")}
    taken, left = [(await http.post(f"/paid?id={id}", files=files, data={"note": "é"})).json() for id in (1, 2)]
    order = await shop.start({"id": 1})
    await shop.advance(timedelta(days=1))
    assert (await order.variables())["event"]["documents"] == taken
    assert [await shop.engine.read_document(each) for each in taken] == ["é".encode(), b"%PDF\xff"]
    await shop.engine.delete_instance(order.key)
    for reference in (*taken, *left):
        with pytest.raises(Rejected, match="no document"):
            await shop.engine.read_document(reference)


async def test_why_and_lint_give_the_route(shop, http):
    await shop.deploy(catching())
    order = await shop.start({"id": "ORD-1"})
    await http.post("/paid", json={"id": "ord-1"})
    report = await shop.engine.why(order.key)
    assert [each.code for each in report.findings] == ["KEY_MISMATCH", "WAITING_FOR_MESSAGE"]
    for each in report.findings:
        assert ("POST /inbound/paid" in each.message, each.commands) == (True, ())
        assert UUID not in " ".join([each.message, each.fix, *each.details])

    def advice(model, **options):
        return [
            each.message
            for each in lint(Resource("a.bpmn", bpmn(model)), **options)
            if each.rule == "inbound-connector"
        ]

    assert ("--connectors webhook" in advice(starting())[0], advice(starting(), workers=shop.engine)) == (True, [])
    assert "correlationKeyExpression" in advice(catching({"correlationKeyExpression": " "}), workers=shop.engine)[0]


async def test_webhooks_are_off_until_they_are_included(shop):
    await shop.deploy(starting())
    transport = httpx.ASGITransport(create_app(shop.engine, Settings(credentials=Credentials())))
    reply = await httpx.AsyncClient(transport=transport).post("http://localhost/inbound/paid")
    assert (reply.status_code, "--connectors webhook" in reply.text, await shop.query.instances()) == (404, True, [])


async def test_a_secret_without_braces_is_replaced_and_a_missing_one_is_no_password(shop, http):
    condition = {"activationCondition": '=request.params.token = "secrets.HOOK"'}
    await shop.deploy(starting(condition))
    assert (await http.post("/paid", params={"token": "secrets.HOOK"})).status_code == 422
    assert (await http.post("/paid", params={"token": SECRET})).status_code == 200
    assert (await last_event(shop))["request"]["params"] == {"token": "***"}

    locked = {"inbound.auth.type": "BASIC", "inbound.auth.username": "u", "inbound.auth.password": "secrets.NONE"}
    await shop.deploy(starting(locked))
    assert (await http.post("/paid", auth=("u", "secrets.NONE"))).status_code == 404
    await shop.deploy(process(f'<startEvent id="s">{hook()}</startEvent>', "later"))
    assert (await http.post("/paid")).status_code == 200


async def test_nothing_starts_for_a_faulty_response_or_half_a_body(shop, http):
    await shop.deploy(starting({"inbound.responseExpression": "={statusCode: "}))
    assert (await http.post("/paid")).status_code == 422
    assert "not valid FEEL" in str(lint(Resource("p.bpmn", bpmn(starting({"activationCondition": "=a ="})))))
    await shop.deploy(starting())
    half = b'--x\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\nthe first hal'
    reply = await http.post("/paid", content=half, headers={"content-type": "multipart/form-data; boundary=x"})
    assert (reply.status_code, await shop.query.instances()) == (400, [])
