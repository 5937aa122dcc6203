from playwright.sync_api import expect

from tests.server.console.browser.looking import (
    answer,
    badges,
    card,
    drop,
    everywhere,
    expect_marked,
    expect_uncovered,
    notice,
    press,
    rows,
    variable,
)
from tests.server.console.browser.site import ORDER


@everywhere
def test_an_order_is_paid_at_the_second_try(site, page):
    site.engine.worker("reserve-stock")(lambda order_id: {"reservationId": f"R-{order_id}"})
    site.engine.worker("ship-order")(lambda: {"status": "shipped"})

    page.goto(site.url)
    expect(page.get_by_role("heading", name="Nothing is deployed yet")).to_be_visible()
    drop(page, {"order.bpmn": ORDER.read_bytes()})
    expect(notice(page)).to_have_text("Deployed Order (version 1).")
    expect(card(page, "Instances")).to_contain_text("No instances yet")

    press(page, "Start instance")
    answer(page, "Start", {"Variables": '{"orderId": "ORD-1042"}', "Business id": "ORD-1042"})
    expect_marked(page, active=["await-payment"], passed=["placed", "reserve-stock"])
    expect(badges(page, "await-payment")).to_have_text(["1"])
    expect(variable(page, "reservationId")).to_contain_text('"R-ORD-1042"')
    expect(variable(page, "reservationId")).to_contain_text("by the job of Reserve stock")
    instance_page = page.url

    press(page, "Publish message")
    answer(page, "Publish", {"Message name": "payment-received", "Correlation key": "ord-1042"})
    expect(notice(page)).to_contain_text("Nothing waits for it. Buffered until 1 Jan 2030, 01:00:00")
    miss = card(page, "Why").get_by_role("listitem").filter(has_text="Key mismatch")
    expect(miss).to_contain_text('"ord-1042"')
    expect(miss).to_contain_text('"ORD-1042"')
    expect(variable(page, "orderId")).to_be_in_viewport()
    expect_uncovered(page.locator(".bjs-powered-by"))

    page.get_by_role("link", name="Messages").click()
    expect(rows(page)).to_contain_text(['"ord-1042"Buffered'])
    press(page, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text("Key mismatch")
    press(page, "Close")
    page.get_by_label("Subscriptions").check()
    expect(rows(page)).to_contain_text(['payment-received"ORD-1042"'])
    page.get_by_label("Buffer").check()
    expect(rows(page)).to_contain_text(['"ord-1042"'])
    page.get_by_label("Near misses").check()
    page.get_by_role("article").get_by_role("link").click()
    expect(page).to_have_url(instance_page)

    press(miss, "Publish as awaited")
    expect(page.get_by_label("Correlation key")).to_have_value("ORD-1042")
    answer(page, "Publish", {"Variables": '{"paid": true}'})
    expect(page.get_by_role("heading", level=1)).to_contain_text("Completed")
    expect_marked(
        page,
        active=[],
        passed=["placed", "reserve-stock", "await-payment", "ship-order", "shipped"],
        taken=["to-reserve-stock", "to-await-payment", "to-ship-order", "to-shipped"],
    )
    expect(variable(page, "paid")).to_contain_text("by a message to Wait for payment")
    expect(variable(page, "status")).to_contain_text('"shipped"')
    expect(page.get_by_role("button", name="Cancel instance")).to_have_count(0)
