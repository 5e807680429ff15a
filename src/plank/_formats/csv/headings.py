"""The columns of a sheet, and telling its header from a row whose text happens to be like one.

A header leads to one of three kinds of rows. With a column of moves, a row has a move or a whole
game. With a column for each player, it has a round. With neither, it has a game's result.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from plank._messages import Fault, _, all_of, harmless_line, quoted
from plank._notation import SEATS
from plank._notation.tokens.common import BLANK, SQUARE
from plank._notation.tokens.short import COLOUR, PLATE
from plank._notation.tokens.words import PLATE_NAMES
from plank._records import KNOWN_TAGS, PLAYER_TAGS, SPANISH_TAGS, english_name

from ..game_text import ColumnJobs
from ..move_fields import TURN_FIELDS, is_one_turn, typed_number
from .cells import (
    DELIMITERS,
    as_cell,
    first_unclosed,
    is_move,
    is_movetext,
    line_end,
    read_row,
    row_at,
    stands_for_result,
    starts_with_move,
    unfold,
    without_comments,
)

T = TypeVar("T")

COLUMNS = ("game", *TURN_FIELDS, "comment", "result", "tags", "intro", "before", "outro")
"""Those that plank writes."""
SEAT_COLUMNS = tuple(SEATS)
"""The names of the columns that each hold one player's moves. All others are in lower case."""

_TENTATIVE_TAGS = {
    name: name[:-1].capitalize() + (name[-1].upper() if tag in PLAYER_TAGS else name[-1])
    for name, tag in SPANISH_TAGS.items()
    if tag != "Result"
} | {"table": "Table", "mesa": "Mesa"}
"""The Spanish names of the tags, and the label that only the score sheet has."""
TAG_COLUMNS = {name.lower(): name for name in KNOWN_TAGS if name != "Result"} | _TENTATIVE_TAGS
PLAYER_COLUMNS = frozenset(name for name in TAG_COLUMNS if english_name(name) in PLAYER_TAGS)

_OTHER_NAMES = {
    "#": "number",
    "color": "colour",
    "comments": "comment",
    "partida": "game",
    "número": "number",
    "jugada": "move",
    "comentario": "comment",
    "resultado": "result",
}
# Sheets that use these for something else have always been read, so each gives way: to a firm
# heading for the same thing, and to a game that is valid only without it.
_TENTATIVE_NAMES = {
    **dict.fromkeys(("moves", "jugadas", "movimiento", "movimientos"), "move"),
    **dict.fromkeys(("numero", "nu\u0301mero", "nº", "n.º", "n°"), "number"),
    "comentarios": "comment",
    **{name: name for name in _TENTATIVE_TAGS},
}
_WINNER = ("winner", "ganador", "ganadora")
"""These head the results only in a sheet with no moves. Beside moves, they were never read."""
_KNOWN = {*COLUMNS, *TAG_COLUMNS} - set(_TENTATIVE_TAGS)
_MAY_QUOTE_MOVES = ("move", "from", "to", "comment", "before", "intro", "outro")
_SEAT_WORD = r"(?:player|jugadora?|moves?|jugadas?)"
_SEAT = rf"(?P<seat>(?:{_SEAT_WORD}\s*)?[A-D]|{_SEAT_WORD}\s*[1-4])"
_SEAT_HEADINGS = (
    rf"(?i){_SEAT}(?P<name>)",
    rf"(?i){_SEAT}\s*[:(]\s*(?P<name>.*?)\)?",
    rf"(?i)(?P<name>.*?)\s*\({_SEAT}\)",
)
"""Such as "Jugador A", "A: Ana" and "Ana (A)"."""
_PLATE = rf"(?<![^\W\d])(?:{COLOUR}{{3}}|{PLATE}|{PLATE_NAMES})"
_MISTYPED_MOVE = r"(?i)[rwbac][rwbac\W]{0,9}[0-9]{1,2}[rwbac\W]{0,3}"
_LONGEST_SENTENCE = 100
_NEEDED_WORD = re.compile(r"(?i)mov[ei]|jugada|from|(?<!\[)result|winner|ganador")
"""Every header that is known by its headings has one of these, and few other rows do."""
_LOOK_AHEAD = 50
"""Lines."""
_TELLING_ROWS = 3
"""So many show which columns hold the players' moves, even if a cell is mistyped."""


