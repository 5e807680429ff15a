import pytest

import plank
from support import CASES, DEAL, SOUND, WON, json_lines, out, random_game, run, written

GAMES = (
    f'[Round "1"] [PlayerA "Ana"] {DEAL}{WON}\n'
    '[Round "2"] [PlayerA "Luis"] [Deal "rbaaaa/rrrbbb"] 1. BAR:Ab3 2. RBA:Ra2 0-1\n'
    '[Round "3"] [PlayerA "Anabel"] [Players "4"] 1. WBR:Bb3 2. RBW:Ra4 3. Rc3 1-0\n'
    '[Round "4"] [Players "3"] 1. RWB:Wb12 draw\n'
)


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ([], "1234"),
        (["--tag", "playera=Ana"], "1"),
        (["--tag", "PlayerA=Ana", "--tag", "Round=2"], ""),
        (["--tag", "Deal=rwbbbb/rrrwww"], "2"),
        (["--match", "PlayerA=^Ana"], "13"),
        (["--winner", "A"], "13"),
        (["--winner", "c"], "3"),
        (["--result", "draw", "--result", "0-1"], "24"),
        (["--players", 2, "--invert"], "34"),
        (["--deal", "bbbwrr/rrwwwb"], "1"),
        (["--min-moves", 2, "--max-moves", 3], "23"),
        (["--opening", "RBW:b12"], "123"),
        (["--opening", "1. RBW:Bb12 2. WBR:Rc11"], "13"),
        (["--game", "1,3-"], "134"),
        (["--game", "2-3", "--winner", "B"], "2"),
        (["--reaches", "wbr.A./rbwB.. -5 rrwbb/rrwww A 9"], "1"),
        (["--reaches", "wbr.A./rbwB.. 1 rrwbb/rrwww B"], ""),
        (["--reaches", "rbw.A. 1 ?????/?????? B"], "12"),
    ],
)
def test_conditions(options, rounds):
    games = json_lines("convert", "--to", "json", input=out("filter", *options, input=GAMES))
    assert "".join(game["tags"]["Round"] for game in games) == rounds
    assert out("filter", "--count", *options, input=GAMES) == f"{len(rounds)}\n"


@pytest.mark.parametrize(
    "options",
    [["--tag", "x"], ["--match", "a=("], ["--game", "3-1"], ["--opening", "Ra12"], ["--split", 2]],
)
def test_bad_options(options):
    run("filter", *options, status=2)


@pytest.mark.slow
def test_unique_sees_through_mirrors_rows_notations_and_notes(tmp_path):
    (tmp_path / "0.plank").write_text(written(map(random_game, range(60))))
    expected = out("filter", "--unique", tmp_path)
    assert int(out("filter", "--count", input=expected)) > 50
    for number, options in enumerate(
        [
            "--mirror left-right --to json --drop comments",
            "--mirror top-bottom --renumber top --to words --lang es",
            "--mirror top-bottom --mirror left-right --to csv --drop tags",
        ],
        1,
    ):
        run("convert", *options.split(), tmp_path / "0.plank", "-o", tmp_path / f"{number}.plank")
    assert out("filter", "--unique", tmp_path) == expected


def test_renamed_colours_repeat_only_on_request():
    [one] = plank.parse_games(text := written([random_game(3)]))
    start = plank.Position(str(one.start).translate(str.maketrans("rwb", "wbr")))
    moves = [str(move).translate(str.maketrans("RWB", "WBR")) for move in one.moves]
    other = str(plank.Game(start, moves))
    text += out("convert", "--mirror", "left-right", "--renumber", "top", input=other)
    assert out("filter", "--unique", "--count", input=text) == "2\n"
    assert out("filter", "--rename-colours", "--count", input=text) == "1\n"


def test_a_different_deal_or_move_is_no_repeat():
    text = SOUND + SOUND.replace("rrwbbb/rrwwwb", "rrwwbb/rrwwbb") + SOUND.replace("Rc11", "Wa11")
    assert out("filter", "--unique", input=text + SOUND) == text


def test_split(tmp_path):
    run("filter", "--split", 25, "-o", tmp_path / "part.plank.gz", CASES / "legal.plank")
    counts = {path.name: int(out("filter", "--count", path)) for path in tmp_path.iterdir()}
    assert counts == {"part-0001.plank.gz": 25, "part-0002.plank.gz": 25, "part-0003.plank.gz": 10}
    assert out("filter", tmp_path) == out("filter", CASES / "legal.plank")


@pytest.mark.parametrize(
    ("source", "rejected"),
    [
        (
            f'{SOUND}[event  "x"]\n1) rbw:rb12 {{é}} *\n{SOUND}',
            '[event  "x"]\n1) rbw:rb12 {é} *\n\n',
        ),
        ("game;move\n1;RBW:Bb12\n2;Ra12\n3;RBW:Bb12\n", "game;move\n2;Ra12\n"),
    ],
)
def test_rejects_are_saved_as_written(tmp_path, source, rejected):
    assert out("filter", "--count", "--rejects", tmp_path / "bad", input=source, status=1) == "2\n"
    assert (tmp_path / "bad").read_text("utf-8") == rejected


def test_rejects_without_results_stay_apart(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.plank").write_text("RBW:Rb12")
    run("filter", "--rejects", tmp_path / "bad", tmp_path, status=1)
    assert "2 games" in run("validate", tmp_path / "bad", status=1).stderr


def test_stats():
    [figures] = json_lines(
        "stats", "--format", "json", input=GAMES + GAMES.partition("\n[Round")[0]
    )
    assert figures["results"] == {"0-1": 1, "1-0": 3, "1/2-1/2": 1}
    assert [
        (row["players"], row["seat"], row["wins"], row["score"]) for row in figures["seats"]
    ] == [
        *((2, "A", 2, 0.6667), (2, "B", 1, 0.3333)),
        *((3, seat, 0, 0.3333) for seat in "ABC"),
        *((4, "A+C", 1, 1), (4, "B+D", 0, 0)),
    ]
    assert [(row["deal"], row["games"]) for row in figures["deals"]] == [
        ("rrwbbb/rrwwwb", 2),
        ("rwbbbb/rrrwww", 1),
    ]
    assert [(row["name"], row["wins"], row["losses"]) for row in figures["players"]] == [
        ("Ana", 2, 0),
        ("Anabel", 1, 0),
        ("Luis", 0, 1),
    ]
    assert [row["games"] for row in figures["openings"]] == [3, 1]
    assert out("filter", "-c", "--opening", figures["openings"][0]["opening"], input=GAMES) == "2\n"
    lengths = figures["lengths"]
    assert [lengths[key] for key in ("total", "min", "median", "mean", "max")] == [16, 1, 3, 3.2, 5]


def test_stats_as_text():
    text = out("stats", CASES / "legal.plank")
    assert text.startswith("60 games")
    assert "#" * 40 in text
    assert out("stats") == "0 games, 0 moves\n"
