import re

from playwright.sync_api import expect

from flowlane import Resource
from tests.models import process
from tests.server.console.browser.looking import (
    answer,
    card,
    expect_marked,
    notice,
    press,
    rows,
    shape,
    variable,
)
from tests.server.console.browser.site import EXAMPLES, ORDER

WIDE = 9223372036854775807
JOB = '<startEvent id="s"/><job id="t" type="work"/>\ns -> t'
LOOP = """<startEvent id="s"/>
<scriptTask id="double"><zeebe:script expression="=item * 2" resultVariable="twice"/>
  <multiInstanceLoopCharacteristics isSequential="true">
    <zeebe:loopCharacteristics inputCollection="=items" inputElement="item"
      outputCollection="out" outputElement="=twice"/>
  </multiInstanceLoopCharacteristics>
</scriptTask>
<job id="t" type="work"/>
s -> double -> t"""


def step_to(page, site, instance, type, **data):
    """To the first event of that type with that data."""
    events = site.run(instance.history())
    step = next(n for n, event in enumerate(events, 1) if event.type == type and data.items() <= event.data.items())
    expect(page.get_by_role("slider")).to_have_attribute("max", str(len(events)))
    page.get_by_role("slider").fill(str(step))


def test_the_slider_shows_tokens_and_variables_as_they_were(site, page):
    site.deploy(ORDER)
    order = site.start({"orderId": "A", "status": "new"}, "order")
    site.run(order.complete("reserve-stock", {"status": "reserved", "bin": 7}))
    page.goto(f"{site.url}/instances/{order.key}")
    expect(variable(page, "status")).to_contain_text('"reserved"')

    step_to(page, site, order, "JOB.CREATED")
    expect_marked(page, active=["reserve-stock"], passed=["placed"], taken=["to-reserve-stock"])
    expect(variable(page, "status")).to_contain_text('"new"given at the start')
    expect(variable(page, "bin")).to_have_count(0)
    expect(card(page, "Variables").get_by_role("button")).to_have_count(0)

    # What happens meanwhile does not move a reader who is in the past.
    site.run(site.engine.publish_message("payment-received", "A"))
    expect(card(page, "History")).to_contain_text("Message received")
    expect_marked(page, active=["reserve-stock"])
    press(page, "Back to now")
    expect_marked(page, active=["ship-order"])
    shape(page, "placed").click()
    expect_marked(page, active=[], passed=["placed"], current=["placed"])


def test_the_past_of_a_migrated_instance_is_on_its_old_diagram(site, page):
    site.deploy(ORDER)
    order = site.start({"orderId": "A"}, "order")
    site.deploy(
        Resource(
            "order.bpmn",
            ORDER.read_bytes().replace(b'"reserve-stock"', b'"hold"').replace(b">reserve-stock<", b">hold<"),
        )
    )
    site.run(site.engine.migrate(order.key, version=2, mapping={"reserve-stock": "hold"}))
    site.run(site.engine.set_variables(order.key, {"later": 1}))
    page.goto(f"{site.url}/instances/{order.key}")
    expect_marked(page, active=["hold"])
    step_to(page, site, order, "JOB.CREATED")
    expect_marked(page, active=["reserve-stock"])
    step_to(page, site, order, "INSTANCE.MIGRATED")
    expect_marked(page, active=["hold"])


def test_variables_show_their_shadows_and_are_set_in_the_chosen_scope(site, page):
    site.deploy(EXAMPLES / "variable_scopes" / "scopes.bpmn")
    running = site.start({"x": "outer", "long": list(range(2000))}, "scopes")
    page.goto(f"{site.url}/instances/{running.key}")
    shadows = ["shadowed in Sub-process", "shadows the one in Process", "shadows the one in Sub-process"]
    expect(variable(page, "x")).to_contain_text(shadows)
    step_to(page, site, running, "VARIABLE.CREATED", value="task")
    expect(card(page, "Variables")).to_contain_text("As of step")
    expect(variable(page, "x")).to_contain_text(shadows)
    press(page, "Back to now")

    press(variable(page, "x").nth(1), "Edit x")
    answer(page, "Save", {"Value": "unquoted"})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("must be JSON")
    answer(page, "Save", {"Value": f'{{"id": {WIDE}}}'})
    expect(variable(page, "x").nth(1)).to_contain_text(f'{{"id": {WIDE}}}')
    [sub_process, _] = site.run(running.elements("ACTIVE"))
    assert site.run(site.query.variables(sub_process.key, local=True)) == {"x": {"id": WIDE}}

    press(page, "Edit long")
    answer(page, "Save")
    expect(notice(page)).to_have_text("Set long.")
    press(page, "Set variable")
    answer(page, "Save", {"Name": "low", "Value": str(-WIDE)})
    expect(variable(page, "low")).to_contain_text(f"{-WIDE}Editset from outside")
    assert site.run(running.variables()) == {"x": "outer", "long": list(range(2000)), "low": -WIDE}


def test_a_loop_shows_its_results_as_they_came(site, page):
    site.deploy(LOOP)
    running = site.start({"items": [1, 2, 3]})
    page.goto(f"{site.url}/instances/{running.key}")
    expect(card(page, "Diagram").get_by_role("img", name="3 completed")).to_be_visible()
    step_to(page, site, running, "VARIABLE.ITEM_SET", index=1)
    expect(variable(page, "out")).to_contain_text("[2, 4, null]")
    expect(card(page, "Variables")).to_contain_text("double, iteration 2")


