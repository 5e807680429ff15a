"""How soon the language server's diagnostics follow a keystroke, beside `validate` on the file."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import IO, Any

from corpus import annotated_game, collection
from measure import PLANK, compare, row

_GAMES = 5_000
_TYPED = "{a remark} (Ra1) "
"""Some of its beginnings are errors, and some are not."""
_URI = "file:///games.plank"


def keystrokes(folder: Path, rounds: int) -> None:
    path = collection(folder, annotated_game, _GAMES)[0]
    text = path.read_text()
    first_lines = [n for n, line in enumerate(text.split("\n")) if line.startswith("1. ")]
    with subprocess.Popen([PLANK, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        pipes = server.stdin, server.stdout
        _exchange(*pipes, id=1, method="initialize", params={"capabilities": {}})
        item = {"uri": _URI, "languageId": "plank", "version": 0, "text": text}
        opening = _exchange(*pipes, method="textDocument/didOpen", params={"textDocument": item})[0]
        waits: list[float] = []
        errors = 0
        for line in first_lines[:: len(first_lines) // (2 * rounds)]:
            for column, key in enumerate(_TYPED, len("1. RBW:Bb12")):
                at = {"line": line, "character": column}
                change = {
                    "textDocument": {"uri": _URI, "version": len(waits) + 1},
                    "contentChanges": [{"range": {"start": at, "end": at}, "text": key}],
                }
                wait, answer = _exchange(*pipes, method="textDocument/didChange", params=change)
                waits.append(wait)
                errors += bool(answer["params"]["diagnostics"])
    assert errors, "the server did not notice the typing"
    whole = compare({"validate": [PLANK, "validate", path]}, rounds)["validate"].wall
    usual, slow = median(waits), sorted(waits)[len(waits) * 95 // 100]
    row(
        f"diagnostics after a keystroke, {_GAMES:,} annotated games",
        f"1/{whole / usual:.0f} of the time of `validate`",
        f"{usual * 1000:.0f} ms (95% within {slow * 1000:.0f} ms) against {whole:.2f} s; "
        f"opening the file takes {opening:.2f} s",
    )


def _exchange(to_server: IO[bytes], from_server: IO[bytes], **message: object) -> tuple[float, Any]:
    """The seconds until the server has answered a message, and its answer."""
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    start = time.perf_counter()
    to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    to_server.flush()
    length = int(from_server.readline().removeprefix(b"Content-Length:"))
    while from_server.readline().strip():
        pass
    answer = from_server.read(length)
    return time.perf_counter() - start, json.loads(answer)
