"""Every route and call is walked with every role. The expectations are written apart from the server's own table."""

import asyncio
import json
import re
from contextlib import suppress

import grpc
import httpx
import pytest
from pyzeebe.proto import gateway_pb2

from flowlane import Resource
from flowlane.server import Credentials, Role, SetupError, read_roles
from flowlane.server.console import console_routes
from flowlane.server.permissions import NEEDED
from flowlane.server.rest.api import _PARTS
from flowlane.server.settings import Settings
from tests.models import process
from tests.server.grpc.clients import basic, connected
from tests.server.mounted import ONE_JOB, client_for, problem
from tests.server.running import running_server

pytestmark = pytest.mark.anyio

NAMES = ("viewer", "clerk", "client", "operator", "admin")
ROLES = {name: Role(name, ["sales"]) for name in NAMES} | {"colleague": Role("clerk", ["sales"])}
USERS = dict.fromkeys([*ROLES, "unlisted"], "open sesame")
# The first that matches says who may.
RULES = [
    (r"topology|authentication/me|^GET /$|/static/|rpc Topology", NAMES),
    (r"deploy|deletion|clock|DELETE /v2/documents|rpc De(ploy|lete)", ("admin",)),
    (
        r"(?i)cancel|suspen|resum|modif|migrat|/move|resol|throttle|pause|(POST|PUT) .*/variables?$|SetVariables",
        ("operator", "admin"),
    ),
    (r"GET .*(tasks|/v2/documents)|user-tasks/.*search", NAMES),
    (r"(POST|DELETE) .*tasks/|POST /v2/documents(/batch)?$", NAMES[1:]),
    (r"^GET |/search$|/links$", ("viewer", *NAMES[2:])),
    (r"", NAMES[2:]),
]
FORM = [
    {"type": "textfield", "key": "customer.name"},
    {"type": "number", "key": "amount", "readonly": True},
    {
        "type": "dynamiclist",
        "path": "items",
        "allowAddRemove": False,
        "components": [{"type": "number", "key": "count"}],
    },
]
GIVEN = {"team": "sales", "customer": {"id": 7, "name": "Acme"}, "amount": 90, "items": [{"count": 1, "price": 2}]}


def allowed(operation):
    return next(names for pattern, names in RULES if re.search(pattern, operation))


def signed(name):
    return {"auth": (name, USERS[name])}


@pytest.fixture
async def http(shop):
    async with client_for(shop.engine, credentials=Credentials(users=USERS), roles=ROLES) as client:
        yield client


async def offer_tasks(shop, *teams, form=FORM, given=GIVEN):
    await shop.engine.deploy(Resource("f.form", json.dumps({"id": "f", "components": form}).encode()))
    await shop.deploy("""<startEvent id="s"/><userTask id="u"><zeebe:userTask/><zeebe:formDefinition formId="f"/>
        <zeebe:assignmentDefinition candidateGroups="=[team]"/></userTask>\ns -> u""")
    started = [await shop.start(given | {"team": team}) for team in teams]
    return started, [f"/v2/user-tasks/{each.key}" for each in await shop.query.user_tasks()]


async def test_every_http_route_with_every_role(shop, http):
    rest = [f"{each.method} /v2{each.path}" for part in _PARTS for each in part.operations]
    pages = [
        f"{min(each.methods)} {each.path}" for each in console_routes(shop.engine, Settings(credentials=Credentials()))
    ]
    operations = [*rest, *pages, "GET /metrics"]
    assert set(operations) == {each for each in NEEDED if not each.startswith("rpc ")}
    for operation in operations:
        method, path = re.sub(r"\{.*?\}", "1", operation).split()
        let_in = []
        for name in (*NAMES, "unlisted"):
            reply = await http.request(method, path, content=b"[", **signed(name))
            assert reply.status_code != 500, operation
            if not (reply.status_code == 403 and re.search("has (the|no) role", reply.text)):
                let_in.append(name)
        assert tuple(let_in) == allowed(operation), operation
        assert (await http.request(method, path)).status_code == 401, operation


