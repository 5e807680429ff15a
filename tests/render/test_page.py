"""The replay page, in headless Chromium."""

import re

import pytest

from page_support import PHONE, printed
from support import CASES, EXAMPLES, WON, out, random_game, written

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


def tournament():
    """Forty games, with numbers in their dates and events that are also those of games."""
    pairs = ("Ana", "Luis"), ("Luis", "Ana"), ("Anabel", "Ana"), ("Susana", "Eva")
    return "".join(
        f'[Event "Liga, seed 27"] [Date "2026.07.27"] [Round "{(number + 3) // 4}"] '
        f'[PlayerA "{pairs[number % 4][0]}"] [PlayerB "{pairs[number % 4][1]}"] {WON}\n\n'
        for number in range(1, 41)
    )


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
    page.locator("#list a").nth(3).click()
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
    assert page.locator("#list [aria-current] span").all_text_contents() == [heading]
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
    ("address", "notice"),
    [
        ("#game=9&move=x", "This page has no game 9. Here is game 1."),
        ("#move=99", "Game 1 has no move 99. Here is its start."),
        ("#game=1&move=2&variation=7", "Game 1 has no variation 7. Here is its start."),
        ("#%", None),
    ],
)
def test_a_wrong_address_gets_a_notice(show, address, notice):
    page = show(CLUB, address=address)
    assert place(page)[:2] == ("Game 1", "Start")
    assert page.get_by_role("alert").all_inner_texts() == ([notice] if notice else [])
    page.keyboard.press("ArrowRight")
    assert not page.locator(".notice").is_visible()


@pytest.mark.parametrize(
    ("options", "address"),
    [
        (("--at", "3v2"), ""),
        ((), "#game=2&move=3v2"),
        ((), "#variation=2"),
    ],
)
def test_it_opens_in_a_variation(show, options, address):
    page = show(CLUB, "--game", 2, *options, address=address)
    assert now(page) == ["3. WBR:Rc13"]
    page.evaluate("location.hash = 'game=2&move=9&variation=1'")
    page.get_by_text("Variation 1 of game 2 has no move 9.").wait_for()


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
    leave.focus()
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.className") == "board"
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
            const plate = [...document.querySelectorAll(".board :is(.label, .slot)")]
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
    listed = page.locator("#list a:visible")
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
    shown = page.locator(".opener, .controls button:visible, .board:visible")
    boxes = [each.bounding_box() for each in shown.all()]
    assert len(boxes) == 7
    for box in boxes:
        assert 0 <= box["x"] <= size[0] - box["width"]
        assert 0 <= box["y"] <= size[1] - box["height"]
    for box in *boxes, page.get_by_role("link", name="2. Ba12").bounding_box():
        assert min(box["width"], box["height"]) >= 44


def test_paper_can_have_every_game_whole_and_no_controls(show):
    long = "1. RBW:Bb12 {" + "Many words. " * 900 + "} 2. WBR:Rc11 {The very end.} *"
    page = show(CLUB + long)
    page.get_by_label("Print all games").check()
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator("button:visible, input:visible, .board:visible").count() == 0
    assert page.locator(".diagram:visible").count() == 4
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(28, 25, 23)"
    text = " ".join(printed(page))
    for part in "Game 1: Ana", "Beto wins", "3. WBR:Rc13", "Game 4", "The very end.":
        assert part in text
    assert text.count("Many") == 900


