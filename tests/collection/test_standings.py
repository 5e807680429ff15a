import csv
import io

import pytest

from support import json_lines, out, run


def game(result, *names):
    tags = "".join(f'[Player{seat} "{name}"]' for seat, name in zip("ABCD", names, strict=False))
    return f"{tags} RBW:Bb12 {result}\n"


def table(text, *keys, options=()):
    [figures] = json_lines("standings", "--format", "json", *options, input=text)
    return [tuple(player[key] for key in keys) for player in figures["players"]]


ROUND_ROBIN = (
    game("1-0", "Ana", "Bea")
    + game("draw", "Ana", "Cris")
    + game("0-1", "Ana", "Dani")
    + game("1-0", "Bea", "Cris")
    + game("draw", "Bea", "Dani")
    + game("1-0", "Cris", "Dani")
    + game("1-0", "Dani", "Eva")
)


def test_points_and_the_tie_break():
    keys = "rank", "name", "games", "wins", "draws", "losses", "points", "tiebreak"
    assert table(ROUND_ROBIN, *keys) == [
        (1, "Dani", 4, 2, 1, 1, 2.5, 1.5 + 1.5 / 2 + 0),
        (2, "Cris", 3, 1, 1, 1, 1.5, 2.5 + 1.5 / 2),
        (3, "Bea", 3, 1, 1, 1, 1.5, 1.5 + 2.5 / 2),
        (4, "Ana", 3, 1, 1, 1, 1.5, 1.5 + 1.5 / 2),
        (5, "Eva", 1, 0, 0, 1, 0, 0),
    ]


def test_three_and_four_players():
    three = game("draw", "Cris", "Bea", "Ana") + game("0-1-0", "Ana", "Bea", "Cris")
    assert table(three, "rank", "name", "points") == [
        (1, "Bea", 1.3333),
        (2, "Ana", 0.3333),
        (2, "Cris", 0.3333),
    ]
    four = game("0-1", "A", "B", "C", "D") + game("draw", "A", "B", "C", "D")
    assert table(four, "name", "points") == [("B", 1.5), ("D", 1.5), ("A", 0.5), ("C", 0.5)]
    assert table(game("1-0", *"XYXY"), "name", "games", "points") == [("X", 1, 1), ("Y", 1, 0)]


def test_the_cross_table():
    assert table(ROUND_ROBIN, "cross", options=["--cross"])[0] == ([None, 0, 0.5, 1, 1],)
    lines = out("standings", "--cross", input=ROUND_ROBIN).splitlines()
    assert lines[2].split() == ["2", "Cris", "1", "x", "0", "0.5", ".", "1.5", "3.25"]
    sheet = out("standings", "--cross", "--format", "csv", input=ROUND_ROBIN)
    assert next(csv.DictReader(io.StringIO(sheet)))["Bea"] == "0.5"


def test_games_that_do_not_count_are_said():
    text = game("*", "A", "B") * 2 + game("1-0", "A") + game("1-0", "?", "B") + game("0-1", *"aA")
    [figures] = json_lines("standings", "--format", "json", input=text)
    keys = "games", "unfinished", "unnamed", "self_play", "players"
    assert [figures[key] for key in keys] == [0, 2, 2, 1, []]
    assert "2 unfinished games are left out." in out("standings", input=text)
    assert "2 games without" in run("standings", "--format", "csv", input=text).stderr


def test_seats_that_never_change_are_said():
    assert "Nobody changed seats" in out("standings", input=game("1-0", "A", "B"))
    assert "seat A is worth" in out("standings", input=game("1-0", *"AB") + game("1-0", *"BA"))


@pytest.mark.parametrize("command", ["standings", "stats"])
def test_one_person_under_several_spellings(command):
    names = ["JOSÉ LUIS", "José Luis", "Jose\u0301\xa0 Luis ", "Jose Luis"]
    text = "".join(game("1-0", name, "Eva") for name in names)
    [figures] = json_lines(command, "--format", "json", input=text)
    games = {player["name"]: player["games"] for player in figures["players"]}
    assert games == {"José Luis": 3, "Jose Luis": 1, "Eva": 4}
    assert "'José Luis' and 'Jose Luis' differ" in run(command, input=text).stderr


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Ana 2", "Ana 2"),
        ("Mar", "Mar"),
        ('Pérez, \\"Ana\\"', 'Pérez, "Ana"'),
        ("=1+1", "'=1+1"),
        ("@ana", "'@ana"),
        ("007", "'007"),
        ("Mar 5", "'Mar 5"),
        ("True", "'True"),
        ("a;=1+1; b", "a;'=1+1; b"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, cell):
    sheet = out("standings", "--cross", "--format", "csv", input=game("1-0", name, "Eva"))
    header, first, _second = csv.reader(io.StringIO(sheet))
    assert header[-2] == first[1] == cell


def test_the_output_s_name_gives_the_format(tmp_path):
    run("standings", "--bom", "-o", path := tmp_path / "table.csv", input=ROUND_ROBIN)
    assert path.read_text("utf-8").startswith("\ufeffrank,name,games,wins,draws,losses,points,")


def test_a_name_cannot_act_on_the_terminal():
    assert "\\x1b[2J" in out("standings", input=game("1-0", "\x1b[2J", "Eva"))
