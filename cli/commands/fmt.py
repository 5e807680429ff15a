"""`plank fmt`."""

import difflib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

import click

from plank._collection.tasks import write_like_input
from plank._formats.sources import split_bytes
from plank._io.archives import CHUNK, compression_of, unpacked
from plank._messages.findings import Finding

from ..console import INVALID
from ..errors import Failure
from ..inputs import Unreadable, label
from ..options import pass_session, reads_games, writes
from ..output import Output
from ..session import Session

_IN_MEMORY = 1 << 20
_LOSSES = ("left-out", "late-comment")
"""The warnings that say some text was not kept."""


@click.command("fmt")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file would change.")
@click.option("--diff", is_flag=True, help="Like --check, and print the changes.")
@reads_games
@writes
@pass_session
def command(session: Session, check: bool, diff: bool) -> None:
    """Rewrite files in the standard form.

    Each keeps its notation, language, permissions and compression. A file with any error is left
    untouched. From standard input, or with -o, the games are printed instead.

    \b
    Examples:
      plank fmt games.plank
      plank fmt --check games.plank
    """
    inputs = session.inputs
    if session.destination and not (check or diff):
        session.write_games(session.values(write_like_input))
        return
    with session.report() as output:
        for path in inputs.paths:
            if path == "-" and not (check or diff):
                game_texts = split_bytes(
                    inputs.chunks(path), label(path), session.notation, session.encoding
                )
                with suppress(Unreadable):
                    for number, game in enumerate(session.run(write_like_input, game_texts), 1):
                        output.write_record(game.text(number))
                continue
            with SpooledTemporaryFile(_IN_MEMORY) as old, SpooledTemporaryFile(_IN_MEMORY) as new:
                try:
                    _Reformatting(session, path, old, new).run(output, check or diff, diff)
                except Unreadable:
                    pass
                except Failure as failure:
                    session.console.fail(failure.message)


class _Reformatting:
    """One file, held unpacked both as it was and as it should be."""

    def __init__(self, session: Session, path: str, old: IO[bytes], new: IO[bytes]) -> None:
        self._session, self._path, self._old, self._new = session, path, old, new
        self._compression: str | None = None
        self._whole = True

    def run(self, output: Output, check: bool, diff: bool) -> None:
        session, name = self._session, label(self._path)
        session.on_finding = self._complain
        session.console.start_progress(" games")
        game_texts = split_bytes(self._content(), name, session.notation, session.encoding)
        games = session.run(write_like_input, game_texts, done=lambda: session.games)
        for number, game in enumerate(games, 1):
            self._new.write(game.text(number).encode())
        session.console.end_progress()
        if not self._whole:
            session.console.note(f"{name} is left untouched: rewriting it would lose something")
            session.console.raise_status(INVALID)
        elif not self._new.tell():
            session.console.note(f"plank: no games in {name}")
        elif self._differ():
            if diff:
                output.write_record(self._diff(name))
                output.flush()
            if check:
                session.console.raise_status(INVALID)
            else:
                self._replace()
            session.console.note(f"{'would reformat' if check else 'reformatted'} {name}")

    def _complain(self, finding: Finding) -> None:
        self._whole &= finding.severity == "warning" and finding.code not in _LOSSES
        self._session.complain(finding)

    def _content(self) -> Iterator[bytes]:
        chunks = self._session.inputs.chunks(self._path)
        head = next(chunks, b"")
        self._compression = compression_of(head)
        for chunk in unpacked(chain([head], chunks)):
            self._old.write(chunk)
            yield chunk

    def _differ(self) -> bool:
        if self._old.tell() != self._new.tell():
            return True
        return any(
            one != other for one, other in zip(_blocks(self._old), _blocks(self._new), strict=True)
        )

    def _diff(self, name: str) -> str:
        old, new = (
            [line.decode("utf-8", "surrogateescape") for line in _rewound(each)]
            for each in (self._old, self._new)
        )
        ending = "\n\\ No newline at end of file\n"
        lines = difflib.unified_diff(old, new, name, name)
        return "".join(line if line.endswith("\n") else line + ending for line in lines)

    def _replace(self) -> None:
        with Output(self._session.console, self._path, self._compression) as output:
            for block in _blocks(self._new):
                output.write_bytes(block)
            output.commit()


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    read = _rewound(file).read
    return iter(lambda: read(CHUNK), b"")
