"""A game being played, in which moves can be taken back and played again."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from plank._engine.playing import record_forfeit
from plank._formats import read_moves, write_game
from plank._messages import Fault, Language, Locale, Message, _, locales
from plank._notation import UNFINISHED, Result, write_position
from plank._records import NO_NOTE, Branch, Game, Note, check, editing
from plank._rules import Move, Position, with_colour


def _comment(moves: str, language: Language | Locale) -> str:
    return _("Taken back: {moves}", moves=moves).text(language)


def _text(line: Branch, start: Position, language: Language) -> str:
    game = Game({}, {}, start, line, UNFINISHED, language)
    text = write_game(game, "short", language, one_line=True).text(1)
    return text.removesuffix(f" {UNFINISHED}\n")


def _taken_back_comment(line: Branch, start: Position, language: Language) -> str:
    """The moves that were played from `start`, with all their notes."""
    return _comment(_text(line, start, language), language)


def _taken_back_line(comment: str, start: Position, language: Language) -> Branch | None:
    """The moves in a comment, if `_taken_back_comment` could have written it for this position."""
    for locale in locales():
        before, _gap, after = _comment("\0", locale).partition("\0")
        if comment.startswith(before) and comment.endswith(after):
            text = comment.removeprefix(before).removesuffix(after)
            with suppress(Fault):
                tag = f'[Position "{write_position(start, language)}"]'
                line = check(read_moves(f"{tag} {text}", language)).main_line
                if line.moves and _text(line, start, language) == text:
                    return line
    return None


class _Ending(NamedTuple):
    result: Result
    termination: str | None


class Match:
    """The moves that the game came with are never lost: see `record`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.position = game.end()
        if game.result == UNFINISHED or self.position.winner() is not None:
            editing.set_result(game, editing.result_on_table(self.position))
        self.over = game.result != UNFINISHED
        if not self.over:
            editing.reopen(game)
        self._saved = _with_moves_taken_back(game, self.position)
        self._longest = _copied(self._saved)
        """The moves so far, and after them those that can be played again."""
        self._ending: _Ending | None = None
        """How that line ended, if not with a line on the table."""

    def play(self, move: Move, note: Note = NO_NOTE) -> None:
        """The move must be legal. A saved one gets its old notes back."""
        line, index = self.game.main_line, len(self.game.main_line.moves)
        self._append(with_colour(self.position, move))
        is_saved = _shared(line, self._saved) > index
        if _shared(line, self._longest) == index:
            self._longest, self._ending = _copied(self._saved if is_saved else line), None
        self._longest.notes.pop(index, None)
        if is_saved and index in self._saved.notes:
            line.notes[index] = self._saved.notes[index]
        if note != NO_NOTE:
            old = line.own_note(index)
            editing.set_mark(line, index, note.mark or old.mark)
            editing.set_glyph(line, index, note.glyph or old.glyph)
            old.before += note.before
            old.comments += note.comments

    def _append(self, move: Move) -> None:
        self.position = editing.append_move(self.game, move, self.position)
        self.over = self.game.result != UNFINISHED

    def finish(self, result: Result, termination: str | None = None) -> None:
        editing.set_result(self.game, result, termination)
        self.over = True

    def forfeit(self, why: Message) -> None:
        record_forfeit(self.game, self.position, why, self.game.language)
        self.over = True

    def take_back(self, count: int) -> None:
        """With a count of 0, only a resignation or the like is taken back."""
        line = self.game.main_line
        for other in self._longest, self._saved:
            shared = _shared(line, other)
            other.notes |= {index: note for index, note in line.notes.items() if index < shared}
        if self.over and self.position.winner() is None:
            self._longest = _copied(line)
            self._ending = _Ending(self.game.result, self.game.tag("Termination"))
        editing.take_back(self.game, count)
        self.position, self.over = self.game.end(), False

    def redo(self) -> bool:
        """Bring back the next move, or the ending. Returns whether there was any."""
        line, index = self.game.main_line, len(self.game.main_line.moves)
        if self.over:
            return False
        if index < len(self._longest.moves):
            self._append(self._longest.moves[index])
            if index in self._longest.notes:
                line.notes[index] = self._longest.notes[index]
            return True
        if self._ending:
            self.finish(*self._ending)
        return self.over

    def record(self, holds_variations: bool = True) -> Game:
        """The game to write down.

        Saved moves that were taken back are a variation on the move that replaced them. Until there
        is one, or if the format has no variations, they are a comment.
        """
        shared = _shared(self.game.main_line, self._saved)
        if shared == len(self._saved.moves):
            return self.game
        line = deepcopy(self.game.main_line)
        notes = {at - shared: note for at, note in self._saved.notes.items() if at >= shared}
        tail = Branch(self._saved.moves[shared:], notes, won=self._saved.won)
        if shared < len(line.moves) and holds_variations:
            editing.add_variation(line, shared, tail)
        else:
            fork = self.game.start.after(line.moves[:shared])
            comment = _taken_back_comment(tail, fork, self.game.language)
            editing.add_comment(line, min(shared, len(line.moves) - 1), comment)
        return replace(self.game, main_line=line)


def _copied(line: Branch) -> Branch:
    """The moves and their notes. The notes themselves are shared."""
    return Branch(list(line.moves), dict(line.notes), won=line.won)


def _shared(one: Branch, other: Branch) -> int:
    """How many moves two lines start with in common."""
    pairs = enumerate(zip(one.moves, other.moves, strict=False))
    differing = (index for index, (first, second) in pairs if first != second)
    return next(differing, min(len(one.moves), len(other.moves)))


def _with_moves_taken_back(game: Game, end: Position) -> Branch:
    """The main line, followed by any moves in its last comment. That comment is removed."""
    line, count = _copied(game.main_line), len(game.main_line.moves)
    comments = line.note(count - 1).comments if count else game.main_line.intro
    if comments and (tail := _taken_back_line(comments[-1], end, game.language)):
        comments.pop()
        line.moves += tail.moves
        line.notes |= {count + index: note for index, note in tail.notes.items()}
        line.won = tail.won
    return line
