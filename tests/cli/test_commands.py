"""The rules that hold in every command. A new command is held to them without a word here.

These tests use private names, since they ask Click for the commands and their options, so that
none can be left out.
"""

import json
import re
import shlex
from pathlib import Path

import click
import pytest
from plank.cli.main import COMMANDS, JOBS, plank

from support import DEAL, SOUND, WON, out, run

GAMES = [
    f'[Event "E{number}"]\n[PlayerA "Ana"]\n[PlayerB "Luis"]\n{DEAL}{WON}# 1-0\n\n'
    for number in range(1, 6)
]
NEEDED = {
    "edit": ["--set", "Round=1"],
    "sort": ["--by", "Event"],
    "perft": [1],
    "solve": ["--at", 4, "--max-moves", 1],
    "annotate": ["--horizon", 1],
    "puzzles": ["--moves", 1, "--count", 1],
    "generate": ["--seed", 1, "--max-moves", 5],
    "play": ["--seats", "random,random", "--seed", 1],
}


def options(name):
    command = plank.get_command(click.Context(plank), name)
    return {opt: parameter for parameter in command.params for opt in parameter.opts}


def having(*wanted):
    return [name for name in COMMANDS if set(wanted) <= set(options(name))]


def call(name, *args, status=0, file="games.plank"):
    files = [file] if "files" in options(name) else []
    return run(name, *NEEDED.get(name, []), *args, *files, status=status)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.plank").write_text("".join(GAMES))


def test_each_command_is_under_one_heading():
    assert sorted(name for _job, names in JOBS for name in names) == COMMANDS
    assert sorted(re.findall(r"^  ([a-z]+)  ", out("--help"), re.MULTILINE)) == COMMANDS


@pytest.mark.parametrize("name", sorted({*having("-o")} - {"kit"}))
def test_a_command_has_to_exactly_if_it_writes_games(name):
    call(name, "-o", "out.txt")
    text = Path("out.txt").read_text()
    is_record = re.search(r"(?m)^(1\. \w{3}:|\[Position )", text) and text.startswith("[")
    assert bool(is_record) == ("--to" in options(name))


@pytest.mark.parametrize("name", having("--to"))
@pytest.mark.parametrize(
    ("file", "start"), [("x.json", b'{"'), ("x.csv", b"game,"), ("x.plank", b"[")]
)
def test_the_name_chooses_the_notation(name, file, start):
    Path("games.json").write_text(out("convert", "--to", "json", "games.plank"))
    call(name, "-o", file, file="games.json" if file == "x.plank" else "games.plank")
    assert Path(file).read_bytes().startswith(start)
    run("validate", "--strict", file)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({*having("--to")} - {"play"}))
def test_any_games_can_go_to_a_workbook(name):
    call(name, "-o", "x.xlsx")
    assert Path("x.xlsx").read_bytes().startswith(b"PK")
    assert int(out("filter", "--count", "x.xlsx"))


@pytest.mark.parametrize("name", having("--to"))
def test_an_explicit_notation_wins(name):
    assert "promises" not in call(name, "--to", "json", "-o", "x.csv").stderr
    assert Path("x.csv").read_text().startswith('{"')


@pytest.mark.parametrize("name", ["annotate", "convert", "filter", "fmt", "sort"])
def test_what_a_notation_cannot_hold_is_reported(name):
    Path("games.plank").write_text(DEAL + "1. RBW:Bb12 (1. RBW:Ra12) *")
    assert "variations-dropped" in call(name, "-o", "x.csv").stderr


@pytest.mark.parametrize(
    "name",
    [name for name in having("--format") if "json" in options(name)["--format"].type.choices],
)
def test_a_report_follows_the_name(name):
    Path("games.plank").write_text("A title\n\n" + GAMES[0])
    call(name, "-o", "x.json")
    assert Path("x.json").read_text() == call(name, "--format", "json").stdout
    assert json.loads(Path("x.json").read_text().splitlines()[0])
    first = options(name)["--format"].type.choices[0]
    call(name, "-o", "x.json", "--format", first)
    assert not Path("x.json").read_text().startswith("{")


@pytest.mark.parametrize("name", sorted({*having("-o")} - {"kit"}))
@pytest.mark.parametrize(("form", "maker"), [("html", "render"), ("csv", "convert")])
def test_a_name_that_promises_a_missing_format_is_warned_of(name, form, maker):
    choosers = [options(name).get(each) for each in ("--to", "--format")]
    has_it = any(each and form in each.type.choices for each in choosers)
    assert (f"`plank {maker}` can" in call(name, "-o", f"g.{form}").stderr) != has_it


@pytest.mark.parametrize("name", sorted({*having("files")} - {"edit", "fmt", "puzzles"}))
def test_game_takes_ranges(name):
    chosen = call(name, "--game", "1,3-4", "--game", "5-")
    Path("games.plank").write_text("".join(GAMES[:1] + GAMES[2:]))
    numbers = r"[Gg]ame \d"
    alone = call(name)
    assert [re.sub(numbers, "", each) for each in (chosen.stdout, chosen.stderr)] == [
        re.sub(numbers, "", each) for each in (alone.stdout, alone.stderr)
    ]


@pytest.mark.parametrize("name", sorted({*having("files")} - {"filter"}))
def test_a_game_that_is_not_there_is_an_error(name):
    assert "there is no game 7: the input has 5" in call(name, "--game", "2,7-9", status=2).stderr


