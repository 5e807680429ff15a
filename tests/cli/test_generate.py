import re
import resource
import signal
import time
from itertools import pairwise

import pytest

from support import DEAL, ENVIRONMENT, EXAMPLES, WON, codes, json_lines, out, run, spawn

LEVELS = re.search(r"--bot \[(.*?)\]", out("generate", "--help"))[1].split("|")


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
    if stronger == "best" and "pure Python" in out("--version"):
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


@pytest.mark.parametrize("bot", ["random", "club"])
@pytest.mark.parametrize(
    "opening",
    [
        "RBW:Bb999999999 *",
        "rbw.A. -999999999 rrwbb/rrwwwb B 2",
        "- 999999999 rrrr/wwww/bbbb A 1",
        "- 12 rrwwbb/rrwwbb A 999999995",
    ],
)
def test_games_at_the_limits_can_be_read(opening, bot):
    games = generated(
        "--openings", "-", "--games", 3, "--bot", bot, "--max-moves", 14, input=opening
    )
    assert all(len(game["moves"]) > 3 for game in games)
    for line in out(
        "position", input=out("generate", "--openings", "-", input=opening)
    ).splitlines():
        run("moves", "--position", line)


def test_play_stays_on_rows_that_can_be_read():
    start = "--position", "- 999999999 rrwwbb/rrwwbb A 1"
    for seed in range(3):
        assert codes(out("play", "--seats", "random,random", "--seed", seed, *start)) == []


def test_spanish_games_are_the_same_games():
    options = "generate", "--seed", 1, "--games", 3, "--bot", "beginner", "--bot", "strong"
    spanish = out(*options, "--lang", "es")
    assert spanish.startswith(
        '[Evento "plank generate, semilla 1"]\n[Ronda "1"]\n[JugadorA "plank (principiante)"]\n'
        '[JugadorB "plank (fuerte)"]\n[Reparto "rrrbaa/rbbbaa"]\n[Resultado "0-1"]\n\n1. RAB:'
    )
    assert codes(spanish) == []
    assert out("position", "--lang", "en", input=spanish) == out("position", input=out(*options))
    assert out("filter", "--count", "--match", "Event=semilla", input=spanish) == "3\n"
    as_json = (json_lines(*options, "--to", "json", "--lang", each)[0] for each in ("en", "es"))
    assert len({(*game, *game["tags"]) for game in as_json}) == 1


@pytest.mark.parametrize("resumed_in", ["en", "es"])
def test_play_knows_a_level_by_its_spanish_name(tmp_path, resumed_in):
    path = tmp_path / "game.plank"
    run("play", "--seats", "human,beginner", "--lang", "es", "--deal", "rrbbaa/rrbbaa", "-o", path)
    assert path.read_text().startswith(
        '[Reparto "rrbbaa/rrbbaa"]\n[JugadorB "plank (principiante)"]'
    )
    run("play", "--resume", path, "--lang", resumed_in, input="RAB:Ab12\n")
    assert "2. " in path.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kept", "jobs", "number"),
    [
        ("games.plank", "games.partial-2.plank", 1, signal.SIGINT),
        ("games.json.gz", "games.partial.json.gz", 2, signal.SIGTERM),
        ("games.csv", "games.partial.csv", 1, signal.SIGHUP),
        ("games.csv", "games.partial.csv", 2, signal.SIGQUIT),
    ],
)
def test_finished_games_are_kept_when_it_is_stopped(tmp_path, name, kept, jobs, number):
    before = {name: "old", "games.partial.plank": "older"}
    for file, text in before.items():
        (tmp_path / file).write_text(text)
    options = "generate", "--seed", 1, "--jobs", jobs, "--games"
    with spawn(*options, 10**9, "-o", name, cwd=tmp_path, text=True) as process:
        deadline = time.monotonic() + 60
        while not any(each.stat().st_size > 999 for each in tmp_path.glob(".*")):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        process.send_signal(number)
        said = process.communicate()[1]
    assert process.returncode == 128 + number
    count = int(out("filter", "--count", tmp_path / kept))
    assert said == f"plank: stopped; the {count:,} finished games are in {kept}\n"
    assert out("position", tmp_path / kept) == out("position", input=out(*options, count))
    others = [each for each in tmp_path.iterdir() if each.name != kept]
    assert {each.name: each.read_text() for each in others} == before


@pytest.mark.slow
def test_a_full_disk_names_the_file(tmp_path):
    process = spawn(
        *("generate", "--games", 300, "--seed", 1, "-o", "games.plank"),
        cwd=tmp_path,
        env=ENVIRONMENT | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
    )
    assert process.communicate()[1] == b"plank: error: cannot write games.plank: file too large\n"
    assert list(tmp_path.iterdir()) == []
