"""Sheets as people lay them out: a game a row, a column a player, and results only."""

import csv
import io
import json
from datetime import datetime, time
from random import Random

import pytest
from openpyxl import Workbook

import plank
from support import CASES, codes, findings, json_lines, out, random_game, read, run, written

SHEETS = CASES / "sheets"
MOVES = "1. WBR:Bb12 2. BRW:Ba11 3. Wa12 4. Rc12 5. Rb11 6. WRB:Wa10 7. BWR:Wb13"
START = "1. WBR:Bb12 2. BRW:Ba11 3. Wa12"
NAMES = '[PlayerA "Ana"] [PlayerB "Luis"] '
FORMS = {
    "en": ("Who played A?", "Who played B?", "Type your moves", "Who won?"),
    "es": ("Tu nombre", "Tu rival", "Escribe las jugadas", "¿Quién ganó?"),
}
JOBS = ("PlayerA", "PlayerB", "move", "result")


def columns(headings=FORMS["en"], jobs=JOBS):
    return [f"--column={heading}={job}" for heading, job in zip(headings, jobs, strict=True)]


def games(data, *options, status=0):
    return out("convert", "--one-line", *options, input=data, status=status).splitlines()


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def rows_in(text):
    return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))


SAVINGS = {
    "as it is": str.encode,
    "Spanish Excel": lambda text: as_csv(rows_in(text), delimiter=";").encode("utf-8-sig"),
    "Unicode text": lambda text: as_csv(rows_in(text), delimiter="\t").encode("utf-16"),
    "all quoted": lambda text: as_csv(rows_in(text), quoting=csv.QUOTE_ALL).encode(),
    "padded": lambda text: as_csv([[""] * 7, *(["", *row, ""] for row in rows_in(text))]).encode(),
    "workbook": lambda text: as_workbook(rows_in(text)),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", ["game-a-row", "column-a-player", "results-only", "online-form"])
def test_each_layout_however_it_is_saved(kind, language, saving):
    data = SAVINGS[saving]((SHEETS / f"{language}-{kind}.csv").read_text("utf-8"))
    options = columns(FORMS[language]) if kind == "online-form" else []
    [game] = json_lines("convert", "--to", "json", *options, input=data)
    assert list(game["tags"].values()) == ["Ana Ruiz", "Luis"] and game["result"] == "1-0"
    moves = " ".join(f"{move['number']}. {move['move']}" for move in game["moves"])
    assert moves == ("" if kind == "results-only" else MOVES)
    assert codes(data, *options) == (["left-out"] if options else [])


@pytest.mark.parametrize("path", sorted(SHEETS.glob("*.csv")), ids=lambda path: path.stem)
def test_one_byte_at_a_time(path):
    assert read(path.read_bytes(), 1) == read(path.read_bytes())


@pytest.mark.slow
def test_a_jumbled_sheet_is_read_the_same_however_it_arrives(seeds):
    headings = [
        "Moves",
        "move",
        "Turn",
        "Ana",
        "Luis",
        "PlayerA",
        "PlayerB",
        "Result",
        "",
        '"a\nb"',
    ]
    cells = [
        "1",
        "2",
        "RBW:Bb12",
        "Ra12",
        "RBW:Bb12 Ra12",
        '"RBW:Bb12\nRa12"',
        "Ana",
        "1:0",
        "",
        '"',
    ]
    for seed in seeds(150):
        rng = Random(seed)
        delimiter, width = rng.choice(",;\t"), rng.randint(2, 4)
        kinds = [headings, *rng.choices([cells] * 4 + [headings], k=rng.randint(1, 4))]
        data = "".join(delimiter.join(rng.sample(kind, width)) + "\n" for kind in kinds).encode()
        assert read(data, 3) == read(data), data


# A game a row


@pytest.mark.slow
def test_a_cell_holds_all_that_a_record_does():
    records = [random_game(seed) for seed in range(60)]
    records = [written([game]) for game in records if len(game.main_line.moves) > 1]
    sheet = as_csv([["move", "Round"], *([text, number] for number, text in enumerate(records))])
    wanted = "".join(f'[Round "{number}"]\n{text}' for number, text in enumerate(records))
    assert out("convert", input=sheet) == out("convert", input=wanted)


def test_each_row_is_a_game_whatever_the_others_hold():
    rows = [
        f"Ana,Luis,{START},A wins",
        f"Ana,Luis,{START},B wins",
        "Eva,Teo,,B wins",
        "Pía,Teo,,A wins",
        "Teo,Eva,1. RBW:Bb12,draw",
        "Teo,Pía,I forget,A wins",
        "Teo,Ana,so do I,A wins",
        "Luis,Eva,1. RBW:Bb12 0-1,",
        "Luis,Pía,RBW:Bb12 Ra12,",
    ]
    sheet = "PlayerA,PlayerB,Moves,Result\n" + "\n".join(rows)
    assert [(each["game"], each["line"]) for each in findings(sheet)] == [(6, 7), (7, 8)]
    results = [game.split()[-1] for game in games(sheet, status=1)]
    assert results == ["1-0", "0-1", "0-1", "1-0", "1/2-1/2", "0-1", "*"]


def test_a_bad_answer_spoils_no_other_where_there_are_no_names():
    for sheet in f"move\n{MOVES}\nI forget\n{MOVES}", f"move,at\n{START},9\nRBW Bx,10\n{START},11":
        assert [each["game"] for each in findings(sheet) if each["severity"] == "error"][:1] == [2]
        assert len(games(sheet, status=1)) == 2


@pytest.mark.parametrize(
    ("sheet", "game"),
    [
        ('Moves,PlayerA\n"RBW:Bb12, Ra12, Wc12, RWB:Wb13",Ana', '[PlayerA "Ana"] 1. RBW:Bb12 2. Ra12 3. Wc12 4. RWB:Wb13 *'),
        ('Moves\n"RBW:Bb12\n\nRa12"', "1. RBW:Bb12 2. Ra12 *"),
        ("move,comment\n1. RBW:Bb12 Ra12,one\n2. Wc12 RWB:Wb13,two", "1. RBW:Bb12 2. Ra12 {one} 3. Wc12 4. RWB:Wb13 {two} *"),
        ("PlayerA,PlayerB,Moves\nAna,Luis,RBW:Bb12 Ra12 gana Luis", NAMES + "1. RBW:Bb12 2. Ra12 0-1"),
        ("PlayerA,PlayerB,Moves\nAna,Luis,RBW:Bb12 Ra12 1:0", NAMES + "1. RBW:Bb12 2. Ra12 1-0"),
        ("move\nA lays red-blue-white on row 12 and puts blue on b12. B puts red on a12.", "1. RBW:Bb12 2. Ra12 *"),
        ("Reparto;Jugadas\nrrbaaa/rrbbba;BAR:Ab12 Ba12", '[Reparto "rrwbbb/rrwwwb"] 1. WBR:Bb12 2. Wa12 *'),
    ],
)  # fmt: skip
def test_ways_to_fill_a_cell(sheet, game):
    assert games(sheet) == [game] and codes(sheet) == []


def test_the_tags_give_the_letters_of_moves_that_lay_no_plate():
    position = out("position", "--lang", "es", input="RBW:Bb12 RWB:Wb13").strip()
    sheet = f"Posición;Jugadas\n{position};Bc12 Ac13"
    assert games(sheet)[0].endswith("] 3. Wc12 4. Bc13 *")


def test_a_cell_may_not_contradict_its_row_or_hold_two_games():
    assert codes(f"move,result\n{START} 1-0,B wins") == ["result-mismatch"]
    assert codes(f"move,result\n{MOVES},B wins") == ["result-mismatch"]
    [found] = findings(f"move\n{START} 1-0 {START}")
    assert found["message"] == "another game starts in this cell"
    assert found["column"] == len(f"{START} 1-0 ") + 1


def test_a_finding_points_into_the_cell():
    sheet = 'PlayerA,Moves\nAna,"{a ""good"" start} 1. WBR:Bb12\n2. BRW:Ba11 {""so""} 3. Wa11"\n'
    [found] = findings(sheet)
    line = sheet.split("\n")[found["line"] - 1]
    assert (found["line"], line[found["column"] - 1 : found["end_column"] - 1]) == (3, "Wa11")
    [found] = findings(as_workbook(rows_in(sheet)))
    assert (found["line"], found["column"]) == (2, 2) and "cell B2" in found["message"]


# A column a player


@pytest.mark.parametrize(
    ("sheet", "game"),
    [
        ("Turno;Ana;Luis;Eva\n1;RAB:Ab12;Ra12;Bc12\n2;ABR:Bb13", NAMES + '[PlayerC "Eva"] 1. RBW:Bb12 2. Ra12 3. Wc12 4. BWR:Wb13 *'),
        ("Turn,A,B,C\n1,RBW:Bb12,Ra12,Wc12", '[Players "3"] 1. RBW:Bb12 2. Ra12 3. Wc12 *'),
        ("Jugada;Jugador A;Jugador B\n1;RAB:Ab12;Ra12\n2;Bc12;Gana A", "1. RBW:Bb12 2. Ra12 3. Wc12 1-0"),
        ("Move,Mark,Luis\n1.,RBW:Bb12,Ra12\nResult,0:1", '[PlayerA "Mark"] [PlayerB "Luis"] 1. RBW:Bb12 2. Ra12 0-1'),
        ("Nº;B: Luis;Ana (A)\n1;Ra12;RAB:Ab12\n2;;\n3;;\nGana Luis", NAMES + "1. RBW:Bb12 2. Ra12 0-1"),
        ("Ronda;Ana;Luis\n1;RAB:Ab12;", NAMES + "1. RBW:Bb12 *"),
        ("Turn\tAna\tLuis\n1.\tRBW:Bb12\tRa12\n2.\tWc12\t", NAMES + "1. RBW:Bb12 2. Ra12 3. Wc12 *"),
        ("Ronda;Turno;Ana;Luis;Comentario;Resultado\n4;1;RAB:Ab12;Ra12;bien;\n4;2;Bc12;;;Ana", NAMES + '[Ronda "4"] 1. RBW:Bb12 2. Ra12 {bien} 3. Wc12 1-0'),
    ],
)  # fmt: skip
def test_ways_to_give_each_player_a_column(sheet, game):
    assert games(sheet) == [game] and codes(sheet) == []


def test_the_players_columns_are_found_in_words_and_with_every_move_mistyped():
    moves = ["lays red-blue-white on row 12 and puts blue on b12", "puts red on a12"]
    rows = [["Turn", "Ana", "Luis"], [1, f"A {moves[0]}", f"B {moves[1]}"]]
    for data in as_csv(rows), as_workbook(rows):
        assert games(data) == [NAMES + "1. RBW:Bb12 2. Ra12 *"]
    found = findings("Turn,Ana,Luis\n1,RBW:B12b,R12a\n")
    assert [(each["line"], each["column"]) for each in found] == [(2, 3), (2, 12)]


def test_a_timetable_has_no_games():
    timetable = [["Hour", "Monday", "Tuesday"], [1, "A1", "B2"], [2, "C3", "A4"]]
    assert games(as_workbook(timetable, [["move"], ["RBW:Bb12"]])) == ["1. RBW:Bb12 *"]


def test_games_one_under_another():
    sheet = "Turn,Ana,Luis\n1,RBW:Bb12,Ra12\n1,RBW:Ra12,Bb12\n,,\nTurn,Eva,Teo\n1,RBW:Bb12,Wc12\n"
    assert games(sheet) == [
        NAMES + "1. RBW:Bb12 2. Ra12 *",
        NAMES + "1. RBW:Ra12 2. Bb12 *",
        '[PlayerA "Eva"] [PlayerB "Teo"] 1. RBW:Bb12 2. Wc12 *',
    ]


def test_an_empty_cell_never_gives_a_move_to_the_other_player():
    [found] = findings("Turn,Ana,Luis\n1,RBW:Bb12,\n2,Ra12,Wc12\n")
    assert (found["code"], found["line"], found["column"]) == ("wrong-seat", 3, 3)


def test_games_side_by_side_are_not_one_game():
    sheet = "Turn,Ana,Luis,,Turn,Eva,Teo\n1,RBW:Bb12,Ra12,,1,RBW:Bb12,Ra12\n"
    [found] = findings(sheet, "--from", "csv")
    assert "each game under the one before" in found["help"]


def test_with_no_numbers_only_a_file_name_tells_names_from_a_title(tmp_path):
    text = "Ana,Luis\nRBW:Bb12,Ra12\n"
    assert games(text) == ["{Ana,Luis} 1. RBW:Bb12 2. Ra12 *"]
    (tmp_path / "game.csv").write_text(text)
    assert games(b"", tmp_path / "game.csv") == [NAMES + "1. RBW:Bb12 2. Ra12 *"]


@pytest.mark.parametrize(
    "text",
    [
        'Turn\tAna\tLuis\n1.\tRBW:Bb12\tRa12 1-0\n\n[Event "Next"]\n1. RBW:Bb12 *\n',
        'Moves,Result\n1. RBW:Bb12 2. Ra12,1-0\n\n[Round "2"]\nRBW:Ra12\n',
        "PlayerA,PlayerB,Result\nAna,Luis,A wins\nRBW:Bb12 Ra12\n",
        "PlayerA\tPlayerB\tResult\nAna\tLuis\t1-0\n1. RBW:Bb12\n2. Rb12\n",
        "Club night, round 1\n1. RBW:Bb12, 2. Rx12\n",
        "Jugadas, ronda 1\n1. RBW:Bb12 2. Ra12, 3. Rx12\n",
        "Sitio\tAula\nHora\tTarde\n1. RBW:Bb12 2. Rx12\n",
    ],
)
def test_a_record_that_starts_like_a_sheet_stays_a_record(text):
    assert findings(text) == findings(text, "--from", "short")
    assert games(text, status=None) == games(text, "--from", "short", status=None)


# Fixes


def fixed(sheet, *options):
    return out("validate", "--fix", *options, input=sheet, status=None)


@pytest.mark.parametrize(
    ("sheet", "wanted"),
    [
        ("Moves,Round\n1 WBR:Bb12 2 BRW:Ba11,4\n", "Moves,Round\n1. WBR:Bb12 2. BRW:Ba11,4\n"),
        ('Round;Moves\r\n4;"{""a""} WBR:Bb12\r\nBRW:Ba11 3 Wa12"\r\n', 'Round;Moves\r\n4;"{""a""} WBR:Bb12\r\nBRW:Ba11 3. Wa12"\r\n'),
        ('Round,Moves\n4,"[Event x] WBR:Bb12 BRW:Ba11"\n', 'Round,Moves\n4,"[Event ""x""] WBR:Bb12 BRW:Ba11"\n'),
        ("Round,Moves\n4,[Event x] WBR:Bb12 BRW:Ba11\n", 'Round,Moves\n4,"[Event ""x""] WBR:Bb12 BRW:Ba11"\n'),
        ("Turn,Ana,Luis\n1,WBR:Bb12,BRW:Ba11\n2,W12a,Rc12\n", "Turn,Ana,Luis\n1,WBR:Bb12,BRW:Ba11\n2,Wa12,Rc12\n"),
    ],
)  # fmt: skip
def test_a_safe_fix_changes_only_its_cell(sheet, wanted):
    assert fixed(sheet) == wanted


def layouts(moves, result):
    numbered = [f"{number}. {move}" for number, move in enumerate(moves, 1)]
    for text in " ".join(moves), ", ".join(moves), "\n".join(numbered):
        yield as_csv([["PlayerA", "Moves", "Result"], ["Ana", text, result]])
    rounds = [[at // 2 + 1, *[*moves, ""][at : at + 2], ""] for at in range(0, len(moves), 2)]
    rounds[-1][-1] = result
    for spare in [], [[len(rounds) + 1]]:
        yield as_csv([["Turn", "Ana", "Luis", "Result"], *rounds, *spare], delimiter=";")


def played(text):
    found = json_lines("convert", "--to", "json", input=text, status=None)
    return [([move["move"] for move in game["moves"]], game["result"]) for game in found]


@pytest.mark.slow
@pytest.mark.parametrize("mistake", ["dropped", "doubled", "swapped", "slip"])
def test_a_mistake_is_fixed_in_each_layout_as_in_a_record(mistake):
    count = 0
    for record in out("generate", "--games", 6, "--seed", 1, "--bot", "beginner").split("[Event")[
        1:
    ]:
        wanted = [(right, result)] = played(f"[Event{record}")
        for at in range(2, len(right) - 1, 5):
            one, other = right[at : at + 2]
            middle = {
                "dropped": [other],
                "doubled": [one, one, other],
                "swapped": [other, one],
                "slip": [f"{one[:-2]}4{one[-1]}", other],
            }[mistake]
            moves = [*right[:at], *middle, *right[at + 2 :]]
            text = " ".join([*moves, result])
            if played(text) or played(fixed(text, "--unsafe-fixes")) != wanted:
                continue
            count += 1
            for sheet in layouts(moves, result):
                assert played(fixed(sheet, "--unsafe-fixes")) == wanted, sheet
            break
    assert count


# Results


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *((each, "1-0") for each in ("1-0", "1:0", "1 : 0", "1–0")),
        *((each, "1/2-1/2") for each in ("0.5-0.5", "0,5-0,5", "0,5:0,5", "½-½", "½:½")),
        *((each, "*") for each in ("sin terminar", "Sin terminar", "unfinished")),
        ("0:1", "0-1"),
    ],
)
def test_spellings_of_a_score(typed, result):
    for text in (
        f"JugadorA;JugadorB;Resultado\nAna;Luis;{typed}",
        f"jugada\nRAB:Ab12\n{typed}".replace("jugada", "jugada;comentario"),
        f'[Result "{typed}"] RBW:Bb12',
        f'[Resultado "{typed}"] RAB:Ab12',
    ):
        assert games(text)[0].endswith(f" {result}") and codes(text) == []


def test_a_form_names_the_winner_and_a_spreadsheet_makes_a_time_of_a_score():
    cells = {"Luis": "0-1", "ana": "1-0", "B": "0-1", "Jugador A": "1-0", "Empate": "1/2-1/2"}
    cells |= {"1:00": "1-0", "0:01:00": "0-1", time(1): "1-0", time(0, 1): "0-1", "": "*"}
    rows = [["Jugador A", "Jugador B", "Ganador"], *(["Ana Ruiz", "Luis", each] for each in cells)]
    for data in as_csv(rows), as_workbook(rows):
        assert [game.split()[-1] for game in games(data)] == list(cells.values())
    assert codes("PlayerA,PlayerB,Result\nAna,Luis,Eva\nAna,Luis,2:00\n") == ["syntax"] * 2


def test_results_for_three_with_a_count_of_moves_and_a_subtitle():
    sheet = "PlayerA,PlayerB,PlayerC,Moves,Result\nAna,Luis,Eva,12,0:0:1\nRound 2\nAna,Luis,,9,1:0"
    assert games(sheet) == [NAMES + '[PlayerC "Eva"] 0-0-1', NAMES + "1-0"]
    assert [(each["code"], each["line"]) for each in findings(sheet)] == [
        ("left-out", 1),
        ("left-out", 3),
    ]


def test_a_column_of_moves_may_still_be_empty():
    rows = [["PlayerA", "PlayerB", "Moves", "Result"], ["Ana", "Luis", "", "1:0"]]
    rows += [["Ana", "Luis", "", "0:1"]] * 2
    for data in as_csv(rows), as_workbook(rows):
        assert games(data) == [NAMES + "1-0", NAMES + "0-1", NAMES + "0-1"]
    assert out("filter", input=as_csv(rows)) == out("convert", input=as_csv(rows))


def test_moves_under_an_unknown_heading_are_not_passed_over_for_the_result():
    [found] = findings(f"JugadorA;JugadorB;Partida;Resultado\nAna;Luis;{START};Gana A\n")
    assert '--column "Partida=move"' in found["help"]


# --column


@pytest.mark.parametrize("saving", SAVINGS)
def test_without_the_option_plank_shows_it(saving):
    data = SAVINGS[saving]((SHEETS / "es-online-form.csv").read_text("utf-8"))
    [found] = findings(data)
    assert "looks like a sheet" in found["message"]
    assert all(f"'{heading}'" in found["message"] for heading in FORMS["es"])
    option = found["help"].split('"')[1]
    assert games(data, "--column", option) == [f"{MOVES}# 1-0"]


def test_a_table_with_no_moves_is_shown_the_option_too():
    sheet = "Home,Away,Score\nAna,Luis,1-0\n"
    [found] = findings(sheet)
    assert '--column "Home=PlayerA"' in found["help"]
    options = columns(("Home", "Away", "Score"), ("PlayerA", "PlayerB", "result"))
    assert games(sheet, *options) == [NAMES + "1-0"]


def test_google_forms():
    question = 'Type your moves\n(one a line, as in "1. RBW:Bb12")'
    rows = [
        ["Timestamp", "Who played A?", "Who played B?", question, "Who won?"],
        ["2027/03/19 10:04:11 AM GMT+1", "Ana ", "Luis", START.replace(" 2", "\n2"), "Player B"],
    ]
    sheet = as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\n")
    option = findings(sheet)[0]["help"].split('"')[1]
    options = [*columns(FORMS["en"][:2], JOBS[:2]), "--column", option, "--column=who won=result"]
    assert games(sheet, *options) == [f"{NAMES}{START} 0-1"]


def test_microsoft_forms():
    own = ["Id", "Hora de inicio", "Correo electrónico", "Nombre"]
    when = datetime(2027, 3, 19, 10, 4, 11, 250_000)
    moves = START.replace(" 2", "_x000D_\n2")
    rows = [
        [*own, "Tu nombre\xa0", "Tu rival\n", "Escribe las jugadas", "¿Quién ganó?"],
        *([number, when, "anonymous", None, "Ana", "Luis", moves, "Ana"] for number in (1, 2)),
    ]
    options = [*columns(FORMS["es"]), "--column", "hora de inicio=Date"]
    wanted = f'[Date "2027-03-19 10:04:11"] {NAMES}{START} 1-0'
    assert games(as_workbook(rows), *options) == [wanted] * 2


def test_the_option_outranks_a_known_heading_and_leaves_other_files_alone():
    sheet = f"Moves,Result,Game,Outcome\n3,good,{START},1-0\n"
    options = columns(("Game", "Outcome"), ("jugadas", "Resultado"))
    assert games(sheet, *options) == [f"{START} 1-0"]
    assert games(f"Game over\n{START}", *options) == [f"{{Game over}} {START} *"]


@pytest.mark.parametrize("value", ["Tu nombre", "=move", "Tu nombre=Pupil", "Tu nombre="])
def test_a_wrong_option(value):
    assert "--column" in run("validate", "--column", value, input=START, status=2).stderr


def test_the_library():
    path = SHEETS / "en-online-form.csv"
    [game] = plank.read_games(path, columns=dict(zip(FORMS["en"], JOBS, strict=True)))
    assert (game.tags["PlayerB"], game.result) == ("Luis", "1-0")
    with pytest.raises(ValueError, match="'Pupil' is not a column's job"):
        next(plank.read_games(path, columns={"Who won?": "Pupil"}))


# With other commands


def test_a_folder_is_read_and_counted(tmp_path):
    for path in SHEETS.glob("*.csv"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    (tmp_path / "pupils.csv").write_text("Name,Class\nAna,3B\n")
    (tmp_path / "scores.csv").write_text("Tu nombre,Tu rival,¿Quién ganó?\nAna Ruiz,Luis,1:0\n")
    (tmp_path / "typo.csv").write_text("PlayerA,PlayerB,Result\nAna Ruiz,Luis,1-9\n")
    options = [*columns(), *columns(FORMS["es"])]
    table = json.loads(out("standings", "--format", "json", tmp_path, *options, status=1))
    assert [(each["name"], each["wins"]) for each in table["players"]] == [
        ("Ana Ruiz", 9),
        ("Luis", 0),
    ]
    results = as_workbook([["PlayerA", "PlayerB", "Result"], ["Ana", "Luis", "draw"]])
    (tmp_path / "results.xlsx").write_bytes(results)
    report = run("validate", tmp_path, *options, status=1).stderr
    assert "11 games checked: 1 error" in report and "1 file was passed over" in report


@pytest.mark.parametrize("kind", ["game-a-row", "column-a-player", "results-only"])
def test_no_command_rewrites_such_a_sheet_a_move_a_row(kind, tmp_path):
    path, before = tmp_path / "sheet.csv", (SHEETS / f"en-{kind}.csv").read_bytes()
    path.write_bytes(before)
    edit = ["edit", "--in-place", "--set", "Round=1"]
    for command in ["fmt"], edit, [*edit, "--game", "1"], ["convert", "-o", path]:
        assert "left untouched" in run(*command, path, status=1).stderr
        assert path.read_bytes() == before
    assert out("filter", path) == out("convert", path)


@pytest.mark.parametrize(
    "sheet",
    [
        "Turn,Ana,Luis\n1,RBW:Bb12,Rb12\n",
        'Who played A?,"One, two",Type your moves\nAna,x,"RBW:Bb12\nRb12"\n',
        "JugadorA;JugadorB;Resultado\nAna;Luis;Eva\n",
    ],
)
def test_rejects_can_be_read_again(sheet, tmp_path):
    def errors(*arguments):
        return [each["message"] for each in findings(*arguments) if each["severity"] == "error"]

    run("filter", "--rejects", tmp_path / "bad.txt", *columns(), input=sheet, status=None)
    assert errors((tmp_path / "bad.txt").read_bytes()) == errors(sheet, *columns()) != []


@pytest.mark.parametrize("heading", ["Table", "Mesa"])
def test_the_table_of_the_score_sheet_is_a_column_too(heading):
    text = f"{heading};PlayerA;PlayerB;Result\n1;Ana;Luis;1-0\n2;Eva;Omar;0-1\n"
    assert [game.tags[heading] for game in plank.parse_games(text)] == ["1", "2"]
    assert not run("convert", input=text).stderr


@pytest.mark.parametrize("result", ["gana Ana", "Ana", "½", "0,5"])
def test_the_results_above_a_repeated_header_count(result):
    header = "Ronda;Jugador A;Jugador B;Resultado\n"
    text = f"{header}1;Ana;Luis;{result}\n;;;\n{header}2;Ana;Teo;gana Teo\n"
    assert codes(text) == []
    expected = "1-0" if "Ana" in result else "1/2-1/2"
    assert [game.split()[-1] for game in games(text)] == [expected, "0-1"]


@pytest.mark.parametrize("cell", ["Anna", "no vino"])
def test_one_bad_winner_spoils_only_its_row(cell):
    text = f"Jugador A;Jugador B;Ganador\nAna;Luis;Luis\nAna;Eva;{cell}\nTeo;Eva;Teo\n"
    [error] = findings(text)
    assert (error["line"], error["message"]) == (3, f"'{cell}' is not a result")
    assert len(games(text, status=1)) == 2


def test_a_repeated_heading_is_named_as_it_was_typed():
    header = "Jugador A;Jugador B;Resultado"
    said = [each["message"] for each in findings(f"{header};{header}\nAna;Luis;1-0;Eva;Teo;0-1\n")]
    assert "the column 'Jugador A' is repeated, and only the first is read" in said
    assert "there are two columns named 'Resultado'" in said
