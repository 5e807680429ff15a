"""Moves that are missing, doubled or out of order, through `validate` and the library.

One test lowers a private limit, since nothing public says how often a file was read.
"""

import json
import re
from random import Random

import pytest

import plank
from support import CASES, WON, findings, out, random_game, run, written

GAME = "RBW:Bb12 Wc12 Ra12 WRB:Rb11 WRB:Rb13 Bc13 Wa13 WBR:Rc14"
MOVES = GAME.split()
KINDS = "slip", "doubled", "swapped", "dropped"


def fixed(text, *options):
    return out("validate", "--fix", "--unsafe-fixes", *options, input=text, status=None)


def moves_in(text):
    (game,) = plank.parse_games(text)
    return " ".join(map(str, game.moves))


def numbered(moves, ending="0-1"):
    return " ".join([*(f"{number}. {move}" for number, move in enumerate(moves, 1)), ending])


def samples(kind):
    text = (CASES / "mistakes" / f"{kind}.plank").read_text()
    return re.findall(r'(?s)(\[Played "(.*?)"\].*?(?:1-0|0-1)\n)', text)


@pytest.mark.parametrize(
    ("kind", "restored", "offered"),
    [("slip", 10, 10), ("doubled", 10, 10), ("swapped", 6, 10), ("dropped", 0, 8)],
)
def test_the_samples_are_restored_or_left_and_the_true_game_is_offered(kind, restored, offered):
    made = among = 0
    for text, played in samples(kind):
        if (result := fixed(text)) != text:
            assert moves_in(result) == played
            assert not plank.find_mistakes(result, notes=True)
            made += 1
        for mistake in plank.find_mistakes(text, notes=True):
            assert 0 < len(mistake.fixes) <= 10
            among += played in [moves_in(fix.apply(text)) for fix in mistake.fixes]
    assert (made, among) == (restored, offered)


@pytest.mark.parametrize(
    ("text", "code", "column", "story"),
    [
        (numbered([*MOVES[:6], *MOVES[5:]]), "square-taken", 64, "move 7 repeats move 6"),
        (numbered([*MOVES, MOVES[-1]]), "game-over", 84, "move 9 repeats move 8"),
        (
            numbered([*MOVES[:4], MOVES[5], MOVES[4], *MOVES[6:]]),
            "no-such-square",
            44,
            "moves 5 and 6 seem to be in the wrong order",
        ),
        (
            numbered(MOVES).replace("5. WRB:Rb13 ", ""),
            "move-number",
            41,
            "a move by A seems to be missing before move 6",
        ),
    ],
)
def test_a_finding_keeps_its_code_and_place_and_tells_the_story(text, code, column, story):
    [found] = findings(text)
    assert (found["code"], found["column"]) == (code, column)
    assert found["message"].startswith(f"{story}; as typed, ")


def test_a_dropped_move_and_a_wrong_result_are_rivals():
    text = "1. ABR:Rc12 2. ABR:Rc11 3. BRA:Rb13 4. ARB:Aa10 5. Bb12 6. BAR:Rc14 7. Ab14 0-1"
    [found] = findings(text)
    assert found["code"] == "result-mismatch"
    assert "seems to be missing" in found["message"]
    assert found["fixes"][-1]["message"] == "write 1-0"
    assert fixed(text) == text


def test_a_doubled_move_is_not_taken_for_a_slip():
    text = "1. ABR:Aa12 2. BRA:Rb13 3. BRA:Rb13"
    assert [fix["message"] for fix in findings(text)[0]["fixes"]][:2] == [
        "remove the second BRA:Rb13",
        "write BRA:Rb14",
    ]
    assert fixed(text) == text


