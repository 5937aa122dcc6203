"""Deploying, and evaluating decisions."""

from collections.abc import Collection, Sequence
from typing import Any

from flowlane import arguments
from flowlane.calls.base import Calls
from flowlane.core.commands import decisions, deployments
from flowlane.core.resources import CompiledFile, compile_file
from flowlane.errors import Rejected
from flowlane.files import Source, read_resources
from flowlane.limits import Limits
from flowlane.logs import get_logger
from flowlane.threads import in_thread
from flowlane.views import DecisionResult, Deployment
from flowlane.views.building import decision_result_view, deployment_view

logger = get_logger("flowlane.deployments")


class DeploymentCalls(Calls):
    async def deploy(self, *resources: Source, reuse: bool = False, timezone: str | None = None) -> Deployment:
        """Deploys files, folders or `Resource`s: all of them, or none.

        If every file equals its latest version, nothing changes. With `reuse`, content that was ever deployed
        changes nothing, so that the restart of an old server cannot roll a model back.

        `timezone`, such as "Europe/Berlin", is that of the processes' cron timers and calendar days. By default each
        keeps that of its previous version, and a first version has UTC. Another zone makes a new version.
        """
        self._scheduler.check_usable()
        zone = None if timezone is None else await in_thread(lambda: arguments.zone_name(timezone))
        files = await in_thread(lambda: _compile_all(resources, self.limits))
        job_types = {*self.job_types, *self._inbound}
        findings = await in_thread(lambda: _warnings(files, job_types))
        deployment = deployment_view(await self._submit(deployments.deploy, files, reuse, zone))
        for finding in findings:
            logger.warning("%s", finding)
        return deployment

    async def delete_definition(self, key: int) -> None:
        """Withdraws a version of a process, a decision graph or a form. Instances that run it carry on."""
        await self._submit(deployments.delete_definition, arguments.key(key))

    async def evaluate_decision(
        self, decision_id: str | int, variables: Any = None, *, version: int | None = None
    ) -> DecisionResult:
        """An integer is a definition's key. A decision that fails does not raise: its result has a `failure`."""
        decision = arguments.id_or_key(decision_id, "the decision id")
        version = None if version is None else arguments.whole_number(version, "the version")
        evaluated = await self._submit(decisions.evaluate_decision, decision, await self._document(variables), version)
        return decision_result_view(*evaluated)


def _compile_all(sources: Sequence[Source], limits: Limits) -> list[CompiledFile]:
    files, faults = [], []
    for resource in dict.fromkeys(read_resources(sources, limits)):
        try:
            files.append(compile_file(resource.name, resource.content, limits))
        except Rejected as refusal:
            faults.append(str(refusal))
    if faults or not files:
        raise arguments.invalid("\n".join(faults) or "there is nothing to deploy: name at least one file")
    return files


def _warnings(files: Sequence[CompiledFile], job_types: Collection[str]) -> list[str]:
    from flowlane_bpmn.lint import unsupported_parts  # a program that deploys nothing need not load it

    warnings = [f"{file.name}: {file.warning}" for file in files if file.warning]
    return warnings + [
        str(finding) for file in files for finding in unsupported_parts(file.name, file.processes, job_types)
    ]
