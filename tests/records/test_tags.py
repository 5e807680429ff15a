"""Spanish tag names, and warnings about tags."""

import pytest

from support import WON, codes, json_lines, out

POSITION = "rbw.A. 12 rrwbb/rrwwwb B 2"


def line(text, *args):
    return out("convert", "--one-line", *args, input=text).strip()


def test_spanish_tags_work_as_the_english_ones_and_keep_their_names():
    text = '[reparto "rrbaaa/rrbbba"] [Resultado "gana B"] RAB:Ab12'
    assert codes(text) == []
    assert line(text) == '[reparto "rrwbbb/rrwwwb"] [Resultado "0-1"] 1. RBW:Bb12 0-1'
    for tag, players in ('[Jugadores "4"]', 4), ('[JugadorC "Eva"]', 3):
        assert json_lines("convert", "--to", "json", input=tag)[0]["players"] == players


@pytest.mark.parametrize("args", [("--lang", "es"), ("--mirror", "left-right"), ("--drop", "tags")])
@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
def test_a_spanish_position_follows_each_change(args, notation):
    spanish, english = (
        out("convert", "--to", notation, *args, input=f'[{name} "{POSITION}"] Ra12')
        for name in ("Posición", "Position")
    )
    assert spanish == english.replace("Position", "Posición")
    assert codes(spanish) == []


@pytest.mark.parametrize(
    "text",
    [
        '[Jugadores "Ana y Luis"] 1. RBW:Bb12 *',
        '[Reparto "rrrrww/wwbbbb"] 1. RBW:Bb12 *',
        f'[Resultado "0-1"] {WON}# 1-0',
        f'[JugadorC "the referee"] {WON}# 1-0',
        f'[Posición "{POSITION}"] 1. RBW:Bb12 *',
        '[Posición "rab.A. 12 rrbaa/rrbbba B 2"] 1. RBW:Bb12 *',
        '[Deal "rrwbbb/rrwwwb"] [Posición "tercero"] 1. RBW:Bb12 *',
    ],
)
def test_a_game_that_is_valid_only_without_a_spanish_tag_is_still_read(text):
    assert codes(text) == ["tag-ignored"]
    assert line(text) == text
    assert line(line(text, "--mirror", "left-right"), "--mirror", "left-right") == text


def test_blank_spanish_names_add_no_seats():
    assert line(f'[JugadorC ""] [JugadorD " "] {WON}').endswith("5. Wc12# 1-0")


@pytest.mark.parametrize(
    "text",
    ['[JugadorB "Ana"] [Resultado "Gana Ana"] RAB:Ab12', "jugada;resultado;JugadorB\nRAB:Ab12;Gana Ana;Ana"],
)  # fmt: skip
def test_a_winner_may_be_named_in_a_tag_or_a_cell(text):
    assert codes(text) == []
    assert line(text).endswith(" 0-1")


def test_only_the_tag_at_fault_is_ignored():
    text = '[Reparto "rrwbbb/rrwwwb"] [Resultado "muy reñido"] RBW:Bb12'
    assert codes(text) == ["tag-ignored"]
    assert "rrwbb/rrwwwb" in out("position", input=text)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ('[Date "2026-13-45"]', ["bad-date"]),
        ('[Fecha "31/02/2026"]', ["bad-date"]),
        ('[Date "last Friday"]', []),
        ('[Reslut "1-0"]', ["misspelt-tag"]),
        ('[Dael "rrwbbb/rrwwwb"]', ["misspelt-tag"]),
        ('[Player "3"]', ["misspelt-tag"]),
        ('[Resultdo "tablas"]', ["misspelt-tag"]),
        ('[Player "Ana"]', []),
        ('[Meal "soup"]', []),
        ('[Reslut "1-0"] [Result "*"]', []),
    ],
)
def test_doubtful_tags_get_a_warning(tags, expected):
    assert codes(f"{tags} 1. RBW:Bb12 *") == expected
    assert line(f"{tags} 1. RBW:Bb12 *").startswith(tags)
