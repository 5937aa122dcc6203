import json

import pytest
from playwright.sync_api import expect

from flowlane import TaskListenerResult
from tests.models import process
from tests.server.console.browser.looking import everywhere, notice, press
from tests.server.console.browser.site import form

WIDE = 9223372036854775807
ITEMS = {
    "type": "dynamiclist",
    "path": "items",
    "isRepeating": True,
    "allowAddRemove": True,
    "components": [
        {"type": "textfield", "key": "sku", "label": "SKU"},
        {"type": "number", "key": "count", "label": "Count"},
    ],
}
NAME = {"type": "textfield", "key": "customer.name", "label": "Customer"}
ORDER = {
    "customer": {"id": WIDE, "name": "Acme"},
    "items": [{"sku": "A", "count": 1, "unitPrice": 2.5}, {"sku": "B", "count": 2, "unitPrice": 7}],
    "notes": "x" * 100_000,
}
CHOICES = [{"label": "Red", "value": "red"}, {"label": "Blue", "value": "blue"}]
DATE = {"type": "datetime", "subtype": "date", "key": "day", "dateLabel": "Day"}
MOMENT = {"type": "datetime", "subtype": "datetime", "timeInterval": 15, "timeSerializingFormat": "utc_offset"}
PIXEL = bytes.fromhex("47494638396101000100800000000000ffffff21f90401000000002c00000000010001000002024401003b")


def complete(page):
    press(page, "Complete task")
    expect(notice(page)).to_have_text("Completed Check.")


def test_completing_without_an_edit_writes_nothing(site, page):
    running = site.open_form(page, [NAME, ITEMS, {"type": "textarea", "key": "comment", "label": "Comment"}], ORDER)
    expect(page.get_by_label("Customer")).to_have_value("Acme")
    complete(page)
    assert site.run(running.variables()) == ORDER
    assert site.run(running.history("VARIABLE.UPDATED")) == []


@everywhere
def test_edits_are_laid_over_the_values_as_they_are_then(site, page):
    amount = {"type": "number", "key": "amount", "label": "Amount", "readonly": True}
    running = site.open_form(page, [NAME, ITEMS, amount], ORDER | {"amount": 900})
    page.get_by_label("Customer").fill("Acme Ltd")
    page.get_by_role("button", name="Remove list item 1").click()
    expect(page.get_by_label("SKU")).to_have_value("B")
    page.get_by_label("Count").fill("5")
    page.get_by_role("button", name="Add new").click()
    page.get_by_label("SKU").nth(1).fill("C")
    repriced = [ORDER["items"][0], ORDER["items"][1] | {"unitPrice": 8}]
    site.run(site.engine.set_variables(running.key, {"amount": 90, "customer": {"id": 7}, "items": repriced}))
    complete(page)
    assert site.run(running.variables()) == ORDER | {
        "amount": 90,
        "customer": {"id": 7, "name": "Acme Ltd"},
        "items": [{"sku": "B", "count": 5, "unitPrice": 8}, {"sku": "C", "count": None}],
    }


def test_what_a_field_cannot_show_is_flagged_and_kept(site, page):
    required = {"validate": {"required": True}}
    components = [
        MOMENT | required | {"key": "zoned", "dateLabel": "Visit"},
        MOMENT | {"key": "odd", "dateLabel": "Call", "conditional": {"hide": "=not(more)"}},
        {"type": "select", "key": "colour", "label": "Colour", "values": CHOICES} | required,
        {"type": "checklist", "key": "colours", "label": "Colours", "values": CHOICES},
        {"type": "number", "key": "size", "label": "Size"},
        {"type": "textfield", "key": "code", "label": "Code"},
        {"type": "checkbox", "key": "more", "label": "More"},
    ]
    given = {
        "zoned": "2027-03-04T10:15:00+01:00[Europe/Berlin]",
        "odd": "2027-03-04T10:07+01:00",
        "colour": "mauve",
        "colours": ["red", "mauve"],
        "size": "large",
        "code": 42,
    }
    running = site.open_form(page, components, given)
    expect(page.locator(".note")).to_contain_text([given["zoned"], '"mauve"', '["red","mauve"]', '"large"'])
    page.get_by_label("More").check()
    expect(page.get_by_text("“Call” holds")).to_be_visible()
    page.get_by_label("Blue").check()
    complete(page)
    assert site.run(running.variables()) == given | {"more": True, "colours": ["red", "blue", "mauve"]}


def test_defaults_and_expressions_are_submitted_but_replace_nothing_newer(site, page):
    components = [
        {"type": "number", "key": "count", "label": "Count", "defaultValue": 3},
        {"type": "textfield", "key": "unit", "label": "Unit", "defaultValue": "kg"},
        {"type": "checkbox", "key": "urgent", "label": "Urgent"},
        {"type": "expression", "key": "double", "expression": "=count * 2", "computeOn": "presubmit"},
    ]
    running = site.open_form(page, components, {})
    expect(page.get_by_label("Unit")).to_have_value("kg")
    site.run(site.engine.set_variables(running.key, {"unit": "t"}))
    complete(page)
    assert site.run(running.variables()) == {"count": 3, "unit": "t", "urgent": False, "double": 6}


