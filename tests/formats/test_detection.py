import io
from random import Random
from zipfile import ZipFile

import pytest

from plank._formats.detection import detect
from support import SOUND, findings, read, run

PIECES = [
    *("{", "}", "[", "]", '"', '"moves":', "“moves”:", "\n", "\n", "\n", " ", ",", ";", "#", "x"),
    *("move", "Moves", "jugadas", "1. ", "1", "RBW:Bb12", "bar", "a12", '[t "v"]', "```", "\n{"),
    *("a b c\n", "+-+-+-+\n", "|r 1|b|w|", "Last move: 1. Ra12"),
]


def zipped(members):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.slow
def test_an_early_answer_is_the_one_for_the_whole_file(seeds):
    for seed in seeds(600):
        rng = Random(seed)
        text = "".join(rng.choices(PIECES, k=rng.randrange(1, 12)))
        early = {detect(text[:size], final=False) for size in range(len(text) + 1)}
        assert early - {None} <= {detect(text, final=True)}, text


@pytest.mark.parametrize(
    "data",
    [
        b'move\n[t""]',
        b'move,t\n[x"',
        b'{\n{"":',
        b'{"":}#{\n[t"',
        b'{"moves":[]}12.5 "\n{"R',
        b"%PDF-1.4",
    ],
)
def test_one_byte_at_a_time(data):
    assert read(data, 1) == read(data)


def test_text_is_not_read_as_a_workbook():
    assert "this is text" in run("convert", "--from", "xlsx", input=SOUND, status=1).stderr


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\n1 0 obj\n", "a PDF file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "Workbook".encode("utf-16-le"), "(.xls)"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "WordDocument".encode("utf-16-le"), "(.doc)"),
        (b"{\\rtf1\\ansi {\\fonttbl} 1. RBW:Bb12}", "(.rtf)"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "(.ods)"),
        (zipped({"word/document.xml": "1. RBW:Bb12"}), "(.docx)"),
        (zipped({"ana.plank": SOUND}), "a zip file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_get_one_line(data, name):
    [found] = findings(data)
    assert found["code"] == "other-file-type" and name in found["message"]
