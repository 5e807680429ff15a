"""How large a workbook may be."""

from typing import IO
from zipfile import ZipFile

MAX_UNPACKED = 256 << 20
"""Bytes. A few megabytes of zip can hold far more, and a workbook's strings must fit in memory."""
MAX_CELL = 32_767
"""Characters, as Excel counts them."""
MAX_ROWS = 1 << 20


def unpacked_size(file: IO[bytes]) -> int:
    """As the file states it. `zipfile` never unpacks more than that."""
    members = ZipFile(file).infolist()
    return sum(member.file_size for member in members)
