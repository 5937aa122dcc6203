"""A workload on SpiffWorkflow, in memory or saved at every wait.

It gets the cheapest way wherever there is a choice: the model is parsed once and never stored, an instance is one row
on one open connection, mappings are plain Python, a message needs no look-up, and nothing watches timers. Of parallel
tasks, all that are ready are done between one load and the next save.
"""

import json
import sqlite3
from typing import Any

from SpiffWorkflow import TaskState
from SpiffWorkflow.bpmn import BpmnEvent, BpmnWorkflow
from SpiffWorkflow.bpmn.parser import BpmnParser
from SpiffWorkflow.bpmn.serializer import DEFAULT_CONFIG, BpmnWorkflowSerializer
from SpiffWorkflow.bpmn.serializer.default.workflow import BpmnWorkflowConverter, WorkflowConverter
from SpiffWorkflow.bpmn.specs.event_definitions import MessageEventDefinition

from benchmarks.measuring import require
from benchmarks.pace import Pace, measure_concurrently
from benchmarks.workloads import WORKLOADS


class _StateOnly(BpmnWorkflowConverter):
    def to_dict(self, workflow: Any) -> dict[str, Any]:
        return {**WorkflowConverter.to_dict(self, workflow), "subprocesses": {}, "bpmn_events": []}


class _Shelf:
    """Commits as durably as flowlane does."""

    def __init__(self, database: str, spec: Any) -> None:
        self._model = {"spec": spec, "subprocess_specs": {}}
        self._serializer = BpmnWorkflowSerializer(
            BpmnWorkflowSerializer.configure(DEFAULT_CONFIG | {BpmnWorkflow: _StateOnly})
        )
        self._connection = sqlite3.connect(database, isolation_level=None)
        for statement in ("PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL"):
            self._connection.execute(statement)
        self._connection.execute("CREATE TABLE instances (n INTEGER PRIMARY KEY, state TEXT)")

    def put(self, n: int, workflow: Any) -> None:
        self._connection.execute("REPLACE INTO instances VALUES (?, ?)", (n, self._serializer.serialize_json(workflow)))

    def take(self, n: int) -> Any:
        (state,) = self._connection.execute("SELECT state FROM instances WHERE n = ?", (n,)).fetchone()
        return self._serializer.from_dict({**json.loads(state), **self._model})


async def measure(name: str, database: str | None, seconds: float) -> Pace:
    workload, parser = WORKLOADS[name], BpmnParser()
    parser.add_bpmn_str(workload.spiff_model)
    spec = parser.get_spec("p")
    shelf = _Shelf(database, spec) if database else None

    async def run(n: int) -> None:
        workflow = BpmnWorkflow(spec)
        workflow.task_tree.set_data(**workload.variables(n))
        while True:
            workflow.do_engine_steps()
            if shelf:
                shelf.put(n, workflow)
            if workflow.is_completed():
                break
            if shelf:
                workflow = shelf.take(n)
            ready = workflow.get_tasks(state=TaskState.READY, manual=True)
            for task in ready:
                task.set_data(**workload.plain_handlers[task.task_spec.bpmn_id](task.data))
                task.run()
            if not ready and workload.payment:
                workflow.send_event(BpmnEvent(MessageEventDefinition("paid"), workload.payment(n)))
        require(workflow.data, workload.expected(n))

    # It is synchronous, so more instances in flight would only take turns.
    return await measure_concurrently(run, seconds * 2, [])
