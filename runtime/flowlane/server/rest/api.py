"""Finds the handler of a request under /v2, and sends its reply."""

import re
from collections import defaultdict
from time import perf_counter

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flowlane.server.conventions import Refusal, check_capacity
from flowlane.server.guards import admit
from flowlane.server.problems import Problem
from flowlane.server.rest import (
    cluster,
    decisions,
    deployments,
    documents,
    instances,
    jobs,
    messages,
    searches,
    user_tasks,
)
from flowlane.server.rest.call import Operation, RestCall
from flowlane.server.services import Services
from flowlane.telemetry import given_trace

_PARTS = (cluster, decisions, deployments, documents, instances, jobs, messages, searches, user_tasks)
_KEY = re.compile(r"(?<=/)-?[0-9]+(?:-[0-9]+)?(?=/|$)")
_DOCUMENT_ID = re.compile(r"(?<=^/documents/)[^/]+")
_UNSUPPORTED = re.compile(
    r"""/(
        agent-[a-z]+ | audit-logs | authentication | authorizations | backups | batch-[a-z-]+ | cluster(-variables)?
        | exporting | global-task-listeners | groups | mapping-rules
        | mode | resources | restore | roles | secrets | setup | system | tenants | users
        | process-instances/(cancellation | migration | modification)
        | (decision-instances | incidents | jobs | process-definitions | process-instances | user-tasks)(/\{key\})?/(
            audit-logs | batch-update | business-id-assignment | deletion | incident-resolution | resumption
            | statistics | suspension | variable-names
        )
    )(/|$)""",
    re.VERBOSE,
)


class RestApi:
    """An ASGI app for a route whose parameter `path` is what follows /v2."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._operations: dict[str, dict[str, Operation]] = defaultdict(dict)
        for part in _PARTS:
            for operation in part.operations:
                self._operations[operation.path][operation.method] = operation

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, name, outcome = perf_counter(), "other", "OK"
        trace = dict(scope["headers"]).get(b"traceparent")
        token = given_trace.set(trace.decode("latin-1") if trace else None)
        try:
            operation, id = self._find(scope["method"], "/" + scope["path_params"]["path"].removesuffix("/"))
            name = f"{operation.method} {operation.path}"
            request = Request(scope, receive)
            caller = admit(request, f"{operation.method} /v2{operation.path}")
            if operation.adds_work:
                check_capacity(self._services.engine)
            reply = await operation.handler(RestCall(self._services, request, id, caller))
            if reply is None:
                reply = Response(status_code=204)
            elif not isinstance(reply, Response):
                reply = Response(msgspec.json.encode(reply), media_type="application/json")
        except ClientDisconnect:
            reply, outcome = Response(status_code=499), "CANCELLED"
        except Exception as error:
            reply = Problem(scope, error)
            outcome = reply.code
        finally:
            given_trace.reset(token)
        self._services.metrics.observe("rest", name, outcome, perf_counter() - began)
        await reply(scope, receive, send)

    def _find(self, method: str, path: str) -> tuple[Operation, str]:
        # A document may have any id, even that of the route beside it.
        id = None if (method, path) == ("POST", "/documents/batch") else _DOCUMENT_ID.search(path)
        key = id or _KEY.search(path)
        pattern = f"{path[: key.start()]}{'{id}' if id else '{key}'}{path[key.end() :]}" if key else path
        methods = self._operations.get(pattern, {})
        if method in methods:
            return methods[method], key[0] if key else ""
        if methods:
            allowed = ", ".join(methods)
            raise HTTPException(405, f"/v2{pattern} takes {allowed}, not {method}", {"allow": allowed})
        if _UNSUPPORTED.match(pattern):
            raise Refusal("UNIMPLEMENTED", f"flowlane does not support {method} /v2{pattern}")
        raise Refusal("NOT_FOUND", f"there is no operation {method} /v2{path}. A key in a path is a decimal number")