@pytest.mark.parametrize(
    ("command", "changed"),
    [
        ("fmt", "3. Ra12"),
        ("annotate --in-place", "Ra12+?"),
        ("validate --fix --unsafe-fixes", "5. Wc12#"),
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_only_the_chosen_games_are_rewritten(command, changed, jobs):
    game = (DEAL + WON + "# 1-0\r\n").replace("\n\n", "\r\n")
    game = game.replace("3. R", "3) r").replace(*(("c12#", "cl2#") if "fix" in command else "  "))
    broken = "1. Ra12 *\r\n\r\n"
    Path("a.plank").write_bytes((game + broken).encode())
    Path("b.plank").write_bytes((game * 3).encode())
    name, *args = command.split()
    args += ["--jobs", jobs] if "--jobs" in options(name) else []
    run(name, *args, "--game", 4, "a.plank", "b.plank")
    assert Path("a.plank").read_bytes() == (game + broken).encode()
    text = Path("b.plank").read_bytes().decode()
    assert text.startswith(game) and text.endswith("\r\n" + game)
    assert changed in text[len(game) : -len(game)] and text != game * 3
    assert "\n" not in text.replace("\r\n", "")


def test_a_sheet_is_not_rewritten_game_by_game():
    sheet = out("convert", "--to", "csv", "games.plank")
    Path("games.csv").write_text(sheet)
    assert "one by one" in run("annotate", "-i", "--game", 1, "games.csv", status=1).stderr
    assert Path("games.csv").read_text() == sheet


def test_annotating_in_place():
    expected = out("annotate", "games.plank")
    assert run("annotate", "--in-place", "games.plank").stderr == "annotated games.plank\n"
    assert Path("games.plank").read_text() == expected
    assert run("annotate", "--in-place", "games.plank").stderr == ""
    run("annotate", "--in-place", input=SOUND, status=2)
    Path("games.plank").write_text(text := GAMES[0] + "1. Ra12 *")
    run("annotate", "--in-place", "games.plank", status=1)
    assert Path("games.plank").read_text() == text


@pytest.mark.slow
def test_solving_in_several_processes_gives_the_same():
    games = out("generate", "--games", 12, "--seed", 1, "--bot", "casual")
    args = "solve", "--at", 4, "--max-moves", 4, "--all-moves"
    assert out(*args, "--jobs", 2, input=games) == out(*args, input=games)


def test_solving_a_finished_game_mentions_at():
    assert run("solve", "games.plank").stderr.count("--at N") == 1
    assert run("solve", "--at", 5, "games.plank").stderr == ""


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_a_command_too(name):
    assert out("help", name) == out(name, "--help")
    assert out("help", name, "--lang", "es") == out(name, "--help", "--lang", "es")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_an_invocation(name):
    assert f"plank {name}" in out(name, "--help").partition("Example")[2]


def test_help_alone_lists_the_commands():
    assert out("help") == out("--help")


@pytest.mark.parametrize("name", COMMANDS)
def test_rare_options_have_a_heading_of_their_own(name):
    usual, _heading, rare = out(name, "--help").partition("\nLess common options:\n")
    for option in {"--from", "--encoding", "--color"} & set(options(name)):
        assert f"\n  {option} " not in usual
        assert f"  {option} " in rare


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *zip(
            ("analyse", "view", "export", "match", "check"),
            meanings := ("annotate", "replay", "convert", "generate", "validate"),
            strict=True,
        ),
        *zip(("Analizar", "ver", "exportar", "duelo", "comprobar"), meanings, strict=True),
        ("clasificación", "standings"),
    ],
)
def test_a_lost_user_is_led_on(typed, meant):
    assert f"`plank {meant}`" in run(typed, status=2).stderr
    assert f"`plank {meant}`" in run("help", typed, "--lang", "es", status=2).stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_spanish_help_has_spanish_letters_and_names(name):
    text = out(name, "--help", "--lang", "es")
    assert not re.findall(r"\b[rb]*w[rwb]*/|\b[RB]*W[RB]*:|\bW[abc]\d|games\.|Player[A-D]", text)
    examples = text.partition("Ejemplo")[2].partition("Opciones:")[0].splitlines()[1:]
    assert all(shlex.split(line)[0] in ("plank", "echo") for line in examples if line.strip())


def test_spanish_letters_in_what_plank_makes_up():
    generated = out("generate", "--games", 5, "--seed", 1, "--bot", "beginner", "--lang", "es")
    played = out("play", "--seats", "random,beginner", "--seed", 1, "--lang", "es")
    puzzle = out("puzzles", "--count", 1, "--moves", 1, "--seed", 1, "--lang", "es")
    for text in generated, played, puzzle, out("stats", "--lang", "es", "games.plank"):
        assert not re.findall(r"W|\b[rb]*w[rwb]*/|seed|beginner|random|puzzles|Event\b|Deal", text)
    figures = "stats", "--format", "json", "games.plank"
    assert out(*figures, "--lang", "es") == out(*figures)


@pytest.mark.parametrize(
    "name", sorted({*having("--to", "--game")} - {"edit", "filter", "puzzles"})
)
def test_chosen_games_do_not_take_the_place_of_their_whole_file(name):
    said = call(name, "--game", 2, "-o", "games.plank", status=1).stderr
    assert "it would keep only the games that --game chose" in said
    assert Path("games.plank").read_text() == "".join(GAMES)


@pytest.mark.parametrize("name", ["convert", "standings"])
def test_a_name_that_promises_tabs_is_warned_of(name):
    assert "promises tabs" in call(name, "-o", "x.tsv").stderr


@pytest.mark.parametrize(
    ("given", "is_warned"),
    [
        ("--game 1 --set X=1 --game 2 --set Y=2", True),
        ("--game 1 --game 2 --at 1 --comment x", False),
        ("--game 1,2 --set X=1 --set Y=2", False),
    ],
)
def test_edit_says_that_a_change_does_not_belong_to_the_game_before_it(given, is_warned):
    said = run("edit", *given.split(), "games.plank").stderr
    assert ("every change is made in every game" in said) == is_warned
