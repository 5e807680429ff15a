"""Remake the pictures that the README and the docs show. It needs poppler's `pdftoppm`."""

import io
import subprocess
import sys
from pathlib import Path
from random import Random

from PIL import Image

DOCS = Path(__file__).resolve().parent.parent / "docs"

_GAP = 10
_BACKGROUND = "#d6d0c4"


def plank(*arguments: str, record: bytes = b"") -> bytes:
    command = [sys.executable, "-m", "plank", *arguments, "--lang", "en"]
    return subprocess.check_output(command, input=record)


def page(pdf: bytes, number: int) -> Image.Image:
    command = ["pdftoppm", "-png", "-r", "200", "-f", str(number), "-l", str(number), "-"]
    picture = Image.open(io.BytesIO(subprocess.check_output(command, input=pdf)))
    return picture.reduce(4)  # This is smoother than drawing it small.


def side_by_side(pages: list[Image.Image], path: Path) -> None:
    width, height = pages[0].size
    sheet = Image.new("RGB", (len(pages) * (width + _GAP) + _GAP, height + 2 * _GAP), _BACKGROUND)
    for index, each in enumerate(pages):
        sheet.paste(each, (_GAP + index * (width + _GAP), _GAP))
    sheet.quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def class_results() -> bytes:
    """Five rounds of thirty players, with results at random."""
    rng, names, games = Random(1), [f"Player {number}" for number in range(1, 31)], []
    for number in range(1, 6):
        rng.shuffle(names)
        for first, second in zip(names[::2], names[1::2], strict=True):
            tags = f'[Event "Winter cup"][Round "{number}"][PlayerA "{first}"][PlayerB "{second}"]'
            games.append(f"{tags} {rng.choice(['1-0', '1-0', '0-1', '0-1', '1/2-1/2'])}\n")
    return "".join(games).encode()


def make(folder: Path) -> None:
    kit = plank("kit")
    side_by_side([page(kit, number) for number in (1, 3, 4)], folder / "kit.png")

    game = plank("example", "moving-phase")
    worksheet = plank("puzzles", "--seed", "1", "--format", "pdf")
    booklet = plank("render", "--format", "pdf", record=plank("example") + b"\n" + game)
    side_by_side([page(worksheet, 1), page(worksheet, 2), page(booklet, 1)], folder / "sheets.png")

    marked = plank("annotate", "--diagrams", record=plank("example"))
    articles = [
        plank("render", "--format", "pdf", record=each) for each in (marked, plank("example"))
    ]
    side_by_side([page(article, 1) for article in articles], folder / "article.png")

    tables = [
        plank("standings", "--format", "pdf", *options, record=class_results())
        for options in ([], ["--cross"])
    ]
    side_by_side([page(table, 1) for table in tables], folder / "wall.png")

    gif = plank("render", "--format", "gif", "--width", "420", record=plank("example"))
    (folder / "game.gif").write_bytes(gif)


if __name__ == "__main__":
    make(DOCS)
