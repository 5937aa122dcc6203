"""Makes the model that a task's `provider` describes. A provider's library is imported when it is first named.

Each library is given its address and its key, so that it never sends one from the environment to a model's endpoint.
None of them retries: a job calls the model once.
"""

import re
import ssl
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import anyio.to_thread
import httpx2
import msgspec
from pydantic_ai.models import Model

from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.hosts import Hosts, usual_port
from flowlane.connectors.common.inputs import Inputs, as_text
from flowlane.connectors.common.quiet import calling, silence
from flowlane.connectors.common.secrets import Secrets

TIMEOUT_SECONDS = 180
_ANTHROPIC_VERSION = "2023-06-01"  # a later one takes no temperature
_AZURE_VERSION = "2024-10-21"
_GOOGLE_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_JWT_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer"
_USUAL_HEADER = re.compile(r"host|accept.*|connection|content-.*|user-agent|authorization|(x-)?api-key|anthropic-.*")
_ANTHROPIC_TOKENS = 4096  # it needs a limit, and the library's own is too high for a call that does not stream
_LIMITS_OF_TOKENS = ("maxCompletionTokens", "maxTokens", "maxOutputTokens")

silence("httpx2", "openai._base_client", "anthropic._base_client", "botocore.endpoint", "botocore.parsers")
silence(*(f"httpcore2.{part}" for part in ("connection", "http11", "proxy")))


@dataclass(repr=False)
class _Provider:
    inputs: Inputs
    secrets: Secrets
    hosts: Hosts
    http: httpx2.AsyncClient
    seconds: float
    token: str | None = None
    has_no_key: bool = False  # though its library insists on one

    @property
    def authentication(self) -> Inputs:
        return self.inputs.within("authentication")

    @property
    def model_name(self) -> str:
        return self.inputs.within("model").required("model")

    @property
    def settings(self) -> Any:
        given = self.inputs.within("model", "parameters")
        settings = {
            "temperature": given.number("temperature"),
            "top_p": given.number("topP"),
            "top_k": given.count("topK"),
            "max_tokens": next(filter(None, map(given.count, _LIMITS_OF_TOKENS)), None),
            "extra_body": dict(given.within("customParameters").entries) or None,
        }
        return {name: value for name, value in settings.items() if value is not None}

    def key(self, name: str) -> str:
        """One that the model holds in clear is kept out of messages too."""
        self.secrets.add(key := self.authentication.required(name).strip(), only_in_failures=True)
        return key

    def allowed(self, address: str) -> str:
        try:
            url = httpx2.URL(address.strip())
        except httpx2.InvalidURL:
            url = None
        if url is None or url.scheme not in ("http", "https") or not url.host:
            raise CallRefused("The provider's endpoint must be a valid address that begins with http:// or https://.")
        self.hosts.check(url.host, url.port or usual_port(url.scheme), f"The host {self.secrets.hide(url.host)!r}")
        return address.strip()


@asynccontextmanager
async def model_of(
    given: Inputs, secrets: Secrets, hosts: Hosts, tls: ssl.SSLContext, proxy: str | None
) -> AsyncIterator[tuple[Model, float]]:
    """Gives the model, and how many seconds it may take."""
    if (kind := given.choice("type", *_MAKERS)) is None:
        raise CallRefused("The input `provider.type` is missing. Choose a provider, or give the connector a `model`.")
    name = "googleVertexAi" if kind == "google-vertex-ai" else kind
    inputs = Inputs(await secrets.reveal(given.within(name).entries), f"provider.{name}.")
    seconds = inputs.within("timeouts").seconds("timeout") or TIMEOUT_SECONDS

    async def check(request: httpx2.Request) -> None:
        provider.allowed(str(request.url))
        if provider.has_no_key:
            request.headers.pop("authorization", None)
        if kind in ("openaiCompatible", "azureOpenAi", "anthropic"):  # their libraries add more from the environment
            own = {name.lower() for name in inputs.within("headers").entries}
            for header in [each for each in request.headers if each not in own and not _USUAL_HEADER.fullmatch(each)]:
                del request.headers[header]

    transport = (_Lenient if kind == "openaiCompatible" else httpx2.AsyncHTTPTransport)(verify=tls, proxy=proxy)
    options: dict[str, Any] = {"transport": transport, "trust_env": False, "timeout": seconds}
    with calling():
        async with httpx2.AsyncClient(**options, event_hooks={"request": [check]}) as http:
            provider = _Provider(inputs, secrets, hosts, http, seconds)
            if sign_in := _SIGN_INS.get(inputs.within("authentication").text("type") or ""):
                provider.token = await sign_in(provider)
            yield await anyio.to_thread.run_sync(_MAKERS[kind], provider), seconds


