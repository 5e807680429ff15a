"""Which of a folder's files a command reads, and what it says about the others."""

import os
from collections.abc import Iterable

from plank._formats.likeness import holds_record
from plank._formats.table import FORMATS, RECORD_SUFFIXES
from plank._io.archives import split_name
from plank._messages.translation import Joined, Message, all_of, ngettext

_DOCUMENTS = (".txt", ".xlsx")
"""Often an export that lies beside its source, so only `validate` finds these by itself."""
_MOST_NAMED = 3


class FolderContents:
    def __init__(self, with_documents: bool, encoding: str | None) -> None:
        self._with_documents = with_documents
        self._encoding = encoding
        self.passed_over: list[str] = []
        """The files that are plainly not records."""
        self.left: list[str] = []
        """The documents that look like records, but that this command reads only by name."""

    def records(self, paths: Iterable[str]) -> list[str]:
        """Those to read. The rest are noted."""
        records: list[str] = []
        for path in paths:
            suffix = split_name(path)[1].lower()
            if suffix in RECORD_SUFFIXES:
                is_record = suffix in FORMATS["short"].suffixes or self._holds_record(path, True)
                (records if is_record else self.passed_over).append(path)
            elif suffix in _DOCUMENTS and os.path.isfile(path) and self._holds_record(path, False):
                (records if self._with_documents else self.left).append(path)
            elif self._with_documents:
                self.passed_over.append(path)
        return records

    def _holds_record(self, path: str, may_be_empty: bool) -> bool:
        # A pipe cannot be read twice.
        return not os.path.isfile(path) or holds_record(path, self._encoding, may_be_empty)

    def passed_over_summary(self) -> Message | None:
        if not self.passed_over:
            return None
        return ngettext(
            "{count} file was passed over, as it does not look like a record: {files}",
            "{count} files were passed over, as they do not look like records: {files}",
            len(self.passed_over),
            files=_first_few(self.passed_over),
        )

    def left_summary(self) -> Message | None:
        if not self.left:
            return None
        folder, name = os.path.split(self.left[0])
        pattern = os.path.join(
            f'"{folder}"' if " " in folder else folder, "*" + "".join(split_name(name)[1:])
        )
        return ngettext(
            "{count} file looks like a record, but was not read: {files}. "
            "To read it, name it, as in {pattern}",
            "{count} files look like records, but were not read: {files}. "
            "To read them, name them, as in {pattern}",
            len(self.left),
            files=_first_few(self.left),
            pattern=pattern,
        )


def _first_few(paths: list[str]) -> Message | Joined:
    others = len(paths) - _MOST_NAMED
    more = [ngettext("{count} other", "{count} others", others)] if others > 0 else []
    return all_of([*paths[:_MOST_NAMED], *more])
