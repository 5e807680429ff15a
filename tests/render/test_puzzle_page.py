"""The puzzle page, in headless Chromium."""

import pytest

import plank
from page_support import EASY, FORK, MOVING, PHONE, PUZZLES, printed
from support import out

pytestmark = pytest.mark.slow

NO_PAUSES = "window.setTimeout = (resume) => resume();"
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); },
});"""
MUST_PASS = '[Position "rwbBCD/wbrDCB/bwrDAC/wbrBCA/rwbDCB/rwbADB 9 -/r/rrb/rb A 21"] *\n\n'


@pytest.fixture
def solve(show):
    def solve(record, *options, phone=PHONE, script=NO_PAUSES, **more):
        return show(record, "--puzzles", *options, phone=phone, script=script, **more)

    return solve


def tap(page, *targets):
    """Taps squares, rows beside the table, and buttons by their names. Gives the page's answer."""
    for target in targets:
        if isinstance(target, int):
            page.tap(f'[data-slot="{target}"]')
        elif target[1:].isdigit():
            page.tap(f"[data-square={target}]")
        else:
            page.get_by_role("button", name=target).tap()
    return said(page)


def said(page):
    page.locator(".play:not([data-stage=waiting])").wait_for()
    return " ".join(page.locator(".message p").all_text_contents())


def square(page, name):
    return page.get_attribute(f"[data-square={name}]", "aria-label")


def listed(page):
    return page.eval_on_selector_all(
        "#list a",
        "links => links.map(link => link.text.replaceAll('★', '') + link.lastChild.ariaLabel)",
    )


def test_nothing_gives_the_answer_away(solve):
    record = '[Event "Play Rc15"] [Source "Ana missed Rc15"] ' + FORK.replace(
        "*", "{Try Rc15.} 9. BWR:Rc15 10. Wa11 11. Bc14#"
    )
    page = solve(record + MOVING)
    assert page.locator("h2:visible").text_content() == "A to move and win in 2"
    assert page.title() == "Plank puzzles"
    assert "c15" not in page.inner_text("body") + page.locator("body").aria_snapshot()
    assert "Ana" not in page.content()
    tap(page, "Show the answer")
    [sheet] = printed(page)
    assert sheet.count("A to move and win in 2") == 2
    assert "c15" not in sheet
    assert "Row 15" not in page.get_attribute(".diagram", "aria-label")


def test_a_plate_is_picked_turned_and_laid_by_touch(solve):
    page = solve(FORK, script="")
    assert tap(page, 15) == "First pick a plate from your hand."
    assert tap(page, "white centre").startswith("Turn the plate if you like")
    tap(page, 10, 15)
    assert (square(page, "a15"), page.locator("[data-square=a10]").count()) == ("a15: red", 0)
    tap(page, "Turn it")
    assert square(page, "a15") == "a15: blue"
    assert tap(page, "c14").endswith("After you lay a plate, your marker must go on it.")
    assert tap(page, "c15").startswith("Good move! B answers on a11.")
    assert square(page, "a11") == "a11: white with B"
    assert "Moves left: 1" in page.inner_text("header")
    assert tap(page, "c14") == (
        "Perfect! ★★★ Your line is c13, c14 and c15. You have solved them all! Stars: 3 of 3."
    )


def test_a_marker_is_moved_and_moves_that_break_a_rule_are_explained(solve):
    page = solve(MOVING)
    assert tap(page, "b9") == "You cannot play that: b9 already holds B's marker."
    assert "A must place a marker, not move one, while holding red" in tap(page, "b10")
    assert "A has no white marker left; both are down, on c10 and c11" in tap(page, "c12")
    tap(page, "b12")
    assert "all six of A's markers are on the table" in tap(page, "c12")
    assert "a white marker can move only to a white square" in tap(page, "c10", "a9")
    assert tap(page, "c12").startswith("Perfect!")
    assert square(page, "c10") == "c10: white"


