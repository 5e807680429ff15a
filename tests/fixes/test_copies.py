"""`validate --compare` and `--ask`."""

import pytest

import plank
from support import findings, out, run

NAMES = '[PlayerA "Ana"] [PlayerB "Luis"]\n'
PLAYED = "ABR:Aa12 BAR:Ab11 BAR:Rc13 BRA:Rb10 Ba11 Bb12"
WITH_NOTE = "1. ABR:Aa12 2. BAR:Ab11 3. BAR:Rc13 4. BRA:Rb10 5. Bb12 0-1\n"
WITH_SLIP = "1. ABR:Aa12 2. BAR:Ab11 3. BAR:Rc13 4. BRA:Rb19 5. Ba11 6. Bb12 0-1\n"
FIX = "validate", "--fix", "--unsafe-fixes"


def saved(folder, *texts):
    paths = [folder / f"{name}.plank" for name in "abc"[: len(texts)]]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    return paths


def moves_in(path):
    games = plank.read_games(path, on_error=lambda error: None)
    return [" ".join(map(str, game.moves)) for game in games]


def played(text=PLAYED):
    return [" ".join(map(str, next(plank.parse_games(text)).moves))]


@pytest.mark.parametrize(
    "other",
    [
        NAMES + WITH_SLIP,
        NAMES + PLAYED,
        NAMES + WITH_SLIP.replace("Rb19", "Rb1O"),
        NAMES + WITH_SLIP.replace("Ab11", "A11b"),
        '[JugadorA " ANA"] [JugadorB "Luís"] [Fecha "25/12/2026"] [Round "1"]\n' + WITH_SLIP,
        'PlayerA,PlayerB,move,comment\nAna,Luis,BWR:Ba12\n,,WBR:Bb11\n,,WBR:Rc13\n,,Wa11\n,,WRB:Rb10\n,,Wb12#\n',
    ],
)  # fmt: skip
def test_the_one_game_that_explains_both_copies_is_written_in_each(tmp_path, other):
    paths = saved(tmp_path, NAMES + WITH_NOTE, other)
    run(*FIX, "--compare", "--strict", tmp_path)
    assert [moves_in(path) for path in paths] == [played()] * 2
    assert "5. Ba11 {faltaba: se añadió después} 6. Bb12 0-1" in paths[0].read_text("utf-8")


def test_without_unsafe_fixes_the_copies_are_only_reported(tmp_path):
    texts = NAMES + WITH_NOTE, NAMES + PLAYED
    paths = saved(tmp_path, *texts)
    result = run("validate", "--fix", "--compare", "--format", "concise", *paths)
    assert result.stdout == (
        f"{paths[0]}:2:52: warning[copies-differ]: the copy in {paths[1]} first differs at move 5, "
        "where it has Ba11; a move by A seems to be missing before move 5\n"
    )
    assert "--fix --unsafe-fixes would mend 1 finding" in result.stderr
    assert tuple(path.read_text() for path in paths) == texts


def test_a_missing_last_move_comes_from_the_other_copy():
    text = f"{NAMES}{PLAYED.removesuffix(' Bb12')} 0-1\n\n{NAMES}{WITH_SLIP}"
    games = plank.parse_games(out(*FIX, "--compare", input=text))
    assert [game.end.winner for game in games] == ["B", "B"]


def test_a_copy_that_stops_early_vouches_for_the_moves_that_it_has():
    head = f'{NAMES}[Deal "bbbaaa/rrrrba"]\n'
    start = "RBA:Ra12 BRA:Ac13 Rb13 ARB:Rb14 RBA:Bb15 Ac12 ABR:Bb16 RAB:Bc17 Aa14 Bb12 Ac15"
    whole = f"{start} BRA:Rb18 Bb15-a13 1-0"
    text = f"{head}{whole.replace('RBA:Bb15 ', '')}\n\n{head}{start}\n"
    result = run(*FIX, "--compare", input=text)
    assert [len(game.moves) for game in plank.parse_games(result.stdout)] == [13, 11]
    assert "this copy stops after move 11, but another goes on" in result.stderr


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("", ""),
        ('[PlayerA "Ana"]', '[PlayerA "Ana"]'),
        ('[PlayerA "?"] [PlayerB "?"]', '[PlayerA "?"] [PlayerB "?"]'),
        (NAMES, '[PlayerA "Luis"] [PlayerB "Ana"]'),
        (NAMES + '[Round "1"]', NAMES + '[Round "2"]'),
        (NAMES + '[Date "2026-12-25"]', NAMES + '[Date "26/12/2026"]'),
    ],
)
def test_records_of_other_games_are_not_copies(one, other):
    text = f"{one}\n{WITH_NOTE}\n{other}\n{PLAYED} 0-1\n"
    assert out(*FIX, "--compare", input=text) == text
    assert findings(text, "--compare") == []


