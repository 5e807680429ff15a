import os

import pytest

# The tests expect English, whatever the language of the desktop.
for name in "PLANK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES":
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"


def pytest_addoption(parser):
    parser.addoption("--effort", type=int, default=1, help="Multiply the property tests' seeds.")


@pytest.fixture
def seeds(request):
    return lambda count: range(count * request.config.getoption("--effort"))
