"""The printed score sheet, typed as a class types it."""

import csv
from random import Random

import pytest

import plank
from support import CASES, codes, findings, game_texts, out, run

SCHOOL = CASES / "school"
MOVES = ["BAR:Ab12", "ARB:Aa11", "Ba12", "Rc12", "Rb11", "BRA:Ba10", "ABR:Bb13"]
LISTED = "".join(f"{number}. {move}\n" for number, move in enumerate(MOVES, 1))
NAMES = "Jugador A: Ana Ruiz\nJugador B: Luis\n"
SHEET = (SCHOOL / "es-score-sheet.txt").read_text("utf-8")
SPANISH = {
    "PlayerA": "JugadorA",
    "PlayerB": "JugadorB",
    "Deal": "Reparto",
    "Date": "Fecha",
    "Round": "Ronda",
}


def games(text):
    return list(plank.parse_games(out("convert", input=text)))


def tag_of(game, name):
    tags = {key.replace("Jugadora", "Jugador"): value for key, value in game.tags.items()}
    return tags.get(name) or tags.get((SPANISH | {"Result": "Resultado"}).get(name))


def summary(game):
    return *(tag_of(game, name) for name in SPANISH), len(game.moves), game.result


def fixed(text):
    return out("validate", "--fix", input=text)


CLEAN = next(plank.read_games(SCHOOL / "clean.plank"))
DEAL = tag_of(CLEAN, "Deal")


@pytest.mark.parametrize("path", sorted(SCHOOL.glob("*.txt")), ids=lambda path: path.name)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sheets_of_a_school(path, encoding):
    data = path.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    if "across" in path.name:
        data = run("validate", "--fix", input=data).stdout_bytes
    else:
        assert summary(*games(data)) == ("Ana Ruiz", "Luis", DEAL, "19/03/2027", None, 7, "1-0")
    assert codes(data) == []
    assert games(data)[0].moves == CLEAN.moves


