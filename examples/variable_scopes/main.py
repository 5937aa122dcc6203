"""An instance, a sub-process and its task each hold an `x`. This shows where each kind of write lands."""

import asyncio
from pathlib import Path

from flowlane import Engine

MODEL = Path(__file__).with_name("scopes.bpmn")


async def main() -> None:
    async with Engine(":memory:") as engine:
        await engine.deploy(MODEL)
        instance = await engine.start("scopes", {"x": "instance"})
        _, sub_process, task = await engine.query.elements(instance.key, active=True)
        names = {instance.key: "the instance", sub_process.key: "the sub-process", task.key: "the task"}
        position = None

        async def tell(what: str) -> None:
            """Prints the writes that history has recorded since the last call."""
            nonlocal position
            events = await engine.query.history(instance.key, after=position)
            position = events[-1].position if events else position
            writes = [
                f"{event.data['name']} = {event.data['value']!r} in {names[event.data['scope_key']]} "
                f"({event.data['source']})"
                for event in events
                if event.type in ("VARIABLE.CREATED", "VARIABLE.UPDATED")
            ]
            print(what, *writes or ["nothing is written"], sep="\n   ")

        await tell("1. Starting, and two input mappings, make three variables named x.")
        print(f"   The task sees {await engine.query.variables(task.key)}")

        await engine.set_variables(task.key, {"x": "nearest", "y": "new"})
        await tell("2. A write from the task updates the nearest holder. A new name goes to the instance.")

        await engine.set_variables(sub_process.key, {"y": "local"}, local=True)
        await tell("3. A local write stays where it is made, and hides the outer y.")

        await engine.set_variables(task.key, {"y": "local"})
        await tell("4. An equal value changes nothing.")

        [job] = await engine.activate_jobs("work")
        await engine.complete_job(job.key, {"x": "result", "z": "result"})
        await tell("5. The job's x is caught by the task's own. An output mapping carries the sub-process's x out.")

        print(f"The inner scopes have ended. What is left: {await engine.result(instance.key)}")


if __name__ == "__main__":
    asyncio.run(main())
