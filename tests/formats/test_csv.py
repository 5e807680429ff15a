import csv
import io
import re

import pytest

from support import CASES, SOUND, codes, findings, out, random_game, run, written

GAMES = (CASES / "awkward.plank").read_text() + '[Event "-1"] 1. RBW:Bb12 {=1+1} 1-0\n' + SOUND


def rows(text):
    return list(csv.reader(io.StringIO(out("convert", "--to", "csv", input=text), newline="")))


def saved(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


def test_no_cell_becomes_a_formula_or_a_date():
    for row in rows(GAMES + written(map(random_game, range(40)))):
        for cell in row:
            assert not re.match(r"\s|[=+@-]|[0-9]+[-/.:]", cell), cell


def test_variations_are_left_out_with_a_warning():
    assert run("convert", "--to", "csv", input=GAMES).stderr.count("variations-dropped") == 1
    assert run("convert", "--to", "csv", "--drop", "variations", input=GAMES).stderr == ""


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_back_after_a_spreadsheet(delimiter, encoding):
    header, *body = (row[::-1] for row in rows(GAMES))
    blank = [""] * len(header)
    table = [["[Club games]", *blank[1:]], blank, [name.title() for name in header]]
    table += [each for row in body for each in (row, blank)]
    data = saved(table, delimiter=delimiter).encode(encoding)
    assert out("convert", input=data) == out("convert", "--drop", "variations", input=GAMES)
    assert codes(data) == ["left-out"]


@pytest.mark.parametrize(
    ("sheet", "clean"),
    [
        ("move\nRBW:Bb12\n\nra12!\n", "1. RBW:Bb12 2. Ra12! *"),
        ("Jugada\nRAB:Ab12\nBc12\n1-0", "1. RBW:Bb12 2. Wc12 1-0"),
        ("sep=;\nMove;Comment\nRBW:Bb12;a, {b}\n", "1. RBW:Bb12 {a, \\{b\\}} *"),
        (",move,Event\n0,RBW:Bb12,Club\n1,a12,Club\n", '[Event "Club"] 1. RBW:Bb12 2. Ra12 *'),
        ("plate,from,to,result\nRBW,,b12,B wins\n,,a12,B wins\n", "1. RBW:Bb12 2. Ra12 0-1"),
        ("move\nRBW:Bb12\n1-0\nRWB:Wb12\n", "1. RBW:Bb12 1-0\n1. RWB:Wb12 *"),
        ("move,comment\nRBW:Bb12,\na12,move\n", "1. RBW:Bb12 2. Ra12 {move} *"),
        ("#,move\n1,RBW:Bb12\n2,a12\n", "1. RBW:Bb12 2. Ra12 *"),
        ("game,move\n1,RBW:Bb12\n,a12\n2,RWB:Wb12\n", "1. RBW:Bb12 2. Ra12 *\n1. RWB:Wb12 *"),
    ],
)
def test_typed_sheets(sheet, clean):
    assert codes(sheet) == []
    assert out("convert", "--one-line", input=sheet) == clean + "\n"


def test_sheets_can_be_joined():
    assert out("convert", input=out("convert", "--to", "csv", input=SOUND) * 2) == SOUND * 2


@pytest.mark.parametrize(
    ("row", "code", "column"),
    [
        ("2,,Rb12", "wrong-colour", 4),
        ("2,,Rd12", "syntax", 4),
        ("2,,Ra12 Wc12", "syntax", 4),
        ("2,a,b,Ra12", "syntax", 7),
        ('2,"open,Ra12', "syntax", 3),
    ],
)
def test_findings_point_at_the_cell_and_cost_one_game(row, code, column):
    sheet = f'game,comment,move\n1,"two\nlines",RBW:Bb12\n2,,RBW:Bb12\n{row}\n3,"c",RBW:Bb12\n'
    [found] = findings(sheet)
    assert [found[key] for key in ("game", "line", "column", "code")] == [2, 5, column, code]
    assert out("filter", "--count", input=sheet, status=1) == "2\n"


def test_a_wrong_label_does_not_cut_a_game_in_two():
    sheet = "game,number,move\n1,1,RBW:Bb12\n7,2,Ra12\n1,3,Wc12\n2,1,RBW:Bb12\n"
    assert [(each["line"], each["code"]) for each in findings(sheet)] == [(3, "syntax")]
    assert out("convert", input=sheet, status=1) == "1. RBW:Bb12 *\n\n"


def test_an_unknown_column_is_reported():
    assert codes("move,clock\nRBW:Bb12,5\n") == ["left-out"]
