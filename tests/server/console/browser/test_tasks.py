import json

from playwright.sync_api import expect

from flowlane import Resource
from tests.server.console.browser.looking import expect_uncovered, notice, press
from tests.server.console.browser.site import EXAMPLES

WIDE = 9223372036854775807


def task_model(form=""):
    return f'<startEvent id="s"/><userTask id="u" name="Check"><zeebe:userTask/>{form}</userTask>\ns -> u'


def open_form(site, page, components, variables):
    site.deploy(Resource("f.form", json.dumps({"id": "f", "type": "default", "components": components}).encode()))
    site.deploy(task_model('<zeebe:formDefinition formId="f"/>'))
    running = site.start(variables)
    page.goto(f"{site.url}/tasks/{site.run(site.query.user_tasks())[0].key}")
    return running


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
    expect(page.get_by_role("navigation", name="Inbox")).to_contain_text("No open tasks")
    press(page, "Claim")
    expect(page.get_by_role("link", name="Review expense")).to_contain_text("reviewer")

    page.get_by_label("Approve this expense").check()
    press(page, "Complete task")
    expect(notice(page)).to_have_text("Completed Review expense.")
    assert site.run(expense.variables()) == {"purpose": "Train", "amount": 48, "approved": True, "comment": "Fine"}
    assert [event.data["user"] for event in site.run(expense.history("USER_TASK.COMPLETED"))] == ["reviewer"]


def test_a_form_is_validated_and_rounds_no_integer(site, page):
    components = [
        {"type": "number", "key": "kept", "label": "Kept"},
        {"type": "number", "key": "nested.typed", "label": "Typed"},
        {"type": "textfield", "key": "digits", "label": "Digits", "validate": {"required": True}},
        {"type": "button", "action": "submit", "label": "Send"},
    ]
    running = open_form(site, page, components, {"kept": WIDE})
    expect(page.get_by_label("Kept")).to_have_value(str(WIDE))
    press(page, "Complete task")
    expect(page.get_by_text("Field is required")).to_be_visible()
    page.get_by_label("Typed").fill(str(WIDE - 2))
    page.get_by_label("Digits").fill(str(WIDE))
    page.get_by_label("Digits").blur()
    expect(page.get_by_text("Field is required")).to_be_hidden()  # its going moves the button, also under a click
    press(page, "Send")
    expect(notice(page)).to_have_text("Completed Check.")
    assert site.run(running.variables()) == {"kept": WIDE, "nested": {"typed": WIDE - 2}, "digits": str(WIDE)}


def test_a_form_brings_in_no_markup_and_reaches_no_other_server(site, page):
    elsewhere = f"{site.url}/elsewhere".replace("127.0.0.1", "localhost")
    note = f"<b>*bold*</b> [link]({elsewhere}) ![picture]({elsewhere})"
    components = [
        {"type": "text", "text": "# Heading\n\n<i>raw</i> {{note}}"},
        {"type": "text", "text": '="Said: " + note'},
        {"type": "html", "content": '<style>p {color: red}</style><u style="color: red">Underlined</u> {{note}}'},
        {"type": "group", "components": [{"type": "image", "source": elsewhere}, {"type": "iframe", "url": elsewhere}]},
        {"type": "textfield", "key": "note", "label": "<s>Label</s> {{note}}"},
    ]
    open_form(site, page, components, {"note": note})
    form = page.locator(".fjs-form")
    expect(form.get_by_role("heading", name="Heading")).to_be_visible()
    expect(form).to_contain_text(f"<i>raw</i> {note}")
    expect(form).to_contain_text(f"Underlined {note}")
    expect(form).to_contain_text(f"<s>Label</s> {note}")
    expect(form).to_contain_text("An image stands here")
    expect(form.locator("b, i, u, s, img, iframe, style, a:not(.fjs-powered-by-link)")).to_have_count(0)


def test_a_task_without_a_usable_form_takes_json(site, page):
    running = open_form(site, page, [{"type": "from-the-future"}], {})
    expect(page.get_by_role("main")).to_contain_text("Its form cannot be shown")
    page.get_by_role("textbox", name="Variables").fill('{"ok": true}')
    press(page, "Complete task")
    expect(notice(page)).to_have_text("Completed Check.")
    assert site.run(running.variables()) == {"ok": True}
