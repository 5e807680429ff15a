import gzip
import json

import pytest

from support import SOUND, WON, findings, out, run

BROKEN = '[Event "Málaga"\n\n1. RBW:B12b   2. Rb12 {sí}\n3. Wc12 *\n'
SAFE = '[Event "Málaga"]\n\n1. RBW:Bb12   2. Rb12 {sí}\n3. Wc12 *\n'
WHOLE = SAFE.replace("Rb12", "Ra12 {typed as Rb12}")


@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_fix_keeps_every_other_byte(tmp_path, encoding, ending):
    broken, safe, whole = (
        text.replace("\n", ending).encode(encoding) for text in (BROKEN, SAFE, WHOLE)
    )
    path = tmp_path / "ana.txt"
    path.write_bytes(broken)
    assert "wrong-colour" in out("validate", "--fix", tmp_path, status=1)
    assert path.read_bytes() == safe
    assert (
        f"mended {path}: 1 repair\n" in run("validate", "--fix", "--unsafe-fixes", tmp_path).stderr
    )
    assert path.read_bytes() == whole
    before = path.stat()
    assert "mended" not in run("validate", "--fix", "--unsafe-fixes", path).stderr
    assert path.stat().st_ino == before.st_ino


def test_an_archive_stays_one(tmp_path):
    path = tmp_path / "games.plank.gz"
    path.write_bytes(gzip.compress((SOUND + BROKEN).encode()))
    run("validate", "--fix", "--unsafe-fixes", path)
    assert gzip.decompress(path.read_bytes()).decode() == SOUND + WHOLE


@pytest.mark.parametrize("flags", [["--diff"], ["--diff", "--fix"], ["--unsafe-fixes"]])
def test_only_fix_writes(tmp_path, flags):
    path = tmp_path / "ana.plank"
    path.write_bytes(BROKEN.encode())
    run("validate", *flags, path, status=1)
    assert path.read_bytes() == BROKEN.encode()


def test_a_diff_is_all_that_standard_output_holds():
    result = run(
        "validate", "--diff", "--stdin-filename", "a.plank", input="RBW:B12b\nBb12\n", status=1
    )
    assert (
        result.stdout == "--- a.plank\n+++ a.plank\n@@ -1,2 +1,2 @@\n-RBW:B12b\n+RBW:Bb12\n Bb12\n"
    )
    assert "a.plank:2:1: error[square-taken]" in result.stderr
    assert out("validate", "--diff", input=SOUND) == ""


def test_standard_input_is_printed_whether_or_not_it_changes():
    result = run("validate", "--fix", input=BROKEN, status=1)
    assert result.stdout == SAFE
    assert "<stdin>:3:18: error[wrong-colour]" in result.stderr
    assert run("validate", "--fix", "--unsafe-fixes", "-q", input=BROKEN).output == WHOLE
    assert out("validate", "--fix", input=SOUND) == SOUND


def test_a_file_that_cannot_be_rewritten_is_reported_as_it_is(tmp_path):
    path = tmp_path / "cut.plank.gz"
    data = gzip.compress(b"RBW:B12b *\n\n" + SOUND.encode())[:-4]
    path.write_bytes(data)
    result = run("validate", "--fix", "--format", "concise", path, status=1)
    assert "row before its column" in result.stdout
    assert "mended" not in result.stderr
    assert path.read_bytes() == data


def test_the_summary_says_what_each_flag_would_mend():
    assert run("validate", input=BROKEN + "\nRBW:Bb12 Wa12", status=1).stderr == (
        "--fix would mend 2 findings\n2 games checked: 3 errors, 0 warnings\n"
    )
    assert run("validate", input=SAFE, status=1).stderr == (
        "--fix --unsafe-fixes would mend 1 finding\n1 game checked: 1 error, 0 warnings\n"
    )


def test_json_gives_the_end_and_the_edits():
    [found] = findings(SOUND + "1. RBW:B12b *")
    place = {"line": 6, "column": 4, "end_line": 6, "end_column": 12}
    assert found.items() >= place.items()
    edits = [place | {"text": "RBW:Bb12"}]
    assert found["fixes"] == [{"safe": True, "message": "write RBW:Bb12", "edits": edits}]


@pytest.mark.parametrize("flags", [[], ["--fix"], pytest.param(["-j2"], marks=pytest.mark.slow)])
def test_a_line_for_each_file(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.txt": f'[JugadorA "Ana"] [PlayerB "漢"] {WON}',
        "b.plank": f"{WON} 1-0\n\n{WON} 1-0\n\nRBW:Bb12# *",
        "c.txt": '[PlayerA "Eva\x1b"] RBW:Bb12 Wa12',
        "d.plank": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert out(
        "validate", "--format", "summary", *flags, *files, "e.txt", status=2
    ).splitlines() == [
        "a.txt    valid              1 game   Ana - 漢     1-0",
        "b.plank  valid (1 warning)  3 games  2 players    1-0 (2), * (1)",
        "c.txt    invalid (1 error)  1 game   Eva\\x1b - ?  -",
        "d.plank  empty              0 games  -            -",
        "e.txt    unreadable         0 games  -            -",
    ]


def test_strict_changes_the_verdict():
    assert " invalid (1 warning) " in out(
        "validate", "--strict", "--format", "summary", input="RBW:Bb12#", status=1
    )


def test_github_annotations_escape_users_text():
    args = "validate", "--format", "github", "--stdin-filename", "a,b:%\n::error.plank"
    assert out(*args, input="RBW:Bb12 Rb12%0A", status=1).count("\n") == 1
    assert out(*args, input="RBW:Bb12 Rb12", status=1) == (
        "::error file=a%2Cb%3A%25%0A%3A%3Aerror.plank,line=1,endLine=1,col=10,endColumn=13,"
        "title=plank (wrong-colour)::a,b:%25\\n::error.plank:1:10: error[wrong-colour]: "
        "b12 is blue; the red square of row 12 is a12%0Ahelp: did you mean Ra12?\n"
    )


@pytest.mark.parametrize("name", ["a##[error]b", "::error::b", " ::error::b"])
def test_github_takes_no_name_on_standard_error_for_a_command(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"{name}.md").touch()
    (tmp_path / f"{name}.plank").touch()
    (tmp_path / f"{name}.txt").write_bytes("{Иван} RBW:Bb12 R12a".encode("cp1251"))
    args = "validate", "--format", "github", "--fix", ".", f"{name}.txt", f"{name}.gone"
    lines = [line.strip() for line in run(*args, status=2).stderr.splitlines()]
    assert sum("error]b" in line or "error::b" in line for line in lines) == 5
    assert not [line for line in lines if "##[" in line or line.startswith("::")]


def test_a_folder_of_other_files_is_named_and_fails_strict(tmp_path):
    (tmp_path / "package.json").write_text(json.dumps({"name": "x"}))
    assert "package.json" in run("validate", tmp_path).stderr
    run("validate", "--strict", tmp_path, status=1)
    run("validate", "--strict")


def test_spanish_quotes_moves_in_the_records_own_letters():
    text = out("validate", "--lang", "es", input="RBW:Bb12 Ra12 Bc12", status=1)
    assert ":1:15: error[wrong-colour]: la casilla c12 es blanca" in text
    assert "= ayuda: ¿querías decir Wc12?" in text
