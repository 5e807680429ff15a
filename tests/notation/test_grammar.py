"""The grammar is the one definition of the notation.

One test uses private modules, to match the grammar's terminals with the reader's methods.
"""

import shutil
import subprocess
import sys

import pytest
import update_tokens
from first_characters import first_characters
from lark import Lark

from plank._formats.text.parsing import COMMENT_TEXT
from plank._formats.text.turns import FILLERS, TurnReader
from plank._notation.tokens import game
from support import ENVIRONMENT, EXAMPLES, ROOT

STRUCTURE = {"TAG", "OPEN", "CLOSE", "SEPARATOR", "RESULT", "RESULT_LABEL", "WINNER", "LOSER"}


def test_the_tokens_are_current():
    for path, content in update_tokens.modules(ROOT).items():
        assert path.read_text("utf-8") == content, "run scripts/update_tokens.py"


@pytest.mark.parametrize(
    ("expression", "characters"),
    [("a?(?:b|(?i:cd))", "Cabc"), (r"(?<!x)(?>\d*)[x-z]", "0123456789xyz"), ("(?:a{0,2}+){1,3}é", "a")],
)  # fmt: skip
def test_first_characters(expression, characters):
    assert first_characters(expression) == characters


def test_every_terminal_has_a_meaning():
    """One that had none would be dropped, or would stop the reader."""
    for name in game.TERMINALS.keys() - {*game.IGNORED, *STRUCTURE, *COMMENT_TEXT, *FILLERS}:
        assert hasattr(TurnReader, f"_{name.lower()}"), name


@pytest.mark.slow
def test_lark_itself_can_use_the_grammar():
    parser = Lark.open(str(ROOT / "grammar" / "game.lark"), parser="lalr")
    tree = parser.parse((EXAMPLES / "book.plank").read_text("utf-8"))
    assert len(list(tree.find_data("turn"))) == 12


@pytest.mark.slow
def test_a_spelling_added_to_the_grammar_is_read_through_the_whole_path(tmp_path):
    package = tmp_path / "src" / "plank"
    shutil.copytree(ROOT / "src" / "plank", package)
    shutil.copytree(ROOT / "cli", package / "cli")
    shutil.copytree(ROOT / "grammar", tmp_path / "grammar")
    record = "// 1-0 {\nRBW:Bb12 pone colorado en a12 nulo\n1. RBW:Bb12 *"

    def convert():
        return subprocess.run(
            [sys.executable, "-m", "plank", "convert", "--one-line"],
            input=record,
            env=ENVIRONMENT | {"PYTHONPATH": str(package.parent)},
            capture_output=True,
            text=True,
        )

    assert convert().returncode == 1
    for file, terminal, spelling in [
        ("common", "COMMENT_SIGN", "//"),
        ("common", "DRAW", "nulo"),
        ("words", "RED", "colorado"),
    ]:
        path = tmp_path / "grammar" / f"{file}.lark"
        text = path.read_text("utf-8").replace(f"\n{terminal}:", f'\n{terminal}: "{spelling}" |')
        path.write_text(text, "utf-8")
    for path, content in update_tokens.modules(tmp_path).items():
        path.write_text(content, "utf-8")
    assert convert().stdout == "{1-0 \\{} 1. RBW:Bb12 2. Ra12 1/2-1/2\n1. RBW:Bb12 *\n"
