"""What the console's pages cost among many instances and tasks, against few: python -m benchmarks.console [INSTANCES]

It times the requests that each page repeats, one after the other, through the app and without a browser.
"""

import asyncio
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

import httpx

from benchmarks.measuring import empty_database, for_each, print_table, require
from flowlane import Engine, ManualClock
from flowlane.server import Credentials, Role, Settings, create_app

FEW, MANY = 1000, 100_000
ROUNDS = 15
MODELS = ("examples/order_payment/order.bpmn", "examples/approval")
ROLES = {"admin": Role("admin"), "clerk": Role("clerk", ["team-leads"])}

Page = Callable[[], Awaitable[float]]


async def fill(engine: Engine, instances: int) -> None:
    """A tenth are at a user task, and a hundredth each have an incident and a message that nothing took."""

    async def add(number: int) -> None:
        if number % 10 == 0:
            await engine.start("expense", {"purpose": "Train", "amount": number}, business_id=f"EXP-{number}")
        else:
            at = ["await-payment"] if number % 2 else []
            await engine.start("order", {"orderId": f"ORD-{number}"}, business_id=f"ORD-{number}", start_at=at)
        if number % 100 == 0:
            await engine.publish_message("payment-received", f"ord-{number + 1}")

    await engine.deploy(*MODELS)
    await for_each(range(instances), add)
    jobs = [job.key for job in await engine.query.jobs(limit=instances // 100)]
    await for_each(jobs, lambda key: engine.fail_job(key, retries=0))


async def pages_of(engine: Engine, http: httpx.AsyncClient) -> dict[str, Page]:
    async def seconds(user: str, *paths: str) -> float:
        began = time.perf_counter()
        for path in paths:
            (await http.get(path, auth=(user, user))).raise_for_status()
        return time.perf_counter() - began

    [order] = await engine.query.instances(business_id="ORD-1")
    [task] = await engine.query.user_tasks(limit=1)
    process, instance, page = f"processes/{order.definition_key}", f"instances/{order.key}", partial(seconds, "admin")
    return {
        "Overview: the list": partial(page, f"{process}/instances"),
        "Overview: the counts": partial(page, "processes", f"{process}/counts"),
        "Overview: with incident": partial(page, f"{process}/instances?state=INCIDENT"),
        "Finding a business id": partial(page, "find?text=ORD-1"),
        "An instance": partial(page, instance, *(f"{instance}/{each}" for each in ("history", "scopes", "why"))),
        "Incidents": partial(page, "incidents"),
        "Jobs": partial(page, "jobs"),
        "Messages, searched": partial(page, "messages?text=ord-1", "messages/subscriptions?text=ORD-99"),
        "Near misses": partial(page, "messages/misses"),
        "The inbox": partial(page, "tasks"),
        "The inbox of a clerk": partial(seconds, "clerk", "tasks?sort=priority"),
        "The inbox's choices": partial(page, "tasks/choices"),
        "A task with its form": partial(seconds, "clerk", f"tasks/{task.key}", f"tasks/{task.key}/content"),
    }


async def measure(many: int) -> None:
    logging.getLogger("flowlane").setLevel(logging.CRITICAL)  # the incidents are made on purpose
    settings = Settings(credentials=Credentials(users={name: name for name in ROLES}), roles=ROLES)
    async with AsyncExitStack() as stack:
        sites = []
        for instances in (FEW, many):
            engine = await stack.enter_async_context(Engine(stack.enter_context(empty_database()), clock=ManualClock()))
            await fill(engine, instances)
            stats = await engine.query.stats()
            require((stats.active_instances, stats.open_user_tasks), (instances, instances // 10))
            transport = httpx.ASGITransport(create_app(engine, settings))
            http = httpx.AsyncClient(transport=transport, base_url="http://localhost/console/api/")
            sites.append(await pages_of(engine, await stack.enter_async_context(http)))
        rows = []
        for name in sites[0]:
            pairs = [[await site[name]() for site in sites] for _ in range(ROUNDS)]
            small, large = map(median, zip(*pairs, strict=True))
            rows.append([name, f"{small * 1000:.0f} ms", f"{large * 1000:.0f} ms", f"{large / small:.1f}"])
        print_table(["Page", f"{FEW:,} instances", f"{many:,} instances", "Ratio"], rows)


if __name__ == "__main__":
    asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else MANY))
