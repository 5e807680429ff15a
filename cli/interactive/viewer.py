"""`replay --step` on a terminal: keys and clicks in, screens out."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from typing import TextIO

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from plank._files import Reader
from plank._interactive import AnalysisBoard, OpenGame, OpenGames, Question
from plank._messages import FAILED, Fault, Language, _
from plank._records import At
from plank._render.screen import TEXT_ROW, Screen
from plank._rules import Move

from ..console import Console

_DEFAULT_DELAY = 1.5
_KEYS = _(
    "Right, Space, l    next move\n"
    "Left, h            previous move\n"
    "Down, j            into a variation of this move, or on to the next one\n"
    "Up, k              out of the variation\n"
    "Home, g, End, G    start of the game, last move of this line\n"
    "n, p               next game, previous game\n"
    "PgDn, PgUp         scroll a long comment, or the verdicts\n"
    "a                  play by itself, or stop\n"
    "\n"
    "m                  type a move; a new one becomes a variation\n"
    "click              put or move a marker; click the frame to lay a plate\n"
    "e                  show or hide the solver's verdict on each move\n"
    "b                  add the best line\n"
    "w                  why: what this move threatens or prevents\n"
    "\n"
    "c                  edit this move's comment\n"
    "!                  choose its glyph\n"
    "d                  ask for a diagram here, or no longer\n"
    "x                  delete the variation from here\n"
    "P                  promote the variation\n"
    "u                  undo\n"
    "s                  save\n"
    "\n"
    "?, q               this help, quit"
)


def view(
    console: Console, reader: Reader, at: At, language: Language | None, delay: float | None
) -> None:
    """`at` is where the first game opens."""
    held = console.held = []
    try:
        with ExitStack() as stack:
            games = OpenGames(reader)
            unread = console.follow(games.read())
            games.games += islice(unread, 1)
            if games.games:
                games.games[0].study.go(at)
                keyboard = create_input(_keyboard(stack), always_prefer_tty=True)
                _Viewer(console, games, unread, language, delay, keyboard).run()
    except Fault as fault:
        console.refuse(fault)
        console.raise_status(FAILED)
    finally:
        console.held = None
        console.write("".join(held))


def _keyboard(stack: ExitStack) -> TextIO | None:
    """The terminal, opened afresh, since the record may be coming through standard input.

    Its real name comes first, as macOS cannot watch /dev/tty for keys. Windows needs neither.
    """
    if sys.platform != "win32":
        with suppress(OSError):
            return stack.enter_context(open(os.ttyname(sys.stdout.fileno())))
        with suppress(OSError):  # After `su`, the real name belongs to another user.
            return stack.enter_context(open("/dev/tty"))
    return None


class _AnswerLine:
    """Where the answer to the board's question is typed."""

    def __init__(self, board: AnalysisBoard) -> None:
        self.question: Question | None = None
        self._board = board
        self._index = 0
        self._stem: str | None = None
        """What had been typed when Tab began to go through the moves that fit it."""
        self._buffer = Buffer(on_text_changed=self._typed)
        control = BufferControl(self._buffer, [BeforeInput(self._label)])
        self.window = Window(control, wrap_lines=True)

    def ask(self, question: Question | None) -> None:
        if question is not self.question:
            self.question, self._index, self._stem = question, 0, None
            self._buffer.reset(Document(question.answers[0] if question else ""))

    def answers(self) -> list[str]:
        assert self.question
        self.question.answers[self._index] = self._buffer.text
        return self.question.answers

    def matches(self) -> dict[str, Move]:
        """The moves that start with what is typed or, if none does, that hold it."""
        stem = (self._buffer.text if self._stem is None else self._stem).strip().lower()
        moves = self.question.moves.items() if self.question else ()
        starting = {name: move for name, move in moves if name.lower().startswith(stem)}
        return starting or {name: move for name, move in moves if stem in name.lower()}

    def tab(self, step: int) -> None:
        """Complete a move, or go to another answer. `step` is -1 to go backwards."""
        text, stem, names = self._buffer.text, self._stem, list(self.matches())
        shared = os.path.commonprefix(names)  # noqa: RUF071
        if not names:
            answers = self.answers()
            self._index = (self._index + step) % len(answers)
            self._buffer.document = Document(answers[self._index])
        elif stem is None and len(shared) > len(text):
            self._buffer.document = Document(shared)
        else:
            place = names.index(text) + step if text in names else min(0, step)
            self._buffer.document = Document(names[place % len(names)])
            self._stem = text if stem is None else stem

    def _typed(self, buffer: Buffer) -> None:
        self._stem, self._board.page = None, 0
        if self.question and self.question.moves:  # The choices come back after a refusal.
            self._board.explanation = ()

    def _label(self) -> str:
        if not self.question:
            return ""
        count = len(self.question.answers)
        place = f"({self._index + 1}/{count}) " if count > 1 else ""
        return f" {place}{self._board.say(self.question.label)} "


