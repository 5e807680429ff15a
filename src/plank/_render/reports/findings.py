"""Findings as text, for people and for scripts."""

import json
from collections.abc import Callable
from typing import Literal

from plank._messages import (
    Code,
    Finding,
    Fix,
    Locale,
    Message,
    Range,
    Severity,
    _,
    harmless_json,
    harmless_line,
    pgettext,
    width,
)
from plank._notation import SEATS

from ..ascii import BOLD, draw_ascii, styled
from ..scene import Scene

FindingFormat = Literal["full", "concise", "json", "github"]

_SEVERITIES: dict[Severity, str] = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_MARGIN = "1;34"

_GITHUB_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def headline(severity: Severity, code: Code, message: str, colour: bool) -> str:
    label = styled(f"{severity}[{code}]", _SEVERITIES[severity], colour)
    return f"{label}: {styled(harmless_line(message), BOLD, colour)}"


def help_line(text: str, colour: bool, locale: Locale | None) -> str:
    """Such as "help: remove it"."""
    return _labelled(pgettext("before advice", "help"), text, colour, locale)


def _labelled(label: Message, text: str, colour: bool, locale: Locale | None) -> str:
    return f"{styled(label.text(locale), BOLD, colour)}: {harmless_line(text)}"


def _advice(finding: Finding, colour: bool, locale: Locale | None) -> list[str]:
    """The help, and each fix that it does not name."""
    lines = [help_line(finding.help.text(locale), colour, locale)] if finding.help else []
    for fix in (each for each in finding.fixes if not each.is_in_help):
        label = pgettext("before a repair", "fix") if fix.safe else _("possible fix")
        lines.append(_labelled(label, fix.message.text(locale), colour, locale))
    return lines


def concise(finding: Finding, colour: bool, locale: Locale | None = None) -> str:
    place = f"{harmless_line(finding.file)}:{finding.range.line}:{finding.range.column}"
    message = finding.message.text(locale)
    return f"{place}: {headline(finding.severity, finding.code, message, colour)}\n"


def as_json(finding: Finding, colour: bool = False, locale: Locale | None = None) -> str:
    fields = {
        "file": finding.file,
        "game": finding.game,
        "line": finding.range.line,
        "column": finding.range.column,
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.message.text(locale),
        "help": finding.help.text(locale) if finding.help else "",
        "end_line": finding.range.end_line,
        "end_column": finding.range.end_column,
        "fixes": [_fix_fields(fix, locale) for fix in finding.fixes],
    }
    return harmless_json(json.dumps(fields, ensure_ascii=False)) + "\n"


def _fix_fields(fix: Fix[Range], locale: Locale | None) -> dict[str, object]:
    edits = [{**edit.place._asdict(), "text": edit.text} for edit in fix.edits]
    return {"safe": fix.safe, "message": fix.message.text(locale), "edits": edits}


def for_github(finding: Finding, colour: bool = False, locale: Locale | None = None) -> str:
    """A workflow command, which GitHub Actions shows beside the line in a pull request."""
    line, column, end_line, end_column = finding.range
    properties = {"file": finding.file, "line": line, "endLine": end_line}
    if line == end_line:  # GitHub takes columns only then, and counts the last as inside.
        properties |= {"col": column, "endColumn": max(column, end_column - 1)}
    properties["title"] = f"plank ({finding.code})"
    settings = ",".join(
        f"{name}={harmless_line(str(value).translate(_GITHUB_PROPERTY))}"
        for name, value in properties.items()
    )
    # The log shows only the message, so that has the place too.
    lines = [concise(finding, False, locale).rstrip("\n"), *_advice(finding, False, locale)]
    message = "\n".join(lines).translate(_GITHUB_MESSAGE)
    level = "notice" if finding.severity == "note" else finding.severity
    return f"::{level} {settings}::{message}\n"


def in_full(finding: Finding, colour: bool, locale: Locale | None = None) -> str:
    """With the source line underlined, the game and move, the board, and help."""
    number = str(finding.range.line)
    bar, note = (styled(f"{'':{len(number) + 1}} {sign}", _MARGIN, colour) for sign in "|=")
    lines = []
    if finding.excerpt:
        before, fault, after = map(harmless_line, finding.excerpt)
        carets = styled("^" * max(1, width(fault)), _SEVERITIES[finding.severity], colour)
        lines += [
            bar,
            f"{styled(f' {number} |', _MARGIN, colour)} {before}{fault}{after}",
            f"{bar} {' ' * width(before)}{carets}",
        ]
    if finding.code != "other-file-type":  # Such a file has no game.
        lines.append(f"{note} {_where(finding).text(locale)}")
    if finding.position:
        board = draw_ascii(Scene(finding.position, finding.language, locale=locale), colour)
        lines += [f"{bar} {line}" for line in board.splitlines()]
    lines += [f"{note} {line}" for line in _advice(finding, colour, locale)]
    return concise(finding, colour, locale) + "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


def _where(finding: Finding) -> Message:
    position = finding.position
    if position is None:
        return _("game {game}", game=finding.game)
    names = {"game": finding.game, "number": position.number, "seat": SEATS[position.seat]}
    if finding.in_variation:
        return _(
            "game {game}, move {number} by {seat}, in a variation, from this position:", **names
        )
    return _("game {game}, move {number} by {seat}, from this position:", **names)


FINDING_FORMATS: dict[FindingFormat, Callable[[Finding, bool, Locale | None], str]] = {
    "full": in_full,
    "concise": concise,
    "json": as_json,
    "github": for_github,
}
