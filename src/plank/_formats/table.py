"""The formats. To add one, give it a row here, and a folder with the modules that a row names."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import IO, TYPE_CHECKING, BinaryIO, Literal, NamedTuple, Protocol, cast

from plank._messages import Extra, Finding, Language, Place, Span, require
from plank._notation import MAX_DATA_GAME, MAX_GAME
from plank._records import Draft, Game

from .game_text import ColumnJobs, FileStart, GameText, Notation, Recognition
from .splitting import Splitter

if TYPE_CHECKING:
    from .editing import Editor


class Format(NamedTuple):
    folder: str
    """It has the modules below, which are loaded when needed."""
    limit: int
    """Characters in one game."""
    suffixes: tuple[str, ...] = ()
    """Those of the files that a folder of records includes."""
    output_suffixes: tuple[str, ...] = ()
    """An output file with one of these is written in this format."""
    clue: str = ""
    """Matches the start of any line that `recognise` should be asked about."""
    has_tags_above: bool = False
    """Whether tags may come before that line."""
    last_sign: str = ""
    """Ends a line that is a whole game, even if that line could also be a comment."""
    title: str = ""
    """What a sentence calls it, if not by its name."""
    zip_member: str = ""
    """For a format that is a zip file and not text: matches the name of a part that shows it."""
    extra: Extra | None = None
    is_written: bool = True
    holds_variations: bool = True
    is_notation: bool = False
    """Whether it is short notation or words, which the grammar defines and people type."""
    is_sheet: bool = False
    """Whether it is written a move a row, under a header without which the rows mean nothing."""
    is_drawn: bool = False
    """Whether it is a picture, which shows that it is meant as a game even if it is faulty."""
    is_in_words: bool = False
    """Whether its moves are sentences."""
    is_for_scripts: bool = False
    """Whether programs look up its tags by name, so that plank's own stay in English."""
    keeps_bom: bool = False
    """Whether a byte order mark is kept, or added on request. Excel needs one to show accents."""
    is_rewritable: bool = True
    """If not, a file is never changed in place, and its games come out in short notation."""

    @property
    def is_text(self) -> bool:
        return not self.zip_member


_COMPRESSED = (".gz", ".bz2", ".xz")
_JSON = (".json", ".jsonl", ".ndjson")

FORMATS: dict[Notation, Format] = {
    "short": Format("text", MAX_GAME, suffixes=(".plank",), is_notation=True),
    "words": Format("text", MAX_GAME, is_notation=True, is_in_words=True),
    "json": Format(
        "json",
        MAX_DATA_GAME,
        suffixes=_JSON,
        output_suffixes=_JSON,
        clue=r"\s*[\[{]",
        last_sign="}",
        is_for_scripts=True,
    ),
    "csv": Format(
        "csv",
        MAX_DATA_GAME,
        suffixes=(".csv", ".tsv"),
        output_suffixes=(".csv",),
        title="CSV",
        clue=r"(?i).*?(?:mov[ei]|jugada|from)|(?:#|[^\[{(#%].*?)?[,;\t]|\x22",
        holds_variations=False,
        is_sheet=True,
        keeps_bom=True,
    ),
    "xlsx": Format(
        "xlsx",
        MAX_DATA_GAME,
        output_suffixes=(".xlsx",),
        zip_member=r"xl/workbook[0-9]*\.xml",
        extra="xlsx",
        holds_variations=False,
        is_sheet=True,
        is_rewritable=False,
    ),
    "diagram": Format(
        "diagram",
        MAX_GAME,
        clue=r"\s*(?:a\s+b\s+c\s*$|\+-+\+)",
        has_tags_above=True,
        is_drawn=True,
        is_written=False,
        is_rewritable=False,
    ),
}
INPUT_NOTATIONS = tuple(FORMATS)
OUTPUT_NOTATIONS = tuple(name for name, each in FORMATS.items() if each.is_written)
NOTATIONS = tuple(name for name in OUTPUT_NOTATIONS if FORMATS[name].is_text)
"""Those that a game can be written in as a string."""
RECORD_SUFFIXES = tuple(suffix for each in FORMATS.values() for suffix in each.suffixes)
NOTATION_SUFFIXES = tuple(
    suffix for each in FORMATS.values() if each.is_notation for suffix in each.suffixes
)


def split_name(path: str) -> tuple[str, str, str]:
    """A file name's stem, its suffix, and the suffix of its compression, which may be empty."""
    stem, last = os.path.splitext(path)
    return (*os.path.splitext(stem), last) if last.lower() in _COMPRESSED else (stem, last, "")


