"""The web page, in headless Chromium."""

import io

import pypdf
import pytest

from support import CASES, EXAMPLES, WON, need, out

pytestmark = pytest.mark.slow

AWKWARD = (CASES / "awkward.plank").read_text("utf-8")
CLUB = "".join(
    f'[PlayerA "{a}"] [PlayerB "{b}"] [Site "Sala {number}"] {moves}\n\n'
    for number, (a, b, moves) in enumerate(
        [
            ("Ana Núñez", "Luis", WON),
            ("Luis", "Beto", "1. RBW:Bb12 2. WBR:Rc11 (2. Ra12 3. Wc12 (3. WBR:Rc13)) 0-1"),
            ("Cruz", "Ana Núñez", "1. RBW:Bb12 1/2-1/2"),
        ],
        1,
    )
)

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
        "request", lambda r: r.url.startswith((path.as_uri(), "data:,")) or trouble.append(r.url)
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
    page = show(AWKWARD)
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
    page.get_by_role("link", name="3. BWR:Wb13+").click()
    board = page.locator("article:visible .board")
    assert "Row 13: blue, white with A, red." in board.get_attribute("aria-label")
    assert "Last move: 3. BWR:Wb13" in board.text_content()

    page.keyboard.press("n")
    assert page.locator("h2:visible").text_content() == "Game 2: Tags only"
    page.locator("#games a").nth(3).click()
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
    assert page.locator("html").get_attribute("lang") == "es"
    assert page.locator("article:visible dt").all_text_contents()[:2] == ["Evento", "Jugador A"]


def place(page):
    """The game by its heading and by the list, the move, and the address."""
    heading = page.locator("h2:visible").text_content()
    assert page.locator("#games [aria-current] span").all_text_contents() == [heading]
    return heading.partition(":")[0], now(page)[0], page.evaluate("location.hash")


def test_the_address_holds_the_place(show):
    page = show(CLUB)
    page.keyboard.press("n")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.get_by_role("link", name="3. WBR:Rc13").click()
    places = [
        ("Game 2", "3. WBR:Rc13", "#game=2&move=3&variation=2"),
        ("Game 2", "2. WBR:Rc11", "#game=2&move=2"),
        ("Game 2", "Start", "#game=2&move=0"),
        ("Game 1", "Start", ""),
    ]
    page.reload()
    assert place(page) == places[0]
    for go, expected in [
        *((page.go_back, each) for each in places[1:]),
        (page.go_forward, places[2]),
    ]:
        go()
        page.locator("h2:visible", has_text=expected[0]).wait_for()
        page.locator("article:visible [aria-current]", has_text=expected[1]).wait_for()
        assert place(page) == expected


def test_a_held_key_reaches_the_address(show):
    page = show(CLUB)
    for _ in range(4):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    assert place(page) == ("Game 1", "4. Wa11", "#game=1&move=4")


@pytest.mark.parametrize(
    "address", ["#game=9&move=x", "#move=99", "#game=1&move=2&variation=7", "#%"]
)
def test_a_wrong_address_opens_at_the_start(show, address):
    page = show(CLUB)
    page.goto(page.url + address)
    page.reload()
    assert place(page)[:2] == ("Game 1", "Start")


def test_a_variation_has_a_sign_a_way_out_and_one_highlight(show):
    page = show(CLUB, "--game", 2)
    leave = page.get_by_role("button", name="Back to the main line")
    assert not leave.is_visible()
    page.get_by_role("link", name="2. WBR:Rc11").click()
    for key in "ArrowDown", "ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    assert page.get_by_text("Variation: instead of 3. Wc12").is_visible()
    marked = page.eval_on_selector_all(
        "[data-step]",
        """moves => moves.filter(move => move.matches(":focus")
            || getComputedStyle(move).backgroundColor != "rgba(0, 0, 0, 0)").map(move => move.text)""",
    )
    assert marked == ["3. WBR:Rc13"]
    leave.click()
    assert place(page) == ("Game 2", "2. WBR:Rc11", "#game=2&move=2")
    assert not leave.is_visible()


