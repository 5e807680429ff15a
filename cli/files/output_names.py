"""Whether an output file's name suits what is written to it."""

from typing import Literal

from plank._formats.table import split_name
from plank._messages.translation import Message, _

from ..errors import Failure

Content = Literal["text", "svg", "png", "gif", "pdf", "xlsx"]
"""What a command writes. Records, reports and web pages are all text."""

BINARY: tuple[Content, ...] = ("png", "gif", "pdf", "xlsx")

_PICTURES = (".svg", ".png", ".gif", ".pdf")
_OTHER_PICTURES = (".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
_OTHER_DOCUMENTS = (".xls", ".ods", ".doc", ".docx", ".odt")
_TEXTS = (".plank", ".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".html", ".htm")


def content_suffix(path: str | None) -> str:
    """A file name's suffix, looking past that of its compression."""
    return split_name(path or "")[1].lower()


def check_name(path: str | None, content: Content) -> None:
    """Raises `Failure` for a name that would make the file pass for what it is not."""
    if path and (problem := _mismatch(path, content_suffix(path), content)):
        raise Failure(problem)


def _mismatch(path: str, suffix: str, content: Content) -> Message | None:
    if suffix == f".{content}":
        return None
    if content != "text":
        if suffix not in (*_PICTURES, *_OTHER_PICTURES, *_OTHER_DOCUMENTS, ".xlsx"):
            if content not in BINARY or suffix not in _TEXTS:
                return None
        return _(
            "this output is {kind}, so {file} is the wrong name for it; end the name in {suffix}",
            kind=content.upper(),
            file=path,
            suffix=f".{content}",
        )
    if suffix in _PICTURES:
        return _(
            "{file} is a picture's name, but this output is text; `plank render` makes pictures",
            file=path,
        )
    if suffix in _OTHER_PICTURES:
        return _(
            "plank cannot write {suffix} files; `plank render` makes .png, .svg, .gif and .pdf",
            suffix=suffix,
        )
    if suffix == ".xlsx":
        return _(
            "{file} is a workbook's name, but this output is text; "
            "`plank convert --to xlsx` makes workbooks",
            file=path,
        )
    if suffix in _OTHER_DOCUMENTS:
        return _(
            "plank cannot write {suffix} files; `plank convert` makes .xlsx, "
            "and `plank render` makes .pdf",
            suffix=suffix,
        )
    return None
