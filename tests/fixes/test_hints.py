"""A hint is given only if following it makes the fault go away."""

import re
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest

from mistakes import BAD_GAMES
from support import CASES, WON, codes, findings, out

CLASS = Path(__file__).with_name("class.txt").read_text("utf-8")
SAMPLES = [
    *(path.read_text("utf-8") for path in sorted((CASES / "broken").iterdir())),
    *(path.read_text("utf-8") for path in sorted((CASES / "school").glob("*-columns.txt"))),
    *re.split(r"(?<=\n\n)(?=\[)", (CASES / "illegal.plank").read_text("utf-8")),
    *re.findall(r"(?ms)^=== \w+: (?:fix|unsafe)\n(.*?)(?=^===|\Z)", CLASS),
    *(text for text, _why in BAD_GAMES),
    *(f"{WON} {ending}" for ending in ("y gano!!", "(y gano)", "; gano", "1-0 gana B", "gaba B")),
    *(f"{WON} {ending}" for ending in ("0-1", "*", "1-O", "gana Z", "abandona", "Resultado: 2-0")),
]
TYPED = [
    f'[Deal "rrwbbb/rrwwwb"]\n{WON} 1-0\n',
    "Jugador A: Ana\nJugador B: Leo\n1º RAB:Ab12\n2º BAR:Rc11 (uy)\n3º Ra12\ngana Ana\n",
    "1. A lays red-blue-white on row 12 and puts blue on b12.\n2. B puts red on a12.\nB resigns",
    "1. coloca rojo, azul y blanco en la fila 12 y pone azul en b12\n2. pone roja en a12\ntablas",
]


def hints(finding):
    """The fixes, and any text that the help says to write: their edits, and whether safe."""
    yield from ((fix["edits"], fix["safe"]) for fix in finding["fixes"])
    told = re.fullmatch(r"(?:write|did you mean) ('[^']+'|[^ ]+?)\??", finding["help"] or "")
    if told and not finding["fixes"]:
        yield [finding | {"text": told[1].strip("'")}], False


def span(text, place):
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    return tuple(
        starts[place[f"{end}line"] - 1] + place[f"{end}column"] - 1 for end in ("", "end_")
    )


def misleading_hints(text):
    """Those after which the same place, or the text that they wrote, still has an error.

    A safe fix only changes how something is written, so it may bring another fault to light.
    """
    found = findings(text)
    others = [each["message"] for each in found]
    for finding in found:
        for edits, is_safe in hints(finding):
            changed, (start, end) = text, span(text, finding)
            for (first, last), new in sorted((span(text, e), e["text"]) for e in edits)[::-1]:
                changed = changed[:first] + new + changed[last:]
                growth = len(new) - (last - first)
                start += growth if last <= start and first < start else 0
                end += growth if first < end or first <= start else 0
            for left in findings(changed):
                at = span(changed, left)[0]
                is_new = left["message"] not in others and (left["code"] == "syntax" or not is_safe)
                is_new |= left["message"] == finding["message"]
                if is_new and start <= at < end and left["severity"] == "error":
                    yield f"{finding['message']} -> {changed!r} -> {left['message']}"


@pytest.mark.slow
@pytest.mark.parametrize("text", SAMPLES, ids=range(len(SAMPLES)))
def test_hints_on_the_broken_samples(text):
    assert list(misleading_hints(text)) == []


@pytest.mark.slow
@pytest.mark.parametrize("text", TYPED, ids=range(len(TYPED)))
def test_hints_on_slips_of_the_keys(text, seeds):
    for seed in seeds(40):
        rng = Random(seed)
        at, key = rng.randrange(len(text)), rng.choice(["", "", *"abcABRWlO12:-. *"])
        assert list(misleading_hints(text[:at] + key + text[at + rng.randrange(2) :])) == []


@pytest.mark.parametrize("remark", ["y gano!!", "(y gano)", "gano"])
def test_no_hint_makes_up_a_winner(remark):
    [found] = findings(f"{WON} {remark}")
    assert "{braces}" in found["help"]
    assert [fix["message"] for fix in found["fixes"]] == [f"write {{{remark.strip('()')}}}"]


@pytest.mark.parametrize("stars", ["*", "**"])
@pytest.mark.parametrize("form", ["_{n}._ {move}", "{n}. _{move}_", "_{n}. {move}_"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_bold_type_from_a_chat(stars, form, gap):
    turns = [form.format(n=n, move=move) for n, move in enumerate(WON.split()[1::2], 1)]
    text = gap.join([*turns, "_1-0_\n"]).replace("_", stars)
    mended = out("validate", "--fix", input=text * 2)
    assert codes(mended) == []
    assert out("convert", "--one-line", input=mended) == f"{WON}# 1-0\n" * 2


@pytest.mark.parametrize("result", ["**0-1**", "*0-1*", "**gana B**", "\n**0-1**", "*B abandona*"])
def test_a_result_in_bold_type_is_read(result):
    text = f"1. RBW:Bb12 {result}\n"
    assert codes(text) == []
    assert out("convert", input=text).split()[-1] == ("1-0" if "abandona" in result else "0-1")


def test_stars_that_may_end_two_games_do():
    assert out("convert", "--one-line", input="RBW:Bb12 *RBW:Ra12*").count(" *\n") == 2


@pytest.mark.parametrize("typed", ["A12b-A13b", "A12b-13b", "Ab12-A13b", "A12b-Ab13"])
def test_a_marker_that_moves_with_its_rows_first(typed):
    [found] = findings(f"1. RAB:Ab12 2. {typed}")
    assert [(fix["safe"], fix["message"]) for fix in found["fixes"]] == [(True, "write Ab12-b13")]