async def test_every_rpc_with_every_role(tmp_path):
    (tmp_path / "roles.toml").write_text("".join(f'[{name}]\nrole = "{name}"\n' for name in NAMES))
    users = "\n".join(f"{name}:{password}" for name, password in USERS.items())
    options = ("--roles-file", tmp_path / "roles.toml")
    with running_server(tmp_path / "a.db", *options, grpc=True, FLOWLANE_USERS=users) as server:
        async with connected(server) as gateway:
            served = set()
            for method in gateway_pb2.DESCRIPTOR.services_by_name["Gateway"].methods:
                call, codes = gateway.channel.unary_stream(f"/gateway_protocol.Gateway/{method.name}"), {}
                for name in (*NAMES, "unlisted"):
                    calling = call(b"", metadata=[("authorization", basic(name, USERS[name]))])
                    with suppress(grpc.aio.AioRpcError):
                        [_ async for _ in calling]
                    codes[name] = await calling.code()
                if codes["admin"] != grpc.StatusCode.UNIMPLEMENTED:
                    served.add(f"rpc {method.name}")
                    let_in = tuple(name for name, code in codes.items() if code != grpc.StatusCode.PERMISSION_DENIED)
                    assert let_in == allowed(f"rpc {method.name}"), method.name
    assert served == {each for each in NEEDED if each.startswith("rpc ")}


async def test_a_clerk_has_only_their_own_tasks(shop, http):
    _, [own, foreign] = await offer_tasks(shop, "sales", "audit")
    found = (await http.post("/v2/user-tasks/search", json={}, **signed("clerk"))).json()
    assert [each["userTaskKey"] for each in found["items"]] == [own.rpartition("/")[2]]
    inbox = foreign.replace("/v2/user-", "/console/api/")
    for method, path in [
        *(("GET", each) for each in (foreign, f"{foreign}/form", inbox, f"{inbox}/content", "/v2/documents/any")),
        *(("POST", f"{foreign}/{each}") for each in ("completion", "variables/search", "effective-variables/search")),
        *(("POST", f"{inbox}/{each}") for each in ("claim", "unassign", "complete", "uploads")),
        ("DELETE", f"{foreign}/assignee"),
    ]:
        assert (await http.request(method, path, json={}, **signed("clerk"))).status_code == 403, path

    assert (await http.post(f"{own}/assignment", json={"assignee": "colleague"}, **signed("clerk"))).status_code == 403
    assert (await http.post(f"{own}/assignment", json={"assignee": "clerk"}, **signed("clerk"))).status_code == 204
    for reply in (
        await http.post(f"{own}/assignment", json={"assignee": "colleague"}, **signed("colleague")),
        await http.delete(f"{own}/assignee", **signed("colleague")),
        await http.post(f"{own}/completion", json={}, **signed("colleague")),
    ):
        assert problem(reply) == (403, "FORBIDDEN")


async def test_a_clerk_sets_only_the_fields_of_the_form(shop, http):
    [running], [task] = await offer_tasks(shop, "sales")
    for variables in (
        {"approved": True},
        {"amount": 900},
        {"customer": {"id": 8}},
        {"customer": None},
        {"items": [{"price": 0}]},
        {"items": []},
    ):
        reply = await http.post(f"{task}/completion", json={"variables": variables}, **signed("clerk"))
        assert problem(reply) == (403, "FORBIDDEN"), variables
    given = {"customer": {"name": "Acme Ltd"}, "amount": 90, "items": [{"count": 3}]}
    assert (await http.post(f"{task}/completion", json={"variables": given}, **signed("clerk"))).status_code == 204
    changed = {"customer": {"id": 7, "name": "Acme Ltd"}, "items": [{"count": 3, "price": 2}]}
    assert await running.variables() == GIVEN | changed


@pytest.mark.parametrize(("writes", "status", "name"), [(2, 204, "Acme Ltd"), (5, 409, "Acme")])
async def test_a_write_just_before_a_completion_is_kept(shop, http, monkeypatch, writes, status, name):
    [running], [task] = await offer_tasks(shop, "sales")
    complete, ids = shop.engine.complete_user_task, [*range(101, 101 + writes)]

    async def overtaken(*given, **named):
        if ids:
            await shop.engine.set_variables(running.key, {"customer": {"id": ids.pop(), "name": "Acme"}})
        await complete(*given, **named)

    monkeypatch.setattr(shop.engine, "complete_user_task", overtaken)
    body = {"variables": {"customer": {"name": "Acme Ltd"}}}
    assert (await http.post(f"{task}/completion", json=body, **signed("clerk"))).status_code == status
    assert (await running.variables())["customer"] == {"id": 101, "name": name}


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ("B", [("B", 100)]),
        ("BA", [("B", 100), ("A", 1)]),
        ("AC", [("A", 1), ("C", 100)]),
        ("ABC", [("A", 1), ("B", 100), ("C", None)]),
        ("C", None),
    ],
)
async def test_a_clerks_rows_keep_their_own_hidden_entries(shop, http, sent, stored):
    form = [{"type": "dynamiclist", "path": "items", "components": [{"type": "textfield", "key": "sku"}]}]
    given = {"items": [{"sku": "A", "price": 1}, {"sku": "B", "price": 100}]}
    [running], [task] = await offer_tasks(shop, "sales", form=form, given=given)
    body = {"variables": {"items": [{"sku": sku} for sku in sent]}}
    assert (await http.post(f"{task}/completion", json=body, **signed("clerk"))).status_code == (204 if stored else 400)
    rows = [(each["sku"], each.get("price")) for each in (await running.variables())["items"]]
    assert rows == (stored or [("A", 1), ("B", 100)])


