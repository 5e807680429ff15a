"""Games set as articles, with a diagram wherever a comment has `[#]`."""

import io
import re
import subprocess

import pytest
from PIL import Image
from pypdf import PdfReader

from support import DEAL, WON, need, out, random_game, run, written

MARKED = (
    '[Event "Club night"]\n[PlayerA "Ana"]\n[PlayerB "Luis"]\n' + DEAL + "{Opening. [#]} "
    "1. RBW:Bb12 2. WBR:Rc11 {Before. [#] After.} 3. Ra12 {[#]} 4. Wa11 "
    "({Instead [#]} 4. Wc12 {Blocks. [#]}) {Back. [#]} 5. Wc12# 1-0 {Closing. [#]}\n"
)


@pytest.mark.parametrize("options", [[], ["--variations"]])
def test_replay_hides_the_sign(options):
    unmarked = MARKED.replace(" {[#]}", "").replace(" [#]", "")
    assert out("replay", *options, input=MARKED) == out("replay", *options, input=unmarked)


@pytest.mark.parametrize("notation", ["short", "words", "json"])
def test_the_sign_is_an_ordinary_comment_in_every_notation(notation):
    converted = out("convert", "--to", notation, input=MARKED)
    assert out("convert", "--to", "short", input=converted) == out("fmt", input=MARKED)


def markdown(text, *options):
    return out("render", "--format", "markdown", *options, input=text)


def without_boards(text):
    return re.sub(r"(?ms)^(> )*```text.*?```\n(> )*>?\n", "", text)


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(data).pages).split())


def pdf(text, *options):
    return io.BytesIO(run("render", "--format", "pdf", *options, input=text).stdout_bytes)


def test_markdown_has_each_diagram_where_its_sign_stood():
    assert without_boards(markdown(MARKED)).split("\n\n") == [
        "# Club night",
        "## Game 1: Ana (A) – Luis (B)",
        "Deal: rrwbbb/rrwwwb",
        "Opening.",
        "*Start*",
        "**1. RBW:Bb12** **2. WBR:Rc11** Before.",
        "*After 2. WBR:Rc11*",
        "After.",
        "**3. Ra12**",
        "*After 3. Ra12*",
        "**4. Wa11**",
        "> Instead",
        "> *After 3. Ra12*",
        "> *4. Wc12* Blocks.",
        "> *Variation, after 4. Wc12*",
        "Back.",
        "*After 4. Wa11*",
        "**5. Wc12#**",
        "**Result: 1-0 (A wins with a12 b12 c12)**",
        "Closing.",
        "*After 5. Wc12#*\n",
    ]


def test_text_boards_are_those_of_render():
    boards = re.findall(r"(?s)```text\n(.*?)```", re.sub("(?m)^> ?", "", markdown(MARKED)))
    addresses = 0, 2, 3, 3, "4v1", 4, 5
    assert boards == [out("render", "--at", at, input=MARKED) for at in addresses]


def test_a_game_with_no_sign_keeps_its_final_diagram(tmp_path):
    run("render", "-o", path := tmp_path / "game.md", input=WON)
    assert re.findall(r"\*After.*", path.read_text("utf-8")) == ["*After 5. Wc12#*"]
    assert re.findall(r"After \S+", pdf_text(pdf(WON + "\n\n" + DEAL + "RBW:Bb12 {[#]} Ra12"))) == [
        "After 5.",
        "After 1.",
    ]


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("<b>*a*</b> _b_ `c` ~d~ $e$", r"\<b\>\*a\*\</b\> \_b\_ \`c\` \~d\~ \$e\$"),
        ("![x](http://y) &amp; @z www.w", r"!\[x\](http\://y) \&amp; \@z www\.w"),
        ("a\n# b\n- c\n  2) d\n===\n```", "a\n\n\\# b\n\n\\- c\n\n2\\) d\n\n\\===\n\n\\`\\`\\`"),
        (r"\{% raw %\} \{\{ x \}\}", r"\{\% raw %\} \{\{ x \}\}"),
        ("\x1b[2J", r"\\x1b\[2J"),
        ("word " * 12 + "wrapped\nhere", "wrapped here"),
    ],
)
def test_users_text_stays_text_in_markdown(comment, shown):
    assert shown in markdown(f"RBW:Bb12 {{{comment}}} *")


