"""What the viewer's keys and clicks do, apart from the terminal that they come from."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial

from plank._engine import Search
from plank._engine.teaching import Analysis, MoveVerdict
from plank._messages import Failure, Fault, Language, Locale, Message, _, all_of, ngettext, quoted
from plank._notation import (
    DIAGRAM_SIGN,
    GLYPHS,
    SEATS,
    Glyph,
    as_glyph,
    asks_for_diagram,
    square_name,
    without_diagram_signs,
)
from plank._records import NO_NOTE, Address, Game, illegal
from plank._records.requests import require_move
from plank._render import Tree, title
from plank._render.screen import Target, View
from plank._rules import UNSTATED, Move, with_colour

from .coach import why
from .open_games import NeedsName, OpenGames
from .study import Study
from .typed_lines import named_moves, read_line

_FOOTER = _("Arrows step  m move  e verdicts  c comment  u undo  s save  ? help  q quit")
_SEARCH_MEMORY = 64
"""Megabytes. The search cannot give way to a key while its table grows, so that stays small."""


@dataclass
class Question:
    """It is asked under the board."""

    label: Message
    footer: Message
    accept: Callable[[list[str]], None] | None = None
    """Takes the answers at Enter; if it raises, the question stays. None if nothing is typed."""
    answers: list[str] = field(default_factory=lambda: [""])
    """If there are several, Tab goes from one to the next."""
    moves: Mapping[str, Move] = field(default_factory=dict)
    """Those that Tab completes, by name."""
    keys: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    """Those that answer by themselves, without Enter."""


class AnalysisBoard:
    """An action refuses by raising a `Fault` or a `Failure`; `act` shows that."""

    def __init__(
        self,
        games: OpenGames,
        language: Language | None,
        locale: Locale | None,
        on_progress: Callable[[], None],
    ) -> None:
        """`on_progress` is called from the thread that searches."""
        self.games = games
        self.index = 0
        """Of the game in view."""
        self.question: Question | None = None
        self.notice: Message | None = None
        """It stands in for the footer until the next key, as `explanation` does for comments."""
        self.explanation: Sequence[Message] = ()
        self.waiting: Callable[[], None] | None = None
        """An action to try again when more games have been read, or the search has gone on."""
        self.wants_all_games = False
        self.has_quit = False
        self.page = 0
        self._letters, self._locale, self._on_progress = language, locale, on_progress
        self._lifted: int | None = None
        self._drawn: tuple[Game, Tree] | None = None
        self._shows_verdicts = False
        self._analysis: Analysis | None = None
        self._waited_for: Analysis | None = None
        self._searcher = ThreadPoolExecutor(1)

    def close(self) -> None:
        if self._analysis:
            self._analysis.stop()
        self._searcher.shutdown()

    # What is shown

    @property
    def study(self) -> Study:
        return self.games.games[self.index].study

    @property
    def language(self) -> Language:
        return self._letters or self.study.game.language

    @property
    def tree(self) -> Tree:
        game = self.study.game
        if not self._drawn or self._drawn[0] is not game:
            self._drawn = game, Tree(game, self.language, self._locale)
        return self._drawn[1]

    @property
    def step(self) -> int:
        return self.tree.index_of(self.study.spot.address)

    def say(self, message: Message) -> str:
        return message.text(self._locale or self.language)

    def view(self, choices: Sequence[Move], input_rows: int) -> View:
        study, context = self.games.games[self.index]
        heading = title(study.game, context.number, self._locale or self.language)
        if errors := self.games.left_out:
            left_out = ngettext(
                "{count} left out for errors", "{count} left out for errors", errors
            )
            heading = f"({self.say(left_out)}) {heading}"
        if study.is_changed():
            heading = f"({self.say(_('not saved'))}) {heading}"
        text = list(map(self.say, self.explanation))
        if not (text or self.question):
            comments = study.comments()
            text = [self.say(_("(a diagram goes here)"))] if asks_for_diagram(comments) else []
            text += without_diagram_signs(comments)
        return View(
            self.tree,
            self.step,
            heading,
            self.say(self.question.footer if self.question else self.notice or _FOOTER),
            text,
            () if self.explanation else choices,
            input_rows,
            self._analysis,
            self._lifted,
            self.page,
        )

    # Acting

    def act(self, action: Callable[[], object], is_click: bool = False) -> None:
        """Do what a key or a click asks for. That ends whatever the one before it left open."""
        asked, self.question = self.question, None
        self.notice, self.explanation, self.waiting, self.page = None, (), None, 0
        self.wants_all_games, self._lifted = False, self._lifted if is_click else None
        try:
            action()
        except Fault as fault:
            advice = [_("help: {advice}", advice=fault.help)] if fault.help else []
            self.question, self.explanation = asked, [fault.message, *advice]
        except Failure as failure:
            self.question, self.explanation = asked, [failure.message]
        self._analyse()

    def go_to(self, way: Callable[[Tree, int], int | None]) -> None:
        """`way` leads from one step to another, if there is any."""
        if (index := way(self.tree, self.step)) is not None:
            self.study.go(self.tree.steps[index].address)

    def open(self, index: int) -> None:
        self.index = max(0, index)
        self.study.go(0)

    def next_game(self) -> None:
        if self.games.is_last(self.index):
            self.notice = _("No more games")
        elif self.index + 1 < len(self.games.games):
            self.open(self.index + 1)
        else:
            self.notice, self.waiting = _("Waiting for the next game"), self.next_game

    # Moves

    def ask_for_move(self, choices: Mapping[str, Move] | None = None) -> None:
        position = self.study.position()
        if position.winner() is not None:
            self.notice = _("The game is over")
            return
        self.question = Question(
            Message(f"{position.number}. {SEATS[position.seat]}>", {}),
            _("Type a move, or click one  Tab completes  Enter plays  Esc cancels"),
            self._play_typed,
            moves=choices or named_moves(position, self.language),
        )

    def _play_typed(self, answers: list[str]) -> None:
        if not answers[0].strip():
            return
        position, moves = self.study.position(), []
        advice = _("Tab goes through the legal moves")
        line = read_line(answers[0], self.language, position.players, advice)
        if line.result:
            raise Fault("bad-edit", _("a variation cannot have a result"))
        for typed in line.moves:
            typed.check(position, self.language)
            moves.append((with_colour(position, typed.move), typed.note))
            position = position.play(moves[-1][0])
        self.study.play(moves, line.comments)

    def click(self, target: Target | None) -> None:
        lifted, self._lifted = self._lifted, None
        if isinstance(target, Address):
            self.study.go(target)
        elif isinstance(target, Move):
            self.study.play([(target, NO_NOTE)])
        elif target is not None and target != lifted:
            self._click_square(target, lifted)

    def _click_square(self, square: int, lifted: int | None) -> None:
        position = self.study.position()
        legal = named_moves(position, self.language)
        if any(move.origin == square for move in legal.values()):
            self._lifted = square
            self.notice = _("Now click where {square} goes", square=square_name(square))
            return
        fitting = {
            name: move
            for name, move in legal.items()
            if move.target == square and lifted in (None, move.origin)
        }
        if len(fitting) > 1:
            self.ask_for_move(fitting)
        elif fitting:
            self.study.play([(move, NO_NOTE) for move in fitting.values()])
        elif fault := illegal(position, Move(None, UNSTATED, lifted, square), self.language):
            raise fault

    def explain(self) -> None:
        self.explanation = why(
            Search(), self.study.game.start, self.study.spot.moves(), self.language
        )

    # The solver

    @cached_property
    def _search(self) -> Search:
        return Search(_SEARCH_MEMORY)

    def toggle_verdicts(self) -> None:
        self._shows_verdicts = not self._shows_verdicts

    def _analyse(self) -> None:
        """Keep the search on the position in view."""
        old, study = self._analysis, self.study
        if old and not (self._shows_verdicts and old.is_of(study.game, study.spot.moves())):
            old.stop()
            self._analysis = None
        if self._shows_verdicts and not self._analysis:
            self._analysis = Analysis(study.game, study.spot.moves())
            self._searcher.submit(self._analysis.run, self._search, self._on_progress)

    def add_best_line(self) -> None:
        """It waits for a proof. Asked again, it makes do with what the search has found."""
        self._shows_verdicts = True
        self._analyse()
        is_impatient, self._waited_for = self._analysis is self._waited_for, self._analysis
        self._add_best(is_impatient)

    def _add_best(self, is_impatient: bool = False) -> None:
        analysis = self._analysis
        assert analysis
        is_last_word = analysis.is_finished or (is_impatient and analysis.depth)
        depth, verdicts = analysis.depth, analysis.verdicts()
        if self.study.position().winner() is not None:
            self.notice = _("The game is over")
        elif line := analysis.best_line:
            self.study.play((move, NO_NOTE) for move in line)
            for _move in line[1:]:
                self.study.go(self.study.spot.previous().address)
        elif is_last_word and verdicts and not verdicts[0].moves_to_win:
            self._add_safe_move(verdicts, depth)
        elif analysis.is_finished:
            self.notice = _("No win is proved for anyone, so there is no best line")
        else:
            self.notice = _("Looking for a win...  b takes the best move so far  Other keys stop")
            self.waiting = self._add_best

    def _add_safe_move(self, verdicts: list[MoveVerdict], depth: int) -> None:
        safe = [each.move for each in verdicts if not each.moves_to_win]
        if len(safe) == len(verdicts) > 1:
            advice = _("No move is proved to lose either, so none is the best.")
        else:
            self.study.play([(safe[0], NO_NOTE)])
            advice = _("This is the only move that is not proved to lose.")
            if len(safe) > 1:
                advice = _("This is one of {total} moves not proved to lose.", total=len(safe))
        self.explanation = [_("No win is proved at depth {depth}.", depth=depth), advice]

    # Notes

    def ask_for_comment(self) -> None:
        comments = self.study.comments()
        if all(text.strip() == DIAGRAM_SIGN for text in comments):
            comments.insert(0, "")
        places = [at for at, text in enumerate(comments) if text.strip() != DIAGRAM_SIGN]

        def accept(answers: list[str]) -> None:
            for at, text in zip(places, answers, strict=True):
                comments[at] = text if text.strip() else ""
            self.study.set_comments(comments)

        footer = _("Enter ends the comment  An empty one is removed  Esc cancels")
        if len(places) > 1:
            footer = _("Tab goes to the move's next comment  Enter ends them  Esc cancels")
        self.question = Question(_("Comment:"), footer, accept, [comments[at] for at in places])

    def ask_for_glyph(self) -> None:
        require_move(self.study.spot)

        def accept(answers: list[str]) -> None:
            if (text := answers[0].strip()) and not as_glyph(text):
                raise Failure(
                    _("{text} is not one of {items}", text=quoted(text), items=" ".join(GLYPHS))
                )
            self.study.set_glyph(as_glyph(text))

        glyphs: tuple[Glyph, ...] = ("", *GLYPHS)
        keys = {str(n): partial(self.study.set_glyph, each) for n, each in enumerate(glyphs)}
        footer = _("Press a number, or type the glyph and Enter  Esc cancels")
        self.question = Question(_("Glyph:"), footer, accept, keys=keys)
        self.explanation = [
            _("1 ! good    3 !! brilliant    5 !? interesting    0 none"),
            _("2 ? poor    4 ?? blunder      6 ?! doubtful"),
        ]

    # Saving and quitting

    def save(self, then_quit: bool = False) -> None:
        """Each input that has changes, asking for a name where that is needed."""
        sources = [each.source for each in self.games.unsaved()]
        in_view = self.games.games[self.index].source
        if not (sources or self.games.has_file(in_view)):
            sources = [in_view]
        self.notice = _("There are no changes to save")
        saved = []
        for source in dict.fromkeys(sources):
            try:
                saved.append(self.games.save(source))
                self.notice = _("Saved in {file}", file=all_of(saved))
            except NeedsName as need:
                self._ask_for_name(source, need.reason, then_quit)
                return
        self.has_quit = then_quit

    def _ask_for_name(self, source: str, reason: Message | None, then_quit: bool) -> None:
        def accept(answers: list[str]) -> None:
            if not (name := answers[0].strip()):
                raise Failure(_("type a name for the new file, such as study.plank"))
            path = os.path.expanduser(name)
            self.games.require_new(source, path)
            self._save_as(source, path, then_quit)

        footer = _("Type a name for the new file  Enter saves  Esc cancels")
        self.question = Question(_("Save as:"), footer, accept)
        if reason:  # The viewer has no -o, and asks for the name itself.
            words = re.sub(r"; [^;]* -o\b.*", "", self.say(reason))
            self.explanation = [Message("{reason}", {"reason": words})]

    def _save_as(self, source: str, path: str, then_quit: bool, is_enough: bool = False) -> None:
        """The new file gets all of an input's games, unless the user will not wait for them."""
        if not (is_enough or self.games.has_all_of(source)):
            self.wants_all_games = True
            self.waiting = partial(self._save_as, source, path, then_quit)
            self.question = Question(
                _("Reading the rest of the games to save them too..."),
                _("Enter saves only those read so far  Esc cancels"),
                keys={"\r": partial(self._save_as, source, path, then_quit, True)},
            )
            return
        try:
            count = self.games.save_as(source, path)
        except Failure as problem:
            self._ask_for_name(source, problem.message, then_quit)
            return
        self.save(then_quit)
        self.notice = ngettext(
            "Saved {count} game in {file}", "Saved {count} games in {file}", count, file=path
        )
        if not self.question:
            self.explanation = self.games.omissions(source)

    def quit(self) -> None:
        if not (count := len(self.games.unsaved())):
            self.has_quit = True
            return
        save, discard = partial(self.save, True), partial(setattr, self, "has_quit", True)
        self.question = Question(
            ngettext(
                "{count} game has unsaved changes. Save before quitting?",
                "{count} games have unsaved changes. Save before quitting?",
                count,
            ),
            _("y saves and quits  n quits without saving  Esc goes back"),
            keys={"y": save, "s": save, "n": discard},
        )
