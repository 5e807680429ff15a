"""Files that are not text: workbooks, and documents that plank can only name."""

import re
from typing import IO

from plank._messages.faults import Fault
from plank._messages.translation import Message, _

from .game_text import Notation
from .table import FORMATS

ZIP = b"PK\3\4"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_STARTS = (ZIP, _OLD_OFFICE, b"%PDF-1.", b"%PDF-2.", b"{\\rtf1\\", b"\x89PNG\r\n", b"\xff\xd8\xff")


def is_document(head: bytes) -> bool | None:
    """Whether a file that starts so is something other than text. None to see more."""
    if head.startswith(_STARTS):
        return True
    return None if any(start.startswith(head) for start in _STARTS) else False


def identify(file: IO[bytes]) -> Notation | Fault:
    """The format of a whole document, or else one line on what it is and how to save it."""
    file.seek(0)
    head = file.read(1 << 16)
    if head.startswith(ZIP):
        return _by_members(file, head)
    if head.startswith(_OLD_OFFICE):
        file.seek(0)
        return _other_type(_old_office(file))
    if head.startswith(b"%PDF"):
        return _other_type(_("this is a PDF file; copy its text into a plain text file (.txt)"))
    if head.startswith(b"{"):
        return _other_type(_("this is a rich text document (.rtf); save it as plain text (.txt)"))
    return _other_type(_("this is a picture; type the moves into a plain text file (.txt)"))


def _other_type(message: Message) -> Fault:
    return Fault("other-file-type", message)


def _old_office(file: IO[bytes]) -> Message:
    """The name of the main part is in its list of contents, in UTF-16."""
    kinds = {
        "EncryptedPackage": _("this file is locked with a password; save it without one"),
        "WordDocument": _("this is a Word document (.doc); save it as plain text (.txt)"),
    }
    while block := file.read(1 << 16):
        for name, message in kinds.items():
            if name.encode("utf-16-le") in block:
                return message
    return _("this is an old Excel workbook (.xls); save it as .xlsx or as CSV")


def _by_members(file: IO[bytes], head: bytes) -> Notation | Fault:
    import zipfile  # It would add a tenth to the time that plank takes to start.

    try:
        names = zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        message = _("this workbook or zip file is damaged or cut short")
        return Fault("bad-archive", message, help=_("get a whole copy, or save it again"))
    for notation, each in FORMATS.items():
        if each.zip_member and any(re.fullmatch(each.zip_member, name) for name in names):
            return notation
    if b"opendocument.spreadsheet" in head:
        message = _("this is an OpenDocument spreadsheet (.ods); save it as .xlsx or as CSV")
    elif b"opendocument.text" in head:
        message = _("this is an OpenDocument text (.odt); save it as plain text (.txt)")
    elif any(name.startswith("word/") for name in names):
        message = _("this is a Word document (.docx); save it as plain text (.txt)")
    elif "xl/workbook.bin" in names:
        message = _("this is a binary Excel workbook (.xlsb); save it as .xlsx or as CSV")
    elif "Index/Document.iwa" in names:
        message = _("this is a Numbers or Pages document; export it as .xlsx or as plain text")
    else:
        message = _("this is a zip file; unpack it, and give plank the folder")
    return _other_type(message)
