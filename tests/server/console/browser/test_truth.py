"""A page says what is so: of empty lists, of what an action did, and of what it cannot show at once."""

import pytest
from playwright.sync_api import expect

from tests.models import process
from tests.server.console.browser.looking import answer, card, hold, notice, press, rows, variable
from tests.server.console.browser.site import task_model

JOB = '<startEvent id="s"/><job id="t" name="Work" type="work"/>\ns -> t'
EACH = """<multiInstanceLoopCharacteristics>
    <zeebe:loopCharacteristics inputCollection="=items" inputElement="item"/></multiInstanceLoopCharacteristics>"""
CALL = '<startEvent id="a"/><callActivity id="c"><zeebe:calledElement processId="child"/>{}</callActivity>\na -> c'
WAIT = process('<startEvent id="s"/><receiveTask id="r" messageRef="m"/>\ns -> r') + (
    '<message id="m" name="paid"><zeebe:subscription correlationKey="=id"/></message>'
)


def fail_all(site):
    for job in site.run(site.query.jobs(limit=1000)):
        site.run(site.engine.fail_job(job.key, retries=0, message=f"No stock for {job.key}"))


def open_instance(site, page, running):
    page.goto(f"{site.url}/instances/{running.key}")


def find(page, text):
    page.get_by_label("Find an instance").fill(text)
    page.keyboard.press("Enter")


def test_an_emptied_later_page_leads_back_to_what_is_left(site, page):
    site.deploy(JOB)
    site.deploy(process(task_model(), "q"))
    for process_id in "pq" * 26:
        site.start(process_id=process_id)
    fail_all(site)
    page.goto(f"{site.url}/incidents")
    press(page, "Next")
    expect(rows(page)).to_have_count(1)
    rows(page).get_by_role("button").click()
    answer(page, "Resolve")
    expect(rows(page)).to_have_count(25)

    page.goto(f"{site.url}/tasks")
    press(page, "Next")
    expect(page.get_by_role("link", name="Check")).to_have_count(1)
    site.run(site.engine.complete_user_task(site.run(site.query.user_tasks())[0].key))
    expect(page.get_by_role("link", name="Check")).to_have_count(25)


def test_near_misses_are_found_behind_other_messages_and_their_end_is_no_denial(site, page):
    site.deploy(WAIT)
    site.start({"id": "ORD-1042"})
    for name, key in [("other", "x")] * 30 + [("paid", "ORD-1O42")] + [("other", "x")] * 30:
        site.run(site.engine.publish_message(name, key, ttl=60))
    page.goto(f"{site.url}/messages?view=misses")
    expect(page.get_by_role("article")).to_contain_text("ORD-1O42")
    press(page, "Next")
    expect(page.get_by_text("No further near misses")).to_be_visible()


def test_a_new_version_points_to_the_instances_of_the_others(site, page):
    site.deploy(JOB)
    site.start()
    site.deploy(task_model())
    page.goto(site.url)
    expect(card(page, "Instances")).to_contain_text("Other versions have instances")
    press(page, "Show all versions")
    expect(rows(page)).to_have_count(1)


def test_a_selection_does_not_keep_another_steps_variables_in_sight(site, page):
    site.deploy(JOB)
    running = site.start({"status": "first"})
    site.run(site.engine.set_variables(running.key, {"status": "second"}))
    open_instance(site, page, running)
    variable(page, "status").get_by_text('"second"').dblclick()
    page.evaluate("() => { Date.now = () => 0 }")  # so that no hold runs out
    press(page, "Step back")
    expect(variable(page, "status")).to_contain_text('"first"')


def test_a_hung_server_brings_a_banner_and_one_slow_answer_no_long_pause(site, page):
    site.deploy(JOB)
    page.goto(f"{site.url}/incidents")
    expect(page.get_by_text("No open incidents")).to_be_visible()
    held = hold(page, "**/api/incidents")
    expect(page.locator("#connection")).to_contain_text("slow to answer")
    page.evaluate(
        "() => { const own = setTimeout; pauses = []; setTimeout = (run, ms) => (pauses.push(ms), own(run, ms)) }"
    )
    held.pop().continue_()
    expect(page.locator("#connection")).to_be_hidden()
    assert page.evaluate("() => pauses[0]") < 10_000


