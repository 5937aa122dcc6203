"""Work that nobody does."""

from difflib import get_close_matches
from functools import cache

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import subject
from flowlane_bpmn.lint.project import Problems, Project, fixed_text
from flowlane_bpmn.lint.usage import jobs_of
from flowlane_bpmn.model import ElementType, MessageEvent

_THROWING = (ElementType.INTERMEDIATE_THROW_EVENT, ElementType.END_EVENT)


def jobs_without_handler(project: Project) -> Problems:
    if project.job_types is None:
        return
    handled = set(project.job_types)
    by_folded = {job_type.casefold(): job_type for job_type in sorted(handled)}

    @cache
    def advice(job_type: str) -> str:
        close = get_close_matches(job_type.casefold(), by_folded, n=1, cutoff=0.8)
        return f"Did you mean {quote(by_folded[close[0]])}?" if close else "Register a worker for that type."

    for node in project.nodes:
        for job in jobs_of(node):
            if (job_type := fixed_text(job.type)) and job_type not in handled:
                yield (
                    node,
                    f"{subject(node)} creates jobs of the type {quote(job_type)}, which none of the workers "
                    f"handles, so it waits for ever. {advice(job_type)}",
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