@pytest.mark.parametrize("size", [(1280, 900), (320, 568)])
def test_the_board_and_buttons_stay_still(show, size):
    page = show(
        "1. RBW:Bb5 (1. RBW:Bb5000 2. WBR:Rc4999) 2. Ra5 "
        "(2. WBR:Rc6 3. RWB:Bc7 4. RWB:Ra8 5. WRB:Wa9 6. WRB:Wa10 {Long. "
        + "Words. " * 200
        + "}) *"
    )
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    seen = page.eval_on_selector_all(
        "[data-step]",
        """moves => moves.map(move => {
            move.click();
            scrollTo(0, 0);
            const box = (name) => document.querySelector(name).getBoundingClientRect();
            const plate = [...document.querySelectorAll(".board text")]
                .find(label => ["5", "5000", "empty table"].includes(label.textContent));
            return JSON.stringify([box(".board"), box("nav"), plate.getBoundingClientRect().top]);
        })""",
    )
    assert len(seen) == 10
    assert len(set(seen[1:])) == 1
    assert seen[0].rpartition(",")[0] == seen[1].rpartition(",")[0]


@pytest.mark.parametrize("width", [1280, 400])
def test_the_list_has_names_and_results_and_can_be_searched(show, width):
    page = show(CLUB)
    page.set_viewport_size({"width": width, "height": 700})
    page.keyboard.press("/")
    listed = page.locator("#games a:visible")
    assert listed.all_text_contents() == [
        "Game 1: Ana Núñez - Luis 1-0 · Ana Núñez wins",
        "Game 2: Luis - Beto 0-1 · Beto wins",
        "Game 3: Cruz - Ana Núñez 1/2-1/2 · Draw",
    ]
    page.keyboard.type("NUNEZ")  # Its N is not the key for the next game.
    assert (listed.count(), place(page)[0]) == (2, "Game 1")
    page.keyboard.type(" zzz")
    assert page.get_by_text("No game matches.").is_visible()
    page.fill("input", "sala beto")
    listed.click()
    for key in "End", "ArrowDown":
        page.keyboard.press(key)
    assert place(page) == ("Game 2", "2. Ra12", "#game=2&move=2&variation=1")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (844, 390)])
def test_the_board_and_buttons_fit_a_phone_together(show, size):
    page = show(out("example", "four-players") + CLUB, "--lang", "es")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.get_by_role("link", name="16. Ra11").click()
    page.evaluate("scrollTo(0, 0)")
    boxes = [each.bounding_box() for each in page.locator("button:visible, .board:visible").all()]
    assert len(boxes) == 7
    for box in boxes:
        assert 0 <= box["x"] <= size[0] - box["width"]
        assert 0 <= box["y"] <= size[1] - box["height"]
    for box in *boxes, page.get_by_role("link", name="2. Ba12").bounding_box():
        assert min(box["width"], box["height"]) >= 44


def test_paper_has_every_game_whole_and_no_controls(show):
    long = "1. RBW:Bb12 {" + "Many words. " * 900 + "} 2. WBR:Rc11 {The very end.} *"
    page = show(CLUB + long)
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator("button:visible, input:visible, .board:visible").count() == 0
    assert page.locator(".diagram:visible").count() == 4
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(28, 25, 23)"
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
    text = " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())
    for part in "Game 1: Ana", "Beto wins", "3. WBR:Rc13", "Game 4", "The very end.":
        assert part in text
    assert text.count("Many") == 900


def test_without_the_script_every_game_can_be_read(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(out("render", "--format", "html", input=CLUB))
    assert page.locator(".diagram:visible").count() == page.locator(".moves:visible").count() == 3
    assert page.locator("button:visible").count() == 0
    page.close()
