"""Web pages in headless Chromium."""

import pytest

from support import need, out


@pytest.fixture(scope="module")
def browser():
    path = need("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a record's page from a file. Afterwards, nothing must have gone wrong or been fetched.

    `phone` is the size of a touch screen, and `script` runs before the page's own.
    """
    path, pages, trouble = tmp_path / "page.html", [], []

    def show(record, *options, phone=None, address="", script=""):
        screen = phone and {"width": phone[0], "height": phone[1]}
        page = browser.new_page(viewport=screen, has_touch=bool(phone), is_mobile=bool(phone))
        pages.append(page)
        own = path.as_uri(), "data:,"
        page.on("request", lambda r: r.url.startswith(own) or trouble.append(r.url))
        for event in "pageerror", "console", "dialog":
            page.on(event, lambda what: trouble.append(what))
        page.add_init_script(script)
        path.write_text(out("render", "--format", "html", *options, input=record), "utf-8")
        page.goto(path.as_uri() + address)
        return page

    yield show
    for page in pages:
        page.close()
    assert trouble == []
