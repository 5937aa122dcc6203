"""Long polls and streams: who gets which jobs, and what becomes of those that cannot be delivered."""

import asyncio
import itertools
import json

import grpc
import pytest

from flowlane import Engine, Resource
from flowlane.server.grpc import windows
from tests.models import bpmn, process
from tests.server.grpc.clients import DIRECT, Gateway, connected, with_job

pytestmark = pytest.mark.anyio
WINDOW = 64


async def backlog(gateway, type, count, **variables):
    await gateway.deploy(type, with_job(type))
    return await asyncio.gather(*(gateway.start(type, **variables) for _ in range(count)))


async def cancelled_calls(gateway, rpc):
    series = f'flowlane_requests_total{{operation="{rpc}",outcome="CANCELLED",protocol="grpc"}} '
    lines = (await gateway.rest("GET", "/metrics")).text.splitlines()
    return sum(float(line.removeprefix(series)) for line in lines if line.startswith(series))


async def test_an_idle_poll_ends_well_and_before_the_clients_deadline(gateway):
    assert await gateway.take("idle", 1) == []
    assert await gateway.take("idle", 600_000, options={"timeout": 4}) == []


async def test_a_poll_takes_no_more_than_it_asks_for(gateway):
    await backlog(gateway, "few", 3)
    assert [len(await gateway.take("few", most=2)) for _ in range(3)] == [2, 1, 0]


async def test_a_batch_fits_the_clients_limit_and_the_rest_is_given_back(gateway):
    await backlog(gateway, "large", 3, text="x" * 1_500_000)
    first, second = await gateway.take("large"), await gateway.take("large")
    assert (len(first), [job.retries for job in second]) == (2, [3])


@pytest.mark.parametrize("rpc", ["ActivateJobs", "StreamActivatedJobs"])
async def test_a_worker_that_has_left_is_given_nothing(gateway, open_server, rpc):
    await gateway.deploy(rpc, with_job(rpc))
    before = await cancelled_calls(gateway, rpc)
    async with connected(open_server) as leaving:
        fields = {"maxJobsToActivate": 1, "requestTimeout": 600_000} if rpc == "ActivateJobs" else {}
        waiting = getattr(leaving, rpc)(type=rpc, timeout=600_000, **fields)
        for _ in range(3):  # round trips on the same connection, behind the waiting call
            await leaving.take("nothing")
        assert not waiting.done()
    while await cancelled_calls(gateway, rpc) == before:
        pass
    key = await gateway.start(rpc)
    assert [job.processInstanceKey for job in await gateway.take(rpc)] == [key]


async def test_a_stream_holds_a_window_of_unfinished_jobs(gateway):
    await backlog(gateway, "window", WINDOW + 5)
    stream = gateway.StreamActivatedJobs(type="window", timeout=600_000)
    jobs = [await stream.read() for _ in range(WINDOW)]
    await gateway.CompleteJob(jobKey=jobs[0].key)
    jobs.append(await stream.read())
    await gateway.rest("POST", f"/v2/jobs/{jobs[1].key}/completion")
    jobs.append(await stream.read())
    await gateway.CancelProcessInstance(processInstanceKey=jobs[2].processInstanceKey)
    jobs.append(await stream.read())
    left = await gateway.take("window")
    assert (len(left), len({job.key for job in jobs + left})) == (2, WINDOW + 5)


async def test_the_jobs_that_a_stream_could_not_deliver_are_given_back(gateway, open_server):
    keys = await backlog(gateway, "stalled", 12, text="x" * 300_000)
    small_buffers = (*DIRECT, ("grpc.http2.bdp_probe", 0))
    async with grpc.aio.insecure_channel(open_server.grpc, small_buffers) as channel:
        stream = Gateway(channel).StreamActivatedJobs(type="stalled", timeout=600_000)
        first = await stream.read()
        assert len(json.loads(first.variables)["text"]) == 300_000
        assert await gateway.take("stalled") == []
    returned = await gateway.take("stalled", 60_000, fetchVariable=["none"])
    assert len(returned) >= 8
    assert {job.processInstanceKey for job in returned} <= set(keys) - {first.processInstanceKey}
    assert {job.retries for job in returned} == {3}


async def test_a_job_with_more_retries_than_the_protocol_holds_blocks_no_other(gateway):
    task = '<serviceTask id="work"><zeebe:taskDefinition type="patient" retries="=retries"/></serviceTask>'
    await gateway.deploy("patient", f'<startEvent id="start"/>{task}\nstart -> work')
    for retries in (9_999_999_999, -9_999_999_999, 3):
        await gateway.start("patient", retries=retries)
    assert [job.retries for job in await gateway.take("patient")] == [2**31 - 1, -(2**31), 3]


async def test_a_lease_may_be_as_long_as_the_protocol_allows(gateway):
    [key] = await backlog(gateway, "endless", 1)
    batch = await gateway.ActivateJobs(type="endless", timeout=2**63 - 1, maxJobsToActivate=2**31 - 1).read()
    assert [job.processInstanceKey for job in batch.jobs] == [key]


async def test_a_busy_stream_regains_the_room_of_jobs_that_ended_elsewhere(sqlite_database, monkeypatch):
    seconds = itertools.count(step=windows._RECOUNT_SECONDS / 10)
    monkeypatch.setattr(windows, "monotonic", lambda: next(seconds))
    async with Engine(sqlite_database) as engine:
        await engine.deploy(Resource("p.bpmn", bpmn(process(with_job("busy")))))
        await asyncio.gather(*(engine.start("p") for _ in range(WINDOW)))
        window = windows.Window(engine)
        window.fill(jobs := await engine.activate_jobs("busy", max_jobs=WINDOW))
        await asyncio.gather(*(engine.complete_job(job.key) for job in jobs[1:]))
        for _ in range(20):  # the one place that is left never stays taken for long
            asyncio.get_running_loop().call_soon(window.free, jobs[0].key)
            if (room := await window.room()) > 1:
                break
            window.fill(jobs[:1])
        assert room >= WINDOW - 1
