"""`play` from a pipe."""

import gzip
import re

import pexpect
import pytest

from support import DEAL, ENVIRONMENT, WON, codes, json_lines, out, run, spawn

PEOPLE = ["play", "--seats", "human,human", "--deal", "rrwbbb/rrwwwb"]


def test_writing_down_a_game():
    typed = "rbw b12\n{Centre}\nRb12\nnonsense\nWc12\nundo\n2. WBR:Rc11 3. Ra12\nhint\na11\nc12\n"
    result = run(*PEOPLE, input=typed)
    assert result.stdout == DEAL + WON.replace("Bb12", "Bb12 {Centre}") + "# 1-0\n\n"
    assert "error[wrong-colour]: b12 is blue; the red square of row 12 is a12" in result.stderr
    assert "hint: Wc12" in result.stderr


def test_at_a_table_the_deal_is_unknown():
    text = out("play", "--seats", "human,human,human", "--tag", "playera=Ana", input="RBW:Bb1\n")
    assert text == '[Players "3"]\n[PlayerA "Ana"]\n\n1. RBW:Bb1 *\n\n'


@pytest.mark.parametrize(
    ("players", "typed", "result"),
    [
        (2, "resign", "1-0"),
        (2, "draw", "1/2-1/2"),
        (2, "gana A", "1-0"),
        (2, "0-1", "0-1"),
        (3, "A resigns\nC wins", "0-0-1"),
        (3, "resign c", "0-0-1"),
        (3, "resign b\nresign", "*"),
        (4, "resign", "1-0"),
    ],
)
def test_endings(players, typed, result):
    text = out("play", "--seats", ",".join(["human"] * players), input=f"RBW:Bb12\n{typed}\nRa12\n")
    assert text.endswith(f"1. RBW:Bb12 {result}\n\n")
    assert codes(text) == []


def test_a_line_of_a_record_can_be_piped_in():
    assert out(*PEOPLE, input="1. RBW:Bb12 2. Ra12 0-1\n") == DEAL + "1. RBW:Bb12 2. Ra12 0-1\n\n"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("2. RBW:Bb12", "move-number"),
        ("RBW:Bb12 {Open", "unclosed-comment"),
        ("B: RBW:Bb12", "wrong-seat"),
        ("A lays red-blue-white on row 11 and puts blue on b12.", "plate-misplaced"),
    ],
)
def test_what_is_typed_with_a_move_must_be_true(typed, code):
    result = run(*PEOPLE, input=typed)
    assert f"error[{code}]" in result.stderr
    assert result.stdout == DEAL + "*\n\n"


def test_nothing_typed_is_dropped_silently():
    assert "2. Ra12 {Gave up.} 0-1" in out(*PEOPLE, input="RBW:Bb12 Ra12 0-1 {Gave up.}\n")
    assert "left out" in run(*PEOPLE, input=f"{WON} 6. Bb11\n").stderr
    assert "left out" not in run(*PEOPLE, input=f"{WON} 1-0\n").stderr


@pytest.mark.slow
def test_the_program_turns_down_a_draw_when_it_is_winning():
    result = run("play", "--seats", "best,human", "--deal", "rwbbbb/rrrwww", input="draw\n")
    assert "A prefers to play on" in result.stderr
    assert result.stdout.endswith(" *\n\n")


@pytest.mark.parametrize(("ending", "kept"), [("Wc12", " {Taken back: 5. Wc12#}"), ("resign", "")])
def test_the_end_of_a_saved_game_can_be_taken_back(tmp_path, ending, kept):
    path = tmp_path / "game.plank"
    run(*PEOPLE, "-o", path, input=f"RBW:Bb12 WBR:Rc11 Ra12 Wa11\n{ending}\n")
    assert "is over" in run("play", "--resume", path, input="undo\n").stderr
    assert path.read_text() == DEAL + WON.removesuffix(" 5. Wc12") + kept + " *\n\n"


def test_undo_goes_back_past_the_programs_reply():
    text = out("play", "--deal", "rrwbbb/rrwwwb", "--seed", 1, input="RBW:Bb12\nundo\nundo\n")
    assert text.endswith("\n\n*\n\n")


