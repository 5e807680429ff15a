"""Findings, as an editor underlines them."""

from lsprotocol import types

from plank._messages.codes import Severity
from plank._messages.findings import Finding
from plank._messages.languages import Locale
from plank._messages.safe_text import harmless_line
from plank._render.reports.findings import help_line

from .document import Document, Piece

_SEVERITIES: dict[Severity, types.DiagnosticSeverity] = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
}


def diagnostics(document: Document, locale: Locale) -> list[types.Diagnostic]:
    return [
        diagnostic(document, piece, finding, locale)
        for piece in document.pieces
        for finding in piece.reading.findings
    ]


def diagnostic(
    document: Document, piece: Piece, finding: Finding, locale: Locale
) -> types.Diagnostic:
    lines = [harmless_line(finding.message.text(locale))]
    if finding.help:
        lines.append(help_line(finding.help.text(locale), False, locale))
    return types.Diagnostic(
        range=document.buffer.range(piece.locate(finding.range)),
        message="\n".join(lines),
        severity=_SEVERITIES[finding.severity],
        code=finding.code,
        source="plank",
    )
