"""`plank sort`.

One test calls the private sorter, because enough games to overflow its cache are slow to read.
"""

from random import Random

import pytest

from plank._collection.sorting import sorted_on_disk
from support import SOUND, json_lines, out, run


def games(name, values):
    tags = ("" if value is None else f'[{name} "{value}"] ' for value in values)
    return "".join(f'[N "{n}"] {tag}RBW:Bb12 *\n' for n, tag in enumerate(tags))


def order(text, *options):
    found = json_lines("sort", "--to", "json", *options, input=text)
    return "".join(game["tags"]["N"] for game in found)


@pytest.mark.parametrize(
    ("name", "key", "values", "forward", "backward"),
    [
        ("Round", "round", ["10", None, "2", "?", "2.10", "2.9", "2"], "2654013", "0452613"),
        ("Ronda", "round", ["10", "9"], "10", "01"),
        ("Site", "SITE", ["Ñu", "ana", "Álvaro", "Oca", "Nuria", "Alba"], "521403", "304125"),
        ("Site", "Site", ["Peña", "Pérez", "Perez", "pena"], "3021", "1203"),
        (
            "Date",
            "date",
            ["25/12/2026", "2026.??.??", "soon", "3 de enero de 2026", "2025.12.31", "25 Dec 2026"],
            "413052",
            "053142",
        ),
    ],
)
def test_keys(name, key, values, forward, backward):
    assert order(games(name, values), "--by", key) == forward
    assert order(games(name, values), "--by", key, "--reverse") == backward


def test_a_second_key_breaks_ties():
    text = games("Round", "212") + '[N "3"] [Round "2"] *'
    assert order(text, "--by", "round", "--by", "length") == "1302"


def test_an_ambiguous_date_needs_an_order(tmp_path):
    text = games("Date", ["03/04/2026", "04/03/2026"])
    assert order(text, "--by", "date", "--date-order", "dmy") == "10"
    assert order(text, "--by", "date", "--date-order", "mdy") == "01"
    (path := tmp_path / "games.plank").write_text(text)
    stderr = run("sort", "--by", "date", path, "-o", path, status=2).stderr
    assert stderr.count("[ambiguous-date]") == 1
    assert "--date-order" in stderr
    assert path.read_text() == text


def test_useless_keys_are_reported():
    assert "1 game has a date" in run("sort", "--by", "date", input=games("Date", ["x"])).stderr
    assert "'Rnd'" in run("sort", "--by", "Rnd", input=SOUND).stderr
    run("sort", input=SOUND, status=2)


def test_a_sheet_is_numbered_afresh_and_can_replace_its_input(tmp_path):
    run("convert", "-o", path := tmp_path / "games.csv", input=games("Round", "21"))
    run("sort", "--by", "round", path, "-o", path)
    sorted_text = out("sort", "--by", "round", input=games("Round", "21"))
    assert path.read_text() == out("convert", "--to", "csv", input=sorted_text)


@pytest.mark.slow
def test_more_than_the_cache_holds_is_sorted_stably():
    rng = Random(1)
    entries = [([rng.choice([None, *"ab\0é😀"])], (n, "x" * 500)) for n in range(20_000)]
    known = sorted((each for each in entries if each[0][0]), key=lambda each: each[0], reverse=True)
    expected = known + [each for each in entries if each[0][0] is None]
    assert list(sorted_on_disk(entries, 1, reverse=True)) == [item for _keys, item in expected]
