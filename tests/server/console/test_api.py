"""The console's pages and JSON, without a browser."""

import re
from base64 import b64encode
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from flowlane.server import Credentials, Settings, create_app
from tests.models import bpmn, process
from tests.server.running import running_server

pytestmark = pytest.mark.anyio

JOB = '<startEvent id="s"/><job id="t" type="work"/>\ns -> t'
TASK = '<startEvent id="s"/><userTask id="u"><zeebe:userTask/></userTask>\ns -> u'
WAIT = """<startEvent id="s"/><receiveTask id="r" messageRef="m"/>\ns -> r"""
MESSAGE = '<message id="m" name="paid"><zeebe:subscription correlationKey="=id"/></message>'
WIDE = 2**63 - 1


def client_of(shop, users=None, **options):
    app = create_app(shop.engine, Settings(credentials=Credentials(users=users or {})))
    transport = httpx.ASGITransport(app)
    return httpx.AsyncClient(transport=transport, base_url="http://localhost/console/api/", **options)


@pytest.fixture
async def api(shop):
    async with client_of(shop) as client:
        yield client


async def read(api, path, **parameters):
    return (await api.get(path, params=parameters)).raise_for_status().json()


async def send(api, path, **body):
    return (await api.post(path, json=body)).raise_for_status().json()


def test_the_command_in_the_manual_serves_the_console(sqlite_database):
    workers = ("--workers", "examples.order_payment.workers:workers")
    with running_server(sqlite_database, *workers, cwd=Path(__file__).parents[3]) as server:
        assert "<title>flowlane</title>" in httpx.get(server.url, trust_env=False, timeout=60).text


async def test_pages_have_a_strict_policy_and_files_that_may_be_kept(api):
    page = await api.get("http://localhost/instances/7")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self'" in policy
    assert "unsafe" not in policy
    [script] = re.findall(r'<script type="module" src="([^"]+)"></script>', page.text)
    assert page.text.count("<script") == 1

    file = await api.get(f"http://localhost{script}")
    assert file.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in file.headers["Cache-Control"]
    of_another_release = await api.get("http://localhost/console/static/other/main.js")
    assert (of_another_release.text, of_another_release.headers["Cache-Control"]) == (file.text, "no-store")
    assert (await api.get("http://localhost/console/static/other/..%2Fpages.py")).status_code == 404
    for library in ("bpmn-js", "form-js"):
        assert "watermark" in (await api.get(f"http://localhost/console/static/other/vendor/{library}/LICENSE")).text


async def test_all_of_it_needs_the_password_and_acts_in_the_name_of_who_gave_it(shop):
    await shop.deploy(TASK)
    running = await shop.start()
    [task] = await shop.query.user_tasks()
    users = {'<a "b">': "secret"}
    async with client_of(shop, users) as stranger:
        for url in ("http://localhost/", "http://localhost/console/static/any/main.js", "processes"):
            assert (await stranger.get(url)).status_code == 401
        assert (await stranger.post(f"instances/{running.key}/cancel", json={})).status_code == 401
    async with client_of(shop, users, auth=('<a "b">', "secret")) as api:
        assert 'data-user="&lt;a &quot;b&quot;&gt;"' in (await api.get("http://localhost/tasks")).text
        await send(api, f"tasks/{task.key}/claim", user="someone else")
        assert (await read(api, f"tasks/{task.key}"))["assignee"] == '<a "b">'
        await shop.engine.assign_user_task(task.key, "someone else")
        assert (await api.post(f"tasks/{task.key}/complete", json={"user": "someone else"})).status_code == 409
        await send(api, f"tasks/{task.key}/unassign", assignee="someone else")
        await send(api, f"tasks/{task.key}/complete")
        assert (await read(api, f"tasks/{task.key}"))["closed_by"] == '<a "b">'


