import csv
import io
import re

import pytest

from support import CASES, SOUND, codes, findings, out, random_game, read, run, written

GAMES = (CASES / "awkward.plank").read_text() + '[Event "-1"] 1. RBW:Bb12 {=1+1} 1-0\n' + SOUND


def rows(text):
    return list(csv.reader(io.StringIO(out("convert", "--to", "csv", input=text), newline="")))


def saved(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


@pytest.mark.slow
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


def games(sheet):
    return out("convert", "--one-line", input=sheet).splitlines()


@pytest.mark.parametrize(
    ("sheet", "moves"),
    [
        (
            "move;comment\nRBW:Bb12;\nRa12;A strong, if obvious, move",
            "1. RBW:Bb12 2. Ra12 {A strong, if obvious, move} *",
        ),
        ("move;comment\nRBW:Bb12;\n;Next, move\nRa12;\n", "1. RBW:Bb12 {Next, move} 2. Ra12 *"),
        ("move,comment\nRBW:Bb12,\n,move\nRa12,\n", "1. RBW:Bb12 {move} 2. Ra12 *"),
        ("move,comment\nRBW:Bb12,a; from; to\n", "1. RBW:Bb12 {a; from; to} *"),
    ],
)
def test_the_text_of_a_cell_makes_no_header(sheet, moves):
    assert (codes(sheet), games(sheet)) == ([], [moves])


def test_a_slip_beside_such_a_text_is_reported():
    [found] = findings("move;comment\nRBW:Bb12;\nRd12;A strong, if obvious, move\n")
    assert (found["line"], found["code"]) == (3, "syntax")


@pytest.mark.parametrize(
    "second", ["move\nRWB:a1\n", "clock;Move\n5;RWB:a1\n", ",move\n0,RWB:a1\n"]
)
def test_sheets_with_different_headers_can_be_joined(second):
    assert games("move,comment\nRBW:Bb12,\n" + second) == ["1. RBW:Bb12 *", "1. RWB:Ra1 *"]


RISKY = (
    '[Event "a;=1;+2"] RBW:Bb12 {Threat; move; now} Ra12 {good;=1+1;} {a\t@b; -c;"=d;1-0;\\\\=e}'
    " Wc12 {two\n=lines;\\\\=\n\n- end} *\n"
)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_part_of_a_cell_is_a_formula_under_any_separator(delimiter):
    sheet = out("convert", "--to", "csv", input=RISKY)
    cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if re.match(r'[ "]*(?:[=+@-]|1-0)', cell)] == []
    assert out("convert", input=sheet) == out("convert", input=RISKY)


@pytest.mark.parametrize("saved_with", ";,")
@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_it_reads_back_after_each_row_landed_in_one_cell(saved_with, padded, quoting):
    text = SOUND + '[Event "a; b"] RBW:Bb12 {Threat; move, now} Ra12 {two\n\nlines} 1-0\n' + SOUND
    lines = out("convert", "--to", "csv", input=text).splitlines()
    table = [(line.split(";") + [""] * 3)[:3] if padded else line.split(";") for line in lines]
    sheet = saved(table, delimiter=saved_with, quoting=quoting)
    assert (codes(sheet), games(sheet)) == ([], games(text))


def test_a_finding_in_a_folded_row_points_at_its_cell():
    [found] = findings('game,comment,move\n"1,""a, b"",RBW:Rb12"\n')
    assert (found["code"], found["line"], found["column"]) == ("wrong-colour", 2, 13)


