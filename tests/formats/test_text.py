"""What the reader takes, and where games end."""

import bz2
import gzip
import lzma

import pytest

from mistakes import BAD_GAMES, TWO
from support import CASES, DEAL, SOUND, WON, codes, findings, json_lines, out, run


def games(text, status=0):
    return json_lines("convert", "--to", "json", input=text, status=status)


def line(text):
    return out("convert", "--one-line", input=text)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1)rbw b12,2)wbr : c11", f"{TWO} *"),
        ("1… RBW:Bb12 2...WBR:Rc11 draw", f"{TWO} 1/2-1/2"),
        ("1. RBW:Bb12 {x} 1... WBR:Rc11 ½ – ½", "1. RBW:Bb12 {x} 2. WBR:Rc11 1/2-1/2"),
        ("\u200b1.\tRAB:Ab12\xa02.\ufeff BAR:Rc11 1—0", f"{TWO} 1-0"),
        ("RBW:a1 WBR:a0 BRW:a–1", "1. RBW:Ra1 2. WBR:Wa0 3. BRW:Ba-1 *"),
        ('[deal "BBBWRR, rrwwwb"] [ result “draw” ]', '[Deal "rrwbbb/rrwwwb"] [Result "1/2-1/2"] 1/2-1/2'),
        ("1. RBW:Bb12 WBR:Rc11 (1... Ra12 2. Wc12) 2. Ra12", f"{TWO} (2. Ra12 3. Wc12) 3. Ra12 *"),
        ('[PlayerC "c"] 1. RBW:b12 a12 c12 2. RBW:a13', '[PlayerC "c"] 1. RBW:Bb12 2. Ra12 3. Wc12 4. RBW:Ra13 *'),
        ("1. RBW:Bb12 (\n\n1. WBR:Bb3)", "1. RBW:Bb12 (1. WBR:Bb3) *"),
        ("1. RBW:Bb12\n\n({A long\nremark} 1. WBR:Bb3)\n\n1-0", "1. RBW:Bb12 ({A long remark} 1. WBR:Bb3) 1-0"),
        ("1. {here} RBW:Bb12 {a \\n b}", "1. {here} RBW:Bb12 {a \\\\n b} *"),
        (WON, f"{WON}# 1-0"),
        ('[Result "0-1"] 1. RBW:Bb12', '[Result "0-1"] 1. RBW:Bb12 0-1'),
        ("a LAYS red–blue–white on row 12 and puts blue on B12 B pone rojo en a12", "1. RBW:Bb12 2. Ra12 *"),
    ],
)  # fmt: skip
def test_typed_forms_mean_the_clean_one(typed, clean):
    assert codes(typed) == []
    assert line(typed) == clean + "\n"


@pytest.mark.parametrize("arrow", [">", " → ", "->", " — ", "-"])
def test_arrows(arrow):
    clean = (CASES / "typed" / "clean.plank").read_text()
    assert line(clean.replace("Ra8-a6", f"Ra8{arrow}a6")) == line(clean)


@pytest.mark.parametrize("word", ["--", "PASS", "pasa", "––"])
def test_passes(word):
    text = (CASES / "legal.plank").read_text()
    assert " pass" in text
    assert line(text.replace(" pass", f" {word}")) == line(text)


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        (f"{TWO} * {TWO} 1-0 RBW:Bb12 *", [2, 2, 1]),
        (f'{TWO} [Event "b"] 1. RBW:Bb12', [2, 1]),
        (f"{TWO}\n\n1. RBW:Bb12\n \n1) RBW:Bb12", [2, 1, 1]),
        ('[Event "a"]\n\n[event "b"]\n\n[Site "c"]\n\n1. RBW:Bb12', [0, 1]),
        ('[Event "a"]\n\nRound two\n\n[Event "b"]\n1. RBW:Bb12', [0, 1]),
        (f"{TWO}\n\nSecond game\n\n{TWO}\n\nThe end", [2, 2]),
        ("1. RBW:Bb12\n\n1... WBR:Rc11", [2]),
        ('1. RBW:Bb12 {1-0\n\n1. [Event "x"] (} 2. Ra12', [2]),
        ("1. RBW:Bb12\n# 1-0 { [\n2. Ra12", [2]),
        ("\ufeff" + SOUND + "\ufeff" + SOUND, [2, 2]),
    ],
)
def test_boundaries(text, lengths):
    assert [len(game["moves"]) for game in games(text)] == lengths


