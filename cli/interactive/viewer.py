"""`replay --step`: keys in, screens out."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import TextIO

from prompt_toolkit import ANSI, Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth

from plank._files.reading import Reader
from plank._messages.languages import Language
from plank._messages.translation import Message, _, ngettext
from plank._records.game import Game
from plank._render.screen import comment_lines, comment_room, screen
from plank._render.steps import Tree, title

from ..console import Console, is_terminal
from ..errors import usage_error

_DEFAULT_DELAY = 1.5
_FOOTER = _("Left/Right move  Down/Up variation  n/p game  ? help  q quit")
_KEYS = _(
    "Keys\n"
    "\n"
    "Right, Space, l    next move\n"
    "Left, h            previous move\n"
    "Down, j            into a variation of this move, or on to the next one\n"
    "Up, k              out of the variation\n"
    "Home, g            start of the game\n"
    "End, G             last move of this line\n"
    "n, p               next game, previous game\n"
    "PgDn, PgUp         scroll a long comment\n"
    "a                  play by itself, or stop\n"
    "?                  this help\n"
    "q                  quit"
)


def view(
    console: Console,
    reader: Reader,
    games: Iterator[tuple[Game, int]],
    language: Language | None,
    delay: float | None,
    destination: str | None,
) -> None:
    if destination or not is_terminal(sys.stdout):
        raise usage_error(_("--step needs a terminal; leave it out to get the replay as text"))
    held = console.held = []
    try:
        with ExitStack() as stack:
            if first := next(games, None):
                keyboard = _keyboard(stack)
                viewer = _Viewer(console, reader, games, language, delay)
                viewer.run(first, create_input(keyboard, always_prefer_tty=True))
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


class _Viewer:
    def __init__(
        self,
        console: Console,
        reader: Reader,
        source: Iterator[tuple[Game, int]],
        language: Language | None,
        delay: float | None,
    ) -> None:
        self._console, self._reader = console, reader
        self._source, self._chosen = source, language
        self._delay = _DEFAULT_DELAY if delay is None else delay
        self._playing = delay is not None
        self._games: list[tuple[Game, int]] = []
        self._fetching = self._exhausted = self._helping = False
        self._notice = ""

    def run(self, first: tuple[Game, int], keyboard: Input) -> None:
        self._games.append(first)
        self._open(0)
        self._app: Application[None] = Application(
            layout=Layout(Window(FormattedTextControl(self._draw, show_cursor=False))),
            key_bindings=self._keys(),
            full_screen=True,
            color_depth=ColorDepth.DEPTH_8_BIT,
            input=keyboard,
        )
        with suppress(EOFError):
            self._app.run(pre_run=self._start)

    def _keys(self) -> KeyBindings:
        def step(where: Callable[[], int | None]) -> Callable[[], None]:
            return lambda: self._go(where())

        actions: dict[tuple[str, ...], Callable[[], None]] = {
            ("right", " ", "l"): step(lambda: self._tree.forward.get(self._at)),
            ("left", "h"): step(lambda: self._tree.steps[self._at].previous),
            ("down", "j"): step(lambda: self._tree.into.get(self._at)),
            ("up", "k"): step(lambda: self._tree.steps[self._at].replaces),
            ("home", "g"): step(lambda: 0),
            ("end", "G"): step(lambda: self._tree.end_of(self._at)),
            ("n",): self._next_game,
            ("p",): lambda: self._open(max(0, self._game - 1)),
            ("pagedown",): partial(self._scroll_by, 1),
            ("pageup",): partial(self._scroll_by, -1),
        }
        bindings = KeyBindings()
        for keys, action in actions.items():
            for key in keys:
                bindings.add(key)(partial(self._press, action))
        bindings.add("a")(lambda event: setattr(self, "_playing", not self._playing))
        for key in "?", "f1":
            bindings.add(key)(lambda event: setattr(self, "_helping", not self._helping))
        for key in "q", "c-d":
            bindings.add(key)(lambda event: event.app.exit())
        for key in "c-c", "<sigint>":
            bindings.add(key)(lambda event: event.app.exit(exception=KeyboardInterrupt()))
        bindings.add("escape")(partial(self._press, lambda: None))
        return bindings

    def _press(self, action: Callable[[], None], event: object) -> None:
        """A key stops the playing. On the help screen it only closes that."""
        self._playing, self._notice = False, ""
        if not self._helping:
            action()
        self._helping = False

    def _open(self, index: int) -> None:
        game, number = self._games[index]
        language, locale = self._chosen or game.language, self._console.locale
        self._tree = Tree(game, language, locale)
        self._title = title(game, number, locale or language)
        self._game = index
        self._at = self._scroll = 0

    def _say(self, message: Message) -> str:
        return self._tree.steps[0].scene.say(message)

    def _go(self, index: int | None) -> None:
        if index is not None:
            self._at, self._scroll = index, 0

    def _scroll_by(self, pages: int) -> None:
        size = self._app.output.get_size()
        room = comment_room(size.rows)
        most = len(comment_lines(self._tree, self._at, size.columns)) - room
        self._scroll = max(0, min(most, self._scroll + pages * max(1, room - 1)))

    def _next_game(self) -> None:
        if self._game + 1 < len(self._games):
            self._open(self._game + 1)
        elif self._exhausted:
            self._playing, self._notice = False, self._say(_("No more games"))
        else:
            self._notice = self._say(_("Waiting for the next game"))
        self._look_ahead()

    def _look_ahead(self) -> None:
        """Read the next game in a thread, so that keys work while a pipe has nothing to give."""
        if self._game + 1 == len(self._games) and not (self._fetching or self._exhausted):
            self._fetching = True
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._fetch, args=[loop], daemon=True).start()

    def _fetch(self, loop: asyncio.AbstractEventLoop) -> None:
        game = next(self._source, None)
        with suppress(RuntimeError):  # The viewer has been closed.
            loop.call_soon_threadsafe(self._fetched, game)

    def _fetched(self, game: tuple[Game, int] | None) -> None:
        self._fetching, self._exhausted = False, game is None
        self._games += [game] if game else []
        if self._notice:  # No other key has been pressed since.
            self._notice = ""
            self._next_game()
        self._app.invalidate()

    def _start(self) -> None:
        self._look_ahead()
        self._app.create_background_task(self._clock())

    async def _clock(self) -> None:
        while True:
            await asyncio.sleep(max(self._delay, 0.02))
            if self._playing and not self._helping:
                if self._at in self._tree.forward:
                    self._go(self._tree.forward[self._at])
                else:
                    self._next_game()
                self._app.invalidate()

    def _draw(self) -> ANSI:
        if self._helping:
            return ANSI(self._say(_KEYS))
        size, heading = self._app.output.get_size(), self._title
        if errors := self._reader.tally.errors:
            left_out = ngettext(
                "{count} left out for errors", "{count} left out for errors", errors
            )
            heading = f"({self._say(left_out)}) {heading}"
        footer = self._notice or self._say(_FOOTER)
        colour = self._console.colours(sys.stdout)
        lines = screen(
            self._tree, self._at, heading, footer, (size.columns, size.rows), self._scroll, colour
        )
        return ANSI("\n".join(lines))