@pytest.mark.parametrize(
    ("sheet", "lengths"),
    [
        ("move,result\nRBW:Bb12,1-0\nRBW:Bb12,1-0", [1, 1]),
        ("move,result\nRBW:Bb12,1-0\nRBW:Bb13,1-0", [2]),
        ("move,result\nRBW:Bb12,1-0\nRa12,1-0\nRBW:Bb12,1-0\nRa12,1-0", [2, 2]),
        ("move,result\nRBW:Bb12,1-0\nRa12,\nRBW:Bb1,draw\nRa1,", [2, 2]),
        ("move,PlayerA\nRBW:Bb12,Ana\nRa12,Ana\nRBW:Bb12,Luis", [2, 1]),
        ("number,move\n1.,RBW:Bb12\n2.,Ra12\n1.,RBW:Bb12\n2.,Ra12", [2, 2]),
        ("number,move\n1º,RBW:Bb12\n2º,Ra12\n1º,RBW:Bb13", [2, 1]),
        ("move\n1. RBW:Bb12\n2. Ra12\n1. RBW:Bb12", [2, 1]),
        ("number,move\n1,RBW:Bb12\n1,RBW:Bb12", [1, 1]),
        ("number,move\n1,RBW:Bb12\n1,WBR:Rc11\n2,Ra12\n1,RBW:Bb12", [3, 1]),
        ("number,move\n1,RBW:Bb12\n1,Ra12\n1,RBW:Bb13", [2, 1]),
        (
            "number,move,Players\n1,RBW:Bb12,3\n1,WBR:Rc11,\n1,RBW:Ra13,\n2,a12,\n1,RBW:Bb12,3",
            [4, 1],
        ),
        (
            'number,move,tags\n1.,RBW:Bb12,"[Deal ""rrwb/rwbb/rwwb""]"\n1.,WBR:Rc11,\n1.,RBW:Ra13,',
            [3],
        ),
        ("number,move,Jugadores\n1,RBW:Bb12,4\n1,WBR:Rc11,\n1,RBW:Ra13,\n1,RBW:Ra14,", [4]),
        ("number,plate,from,to\n1,RBW,,b12\n2,,,a12\n1,RBW,,b12", [2, 1]),
        ("Numero;Jugadas\n1;RAB:Ab12\n2;Ra12\n1;RAB:Ab12", [2, 1]),
        ("game,move\nGame 1,\n,RBW:Bb12\n,Ra12\nGame 2,\n,RBW:Bb12", [2, 1]),
    ],
)
def test_where_games_end(sheet, lengths):
    assert codes(sheet) == []
    assert [len(game.main_line.moves) for game, _ in read(sheet.encode())] == lengths


@pytest.mark.parametrize(
    "sheet",
    [
        "game;move\n1;RBW:Bb12\n2;RWB:Wb12\n1;Ra12\n2;Bc12\n",
        "game;number;move\n1;1;RBW:Bb12\n2;1;RWB:Wb12\n1;2;WBR:Rc11\n2;2;Bc12\n",
    ],
)
def test_rows_out_of_order_are_named_as_such(sheet):
    found = [(each["line"], each["code"]) for each in findings(sheet)]
    assert found == [(4, "rows-out-of-order"), (5, "rows-out-of-order")]


def test_exports_pasted_together_are_not_regrouped():
    sheet = "game;move\n" + "1;RBW:Bb12\n2;RWB:Wb12\n" * 2
    assert len(games(sheet)) == 4
    assert codes(sheet + "1;RBW:Bb12\n1;Bb12\n") == ["square-taken"]