class Header(NamedTuple):
    delimiter: str
    headings: tuple[str, ...]
    """As they were typed."""
    columns: tuple[str, ...]
    """Their names. A heading that is left out stands for itself, and may be empty."""
    unknown: tuple[str, ...]
    """The headings of the columns that are left out."""
    tentative: tuple[tuple[str, str], ...]
    """Each name and heading that counts only if a game is valid with it."""
    is_firm: bool
    """False if the line could well be a title, as "Moves" could."""
    players: tuple[str, ...] = ()
    """If each has a column, their names in order of seat. One that is not given is empty."""

    @property
    def has_moves(self) -> bool:
        return bool(self.players) or _has_moves(self.columns)

    @property
    def has_pairings(self) -> bool:
        """Whether it has names and a result, which make a game even with no moves."""
        return "result" in self.columns and len(PLAYER_COLUMNS.intersection(self.columns)) > 1

    @property
    def has_results_only(self) -> bool:
        return self.has_pairings and not self.has_moves

    def line(self) -> str:
        """A header under which the same rows can be read with no `--column`."""
        pairs = zip(self.columns, self.headings, strict=True)
        names = (heading if name in SEAT_COLUMNS else name for name, heading in pairs)
        return self.delimiter.join(as_cell(name, self.delimiter) for name in names) + "\n"

    def main_cell(self, text: str, at: int = 0) -> str:
        """What a row has in the column of moves or, if there is none, of results."""
        name = next(each for each in ("move", "A", "to", "result") if each in self.columns)
        index, cells = self.columns.index(name), row_at(text, at, self.delimiter, self.columns)[0]
        return cells[index].text if index < len(cells) else ""

    def fits(self, text: str, at: int = 0) -> bool:
        cell = self.main_cell(text, at)
        return is_move(cell) or stands_for_result(cell) or is_movetext(cell)

    def has_names(self, line: str) -> bool:
        """Whether a row has two players, whatever its result is like."""
        cells = zip(self.columns, row_at(line, 0, self.delimiter, self.columns)[0], strict=False)
        return sum(name in PLAYER_COLUMNS and bool(cell.text) for name, cell in cells) > 1


def turns_of(row: dict[str, T]) -> list[dict[str, T]]:
    """A round of the players' columns, as one row for each move. Any other row stays whole."""
    seats = [seat for seat in SEAT_COLUMNS if seat in row]
    turns = [{"move": row[seat], seat: row[seat]} for seat in seats] or [{}]
    for name, cell in row.items():
        if name not in seats:
            turns[-1 if name in ("comment", "result", "outro") else 0][name] = cell
    return turns


def _heading(text: str) -> str:
    name = re.sub(rf"{BLANK}|\s", "", text).lower().strip('"')
    return _OTHER_NAMES.get(name, name)


def column_named(job: str) -> str | None:
    """The column that a heading stands for, if plank knows it."""
    name = _heading(job)
    return name if name in _KNOWN else "result" if name in _WINNER else _TENTATIVE_NAMES.get(name)


def _key(heading: str) -> str:
    """Without case, accents, spaces or signs, which are hard to type again on a command line."""
    letters = unicodedata.normalize("NFKD", heading.casefold())
    return "".join(filter(str.isalnum, letters)) or heading.strip()


@lru_cache(8)
def _columns_by_key(jobs: ColumnJobs) -> dict[str, str | None]:
    return {_key(heading): column_named(job) for heading, job in jobs}


def has_job(heading: str, jobs: ColumnJobs) -> bool:
    return bool(jobs) and _key(heading) in _columns_by_key(jobs)


def _has_moves(names: Iterable[str | None]) -> bool:
    return "move" in (names := set(names)) or {"from", "to"} <= names