def test_which_game_a_comment_belongs_to():
    first, second = games(f"{TWO} * {{one\n}} {{two}}\n{{three}}\n{TWO} *\n\n# four\n{{five}}\n")
    assert (first["outro"], second["intro"]) == (["one\n", "two"], ["three"])
    assert second["outro"] == ["four", "five"]


@pytest.mark.parametrize(
    "title",
    [
        "Games at the bar",
        "Bar: El Sol",
        "*** Club night ***",
        "-----",
        "A draw, 25.12.2026",
        "Ana - Luis 1-0",
    ],
)
def test_prose_is_kept_with_a_warning(title):
    text = f"{SOUND}{title}\n\n{TWO} *"
    assert codes(text) == ["stray-text"]
    assert games(text)[1]["intro"] == [title]


def test_words_are_recognised_after_any_amount_of_prose():
    text = "Some notes\n\n" * 150 + "1. A lays red-blue-white on row 12 and puts blue on b12."
    assert len(games(text)[0]["moves"]) == 1


@pytest.mark.parametrize(("text", "why"), BAD_GAMES)
def test_one_mistake_gives_one_error_and_costs_no_other_game(text, why):
    whole = f"{SOUND}{text}\n\n{SOUND}"
    [found] = findings(whole)
    assert (found["game"], found["code"]) == (2, "syntax")
    assert why in found["message"]
    assert out("convert", input=whole, status=1) == SOUND * 2


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"{WON} 7. Rz9", "syntax"),
        (f"{WON} 9. Bb11", "game-over"),
        ("1. RBW:Bb12 WBR:Rc11 2. Ra12 4. Wa11", "move-number"),
        ("1. RBW:Bb12 2. WBR:Rc11 (3. Ra12)", "move-number"),
        ("1. RBW:Bb0", "plate-misplaced"),
        ("Ra12", "no-such-square"),
        ("RBW:b1 RBW:b2 RBW:a3 RBW:a4 RBW:c5", "plate-not-held"),
        (f"{TWO} 1-0-0", "result-mismatch"),
        (f'[Result "won"] {TWO}', "result-mismatch"),
        (f'[Players "3"] {DEAL}', "bad-deal"),
        ('[Players "5"]', "bad-deal"),
        (f'[Position "- 12 rrwbbb/rrwwwb A 1"] {DEAL}', "bad-position"),
        ("1. B lays red-blue-white on row 12 and puts blue on b12.", "wrong-seat"),
        ("1. A lays red-blue-white on row 11 and puts blue on b12.", "plate-misplaced"),
        ("1. RBW:Bb12 {a {b} c} *", "unclosed-comment"),
        ("1. RBW:Bb12 * {open", "unclosed-comment"),
        ("{open\n" + DEAL, "unclosed-comment"),
        ("1. RBW:Bb12 (1. WBR:Bb12 (1. RWB:Wb12) *", "unclosed-variation"),
        ("Only a title", "syntax"),
    ],
)
def test_codes(text, code):
    assert codes(text) == [code]


def test_a_broken_game_on_a_shared_line_costs_no_other():
    sound = line(SOUND).strip()
    for broken in "1. RBW:Bb12 {open *", "1. RBW:Bb12 (1. WBR:Bb12 *", '[Event "x] 1. RBW:Bb12 *':
        text = f"{sound} {broken} {sound}"
        [found] = findings(text)
        assert len(sound) < found["column"] <= len(sound) + len(broken)
        assert out("convert", input=text, status=1) == SOUND * 2


@pytest.mark.parametrize(
    ("text", "code", "clean"),
    [
        ("1. RBW:Bb12# *", "misplaced-mark", "1. RBW:Bb12 *"),
        (f"{WON} *", "result-unfinished", f"{WON}# 1-0"),
        (f"{TWO} Ra12", "partly-numbered", f"{TWO} 3. Ra12 *"),
    ],
)
def test_warnings(text, code, clean):
    assert [(each["severity"], each["code"]) for each in findings(text)] == [("warning", code)]
    assert line(text) == clean + "\n"
    run("validate", "--strict", input=text, status=1)