@pytest.mark.parametrize("kind", ["<zeebe:userTask/>", ""])
async def test_a_task_says_who_had_it_terminated(shop, http, kind):
    call = '<startEvent id="a"/><callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>\na -> c'
    await shop.deploy(
        process(call) + process(f'<startEvent id="s"/><userTask id="u">{kind}</userTask>\ns -> u', "child")
    )
    own = f"/console/api/instances/{(await shop.start()).key}"
    [token] = (await http.get(f"{own}/tokens", **signed("operator"))).json()
    await http.post(f"{own}/move", json={"sources": [token["key"]], "target": "c"}, **signed("operator"))
    await http.post(f"{own}/cancel", json={}, **signed("admin"))
    closed = [(each["state"], each["closed_by"]) for each in (await shop.query.search("tasks")).items]
    assert closed == [("CANCELED", "operator"), ("CANCELED", "admin")]


async def test_history_says_who_did_it(shop, http):
    await shop.deploy(ONE_JOB)
    running = await shop.start()
    await shop.engine.fail_job((await running.jobs())[0].key, retries=0)
    [incident], own = await shop.query.incidents(), f"instances/{running.key}"
    for path, body in [
        ("incidents/resolve", {"keys": [incident.key]}),
        (f"scopes/{running.key}/variable", {"name": "x", "value": "1"}),
        (f"{own}/move", {"sources": [incident.element_instance_key], "target": "t"}),
        (f"{own}/suspend", {}),
        (f"{own}/resume", {}),
    ]:
        (await http.post(f"/console/api/{path}", json=body, **signed("operator"))).raise_for_status()
    await shop.engine.set_variables(running.key, {"x": 2})
    await http.post(f"/v2/process-{own}/cancellation", json={}, **signed("admin"))
    assert [
        (each.type, each.data["user"]) for each in await shop.query.history(running.key) if "user" in each.data
    ] == [
        ("INCIDENT.RESOLVED", "operator"),
        ("VARIABLE.CREATED", "operator"),
        ("INSTANCE.MODIFIED", "operator"),
        ("INSTANCE.SUSPENDED", "operator"),
        ("INSTANCE.RESUMED", "operator"),
        ("INSTANCE.CANCELED", "admin"),
    ]


async def test_failed_sign_ins_are_throttled_for_that_name(http):
    guesses = await asyncio.gather(*(http.get("/v2/topology", auth=("admin", str(each))) for each in range(12)))
    assert sorted(each.status_code for each in guesses) == [401] * 10 + [429] * 2
    refused = await http.get("/v2/topology", **signed("admin"))
    assert (refused.status_code, 0 < int(refused.headers["Retry-After"]) <= 60) == (429, True)
    assert (await http.get("/v2/topology", **signed("viewer"))).status_code == httpx.codes.OK


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[anna]\nrole = "opertor"', "operator"),
        ('[anna]\nrole = "clerk"\ngroups = "sales"', "must be a list"),
        ('[anna.smith]\nrole = "clerk"', "Quote a name"),
        ("", "lists nobody"),
        ("[anna", "cannot be read"),
    ],
)
def test_a_wrong_file_of_roles_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "roles.toml").write_text(text)
    with pytest.raises(SetupError, match=cause):
        read_roles(tmp_path / "roles.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_roles_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "roles.toml").write_bytes('["zoë"]\r\nrole = "clerk"\r\ngroups = ["a"]\r\n'.encode(encoding))
    assert read_roles(tmp_path / "roles.toml") == {"zoë": Role("clerk", ["a"])}
