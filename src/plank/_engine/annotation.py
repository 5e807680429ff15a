"""Writing threats, mistakes and better moves into a game."""

from plank._messages.faults import Fault
from plank._messages.languages import LANGUAGES, Language
from plank._messages.translation import Message, _, ngettext
from plank._notation.letters import seat_list
from plank._notation.moves import Glyph
from plank._records.game import Branch, Game
from plank._rules.moves import threats
from plank._rules.pieces import seats_of, side_of, sides
from plank._rules.position import Position

from .boards import FIRST
from .search import Search
from .solver import best_line, fastest_win, likeliest_first

DEFAULT_HORIZON = 3


def annotate(game: Game, horizon: int, language: Language) -> list[Fault]:
    """Change a game in place, and return warnings. It searches by depth, never by the clock."""
    annotator = _Annotator(game, horizon, language)
    for index, position in enumerate(game.start.walk(game.main_line.moves)):
        if index < len(game.main_line.moves) and not position.hidden:
            annotator.judge(index, position)
    annotator.mark_threats(game.main_line, game.start)
    if not (game.start.hidden and game.main_line.moves):
        return []
    message = "the deal is unknown, so moves made while plates were in hand are not judged"
    return [Fault("unknown-deal", message, help='add a tag such as [Deal "rrwbbb/rrwwwb"]')]


class _Annotator:
    def __init__(self, game: Game, horizon: int, language: Language) -> None:
        self._line = game.main_line
        self._players = game.start.players
        self._horizon = horizon
        self._language = language
        self._search = Search()

    def mark_threats(self, branch: Branch, start: Position) -> None:
        position = start
        for index, move in enumerate(branch.moves):
            for variation in branch.note(index).variations:
                self.mark_threats(variation, position)
            seat, position = position.seat, position.play(move)
            board = self._search.boards.board(position.faces)
            if not branch.mark(index) and board.threats[position.markers[seat] << FIRST]:
                if count := len(threats(position, seat)):
                    branch.own_note(index).mark = "+" if count == 1 else "++"

    def judge(self, index: int, position: Position) -> None:
        search, horizon = self._search, self._horizon
        side = side_of(position.seat, self._players)
        after = position.play(self._line.moves[index])
        if after.winner() is not None:
            return
        win, loss = fastest_win(search, position, side, horizon), self._loss(after, side)
        glyph: Glyph
        if win:
            kept = search.wins(after, side, horizon)
            if kept and win > 1:
                return
            glyph = "" if kept else "??" if win == 1 or loss else "?"
            better = Branch(best_line(search, position, side, win), won=True)
            remark = self._remarks(
                _("{side} wins at once.") if win == 1 else _("{side} can force a win in {moves}."),
                side,
                win,
            )
        else:
            moves = likeliest_first(search, position) if loss else []
            safe = next((move for move, each in moves if not self._loss(each, side)), None)
            if not (loss and safe):
                return
            glyph, better = "??" if loss[1] == 1 else "?", Branch([safe])
            remark = self._remarks(_("No forced loss within {moves}."), side, horizon)

        note = self._line.own_note(index)
        note.glyph = note.glyph or glyph
        if loss:
            remarks = self._remarks(
                _("Now {side} can win at once.")
                if loss[1] == 1
                else _("Now {side} can force a win in {moves}."),
                *loss,
            )
            if set(remarks.values()).isdisjoint(note.comments):
                note.comments.append(remarks[self._language])
        if all(variation.moves[0] != better.moves[0] for variation in note.variations):
            better.own_note(0).comments.append(remark[self._language])
            note.variations.append(better)

    def _loss(self, position: Position, side: int) -> tuple[int, int] | None:
        """The other side that wins soonest within the horizon, and in how many moves."""
        others = [other for other in range(sides(self._players)) if other != side]
        for moves in range(1, self._horizon + 1):
            for other in others:
                if self._search.wins(position, other, moves):
                    return other, moves
        return None

    def _remarks(self, phrase: Message, side: int, moves: int) -> dict[Language, str]:
        """A remark in each language, so that it is recognised in either."""
        name: object = seat_list(seats_of(side, self._players))
        name = _("the team of {seats}", seats=name) if self._players == 4 else name
        length = ngettext("{count} move", "{count} moves", moves)
        remark = phrase._replace(arguments={"side": name, "moves": length})
        texts = {language: remark.text(language) for language in LANGUAGES}
        return {language: text[0].upper() + text[1:] for language, text in texts.items()}
