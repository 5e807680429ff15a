"""Recognising a sheet by its header, and cutting it into games."""

import re
from functools import cache
from itertools import chain

from plank._messages import Fault, _, quoted
from plank._notation import MAX_DATA_GAME
from plank._notation.tokens.common import BLANKS, BRACE_COMMENT, FENCE, RESULT, SQUARE
from plank._notation.tokens.lookalikes import TAG_START
from plank._notation.tokens.short import PASS
from plank._rules import Move

from ..game_text import ColumnJobs, FileStart, Notation, Recognition, SplitDetails
from ..move_fields import typed_number
from ..reading import examine
from ..splitting import CHUNK, USUAL_LENGTH, Cut, InputState, Splitter
from ..table import FORMATS, split_name, splitter_of
from .cells import QUOTED_TEXT, is_move, line_end, read_row, row_at, stands_for_result
from .game_rows import GameRows, Texts, is_note
from .headings import (
    COLUMNS,
    TAG_COLUMNS,
    Header,
    has_job,
    header_at,
    header_end,
    likely_delimiters,
    no_moves,
    read_header,
    rows_under,
    unknown_column,
)

_NOTATION = rf"{SQUARE}|{PASS}|{RESULT}|^[\[{{(]"
_EMPTY_ROW = re.compile(r'[\s\ufeff,;"]*|sep=.\s*')
_FENCE = re.compile(f"{BLANKS}{FENCE}")
_MOST_LABELS = 1000
_ABOVE = _("the text above the header is left out")


def recognise(start: FileStart) -> Recognition:
    verdict = _by_headings(start)
    return _by_layout(start) if verdict == "no" else verdict


def _by_headings(start: FileStart) -> Recognition:
    """For a sheet with a move a row."""
    if not start.whole_lines:
        return "wait"
    line, *following = start.whole_lines
    header = None if re.match(r"#(?![,;\t])", line) else read_header(line)
    if header is None or not header.has_moves:
        return "no"
    if not header.is_firm:
        return _by_rows(header, following, start)
    # A title can look like a header, but then a tag comes after it.
    below = "".join(following[:2]).strip()
    if len(following) < 2 and not start.is_whole and below[:1] in "[":
        return "wait"
    return "text" if re.match(TAG_START, below) and "," not in below else "yes"


def _by_rows(header: Header, lines: list[str], start: FileStart) -> Recognition:
    """Under a line such as "Moves" there may be rows, or a record with that title."""
    has_moves = has_other_rows = False
    for line in filter(str.strip, lines):
        cells = row_at(re.sub(BRACE_COMMENT, "{}", line), 0, header.delimiter, header.columns).cells
        main = header.main_cell(line)
        others = [cell.text for cell in cells if cell.text and cell.text != main]
        if not (is_move(main) or stands_for_result(main)):
            if len(cells) < 2:
                return "no"
            has_other_rows = True
        elif (header.delimiter == ";" and len(cells) > 1) or line.startswith('"'):
            return "yes"
        elif any(not re.search(_NOTATION, text) for text in others):
            return "yes"  # No record has such words or numbers beside a move.
        elif any(re.search(SQUARE, text) for text in others):
            return "no"
        else:
            has_moves = True
    if not start.is_whole:
        return "wait"
    # Both readings give the same moves, so the file's name may decide.
    is_record = split_name(start.name)[1].lower() in (".plank", ".txt")
    return "yes" if has_moves and not (has_other_rows or is_record) else "no"


