import shutil
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.console.browser.site import open_site

PATIENCE_MS = 30_000  # for a loaded machine: nothing waits this long unless it fails
REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("the console's pages are not tested: chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def context(browser):
    context = browser.new_context(viewport={"width": 1360, "height": 820}, locale="en-GB", timezone_id="UTC")
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(REPORT_VIOLATIONS)
    return context


@pytest.fixture(scope="package")
def listener():
    """One port for each test's server in turn, so that the browser's cache spares them the static files."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def unserved(browser, sqlite_database, clock, listener):
    with open_site(sqlite_database, clock, listener) as site:
        yield site


@pytest.fixture
def site(unserved):
    with unserved.serving():
        yield unserved


@pytest.fixture
def page(context):
    """Fails the test on any script error, any breach of the policy, and any request to another server."""
    page, faults, hosts = context.new_page(), [], set()

    def note(message):
        # Chromium logs every refused request, and the tests look at those where the reader would.
        if message.type in ("error", "warning") and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("dialog", lambda dialog: (faults.append(f"a script opened {dialog.message!r}"), dialog.dismiss()))
    page.on("response", lambda reply: reply.status >= 500 and faults.append(f"{reply.status} from {reply.url}"))
    page.on("request", lambda request: request.url.startswith("http") and hosts.add(host_of(request.url)))
    yield page
    own = host_of(page.url)
    page.evaluate("localStorage.clear()")
    page.close()
    assert faults == []
    assert hosts == {own}


def host_of(url):
    return urlsplit(url).hostname, urlsplit(url).port
