"""A collection's figures as text."""

from collections import Counter
from typing import Any

from plank._messages.safe_text import harmless_line, plural, width

_COUNTS = ("games", "wins", "losses", "draws", "unfinished")
_BARS, _BAR_WIDTH = 12, 40


def statistics_text(figures: dict[str, Any]) -> str:
    lengths = figures["lengths"]
    sections = [[f"{plural(figures['games'], 'game')}, {plural(lengths['total'], 'move')}"]]
    seats = [row | {"seat": f"{row['seat']}, of {row['players']}"} for row in figures["seats"]]
    for heading, key, rows in (
        ("Seat", "seat", seats),
        ("Deal (for A)", "deal", figures["deals"]),
        ("Player", "name", figures["players"]),
        ("Opening (for A)", "opening", figures["openings"]),
    ):
        if rows:
            sections.append(_table(heading, key, rows))
    if figures["games"]:
        sections.append(_histogram(lengths))
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def _table(heading: str, key: str, rows: list[dict[str, Any]]) -> list[str]:
    cells = [[heading, *_COUNTS, "score"]]
    for row in rows:
        score = "-" if row["score"] is None else f"{row['score']:.1%}"
        cells.append([harmless_line(row[key]), *(f"{row[name]:,}" for name in _COUNTS), score])
    first, *widths = (max(map(width, column)) for column in zip(*cells, strict=True))
    return [
        "  ".join([name + " " * (first - width(name)), *map(str.rjust, rest, widths)])
        for name, *rest in cells
    ]


def _histogram(lengths: dict[str, Any]) -> list[str]:
    low, high = lengths["min"], lengths["max"]
    step = (high - low) // _BARS + 1
    bins: Counter[int] = Counter()
    for row in lengths["counts"]:
        bins[row["moves"] - (row["moves"] - low) % step] += row["games"]
    most = max(bins.values())
    lines = [
        f"Moves a game: median {lengths['median']:g}, mean {lengths['mean']:.1f}, {low} to {high}"
    ]
    for start in range(low, high + 1, step):
        label = str(start) if step == 1 else f"{start}-{start + step - 1}"
        bar = "#" * -(-bins[start] * _BAR_WIDTH // most)
        count = f"{bins[start]:,}".rjust(len(f"{most:,}"))
        lines.append(f"{label:>{2 * len(str(high + step)) + 2}}  {count}  {bar}".rstrip())
    return lines
