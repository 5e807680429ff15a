"""Findings as an editor underlines them, and the changes that it can make: fixes and formatting."""

from collections.abc import Iterator

from lsprotocol import types

from plank._files.fixing import applicable, fix_text
from plank._files.rewriting import formatted_text
from plank._messages import Finding, Locale, Severity, Span, _, harmless_line
from plank._render.reports import help_line

from .document import Document, Piece

_SEVERITIES: dict[Severity, types.DiagnosticSeverity] = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostics(document: Document, locale: Locale) -> list[types.Diagnostic]:
    return [
        diagnostic(document, piece, finding, locale)
        for piece, finding in document.findings(document.pieces)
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


FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.plank"
QUICK_FIX = types.CodeActionKind.QuickFix.value


def quick_fixes(
    document: Document, uri: str, span: Span, locale: Locale
) -> Iterator[types.CodeAction]:
    """Each fix of each finding on the lines of a span, those that the span touches first."""
    buffer = document.buffer
    first, last = map(buffer.line_of, span)
    lines = buffer.line_start(first), buffer.offset(types.Position(last + 1, 0))
    nearby = [
        (end < span[0] or start > span[1], piece, finding)
        for piece, finding in document.findings(document.pieces_in(lines))
        for start, end in [piece.locate(finding.range)]
        if buffer.line_of(start) <= last and buffer.line_of(end) >= first
    ]
    for _is_apart, piece, finding in sorted(nearby, key=lambda each: each[0]):
        for fix in finding.fixes:
            edits = [buffer.edit(piece.locate(edit.place), edit.text) for edit in fix.edits]
            yield types.CodeAction(
                title=harmless_line(fix.message.text(locale)),
                kind=QUICK_FIX,
                diagnostics=[diagnostic(document, piece, finding, locale)],
                is_preferred=fix.safe,
                edit=types.WorkspaceEdit(changes={uri: edits}),
            )


def fix_all(document: Document, uri: str, locale: Locale) -> types.CodeAction | None:
    """Without its edit, which takes a reading of the whole file: see `safe_edits`."""
    findings = (finding for piece in document.pieces for finding in piece.reading.findings)
    if not any(applicable(finding, unsafe=False) for finding in findings):
        return None
    title = _("make all the safe fixes in this file").text(locale)
    return types.CodeAction(title=title, kind=FIX_ALL, data=uri)


def safe_edits(document: Document) -> list[types.TextEdit]:
    """What `validate --fix` would change."""
    notation = None if document.is_notation else document.format
    fixed = fix_text(document.buffer.source, notation=notation)
    return document.buffer.edits_towards(fixed.text)


def formatting(document: Document) -> list[types.TextEdit]:
    """What `fmt` would change. Like it, this leaves alone a text that would lose anything."""
    # Line ends are the editor's. Most put theirs back, and Helix misreports the loss of a CR.
    return document.buffer.edits_towards(formatted_text(document.buffer.source, document.name))
