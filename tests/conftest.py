import os
import sys

import pytest

# The tests expect English, whatever the language of the desktop.
for name in "PLANK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES":
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"
# Some examples run `plank` itself, as an engine.
os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]


def pytest_addoption(parser):
    parser.addoption("--effort", type=int, default=1, help="Multiply the property tests' seeds.")


@pytest.fixture
def seeds(request):
    return lambda count: range(count * request.config.getoption("--effort"))


@pytest.fixture
def terminal():
    """Opens a `Terminal` that runs a shell command."""
    from terminal_support import Terminal  # It takes the environment as it is set above.

    opened = []
    yield lambda command: opened.append(Terminal(command)) or opened[-1]
    for each in opened:
        each.process.close(force=True)
