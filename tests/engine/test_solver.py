"""`plank solve`."""

import signal
from random import Random

import pytest

import plank
from search_support import HARD, need_compiled
from support import CASES, SOUND, WON, codes, json_lines, out, run, spawn, table


def solved(*args, **options):
    return json_lines("solve", "--format", "json", *args, **options)


def assert_line_wins(answer):
    record = f'[Position "{answer["position"]}"] {" ".join(answer["line"])}'
    [game] = json_lines("convert", "--to", "json", input=record)
    assert game["moves"][-1]["mark"] == "#"
    assert game["moves"][-1]["seat"] in answer["winners"]
    assert sum(move["seat"] in answer["winners"] for move in game["moves"]) == answer["moves"]


@pytest.mark.slow
def test_the_solved_table_with_lines():
    rows = table("solved.tsv")
    answers = solved("--positions", "-", input="".join(row["position"] + "\n" for row in rows))
    assert [(a["outcome"], str(a["moves"])) for a in answers] == [
        (row["outcome"], row["moves"]) for row in rows
    ]
    for answer in answers:
        assert_line_wins(answer)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_lines_replay_to_their_wins(players):
    options = "--players", players, "--games", 40, "--max-moves", 44, "--seed", 1
    rng, games = Random(1), plank.parse_games(out("generate", *options))
    positions = (rng.choice([p for p in game.positions() if not p.winner]) for game in games)
    listing = "\n".join(map(str, positions))
    answers = [a for a in solved("--positions", "-", "--max-moves", 3, input=listing) if a["moves"]]
    assert {answer["outcome"] for answer in answers} == {"win", "loss"}
    for answer in answers:
        assert_line_wins(answer)


def test_a_limit_gives_unknown_and_how_far_it_looked():
    [answer] = solved("--deal", "rrwbbb/rrwwwb", "--max-moves", 4)
    assert [answer[key] for key in ("outcome", "moves", "line", "depth")] == [
        "unknown",
        None,
        [],
        4,
    ]
    assert solved("--position", HARD, "--time", 0)[0]["outcome"] == "unknown"
    assert "no player alone" in out("solve", "--deal", "rrwb/rwwb/rwbb", "--max-moves", 2)


@pytest.mark.slow
def test_a_small_table_changes_no_answer():
    assert solved("--deal", "rrwbbb/rrwwwb", "--memory", 1) == solved("--deal", "rrwbbb/rrwwwb")


def test_a_finished_game():
    [answer] = solved(input=WON)
    assert [answer[key] for key in ("outcome", "moves", "winners")] == ["loss", 0, ["A"]]


def test_every_move_is_graded():
    [answer] = solved("--at", 8, "--all-moves", CASES / "book-game.plank")
    grades = {grade["move"]: (grade["outcome"], grade["moves"]) for grade in answer["grades"]}
    assert sorted(grades) == sorted(out("moves", "--at", 8, CASES / "book-game.plank").split())
    assert grades.pop("Ra12") == ("loss", 2)
    assert set(grades.values()) == {("loss", 1)}
    [answer] = solved("--all-moves", "--max-moves", 4, input=SOUND)
    assert (answer["grades"][0]["outcome"], answer["grades"][0]["moves"]) == (
        "win",
        answer["moves"],
    )


def test_bad_positions_in_a_list_are_reported_and_the_rest_solved():
    listing = "nonsense\n\n- 12 ??????/?????? A 1\n- 12 rrrrwb/wwwbbb A 1"
    result = run("solve", "--positions", "-", input=listing, status=1)
    assert "<stdin>:1:1: error[bad-position]" in result.stderr
    assert "<stdin>:3:1: error[unknown-deal]" in result.stderr
    assert "A wins in 4 moves" in result.stdout
    assert codes("RBW:Bb12") == []
    assert "deal is unknown" in run("solve", input="RBW:Bb12", status=1).stderr


@pytest.mark.slow
def test_ctrl_c_gives_what_is_known():
    with spawn("solve", "--positions", "-", "--format", "json", "--time", 600) as process:
        process.stdin.write(f"- 12 rrrrwb/wwwbbb A 1\n{HARD}\n".encode())
        process.stdin.flush()
        assert b'"win"' in process.stdout.readline()
        with pytest.raises(Exception, match="timed out"):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        shown, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (130, b"")
    assert b'"unknown"' in shown


def test_mirror_images_share_a_line_of_text_but_not_of_json():
    question = "--deal", "rrrrwb/wwwbbb", "--all-moves", "--max-moves", 4
    lines = out("solve", *question).splitlines()[3:]
    assert lines[0] == "  WRB:Rb12       win      A wins in 4 moves; likewise BRW:Rb12"
    assert len(lines) == 5
    [answer] = solved(*question)
    assert sorted(each["move"] for each in answer["grades"]) == sorted(
        out("moves", *question[:2]).split()
    )


@pytest.mark.slow
def test_by_default_only_the_undecided_openings_are_left_unknown():
    need_compiled()
    [answer] = solved("--deal", "rrwbbb/rrwwwb", "--all-moves")
    unknown = {each["move"] for each in answer["grades"] if each["outcome"] == "unknown"}
    assert unknown == {"RWB:Ra12", "RWB:Bc12", "BWR:Ba12", "BWR:Rc12"}


@pytest.mark.slow
def test_one_of_three_may_never_be_able_to_win():
    text = out("solve", "--deal", "rrwb/rwwb/rwbb", "--time", 600)
    assert text.endswith("A: no player alone can force a win in any number of moves\n")
    assert out("solve", "--deal", "rrwb/rwwb/rwbb", "--max-moves", 14).endswith(" 14 moves\n")


@pytest.mark.parametrize(
    ("command", "english", "spanish"),
    [
        (["position"], "rbw.A./wbr..B 12 rrwbb/rrwww", "rab.A./bar..B 12 rrbaa/rrbbb"),
        (["moves"], "Wc12\n", "Bc12\n"),
        (["solve", "--max-moves", 1], "rbw.A./wbr..B", "rab.A./bar..B"),
    ],
)
def test_lang_sets_the_letters_and_the_default_is_the_game_s_own(command, english, spanish):
    in_english, in_spanish = (
        f"{text} A 3" for text in ("rbw.A./wbr..B 12 rrwbb/rrwww", "rab.A./bar..B 12 rrbaa/rrbbb")
    )
    assert english in out(*command, "--position", in_english)
    assert spanish in out(*command, "--position", in_spanish)
    assert spanish in out(*command, "--position", in_english, "--lang", "es")
    assert english in out("--lang", "en", *command, "--position", in_spanish)


def test_the_text_is_translated_and_the_json_is_not():
    question = "--lang", "es", "--at", 8, "--all-moves", CASES / "book-game.plank"
    text = out("solve", *question)
    assert "derrota para A: B gana en 2 jugadas\n" in text
    assert "  Ra12           derrota      B gana en 2 jugadas\n" in text
    assert solved(*question)[0]["outcome"] == "loss"
