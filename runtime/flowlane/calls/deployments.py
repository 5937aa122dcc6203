"""Deploying, and evaluating decisions."""

from collections.abc import Sequence
from typing import Any

from flowlane import arguments
from flowlane.calls.base import Calls
from flowlane.core.commands import decisions, deployments
from flowlane.core.resources import CompiledFile, compile_file
from flowlane.errors import Rejected
from flowlane.files import Source, read_resources
from flowlane.limits import Limits
from flowlane.threads import in_thread
from flowlane.views import DecisionResult, Deployment


class DeploymentCalls(Calls):
    async def deploy(self, *resources: Source, reuse: bool = False) -> Deployment:
        """Deploys files, folders or `Resource`s: all of them, or none.

        If every file equals its latest version, nothing changes. With `reuse`, content that was ever deployed
        changes nothing, so that the restart of an old server cannot roll a model back.
        """
        self._scheduler.check_usable()
        files = await in_thread(lambda: _compile_all(resources, self.limits))
        deployment: Deployment = await self._submit(deployments.deploy, files, reuse)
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
        result: DecisionResult = await self._submit(
            decisions.evaluate_decision, decision, self._document(variables), version
        )
        return result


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
