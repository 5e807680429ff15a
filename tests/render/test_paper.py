"""The kit, worksheets and booklets, read back from their PDF."""

import io
import re
import subprocess
from collections import Counter
from itertools import groupby

import pytest
from PIL import Image
from pypdf import PdfReader

from support import EXAMPLES, SOUND, WON, codes, json_lines, need, out, random_game, run, written

SIZES = {"a4": (210, 297), "letter": (216, 279)}
FILLS = {(229, 83, 63): "r", (255, 255, 255): "w", (29, 69, 150): "b"}
GAMES = [EXAMPLES / f"{name}.plank" for name in ("book", "moving-phase", "four-players")]


def pages(*args, input=b""):
    return PdfReader(io.BytesIO(run(*args, input=input).stdout_bytes)).pages


def text_of(page):
    return " ".join(page.extract_text().split())


def millimetres(page):
    return tuple(round(float(side) / 72 * 25.4) for side in page.mediabox.upper_right)


def booklet(*args, input=b""):
    return " ".join(map(text_of, pages("render", "--format", "pdf", *args, input=input)))


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize(
    ("language", "paper", "colours", "titles"),
    [
        ("en", "a4", ("red", "white", "blue"), ("How to play", "Score sheet")),
        pytest.param("en", "letter", ("red", "white", "blue"), ("Winning", "Deal"), marks=pytest.mark.slow),
        pytest.param("es", "a4", ("rojo", "blanco", "azul"), ("Un turno", "Reparto"), marks=pytest.mark.slow),
        pytest.param("es", "letter", ("rojo", "blanco", "azul"), ("Cómo se juega", "Hoja de anotación"), marks=pytest.mark.slow),
    ],
)  # fmt: skip
def test_the_kit_has_its_four_pages(language, paper, colours, titles):
    kit = pages("kit", "--lang", language, "--paper", paper)
    assert list(map(millimetres, kit)) == [SIZES[paper]] * 4
    first, second, rules, score_sheet = map(text_of, kit)
    markers = re.findall(rf"([A-D]) ?({'|'.join(colours)})", first + second)
    assert Counter(markers) == {(seat, colour): 2 for seat in "ABCD" for colour in colours}
    assert titles[0] in rules
    assert "".join(map(str, range(1, 25))) in squeezed(rules)
    assert titles[1] in score_sheet
    assert all(f"{number}." in score_sheet for number in range(1, 37))


@pytest.mark.slow
@pytest.mark.parametrize("paper", SIZES)
def test_the_plates_as_printed(paper):
    pdf, plates = run("kit", "--paper", paper).stdout_bytes, []
    for number in "12":
        command = [need("pdftoppm"), "-r", "254", "-f", number, "-l", number, "-png", "-"]
        page = Image.open(io.BytesIO(subprocess.check_output(command, input=pdf))).convert("RGB")
        # A pixel is a tenth of a millimetre. Look down each column of squares, clear of the words.
        columns = [
            [FILLS.get(page.getpixel((x, y))) for y in range(page.height)] for x in (160, 560, 960)
        ]
        rows = [(face, len(list(same))) for face, same in groupby(zip(*columns, strict=True))]
        plates += [(face, height) for face, height in rows if set(face) == set("rwb")]
    assert Counter(face[1] for face, _ in plates) == {"r": 4, "w": 4, "b": 4}
    assert all(370 < height <= 400 for _, height in plates)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_score_sheet_teaches_a_diagram_that_plank_reads(language):
    sheet = text_of(pages("kit", "--lang", language)[3])
    rows = re.findall(r"(11(?: [a-z]\d*){3}) (12(?: [a-z]\d*){3})", sheet)[-1]
    record = out("convert", "--from", "diagram", "--lang", language, input="\n".join(rows))
    assert squeezed(record.replace("#", "").removesuffix("1-0\n\n")) in squeezed(sheet)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "hands", "names"),
    [
        ("en", ("rrwbbb", "rrwwwb"), ["Date", "Round", "Table", "PlayerA", "Deal", "PlayerB"]),
        ("es", ("rrbaaa", "rrbbba"), ["Fecha", "Ronda", "Mesa", "JugadorA", "Reparto", "JugadorB"]),
    ],
)
def test_the_score_sheet_filled_in_is_a_record(language, hands, names):
    printed = pages("kit", "--lang", language)[3].extract_text()
    head, rest = re.split(r"(?m)^(?=1\.)", printed, maxsplit=1)
    result = rest.split("36.")[1].split()[0]
    answers = iter(["12/03/2027", "2", "5", "Ana Ruiz", hands[0], "Luis", hands[1]])
    title, *labels = re.findall(r"[A-Z][a-zó]+(?: [A-D]\b|(?: [a-zó]+)+)?", head)
    moves = out("convert", "--lang", language, input=WON).split("#")[0]
    filled = "".join(f"{label}: {next(answers, '')}\n" for label in labels)
    typed = f"{title}\n{filled}{moves}\n{result}: 1-0\n"
    assert codes(typed) == []
    [game] = json_lines("convert", "--to", "json", "--lang", language, input=typed)
    values = ["12/03/2027", "2", "5", "Ana Ruiz", "/".join(hands), "Luis"]
    assert game["tags"] == dict(zip(names, values, strict=True))
    assert (len(game["moves"]), game["result"]) == (5, "1-0")

    example = re.search(r"(?s)\w+ A: Ana.*?1-0", printed)[0]
    assert codes(example) == []
    assert f'[{names[3]} "Ana"]\n[{names[4]} "rrwbbb/rrwwwb"]' in out("convert", input=example)
    assert re.search(r"A (and|y) B .* (player|jugador), .* colou?r .* column", printed)


