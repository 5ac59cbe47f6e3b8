import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from harness import SMALL, Folder

# Each number that a figure's finding states, or that names its figure.
NUMBERS = """[...document.querySelectorAll("figure data, data[data-figure]")]
    .map(d => [d.dataset.figure ?? d.closest("figure").id.replace("figure-", ""), d.textContent])"""


def is_drawn(text, file):
    """Whether a number in a finding is, to its last digit, among those that its figure draws."""
    text = text.replace(",", "").replace("−", "")
    values = pd.read_csv(file).select_dtypes("number").stack().abs()
    return (abs(values - float(text)) <= 0.5001 * 10 ** -len(text.partition(".")[2])).any()


@pytest.fixture(autouse=True, scope="session")
def filled_cache(mnist_folder):
    return mnist_folder


@pytest.fixture(scope="session")
def small_run(tmp_path_factory):
    """Every study but the replay, at a small size."""
    studies = ["variants", "chapter", "selection", "polynomial", "capacity"]
    folder = Folder(tmp_path_factory.mktemp("small run"), **SMALL | {"studies": studies})
    folder.environment["FINISH_FIGURES"] = "yes"
    folder.output = folder.run()
    return folder


@pytest.fixture(scope="session")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        window = chromium.new_context(offline=True)
        window.new_page()  # which keeps the window open, since a new one takes seconds
        yield window


@pytest.fixture
def open_report(browser):
    """Open a report offline, and check what every report must satisfy."""

    def open_page(folder, width=1280, height=800, name="report.html"):
        page, requests, faults = browser.new_page(), [], []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.set_viewport_size({"width": width, "height": height})
        page.on("request", lambda request: requests.append(request.url))
        address = (folder.results / name).as_uri()
        page.goto(address)
        assert [url for url in requests if not url.startswith("data:")] == [address]
        assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for link in set(page.evaluate("[...document.links].map(a => a.getAttribute('href'))")):
            file, _, anchor = link.partition("#")
            if not link.startswith("http"):
                content = (folder.results / (file or name)).read_bytes()
                assert not anchor or content.count(f' id="{anchor}"'.encode()) == 1, link
        assert not re.search(r"\b(nan|None|inf)\b", page.text_content("main"))
        assert not re.search(r"\b(nan|None|inf)\b", page.text_content("header"))
        for figure, text in page.evaluate(NUMBERS):
            assert is_drawn(text, folder.results / "figures" / f"{figure}.csv"), (figure, text)
        assert not faults
        assert (folder.results / name).stat().st_size < 5_000_000
        return page

    yield open_page
    for page in browser.pages[1:]:
        page.close()
