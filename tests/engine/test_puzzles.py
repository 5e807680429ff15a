"""`plank puzzles`.

One test lowers a private limit, because a puzzle that reaches the real one takes too long to solve.
"""

import io
import re
from itertools import permutations

import pypdf
import pytest

import plank
from support import DEAL, ENVIRONMENT, EXAMPLES, json_lines, out, run, spawn

THREAT = DEAL + "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. Wa11 "
"""A wins with Wc12, and with nothing else."""


def puzzles(*args, input=b""):
    warnings = []
    games = list(plank.parse_games(out("puzzles", *args, input=input), on_warning=warnings.append))
    assert not warnings
    return games


def length(game):
    return int(re.search(r"in (\d+)$", game.comments[0])[1])


def forces(position, team, moves):
    """The definition of a forced win, from the rules alone."""
    if winner := position.winner:
        return winner in team
    if moves == 0:
        return False
    children = map(position.play, position.legal_moves())
    if position.seat in team:
        return any(forces(child, team, moves - 1) for child in children)
    return all(forces(child, team, moves) for child in children)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "moves", "count"), [(2, "1-2", 6), (3, "1", 3), (4, "1-2", 2)])
def test_the_rules_alone_confirm_each_puzzle(players, moves, count):
    games = puzzles("--count", count, "--moves", moves, "--players", players, "--seed", 1)
    assert len(games) == count
    team = ("A", "C") if players == 4 else ("A",)
    for game in games:
        start, moves = game.start, length(game)
        assert (start.players, start.seat) == (players, "A")
        assert not forces(start, team, moves - 1)
        keys = [move for move in start.legal_moves() if forces(start.play(move), team, moves - 1)]
        assert keys == [game.moves[0]]
        assert game.end.winner in team


@pytest.mark.slow
def test_solve_agrees_about_longer_puzzles():
    for game in puzzles("--count", 3, "--moves", 3, "--seed", 2):
        assert len(game.moves) == 5
        options = "--position", game.tags["Position"], "--max-moves", 3, "--format", "json"
        assert [(each["outcome"], each["moves"]) for each in json_lines("solve", *options)] == [
            ("win", 3)
        ]
        after = [str(game.start.play(move)) for move in game.start.legal_moves()]
        options = "--positions", "-", "--max-moves", 2, "--format", "json"
        verdicts = json_lines("solve", *options, input="\n".join(after))
        assert [each["outcome"] for each in verdicts].count("loss") == 1


def test_a_range_is_shared_out_easiest_first():
    def lengths(count, moves):
        return list(map(length, puzzles("--count", count, "--moves", moves, "--seed", 3)))

    assert lengths(5, "1-3") == [1, 1, 2, 2, 3]
    assert lengths(2, "2-5") == [2, 3]


@pytest.mark.slow
def test_no_two_are_alike():
    games = puzzles("--count", 150, "--moves", 2, "--seed", 1)
    starts = "".join(str(plank.Game(game.start)) for game in games)
    assert out("filter", "--rename-colours", "--count", input=starts) == "150\n"


def test_positions_are_alike_but_for_mirrors_colours_and_numbers_only():
    def found(*positions):
        records = "".join(f'[Position "{each}"] *\n' for each in positions)
        return len(puzzles("--moves", 1, "-", input=records))

    position = "rbwAA./wbrBB. 12 rrwbb/rrwww A 5"  # Either seat could win at once.
    tables = "rbwAA./wbrBB.", "wbr.AA/rbw.BB", "wbrBB./rbwAA.", "rbw.BB/wbr.AA"
    forms = [
        f"{table} 3 rrwbb/rrwww A 9".translate(str.maketrans("rwb", "".join(colours)))
        for table in tables
        for colours in permutations("rwb")
    ]
    assert found(position, *forms) == 1
    assert found(position, position.replace("A 5", "B 6")) == 2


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
    starts = [game.start for game in plank.parse_games(text)]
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
