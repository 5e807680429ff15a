"""The formats. To add one, give it a row here, and a folder with the modules that a row names."""

from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from plank._messages.languages import Language
from plank._notation.limits import MAX_DATA_GAME, MAX_GAME
from plank._records.draft import Draft
from plank._records.game import Game

from .game_text import GameText, Notation
from .splitting import Splitter


class Format(NamedTuple):
    folder: str
    """It has the modules `splitter`, `reader` and `writer`, which are loaded when needed."""
    suffixes: tuple[str, ...]
    """Those of the files that a folder of records includes."""
    limit: int
    """Characters in one game."""
    holds_variations: bool = True


FORMATS: dict[Notation, Format] = {
    "short": Format("text", (".plank",), MAX_GAME),
    "words": Format("text", (), MAX_GAME),
    "json": Format("json", (".json", ".jsonl", ".ndjson"), MAX_DATA_GAME),
    "csv": Format("csv", (".csv", ".tsv"), MAX_DATA_GAME, holds_variations=False),
}
NOTATIONS = tuple(FORMATS)
RECORD_SUFFIXES = tuple(suffix for each in FORMATS.values() for suffix in each.suffixes)


class SplitterModule(Protocol):
    def splitter(self, file: str, notation: Notation | None) -> Splitter:
        """`notation` is None unless the user has named one."""


class ReaderModule(Protocol):
    def skim(self, game_text: GameText) -> Draft | None:
        """A draft without places, or None if the text needs a closer look."""

    def read(self, game_text: GameText) -> Draft:
        """A draft with its syntax tree. Raises a `Fault` that it cannot go on after."""


class WriterModule(Protocol):
    def write(
        self, game: Game, notation: Notation, language: Language, one_line: bool
    ) -> list[str]:
        """The game's text, in parts."""

    def placed(self, parts: list[str], number: int) -> str:
        """Those parts as the game with this number in its output, counting from 1."""


def _module(notation: Notation, name: Literal["splitter", "reader", "writer"]) -> object:
    return import_module(f".{FORMATS[notation].folder}.{name}", __package__)


@cache
def splitter_of(notation: Notation) -> SplitterModule:
    return cast(SplitterModule, _module(notation, "splitter"))


@cache
def reader_of(notation: Notation) -> ReaderModule:
    return cast(ReaderModule, _module(notation, "reader"))


@cache
def writer_of(notation: Notation) -> WriterModule:
    return cast(WriterModule, _module(notation, "writer"))