NAMED = "[Site “Logroño – JOSÉ”]\n\n1. RBW:Bb12 {€5} *\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    data = NAMED.replace("\n", "\r\n").encode(encoding)
    assert line(data) == '[Site "Logroño – JOSÉ"] 1. RBW:Bb12 {€5} *\n'
    assert codes(data * 2) == (["legacy-encoding"] if encoding == "cp1252" else [])


def test_files_of_two_encodings_joined():
    data = NAMED.encode() + NAMED.encode("cp1252") + NAMED.encode()
    assert line(data) == line(NAMED) * 3
    assert [(each["game"], each["line"]) for each in findings(data)] == [(2, 4)]


def test_a_named_encoding():
    data = '[Site "Москва"] *'.encode("koi8-r")
    assert "Москва" in out("convert", "--encoding", "koi8-r", input=data)
    assert codes(data, "--encoding", "utf-8") == ["encoding"]
    for name in "nonsense", "rot13", "hex":
        run("validate", "--encoding", name, status=2)


def test_damaged_utf8_is_not_taken_for_windows_1252():
    assert codes('[Site "Logroño'.encode() + b'\xff"] *\n\n' + SOUND.encode()) == ["encoding"]


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_archives(module):
    packed = module.compress(SOUND.encode() * 3)
    assert out("convert", input=packed * 2) == SOUND * 6
    more = module.compress((CASES / "legal.plank").read_bytes())
    cut = packed + more[: len(more) // 2]
    assert codes(cut) == ["bad-archive"]
    whole = SOUND * 3 + out("convert", CASES / "legal.plank")
    kept = out("convert", input=cut, status=1)
    assert whole.startswith(kept)
    assert kept.startswith(SOUND * 3)
    assert codes(packed[:12]) == codes(packed + b"rubbish and more") == ["bad-archive"]


def test_a_directory_means_its_record_files(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "b.PLANK.gz").write_bytes(gzip.compress(SOUND.encode()))
    for name in "a.plank", "notes.txt", ".hidden.plank":
        (tmp_path / name).write_text(SOUND)
    assert out("convert", tmp_path) == SOUND * 2


@pytest.mark.parametrize("text", ["", " \n\n", "[]"])
def test_input_with_no_games_says_so(text):
    assert "no games" in run("validate", input=text).stderr


JSON_GAME = '{"moves": ["RWB:Wb12"]}'


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "faults" / "json-after-text.plank").read_text(),
        f"{SOUND}{JSON_GAME}\n{SOUND}",
        f"{JSON_GAME}\n1. RBW:Bb12 2. Ra12 *\n",
        f'{SOUND}  {{ "result": "*", "moves" : [\n"RWB:Wb12"\n] }}\n',
        f"{DEAL}{JSON_GAME}\n{TWO} *\n",
    ],
)
def test_a_json_game_among_text_gets_a_warning(text):
    [found] = findings(text)
    assert (found["severity"], found["code"]) == ("warning", "stray-text")
    assert "looks like a JSON game" in found["message"]
    assert "RWB:Wb12" in line(text)


def test_the_moves_of_a_whole_game_on_a_hash_line():
    assert codes((CASES / "faults" / "moves-on-a-hash-line.plank").read_text()) == ["stray-text"]


def test_a_whole_json_game_among_text_is_named_for_what_it_is():
    found = findings(SOUND + out("convert", "--to", "json", input=SOUND))
    assert "looks like a JSON game" in found[0]["message"]


@pytest.mark.parametrize(
    "moves",
    ["1. RBW:Bb12 2. Ra12 1-0", " 3. Ra12", " RBW:Bb12 Ra12", " 3. A puts red on a12.", " 1-0", " two: 1. RBW:Bb12"],
)  # fmt: skip
def test_moves_on_a_hash_line_get_the_warning_of_a_percent_line(moves):
    [found] = findings(f"{TWO}\n#{moves}\n")
    assert found["code"] == "stray-text"
    assert findings(f"{TWO}\n%{moves}\n") == [found]


@pytest.mark.parametrize(
    "comment",
    ["# Ra12 was better", "# Class 1B, room a2", "# 1. Introduction", f"2. Ra12 {JSON_GAME}", '{"good" moves}'],
)  # fmt: skip
def test_a_comment_may_mention_moves(comment):
    assert codes(f"1. RBW:Bb12\n{comment}\n") == []