class _Clickable(FormattedTextControl):
    def __init__(self, draw: Callable[[], ANSI], on_mouse: Callable[[MouseEvent], bool]) -> None:
        super().__init__(draw, focusable=True, show_cursor=False)
        self._on_mouse = on_mouse

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        return None if self._on_mouse(mouse_event) else NotImplemented


class _Viewer:
    def __init__(
        self,
        console: Console,
        games: OpenGames,
        unread: Iterator[OpenGame],
        language: Language | None,
        delay: float | None,
        keyboard: Input,
    ) -> None:
        self._console, self._games, self._unread = console, games, unread
        self._colour = console.colours(sys.stdout)
        self._board = AnalysisBoard(games, language, console.locale, self._wake)
        self._delay = _DEFAULT_DELAY if delay is None else delay
        self._playing = delay is not None
        self._fetching = self._helping = False
        self._answer = _AnswerLine(self._board)
        self._window = Window(_Clickable(self._draw, self._mouse))
        self._asking = Condition(lambda: self._answer.question is not None)
        self._float = Float(
            ConditionalContainer(self._answer.window, self._asking), left=0, right=0
        )
        self._app: Application[None] = Application(
            layout=Layout(FloatContainer(self._window, [self._float])),
            key_bindings=self._keys(),
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_8_BIT,
            input=keyboard,
        )
        self._app.ttimeoutlen = 0.1  # How long Esc waits to prove the start of another key.

    def run(self) -> None:
        try:
            with closing(self._board), suppress(EOFError):
                self._app.run(pre_run=self._start)
        finally:  # Also when the terminal closes.
            if not self._board.has_quit:
                self._console.show(self._games.rescue())
            self._console.show(*self._games.all_omissions())  # The user may not have seen them.

    def _start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._look_ahead()
        self._app.create_background_task(self._clock())

    def _keys(self) -> KeyBindings:
        board, bindings = self._board, KeyBindings()
        actions: dict[tuple[str, ...], Callable[[], None]] = {
            ("right", " ", "l"): partial(board.go_to, lambda tree, at: tree.forward.get(at)),
            ("left", "h"): partial(board.go_to, lambda tree, at: tree.steps[at].previous),
            ("down", "j"): partial(board.go_to, lambda tree, at: tree.into.get(at)),
            ("up", "k"): partial(board.go_to, lambda tree, at: tree.steps[at].replaces),
            ("home", "g"): partial(board.go_to, lambda tree, at: 0),
            ("end", "G"): partial(board.go_to, lambda tree, at: tree.end_of(at)),
            ("n",): board.next_game,
            ("p",): lambda: board.open(board.index - 1),
            ("m",): board.ask_for_move,
            ("e",): board.toggle_verdicts,
            ("b",): board.add_best_line,
            ("w",): board.explain,
            ("c",): board.ask_for_comment,
            ("!",): board.ask_for_glyph,
            ("d",): lambda: board.study.toggle_diagram(),
            ("x",): lambda: board.study.drop_variation(),
            ("P",): lambda: board.study.promote(),
            ("u",): lambda: board.study.undo(),
            ("s",): board.save,
        }
        free = ~self._asking
        for keys, action in actions.items():
            for key in keys:
                bindings.add(key, filter=free)(partial(self._press, action))
        bindings.add("a", filter=free)(lambda event: setattr(self, "_playing", not self._playing))
        for key in "?", "f1":
            bindings.add(key, filter=free)(
                lambda event: setattr(self, "_helping", not self._helping)
            )
        for key in "q", "c-d":
            bindings.add(key, filter=free)(self._quit)
        for key in "c-c", "<sigint>":
            bindings.add(key)(self._interrupt)
        for key, step in ("pagedown", 1), ("pageup", -1):
            bindings.add(key)(partial(self._turn_page, step))
        for key, step in ("tab", 1), ("s-tab", -1):
            bindings.add(key, filter=self._asking)(partial(self._tab, step))
        bindings.add("escape", eager=True)(partial(self._press, lambda: None))
        for key in "<any>", "enter", "c-j":
            bindings.add(key, filter=self._asking)(self._type)
        return bindings

    def _act(self, action: Callable[[], object], is_click: bool = False) -> None:
        self._board.act(action, is_click)
        self._answer.ask(self._board.question)
        self._app.layout.focus(self._answer.window if self._board.question else self._window)
        self._look_ahead()
        if self._board.has_quit and not self._app.is_done:
            self._app.exit()

    def _press(self, action: Callable[[], None], event: object, is_click: bool = False) -> None:
        """A key stops the playing. On the help screen it only closes that."""
        if not self._helping:
            self._act(action, is_click)
        self._playing = self._helping = False

    def _type(self, event: KeyPressEvent) -> None:
        question = self._answer.question
        assert question
        key = "\r" if event.data == "\n" else event.data
        if action := question.keys.get(key.lower()):
            self._act(action)
        elif question.accept and key == "\r":
            self._act(partial(question.accept, self._answer.answers()))
        elif question.accept and not key.startswith("\x1b"):
            event.current_buffer.insert_text(key)

    def _tab(self, step: int, event: object) -> None:
        self._answer.tab(step)

    def _turn_page(self, step: int, event: object) -> None:
        self._playing = self._helping = False
        self._board.page = max(0, min(self._board.page + step, self._screen().page_count - 1))

    def _quit(self, event: object) -> None:
        self._helping = False
        self._press(self._board.quit, event)

    def _interrupt(self, event: KeyPressEvent) -> None:
        """Ctrl-C cancels a question. Otherwise it quits, but asks about unsaved changes too."""
        if self._board.question:
            self._act(lambda: None)
        elif self._games.unsaved():
            self._quit(event)
        else:
            self._app.exit(exception=KeyboardInterrupt())

    def _mouse(self, event: MouseEvent) -> bool:
        """Returns whether it did anything. A click never throws away an answer but a move."""
        question = self._board.question
        is_click = (
            event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT
        )
        if not is_click or (question and not question.moves):
            return False
        target = self._screen().target(event.position.x, event.position.y)
        self._press(partial(self._board.click, target), event, is_click=True)
        return True

    def _look_ahead(self) -> None:
        """Read the next game in a thread, so that keys work while a pipe has nothing to give."""
        board, games = self._board, self._games
        is_wanted = board.wants_all_games or board.index + 1 == len(games.games)
        if is_wanted and not (self._fetching or games.is_complete):
            self._fetching = True
            threading.Thread(target=self._fetch, daemon=True).start()

    def _fetch(self) -> None:
        games = self._games
        for game in self._unread:
            games.games.append(game)
            if not self._board.wants_all_games or game.source != games.games[-2].source:
                break
        else:
            games.is_complete = True
        self._fetching = False
        self._wake()

    def _wake(self) -> None:
        """Another thread has read a game, or searched deeper."""
        with suppress(RuntimeError):  # The viewer has been closed.
            self._loop.call_soon_threadsafe(self._resume)

    def _resume(self) -> None:
        if self._board.waiting:
            self._act(self._board.waiting)
        self._app.invalidate()

    async def _clock(self) -> None:
        board = self._board
        while True:
            await asyncio.sleep(max(self._delay, 0.02))
            if self._playing and not (self._helping or board.waiting):
                if board.step in board.tree.forward:
                    self._act(partial(board.go_to, lambda tree, at: tree.forward[at]))
                else:
                    self._playing = not self._games.is_last(board.index)
                    self._act(board.next_game)
                self._app.invalidate()

    def _screen(self) -> Screen:
        rows, columns = self._app.output.get_size()
        input_rows = 0
        if self._answer.question:
            most = max(1, rows - TEXT_ROW - 1)
            wanted = self._answer.window.preferred_height(columns, most).preferred
            self._float.height = input_rows = min(most, wanted)
            self._float.top = min(TEXT_ROW, rows - 1)
        view = self._board.view(list(self._answer.matches().values()), input_rows)
        return Screen(view, columns, rows, self._colour)

    def _draw(self) -> ANSI:
        if self._helping:
            return ANSI(self._board.say(_KEYS))
        # A click beyond a line's end counts as one on its last character, so that is a blank.
        return ANSI(" \n".join(self._screen().lines))
