"""The quick readings of JSON and CSV, and their splitters' short cuts, held to the close ones."""

import json
import re
from random import Random

import pytest

from plank._formats.reading import examine, quick_game
from support import SOUND, game_texts, random_game, read, written

SWAPS = [
    *("null", "true", "1", "2", "1.0", "-1", '""', '"A"', '"#"', '"+"', '"!"', '"red"', '"a12"'),
    *('"RBW:Bb12"', '"pass"', '" x"', '"\\r"', '"\\ud800"', "[]", '["x"]', "[1]", "{}", '"es"'),
    *('"number"', '"to"', '"before"', '"moves"', '"intro"', '"x"', '"a b"', '"1-0"'),
]
CELLS = [
    *("", " ", "1", "2", "01", "A", "b", "red", "a12", "pass", "RBW:Bb12", "threat", "line", "!"),
    *("A wins", "1-0", "move", ";", '"{a}"', ' "{a,b}"', '"a"b', "note", '"[X ""y""]"', "\n"),
]


def altered(rng, text, notation):
    """With one value, key or cell replaced, or one stretch repeated."""
    token = r'"(?:[^"\\]|\\.)*"|\w+|\[\]' if notation == "json" else r'"(?:[^"]|"")*"|[^,\n]*'
    start, end = rng.choice([found.span() for found in re.finditer(token, text)])
    if rng.random() < 0.15:
        start = text.rfind(",", 0, start) + 1
        end = text.find(",", start) + 1
        return text[:end] + text[start:]
    return text[:start] + rng.choice(SWAPS if notation == "json" else CELLS) + text[end:]


def samples(seed, notation):
    rng = Random(seed)
    games = [random_game(seed * 3 + each, notes=seed % 2 > 0, depth=2) for each in range(3)]
    text = written(games, notation, rng.choice(("en", "es")))
    return [text, *(altered(rng, text, notation) for _ in range(8))]


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["json", "csv"])
def test_what_is_skimmed_is_what_a_close_reading_gives(notation, seeds):
    skimmed = total = 0
    for seed in seeds(24):
        for text in samples(seed, notation):
            for game_text in game_texts(text.encode()):
                total += 1
                if game := quick_game(game_text):
                    skimmed += 1
                    close = examine(game_text)
                    assert (close.game, close.errors, close.warnings) == (game, [], []), text
    assert skimmed > total / 4


@pytest.mark.parametrize("notation", ["json", "csv"])
@pytest.mark.parametrize("language", ["en", "es"])
def test_what_plank_writes_is_skimmed(notation, language):
    text = "1. RBW:Bb12! {a, b} 2. {c} WBR:Rc11+ (2. Ra12) 3. Ra12 4. Wa11 5. Wc12# 1-0 {d}\n"
    games = [game for game, _ in read((text + SOUND).encode())]
    assert all(map(quick_game, game_texts(written(games, notation, language).encode())))


def test_other_usual_forms_are_skimmed():
    pretty = json.dumps(json.loads(written([read(SOUND.encode())[0][0]], "json")), indent=2)
    for text in pretty, '{"moves": ["RBW:Bb12", "Ra12"]}', "comment;move\na, b;RBW:Bb12\n;Ra12\n":
        assert all(map(quick_game, game_texts(text.encode()))), text


@pytest.mark.parametrize("twice", ['"seat":"B",', '"seat" :"B",'])
def test_a_key_that_comes_twice_is_not_skimmed_over(twice):
    text = written([read(SOUND.encode())[0][0]], "json").replace('"seat"', twice + '"seat"', 1)
    assert [quick_game(each) for each in game_texts(text.encode())] == [None]


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["json", "csv"])
def test_the_short_cuts_end_games_where_the_long_way_does(notation, seeds):
    def seen(text, size):  # A short cut is taken only when the next game is in sight.
        return [(game, [each[:5] for each in found]) for game, found in read(text.encode(), size)]

    for seed in seeds(4):
        for text in samples(seed, notation):
            assert seen(text, 1 << 16) == seen(text, 150), text