def test_a_denial_is_shown_and_a_draft_survives_it_and_a_reload(site, page):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="completing" type="check"/></zeebe:taskListeners>'
    running = site.open_form(page, [NAME, ITEMS], ORDER, listener)
    page.get_by_label("Customer").fill("Nobody")
    page.get_by_label("Count").first.fill("9")
    press(page, "Complete task")
    expect(page.get_by_text("Not completed yet")).to_be_visible()
    [job] = site.run(running.jobs())
    site.run(site.engine.complete_job(job.key, TaskListenerResult(denied=True, reason="No such customer")))
    expect(page.get_by_text("The process refused: No such customer")).to_be_visible()
    expect(notice(page)).to_be_empty()

    page.reload()
    expect(page.get_by_label("Customer")).to_have_value("Nobody")
    page.get_by_label("Customer").fill("Somebody")
    site.engine.worker("check")(lambda: None)
    complete(page)
    first, second = ORDER["items"]
    changed = {"customer": {"id": WIDE, "name": "Somebody"}, "items": [first | {"count": 9}, second]}
    assert site.run(running.variables()) == ORDER | changed
    assert page.evaluate("sessionStorage.length") == 0


@pytest.mark.parametrize("action", ["edit", "remove"])
def test_a_change_never_lands_on_a_row_that_has_taken_anothers_place(site, page, action):
    running = site.open_form(page, [NAME, ITEMS], ORDER)
    page.get_by_label("Customer").fill("Acme Ltd")
    page.get_by_label("Count").last.fill("5") if action == "edit" else press(page, "Remove list item 2")
    replaced = [ORDER["items"][0], {"sku": "NEW", "count": 2}]
    site.run(site.engine.set_variables(running.key, {"items": replaced}))
    press(page, "Complete task")
    expect(page.get_by_text("changed meanwhile. Reload")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Enter your changes to it again")).to_be_visible()
    expect(page.get_by_label("SKU").last).to_have_value("NEW")
    complete(page)
    assert site.run(running.variables()) == ORDER | {"items": replaced, "customer": {"id": WIDE, "name": "Acme Ltd"}}


def test_values_of_another_shape_stay_and_empty_lists_are_made(site, page):
    tick, count = {"type": "checkbox", "key": "ok"}, {"type": "number", "key": "n", "defaultValue": 1}
    components = [
        NAME,
        {"type": "number", "key": "rate", "decimalDigits": 2},
        {"type": "checklist", "key": "extras", "values": CHOICES},
        {"type": "dynamiclist", "path": "names", "components": [tick]},
        {"type": "dynamiclist", "path": "blank", "components": [tick]},
        {"type": "dynamiclist", "path": "usual", "defaultRepetitions": 2, "components": [count]},
    ]
    given = {"customer": "C-17", "rate": 1.005, "names": ["a", "b"]}
    running = site.open_form(page, components, given)
    expect(page.locator(".note")).to_contain_text('"C-17"')
    complete(page)
    assert site.run(running.variables()) == given | {"extras": [], "blank": [], "usual": [{"n": 1}, {"n": 1}]}


def test_nothing_is_computed_from_a_value_that_has_been_corrected(site, page):
    double = {"type": "expression", "key": "double", "expression": "=total * 2", "computeOn": "change"}
    running = site.open_form(page, [NAME, double], {"total": 900})
    page.get_by_label("Customer").fill("Acme")
    site.run(site.engine.set_variables(running.key, {"total": 90}))
    press(page, "Complete task")
    expect(page.get_by_text("computes with total")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Customer")).to_have_value("Acme")
    complete(page)
    assert site.run(running.variables()) == {"total": 90, "double": 180, "customer": {"name": "Acme"}}


@pytest.mark.parametrize("wrong", ["24:30", "13pm", "10:07"])
def test_a_time_is_neither_dropped_nor_rounded_in_silence(site, page, wrong):
    field = MOMENT | {"subtype": "time", "key": "at", "timeLabel": "Time", "timeSerializingFormat": "no_timezone"}
    running = site.open_form(page, [field], {"at": "09:00"})
    expect(page.get_by_label("Time", exact=True)).to_have_value("09:00 AM")
    page.get_by_label("Time", exact=True).fill(wrong)
    for _ in range(2):
        page.get_by_label("Time", exact=True).blur()
        expect(page.get_by_text(f"“{wrong}” is not a time")).to_be_visible()
        page.get_by_label("Time", exact=True).focus()
    page.get_by_label("Time", exact=True).fill("10:15")
    page.get_by_label("Time", exact=True).blur()
    complete(page)
    assert site.run(running.variables()) == {"at": "10:15"}


def test_a_draft_can_be_discarded(site, page):
    site.open_form(page, [NAME], ORDER)
    page.get_by_label("Customer").fill("Nobody")
    page.reload()
    press(page, "Discard draft")
    expect(page.get_by_label("Customer")).to_have_value("Acme")


@pytest.mark.parametrize(
    ("wrong", "right"), [("13/45/2027", "4/3/2027"), ("31/02/2027", "2027-03-04"), ("soon", "04/03/2027")]
)
def test_an_impossible_date_is_an_error_and_enter_completes_nothing(site, page, wrong, right):
    running = site.open_form(page, [DATE, NAME, {"type": "button", "action": "submit"}], {"day": "2027-01-01"})
    page.get_by_label("Customer").press("Enter")
    page.get_by_label("Day", exact=True).fill(wrong)
    page.get_by_label("Day", exact=True).press("Enter")
    expect(page.get_by_text(f"“{wrong}” is not a date")).to_be_visible()
    press(page, "Complete task")
    expect(page.get_by_text("Some fields need your attention")).to_be_visible()
    expect(page.get_by_label("Day", exact=True)).to_have_value(wrong)
    page.get_by_label("Day", exact=True).fill(right)
    page.get_by_label("Day", exact=True).press("Enter")
    complete(page)
    assert site.run(running.variables()) == {"day": "2027-03-04"}


def test_files_are_uploaded_and_previewed(site, page):
    shown = site.run(site.engine.store_document(PIXEL, file_name="scan.gif", content_type="image/gif"))
    components = [
        {"type": "documentPreview", "dataSource": "=scans", "label": "Scans"},
        {"type": "filepicker", "key": "earlier", "label": "Earlier"},
        {"type": "filepicker", "key": "receipt", "label": "Receipt"},
    ]
    running = site.open_form(page, components, {"scans": [shown], "earlier": [shown]})
    expect(page.get_by_role("img", name="scan.gif")).to_have_js_property("naturalWidth", 1)
    expect(page.get_by_text("“Earlier” has scan.gif")).to_be_visible()
    page.get_by_label("Receipt").set_input_files({"name": "bon.txt", "mimeType": "text/plain", "buffer": b"12,50"})
    complete(page)
    held = site.run(running.variables())
    [uploaded] = held["receipt"]
    assert (held["earlier"], uploaded["metadata"]["fileName"]) == ([shown], "bon.txt")
    assert site.run(site.engine.read_document(uploaded)) == b"12,50"


@pytest.mark.parametrize("link", ['formId="f"', 'formKey="camunda-forms:bpmn:own"'])
def test_a_start_form_starts_an_instance_whose_older_kind_of_task_is_done_in_the_inbox(site, page, link):
    embedded = json.dumps({"type": "default", "components": [NAME]})
    site.deploy(form([NAME]))
    site.deploy(
        process(f"""<zeebe:userTaskForm id="own">{embedded}</zeebe:userTaskForm>
        <startEvent id="s"><zeebe:formDefinition {link}/></startEvent>
        <userTask id="u" name="Check"><zeebe:formDefinition {link}/></userTask>
        s -> u""")
    )
    page.goto(site.url)
    press(page, "Start instance")
    page.get_by_label("Customer").fill("Acme")
    press(page, "Start")
    page.get_by_role("link", name="Open task").click()
    page.get_by_label("Your name").fill("anna")
    press(page, "Claim")
    expect(page.get_by_role("link", name="Check")).to_contain_text("anna")
    expect(page.get_by_label("Customer")).to_have_value("Acme")
    page.get_by_label("Customer").fill("Acme Ltd")
    assert site.run(site.query.user_tasks()) == []
    complete(page)
    [instance] = site.run(site.query.instances(state="COMPLETED"))
    assert site.run(site.query.variables(instance.key)) == {"customer": {"name": "Acme Ltd"}}


def test_a_form_is_validated_and_rounds_no_integer(site, page):
    components = [
        {"type": "number", "key": "kept", "label": "Kept"},
        {"type": "number", "key": "nested.typed", "label": "Typed"},
        {"type": "textfield", "key": "digits", "label": "Digits", "validate": {"required": True}},
        {"type": "button", "action": "submit", "label": "Send"},
    ]
    running = site.open_form(page, components, {"kept": WIDE})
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
    site.open_form(page, components, {"note": note})
    form = page.locator(".fjs-form")
    expect(form.get_by_role("heading", name="Heading")).to_be_visible()
    expect(form).to_contain_text(f"<i>raw</i> {note}")
    expect(form).to_contain_text(f"Underlined {note}")
    expect(form).to_contain_text(f"<s>Label</s> {note}")
    expect(form).to_contain_text("An image stands here")
    expect(form.locator("b, i, u, s, img, iframe, style, a:not(.fjs-powered-by-link)")).to_have_count(0)


def test_a_task_without_a_usable_form_takes_json(site, page):
    running = site.open_form(page, [{"type": "from-the-future"}], {})
    expect(page.get_by_role("main")).to_contain_text("Its form cannot be shown")
    page.get_by_role("textbox", name="Variables").fill('{"ok": true}')
    press(page, "Complete task")
    expect(notice(page)).to_have_text("Completed Check.")
    assert site.run(running.variables()) == {"ok": True}