def test_an_edit_does_not_overwrite_a_write_that_it_has_not_seen(site, page):
    site.deploy(JOB)
    running = site.start({"amount": 900})
    open_instance(site, page, running)
    press(page, "Edit amount")
    expect(page.get_by_label("Value")).to_have_value("900")
    site.run(site.engine.set_variables(running.key, {"amount": 90}))
    answer(page, "Save", {"Value": "901"})
    expect(page.get_by_role("dialog")).to_contain_text("changed meanwhile, to 90")
    assert site.run(running.variables()) == {"amount": 90}
    answer(page, "Save")
    expect(variable(page, "amount")).to_contain_text("901")


def test_a_cancel_that_has_gone_offers_no_way_back_and_waits_for_its_listener(site, page):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="canceling" type="tidy"/></zeebe:taskListeners>'
    site.deploy(task_model(listener))
    open_instance(site, page, running := site.start())
    held = hold(page, "**/cancel")
    press(page, "Cancel instance")
    with page.expect_request("**/cancel"):
        answer(page, "Cancel instance")
    expect(page.get_by_role("button", name="Keep it running")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    held.pop().continue_()
    expect(notice(page)).to_contain_text("It stays active until its listeners have run")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Terminating")
    expect(card(page, "Why")).to_contain_text("It is being terminated")
    expect(page.get_by_role("button", name="Cancel instance")).to_have_count(0)
    site.run(site.engine.suspend(running.key))
    expect(page.get_by_role("button", name="Resume", exact=True)).to_be_visible()


def test_a_dialog_can_be_left_when_no_answer_comes(site, page):
    site.deploy(JOB)
    running = site.start()
    open_instance(site, page, running)
    held = hold(page, "**/suspend")
    press(page, "Suspend")
    page.evaluate("() => { const own = setTimeout; setTimeout = (run, ms) => own(run, ms === 20000 ? 0 : ms) }")
    with page.expect_request("**/suspend"):
        answer(page, "Suspend")
    expect(page.get_by_role("dialog")).to_contain_text("It may do this all the same")
    press(page, "Stop waiting")
    site.run(site.engine.cancel(running.key))
    held.pop().continue_()
    expect(notice(page).locator(".bad")).to_contain_text(str(running.key))


def test_what_is_held_back_is_listed_and_is_not_said_to_be_tried(site, page):
    site.deploy(JOB)
    running, _, _ = site.start(), site.start(), site.start()
    stopped, backing_off, _ = site.run(site.query.jobs())
    site.run(site.engine.fail_job(stopped.key, retries=0))
    site.run(site.engine.fail_job(backing_off.key, backoff=600))
    site.run(site.engine.suspend(running.key))
    page.goto(site.url)
    page.get_by_label("Suspended", exact=True).check()
    expect(rows(page).locator(".pill")).to_have_text(["Incident", "Suspended"])
    open_instance(site, page, running)
    press(page, "Resolve")
    answer(page, "Resolve")
    expect(notice(page)).to_have_text("1 will be tried again when the instance or the job type is resumed.")
    page.get_by_role("link", name="Jobs").click()
    for label, jobs in {"Waiting": 1, "Backing off": 1, "Suspended": 1, "With incident": 0}.items():
        expect(rows(page).locator(f'[data-label="{label}"]')).to_have_text(str(jobs))


def test_a_resolution_tells_of_the_incidents_that_it_leads_to(site, page):
    failing = '<zeebe:ioMapping><zeebe:input source="=assert(1, false)" target="n"/></zeebe:ioMapping>'
    site.deploy(JOB.replace('"work"/>', f'"work">{failing}{EACH}</job>'))
    running = site.start()
    site.run(site.engine.set_variables(running.key, {"items": [1, 2]}))
    open_instance(site, page, running)
    press(page, "Resolve")
    answer(page, "Resolve")
    expect(notice(page)).to_have_text("Resolved 1 incident. That led to 2 new incidents.")


def test_a_long_error_leaves_its_row_in_sight_and_can_be_read_after_the_end(site, page):
    site.deploy(JOB)
    running = site.start(business_id="9f" * 32)
    site.run(site.engine.fail_job(site.run(site.query.jobs())[0].key, retries=0, message="no stock " * 60 + "at last"))
    page.goto(f"{site.url}/incidents")
    expect(rows(page).get_by_role("button")).to_be_in_viewport(ratio=1)
    site.run(site.engine.cancel(running.key))
    open_instance(site, page, running)
    page.get_by_role("button", name="Incident created").click()
    expect(card(page, "History")).to_contain_text("no stock at last")


def test_stray_blanks_are_dropped_from_what_is_typed_and_shown_in_what_is_stored(site, page):
    site.deploy(JOB)
    running = site.start({"total ": 1}, business_id="ORD-1")
    page.goto(site.url)
    find(page, "\u200b ORD-1")
    expect(variable(page, '"total "')).to_be_visible()
    press(page, "Set variable")
    answer(page, "Save", {"Name": "orderId ", "Value": "7"})
    expect(notice(page)).to_have_text("Set orderId.")
    assert site.run(running.variables()) == {"total ": 1, "orderId": 7}


def test_a_refused_edit_of_a_long_value_quotes_where_it_differs(site, page):
    site.deploy(JOB)
    running = site.start({"text": "x" * 5000 + "early"})
    open_instance(site, page, running)
    press(page, "Edit text")
    expect(page.get_by_label("Value")).to_be_visible()
    site.run(site.engine.set_variables(running.key, {"text": "x" * 5000 + "late"}))
    answer(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text('xlate"')


def test_an_incident_that_comes_straight_back_is_not_called_resolved(site, page):
    site.deploy(WAIT)
    running = site.start()
    site.run(site.engine.suspend(running.key))  # which holds jobs back, and no expression
    open_instance(site, page, running)
    press(page, "Resolve")
    answer(page, "Resolve")
    expect(notice(page)).to_have_text("1 incident came straight back.")
    site.run(site.engine.resume(running.key))
    site.run(site.engine.set_variables(running.key, {"id": "A"}))
    press(page, "Resolve")
    answer(page, "Resolve")
    expect(notice(page)).to_have_text("Resolved 1 incident.")


def test_publishing_for_one_subscription_reaches_no_other_instead(site, page):
    site.deploy(WAIT)
    first, second = site.start({"id": "A"}), site.start({"id": "A"})
    open_instance(site, page, second)
    press(page, "Publish it")
    expect(page.get_by_role("dialog")).to_contain_text(f"It would reach instance {first.key}")
    answer(page, "Publish")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was published")
    assert (site.run(first.state()), site.run(second.state())) == ("ACTIVE", "ACTIVE")


def test_publishing_for_one_subscription_tells_of_what_else_it_starts(site, page):
    starting = process('<startEvent id="by"><messageEventDefinition messageRef="m"/></startEvent>', "q")
    site.deploy(WAIT + starting)
    running = site.start({"id": "A"})
    open_instance(site, page, running)
    press(page, "Publish it")
    answer(page, "Publish")
    expect(notice(page)).to_contain_text(f"Received by instance {running.key}, and also by instance")


def test_messages_are_searched_and_why_explains_the_one_that_was_asked_about(site, page):
    site.deploy(WAIT)
    site.run(site.engine.publish_message("paid", "ORD-7", ttl=0))
    receiver = site.start({"id": "ORD-7"})
    for key in ("ORD-7", "ORD-8"):
        site.run(site.engine.publish_message("paid", key, ttl=0))
    page.goto(f"{site.url}/messages")
    expect(rows(page)).to_have_count(3)
    page.get_by_label("Name or key").fill(" D-7 ")
    expect(rows(page)).to_contain_text(["Correlated", "Dropped"])
    expect(rows(page)).to_have_count(2)
    press(rows(page).last, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text("time to live")
    expect(page.get_by_role("dialog")).not_to_contain_text(f"received by instance {receiver.key}")


@pytest.mark.parametrize(("key", "is_near"), [("ORD-1O42", True), ("ODR-1042", False)])
def test_a_look_alike_is_a_near_miss_and_another_typo_gets_examples(site, page, key, is_near):
    site.deploy(WAIT)
    site.start({"id": "ORD-1042"})
    site.run(site.engine.publish_message("paid", key, ttl=60))
    page.goto(f"{site.url}/messages")
    press(page, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text('"ORD-1042"')
    expect(page.get_by_text("Key mismatch")).to_have_count(int(is_near))


def test_an_incident_in_a_called_instance_shows_wherever_the_caller_is_listed(site, page):
    site.deploy(process(CALL.format("")) + process(JOB, "child"))
    site.deploy(process(task_model(), "q"))
    caller = site.start(business_id="ORD-1")
    site.start(process_id="q", business_id="ORD-1")
    fail_all(site)
    site.start()
    definition = site.run(site.query.instance(caller.key)).definition_key
    page.goto(f"{site.url}/processes/{definition}")
    expect(rows(page).locator(".pill")).to_have_text(["Active", "Incident"])
    stuck = page.get_by_role("img", name="1 call is stopped by an incident")
    expect(card(page, "Diagram").locator(stuck)).to_be_visible()
    expect(page.get_by_role("navigation", name="Processes").locator(stuck)).to_be_visible()
    page.get_by_label("With incident").check()
    expect(rows(page).locator(".pill")).to_have_text(["Incident"])
    find(page, "  ORD-1 ")
    line = (
        page.get_by_role("dialog")
        .get_by_role("row")
        .filter(has=page.get_by_role("link", name=str(caller.key), exact=True))
    )
    expect(line).to_contain_text("Incident")
    line.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Incident")
    expect(card(page, "Called instances")).to_contain_text("Incident")
    expect(card(page, "Diagram").locator(stuck)).to_be_visible()


def test_every_iteration_and_every_incident_can_be_reached(site, page):
    site.deploy(JOB.replace('"work"/>', f'"work">{EACH}</job>'))
    running = site.start({"items": [f"item-{each}" for each in range(1, 61)]})
    fail_all(site)
    open_instance(site, page, running)
    press(page, "Show more scopes")
    expect(card(page, "Work, iteration 60")).to_contain_text('"item-60"')
    incidents = card(page, "Incidents")
    for number in (2, 3):
        press(incidents, "Next")
        expect(incidents).to_contain_text(f"Page {number}")
    press(incidents.get_by_role("listitem").last, "Variables")
    expect(page.get_by_role("dialog")).to_contain_text('"item-60"')
    press(page, "Close")
    press(card(page, "Why").get_by_role("listitem").first, "Resolve")
    expect(page.get_by_role("dialog")).to_contain_text("Resolve 60 incidents")


def test_the_26th_called_instance_can_be_reached(site, page):
    site.deploy(process(CALL.format(EACH)) + process(JOB, "child"))
    open_instance(site, page, site.start({"items": list(range(26))}))
    press(card(page, "Called instances"), "Next")
    last = site.run(site.query.instances(process_id="child"))[-1]
    expect(card(page, "Called instances").get_by_role("link")).to_have_text([f"child {last.key}Active"])


def test_a_long_value_is_shown_whole_after_the_end_and_in_the_past(site, page):
    site.deploy(JOB)
    running = site.start({"text": "x" * 100_000 + "early"})
    site.run(running.complete("work", {"text": "x" * 100_000 + "late"}))
    open_instance(site, page, running)
    press(page, "Show all of text")
    expect(page.get_by_role("dialog")).to_contain_text('xlate"')
    press(page, "Close")
    page.get_by_role("button", name="Job created").click()
    expect(card(page, "Variables")).to_contain_text("given at the start")
    press(page, "Show all of text")
    expect(page.get_by_role("dialog")).to_contain_text('xearly"')
