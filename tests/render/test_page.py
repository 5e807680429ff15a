"""The web page, in headless Chromium."""

import pytest

from support import CASES, EXAMPLES, need, out

HOSTILE = (
    '[Event "</title><img src=x onerror=alert(1)>"] [PlayerA "\\"><script>alert(2)</script>"]\n'
    "1. RBW:Bb12 {</script><!-- <b>bold</b> &amp;} *\n"
)


@pytest.fixture(scope="module")
def browser():
    path = need("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a record's page. Afterwards, nothing must have gone wrong or been fetched."""
    page, trouble = browser.new_page(), []
    path = tmp_path / "games.html"
    page.on(
        "request", lambda r: r.url == path.as_uri() or r.url == "data:," or trouble.append(r.url)
    )
    for event in "pageerror", "console", "dialog":
        page.on(event, lambda what: trouble.append(what))

    def show(record, *options):
        path.write_text(out("render", "--format", "html", *options, input=record), "utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


def now(page):
    return page.locator("article:visible .now p").all_text_contents()


def test_buttons_keys_and_clicks(show):
    page = show((CASES / "awkward.plank").read_text())
    assert now(page)[0] == "Start"
    page.click("article:visible [data-go=forward]")
    assert now(page)[0] == "1. RBW:Bb12!?"
    for key, label in [
        ("ArrowRight", "2. WBR:Rc11"),
        ("ArrowDown", "2. Ra12"),
        ("End", "3. Wc12"),
        ("ArrowLeft", "2. Ra12"),
        ("ArrowDown", "2. Wc12?"),
        ("ArrowUp", "2. WBR:Rc11"),
        ("End", "4. Wc12"),
        ("Home", "Start"),
    ]:
        page.keyboard.press(key)
        assert now(page)[0] == label
    page.get_by_role("button", name="3. BWR:Wb13+").click()
    board = page.locator("article:visible .board")
    assert "Row 13: blue, white with A, red." in board.get_attribute("aria-label")
    assert "Last move: 3. BWR:Wb13" in board.text_content()

    page.keyboard.press("n")
    assert page.locator("h2:visible").text_content() == "Game 2: Tags only"
    page.select_option("select", index=3)
    page.click("article:visible [data-go=last]")
    assert "Last move: 4. Wc12" in page.locator("article:visible .board").text_content()


def test_tags_and_comments_stay_text(show):
    page = show(HOSTILE, "--at", 1)
    assert page.title() == "</title><img src=x onerror=alert(1)>"
    assert now(page)[1] == "</script><!-- <b>bold</b> &amp;"
    assert page.locator("img, b").count() == 0


def test_it_fits_a_phone_in_spanish(show):
    record = (EXAMPLES / "four-players.plank").read_text().replace("Four players", "x" * 300)
    page = show(record + HOSTILE, "--lang", "es", "--numbers")
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_role("button", name="Final").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert "Ganan A y C" in page.locator("article:visible .board").text_content()
