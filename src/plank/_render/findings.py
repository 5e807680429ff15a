"""Findings as text, for people and for scripts."""

from plank._messages.codes import Code, Severity
from plank._messages.findings import Finding
from plank._messages.languages import Locale
from plank._messages.safe_text import harmless_json, harmless_line, width
from plank._messages.translation import shown
from plank._notation.letters import SEATS

from .ascii import BOLD, draw_ascii, styled
from .scene import Scene

_SEVERITIES = {"error": "1;31", "warning": "1;33"}
_MARGIN = "1;34"


def headline(severity: Severity, code: Code, message: str, colour: bool) -> str:
    label = styled(f"{severity}[{code}]", _SEVERITIES[severity], colour)
    return f"{label}: {styled(harmless_line(message), BOLD, colour)}"


def concise(finding: Finding, colour: bool, locale: Locale | None = None) -> str:
    place = f"{harmless_line(finding.file)}:{finding.range.line}:{finding.range.column}"
    message = shown(finding.message, locale)
    return f"{place}: {headline(finding.severity, finding.code, message, colour)}\n"


def as_json(finding: Finding, colour: bool = False, locale: Locale | None = None) -> str:
    import json

    fields = {
        "file": finding.file,
        "game": finding.game,
        "line": finding.range.line,
        "column": finding.range.column,
        "severity": finding.severity,
        "code": finding.code,
        "message": shown(finding.message, locale),
        "help": shown(finding.help, locale),
    }
    return harmless_json(json.dumps(fields, ensure_ascii=False)) + "\n"


def full(finding: Finding, colour: bool, locale: Locale | None = None) -> str:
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
    where = f"{note} game {finding.game}"
    if position := finding.position:
        where += f", move {position.number} by {SEATS[position.seat]}"
        where += ", in a variation" if finding.in_variation else ""
        board = draw_ascii(Scene(position, finding.language, locale=locale), colour).splitlines()
        lines += [f"{where}, from this position:", *(f"{bar} {line}" for line in board)]
    else:
        lines.append(where)
    if finding.help:
        lines.append(
            f"{note} {styled('help', BOLD, colour)}: {harmless_line(shown(finding.help, locale))}"
        )
    return concise(finding, colour, locale) + "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


FORMATS = {"full": full, "concise": concise, "json": as_json}
