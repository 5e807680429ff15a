"""Changing files in place, for `fmt`, `validate --fix` and `edit --in-place`.

A command takes each of `rewrites`, and changes it with `write_games` or `patch`. If it then
`is_ready`, the command calls `save` or `show_diff`.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

from plank._files.compression import Compression, compression_of, unpacked
from plank._files.decoding import Decoder, is_legacy, wide_encoding
from plank._files.diffs import unified_diff
from plank._files.patching import Layout, LineEnding, layout_of, patched
from plank._files.reading import Task, Value
from plank._files.saving import blocks_of, snapshot
from plank._files.sources import split_bytes
from plank._files.streams import peeked
from plank._fixes.findings import read_game_text
from plank._formats.game_text import GameText, Notation
from plank._formats.splitting import DamagedArchive
from plank._formats.writing import Written
from plank._messages.extras import MissingExtra
from plank._messages.findings import Edit, Finding, Range
from plank._messages.translation import Message, _, pgettext

from ..console import INVALID
from ..errors import Failure
from ..session import Session
from .inputs import Unreadable
from .output import Output
from .safeguards import file_refusal, saved_meanwhile, would_lose

_IN_MEMORY = 1 << 20


def rewrites(session: Session) -> Iterator["Rewrite"]:
    """Each input in turn. One that cannot be read is reported, and the rest go on."""
    for path in session.inputs.paths:
        rewrite = Rewrite(session, path)
        try:
            if rewrite.load():
                yield rewrite
        finally:
            rewrite.close()


class Rewrite:
    """One input, held unpacked both as it was and as it is going to be.

    Reading and changing it act on the latest content, so they may be done in rounds. The file
    itself is touched only by `save`.
    """

    def __init__(self, session: Session, path: str) -> None:
        self.path = path
        """It is "-" for standard input, which cannot be saved."""
        self.name = session.inputs.label(path)
        self._session = session
        self._snapshot = None if path == "-" else snapshot(path)
        self._old: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._new: IO[bytes] = self._old
        self._compression: Compression | None = None
        self._damage: DamagedArchive | None = None
        self._formats: set[Notation] = set()
        self._is_whole = True
        self._is_unreadable = False
        self._refusal: Message | None = None

    def load(self) -> bool:
        """False if the input cannot be read, which has then been reported."""
        try:
            head, chunks = peeked(self._session.inputs.chunks(self.path))
            self._compression = compression_of(head)
            for chunk in unpacked(chunks):
                self._old.write(chunk)
        except DamagedArchive as damage:
            self._damage = damage
        except Unreadable:
            return False
        except OSError as error:
            self._session.inputs.fail(self.path, error)
            return False
        return True

    def close(self) -> None:
        self._old.close()
        self._new.close()

    # Reading

    def game_texts(self) -> Iterator[list[GameText]]:
        """Batches of games as written. Nothing is reported; `session.run` can take them."""
        session = self._session
        if self._is_unreadable:
            return
        try:
            for batch in split_bytes(
                self._content(), self.name, session.notation, session.encoding
            ):
                self._formats.update(each.format for each in batch)
                yield batch
        except MissingExtra as missing:
            self._is_unreadable = True
            session.inputs.fail(self.path, missing)

    def findings(self) -> Iterator[Finding]:
        """Those of the latest content, neither reported nor counted."""
        for game_text in chain.from_iterable(self.game_texts()):
            yield from read_game_text(game_text)[1]

    def text(self) -> str:
        """The whole content, as findings count it: decoded, with LF line ends."""
        return "".join(Decoder(self._session.encoding).decode(blocks_of(self._new)))

    def layout(self, ending: LineEnding) -> Layout:
        return layout_of(next(blocks_of(self._old), b""), self._session.encoding, ending)

    def values(self, task: Task[Value]) -> Iterator[Value]:
        """As `Session.values`. After an error, or anything left out, the file is never ready."""
        session = self._session
        before = session.errors, session.losses[self.name]
        session.console.start_progress(pgettext("progress", "games"))
        yield from session.run(task, self.game_texts(), done=lambda: session.games)
        session.console.end_progress()
        self._is_whole &= before == (session.errors, session.losses[self.name])

    def _content(self) -> Iterator[bytes]:
        yield from blocks_of(self._new)
        if self._damage:
            raise self._damage

    # Changing

    def write_games(self, games: Iterable[Written], ending: LineEnding = "keep") -> None:
        """Put these games, in UTF-8, in place of the whole content. A sheet keeps its BOM."""
        layout = self.layout(ending)
        self._become(
            layout.applied(game.text(number), number == 1 and game.notation == "csv").encode()
            for number, game in enumerate(games, 1)
        )
        if not self._new.tell():  # A file of remarks is not emptied.
            self.revert()
            if self._is_whole and not self._is_unreadable:
                self._session.console.remark(_("no games in {file}", file=self.name))

    def patch(self, edits: Iterable[Edit[Range]]) -> bool:
        """Change only these ranges, which must not overlap. The encoding and line ends stay.

        False if the file cannot take edits. It is then as before, and `is_ready` says why.
        """
        encoding = self._session.encoding
        if self._new is self._old:
            self._refusal = file_refusal(self.name, self._old, self._formats, encoding)
        if self._refusal:
            return False
        legacy = is_legacy(blocks_of(self._new), encoding)
        try:
            self._become(patched(blocks_of(self._new), edits, encoding, legacy))
        except UnicodeError:
            self._refusal = _(
                "{file} is left untouched: the change cannot be written in its encoding",
                file=self.name,
            )
        return not self._refusal

    def revert(self) -> None:
        """Drop the changes, so that the latest content is the file's own again."""
        if self._new is not self._old:
            self._new.close()
        self._new, self._refusal = self._old, None

    def _become(self, blocks: Iterable[bytes]) -> None:
        new: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        try:
            for block in blocks:
                new.write(block)
            new, self._new = self._new, new
        finally:
            if new is not self._old:
                new.close()

    # Finishing

    def is_ready(self) -> bool:
        """Whether there is a change that loses nothing. A refusal is reported, with status 1."""
        if self._is_unreadable or (self._is_whole and not self._refusal and not self._differs()):
            return False
        if self._is_whole and not self._damage:
            refusal = file_refusal(self.name, self._old, self._formats, self._session.encoding)
        else:
            refusal = would_lose(self.name)
        if refusal := self._refusal or refusal:
            self._session.console.note(refusal)
            self._session.console.raise_status(INVALID)
        return refusal is None

    def _differs(self) -> bool:
        if self._new is self._old:
            return False
        old, new = (chain(blocks_of(each), [b""]) for each in (self._old, self._new))
        return any(one != other for one, other in zip(old, new, strict=False))

    def show_diff(self, output: Output) -> None:
        old, new = (b"".join(blocks_of(each)) for each in (self._old, self._new))
        if wide := wide_encoding(old) and wide_encoding(new):
            old, new = (each.decode(wide, "replace").encode() for each in (old, new))
        for line in unified_diff(_lines(old), _lines(new), self.name):
            output.write_record(line)
        output.flush()

    def print(self, output: Output) -> None:
        """Write the latest content, changed or not. This is the way to finish standard input."""
        if output.is_terminal:
            output.write_record(self.text())
        else:
            for block in blocks_of(self._new):
                output.write_bytes(block)

    def save(self) -> bool:
        """Replace the file, keeping its compression and permissions. False has been reported."""
        console = self._session.console
        try:
            if self._snapshot is None:
                raise Failure(_("cannot rewrite {file}: it is not a plain file", file=self.name))
            with Output(console, self.path, self._compression, content=None) as output:
                for block in blocks_of(self._new):
                    output.write_bytes(block)
                output.finish()
                if snapshot(self.path) != self._snapshot:
                    raise Failure(saved_meanwhile(self.name))
                output.commit()
        except Failure as failure:
            console.fail(failure.message)
            return False
        return True


def _lines(data: bytes) -> list[str]:
    """As `patch` counts them: only LF ends a line."""
    *lines, last = data.decode("utf-8", "surrogateescape").split("\n")
    return [f"{line}\n" for line in lines] + ([last] if last else [])
