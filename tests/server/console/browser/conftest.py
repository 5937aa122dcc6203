import shutil
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.console.browser.site import open_site

PATIENCE_MS = 60_000  # for a loaded machine: nothing waits this long unless it fails
# Emulating a graphics card, and starting a process for each page, would take most of the tests' time.
THRIFTY = ["--disable-gpu", "--disable-software-rasterizer", "--process-per-site", "--disable-site-isolation-trials"]
REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    path = shutil.which("chromium") or pytest.skip("the console's pages are not tested: chromium is not on PATH")
    return playwright.chromium.launch(executable_path=path, args=THRIFTY)


@pytest.fixture
def firefox(playwright):
    path = shutil.which("firefox-esr") or pytest.skip(
        "the console is not tested in Firefox: firefox-esr is not on PATH"
    )
    with closing(playwright.firefox.launch(channel="moz-firefox", executable_path=path)) as firefox:
        yield firefox


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def store(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_database")


@pytest.fixture
def unserved(browser, store, clock, listener):
    with open_site(store, clock, listener) as site:
        yield site


@pytest.fixture
def site(unserved):
    with unserved.serving():
        yield unserved


@pytest.fixture
def page(browser, listener):
    """Fails the test on any script error, any breach of the policy, and any request to another server."""
    faults, hosts = [], set()

    def note(message):
        # Chromium logs every refused request, and the tests look at those where the reader would.
        if message.type in ("error", "warning") and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    # Each test has its own: a tab that is cleared and used again can still be busy with its last navigation.
    with browser.new_context(locale="en-GB", timezone_id="UTC", viewport={"width": 1360, "height": 820}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        page = context.new_page()
        observers = {
            "console": note,
            "pageerror": lambda error: faults.append(error.stack),
            "dialog": lambda dialog: (faults.append(f"a script opened {dialog.message!r}"), dialog.dismiss()),
            "response": lambda reply: reply.status >= 500 and faults.append(f"{reply.status} from {reply.url}"),
            "request": lambda request: request.url.startswith("http") and hosts.add(host_of(request.url)),
        }
        for event, observer in observers.items():
            page.on(event, observer)
        yield page
        # What a page logs as it is closed under its requests is not the product's fault.
        for event, observer in observers.items():
            page.remove_listener(event, observer)
        page.unroute_all(behavior="ignoreErrors")
    assert faults == []
    assert hosts == {listener.getsockname()}


def host_of(url):
    return urlsplit(url).hostname, urlsplit(url).port
