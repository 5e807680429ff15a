"""One game's text, as a splitter cuts it from a stream."""

from typing import Literal, NamedTuple

from plank._messages.faults import Fault, Span

TextNotation = Literal["short", "words", "json", "csv"]
"""Those in which a game can be written as a string."""
Notation = Literal[TextNotation, "xlsx", "diagram"]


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
    doubtful_columns: tuple[tuple[str, str], ...] = ()
    """Each name and heading that counts only if the game is valid with it."""
    is_resumed: bool = False
    """Whether these rows seem to go on with a game that other rows interrupted."""
    sheet: str = ""
    """Its name, in a workbook."""
    is_clipped: bool = False
    """Whether the text is only the start of a game that is too long."""


NO_DETAILS = SplitDetails()

Kind = Notation | Literal["text", "fast"]
"""A notation; "text" for short or words, whichever it proves to be; or "fast" for the fast lane."""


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
        return "short" if kind == "fast" or kind == "text" else kind


def whole_file_fault(file: str, kind: Kind, fault: Fault) -> GameText:
    """Carries an error that belongs to no game."""
    return GameText(file, 1, 1, 1, "", kind, SplitDetails(fault, is_game=False))
