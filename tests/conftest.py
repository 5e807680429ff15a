import pytest


def pytest_addoption(parser):
    parser.addoption("--effort", type=int, default=1, help="Multiply the property tests' seeds.")


@pytest.fixture
def seeds(request):
    return lambda count: range(count * request.config.getoption("--effort"))
