"""Real Chromium, as phones and as a tablet. Set FUNFAIR_SHOTS to a folder to keep screenshots."""

import os
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.peers import PATIENCE, need

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, TABLET = {"width": 360, "height": 640}, {"width": 1280, "height": 800}


@contextmanager
def chromium():
    """Gives a function that opens a device. An error in any page fails the test."""
    path, errors = need("chromium"), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)

        def device(url, size=PHONE, locale="en-GB"):
            page = browser.new_context(viewport=size, has_touch=True, locale=locale).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda line: errors.extend([line.text] * ("Content Security" in line.text)))
            page.goto(url)
            return page

        yield device
        browser.close()
    assert errors == []


def tap(page, label):
    page.get_by_role("button", name=label, exact=True).last.tap()


def look(page, name):
    """Nothing may stick out at the side."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("FUNFAIR_SHOTS"):
        page.wait_for_timeout(300)
        page.screenshot(path=Path(folder) / f"{name}.png")