def _named(typed: list[str], delimiter: str, given: dict[int, str | None]) -> Header:
    """`given` has names that the headings do not decide, by index. None leaves a column out."""
    headings = list(map(_heading, typed))
    if delimiter == "," and len(headings) > 1:
        headings[-1] = _heading(headings[-1].rstrip(";"))  # Empty cells beside a folded row.
    taken = {english_name(name).lower() for name in given.values() if name}
    firm = [
        given.get(index, heading if heading in _KNOWN and heading not in taken else None)
        for index, heading in enumerate(headings)
    ]
    roles = taken | set(filter(None, firm))
    has_moves = _has_moves(firm)
    guesses = _TENTATIVE_NAMES
    if not has_moves and "move" not in map(guesses.get, headings):
        guesses = guesses | dict.fromkeys(_WINNER, "result")
    columns, unknown, tentative = [], [], []
    for index, (heading, name) in enumerate(zip(headings, firm, strict=True)):
        if not name and index not in given and (guess := guesses.get(heading)):
            role = english_name(guess).lower()
            name = None if role in roles else guess
            roles.add(role)
            tentative += [(name, heading)] if name and (name != "move" or has_moves) else []
        unknown += [" ".join(typed[index].split())] if heading and not name else []
        is_a_name = heading in TAG_COLUMNS or heading in _KNOWN
        columns.append(name or (f"({heading})" if is_a_name else heading))
    is_firm = has_moves and _has_moves([*map(_heading, typed), *given.values()])
    header = Header(
        delimiter, tuple(typed), tuple(columns), tuple(unknown), tuple(tentative), is_firm
    )
    if header.has_results_only:  # The names and the result are then all that there is.
        kept = (each for each in tentative if each[0] not in {*PLAYER_COLUMNS, "result"})
        return header._replace(tentative=tuple(kept))
    return header


def _given(typed: list[str], jobs: ColumnJobs) -> dict[int, str | None]:
    named = (index for index, heading in enumerate(typed) if has_job(heading, jobs))
    return {index: _columns_by_key(jobs)[_key(typed[index])] for index in named}


def _headings(line: str, delimiter: str) -> list[str]:
    """Empty if one is like a move."""
    typed = [cell.text for cell in read_row(line, 0, delimiter)[0]]
    like_a_move = r"(?:\S*[:-]|[rwba])?[abc]-?[0-9]+\W*"
    return [] if any(re.fullmatch(like_a_move, _heading(each)) for each in typed) else typed


def _header(line: str, delimiter: str, jobs: ColumnJobs) -> Header | None:
    typed = _headings(line, delimiter)
    header = _named(typed, delimiter, _given(typed, jobs))
    return header if header.has_moves or header.has_results_only else None


def likely_delimiters(line: str) -> list[str]:
    """The likeliest first."""
    return sorted(DELIMITERS, key=line.count, reverse=True)


def read_header(line: str, jobs: ColumnJobs = ()) -> Header | None:
    """What a line says, if its headings alone show that it could be a header."""
    if not (jobs or _NEEDED_WORD.search(line)):
        return None
    line = line.removesuffix("\n")
    delimiters = likely_delimiters(line)
    headers = list(filter(None, (_header(line, each, jobs) for each in delimiters)))
    if not headers and line.startswith('"'):
        folded = (_header(unfold(line, 0, each)[0], each, jobs) for each in delimiters)
        headers = [each._replace(is_firm=False) for each in folded if each]
    return max(headers, key=lambda header: (header.is_firm, header.has_moves), default=None)


def header_end(text: str, start: int) -> int:
    """The end of a row that may be a header. A form's question may have a line break in it."""
    end = line_end(text, start)
    if text.count('"', start, end) % 2:
        for delimiter in likely_delimiters(text[start:end]):
            cells, row_end = read_row(text, start, delimiter)
            if row_end > end and (row_end == len(text) or not first_unclosed(text, cells)):
                return row_end
    return end


def rows_under(text: str, at: int, delimiter: str, is_whole: bool) -> Iterator[list[str] | None]:
    """The next few that are not empty, after the line break `at`. None if one has not all come."""
    for _count in range(_LOOK_AHEAD):
        cells, at = read_row(text, at + 1, delimiter) if at < len(text) else ([], at)
        if at == len(text) and not is_whole:
            yield None
            return
        if any(cell.text for cell in cells):
            yield [cell.text for cell in cells]
        if at == len(text):
            return