@pytest.mark.parametrize(
    "head",
    [
        "jugador a: Ana Ruiz reparto: rrbaaa\njugador b: Luis reparto: rrbbba",
        "Jugadora A : Ana Ruiz, Reparto : R R B A A A\nJugador B : Luis; Reparto : r-r-b-b-b-a",
        "Jugador A\tAna Ruiz\tReparto\trrbaaa\nJugador B\tLuis\tReparto\trrbbba\nJugador C\t\tReparto",
        "JugadorA: Ana Ruiz   JugadorB: Luis   Reparto: rrbaaa/rrbbba",
        "Jugador A: Ana Ruiz\nReparto: rrbaaa\n\nJugador B: Luis\nReparto: rrbbba\n\nJugadas:\n",
        "Jugador A: Ana Ruiz   Jugador B: Luis\nReparto: rrbaaa   Reparto: rrbbba",
        "Jugador A: Ana Ruiz Reparto: rrbaaa/rrbbba\nJugador B: Luis Reparto: rrbaaa/rrbbba",
        "Fecha: __/__/____\nJugador A. Ana Ruiz vs Jugador B.- Luis\nReparto: rrbaaa/rrbbba",
        "Jugador A: Ana Ruiz  Reparto: rrbaaa\nJugador B: Luis\nJugador C: X\nJugador D: nadie",
        "Reparto: rrbaaa rrbbba\nJugador B: Luis\nJugador A: Ana Ruiz",
        "Jugador A: Ana Ruiz   Reparto: rrbaaa\nJugador B: Luis   Reparto:",
        "Jugador A: Ana Ruiz   Reparto:\nJugador B: Luis   Reparto: rrbbba",
        "Jugador A __Ana Ruiz____ Reparto _rrbaaa_\nJugador B ...Luis..... Reparto rrbbba.\n"
        "Jugador C ______ Reparto ____\nJugador D: -   Reparto: ?",
        "PLANK - HOJA DE ANOTACION   Fecha   Ronda   Mesa\nJugador A - Ana Ruiz - Reparto - rrbaaa\n"
        "Jugador B = Luis",
        "*Jugador A:* Ana Ruiz *Reparto:* rrbaaa\n**Jugador B**: Luis",
        "- Jugador A: Ana Ruiz\n- Jugador B: Luis\n- Reparto: rrbaaa/rrbbba",
        'Jugador A: “Ana Ruiz” | Reparto: "rrbaaa" |\nJugador\xa0B:\xa0Luis',
        '[Event "Liga"]\nJugador A: Ana Ruiz   Reparto: rrbaaa\nJugador B: Luis',
        'Jugador A: Ana Ruiz\nJugador B: Luis\n[Reparto "rrbaaa/rrbbba"]',
        "[19/3/27, 10:04] Ana: Jugador A: Ana Ruiz   Reparto: rrbaaa\nJugador B: Luis",
        "Player A: Ana Ruiz   Deal: rrwbbb\nPlayer B: Luis\nResult: 1-0",
        "Jugador A: Ana Ruiz   Reparto: rrbaaa   Jugador B: Luis   Resultado: Gana Ana",
    ],
)
def test_labels_however_they_are_typed(head):
    text = f"{head}\n{LISTED}"
    assert codes(text) == []
    assert summary(*games(text)) == ("Ana Ruiz", "Luis", DEAL, None, None, 7, "1-0")


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ("Hoja de anotación  Fecha: 2/3/2027  Ronda: 2  Mesa: A1", {"Fecha": "2/3/2027", "Ronda": "2", "Mesa": "A1"}),
        ("FECHA 2 de marzo de 2027 RONDA 2ª MESA nº 5", {"Fecha": "2 de marzo de 2027", "Ronda": "2ª", "Mesa": "nº 5"}),
        ("Date March 2, 2027   Round: final   Table3", {"Date": "March 2, 2027", "Round": "final", "Table": "3"}),
        ("Jugador A: Ana Mesa", {"JugadorA": "Ana Mesa"}),
        ("JUGADOR A Ana Mesa Ronda MESA 4", {"JugadorA": "Ana Mesa Ronda", "Mesa": "4"}),
        ("Jugador A: Ruiz, Ana (1ºB)", {"JugadorA": "Ruiz, Ana (1ºB)"}),
        ("Jugadora B: M.ª José O'Neil-Díaz R.", {"JugadoraB": "M.ª José O'Neil-Díaz R."}),
    ],
)  # fmt: skip
def test_values(line, tags):
    text = f"{line}\n{LISTED}"
    assert codes(text) == []
    assert dict(games(text)[0].tags) == tags


@pytest.mark.parametrize(
    "title",
    [
        "Mesa redonda del club",
        "Fecha límite de entrega",
        "Deal with it",
        "Jugadas de la final",
        "Jugador A gana",
        "Jugadora Ana",
        "Results of the year",
    ],
)
def test_a_title_that_starts_like_a_label_is_prose(title):
    text = f"{title}\n{LISTED}"
    assert codes(text) == ["stray-text"]
    assert not games(text)[0].tags
    assert title in out("convert", input=text)


@pytest.mark.parametrize(
    "text",
    [
        "Jugador A: BAR:Ab12\nJugador B: ARB:Aa11\n",
        "Jugador A coloca blanco-azul-rojo en la fila 12 y pone azul en b12\nJugador B ARB:Aa11",
        "Jugadas: 1. BAR:Ab12 2. ARB:Aa11",
        "Jugador A: Ana  Jugador B: Luis  Jugadas BAR:Ab12 ARB:Aa11",
        "Jugador A: Ana 1. BAR:Ab12\n2. ARB:Aa11",
    ],
)
def test_a_label_never_swallows_a_move(text):
    assert games(text)[0].moves == CLEAN.moves[:2]


