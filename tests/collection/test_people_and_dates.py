"""The conditions of `filter` on players and dates, and splitting by them."""

import pytest

from support import json_lines, out, run

GAMES = """\
[Round "1"] [Date "2026.01.31"] [PlayerA "Ana"] [PlayerB "José"] 1-0
[Round "2"] [Date "25/12/2026"] [PlayerA "Jose\u0301 "] [PlayerB "ANA"] 1-0
[Round "3"] [Date "2026.??.??"] [PlayerA "Anabel"] [PlayerC "Jose"] [PlayerD "ana"] 0-1
[Round "4"] [Fecha "1 de febrero de 2027"] [JugadorA "Ana"] draw
[Round "5"] *
"""


def rounds(text):
    found = json_lines("convert", "--to", "json", input=text)
    return "".join(game["tags"]["Round"] for game in found)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--played-by", " ana"], "1234"),
        (["--played-by", "JOSÉ", "--played-by", "Anabel"], "123"),
        (["--won-by", "Ana"], "13"),
        (["--won-by", "Jose"], ""),
        (["--tag", "PlayerB=Ana"], ""),
        (["--tag", "PlayerA=Ana"], "14"),
        (["--since", "2026"], "1234"),
        (["--until", "2026"], "123"),
        (["--since", "2026-01-31", "--until", "25 Dec 2026"], "12"),
        (["--since", "2026-02", "--until", "2026-12-24"], ""),
        (["--since", "01/02/2027", "--date-order", "dmy"], "4"),
        (["--date-order", "mdy", "--until", "02/01/2026"], "1"),
        (["--since", "2026-06", "--invert"], "135"),
    ],
)
def test_conditions(options, expected):
    assert rounds(out("filter", *options, input=GAMES)) == expected


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        (["--played-by", "Jose"], 0, "'Jose' and 'José' differ only by an accent"),
        (["--since", "2026-06"], 0, "1 game is taken to be outside the dates"),
        (["--tag", "Date>=2026"], 0, "--since"),
        (["--tag", "Date>2026"], 2, "--since"),
        (["--tag", "Round!=2"], 0, "no tag can be called 'Round!'"),
        (["--since", "03/04/2026"], 2, "--date-order dmy"),
        (["--until", "2026-13-45"], 2, "is not a date"),
        (["--since", "2027", "--until", "2026"], 2, "later than"),
        (["--split-by", "Round"], 2, "needs -o"),
        (["--split-by", "Round", "-o", "."], 2, "not a folder"),
    ],
)
def test_what_could_be_missed_is_said(options, status, said):
    assert said in run("filter", *options, input=GAMES, status=status).stderr


def test_a_game_s_ambiguous_date_needs_an_order():
    text = '[Round "1"] [Date "03/04/2026"] *'
    assert "--date-order" in run("filter", "--since", "2026-04", input=text, status=2).stderr
    assert rounds(out("filter", "--since", "2026-04", "--date-order", "dmy", input=text)) == "1"


def parts(folder):
    return {path.name: rounds(path.read_bytes()) for path in folder.iterdir()}


def test_split_by_player(tmp_path):
    run("filter", "--split-by", "player", "-o", tmp_path / "p.plank.gz", input=GAMES)
    assert parts(tmp_path) == {
        "p-Ana.plank.gz": "1234",
        "p-José.plank.gz": "12",
        "p-Jose.plank.gz": "3",
        "p-Anabel.plank.gz": "3",
        "p-unknown.plank.gz": "5",
    }


def test_a_tag_never_chooses_a_folder_or_another_group_s_file(tmp_path):
    values = ["a/b", "A\\\\B", "a-b-2", "../..", "unknown", "é" * 300, "é" * 301, "a/b", "x.gz"]
    text = "".join(f'[Round "{n}"] [Site "{value}"] *\n' for n, value in enumerate(values))
    (folder := tmp_path / "out").mkdir()
    run("filter", "--split-by", "site", "-o", folder / "s", input=text)
    assert list(tmp_path.iterdir()) == [folder]
    assert parts(folder) == {
        "s-a-b": "07",
        "s-A-B-2": "1",
        "s-a-b-2-2": "2",
        "s-unknown": "3",
        "s-unknown-2": "4",
        f"s-{'é' * 40}": "5",
        f"s-{'é' * 40}-2": "6",
        "s-x-gz": "8",
    }


def test_no_group_takes_the_place_of_an_input(tmp_path):
    (path := tmp_path / "r-3.plank").write_text(GAMES, "utf-8")
    run("filter", "--split-by", "Round", "-o", tmp_path / "r.plank", path, status=2)
    assert parts(tmp_path) == {"r-3.plank": "12345"}


def test_stats_says_when_it_shows_only_the_top_ten():
    text = "".join(f'[PlayerA "{n}"] *\n' for n in range(11))
    assert "Only the top 10 of 11" in out("stats", input=text)
    assert "Only" not in out("stats", "--top", 0, input=text) + out("stats", input=GAMES)
