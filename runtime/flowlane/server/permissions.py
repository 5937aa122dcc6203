"""The one table of who may do what, over REST, gRPC and the console. What is missing from it is refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from flowlane.server.conventions import Refusal
from flowlane.server.roles import Role, RoleName
from flowlane.server.settings import Settings

Permission = Literal["enter", "see_tasks", "read", "do_tasks", "work", "operate", "administer"]

# A clerk's two hold only for the tasks that are assigned or offered to them, which `tasks.py` sees to.
_GRANTED: dict[RoleName, tuple[Permission, ...]] = {
    "viewer": ("enter", "see_tasks", "read"),
    "clerk": ("enter", "see_tasks", "do_tasks"),
    "client": ("enter", "see_tasks", "read", "do_tasks", "work"),
    "operator": ("enter", "see_tasks", "read", "do_tasks", "work", "operate"),
    "admin": ("enter", "see_tasks", "read", "do_tasks", "work", "operate", "administer"),
}

# Each line has a method and the beginning of a path, and then the ways in which that goes on. "." adds nothing.
_TABLE: dict[Permission, str] = {
    "enter": """
        GET /v2/ topology authentication/me
        rpc Topology .
        GET / . console/static/{edition}/{name:path}
    """,
    "see_tasks": """
        GET /v2/ user-tasks/{key} user-tasks/{key}/form documents/{id}
        POST /v2/user-tasks/ search {key}/variables/search {key}/effective-variables/search
        GET /tasks . /{key}
        GET /console/api/tasks . /choices /{key} /{key}/content /{key}/documents/{id}
    """,
    "read": """
        GET /metrics .
        GET /v2/ license forms/{key} element-instances/{key} incidents/{key} variables/{key} decision-instances/{key}
        GET /v2/decision- definitions/{key} definitions/{key}/xml requirements/{key} requirements/{key}/xml
        GET /v2/process-definitions/{key} . /form /xml
        GET /v2/process-instances/{key} . /call-hierarchy /sequence-flows /statistics/element-instances
        POST /v2/ jobs/search incidents/search variables/search process-definitions/search documents/{id}/links
        POST /v2/ message-subscriptions/search correlated-message-subscriptions/search
        POST /v2/decision- definitions/search instances/search requirements/search
        POST /v2/element-instances/ search wait-states/search {key}/incidents/search
        POST /v2/process-instances/ search {key}/incidents/search
        GET / processes/{key} instances/{key} incidents messages jobs
        GET /console/api/ find jobs incidents incidents/keys evaluations/{key} scopes/{key} scopes/{key}/variable
        GET /console/api/processes . /{key} /{key}/counts /{key}/instances /{key}/form
        GET /console/api/instances/{key} . /why /scopes /history /history/value /flows /tokens
        GET /console/api/messages . /buffer /subscriptions /misses /why /receivers
    """,
    "do_tasks": """
        POST /v2/ user-tasks/{key}/assignment user-tasks/{key}/completion documents documents/batch
        DELETE /v2/user-tasks/{key}/assignee .
        POST /console/api/tasks/{key}/ claim unassign complete uploads
    """,
    "work": """
        POST /v2/ process-instances messages/publication messages/correlation signals/broadcast
        POST /v2/ conditionals/evaluation decision-definitions/evaluation expression/evaluation
        POST /v2/ element-instances/ad-hoc-activities/{key}/activation
        POST /v2/jobs/ activation {key}/completion {key}/error {key}/failure
        PATCH /v2/ jobs/{key} user-tasks/{key}
        rpc CreateProcessInstance . WithResult
        rpc . PublishMessage BroadcastSignal EvaluateDecision ActivateJobs StreamActivatedJobs CompleteJob FailJob
        rpc . ThrowError UpdateJobRetries UpdateJobTimeout
        POST /console/api/ messages processes/{key}/start processes/{key}/uploads
    """,
    "operate": """
        POST /v2/process-instances/{key}/ cancellation suspension resumption modification migration variables
        POST /v2/ incidents/{key}/resolution element-instances/{key}/variables
        PUT /v2/element-instances/{key}/variables .
        rpc . CancelProcessInstance ResolveIncident SetVariables ModifyProcessInstance MigrateProcessInstance
        POST /console/api/instances/{key}/ cancel suspend resume move migrate
        POST /console/api/ incidents/resolve scopes/{key}/variable jobs/throttle jobs/pause
    """,
    "administer": """
        POST /v2/ deployments resources/{key}/deletion process-instances/{key}/deletion clock/reset
        PUT /v2/clock .
        DELETE /v2/documents/{id} .
        rpc . DeployResource DeleteResource
        POST /console/api/deployments .
    """,
}
NEEDED: dict[str, Permission] = {
    f"{method} {beginning.strip('.')}{rest.strip('.')}": permission
    for permission, lines in _TABLE.items()
    for method, beginning, *rests in map(str.split, lines.strip().splitlines())
    for rest in rests
}


@dataclass(frozen=True, slots=True)
class Caller:
    name: str | None  # None on a server without authentication
    role: RoleName
    groups: Sequence[str]

    @property
    def permissions(self) -> tuple[Permission, ...]:
        return _GRANTED[self.role]

    def check(self, operation: str) -> None:
        """Takes one such as `POST /v2/deployments` or `rpc Topology`."""
        if NEEDED.get(operation) not in _GRANTED[self.role]:
            raise Refusal("FORBIDDEN", f"{self.name!r} has the role {self.role}, which does not allow {operation}")


_ADMIN = Role("admin")


def caller_named(name: object, settings: Settings) -> Caller:
    """An application around ours may keep something else than a name in `request.state.user`."""
    known = name if isinstance(name, str) and name else None
    if (role := _ADMIN if settings.roles is None else settings.roles.get(known or "")) is None:
        raise Refusal("FORBIDDEN", f"{known or 'an anonymous caller'!r} has no role on this server, so may do nothing")
    return Caller(known, role.name, role.groups)
