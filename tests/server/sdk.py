"""Camunda's own Python client, which checks every reply against its models, spoken to in the words of the wire."""

import inspect
import io
import re
from contextlib import contextmanager

import pytest
from camunda_orchestration_sdk import CamundaClient, errors, models
from camunda_orchestration_sdk.types import File

from tests.models import bpmn, process

USERS, CLIENTS = "ada:open sesame", "shop:s3cret+/:x"


def configuration(url, strategy="NONE"):
    settings = {"CAMUNDA_REST_ADDRESS": url, "CAMUNDA_AUTH_STRATEGY": strategy, "CAMUNDA_SDK_LOG_LEVEL": "silent"}
    if strategy == "BASIC":
        settings["CAMUNDA_BASIC_AUTH_USERNAME"], settings["CAMUNDA_BASIC_AUTH_PASSWORD"] = USERS.split(":", 1)
    if strategy == "OAUTH":
        settings["CAMUNDA_CLIENT_ID"], settings["CAMUNDA_CLIENT_SECRET"] = CLIENTS.split(":", 1)
        settings |= {"CAMUNDA_OAUTH_URL": f"{url}/oauth/token", "CAMUNDA_TOKEN_DISK_CACHE_DISABLE": "true"}
    return settings


class Sdk:
    """`sdk.fail_job(key, retries=2)` calls that method with the keywords as its body, and gives the reply as JSON."""

    def __init__(self, url, strategy="NONE"):
        self.url = url
        self.configuration = configuration(url, strategy)
        self.client = CamundaClient(self.configuration)
        self.http = self.client.client.get_httpx_client()

    def __getattr__(self, name):
        method = getattr(self.client, name)

        def call(*keys, **body):
            options = {name: body.pop(name) for name in list(body) if "_" in name}
            if body:
                options["data"] = _request(method, body)
            elif (data := inspect.signature(method).parameters.get("data")) and "None" in data.annotation:
                options["data"] = None  # the client cannot send its own default
            return _plain(method(*keys, **options))

        return call

    def deploy(self, **files):
        """A name such as `order_bpmn` stands for order.bpmn. Text is the body of a process with that id."""
        parts = []
        for name, content in files.items():
            stem, _, suffix = name.rpartition("_")
            if isinstance(content, str):
                content = bpmn(content if "<process" in content else process(content, stem))
            parts.append(File(io.BytesIO(content), f"{stem}.{suffix}"))
        reply = self.client.create_deployment(data=models.CreateDeploymentData(resources=parts)).to_dict()
        return [entry for each in reply["deployments"] for entry in each.values() if entry]

    def start(self, process_id, **body):
        return self.create_process_instance(processDefinitionId=process_id, **body)["processInstanceKey"]

    def take(self, type, **body):
        return self.activate_jobs(type=type, timeout=60_000, maxJobsToActivate=10, requestTimeout=-1, **body)["jobs"]

    def find(self, what, **filter):
        return getattr(self, f"search_{what}")(filter=filter)["items"]

    def state(self, key):
        return self.get_process_instance(key)["state"]

    def active(self, key):
        found = self.find("element_instances", processInstanceKey=key, state="ACTIVE")
        return {each["elementId"]: each["elementInstanceKey"] for each in found if each["type"] != "PROCESS"}

    def variables(self, scope_key):
        return {each["name"]: each["value"] for each in self.find("variables", scopeKey=scope_key)}


@contextmanager
def refused(status, words=""):
    with pytest.raises(errors.ApiError) as raised:
        yield
    assert raised.value.status_code == status
    assert words in raised.value.content.decode()


def _request(method, body):
    """Of the models that the method takes, the one that knows the most of the body."""
    candidates = []
    for name in re.findall(r"\w+", inspect.signature(method).parameters["data"].annotation):
        if name not in ("None", "Unset"):
            try:
                candidates.append(getattr(models, name).from_dict(body))
            except KeyError:
                continue
    return max(candidates, key=lambda candidate: len(candidate.to_dict().keys() & body.keys()))


def _plain(reply):
    if isinstance(reply, list):
        return list(map(_plain, reply))
    return reply.to_dict() if hasattr(reply, "to_dict") else reply