@pytest.mark.slow
def test_the_record_is_on_disk_after_every_move_and_can_be_resumed(tmp_path):
    path = tmp_path / "game.plank.gz"
    with spawn("play", "--deal", "rrwbbb/rrwwwb", "--seats", "human,casual", "-o", path) as process:
        process.stdin.write(b"RBW:Bb12\n")
        process.stdin.flush()
        next(line for line in process.stderr if b"Last move: 2." in line)
        process.kill()
    assert b"1. RBW:Bb12 2. " in gzip.decompress(path.read_bytes())

    assert "exists" in run("play", "-o", path, status=2).stderr
    run("play", "--resume", path, input=out("moves", path).split()[0])
    assert b" 4. " in gzip.decompress(path.read_bytes())


@pytest.mark.parametrize("deal", ["rrrrwb/wwwbbb", "rrwwbb/rrwwbb"])
@pytest.mark.slow
def test_full_strength_wins_as_the_first_player(deal):
    text = out("play", "--seats", "best,strong", "--deal", deal, "--seed", 3)
    [game] = json_lines("convert", "--to", "json", input=text)
    assert game["result"] == "1-0"
    assert len(game["moves"]) <= (7 if deal.startswith("rrrr") else 13)


def test_seats_must_agree():
    run("play", "--seats", "human,club,club", "--deal", "rrwbbb/rrwwwb", status=2)


SAVED = DEAL + "1. RBW:Bb12 2. WBR:Rc11 3. Ra12! {Good.} (3. Wc12) 4. Wa11 *\n\n"
TAKEN_BACK = r"{Taken back: 3. Ra12! \{Good.\} (3. Wc12) 4. Wa11}"


def resumed(path, *sittings):
    """The moves in a file after each of some runs of `play --resume`, on one line."""
    for typed in sittings:
        run("play", "--resume", path, input=typed.replace(" ", "\n"))
    return out("convert", "--to", "short", "--one-line", path).partition("] ")[2].strip()


@pytest.fixture(
    params=["short", *(pytest.param(each, marks=pytest.mark.slow) for each in ("words", "json"))]
)
def saved(request, tmp_path):
    path = tmp_path / "game"
    path.write_text(out("convert", "--to", request.param, input=SAVED))
    return path


def test_saved_moves_are_a_comment_until_they_are_replaced(saved):
    assert resumed(saved, "undo undo") == f"1. RBW:Bb12 2. WBR:Rc11 {TAKEN_BACK} *"
    replaced = "1. RBW:Bb12 2. WBR:Rc11 3. Wa11 (3. Ra12! {Good.} (3. Wc12) 4. Wa11) *"
    assert resumed(saved, "Bb11 undo Wa11") == replaced


@pytest.mark.parametrize(
    "sittings",
    [
        ["undo undo redo redo redo"],
        ["undo undo Ra12 Wa11"],
        ["undo undo undo", "redo", "undo undo redo redo redo redo"],
        ["undo undo Bb11 undo Ra12 redo"],
    ],
)
def test_saved_moves_come_back_with_their_notes(saved, sittings):
    before = saved.read_text()
    resumed(saved, *sittings)
    assert saved.read_text() == before


def test_a_sheet_keeps_replaced_moves_as_a_comment_and_keeps_its_mark(tmp_path):
    path = tmp_path / "game.csv"
    run("convert", "--bom", "-o", path, input=DEAL + "RBW:Bb12 Ra12")
    assert resumed(path, "undo Wc12") == "1. RBW:Bb12 2. Wc12 {Taken back: 2. Ra12} *"
    assert path.read_text("utf-8").startswith("\ufeffgame,")


@pytest.mark.parametrize("moves", ["2. Ra12 1-0", "2. Bb12", "2. Ra12 3. Ra12", "none"])
def test_a_comment_that_only_looks_like_moves_taken_back_stays(tmp_path, moves):
    comment = f"{{Taken back: {moves}}}"
    path = tmp_path / "game.plank"
    path.write_text(DEAL + f"RBW:Bb12 {comment}")
    assert resumed(path, "redo Wc12") == f"1. RBW:Bb12 {comment} 2. Wc12 *"