def notation_for(path: str | None) -> Notation | None:
    """The format that an output file's name asks for, if any. It may be one that is not text."""
    suffix = split_name(path or "")[1].lower()
    return next((name for name, each in FORMATS.items() if suffix in each.output_suffixes), None)


class RecognitionModule(Protocol):
    """The splitter of a format that has a `clue`."""

    def recognise(self, start: FileStart) -> Recognition: ...


class SplitterModule(Protocol):
    def splitter(self, file: str, notation: Notation | None) -> Splitter:
        """`notation` is None unless the user has named one."""


class SheetSplitterModule(Protocol):
    def splitter(self, file: str, notation: Notation | None, jobs: ColumnJobs) -> Splitter: ...


class DocumentSplitterModule(Protocol):
    """The splitter of a format that is not text."""

    def split_file(
        self, file: IO[bytes], name: str, jobs: ColumnJobs
    ) -> Iterator[list[GameText]]: ...


class ReaderModule(Protocol):
    def read_quickly(self, game_text: GameText) -> Draft | None:
        """A draft without places, or None if the text needs a closer look."""

    def read(self, game_text: GameText) -> Draft:
        """A draft with its syntax tree. Raises a `Fault` that it cannot go on after."""


class PathReaderModule(ReaderModule, Protocol):
    """The reader of a format whose places are paths, not spans."""

    def locate(self, text: str, path: Place) -> Span: ...


class DocumentReaderModule(ReaderModule, Protocol):
    """The reader of a format that is not text."""

    def in_document(self, finding: Finding, game_text: GameText) -> Finding:
        """A finding in the splitter's text, as the user can find it in the file."""


class WriterModule(Protocol):
    def write(
        self, game: Game, notation: Notation, language: Language, one_line: bool
    ) -> list[str]:
        """The game's text, in parts."""

    def placed(self, parts: list[str], number: int) -> str:
        """Those parts as the game with this number in its output, counting from 1."""


class DocumentWriterModule(Protocol):
    """The writer of a format that is not text has this in place of `placed`."""

    def pack(self, games: Iterable[list[str]], file: BinaryIO) -> None:
        """Make one file of all the games' parts."""


class EditingModule(Protocol):
    """A format that `is_rewritable` has one."""

    def editor(self, game_text: GameText) -> "Editor": ...


@cache
def _module(notation: Notation, name: Literal["splitter", "reader", "writer", "editing"]) -> object:
    if extra := FORMATS[notation].extra:
        require(extra)
    return import_module(f".{FORMATS[notation].folder}.{name}", __package__)


def recognition_of(notation: Notation) -> RecognitionModule:
    return cast(RecognitionModule, _module(notation, "splitter"))


def document_splitter_of(notation: Notation) -> DocumentSplitterModule:
    return cast(DocumentSplitterModule, _module(notation, "splitter"))


def document_writer_of(notation: Notation) -> DocumentWriterModule:
    return cast(DocumentWriterModule, _module(notation, "writer"))


def sheet_splitter_of(notation: Notation) -> SheetSplitterModule:
    return cast(SheetSplitterModule, _module(notation, "splitter"))


def splitter_of(notation: Notation) -> SplitterModule:
    return cast(SplitterModule, _module(notation, "splitter"))


@cache
def reader_of(notation: Notation) -> ReaderModule:
    return cast(ReaderModule, _module(notation, "reader"))


@cache
def writer_of(notation: Notation) -> WriterModule:
    return cast(WriterModule, _module(notation, "writer"))


def editor_of(game_text: GameText) -> "Editor":
    if not FORMATS[game_text.format].is_rewritable:
        from .editing import Editor  # Here, so that a valid game pays nothing.

        return Editor(game_text)
    return cast(EditingModule, _module(game_text.format, "editing")).editor(game_text)


def locate(game_text: GameText, place: Place) -> Span:
    """The span that a place stands for in a game's text."""
    if place and isinstance(place[0], str):
        return cast(PathReaderModule, reader_of(game_text.format)).locate(game_text.text, place)
    start, end = (min(int(at), len(game_text.text)) for at in place or (0, 0))
    return start, end


def in_file(finding: Finding, game_text: GameText) -> Finding:
    """A finding with its place as the user sees it, which for text it already has."""
    if FORMATS[game_text.format].is_text:
        return finding
    return cast(DocumentReaderModule, reader_of(game_text.format)).in_document(finding, game_text)