def test_a_wrong_move_is_answered_and_that_turn_is_offered_again(solve):
    page = solve(FORK + EASY)
    assert tap(page, "c14") == (
        "Not this time. B answers on a15. B's new plate spoils your line. "
        "You can no longer force a line in 1 move."
    )
    assert square(page, "a15").endswith("with B")
    tap(page, "Try again", "white centre", "Turn it", 15, "c15")
    assert tap(page, "a15").startswith("Not this time.")
    tap(page, "Try again")
    assert (square(page, "a15"), square(page, "c15")) == ("a15: blue", "c15: red with A")
    assert tap(page, "c14").startswith("Solved!")
    assert listed(page) == ["1 ✓ 2 moves Stars: 2 of 3", "2 1 move not solved"]


def test_hints_come_by_steps_and_the_answer_on_request(solve):
    page = solve(FORK)
    assert [tap(page, "Hint") for _ in range(3)] == [
        "Hint 1 of 3 Look for a threat that cannot be blocked.",
        "Hint 2 of 3 Lay a new plate, and use a red marker.",
        "Hint 3 of 3 Lay a new plate, and use a red marker. Play on row 15.",
    ]
    assert page.get_attribute(".hinted", "data-row") == "15"
    answer = tap(page, "Show the answer")
    assert "A lays blue-white-red on row 15 and puts red on c15." in answer
    assert "9. BWR:Rc15 10. Wa11 11. Bc14" in answer.replace("\xa0", " ")
    assert (square(page, "c14"), listed(page)) == ("c14: blue with A", ["1 2 moves not solved"])
    page.reload()
    tap(page, "white centre", "Turn it", 15, "c15")
    tap(page, "c14")
    assert listed(page) == ["1 ✓ 2 moves Stars: 1 of 3"]


@pytest.mark.parametrize("script", ["", NO_STORAGE], ids=["storage", "none"])
def test_the_tally_survives_a_reload_where_it_can(solve, script):
    page = solve(EASY + FORK, script=NO_PAUSES + script)
    tap(page, "b11", "Next puzzle")
    assert (page.text_content(".opener"), page.url[-9:]) == ("✓ 1 / 2", "#puzzle=2")
    page.reload()
    assert page.text_content(".opener") == ("✓ 0 / 2" if script else "✓ 1 / 2")
    tap(page, "Solved:", "Forget my progress", "Tap again")
    page.reload()
    assert listed(page) == ["1 1 move not solved", "2 2 moves not solved"]


def test_a_reply_does_not_follow_the_pupil_to_another_puzzle(solve):
    page = solve(FORK + EASY, script="window.setTimeout = (resume) => (window.resume = resume);")
    page.tap("[data-square=c14]")
    tap(page, "Skip")
    before = page.inner_html(".play")
    page.evaluate("window.resume()")
    assert page.inner_html(".play") == before


def test_the_keyboard_does_it_all(solve):
    page = solve(PUZZLES, phone=None, address="#puzzle=9")
    assert page.get_by_role("alert").inner_text() == "This page has no puzzle 9."

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)
            assert page.evaluate("document.activeElement != document.body")
        return said(page)

    press("Tab Enter Shift+Tab Enter Escape Shift+Tab Enter" + " ArrowDown" * 5)
    assert press("Enter t ArrowRight Enter").startswith("Good move!")
    assert press("ArrowUp Enter").startswith("Perfect!")
    assert press("Enter h").startswith("Hint 1 of 3")
    press("n")
    assert page.inner_text("header p").startswith("Puzzle 3 of 3")


def test_four_players_in_spanish_with_a_pass(solve):
    page = solve(MUST_PASS, "--lang", "es", phone=(320, 568))
    assert page.locator("h2:visible").text_content() == "Juega A; A y C ganan en 2"
    assert "Ahora juegas con C." in tap(page, "Pasar")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert "¡Los has resuelto todos!" in tap(page, "b8")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_board_buttons_and_message_fit_a_phone(solve, players):
    record = out("puzzles", "--count", 3, "--moves", 2, "--seed", 2, "--players", players)
    page = solve(record, "--lang", "es")
    for _puzzle in range(3):
        boxes = page.eval_on_selector_all(
            ".play button:not([hidden])", "all => all.map(each => each.getBoundingClientRect())"
        )
        assert min(box["width"] for box in boxes) >= 44
        assert min(box["height"] for box in boxes) >= 28
        assert max(box["bottom"] for box in boxes) + 80 <= PHONE[1]
        tap(page, "Saltar")


