"""`plank standings`."""

import json
from typing import Literal

import click

from plank._collection.standings import ORDERS, Order, Rules, encounters_in, standings_of
from plank._files import BOM, Reader
from plank._messages import _, harmless_json, require
from plank._render import Paper
from plank._render.documents import wall_document
from plank._render.reports import (
    about_seats,
    standings_columns,
    standings_csv,
    standings_table,
    standings_text,
)

from ..console import Console
from ..help import usage_error
from ..options.common import (
    choice,
    format_option,
    jobs_option,
    paper_option,
    pass_console,
    reads_games,
    writes,
)
from ..output import open_report

_Form = Literal["text", "csv", "json", "html", "pdf"]


@click.command("standings")
@click.option("--cross", is_flag=True, help="Show the points that each player made against each.")
@click.option(
    "--by",
    type=choice(*ORDERS),
    default="points",
    help="What ranks the players. The default is points; rating is fairer if some played more.",
)
@click.option(
    "--drop-copies", is_flag=True, help="Of a game that was handed in twice, keep the longest copy."
)
@click.option(
    "--count-invalid",
    is_flag=True,
    help="Count a game with an illegal move too, if its names and result are clear.",
)
@format_option("text", "csv", "json", "html", "pdf")
@click.option("--bom", is_flag=True, help="Start CSV with the mark that Excel needs for accents.")
@paper_option
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    cross: bool,
    by: Order,
    drop_copies: bool,
    count_invalid: bool,
    form: _Form,
    bom: bool,
    paper: Paper | None,
) -> None:
    """Rank the players of a tournament.

    A win is one point, and the sides share a draw. Ties are broken by Sonneborn-Berger. Ratings
    are on the Elo scale, with an average of 1500, and allow for the advantage of seat A. pdf and
    html are in large type, for the wall.

    \b
    Examples:
      plank standings games.plank
      plank standings --cross games.plank
      plank standings --drop-copies --count-invalid games.plank -o table.pdf
      plank standings --bom games.plank -o standings.csv
    """
    if bom and form != "csv":
        raise usage_error(_("--bom goes only with CSV"))
    if paper and form != "pdf":
        raise usage_error(_("{option} is only for {forms}", option="--paper", forms="pdf"))
    if form == "pdf":
        require("pictures")
    with open_report(console, destination, reader, "pdf" if form == "pdf" else "text") as output:
        rules = Rules(by, drop_copies, count_invalid)
        standings = standings_of(console.follow(encounters_in(reader)), rules)
        for warning in standings.warnings:
            console.warn(warning)
        figures, on_wall = standings.figures(cross), form in ("html", "pdf")
        columns = standings_columns(cross, by == "rating", on_wall)
        notes = [*standings.counted(), *standings.left_out(with_files=not on_wall)]
        if form == "json":
            output.write(harmless_json(json.dumps(figures, ensure_ascii=False)) + "\n")
        elif form == "csv":
            mark = BOM if bom and not output.is_terminal else ""
            output.write(mark + standings_csv(figures, cross))
        elif form == "text":
            notes += [*(() if cross else about_seats(figures)), *standings.advice()]
            output.write(standings_text(figures, columns, notes, output.locale))
        else:  # These are for people, so they follow the system's language too.
            table = standings_table(figures, columns, console.locale)
            size = (paper or "a4") if form == "pdf" else None
            output.write_pieces(wall_document(table, standings.event, notes, size, console.locale))
    if form != "text" or output.path:
        for note in *standings.left_out(), *standings.advice():
            console.note(note)
