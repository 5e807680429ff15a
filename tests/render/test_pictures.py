"""PNG and GIF, and what every kind of picture shares.

One test calls the private layout, because only a PDF has the narrow diagram of an empty table.
"""

import io
import subprocess
import sys
from xml.etree import ElementTree

import pexpect
import pytest
import update_pictures
from PIL import Image, ImageChops, ImageSequence

from plank._notation.positions import read_position
from plank._render.scene import Scene
from plank._render.svg import lay_out_narrow
from support import COMMAND, ENVIRONMENT, SOUND, WON, need, out, run


def picture(form, *args, input=WON):
    return Image.open(io.BytesIO(run("render", "--format", form, *args, input=input).stdout_bytes))


def frames(gif):
    return [(each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(gif)]


def test_a_png_is_the_svg_at_a_width():
    svg = ElementTree.fromstring(out("render", "--format", "svg", input=WON))
    assert svg.get("stroke") == "none"
    png = picture("png", "--width", svg.get("width")).convert("RGB")
    assert png.size == (int(svg.get("width")), int(svg.get("height")))
    squares = [each for each in svg.findall("{*}rect") if each.get("width") == "50"]
    assert len(squares) == 6
    for square in squares:
        colour = png.getpixel((int(square.get("x")) + 4, int(square.get("y")) + 40))
        assert f"#{bytes(colour).hex()}" == square.get("fill")


@pytest.mark.parametrize("width", [16, 333, 1001])
def test_the_width_is_exact(width):
    assert picture("png", "--width", width).width == width


def test_a_png_has_its_words_and_follows_only_lang(monkeypatch):
    english = picture("png", "--width", 200).tobytes()
    monkeypatch.setenv("LANGUAGE", "es")
    assert picture("png", "--width", 200).tobytes() == english
    assert picture("png", "--width", 200, "--lang", "es").tobytes() != english


def test_a_gif_has_a_frame_a_move_and_holds_the_last():
    gif = picture("gif", "--delay", 0.25, "--width", 254)
    shown = frames(gif)
    assert [duration for _, duration in shown] == [250] * 5 + [3000]
    assert gif.info["loop"] == 0
    final = picture("png", "--width", 254).convert("RGB")
    difference = ImageChops.difference(shown[-1][0], final).convert("L")
    assert difference.getextrema()[1] < 32
    assert picture("gif", "--at", 2, "--width", 100).n_frames == 3
    assert picture("gif", "--deal", "rrwbbb/rrwwwb", "--width", 100).n_frames == 1


@pytest.mark.slow
def test_the_table_stays_still_as_it_grows():
    record = "RBW:Bb3 BRW:Rb2 BRW:Rb4 BWR:Wb1 BWR:Ba5 WRB:Wa0"
    start, *shown = (frame for frame, _ in frames(picture("gif", "--width", 508, input=record)))
    # Only the first plate is red on the left.
    column = [[frame.getpixel((182, y))[:2] for y in range(frame.height)] for frame in shown]
    reds = {tuple(y for y, (r, g) in enumerate(each) if r > 215 and g < 100) for each in column}
    assert len({(min(each) // 8, max(each) // 8) for each in reds}) == 1
    status = (0, start.height - 56, 508, start.height - 30)
    assert start.crop(status).tobytes() == shown[1].crop(status).tobytes()  # Both "A to move".


def test_a_named_text_format_may_have_any_file_name(tmp_path):
    run("render", "--format", "svg", "-o", tmp_path / "board.png", input=WON)
    assert (tmp_path / "board.png").read_text().startswith("<svg")


def test_a_gif_that_would_not_fit_in_memory_is_refused():
    record = out("generate", "--seed", 1, "--games", 20, "--players", 4).split("\n\n[")
    longest = "[" + max(record[1:], key=len)
    result = run("render", "--format", "gif", "--width", 5000, input=longest, status=2)
    assert "at most 20 moves" in result.stderr


@pytest.mark.parametrize("form", ["png", "gif"])
def test_the_name_chooses_the_form_and_the_bytes_repeat(form, tmp_path):
    path = tmp_path / f"board.{form.upper()}"
    result = run("render", "--width", 60, "-o", path, input=SOUND * 2)
    assert "drew the first of 2 games" in result.stderr
    assert Image.open(path).format == form.upper()
    again = run("render", "--width", 60, "--format", form, input=SOUND)
    assert path.read_bytes() == again.stdout_bytes


@pytest.mark.parametrize("suffix", ["html", "svg", "png", "gif", "pdf"])
@pytest.mark.parametrize(("record", "status"), [("1. Ra12", 1), ("", 0)])
def test_with_no_valid_game_the_old_file_stays(suffix, record, status, tmp_path):
    path = tmp_path / f"old.{suffix}"
    path.write_text("old")
    assert "left untouched" in run("render", "-o", path, input=record, status=status).stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--width 100", "--width is only for png or gif"),
        ("--format png --delay 1", "--delay is only for gif"),
        ("--format html --paper a4", "--paper is only for pdf"),
        ("--format gif --delay 0", "from 0.02 to 200"),
        ("-o board.jpg", "cannot write .jpg"),
    ],
)
def test_options_that_do_not_fit_are_explained(options, complaint):
    assert complaint in run("render", *options.split(), input=WON, status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["kit", "puzzles --format pdf", "render --format gif --deal rrwbbb/rrwwwb"]
)
def test_a_terminal_gets_no_binary(command):
    line = " ".join([*COMMAND, command])
    text, status = pexpect.run(line, withexitstatus=True, env=ENVIRONMENT, encoding="utf-8")
    assert (status, "a terminal cannot show" in text) == (2, True)


@pytest.mark.slow
def test_without_the_extra_only_pictures_are_refused(tmp_path):
    script = "import sys; sys.modules['typst'] = sys.modules['PIL'] = None; import runpy; runpy.run_module('plank', run_name='__main__')"

    def plank(line):
        command = [sys.executable, "-c", script, *line.split()]
        return subprocess.run(command, input=WON, capture_output=True, text=True, cwd=tmp_path)

    for line in "kit -o a.pdf", "puzzles -o a.pdf", "render -o a.png":
        assert (done := plank(line)).returncode == 2
        assert "[pictures]" in done.stderr
    assert not list(tmp_path.iterdir())
    assert plank("puzzles --count 1").returncode == plank("render -o a.svg").returncode == 0


@pytest.mark.parametrize(
    "position", ["- 12 rrwbbb/rrwwwb A", "- 12 rrrrwwwwbbbb/- A", "rbw.A. 12 rb/rrw/wwb/rwb B"]
)
def test_a_narrow_diagram_shows_every_piece_in_hand(position):
    start = read_position(position)[0]
    drawing = lay_out_narrow(Scene(start, "en"))
    svg = ElementTree.fromstring(f"<svg>{''.join(drawing.parts)}</svg>")
    plates = [each for each in svg.findall("rect") if each.get("width") == "52"]
    assert len({(each.get("x"), each.get("y")) for each in plates}) == 12 - len(start.faces)
    assert all(float(each.get("x")) + 52 < drawing.width for each in plates)
    markers = [each for each in svg.findall("path") if "scale(0.62)" in each.get("transform")]
    assert len(markers) == 6 * start.players - len(start.faces)


@pytest.mark.slow
def test_the_script_remakes_the_pictures_in_the_docs(tmp_path):
    need("pdftoppm")
    update_pictures.make(tmp_path)
    for made in tmp_path.iterdir():
        kept = Image.open(update_pictures.DOCS / made.name).convert("RGB")
        difference = ImageChops.difference(kept, Image.open(made).convert("RGB")).convert("L")
        changed = sum(difference.histogram()[96:]) / (kept.width * kept.height)
        assert changed < 0.02, "run scripts/update_pictures.py"
        assert made.stat().st_size < 150_000