def test_without_the_script_the_boards_and_tasks_can_be_read(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(out("render", "--puzzles", "--format", "html", input=PUZZLES))
    assert page.locator(".diagram:visible").count() == page.locator("h2:visible").count() == 3
    assert page.get_by_text("open this file in a web browser").is_visible()
    assert page.locator("button:visible").count() == 0
    page.close()


TRY_MOVES = """async ([number, before, moves]) => {
    const find = (selector) => document.querySelector(selector);
    const table = () => Object.fromEntries([...document.querySelectorAll("[data-square]")]
        .map(({ ariaLabel }) => ariaLabel.split(": ")));
    async function play({ plate, origin, target }) {
        if (!target) find("[data-do=pass]").click();
        if (plate) {
            find(`.held[aria-label*="${plate[1]}"]`).click();
            find(`[data-slot="${target.slice(1)}"]`).click();
            if (table()["a" + target.slice(1)] !== plate[0]) find("[data-do=turn]").click();
        }
        for (const name of [origin, target]) if (name) find(`[data-square=${name}]`).click();
        while (find(".play").dataset.stage === "waiting") await null;
        const isRefused = find(".message").matches(".refused");
        return [isRefused ? "refused" : find(".play").dataset.stage, table()];
    }
    const results = [];
    for (const move of moves) {
        if (!find("[data-do=retry]").hidden && results.length) find("[data-do=retry]").click();
        else {
            find(`#list [href="#puzzle=${number}"]`).click();
            for (const earlier of before) await play(earlier);
        }
        results.push(await play(move));
    }
    return results;
}"""


def taps_of(move):
    plate = move.plate and move.plate.split("-")
    return {"plate": plate, "origin": move.origin, "target": move.target}


def table_of(position):
    squares = position.squares().items()
    return {name: f"{colour} with {seat}" if seat else colour for name, (colour, seat) in squares}


def answered(position, table):
    """The positions that replies can lead to, if each ends on a marker that the page shows."""
    positions = [position]
    for _defender in range(2 if position.players == 3 else 1):
        positions = [each for each in positions if each.winner] + [
            each.play(move)
            for each in positions
            for move in each.legal_moves()
            if move.is_pass or table.get(move.target, "").endswith(each.seat)
        ]
    return positions


def fastest_win(position, most):
    solution = plank.solve(position, max_moves=most, memory=1) if most else None
    return solution.moves if solution and solution.outcome == "win" else None


def check_turn(page, number, before, position, left):
    """Plays each legal move, and each tap that is none. Gives how many moves it tried."""
    grades = plank.solve(position, max_moves=left, memory=1, all_moves=True).grades
    legal = [taps_of(grade.move) for grade in grades]
    taps = [{"plate": None, "origin": None, "target": name} for name in position.squares()]
    empty = [tap for tap in taps if tap not in legal and not position.squares()[tap["target"]][1]]
    tried = page.evaluate(TRY_MOVES, [number, before, legal + empty[:2]])
    assert all(result == ["refused", table_of(position)] for result in tried[len(legal) :])
    count = len(legal)
    for grade, (stage, table) in zip(grades, tried, strict=False):
        after = position.play(grade.move)
        if after.winner:
            assert (stage, table) == ("solved", table_of(after))
            continue
        end = next(each for each in answered(after, table) if table_of(each) == table)
        if grade.outcome == "win":
            assert (stage, fastest_win(end, left - 1)) == ("choosing", left - 1)
            count += check_turn(page, number, [*before, taps_of(grade.move)], end, left - 1)
        else:
            assert stage == "wrong"
            assert end.winner or fastest_win(end, left - 1) is None
    return count


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_page_agrees_with_the_solver_on_every_move(solve, seeds, players):
    """With two players, the last puzzle has several first moves that win."""
    record = "".join(
        out("puzzles", "--count", 2, "--moves", "2-3", "--seed", seed, "--players", players)
        for seed in seeds(1)
    )
    record += '[Position "rbwAA./wrbA../bwrB.B/wbrB.. 9 rwwb/rrwb A 7"] *' if players == 2 else ""
    page = solve(record, phone=None)
    page.evaluate("document.body.hidden = true")  # It spares laying out each board.
    for number, game in enumerate(plank.parse_games(record), 1):
        assert check_turn(page, number, [], game.start, fastest_win(game.start, 3)) > 5
