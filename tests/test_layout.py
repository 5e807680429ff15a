"""Each package has a small front, which its docstring names. Others import nothing else of it."""

import ast
import re
from functools import cache

import pytest

from support import ROOT

SOURCE = ROOT / "src" / "plank"
PACKAGES = sorted(path.parent.name for path in SOURCE.glob("_*/__init__.py"))
MOST_IN_A_FRONT = 4

pytestmark = pytest.mark.slow


@cache
def imports_from_outside():
    """Such as `_files.Reader`. Within a package, imports are relative."""
    return {
        f"{node.module}.{name.name}".removeprefix("plank.")
        for path in [*SOURCE.rglob("*.py"), *(ROOT / "cli").rglob("*.py")]
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (not node.level or path.parent == SOURCE)
        for name in node.names
    }


def named_modules(package):
    docstring = ast.get_docstring(ast.parse((SOURCE / package / "__init__.py").read_bytes()))
    return [f"{package}.{name}" for name in re.findall("`(.*?)`", docstring.split("Front:")[1])]


def exports(module):
    """What a folder's `__init__.py` imports. A plain module has no such list."""
    path = SOURCE.joinpath(*module.split("."), "__init__.py")
    body = ast.parse(path.read_bytes()).body if path.exists() else []
    imports = (node for node in body if isinstance(node, ast.ImportFrom) and node.level)
    return {f"{module}.{name.name}" for node in imports for name in node.names}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_front_has_few_modules(package):
    assert bool(exports(package)) + len(named_modules(package)) <= MOST_IN_A_FRONT


@pytest.mark.parametrize("package", PACKAGES)
def test_the_front_is_exactly_what_other_packages_import(package):
    used = {name for name in imports_from_outside() if name.startswith(f"{package}.")}
    front = exports(package)
    for module in named_modules(package):
        inside = {name for name in used if f"{name}.".startswith(f"{module}.")}
        assert inside, f"no package imports {module}"
        front |= exports(module) or inside
    assert used == front