def test_a_record_without_a_round_is_not_compared_if_it_could_be_of_two():
    rounds = "".join(f'{NAMES}[Round "{each}"] {PLAYED} 0-1\n\n' for each in "12")
    assert findings(rounds + NAMES + WITH_NOTE, "--compare") == []


def test_a_result_without_moves_is_no_copy():
    assert findings(f"{NAMES}0-1\n\n{NAMES}{PLAYED} 0-1\n\n{NAMES}*\n", "--compare") == []


def test_unfinished_copies_are_not_joined_into_a_longer_game():
    text = f"{NAMES}RBW:Bb12 Ra12 *\n\n{NAMES}RBW:Bb12 Wc12 *\n"
    assert [each["fixes"] for each in findings(text, "--compare")] == [[], []]
    [found] = findings(text.replace("Wc12", "Ra12 Wc12"), "--compare")
    assert found["message"].startswith("this copy stops after move 2")


def test_two_copies_of_a_resignation_stay_as_they_are():
    text = f"{NAMES}{WITH_NOTE}\n" * 2
    assert out(*FIX, "--compare", input=text) == text
    text = f"{NAMES}{WITH_NOTE}\n{NAMES}{WITH_NOTE.replace('Rb10', 'Rb19')}"
    games = plank.parse_games(out(*FIX, "--compare", input=text))
    assert [len(game.moves) for game in games] == [5, 5]


@pytest.mark.parametrize(
    ("other", "difference"),
    [
        ("1. ABR:Aa12 2. BAR:Ab11 3. Rc12 4. Bb12 5. Rc11 *", "first differs at move 3, where it has"),
        ('[Deal "aaaabb/bbrrrr"] 1. ABR:Aa12 2. Rc12 3. Bb12 *', "first differs at move 2"),
    ],
)  # fmt: skip
def test_records_that_cannot_be_one_game_are_left_and_reported(other, difference):
    text = f"{NAMES}{WITH_SLIP}\n{NAMES}{other}\n"
    assert out(*FIX, input=text) != text
    assert out(*FIX, "--compare", input=text, status=1) == text
    reports = [each for each in findings(text, "--compare") if each["code"] == "copies-differ"]
    assert [each["game"] for each in reports] == [1, 2]
    assert reports[1]["message"].startswith(f"the copy in game 1 {difference}")


@pytest.mark.parametrize(
    ("one", "other", "message"),
    [
        ("RBW:Bb12 Ra12 1-0", "RBW:Bb12 Ra12 0-1", "gives 0-1"),
        ('[Deal "rrwbbb/rrwwwb"] RBW:Bb12 *', '[Deal "rrwwbb/rrwwbb"] RBW:Bb12 *', "another start"),
        ("RBW:Bb12 Ra12 *", "RBW:Bb12 Wc12 *", "where it has Wc12"),
        ("1. RBW:Bb12 2. Ra12 *", "1. RBW:Bb12 2. Zzz9 *", "cannot be read at move 2"),
    ],
)
def test_copies_that_differ_are_not_made_alike_by_a_guess(one, other, message):
    text = f"{NAMES}{one}\n\n{NAMES}{other}\n"
    assert out(*FIX, "--compare", input=text, status=None) == text
    assert message in findings(text, "--compare")[0]["message"]


@pytest.mark.slow
def test_jobs_change_nothing(tmp_path):
    saved(tmp_path, NAMES + WITH_NOTE, NAMES + WITH_SLIP)
    one, two = (run(*FIX, "--compare", "--diff", "-j", n, tmp_path, status=1) for n in "12")
    assert one.output == two.output and one.stdout.count("\n+1. ") == 2


# Asking

TWO_WAYS = "1. RBW:Bb12 2. Wa12 *\n"


