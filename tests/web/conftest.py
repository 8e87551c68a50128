"""Real headless Chromium, which opens pages from disk. A console error or a request fails the test."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from flock3d.web.document import import_map

FLAGS = [
    "--enable-unsafe-swiftshader",  # WebGL 2 without a GPU
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def browser(unavailable):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        unavailable("Chromium is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def faults():
    """What the open pages have done wrong since the last test ended."""
    return []


@pytest.fixture(autouse=True)
def no_faults(faults):
    yield
    found = list(faults)
    faults.clear()
    assert not found


@pytest.fixture(scope="session")
def opened(browser, faults):
    """`with opened(path) as page`, for a fixture that shares a page between tests. Other keywords go to `new_context`.

    `before` is a script that runs ahead of the page's own.
    """

    @contextmanager
    def opened(path, *, fragment="", size=(480, 320), before=None, **options):
        address = path.as_uri()

        def check_request(request):
            if request.url.partition("#")[0] != address and not request.url.startswith(("data:", "blob:")):
                faults.append(f"request: {request.url}")

        def check_message(message):
            if message.type == "error":
                faults.append(f"console: {message.text[:1000]}")

        viewport = {"width": size[0], "height": size[1]}
        with browser.new_context(viewport=viewport, offline=True, **options) as context:
            context.on("request", check_request)
            page = context.new_page()
            page.on("console", check_message)
            page.on("pageerror", lambda error: faults.append(f"uncaught: {error.message}"))
            if before:
                page.add_init_script(before)
            page.goto(address + fragment)
            yield page

    return opened


@pytest.fixture
def open_page(opened):
    """`page = open_page(path)`, closed when the test ends."""
    with ExitStack() as pages:
        yield lambda path, **options: pages.enter_context(opened(path, **options))


@pytest.fixture(scope="session")
def bare_page(opened, tmp_path_factory):
    """An empty page, from which the viewer's modules can be imported."""
    path = tmp_path_factory.mktemp("bare") / "bare.html"
    path.write_text(f'<!doctype html><script type="importmap">{import_map()}</script>')
    with opened(path) as page:
        yield page
