import io
import re

import pypdf
import pytest

from plank._collection.equivalence import fingerprint
from plank._engine.puzzles.finding import shares
from plank._engine.puzzles.puzzle import canonical
from plank._notation.positions import read_position, write_position
from plank._records.tags import new_game
from plank._rules.moves import legal_moves
from plank._rules.pieces import side_of
from plank._rules.symmetry import MIRRORS_AND_COLOURS
from support import DEAL, ENVIRONMENT, EXAMPLES, json_lines, out, read, run, spawn

THREAT = DEAL + "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. Wa11 "
"""A wins with Wc12, and with nothing else."""


def puzzles(*args, input=b""):
    games = read(run("puzzles", *args, input=input).stdout_bytes)
    assert all(game and not findings for game, findings in games)
    return [game for game, _ in games]


def length(game):
    return int(re.search(r"in (\d+)$", game.main_line.intro[0])[1])


def forces(position, side, moves):
    """The definition of a forced win, from the rules alone."""
    if (winner := position.winner()) is not None:
        return side_of(winner, position.players) == side
    if moves == 0:
        return False
    children = map(position.play, legal_moves(position))
    if side_of(position.seat, position.players) == side:
        return any(forces(child, side, moves - 1) for child in children)
    return all(forces(child, side, moves) for child in children)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "moves", "count"), [(2, "1-2", 6), (3, "1", 3), (4, "1-2", 2)])
def test_the_rules_alone_confirm_each_puzzle(players, moves, count):
    games = puzzles("--count", count, "--moves", moves, "--players", players, "--seed", 1)
    assert len(games) == count
    for game in games:
        start, moves = game.start, length(game)
        assert (start.players, start.seat) == (players, 0)
        assert not forces(start, 0, moves - 1)
        keys = [move for move in legal_moves(start) if forces(start.play(move), 0, moves - 1)]
        assert keys == game.main_line.moves[:1]
        assert side_of(game.end().winner(), players) == 0


@pytest.mark.slow
def test_solve_agrees_about_longer_puzzles():
    for game in puzzles("--count", 3, "--moves", 3, "--seed", 2):
        assert len(game.main_line.moves) == 5
        options = "--position", game.tags["Position"], "--max-moves", 3, "--format", "json"
        assert [(each["outcome"], each["moves"]) for each in json_lines("solve", *options)] == [
            ("win", 3)
        ]
        after = [write_position(game.start.play(move), "en") for move in legal_moves(game.start)]
        options = "--positions", "-", "--max-moves", 2, "--format", "json"
        verdicts = json_lines("solve", *options, input="\n".join(after))
        assert [each["outcome"] for each in verdicts].count("loss") == 1


def test_a_range_is_shared_out_easiest_first():
    assert list(map(length, puzzles("--count", 5, "--moves", "1-3", "--seed", 3))) == [
        1,
        1,
        2,
        2,
        3,
    ]
    assert shares(2, range(2, 6)) == {2: 1, 3: 1}


@pytest.mark.slow
def test_no_two_are_alike():
    games = puzzles("--count", 150, "--moves", 2, "--seed", 1)
    assert len({fingerprint(new_game(game.start, {}), True) for game in games}) == 150


def test_the_canonical_form_ignores_mirrors_colours_and_numbers_only():
    position = read_position("wbr..B/rbw.A. 11 rrwbb/rrwww A 3")[0]
    forms = [each.position(position)._replace(number=9) for each in MIRRORS_AND_COLOURS]
    assert {canonical(form) for form in forms} == {canonical(position)}
    assert canonical(position._replace(number=4)) != canonical(position)


@pytest.mark.slow
def test_a_seed_fixes_the_puzzles():
    text = out("puzzles", "--count", 4, "--moves", 2)
    seed = int(re.search(r"seed (\d+)", text)[1])
    assert out("puzzles", "--count", 4, "--moves", 2, "--seed", seed, "--jobs", 2) == text
    assert out("puzzles", "--count", 6, "--moves", 2, "--seed", seed).startswith(text)
    assert out("puzzles", "--count", 4, "--moves", 2, "--seed", seed + 1) != text


