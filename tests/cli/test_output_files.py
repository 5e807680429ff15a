"""A file is never replaced with less.

Some tests use private names, to cause a failure that is too rare or too costly to bring about.
"""

import errno
import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from plank._engine.playing.series import Series
from plank._files import reading
from plank._messages.notices import reason
from support import ENVIRONMENT, SOUND, out, run, spawn

SHEET = "move,clock\nRBW:Bb12,5\n"


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.plank").write_text(SOUND)
    return Path("games.plank")


@pytest.mark.parametrize("command", ["convert", "filter", "fmt", "annotate", "replay", "stats"])
@pytest.mark.parametrize("text", ["Bring the boards.", "{A comment.}", "1. Ra12 *"])
def test_input_without_a_valid_game_leaves_the_output(games, command, text):
    assert "no valid game" in run(command, "-o", games, input=text, status=1).stderr
    assert games.read_text() == SOUND


@pytest.mark.slow
def test_a_workbook_is_not_emptied_either():
    run("convert", "-o", "a.xlsx", input=SOUND)
    before = Path("a.xlsx").read_bytes()
    run("convert", "-o", "a.xlsx", input="1. Ra12", status=1)
    assert Path("a.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    ("args", "text", "status"),
    [
        (["convert"], "", 0),
        (["filter", "--winner", "B"], SOUND, 0),
        (["filter", "--winner", "B"], SOUND + "1. Ra12", 1),
        (["validate", "--quiet"], "1. Ra12", 1),
    ],
)
def test_a_result_that_is_rightly_empty_is_written(games, args, text, status):
    run(*args, "-o", games, input=text, status=status)
    assert games.read_text() == ""


def test_a_device_has_nothing_to_lose():
    assert "untouched" not in run("convert", "-o", os.devnull, input="{A comment.}").stderr


def test_an_input_with_errors_is_not_replaced(games):
    games.write_text(SOUND + "1. Ra12")
    run("convert", games, "-o", games, status=1)
    run("convert", ".", "-o", games, status=1)
    run("convert", "missing", "-o", games, status=2)
    run("validate", games, "-o", games, status=2)
    assert games.read_text() == SOUND + "1. Ra12"
    run("convert", games, "-o", "good.plank", status=1)
    assert Path("good.plank").read_text() == SOUND


def test_a_file_of_comments_is_not_converted_to_nothing(games):
    games.write_text("{Only a comment.}")
    run("convert", games, "-o", games)
    assert games.read_text() == "{Only a comment.}"


@pytest.mark.parametrize("command", ["fmt", "annotate", "convert", "filter"])
def test_a_column_of_the_users_own_is_not_lost(command):
    Path("c.csv").write_text(SHEET)
    assert "would lose" in run(command, "c.csv", "-o", "./c.csv", status=1).stderr
    assert Path("c.csv").read_text() == SHEET
    run(command, "c.csv", "-o", "copy.csv")


def test_only_a_loss_in_the_replaced_file_counts(games):
    Path("c.csv").write_text(SHEET)
    run("convert", games, "c.csv", "-o", games)
    assert games.read_text().count("RBW:Bb12") == 2


def test_variations_are_not_lost_in_place(games):
    games.write_text(text := "1. RBW:Bb12 (1. RBW:Ra12) *")
    run("convert", "--to", "csv", games, "-o", games, status=1)
    assert games.read_text() == text
    run("convert", "--to", "csv", "--drop", "variations", games, "-o", games)


def test_a_foreign_encoding_is_not_converted_in_place():
    Path("a.gz").write_bytes(data := gzip.compress(SOUND.replace("Sound", "Иван").encode("cp1251")))
    assert "--encoding" in run("convert", "a.gz", "-o", "a.gz", status=1).stderr
    assert Path("a.gz").read_bytes() == data


@pytest.mark.parametrize("args", [["fmt"], ["convert", "-o", "games.plank"]])
def test_another_programs_save_is_noticed(games, args, monkeypatch):
    games.write_text(SOUND.lower())
    before, read = games.stat(), reading.read_game_text

    def read_while_saving(*arguments):
        games.write_text(SOUND.lower().replace("sound", "saved"))
        os.utime(games, ns=(before.st_atime_ns, before.st_mtime_ns))  # As on a coarse clock.
        return read(*arguments)

    monkeypatch.setattr(reading, "read_game_text", read_while_saving)
    assert "another program changed it" in run(*args, games, status=2).stderr
    assert "saved" in games.read_text()
    assert os.listdir() == [games.name]


def test_an_output_that_was_also_read_is_pointed_out(games):
    assert run("convert", ".", "-o", "all.plank").stderr == ""
    assert "also read" in run("convert", ".", "-o", "all.plank").stderr
    assert Path("all.plank").read_text() == SOUND * 2
    assert "also read" in run("filter", "--unique", games, "all.plank", "-o", "all.plank").stderr
    assert Path("all.plank").read_text() == SOUND
    assert run("convert", "--to", "words", games, "-o", games).stderr == ""
    assert "A lays" in games.read_text()


