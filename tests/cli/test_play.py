"""`play` from a pipe, and `generate`."""

import gzip

import pytest

from support import DEAL, WON, codes, json_lines, out, run, spawn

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


def test_nothing_typed_is_dropped_silently():
    assert "2. Ra12 {Gave up.} 0-1" in out(*PEOPLE, input="RBW:Bb12 Ra12 0-1 {Gave up.}\n")
    assert "left out" in run(*PEOPLE, input=f"{WON} 6. Bb11\n").stderr
    assert "left out" not in run(*PEOPLE, input=f"{WON} 1-0\n").stderr


def test_the_program_turns_down_a_draw_when_it_is_winning():
    result = run("play", "--seats", "best,human", "--deal", "rwbbbb/rrrwww", input="draw\n")
    assert "A prefers to play on" in result.stderr
    assert result.stdout.endswith(" *\n\n")


@pytest.mark.parametrize("ending", ["Wc12", "resign"])
def test_the_end_of_a_saved_game_can_be_taken_back(tmp_path, ending):
    path = tmp_path / "game.plank"
    run(*PEOPLE, "-o", path, input=f"RBW:Bb12 WBR:Rc11 Ra12 Wa11\n{ending}\n")
    assert "is over" in run("play", "--resume", path, input="undo\n").stderr
    assert path.read_text() == DEAL + WON.removesuffix(" 5. Wc12") + " *\n\n"


def test_undo_goes_back_past_the_programs_reply():
    text = out("play", "--deal", "rrwbbb/rrwwwb", "--seed", 1, input="RBW:Bb12\nundo\nundo\n")
    assert text.endswith("\n\n*\n\n")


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
def test_full_strength_wins_as_the_first_player(deal):
    text = out("play", "--seats", "best,strong", "--deal", deal, "--seed", 3)
    [game] = json_lines("convert", "--to", "json", input=text)
    assert game["result"] == "1-0"
    assert len(game["moves"]) <= (7 if deal.startswith("rrrr") else 13)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bot", ["random", "club"])
def test_generated_games_are_valid_and_follow_the_seed(players, bot):
    def games(seed, count=4):
        return out("generate", "--games", count, "--seed", seed, "--players", players, "--bot", bot)

    text = games(1)
    assert run("validate", "--strict", input=text).stderr.startswith("4 games")
    assert text.startswith(games(1, 2))
    assert out("position", input=text) != out("position", input=games(2))


def test_generated_games_do_not_depend_on_the_process():
    args = ["generate", "--games", 6, "--seed", 5, "--bot", "club", "--bot", "casual"]
    with spawn(*args, "--jobs", 2) as process:
        assert process.stdout.read().decode() == out(*args)


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "casual"), ("casual", "strong")])
def test_a_stronger_bot_wins_from_the_second_seat(weaker, stronger):
    text = out("generate", "--games", 12, "--seed", 1, "--bot", weaker, "--bot", stronger)
    assert int(out("filter", "--winner", "B", "--count", input=text)) >= 9


def test_seats_must_agree():
    run("generate", "--players", 3, "--deal", "rrwbbb/rrwwwb", status=2)
    run("play", "--seats", "human,club,club", "--deal", "rrwbbb/rrwwwb", status=2)
