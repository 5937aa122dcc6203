"""What each provider is sent. Those with a fixed address are sent on to the test's own server."""

import json
import logging

import httpx2
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from flowlane.connectors.agent import agent_connector
from tests.runtime.connectors.templates import all_that_is_stored, complaint, run_task

pytestmark = pytest.mark.anyio

KEY, TOKEN = "sk-0123456789abcdef", "token-0123456789"
OPENAI = {
    "id": "1",
    "object": "chat.completion",
    "created": 1,
    "model": "m",
    "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": '"Hi"'}}],
    "usage": {"prompt_tokens": 3, "completion_tokens": 2, "total_tokens": 5},
}
ANTHROPIC = {"id": "1", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn"}
ANTHROPIC |= {"content": [{"type": "text", "text": '"Hi"'}], "usage": {"input_tokens": 3, "output_tokens": 2}}
BEDROCK = {"output": {"message": {"role": "assistant", "content": [{"text": '"Hi"'}]}}, "stopReason": "end_turn"}
BEDROCK |= {"usage": {"inputTokens": 3, "outputTokens": 2, "totalTokens": 5}}
VERTEX = {"candidates": [{"content": {"role": "model", "parts": [{"text": '"Hi"'}]}, "finishReason": "STOP"}]}
VERTEX |= {"usageMetadata": {"promptTokenCount": 3, "candidatesTokenCount": 2}}
SECRET, AT = "{{secrets.KEY}}", {"endpoint": "=url"}
WITH_KEY = {"authentication.apiKey": SECRET}
ENTRA = {"type": "clientCredentials", "clientId": "c", "clientSecret": SECRET, "tenantId": "t", "authorityHost": "=url"}
AZURE = AT | {"model.deploymentName": "d"}
AWS = AT | {"region": "eu-central-1"}
PROVIDERS = {
    "openaiCompatible": (AT | WITH_KEY, "/chat/completions", OPENAI, ("authorization", f"Bearer {KEY}")),
    "openai": (WITH_KEY, "/v1/chat/completions", OPENAI, ("authorization", f"Bearer {KEY}")),
    "anthropic": (
        {"endpoint": '=url + "/v1/"'} | WITH_KEY,
        "/v1/messages",
        ANTHROPIC,
        ("authorization", f"Bearer {KEY}"),
    ),
    "azureOpenAi": (AZURE | WITH_KEY, "/openai/deployments/d/chat/completions", OPENAI, ("api-key", KEY)),
    "azureOpenAi by Entra": (
        AZURE | {f"authentication.{name}": value for name, value in ENTRA.items()},
        "/openai/deployments/d/chat/completions",
        OPENAI,
        ("authorization", f"Bearer {TOKEN}"),
    ),
    "bedrock": (
        AWS
        | {
            "authentication.type": "credentials",
            "authentication.accessKey": "AKIA1",
            "authentication.secretKey": SECRET,
        },
        "/model/m/converse",
        BEDROCK,
        ("authorization", "AWS4-HMAC-SHA256 Credential=AKIA1/"),
    ),
    "bedrock by key": (
        AWS | WITH_KEY | {"authentication.type": "apiKey"},
        "/model/m/converse",
        BEDROCK,
        ("authorization", f"Bearer {KEY}"),
    ),
    "google-vertex-ai": (
        {
            "projectId": "p",
            "region": "europe-west1",
            "authentication.type": "serviceAccountCredentials",
            "authentication.jsonKey": "{{secrets.ACCOUNT}}",
        },
        "/v1beta1/projects/p/locations/europe-west1/publishers/google/models/m:generateContent",
        VERTEX,
        ("authorization", f"Bearer {TOKEN}"),
    ),
}


@pytest.fixture
def ask(shop, server, monkeypatch):
    send = httpx2.AsyncHTTPTransport.handle_async_request

    async def to_our_server(self, request):
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.port)
        return await send(self, request)

    monkeypatch.setattr(httpx2.AsyncHTTPTransport, "handle_async_request", to_our_server)
    monkeypatch.setenv("OPENAI_API_KEY", "the operator's own")
    server.replies["/t/oauth2/v2.0/token"] = server.replies["/token"] = (200, {}, {"access_token": TOKEN})

    def secret(name):
        if name == "KEY":
            return KEY
        form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        private_key = rsa.generate_private_key(65537, 2048).private_bytes(*form).decode()
        return json.dumps(
            {"client_email": "a@example.com", "private_key": private_key, "token_uri": f"{server.url}/token"}
        )

    async def run(kind, fields, more=None, hosts=("127.0.0.1", "api.openai.com", "*.googleapis.com"), retries=1):
        shop.engine.include(agent_connector(secrets=secret, allowed_hosts=hosts))
        name = "googleVertexAi" if kind.startswith("google") else kind
        inputs = {f"provider.{name}.{field}": source for field, source in ({"model.model": "m"} | fields).items()}
        inputs |= {"provider.type": kind, "data.systemPrompt.prompt": "Be brief.", "data.userPrompt.prompt": "Well?"}
        return await run_task(
            shop, "io.camunda.agenticai:aiagent:1", inputs | (more or {}), {"url": server.url}, retries=retries
        )

    return run


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_each_provider_is_called_with_its_key(shop, server, ask, provider, caplog):
    caplog.set_level(logging.INFO)
    fields, path, reply, (header, value) = PROVIDERS[provider]
    server.replies[path] = (200, {}, reply)
    instance = await ask(provider.split()[0], fields | {"model.parameters.temperature": "0.5"})
    assert await instance.incidents() == []
    result, seen = (await instance.variables())["result"], server.seen[-1]
    assert (result["responseText"], seen.headers[header][: len(value)]) == ('"Hi"', value)
    assert result["context"]["metrics"]["tokenUsage"] == {"inputTokenCount": 3, "outputTokenCount": 2}
    assert all(each in seen.body for each in (b"Be brief.", b"Well?", b"0.5"))
    kept = await all_that_is_stored(shop) + caplog.text
    assert not any(each in kept for each in (KEY, TOKEN, server.url + path))


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_a_fault_is_one_call_and_shows_no_key(shop, server, ask, provider):
    fields, path, *_ = PROVIDERS[provider]
    server.replies[path] = lambda seen: (500, {}, {"error": {"message": f"Bad: {KEY * (provider[0] != 'g')}"}})
    [job] = await (await ask(provider.split()[0], fields, retries=2)).jobs()
    assert (job.retries, [each.target.partition("?")[0] for each in server.seen].count(path)) == (1, 1)
    assert "500" in job.error_message
    assert KEY not in await all_that_is_stored(shop)


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_no_host_is_reached_until_it_is_allowed(server, ask, provider):
    instance = await ask(provider.split()[0], PROVIDERS[provider][0], hosts=(), retries=3)
    assert ("--connector-host" in await complaint(instance), server.seen) == (True, [])