@pytest.mark.slow
def test_a_folder_does_not_include_standard_output():
    with open("z.plank", "w") as file, spawn("convert", ".", stdout=file) as process:
        assert process.wait(60) == 0
    assert Path("z.plank").read_text() == SOUND


@pytest.mark.slow
@pytest.mark.parametrize("argument", ["games.plank", "-"])
def test_a_file_is_not_appended_to_itself(games, argument):
    with games.open("a") as sink, games.open() as source:
        process = spawn("convert", argument, stdin=source, stdout=sink)
    assert b"the file that standard output goes to" in process.communicate(timeout=60)[1]
    assert process.returncode == 2
    assert games.read_text() == SOUND


@pytest.mark.slow
def test_standard_input_counts_as_an_input(games):
    games.write_text(SOUND + "1. Ra12")
    with games.open() as file, spawn("convert", "-o", games, stdin=file) as process:
        assert process.wait(60) == 1
    assert games.read_text() == SOUND + "1. Ra12"


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ("replay -o z.gif", "plank render"),
        ("convert -o z.PDF", "plank render"),
        ("stats -o z.svg.gz", "plank render"),
        ("fmt -o z.jpg", "plank render"),
        ("stats -o z.xlsx", "plank convert --to xlsx"),
        ("convert -o z.ods", "makes .xlsx"),
        ("convert --to xlsx -o z.csv", "end the name in .xlsx"),
        ("render --format png -o z.pdf", "end the name in .png"),
    ],
)
def test_a_name_must_suit_the_output(games, args, advice):
    assert advice in run(*args.split(), games, status=2).stderr
    assert os.listdir() == [games.name]


@pytest.mark.slow
def test_binary_output_is_not_sent_to_a_terminal(games, terminal):
    refused = terminal(f"plank convert --to xlsx {games} 2>said")
    refused.ends(2)
    assert refused.raw.startswith(b"status 2")
    assert "-o plank.xlsx" in Path("said").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "printed"), [("games.plank -o b.xlsx", ""), ("a.xlsx games.plank", SOUND)]
)
def test_a_missing_extra_names_its_install_command(games, args, printed):
    run("convert", games, "-o", "a.xlsx")
    program = "import runpy, sys; sys.modules['openpyxl'] = None; runpy.run_module('plank', run_name='__main__')"
    command = [sys.executable, "-c", program, "convert", *args.split()]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    assert (done.returncode, done.stdout) == (2, printed)
    assert 'pip install ".[xlsx]"' in done.stderr


def test_an_extra_that_cannot_be_loaded(games, tmp_path, monkeypatch):
    (tmp_path / "typst.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "typst", raising=False)
    assert "cannot be loaded: DLL" in run("render", games, "-o", "a.png", status=2).stderr


def test_the_systems_reasons_are_translated():
    error = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert reason(error).text(None) == "no space left on device"
    assert reason(error).text("es") == "no queda espacio en el disco"
    assert reason(OSError(9999, "A {rare} one")).text("es") == "a {rare} one"
    complaint = run("example", "--lang", "es", "-o", "no/such", status=2).stderr
    assert complaint.startswith("plank: error: no se puede escribir no/such: no existe")


def test_a_swap_that_stops_halfway_loses_nothing(games, monkeypatch):
    """On Windows, ReplaceFile can fail after it has removed the old file."""

    def remove_and_fail(part, target, overwrite):
        os.unlink(target)
        raise OSError("failed to replace")

    games.write_text(SOUND.replace("RBW", "rbw"))
    monkeypatch.setattr("boltons.fileutils.atomic_rename", remove_and_fail)
    run("fmt", games)
    assert (games.read_text(), os.listdir()) == (SOUND, [games.name])


@pytest.mark.slow
def test_a_stopped_workbook_is_whole(games, monkeypatch):
    play = Series.play

    def interrupted(series, number):
        if number == 3:
            raise KeyboardInterrupt
        return play(series, number)

    monkeypatch.setattr(Series, "play", interrupted)
    run("generate", "--games", 5, "--bot", "casual", "-o", "g.xlsx", status=130)
    assert set(os.listdir()) == {games.name, "g.partial.xlsx"}
    assert out("filter", "--count", "g.partial.xlsx") == "2\n"


def test_a_workbook_too_large_to_read_back_is_not_written(games, monkeypatch):
    monkeypatch.setattr("plank._formats.xlsx.writer.MAX_UNPACKED", 1000)
    assert "too many moves" in run("convert", "-o", "a.xlsx", input=SOUND, status=2).stderr
    assert os.listdir() == [games.name]
