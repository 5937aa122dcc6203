from playwright.sync_api import expect

from flowlane.server import Role
from tests.models import process
from tests.server.console.browser.looking import answer, everywhere, expect_uncovered, notice, press
from tests.server.console.browser.site import EXAMPLES, task_model

OFFERED = task_model(
    """<zeebe:assignmentDefinition candidateGroups="=[team]" assignee="=holder"/>
    <zeebe:taskSchedule dueDate="=due"/><zeebe:priorityDefinition priority="=priority"/>"""
)
USUAL = {"team": "sales", "holder": "", "due": "2030-02-01T00:00:00Z", "priority": 50}


def listed(page):
    return page.get_by_role("navigation", name="Inbox").get_by_role("listitem")


@everywhere
def test_a_task_is_claimed_and_completed_with_its_form(site, page):
    site.deploy(EXAMPLES / "approval")
    expense = site.start({"purpose": "Train", "amount": 48}, "expense")
    page.goto(f"{site.url}/tasks")
    page.get_by_role("link", name="Review expense").click()
    expect(page.get_by_label("Purpose")).to_have_value("Train")
    expect_uncovered(page.locator(".fjs-powered-by-link svg"))
    page.get_by_label("Comment").fill("Fine")

    press(page, "Claim")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("Enter your name")
    page.get_by_label("Your name").fill("reviewer")
    page.get_by_label("Mine").check()
    expect(page.get_by_role("navigation", name="Inbox")).to_contain_text("No task matches")
    press(page, "Claim")
    expect(page.get_by_role("link", name="Review expense")).to_contain_text("reviewer")

    page.get_by_label("Approve this expense").check()
    press(page, "Complete task")
    expect(notice(page)).to_have_text("Completed Review expense.")
    assert site.run(expense.variables()) == {"purpose": "Train", "amount": 48, "approved": True, "comment": "Fine"}
    assert [event.data["user"] for event in site.run(expense.history("USER_TASK.COMPLETED"))] == ["reviewer"]


def test_the_inbox_is_sorted_filtered_and_counted(site, page):
    site.deploy(OFFERED)
    site.deploy(process(OFFERED, "other"))
    for _ in range(30):
        site.start(USUAL)
    site.start(USUAL | {"due": "2029-12-31T00:00:00Z"}, business_id="late")
    site.start(USUAL | {"priority": 90, "holder": "anna"}, business_id="urgent")
    site.start(USUAL | {"team": "audit", "holder": "anna"}, "other", business_id="audited")
    site.start(USUAL | {"team": "audit", "holder": "ben"}, "other")
    page.goto(f"{site.url}/tasks")
    expect(page.get_by_text("34 tasks, 1 overdue")).to_be_visible()
    expect(listed(page).first).to_contain_text("late")
    expect(listed(page).filter(has_text="Overdue")).to_have_count(1)
    for order, first in (
        ("Highest priority first", "urgent"),
        ("By group", "audited"),
        ("Soonest due first", "late"),
        ("By process", "audited"),
    ):
        page.get_by_label("Order").select_option(label=order)
        expect(listed(page).first).to_contain_text(first)
    for name, choice, total in (("Due date", "Overdue", 1), ("Priority", "Above 75", 1), ("Process", "other", 2)):
        page.get_by_label(name).select_option(label=choice)
        expect(listed(page)).to_have_count(total)
        page.get_by_label(name).select_option("")
        expect(listed(page)).to_have_count(25)

    page.get_by_label("Your name").fill("anna")
    page.get_by_label("Mine").check()
    expect(listed(page)).to_have_count(2)
    expect(page.get_by_label("Group").get_by_role("option")).to_have_text(["All groups", "audit", "sales"])
    page.get_by_label("Group").select_option("audit")
    expect(listed(page)).to_contain_text(["audited"])
    expect(listed(page)).to_have_count(1)


def test_a_claim_is_taken_only_after_asking_and_a_closed_task_says_by_whom(site, page):
    site.deploy(OFFERED)
    running = site.start(USUAL)
    [task] = site.run(site.query.user_tasks())
    page.goto(f"{site.url}/tasks/{task.key}")
    page.get_by_label("Your name").fill("anna")
    press(page, "Claim")
    page.get_by_role("button", name="Unassign").dispatch_event("click", {"detail": 2})  # a slow double click
    page.get_by_label("Your name").fill("ben")
    press(page, "Take over")
    expect(page.get_by_role("dialog")).to_contain_text("Take this task from anna?")
    answer(page, "Take over")
    expect(page.get_by_text("Assigned to ben")).to_be_visible()
    assigned = site.run(running.history("USER_TASK.ASSIGNED"))
    assert [(each.data["changes"]["assignee"], each.data["user"]) for each in assigned] == [
        ("anna", "anna"),
        ("ben", "ben"),
    ]

    site.run(site.engine.assign_user_task(task.key, "cleo"))
    site.run(site.engine.complete_user_task(task.key, user="cleo"))
    for _ in ("as it happens", "on coming back"):
        expect(page.get_by_text("It was completed by cleo")).to_be_visible()
        expect(page.get_by_role("button", name="Complete task")).to_be_hidden()
        page.reload()


def test_a_clerk_sees_only_the_inbox_and_a_viewer_no_action(unserved, page):
    site, roles = unserved, {"anna": Role("clerk", ["sales"]), "vera": Role("viewer")}
    site.deploy(OFFERED)
    running = site.start(USUAL, business_id="own")
    site.start(USUAL | {"team": "audit"})
    signed_in = ["anna"]

    def naming(app):
        async def named(scope, receive, send):
            await app(scope | {"state": {"user": signed_in[0]}}, receive, send)

        return named

    with site.serving(roles=roles, wrap=naming):
        page.goto(site.url)
        expect(listed(page)).to_have_count(1)
        listed(page).get_by_role("link").click()
        press(page, "Claim")
        expect(page.get_by_text("Assigned to anna")).to_be_visible()
        expect(page.get_by_role("link").filter(has_not_text="Check")).to_have_text(
            ["Skip to content", "flowlane", "Tasks"]
        )
        expect(page.get_by_role("search")).to_have_count(0)
        site.run(site.engine.update_user_task(site.run(site.query.user_tasks())[0].key, candidate_groups=["audit"]))
        press(page, "Unassign")
        expect(page.get_by_text("It is neither assigned nor offered to you")).to_be_visible()
        expect(page.get_by_role("button", name="Complete task")).to_be_hidden()

        signed_in[0] = "vera"
        page.goto(f"{site.url}/instances/{running.key}")
        expect(page.get_by_text('"sales"', exact=True)).to_be_visible()
        for action in ("Deploy", "Edit", "Cancel instance", "Publish message", "Migrate"):
            expect(page.get_by_role("button", name=action)).to_have_count(0)