@pytest.mark.parametrize(
    ("sheet", "moves", "warnings"),
    [
        ("Moves\nRBW:Bb12\nRa12\n", "1. RBW:Bb12 2. Ra12 *", []),
        ("Numero,Jugadas,Comentarios\n1,RAB:Ab12,bien\n", "1. RBW:Bb12 {bien} *", []),
        ("Jugadas;Comentarios\nRAB:Ab12;\n", "1. RBW:Bb12 *", []),
        ("Jugadas\n\nmove;comment\nRBW:Bb12;\n", "1. RBW:Bb12 *", ["left-out"]),
        ("move,Moves,comment,Comentarios\nRBW:Bb12,1,a,b\n", "1. RBW:Bb12 {a} *", ["left-out"] * 2),
        (
            "Numero,move\n1,RBW:Bb12\n1,Ra12\n1,WBR:Rc11\n",
            "1. RBW:Bb12 2. Ra12 3. WBR:Rc11 *",
            ["left-out"],
        ),
        ("plate,from,to,Moves\nRBW,,b12,1\n", "1. RBW:Bb12 *", ["left-out"]),
        (
            "move,Ronda,Fecha\nRBW:Bb12,1,2026-01-02\nRa12,2,\n",
            '[Fecha "2026-01-02"] 1. RBW:Bb12 2. Ra12 *',
            ["left-out"],
        ),
        (
            "jugada;Reparto;JugadorA\nRAB:Ab12;rrbaaa/rrbbba;Ana\n",
            '[Reparto "rrwbbb/rrwwwb"] [JugadorA "Ana"] 1. RBW:Bb12 *',
            [],
        ),
        (
            "Movimientos\n1. RAB:Ab12 2. Ra12\n",
            "{Movimientos} 1. RBW:Bb12 2. Ra12 *",
            ["stray-text"],
        ),
        (
            "Moves, comments\nRBW:Bb12, Ra12\n",
            "{Moves, comments} 1. RBW:Bb12 2. Ra12 *",
            ["stray-text"],
        ),
    ],
)
def test_headings_that_give_way(sheet, moves, warnings):
    assert (games(sheet), codes(sheet)) == ([moves], warnings)


def test_a_record_with_a_title_like_a_heading_stays_a_record(tmp_path):
    (path := tmp_path / "ana.txt").write_text("Movimientos\nRAB:Ab12\nRa12\n")
    assert out("filter", path) == "{Movimientos} 1. RAB:Ab12 2. Ra12 *\n\n"


@pytest.mark.parametrize(
    "date", ["01-Jan", "1-ene", "Jan-00", "ene.-00", "01/01/2000", "2000-01-01", "36526"]
)
@pytest.mark.parametrize("rows", ["move;result\nRBW:Bb12;\nRa12;{}\n", "move\nRBW:Bb12\n{}\n"])
def test_a_result_that_became_a_date(date, rows):
    [found] = findings(rows.format(date) + "RBW:Bb12\n")
    assert f"'{date}' is a date" in found["message"]


@pytest.mark.parametrize(
    "rows",
    [
        "1,1,RBW:Bb12\n,nice,\n1,2,Ra12",
        "1,1,RBW:Bb12\nnice,,\n1,2,Ra12",
        ",,RBW:Bb12\nnice,,\n,,Ra12",
        "1,1,RBW:Bb12\n1,2,Ra12\nnice,,",
        "nice,,\n1,1,RBW:Bb12\n1,2,Ra12",
        ",1,RBW:Bb12\nnice,2,Ra12",
        "nice,1,RBW:Bb12\nnice,2,Ra12",
    ],
)
def test_a_note_under_game_or_number_is_reported(rows):
    sheet = f"game,number,move\n{rows}\n"
    assert [each["message"] for each in findings(sheet)] == ["the note 'nice' is left out"]
    assert games(sheet) == ["1. RBW:Bb12 2. Ra12 *"]


def test_markdown_fences():
    block = f"```csv\n{out('convert', '--to', 'csv', input=SOUND)}```\n"
    assert (codes(block * 2), out("convert", input=block * 2)) == ([], SOUND * 2)
    message = f"Here it is:\n{block}Best wishes\n"
    assert (codes(message), out("convert", input=message)) == (["left-out"] * 2, SOUND)


def test_every_syntax_error_is_reported_and_the_rules_stop_at_the_first():
    sheet = "move,result\nRBW:Bb12,\nRd12,\nBb12,\na,b,c\nWc1z,won\n"
    places = [(each["line"], each["column"], each["code"]) for each in findings(sheet)]
    assert places == [(3, 1, "syntax"), (5, 5, "syntax"), (6, 1, "syntax"), (6, 6, "syntax")]


def test_bom():
    sheet = out("convert", "--to", "csv", input=SOUND * 2)
    assert out("convert", "--to", "csv", "--bom", input=SOUND * 2) == "\ufeff" + sheet
    assert "only for CSV" in run("convert", "--bom", input=SOUND, status=2).stderr
