"""The conversation of `plank play`. It is all on standard error, which leaves the record clean."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from random import Random

from plank._engine.playing.bots import Program
from plank._engine.playing.match import Match
from plank._engine.playing.referee import Forfeit, conceded
from plank._engine.playing.typed_lines import TypedMove, named_moves, read_line
from plank._messages.findings import Fault
from plank._messages.languages import letters_of
from plank._messages.safe_text import harmless_line
from plank._messages.translation import Joined, Message, _, in_language
from plank._notation.letters import SEATS
from plank._notation.results import DRAW, UNFINISHED, Result, wins
from plank._records.editing import add_comment
from plank._render.ascii import draw_ascii
from plank._render.coach import Coach
from plank._render.scene import Scene
from plank._rules.moves import legal_moves
from plank._rules.pieces import PASS, side_of

from ..console import Console
from .prompt import (
    LineReader,
    completions,
    fitted,
    help_text,
    is_live,
    line_reader,
    read_word,
)

_MOST_BOT_MOVES = 400
"""Programs that only ever block each other would never stop."""


class Dialogue:
    def __init__(
        self,
        console: Console,
        match: Match,
        seats: Sequence[Program | None],
        seconds: float | None,
        rng: Random,
        save: Callable[[], None],
    ) -> None:
        """A seat with no program is a person's."""
        self._console, self._match, self._save = console, match, save
        self._seats, self._rng = seats, rng
        self._players = {seat: each.player(seconds) for seat, each in enumerate(seats) if each}
        self._language = match.game.language
        self._coach = Coach(match)
        self._typed: deque[partial[None]] = deque()
        """What is left to do of a line that had several moves."""
        self._stopped = False

    def run(self) -> None:
        read = line_reader(self._completions) if None in self._seats else None
        self._changed()
        if self._match.over:
            self._say(_("this game is over: type undo to go on with it"))
        while read and self._match.over and not self._stopped:
            line = (read("> ") or "").strip()
            self._obey(line if read_word(line)[0] in ("undo", "why", "review", "help") else "quit")
        was_over = self._match.over
        with ExitStack() as stack:
            for player in self._players.values():
                stack.enter_context(closing(player))
            while not (self._match.over or self._stopped):
                try:
                    self._step(read)
                except Fault as fault:
                    self._typed.clear()
                    self._console.explain(fault)
        if any(each.func == self._play for each in self._typed):
            self._say(_("the game is over, so the moves typed after its end are left out"))
        # There is no prompt after the end, which is just when a review is most wanted.
        if self._match.over and not was_over and read and self._players and is_live():
            if lines := list(self._coach.review()):
                self._say(_("The mistakes in this game:"), *lines, "")

    def _step(self, read: LineReader | None) -> None:
        match, position = self._match, self._match.position
        if player := self._players.get(position.seat):
            try:
                match.play(player.move(position, self._rng))
            except Forfeit as forfeit:
                match.forfeit(forfeit.why)
                self._save()
                seat = SEATS[position.seat]
                self._say(_("{seat} forfeits the game: {reason}", seat=seat, reason=forfeit.why))
                self._console.show(*forfeit.quotation())
                return
            self._stopped = not read and len(match.game.main_line.moves) >= _MOST_BOT_MOVES
            self._changed()
        elif self._typed:
            self._typed.popleft()()
        elif read:
            line = read(f"{position.number}. {SEATS[position.seat]}> ")
            self._obey("quit" if line is None else line.strip())

    def _say(self, *lines: Message | Joined | str) -> None:
        for line in lines:
            text = harmless_line(str(in_language(line, self._console.locale)))
            self._console.write(f"{fitted(text)}\n")

    def _legal_moves(self) -> list[str]:
        return list(named_moves(self._match.position, self._language))

    def _completions(self) -> list[str]:
        return [*self._legal_moves(), *completions(letters_of(self._console.locale) or "en")]

    def _changed(self) -> None:
        self._save()
        game, console = self._match.game, self._console
        last = game.main_line.moves[-1] if game.main_line.moves else None
        scene = Scene(
            self._match.position, self._language, last, game.result, locale=console.locale
        )
        console.write(f"\n{draw_ascii(scene, console.colours(sys.stderr))}\n")

    def _obey(self, line: str) -> None:
        word, named = read_word(line)
        match word:
            case "help":
                self._console.write(help_text(self._language).text(self._console.locale))
            case "quit":
                self._stopped = True
            case "moves":
                self._say(" ".join(self._legal_moves()))
            case "hint":
                self._say(self._coach.hint())
            case "why":
                self._say(*self._coach.why())
            case "review":
                self._say(*list(self._coach.review()) or [_("no mistakes were found so far")])
            case "undo":
                self._undo()
            case "redo":
                self._redo()
            case "draw":
                self._end(DRAW)
            case "resign":
                self._resign(named)
            case None if line:
                self._read(line)

    def _read(self, text: str) -> None:
        advice = _("type help for the commands")
        typed = read_line(text, self._language, self._match.position.players, advice)
        line = self._match.game.main_line
        for comment in typed.comments:
            add_comment(line, len(line.moves) - 1, comment)
            self._save()
        self._typed += [partial(self._play, move) for move in typed.moves]
        if typed.result:
            self._typed.append(partial(self._end, typed.result))

    def _end(self, result: Result) -> None:
        """A typed result. A program concedes nothing, but may take a draw."""
        position = self._match.position
        players = position.players
        if result not in (*wins(players), DRAW, UNFINISHED):
            message = _(
                "{result} is not a result for {count} players", result=result, count=players
            )
            raise Fault("result-mismatch", message)
        for seat, player in self._players.items():
            side = side_of(seat, players)
            if result in (UNFINISHED, wins(players)[side]):
                continue
            if result != DRAW or not player.takes_draw(position, side):
                self._say(_("{seat} prefers to play on", seat=SEATS[seat]))
                return
        self._match.finish(result, "agreement" if result == DRAW else None)
        self._changed()

    def _play(self, typed: TypedMove) -> None:
        typed.check(self._match.position, self._language)
        self._match.play(typed.move, typed.note)
        self._changed()

    def _undo(self) -> None:
        """Back to the last move that a person chose."""
        match = self._match
        if match.over and match.position.winner() is None:
            match.take_back(0)
            self._changed()
            return
        for count, move in enumerate(reversed(match.game.main_line.moves), 1):
            if not self._seats[(match.position.seat - count) % len(self._seats)] and move != PASS:
                match.take_back(count)
                self._changed()
                return
        self._say(_("there is no move to take back"))

    def _redo(self) -> None:
        """Forward again to the next move that a person can choose."""
        match = self._match
        if not match.redo():
            self._say(_("there is no move to play again"))
            return
        while self._seats[match.position.seat] or legal_moves(match.position) == [PASS]:
            if not match.redo():
                break
        self._changed()

    def _resign(self, named: str) -> None:
        position = self._match.position
        players, seat = position.players, SEATS[position.seat]
        results = {SEATS[each]: wins(players)[side_of(each, players)] for each in range(players)}
        if named and results.get(named, results[seat]) == results[seat]:
            self._say(_("{named} is not one of {seat}'s opponents", named=named, seat=seat))
            return
        result = results[named] if named else conceded(position)
        self._match.finish(result, f"{seat} resigned" if result == UNFINISHED else "resignation")
        if result == UNFINISHED:
            self._say(_("no winner was named, so the record ends with *"))
        self._changed()
