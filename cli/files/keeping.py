"""Whether the file that `-o` names may be replaced, in view of what the command has read."""

import os
from typing import TYPE_CHECKING

from plank._files.saving import Snapshot, snapshot
from plank._messages.translation import Message, _

from ..console import FAILED, INVALID
from ..errors import Failure
from .output import Output
from .safeguards import file_refusal, saved_meanwhile, would_lose

if TYPE_CHECKING:
    from ..session import Session


def keep(session: "Session", output: Output, path: str, before: Snapshot | None) -> None:
    """Commit an output, or say why not. `before` is the file as it was, if it is an input."""
    console, inputs = session.console, session.inputs
    is_input = inputs.include(path)
    if message := _for_errors(session, output, path, is_input):
        console.remark(message)
        if not is_input and _found_nothing(session):
            console.raise_status(INVALID)
        return
    if not may_replace(session, path):
        return
    output.finish()
    if before and snapshot(path) != before:
        raise Failure(saved_meanwhile(path))
    output.commit()
    if before and not inputs.is_named_alone(path):
        console.warn(_("the output file {file} was also read as an input", file=path))


def _for_errors(session: "Session", output: Output, path: str, is_input: bool) -> Message | None:
    status = session.console.status
    has_nothing = output.is_empty or (output.content == "xlsx" and not session.valid_games)
    if is_input and status:
        return _("{file} is left untouched: it is also an input, and there were errors", file=path)
    if is_input and has_nothing and not session.games:
        return _("{file} is left untouched: it is also an input, and it has no games", file=path)
    if has_nothing and status >= FAILED:
        return _("{file} is left untouched: there were errors", file=path)
    if path == session.destination and _found_nothing(session):
        return _("{file} is left untouched: the input has no valid game", file=path)
    return None


def _found_nothing(session: "Session") -> bool:
    """Whether there was something to read, but no game in it."""
    if session.valid_games or session.with_documents:  # The report of `validate` needs no game.
        return False
    folders = session.inputs.folders
    return bool(session.errors or session.warnings or folders.passed_over or folders.left)


def may_replace(session: "Session", path: str) -> bool:
    """Whether the games that were read may go here. A refusal is reported, with status 1."""
    names = session.inputs.names_of(path)
    if not names or not os.path.isfile(path):
        return True
    formats = {each for name in names for each in session.formats[name]}
    with open(path, "rb") as file:
        refusal = file_refusal(path, file, formats, session.encoding)
    if not refusal and any(session.losses[name] for name in names):
        refusal = would_lose(path)
    if refusal:
        session.console.note(refusal)
        session.console.raise_status(INVALID)
    return refusal is None