class _Lenient(httpx2.AsyncHTTPTransport):
    """Fills in what local servers leave out of an answer, and the library insists on."""

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = await super().handle_async_request(request)
        content = await response.aread()
        with suppress(ValueError, KeyError, TypeError, AttributeError):  # the library will say what is wrong
            answer = _filled(msgspec.json.decode(content), id="", created=0, model="")
            answer["object"] = "chat.completion"
            for choice in answer["choices"]:
                _filled(_filled(choice, index=0)["message"], role="assistant")
                for call in choice["message"].get("tool_calls") or ():
                    _filled(_filled(call, id="", type="function")["function"], arguments="{}")
            return httpx2.Response(response.status_code, json=answer)
        return response


def _filled(given: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    given.update({name: value for name, value in defaults.items() if given.get(name) is None})
    return given


def _openai_compatible(provider: _Provider) -> Model:
    import openai

    inputs = provider.inputs
    headers: dict[str, Any] = {
        name.title(): as_text(value) for name, value in inputs.within("headers").entries.items() if value is not None
    }
    key = provider.key("apiKey") if provider.authentication.get("apiKey") else None
    provider.has_no_key = key is None and "Authorization" not in headers
    address = provider.allowed(inputs.required("endpoint"))
    options = {"default_headers": headers, "default_query": dict(inputs.within("queryParameters").entries)}
    return _chat_model(
        provider, provider.model_name, openai.AsyncOpenAI, base_url=address, api_key=key or "none", **options
    )


def _openai(provider: _Provider) -> Model:
    import openai

    account = {
        "organization": provider.authentication.text("organizationId"),
        "project": provider.authentication.text("projectId"),
    }
    address = provider.allowed("https://api.openai.com/v1")
    return _chat_model(
        provider, provider.model_name, openai.AsyncOpenAI, base_url=address, api_key=provider.key("apiKey"), **account
    )


def _azure(provider: _Provider) -> Model:
    import openai

    address, name = (
        provider.allowed(provider.inputs.required("endpoint")),
        provider.inputs.within("model").required("deploymentName"),
    )
    entry = {"azure_ad_token": provider.token} if provider.token else {"api_key": provider.key("apiKey")}
    return _chat_model(
        provider, name, openai.AsyncAzureOpenAI, azure_endpoint=address, api_version=_AZURE_VERSION, **entry
    )


async def _entra_token(provider: _Provider) -> str:
    user = provider.authentication
    authority = (user.text("authorityHost") or "https://login.microsoftonline.com").rstrip("/")
    form = {"client_id": user.required("clientId"), "client_secret": provider.key("clientSecret")}
    form |= {"grant_type": "client_credentials", "scope": "https://cognitiveservices.azure.com/.default"}
    address = provider.allowed(f"{authority}/{quote(user.required('tenantId'), safe='')}/oauth2/v2.0/token")
    return await _token(provider, address, form)


async def _google_token(provider: _Provider) -> str:
    """Google's library would fetch it past the allowed hosts, from wherever the key says."""
    from google.auth import crypt, jwt

    try:
        account = msgspec.json.decode(provider.key("jsonKey"), type=dict[str, str])
        signer = crypt.RSASigner.from_service_account_info(account)  # type: ignore[no-untyped-call]
        now, address = int(time.time()), provider.allowed(account["token_uri"])
        claims = {"iss": account["client_email"], "scope": _GOOGLE_SCOPE, "aud": address, "iat": now, "exp": now + 600}
    except (ValueError, KeyError):
        raise provider.authentication.wrong("jsonKey", "the JSON of a service account's key") from None
    assertion = jwt.encode(signer, claims).decode()  # type: ignore[no-untyped-call]
    return await _token(provider, address, {"grant_type": _JWT_GRANT, "assertion": assertion})


async def _token(provider: _Provider, address: str, form: dict[str, str]) -> str:
    token: str = (await provider.http.post(address, data=form)).raise_for_status().json()["access_token"]
    provider.secrets.add(token)
    return token


def _chat_model(provider: _Provider, name: str, make_client: Callable[..., Any], **options: Any) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    client = make_client(**options, http_client=provider.http, max_retries=0, timeout=provider.seconds)
    return OpenAIChatModel(name, provider=OpenAIProvider(openai_client=client), settings=provider.settings)


def _anthropic(provider: _Provider) -> Model:
    import anthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    # Camunda's endpoint ends with the version, which this library adds itself.
    address = (provider.inputs.text("endpoint") or "https://api.anthropic.com").rstrip("/ ").removesuffix("/v1")
    client = anthropic.AsyncAnthropic(
        api_key=provider.key("apiKey"),
        base_url=provider.allowed(address),
        default_headers={"anthropic-version": _ANTHROPIC_VERSION},
        http_client=provider.http,
        max_retries=0,
        timeout=provider.seconds,
    )
    settings = {"max_tokens": _ANTHROPIC_TOKENS} | provider.settings
    return AnthropicModel(provider.model_name, provider=AnthropicProvider(anthropic_client=client), settings=settings)


def _bedrock(provider: _Provider) -> Model:
    import boto3
    from botocore import UNSIGNED
    from botocore.config import Config
    from pydantic_ai.models.bedrock import BedrockConverseModel
    from pydantic_ai.providers.bedrock import BedrockProvider

    region = provider.inputs.required("region")
    address = provider.allowed(provider.inputs.text("endpoint") or f"https://bedrock-runtime.{region}.amazonaws.com")
    kind = provider.authentication.choice("type", "credentials", "apiKey", "defaultCredentialsChain") or "credentials"
    keys = (provider.key("accessKey"), provider.key("secretKey")) if kind == "credentials" else (None, None)
    bearer = provider.key("apiKey") if kind == "apiKey" else None
    config = Config(
        signature_version=UNSIGNED if bearer else "v4",
        read_timeout=provider.seconds,
        retries={"total_max_attempts": 1},
        proxies={},
    )
    client = boto3.Session(*keys).client("bedrock-runtime", region, endpoint_url=address, config=config)

    def prepare(request: Any, **_: Any) -> None:
        provider.allowed(request.url)
        if bearer:
            request.headers["Authorization"] = f"Bearer {bearer}"

    client.meta.events.register("before-send", prepare)
    return BedrockConverseModel(
        provider.model_name, provider=BedrockProvider(bedrock_client=client), settings=provider.settings
    )


def _vertex(provider: _Provider) -> Model:
    import google.auth
    from google.oauth2.credentials import Credentials
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google_cloud import GoogleCloudProvider

    project, region = provider.inputs.required("projectId"), provider.inputs.required("region")
    address = provider.allowed(f"https://{'' if region == 'global' else f'{region}-'}aiplatform.googleapis.com")
    kind = provider.authentication.choice("type", "serviceAccountCredentials", "applicationDefaultCredentials")
    if kind is None:
        raise provider.authentication.wrong("type", "serviceAccountCredentials or applicationDefaultCredentials")
    credentials = Credentials(provider.token) if provider.token else google.auth.default([_GOOGLE_SCOPE])[0]  # type: ignore[no-untyped-call]
    cloud = GoogleCloudProvider(
        credentials=credentials, project=project, location=region, http_client=provider.http, base_url=address
    )
    return GoogleModel(provider.model_name, provider=cloud, settings=provider.settings)


_SIGN_INS = {"clientCredentials": _entra_token, "serviceAccountCredentials": _google_token}
_MAKERS = {
    "openaiCompatible": _openai_compatible,
    "openai": _openai,
    "anthropic": _anthropic,
    "bedrock": _bedrock,
    "azureOpenAi": _azure,
    "google-vertex-ai": _vertex,
}
