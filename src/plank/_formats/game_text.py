"""A file's start, as it is shown to each format, and one game's text, as a splitter cuts it."""

from typing import Literal, NamedTuple

from plank._messages import Fault, Span

TextNotation = Literal["short", "words", "json", "csv"]
"""Those in which a game can be written as a string."""
Notation = Literal[TextNotation, "xlsx", "diagram"]

ColumnJobs = tuple[tuple[str, str], ...]
"""Each heading that a user has given a job, with the heading that plank knows for that job."""


class SplitDetails(NamedTuple):
    """What the splitter learnt about a game's text. Offsets count from the start of that text."""

    fault: Fault | None = None
    warnings: tuple[Fault, ...] = ()
    is_game: bool = True
    prose: tuple[Span, ...] = ()
    """Titles and the like, to be kept as comments."""
    delimiter: str = ","
    columns: tuple[str, ...] = ()
    """The names in a CSV file's header."""
    header: str = ""
    """A line under which a sheet's rows can be read again, apart from their file."""
    players: tuple[str, ...] = ()
    """Their names, if each has a column of moves."""
    has_movetext: bool = False
    """Whether a cell holds many moves."""
    is_own_layout: bool = False
    """Whether a sheet is laid out otherwise than a move a row, which is all that plank writes."""
    tentative_columns: tuple[tuple[str, str], ...] = ()
    """Each name and heading that counts only if the game is valid with it."""
    is_resumed: bool = False
    """Whether these rows seem to go on with a game that other rows interrupted."""
    sheet: str = ""
    """Its name, in a workbook."""
    is_clipped: bool = False
    """Whether the text is only the start of a game that is too long."""


NO_DETAILS = SplitDetails()

Kind = Notation | Literal["text", "plain"]
"""A notation; "text" for short or words, whichever it proves to be; or "plain" for short notation
as plank writes it, with no notes."""


class GameText(NamedTuple):
    file: str
    game: int
    """Its number in the file, from 1."""
    line: int
    column: int
    text: str
    kind: Kind
    details: SplitDetails = NO_DETAILS

    @property
    def format(self) -> Notation:
        """The row of the table of formats whose reader takes it."""
        kind = self.kind
        return "short" if kind == "plain" or kind == "text" else kind


def whole_file_fault(file: str, kind: Kind, fault: Fault) -> GameText:
    """Carries an error that belongs to no game."""
    return GameText(file, 1, 1, 1, "", kind, SplitDetails(fault, is_game=False))


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


Recognition = Literal["yes", "no", "text", "wait"]
""""no" leaves it to later lines; "text" says that the file is short notation or words.

Only "wait" may become another verdict when more of the file has come.
"""


class FileStart(NamedTuple):
    name: str
    above: list[str]
    """The lines that have told nothing."""
    lines: list[str]
    """From the one in question. The last may be cut short, unless `is_whole`."""
    is_whole: bool
    """Whether this is all that will be shown."""
    is_clipped: bool
    """Whether the file is too long to be shown to its end."""
    jobs: ColumnJobs

    @property
    def whole_lines(self) -> list[str]:
        return self.lines if self.is_whole else self.lines[:-1]