async def test_a_compatible_server_gets_what_the_file_says_and_nothing_from_the_environment(server, ask):
    server.replies["/chat/completions"] = (200, {}, OPENAI)
    fields = AT | {"headers": '={"X-Team": "a"}', "queryParameters": "={v: 2}"}
    fields |= {"model.parameters.maxCompletionTokens": "=99", "model.parameters.customParameters": "={seed: 7}"}
    format = {"type": "json", "schema": '={type: "object", properties: {a: {type: "string"}}}', "schemaName": "Said"}
    await ask("openaiCompatible", fields, {f"data.response.format.{name}": source for name, source in format.items()})
    [seen] = server.seen
    body = json.loads(seen.body)
    assert (seen.target, seen.headers["x-team"], "authorization" in seen.headers) == (
        "/chat/completions?v=2",
        "a",
        False,
    )
    assert (body["max_completion_tokens"], body["seed"], bool(body.get("stream"))) == (99, 7, False)
    assert body["messages"] == [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Well?"}]
    assert body["response_format"]["json_schema"]["name"] == "Said"


async def test_a_redirect_is_not_followed(server, ask):
    server.replies["/chat/completions"] = (307, {"Location": f"{server.url}/elsewhere"}, b"")
    await complaint(await ask("openaiCompatible", AT | WITH_KEY))
    assert len(server.seen) == 1


async def test_a_local_server_may_answer_sparsely_and_its_key_be_an_ordinary_word(server, ask, monkeypatch):
    for name, value in (("ORG_ID", "ours"), ("PROJECT_ID", "ours"), ("CUSTOM_HEADERS", "X-Gateway: ours")):
        monkeypatch.setenv(f"OPENAI_{name}", value)
    server.replies["/chat/completions"] = (200, {}, {"choices": [{"message": {"content": "Ask an assistant."}}]})
    instance = await ask("openaiCompatible", AT | {"authentication.apiKey": "assistant", "headers": '={"X-Own": "1"}'})
    assert (await instance.variables())["result"]["responseText"] == "Ask an assistant."
    assert (server.seen[-1].headers["x-own"], "ours" in server.seen[-1].headers.values()) == ("1", False)
