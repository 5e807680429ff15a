import bz2
import gzip
import lzma
from random import Random

import pytest

from support import CASES, SOUND, out, run

MESSY = '[event "Sound"] [Deal "rrwbbb rrwwwb"] rbw:b12, wbr:c11'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.plank").write_text(MESSY)
    return tmp_path / "game.plank"


@pytest.mark.slow
@pytest.mark.parametrize("source", sorted((CASES / "typed").iterdir()), ids=lambda path: path.stem)
def test_it_is_idempotent(path, source):
    path.write_bytes(source.read_bytes())
    run("fmt", path)
    assert run("fmt", "--check", path).output == ""
    assert ("AR:" in path.read_text()) == (source.stem == "spanish-letters")


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
def test_a_file_keeps_its_notation_and_language(path, notation):
    text = out("convert", "--to", notation, "--lang", "es", CASES / "awkward.plank")
    path.write_text("\n" + text)
    run("fmt", path)
    assert path.read_text() == text


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_file_keeps_its_compression_and_permissions(path, module):
    path.write_bytes(module.compress(MESSY.encode()))
    path.chmod(0o640)
    run("fmt", path.parent)
    assert module.decompress(path.read_bytes()).decode() == SOUND
    assert path.stat().st_mode & 0o777 == 0o640
    assert list(path.parent.iterdir()) == [path]
    run("fmt", "--check", path)


def test_a_link_is_followed(path):
    link = path.with_name("link")
    link.symlink_to(path)
    run("fmt", link)
    assert link.is_symlink()
    assert path.read_text() == SOUND


@pytest.mark.parametrize("text", [MESSY + "\n\n1. Ra12", "move,clock\nRBW:Bb12,5\n"])
def test_a_file_that_would_lose_something_is_untouched(path, text):
    bad = path.with_name("bad.plank")
    bad.write_text(text)
    run("fmt", bad, path, status=1)
    assert (bad.read_text(), path.read_text()) == (text, SOUND)


def test_a_file_of_comments_is_not_emptied(path):
    path.write_text("# Games to come\n")
    run("fmt", path)
    assert path.read_text() == "# Games to come\n"


def test_check_and_diff_change_nothing(path):
    assert "would reformat" in run("fmt", "--check", path, status=1).stderr
    diff = out("fmt", "--diff", path, status=1)
    assert f"-{MESSY}\n\\ No newline at end of file\n" in diff
    assert "+1. RBW:Bb12 2. WBR:Rc11 *\n" in diff
    assert path.read_text() == MESSY


def test_standard_input():
    assert out("fmt", input=MESSY) == SOUND
    assert run("fmt").output == ""
    assert out("fmt", "--check", input=MESSY, status=1) == out("fmt", "--check", input=SOUND) == ""


@pytest.mark.parametrize(
    ("name", "encoding"), [("王伟", "gbk"), ("山田", "shift_jis"), ("Иван", "cp1251")]
)
def test_a_foreign_encoding_is_left(path, name, encoding):
    path.write_bytes(data := MESSY.replace("Sound", name).encode(encoding))
    assert "name its encoding with --encoding" in run("fmt", path, status=1).stderr
    assert path.read_bytes() == data
    run("fmt", "--encoding", encoding, path)
    assert path.read_bytes() == SOUND.replace("Sound", name).encode()


def test_windows_1252_becomes_utf8(path):
    path.write_text(MESSY.replace("Sound", "Málaga"), "cp1252")
    run("fmt", path)
    assert path.read_bytes() == SOUND.replace("Sound", "Málaga").encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("before", "choice", "after"),
    [("\r\n", "lf", "\n"), ("\n", "crlf", "\r\n"), ("\r\n", "keep", "\r\n"), ("\n", "keep", "\n")],
)
def test_line_endings(path, before, choice, after, encoding):
    path.write_bytes(data := f"{MESSY}{before}".encode(encoding))
    wanted = SOUND.replace("\n", after)
    assert out("fmt", "--line-ending", choice, input=gzip.compress(data)) == wanted
    assert out("fmt", "--line-ending", choice, path, "-o", "-") == wanted
    run("fmt", "--line-ending", choice, path)
    assert path.read_bytes() == wanted.encode()
    run("fmt", "--line-ending", choice, "--check", path)
    run("fmt", "--check", path, status=int(after != "\n"))


@pytest.mark.slow
def test_line_endings_are_found_in_a_large_archive():
    text = SOUND.replace("Sound", Random(1).randbytes(80_000).hex()).replace("\n", "\r\n")
    text = '[Site "x"]\r\n' + text
    assert "\r\n" in out("fmt", "--line-ending", "keep", input=bz2.compress(text.encode()))


def test_only_a_sheet_keeps_its_byte_order_mark(path):
    sheet = "\ufeff" + out("convert", "--to", "csv", input=SOUND * 2)
    path.write_bytes(data := sheet.replace("\n", "\r\n").encode())
    assert out("fmt", input=data) == sheet
    run("fmt", path)
    assert path.read_bytes() == sheet.encode()
    assert out("fmt", input="\ufeff" + SOUND) == SOUND


def test_a_damaged_archive_is_left(path):
    path.write_bytes(data := gzip.compress(SOUND.lower().encode() * 3)[:-4])
    run("fmt", path, status=1)
    assert path.read_bytes() == data


@pytest.mark.slow
def test_a_workbook_is_never_rewritten(path):
    book = path.with_name("games.xlsx")
    run("convert", path, "-o", book)
    data = book.read_bytes()
    for args in (["fmt"], ["convert", "-o", book]):
        assert "a workbook may hold" in run(*args, book, status=1).stderr
    assert book.read_bytes() == data
    assert out("fmt", book, "-o", "-") == SOUND


def test_diagrams_are_never_rewritten(path):
    path.write_text(diagram := out("render", "--numbers", input=SOUND))
    for args in (["fmt"], ["convert", "-o", path]):
        assert "diagrams would be lost" in run(*args, path, status=1).stderr
    assert path.read_text() == diagram


def test_a_file_is_saved_where_permissions_cannot_be_set(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    (path := tmp_path / "a.plank").write_text("RBW:Bb12 *")
    monkeypatch.setattr("os.chmod", refuse)
    monkeypatch.setattr("os.chown", refuse)
    run("fmt", path)
    assert path.read_text() == "1. RBW:Bb12 *\n\n"
    assert list(tmp_path.iterdir()) == [path]
