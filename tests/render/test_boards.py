import html
from xml.etree import ElementTree

import pytest

from support import CASES, DEAL, EXAMPLES, SOUND, WON, out, run

SVG = "{http://www.w3.org/2000/svg}"


def test_a_board():
    assert out("render", "--at", 3, CASES / "book-game.plank") == (
        "      a    b    c\n"
        "    +----+----+----+\n"
        " 11 | w  | b  | rB |     A  plates r r b b     markers r r w b\n"
        "    +----+----+----+     B  plates r r w w w   markers r w w b b\n"
        " 12 | r  | bA | w  |\n"
        "    +----+----+----+     Last move: 3. BWR:Wb13\n"
        " 13 | b  |[wA]| r  |     B to move\n"
        "    +----+----+----+\n"
    )


def test_a_winning_line_and_a_moved_marker():
    text = out("render", EXAMPLES / "moving-phase.plank")
    for part in "|#rB#|", "|(r )|*wB*|", "|*bB*|", "B wins with b10 b11 b12":
        assert part in text


def test_numbers_follow_markers_that_move():
    text = out("render", "--numbers", EXAMPLES / "moving-phase.plank")
    assert " 10 | b     |#rB 16#| w     |" in text
    assert " 11 |(r    )|*wB 14*| b     |" in text


def test_spanish():
    text = out("render", "--lang", "es", input=DEAL + WON)
    for part in "|*rA*|*aA*|#bA#|", "placas", "fichas", "Gana A con a12 b12 c12":
        assert part in text
    assert "Resultado: 1-0" in out("replay", "--lang", "es", input=WON)


def test_a_replay_in_spanish_names_the_tags_and_explains_the_moves():
    text = out("replay", "--lang", "es", input=DEAL + WON)
    for part in "Reparto: rrbaaa/rrbbba", "3. Ra12   A pone rojo en a12":
        assert part in text
    assert "Deal: rbaaaa/rrrbbb" in out("replay", EXAMPLES / "spanish.plank")


@pytest.mark.parametrize(
    ("termination", "expected"),
    [
        ("resignation", "A wins by resignation"),
        ("forfeit by B: too much output", "A wins by forfeit"),
        ("descalificación de B: demasiada salida", "A wins by forfeit"),
        ("B resigned", "A wins by resignation"),
        ("time", "A wins on time"),
        ("Por tiempo", "A wins on time"),
        ("no se presentó", "A wins: no se presentó"),
        ("the bell <rang> \x1b", "A wins: the bell <rang> \\x1b"),
    ],
)
def test_a_win_without_a_line_has_the_record_s_own_reason(termination, expected):
    record = f'[Termination "{termination}"] 1. RBW:Bb12 1-0'
    assert expected in out("render", input=record)
    assert out("replay", input=record).count(expected) == 2
    for form in "svg", "html":
        assert html.escape(expected) in out("render", "--format", form, input=record)
    for language in "en", "es":
        drawn = out("render", "--numbers", "--lang", language, input=record)
        assert out("convert", input=drawn).split()[-1] == "1-0"


def test_a_long_reason_is_cut_short_only_beside_the_board():
    reason = "the bell rang, and the teacher gave it to Ana"
    record = f'[Termination "{reason}"] 1. RBW:Bb12 1-0'
    assert "A wins: the bell rang, and the teac...\n" in out("render", input=record)
    assert f"Result: 1-0 (A wins: {reason})" in out("replay", input=record)


def test_a_title_reads_spanish_tags():
    record = '[JugadorA "Ana"] [JugadorB "Luis"] 1. RAB:Ab12 0-1'
    page = out("render", "--format", "html", input=record)
    for part in "Partida 1: Ana - Luis", "0-1 · Gana Luis":
        assert part in page


def test_choosing_a_position():
    awkward = CASES / "awkward.plank"
    assert out("position", "--game", 4, "--at", 0, awkward).endswith(" A 3\n")
    assert out("position", "--game", 4, "--at", 3, awkward).endswith(" B 4\n")
    assert out("position", "--all", input=SOUND).count("\n") == 3
    assert out("position", "--game", 2, input="1. Ra12 *\n" + SOUND) == out("position", input=SOUND)
    assert "no move 9" in run("moves", "--at", 9, input=SOUND, status=2).stderr
    assert "no game 5" in run("moves", "--game", 5, awkward, status=2).stderr
    run("moves", "--deal", "rrwbbb/rrwwwb", awkward, status=2)


def test_replay_puts_comments_and_variations_in_their_places():
    def order(text, *parts):
        places = [text.index(part) for part in parts]
        return places == sorted(places)

    plain = out("replay", "--game", 1, CASES / "awkward.plank")
    assert order(
        plain, "A second comment", "1. RBW:Bb12!?", "Braces", "After it", "3. Ra12+", "Result"
    )
    assert "Variation" not in plain
    full = out("replay", "--variations", "--game", 1, CASES / "awkward.plank")
    assert order(
        full,
        "\n2. WBR:Rc11",
        "\n  | Variation: instead of 2. WBR:Rc11",
        "At the start",
        "\n  |   | 3. BWR:Wb13+",
        "\n  After it.",
        "\n  | 2. Wc12?",
        "\n3. Ra12+",
    )


@pytest.mark.parametrize("name", ["book", "three-players", "four-players"])
@pytest.mark.parametrize("at", [0, 7])
def test_svg_has_a_text_alternative_and_a_letter_on_each_marker(name, at):
    root = ElementTree.fromstring(
        out("render", "--format", "svg", "--at", at, EXAMPLES / f"{name}.plank")
    )
    assert root.get("role") == "img"
    assert ("Empty table" if at == 0 else "Row 12: ") in root.find(f"{SVG}desc").text
    letters = [text.text for text in root.iter(f"{SVG}text") if text.text in tuple("ABCD")]
    assert len(letters) == at + {"book": 2, "three-players": 3, "four-players": 4}[name]


def test_the_output_file_picks_the_format(tmp_path):
    result = run("render", "-o", tmp_path / "board.svg", input=SOUND * 2)
    assert "first of 2 games" in result.stderr
    assert ElementTree.parse(tmp_path / "board.svg").getroot().tag == f"{SVG}svg"


@pytest.mark.parametrize(
    ("seats", "names"), [("ABC", "Ana - Beto - Cruz"), ("ABCD", "Ana & Cruz - Beto & Dani")]
)
def test_a_title_names_partners_together(seats, names):
    people = zip(seats, ["Ana", "Beto", "Cruz", "Dani"], strict=False)
    tags = "".join(f'[Player{seat} "{name}"]' for seat, name in people)
    record = f'{tags} [Players "{len(seats)}"] 1. RBW:Bb12 *'
    assert f"Game 1: {names}<" in html.unescape(out("render", "--format", "html", input=record))
