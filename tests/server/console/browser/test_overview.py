import re
from pathlib import Path

from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from flowlane import Resource
from tests.models import bpmn, process
from tests.server.console.browser.looking import (
    answer,
    badges,
    card,
    drop,
    expect_marked,
    expect_uncovered,
    notice,
    press,
    rows,
    shape,
)
from tests.server.console.browser.site import ORDER

POOLS = Path(__file__).with_name("pools.bpmn")


def test_counts_filters_and_pages(site, page):
    site.deploy(ORDER)
    orders = [site.start({"orderId": str(n)}, "order", business_id=f"ORD-{n}") for n in range(30)]
    site.run(orders[0].complete("reserve-stock"))
    site.run(site.engine.fail_job(site.run(orders[1].jobs())[0].key, retries=0))
    site.run(site.engine.cancel(orders[2].key))

    page.goto(site.url)
    expect(badges(page, "reserve-stock")).to_have_text(["28", "! 1"])
    expect_marked(page, incident=["reserve-stock"], active=["await-payment"])
    expect(rows(page)).to_have_count(25)
    expect(rows(page).first).to_contain_text("ORD-29")
    press(page, "Next")
    expect(rows(page)).to_contain_text(["ORD-4Active", "ORD-3", "ORD-2Terminated", "ORD-1Incident", "ORD-0"])

    page.get_by_label("With incident").check()
    expect(rows(page)).to_have_text([re.compile("ORD-1Incident")])
    page.reload()
    expect(page.get_by_label("With incident")).to_be_checked()
    page.get_by_label("Business id", exact=True).fill("ORD-7")
    expect(card(page, "Instances")).to_contain_text("No instance matches")
    page.get_by_label("All", exact=True).check()
    expect(rows(page)).to_have_text([re.compile("ORD-7Active")])

    page.get_by_label("Business id", exact=True).fill("")
    shape(page, "await-payment").click()
    expect(rows(page)).to_have_text([re.compile("ORD-0Active")])
    site.run(orders[5].complete("reserve-stock"))
    expect(rows(page)).to_have_count(2)
    expect(badges(page, "await-payment")).to_have_text(["2"])


def test_a_refused_deployment_says_why_and_a_new_version_stands_beside_the_old(site, page):
    site.deploy(ORDER)
    site.start({"orderId": "1"}, "order")
    page.goto(site.url)
    expect(rows(page)).to_have_count(1)
    drop(page, {"bad.bpmn": bpmn(process('<startEvent id="s"/><serviceTask id="t"/>\ns -> t'))})
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"bad\.bpmn.*'t'.*job type"))
    press(page, "Close")

    changed = ORDER.read_text().replace("Ship order", "Envoyé").replace("UTF-8", "ISO-8859-1").encode("latin-1")
    with page.expect_file_chooser() as chooser:
        press(page, "Deploy")
    chooser.value.set_files({"name": "order.bpmn", "mimeType": "text/xml", "buffer": changed})
    expect(shape(page, "ship-order")).to_have_text("Envoyé")
    expect(rows(page)).to_have_count(0)
    page.locator("summary").get_by_text("Version 2").click()
    page.get_by_role("link", name="Version 1 1 active").click()
    expect(rows(page)).to_have_count(1)


def test_a_pool_with_a_collapsed_sub_process_opens_on_its_own_plane(site, page):
    site.deploy(POOLS)
    claim = site.start(process_id="claims")
    site.run(site.engine.fail_job(site.run(claim.jobs())[0].key, retries=0))
    page.goto(f"{site.url}/instances/{claim.key}")
    expect(shape(page, "customer")).to_be_visible()
    expect(badges(page, "assess")).to_have_text(["1", "! 1"])
    expect(shape(page, "inspect")).to_be_hidden()
    page.locator(".bjs-drilldown").click()
    expect(shape(page, "inspect")).to_be_visible()
    expect(badges(page, "inspect").first).to_be_visible()
    expect_uncovered(page.locator(".bjs-powered-by"))


