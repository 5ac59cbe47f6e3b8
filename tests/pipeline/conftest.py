import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from harness import SMALL, Folder


@pytest.fixture(autouse=True, scope="session")
def filled_cache(mnist_folder):
    return mnist_folder


@pytest.fixture(scope="session")
def small_run(tmp_path_factory):
    """Every study but the replay, at a small size."""
    studies = ["variants", "chapter", "selection", "polynomial"]
    folder = Folder(tmp_path_factory.mktemp("small run"), **SMALL | {"studies": studies})
    folder.output = folder.run()
    return folder


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def open_report(browser):
    """Open a report offline, and check what every report must satisfy."""

    def open_page(folder, width=1280, height=800):
        page, requests = (
            browser.new_page(viewport={"width": width, "height": height}, offline=True),
            [],
        )
        page.on("request", lambda request: requests.append(request.url))
        address = (folder.results / "report.html").as_uri()
        page.goto(address)
        assert [url for url in requests if not url.startswith("data:")] == [address]
        assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
        assert not re.search(r"\b(nan|None|inf)\b", page.inner_text("body"))
        assert (folder.results / "report.html").stat().st_size < 5_000_000
        return page

    return open_page
