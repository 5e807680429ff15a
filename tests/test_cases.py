"""The answers that cases/README.md states."""

import re

import pytest

from support import CASES, EXAMPLES, codes, findings, json_lines, out, run


def test_book_game():
    end = "rbw.A./wbrB.B/rbwAAB/bwrBAA/rwbB.B/rbw..A 10 rr/rrww A 13"
    record = out("example")
    assert record == (CASES / "book-game.plank").read_text()
    assert codes(record) == []
    assert out("position", input=record) == end + "\n"
    [answer] = json_lines("solve", "--format", "json", input=record)
    assert (answer["outcome"], answer["moves"]) == ("loss", 1)


def test_legal_games_end_at_their_final_tags():
    text = (CASES / "legal.plank").read_text()
    assert out("position", input=text).splitlines() == re.findall(r'Final "(.*)"', text)
    assert run("validate", "--strict", input=text).stderr.startswith("60 games")


@pytest.mark.parametrize("notation", ["short", "lower case"])
def test_illegal_games_get_their_codes_at_their_last_moves(notation):
    text = (CASES / "illegal.plank").read_text()
    found = findings(text if notation == "short" else text.lower())
    assert [each["code"] for each in found] == re.findall(r'Expect "(.*)"', text)
    assert [each["game"] for each in found] == list(range(1, 34))
    for each in found:
        line = text.splitlines()[each["line"] - 1]
        assert line[each["column"] - 1 :] == line.split()[1]


@pytest.mark.parametrize("path", sorted((CASES / "typed").iterdir()), ids=lambda path: path.stem)
def test_typed(path):
    warnings = {"title": ["stray-text"], "windows-1252": ["legacy-encoding"]}
    assert codes(path.read_bytes()) == warnings.get(path.stem, [])
    clean = CASES / "typed" / "clean.plank"
    site = {"lower-case": "logroño", "upper-case": "LOGROÑO"}.get(path.stem, "Logroño")
    assert out("convert", "--drop", "comments", path) == out("convert", clean).replace(
        "Logroño", site
    )


@pytest.mark.parametrize("path", sorted((CASES / "broken").iterdir()), ids=lambda path: path.stem)
def test_broken(path):
    assert [(f["game"], f["code"]) for f in findings(path.read_bytes())] == [
        (1, path.stem.split("--")[0])
    ]
    games = json_lines("convert", "--to", "json", path, status=1)
    assert [game["tags"]["Event"] for game in games] == ["Sound"]


def test_awkward():
    first, *others = json_lines("convert", "--to", "json", CASES / "awkward.plank")
    assert len(others) == 3
    assert first["tags"]["Event"] == 'Quotes "inside", a ] bracket (and parentheses)'
    assert first["tags"]["Site"] == "C:\\games\\"
    assert first["moves"][0]["comments"] == [
        "Braces { and } and a backslash \\, then\n[a line that starts with a bracket] and </script>."
    ]
    one, two = first["moves"][1]["variations"]
    assert (one["intro"], one["outro"]) == (["At the start of a variation."], ["After it."])
    assert two["moves"][0]["glyph"] == "?"
    assert first["moves"][2]["comments"] == ["A whole line, with a } in it."]


def test_examples_are_bundled_and_valid():
    names = [line.split()[0] for line in out("example", "--list").splitlines()]
    assert sorted(names) == sorted(path.stem for path in EXAMPLES.glob("*.plank"))
    for name in set(names) - {"mistakes"}:
        assert codes(out("example", name)) == []
    mistakes = findings(out("example", "mistakes"))
    assert [each["game"] for each in mistakes] == list(range(1, 9))