async def test_bad_requests_are_refused_with_the_cause_and_change_nothing(shop, api):
    [definition] = (await shop.deploy(JOB)).processes
    running = await shop.start()
    start, cancel = f"processes/{definition.key}/start", f"instances/{running.key}/cancel"
    for request, status, cause in [
        (api.get("instances/abc"), 404, "'abc' is not a key"),
        (api.get(f"instances/{'9' * 5000}"), 404, "is not a key"),
        (api.get("instances/999/scopes"), 404, "no instance has the key 999"),
        (api.get("messages?cursor=-1"), 400, "`cursor` must be a key"),
        (api.get(f"processes/{definition.key}/instances?state=odd"), 400, "the state must be one of"),
        (api.get(f"scopes/{running.key}/variable?name=x"), 404, "has no variable 'x'"),
        (api.get("tasks/0/content"), 404, "no open user task"),
        (api.post(start, json={"variables": "{a: 1}"}), 400, "The variables must be JSON"),
        (api.post(start, json={"variables": "[" * 100_000}), 400, "The variables must be JSON"),
        (api.post(start, json={"variables": f'{{"n": {2**64}}}'}), 400, "64"),
        (api.post(start, json={"variables": "[1]"}), 400, "variables"),
        (api.post(start, json={"variables": {}}), 400, "$.variables"),
        (api.post("deployments", json={"files": [{"name": "a.bpmn", "content": "?"}]}), 400, "base64"),
        (api.post("incidents/resolve", json={"keys": [1, 2], "retries": 0}), 400, "retries"),
        (api.post(cancel, content="{}"), 400, "Content-Type"),
        (api.post(cancel, json={}, headers={"Origin": "http://shop.invalid"}), 403, "may not call"),
        (api.get(cancel), 405, ""),
    ]:
        reply = await request
        assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), reply.text
    assert [(each.key, each.state) for each in await shop.query.instances()] == [(running.key, "ACTIVE")]


async def test_values_travel_as_text_and_long_ones_are_cut_until_asked_for(api):
    files = [{"name": "p.bpmn", "content": b64encode(bpmn(process(JOB))).decode()}]
    [definition] = (await send(api, "deployments", files=files))["processes"]
    variables = f'{{"wide": {WIDE}, "long": "{"x" * 5000}"}}'
    key = (await send(api, f"processes/{definition['key']}/start", variables=variables))["key"]

    expected = [{"text": str(WIDE), "is_cut": False}, {"text": '"' + "x" * 1999, "is_cut": True}]
    assert [
        each["value"] for each in (await read(api, f"instances/{key}/scopes"))["scopes"][0]["variables"]
    ] == expected
    events = (await read(api, f"instances/{key}/history"))["events"]
    assert [each["data"]["value"] for each in events if each["type"] == "VARIABLE.CREATED"] == expected
    assert await read(api, f"scopes/{key}/variable", name="long") == {"text": f'"{"x" * 5000}"'}
    assert await read(api, f"instances/{key}/flows") == ["s_t"]


async def test_a_deleted_version_is_listed_while_instances_run_it(shop, api):
    [old] = (await shop.deploy(JOB)).processes
    running = await shop.start(business_id="A")
    [new] = (await shop.deploy(TASK)).processes
    await shop.engine.delete_definition(old.key)
    versions = [
        (each["definition"]["version"], each["is_deleted"], each["active"]) for each in await read(api, "processes")
    ]
    assert versions == [(2, False, 0), (1, True, 1)]
    assert 'id="t"' in (await read(api, f"processes/{old.key}"))["xml"]
    found = await read(api, f"processes/{new.key}/instances", business_id="A")
    assert [each["key"] for each in found["items"]] == [running.key]


async def test_find_takes_a_key_or_a_business_id(shop, api):
    await shop.deploy(JOB)
    first = await shop.start()
    second = await shop.start(business_id=str(first.key))
    assert [each["instance"]["key"] for each in await read(api, "find", text=first.key)] == [first.key, second.key]
    assert await read(api, "find", text="999") == []


async def test_resolving_many_skips_those_that_are_gone(shop, api):
    await shop.deploy(JOB)
    for _ in range(3):
        [job] = await (await shop.start()).jobs()
        await shop.engine.fail_job(job.key, retries=0)
    keys = await read(api, "incidents/keys", job_type="work")
    await shop.engine.resolve_incident(keys[1], retries=1)
    outcome = await send(api, "incidents/resolve", keys=keys, retries=2)
    assert {name: count for name, count in outcome.items() if count} == {"retrying": 2}
    assert [job.retries for job in await shop.query.jobs()] == [2, 1, 2]


async def test_near_misses_are_the_undelivered_messages_that_came_close(shop, api):
    await shop.deploy(process(WAIT) + MESSAGE)
    waiting, _ = await shop.start({"id": "A-1"}), await shop.start({"id": "B-2"})
    for key in ("a-1", "a-1", "B-2", "unrelated"):
        await send(api, "messages", name="paid", correlation_key=key, ttl_seconds=60)
    [miss] = (await read(api, "messages/misses"))["items"]
    assert miss["message"]["correlation_key"] == "a-1"
    assert [(each["code"], each["instance_key"]) for each in miss["findings"]] == [("KEY_MISMATCH", waiting.key)]

    assert len((await read(api, "messages/buffer"))["items"]) == 4
    await shop.advance(timedelta(seconds=60))
    assert (await read(api, "messages/buffer"))["items"] == []
    outcomes = [each["outcome"] for each in (await read(api, "messages"))["items"]]
    assert outcomes == ["EXPIRED", "CORRELATED", "EXPIRED", "EXPIRED"]
