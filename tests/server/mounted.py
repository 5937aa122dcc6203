"""The app in the test's own process, for what needs no socket."""

import httpx

from flowlane.server import Credentials, Settings, create_app

ONE_JOB = '<startEvent id="s"/><job id="t" type="work"/>\ns -> t'
POLL = {"type": "work", "timeout": 60_000, "maxJobsToActivate": 1, "requestTimeout": -1}


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost:8080")


def client_for(engine, **settings):
    return client_of(create_app(engine, Settings(**{"credentials": Credentials(), **settings})))


def problem(response):
    """The status and the title, once the document is seen to be whole."""
    document = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert document.keys() == {"type", "title", "status", "detail", "instance"}
    assert (document["status"], document["instance"]) == (response.status_code, response.url.path)
    return response.status_code, document["title"]