def test_names_and_tags_stay_text_in_markdown():
    text = markdown('[Event "<i> #"][PlayerA "*Ana*"][My_tag "[x]"] *')
    assert text.startswith("# \\<i\\> \\#\n\n## Game 1: \\*Ana\\* (A)\n\nMy\\_tag: \\[x\\]\n")


@pytest.mark.parametrize("kind", ["svg", pytest.param("png", marks=pytest.mark.slow)])
def test_pictures_are_files_beside_the_article(tmp_path, kind):
    run("render", "--pictures", kind, "-o", tmp_path / "my game.md", input=MARKED)
    text = (tmp_path / "my game.md").read_text("utf-8")
    addresses = 0, 2, 3, 3, "4v1", 4, 5
    assert re.findall(r"!\[.+\]\((.+)\)", text) == [f"my%20game-1-{at}.{kind}" for at in addresses]
    picture = run("render", "--format", kind, "--at", "4v1", input=MARKED).stdout_bytes
    assert (tmp_path / f"my game-1-4v1.{kind}").read_bytes() == picture
    assert "```" not in text


def test_the_pdf_is_set_as_a_book():
    document = pdf(MARKED)
    text = pdf_text(document)
    assert PdfReader(document).metadata.title == "Club night"
    assert "[#]" not in text
    order = (
        "Club night",
        "Opening.",
        "Start",
        "Before.",
        "After 2.",
        "After.",
        "After 3.",
        "Blocks.",
    )
    assert re.search(
        ".*".join([*order, "Variation, after 4.", "Back.", "Result", "Closing."]), text
    )


def test_several_events_keep_the_general_title():
    text = pdf_text(pdf(MARKED + "\n" + MARKED.replace("Club night", "Final")))
    assert re.search("Plank games.*Game 1 Club night.*Game 2 Final", text)


@pytest.mark.slow
@pytest.mark.parametrize("sign", ["", "[#]"])
def test_long_names_and_texts_stay_on_the_page(sign):
    sizes = {"Event": 40, "Name": 40, "word": 1500}
    event, name, words = (" ".join(f"{kind}{n}" for n in range(sizes[kind])) for kind in sizes)
    record = f'[Event "{event}"][PlayerA "{name}"] RBW:Bb12 {{{sign} {words}}} *'
    shown = subprocess.check_output([need("pdftotext"), "-raw", "-", "-"], input=pdf(record).read())
    assert (
        re.findall(r"(?:Event|Name|word)\d+", shown.decode()) == f"{event} {name} {words}".split()
    )


@pytest.mark.slow
def test_awkward_games_with_a_sign_in_every_comment(seeds):
    text = written(map(random_game, seeds(6))).replace(" {", " {[#]")
    assert text.count("[#]") > 10
    assert "[#]" not in markdown(text).replace("\\", "") + pdf_text(pdf(text))


# Several positions


def test_each_position_is_drawn():
    boards = "\n".join(out("render", "--at", at, input=MARKED) for at in (2, "4v1", 5))
    assert out("render", "--at", "2,4v1, 5", input=MARKED) == boards
    assert out("render", "--at", 2, "--at", "4v1,5", input=MARKED) == boards
    assert re.findall(r"After \d", markdown(WON, "--at", "4,2")) == ["After 2", "After 4"]
    assert re.findall(r"After \d", pdf_text(pdf(WON, "--at", "2,4"))) == ["After 2", "After 4"]
    assert markdown(MARKED, "--at", "2,3") == markdown(MARKED)