def _header_by_rows(
    text: str, start: int, header: Header | None, jobs: ColumnJobs, is_whole: bool
) -> Header | Literal[False] | None:
    """The header at `start`, if the rows under it give it another sense than `header` has.

    They may show that its headings are the players' names, or that "Moves" is only a count.
    None to see more.
    """
    end = header_end(text, start)
    line = text[start:end]
    for delimiter in [header.delimiter] if header else likely_delimiters(line):
        typed = _headings(line, delimiter) if delimiter in line else []
        if len(typed) < 2:
            continue
        rows: list[list[str]] = []
        given = _given(typed, jobs)
        columns = _named(typed, delimiter, given).columns
        for row in islice(rows_under(text, end, delimiter, is_whole), _TELLING_ROWS):
            if row is None:
                return None
            if len(row) < 2 and not rows:
                break
            rows.append([*map(without_comments, row), *[""] * len(typed)][: len(typed)])
            first = dict(zip(columns, rows[0], strict=True))
            if _has_moves(columns) and not typed_number(first.get("move", "")):
                return False
            if not any(map(_is_like_a_move, rows[0])):
                break
        if not rows or any(map(starts_with_move, typed)):
            continue
        if "move" in columns:
            given[columns.index("move")] = None
            if (counted := _named(typed, delimiter, given)).has_results_only:
                return _by_player(counted, given, rows) or counted
        if found := _by_player(_named(typed, delimiter, given), given, rows):
            return found
    return False


def _is_like_a_move(cell: str) -> bool:
    if is_move(cell) or re.fullmatch(_MISTYPED_MOVE, cell):
        return True
    return bool(re.search(SQUARE, cell)) and len(cell) < _LONGEST_SENTENCE and is_one_turn(cell)


def _by_player(
    header: Header, given: dict[int, str | None], rows: list[list[str]]
) -> Header | None:
    """The header, if columns side by side hold the players' moves."""
    typed, cells = list(header.headings), list(zip(*rows, strict=True))
    free = [
        index
        for index, name in enumerate(header.columns)
        if name and name not in _MAY_QUOTE_MOVES and index not in given
    ]
    held = [index for index in free if any(map(_is_like_a_move, cells[index]))]
    if len(held) == len(rows) == 1 and (only := held[0]) and only + 1 in free:
        if typed_number(rows[0][only - 1]) and not rows[0][only + 1]:
            held.append(only + 1)  # The game stopped after its first move.
    if not (1 < len(held) <= len(SEATS) and held[-1] - held[0] == len(held) - 1):
        return None
    has_start = {"tags", "position"} & {english_name(name).lower() for name in header.columns}
    if not (has_start or any(re.search(_PLATE, cell) for index in held for cell in cells[index])):
        return None  # Such as a timetable, with rooms named A1 and B2.
    seats, names = zip(*(_seat_and_name(typed[index]) for index in held), strict=True)
    if sorted(seats) != list(SEATS[: len(held)]):
        seats = SEAT_COLUMNS[: len(held)]
    given = given | dict(zip(held, seats, strict=True))
    if (left := held[0] - 1) >= 0 and header.columns[left] != "game" and not given.get(left):
        first, *others = map(typed_number, cells[left])
        # "Ronda" may count the rounds of this game, or name its round of a tournament.
        if first and not (header.columns[left] in TAG_COLUMNS and others[:1] == [first]):
            given[left] = "number"
    players = tuple(name for _seat, name in sorted(zip(seats, names, strict=True)))
    return _named(typed, header.delimiter, given)._replace(players=players)


def _seat_and_name(heading: str) -> tuple[str, str]:
    """Either may be empty."""
    heading = " ".join(heading.split())
    for pattern in _SEAT_HEADINGS:
        if found := re.fullmatch(pattern, heading):
            seat = found["seat"][-1].upper()
            return SEATS[int(seat) - 1] if seat.isdigit() else seat, found["name"]
    return "", heading


def _line_starts_after(text: str, at: int, is_whole: bool) -> Iterator[int | None]:
    """The next few. None stands for a line that has not all come yet."""
    for _count in range(_LOOK_AHEAD):
        start, at = at + 1, line_end(text, at + 1)
        if at == len(text) and not is_whole:
            yield None
        if start >= len(text):
            return
        yield start


def _is_only_headings(header: Header) -> bool:
    """One among empty cells does not count: it may be a comment that says "move"."""
    return not header.unknown and (len(header.columns) == 1 or sum(map(bool, header.columns)) > 1)


def _is_header(
    header: Header, current: Header | None, text: str, start: int, jobs: ColumnJobs, is_whole: bool
) -> bool | None:
    """Whether the line at `start` is a header, given the one in force. None to see more."""
    end = header_end(text, start)
    line = text[start:end]
    if current is None:
        if header.is_firm:
            return True
    elif current.fits(line):
        return False
    elif (
        _is_only_headings(header)
        or header.headings == current.headings
        or (current.has_moves and column_named(current.main_cell(line)) in ("move", "to"))
    ):
        return True
    # The first row with a move in it decides.
    for at in _line_starts_after(text, end, is_whole):
        if at is None:
            return None
        following = text[at : line_end(text, at)]
        if current and current.fits(following):
            return False
        if header.fits(following):
            return True
        if current is None:
            below = read_header(following, jobs) or _header_by_rows(text, at, None, jobs, is_whole)
            if below is not False:
                return None if below is None else False
            if header.has_results_only and header.has_names(following):
                return True
    return current is None


