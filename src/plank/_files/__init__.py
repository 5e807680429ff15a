"""The pipeline: opening files, reading many games, fixing a file and rewriting it safely.

Front: the names below for reading and writing, `conversion`, `rewriting` and `fixing`.
"""

from .decoding import BOM, Decoder, known_encoding, line_ending, lines_of
from .inputs import Inputs, ReadOptions
from .jobs import WorkerLost, ordered_map
from .patching import patched
from .reading import (
    BadLine,
    Context,
    Event,
    FileEnd,
    Progress,
    Reader,
    Rejected,
    Task,
    Texts,
    Value,
    read_lines,
)
from .saving import Snapshot, is_device, replacing, save_text, snapshot, write_errors
from .sources import split_bytes, split_text
from .streams import chunks_of, compression_for, compression_of
from .writing import (
    BINARY,
    Content,
    Writing,
    check_name,
    format_for,
    lacking_format,
    write_whole,
    writing_for,
)
