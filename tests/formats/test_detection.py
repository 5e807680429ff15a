import io
from zipfile import ZipFile

import pytest

from support import SOUND, findings, run


def zipped(members):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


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
