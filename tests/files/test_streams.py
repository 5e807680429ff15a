import os

import pytest

from plank._files.folders import expanded
from plank._files.streams import chunks_of


def test_a_descriptor_above_1023():
    resource, fcntl = map(pytest.importorskip, ("resource", "fcntl"))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= limits[1] < 2000:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (2000, limits[1]))
    reading, writing = os.pipe()
    with open(fcntl.fcntl(reading, fcntl.F_DUPFD, 1500), "rb", 0) as stream:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        chunks = chunks_of(stream)
        assert next(chunks) == b""
        os.write(writing, b"moves")
        os.close(writing)
        assert list(chunks) == [b"moves"]
    os.close(reading)


def test_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.plank", "[a].plank", "a.plank", ".hidden.plank", "~$a.plank", "a.txt"):
        (tmp_path / name).touch()
    assert expanded("*.plank") == ["[a].plank", "a.plank", "b.plank"]
    assert expanded("[?].plank") == expanded("[a].plank") == ["[a].plank"]
    assert expanded("*.csv") == ["*.csv"]
