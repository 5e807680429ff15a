"""Folding games with the same start into one game with variations."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from plank._files import Context, Event, Reader, write_whole
from plank._formats import Notation, Written
from plank._messages import GAME_START, Fault, Joined, Locale, Message, _, ngettext, remark
from plank._notation import (
    DRAW,
    MAX_DEPTH,
    MAX_GAME,
    SEATS,
    UNFINISHED,
    Glyph,
    Mark,
    Result,
    too_deep,
    wins,
)
from plank._records import Branch, Game, editing
from plank._records.editing import anchor_row, move_to_row
from plank._rules import Move, Position, seats_of, side_of, sides

from .people import names_in, person, tidy


def ending_note(game: Game) -> str:
    """Such as "Ana - Luis, 1-0", which reads the same in every language."""
    names, players = list(map(tidy, names_in(game))), game.start.players
    if not any(names):
        return game.result
    teams = (
        " + ".join(names[seat] or "?" for seat in seats_of(side, players))
        for side in range(sides(players))
    )
    return f"{' - '.join(teams)}, {game.result}"


def count_note(results: Counter[Result], side: int, players: int) -> Message:
    """The results of the games in which a side chose some move, and its share of their points."""
    parts = [
        ngettext(
            "{count} won by {side}", "{count} won by {side}", count, side=_seats(winner, players)
        )
        for winner, result in enumerate(wins(players))
        if (count := results[result])
    ]
    if count := results[DRAW]:
        parts.append(ngettext("{count} drawn", "{count} drawn", count))
    if count := results[UNFINISHED]:
        parts.append(ngettext("{count} unfinished", "{count} unfinished", count))
    games, finished = results.total(), results.total() - results[UNFINISHED]
    if not finished:
        return ngettext("{count} game, unfinished.", "{count} games, all unfinished.", games)
    points = results[wins(players)[side]] + results[DRAW] / sides(players)
    return ngettext(
        "{count} game: {results}. {side} scores {percent}%.",
        "{count} games: {results}. {side} scores {percent}%.",
        games,
        results=Joined(", ", parts),
        side=_seats(side, players),
        percent=round(100 * points / finished),
    )


def _seats(side: int, players: int) -> str:
    return "+".join(SEATS[seat] for seat in seats_of(side, players))


MOST_MOVES = MAX_GAME // len("1. Ra1 ")
"""No game with more could be written."""

_Spot = Literal["tags", "opens", "before", "after", "ending", "closes", "result"]
"""Where a comment stood: among the first game's tags, at the start of a line, before or after its
move, as the names and result of a game, after a variation's parenthesis, or after the result."""


@dataclass(slots=True, eq=False)
class _Node:
    """A move in its place in the tree, with all that the games say about it."""

    next: dict[Move, "_Node"] = field(default_factory=dict)
    """In the order in which they were first seen."""
    comments: dict[str, _Spot] = field(default_factory=dict)
    mark: Mark = ""
    glyphs: tuple[Glyph, ...] = ()
    won: bool = False
    results: Counter[Result] | None = None
    """Of the games whose main line has this move, if they are being counted."""

    def keep(self, spot: _Spot, texts: list[str]) -> None:
        for text in texts:
            self.comments.setdefault(text, spot)

    def kept(self, *spots: _Spot) -> list[str]:
        return [text for spot in spots for text, own in self.comments.items() if own == spot]


class Merger:
    """Takes games one at a time, and gives one game for each different start.

    What it writes itself is in `locale`, or else in the language of the first game's letters.
    """

    def __init__(self, depth: int | None, counts: bool, locale: Locale | None = None) -> None:
        self._settings = depth, counts, locale
        self._books: dict[Position, Book] = {}

    def add(self, game: Game) -> list[Fault]:
        """Returns warnings. The game is changed, and must not be used again."""
        start = game.start._replace(top=0, number=game.start.seat + 1)
        if start not in self._books:
            self._books[start] = Book(game, *self._settings)
        return self._books[start].add(game)

    def books(self) -> list["Book"]:
        return list(self._books.values())


