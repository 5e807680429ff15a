"""A collection's figures as text, for `stats` and `explore`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from plank._messages import (
    Locale,
    Message,
    _,
    all_of,
    any_of,
    decimal,
    grouped,
    harmless_line,
    ngettext,
    pgettext,
    width,
)

COUNT_HEADINGS = {
    "games": pgettext("heading", "games"),
    "wins": pgettext("heading", "wins"),
    "losses": pgettext("heading", "losses"),
    "draws": pgettext("heading", "draws"),
    "unfinished": pgettext("heading", "unfinished"),
}
PLAYER_HEADING = pgettext("heading", "Player")

_BARS, _BAR_WIDTH = 12, 40


def statistics_text(
    figures: dict[str, Any], totals: Mapping[str, int], locale: Locale | None
) -> str:
    """A table says so if it has fewer rows than `totals` gives for it."""
    lengths = figures["lengths"]
    title = _(
        "{games}, {moves}",
        games=ngettext("{count} game", "{count} games", figures["games"]),
        moves=ngettext("{count} move", "{count} moves", lengths["total"]),
    )
    sections = [[title.text(locale)]]
    seats = [
        row
        | {"seat": _("{seat}, of {players}", seat=row["seat"], players=row["players"]).text(locale)}
        for row in figures["seats"]
    ]
    for heading, key, rows in (
        (pgettext("heading", "Seat"), "seat", seats),
        (pgettext("heading", "Deal (for A)"), "deal", figures["deals"]),
        (PLAYER_HEADING, "name", figures["players"]),
        (pgettext("heading", "Opening (for A)"), "opening", figures["openings"]),
    ):
        if rows:
            sections.append(_table(heading, key, rows, locale))
        if len(rows) < totals.get(key, 0):
            cut = _(
                "(Only the top {shown} of {total}. --top 0 shows all.)",
                shown=len(rows),
                total=grouped(totals[key], locale),
            )
            sections[-1].append(cut.text(locale))
    if figures["games"]:
        sections.append(_histogram(lengths, locale))
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def exploration_text(
    totals: dict[str, Any], rows: list[dict[str, Any]], locale: Locale | None
) -> str:
    """The rows come as `explore --format json` gives them."""
    games, ended, players = totals["games"], totals["ended"], totals["players"]
    if not games:
        return _("No game reaches this position.").text(locale) + "\n"
    said = [
        ngettext("{count} game reaches this position.", "{count} games reach this position.", games)
    ]
    if ended:
        said.append(ngettext("{count} ends here.", "{count} end here.", ended))
    if rows:
        said.append(_("The results are for {seat}, who moves next.", seat=any_of(totals["seats"])))
    lines = [" ".join(each.text(locale) for each in said)]
    if len(players) > 1:
        mixed = _(
            "(Games for {counts} players are counted together. plank filter --players picks one.)",
            counts=all_of(map(str, players)),
        )
        lines.append(mixed.text(locale))
    if rows:
        order = "games", "wins", "draws", "losses", "unfinished"
        table = _table(pgettext("heading", "Move"), "move", rows, locale, order)
        verdicts = [_verdict(row["outcome"], row["moves"], locale) for row in rows]
        verdicts.insert(0, pgettext("heading", "solver").text(locale) if any(verdicts) else "")
        lines += ["", *("  ".join(pair).rstrip() for pair in zip(table, verdicts, strict=True))]
    return "\n".join(lines) + "\n"


def _verdict(outcome: str, moves: int | None, locale: Locale | None) -> str:
    if outcome == "unknown":
        return ""
    wins, loses = _("wins in {count}", count=moves), _("loses in {count}", count=moves)
    return (wins if outcome == "win" else loses).text(locale)


def _table(
    heading: Message,
    key: str,
    rows: list[dict[str, Any]],
    locale: Locale | None,
    order: Collection[str] = COUNT_HEADINGS,
) -> list[str]:
    headings = [heading, *(COUNT_HEADINGS[name] for name in order), pgettext("heading", "score")]
    cells = [[each.text(locale) for each in headings]]
    for row in rows:
        score = "-" if row["score"] is None else decimal(f"{row['score']:.1%}", locale)
        counts = (grouped(row[name], locale) for name in order)
        cells.append([harmless_line(row[key]), *counts, score])
    return table_lines(cells)


def _histogram(lengths: dict[str, Any], locale: Locale | None) -> list[str]:
    low, high = lengths["min"], lengths["max"]
    step = (high - low) // _BARS + 1
    bins: Counter[int] = Counter()
    for row in lengths["counts"]:
        bins[row["moves"] - (row["moves"] - low) % step] += row["games"]
    most = max(bins.values())
    title = _(
        "Moves a game: median {median}, mean {mean}, {least} to {most}",
        median=decimal(f"{lengths['median']:g}", locale),
        mean=decimal(f"{lengths['mean']:.1f}", locale),
        least=low,
        most=high,
    )
    lines = [title.text(locale)]
    for start in range(low, high + 1, step):
        label = str(start) if step == 1 else f"{start}-{start + step - 1}"
        bar = "#" * -(-bins[start] * _BAR_WIDTH // most)
        count = grouped(bins[start], locale).rjust(len(grouped(most, locale)))
        lines.append(f"{label:>{2 * len(str(high + step)) + 2}}  {count}  {bar}".rstrip())
    return lines


def table_lines(cells: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Rows of harmless text, with one column set to the left and the rest to the right."""
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell + " " * (room - width(cell)) if at == left else " " * (room - width(cell)) + cell
            for at, (cell, room) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
