"""The conversation of `plank play`. It is all on standard error, which leaves the record clean."""

import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from plank._engine.bots import LEVELS, choose
from plank._engine.match import HUMAN, Match
from plank._engine.search import Search
from plank._engine.solver import set_clock, solve, unsolved
from plank._formats.text.parsing import read_moves
from plank._messages.faults import Fault
from plank._notation.letters import SEATS
from plank._notation.moves import short_move
from plank._notation.results import DRAW, UNFINISHED, Result, wins
from plank._records.game import Note
from plank._records.numbering import Numbering
from plank._records.syntax import WrittenMove
from plank._render.ascii import draw_ascii
from plank._render.scene import Scene
from plank._render.verdicts import claim
from plank._rules.moves import legal_moves
from plank._rules.pieces import PASS, Move, side_of

from ..console import Console
from .prompt import line_reader

_HELP = """\
Ra12           place a red marker on a12
RBW:Bb12       lay a plate as row 12, and place a blue marker on b12
Ra12-c14       move a marker
{text}         comment on the last move
moves          list the legal moves
hint           ask the program for a move
undo           take back your last move
resign         give up; with three players, name the winner: resign B
draw           agree a draw
quit           stop, leaving the game unfinished
"""
_WORDS = ("moves", "hint", "undo", "resign", "draw", "help", "quit")
_HINT_SECONDS = 3
_DRAW_SIGHT = 4
_MOST_BOT_MOVES = 400
"""Programs that only ever block each other would never stop."""