@pytest.mark.parametrize("line", ["Jugador B: Aa11", "Fecha: 2. ARB:Aa11", "Mesa: Ra12 Ba11"])
def test_a_move_after_a_label_is_a_move_or_an_error(line):
    assert "error" in [each["severity"] for each in findings(f"{line}\n{LISTED}")]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        *(("Resultado:", "*"), ("RESULTADO ______", "*"), ("Resultado: sin terminar", "*")),
        *(("resultado 0-1", "0-1"), ("Resultado: 0:1", "0-1"), ("Resultado 0,5-0,5", "1/2-1/2")),
        *(("Resultado gana B", "0-1"), ("Resultado: Gana Luis", "0-1"), ("Resultado: B", "0-1")),
        *(("Resultado: Ana", "1-0"), ("Result draw", "1/2-1/2"), ("Resultado:\n0-1", "0-1")),
        *(("0-1\nResultado: 0-1", "0-1"), ("0-1\n\nResultado gana B", "0-1")),
        *(("Resultado: 0-1\nDiagrama numerado", "0-1"), ("Gana Luis", "0-1"), ("**0-1**", "0-1")),
        *(("*Resultado:* 0-1", "0-1"), ("Resultado: Ana se rinde", "0-1")),
    ],
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_the_result_at_the_foot(ending, result, gap):
    sheet = f"{NAMES}1. BAR:Ab12\n2. ARB:Aa11\n{gap}{ending}\n"
    for text, count in (sheet, 1), (f"{sheet}\n{sheet}", 2):
        assert codes(text) == []
        assert [summary(game) for game in games(text)] == [
            ("Ana Ruiz", "Luis", None, None, None, 2, result)
        ] * count


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("foot", ["", "Resultado:\n", "Resultado: 1-0\n"])
@pytest.mark.parametrize("top", ["", "Hoja de anotación\n", "Fecha: 2/3/2027\n"])
def test_a_file_of_sheets(top, foot, gap):
    text = gap.join(f"{top}Jugador A: {name}\n{LISTED}{foot}" for name in ("Ana", "Eva", "Teo"))
    assert codes(text) == []
    assert [tag_of(game, "PlayerA") for game in games(text)] == ["Ana", "Eva", "Teo"]
    assert [each.text.strip() for each in game_texts(text.encode(), 7)] == [
        each.text.strip() for each in game_texts(text.encode())
    ]


def test_three_and_four_players():
    three = "Jugador A: a Reparto: rrba\nJugador B: b Reparto: rbba\nJugador C: c Reparto: rbaa\n"
    assert tag_of(games(f"{three}1. BAR:Ab12")[0], "Deal") == "rrwb/rwwb/rwbb"
    four = "".join(f"Player {seat}: {seat}.   Deal: RWB\n" for seat in "ABCD")
    assert tag_of(games(f"{four}1. RBW:Bb12")[0], "Deal") == "rwb/rwb/rwb/rwb"


def test_a_sheet_with_no_moves():
    forfeit = "Hoja de anotación\nJugador A: Eva\nJugador B: Teo\nResultado: 0-1\n"
    assert summary(*games(forfeit)) == ("Eva", "Teo", None, None, None, 0, "0-1")
    for gap in "", "\n":
        several = gap.join([forfeit, f"{NAMES}Resultado: 1-0\n", forfeit])
        assert codes(several) == []
        assert [(tag_of(game, "PlayerA"), game.result) for game in games(several)] == [
            *(("Eva", "0-1"), ("Ana Ruiz", "1-0"), ("Eva", "0-1"))
        ]
    # Above another sheet it has always been a title.
    assert set(codes(forfeit + SHEET)) == {"stray-text"}
    assert summary(*games(forfeit + SHEET)) == summary(*games(SHEET))


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("Reparto: dos rojas y cuatro azules", "Deal"),
        ("Deal: rrrrww/wwbbbb", "Deal"),
        ("Reparto: rrrrbb/bbaaaa", "Deal"),
        ("Resultado: 0-1", "Result"),
        ("Result: a close game", "Result"),
        ("Player C: Eva", "PlayerC"),
    ],
)
def test_a_label_is_prose_if_the_game_is_valid_only_so(line, tag):
    text = f"{NAMES}{line}\n{LISTED}1-0"
    [warning] = findings(text)
    assert (warning["code"], warning["line"]) == ("tag-ignored", 3)
    [game] = games(text)
    assert (tag_of(game, tag), tag_of(game, "PlayerB"), game.moves) == (None, "Luis", CLEAN.moves)
    assert f"{{{line}}}" in out("convert", input=text)
    assert codes(out("convert", input=text)) == []


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("1. BAR:Ab12\n--\nResultado 0-1\n", [1]),
        ("1. BAR:Ab12\n-- \nJugador B: Luis\nGana Luis\n\n1. BAR:Ab12", [1, 1]),
        ('[Event "x"]\nResultado: 1-0\n1. BAR:Ab12', [0, 1]),
        ("1. BAR:Ab12 *\nJugada 6:\n\nBAR:Ab12", [1, 1]),
        (f"{LISTED}gana A\n*0-1*\n1. BAR:Ab12", [7, 1]),
    ],
)
def test_records_from_before_labels_were_read_keep_their_moves(text, lengths):
    assert [len(game.moves) for game in plank.parse_games(text)] == lengths


