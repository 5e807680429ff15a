from itertools import pairwise

import pytest

from plank._engine.playing.bots import LEVELS
from plank._rules.core import IS_COMPILED
from support import DEAL, ENVIRONMENT, EXAMPLES, WON, codes, json_lines, out, run, spawn


def generated(*options, **settings):
    text = out("generate", "--seed", 1, *options, **settings)
    assert codes(text) == []
    return json_lines("convert", "--to", "json", input=text)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bot", ["random", pytest.param("club", marks=pytest.mark.slow)])
def test_generated_games_are_valid_and_follow_the_seed(players, bot):
    def games(seed, count=4):
        return out("generate", "--games", count, "--seed", seed, "--players", players, "--bot", bot)

    text = games(1)
    assert run("validate", "--strict", input=text).stderr.startswith("4 games")
    assert text.startswith(games(1, 2))
    assert out("position", input=text) != out("position", input=games(2))


@pytest.mark.slow
def test_generated_games_do_not_depend_on_the_process():
    args = ["generate", "--games", 6, "--seed", 5, "--bot", "club", "--bot", "casual"]
    with spawn(*args, "--jobs", 2) as process:
        assert process.stdout.read().decode() == out(*args)


@pytest.mark.parametrize(("weaker", "stronger"), [("random", "casual"), ("casual", "strong")])
@pytest.mark.slow
def test_a_stronger_bot_wins_from_the_second_seat(weaker, stronger):
    text = out("generate", "--games", 12, "--seed", 1, "--bot", weaker, "--bot", stronger)
    assert int(out("filter", "--winner", "B", "--count", input=text)) >= 9


@pytest.mark.slow
def test_generated_games_do_not_depend_on_the_core():
    args = ["generate", "--seed", 2, "--bot", "best", "--bot", "strong", "--max-moves", 2]
    args += ["--position", "bwrA.. 12 rrbbb/rrwwwb B 2"]
    with spawn(*args, env=ENVIRONMENT | {"PLANK_PURE": "1"}) as process:
        assert process.stdout.read().decode() == out(*args)


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_outplays_the_one_below_from_the_fair_starts(weaker, stronger):
    if stronger == "best" and not IS_COMPILED:
        pytest.skip("this takes minutes without the compiled search")
    starts = "--openings", EXAMPLES / "fair-starts.txt", "--paired", "--max-moves", 40
    games = generated(*starts, "--games", 12, "--bot", stronger, "--bot", weaker)
    wins = [game["result"] == win for game, win in zip(games, ["1-0", "0-1"] * 6, strict=True)]
    assert sum(wins) >= 8


def test_seats_must_agree():
    run("generate", "--players", 3, "--deal", "rrwbbb/rrwwwb", status=2)


@pytest.mark.parametrize(("bots", "sittings"), [(2, 2), (3, 3), (4, 2)])
def test_paired_games_share_a_deal_and_change_sides(bots, sittings):
    seats = ["--bot", "beginner", "--bot", "random"] + ["--bot", "random"] * (bots - 2)
    tags = [game["tags"] for game in generated(*seats, "--paired", "--games", 2 * sittings)]
    assert [each["Deal"] == tags[0]["Deal"] for each in tags] == [True] * sittings + [
        False
    ] * sittings
    sides = [list(each.values()).index("plank (beginner)") % sittings for each in tags[:sittings]]
    assert sorted(sides) == list(range(sittings))


def test_half_a_pair_is_remarked_on():
    assert "takes 4 games" in run("generate", "--paired", "--games", 3).stderr


def test_openings_as_a_list():
    listing = "# Mine\nbwrA.. 12 rrbbb/rrwwwb B 2\n\nrrbaaa/rrbbba\n"
    tags = [game["tags"] for game in generated("--openings", "-", "--paired", input=listing)]
    starts = [each.get("Position") or each["Deal"] for each in tags]
    assert starts == ["bwrA.. 12 rrbbb/rrwwwb B 2"] * 2 + ["rrwbbb/rrwwwb"] * 2


def test_openings_as_records_keep_their_moves_and_get_a_deal_that_fits():
    records = f"{DEAL}RBW:Bb12 *\n\nRBW:Bb12 RBW:Bb13 RBW:Ra14 RBW:Wc15 *"
    games = generated("--openings", "-", "--games", 4, "--bot", "casual", input=records)
    assert [game["tags"]["Deal"].count("bb/") for game in games[1::2]] == [1, 1]
    assert [game["moves"][3]["move"] for game in games[1::2]] == ["RBW:Wc15"] * 2
    assert [game["tags"]["Deal"] for game in games[::2]] == ["rrwbbb/rrwwwb"] * 2


@pytest.mark.parametrize(
    ("text", "status", "complaint"),
    [
        ("rrrrrr/wwwbbb\nrrwbbb/rrwwwb", 1, "<stdin>:1:1: error[bad-deal]"),
        ("RBW:Bb12 Bb12", 1, "error[square-taken]"),
        (WON, 1, "already won"),
        ("", 2, "no openings"),
        ("rrwbbb/rrwwwb\nrrrr/wwww/bbbb", 2, "different numbers of players"),
    ],
)
def test_bad_openings_stop_the_match_before_it_starts(text, status, complaint):
    result = run("generate", "--openings", "-", input=text, status=status)
    assert complaint in result.stderr
    assert not result.stdout


def test_the_openings_are_never_written_over(tmp_path):
    path = tmp_path / "openings.txt"
    path.write_text("rrwbbb/rrwwwb")
    run("generate", "--openings", path, "-o", path, status=2)
    assert path.read_text() == "rrwbbb/rrwwwb"