def test_a_picture_of_each_position_gets_a_numbered_file(tmp_path):
    result = run("render", "--at", "3,4v1", "-o", tmp_path / "board.svg", input=MARKED)
    assert "wrote 2 files" in result.stderr
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {
        f"board-{at}.svg": out("render", "--format", "svg", "--at", at, input=MARKED)
        for at in (3, "4v1")
    }


def test_a_missing_position_writes_nothing(tmp_path):
    result = run("render", "--at", "3,9", "-o", tmp_path / "board.svg", input=WON, status=None)
    assert result.exit_code == run("render", "--at", 9, input=WON, status=None).exit_code != 0
    assert "there is no move 9" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(("at", "frames"), [("4v1", 5), ("5,1,3", 3), ("0", 1)])
def test_a_gif_goes_up_to_one_position_or_shows_several(at, frames):
    gif = run("render", "--format", "gif", "--width", 100, "--at", at, input=MARKED).stdout_bytes
    assert Image.open(io.BytesIO(gif)).n_frames == frames


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--format svg --at 1,2", "--at makes several files"),
        ("--format markdown --pictures svg", "--pictures makes several files"),
        ("--format pdf --split-by player", "--split-by makes several files"),
        ("--pictures svg", "--pictures is only for markdown"),
        ("--format png --split-by player", "--split-by is only for"),
        ("--format html --puzzles --at 1,2", "--puzzles does not go"),
        ("--at 1,,2", "is not a move's number"),
    ],
)
def test_options_that_do_not_go_together(options, message):
    assert message in run("render", *options.split(), input=WON, status=2).stderr


# A booklet for each player

CLASS = "".join(
    f'[Event "Cup"][PlayerA "{first}"][PlayerB "{second}"]{DEAL}{moves}\n\n'
    for first, second, moves in (
        ("Ana", "Luis", WON),
        ("ANA", "Eva/María", "RBW:Bb12 *"),
        ("Ana", "bye", "1-0"),
    )
)


@pytest.mark.slow
def test_each_pupil_gets_a_booklet_of_their_games_and_mistakes(tmp_path):
    annotated = out("annotate", "--diagrams", input=CLASS)
    run("render", "--split-by", "player", "-o", tmp_path / "feedback.pdf", input=annotated)
    texts = {path.stem: pdf_text(path) for path in tmp_path.iterdir()}
    assert {name: re.findall(r"Game (\d)", text) for name, text in texts.items()} == {
        "feedback-Ana": ["1", "2", "3"],
        "feedback-Luis": ["1"],
        "feedback-Eva-María": ["2"],
    }
    assert re.search(r"Cup Luis .*After 4\. Wa11\+*\?\?", texts["feedback-Luis"])


@pytest.mark.parametrize("suffix", ["md", "html", "txt"])
def test_other_formats_are_split_too(tmp_path, suffix):
    run("render", "--split-by", "PlayerB", "-o", tmp_path / f"of.{suffix}", input=CLASS)
    run("render", "--game", 1, "-o", tmp_path / f"one.{suffix}", input=CLASS)
    own = (tmp_path / f"of-Luis.{suffix}").read_text("utf-8").replace("Cup: Luis", "Cup")
    assert own == (tmp_path / f"one.{suffix}").read_text("utf-8")


def test_the_deepest_variations_can_be_split(tmp_path):
    record = '[PlayerA "Ana"] RBW:Bb12 Ra12 ' + "(Wc12 " * 100 + ")" * 100 + " *"
    run("render", "--split-by", "player", "-o", tmp_path / "of.md", input=record)
    assert (tmp_path / "of-Ana.md").read_text("utf-8").count("Wc12") == 100


@pytest.mark.parametrize("command", ["render", "filter"])
def test_splitting_by_a_tag_that_no_game_has_says_so(tmp_path, command):
    games = '[Round "1"] RBW:Bb12 *\n\nRBW:Ra12 *'
    for tag, is_missing in ("Rond", True), ("Round", False):
        result = run(command, "--split-by", tag, "-o", tmp_path / "g.txt", input=games)
        assert (result.exit_code, "no game has a value" in result.stderr) == (0, is_missing)
