"""Samples of the formats that have no version number. They must keep opening."""

import pytest

from support import ROOT, json_lines


@pytest.mark.parametrize("name", ["workbook.xlsx", "diagram.txt", "typed.txt"])
def test_a_stored_sample_still_opens(name):
    [game] = json_lines("convert", "--to", "json", ROOT / "tests" / "stored" / "other" / name)
    assert [each["move"] for each in game["moves"]] == [
        "RBW:Bb12",
        "RWB:Ra11",
        "Ra12",
        "Bc11",
        "Wc12",
    ]
    assert (game["result"], list(game["tags"].values())[-1]) == ("1-0", "rwbbbb/rrrwww")
