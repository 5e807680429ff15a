"""A tournament's table in large type, to pin up or to project. `wall.typ` lays out the PDF."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from plank._messages import ENGLISH, Locale, Message, _, harmless_line

from .paper import Paper
from .reports.standings import NOT_MET, ONESELF, Table

if TYPE_CHECKING:
    from .paper.typesetting import Document

_STYLE = """
* { box-sizing: border-box; print-color-adjust: exact; }
html { font: max(22px, min(100vw / var(--across), 100vh / var(--down), 64px)) / 1.2
  "Libertinus Serif", Cambria, "Times New Roman", serif; color: #1c1917; background: #fff; }
body { width: fit-content; min-width: min(26rem, 100%); margin: 0 auto; padding: .6rem 1rem; }
header { display: flex; gap: .5rem; align-items: baseline; margin-bottom: .3rem; }
header, footer { contain: inline-size; overflow-wrap: anywhere; }
header svg { flex: none; width: 2.7rem; }
h1 { margin: 0; font-size: 1.5rem; }
header p { flex: none; margin: 0 0 0 auto; color: #1d4596; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: lining-nums tabular-nums; }
th, td { padding: .06rem .4rem; text-align: center; white-space: nowrap; }
thead th { font-size: .65rem; color: #1d4596; border-bottom: 2px solid; }
tbody tr:nth-child(even) { background: #f5f1e8; }
tr { break-inside: avoid; }
.rank { text-align: right; color: #1d4596; }
.name { min-width: 7rem; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.points { font-weight: bold; }
.cross { min-width: 1.5rem; padding-inline: .1rem; border-inline: 1px solid #d6d0c4; }
.oneself { background: #a8a29e; }
footer { margin-top: .5rem; font-size: .6rem; color: #57534e; }
@page { margin: 12mm; }
@media print {
  html { font-size: min(186mm / var(--across), max(16pt, 265mm / var(--down)), 28pt); }
  body { width: 100%; padding: 0; }
}
"""
_EMBLEM = "".join(
    f'<rect x="{1 + 20 * at}" y="1" width="20" height="20" fill="{fill}" stroke="#1c1917"/>'
    for at, fill in enumerate(("#e5533f", "#fff", "#1d4596"))
)


class Wall(NamedTuple):
    title: str
    subtitle: str
    table: Table
    foot: str
    locale: Locale


def wall_of(table: Table, event: str, notes: Iterable[Message], locale: Locale | None) -> Wall:
    kind = (_("Cross table") if "cross" in table.keys else _("Standings")).text(locale)
    foot = harmless_line(" ".join(note.text(locale) for note in notes))
    return Wall(harmless_line(event) or kind, kind if event else "", table, foot, locale or ENGLISH)


def wall_pdf(wall: Wall, paper: Paper) -> "Document":
    from .paper.typesetting import printable, typeset

    table = wall.table
    content = {
        "subtitle": wall.subtitle,
        "keys": table.keys,
        "headings": table.headings,
        "rows": [list(map(printable, row)) for row in table.rows],
        "foot": printable(wall.foot),
        "signs": {"oneself": ONESELF, "not-met": NOT_MET},
    }
    return typeset("wall", printable(wall.title), content, paper, wall.locale)


def wall_page(wall: Wall) -> str:
    """One file, with no script. Its type is the largest that fits the screen or the paper."""
    table = wall.table
    longest = max((len(row[1]) for row in table.rows), default=0)
    figures = sum(1.9 if key == "cross" else 3.1 for key in table.keys[2:])
    across = 4.5 + min(max(7, 0.7 * longest), 13) + figures  # In ems, as is the height.
    down = 7 + 1.32 * len(table.rows)
    head = "".join(
        f'<th scope="col" class="{key}">{escape(heading)}</th>'
        for key, heading in zip(table.keys, table.headings, strict=True)
    )
    body = "".join(f"<tr>{''.join(map(_cell, table.keys, row))}</tr>\n" for row in table.rows)
    return (
        f'<!DOCTYPE html>\n<html lang="{wall.locale.replace("_", "-")}">\n<head>\n'
        '<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(wall.title)}</title>\n"
        f"<style>\nhtml {{ --across: {across:.1f}; --down: {down:.1f}; }}{_STYLE}</style>\n"
        f'</head>\n<body>\n<header><svg viewBox="0 0 62 22" aria-hidden="true">{_EMBLEM}</svg>'
        f"<h1>{escape(wall.title)}</h1><p>{escape(wall.subtitle)}</p></header>\n"
        f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n"
        f"<footer>{escape(wall.foot)}</footer>\n</body>\n</html>\n"
    )


def _cell(key: str, text: str) -> str:
    if key == "name":
        return f'<th scope="row" class="name">{escape(text)}</th>'
    if key == "cross" and text in (ONESELF, NOT_MET):
        return f'<td class="cross{" oneself" * (text == ONESELF)}"></td>'
    return f'<td class="{key}">{text}</td>'