@pytest.mark.slow
def test_the_python_search_makes_the_same_puzzles():
    options = "puzzles", "--count", 9, "--moves", "1-3", "--seed", 8
    pure = spawn(*options, env=ENVIRONMENT | {"PLANK_PURE": "1"}).communicate()[0]
    assert pure.decode() == out(*options)


def test_it_says_when_it_finds_too_few(tmp_path):
    path = tmp_path / "old.plank"
    path.write_text("old")
    result = run("puzzles", "--moves", 20, "--time", 0, "--seed", 1, "-o", path)
    assert "found only 0 of 6 puzzles with a win in 20 moves" in result.stderr
    assert path.read_text() == "old"
    result = run("puzzles", "--count", 3, "--moves", 1, "-", input=THREAT + "5. Wc12")
    assert "found only 1 of 3 puzzles" in result.stderr
    assert "found no puzzles" in run("puzzles", "-", input=DEAL + "RBW:Bb12").stderr


def test_missed_wins_come_first_and_name_their_game(tmp_path):
    path = tmp_path / "class.plank"
    path.write_text(
        THREAT + "5. Wc12\n\n" + '[PlayerA "Ana"]\n[PlayerB "Luis"]\n'
        + DEAL + "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. Bb11 5. Wa11"
    )  # fmt: skip
    assert [game.tags["Source"] for game in puzzles("--moves", 1, path)] == [
        f"{path}, Game 2: Ana - Luis; move 5, missed: Wa11 was played",
        f"{path}, Game 1; move 5",
    ]
    assert "Ana" in puzzles("--moves", 1, "--count", 1, path)[0].tags["Source"]
    assert not puzzles("--moves", 1, "--players", 3, path)


@pytest.mark.parametrize(
    ("ending", "missed"), [("*", False), ("1-0", False), ("0-1", True), ("1/2-1/2", True)]
)
def test_giving_up_a_won_game_is_a_miss(ending, missed):
    [game] = puzzles("--moves", 1, "-", input=THREAT + ending)
    assert ("missed" in game.tags["Source"]) == missed


def test_of_two_alike_the_missed_one_is_kept():
    missed = out("convert", "--mirror", "left-right", input=THREAT + "5. Bb11")
    [game] = puzzles("--moves", 1, "-", input=THREAT + "5. Wc12 1-0\n\n" + missed)
    assert "Game 2; move 5, missed" in game.tags["Source"]


def test_a_puzzle_is_not_followed_by_its_own_ending():
    text = out("puzzles", "--count", 4, "--moves", 3, "--seed", 1)
    starts = [game.start for game, _ in read(text.encode())]
    assert [game.start for game in puzzles("-", input=text)] == starts


def test_an_unknown_deal_gets_a_warning():
    assert "warning[unknown-deal]" in run("puzzles", "-", input=THREAT[len(DEAL) :]).stderr


def test_records_follow_their_game_or_lang_but_never_the_system(monkeypatch):
    english = out("puzzles", "--count", 1, "--seed", 1)
    monkeypatch.setenv("LANGUAGE", "es")
    assert out("puzzles", "--count", 1, "--seed", 1) == english
    assert "{Juega A y gana en 1}" in out("puzzles", "--count", 1, "--seed", 1, "--lang", "es")
    assert "5. Bc12#" in out("puzzles", "--moves", 1, EXAMPLES / "spanish.plank")


def test_the_output_name_chooses_the_notation(tmp_path):
    run("puzzles", "--count", 2, "--seed", 1, "-o", tmp_path / "two.json")
    assert (tmp_path / "two.json").read_text() == out(
        "convert", "--to", "json", input=out("puzzles", "--count", 2, "--seed", 1)
    )


