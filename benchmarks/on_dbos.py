"""A workload on DBOS with SQLite: a workflow in Python, with one step for each job.

It has no model to interpret and no gateways to evaluate. Its file is put in WAL mode, which it does not do itself, it
polls for messages every 10 ms instead of every second, and it counts at its best number of instances in flight.
"""

import sqlite3
from contextlib import closing

from dbos import DBOS

from benchmarks.measuring import require
from benchmarks.pace import Pace, measure_concurrently
from benchmarks.workloads import WORKLOADS, Variables


async def measure(name: str, database: str, seconds: float) -> Pace:
    workload = WORKLOADS[name]
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    DBOS(
        config={
            "name": "benchmark",
            "system_database_url": f"sqlite:///{database}",
            "log_level": "ERROR",
            "notification_listener_polling_interval_sec": 0.01,
        }
    )

    @DBOS.step()
    async def work(step: str, variables: Variables) -> Variables:
        return workload.plain_handlers[step](variables)

    @DBOS.workflow()
    async def workflow(variables: Variables) -> Variables:
        for step in workload.steps:
            variables = variables | await (DBOS.recv_async("paid") if step == "wait" else work(step, variables))
        return variables

    async def run(n: int) -> None:
        if workload.payment:
            handle = await DBOS.start_workflow_async(workflow, workload.variables(n))
            await DBOS.send_async(handle.workflow_id, workload.payment(n), "paid")
            result = await handle.get_result()
        else:
            result = await workflow(workload.variables(n))
        require(result, workload.expected(n))

    DBOS.launch()
    try:
        return await measure_concurrently(run, seconds / 2, [4, 16])
    finally:
        DBOS.destroy()
