"""Work that nobody does."""

from functools import cache

from flowlane_bpmn.connectors import advice_for
from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import subject
from flowlane_bpmn.lint.project import Problems, Project, fixed_text
from flowlane_bpmn.lint.usage import jobs_of
from flowlane_mappings.spelling import did_you_mean


def jobs_without_handler(project: Project) -> Problems:
    if project.job_types is None:
        return
    handled = set(project.job_types)

    @cache
    def advice(job_type: str) -> str:
        return advice_for(job_type) or did_you_mean(job_type, handled, 0.8) or "Register a worker for that type."

    for node in project.nodes:
        for job in jobs_of(node):
            if (job_type := fixed_text(job.type)) and job_type not in handled:
                yield (
                    node,
                    f"{subject(node)} creates jobs of the type {quote(job_type)}, which none of the workers "
                    f"handles, so it waits for ever. {advice(job_type)}",
                )