def _by_layout(start: FileStart) -> Recognition:
    """For any other sheet. Its header could be a record's title, so the rows must bear it out."""
    text, is_whole = "\n".join(start.lines), start.is_whole
    if re.match(r"[\[{(%]|#(?![,;\t])", text) or re.search(SQUARE, "\n".join(start.above)):
        return "no"
    end = header_end(text, 0)
    line = text[:end]
    header = header_at(text, 0, None, start.jobs, is_whole)
    if header is None:
        return "wait"
    delimiter = header.delimiter if header else likely_delimiters(line)[0]
    headings = read_row(line, 0, delimiter)[0]
    has_jobs = any(has_job(each.text, start.jobs) for each in headings)
    if header and has_jobs:
        return "yes"
    first = next(rows_under(text, end, delimiter, is_whole), [])
    if not first:
        return "wait" if first is None else "no"
    is_named = has_jobs or split_name(start.name)[1].lower() in FORMATS["csv"].suffixes
    has_spaces = any(line.startswith(" ", each.start) for each in headings)
    is_tidy = len(first) == len(headings) > 1 and not has_spaces
    if not header:
        is_sheet = is_named or (is_tidy and _is_table(text, end, delimiter, is_whole))
        is_sheet = is_sheet and bool(no_moves(text))
        is_sheet = is_sheet and not read_header(delimiter.join(first), start.jobs)
    elif header.players:
        is_sheet = is_named or "number" in header.columns
    elif header.has_pairings:
        is_sheet = len(first) > 1
    else:
        has_others = len(first) > 1 and (is_named or len(header.unknown) < len(headings) - 1)
        is_sheet = has_others or is_tidy or text.startswith('"', end + 1)
        moves = header.columns.index("move" if "move" in header.columns else "to")
        cells = (row[moves:][:1] for row in filter(None, rows_under(text, end, delimiter, True)))
        is_sheet = is_sheet and (not is_whole or any(re.search(SQUARE, "".join(c)) for c in cells))
    if not (is_sheet and is_whole):
        return "wait" if is_sheet else "no"
    return "no" if _is_record(start, bool(header) and (is_named or not start.above)) else "yes"


def _is_table(text: str, at: int, delimiter: str, is_whole: bool) -> bool:
    """Whether the rows after a line break are of one width, and start as no record would."""
    first, *others = filter(None, rows_under(text, at, delimiter, is_whole))
    has_words = any(each and not re.search(f"[0-9]|{_NOTATION}", each) for each in first)
    is_quoted = text.startswith('"', at + 1)
    return (has_words or is_quoted) and all(len(row) == len(first) for row in others)


def _is_record(start: FileStart, may_be_sheet: bool) -> bool:
    """Whether the text is valid as a record, and is not just as good a sheet of the same moves."""
    text = "\n".join([*start.above, *start.lines])

    def moves(splitter: Splitter) -> list[list[Move]] | None:
        game_texts = list(chain.from_iterable(splitter.split(iter([text]))))
        if start.is_clipped and len(game_texts) > 1:
            game_texts.pop()
        games = []
        for game_text in game_texts:
            game, _draft, errors, _warnings = examine(game_text)
            if errors:
                return None
            games += [game.main_line.moves] if game and game.main_line.moves else []
        return games

    as_text = moves(splitter_of("short").splitter(start.name, None))
    if as_text is None:
        return False
    if may_be_sheet and not as_text and not re.search(TAG_START, text):
        return False  # With no moves and no tags, it has only taken the headings for labels.
    return not may_be_sheet or as_text != moves(CsvSplitter(start.name, start.jobs))


@cache
def _numbered_game(delimiter: str) -> re.Pattern[str]:
    """Rows that start with one label, up to a row that starts with another and move number 1."""
    d = delimiter
    rest = rf'(?:[^"\n]++|(?<={d})"{QUOTED_TEXT}"(?=[{d}\n]))*+\n'
    rows = rf"(?>([0-9]++){d}{rest}(?:\1{d}([0-9]{{1,9}}){d}{rest})+)"
    return re.compile(rf"{rows}(?!\1{d})(?=[0-9]++{d}1{d})")


