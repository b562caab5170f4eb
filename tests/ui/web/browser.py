"""A real Chromium, for tests that are marked `full`.

`visit(url)` gives a Playwright page. Any error in its console fails the test, and so does
anything that the content security policy had to stop. `axe(page)` lists what axe-core finds
wrong with what it shows.
"""

import shutil
from contextlib import contextmanager

import pytest

from tests.processes import PATIENCE, ROOT

BUG = 'id=\\"bug\\"'  # as a message holds it
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
_TOUCH = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PHONE = {"viewport": {"width": 360, "height": 680}, **_TOUCH}
PHONE_ON_ITS_SIDE = {"viewport": {"width": 740, "height": 360}, **_TOUCH}

# It asks no host for anything, and can find none by name. 10.77.* is the LAN of `namespaces`.
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE 10.77.*",
]
_REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`${event.violatedDirective} stopped ${event.blockedURI}`))"""


def chromium_path():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not installed")
    return path


def playwright():
    return pytest.importorskip("playwright.sync_api").sync_playwright()


def launch(driver, path):
    return driver.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def launched():
    path = chromium_path()
    with playwright() as driver, launch(driver, path) as browser:
        yield browser


def new_page(browser, device=LAPTOP, **options):
    """Its `errors` are those of its console, and `heard` is every message on its sockets."""
    context = browser.new_context(**{"reduced_motion": "reduce", **device, **options})
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(_REPORT_VIOLATIONS)
    page = context.new_page()
    page.errors, page.heard = [], []
    page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda m: page.heard.append(m)))
    return page


# For one file at a time: while Playwright runs, its thread can run no other event loop.
@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def axe():
    source = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not source.is_file():
        pytest.skip("axe-core is not installed; run `npm install`")

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source.read_text(encoding="utf-8"))  # the policy allows no script tag
        found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        return [
            f"{fault['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for fault in found["violations"]
            for node in fault["nodes"]
        ]

    return faults


@pytest.fixture
def visit(chromium):
    pages = []

    def opened(url, device=LAPTOP, **options):
        pages.append(page := new_page(chromium, device, **options))
        page.goto(url)
        return page

    yield opened
    for page in pages:
        page.context.close()
    # A test may stop its server before its page has closed.
    errors = [e for page in pages for e in page.errors if "WebSocket connection to" not in e]
    assert errors == []
    assert not [said for page in pages for said in page.heard if BUG in said]