def test_a_sheet_with_a_column_of_its_own_is_not_resumed_in_place(tmp_path):
    path, sheet = tmp_path / "game.csv", "move,clock\nRBW:Bb12,5\n"
    path.write_text(sheet)
    assert "-o FILE" in run("play", "--resume", path, input="Ra12\n", status=1).stderr
    run("play", "--resume", path, "-o", tmp_path / "new.csv", input="Ra12\n")
    assert path.read_text() == sheet
    assert "2. Ra12" in out("convert", "--to", "short", tmp_path / "new.csv")


def test_redo():
    assert "2. Ra12 {Hm.} *" in out(*PEOPLE, input="RBW:Bb12 Ra12 {Hm.}\nundo\nundo\nredo\nredo\n")
    result = run(*PEOPLE, input="RBW:Bb12 Ra12 {Hm.}\nundo\nRa12\nundo\nWc12\nredo\n")
    assert result.stdout.endswith("1. RBW:Bb12 2. Wc12 *\n\n")
    assert "no move to play again" in result.stderr


def test_redo_brings_back_the_programs_reply():
    against = "play", "--deal", "rrwbbb/rrwwwb", "--seed", 1
    assert out(*against, input="RBW:Bb12\nundo\nredo\n") == out(*against, input="RBW:Bb12\n")


def test_redo_brings_back_a_resignation(tmp_path):
    path = tmp_path / "game.plank"
    run(*PEOPLE, "-o", path, input="RBW:Bb12\nresign\n")
    before = path.read_text()
    resumed(path, "review undo undo redo redo")
    assert path.read_text() == before


@pytest.mark.parametrize(
    ("english", "spanish"),
    [
        *[("help", "Ayuda"), ("moves", "jugadas"), ("hint", "pista"), ("why", "¿Por qué?")],
        *[("review", "repaso"), ("undo", "deshacer"), ("undo\nredo", "deshacer\nrehacer")],
        *[("resign b", "abandono b"), ("draw", "tablas"), ("quit", "salir")],
    ],
)
def test_spanish_words_work_in_any_language(english, spanish):
    def both_streams(word):
        return run(*PEOPLE, input=f"RBW:Bb12 WBR:Rc11 Ra12 Wa11\n{word}\nBb11\n").output

    assert both_streams(spanish) == both_streams(english) != both_streams("")


@pytest.mark.parametrize("variable", ["PLANK_LANG", "LANGUAGE", None])
def test_resuming_in_spanish_keeps_the_files_letters(tmp_path, monkeypatch, variable):
    path = tmp_path / "game.plank"
    path.write_text(DEAL + "RBW:Bb12")
    if variable:
        monkeypatch.setenv(variable, "es")
    options = () if variable else ("--lang", "es")
    said = run("play", "--resume", path, *options, input="ayuda\nWc12\n").stderr
    assert "RBW:Bb12       colocar una placa" in said
    assert path.read_text() == DEAL + "1. RBW:Bb12 2. Wc12 *\n\n"


def test_a_spanish_tag_name_does_not_replace_the_deal():
    assert out(*PEOPLE, "--tag", "Reparto=Ana").startswith(
        '[Deal "rrwbbb/rrwwwb"]\n[Reparto "Ana"]'
    )


@pytest.mark.slow
@pytest.mark.parametrize("redirect", [" > game.plank", ""])
def test_a_game_outlives_its_terminal(tmp_path, redirect):
    command = f"exec plank {' '.join(PEOPLE)}{redirect}"
    terminal = pexpect.spawn(
        "sh", ["-c", command], cwd=tmp_path, env=ENVIRONMENT, dimensions=(24, 40)
    )
    terminal.expect("1. A>")
    terminal.send("moves\rRBW:Bb12\r")
    terminal.expect("2. B>")
    shown = re.sub(r"\x1b\[[?\d;]*\w", "\n", terminal.before.decode())
    listed = [line for line in shown.splitlines() if line.count(":") > 1 and "Last" not in line]
    assert max(map(len, listed)) < 40
    assert " ".join(listed).count(":") == 18
    terminal.ptyproc.fileobj.close()
    terminal.wait()
    [path] = tmp_path.iterdir()
    assert path.read_text() == DEAL + "1. RBW:Bb12 *\n\n"
