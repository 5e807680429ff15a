"""The file of `generate --openings`: records, or a list of positions and deals."""

from contextlib import suppress

from plank._engine.playing.series import Opening
from plank._files.reading import Context
from plank._files.sources import split_bytes
from plank._files.streams import lines_of
from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.deals import read_deal
from plank._notation.positions import read_position
from plank._records.game import Game
from plank._rules.position import Position

from ..errors import Failure
from ..files.inputs import Unreadable
from ..session import Session

_LINES_TO_TELL = 20


def read_openings(session: Session, name: str) -> list[Opening] | None:
    """None once an error has been reported."""
    session.files = (name,)
    inputs = session.inputs
    openings: list[Opening] = []
    for path in inputs.paths:
        with suppress(Unreadable):
            openings += _in_file(session, inputs.label(path), list(inputs.chunks(path)))
    if session.console.status:
        return None
    if not openings:
        raise Failure(_("there are no openings in {file}", file=name))
    if len({opening.start.players for opening in openings}) > 1:
        raise Failure(_("the openings in {file} are for different numbers of players", file=name))
    return openings


def _in_file(session: Session, name: str, chunks: list[bytes]) -> list[Opening]:
    lines = [
        (number, line)
        for number, line in enumerate(lines_of(iter(chunks), None), 1)
        if isinstance(line, Fault) or line.strip()[:1] not in ("", "#")
    ]
    if not any(_is_start(line) for _number, line in lines[:_LINES_TO_TELL]):
        return list(session.run(_of_game, split_bytes(iter(chunks), name, None, None)))
    openings = []
    for number, line in lines:
        try:
            openings.append(_playable(Opening(_start(line))))
        except Fault as fault:
            session.console.refuse(fault, f"{name}:{number}:1")
    return openings


def _start(line: str | Fault) -> Position:
    """A position string has a number in it, and a deal has none."""
    if isinstance(line, Fault):
        raise line
    return (read_position if any(map(str.isdigit, line)) else read_deal)(line)[0]


def _is_start(line: str | Fault) -> bool:
    try:
        _start(line)
    except Fault:
        return False
    return True


def _of_game(game: Game, context: Context) -> Opening:
    return _playable(Opening(game.start, game.main_line.moves))


def _playable(opening: Opening) -> Opening:
    if opening.start.after(opening.moves).winner() is not None:
        raise Fault("game-over", _("this opening is already won, so there is nothing to play"))
    return opening
