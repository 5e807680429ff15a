"""The conversation of `plank play`."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from typing import Protocol

from plank._engine.playing import Forfeit, Program, conceded
from plank._files import Event
from plank._messages import Fault, Joined, Locale, Message, _, letters_of
from plank._notation import DRAW, SEATS, UNFINISHED, Result, wins
from plank._records.editing import add_comment
from plank._render import Scene, draw_ascii
from plank._rules import PASS, legal_moves, side_of

from .coach import Coach
from .match import Match
from .typed_lines import TypedMove, completions, help_text, named_moves, read_line, read_word

_MOST_BOT_MOVES = 400
"""Programs that only ever block each other would never stop."""


class Person(Protocol):
    """The way to whoever is at the keyboard."""

    locale: Locale | None
    colours: bool
    is_live: bool
    """Whether there is a terminal, and not a pipe."""

    def read(self, prompt: str, completions: Callable[[], list[str]]) -> str | None:
        """None at the end of the input."""

    def say(self, *lines: Message | Joined | str) -> None: ...

    def write(self, text: str) -> None:
        """Text that is already harmless and laid out."""

    def show(self, *events: Event) -> None: ...

    def explain(self, fault: Fault) -> None: ...


class Dialogue:
    def __init__(
        self,
        person: Person,
        match: Match,
        seats: Sequence[Program | None],
        seconds: float | None,
        rng: Random,
        save: Callable[[], None],
    ) -> None:
        """A seat with no program is a person's."""
        self._person, self._match, self._save = person, match, save
        self._say, self._has_people = person.say, None in seats
        self._seats, self._rng = seats, rng
        self._players = {seat: each.player(seconds) for seat, each in enumerate(seats) if each}
        self._language = match.game.language
        self._coach = Coach(match)
        self._typed: deque[partial[None]] = deque()
        """What is left to do of a line that had several moves."""
        self._stopped = False

    def run(self) -> None:
        self._changed()
        if self._match.over:
            self._say(_("this game is over: type undo to go on with it"))
        while self._has_people and self._match.over and not self._stopped:
            line = (self._ask("> ") or "").strip()
            self._obey(line if read_word(line)[0] in ("undo", "why", "review", "help") else "quit")
        was_over = self._match.over
        with ExitStack() as stack:
            for player in self._players.values():
                stack.enter_context(closing(player))
            while not (self._match.over or self._stopped):
                try:
                    self._step()
                except Fault as fault:
                    self._typed.clear()
                    self._person.explain(fault)
        if any(each.func == self._play for each in self._typed):
            self._say(_("the game is over, so the moves typed after its end are left out"))
        # There is no prompt after the end, which is just when a review is most wanted.
        is_against_program = self._has_people and self._players
        if self._match.over and not was_over and is_against_program and self._person.is_live:
            if lines := list(self._coach.review()):
                self._say(_("The mistakes in this game:"), *lines, "")

    def _step(self) -> None:
        match, position = self._match, self._match.position
        if player := self._players.get(position.seat):
            try:
                match.play(player.move(position, self._rng))
            except Forfeit as forfeit:
                match.forfeit(forfeit.why)
                self._save()
                seat = SEATS[position.seat]
                self._say(_("{seat} forfeits the game: {reason}", seat=seat, reason=forfeit.why))
                self._person.show(*forfeit.quotation())
                return
            is_long = len(match.game.main_line.moves) >= _MOST_BOT_MOVES
            self._stopped = is_long and not self._has_people
            self._changed()
        elif self._typed:
            self._typed.popleft()()
        else:
            line = self._ask(f"{position.number}. {SEATS[position.seat]}> ")
            self._obey("quit" if line is None else line.strip())

    def _legal_moves(self) -> list[str]:
        return list(named_moves(self._match.position, self._language))

    def _completions(self) -> list[str]:
        return [*self._legal_moves(), *completions(letters_of(self._person.locale) or "en")]

    def _ask(self, prompt: str) -> str | None:
        return self._person.read(prompt, self._completions)

    def _changed(self) -> None:
        self._save()
        game, person = self._match.game, self._person
        last = game.main_line.moves[-1] if game.main_line.moves else None
        scene = Scene(self._match.position, self._language, last, game.result, locale=person.locale)
        person.write(f"\n{draw_ascii(scene, person.colours)}\n")

    def _obey(self, line: str) -> None:
        word, named = read_word(line)
        match word:
            case "help":
                self._person.write(help_text(self._language).text(self._person.locale))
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
