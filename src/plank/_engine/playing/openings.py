"""The file of `generate --openings`: records, or a list of positions and deals."""

from collections.abc import Iterator
from itertools import islice

from plank._files.reading import BadLine, Context, Event, Reader, read_lines
from plank._files.streams import lines_of
from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.deals import read_deal
from plank._notation.positions import read_position
from plank._records.game import Game
from plank._rules.position import Position

from .series import Opening

_LINES_TO_TELL = 20


def read_openings(reader: Reader) -> Iterator[Event | Opening]:
    inputs = reader.inputs
    yield from reader.opening_notices()
    for path in inputs.paths:
        try:
            name, chunks = inputs.label(path), list(inputs.chunks(path))
        except OSError as error:
            yield inputs.cannot_read(path, error)
            continue
        lines = list(lines_of(iter(chunks), None))
        first = islice(read_lines(_start, lines, name), _LINES_TO_TELL)
        if all(isinstance(each, BadLine) for each in first):
            yield from reader.check(_of_game, reader.split(iter(chunks), name))
        else:
            yield from read_lines(lambda line: _playable(Opening(_start(line))), lines, name)


def _start(line: str) -> Position:
    """A position string has a number in it, and a deal has none."""
    return (read_position if any(map(str.isdigit, line)) else read_deal)(line)[0]


def _of_game(game: Game, context: Context) -> Opening:
    return _playable(Opening(game.start, game.main_line.moves))


def _playable(opening: Opening) -> Opening:
    if opening.start.after(opening.moves).winner() is not None:
        raise Fault("game-over", _("this opening is already won, so there is nothing to play"))
    return opening
