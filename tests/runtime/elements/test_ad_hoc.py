import pytest

from flowlane import AdHocResult, Rejected

pytestmark = pytest.mark.anyio

BY_JOB = '<zeebe:taskDefinition type="decide"/>'


async def started(shop, driver=""):
    await shop.deploy(f"""
        <startEvent id="start"/>
        <adHocSubProcess id="tools">{driver}<zeebe:adHoc outputCollection="answers" outputElement="=answer"/>
          <job id="a" type="a"/><job id="b" type="b"/><job id="after" type="after"/>
          b -> after
        </adHocSubProcess>
        start -> tools
    """)
    case = await shop.start()
    [scope] = await case.elements("ACTIVE")
    return case, scope.key


async def test_a_command_activates_elements_with_their_own_variables(shop):
    case, key = await started(shop)
    await shop.engine.activate_ad_hoc(key, [("a", {"n": 1}), "b"])
    await shop.restart()
    seen = [(await shop.query.variables(job.element_instance_key)).get("n") for job in await case.jobs()]
    assert seen == [1, None]
    await case.complete("b", {"answer": "B"})
    await case.complete("a", {"answer": "A"})
    await case.complete("after")
    assert (await case.state(), await case.variables()) == ("COMPLETED", {"answers": ["A", "B"]})


async def test_a_command_can_replace_what_is_running(shop):
    case, key = await started(shop)
    await shop.engine.activate_ad_hoc(key, "a")
    await shop.engine.activate_ad_hoc(key, "b", cancel_remaining=True)
    assert await case.open_jobs() == ["b"]


async def test_only_an_ad_hoc_sub_process_and_its_first_elements_can_be_named(shop):
    case, key = await started(shop)
    for scope, elements in ((key, ["a", "after"]), (key, "nope"), (case.key, "a")):
        with pytest.raises(Rejected) as caught:
            await shop.engine.activate_ad_hoc(scope, elements)
        assert caught.value.code == "NOT_FOUND"
    assert await case.jobs() == []


async def test_the_deciding_job_is_renewed_whenever_an_inner_instance_completes(shop):
    case, _ = await started(shop, BY_JOB)
    await case.complete("decide", AdHocResult(activate=["a", "a"]))
    await case.complete("a", {"answer": 1})
    _, stale = await case.jobs()
    await shop.restart()
    await case.complete("a", {"answer": 2})
    [fresh] = await case.jobs()
    assert (stale.type, fresh.type, fresh.key > stale.key) == ("decide", "decide", True)
    await case.complete("decide", AdHocResult(complete=True, variables={"done": True}))
    assert (await case.state(), await case.variables()) == ("COMPLETED", {"answers": [1, 2], "done": True})


@pytest.mark.parametrize(("cancel_remaining", "answers"), [(True, [1]), (False, [1, 2])])
async def test_completing_cancels_or_awaits_the_rest(shop, cancel_remaining, answers):
    case, _ = await started(shop, BY_JOB)
    await case.complete("decide", AdHocResult(activate=["a", "a"]))
    await case.complete("a", {"answer": 1})
    await case.complete("decide", AdHocResult(complete=True, cancel_remaining=cancel_remaining))
    await shop.restart()
    if not cancel_remaining:
        await case.complete("a", {"answer": 2})
    assert (await case.state(), await case.variables()) == ("COMPLETED", {"answers": answers})


async def test_a_bad_result_leaves_the_job_open_and_no_retries_raise_an_incident(shop):
    case, _ = await started(shop, BY_JOB)
    with pytest.raises(Rejected, match="not both"):
        await case.complete("decide", AdHocResult(activate=["a"], complete=True))
    with pytest.raises(Rejected, match="cannot be activated"):
        await case.complete("decide", AdHocResult(activate=["after"]))
    [job] = await case.jobs()
    await shop.engine.fail_job(job.key, retries=0)
    assert [each.error_type for each in await case.incidents()] == ["AD_HOC_SUB_PROCESS_NO_RETRIES"]