def test_without_the_script_every_game_can_be_read(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(out("render", "--format", "html", input=CLUB))
    assert page.locator(".diagram:visible").count() == page.locator(".moves:visible").count() == 3
    assert page.locator("button:visible").count() == 0
    page.close()


def test_paper_has_this_game_this_position_and_the_diagrams_asked_for(show):
    asking = (
        '[PlayerA "Zoe"] 1. RBW:Bb12 {[#]} 2. WBR:Rc11 (2. Ra12 {Or this. [#]}) {[#] Back.} '
        "3. Ra12 4. Wa11 5. Wc12 1-0 {The end. [#]}\n\n"
    )
    page = show(CLUB + asking + tournament(), address="#game=4&move=3")
    assert "[#]" not in page.content()
    assert page.locator(".figure:visible").count() == 0
    page.evaluate("() => { window.print = () => (window.asked = true); }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.asked")
    text = " ".join(printed(page))
    assert re.findall(r"Game \d+", text) == ["Game 4"]
    drawn = ["1. RBW:Bb12", "2. Ra12", "2. WBR:Rc11", "3. Ra12", "5. Wc12#"]
    assert sorted(re.findall(r"Last move: (\d\. [\w:#]+?\d\d#?)", text)) == drawn
    page.emulate_media(media="print")
    assert page.locator(".board .numbered:visible").all_text_contents() == ["B2", "A3", "A1"]


def test_a_move_with_a_variation_has_a_sign_that_leads_in(show):
    page = show(CLUB, phone=PHONE, address="#game=2&move=1")
    sign = page.get_by_role("button", name="Variation")
    assert not sign.is_visible()
    page.get_by_role("button", name="Next").tap()
    assert sign.text_content() == "Variation 2. Ra12"
    assert sign.bounding_box()["y"] + 44 <= PHONE[1]
    sign.tap()
    assert place(page) == ("Game 2", "2. Ra12", "#game=2&move=2&variation=1")


def found(page, typed):
    page.fill("[type=search]", typed)
    links = page.eval_on_selector_all("#list a", "links => links.map(link => link.hash)")
    return [int(link.partition("=")[2]) for link in links]


def test_the_search_knows_games_rounds_and_winners(show):
    page = show(tournament(), "--lang", "es")
    anas_wins, round_seven = list(range(4, 41, 4)), [25, 26, 27, 28]
    assert found(page, "27")[:2] == [27, 1]
    assert found(page, "7")[:5] == [7, *round_seven]
    assert found(page, "Ana") == [number for number in range(1, 41) if number % 4 != 3]
    for typed, expected in [
        ("game 7", [7]),
        ("Partida 7", [7]),
        ("round 7", round_seven),
        ("ronda 1", [1, 2, 3, 4]),
        ("Ana wins", anas_wins),
        ("gana Ana", anas_wins),
        ("ana gana luis ronda 7", [28]),
        ("anab wins", list(range(2, 41, 4))),
        ("Eva wins", []),
        ("B wins", []),
        ("uis", []),
    ]:
        assert found(page, typed) == expected, typed
    found(page, "27")
    page.keyboard.press("Enter")
    assert place(page)[0] == "Partida 27"
    assert found(page, "") == list(range(1, 41))
    assert place(page)[0] == "Partida 27"
    spare = page.eval_on_selector(
        "[type=search]",
        """box => {
            const pen = document.createElement("canvas").getContext("2d");
            pen.font = getComputedStyle(box).font;
            return box.clientWidth - pen.measureText(box.placeholder).width;
        }""",
    )
    assert spare >= 32  # Its padding, and the cross that clears it.


@pytest.mark.parametrize("players", [2, 4])
def test_a_long_table_leaves_room_for_the_comment_and_the_names(show, players):
    names = ["Ana Núñez Fernández", "Luis", "María José", "Eva"][:players]
    tags = "".join(f'[Player{seat} "{name}"] ' for seat, name in zip("ABCD", names, strict=False))
    moves = (
        "RBW:Ra1 RBW:Ra2 RWB:Ra3 RWB:Ra4 BRW:Ba5 BRW:Ba6 BRW:Ba7 BRW:Ba8 "
        "WBR:Wa9 WBR:Wa10 RWB:Wb11 RWB:Wb12"
    )
    record = f'[Event "{"Campeonato escolar " * 6}"] {tags}{moves} {{{"Palabras. " * 30}}} *'
    page = show(record, "--lang", "es", "--at", 12, phone=PHONE)
    assert page.locator(".now p").nth(1).bounding_box()["y"] + 2 * 21 <= PHONE[1]
    labels = page.locator(".label").all()
    assert [label.text_content() for label in labels] == [str(row) for row in range(1, 13)]
    assert min(label.bounding_box()["height"] for label in labels) >= 14
    for seat, name in zip("ABCD", names, strict=False):
        panel = page.locator(".panel", has_text=seat + name)
        assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")


def test_the_keyboard_reaches_the_board_in_a_few_tabs(show):
    page = show(tournament())
    focused = "document.activeElement.className || document.activeElement.hash"
    for key in "Tab", "Tab", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    assert page.evaluate(focused) == "#game=3"
    page.keyboard.press("Tab")
    assert page.evaluate(focused) == "board"
    page.keyboard.press("Tab")
    page.evaluate("location.hash = 'game=9'")
    page.locator("h2:visible", has_text="Game 9").wait_for()
    assert page.evaluate(focused) == "board"


def test_the_board_shows_each_position_of_random_games(show, seeds):
    """The script makes each position from the moves. The description is plank's own."""
    page = show(written(random_game(seed) for seed in seeds(6)), "--lang", "en")
    pairs = page.evaluate(
        """() => [...document.querySelectorAll("#list a")].flatMap(link => {
            link.click();
            return [...document.querySelectorAll(".shown [data-step]")].map(move => {
                move.click();
                const board = document.querySelector(".shown .board");
                const all = (root, selector) => [...root.querySelectorAll(selector)];
                const names = { r: "red", w: "white", b: "blue", "?": "?" };
                const seat = (square) => square.querySelector(".marker:not(.numbered)")?.textContent;
                const rows = all(board, ".row:has(.plate)").map(row => `Row ${row.firstChild.textContent}: `
                    + all(row, ".square").map(square => names[square.firstChild.textContent]
                        + (seat(square) ? ` with ${seat(square)}` : "")).join(", ") + ".");
                const hands = all(board, ".panel").map(panel => {
                    const plates = all(panel, ".held").map(({ textContent: text }) => `${names[text[0]]} ${text[2] ?? 1}`);
                    const markers = all(panel, ".stock span").map(span => span.textContent).filter(Boolean)
                        .map(text => `${names[text[0]]} ${text.length}`);
                    return `${panel.textContent[0]}, plates: ${plates.join(", ") || "none"}; markers: ${markers.join(", ") || "none"}.`;
                });
                return [[rows.join(" ") || "Empty table.", ...hands.sort()].join(" "), board.ariaLabel];
            });
        })"""
    )
    assert len(pairs) > 60
    for drawn, described in pairs:
        assert described.startswith(drawn)


@pytest.mark.parametrize(
    ("players", "name"),
    [
        (2, "María Fernández"),
        (2, "María de los Ángeles Fernández de la Fuente"),
        (4, "Ana"),
        (3, "María José Fernández López"),
        (4, "María José Fernández López"),
    ],
)
def test_a_panel_shows_a_full_hand_under_any_name(show, players, name):
    deal = {2: "rrwbbb/rrwwwb", 3: "rwbb/rwwb/rrwb", 4: "rwb/rwb/rwb/rwb"}[players]
    tags = "".join(f'[Player{seat} "{name}"] ' for seat in "ABCD"[:players])
    page = show(f'{tags}[Deal "{deal}"] RBW:Bb12 WBR:Rc11 *', phone=PHONE)
    hidden = "panels => panels.map(panel => panel.scrollHeight - panel.clientHeight)"
    assert page.locator(".panel").evaluate_all(hidden) == [0] * players
