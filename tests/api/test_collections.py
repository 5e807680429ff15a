"""Many games at once: files, findings, and what the club's commands do."""

import gzip
import io
from dataclasses import asdict

import pytest

import plank
from support import EXAMPLES, SOUND, findings, json_lines, out

CLUB = EXAMPLES / "club" / "table-2.plank"
ACCENTED = SOUND.replace("Sound", "Año")


@pytest.mark.parametrize(
    "file",
    [
        lambda: io.StringIO("\ufeff" + ACCENTED.replace("\n", "\r\n"), newline=""),
        lambda: io.BytesIO(ACCENTED.encode("utf-16")),
        lambda: io.BytesIO(gzip.compress(ACCENTED.encode())),
    ],
)
def test_reading_an_open_file(file):
    opened = file()
    assert list(map(str, plank.read_games(opened))) == [ACCENTED]
    assert not opened.closed


def test_an_error_names_the_open_file():
    with (
        open(path := EXAMPLES / "mistakes.plank") as file,
        pytest.raises(plank.PlankError) as raised,
    ):
        list(plank.read_games(file))
    assert raised.value.file == str(path)


@pytest.mark.parametrize("name", ["games.plank", "games.csv", "games.json.gz"])
def test_writing_gives_what_convert_gives(tmp_path, name):
    out("convert", "-o", expected := tmp_path / f"expected-{name}", input=ACCENTED * 3)
    assert plank.write_games(plank.parse_games(ACCENTED * 3), tmp_path / name) == 3
    unpack = gzip.decompress if name.endswith(".gz") else bytes
    assert unpack((tmp_path / name).read_bytes()) == unpack(expected.read_bytes())


def test_writing_to_an_open_file():
    plank.write_games(plank.parse_games(ACCENTED), text := io.StringIO())
    plank.write_games(plank.parse_games(ACCENTED), data := io.BytesIO())
    assert text.getvalue() == data.getvalue().decode() == ACCENTED


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    (path := tmp_path / "games.plank").write_text(SOUND * 2)
    plank.write_games((game.with_tags({"Event": "Año"}) for game in plank.read_games(path)), path)
    assert path.read_text("utf-8") == ACCENTED * 2
    with pytest.raises(plank.IllegalMoveError):
        plank.write_games(plank.parse_games(SOUND + "RBW:Rb12"), path)
    with pytest.raises(plank.PlankError, match="variations-dropped"):
        plank.write_games(plank.parse_games("RBW:b12 (RBW:a12)"), path, notation="csv")
    assert path.read_text("utf-8") == ACCENTED * 2
    assert list(tmp_path.iterdir()) == [path]


def test_every_mistake_is_found_with_its_fixes():
    text = (EXAMPLES / "mistakes.plank").read_text("utf-8") + "\nRBW:Bb12# *\n"
    found, keys = plank.find_mistakes(text), ("severity", "code", "line", "column", "end_column")
    assert [[getattr(each, key) for key in keys] + [len(each.fixes)] for each in found] == [
        [each[key] for key in keys] + [len(each["fixes"])] for each in findings(text)
    ]
    assert {each.severity for each in found} == {"error", "warning"}


def test_a_fix_can_be_applied():
    text = '\ufeff[Event "Año"\r\n\r\n1. RBW:Bb12 *\r\n'
    [mistake] = plank.find_mistakes(text)
    assert mistake.fixes[0].safe
    assert mistake.fixes[0].apply(text) == text.replace('o"', 'o"]')


def test_merging_sorting_and_standings_are_the_commands():
    games = list(plank.read_games(CLUB))
    before = "".join(map(str, games))
    books = plank.merge_games(games, depth=3, counts=True)
    assert "".join(map(str, books)) == out("merge", "--depth", 3, "--counts", CLUB)
    for options in [], ["--reverse"]:
        ordered = plank.sort_games(games, ["PlayerB", "length"], reverse=bool(options))
        assert "".join(map(str, ordered)) == out(
            "sort", "--by", "PlayerB", "--by", "length", *options, CLUB
        )
    [figures] = json_lines("standings", "--cross", "--format", "json", CLUB)
    rows = [asdict(row) | {"cross": list(row.cross)} for row in plank.standings(games)]
    assert rows == figures["players"] != []
    assert "".join(map(str, games)) == before
