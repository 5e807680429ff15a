"""`annotate --diagrams`, and what a deeper run does to an earlier one."""

import re
from functools import cache

import pytest

import plank
from support import DEAL, out

OPENING = DEAL + "RBW:Bb12 WBR:Rc11 Ra12 Bb11"


def annotated(text, horizon, *options):
    return out("annotate", "--horizon", horizon, *options, input=text)


def flat(text):
    return " ".join(text.split())


@cache
def games(players):
    bots = ["--bot", "beginner", "--bot", "random", "--bot", "random", "--bot", "beginner"]
    options = "--games", 12, "--seed", 5, "--players", players, *bots[: 2 * players]
    return out("generate", *options)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--diagrams"], ["--lang", "es"]])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deeper_run_gives_what_it_would_have_given_alone(players, options):
    alone = annotated(games(players), 3, *options)
    first = annotated(games(players), 1, *options)
    assert first != alone
    assert annotated(first, 3, *options) == alone
    assert annotated(annotated(first, 2, *options), 3, *options) == alone
    assert annotated(alone, 3, *options) == alone


@pytest.mark.slow
@pytest.mark.parametrize("glyph", ["?", "??", "!?"])
def test_no_run_changes_a_glyph_of_the_author(glyph):
    text = re.sub(r"(\d+\.\s\S+)", rf"\1{glyph}", games(2))
    for horizon in 1, 2, 3, 3:
        text = annotated(text, horizon)
        assert {turn.glyph for game in plank.parse_games(text) for turn in game.turns()} == {glyph}


def test_a_verdict_in_another_language_is_corrected():
    assert annotated(annotated(OPENING, 1, "--lang", "es"), 2).count("(") == 2
    assert "No forced loss within 1" not in annotated(annotated(OPENING, 1), 2)
    assert "1 jugada" not in flat(annotated(annotated(OPENING, 1, "--lang", "es"), 2))


def test_what_the_author_adds_to_a_verdict_stays():
    first = flat(annotated(OPENING, 1))
    edited = first.replace("Bb11+??", "Bb11+?! {Hasty.}").replace("move.})", "move.} {See.})")
    deeper = flat(annotated(edited, 2))
    assert "4. Bb11+?! {Hasty.} {Now A can win at once.} (4. Wc12++ {See.})" in deeper


def test_a_shallower_run_leaves_a_deeper_verdict():
    deep = annotated(OPENING, 2)
    assert annotated(deep, 1) == deep


@pytest.mark.slow
def test_a_shallower_run_does_not_bring_back_a_refuted_verdict():
    deep = [game for game in annotated(games(2), 3).split("[Event") if "within" in game]
    text = "".join(f"[Event{game}" for game in deep)
    assert flat(annotated(text, 1)) == flat(text) != ""


@pytest.mark.slow
def test_any_number_in_a_verdict_shows_how_deep_the_earlier_run_looked():
    text = out("generate", "--games", 60, "--seed", 3, "--bot", "casual", "--bot", "beginner")
    checked = 0
    for game in plank.parse_games(text):
        deep = game.annotated(4)
        written = flat(str(deep))
        for horizon in 1, 2, 3:
            if "within" not in written and re.search(f"win in [{max(horizon, 2)}-4]", written):
                assert deep.annotated(horizon).same_as(deep)
                checked += 1
    assert checked > 10


def test_beside_the_same_glyph_of_the_author_the_sentences_are_signed():
    first = annotated(OPENING + "??", 1, "--diagrams")
    assert "Bb11+?? {plank: Now A can win at once. [#]} (4. Wc12++ {plank: No" in flat(first)
    assert annotated(first, 1, "--diagrams") == first
    assert annotated(first, 2, "--diagrams") == annotated(OPENING + "??", 2, "--diagrams")
    article = out("render", "--format", "markdown", input=first.replace("*", "{plank: mine} *"))
    assert "??** Now A can win at once." in article
    assert re.findall("plank.*", article) == ["plank: mine"]


def test_diagrams_mark_each_mistake_once():
    marked = annotated(OPENING, 2, "--diagrams")
    assert flat(marked).replace(" [#]", "") == flat(annotated(OPENING, 2))
    [game] = plank.parse_games(marked)
    assert ["[#]" in "".join(turn.comments) for turn in game.turns()] == [False, False, True, True]
    assert annotated(annotated(OPENING, 2), 2, "--diagrams") == marked
    assert annotated(marked, 2, "--diagrams") == marked
    assert annotated(OPENING + " {Look. [#]}", 2, "--diagrams").count("[#]") == 2
    from_library = next(plank.parse_games(OPENING)).annotated(2, diagrams=True)
    assert list(from_library.turns()) == list(game.turns())
