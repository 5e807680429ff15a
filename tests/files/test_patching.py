"""Edits to the bytes of a file.

These tests use private names, since `Fix.apply` takes only text, and the commands choose their
own edits.
"""

from io import BytesIO
from random import Random

import pytest

from plank._files.decoding import Decoder
from plank._files.patching import patched
from plank._messages.findings import Edit, Range


def place(text, offset):
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "named"),
    [
        *((each, None) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *((each, each) for each in ("utf-8-sig", "utf-16", "shift_jis")),
    ],
)
def test_only_the_edits_change(encoding, named, ending):
    rng = Random(1)
    letters = {"cp1252": "ña ", "shift_jis": "表a"}.get(encoding, "ñ😀\u2028a") + "\n"

    def stored(text):
        return text.replace("\n", ending).encode(encoding)

    for _ in range(15):
        text = f"a{letters[0]}\n" + "".join(rng.choices(letters, k=12))
        cuts = sorted(rng.sample(range(len(text) + 1), 4))
        wanted, edits = text, []
        for start, end in ((cuts[2], rng.choice(cuts[2:])), (cuts[0], cuts[1])):
            new = "".join(rng.choices(letters, k=rng.randrange(3)))
            wanted = wanted[:start] + new + wanted[end:]
            edits.append(Edit(Range(*place(text, start), *place(text, end)), new))
        data = stored(text)
        assert "".join(Decoder(named).decode(iter([data]))) == text
        assert b"".join(patched(BytesIO(data), edits, named)) == stored(wanted)


def test_each_line_keeps_its_own_encoding_and_end():
    data = b"\xf1x\r\n\xc3\xb1x\n\x81x"
    edits = [Edit(Range(line, 2, line, 3), "é") for line in (1, 2, 3)]
    result = b"".join(patched(BytesIO(data), edits, None))
    assert result == b"\xf1\xe9\r\n\xc3\xb1\xc3\xa9\n\x81\xe9"


def test_text_that_the_encoding_lacks():
    with pytest.raises(UnicodeError):
        list(patched(BytesIO(b"a\xf1o"), [Edit(Range(1, 1, 1, 1), "漢")], None))
