"""Games set as articles, with a diagram wherever a comment has `[#]`."""

import pytest

from support import DEAL, out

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