def test_a_comment_among_labels_is_kept():
    text = f"Jugador A: Ana {{de 1B}}  Resultado: *  Mesa: 2\n{LISTED}"
    mended = out("validate", "--fix", "--unsafe-fixes", input=text)
    assert codes(mended) == []
    assert dict(games(mended)[0].tags) == {"JugadorA": "Ana", "Resultado": "1-0", "Mesa": "2"}
    assert out("convert", input=mended).startswith("{de 1B}\n{decía *}\n")


def test_a_named_player_resigns():
    text = f"{NAMES}1. BAR:Ab12\nLuis abandona\n"
    assert (codes(text), games(text)[0].result) == ([], "1-0")


def test_no_hint_would_make_a_comment_of_the_result():
    [found] = findings(f"{NAMES}1. BAR:Ab12\nResultado: 1-0 por abandono\n")
    assert found["help"] == "put a remark in {braces}"


@pytest.mark.parametrize("foot", ["Resultado 1-0", "Resultado: gana Ana"])
def test_columns_get_one_error(foot):
    assert codes(NAMES + across(MOVES, 4, 2) + foot) == ["syntax"]


def test_a_tag_counts_before_a_label():
    text = f'Jugador A: Eva\n[PlayerA "Ana"]\n{LISTED}'
    assert codes(text) == ["stray-text"]
    assert dict(games(text)[0].tags) == {"PlayerA": "Ana"}


def test_a_winner_in_parentheses_under_labels_is_still_accepted():
    assert codes(f"{NAMES}{LISTED}(gana Ana Ruiz)") == ["stray-text"]


def test_moves_without_numbers_under_their_heading_are_no_csv():
    text = NAMES + "Jugadas\n" + "\n".join(MOVES)
    assert summary(*games(text)) == ("Ana Ruiz", "Luis", None, None, None, 7, "1-0")


@pytest.mark.parametrize(
    ("foot", "message"),
    [
        ("Resultado: B", "the result is given as 0-1, but A has a line"),
        ("Resultado: 1 a 0", "'1 a 0' is not a result"),
        ("Fecha: 1/2/2027", "this label comes after the game's first move"),
        ("1-0\nMesa: 3", "this label makes no tag"),
        ("1-0\nDiagrama numerado\n11 a2 r5 b\n12 b3 a1 r4", "a row of a numbered diagram"),
    ],
)
def test_what_cannot_be_read_gets_one_finding_that_names_the_cause(foot, message):
    found = findings(f"{NAMES}{LISTED}{foot}\n")
    assert [message in each["message"] for each in found] == [True], found


def test_a_name_for_a_seat_is_known_from_its_label():
    text = fixed(f"{NAMES}1. Ana Ruiz: BAR:Ab12\n2. Luis: ARB:Aa11\n")
    assert text.endswith("1. A: BAR:Ab12\n2. B: ARB:Aa11\n")


def test_sheets_make_a_table():
    rows = csv.DictReader(out("standings", "--format", "csv", input=SHEET).splitlines())
    assert [(row["name"], float(row["points"])) for row in rows] == [("Ana Ruiz", 1), ("Luis", 0)]


def across(moves, height, columns, cell="{number}. {move}", gap="    "):
    """A sheet's numbers row by row, with the moves that there are."""
    cells = [
        cell.format(number=number, move=move).rstrip()
        for number, move in enumerate([*moves, *[""] * height * columns], 1)
    ]
    return "".join(gap.join(cells[row : height * columns : height]) + "\n" for row in range(height))