def test_a_line_outweighs_a_resignation_unless_the_record_speaks_of_one():
    text = "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. RBW:Ra13 5. Wc11 "
    assert fixed(text + "1-0").endswith("5. Wc12 {typed as Wc11} 1-0")
    for told in text + "B resigns", f'[Termination "resignation"] {text}1-0':
        assert fixed(told) == told


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("RBW:Bb12 RWB:Ra11 Wb11 RWB:Ra13 Bc11 0-1", {3}),
        ("RBW:Bb12 Ra12 WBR:Wa11 Wc12 Bb11", set()),
        ("1. RBW:Bb12 2. Ra12 4. WBR:Wa11 5. Bb11", {4}),
        ("A: RBW:Bb12 B: Ra12 A: WBR:Wa11 A: Bb11", {4}),
        ("1. RBW:Bb12 WBR:Rc11 2. Ra12 3. Wc12 1-0", {4}),
    ],
)
def test_numbers_seats_and_the_result_show_where_a_move_is_missing(text, places):
    fixes = [fix.message for each in plank.find_mistakes(text, notes=True) for fix in each.fixes]
    assert {int(message.split()[-1]) for message in fixes if message.startswith("add")} == places


def test_a_mark_for_a_threat_decides():
    text = '[Deal "rrwbbb/rrwwwb"] 1. RBW:Bb12 2. WBR:Rc11 3. Wc11'
    assert fixed(text) == text
    assert fixed(text + "+").endswith("3. Wc12+ {typed as Wc11}")


def test_a_skipped_number_is_not_filled_with_a_move_if_the_game_is_whole():
    text = WON.replace("5.", "6.") + " 1-0"
    assert findings(text)[0]["fixes"] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "1. RBW:Bb12\n2. Wc12 {good}\n3. Wc12! {brave}\n4. Ra12 (4. WBR:Wa11 5. Bb11)\n",
            "1. RBW:Bb12\n2. Wc12 {typed twice; !; brave} {good}\n3. Ra12 (3. WBR:Wa11 4. Bb11)\n",
        ),
        (
            "1. RBW:Bb12 2. Wc12 2. Wc12 3. Ra12",
            "1. RBW:Bb12 2. Wc12 {typed twice} 3. Ra12",
        ),
        (
            "> 1º RAB:Ab12,\n> 2º Bc12,\n> 3º Bc12,\n> 4º Ra12",
            "> 1º RAB:Ab12,\n> 2º Bc12 {estaba dos veces},\n> 3º Ra12",
        ),
        (
            "1. RBW:Bb12 Wc12\n2. Wc12 Ra12\n3. WBR:Wa11\n",
            "1. RBW:Bb12 Wc12 {typed twice}\n2. Ra12 WBR:Wa11\n",
        ),
        (
            "A: RBW:Bb12 B: Wc12 A: Wc12 B: Ra12",
            "A: RBW:Bb12 B: Wc12 {typed twice} A: Ra12",
        ),
        (
            "1. RBW:Bb12 2. Wa11! {ha} 3. WBR:Rc11 4. Ra12 5. Bb11 6. Wc12",
            "1. RBW:Bb12 2. WBR:Rc11 3. Wa11! {typed before the previous move} {ha} 4. Ra12 5. Bb11 6. Wc12",
        ),
        (
            "1. RBW:Bb12 3. Wa11 2. WBR:Rc11",
            "1. RBW:Bb12 2. WBR:Rc11 3. Wa11 {typed before the previous move}",
        ),
        (
            "1. RBW:Bb12\n2. B puts white on a11.\n3. A lays white-blue-red on row 11 and puts red on c11.\n4. Ra12 5. Bb11 6. Wc12",
            "1. RBW:Bb12\n2. B lays white-blue-red on row 11 and puts red on c11.\n3. A puts white on a11. {typed before the previous move}\n4. Ra12 5. Bb11 6. Wc12",
        ),
        (
            "1. RBW:Bb12\n2. WBR:Rc11\n4. Wa11\n5. Wc12 1-0",
            "1. RBW:Bb12\n2. WBR:Rc11\n3. Ra12 {not typed: supplied later}\n4. Wa11\n5. Wc12 1-0",
        ),
        (
            "1. RBW:Bb12 WBR:Rc11\n2. Wa11\n3. Wc12 1-0",
            "1. RBW:Bb12 WBR:Rc11\n2. Ra12 {not typed: supplied later} Wa11\n3. Wc12 1-0",
        ),
        (
            '{"moves": ["RBW:Bb12", "Wc12", "Wc12", "Ra12"]}',
            '{"moves": ["RBW:Bb12", {"move": "Wc12", "comments": ["typed twice"]}, "Ra12"]}',
        ),
        (
            '{"moves": ["1. RBW:Bb12", "2. WBR:Rc11", "4. Wa11", "5. Wc12#"]}',
            '{"moves": ["1. RBW:Bb12", "2. WBR:Rc11", {"move": "3. Ra12", "comments": ["not typed: supplied later"]}, "4. Wa11", "5. Wc12#"]}',
        ),
        (
            "número;jugada;comentario;resultado\r\n1;RBW:Bb12\r\n2;Wc12\r\n3;Ra12\r\n4;Ra12;;draw\r\n",
            "número;jugada;comentario;resultado\r\n1;RBW:Bb12\r\n2;Wc12\r\n3;Ra12;{typed twice};draw\r\n",
        ),
        (
            "number,seat,move,comment,PlayerA\n1,A,RBW:Bb12,,Ana\n2,B,WBR:Rc11,,Ana\n4,B,Wa11,,Ana\n5,A,Wc12#,,Ana\n",
            "number,seat,move,comment,PlayerA\n1,A,RBW:Bb12,,Ana\n2,B,WBR:Rc11,,Ana\n3,A,Ra12,{not typed: supplied later},Ana\n4,B,Wa11,,Ana\n5,A,Wc12#,,Ana\n",
        ),
    ],
)  # fmt: skip
def test_a_fix_keeps_the_layout_renumbers_and_leaves_a_comment(typed, meant):
    assert out("validate", "--fix", input=typed, status=1) == typed
    assert fixed(typed) == meant
    assert not plank.find_mistakes(meant)


