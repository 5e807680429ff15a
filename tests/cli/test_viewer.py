"""`replay --step`, through a pseudo-terminal. Each step waits for what the screen must show."""

import gzip
import os
import re
import signal
from pathlib import Path

import pytest

from support import CASES, DEAL, EXAMPLES, json_lines, out, run
from terminal_support import CLEAR, DOWN, END, ESC, HOME, LEFT, PAGE_DOWN, RIGHT, UP

pytestmark = pytest.mark.slow

OPEN = "1. RBW:Bb12 2. WBR:Rc11 3. Ra12"
GAME = f"{DEAL}{OPEN} 4. Wa11 5. Wc12# 1-0\n"
BOOK = (EXAMPLES / "book.plank").read_text()


@pytest.fixture
def board(terminal, tmp_path, monkeypatch):
    """Opens the viewer on a file called g.plank, in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def opened(content=GAME, options="", name="g.plank"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        viewer = terminal(f"plank replay --step {options} {name}")
        viewer.shows(" q ")
        return viewer

    return opened


def saved(viewer, keys=""):
    viewer.shows("Saved in g.plank", keys + "s")
    viewer.ends(0, "q")
    return out("convert", "--one-line", "g.plank").rpartition('"] ')[2].strip()


def test_stepping_through_a_piped_record(terminal):
    viewer = terminal(f"cat '{CASES}/awkward.plank' | plank replay --step")
    viewer.shows("A second comment.")
    viewer.shows("> 2. WBR:Rc11 (v)", RIGHT * 2)
    assert "At the start of a variation." in viewer.shows("> 2. Ra12", DOWN)
    viewer.shows("> 2. Wc12?", DOWN)
    viewer.shows("> 2. WBR:Rc11", UP)
    viewer.shows("> 4. Wc12", END)
    viewer.shows("> 3. Ra12+", LEFT)
    viewer.shows("A second comment.", HOME)
    viewer.shows("Game 2: Tags only", "n")
    viewer.shows("Game 1: Quotes", "p")
    viewer.shows("next game, previous game", "?")
    viewer.ends(0, "q")


def test_a_full_table_fits_80_by_24(terminal, tmp_path):
    ends = out("position", CASES / "legal.plank").splitlines()
    number = next(n for n, end in enumerate(ends, 1) if end.count("/") == 11 + 3)
    record = out("filter", "--game", number, CASES / "legal.plank").strip()
    (tmp_path / "full").write_text(f"{record} {{The end. {'More words. ' * 60} Really.}}")
    viewer = terminal(f"plank replay --step '{tmp_path}/full'")
    viewer.shows("Moves")
    shown = viewer.shows("The end.", END)
    assert sum(line[4] == "|" for line in shown.splitlines()) == 12
    for part in "D  plates", "> ", "q quit":
        assert part in shown
    viewer.shows("Really.", PAGE_DOWN)
    viewer.ends(130, "\x03")


def test_it_plays_by_itself_and_reports_bad_games_afterwards(terminal):
    viewer = terminal("(echo 'Ra12 *'; plank example) | plank replay --step --delay 0.02 --lang es")
    assert "Gana B por abandono" in viewer.shows("No hay más partidas")
    viewer.ends(1, "q")
    assert b"no-such-square" in viewer.raw.rpartition(b"\x1b[?1049l")[2]


def test_a_spanish_system_gives_spanish_labels_but_the_records_own_letters(terminal):
    viewer = terminal("plank example | LANGUAGE=es LC_ALL= plank replay --step")
    viewer.shows("Partida 1")
    shown = viewer.shows("> 1. RBW:Bb12", RIGHT)
    for part in "A coloca rojo-azul-blanco en la fila 12", "placas r r w b b", "q salir":
        assert part in shown
    viewer.ends(0, "q")


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs to see a process's files")
def test_the_viewer_opens_the_terminal_by_its_real_name(terminal, tmp_path):
    """macOS cannot watch /dev/tty for keys."""
    viewer = terminal(f"plank example | sh -c 'echo $$ > {tmp_path}/pid; exec plank replay --step'")
    viewer.shows("Moves")
    folder = Path("/proc", (tmp_path / "pid").read_text().strip(), "fd")
    opened = [os.readlink(file) for file in folder.iterdir() if int(file.name) > 2]
    assert os.readlink(folder / "1") in opened
    assert "/dev/tty" not in opened
    viewer.ends(0, "q")


def test_it_opens_at_an_address_and_shows_it(board, terminal):
    viewer = board(f"{OPEN} 4. Wa11 (4. Wc12 5. Bb11) *", "--at 5v1")
    assert "move 5v1" in viewer.shows("> 5. Bb11")
    viewer.shows("move 4v1", LEFT)
    viewer.ends(0, "q")
    missing = terminal("plank replay --step --at 6v1 g.plank")
    missing.shows("there is no move 6v1")
    missing.ends(2)


def test_a_typed_move_becomes_a_variation_or_follows_the_line_that_has_it(board):
    viewer = board(options="--at 2")
    assert "not saved" not in viewer.shows("> 3. Ra12", "ma12\r")
    assert "not saved" in viewer.shows("move 4v1", "mWc12\r")
    viewer.shows("move 6v1", "mb11! {Or} a11\r")
    viewer.shows("move 5v1", f"{HOME}m{OPEN} 4. Wc12 5. Bb11\r")
    line = "(4. Wc12 5. Bb11! {Or} 6. Wa11)"
    assert saved(viewer) == f"{OPEN} 4. Wa11 {line} 5. Wc12# 1-0"


@pytest.mark.parametrize("result", ["*", "0-1"])
def test_a_move_after_the_end_leaves_the_game_as_it_was_played(board, result):
    viewer = board(f"{OPEN} {result}", "--at 3")
    viewer.shows("move 4v1", "mc12\r")
    viewer.shows("move 4v2", f"{HOME}{END}ma11\r")
    viewer.shows("move 3v1", "x")
    assert saved(viewer) == f"{OPEN} (3. Ra12 4. Wc12) {result}"


def test_moves_make_the_main_line_of_a_game_that_has_none(board):
    assert saved(board(DEAL + "*"), "mRBW:b12\rmWBR:c11\rma12\r") == f"{OPEN} *"


def test_completion(board):
    viewer = board(options="--at 3")
    assert "RWB:Ra13" in viewer.shows("4. B>", "m")
    assert "RWB:Ra13" not in viewer.shows("4. B> Wa11", "wa\t")
    viewer.shows("4. B> RWB:Ra1", f"{CLEAR}rwb:r\t")
    viewer.shows("4. B> RWB:Ra10", "\t")
    viewer.shows("4. B> RWB:Ra13", "\t")
    viewer.shows("4. B> Wc12", f"{CLEAR}c12\t")
    assert "not saved" not in viewer.shows("q quit", ESC)


def test_an_illegal_move_is_explained_as_in_play_and_can_be_corrected(board):
    viewer = board(options="--at 3")
    shown = viewer.shows("already holds", "mc12 Bb12\r")
    assert "not saved" not in shown
    typed = f"{OPEN} c12 Bb12\n"
    said = run("play", "--seats", "human,human", "--deal", "rrwbbb/rrwwwb", input=typed).stderr
    for words in re.search(r"error\[square-taken\]: (.*)\n  = (.*)", said).groups():
        assert words in shown
    viewer.shows("> 5. Bb11", "\x7f1\r")
    viewer.shows("Tab goes through the legal moves", "mhello\r")
    viewer.shows("a variation cannot have a result", f"{CLEAR}1-0\r")


def test_clicks_put_markers_lay_plates_and_choose_moves(board):
    viewer = board(options="--at 3")
    viewer.shows("already holds", viewer.click_on("bA"))
    viewer.shows("> 4. Wc12", viewer.click_on(" 12 |", 17))
    shown = viewer.shows("5. A>", viewer.click_on("+----+----+----+", 2))
    assert "RBW:Ra13" in shown
    assert "Bb13" not in shown
    viewer.shows("> 5. RBW:Ra13", viewer.click_on("RBW:Ra13"))
    viewer.shows("> 2. WBR:Rc11", viewer.click_on("2. WBR:Rc11"))
    assert saved(viewer) == f"{OPEN} 4. Wa11 (4. Wc12 5. RBW:Ra13) 5. Wc12# 1-0"


def test_two_clicks_move_a_marker(board):
    viewer = board(BOOK, "--at 12")
    viewer.shows("(rA)", viewer.click_on(" 12 |", 6))
    viewer.shows("> 13. Ra12-a15", viewer.click_on(" 15 |", 6))


def verdicts_on(viewer):
    """All the pages of them."""
    found, pattern = {}, r"[ *] (\S+) +(wins|loses) in (\d+) *$"
    while True:
        shown = "\n".join(viewer.screen.display)
        page = re.findall(pattern, shown, re.MULTILINE)
        found |= {move: (word, int(count)) for move, word, count in page}
        if not (more := re.search(r"\((\d+) more", shown)):
            return found
        viewer.process.send(PAGE_DOWN)
        viewer.waits(lambda screen, old=more[0]: old not in screen)


def test_the_verdicts_are_those_of_solve_with_the_best_first(board):
    viewer = board(BOOK, "--at 9")
    [solved] = json_lines("solve", "--at", 9, "--all-moves", "--format", "json", "g.plank")
    words = {"win": "wins", "loss": "loses"}
    expected = {each["move"]: (words[each["outcome"]], each["moves"]) for each in solved["grades"]}
    deepest = max(count for _word, count in expected.values())
    assert "* Wc12" in viewer.shows(f"For B, depth {deepest} ", "e")
    found = verdicts_on(viewer)
    assert found == expected
    assert list(found.values()) == list(expected.values())
    viewer.process.send("e")
    viewer.waits(lambda screen: "For B" not in screen)


def test_one_key_adds_the_best_line(board):
    viewer = board(options="--at 4")
    assert "not saved" not in viewer.shows("> 5. Wc12#", "b")
    viewer = board(BOOK, "--at 7")
    viewer.shows("move 8v1", "mWc12\r")
    viewer.shows("move 9v1", "b")
    viewer.shows("wins with", END)
    saved(viewer)
    [solved] = json_lines("solve", "--at", "8v1", "--format", "json", "g.plank")
    line = re.search(r"\(8\. Wc12 ([^)]*)\)", out("convert", "--one-line", "g.plank"))[1]
    assert len(line.split()) == 2 * len(solved["line"])
    assert line.endswith("#")


def test_with_no_win_in_sight_the_same_key_again_takes_the_best_move_so_far(board):
    viewer = board((EXAMPLES / "four-players.plank").read_text())
    viewer.shows("Looking for a win", "b")
    assert "not saved" not in viewer.shows("none is the best", "b")
    viewer = board((EXAMPLES / "four-players.plank").read_text(), "--at 15")
    viewer.shows("loses in 2", "e")
    assert "> 16. Ra11" in viewer.shows("not proved to lose", "bb")


def test_with_an_unknown_deal_the_verdicts_hold_under_every_deal(board):
    viewer = board(f"{OPEN} *", "--at 3")
    viewer.shows("For B", "e")
    assert re.search("Wc12 +wins in 1", viewer.shows("wins in 1", "ma11\r"))


def test_keys_work_during_a_search_that_will_not_end(board):
    viewer = board('[Deal "rrr/www/bbb/rwb"] 1. WRB:Rb12 *')
    viewer.shows("Looking for a win", "b")
    viewer.shows("For B", RIGHT)
    assert "..." in viewer.shows("Hello", "cHello\r").partition("For B")[2]
    viewer.ends(0, "qn")


def test_why(board):
    shown = board(options="--at 3").shows("there is a win in 2 moves for B: 4. Wc12", "w")
    assert "6. RWB:Bc13#" in shown


def test_comments_glyphs_and_diagrams(board):
    viewer = board(f"{OPEN} {{One}} (3. Wc12) {{Two}} 4. Wa11 {{Gone}} *", "--at 2")
    shown = viewer.shows("(a diagram goes here)", "d")
    assert "[#]" not in shown
    viewer.shows("> 2. WBR:Rc11!?", "cq {ñ} x\r!5")
    viewer.shows("(1/2) Comment: One", f"{RIGHT}c")
    viewer.shows("(2/2) Comment: Two", " more\t")
    viewer.shows("'!!!' is not one of", "!\r!!!!\r")
    viewer.shows("> 3. Ra12!!", "\x7f\r")
    viewer.shows("Comment: Gone", f"dd{RIGHT}c")
    assert saved(viewer, f"{CLEAR}\r") == (
        r"1. RBW:Bb12 2. WBR:Rc11!? {q \{ñ\} x} {[#]} 3. Ra12!! {One more} (3. Wc12) {Two!} "
        "4. Wa11 *"
    )


def test_a_comment_that_is_cancelled_changes_nothing(board):
    viewer = board()
    viewer.shows("Comment: No", "cNo")
    assert "not saved" not in viewer.shows("q quit", ESC)
    viewer.ends(0, "q")


def test_deleting_promoting_and_undoing(board):
    viewer = board(f"{OPEN} 4. Wa11 (4. Wc12 5. Bb11 6. Wa11) 5. Wc12# 1-0", "--at 4")
    viewer.shows("first go into a variation", "x")
    viewer.shows("move 6v1", DOWN + END)
    viewer.shows("move 5v1", "x")
    viewer.shows("move 4v1", "x")
    assert "(v)" not in viewer.shows("> 3. Ra12", "x")
    assert "not saved" not in viewer.shows("move 6v1", "uuu")
    viewer.shows("nothing to undo", "u")
    assert "> 5. Bb11" in viewer.shows("not saved", LEFT + "P")
    assert saved(viewer) == f"{OPEN} 4. Wc12 (4. Wa11 5. Wc12#) 5. Bb11 6. Wa11 *"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_saving_replaces_only_the_changed_games(board, encoding):
    before = '[Site "Peñón"]  rbw:b12   *\r\n\r\nRa12 *\r\n\r\n'
    after = "\r\n\r\nrwb:a12 *\r\n"
    viewer = board(f"{before}rbw:a12 *{after}".encode(encoding))
    viewer.shows("Game 3", "n")
    for key, glyph in ("1", "!"), ("2", "?"):
        viewer.shows(f"Ra12{glyph}", f"{END}!{key}")
        assert "not saved" not in viewer.shows("Saved in g.plank", "s")
        expected = f"{before}1. RBW:Ra12{glyph} *{after}"
        assert Path("g.plank").read_bytes() == expected.encode(encoding)
    viewer.shows("no changes to save", "s")
    viewer.ends(1, "q")


def test_each_file_gets_its_own_games_in_its_own_notation(board):
    Path("a.json.gz").write_bytes(
        gzip.compress(out("convert", "--to", "json", input=GAME).encode())
    )
    viewer = board(GAME * 2, "--game 1,3 a.json.gz")
    viewer.shows("Game 3", "cFirst\rn")
    viewer.shows("2 games have unsaved changes", "cThird\rq")
    viewer.ends(0, "y")
    expected = out("edit", "--at", 0, "--comment", "First", "--to", "json", input=GAME)
    assert gzip.decompress(Path("a.json.gz").read_bytes()).decode() == expected
    assert Path("g.plank").read_text().startswith(f"{GAME}{DEAL}{{Third}}")


def test_a_game_that_another_program_has_changed_is_not_overwritten(board):
    viewer = board(GAME * 2)
    Path("g.plank").write_text(added := GAME * 2 + "rbw:b12 *")
    viewer.shows("Saved in", "cOne\rs")
    assert Path("g.plank").read_text().endswith(added[len(GAME) :])
    Path("g.plank").write_text(other := "rbw:b12 *\n")
    assert "Save as:" in viewer.shows("another program changed it", "ds")
    viewer.shows("Saved 2 games in new.plank", "new.plank\r")
    assert Path("g.plank").read_text() == other
    assert "{One} {[#]}" in Path("new.plank").read_text()


def test_a_sheet_is_left_and_a_name_is_asked_for(board):
    sheet = out("convert", "--to", "csv", input=GAME)
    viewer = board(sheet, "--at 3", "g.csv")
    shown = viewer.shows("Save as:", "mc12\rs")
    assert "g.csv is left untouched" in shown
    assert "-o" not in shown
    viewer.shows("g.csv exists", "g.csv\r")
    viewer.shows("no place for this game's variations", f"{CLEAR}h.csv\r")
    viewer.shows("cannot write", "no/h.plank\r")
    viewer.shows("Saved 1 game in h.json", "h.json\r")
    viewer.ends(0, "q")
    assert sorted(os.listdir()) == ["g.csv", "h.json"]
    assert Path("g.csv").read_bytes() == sheet.encode()
    assert "(4. Wc12)" in out("convert", "--to", "short", "h.json")


def test_all_the_games_of_a_pipe_are_saved_under_a_name(terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    viewer = terminal("yes 'RBW:Bb12 *' | head -n 50 | plank replay --step")
    viewer.shows("Moves")
    viewer.shows("Save as:", "cHi\rqy")
    viewer.ends(0, "new.plank\r")
    assert Path("new.plank").read_text() == "{Hi} " + "1. RBW:Bb12 *\n\n" * 50


def test_what_a_new_file_lacks_is_said_then_and_on_quitting(terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games = r"printf '%s\n\n' 'RBW:Bb12 *' 'RBW:Ra12 *' 'Ra12 *' 'RBW:Wc12 *'"
    viewer = terminal(f"{games} | plank replay --step --game 1-3")
    viewer.shows("Moves")
    shown = viewer.shows("Saved 2 games", "snew.plank\r")
    viewer.ends(1, "q")
    afterwards = viewer.raw.rpartition(b"\x1b[?1049l")[2].decode()
    for lack in "new.plank lacks 1 game that has errors", "only the games that --game chose":
        assert lack in shown
        assert lack in afterwards


def test_a_pipe_that_stays_open_does_not_prevent_saving(terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    viewer = terminal("plank replay --step < pipe")
    with open("pipe", "w") as pipe:
        print("RBW:Bb12 *\n\n", file=pipe, flush=True)
        viewer.shows("Moves")
        viewer.shows("Reading the rest", "snew.plank\r")
        assert "only the games that had been read" in viewer.shows("Saved 1 game", "\r")
        viewer.shows("Saved in new.plank", "cAgain\rs")
        viewer.ends(0, "q")
    assert "{Again}" in Path("new.plank").read_text()


def test_quitting_with_unsaved_changes_asks_first(board):
    viewer = board()
    viewer.shows("Save before quitting?", "dq")
    viewer.shows("q quit", ESC)
    viewer.shows("Save before quitting?", "\x03")
    viewer.ends(0, "qxn")
    assert (os.listdir(), Path("g.plank").read_text()) == (["g.plank"], GAME)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_unsaved_work_outlives_the_terminal(terminal, tmp_path, monkeypatch, number):
    monkeypatch.chdir(tmp_path)
    viewer = terminal("plank example | sh -c 'echo $$ > pid; exec plank replay --step'")
    viewer.shows("Moves")
    viewer.shows("not saved", "c Precious\r")
    os.kill(int(Path("pid").read_text()), number)
    viewer.shows("the unsaved games are kept in")
    viewer.ends(128 + number)
    [kept] = tmp_path.glob("unsaved-*.plank")
    assert "Precious" in kept.read_text()


def test_spanish_letters_are_typed_and_the_file_keeps_its_own(board):
    viewer = board(options="--lang es --at 3")
    viewer.shows("jugada 4v1", "mBc12\r")
    viewer.shows("Para A", "e")
    viewer.ends(0, "qs")
    assert "(4. Wc12)" in Path("g.plank").read_text()


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_help_and_every_footer_fit(board, language):
    viewer = board(f"{OPEN} {{One}} {{Two}} *", f"--lang {language}")
    assert "?, q" in viewer.shows("Home" if language == "en" else "Inicio, g", "?")
    viewer.shows(" q ", ESC)
    for keys in "c", f"{END}c", "m", "!", "dq":
        assert "..." not in viewer.shows(" Esc ", keys)
        assert "..." not in viewer.shows(" ? ", ESC)


def test_a_file_that_is_named_twice_opens_once(board):
    viewer = board(f"{OPEN} *\n", "./g.plank")
    viewer.shows("Saved in", f"{RIGHT}cOne\rn{RIGHT}cTwo\rs")
    viewer.ends(0, "q")
    assert Path("g.plank").read_text() == "1. RBW:Bb12 {One} 2. WBR:Rc11 {Two} 3. Ra12 *\n"


def test_saving_names_every_file_and_the_game_that_is_in_the_way(board, tmp_path):
    (tmp_path / "f.plank").write_text(GAME)
    viewer = board(f"{GAME}1. RBW:Bb12 (1. RBW:Ra12) *\n", "f.plank")
    viewer.shows("Game 2", "dn")
    viewer.shows("Saved in f.plank and g.plank", "ds")
    Path("g.plank").unlink()
    assert "Save as:" in viewer.shows("g.plank is no longer there", "ds")
    viewer.shows("game 2: CSV has no place", "h.csv\r")
