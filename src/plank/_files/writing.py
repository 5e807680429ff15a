"""How games are to be written, and whether an output file's name suits what goes into it."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from plank._formats import (
    FORMATS,
    NOTATION_SUFFIXES,
    Notation,
    Written,
    losses,
    notation_for,
    split_name,
    write_game,
)
from plank._messages import Failure, Fault, Message, Notice, _, warning
from plank._records import Game

from .reading import Context

Change = Callable[[Game, Context], None]
"""A task that changes its game in place."""
Content = Literal["text", "svg", "png", "gif", "pdf", "xlsx"]
"""What goes into a file. Records, reports and web pages are all text."""

BINARY: tuple[Content, ...] = ("png", "gif", "pdf", "xlsx")

_PICTURES = (".svg", ".png", ".gif", ".pdf")
_OTHER_PICTURES = (".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
_OTHER_DOCUMENTS = (".xls", ".ods", ".doc", ".docx", ".odt")
_TEXTS = (".plank", ".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".html", ".htm")
_DOCUMENTS = {".html": "html", ".htm": "html", ".md": "markdown"} | {s: s[1:] for s in _PICTURES}
"""The formats that are not notations, by suffix. `plank render` has them all."""


class Writing(NamedTuple):
    """The notation to write games in. Each keeps its own letters."""

    notation: Notation | None = None
    """None is that of the input."""
    is_plank_file: bool = False

    def choose(self, like: Notation = "short") -> Notation:
        misfit = self.is_plank_file and not FORMATS[like].is_notation
        return self.notation or ("short" if misfit else like)

    def write(self, game: Game, context: Context) -> Written:
        """A task. It warns if the notation cannot hold all of the game."""
        notation = self.choose(context.notation)
        context.warnings.extend(losses(game, notation))
        return write_game(game, notation, game.language)

    def changed(self, change: Change | None, game: Game, context: Context) -> Written:
        if change:
            change(game, context)
        return self.write(game, context)


def writing_for(path: str | None, asked: Notation | None = None) -> Writing:
    """The notation that was asked for, or else the one that the output's name promises."""
    return Writing(asked or notation_for(path), content_suffix(path) in NOTATION_SUFFIXES)


def write_whole(game: Game, notation: Notation) -> Written:
    """Raises `bad-edit` if the notation cannot hold all of the game."""
    if lost := losses(game, notation):
        advice = _("write it to a new file in another notation, as with -o games.plank")
        raise Fault("bad-edit", lost[0].message, help=advice)
    return write_game(game, notation, game.language)


def content_suffix(path: str | None) -> str:
    """A file name's suffix, looking past that of its compression."""
    return split_name(path or "")[1].lower()


def format_for(path: str | None) -> str | None:
    """The format that a file's name promises, as `--to` or `--format` would call it."""
    return notation_for(path) or _DOCUMENTS.get(content_suffix(path))


def lacking_format(path: str | None, formats: Collection[str]) -> Notice | None:
    """A warning, if a file's name promises a format that is not among a command's own."""
    if content_suffix(path) == ".tsv":
        return warning(_("the name {file} promises tabs, which plank does not write", file=path))
    promised = format_for(path)
    is_refused = _mismatch(path or "", content_suffix(path), "text")  # That gets an error.
    if promised is None or promised in formats or is_refused:
        return None
    return warning(
        _(
            "the name {file} promises {format}, which this command cannot write; "
            "`plank {command}` can, for games",
            file=path,
            format=promised,
            command="convert" if promised in FORMATS else "render",
        )
    )


def check_name(path: str | None, content: Content | None) -> None:
    """Raises `Failure` for an empty name, or one that makes the file pass for what it is not."""
    if path == "":
        raise Failure(_("the output file's name is empty"))
    if path and content and (problem := _mismatch(path, content_suffix(path), content)):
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