@pytest.mark.parametrize(
    "moves",
    [
        across(MOVES, 12, 3),
        across(MOVES, 4, 2, gap="\t"),
        across(MOVES, 3, 3, "{number}) {move}", " | "),
        across(MOVES, 5, 2, "{number}º\t{move}", "\t"),
        across(MOVES, 5, 2, "{number}\t{move}", "\t"),
        across(MOVES, 5, 2, "{number}.- {move:_<12}"),
        across(MOVES, 5, 2).replace("\n", "\n\n"),
        across([*MOVES[:2], "Ba12 {amenaza 4.} (3. Rc12)", "Rc12 (uy)", *MOVES[4:]], 4, 2),
        across([*MOVES[:6], "ABR:Bb13 1-0"], 5, 2),
        across([*MOVES, "gana A"], 5, 2),
        across([*MOVES, "1-0"], 12, 1),
        across(MOVES, 36, 1),
        across(MOVES, 9, 1, "{number}. {move:_<9}"),
        across([*MOVES[:2], "B12a", *MOVES[3:]], 4, 2),
        "1. BAR:Ab12 5. Rb11\n2. ARB:Aa11 6. BRA:Ba10\n3. Ba12 7. ABR:Bb13\n4. Rc12 1-0\n",
        LISTED + "8. 9. 10.\n",
    ],
)
@pytest.mark.parametrize("foot", ["", "Resultado: 1-0\n"])
def test_columns_and_empty_numbers_are_mended(moves, foot):
    foot = "" if "1-0" in moves or "gana" in moves else foot
    text = fixed(f"{NAMES}Jugadas\n{moves}{foot}\n{SHEET}")
    assert codes(text) == []
    assert [game.moves for game in games(text)] == [CLEAN.moves] * 2
    assert ("amenaza 4." in text) == ("amenaza" in moves)


def test_any_game_across_the_sheet_is_the_game_that_was_played(seeds):
    played = list(plank.read_games(CASES / "legal.plank"))
    for seed in seeds(12):
        rng = Random(seed)
        game = rng.choice(played)
        moves = game.moves[: rng.randint(1, 36)]
        text = f"Deal: {tag_of(game, 'Deal')}\n{across(map(str, moves), 12, 3)}"
        assert games(fixed(text))[0].moves == moves, text


@pytest.mark.parametrize(
    "text",
    [
        "1. BAR:Ab12\n2.\n3. Ba12\n",
        "1. BAR:Ab12 3. Ba12\n2. ARB:Aa11 4. Rc12\n",
        "1. BAR:Ab12\n2. ARB:Aa 3.\n",
        "1. BAR:Ab12 2. ARB:Aa11 12.",
        "1. BAR:Ab12\n7. ARB:Aa11\n3. Ba12\n",
        across([*MOVES[:2], "", *MOVES[3:]], 4, 2),
    ],
)
def test_a_missing_move_is_not_mended_away(text):
    run("validate", "--fix", input=text, status=1)


B_HAS_A_LINE = "1. ABR:Aa12 2. Bb12 3. ARB:Bc11 4. ABR:Bb10 5. Rc12 6. Rb11 7. Aa10 8. BAR:Ab9"


@pytest.mark.parametrize("result", ["gana Ana", "Ana Ruiz", "Luis abandona"])
def test_a_result_that_names_the_wrong_player_is_explained(result):
    [error] = findings(f"{NAMES}{B_HAS_A_LINE}\nResultado: {result}\n")
    assert error["code"] == "result-mismatch"
    assert "add Aa11 before move 4" in [fix["message"] for fix in error["fixes"]]


@pytest.mark.parametrize(
    "ending",
    [
        "\ngana Ana",
        "\n\nResultado: gana Ana",
        " 0-1 Resultado: Ana",
        "\n**Resultado:** gana Ana",
        "\nLuis abandona",
    ],
)
def test_such_a_result_that_a_release_took_for_prose_costs_nobody_their_name(ending):
    text = NAMES + B_HAS_A_LINE + ending
    [warning] = findings(text)
    assert warning["code"] == "tag-ignored" and "B has a line" in warning["message"]
    [game] = games(text)
    assert summary(game) == ("Ana Ruiz", "Luis", None, None, None, 8, "0-1")
    assert ending.split()[-1] + "}" in out("convert", input=text)