def test_the_kit_has_the_sentences_of_plank_rules():
    first_paragraph = out("rules").split("\n\n")[0]
    assert squeezed(first_paragraph) in squeezed(text_of(pages("kit")[2]))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [["kit"], ["puzzles", "--seed", 1, "--format", "pdf"], ["render", "--format", "pdf", *GAMES]],
    ids=lambda command: command[0],
)
def test_print_is_repeatable_and_follows_the_system(command, monkeypatch):
    english = run(*command).stdout_bytes
    assert run(*command).stdout_bytes == english
    assert PdfReader(io.BytesIO(english)).metadata.creation_date is None
    monkeypatch.setenv("LANGUAGE", "es")
    assert re.search("Placas y fichas|Problemas de Plank|Partida 1", text_of(pages(*command)[0]))


@pytest.mark.slow
def test_a_worksheet_has_six_a_page_and_then_the_answers():
    options = "puzzles", "--count", 7, "--moves", "1-2", "--seed", 5
    sheet = pages(*options, "--format", "pdf", "--paper", "letter")
    assert list(map(millimetres, sheet)) == [SIZES["letter"]] * 3
    *questions, answers = map(text_of, sheet)
    assert [page.count("A to move and win in") for page in questions] == [6, 1]
    solutions = re.findall(r"\} (.*) 1-0", out(*options))
    assert len(solutions) == 7
    for solution in solutions:
        assert squeezed(solution) in squeezed(answers)
        assert solution.split()[1] not in "".join(questions)


def test_only_the_answers_name_the_game():
    questions, answers = map(text_of, pages("puzzles", "--format", "pdf", GAMES[0]))
    assert "Gamut" in answers
    assert "Gamut" not in questions


def test_a_booklet_has_names_moves_notes_and_results():
    record = (
        '[PlayerA "Lucía"]\n[JugadorB "Íñigo"]\n[Site "Aula 3"]\n\n{Intro} 1. RBW:Bb12 {one} '
        "2. WBR:Rc11 (2. Ra12 {two} (2. Wc12) {three}) {four} 3. Ra12+ 0-1 {five}"
    )
    assert squeezed(
        "Game 1 A Lucía B Íñigo Site: Aula 3 Intro 1. RBW:Bb12 one 2. WBR:Rc11 2. Ra12 two 2. Wc12 "
        "three four 3. Ra12+ Result: 0-1 (B wins by resignation) five"
    ) in squeezed(booklet(input=record))


def test_the_diagram_is_numbered_and_follows_at():
    assert "A5" in squeezed(booklet(input=WON))
    early = squeezed(booklet("--at", 3, input=WON))
    assert "A3" in early
    assert "A5" not in early


def test_users_text_is_never_markup():
    text = '#panic("x") $a^2$ *b* _c_ `d` <e> @f // g /* = h -- ~ ]'
    record = f'[Event "#read(\\"kit.py\\")"]\n\nRBW:Bb12 {{{text}\x1b}}'
    assert squeezed('#read("kit.py")') in (shown := squeezed(booklet(input=record)))
    assert squeezed(text + r"\x1b") in shown


def test_too_many_games_are_refused():
    result = run("render", "--format", "pdf", input=SOUND * 1001, status=2)
    assert "at most 1000 games" in result.stderr


def test_a_long_word_can_be_broken():
    """It may break after every 30 letters, and a line has room for 60."""
    lines = re.findall("x{2,}", booklet(input=f"RBW:Bb12 {{{'x' * 100}}}"))
    assert list(map(len, lines)) == [30, 60, 10]


@pytest.mark.slow
def test_a_game_longer_than_a_page_loses_nothing():
    words = " ".join(f"word{number}" for number in range(2000))
    pdf = run("render", "--format", "pdf", input=f"{SOUND}RBW:Bb12 {{{words}}} *\n\n{SOUND}")
    # Unlike pypdf, this leaves out whatever has run off the page.
    shown = subprocess.check_output([need("pdftotext"), "-", "-"], input=pdf.stdout_bytes).decode()
    assert re.findall(r"word\d+", shown) == words.split()
    assert "Game 3" in shown


@pytest.mark.slow
def test_awkward_games_keep_every_move(seeds):
    text = written(map(random_game, seeds(12)))
    shown = squeezed(booklet(input=text))
    for number in seeds(12):
        assert f"Game{number + 1}" in shown
    moves = re.findall(r"\d+\. (?:[RWB]{3}:)?[RWB][abc]-?\d+", text)
    assert len(moves) > 100
    assert all(squeezed(move) in shown for move in moves)


def test_a_character_that_no_font_has_gets_a_warning():
    unassigned = "\U0003fffd"
    result = run("render", "--format", "pdf", input=f"RBW:Bb12 {{ñ α я {unassigned}}}")
    assert "warning: no font on this computer has U+3FFFD, so it is" in result.stderr
    assert not run("render", "--format", "pdf", input="RBW:Bb12 {ñ α я\u200d\xa0→}").stderr