class CsvSplitter(Splitter):
    limit = MAX_DATA_GAME
    kind: Notation = "csv"

    def __init__(self, file: str, jobs: ColumnJobs = ()) -> None:
        super().__init__(file)
        self._jobs = jobs
        self._header: Header | None = None
        self._layout = SplitDetails()
        self._quick: re.Pattern[str] | None = None
        self._titled = False
        self._table: tuple[int, Fault] | None = None
        """The line of a table that came before any header, and what to say if none comes."""
        self._owes_warning = False
        """Whether that table was the first thing to be left out."""
        self._fences = 0
        self._label = ""
        self._earlier: dict[str, int | None] = {}
        """The last move number under each recent label."""
        self._passed_on = ""
        """The label of the last game, if it was let go during a pause."""

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        if self._quick and (found := self._quick.match(text, start)):
            is_first_move = text.startswith(f"1{self._layout.delimiter}", found.end(1) + 1)
            if is_first_move or found[1] not in self._earlier:
                self._remember(found[1], int(found[2]))
                return Cut(found.end(), self.kind, self._layout)
        if self._quick and not state and start > CHUNK // 2 and len(text) - start < USUAL_LENGTH:
            # Most likely another such game, which the end of a large chunk has cut. After a small
            # chunk, as from a live pipe, no game is kept waiting.
            return None
        if self._layout.columns[:1] == ("game",):
            self._label = text[start : start + 20].partition(self._layout.delimiter)[0]
        end = line_end(text, start) + 1
        if end > len(text) and state < InputState.ENDED:
            return None
        line, end = text[start:end], min(end, len(text))
        if _EMPTY_ROW.fullmatch(line):
            return Cut(end)
        if _FENCE.match(line):
            self._fences, self._titled = self._fences + 1, self._titled and not self._header
            return Cut(end)
        header = header_at(text, start, self._header, self._jobs, state >= InputState.OVERFLOWING)
        if header is None:
            return None
        if header:
            return self._take_header(header, min(header_end(text, start) + 1, len(text)))
        is_outside = self._fences > 0 and self._fences % 2 == 0
        if self._header and (not is_outside or self._header.fits(line)):
            return self._game(self._header, text, start, state)
        if not (self._header or self._table) and (fault := no_moves(text, start)):
            self._table, self._owes_warning = (self._line, fault), not self._titled
            self._titled = True
        if self._titled:
            return Cut(end)
        self._titled = True
        message = _("the text around the sheet is left out") if self._header else _ABOVE
        return self._left_out(end, Fault("left-out", message, (0, len(line) - 1)))

    def _left_out(self, end: int, *warnings: Fault) -> Cut:
        details = SplitDetails(warnings=warnings, is_game=False)
        return Cut(end, self.kind, details) if warnings else Cut(end)

    def _take_header(self, header: Header, end: int) -> Cut:
        fault, columns = None, header.columns
        if twice := [name for name in (*COLUMNS, *TAG_COLUMNS) if columns.count(name) > 1]:
            heading = header.headings[columns.index(min(twice))]
            message = _("there are two columns named {name}", name=quoted(heading))
            fault = Fault("syntax", message)
        self._header, self._earlier, self._passed_on = header, {}, ""
        self._layout = self._layout._replace(
            fault=fault,
            delimiter=header.delimiter,
            columns=columns,
            header=header.line(),
            tentative_columns=header.tentative,
            players=header.players,
            is_own_layout=bool(header.players) or header.has_results_only,
        )
        is_numbered = columns[:2] == ("game", "number") and not header.tentative
        is_numbered = is_numbered and not self._layout.is_own_layout
        self._quick = _numbered_game(header.delimiter) if is_numbered else None
        warnings = [Fault("left-out", _ABOVE)] if self._owes_warning else []
        self._owes_warning = False
        warnings += (unknown_column(each, header) for each in dict.fromkeys(header.unknown))
        return self._left_out(end, *warnings)

    def _game(self, header: Header, text: str, start: int, state: InputState) -> Cut | None:
        layout, is_whole = self._layout, state >= InputState.OVERFLOWING
        game: GameRows | None = None
        title: Texts = {}
        note_at = None  # Of a note under `game` that may be the next game's title.
        at = start
        while at < len(text):
            cells, end, unclosed, seen = row_at(text, at, header.delimiter, header.columns)
            if max(end, seen) == len(text) and not is_whole:
                return None
            if at > start and (ends := self._ends_rows(text, at, is_whole)) is not False:
                return self._cut_game(at, layout, game) if ends else None
            row = {
                name: cell.text
                for name, cell in zip(header.columns, cells, strict=False)
                if cell.text
            }
            if header.players and row.keys() == {"number"} and typed_number(row["number"]):
                row = {}  # A round that was numbered in advance, and never played.
            if is_note(set(row), row.get("game", "")) and not header.has_results_only:
                if not game:
                    title = row
                elif note_at is None and game.is_ended_by(row):
                    note_at = at
            elif row and game:
                after_title = note_at and (game.is_closed or not game.goes_on_with(row))
                if after_title or game.is_ended_by(row, self._earlier.get(row.get("game", ""))):
                    return self._cut_game(note_at or at, layout, game)
                game.add(row)
                note_at = None
            elif title and row and "game" not in row:
                (game := GameRows(header, title)).add(row)
            elif row:
                if header.has_results_only and len(row) == 1 and not unclosed:
                    message = _("this row has no game, and is left out")
                    warning = Fault("left-out", message, (at - start, end - start))
                    return self._left_out(min(end + 1, len(text)), warning)
                game = GameRows(header, row)
            if unclosed and not layout.fault:
                layout = layout._replace(fault=_unmatched_quotes(unclosed.start - start))
            at = min(end + 1, len(text))
        if state == InputState.ENDED:
            return self._cut_game(at, layout, game)
        if game and note_at is None and self._may_pass_on(game, state):
            cut, self._passed_on = self._cut_game(at, layout, game), game.label
            return cut
        return None

    def _ends_rows(self, text: str, at: int, is_whole: bool) -> bool | None:
        """Whether a row is a fence or another header. None to see more."""
        if _FENCE.match(text, at):
            return True
        header = header_at(text, at, self._header, self._jobs, is_whole)
        return None if header is None else bool(header)

    def _may_pass_on(self, game: GameRows, state: InputState) -> bool:
        """Whether a game is surely whole, though the input has only paused."""
        if not game.label:
            return game.is_closed and state > InputState.FLOWING
        # More rows could have the same label, but not in a sheet as plank writes it.
        if self._layout.columns != COLUMNS or state == InputState.FLOWING:
            return False
        return game.is_closed or (
            game.has_result and game.moves <= 1 and state == InputState.STALLED
        )

    def _cut_game(self, end: int, layout: SplitDetails, game: GameRows | None) -> Cut:
        if not game and layout.players and not layout.fault:
            return Cut(end)
        if game and game.has_movetext:
            layout = layout._replace(has_movetext=True, is_own_layout=True)
        elif game and not game.moves and self._header and self._header.has_pairings:
            return Cut(end, self.kind, layout._replace(is_own_layout=True))
        elif game and game.label in self._earlier and not game.starts_like_a_game():
            layout = layout._replace(is_resumed=True)
            if game.label == self._passed_on:
                message = _("these rows came after a pause, when their game had been passed on")
                advice = _("put the result on the game's last row")
                layout = layout._replace(fault=Fault("syntax", message, help=advice))
        if game and game.label:
            self._remember(game.label, game.last_number)
        return Cut(end, self.kind, layout)

    def _remember(self, label: str, last_number: int | None) -> None:
        if len(self._earlier) >= _MOST_LABELS:
            self._earlier.clear()
        self._earlier[label], self._passed_on = last_number, ""

    def resumption(self) -> re.Pattern[str]:
        """At a row with another game's number, or with tags."""
        other = rf"(?!{re.escape(self._label)}\b)[0-9]+[,;\t]|" if self._label else ""
        return re.compile(rf'\n(?={other}[^\n]*"\[)')

    def unfinished(self) -> Fault | None:
        if self._header or not self._titled:
            return None
        if self._table:
            self._line, fault = self._table
            return fault
        advice = _("a sheet needs a header with a column named 'move'")
        return Fault("syntax", _("there is no header in this sheet"), help=advice)


def _unmatched_quotes(at: int) -> Fault:
    advice = _("end the cell with a quote, and double any quote inside it")
    return Fault("syntax", _("this cell's quotes do not match"), (at, at + 1), advice)


def splitter(file: str, notation: Notation | None, jobs: ColumnJobs = ()) -> Splitter:
    return CsvSplitter(file, jobs)