class Dialogue:
    def __init__(
        self,
        console: Console,
        match: Match,
        seats: list[str],
        rng: Random,
        save: Callable[[], None],
    ) -> None:
        self._console, self._match, self._save = console, match, save
        self._seats, self._rng = seats, rng
        self._language = match.game.language
        self._search = Search()
        self._typed: deque[partial[None]] = deque()
        """What is left to do of a line that had several moves."""
        self._stopped = False

    def run(self) -> None:
        match = self._match
        read = line_reader(self._completions) if HUMAN in self._seats else None
        resumed_over = match.over
        self._changed()
        if resumed_over:
            self._console.note("this game is over: type undo to go on with it")
            if read and (read("> ") or "").strip().lower() == "undo":
                self._undo()
        while not (match.over or self._stopped):
            position = match.position
            seat = self._seats[position.seat]
            try:
                if seat != HUMAN:
                    match.play_legal(choose(LEVELS[seat], position, self._search, self._rng))
                    self._stopped = not read and len(match.game.main_line.moves) >= _MOST_BOT_MOVES
                    self._changed()
                elif self._typed:
                    self._typed.popleft()()
                elif read:
                    line = read(f"{position.number}. {SEATS[position.seat]}> ")
                    self._obey("quit" if line is None else line.strip())
            except Fault as fault:
                self._typed.clear()
                self._console.explain(fault)
        if any(each.func == self._play for each in self._typed):
            self._console.note("the game is over, so the moves typed after its end are left out")

    def _legal_moves(self) -> list[str]:
        return [short_move(move, self._language) for move in legal_moves(self._match.position)]

    def _completions(self) -> list[str]:
        return [*self._legal_moves(), *_WORDS]

    def _changed(self) -> None:
        self._save()
        game = self._match.game
        last = game.main_line.moves[-1] if game.main_line.moves else None
        scene = Scene(self._match.position, self._language, last, game.result)
        self._console.write(f"\n{draw_ascii(scene, self._console.colours(sys.stderr))}\n")

    def _obey(self, line: str) -> None:
        match line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                self._console.write(_HELP)
            case ["quit" | "exit"]:
                self._stopped = True
            case ["moves"]:
                self._console.note(" ".join(self._legal_moves()))
            case ["hint"]:
                self._hint()
            case ["undo"]:
                self._undo()
            case ["draw"]:
                self._end(DRAW)
            case ["resign", *winner] if len(winner) <= 1:
                self._resign("".join(winner).upper())
            case _:
                self._read(line)

    def _read(self, text: str) -> None:
        """Moves and comments as in a record."""
        if any("\ud800" <= each <= "\udfff" for each in text):
            raise Fault("encoding", "this line is not UTF-8")
        try:
            draft = read_moves(text, self._language)
        except Fault as fault:
            fault.help = fault.help if any(map(str.isdigit, text)) else "type help for the commands"
            raise
        typed, line = draft.main_line, self._match.game.main_line
        if draft.tags or any(note.variations for note in typed.notes.values()):
            raise Fault("syntax", "tags and variations cannot be typed here", help="type help")
        if typed.intro:
            comments = line.own_note(len(line.moves) - 1).comments if line.moves else line.intro
            comments += typed.intro
            self._save()
        for index, said in enumerate(draft.syntax.moves if draft.syntax else ()):
            self._typed.append(partial(self._play, typed.moves[index], said, typed.own_note(index)))
        if draft.result:
            typed.own_note(len(typed.moves) - 1).comments += typed.outro
            self._typed.append(partial(self._end, draft.result))

    def _end(self, result: Result) -> None:
        """A typed result. The program concedes nothing, but takes a draw if it sees no win."""
        position = self._match.position
        players = position.players
        if result not in (*wins(players), DRAW, UNFINISHED):
            raise Fault("result-mismatch", f"{result} is not a result for {players} players")
        for seat, name in enumerate(self._seats):
            side = side_of(seat, players)
            if name == HUMAN or result in (UNFINISHED, wins(players)[side]):
                continue
            sight = min(LEVELS[name].attack, _DRAW_SIGHT)
            if result != DRAW or self._search.wins(position, side, sight):
                self._console.note(f"{SEATS[seat]} prefers to play on")
                return
        self._match.finish(result, "agreement" if result == DRAW else None)
        self._changed()

    def _play(self, move: Move, said: WrittenMove, note: Note) -> None:
        match = self._match
        Numbering(match.position.players).check(said, match.position.number)
        match.play(move)
        if note != Note():
            match.game.main_line.notes[len(match.game.main_line.moves) - 1] = note
        self._changed()

    def _hint(self) -> None:
        position, search = self._match.position, self._search
        if position.hidden:
            self._console.note("a hint needs the deal: start the game with --deal")
            return
        verdict = unsolved(position)
        set_clock(search, _HINT_SECONDS)
        solve(search, verdict, LEVELS["best"].attack)
        set_clock(search, None)
        move = (
            verdict.line[0]
            if verdict.line
            else choose(LEVELS["strong"], position, search, Random(0))
        )
        self._console.note(f"hint: {short_move(move, self._language)} ({claim(verdict)})")

    def _undo(self) -> None:
        """Back to the last move that a person chose."""
        game = self._match.game
        if self._match.over and self._match.position.winner() is None:
            self._match.reopen()
            self._changed()
            return
        for count, move in enumerate(reversed(game.main_line.moves), 1):
            seat = (self._match.position.seat - count) % len(self._seats)
            if self._seats[seat] == HUMAN and move != PASS:
                self._match.take_back(count)
                self._changed()
                return
        self._console.note("there is no move to take back")

    def _resign(self, named: str) -> None:
        position = self._match.position
        players, seat = position.players, position.seat
        others = [
            each for each in range(players) if side_of(each, players) != side_of(seat, players)
        ]
        if named and named not in [SEATS[each] for each in others]:
            self._console.note(f"{named} is not one of {SEATS[seat]}'s opponents")
            return
        if named or players != 3:
            winner = SEATS.index(named) if named else others[0]
            self._match.finish(wins(players)[side_of(winner, players)], "resignation")
        else:
            self._match.finish(UNFINISHED, f"{SEATS[seat]} resigned")
            self._console.note("no winner was named, so the record ends with *")
        self._changed()
