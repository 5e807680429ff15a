"""The pages under docs/, and the examples in help, are true.

The private table of codes is imported, since no command lists every code that needs a section.
"""

import doctest
import re
import shlex
import shutil

import pytest
import update_docs

from plank._messages.codes import REGISTRY
from support import ROOT, need, out, run, table

STALE = "run scripts/update_docs.py, and read what it changes"
COMMANDS = re.findall(r"(?m)^  ([a-z]+)  ", out("--help"))


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("path", update_docs.PAGES, ids=lambda path: path.name)
@pytest.mark.slow
def test_examples_give_the_output_shown(path):
    text = path.read_text("utf-8")
    need("bash")
    if re.search(r"^(\$ |  ).*\bjq |worksheet", text, re.MULTILINE):
        need("jq")
    assert text == update_docs.page(path), STALE


def test_the_reference_and_the_diagram_are_current():
    assert read("commands.md") == update_docs.reference(), STALE
    assert read("board.svg") == update_docs.diagram(), STALE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    update_docs.prepare(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_examples_in_help_run(name, language, folder):
    shutil.copy("games.plank", "partidas.plank")
    text = out(name, "--help", "--lang", language)
    examples = re.search(r"(?s)(Example|Ejemplo).*?\n\n", text)[0]
    commands = [line.strip() for line in examples.splitlines()[1:] if line.strip()]
    assert commands
    for command in (each for each in commands if "--step" not in each):  # That needs a terminal.
        data = b""
        for program, *args in map(shlex.split, command.split(" | ")):
            data = args[0] if program == "echo" else run(*args, input=data).stdout_bytes


def test_the_library_page(folder):
    text = read("library.md").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted > 10
    assert results.failed == 0


def test_every_code_is_listed_with_an_example_that_gives_it():
    sections = dict(re.findall(r"### `(.*?)`\n(.*?)(?=\n#|\Z)", read("codes.md"), re.DOTALL))
    assert set(sections) == {code for code, entry in REGISTRY.items() if entry.example}
    for code, section in sections.items():
        assert f"[{code}]: " in section


def test_the_table_of_deals_is_the_known_one():
    shown = re.findall(r"^([rwb/]{13})\t(\w+)\t(\d)\t", read("first-player-win.md"), re.MULTILINE)
    known = [
        (row["position"].split()[2], row["outcome"], row["moves"]) for row in table("solved.tsv")
    ]
    assert sorted(shown) == sorted(known[-19:])


@pytest.mark.parametrize("path", update_docs.PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        file = path.parent / target if target else path
        assert file.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in file.read_text("utf-8").lower(), anchor


def test_the_spanish_guide_quotes_its_files_and_the_fair_starts():
    guide = read("es/guia.md")
    for name in "clase/ana.txt", "mesa.txt":
        assert f"```text\n{(ROOT / 'examples' / 'es' / name).read_text('utf-8')}```" in guide
    starts = out("convert", "--lang", "es", ROOT / "examples" / "fair-starts.txt")
    assert re.findall(r"^- `(1\. .*)`$", guide, re.M) == re.findall(r"^(1\. .*) \*$", starts, re.M)
    assert re.search(r"\(`(\w+)`\), y para B, las demás \(`(\w+)`\)", guide).groups() == (
        re.search(r'"(\w+)/(\w+)"', starts).groups()
    )
