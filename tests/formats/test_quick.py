"""The quick readers, and the splitters' short cuts, held to the close ones.

These tests use private names, since nothing public chooses a reader or says which one was used.
"""

import csv
import io
import json
import re
import subprocess
import sys
from random import Random

import pytest

from plank._formats.reading import examine, quick_game
from support import CASES, SOUND, game_texts, out, random_game, read, written

SWAPS = [
    *("null", "true", "1", "2", "1.0", "-1", '""', '"A"', '"#"', '"+"', '"!"', '"red"', '"a12"'),
    *('"RBW:Bb12"', '"pass"', '" x"', '"\\r"', '"\\ud800"', "[]", '["x"]', "[1]", "{}", '"es"'),
    *('"number"', '"to"', '"before"', '"moves"', '"intro"', '"x"', '"a b"', '"1-0"'),
]
CELLS = [
    *("", " ", "1", "2", "01", "A", "b", "red", "a12", "pass", "RBW:Bb12", "threat", "line", "!"),
    *("A wins", "1-0", "move", ";", '"{a}"', ' "{a,b}"', '"a"b', "note", '"[X ""y""]"', "\n"),
]
TOKENS = [
    *"()#+!?*. \n{}",
    *(
        "",
        "",
        "++",
        "...",
        "1.",
        "2.",
        "0.",
        "02.",
        "1-0",
        "0-1-0",
        "{x}",
        "pass",
        "pasa",
        "passes",
    ),
    *("A", "B", "C", "Ra12", "RBW", "RAB", "a12", "c-1", "red", "rojo", "13", "puts", "pone", "()"),
    *("(2. Ra12)", "(1. RWB:Wb12)", "(Ra12)", '[Deal "rrbaaa/rrbbba"]', '[Resultado "0-1"]'),
]
STARTS = ("Deal", "Position", "Players")
NOTATIONS = ["short", "words", "json", "csv"]
_TOKEN = {
    "json": (r'"(?:[^"\\]|\\.)*"|\w+|\[\]', SWAPS),
    "csv": (r'"(?:[^"]|"")*"|[^,\n]*', CELLS),
    "short": (r"\{[^}]*\}|\[.*\]|\d+\.|\w+|[^\w]|\b", TOKENS),
}


def altered(rng, text, notation):
    """With one token, value, key or cell replaced, or one stretch repeated."""
    token, others = _TOKEN.get(notation, _TOKEN["short"])
    comma = " " if others is TOKENS else ","
    start, end = rng.choice([found.span() for found in re.finditer(token, text)])
    if rng.random() < 0.15:
        start = text.rfind(comma, 0, start) + 1
        end = text.find(comma, start) + 1
        return text[:end] + text[start:]
    return text[:start] + rng.choice(others) + text[end:]


def samples(seed, notation):
    rng = Random(seed)
    games = [random_game(seed * 3 + each, notes=seed % 2 > 0, depth=2) for each in range(3)]
    text = written(games, notation, rng.choice(("en", "es")))
    if notation in ("short", "words") and seed % 4 == 0:
        text = re.sub(r"\b\d+\. (?=[A-Dpa{]|R|W)", "", text)  # Without numbers.
    return [text, *(altered(rng, text, notation) for _ in range(8))]


@pytest.mark.slow
@pytest.mark.parametrize("notation", NOTATIONS)
def test_what_is_read_quickly_is_what_a_close_reading_gives(notation, seeds):
    quick = total = 0
    for seed in seeds(24):
        for text in samples(seed, notation):
            for game_text in game_texts(text.encode()):
                total += 1
                if game := quick_game(game_text):
                    quick += 1
                    close = examine(game_text)
                    assert (close.game, close.errors, close.warnings) == (game, [], []), text
    assert quick > total / 4


@pytest.mark.slow
def test_a_quick_reading_of_a_cell_agrees_with_a_close_one(seeds):
    quick = 0
    for seed in seeds(60):
        game = random_game(seed, notes=seed % 3 == 0)
        record = written([game], one_line=seed % 2 == 0).rpartition('"]')[2].strip()
        record = record.removesuffix(game.result) if seed % 4 else record
        row = {name: value for name, value in game.tags.items() if name in STARTS}
        row |= {"move": record, "result": game.result if seed % 5 else "", "comment": "good"}
        csv.writer(sheet := io.StringIO()).writerows([row, row.values()])
        for game_text in game_texts(sheet.getvalue().encode()):
            if game := quick_game(game_text):
                close = examine(game_text)
                assert (written([close.game]), close.warnings) == (written([game]), [])
                quick += game_text.details.has_movetext
    assert quick > 10


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("language", ["en", "es"])
def test_what_plank_writes_is_read_quickly(notation, language):
    text = "1. RBW:Bb12! {a, b} 2. {c} WBR:Rc11+ (2. Ra12) 3. Ra12 4. Wa11 5. Wc12# 1-0 {d}\n"
    games = [game for game, _ in read((text + SOUND).encode())]
    assert all(map(quick_game, game_texts(written(games, notation, language).encode())))


@pytest.mark.parametrize("notation", ["short", "words"])
def test_any_text_that_plank_writes_is_read_quickly(notation, seeds):
    for seed in seeds(40):
        text = written(
            [random_game(seed)], notation, ("en", "es")[seed % 2], one_line=seed % 3 == 0
        )
        [game_text] = game_texts(text.encode())
        assert quick_game(game_text) == examine(game_text).game is not None, text


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "words"])
def test_an_annotated_game_needs_no_parser(notation):
    text = out("convert", "--to", notation, CASES / "book-game.plank")
    command = [sys.executable, "-X", "importtime", "-m", "plank", "validate"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    imported = re.findall(r"(?m)\| +(\S+)$", done.stderr)
    assert "plank._formats.text.quick" in imported
    assert "lark" not in imported


def test_other_usual_forms_are_read_quickly():
    pretty = json.dumps(json.loads(written([read(SOUND.encode())[0][0]], "json")), indent=2)
    for text in pretty, '{"moves": ["RBW:Bb12", "Ra12"]}', "comment;move\na, b;RBW:Bb12\n;Ra12\n":
        assert all(map(quick_game, game_texts(text.encode()))), text


@pytest.mark.parametrize("twice", ['"seat":"B",', '"seat" :"B",'])
def test_a_key_that_comes_twice_is_not_passed_over(twice):
    text = written([read(SOUND.encode())[0][0]], "json").replace('"seat"', twice + '"seat"', 1)
    assert [quick_game(each) for each in game_texts(text.encode())] == [None]


@pytest.mark.slow
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_short_cuts_end_games_where_the_long_way_does(notation, seeds):
    def seen(text, size):  # A short cut is taken only when the next game is in sight.
        return [(game, [each[:5] for each in found]) for game, found in read(text.encode(), size)]

    for seed in seeds(4):
        for text in samples(seed, notation):
            assert seen(text, 1 << 16) == seen(text, 150), text
