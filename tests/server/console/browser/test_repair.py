from playwright.sync_api import expect

from flowlane import Resource
from tests.server.console.browser.looking import answer, card, expect_marked, notice, press, rows, shape
from tests.server.console.browser.site import EXAMPLES, ORDER


def open_order(site, page):
    site.deploy(ORDER)
    running = site.start({"orderId": "A"}, "order")
    page.goto(f"{site.url}/instances/{running.key}")
    expect_marked(page, active=["reserve-stock"])
    return running


def test_a_token_is_moved_on_the_diagram(site, page):
    running = open_order(site, page)
    press(page, "Move token")
    expect(page.get_by_text("Choose where the token at Reserve stock is to go")).to_be_visible()
    shape(page, "ship-order").click()
    answer(page, "Move")
    expect_marked(page, active=["ship-order"], picked=[])
    assert site.run(running.open_jobs()) == ["ship-order"]


def test_a_migration_shows_its_plan_or_its_obstacle_first(site, page):
    running = open_order(site, page)
    site.deploy(
        Resource(
            "order.bpmn",
            ORDER.read_bytes()
            .replace(b'"reserve-stock', b'"hold-stock')
            .replace(b'name="Reserve stock"', b'name="Hold stock"'),
        )
    )
    press(page, "Migrate")
    expect(card(page, "Plan").locator(".problem")).to_contain_text("reserve-stock")
    answer(page, "Migrate")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was migrated")
    page.get_by_label("Reserve stock becomes").select_option(label="Hold stock")
    expect(card(page, "Plan")).to_contain_text("Reserve stock goes on as Hold stock.")
    assert site.run(site.query.instance(running.key)).version == 1
    answer(page, "Migrate")
    expect(notice(page)).to_have_text("Migrated to order, version 2.")
    expect_marked(page, active=["hold-stock"])


def test_an_instance_is_suspended_and_resumed(site, page):
    running = open_order(site, page)
    for action, state in (("Suspend", "Suspended"), ("Resume", "Active")):
        press(page, action)
        answer(page, action)
        expect(page.get_by_role("heading", level=1)).to_contain_text(state)
        assert site.run(site.query.instance(running.key)).suspended == (action == "Suspend")


def test_a_job_type_is_throttled_and_paused(site, page):
    open_order(site, page)
    page.get_by_role("link", name="Jobs").click()
    expect(rows(page).get_by_role("cell")).to_contain_text(["reserve-stock", "1", "0", "0"])
    press(page, "Throttle reserve-stock")
    answer(page, "Save", {"Jobs started": "5", "Within seconds": "2", "Jobs at once": "3"})
    press(page, "Pause reserve-stock")
    expect(rows(page)).to_contain_text("Paused5 in 2 s, 3 at once")
    [throttle] = site.run(site.query.throttles())
    assert (throttle.rate, throttle.per, throttle.concurrency, throttle.paused) == (5, 2, 3, True)
    press(page, "Resume reserve-stock")
    expect(rows(page)).not_to_contain_text("Paused")


def test_a_decisions_table_shows_the_rules_that_matched(site, page):
    [definition] = site.deploy(EXAMPLES / "decision_table").processes
    running = site.start({"country": "FR", "weightKg": 45, "express": False}, definition.process_id)
    page.goto(f"{site.url}/instances/{running.key}")
    card(page, "Decisions").get_by_role("button").click()
    expect(page.get_by_role("dialog").get_by_role("rowheader")).to_have_text(["1", "2 ✓ matched", "3", "4", "5"])
