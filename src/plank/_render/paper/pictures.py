"""A position as a PNG, and a game as a GIF."""

import io
from collections.abc import Callable, Iterator, Sequence

from PIL import Image

from ..scene import Scene
from ..svg import PAPER, Drawing, lay_out
from .typesetting import figure, pages

_AT_ONCE = 20
"""Frames that typst draws in one run."""
_COLOURS = 128
_SHORTEST_HOLD = 3.0
"""Seconds for which the last frame stays."""


def draw_png(scene: Scene, width: int) -> bytes:
    return next(_pngs([lay_out(scene)], width))


def most_frames(width: int) -> int:
    """Pillow holds them all at once, and this keeps them to about a gigabyte at worst."""
    return min(1000, 500_000_000 // width**2)


def draw_gif(
    scenes: Sequence[Scene], width: int, delay: float, progress: Callable[[int], None]
) -> bytes:
    """A frame for each scene. The table only grows, so the last one has room for them all."""
    start, *others = scenes
    if others and not start.position.faces:  # Show the gap where the first plate will go.
        start = start._replace(position=start.position._replace(top=others[0].position.top))
    drawings = [lay_out(scene, scenes[-1].position.rows) for scene in (start, *others)]
    palette = _palette(list(_pngs([drawings[0], drawings[-1]], width)))

    def frames() -> Iterator[Image.Image]:
        for number, png in enumerate(_pngs(drawings, width), 1):
            yield _opened(png).quantize(palette=palette, dither=Image.Dither.NONE)
            progress(number)

    seconds = [delay] * (len(scenes) - 1) + [max(_SHORTEST_HOLD, 3 * delay)]
    durations = [10 * round(100 * each) for each in seconds]  # A GIF counts in hundredths.
    remaining, gif = frames(), io.BytesIO()
    next(remaining).save(
        gif, "GIF", save_all=True, append_images=remaining, duration=durations, loop=0
    )
    return gif.getvalue()


def _pngs(drawings: Sequence[Drawing], width: int) -> Iterator[bytes]:
    """All of one size."""
    scale = width / max(drawing.width for drawing in drawings)
    height = round(scale * max(drawing.height for drawing in drawings))
    canvas = {"width": width, "height": height, "scale": scale, "fill": PAPER}
    for start in range(0, len(drawings), _AT_ONCE):
        figures = [figure(drawing) for drawing in drawings[start : start + _AT_ONCE]]
        yield from pages("pictures", {**canvas, "figures": figures}, "png")


def _opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def _palette(pngs: Sequence[bytes]) -> Image.Image:
    """One for all the frames, so that nothing flickers and only what changes is stored."""
    pictures = [_opened(png) for png in pngs]
    width, height = pictures[0].size
    sample = Image.new("RGB", (width * len(pictures), height))
    for index, picture in enumerate(pictures):
        sample.paste(picture, (width * index, 0))
    return sample.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
