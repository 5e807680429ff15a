import csv
import io
import re
import resource
import subprocess
import sys
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from support import (
    CASES,
    ENVIRONMENT,
    SOUND,
    codes,
    findings,
    out,
    random_game,
    run,
    spawn,
    written,
)

RISKY = '[Event "=1+1"] RBW:Bb12 {=1+1;=2} Ra12! {two\nlines _x0041_ \x1b} 1-0\n'


def exported(text, *options):
    return run("convert", "--to", "xlsx", *options, input=text).stdout_bytes


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def with_part_changed(data, change, part="sheet1"):
    result = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(result, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return result.getvalue()


def test_it_has_the_columns_of_csv_as_text_under_a_frozen_header():
    text = '[Event "=1+1"] RBW:Bb12! {=1+1} Ra12+ 1-0\n' + SOUND
    sheet = load_workbook(io.BytesIO(exported(text))).active
    rows = [["" if cell.value is None else str(cell.value) for cell in row] for row in sheet]
    assert rows == list(csv.reader(io.StringIO(out("convert", "--to", "csv", input=text))))
    assert sheet.freeze_panes == "A2"
    texts = [cell for row in sheet for cell in row[2:] if cell.value is not None]
    assert {(cell.data_type, cell.number_format) for cell in texts} == {("s", "@")}


@pytest.mark.slow
def test_it_loses_only_variations():
    text = RISKY + (CASES / "awkward.plank").read_text() + written(map(random_game, range(25)))
    data = exported(text, "--drop", "variations", "--lang", "es")
    assert out("convert", input=data) == out("convert", "--drop", "variations", input=text)


def test_each_sheet_with_moves_is_read():
    data = workbook(
        Pupils=[["Name", "Moves", "Result"], ["Ana", 12, "1-0"]],
        First=[[None, "Nº", "Jugadas", "Fecha"], [None, 1.0, "RAB:Ab12", datetime(2026, 1, 2)]],
        Timetable=[["From", "To"], ["9:00", "10:00"]],
        Second=[["move", "comment"], ["RWB:a1", "a, move; b"], [], ["b1", 5]],
    )
    assert codes(data) == []
    assert out("convert", "--one-line", input=data).splitlines() == [
        '[Fecha "2026-01-02"] 1. RBW:Bb12 *',
        "1. RWB:Ra1 {a, move; b} 2. Wb1 {5} *",
    ]


def test_a_finding_names_its_sheet_and_cell():
    rows = [["comment", "move", "result"], ["two\nlines, here", "RBW:Bb12"], [], ["a,b", "Bb12"]]
    dated = [["move", "result"], ["RBW:Bb12", datetime(2000, 1, 1)]]
    one, two = findings(workbook(A=rows, B=dated))
    assert (one["game"], one["line"], one["column"], one["code"]) == (1, 4, 2, "square-taken")
    assert one["message"].startswith("sheet 'A', cell B4: ")
    assert two["game"] == 2 and "sheet 'B', cell B2: '2000-01-01' is a date" in two["message"]


def test_moves_without_a_header_and_workbooks_without_moves_are_errors():
    [found] = findings(workbook(A=[["move"], ["RBW:Bb12"]], B=[[1, "RBW:Bb12"]]))[-1:]
    assert "sheet 'B'" in found["message"] and "no header" in found["message"]
    [found] = findings(workbook(Pupils=[["Name"], ["Ana"]]))
    assert found["message"] == "no sheet of this workbook has moves"


def test_a_formula_gives_its_value_or_else_its_text():
    data = workbook(A=[["number", "move", "comment"], [1, "RBW:Bb12", "=good"], ["=A2+1", "Ra12"]])
    data = with_part_changed(
        data, lambda xml: re.sub(rb"(A2\+1</f>)<v ?(/|></v)>", rb"\1<v>2</v>", xml)
    )
    assert out("convert", input=data) == "1. RBW:Bb12 {=good} 2. Ra12 *\n\n"


def test_a_wrong_stated_size_hides_no_row():
    data = workbook(A=[["move"], ["RBW:Bb12"], ["Ra12"]])
    data = with_part_changed(data, lambda xml: xml.replace(b"A1:A3", b"A1:A2"))
    assert out("convert", input=data) == "1. RBW:Bb12 2. Ra12 *\n\n"


def test_rows_that_landed_in_one_cell():
    lines = out("convert", "--to", "csv", input=SOUND + "RBW:Bb12 {a; b}").splitlines()
    data = workbook(A=[line.split(";") for line in lines])
    assert out("convert", input=data) == SOUND + "1. RBW:Bb12 {a; b} *\n\n"


@pytest.mark.slow
def test_damage_is_an_error_after_the_games_before_it():
    data = workbook(A=[["move"], *[["RBW:Bb12"], ["1-0"]] * 40])
    assert codes(data[:-100]) == ["bad-archive"]
    cut = with_part_changed(data, lambda xml: xml[: len(xml) * 3 // 4])
    assert codes(cut) == ["bad-archive"]
    assert out("convert", input=cut, status=1).startswith("1. RBW:Bb12 1-0\n\n" * 20)


def test_a_comment_that_is_too_long_for_a_cell():
    long = run("convert", "--to", "xlsx", input=f"RBW:Bb12 {{{'x' * 40_000}}}", status=1)
    assert "32,767 characters" in long.stderr


@pytest.mark.slow
def test_a_workbook_that_unpacks_to_more_than_256_mib():
    file = io.BytesIO(exported(SOUND))
    with ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as book, book.open("pad", "w") as part:
        for _ in range(256):
            part.write(bytes(1 << 20))
    assert codes(file.getvalue()) == ["limit"]


def test_a_workbook_is_never_rewritten_and_comes_out_in_short_notation(tmp_path):
    run("convert", "-o", path := tmp_path / "games.xlsx", input=SOUND)
    before = path.read_bytes()
    assert out("filter", path) == out("fmt", path, "-o", "-") == SOUND
    for command in ["fmt", path], ["convert", path, "-o", path]:
        assert "left untouched" in run(*command, status=1).stderr
    assert path.read_bytes() == before


@pytest.mark.slow
def test_without_the_extra():
    program = "import runpy, sys; sys.modules['openpyxl'] = None; runpy.run_module('plank', run_name='__main__')"
    for args, data in ("validate", exported(SOUND)), ("convert --to xlsx", SOUND.encode()):
        command = [sys.executable, "-c", program, *args.split()]
        done = subprocess.run(command, input=data, capture_output=True, env=ENVIRONMENT)
        assert done.returncode == 2 and b"[xlsx]" in done.stderr


def test_a_note_a_hidden_sheet_and_a_formula_with_no_value_each_get_a_warning():
    data = (CASES / "sheets" / "workbook.xlsx").read_bytes()
    assert [
        (each["code"], each["game"], each["line"], each["column"]) for each in findings(data)
    ] == [
        ("left-out", 1, 3, 1),
        ("formula-text", 1, 3, 4),
        ("hidden-sheet", 2, 1, 1),
    ]
    assert out("convert", "--one-line", input=data).splitlines() == [
        '[PlayerA "007"] [Round "1.10"] 1. RBW:Bb12 2. Ra12 {=UPPER(A2:A3)} *',
        "1. RWB:Wb12 *",
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (7, "000", "007"),
        (1234, "000", "1234"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (0.5, "#.0#", ".5"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-3, "0;[Red]\\(0\\)", "(3)"),
        (0.125, "0.0%", "12.5%"),
        (3, '"Mesa "00', "Mesa 03"),
        (3, '0"º B"', "3º B"),
        (12345, "00\\-0000", "01-2345"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "@", "7"),
    ],
)
def test_a_number_in_a_tag_is_the_text_shown(value, number_format, shown):
    book = Workbook()
    for row in ["number", "move", "Round", "Players"], [1, "RBW:Bb12", value, 2]:
        book.active.append(row)
    book.active["C2"].number_format = number_format
    book.active["A2"].number_format = book.active["D2"].number_format = "0.00"
    book.save(data := io.BytesIO())
    assert f'[Round "{shown}"]' in out("convert", input=data.getvalue())


def test_text_like_an_escape_is_kept_among_shared_strings():
    """Excel keeps all text there, and writes the underscore of such text as _x005F_."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    data = with_part_changed(
        workbook(A=[["move", "comment"], ["RBW:Bb12", 0]]),
        lambda xml: xml.replace(b'"B2" t="n"', b'"B2" t="s"'),
    )
    part = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    data = with_part_changed(data, lambda xml: xml.replace(b"</Types>", part.encode()), "Types")
    with ZipFile(file := io.BytesIO(data), "a") as archive:
        text = "a_x005F_x000A_b x005F_ c_x000A_d"
        archive.writestr(
            "xl/sharedStrings.xml", f'<sst xmlns="{main}"><si><t>{text}</t></si></sst>'
        )
    assert out("convert", input=file.getvalue()) == "1. RBW:Bb12 {a_x000A_b x005F_ c\nd} *\n\n"


def test_a_strict_workbook_is_told_how_to_be_saved():
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    data = with_part_changed(exported(SOUND), lambda xml: xml.replace(usual, strict), "xl/")
    [found] = findings(data)
    assert found["code"] == "other-file-type" and "Strict Open XML" in found["message"]


@pytest.mark.slow
@pytest.mark.parametrize("room", [0, 1000, 4000, 100_000])
def test_a_full_disk_is_one_line(room, tmp_path):

    process = spawn(
        *("convert", "-o", tmp_path / "games.xlsx"),
        # Python would otherwise cut short the compiled modules that it saves.
        env=ENVIRONMENT | {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    [line] = process.communicate(SOUND.encode() * 200)[1].decode().splitlines()
    assert f"cannot write {tmp_path / 'games.xlsx'}: " in line and "no such file" not in line
    assert process.returncode == 2 and list(tmp_path.iterdir()) == []


def test_a_sheet_of_results_that_cannot_be_read_is_not_passed_over_in_silence():
    data = workbook(
        First=[["PlayerA", "PlayerB", "Result"], ["Ana", "Luis", "A wins"]],
        Second=[["Home", "Away", "Result"], ["Luis", "Ana", "A wins"]],
        Pupils=[["Name", "Class"], ["Ana", "1B"]],
    )
    [warning] = findings(data)
    assert warning["code"] == "left-out"
    assert "Second" in run("validate", input=data).stdout
    assert '--column "Home=PlayerA"' in warning["help"]
    jobs = "--column", "Home=PlayerA", "--column", "Away=PlayerB"
    assert out("filter", "--count", *jobs, input=data) == "2\n"
