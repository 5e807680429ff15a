"""A format's quirks live in its folder and its row of the table, and nowhere else.

These tests use private names, since they are about the source and its table of formats.
"""

import ast

import pytest

from plank._formats.table import FORMATS
from support import ROOT

FOLDER = ROOT / "src" / "plank" / "_formats"


def branches(source):
    """Each name of a format that code compares with something, matches, or looks up a row by."""
    for node in ast.walk(ast.parse(source)):
        parts = []
        if isinstance(node, ast.Compare):
            # `form` is the format of a report, which is no format of games.
            parts = [] if ast.unparse(node.left) == "form" else [node.left, *node.comparators]
        elif isinstance(node, ast.MatchValue):
            parts = [node.value]
        elif isinstance(node, ast.Subscript) and ast.unparse(node.value) == "FORMATS":
            parts = [node.slice]
        for part in parts:
            for item in getattr(part, "elts", [part]):
                if isinstance(item, ast.Constant) and item.value in FORMATS:
                    yield item.lineno, item.value


@pytest.mark.parametrize(
    "source",
    ['a == "csv"', 'a in ("x", "csv")', 'FORMATS["csv"].limit', 'match a:\n case "csv": pass'],
)
def test_a_branch_is_found(source):
    assert [name for _line, name in branches(source)] == ["csv"]


def test_no_module_branches_on_the_name_of_a_format_that_is_not_its_own():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {name}"
        for path in [*(ROOT / "src").rglob("*.py"), *(ROOT / "cli").rglob("*.py")]
        for line, name in branches(path.read_text("utf-8"))
        if not path.is_relative_to(FOLDER / FORMATS[name].folder)
    ]
    assert found == []
