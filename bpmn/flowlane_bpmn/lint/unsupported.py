"""Parts of a model that deploy, and that flowlane does not run."""

from contextlib import suppress

from flowlane_bpmn.connectors import HTTP, WEBHOOK, advice_for
from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import subject
from flowlane_bpmn.lint.project import Problems, Project, fixed_text
from flowlane_bpmn.lint.usage import jobs_of
from flowlane_bpmn.model import ElementType, MessageEvent, Node
from flowlane_bpmn.webhooks import webhook_of
from flowlane_mappings.feel import Expression, FeelError, compile_attribute, paths_read

_THROWING = (ElementType.INTERMEDIATE_THROW_EVENT, ElementType.END_EVENT)
_EXTENSION_ADVICE = {
    "linkedResources": "Its job gets no `linkedResources` header. Give the worker the resource in another way.",
    "jobPriorityDefinition": "It counts only on a process, and on an element with a <zeebe:taskDefinition>.",
}


def inbound_connectors(project: Project) -> Problems:
    for node in project.nodes:
        if node.inbound is None:
            continue
        if (webhook := webhook_of(node)) is None:
            yield (
                node,
                f"{subject(node)} uses the inbound connector {quote(node.inbound['inbound.type'])}, which flowlane "
                "does not run, so nothing outside triggers it. Receive the event in your program, and publish its "
                "message or start the instance from there.",
            )
        elif webhook.fault:
            yield node, f"{subject(node)} {webhook.fault}. Until then, its webhook is not active."
        elif WEBHOOK not in (project.job_types or ()):
            yield node, f"{subject(node)} waits for {webhook.route}. {advice_for(WEBHOOK)}"
        for name, text in webhook.settings.items() if webhook else ():
            try:
                compile_attribute(text)
            except FeelError as error:
                yield node, f"{subject(node)} has a `{name}` that is not valid FEEL, so requests will fail: {error}"
        if webhook and "inbound.variableMapping" in webhook.settings:
            yield node, f"{subject(node)} has `inbound.variableMapping`, which sets nothing. Use `resultExpression`."


def connectors_without_worker(project: Project) -> Problems:
    handled = (HTTP,) if project.job_types is None else project.job_types
    for node in project.nodes:
        for job in jobs_of(node):
            if (job_type := fixed_text(job.type)) and job_type not in handled and (advice := advice_for(job_type)):
                yield (
                    node,
                    f"{subject(node)} waits for a worker of the type {quote(job_type)}. {advice}",
                )


def ignored_extensions(project: Project) -> Problems:
    for node in project.nodes:
        for kind in node.ignored_extensions:
            advice = _EXTENSION_ADVICE.get(kind, "Check its spelling, or remove it.")
            yield node, f"{subject(node)} has <zeebe:{kind}>, which flowlane does not run. {advice}"
        if node.properties.get("publicAccess") == "true":
            yield (
                node,
                f"{subject(node)} has `publicAccess`, but flowlane shows a start form only to those who sign in.",
            )


def cluster_values(project: Project) -> Problems:
    for usage in project.usages:
        if any(write.name == "camunda" for write in usage.writes):
            continue
        for read in usage.reads:
            if read.name == "camunda" and usage.holder(read.name, read.scope) is None:
                yield from _cluster_values_in(read.node, read.expression)
    for node in project.nodes:
        for header in ("resultExpression", "errorExpression"):
            if in_header := connector_expression(node, header):
                yield from _cluster_values_in(node, in_header)


def connector_expression(node: Node, header: str) -> Expression | None:
    with suppress(FeelError):
        if (text := node.headers.get(header, "")).startswith("="):
            return compile_attribute(text)
    return None


def _cluster_values_in(node: Node, expression: Expression) -> Problems:
    for path in sorted(paths_read(expression)):
        if path[:2] in (("camunda", "vars"), ("camunda", "secrets")) or (
            path[:2] == ("camunda", "processInstance") and path[2:] not in ((), ("key",))
        ):
            yield (
                node,
                f"{subject(node)} reads {quote('.'.join(path))}, which only a Camunda cluster provides. It is null "
                "here. Pass the value as a variable or, if it is a secret, let the handler read it.",
            )


def messages_never_sent(project: Project) -> Problems:
    for node in project.nodes:
        throws_message = node.type in _THROWING and isinstance(node.event, MessageEvent)
        if (throws_message or node.type is ElementType.SEND_TASK) and node.job is None:
            yield (
                node,
                f"{subject(node)} sends nothing: <zeebe:publishMessage> is accepted, as in Camunda, but not "
                "executed. Give it a job type instead, and publish the message from the worker.",
            )
