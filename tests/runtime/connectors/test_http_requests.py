import gzip
import json
import subprocess
import sys
from datetime import timedelta

import pytest

from flowlane.connectors.http import http_connector

pytestmark = pytest.mark.anyio

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


async def test_a_request_has_its_method_query_headers_and_body(call, server):
    server.replies["/orders"] = (201, {"X-Id": "7"}, {"total": 12.5})
    instance = await call(
        {
            "method": "post",
            "url": f"{server.url}/orders?a=x%2Fy",
            "queryParameters": {"q": "a&b c", "n": [1, 2], "flag": True, "none": None},
            "headers": {"X-Count": 3, "X-None": None, "Content-Length": "1"},
            "body": {"items": ["é"], "note": None},
        },
        headers={"resultExpression": "={total: response.body.total, code: status, id: headers.`x-id`}"},
    )
    [seen] = server.seen
    assert (seen.method, seen.target) == ("POST", "/orders?a=x%2Fy&q=a%26b%20c&n=1&n=2&flag=true")
    assert (seen.headers["x-count"], seen.headers["content-type"]) == ("3", "application/json")
    assert "x-none" not in seen.headers
    assert json.loads(seen.body) == {"items": ["é"], "note": None}
    variables = await instance.variables()
    assert (variables["total"], variables["code"], variables["id"]) == (12.5, 201, "7")
    assert (variables["result"]["status"], variables["result"]["body"]) == (201, {"total": 12.5})


@pytest.mark.parametrize(
    ("inputs", "sent"),
    [
        ({"headers": FORM, "body": {"a": "x y&z", "b": [1, 2]}}, b"a=x+y%26z&b=1&b=2"),
        ({"headers": {"content-type": "text/xml"}, "body": "<a/>"}, b"<a/>"),
        ({"ignoreNullValues": True, "body": {"a": None, "b": [{"c": None}]}}, b'{"b":[{}]}'),
        ({"method": "GET", "body": {"a": 1}}, b""),
    ],
)
async def test_the_body_is_encoded_as_its_type_says(call, server, inputs, sent):
    await call({"method": "PUT", **inputs})
    assert server.seen[0].body == sent


async def test_a_multipart_form_names_its_boundary(call, server):
    await call({"method": "POST", "headers": {"Content-Type": "multipart/form-data"}, "body": {"a": "one"}})
    [seen] = server.seen
    boundary = seen.headers["content-type"].partition("boundary=")[2]
    assert f'--{boundary}\r\nContent-Disposition: form-data; name="a"\r\n\r\none\r\n'.encode() in seen.body


@pytest.mark.parametrize(
    ("headers", "content", "body"),
    [
        ({}, b"", None),
        ({}, b"12", "12"),
        ({}, b' {"a": 1}', {"a": 1}),
        ({"Content-Type": "application/json"}, b"{broken", "{broken"),
        ({"Content-Type": "text/plain; charset=latin-1"}, b"\xe9", "é"),
        ({"Content-Type": "text/plain; charset=nonsense"}, "é".encode(), "é"),
        ({"Content-Encoding": "gzip"}, gzip.compress(b"[1]", mtime=0), [1]),
    ],
)
async def test_the_response_body_is_json_or_else_text(call, server, headers, content, body):
    server.replies["/"] = (200, headers, content)
    assert (await (await call()).variables())["result"]["body"] == body


@pytest.mark.parametrize("reply", [({}, b"x" * 1001), ({"Content-Encoding": "gzip"}, gzip.compress(b"x" * 100_000))])
async def test_a_response_is_bounded_even_when_it_is_compressed(call, server, reply):
    server.replies["/"] = (200, *reply)
    [incident] = await (await call(max_response_bytes=1000)).incidents()
    assert "max_response_bytes" in incident.message


@pytest.mark.parametrize(
    ("inputs", "headers", "said"),
    [
        ({"url": "ftp://127.0.0.1/"}, {}, "`url` must be"),
        ({"url": None}, {}, "`url` must be"),
        ({"method": "FETCH"}, {}, "`method` must be"),
        ({"headers": {"X-A": "one\r\nX-B: two"}}, {}, "line break"),
        ({"headers": {"X A": "one"}}, {}, "name of a header"),
        ({"headers": "text"}, {}, "must be a context"),
        ({"readTimeoutInSeconds": "soon"}, {}, "number of seconds"),
        ({"authentication.type": "bearer"}, {}, "`authentication.token` is missing"),
        ({"authentication.type": "magic"}, {}, "`authentication.type` must be"),
        ({"headers": {"X-A": "{{secrets.NOPE}}"}}, {}, "no secret 'NOPE'"),
        ({}, {"resultExpression": "={a: "}, "not valid FEEL"),
        ({}, {"retryBackoff": "5 seconds"}, "ISO 8601"),
    ],
)
async def test_bad_input_is_an_incident_at_once_and_sends_nothing(call, server, inputs, headers, said):
    [incident] = await (await call(inputs, headers=headers, retries=3)).incidents()
    assert said in incident.message
    assert not server.seen