def test_a_sheet_with_no_place_for_the_comment_is_only_told_what_to_do():
    text = "move\nRBW:Bb12\nWc12\nWc12\nRa12\n"
    assert fixed(text) == text
    [fix] = plank.find_mistakes(text)[0].fixes
    assert fix.apply(text) == "move\nRBW:Bb12\nWc12\nRa12\n"


def test_results_that_contradict_each_other_are_not_explained_by_illegal_moves():
    text = "move,game,result\nRBW:Bb12,1,\nRBW:Bb12,1,1-0\nWc12,1,\nRWB:Wb13,1,draw\nRa13,1,\n"
    assert {each["code"] for each in findings(text)} == {"plate-misplaced", "result-mismatch"}


def test_a_workbook_gets_the_story_but_no_fix(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for cell in "move", "RBW:Bb12", "Wc12", "Wc12":
        book.active.append([cell])
    book.save(path := tmp_path / "game.xlsx")
    [found] = findings("", path)
    assert "move 3 repeats move 2" in found["message"] and not found["fixes"]


def spoilt(game, kind, notation, rng):
    """As plank would write the game with a mistake, numbered straight through."""
    moves, at = game.main_line.moves, rng.randrange(len(game.main_line.moves) - 1)
    changed = {
        "doubled": [moves[at], *moves[at : at + 2]],
        "swapped": [moves[at + 1], moves[at]],
        "dropped": [moves[at + 1]],
    }
    moves[at : at + 2] = changed[kind]
    return written([game], notation, rng.choice(["en", "es"]))


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
def test_a_random_game_for_any_players_is_restored_or_left(notation):
    rng, restored = Random(5), {2: 0, 3: 0, 4: 0}
    for seed in range(90):
        game = random_game(seed, notes=False)
        if game.main_line.won and len(game.main_line.moves) > 2:
            played = moves_in(written([game]))
            text = spoilt(game, KINDS[1 + seed % 3], notation, rng)
            for mistake in plank.find_mistakes(text):
                assert all(
                    moves_in(fix.apply(text)) for fix in mistake.fixes if "add" in fix.message
                )
            if (result := fixed(text)) != text:
                assert moves_in(result) == played, text
                restored[game.start.players] += 1
    assert all(restored.values())


# A win with no line

NO_LINE = "1. ABR:Aa12 2. BAR:Ab11 3. BAR:Rc13 4. BRA:Rb10 5. Bb12 0-1\n"


def test_a_win_with_no_line_gets_a_note_that_changes_nothing():
    result = run("validate", "--strict", "--format", "concise", input=NO_LINE)
    assert result.stdout == (
        "<stdin>:1:57: note[no-line]: the result is 0-1, but nobody has a line; "
        "a move by A seems to be missing before move 5\n"
    )
    assert result.stderr == "1 game checked: 0 errors, 0 warnings, 1 note\n"
    assert "  valid (1 note)  " in out("validate", "--strict", "--format", "summary", input=NO_LINE)
    assert fixed(NO_LINE) == NO_LINE
    assert run("convert", input=NO_LINE).stderr == ""


def test_scripts_get_a_note_only_if_they_ask():
    for form in "json", "github":
        result = run("validate", "--format", form, input=NO_LINE)
        assert result.output == "1 game checked: 0 errors, 0 warnings\n"
    assert findings(NO_LINE, "--notes")[0]["severity"] == "note"
    assert out("validate", "--format", "github", "--notes", input=NO_LINE).startswith("::notice ")
    assert plank.find_mistakes(NO_LINE) == []
    [note] = plank.find_mistakes(NO_LINE, notes=True)
    assert (note.code, note.severity) == ("no-line", "note")
    assert all(next(plank.parse_games(fix.apply(NO_LINE))).end.winner == "B" for fix in note.fixes)


@pytest.mark.parametrize(
    "text",
    [
        NO_LINE.replace("0-1", "A abandona"),
        NO_LINE.replace("0-1", "0-1 A resigns"),
        NO_LINE.replace("0-1", "0-1 {Ana se rindió}"),
        '[Termination "time"] ' + NO_LINE,
        '[Termination ""] ' + NO_LINE.replace("0-1", "A resigns"),
        '[Resultado "A abandona"] ' + NO_LINE,
        "move,result\nABR:Aa12\nBAR:Ab11\nBAR:Rc13\nBRA:Rb10\nBb12,A abandona\n",
        "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. Wa11 1-0",  # Only the last move could be missing.
    ],
)
def test_a_reason_silences_the_note_in_any_notation(text):
    for each in text, out("fmt", input=text), out("convert", "--to", "json", input=text):
        assert plank.find_mistakes(each, notes=True) == []


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--fix", "--unsafe-fixes"]])
def test_only_a_hundred_wins_are_looked_into_with_any_number_of_jobs(tmp_path, options):
    for name in "ab":
        (tmp_path / f"{name}.plank").write_text((NO_LINE + "\n" + WON + " 1-0\n\n") * 52)
    one, two = (run("validate", "--format", "concise", "-j", n, *options, tmp_path) for n in "12")
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert one.stdout.count("note[no-line]") == 100
    assert one.stderr.endswith("100 notes; 4 more wins without a line were not looked into\n")


# A game with very many faults


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "json", "csv"])
def test_all_the_faults_of_a_long_game_are_fixed_in_a_few_readings(notation, monkeypatch):
    opening = "RBW:a1 RBW:c2 RBW:a3 RBW:c4 RWB:b5 RWB:a6 RWB:b7 RWB:a8 c5 b1 c7 b3 "
    moves = (opening + "a1-a2 b1-b2 a2-a1 b2-b1 " * 75).split()
    text = {
        "short": " ".join(f"{move} {{not 1a}}" for move in moves),
        "json": json.dumps({"moves": moves}),
        "csv": "\n".join(["move", *moves]),
    }[notation]
    monkeypatch.setattr("plank._files.fixing._MOST_ROUNDS", 1)
    typed = re.sub(r"([ab])(\d)-([ab])(\d)", r"R\2\1-\4\3", text)
    assert out("validate", "--fix", input=typed, status=None) == re.sub(r"([ab]\d-)", r"R\1", text)
