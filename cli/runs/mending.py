"""`validate --fix` and `--diff`: mend each input, then report on what is left."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from plank._files.fixing import mend
from plank._files.reading import FileEnd, Task, Value
from plank._messages.translation import _, ngettext

from ..console import INVALID
from ..files.output import Output
from ..files.rewriting import Rewrite
from ..session import Session
from .marking import Marking


def mend_inputs(
    session: Session, output: Output, marking: Marking, unsafe: bool, diff: bool
) -> None:
    inputs, console = session.inputs, session.console
    if diff or "-" in inputs.paths:
        marking.use_standard_error()
    for path in inputs.paths:
        with closing(Rewrite(session, path)) as rewrite:
            if not rewrite.load():
                marking.check(partial(session.run, game_texts=[FileEnd(rewrite.name, False)]))
                continue
            repairs = len(mend(rewrite.findings, rewrite.patch, unsafe))
            is_ready = rewrite.is_ready()
            if diff and is_ready:
                rewrite.show_diff(output)
                console.raise_status(INVALID)
            elif path == "-" and not diff:
                rewrite.print(output)
            elif repairs and not (is_ready and rewrite.save()):
                repairs = 0
                rewrite.revert()
            marking.mended[rewrite.name] = repairs
            if repairs and not marking.is_quiet:
                _announce(session, rewrite.name, repairs, diff)
            marking.check(partial(_values, session, rewrite))
    if not inputs.paths and not inputs.failed:
        console.remark(_("no games in {file}", file=", ".join(session.files)))


def _announce(session: Session, name: str, repairs: int, diff: bool) -> None:
    count = ngettext("{count} repair", "{count} repairs", repairs)
    if diff:
        session.console.note(_("would mend {file}: {repairs}", file=name, repairs=count))
    else:
        session.console.note(_("mended {file}: {repairs}", file=name, repairs=count))


def _values(session: Session, rewrite: Rewrite, task: Task[Value] | None) -> Iterator[Value]:
    before = session.games, session.errors, session.warnings
    yield from session.run(task, chain(rewrite.game_texts(), [FileEnd(rewrite.name, True)]))
    if before == (session.games, session.errors, session.warnings):
        session.console.remark(_("no games in {file}", file=rewrite.name))
