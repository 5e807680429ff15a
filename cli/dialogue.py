"""The conversation of `plank play`. It is all on standard error, which leaves the record clean."""

import sys
from collections import deque
from collections.abc import Callable
from random import Random

from plank._engine.bots import LEVELS, choose
from plank._engine.match import HUMAN, Match
from plank._engine.search import Search
from plank._engine.solver import set_clock, solve, unsolved
from plank._notation.text_reader import read_moves
from plank._records.draft import Claim
from plank._records.game import Note
from plank._records.numbering import Numbering
from plank._render.ascii import draw_ascii
from plank._render.scene import Scene
from plank._render.verdicts import claim
from plank._rules.moves import legal_moves
from plank._rules.pieces import PASS, Move, side_of
from plank._spelling.catalogue import SEATS
from plank._spelling.faults import Fault
from plank._spelling.moves import short_move
from plank._spelling.results import DRAW, UNFINISHED, wins

from .console import Console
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
draw           record an agreed draw
quit           stop, leaving the game unfinished
"""
_WORDS = ("moves", "hint", "undo", "resign", "draw", "help", "quit")
_HINT_SECONDS = 3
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
        self._console, self._match, self._seats, self._rng, self._save = (
            console,
            match,
            seats,
            rng,
            save,
        )
        self._language = match.game.language
        self._search = Search()
        self._typed: deque[tuple[Move, Claim, Note]] = deque()
        self._stopped = False

    def run(self) -> None:
        match = self._match
        read = line_reader(self._completions) if HUMAN in self._seats else None
        self._changed()
        while not (match.over or self._stopped):
            position = match.position
            seat = self._seats[position.seat]
            if seat != HUMAN:
                match.play_legal(choose(LEVELS[seat], position, self._search, self._rng))
                self._stopped = read is None and len(match.game.line.moves) >= _MOST_BOT_MOVES
                self._changed()
                continue
            try:
                if self._typed:
                    self._play(*self._typed.popleft())
                elif (
                    read
                    and (line := read(f"{position.number}. {SEATS[position.seat]}> ")) is not None
                ):
                    self._obey(line.strip())
                else:
                    return
            except Fault as fault:
                self._typed.clear()
                self._console.explain(fault)

    def _completions(self) -> list[str]:
        moves = legal_moves(self._match.position)
        return [*(short_move(move, self._language) for move in moves), *_WORDS]

    def _changed(self) -> None:
        self._save()
        game = self._match.game
        last = game.line.moves[-1] if game.line.moves else None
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
                self._console.note(" ".join(self._completions()[: -len(_WORDS)]))
            case ["hint"]:
                self._hint()
            case ["undo"]:
                self._undo()
            case ["draw"]:
                self._match.finish(DRAW, "agreement")
                self._changed()
            case ["resign", *winner] if len(winner) <= 1:
                self._resign("".join(winner).upper())
            case _:
                self._read(line)

    def _read(self, text: str) -> None:
        """Moves and comments as in a record."""
        if not text.isprintable() and any("\ud800" <= each <= "\udfff" for each in text):
            raise Fault("encoding", "this line is not UTF-8")
        try:
            draft = read_moves(text, self._language)
        except Fault as fault:
            fault.help = fault.help if any(map(str.isdigit, text)) else "type help for the commands"
            raise
        typed, line = draft.line, self._match.game.line
        if draft.tags or draft.result or any(note.variations for note in typed.notes.values()):
            raise Fault("syntax", "only moves and comments can be typed here", help="type help")
        if typed.intro:
            comments = line.own_note(len(line.moves) - 1).comments if line.moves else line.intro
            comments += typed.intro
            self._save()
        for index, said in enumerate(draft.claims.get(id(typed), ())):
            self._typed.append((typed.moves[index], said, typed.own_note(index)))

    def _play(self, move: Move, said: Claim, note: Note) -> None:
        match = self._match
        Numbering(match.position.players).check(said, match.position.number)
        match.play(move)
        if note != Note():
            match.game.line.notes[len(match.game.line.moves) - 1] = note
        self._changed()

    def _hint(self) -> None:
        position, search = self._match.position, self._search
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
        for count, move in enumerate(reversed(game.line.moves), 1):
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