def test_a_model_whose_diagram_is_broken_is_listed(site, page):
    # bpmn-js finds no diagram at all in a file whose shapes are in another namespace.
    site.deploy(Resource("order.bpmn", ORDER.read_bytes().replace(b"BPMN/20100524/DI", b"BPMN/unknown")))
    page.goto(site.url)
    expect(card(page, "Diagram")).to_contain_text("no diagram that can be drawn")
    expect(card(page, "Diagram").get_by_role("listitem")).to_contain_text(["Order placed", "Reserve stock", "Wait for"])


def test_the_keyboard_alone_starts_finds_and_steps_through_an_instance(site, page):
    def tab_to(control):
        expect(control).to_be_visible()
        for _ in range(40):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab does not reach the control")

    site.deploy(ORDER)
    page.goto(site.url)
    start = page.get_by_role("button", name="Start instance")
    tab_to(start)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(start).to_be_focused()
    # The heading is drawn afresh when its count changes.
    site.start({"orderId": "A"}, "order", business_id="A")
    expect(page.get_by_text("1 active instance")).to_be_visible()
    expect(start).to_be_focused()

    tab_to(page.get_by_role("button", name="Show list"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Ship order"))
    page.keyboard.press("Enter")
    expect(card(page, "Instances")).to_contain_text("No instance matches")

    start.focus()
    page.keyboard.press("Enter")
    page.keyboard.type('{"orderId": "B"}')
    page.keyboard.press("Control+Enter")
    expect(notice(page)).to_contain_text("Started instance")

    page.keyboard.press("/")
    page.keyboard.type("nobody\n")
    expect(notice(page)).to_contain_text('No instance has the key or the business id "nobody"')
    page.keyboard.press("Control+a")
    page.keyboard.type("A\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("OrderAActive")
    expect_marked(page, taken=["to-reserve-stock"])
    tab_to(page.get_by_role("slider"))
    page.keyboard.press("Home")
    expect_marked(page, active=[], taken=[])
    page.keyboard.press("End")
    expect_marked(page, active=["reserve-stock"])


def test_empty_pages_say_what_would_fill_them_and_fit_a_phone_in_the_dark(site, page):
    site.deploy(ORDER)
    order = site.start({"orderId": "1"}, "order")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    for path, text in {
        "incidents": "No open incidents",
        "messages": "Nothing has been published",
        "tasks/99": "This task is not here",
        "instances/999": "no instance has the key 999",
        f"instances/{order.key}": "Waiting for job",
    }.items():
        page.goto(f"{site.url}/{path}")
        expect(page.get_by_role("main")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 18, 24)")
    expect_uncovered(page.locator(".bjs-powered-by"))


def test_a_lost_connection_is_shown_until_it_is_back(site, page):
    site.deploy(ORDER)
    page.goto(site.url)
    press(page, "Start instance")
    expect(card(page, "Instances")).to_contain_text("No instances yet")
    expect(shape(page, "placed")).to_be_visible()
    page.route("**/console/api/**", lambda route: route.abort())
    answer(page, "Start", {"Business id": "typed"})
    expect(page.get_by_role("dialog")).to_contain_text("The server does not answer.")
    expect(page.get_by_role("dialog").get_by_label("Business id")).to_have_value("typed")
    expect(page.locator("#connection")).to_contain_text("may be out of date")
    page.unroute("**/console/api/**")
    expect(page.locator("#connection")).to_be_hidden()


def test_it_works_under_a_prefix_and_behind_a_password(unserved, page):
    unserved.deploy(ORDER)
    with unserved.serving(
        users={"lead": "secret"}, wrap=lambda app: Starlette(routes=[Mount("/flows/eu", app)])
    ) as site:
        page.goto(site.url.replace("//", "//lead:secret@") + "/flows/eu/")
        page.get_by_label("Active", exact=True).check()
        press(page, "Start instance")
        answer(page, "Start")
        expect(page).to_have_url(re.compile(r"/flows/eu/instances/\d+$"))
        expect_marked(page, active=["reserve-stock"])