@pytest.mark.parametrize(
    ("typed", "answers", "meant"),
    [
        (TWO_WAYS, "2\n", "1. RBW:Bb12 2. Wc12 {typed as Wa12} *\n"),
        (TWO_WAYS, "77\nhm\nRb12\nwc12\n", "1. RBW:Bb12 2. Wc12 {typed as Wa12} *\n"),
        (TWO_WAYS, "RWB:Wb13\n", "1. RBW:Bb12 2. RWB:Wb13 {typed as Wa12} *\n"),
        (TWO_WAYS, "\n", TWO_WAYS),
        (TWO_WAYS, "skip\n1\n", TWO_WAYS),
        (TWO_WAYS, "", TWO_WAYS),
        (
            WITH_NOTE,
            "5. Ba11\n",
            WITH_NOTE.replace("5.", "5. Ba11 {faltaba: se añadió después} 6."),
        ),
        ("1. RBW:Bb12 2. Zzz9 3. Wc12", "Ra12\n", "1. RBW:Bb12 2. Ra12 {typed as Zzz9} 3. Wc12"),
        ("move\nRBW:Bb12\nRb12\n", "1\n", "move\nRBW:Bb12\nRa12\n"),
        (
            "RBW:Bb12 Ra19 WBR:Rc11 Bb17",
            "Ra12\nBb11\n",
            "RBW:Bb12 Ra12 {typed as Ra19} WBR:Rc11 Bb11 {typed as Bb17}",
        ),
    ],
)
def test_an_answer_is_a_number_a_move_or_nothing(tmp_path, typed, answers, meant):
    [path] = saved(tmp_path, typed)
    run("validate", "--fix", "--ask", path, input=answers, status=int(typed == meant))
    assert path.read_text("utf-8") == meant


def test_only_what_is_still_open_is_asked(tmp_path):
    [path] = saved(tmp_path, f"{WITH_SLIP}\n{TWO_WAYS}\n{TWO_WAYS}")
    result = run(*FIX, "--ask", "--game", "1,3", path, input="1\n")
    assert result.stderr.count("Type a number") == 1
    assert moves_in(path) == [*played(), "RBW:Bb12 Ra12"]


@pytest.mark.parametrize("text", ['[Players "3"] 0-1', '[Result "1-0"] 0-1'])
def test_a_move_is_no_answer_for_a_record_that_has_none(tmp_path, text):
    [path] = saved(tmp_path, text)
    run("validate", "--fix", "--ask", path, input="RBW:Bb12\n", status=1)
    assert path.read_text() == text


def test_a_question_shows_the_numbers_that_were_typed(tmp_path):
    [path] = saved(tmp_path, "1. RBW:Bb12 2. Ra12 4. WBR:Wa11 5. Bb11")
    shown = run("validate", "--fix", "--ask", path, status=1).stderr
    assert "From here the record has 4. WBR:Wa11 5. Bb11\n   1  add " in shown


def test_an_answer_about_one_copy_settles_the_other(tmp_path):
    paths = saved(tmp_path, f"{NAMES}RBW:Bb12 Wa12 *", f"{NAMES}RBW:Bb12 Rc12 *")
    result = run(*FIX, "--compare", "--ask", "--strict", tmp_path, input="Wc12\n")
    assert result.stderr.count("Type a number") == 1
    assert [moves_in(path) for path in paths] == [["RBW:Bb12 Wc12"]] * 2


def test_a_valid_copy_of_another_game_gets_no_story():
    text = f"{NAMES}{PLAYED} 0-1\n\n{NAMES}RBW:Bb12 *\n"
    assert [each["fixes"] for each in findings(text, "--compare")] == [[], []]


@pytest.mark.parametrize("options", [["--ask", "a.plank"], ["--fix", "--ask"]])
def test_asking_needs_a_file_to_fix(options):
    assert "--ask needs" in run("validate", *options, input=TWO_WAYS, status=2).stderr


@pytest.mark.slow
def test_ctrl_c_keeps_the_answers_already_given(terminal, tmp_path):
    paths = saved(tmp_path, f"{WITH_NOTE}\n{TWO_WAYS}", TWO_WAYS)
    asking = terminal(f"plank validate --fix --ask {tmp_path}")
    asking.shows("Type a number")
    for line in " 12 | aA | b  | r  |", "From here the record has", "1  add ":
        asking.shows(line)
    asking.shows("2  write Wc12", "5. Ba11\r")
    asking.ends(130, "\x03")
    assert moves_in(paths[0]) == played()
    assert paths[0].read_text("utf-8").endswith(TWO_WAYS) and paths[1].read_text() == TWO_WAYS


def test_two_copies_with_a_line_are_not_explained_by_a_resignation(tmp_path):
    game = NAMES + "1. RAB:Ab12 2. BAR:Rc11 3. Ra12 4. {} 5. Bc12 1-0\n"
    saved(tmp_path, game.format("Ba11"), game.format("Ab11"))
    said = run("validate", "--compare", "--format", "concise", tmp_path).stdout
    assert said.count("first differs at move 4") == 2
    assert "missing" not in said