def test_a_long_history_is_loaded_in_part_and_the_present_is_still_right(site, page):
    site.deploy(LOOP)
    running = site.start({"items": list(range(1700))})
    site.run(site.engine.settle())
    total = len(site.run(running.history()))
    page.goto(f"{site.url}/instances/{running.key}")
    expect(card(page, "History")).to_contain_text("The slider covers the first 10,000 events")
    expect(card(page, "Diagram").get_by_role("img", name="1,700 completed")).to_be_visible()
    expect(card(page, "Diagram").get_by_role("button", name="active: t")).to_be_visible()
    assert page.locator("*").count() < 1500
    press(page, "Load more")
    expect(page.get_by_role("slider")).to_have_attribute("max", str(total))


def test_an_instance_with_thousands_of_tokens_is_asked_why_only_on_request(site, page):
    each = '<zeebe:loopCharacteristics inputCollection="=items"/>'
    site.deploy(
        JOB.replace(
            '"work"/>', f'"work"><multiInstanceLoopCharacteristics>{each}</multiInstanceLoopCharacteristics></job>'
        )
    )
    running = site.start({"items": [0] * 2001})
    site.run(site.engine.settle())
    page.goto(f"{site.url}/instances/{running.key}")
    expect(card(page, "Variables")).to_contain_text("Show more scopes")
    expect(card(page, "Why").get_by_role("listitem")).to_have_count(0)
    press(page, "Ask why")
    expect(card(page, "Why").get_by_role("listitem")).to_contain_text("2,001")


def test_links_lead_between_caller_and_called_and_cancelling_asks_first(site, page):
    call = '<startEvent id="a"/><callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>\na -> c'
    site.deploy(process(call) + process(JOB, "child"))
    parent = site.start()
    page.goto(f"{site.url}/instances/{parent.key}")
    card(page, "Called instances").get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("childActive")
    page.get_by_role("link", name=f"p {parent.key}").click()

    press(page, "Cancel instance")
    page.keyboard.press("Enter")  # the harmless answer has the focus
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert site.run(parent.state()) == "ACTIVE"
    press(page, "Cancel instance")
    answer(page, "Cancel instance")
    expect(page.get_by_role("heading", level=1)).to_have_text("pTerminated")
    expect(card(page, "Called instances")).to_contain_text("Terminated")


def test_incidents_are_resolved_singly_by_selection_and_all_that_match(site, page):
    site.deploy(JOB)
    site.deploy(process(JOB.replace("work", "other"), "q"))
    first, *_, other = [site.start(process_id=each) for each in ["p"] * 30 + ["q"]]
    for job in site.run(site.query.jobs()):
        site.run(site.engine.fail_job(job.key, retries=0, message="No stock\nin any warehouse"))

    page.goto(f"{site.url}/instances/{first.key}")
    expect(card(page, "Why")).to_contain_text("No stock")
    press(page, "Resolve")
    answer(page, "Resolve", {"Retries": "4"})
    expect(page.get_by_role("heading", level=1)).to_have_text("pActive")
    assert [job.retries for job in site.run(first.jobs())] == [4]

    page.get_by_role("link", name="Incidents").click()
    for place in (0, 1):
        rows(page).nth(place).get_by_role("checkbox").check()
    press(page, "Resolve selected")
    answer(page, "Resolve")
    expect(notice(page)).to_have_text("2 jobs are being tried again.")

    page.get_by_label("Process", exact=True).select_option("p")
    press(page, "Resolve all that match")
    expect(page.get_by_role("dialog")).to_contain_text("Resolve 27 incidents")
    answer(page, "Resolve")
    expect(page.get_by_role("main")).to_contain_text("No incident matches")
    assert [incident.instance_key for incident in site.run(site.query.incidents())] == [other.key]


def test_what_looks_like_markup_stays_text_on_every_page(site, page):
    odd = "<img src=x onerror=alert(1)><b>&amp;'"
    escaped = odd.replace("&", "&amp;").replace("<", "&lt;").encode()
    site.deploy(Resource(f"{odd}.bpmn", re.sub(rb'name="[^"]*"', b'name="' + escaped + b'"', ORDER.read_bytes())))
    stuck, waiting = (site.start({"orderId": odd, odd: odd}, "order", business_id=id, tags=["t"]) for id in (odd, "2"))
    site.run(site.engine.fail_job(site.run(stuck.jobs())[0].key, retries=0, message=odd))
    site.run(waiting.complete("reserve-stock"))
    site.run(site.engine.publish_message(odd, odd.upper(), message_id=odd))

    for path, place in {
        "": "tbody",
        f"instances/{stuck.key}": ".finding",
        f"instances/{waiting.key}": ".variable",
        "incidents": ".error",
        "messages": "tbody",
        "messages?view=misses": ".finding",
    }.items():
        page.goto(f"{site.url}/{path}")
        expect(page.locator(place).first).to_contain_text(odd)
        if path.startswith("instances"):
            expect(shape(page, "ship-order")).to_contain_text("<img")
        expect(page.locator("main :is(img, b)")).to_have_count(0)
