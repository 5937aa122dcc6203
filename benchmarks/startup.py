"""The time from a program's first import to its first finished instance, on a new database."""

import compileall
import subprocess
import sys
from pathlib import Path
from statistics import median

import flowlane
import flowlane_bpmn
import flowlane_mappings
from benchmarks.measuring import empty_database, print_table
from benchmarks.workloads import WORKLOADS

ROUNDS = 15

_FLOWLANE = """
import asyncio
from flowlane import Engine

engine = Engine(database)

@engine.worker("square")
async def square(n: int) -> dict[str, int]:
    return {"square": n**2}

async def main():
    async with engine:
        await engine.deploy(model)
        assert await engine.run("p", {"n": 3}) == {"n": 3, "square": 9}
        print(time.perf_counter() - began)

asyncio.run(main())
"""

_SPIFF = """
from SpiffWorkflow.bpmn import BpmnWorkflow
from SpiffWorkflow.bpmn.parser import BpmnParser

parser = BpmnParser()
parser.add_bpmn_file(model)
workflow = BpmnWorkflow(parser.get_spec("p"))
workflow.task_tree.set_data(n=3)
workflow.do_engine_steps()
save(workflow)
task = workflow.get_next_task(spec_name="square")
task.set_data(square=task.data["n"] ** 2)
task.run()
workflow.do_engine_steps()
save(workflow)
assert workflow.is_completed() and workflow.data == {"n": 3, "square": 9}
print(time.perf_counter() - began)
"""
_NO_SAVING = "def save(workflow): pass"
_SAVING = """
import sqlite3
from SpiffWorkflow.bpmn.serializer import BpmnWorkflowSerializer

serializer, shelf = BpmnWorkflowSerializer(), sqlite3.connect(database, isolation_level=None)
shelf.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n PRIMARY KEY, state)")

def save(workflow):
    shelf.execute("REPLACE INTO t VALUES (1, ?)", [serializer.serialize_json(workflow)])
"""


def _milliseconds(program: str, model: bytes) -> float:
    with empty_database() as database:
        path = Path(database).with_name("model.bpmn")
        path.write_bytes(model)
        opening = "import sys, time\ndatabase, model = sys.argv[1:]\nbegan = time.perf_counter()\n"
        command = [sys.executable, "-c", opening + program, database, str(path)]
        return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout) * 1000


def main() -> None:
    # As pip does when it installs a package, and has done for SpiffWorkflow.
    for package in (flowlane, flowlane_bpmn, flowlane_mappings):
        compileall.compile_dir(package.__path__[0], quiet=1)
    workload = WORKLOADS["one"]
    programs = {
        "flowlane": (_FLOWLANE, workload.model),
        "SpiffWorkflow, durable": (_SAVING + _SPIFF, workload.spiff_model),
        "SpiffWorkflow, in memory": (_NO_SAVING + _SPIFF, workload.spiff_model),
    }
    runs = [[_milliseconds(*each) for each in programs.values()] for _ in range(ROUNDS)]
    ours, *theirs = map(median, zip(*runs, strict=True))
    print_table(
        [*(f"{name}, ms" for name in programs), "Times durable", "Times in memory"],
        [[*(f"{ms:.0f}" for ms in (ours, *theirs)), *(f"{ours / ms:.2f}" for ms in theirs)]],
    )


if __name__ == "__main__":
    main()