def header_at(
    text: str, start: int, current: Header | None, jobs: ColumnJobs, is_whole: bool
) -> Header | Literal[False] | None:
    """The header that starts here, if one does, given the one in force. None to see more."""
    end = line_end(text, start) if current else header_end(text, start)
    if end == len(text) and not is_whole:
        return None
    line = text[start:end]
    header = read_header(line, jobs)
    if current is None or (current.players and not re.search(SQUARE, line)):
        by_rows = _header_by_rows(text, start, header, jobs, is_whole)
        if by_rows is None or (by_rows and (not current or _starts_a_game(by_rows, text, end))):
            return by_rows
    if header is None:
        return False
    if header.has_results_only:  # Moves under a heading that plank does not know must not be lost.
        for row in islice(rows_under(text, end, header.delimiter, is_whole), _TELLING_ROWS):
            if row is None:
                return None
            pairs = zip(header.columns, row, strict=False)
            if any(
                name != "comment" and starts_with_move(cell) and re.search(_PLATE, cell)
                for name, cell in pairs
            ):
                return False
    is_header = _is_header(header, current, text, start, jobs, is_whole)
    return header if is_header else is_header


def _starts_a_game(header: Header, text: str, at: int) -> bool:
    """Whether the next row is a first round. If not, the line above it is a row of slips."""
    row = next(rows_under(text, at, header.delimiter, True)) or []
    first = dict(zip(header.columns, row, strict=False))
    if "number" in first:
        return typed_number(first["number"]) == "1"
    return ":" in first.get("A", "")


def no_moves(text: str, start: int = 0) -> Fault | None:
    """What to say if a table starts here, in which no column is known to hold the moves."""
    end = header_end(text, start)
    delimiter = likely_delimiters(text[start:end])[0]
    typed = [" ".join(each.split()) for each in _headings(text[start:end], delimiter)]
    row = next(rows_under(text, end, delimiter, True), None)
    headings = list(filter(None, typed))
    if len(headings) < 2 or not row or any(map(starts_with_move, headings)):
        return None
    if sum(map(bool, row)) > len(headings) and not re.search("[0-9]", "".join(row)):
        return None  # A title, with the header under it.
    squares = dict.fromkeys(headings, 0)
    for heading, cell in zip(typed, row, strict=False):
        if heading:
            squares[heading] += len(re.findall(SQUARE, cell))
    likeliest = max(headings, key=squares.__getitem__)
    if sum(map(is_move, row)) > 1:
        advice = _("put the players' columns side by side, and each game under the one before")
    elif squares[likeliest]:
        advice = _(
            'name the column of moves, as in --column "{heading}=move". '
            "Do likewise for PlayerA, PlayerB and result"
        )
    else:
        likeliest = next((each for each in headings if not column_named(each)), likeliest)
        advice = _(
            'name each column\'s job, as in --column "{heading}=PlayerA". '
            "plank needs move, or else PlayerA, PlayerB and result"
        )
    message = _(
        "this looks like a sheet, but plank cannot find its moves. Its headings are {headings}",
        headings=all_of(f"'{harmless_line(each[:200])}'" for each in headings[:_LOOK_AHEAD]),
    )
    return Fault(
        "syntax", message, help=advice._replace(arguments={"heading": _for_shell(likeliest)})
    )


def unknown_column(heading: str, header: Header) -> Fault:
    if header.headings.count(heading) > 1 and column_named(heading):
        message = _(
            "the column {name} is repeated, and only the first is read", name=quoted(heading)
        )
        return Fault("left-out", message)
    message = _("the column {name} is not known, and is left out", name=quoted(heading))
    advice = _(
        'to read it, name its job, as in --column "{heading}=comment"', heading=_for_shell(heading)
    )
    return Fault("left-out", message, help=advice)


def _for_shell(heading: str) -> str:
    """Without the signs that a shell would act on, which `--column` does not need."""
    return re.sub(r"[^\w ¿?¡.,:()'/-]", "", heading)
