"""Cutting a sheet into games."""

import re

from plank._messages.faults import Fault
from plank._messages.safe_text import quoted
from plank._notation.limits import MAX_DATA_GAME
from plank._notation.results import read_result

from ..game_text import Notation, SplitDetails
from ..splitting import Cut, InputState, Splitter
from .cells import COLUMNS, TAG_COLUMNS, is_unclosed, read_header, read_row

_Row = dict[str, str]


class CsvSplitter(Splitter):
    limit = MAX_DATA_GAME
    kind = "csv"

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self._layout = SplitDetails()
        self._titled = False
        self._label = ""

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        if self._layout.columns[:1] == ("game",):
            self._label = text[start : start + 20].partition(self._layout.delimiter)[0]
        end = text.find("\n", start) + 1
        if not end and state < InputState.ENDED:
            return None
        line = text[start : end or len(text)]
        end = start + len(line)
        if re.fullmatch(r'[\s\ufeff,;"]*|sep=.\s*', line):
            return Cut(end)
        if header := read_header(line):
            return self._header(*header, end)
        if self._layout.columns:
            return self._game(text, start, state)
        if self._titled:
            return Cut(end)
        self._titled = True
        warning = Fault("left-out", "the text above the header is left out", (0, len(line) - 1))
        return Cut(end, self.kind, SplitDetails(warnings=(warning,), is_game=False))

    def _header(self, delimiter: str, columns: tuple[str, ...], end: int) -> Cut:
        self._layout = SplitDetails(delimiter=delimiter, columns=columns)
        known = {*COLUMNS, *TAG_COLUMNS}
        warnings = tuple(
            Fault("left-out", f"the column {quoted(name)} is not known, and is left out")
            for name in dict.fromkeys(columns)
            if name and name not in known
        )
        if twice := [name for name in known if columns.count(name) > 1]:
            fault = Fault("syntax", f"there are two columns named {quoted(min(twice))}")
            self._layout = self._layout._replace(fault=fault)
        return Cut(end, self.kind, SplitDetails(None, warnings, False)) if warnings else Cut(end)

    def _game(self, text: str, start: int, state: InputState) -> Cut | None:
        layout = self._layout
        rows: list[_Row] = []
        at = start
        while at < len(text):
            cells, end = read_row(text, at, layout.delimiter)
            if end == len(text) and state < InputState.OVERFLOWING:
                return None
            suspects = cells if '"' in text[at:end] else []
            broken = next((cell for cell in suspects if is_unclosed(text, cell)), None)
            if broken:
                # Read on from the next line, so that one lost quote costs one game.
                end = text.find("\n", broken.start) % (len(text) + 1)
                cells = [cell for cell in cells if cell.start < broken.start]
            row = {name: cell.text for name, cell in zip(layout.columns, cells, strict=False)}
            if any(row.values()):
                if rows and (read_header(text[at:end]) or _starts_game(row, rows)):
                    return Cut(at, self.kind, layout)
                rows[1:] = [row]  # Only the first and the last are needed.
            if broken and not layout.fault:
                place = broken.start - start, broken.start - start + 1
                advice = "end the cell with a quote, and double any quote inside it"
                fault = Fault("syntax", "this cell's quotes do not match", place, advice)
                layout = layout._replace(fault=fault)
            at = min(end + 1, len(text))
        closed = bool(rows) and _has_result(rows[-1]) and not _has_result(rows[0])
        closed |= len(rows) == 1 and _has_result(rows[0]) and state == InputState.STALLED
        if state == InputState.ENDED or (state and closed):
            return Cut(at, self.kind, layout)
        return None

    def resumption(self) -> re.Pattern[str]:
        """At a row with another game's number, or with tags."""
        other = rf"(?!{re.escape(self._label)}\b)[0-9]+[,;\t]|" if self._label else ""
        return re.compile(rf'\n(?={other}[^\n]*"\[)')

    def unfinished(self) -> Fault | None:
        if self._layout.columns or not self._titled:
            return None
        advice = "a sheet needs a header with a column named 'move'"
        return Fault("syntax", "there is no header in this sheet", help=advice)


def _has_result(row: _Row) -> bool:
    return bool(row.get("result") or read_result(row.get("move", "")))


def _starts_game(row: _Row, rows: list[_Row]) -> bool:
    first, last = rows[0], rows[-1]
    new_tags = bool(row.get("tags")) and row["tags"] != first.get("tags")
    if row.get("game") and first.get("game"):
        # A slip in one row's label must not cut a game in two. The reader reports it.
        numbers = [each.get("number", "") for each in (last, row)]
        goes_on = all(re.fullmatch("[0-9]{1,9}", number) for number in numbers)
        goes_on = goes_on and int(numbers[0]) + 1 == int(numbers[1]) and not _has_result(last)
        return row["game"] != first["game"] and (new_tags or not goes_on)
    if new_tags or (row.get("game") and row.get("number", "1") == "1"):
        return True
    restarts = row.get("number") == "1" and bool(re.match(r"[A-Za-z]{3}\b", row.get("move", "")))
    after_result = _has_result(last) and not _has_result(first)
    return after_result or (restarts and row.get("seat", "A").upper() == "A" and len(rows) > 1)


def splitter(file: str, notation: Notation | None) -> Splitter:
    return CsvSplitter(file)