class Book:
    """The games with one start, as a tree of moves."""

    def __init__(self, first: Game, depth: int | None, counts: bool, locale: Locale | None) -> None:
        self._first, self._depth, self._counts = first, depth, counts
        self._locale = locale or first.language
        self._root = _Node()
        self._size = 0
        self._row: int | None = None
        self._endings: dict[str, str] = {}
        """The first spelling of each, so that ANA and Ana are one player."""
        self._own_ending: tuple[_Node, str] | None = None
        """Where the first game ends, and what its tags and result already say."""
        for texts in first.tag_comments.values():
            self._root.keep("tags", texts)

    def add(self, game: Game) -> list[Fault]:
        if self._size > MOST_MOVES:
            return []  # `game` is going to refuse, so memory need grow no further.
        result, ending = game.result, ending_note(game)
        ending = self._endings.setdefault(person(ending), ending)
        is_cut = self._depth is not None and editing.limit_depth(game, self._depth)
        self._row = anchor_row(game) if self._row is None else self._row
        warnings = [] if self._row is None else move_to_row(game, self._row)

        path = self._graft(game.main_line)
        end = path[-1]
        self._root.keep("opens", game.opening_comments())
        end.keep("result", game.main_line.outro)
        if game is self._first and not is_cut and len(path) > 1:
            self._own_ending = end, ending
        says_something = ending != UNFINISHED or len(path) > 1
        if (end, ending) != self._own_ending and not (is_cut and self._counts) and says_something:
            end.keep("ending", [ending])
        for node in path if self._counts else ():
            node.results = node.results or Counter()
            node.results[result] += 1
        return warnings

    def _graft(self, main_line: Branch) -> list[_Node]:
        """Add a line, and then its variations. Returns the root and the line's nodes."""
        main_path: list[_Node] = []
        pending = deque([(self._root, main_line)])
        while pending:
            node, branch = pending.popleft()
            path = [node]
            for move in branch.moves:
                if move not in node.next:
                    node.next[move] = _Node()
                    self._size += 1
                path.append(node := node.next[move])
            node.won = node.won or branch.won
            if main_path:
                path[1].keep("opens", branch.intro)
                path[1].keep("closes", branch.outro)
            main_path = main_path or path
            for index, note in branch.notes.items():
                node = path[index + 1]
                node.keep("before", note.before)
                node.keep("after", note.comments)
                node.mark = node.mark or note.mark
                if note.glyph and note.glyph not in node.glyphs:
                    node.glyphs += (note.glyph,)
                pending += [(path[index], variation) for variation in note.variations]
        return main_path

    def game(self) -> Game:
        """Raises `limit` if there is too much for one game."""
        if self._size > MOST_MOVES:
            raise Fault("limit", _("there are too many different moves for one game"))
        first, root = self._first, self._root
        line = Branch(intro=root.kept("opens", "ending", "result"))
        game = replace(first, main_line=line)
        if root.next:
            length = len(first.main_line.moves) or None
            self._follow(line, root, next(iter(root.next)), first.start.number, 0, length)
            if length is None:
                editing.reopen(game)
        return game

    def _follow(
        self, line: Branch, node: _Node, move: Move, number: int, level: int, length: int | None
    ) -> None:
        """Go on with a line from a node: by `move`, and then always by the first move seen.

        `level` is 0 for the main line, which stops at `length` moves, as the first game did.
        """
        if level > MAX_DEPTH:
            raise too_deep(GAME_START)
        while True:
            parent, node, index = node, node.next[move], len(line.moves)
            line.moves.append(move)
            is_last = not node.next or len(line.moves) == length
            self._annotate(line, node, heads=level > 0 and index == 0, ends=is_last and not level)
            if len(parent.next) > 1 and node.results:
                players = self._first.start.players
                side = side_of((number - 1) % players, players)
                self._remark(line, count_note(node.results, side, players))
            for other in list(parent.next)[1:] if index or not level else ():
                editing.add_variation(line, index, variation := Branch())
                self._follow(variation, parent, other, number, level + 1, None)
            if is_last:
                break
            move, number = next(iter(node.next)), number + 1
        line.won = node.won
        if node.next:  # A variation replaces a move, so it has to start with the last one again.
            editing.add_variation(line, index, onward := Branch([move]))
            self._follow(onward, node, next(iter(node.next)), number + 1, level + 1, None)

    def _annotate(self, line: Branch, node: _Node, heads: bool, ends: bool) -> None:
        """Put a node's notes on a line's last move, which may head a variation or end the game."""
        if not (node.comments or node.mark or node.glyphs):
            return
        note = line.own_note(len(line.moves) - 1)
        note.mark, note.glyph = node.mark, node.glyphs[0] if node.glyphs else ""
        note.before, note.comments = node.kept("before"), node.kept("after")
        if heads:
            line.intro, line.outro = node.kept("opens"), node.kept("closes")
        else:
            note.before[:0] = node.kept("opens")
            note.comments += node.kept("closes")
        for glyph in node.glyphs[1:]:
            self._remark(line, _("Also marked {glyph}", glyph=glyph))
        note.comments += node.kept("ending")
        (line.outro if ends else note.comments).extend(node.kept("result"))

    def _remark(self, line: Branch, message: Message) -> None:
        index, text = len(line.moves) - 1, message.text(self._locale)
        if text not in line.note(index).comments:
            editing.add_comment(line, index, text)


def merged_games(reader: Reader, merger: Merger, notation: Notation) -> Iterator[Event | Written]:
    """No game, unless every merged one can be written whole."""

    def add(game: Game, context: Context) -> None:
        context.warnings.extend(merger.add(game))

    yield from reader.read(add)
    try:
        written = [write_whole(book.game(), notation) for book in merger.books()]
    except Fault as fault:
        if fault.code == "limit":
            fault.help = _("keep fewer moves with --depth, or merge fewer games")
        raise
    if len(written) > 1:
        message = ngettext(
            "the {games} games have {count} start, which gives one merged game",
            "the {games} games have {count} different starts, and each gives one merged game",
            len(written),
            games=reader.tally.valid_games,
        )
        yield remark(message)
    yield from written