@pytest.mark.parametrize("moves", ["0", "3-1", "x", "1-", "21", "1-2-3", "²", ""])
def test_a_bad_length_is_explained(moves):
    assert "a range such as 1-3" in run("puzzles", "--moves", moves, status=2).stderr


def worksheet_text(*args, input=b""):
    pages = pypdf.PdfReader(io.BytesIO(run(*args, "--format", "pdf", input=input).stdout_bytes))
    return " ".join(" ".join(page.extract_text() for page in pages.pages).split())


@pytest.mark.slow
def test_saved_puzzles_give_the_same_page_and_worksheet(tmp_path):
    asked, path = ("puzzles", EXAMPLES / "book.plank"), tmp_path / "puzzles.html"
    saved = out(*asked)
    run(*asked, "-o", path)
    assert path.read_text("utf-8") == out("render", "--puzzles", "--format", "html", input=saved)
    sheet = worksheet_text("render", "--puzzles", input=saved)
    assert "Rc13 was played" in sheet
    assert sheet == worksheet_text(*asked)


@pytest.mark.slow
def test_a_worksheet_names_every_first_move_that_wins():
    position = "rbwAA./wrbA../bwrB.B/wbrB.. 9 rwwb/rrwb A 7"
    sheet = worksheet_text("render", "--puzzles", "--position", position)
    assert "Find a first move that wins" in sheet
    assert "7. Wc9# A puts white on c9. Also right: BRW:Ba8 or BWR:Ba8." in sheet


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_thirty_puzzles_take_under_two_megabytes(players):
    page = run("puzzles", "--count", 30, "--seed", 1, "--players", players, "--format", "html")
    assert page.stdout.count("<article>") == 30
    assert len(page.stdout_bytes) < 2_000_000


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        (THREAT, (), "[no-puzzle]: this is a game from the empty table"),
        (THREAT + "5. Wc12", ("--at", 5), "[no-puzzle]: the game is already over"),
        (
            (EXAMPLES / "book.plank").read_text(),
            ("--at", 12),
            "[no-puzzle]: A cannot force a win within 5 moves",
        ),
        ("1. RBW:Bb12", ("--at", 1), "[unknown-deal]"),
    ],
    ids=["a game", "won", "lost", "unknown deal"],
)
def test_what_is_no_puzzle_is_refused(tmp_path, record, options, message):
    path = tmp_path / "puzzles.html"
    result = run("render", "--puzzles", "-o", path, *options, input=record, status=1)
    assert message in result.stderr
    assert not path.exists()


def test_a_saved_puzzle_is_proved_afresh():
    slow = '[Position "rbwAA./wrbA../bwrB.B/wbrB.. 9 rwwb/rrwb A 7"] 7. Rb10 8. Bb12 9. Wc9'
    result = run("render", "--puzzles", "--format", "html", input=slow)
    assert "A to move and win in 1" in result.stdout
    assert "warning[no-puzzle]: the record wins in 2, but" in result.stderr
    at_a_move = out("render", "--puzzles", "--format", "html", "--at", 4, input=THREAT)
    assert "A to move and win in 1" in at_a_move
    refused = run("render", "--puzzles", input=slow, status=2)
    assert "--puzzles is only for html or pdf" in refused.stderr


def test_a_puzzle_with_too_many_lines_is_left_out_with_a_warning(monkeypatch):
    monkeypatch.setattr("plank._engine.puzzles.tree.MOST_TURNS", 2)
    result = run("puzzles", "--count", 3, "--seed", 1, "--format", "html")
    assert result.stdout.count("<article>") == 2
    assert "puzzle 3, a win in 3, has too many ways to go on" in result.stderr


def test_a_spanish_source_reaches_the_worksheet():
    record = out("puzzles", "--lang", "es", "--moves", 1, "-", input=f'[PlayerA "Olga"] {THREAT}*')
    assert '[Fuente "' in record and "Source" not in record
    pdf = run("render", "--puzzles", "--format", "pdf", input=record).stdout_bytes
    assert "Olga" in "".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)
