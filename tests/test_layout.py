"""Each package's docstring names its front, and the other packages import nothing else of it."""

import ast
import re
from functools import cache

import pytest

from support import ROOT

SOURCE = ROOT / "src" / "plank"
PACKAGES = sorted(path.parent.name for path in SOURCE.glob("_*/__init__.py"))


@cache
def imports_from_outside():
    """Such as `_files.reading.Reader`. Within a package, imports are relative."""
    return {
        f"{node.module}.{name.name}".removeprefix("plank.")
        for path in [*SOURCE.rglob("*.py"), *(ROOT / "cli").rglob("*.py")]
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (not node.level or path.parent == SOURCE)
        for name in node.names
    }


@pytest.mark.slow
@pytest.mark.parametrize("package", PACKAGES)
def test_the_front_is_exactly_what_other_packages_import(package):
    docstring = ast.get_docstring(ast.parse((SOURCE / package / "__init__.py").read_bytes()))
    front = {f"{package}.{name}." for name in re.findall("`(.*?)`", docstring.split("Front:")[1])}
    used = {f"{name}." for name in imports_from_outside() if name.startswith(f"{package}.")}
    assert {name for name in used if not name.startswith(tuple(front))} == set()
    assert {name for name in front if not any(each.startswith(name) for each in used)} == set()
