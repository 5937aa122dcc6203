"""What no well-behaved client sends, our own two routes, and the app inside another."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from fastapi import FastAPI
from lxml import etree
from prometheus_client.parser import text_string_to_metric_families

from flowlane import Engine, Limits
from flowlane.server import create_app
from flowlane.server.rest import searches
from tests.models import bpmn, process
from tests.server.mounted import ONE_JOB, POLL, client_for, client_of, problem

pytestmark = pytest.mark.anyio
INVALID, NOT_FOUND = (400, "INVALID_ARGUMENT"), (404, "NOT_FOUND")


@pytest.fixture
def database(sqlite_database):
    return sqlite_database


@pytest.fixture
async def http(shop):
    await shop.deploy(ONE_JOB)
    async with client_for(shop.engine) as client:
        yield client


async def test_bad_bodies_are_refused_and_start_nothing(shop, http):
    start = b'{"processDefinitionId": "p", %s}'
    for body in (
        b"",
        b"{",
        b"[]",
        b"\xff",
        start % b'"variables": [1]',
        start % b'"variables": {"a": "\\ud800"}',
        start % b'"variables": {"a": "\xff"}',
        start % b'"variables": {"a": 1e999}',
        start % b'"variables": {"a": 99999999999999999999}',
        start % (b'"variables": {"a": ' + b"[" * 50_000 + b"]" * 50_000 + b"}"),
        start % b'"tenantId": "other"',
        start % b'"tenantId": ["other"]',
        start % b'"processDefinitionKey": "2"',
        start % b'"processDefinitionVersion": "new"',
        start % (b'"awaitCompletion": true, "requestTimeout": 1' + b"0" * 400),
    ):
        assert problem(await http.post("/v2/process-instances", content=body)) == INVALID, body[:80]
    assert await shop.query.instances() == []


async def test_nulls_unknown_fields_and_the_default_tenant_are_taken(shop, http):
    body = {"processDefinitionId": "p", "variables": None, "tags": None, "tenantId": "<default>", "novelty": 1}
    key = (await http.post("/v2/process-instances", json=body)).json()["processInstanceKey"]
    [job] = (await http.post("/v2/jobs/activation", json=POLL | {"tenantIds": ["<default>", ""]})).json()["jobs"]
    empty = {"headers": {"content-type": "application/json"}}
    assert (await http.post(f"/v2/jobs/{job['jobKey']}/failure", **empty)).status_code == 204
    query = {"filter": {"processInstanceKey": key, "state": "active", "errorType": {"$like": "job_*"}}}
    assert len((await http.post("/v2/incidents/search", json=query)).json()["items"]) == 1
    assert (await http.post(f"/v2/process-instances/{key}/cancellation", **empty)).status_code == 204


async def test_paths_and_methods_that_are_not_served_get_problem_documents(http):
    for method, path, expected in (
        ("GET", "/v2/nothing", NOT_FOUND),
        ("GET", "/nothing", NOT_FOUND),
        ("GET", "/v2/process-instances/abc", NOT_FOUND),
        ("GET", "/v2/process-instances/-1", NOT_FOUND),
        ("GET", "/v2/process-instances/" + "9" * 30, INVALID),
        ("GET", "/v2/decision-instances/1-1", NOT_FOUND),
        ("GET", "/v2/jobs/activation", (405, "INVALID_ARGUMENT")),
        ("POST", "/v2/process-instances/cancellation", (501, "UNIMPLEMENTED")),
        ("POST", "/v2/process-instances/suspension", (501, "UNIMPLEMENTED")),
        ("GET", "/v2/tenants/a", (501, "UNIMPLEMENTED")),
        ("POST", "/v2/clock/reset", (403, "FORBIDDEN")),
        ("POST", "/v2/deployments", INVALID),
    ):
        assert problem(await http.request(method, path)) == expected, path


async def test_bad_deployments_and_polls_are_refused(http):
    for request in (
        {"files": {"resources": (None, b"<a/>")}},
        {"files": {"resources": ("a.form", b'{"id": "a"}')}, "data": {"tenantId": "other"}},
        {"content": b"nonsense", "headers": {"content-type": "multipart/form-data; boundary=x"}},
        {"content": b"nonsense", "headers": {"content-type": "multipart/form-data"}},
    ):
        assert problem(await http.post("/v2/deployments", **request)) == INVALID, request
    assert problem(await http.post("/v2/deployments", files={"resources": ("a.md", b"#")})) == (501, "UNIMPLEMENTED")
    for change in ({"type": " "}, {"timeout": 0}, {"maxJobsToActivate": 0}, {"timeout": None}, {"tenantIds": ["a"]}):
        assert problem(await http.post("/v2/jobs/activation", json=POLL | change)) == INVALID, change


async def test_bad_searches_are_refused(http):
    for query in (
        {"filter": {"colour": "red"}},
        {"filter": {"businessId": {"$near": "a"}}},
        {"filter": {"businessId": {"$in": "a"}}},
        {"filter": {"processInstanceKey": "abc"}},
        {"filter": {"startDate": {"$gt": "yesterday"}}},
        {"filter": {"variables": [{"name": "a"}]}},
        {"filter": {"$or": [{"$or": []}]}},
        {"sort": [{"field": "variables"}]},
        {"sort": [{"field": "state", "order": "UP"}]},
        {"page": {"limit": 10_001}},
        {"page": {"from": -1}},
        {"page": {"after": "AAAA"}},
    ):
        assert problem(await http.post("/v2/process-instances/search", json=query)) == INVALID, query


async def test_no_value_in_any_filter_is_a_server_error(http):
    odd = (5, "a", True, [[]], {"$like": 5}, {"$like": "[\\"}, {"$in": [{}]}, {"$gt": "a"}, {"$exists": "a"}, 2**70)
    for operation in searches.operations:
        resource = next(iter(getattr(operation.handler, "args", ())), None)
        if resource and operation.path.endswith("/search") and "{key}" not in operation.path:
            known = {**resource.attributes, **resource.filters}
            for name in {
                type(each).__name__ if hasattr(each, "field") else name: name for name, each in known.items()
            }.values():
                for value in odd:
                    response = await http.post(f"/v2{operation.path}", json={"filter": {name: value}})
                    assert response.status_code in (200, 400), (operation.path, name, value)


async def test_every_sort_and_filter_of_camundas_client_is_known(http):
    from camunda_orchestration_sdk import models

    turned_down = set()
    for path in {operation.path for operation in searches.operations if operation.path.endswith("/search")}:
        if "{key}" in path:
            continue
        noun = path.removesuffix("s/search").replace("s/", "-").title().replace("-", "")[1:]
        query = {"DecisionRequirement": "DecisionRequirementsSearchQuery", "ElementInstanceWaitState": f"{noun}Query"}
        query = query.get(noun, f"{noun}SearchQuery")
        tries = [
            (each.value, [{"sort": [{"field": each.value}]}]) for each in getattr(models, f"{query}SortRequestField")
        ]
        for snake in getattr(models, f"{query}Filter").__annotations__.keys() - {"additional_properties", "or_"}:
            name = snake[0] + snake.title().replace("_", "")[1:]
            tries.append((name, [{"filter": {name: value}} for value in ({}, True, [])]))
        for name, bodies in tries:
            for body in bodies:
                if (await http.post(f"/v2{path}", json=body)).status_code == 200:
                    break
            else:
                turned_down.add(name)
    assert turned_down == {"decisionDefinitionType"}


async def test_variables_merge_locally_or_propagate(shop, http):
    instance = await shop.start({"a": 0})
    element = (await instance.jobs())[0].element_instance_key

    async def merge(owner, key, query, **variables):
        return await http.post(f"/v2/{owner}-instances/{key}/variables{query}", json={"variables": variables})

    for request in (
        merge("element", element, "", a=1),
        merge("element", element, "?merge=propagate", b=2),
        merge("element", element, "?merge=local", a=3),
        merge("process", instance.key, "?merge=local", c=4),
        merge("process", instance.key, "", d=5),
    ):
        assert (await request).status_code == 204
    for query in ("?merge=", "?merge=global", "?merge=local&merge=propagate"):
        assert problem(await merge("element", element, query, e=6)) == INVALID
    assert problem(await merge("process", element, "", e=6)) == NOT_FOUND
    assert await instance.variables() == {"a": 1, "b": 2, "c": 4, "d": 5}
    assert await shop.query.variables(element, local=True) == {"a": 3}


async def test_a_source_cannot_run_scripts_in_a_browser(shop, http):
    [definition] = await shop.query.definitions()
    response = await http.get(f"/v2/process-definitions/{definition.key}/xml")
    assert "sandbox" in response.headers["content-security-policy"]
    assert problem(await http.get(f"/v2/decision-definitions/{definition.key}/xml")) == NOT_FOUND


async def test_an_awaited_instance_may_get_past_an_incident_or_be_cancelled(shop, http):
    async def awaited():
        body = {"processDefinitionId": "p", "awaitCompletion": True, "requestTimeout": 60_000}
        request = asyncio.create_task(http.post("/v2/process-instances", json=body))
        [job] = await shop.engine.activate_jobs("work", wait=60)
        return request, job

    request, job = await awaited()
    await shop.engine.fail_job(job.key, retries=0)
    await shop.engine.resolve_incident((await shop.query.incidents())[0].key, retries=1)
    await shop.engine.complete_job(job.key, {"done": True})
    assert (await request).json()["variables"] == {"done": True}

    request, job = await awaited()
    await shop.engine.cancel(job.instance_key)
    assert problem(await request) == (409, "INVALID_STATE")


async def test_overload_turns_new_work_away_but_lets_jobs_finish(shop):
    await shop.restart(limits=Limits(queued_commands=1))
    await shop.deploy(ONE_JOB)
    [job] = await (await shop.start()).jobs()
    async with client_for(shop.engine) as http:
        starts = [http.post("/v2/process-instances", json={"processDefinitionId": "p"}) for _ in range(20)]
        *replies, completion = await asyncio.gather(*starts, http.post(f"/v2/jobs/{job.key}/completion"))
    turned_away = [reply for reply in replies if reply.status_code != 200]
    assert {problem(reply) for reply in turned_away} == {(503, "RESOURCE_EXHAUSTED")}
    assert len(await shop.query.instances()) == 1 + len(replies) - len(turned_away)
    assert completion.status_code == 204


async def test_metrics_count_requests_and_what_the_database_holds(shop, http):
    await http.post("/v2/process-instances", json={"processDefinitionId": "p"})
    await http.get("/v2/incidents/7")
    await http.get("/v2/made-up")
    families = text_string_to_metric_families((await http.get("/metrics")).text)
    samples = {(each.name, *sorted(each.labels.values())): each.value for family in families for each in family.samples}
    assert samples["flowlane_requests_total", "OK", "POST /process-instances", "rest"] == 1
    assert samples["flowlane_requests_total", "GET /incidents/{key}", "NOT_FOUND", "rest"] == 1
    assert samples["flowlane_requests_total", "NOT_FOUND", "other", "rest"] == 1
    assert samples["flowlane_active_instances",] == samples["flowlane_jobs", "waiting", "work"] == 1


async def test_the_app_is_mounted_in_fastapi_under_a_prefix(database):
    engine = Engine(database)

    @asynccontextmanager
    async def lifespan(app):
        async with engine:
            yield

    app = FastAPI(lifespan=lifespan)
    app.mount("/ops/engine", create_app(engine))
    async with client_of(app) as http:
        for path in ("health", "ready", "v2/topology"):
            assert problem(await http.get(f"/ops/engine/{path}")) == (503, "UNAVAILABLE")
        assert (await http.get("/ops/engine/v2/status")).status_code == 503
        assert "flowlane_database_up 0" in (await http.get("/ops/engine/metrics")).text
        async with lifespan(app):
            for path in ("", "health", "ready", "v2/topology"):
                assert (await http.get(f"/ops/engine/{path}")).status_code == 200
            assert problem(await http.get("/ops/engine/v2/process-instances/1")) == NOT_FOUND


async def test_an_element_without_a_name_is_found_by_the_name_that_it_is_shown_with(shop, http):
    await shop.deploy(ONE_JOB)
    await shop.start()
    reply = await http.post("/v2/element-instances/search", json={"filter": {"elementName": "t"}})
    assert [(each["elementId"], each["elementName"]) for each in reply.json()["items"]] == [("t", "t")]


async def test_an_element_search_leaves_out_the_process_itself(shop, http):
    await shop.start()
    reply = (await http.post("/v2/element-instances/search", json={})).json()
    assert ([each["elementId"] for each in reply["items"]], reply["page"]["totalItems"]) == (["s", "t"], 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-2", "windows-1250"])
async def test_a_model_is_served_whole_whatever_its_encoding(http, encoding):
    xml = bpmn(process('<startEvent id="s" name="Łódź"/>')).decode().rpartition("?>")[2]
    saved = f'<?xml version="1.0" encoding="{encoding}"?>{xml}'.encode(encoding)
    [deployed] = (await http.post("/v2/deployments", files={"resources": ("p.bpmn", saved)})).json()["deployments"]
    reply = await http.get(f"/v2/process-definitions/{deployed['processDefinition']['processDefinitionKey']}/xml")
    assert 'name="Łódź"' in reply.text
    assert etree.fromstring(reply.content).find(".//{*}startEvent").get("name") == "Łódź"


async def test_what_clients_deploy_gets_the_servers_time_zone(shop):
    async with client_for(shop.engine, timezone="Europe/Berlin") as http:
        await http.post("/v2/deployments", files={"resources": ("p.bpmn", bpmn(process(ONE_JOB)))})
    assert [each.timezone for each in await shop.query.definitions()] == ["Europe/Berlin"]
