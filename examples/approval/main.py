"""Two expenses wait for a review. A team lead approves one; the other lies for two days and goes to finance."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path

from flowlane import Engine, Job, ManualClock, Rejected

HERE = Path(__file__).parent


async def main() -> None:
    clock = ManualClock(datetime(2030, 1, 1, 9, tzinfo=UTC))
    engine = Engine(":memory:", clock=clock)

    @engine.worker("reimburse")
    async def reimburse(purpose: str, amount: float) -> None:
        print(f"   Paying {amount:.2f} for the {purpose}.")

    @engine.worker("escalate-review")
    async def escalate_review(purpose: str, job: Job) -> None:
        for task in await engine.query.user_tasks(instance_key=job.instance_key):
            await engine.update_user_task(task.key, candidate_groups=["team-leads", "finance"], priority=90)
            print(f"   The review of the {purpose} is overdue, so finance may take it too.")

    async def show_inbox(group: str) -> list[int]:
        tasks = await engine.query.user_tasks(candidate_groups=[group])
        print(f"   The inbox of {group}:" if tasks else f"   The inbox of {group} is empty.")
        for task in tasks:
            expense = await engine.query.variables(task.element_instance_key)
            print(f"     {task.name}: {expense['purpose']}, due {task.due_date:%Y-%m-%d}, priority {task.priority}")
        return [task.key for task in tasks]

    async with engine:
        await engine.deploy(HERE / "expense.bpmn", HERE / "review-expense.form")

        print("1. Two expenses are submitted.")
        await engine.start("expense", {"purpose": "train ticket", "amount": 89.5})
        chair = await engine.start("expense", {"purpose": "massage chair", "amount": 2400})
        ticket_review, _ = await show_inbox("team-leads")
        await show_inbox("finance")

        print("2. The user lead-1 claims the first and approves it.")
        await engine.claim_user_task(ticket_review, "lead-1")
        try:
            await engine.claim_user_task(ticket_review, "lead-2")
        except Rejected as refusal:
            print(f"   lead-2 comes too late: {refusal.code}")
        await engine.complete_user_task(ticket_review, {"approved": True}, user="lead-1")
        await engine.settle()

        print("3. Two days pass.")
        clock.advance(timedelta(days=2))
        await engine.settle()
        [chair_review] = await show_inbox("finance")

        print("4. Finance rejects it.")
        await engine.complete_user_task(chair_review, {"approved": False, "comment": "No."}, user="controller")
        *_, end = await engine.query.elements(chair.key)
        print(f"   The instance ends at {end.name!r}.")


if __name__ == "__main__":
    asyncio.run(main())
