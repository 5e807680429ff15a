"""Which of a folder's files are read."""

import gzip
from pathlib import Path

import pytest
from openpyxl import Workbook

from support import CASES, SOUND, findings, out, run

OTHER_THINGS = {
    "package.json": '{"name": "club", "tags": ["a"], "integrity": "sha512-x/Ra12+Bb1/rbwa1=="}',
    "members.csv": "name;class;seat\nAna;2B;b12\nBea;1A;A3\n",
    "trips.csv": "from,to\nLugo,Soria\n",
    "notes.txt": "1. Bring the red, white and blue markers.\n2. Room B12, by the bar a 5.\n",
    "empty.txt": "",
    "noise.txt": "\0\1\2" * 50,
    "report.txt": "a.plank:1:4: error[no-such-square]: Ra12\n 1 | 1. Ra12\n",
}
DAMAGED = {
    "move.txt": "Ana and Bea\n1. RBW:Bd12",
    "lower.txt": "1) ra12 2) wc12",
    "words.txt": "A coloca rojo-azul-blanco en fila y pone rojo en a1",
    "tag.txt": '[Event "Club night"]\nthe rest is lost',
    "late.txt": " " * 70_000 + "RBW:Bb12 Rb12",
    "cut.json": '{"version": 1, "moves": [{"mo',
    "heading.csv": "mvoe,note\nRBW:Bb12,\n",
    "cells.csv": "move\nnonsense\n",
    "prose.plank": "Nothing here.",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(name, *rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


@pytest.mark.slow
def test_validate_reads_documents_that_hold_records():
    Path("ana.txt").write_text(SOUND, "utf-16")
    Path("bea.TXT.gz").write_bytes(gzip.compress(SOUND.encode()))
    workbook("class.xlsx", ["move"], ["RBW:Bb12"])
    workbook("marks.xlsx", ["name", "mark"], ["Ana", 9])
    Path("~$class.xlsx").write_text("Ana has it open")
    summary = run("validate", "--strict", ".").stderr
    assert "3 games checked" in summary
    assert "1 file was passed over, as it does not look like a record: ./marks.xlsx" in summary


def test_other_things_are_passed_over_and_named():
    for name, text in {**OTHER_THINGS, "a.plank": SOUND, "photo.jpg": ""}.items():
        Path(name).write_text(text)
    summary = run("validate", "--strict", ".").stderr
    assert "8 files were passed over" in summary
    assert "./empty.txt, ./members.csv, ./noise.txt and 5 others" in summary
    result = run("convert", ".")
    assert (result.stdout, "3 files were passed over" in result.stderr) == (SOUND, True)
    run("validate", "package.json", status=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_record_is_never_passed_over(name):
    Path(name).write_text(DAMAGED[name])
    assert {each["file"] for each in findings("", ".")} == {f"./{name}"}


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.xlsx", b"PK\3\4cut"), ("a.json.gz", b"\x1f\x8b\x08"), ("a.txt", b"%PDF-1.7")],
)
def test_a_file_that_cannot_be_judged_is_read(name, data):
    Path(name).write_bytes(data)
    assert "passed over" not in run("validate", ".", status=1).stderr


@pytest.mark.slow
def test_every_typed_or_broken_case_looks_like_a_record():
    for path in [*(CASES / "typed").iterdir(), *(CASES / "broken").iterdir()]:
        Path(f"{path.stem}.txt").write_bytes(path.read_bytes())
    assert "passed over" not in run("validate", ".", status=1).stderr


def test_records_without_moves_are_still_read():
    Path("none.json").write_text("[]")
    Path("none.csv").write_text("")
    Path("tags.json").write_text('{"tags": {"Event": "x"}, "moves": []}')
    assert "passed over" not in run("validate", ".").stderr


def test_other_commands_say_which_documents_they_left():
    Path("class").mkdir()
    for name in ("ana.plank", "ana.txt", "bea.txt"):
        Path("class", name).write_text(SOUND)
    Path("class/notes.txt").write_text("Bring the boards.")
    result = run("convert", "class")
    assert result.stdout == SOUND
    assert result.stderr == (
        "plank: 2 files look like records, but were not read: class/ana.txt and class/bea.txt. "
        "To read them, name them, as in class/*.txt\n"
    )
    assert out("convert", "class/ana.txt") == SOUND


def test_a_folder_with_nothing_read_fails_strict():
    run("validate", "--strict", ".")
    run("validate", "--strict")
    Path("notes.txt").write_text("Bring the boards.")
    run("validate", ".")
    run("validate", "--strict", ".", status=1)


def test_a_folder_with_nothing_read_does_not_empty_an_output():
    Path("class").mkdir()
    Path("class/ana.txt").write_text(SOUND)
    Path("all.plank").write_text(SOUND)
    run("convert", "class", "-o", "all.plank", status=1)
    assert Path("all.plank").read_text() == SOUND