async def test_an_error_status_is_retried_after_the_models_backoff(call, server, shop):
    server.replies["/"] = (503, {}, {"why": "busy"})
    instance = await call(headers={"retryBackoff": "PT1M"}, retries=2)
    await shop.advance(timedelta(seconds=59))
    assert len(server.seen) == 1
    await shop.advance(timedelta(seconds=1))
    [incident] = await instance.incidents()
    assert incident.message == f'GET {server.url} gave 503 Said: {{"why":"busy"}}'
    error = (await shop.query.variables(incident.element_instance_key))["error"]
    assert (error["code"], error["variables"]["response"]["body"]) == ("503", {"why": "busy"})


async def test_a_silent_server_times_out(call, server):
    server.replies["/"] = None
    [incident] = await (await call({"readTimeoutInSeconds": "0.05"})).incidents()
    assert "ReadTimeout" in incident.message


async def test_the_connectors_timeout_holds_where_the_model_sets_none(call, server):
    server.replies["/"] = None
    [incident] = await (await call({"readTimeoutInSeconds": 0}, timeout=0.05)).incidents()
    assert "longer than its timeout" in incident.message


@pytest.mark.parametrize("trusted", [True, False])
async def test_a_certificate_must_be_trusted(call, tls_server, trusted):
    instance = await call({"url": tls_server.url}, tls=tls_server.trust if trusted else None)
    assert bool(tls_server.seen) == trusted
    assert ["CERTIFICATE" in each.message for each in await instance.incidents()] == ([] if trusted else [True])


async def test_a_proxy_gets_the_request(call, server, other_server):
    await call(proxy=other_server.url)
    assert ([seen.target for seen in other_server.seen], server.seen) == ([f"{server.url}/"], [])


@pytest.mark.parametrize(
    ("status", "expression", "why"),
    [
        (404, 'if error.code = "404" then bpmnError("GONE", "a ) b") else null', None),
        (404, 'bpmnError("GONE", error.message, error.variables.response.body)', "no such"),
        (200, 'if result.status = 200 then bpmnError("GONE", "", {why: upper case(body.why)}) else null', "NO SUCH"),
        (200, 'bpmnError(code: "GONE", message: "bpmnError(", variables: {why: job.retries})', 1),
        (200, '{errorType: "bpmnError", code: "GONE"}', None),
    ],
)
async def test_the_error_expression_throws_a_bpmn_error(call, server, status, expression, why):
    server.replies["/"] = (status, {}, {"why": "no such"})
    instance = await call(headers={"errorExpression": "=" + expression})
    [thrown] = await instance.history("ERROR.THROWN")
    assert (thrown.data["code"], thrown.data["caught_by"]) == ("GONE", "caught")
    assert await instance.variables() == {"why": why}


async def test_the_error_expression_fails_the_job_with_its_own_retries_and_backoff(call, server, shop):
    expression = '=if job.retries = 1 then jobError("later", {}, 2, @"PT30S") else jobError("enough")'
    instance = await call(headers={"errorExpression": expression})
    [job] = await instance.jobs()
    assert (job.retries, job.available_at - shop.clock.now()) == (2, timedelta(seconds=30))
    await shop.advance(timedelta(seconds=30))
    assert [incident.message for incident in await instance.incidents()] == ["enough"]


async def test_the_error_expression_can_ignore_a_failure(call, server):
    server.replies["/"] = (409, {}, b"")
    instance = await call(
        headers={"errorExpression": "=if is defined(error) then ignoreError({twice: true}) else null"}
    )
    assert (await instance.state(), await instance.variables()) == ("COMPLETED", {"twice": True})


async def test_an_error_expression_that_finds_nothing_lets_the_job_complete(call):
    instance = await call(headers={"errorExpression": "=if is defined(error) then bpmnError(error.code) else null"})
    assert await instance.completed() == ["start", "call"]


@pytest.mark.parametrize("header", ["resultExpression", "errorExpression"])
async def test_an_expression_of_the_wrong_type_is_an_incident(call, header):
    [incident] = await (await call(headers={header: "=42"}, retries=3)).incidents()
    assert f"`{header}` must give" in incident.message


@pytest.mark.parametrize("options", [{"allowed_hosts": ["https://a.test"]}, {"max_response_bytes": 0}, {"secrets": 1}])
def test_bad_settings_are_refused(options):
    with pytest.raises((ValueError, TypeError)):
        http_connector(**options)


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['httpx'] = None; import flowlane.connectors.http"
    assert ".[http]" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
