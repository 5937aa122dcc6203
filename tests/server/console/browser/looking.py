"""Short words for finding things on a page, and for using them as a person would."""

import re

import pytest
from playwright.sync_api import expect

IS_UNCOVERED = """(mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const corners = [[left + 2, top + 2], [right - 2, top + 2], [left + 2, bottom - 2], [right - 2, bottom - 2]];
    return corners.every(([x, y]) => mark.contains(document.elementFromPoint(x, y)));
}"""


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def answer(page, confirm, fields=None):
    """Fills in the open dialog, and confirms it."""
    dialog = page.get_by_role("dialog")
    for label, text in (fields or {}).items():
        dialog.get_by_label(label, exact=True).fill(text)
    press(dialog, confirm)


def notice(page):
    return page.locator("#notices")


def rows(page):
    return page.locator("tbody tr")


def shape(page, element_id):
    return page.locator(f'.djs-element[data-element-id="{element_id}"]')


def badges(page, element_id):
    return page.locator(f'.djs-overlays[data-container-id="{element_id}"] .badge')


def expect_marked(page, **marks):
    """Each mark, such as `active`, is on exactly these elements of the drawing."""
    for mark, element_ids in marks.items():
        for element_id in element_ids:
            expect(shape(page, element_id)).to_have_class(re.compile(rf"\b{mark}\b"))
        expect(page.locator(f".djs-element.{mark}")).to_have_count(len(element_ids))


def variable(page, name):
    return (
        card(page, "Variables").get_by_role("listitem").filter(has=page.locator(".name").get_by_text(name, exact=True))
    )


def expect_uncovered(watermark):
    expect(watermark).to_be_visible()
    watermark.evaluate("(mark) => mark.scrollIntoView({ block: 'center' })")
    assert watermark.evaluate(IS_UNCOVERED)


def drop(page, files):
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const name in files) transfer.items.add(new File([Uint8Array.from(files[name])], name));
            return transfer;
        }""",
        {name: list(content) for name, content in files.items()},
    )
    page.dispatch_event("main", "dragover", {"dataTransfer": transfer})
    expect(page.get_by_text("files to deploy them")).to_be_visible()
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})


everywhere = pytest.mark.parametrize(
    ("browser", "store"), [("chromium", "sqlite"), ("chromium", "postgres"), ("firefox", "sqlite")], indirect=True
)


def hold(page, pattern):
    """Keeps such requests unanswered. Gives the list of them, each of which can be let `continue_()`."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held
